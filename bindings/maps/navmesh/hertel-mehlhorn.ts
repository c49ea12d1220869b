// Merges triangles into convex polygons, by removing every diagonal whose removal keeps them convex, longest first
// (Hertel and Mehlhorn, 1983).
//
// Whether a diagonal can be removed depends only on the longer ones at its two ends. So an edit is propagated only as
// far as it changes anything, and the polygons are always the same as those of a fresh build.

import { distance } from '../../plane.js';
import { repeatInSteps, type Steps, sortInSteps } from '../../runtime/steps.js';
import { comparePoints, orient2d } from './geometry.js';
import type { Layout } from './layout.js';
import { FRAME_CORNERS, next, previous, triangleOf } from './triangulation.js';

/** A walk around a vertex is cached if it passes more edges than this. */
const LONG_WALK = 8;

export class HertelMehlhorn {
  /** Whether each half-edge has been removed. */
  private readonly removed: boolean[] = [];
  /**
   * Where long walks ended, for each direction of rotation. They are valid while diagonals are decided in order, and
   * keep the time for a large fan linear.
   */
  private readonly shortcuts: readonly Map<number, number>[] = [new Map(), new Map()];

  constructor(private readonly layout: Layout) {}

  isRemoved(edge: number): boolean {
    return this.removed[edge];
  }

  /** Decides for every diagonal whether it is removed. */
  *start(): Steps {
    const diagonals: number[] = [];
    const { mesh } = this.layout;
    const lengths = new Float64Array(mesh.origins.length);
    this.removed.length = 0;
    this.clearShortcuts();
    yield* repeatInSteps(lengths.length, (edge) => {
      this.removed.push(false);
      if (!this.isDiagonal(edge) || !this.isForward(edge)) return;
      diagonals.push(edge);
      lengths[edge] = distance(mesh.start(edge), mesh.end(edge));
    });
    const sorted = yield* sortInSteps(
      diagonals,
      (edge, other) => lengths[other] - lengths[edge] || this.compareDiagonals(edge, other),
    );
    yield* repeatInSteps(sorted.length, (index) => this.decide(sorted[index]));
  }

  /**
   * Decides again around the `changed` triangles, and adds to that set the triangles whose diagonals are removed or
   * restored.
   */
  follow(changed: Set<number>): void {
    const { removed } = this;
    const { mesh } = this.layout;
    const { origins, twins } = mesh;
    const vertices = new Set<number>();
    while (removed.length < origins.length) removed.push(false);
    for (const triangle of changed) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3 && mesh.isUsed(triangle); edge++) {
        removed[edge] = false;
        if (twins[edge] >= 0) removed[twins[edge]] = false;
        vertices.add(origins[edge]);
      }
    }
    // The queue has the next diagonal at its end. They are decided in order, so each vertex has to be listed only once.
    const queued = new Set<number>();
    for (const vertex of vertices) for (const edge of this.diagonalsAt(vertex)) queued.add(edge);
    const queue = [...queued].sort((edge, other) => this.compareDiagonals(other, edge));
    this.clearShortcuts();
    for (let edge = queue.pop(); edge !== undefined; edge = queue.pop()) {
      if (!this.decide(edge)) continue;
      for (const side of [edge, twins[edge]]) {
        changed.add(triangleOf(side));
        if (vertices.has(origins[side])) continue;
        vertices.add(origins[side]);
        for (const other of this.diagonalsAt(origins[side])) {
          if (queued.has(other) || this.compareDiagonals(edge, other) > 0) continue;
          queued.add(other);
          this.enqueue(queue, other);
        }
      }
    }
  }

  private enqueue(queue: number[], edge: number): void {
    let low = 0;
    for (let high = queue.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.compareDiagonals(queue[middle], edge) > 0) low = middle + 1;
      else high = middle;
    }
    queue.splice(low, 0, edge);
  }

  private clearShortcuts(): void {
    for (const cache of this.shortcuts) cache.clear();
  }

  /** All earlier diagonals must have been decided. Returns whether the decision has changed. */
  private decide(edge: number): boolean {
    const { removed } = this;
    const twin = this.layout.mesh.twins[edge];
    const isRemovable = this.staysConvex(edge, edge) && this.staysConvex(twin, edge);
    if (isRemovable === removed[edge]) return false;
    removed[edge] = removed[twin] = isRemovable;
    return true;
  }

  /**
   * Whether the angle at the start of a half-edge is at most 180 degrees, once it and the earlier removed diagonals are
   * gone.
   */
  private staysConvex(edge: number, diagonal: number): boolean {
    const { mesh } = this.layout;
    const { twins } = mesh;
    const arriving = this.firstKept(previous(edge), diagonal, previous, this.shortcuts[0]);
    const leaving = this.firstKept(next(twins[edge]), diagonal, next, this.shortcuts[1]);
    const isLast = leaving === edge || twins[arriving] === leaving;
    return !isLast && orient2d(mesh.start(arriving), mesh.start(edge), mesh.end(leaving)) >= 0;
  }

  /** Walks around a vertex from `first`, skipping the edges that were removed before `diagonal`. */
  private firstKept(
    first: number,
    diagonal: number,
    rotate: (edge: number) => number,
    cache: Map<number, number>,
  ): number {
    let edge = first;
    let steps = 0;
    for (; this.removed[edge] && this.compareDiagonals(edge, diagonal) < 0; steps++)
      edge = cache.get(edge) ?? rotate(this.layout.mesh.twins[edge]);
    if (steps > LONG_WALK) cache.set(first, edge);
    return edge;
  }

  /** Negative if `edge` is decided before `other`. Their directions do not matter. */
  private compareDiagonals(edge: number, other: number): number {
    const { mesh } = this.layout;
    const longer = distance(mesh.start(other), mesh.end(other)) - distance(mesh.start(edge), mesh.end(edge));
    if (longer) return longer;
    const [first, second] = [this.forward(edge), this.forward(other)];
    return comparePoints(mesh.start(first), mesh.start(second)) || comparePoints(mesh.end(first), mesh.end(second));
  }

  private diagonalsAt(vertex: number): number[] {
    const edges = vertex < FRAME_CORNERS ? [] : this.layout.mesh.edgesFrom(vertex);
    return edges.filter((edge) => this.isDiagonal(edge)).map((edge) => this.forward(edge));
  }

  private isDiagonal(edge: number): boolean {
    const { layout } = this;
    const [own, other] = [triangleOf(edge), triangleOf(layout.mesh.twins[edge])];
    return layout.isWalkable(own) && layout.isPortal(edge) && layout.costs[own] === layout.costs[other];
  }

  private isForward(edge: number): boolean {
    return comparePoints(this.layout.mesh.start(edge), this.layout.mesh.end(edge)) < 0;
  }

  private forward(edge: number): number {
    return this.isForward(edge) ? edge : this.layout.mesh.twins[edge];
  }
}
