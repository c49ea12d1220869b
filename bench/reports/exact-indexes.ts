// `contractionHierarchy` and `hubLabels` on a generated map of each kind, beside that map's default planner.

import {
  contractionHierarchy,
  Graph,
  Grid,
  HexGrid,
  hubLabels,
  LayeredGrid,
  type NavMap,
  NavMesh,
  NavMesh3D,
} from 'wayfast';
import { generators } from '../../bindings/generators/maps.ts';
import { worlds } from '../../bindings/generators/worlds.ts';
import { below, seededRandom } from '../../bindings/random.ts';
import { figure, table, timed } from '../report.ts';
import { generateRoads } from '../roads.ts';
import { timeInTurns } from '../turns.ts';
import { generateWorld } from './open-worlds.ts';

const SIDE = 256;
const FLOORS = 4;
const STAIRS_PER_FLOOR = 4;
const TRIPS = 100;

type Case = readonly [map: NavMap<never, never>, anywhere: () => unknown];

const random = seededRandom(1);
const anyCell = (): { x: number; y: number } => ({ x: below(random, SIDE), y: below(random, SIDE) });
const generate = (kind: string, seed = 1) => generators[kind]({ width: SIDE, height: SIDE, seed });

function floors(): Case {
  const map = LayeredGrid.fromRows(Array.from({ length: FLOORS }, (_, floor) => generate('rooms', floor + 1).rows));
  for (let stairs = 0; stairs < (FLOORS - 1) * STAIRS_PER_FLOOR; ) {
    const foot = { ...anyCell(), floor: Math.floor(stairs / STAIRS_PER_FLOOR) };
    const head = { ...foot, floor: foot.floor + 1 };
    if (!map.isWalkable(foot) || !map.isWalkable(head)) continue;
    map.setEdge(foot, head, 2);
    map.setEdge(head, foot, 2);
    stairs++;
  }
  return [map as never, () => ({ ...anyCell(), floor: below(random, FLOORS) })];
}

function meshCase(mesh: NavMesh | NavMesh3D): Case {
  return [mesh as never, () => mesh.randomPoint({ seed: below(random, 2 ** 30) })];
}

const CASES: Readonly<Record<string, () => Case>> = {
  'Grid, caves': () => [Grid.fromRows(generate('caves').rows) as never, anyCell],
  'Grid, terrain'() {
    const { rows, costs } = generate('weighted');
    return [Grid.fromRows(rows, { costs }) as never, anyCell];
  },
  'HexGrid, caves': () => [HexGrid.fromRows(generate('caves').rows, { layout: 'odd-r' }) as never, anyCell],
  'LayeredGrid, rooms': floors,
  'Graph, roads'() {
    const { edges, positions } = generateRoads(SIDE);
    return [Graph.fromEdges(edges, { positions }) as never, () => below(random, positions.length)];
  },
  'NavMesh, indoor': () => meshCase(NavMesh.fromOutline(worlds.indoor(SIDE, 1))),
  'NavMesh3D, a town': () => meshCase(NavMesh3D.bake(generateWorld(SIDE / 2))),
};

function rowsOf(name: string, [map, anywhere]: Case): string[][] {
  const trips: [never, never, number][] = [];
  while (trips.length < TRIPS) {
    const [from, to] = [anywhere(), anywhere()] as never[];
    const cost = map.findCost(from, to);
    if (cost < Infinity) trips.push([from, to, cost]);
  }
  return Object.entries({ contractionHierarchy, hubLabels }).map(([index, strategy]) => {
    const algorithm = strategy() as never;
    const [planner, buildMs] = timed(() => map.createPlanner({ algorithm }));
    const saved = planner.save();
    const [loaded, loadMs] = timed(() => map.createPlanner({ algorithm, saved }));
    if (trips.some(([from, to, cost]) => !(Math.abs(loaded.findPath(from, to).cost - cost) <= 1e-6 * cost)))
      throw new Error(`${index} is wrong on ${name}`);
    const [plain, path, cost] = timeInTurns(
      [map.findPath.bind(map), planner.findPath.bind(planner), planner.findCost.bind(planner)].map((find) => () => {
        for (const [from, to] of trips) find(from, to);
      }),
      TRIPS,
      false,
    );
    return [name, index, ...[path, plain / path, cost, buildMs, planner.bytes / 1e6, loadMs].map(figure)];
  });
}

export function reportExactIndexes(maps: string): string {
  const rows = Object.entries(CASES).flatMap(([name, make]) => (name.match(maps) ? rowsOf(name, make()) : []));
  return table([
    ['Map', 'Index', 'findPath, µs', 'Times the default', 'findCost, µs', 'Build, ms', 'MB', 'Load, ms'],
    ...rows,
  ]);
}
