// How baking scales with the area of a world, and what streaming geometry does to memory.

import { type Geometry, NavMesh3D } from 'wayfast';
import { seededRandom } from '../../bindings/random.ts';
import { figure, table, timed } from '../report.ts';

/** With a building for every 100 square metres, this spacing gives one triangle for each square metre. */
const TERRAIN_STEP = 1.5;
const AREA_PER_BUILDING = 100;
const STREAMED_ROUNDS = 1000;

const heightAt = (x: number, z: number): number =>
  6 * Math.sin(x / 41) * Math.cos(z / 53) + 0.8 * Math.sin(x / 7 + z / 11);
const megabytes = (bytes: number): string => figure(bytes / 1e6);

/** Hills, and boxes at all angles. */
export function generateWorld(side: number): Geometry {
  const random = seededRandom(1);
  const positions: number[] = [];
  const indices: number[] = [];
  const addQuad = (a: number, b: number, c: number, d: number): number => indices.push(a, b, c, a, c, d);
  const count = Math.round(side / TERRAIN_STEP) + 1;
  for (let vertex = 0; vertex < count * count; vertex++) {
    const [x, z] = [(vertex % count) * TERRAIN_STEP, Math.floor(vertex / count) * TERRAIN_STEP];
    positions.push(x, heightAt(x, z), z);
    if (x && z) addQuad(vertex, vertex - count, vertex - count - 1, vertex - 1);
  }
  for (let building = 0; building < (side * side) / AREA_PER_BUILDING; building++) {
    const [x, z, reach, angle, first] = [
      side * random(),
      side * random(),
      0.5 + 3 * random(),
      7 * random(),
      positions.length / 3,
    ];
    for (let corner = 0; corner < 8; corner++) {
      const turn = angle - (corner * Math.PI) / 2;
      positions.push(x + reach * Math.cos(turn), heightAt(x, z) + (corner < 4 ? -2 : 4), z + reach * Math.sin(turn));
    }
    for (let wall = 0; wall < 4; wall++)
      addQuad(first + wall, first + ((wall + 1) % 4), first + 4 + ((wall + 1) % 4), first + 4 + wall);
    addQuad(first + 4, first + 5, first + 6, first + 7);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

function reportStreaming(): string {
  const mesh = NavMesh3D.bake(generateWorld(60));
  const { positions, indices } = generateWorld(30);
  const sizes: string[] = [];
  for (let round = 1; round <= STREAMED_ROUNDS; round++) {
    const moved = Float32Array.from(positions, (value, at) => value + (at % 3 ? 0 : 30 * round));
    const id = mesh.addGeometry({ positions: moved, indices });
    if (!mesh.randomPoint({ seed: round })) throw new Error('The mesh is empty');
    mesh.removeGeometry(id);
    if (round % (STREAMED_ROUNDS / 4)) continue;
    globalThis.gc?.();
    const { heapUsed, external } = process.memoryUsage();
    sizes.push(megabytes(heapUsed + external));
  }
  return `Memory in MB after each quarter of ${STREAMED_ROUNDS} chunks streamed in and out: ${sizes.join(', ')}\n`;
}

export function reportOpenWorlds(): string {
  const streaming = reportStreaming();
  const rows = [250, 500, 1000].map((side) => {
    const world = generateWorld(side);
    const [mesh, ms] = timed(() => NavMesh3D.bake(world));
    const from = mesh.nearestPoint({ x: 1, y: heightAt(1, 1), z: 1 });
    const to = mesh.randomPoint({ seed: 1, from });
    if (!from || !to || mesh.findPath(from, to).status !== 'complete') throw new Error('The world has no path');
    mesh.dispose();
    const peak = megabytes(1024 * process.resourceUsage().maxRSS);
    return [
      `${side} x ${side}`,
      figure((world.indices?.length ?? 0) / 3),
      figure(ms),
      figure((1000 * ms) / side ** 2),
      peak,
    ];
  });
  return `${table([['World, m', 'Triangles', 'Bake, ms', 'µs a square metre', 'Peak memory of the process, MB'], ...rows])}\n${streaming}`;
}
