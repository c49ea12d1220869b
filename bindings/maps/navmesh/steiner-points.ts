// Extra vertices that keep edits local in a large empty space.
//
// A Delaunay triangulation joins a new vertex to its natural neighbours. Beside a long row of posts, or inside a finely drawn
// circle, those can be thousands. So such a space gets layers of extra vertices, finer towards its walls, as in a quadtree
// mesh (Bern, Eppstein and Gilbert, 1994). Most meshes have no such space, and must get none: an extra vertex splits polygons
// and turns dead ends into loops, which makes every search slower.

import { type Box, extentOf } from '../../plane.js';
import { repeatInSteps, type Steps, sortInSteps } from '../../runtime/steps.js';
import type { Point } from '../../types.js';
import { comparePoints, orient2d, type Segment } from './geometry.js';

/** An empty walkable cell gets a vertex if the cells around it hold this many, and enough of those are its natural neighbours. */
const CROWDED = 512;
const MANY_NEIGHBOURS = 128;
/** From there towards the walls, smaller cells get one if a cell beside them holds this many. */
const BUSY = 8;
const MAX_DEPTH = 20;

/** A cell's key is `column * ROW_KEYS + row`, at some depth of the quadtree. */
const ROW_KEYS = 2 ** (MAX_DEPTH + 1);
const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => dx * ROW_KEYS + dy));

/** Where in its cell a vertex lies. It varies, or the triangles along a row would merge into one huge polygon. */
function offsetOf(along: number, across: number): number {
  return 0.4 + 0.2 * (((along + 1) * Math.SQRT2 + across * Math.PI) % 1);
}

/** Whether a point is on the left of the sides, by its winding number. */
function isInside(point: Point, sides: readonly Segment[]): boolean {
  let winding = 0;
  for (const [from, to] of sides)
    if (from.y <= point.y !== to.y <= point.y && orient2d(from, to, point) > 0 === from.y < to.y)
      winding += from.y < to.y ? 1 : -1;
  return winding > 0;
}

/**
 * Returns how many of the vertices a Delaunay triangulation would join to a new point. After an inversion in a circle around
 * that point, those are the corners of the convex hull (Brown, 1979).
 */
function* countNaturalNeighbours(point: Point, vertices: readonly Point[]): Steps<number> {
  const inverted: Point[] = [];
  yield* repeatInSteps(vertices.length, (index) => {
    const x = vertices[index].x - point.x;
    const y = vertices[index].y - point.y;
    inverted.push({ x: x / (x * x + y * y), y: y / (x * x + y * y) });
  });
  const sorted = yield* sortInSteps(inverted, comparePoints);
  let count = 0;
  // The lower half of the hull, and then the upper half.
  for (const turn of [1, -1]) {
    const chain: Point[] = [];
    yield* repeatInSteps(sorted.length, (index) => {
      const next = sorted[index];
      while (chain.length > 1 && turn * orient2d(chain[chain.length - 2], chain[chain.length - 1], next) <= 0)
        chain.pop();
      chain.push(next);
    });
    count += chain.length - 1;
  }
  return count;
}

/** The result depends only on the set of sides, and not on their order. */
export function* findSteinerPoints(sides: readonly Segment[], bounds: Box): Steps<Point[]> {
  const found: Point[] = [];
  let coarser = new Set<number>();
  for (let depth = 2, most = sides.length; depth <= MAX_DEPTH && (coarser.size || 8 * most >= CROWDED); depth++) {
    const size = extentOf(bounds) / 2 ** depth;
    const cells = new Map<number, Point[]>();
    yield* repeatInSteps(sides.length, (index) => {
      const vertex = sides[index][0];
      const key =
        Math.floor((vertex.x - bounds.left) / size) * ROW_KEYS + Math.floor((vertex.y - bounds.bottom) / size);
      const vertices = cells.get(key);
      if (vertices) vertices.push(vertex);
      else cells.set(key, [vertex]);
    });
    const chosen = new Set<number>();
    const refused = new Set<number>();
    most = 0;
    for (const [key, { length: count }] of cells) {
      most = Math.max(most, count);
      for (const cell of count >= BUSY ? AROUND.map((offset) => key + offset) : []) {
        if (cells.has(cell) || chosen.has(cell) || refused.has(cell)) continue;
        const [column, row] = [Math.floor(cell / ROW_KEYS), cell % ROW_KEYS];
        const point = {
          x: bounds.left + (column + offsetOf(row, column)) * size,
          y: bounds.bottom + (row + offsetOf(column, row)) * size,
        };
        if (cell < 0 || point.x > bounds.right || point.y > bounds.top) continue;
        const parent = (column >> 1) * ROW_KEYS + (row >> 1);
        if (!AROUND.some((offset) => coarser.has(parent + offset))) {
          const around = AROUND.map((offset) => cells.get(cell + offset) ?? []);
          if (around.reduce((sum, { length }) => sum + length, 0) < CROWDED) continue;
          const neighbours = yield* countNaturalNeighbours(point, ([] as Point[]).concat(...around));
          if (neighbours < MANY_NEIGHBOURS || !isInside(point, sides)) {
            refused.add(cell);
            continue;
          }
        }
        chosen.add(cell);
        found.push(point);
      }
    }
    coarser = chosen;
  }
  return found;
}
