// A road-like graph: junctions on a jittered lattice, with some streets missing and a few fast roads.

import type { Point } from 'wayfast';
import { seededRandom } from '../bindings/random.ts';

const FAST_ROAD_SPACING = 25;
/** The cost of a unit of length on a fast road. Streets cost from 1 to 1.5. */
export const FAST_RATE = 0.6;

export type Edge = [number, number, number];

export function lengthBetween(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

export function generateRoads(side: number): { edges: Edge[]; positions: Point[] } {
  const random = seededRandom(1);
  const positions = Array.from({ length: side * side }, (_, vertex) => ({
    x: (vertex % side) + 0.8 * random(),
    y: Math.floor(vertex / side) + 0.8 * random(),
  }));
  const edges: Edge[] = [];
  const join = (from: number, to: number, line: number): void => {
    const isFast = line % FAST_ROAD_SPACING === 0;
    if (!isFast && random() < 0.3) return;
    edges.push([from, to, lengthBetween(positions[from], positions[to]) * (isFast ? FAST_RATE : 1 + random() / 2)]);
  };
  for (let vertex = 0; vertex < positions.length; vertex++) {
    if ((vertex + 1) % side) join(vertex, vertex + 1, Math.floor(vertex / side));
    if (vertex + side < positions.length) join(vertex, vertex + side, vertex % side);
  }
  return { edges, positions };
}
