// A 3D mesh as the query stack sees it, for an agent of one radius.

import { invalid } from '../../errors.js';
import type { SetUp } from '../../query/map-view.js';
import type { LooseEnds, SearchJob } from '../../query/search-job.js';
import type { Engine } from '../../query/solver.js';
import type { SearchContext, WordReader } from '../../runtime/arena.js';
import { Status } from '../../runtime/generated/enums.js';
import { type MeshQueries3dExports, meshQueries3dModule } from '../../runtime/generated/mesh-queries-3d.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import { type Steps, spendOnSteps } from '../../runtime/steps.js';
import type { Coordinates, MeshUnit } from '../../types.js';
import { BaseMeshView, checkUnitRadius } from '../navmesh/base-mesh-view.js';
import { doublesOf } from '../navmesh/path-words.js';
import type { Point3 } from './geometry.js';
import { type InnerPoint, readPoint, userPoint } from './geometry-input.js';
import { levelBinaries } from './level-binaries.js';
import type { LevelStore } from './level-store.js';
import { fingerprintOf } from './saved-level.js';
import type { TiledMesh } from './tiled-mesh.js';

/** A point of a path in Wasm is four doubles: x, y, z, and the id of the link that starts there, or 0. */
const WORDS_PER_POINT = 8;

const DOUBLES_PER_POINT = WORDS_PER_POINT / 2;

function createPointReader(up: 'y' | 'z'): WordReader<Point3[]> {
  return (words, first, end) => {
    const doubles = doublesOf(words);
    const points: Point3[] = new Array((end - first) / WORDS_PER_POINT);
    for (let index = 0, at = first >>> 1; index < points.length; index++, at += DOUBLES_PER_POINT)
      points[index] = userPoint(up, doubles[at], doubles[at + 1], doubles[at + 2]);
    return points;
  };
}

const POINT_READERS = { y: /* @__PURE__ */ createPointReader('y'), z: /* @__PURE__ */ createPointReader('z') };

/** Checks a unit, and returns how much farther it keeps from the walls than the agent that the mesh was baked for. */
export function readMargin({ scale }: LevelStore, unit: unknown): number {
  const { agentRadius } = scale;
  const radius = checkUnitRadius(unit, agentRadius);
  const margin = radius - agentRadius;
  if (margin < -8 * scale.unit)
    throw invalid('radius', `at least ${agentRadius}, the agentRadius that the mesh was baked for`, radius);
  return margin < 8 * scale.unit ? 0 : Math.min(margin, 2 ** 46 * scale.unit);
}

export class LevelView extends BaseMeshView<Point3, InnerPoint> {
  readonly pointsOf: WordReader<Point3[]>;
  readonly triangleRadius: number = 0;
  readonly queries: MeshQueries3dExports;
  /** For the pool to send to its workers. */
  readonly levelBinaries: typeof levelBinaries = levelBinaries;
  private readonly tiled: TiledMesh;
  /** Whether the path that `readPath` gives next has only its corners. */
  private isCornersOnly = false;

  constructor(
    readonly store: LevelStore,
    readonly margin: number,
    lifetime: Lifetime,
    /** The radius as it was given, from which a worker gets exactly the same margin. */
    readonly radius?: number,
  ) {
    super(store.arena, WORDS_PER_POINT);
    this.pointsOf = POINT_READERS[store.scale.up];
    this.queries = store.arena.directExportsOf(meshQueries3dModule);
    this.tiled = store.meshFor(margin, lifetime);
  }

  get polygons(): Pointer<'Mesh'> {
    return this.tiled.current.mesh;
  }

  get triangles(): Pointer<'Mesh'> {
    return this.tiled.triangles.mesh;
  }

  /** A tile has about this many vertices. The true number would depend on whether the polygons are up to date. */
  get nodeCount(): number {
    return 32 * this.store.tiles.size;
  }

  get locator(): Pointer<'GroundLocator'> {
    return this.tiled.current.locator;
  }

  /** Only time budgets slice the erosion, since what is left of it depends on other planners. */
  startSetUp(_engine: Engine): SetUp | undefined {
    const { tiled, store } = this;
    let steps: Steps | undefined;
    let revision = -1;
    return (allowance) => {
      if (tiled.isUpToDate || allowance.ms === Infinity) return true;
      if (revision !== store.revision) steps = tiled.update();
      revision = store.revision;
      spendOnSteps(allowance, steps as Steps);
      return false;
    };
  }

  forUnit(unit: unknown, user: Lifetime): LevelView {
    return new LevelView(this.store, readMargin(this.store, unit), user, (unit as MeshUnit | undefined)?.radius);
  }

  locationOf(point: unknown, name: string, unused?: InnerPoint): InnerPoint {
    return readPoint(name, point, this.store.scale.up, unused);
  }

  copyPoint(point: unknown, name: string): Point3 {
    return this.pointOf(this.locationOf(point, name));
  }

  pointOf({ x, y, z }: InnerPoint): Point3 {
    return userPoint(this.store.scale.up, x, y, z);
  }

  /** The point that a query has left in a locator. */
  readFound(locator: Pointer<'GroundLocator'>): InnerPoint {
    const at = this.queries.foundBy(locator) >>> 3;
    const numbers = this.arena.doubles;
    return { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2] };
  }

  placeEnds({ query }: SearchJob<InnerPoint>): void {
    const { from, to } = query.loose as LooseEnds<Point3>;
    const { locator } = this;
    const snap = (given: Point3): InnerPoint => {
      const point = this.locationOf(given, '');
      return this.queries.snapToGround(locator, point.x, point.y, point.z, query.options.snap)
        ? this.readFound(locator)
        : point;
    };
    query.start = snap(from);
    query.goals = to.map(snap);
  }

  measure(context: SearchContext): void {
    this.isCornersOnly = false;
    this.queries.measureGroundPath(context);
  }

  keepCorners(): void {
    this.isCornersOnly = true;
  }

  /** Heights are added only now, so `findCost` does without them. */
  readPath<T>(context: SearchContext, read: WordReader<T>): T {
    const { queries, locator } = this;
    const address = queries.makeGroundPath(
      context,
      locator,
      this.isCornersOnly ? Infinity : this.store.scale.pathError,
    );
    return this.arena.readWords(address, WORDS_PER_POINT * queries.groundPathLength(locator), read);
  }

  writePoints(words: Uint32Array, first: number, end: number, out: Coordinates): void {
    const isTurned = this.store.scale.up === 'y';
    const doubles = doublesOf(words);
    for (
      let at = first >>> 1, index = 0;
      at < end >>> 1 && index + 3 <= out.length;
      at += DOUBLES_PER_POINT, index += 3
    ) {
      out[index] = doubles[at];
      out[index + 1] = isTurned ? doubles[at + 2] : doubles[at + 1];
      out[index + 2] = isTurned ? 0 - doubles[at + 1] : doubles[at + 2];
    }
  }

  fingerprint(): number {
    return fingerprintOf(this.store, this.margin);
  }

  distanceToReachablePoint(context: SearchContext, { x, y, z }: InnerPoint): number {
    return this.queries.distanceToReachableGround(context, this.locator, x, y, z);
  }

  addGoalsNear(context: SearchContext, { x, y, z }: InnerPoint, distance: number): void {
    this.queries.addGroundGoalNear(context, this.locator, x, y, z, distance);
  }

  addGoalToApproach(context: SearchContext, { x, y, z }: InnerPoint): void {
    this.queries.addGroundGoalToApproach(context, this.locator, x, y, z);
  }

  protected setQueryOnPolygons(
    context: SearchContext,
    start: InnerPoint,
    goals: readonly InnerPoint[],
    within: number,
    maxCost: number,
  ): Status {
    return this.setQueryWith(this.locator, context, start, goals, within, maxCost);
  }

  protected setQueryOnTriangles(context: SearchContext, from: InnerPoint, to: InnerPoint, maxCost: number): Status {
    return this.setQueryWith(this.tiled.triangles.locator, context, from, [to], 0, maxCost);
  }

  private setQueryWith(
    locator: Pointer<'GroundLocator'>,
    context: SearchContext,
    start: InnerPoint,
    goals: readonly InnerPoint[],
    within: number,
    maxCost: number,
  ): Status {
    if (!this.queries.setGroundQuery(context, locator, start.x, start.y, start.z, within, maxCost))
      return Status.StartBlocked;
    return this.addGoals(context, locator, goals);
  }

  protected addGoal(context: SearchContext, locator: Pointer<'GroundLocator'>, { x, y, z }: InnerPoint): Status {
    return this.queries.addGroundGoal(context, locator, x, y, z);
  }
}
