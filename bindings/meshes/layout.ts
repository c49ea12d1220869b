// Shapes laid over each other in one triangulation, and what that makes of each triangle: walkable or not, and its cost.

import { type Box, boxOf, distance, extentOf, overlaps, widen } from '../plane.js';
import type { Point } from '../types.js';
import { checkPointCount, countPoints } from './capacity.js';
import { Constraints, type Stroke, type Strokes } from './constraints.js';
import { cornersOf, type Loop, onward, type Segment, turn } from './geometry.js';
import { NONE, next, Triangulation, triangleOf } from './triangulation.js';
import { Welder } from './welding.js';

export interface Shape {
  /** Floors and ground are walkable, but only the sides of ground stay walls where two meet. An area has a cost, and a floor may. */
  readonly kind: 'floor' | 'ground' | 'obstacle' | 'area';
  /** With the inside on their left. */
  readonly sides: readonly Segment[];
  readonly cost?: number;
  /** Of two areas, the one of higher rank counts. */
  readonly rank?: number;
}

/** How often the shapes of each kind wind round a triangle. */
interface Cover {
  readonly walkable: number;
  readonly blocked: number;
  readonly areas: readonly Shape[];
}

const BARE: Cover = { walkable: 0, blocked: 0, areas: [] };

function coverAfter(cover: Cover, strokes: Strokes<Shape> | undefined, sign: number): Cover {
  if (!strokes?.length) return cover;
  let { walkable, blocked, areas } = cover;
  for (const { owner } of strokes) {
    if (owner.kind === 'obstacle') blocked += sign;
    else if (owner.kind !== 'area') walkable += sign;
    if (owner.cost) areas = areas.includes(owner) ? areas.filter((area) => area !== owner) : [...areas, owner];
  }
  return { walkable, blocked, areas };
}

function costUnder({ walkable, blocked, areas }: Cover): number {
  if (walkable <= 0 || blocked > 0) return Infinity;
  return areas.reduce((top, area) => ((area.rank ?? 0) > (top.rank ?? 0) ? area : top), areas[0])?.cost ?? 1;
}

const isSolid = ({ owner }: Stroke<Shape>): boolean => owner.kind === 'ground' || owner.kind === 'obstacle';

export class Layout {
  readonly mesh: Triangulation<Strokes<Shape>>;
  /** For each triangle; Infinity where it is not walkable. */
  readonly costs: number[] = [];
  private readonly covers: Cover[] = [];
  private readonly constraints: Constraints<Shape>;
  private readonly strokes: Map<Shape, Strokes<Shape>> = new Map();

  /** Every shape lies within `bounds`. */
  constructor(
    bounds: Box,
    private readonly tolerance: number,
    shapes: readonly Shape[],
  ) {
    checkPointCount(countPoints(shapes.map(({ sides }) => sides)));
    const frame = widen(bounds, extentOf(bounds) + 64 * tolerance);
    const welder = new Welder(frame, tolerance);
    for (const corner of cornersOf(frame)) welder.numberOf(corner);
    const strokes = shapes.flatMap((shape) => this.strokesOf(shape, (point) => welder.numberOf(point)));
    this.mesh = new Triangulation(welder.points);
    this.constraints = new Constraints(this.mesh, tolerance);
    // A long stroke that came first would have to be laid again for each that crosses it.
    const lengthOf = ({ from, to }: Stroke<Shape>): number => distance(welder.points[from], welder.points[to]);
    for (const stroke of strokes.sort((a, b) => lengthOf(a) - lengthOf(b))) {
      this.constraints.add(stroke);
      checkPointCount(this.mesh.vertexCount, "A mesh's points, with those where its sides cross,");
    }
    const all = Array.from({ length: this.mesh.triangleCount }, (_, triangle) => triangle);
    for (const _ of all) this.covers.push(BARE);
    for (const _ of all) this.costs.push(Infinity);
    this.survey(new Set(all), undefined);
  }

  /** Gives the triangles that have changed. */
  add(shape: Shape): Set<number> {
    return this.edit(shape, () => {
      for (const stroke of this.strokesOf(shape, (point) => this.constraints.vertexAt(point)))
        this.constraints.add(stroke);
    });
  }

  remove(shape: Shape): Set<number> {
    const strokes = this.strokes.get(shape) ?? [];
    this.strokes.delete(shape);
    return this.edit(shape, () => this.constraints.remove(strokes));
  }

  isWalkable(triangle: number): boolean {
    return this.costs[triangle] < Infinity;
  }

  /** For an edge of a walkable triangle. */
  isPortal(edge: number): boolean {
    const { marks, twins } = this.mesh;
    if (!marks[edge]) return true;
    return this.isWalkable(triangleOf(twins[edge])) && !marks[edge].some(isSolid) && !marks[twins[edge]]?.some(isSolid);
  }

  traceWalls(): Loop[] {
    return this.trace((edge) => this.isPortal(edge)).map(({ loop }) => loop);
  }

  /** For each cost, the borders of the ground that has it. */
  traceAreas(): Map<number, Loop[]> {
    const { mesh, costs } = this;
    const areas = new Map<number, Loop[]>();
    const isInner = (edge: number): boolean => costs[triangleOf(edge)] === costs[triangleOf(mesh.twins[edge])];
    for (const { loop, cost } of this.trace(isInner)) {
      const loops = areas.get(cost) ?? [];
      areas.set(cost, loops);
      loops.push(loop);
    }
    return areas;
  }

  /** The other edges of walkable triangles, without the vertices at which they go straight on. */
  private trace(isInner: (edge: number) => boolean): { loop: Loop; cost: number }[] {
    const { mesh } = this;
    const isTraced = new Uint8Array(mesh.origins.length);
    const borders: { loop: Loop; cost: number }[] = [];
    for (let first = 0; first < isTraced.length; first++) {
      if (isTraced[first] || !this.isWalkable(triangleOf(first)) || isInner(first)) continue;
      const loop: Point[] = [];
      for (let edge = first; !isTraced[edge]; ) {
        const [before, point] = [mesh.start(edge), mesh.end(edge)];
        isTraced[edge] = 1;
        for (edge = next(edge); isInner(edge); ) edge = next(mesh.twins[edge]);
        if (turn(before, point, mesh.end(edge)) || onward(before, point, mesh.end(edge)) < 0) loop.push(point);
      }
      borders.push({ loop, cost: this.costs[triangleOf(first)] });
    }
    return borders;
  }

  private strokesOf(owner: Shape, vertexAt: (point: Point) => number): Strokes<Shape> {
    const strokes = owner.sides.map(([from, to]) => ({ owner, from: vertexAt(from), to: vertexAt(to) }));
    this.strokes.set(owner, strokes);
    return strokes;
  }

  private edit(shape: Shape, change: () => void): Set<number> {
    const { mesh } = this;
    const changed = new Set<number>();
    mesh.changed = changed;
    change();
    mesh.changed = undefined;
    // Triangles inside the shape have a new cover, though they are the same triangles.
    const box = widen(boxOf(shape.sides), 4 * this.tolerance);
    const doubtful = new Set(changed);
    for (const triangle of doubtful) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3 && mesh.isUsed(triangle); edge++) {
        if (mesh.twins[edge] !== NONE && overlaps(box, boxOf([[mesh.start(edge), mesh.end(edge)]])))
          doubtful.add(triangleOf(mesh.twins[edge]));
      }
    }
    this.survey(doubtful, changed);
    return changed;
  }

  /** Works out the covers of some triangles from those round them. */
  private survey(doubtful: Set<number>, changed: Set<number> | undefined): void {
    const { mesh, covers, costs } = this;
    const { twins, marks } = mesh;
    const pending: number[] = [];
    for (const triangle of doubtful) {
      if (!mesh.isUsed(triangle)) costs[triangle] = Infinity;
      for (let edge = 3 * triangle; edge < 3 * triangle + 3 && mesh.isUsed(triangle); edge++)
        if (twins[edge] === NONE || (changed && !doubtful.has(triangleOf(twins[edge])))) pending.push(edge);
    }
    for (let edge = pending.pop(); edge !== undefined; edge = pending.pop()) {
      const triangle = triangleOf(edge);
      if (!doubtful.delete(triangle)) continue;
      const outside = twins[edge] === NONE ? BARE : coverAfter(covers[triangleOf(twins[edge])], marks[twins[edge]], -1);
      covers[triangle] = coverAfter(outside, marks[edge], 1);
      const cost = costUnder(covers[triangle]);
      if (cost !== costs[triangle]) changed?.add(triangle);
      costs[triangle] = cost;
      for (const side of [next(edge), next(next(edge))]) if (twins[side] !== NONE) pending.push(twins[side]);
    }
  }
}
