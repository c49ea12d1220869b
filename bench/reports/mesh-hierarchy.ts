// `hpaStar` on mesh files: its queries beside Detour and the planners without an index, and its build, load and repairs.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dop, hpaStar, type NavMesh, type Point, polyanya } from 'wayfast';
import { readMesh, readScenarios } from 'wayfast/formats';
import { lengthOf } from '../../test/oracles/plane-model.js';
import { detourOn } from '../contenders/detour.ts';
import { figure, quantile, table, timed } from '../report.ts';
import { timeInTurns } from '../turns.ts';

const BUILDS = 15;
const EDITS_PER_BUILD = 40;

interface Trip {
  readonly from: Point;
  readonly to: Point;
}

/** A mesh without a scenario file uses that of the grid with the same name, with the centres of its cells. */
function sampleTrips(folder: string, file: string, count: number): Trip[] {
  const grids = join(folder, '../grids');
  const wanted = file.replace(/-merged\.mesh$/, '.map.scen');
  const ofGrid = existsSync(grids) && readdirSync(grids).find((name) => name.toLowerCase() === wanted);
  const path = ofGrid ? join(grids, ofGrid) : join(folder, `${file}.scen`);
  const rows = existsSync(path) ? readScenarios(readFileSync(path)) : [];
  const place = ({ x, y }: Point): Point => (ofGrid ? { x: x + 0.5, y: y + 0.5 } : { x, y });
  return Array.from({ length: Math.min(count, rows.length) }, (_, index) => {
    const { from, to } = rows[Math.floor((index * rows.length) / count)];
    return { from: place(from), to: place(to) };
  });
}

function reportQueries(name: string, mesh: NavMesh, trips: readonly Trip[]): string {
  const finders: [string, (from: Point, to: Point) => Point[]][] = [
    ['Detour', detourOn(mesh.getTriangles().map(({ points }) => points))],
  ];
  for (const algorithm of [polyanya(), dop(), hpaStar()]) {
    const planner = mesh.createPlanner({ algorithm });
    finders.push([algorithm.name, (from, to) => planner.findPath(from, to).points]);
  }
  const shortest = trips.map(({ from, to }) => mesh.findCost(from, to));
  const excesses = finders.map(([, find]) =>
    trips.map(({ from, to }, index) => Math.max(100 * (lengthOf(find(from, to)) / shortest[index] - 1) || 0, 0)),
  );
  const passes = finders.map(([, find]) => () => {
    for (const { from, to } of trips) find(from, to);
  });
  const times = timeInTurns(passes, trips.length, false);
  const rows = finders.map(([finder], slot) => {
    const mean = excesses[slot].reduce((sum, excess) => sum + excess) / trips.length;
    return [finder, ...[times[slot], times[0] / times[slot], mean, Math.max(...excesses[slot])].map(figure)];
  });
  return table([[name, 'µs', 'times Detour', 'mean +%', 'worst +%'], ...rows]);
}

/** A repair is a `refresh()` after an obstacle has been added or removed, and after the mesh has updated its own polygons. */
function reportUpkeep(name: string, mesh: NavMesh): string {
  const algorithm = hpaStar();
  const planner = mesh.createPlanner({ algorithm });
  const saved = planner.save();
  const [builds, loads, edits, repairs]: number[][] = [[], [], [], []];
  const timeEdit = <T>(at: Point, edit: () => T): T => {
    const [result, ms] = timed(() => {
      const made = edit();
      mesh.connected(at, at);
      return made;
    });
    edits.push(1000 * ms);
    repairs.push(1000 * timed(() => planner.refresh())[1]);
    return result;
  };
  for (let round = 0; round < BUILDS; round++) {
    builds.push(timed(() => mesh.createPlanner({ algorithm }).dispose())[1]);
    loads.push(timed(() => mesh.createPlanner({ algorithm, saved }).dispose())[1]);
    for (let edit = 0; edit < EDITS_PER_BUILD; edit++) {
      const at = mesh.randomPoint({ seed: round * EDITS_PER_BUILD + edit });
      const { x, y } = at;
      const obstacle = [at, { x: x + 2, y: y + 0.5 }, { x: x + 1.5, y: y + 2.5 }, { x: x - 0.5, y: y + 2 }];
      const id = timeEdit(at, () => mesh.addObstacle(obstacle));
      timeEdit(at, () => mesh.removeObstacle(id));
    }
  }
  const [build, load, edit, repair] = [builds, loads, edits, repairs].map((times) => quantile(times, 0.5));
  const figures = [build, load, planner.bytes / 1e3, edit, repair, repair / build / 10, quantile(repairs, 0.9)];
  const heading = ['build ms', 'load ms', 'index kB', 'edit µs', 'repair µs', '% of the build', 'repair µs, 90th'];
  return table([
    ['Medians', ...heading],
    [name, ...figures.map(figure)],
  ]);
}

export function reportMeshHierarchy(folder: string, maps: string, count: number): void {
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.mesh') && name.match(maps))) {
    const trips = sampleTrips(folder, file, count);
    if (!trips.length) continue;
    const mesh = readMesh(readFileSync(join(folder, file)));
    console.log(reportQueries(file, mesh, trips));
    console.log(reportUpkeep(file, mesh));
    mesh.dispose();
  }
}
