// An arrangement: the sides of any number of shapes in one constrained triangulation, split wherever they cross.
// It does not know which triangles are inside a shape. The caller decides that, and can then trace their outline.

import { WayfastError } from '../../errors.js';
import { type Box, boxOf, distance, extentOf, overlaps, widen } from '../../plane.js';
import { repeatInSteps, runSteps, type Steps, sortInSteps } from '../../runtime/steps.js';
import type { Point } from '../../types.js';
import { checkPointCount, countPoints, MAX_CROSSINGS, MAX_OVERLAP_WORK, MAX_POINTS } from './capacity.js';
import { Constraints, type Stroke, type Strokes } from './constraints.js';
import { countCrossings, MANY_CROSSINGS } from './crossing-count.js';
import { comparePoints, cornersOf, dotOfSteps, type Loop, orient2d, type Segment } from './geometry.js';
import { MAX_BORDERLINE, Tolerance } from './tolerance.js';
import { next, Triangulation, triangleOf } from './triangulation.js';
import { Welder } from './welding.js';

/** A closed loop of edges of the triangulation, and one of the triangles on its left. */
export interface Border {
  readonly loop: Loop;
  readonly triangle: number;
}

/**
 * Shorter constraints are inserted first. A long one that came first would be reinserted for each constraint that
 * crosses it. Ties are broken by position, so that the order of the input does not matter.
 */
function byLength(one: Stroke<unknown>, other: Stroke<unknown>): number {
  return one.length - other.length || comparePoints(one.start, other.start) || comparePoints(one.end, other.end);
}

export interface ArrangementOptions {
  readonly maxCrossings?: number;
  /** Extra vertices, which stay whatever the shapes are. */
  readonly steinerPoints?: readonly Point[];
  /** Keeps every step short, which takes longer in all. */
  readonly isSliced?: boolean;
}

interface Sided {
  readonly sides: readonly Segment[];
}

export class Arrangement<LayoutShape extends Sided> {
  private readonly constraints: Constraints<LayoutShape>;
  /** How many borderline welds were found during construction. */
  private initialBorderlineCount = 0;

  private constructor(
    readonly mesh: Triangulation<Strokes<LayoutShape>>,
    private readonly tolerance: Tolerance,
    private readonly strokes: Map<LayoutShape, Strokes<LayoutShape>>,
    fixedCount: number,
  ) {
    this.constraints = new Constraints(mesh, tolerance, fixedCount);
  }

  /**
   * Every shape, now and later, must lie within `bounds`. Points that are at most `tolerance` apart become one.
   * The result does not depend on the order of the shapes or of their sides.
   */
  static *build<LayoutShape extends Sided>(
    bounds: Box,
    tolerance: number,
    shapes: readonly LayoutShape[],
    options: ArrangementOptions = {},
  ): Steps<Arrangement<LayoutShape>> {
    checkPointCount(countPoints(shapes.map(({ sides }) => sides)));
    // The order matters only at borderline welds, which few inputs have. So the first attempt saves the sorting.
    const unsorted = yield* Arrangement.attempt(bounds, tolerance, shapes, options, false);
    return unsorted.initialBorderlineCount
      ? yield* Arrangement.attempt(bounds, tolerance, shapes, options, true)
      : unsorted;
  }

  /** Without `isSorted` it stops at the first borderline weld, and the arrangement is unusable. */
  private static *attempt<LayoutShape extends Sided>(
    bounds: Box,
    reach: number,
    shapes: readonly LayoutShape[],
    { maxCrossings = Infinity, steinerPoints = [], isSliced = false }: ArrangementOptions,
    isSorted: boolean,
  ): Steps<Arrangement<LayoutShape>> {
    const frame = widen(bounds, extentOf(bounds) + 64 * reach);
    const tolerance = new Tolerance(reach);
    const welder = new Welder(frame, tolerance);
    for (const point of [...cornersOf(frame), ...steinerPoints]) welder.weld(point);
    const fixedCount = welder.points.length;
    const starts = isSorted ? shapes.flatMap(({ sides }) => sides.map(([start]) => start)) : [];
    const sortedStarts = yield* sortInSteps(starts, comparePoints);
    yield* repeatInSteps(starts.length, (index) => welder.weld(sortedStarts[index]));
    const strokesOfShapes = new Map<LayoutShape, Strokes<LayoutShape>>();
    const strokes: Stroke<LayoutShape>[] = [];
    const weld = (point: Point): number => welder.weld(point);
    for (const shape of shapes) {
      const first = strokes.length;
      yield* repeatInSteps(shape.sides.length, (index) => strokes.push(strokeOf(shape, shape.sides[index], weld)));
      strokesOfShapes.set(shape, strokes.slice(first));
    }
    const mustStop = (): boolean => !isSorted && tolerance.borderline.length > 0;
    const mesh = yield* Triangulation.build<Strokes<LayoutShape>>(
      mustStop() ? cornersOf(frame) : welder.points,
      isSliced,
    );
    const arrangement = new Arrangement(mesh, tolerance, strokesOfShapes, fixedCount);
    if (!mustStop()) yield* arrangement.insertAll(strokes, maxCrossings, mustStop, !isSliced);
    arrangement.initialBorderlineCount = tolerance.borderline.length;
    return arrangement;
  }

  /** Whether an edit of this shape came near a borderline weld. If so, the result may differ from a fresh arrangement. */
  isOrderSensitive(edited: LayoutShape, changed: ReadonlySet<number>): boolean {
    const { mesh } = this;
    const { borderline, reach } = this.tolerance;
    if (borderline.length !== this.initialBorderlineCount) return true;
    if (!borderline.length) return false;
    // Which welds are tried depends on the triangles around a point, so changed triangles count too.
    const corners = [...changed].flatMap((triangle) =>
      mesh.isUsed(triangle) ? [0, 1, 2].map((side) => [mesh.start(3 * triangle + side)]) : [],
    );
    const boxes = [boxOf(edited.sides), ...corners.map((corner) => boxOf([corner]))];
    const weldBoxes = borderline.map((point) => widen(boxOf([[point]]), MAX_BORDERLINE * reach));
    return weldBoxes.some((place) => boxes.some((box) => overlaps(box, place)));
  }

  /** Throws if the shape exceeds a limit. The caller must then `remove` it. */
  add(shape: LayoutShape): void {
    const strokes = shape.sides.map((side) => strokeOf(shape, side, (point) => this.constraints.vertexAt(point)));
    this.strokes.set(shape, strokes);
    runSteps(this.insertAll(strokes, MAX_CROSSINGS));
  }

  remove(shape: LayoutShape): void {
    this.constraints.remove(this.strokes.get(shape) ?? []);
    this.strokes.delete(shape);
  }

  /**
   * Returns the outlines of the triangles for which `isInside` is true, without collinear vertices. `isInner` is called
   * for the edges of those triangles, and must be true for an edge that is not part of an outline.
   */
  *trace(isInside: (triangle: number) => boolean, isInner: (edge: number) => boolean): Steps<Border[]> {
    const { mesh } = this;
    const isTraced = new Uint8Array(mesh.origins.length);
    const borders: Border[] = [];
    yield* repeatInSteps(isTraced.length, (first) => {
      const triangle = triangleOf(first);
      if (isTraced[first] || !mesh.isUsed(triangle) || !isInside(triangle) || isInner(first)) return;
      const loop: Point[] = [];
      for (let edge = first; !isTraced[edge]; ) {
        const [before, point] = [mesh.start(edge), mesh.end(edge)];
        isTraced[edge] = 1;
        for (edge = next(edge); isInner(edge); ) edge = next(mesh.twins[edge]);
        if (orient2d(before, point, mesh.end(edge)) || dotOfSteps(before, point, mesh.end(edge)) < 0) loop.push(point);
      }
      borders.push({ loop, triangle });
    });
    return borders;
  }

  private *insertAll(
    strokes: Strokes<LayoutShape>,
    maxCrossings: number,
    mustStop?: () => boolean,
    countsFirst = false,
  ): Steps {
    const { mesh, constraints } = this;
    const maxVertices = mesh.vertexCount + maxCrossings;
    const maxOverlapWork = constraints.overlapWork + MAX_OVERLAP_WORK;
    const sorted = yield* sortInSteps(strokes, byLength);
    const room = MAX_POINTS - mesh.vertexCount;
    const name = "A mesh's points, with those where its sides cross,";
    const add = (stroke: Stroke<LayoutShape>): void => {
      if (mustStop?.()) return;
      constraints.add(stroke);
      checkPointCount(mesh.vertexCount, name);
      if (mesh.vertexCount > maxVertices) {
        const problem = `A polygon may cross itself or other polygons at most ${maxCrossings} times`;
        throw new WayfastError('LIMIT_EXCEEDED', `${problem}, but this one crosses more often`);
      }
      if (constraints.overlapWork > maxOverlapWork)
        throw new WayfastError('LIMIT_EXCEEDED', 'Too many sides of polygons lie on top of each other: remove repeats');
    };
    // Most input has few crossings, so they are counted only once there have been many.
    const manyVertices = countsFirst ? mesh.vertexCount + MANY_CROSSINGS : Infinity;
    let added = 0;
    yield* repeatInSteps(sorted.length, () => mesh.vertexCount <= manyVertices && add(sorted[added++]));
    if (added < sorted.length) {
      const crossings = countCrossings(sorted, 64 * this.tolerance.reach, room);
      checkPointCount(MAX_POINTS - room + crossings, name);
      yield* repeatInSteps(sorted.length - added, () => add(sorted[added++]));
    }
    if (!mustStop?.()) yield* constraints.normalize();
  }
}

function strokeOf<Owner>(owner: Owner, [start, end]: Segment, vertexAt: (point: Point) => number): Stroke<Owner> {
  return { owner, start, end, length: distance(start, end), from: vertexAt(start), to: vertexAt(end) };
}
