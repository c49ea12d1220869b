// A navigation mesh as the query stack sees it, for a round unit of one radius.

import { distance } from '../../plane.js';
import type { SetUp } from '../../query/map-view.js';
import type { LooseEnds, SearchJob } from '../../query/search-job.js';
import type { Engine } from '../../query/solver.js';
import type { SearchContext, WordReader } from '../../runtime/arena.js';
import { Fit, Status } from '../../runtime/generated/enums.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import { type Steps, spendOnSteps } from '../../runtime/steps.js';
import type { Coordinates, Point } from '../../types.js';
import { BaseMeshView, checkUnitRadius } from './base-mesh-view.js';
import type { ErodedMesh } from './eroded-mesh.js';
import { checkPoint } from './mesh-input.js';
import type { MeshStore } from './mesh-store.js';
import { findFit, reachOnErodedMesh } from './round-unit.js';

/** A point of a path in Wasm is three doubles: x, y, and the id of the link that starts there, or 0. */
const WORDS_PER_POINT = 6;

const coordinates = new Float64Array(2);
const coordinateWords = new Uint32Array(coordinates.buffer);

const pointsOfWords: WordReader<Point[]> = (words, first, end) => {
  const points: Point[] = [];
  for (let at = first; at < end; at += WORDS_PER_POINT) {
    for (let word = 0; word < coordinateWords.length; word++) coordinateWords[word] = words[at + word];
    points.push({ x: coordinates[0], y: coordinates[1] });
  }
  return points;
};

/**
 * Checks a unit and returns its radius. A radius within the mesh's tolerance counts as 0, and one that is larger than
 * the whole mesh is capped.
 */
export function readRadius({ frame }: MeshStore, unit: unknown): number {
  const radius = checkUnitRadius(unit, 0);
  return radius < 4 * frame.tolerance ? 0 : Math.min(radius, frame.extent);
}

export class NavMeshView extends BaseMeshView<Point> {
  readonly pointsOf: WordReader<Point[]> = pointsOfWords;
  private erodedMesh: ErodedMesh | undefined;

  constructor(
    readonly store: MeshStore,
    readonly radius: number,
    private readonly lifetime: Lifetime,
  ) {
    super(store.arena, WORDS_PER_POINT);
  }

  /**
   * The mesh for the unit's centre. It is built on first use, since the planners that search triangles seldom need it.
   */
  get eroded(): ErodedMesh {
    this.erodedMesh ??= this.store.erodedBy(this.radius, this.lifetime);
    return this.erodedMesh;
  }

  /**
   * The set-up is the eroded mesh. Whether that still exists can depend on the program's memory use, which must not change
   * how many `{ work }` slices a task takes. So with those, a new planner always makes it in steps, and other tasks never do.
   */
  startSetUp(engine: Engine, task: Lifetime, isForNewPlanner = false): SetUp | undefined {
    const { store, radius } = this;
    if (engine.isOnTriangles || !radius) return undefined;
    let steps: Steps | undefined;
    let isDone = false;
    return (allowance) => {
      if (isDone) return true;
      const isSliced =
        allowance.ms < Infinity ? !store.isErodedBy(radius) : isForNewPlanner && allowance.work < Infinity;
      if (isSliced) steps ??= store.erodeInSteps(radius, task);
      if (steps && !spendOnSteps(allowance, steps)) return false;
      isDone = true;
      this.plainSolver.prepare?.();
      return !steps || Math.min(allowance.work, allowance.ms) === Infinity;
    };
  }

  get polygons(): Pointer<'Mesh'> {
    return this.store.linked(this.eroded);
  }

  get triangles(): Pointer<'Mesh'> {
    return this.store.base.triangles.pointer;
  }

  get triangleRadius(): number {
    return this.radius;
  }

  get nodeCount(): number {
    return this.store.base.pointCount;
  }

  forUnit(unit: unknown, user: Lifetime): NavMeshView {
    return new NavMeshView(this.store, readRadius(this.store, unit), user);
  }

  locationOf(point: unknown, name: string, unused?: Point): Point {
    return checkPoint(name, point, unused);
  }

  copyPoint(point: unknown, name: string): Point {
    return checkPoint(name, point);
  }

  placeEnds({ query, context }: SearchJob<Point>): void {
    const { store } = this;
    const { from, to } = query.loose as LooseEnds<Point>;
    const snap = (point: Point): Point => {
      const isFound = store.wasm.findNearestPoint(context, this.polygons, point.x, point.y, store.output);
      return isFound && distance(point, store.readOutput()) <= query.options.snap ? store.readOutput() : { ...point };
    };
    query.start = snap(from);
    query.goals = to.map(snap);
  }

  writePoints(words: Uint32Array, first: number, end: number, out: Coordinates): void {
    const count = Math.min((end - first) / WORDS_PER_POINT, out.length >> 1);
    for (let index = 0; index < 2 * count; index++) {
      const at = first + (index >> 1) * WORDS_PER_POINT + 2 * (index & 1);
      coordinateWords[0] = words[at];
      coordinateWords[1] = words[at + 1];
      out[index] = coordinates[0];
    }
  }

  pointOf(point: Point): Point {
    return point;
  }

  /** It also makes the straight path, which `readPath` then reads. */
  measure(context: SearchContext): void {
    this.store.wasm.finishMeshPath(context);
  }

  readPath<T>(context: SearchContext, read: WordReader<T>): T {
    const { wasm } = this.store;
    return this.arena.readWords(
      wasm.straightPathData(context),
      WORDS_PER_POINT * wasm.straightPathLength(context),
      read,
    );
  }

  distanceToReachablePoint(context: SearchContext, { x, y }: Point): number {
    return this.wasm.distanceToReachablePoint(context, x, y);
  }

  addGoalsNear(context: SearchContext, { x, y }: Point, reach: number): void {
    this.wasm.addGoalsNear(context, x, y, reach);
  }

  addGoalToApproach(context: SearchContext, { x, y }: Point): void {
    this.wasm.addGoalToApproach(context, x, y);
  }

  fingerprint(): number {
    return this.store.fingerprint(this.radius);
  }

  protected setQueryOnPolygons(
    context: SearchContext,
    start: Point,
    goals: readonly Point[],
    within: number,
    maxCost: number,
  ): Status {
    const { store, radius } = this;
    const { wasm } = store;
    const pointer = this.polygons;
    const reach = reachOnErodedMesh(store, pointer, start, radius, context);
    if (!wasm.setMeshQuery(context, pointer, start.x, start.y, reach, within, maxCost)) return Status.StartBlocked;
    return this.addGoals(context, pointer, goals);
  }

  protected addGoal(context: SearchContext, mesh: Pointer<'Mesh'>, goal: Point): Status {
    const reach = reachOnErodedMesh(this.store, mesh, goal, this.radius, context);
    return this.store.wasm.addMeshGoal(context, goal.x, goal.y, reach);
  }

  /** Returns `Status.GaveUp` if the unit fits only tightly at either end, which the eroded mesh has to decide. */
  protected setQueryOnTriangles(context: SearchContext, from: Point, to: Point, maxCost: number): Status {
    const { store, radius } = this;
    const { wasm } = store;
    const { pointer } = store.base.triangles;
    if (!radius) {
      if (!wasm.setMeshQuery(context, pointer, from.x, from.y, 0, 0, maxCost)) return Status.StartBlocked;
      return wasm.addMeshGoal(context, to.x, to.y, 0);
    }
    const start = findFit(store, pointer, from, radius, context);
    const end = findFit(store, pointer, to, radius, context);
    if (start.fit === Fit.None) return Status.StartBlocked;
    if (start.fit === Fit.Tight || end.fit === Fit.Tight) return Status.GaveUp;
    if (!wasm.setMeshQuery(context, pointer, start.x, start.y, 0, 0, maxCost)) return Status.StartBlocked;
    const status = end.fit === Fit.None ? Status.GoalBlocked : wasm.addMeshGoal(context, end.x, end.y, 0);
    wasm.setRequestedEnds(context, from.x, from.y, to.x, to.y);
    return status;
  }
}
