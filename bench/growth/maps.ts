// A generated map of each kind, at any multiple of its usual area.

import { type Geometry, Graph, Grid, HexGrid, LayeredGrid, type NavMap, NavMesh, NavMesh3D } from 'wayfast';
import { generators } from '../../bindings/generators/maps.ts';
import { worlds } from '../../bindings/generators/worlds.ts';
import { below, seededRandom } from '../../bindings/random.ts';
import { generateWorld } from '../reports/open-worlds.ts';
import { generateRoads } from '../roads.ts';

/** A map whose points and units are of any type. */
export type AnyMap = NavMap<unknown, unknown> & { save(): Uint8Array; dispose(): void };

export interface Site {
  /** Makes the map from input that has already been generated. */
  build(): AnyMap;
  /** A random point of the map, which may be blocked. */
  anywhere(map: AnyMap): unknown;
}

const FLOORS = 4;
const CELLS_PER_STAIRS = 4000;

const random = seededRandom(1);
export const sideAt = (usual: number, scale: number): number => 2 * Math.round((usual * Math.sqrt(scale)) / 2);
const anyCell = (side: number): { x: number; y: number } => ({ x: below(random, side), y: below(random, side) });
const rowsOf = (kind: string, side: number, seed = 1): string[] =>
  generators[kind]({ width: side, height: side, seed }).rows;
const onMesh = (mesh: AnyMap): unknown => (mesh as NavMesh).randomPoint({ seed: below(random, 2 ** 30) });

/** Hills and buildings. The usual one measures 80 m x 80 m. */
export const townAt = (scale: number): Geometry => generateWorld(sideAt(80, scale));

function cells(kind: string, side: number, fromRows: (rows: string[]) => AnyMap): Site {
  const rows = rowsOf(kind, side);
  return { build: () => fromRows(rows), anywhere: () => anyCell(side) };
}

function floors(side: number): Site {
  const rows = Array.from({ length: FLOORS }, (_, floor) => rowsOf('rooms', side, floor + 1));
  const stairs: { x: number; y: number; floor: number }[] = [];
  while (stairs.length < (FLOORS * side * side) / CELLS_PER_STAIRS) {
    const [{ x, y }, floor] = [anyCell(side), stairs.length % (FLOORS - 1)];
    if (rows[floor][y][x] === '.' && rows[floor + 1][y][x] === '.') stairs.push({ x, y, floor });
  }
  return {
    build() {
      const map = LayeredGrid.fromRows(rows);
      for (const foot of stairs) {
        const head = { ...foot, floor: foot.floor + 1 };
        map.setEdge(foot, head, 2);
        map.setEdge(head, foot, 2);
      }
      return map;
    },
    anywhere: () => ({ ...anyCell(side), floor: below(random, FLOORS) }),
  };
}

export const SITES: Readonly<Record<string, (scale: number) => Site>> = {
  Grid: (scale) => cells('caves', sideAt(256, scale), (rows) => Grid.fromRows(rows)),
  'Grid that wraps': (scale) => cells('scattered', sideAt(128, scale), (rows) => Grid.fromRows(rows, { wrap: 'both' })),
  HexGrid: (scale) => cells('caves', sideAt(256, scale), (rows) => HexGrid.fromRows(rows, { layout: 'odd-r' })),
  LayeredGrid: (scale) => floors(sideAt(128, scale)),
  Graph(scale) {
    const { edges, positions } = generateRoads(sideAt(200, scale));
    return { build: () => Graph.fromEdges(edges, { positions }), anywhere: () => below(random, positions.length) };
  },
  NavMesh(scale) {
    const world = worlds.indoor(sideAt(128, scale), 1);
    return { build: () => NavMesh.fromOutline(world), anywhere: onMesh };
  },
  NavMesh3D(scale) {
    const town = townAt(scale);
    return { build: () => NavMesh3D.bake(town), anywhere: onMesh };
  },
};

/** Random points that can all reach each other. They lie in a part that holds at least a third of the points drawn. */
export function connectedPoints(site: Site, map: AnyMap, count: number): unknown[] {
  for (;;) {
    const drawn = Array.from({ length: 3 * count }, () => site.anywhere(map));
    const points = drawn.filter((point) => map.findCost(drawn[0], point) < Infinity);
    if (points.length >= count) return points.slice(0, count);
  }
}
