// The planners that have an index: the time of a query and of a first move, and the build time and size of the index.

import * as wayfast from 'wayfast';
import type { Workload } from '../contender.ts';
import { peers } from '../contenders/peers.ts';
import { type BuiltPlanner, contendersOf, HIERARCHIES, medianMs, timeBuild } from '../indexed-planners.ts';
import { type Result, race } from '../race.ts';
import { figure, table } from '../report.ts';

const { aStar, cpd, dijkstra, findReachable, Grid, jps, jpsPlus } = wayfast;
/** A path database of more cells than this takes too long to build. */
const MAX_DATABASE_CELLS = 50_000;
const SLICE_MS = 100;
const RIVALS = /^(pathfinding|l1)/;

const { alt, altBest, canonical, compressedDifferential, deadEnd, gateway, portal } = wayfast;
const ALGORITHMS: Readonly<Record<string, wayfast.Strategy>> = {
  aStar: aStar(),
  ...Object.fromEntries(
    [alt(), altBest(), compressedDifferential(), canonical(), deadEnd(), gateway(), portal()].map((heuristic) => [
      `aStar:${heuristic.name}`,
      aStar({ heuristic }),
    ]),
  ),
  jps: jps(),
  'jps:alt': jps({ heuristic: alt() }),
  jpsPlus: jpsPlus(),
  'jpsPlus:alt': jpsPlus({ heuristic: alt() }),
  rsr: wayfast.rsr(),
  blockAStar: wayfast.blockAStar(),
  subgoalHierarchy: wayfast.subgoalHierarchy(),
  contractionHierarchy: wayfast.contractionHierarchy(),
  hubLabels: wayfast.hubLabels(),
  cpd: cpd(),
  ...HIERARCHIES,
};

interface Built extends BuiltPlanner {
  readonly loadMs: number;
  readonly savedBytes: number;
  readonly note?: string;
}

/** Builds a path database in slices, which take turns with whole-map Dijkstra searches as a baseline. */
function buildDatabase(
  grid: wayfast.Grid,
  { requests }: Workload,
  cells: number,
): Omit<Built, 'name' | 'loadMs' | 'savedBytes'> {
  const plain = grid.createPlanner({ algorithm: dijkstra() });
  const trips = requests
    .slice(-10)
    .map(({ from }) => [from, findReachable(grid, from, { maxCost: Infinity }).points.at(-1)] as const);
  const task = grid.startPlanner({ algorithm: cpd() });
  let buildMs = 0;
  let searchMs = 0;
  for (let rounds = 1; ; rounds++) {
    const began = performance.now();
    const planner = task.step({ ms: SLICE_MS });
    const between = performance.now();
    for (const [from, to] of trips) plain.findPath(from, to);
    buildMs += between - began;
    searchMs += (performance.now() - between) / trips.length;
    if (!planner) continue;
    return {
      planner,
      buildMs,
      note: `cpd builds in ${figure(buildMs / cells / (searchMs / rounds))} of a whole-map dijkstra() a cell`,
    };
  }
}

function build(name: string, grid: wayfast.Grid, workload: Workload): Built[] {
  const algorithm = ALGORITHMS[name];
  const cells = [...workload.rows.join('')].filter((terrain) => terrain in workload.costs).length;
  if (name === 'cpd' && cells > MAX_DATABASE_CELLS) return [];
  try {
    const made = name === 'cpd' ? buildDatabase(grid, workload, cells) : timeBuild(name, grid, algorithm);
    const saved = made.planner.save();
    const loadMs = medianMs(() => grid.createPlanner({ algorithm, saved }).dispose());
    return [{ name, ...made, loadMs, savedBytes: saved.length }];
  } catch (error) {
    if (error.code === 'UNSUPPORTED') return [];
    throw error;
  }
}

/** With four moves, every planner returns only the corners of its paths, as `l1-path-finder` does. */
export function reportIndexes(workloads: Iterable<Workload>, only: string): void {
  const ratios = new Map<string, number[]>();
  for (const workload of workloads) {
    const grid = Grid.fromRows(workload.rows, { costs: workload.costs, diagonals: workload.diagonals });
    const names = Object.keys(ALGORITHMS).filter((name) => name.match(only));
    const built = names.flatMap((name) => build(name, grid, workload));
    const rivals = peers.filter(({ name }) => RIVALS.test(name));
    const results = race(workload, [
      ...rivals,
      ...built.flatMap((one) => contendersOf(one, grid, workload.diagonals === 'never')),
    ]);
    const resultOf = (wanted: string): Result => results.find(({ name }) => name === wanted);
    const pathfindingJs = Math.min(
      ...results.filter(({ name }) => name.startsWith('pathfinding')).map((one) => one.microseconds),
    );
    const rows = built.map(({ name, planner, buildMs, loadMs, savedBytes }) => {
      const { microseconds, expanded } = resultOf(name);
      ratios.set(name, [...(ratios.get(name) ?? []), pathfindingJs / microseconds]);
      const times = [
        microseconds,
        pathfindingJs < Infinity ? pathfindingJs / microseconds : undefined,
        resultOf(`${name} first`).microseconds,
      ];
      return [name, ...[...times, expanded, buildMs, planner.bytes / 1e6, savedBytes / 1e6, loadMs].map(figure)];
    });
    const heading = ['query µs', 'times PF', 'first move µs', 'expanded', 'build ms', 'MB', 'saved MB', 'load ms'];
    console.log(table([[workload.name, ...heading], ...rows]));
    const notes = results
      .filter(({ name }) => RIVALS.test(name))
      .map((one) => `${one.name}: ${figure(one.microseconds)} µs`);
    console.log(`${[...notes, ...built.flatMap(({ note }) => note ?? [])].join('; ')}\n`);
    grid.dispose();
  }
  const means = [...ratios].map(([name, all]) => {
    const known = all.filter(Number.isFinite);
    return [
      name,
      String(known.length),
      figure(Math.exp(known.reduce((sum, ratio) => sum + Math.log(ratio), 0) / known.length)),
    ];
  });
  console.log(table([['Times PF', 'maps', 'geometric mean'], ...means]));
}
