// The mesh planners, compared with Detour on mesh files and with each other on generated worlds, and the time of an
// edit.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  contractionHierarchy,
  dop,
  hubLabels,
  NavMesh,
  type Planner,
  type Point,
  polyanya,
  type Strategy,
  taStar,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { readMesh, readScenarios } from 'wayfast/formats';
import { worlds } from '../../bindings/generators/worlds.ts';
import { between, gap, lengthOf } from '../../test/oracles/plane-model.js';
import { detourOn } from '../contenders/detour.ts';
import { medianMs } from '../indexed-planners.ts';
import { figure, table } from '../report.ts';
import { timeInTurns } from '../turns.ts';

const WORLD_SIDE = 300;
const EDITS = 10_000;
/** Detour rounds vertices to 16 bits. */
const DETOUR_ROUNDING = 0.01;

const PLANNERS: Readonly<Record<string, Strategy>> = {
  polyanya: polyanya(),
  visibilityGraph: visibilityGraph(),
  contractionHierarchy: contractionHierarchy(),
  hubLabels: hubLabels(),
  taStar: taStar(),
  traStar: traStar(),
  dop: dop(),
};
const ROUTES: Readonly<Record<string, Strategy>> = Object.fromEntries(
  (['centres', 'midpoints', 'corners'] as const).flatMap((route) => [
    [`dop by ${route}`, dop({ route })],
    [`dop by ${route}, pulled`, dop({ route, stringPulling: true })],
  ]),
);

interface Trip {
  readonly from: Point;
  readonly to: Point;
  readonly cost: number;
}

interface Entrant {
  readonly name: string;
  readonly find: (from: Point, to: Point) => Point[];
  readonly buildMs?: number;
  readonly loadMs?: number;
  readonly bytes?: number;
}

/**
 * Checks every path. Returns the mean excess, the worst excess and the fraction of paths that are not shortest, all in
 * percent.
 */
function check(mesh: NavMesh, { name, find }: Entrant, trips: readonly Trip[]): number[] {
  const excesses = trips.map(({ from, to, cost }) => {
    const points = find(from, to);
    const isDetour = name === 'Detour';
    const isWhole =
      points.length && gap(points[0], from) + gap(points.at(-1), to) < (isDetour ? DETOUR_ROUNDING : 1e-9);
    const isOnMesh =
      isDetour || points.slice(1).every((point, index) => mesh.isWalkable(between(points[index], point, 0.5)));
    const excess = lengthOf(points) - cost;
    const mayExceed = !/^(polyanya|visibilityGraph|contractionHierarchy|hubLabels)$/.test(name);
    if (!isWhole || !isOnMesh || (!isDetour && excess < -1e-5) || (excess > 1e-5 && !mayExceed))
      throw new Error(`${name} is wrong from ${from.x},${from.y} to ${to.x},${to.y}: ${lengthOf(points)} for ${cost}`);
    return excess > (isDetour ? DETOUR_ROUNDING : 1e-5) ? excess / cost : 0;
  });
  const mean = excesses.reduce((sum, excess) => sum + excess) / trips.length;
  return [mean, Math.max(...excesses), excesses.filter(Boolean).length / trips.length].map((share) => 100 * share);
}

function entrantsOn(mesh: NavMesh, algorithms: Readonly<Record<string, Strategy>>, only: string): Entrant[] {
  return Object.entries(algorithms)
    .filter(([name]) => name.match(only))
    .map(([name, algorithm]) => {
      let planner: Planner<Point> | undefined;
      const buildMs = medianMs(() => {
        planner?.dispose();
        planner = mesh.createPlanner({ algorithm });
      });
      const find: Entrant['find'] = (from, to) => planner.findPath(from, to).points;
      if (!planner.bytes) return { name, find };
      const saved = planner.save();
      const loadMs = medianMs(() => mesh.createPlanner({ algorithm, saved }).dispose());
      return { name, find, bytes: planner.bytes, buildMs, loadMs };
    });
}

function reportRace(name: string, mesh: NavMesh, entrants: readonly Entrant[], trips: readonly Trip[]): string {
  const qualities = entrants.map((entrant) => check(mesh, entrant, trips));
  const times = timeInTurns(
    entrants.map(({ find }) => () => {
      for (const { from, to } of trips) find(from, to);
    }),
    trips.length,
    false,
  );
  const rows = entrants.map(({ name, buildMs, loadMs, bytes }, slot) => [
    name,
    ...[times[slot], times[0] / times[slot], ...qualities[slot], buildMs, bytes ? bytes / 1e3 : undefined, loadMs].map(
      figure,
    ),
  ]);
  const heading = [
    'µs',
    `times ${entrants[0].name}`,
    'mean +%',
    'worst +%',
    'not shortest, %',
    'build ms',
    'index kB',
    'load ms',
  ];
  return table([[`${name}, ${mesh.getPolygons().length} polygons`, ...heading], ...rows]);
}

/** Each edit is followed by a query, which makes the mesh update its copy in Wasm. */
function reportEdits(mesh: NavMesh, buildMs: number): string {
  const polygonsBefore = mesh.getPolygons().length;
  const spent = [0, 0];
  for (let seed = 0; seed < EDITS; seed++) {
    const at = mesh.randomPoint({ seed });
    const began = performance.now();
    const id = mesh.addObstacle([
      at,
      { x: at.x + 2, y: at.y + 0.5 },
      { x: at.x + 1.5, y: at.y + 2.5 },
      { x: at.x - 0.5, y: at.y + 2 },
    ]);
    mesh.isWalkable(at);
    const added = performance.now();
    mesh.removeObstacle(id);
    mesh.isWalkable(at);
    spent[0] += added - began;
    spent[1] += performance.now() - added;
  }
  const [add, remove] = spent.map(
    (ms) => `${figure((1000 * ms) / EDITS)} µs (${figure((100 * ms) / EDITS / buildMs)}% of the build)`,
  );
  const counts = `${polygonsBefore} polygons before ${EDITS} such pairs, and ${mesh.getPolygons().length} after`;
  return `Built in ${figure(buildMs)} ms. Adding an obstacle takes ${add}, and removing it ${remove}. ${counts}\n`;
}

/**
 * A mesh without a scenario file uses that of the grid with the same name in `../grids`, with the centres of its cells.
 */
function tripsFor(folder: string, file: string, mesh: NavMesh, count: number): Trip[] {
  if (existsSync(join(folder, `${file}.scen`))) return readScenarios(readFileSync(join(folder, `${file}.scen`)));
  const grids = join(folder, '../grids');
  const wanted = file.replace(/-merged\.mesh$/, '.map.scen');
  const found = existsSync(grids) && readdirSync(grids).find((name) => name.toLowerCase() === wanted);
  const rows = found ? readScenarios(readFileSync(join(grids, found))) : [];
  return Array.from({ length: Math.min(count, rows.length) }, (_, index) => {
    const row = rows[Math.floor((index * rows.length) / count)];
    const [from, to] = [row.from, row.to].map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
    return { from, to, cost: mesh.findPath(from, to).cost };
  });
}

export function reportMeshes(folder: string | undefined, maps: string, only: string, count: number): void {
  const files = folder ? readdirSync(folder).filter((file) => file.endsWith('.mesh') && file.match(maps)) : [];
  for (const file of files) {
    const bytes = readFileSync(join(folder, file));
    const buildMs = medianMs(() => readMesh(bytes).dispose());
    const mesh = readMesh(bytes);
    const trips = tripsFor(folder, file, mesh, count);
    if (!trips.length) continue;
    const detour = { name: 'Detour', find: detourOn(mesh.getTriangles().map(({ points }) => points)) };
    console.log(reportRace(file, mesh, [detour, ...entrantsOn(mesh, PLANNERS, only)], trips));
    console.log(reportEdits(mesh, buildMs));
  }
  for (const [name, generate] of Object.entries(worlds).filter(([name]) => !folder && name.match(maps))) {
    const mesh = NavMesh.fromOutline(generate(WORLD_SIDE, 1));
    const trips = Array.from({ length: count }, (_, seed) => {
      const from = mesh.randomPoint({ seed });
      const to = mesh.randomPoint({ seed: count + seed, from });
      return { from, to, cost: mesh.findPath(from, to).cost };
    });
    console.log(reportRace(name, mesh, entrantsOn(mesh, { ...PLANNERS, ...ROUTES }, only), trips));
  }
}
