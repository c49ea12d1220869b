// What the views of all navigation meshes share. It knows neither the shape of a point nor how the polygons are made.

import { checkNumber, checkOptions } from '../../checks.js';
import { invalid, WayfastError } from '../../errors.js';
import type { Saved } from '../../planner/saved.js';
import type { LinkReader, MapView } from '../../query/map-view.js';
import { DEFAULT_OPTIONS } from '../../query/query-options.js';
import type { Searches, SearchJob } from '../../query/search-job.js';
import { defineEngine, type Engine, type OneToMany, type Solver } from '../../query/solver.js';
import type { Arena, SearchContext, WordReader } from '../../runtime/arena.js';
import { Status } from '../../runtime/generated/enums.js';
import { type MeshesExports, meshesModule } from '../../runtime/generated/meshes.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import type { Coordinates, MeshUnit } from '../../types.js';
import { type Approachable, approachClosestPoint } from './closest-point.js';
import { createLinkReader } from './path-words.js';

/** A saved mesh planner holds no index. This one word distinguishes it from a save of the first release. */
const EMPTY_INDEX = Uint32Array.of(1);

/** Checks a unit, and returns its radius, or `usual` if it gives none. */
export function checkUnitRadius(unit: unknown, usual: number): number {
  const { radius = usual } = checkOptions('unit', unit as MeshUnit | undefined, ['radius']);
  if (checkNumber('radius', radius, 0) === Infinity) throw invalid('radius', 'a finite number', radius);
  return radius;
}

/** What the stores of both kinds of mesh tell their views. */
export interface MeshContents {
  readonly hasCosts: boolean;
  readonly hasLinks: boolean;
  readonly cheapAreas: { readonly pointer: Pointer<'Records'> };
  readonly revision: number;
  readonly isCopy: boolean;
}

/** A mesh as one size of unit sees it. `P` is the user's type of point, and `Location` is the type that searches take. */
export abstract class BaseMeshView<P, Location = P> implements MapView<P, Location>, Approachable<Location> {
  readonly kind = 'mesh';
  readonly hasPositions: boolean = true;
  readonly emptyIndex: Uint32Array = EMPTY_INDEX;
  readonly maxCoordinate: undefined = undefined;
  readonly numbering: number = 0;
  readonly wasm: MeshesExports;
  readonly polyanya: Engine;
  /** The search for a mesh with costs. */
  readonly wavefront: Engine;
  readonly plainSolver: Solver;
  idleQuery: unknown = undefined;

  abstract readonly store: MeshContents;
  abstract readonly pointsOf: WordReader<P[]>;

  private readonly linkReader: LinkReader;

  constructor(
    readonly arena: Arena,
    readonly wordsPerPoint: number,
  ) {
    this.linkReader = createLinkReader(wordsPerPoint);
    const wasm = arena.exportsOf(meshesModule);
    this.wasm = wasm;
    this.polyanya = defineEngine({ begin: wasm.beginPolyanya, step: wasm.stepPolyanya });
    this.wavefront = defineEngine({
      begin: (context) => wasm.beginWavefront(context, this.cheapAreas),
      step: wasm.stepWavefront,
    });
    this.plainSolver = {
      engineFor: () => (this.hasCosts ? this.wavefront : this.polyanya),
      prepare: () => wasm.labelMesh(this.polygons),
    };
  }

  /** The convex polygons in which the unit's centre can be. Reading it brings them up to date, and places the links. */
  abstract get polygons(): Pointer<'Mesh'>;
  /** The mesh for the engines with `isOnTriangles`, which is up to date too. It needs no links. */
  abstract get triangles(): Pointer<'Mesh'>;
  /** The radius that those engines must keep clear by themselves. It is 0 if the triangles are already eroded. */
  abstract get triangleRadius(): number;
  abstract get nodeCount(): number;

  abstract forUnit(unit: unknown, user: Lifetime): BaseMeshView<P, Location>;
  abstract locationOf(point: unknown, name: string, unused?: Location): Location;
  abstract copyPoint(point: unknown, name: string): P;
  abstract pointOf(location: Location): P;
  abstract placeEnds(job: SearchJob<Location>): void;
  abstract measure(context: SearchContext): void;
  abstract readPath<T>(context: SearchContext, read: WordReader<T>): T;
  abstract writePoints(words: Uint32Array, first: number, end: number, out: Coordinates): void;
  abstract fingerprint(): number;

  abstract distanceToReachablePoint(context: SearchContext, goal: Location): number;
  abstract addGoalsNear(context: SearchContext, goal: Location, distance: number): void;
  abstract addGoalToApproach(context: SearchContext, goal: Location): void;

  /** Starts a query on `polygons`, and adds its goals. Returns `Status.Running` if one of them can be reached. */
  protected abstract setQueryOnPolygons(
    context: SearchContext,
    start: Location,
    goals: readonly Location[],
    within: number,
    maxCost: number,
  ): Status;

  /** The same on `triangles`. `Status.GaveUp` leaves the query to the engine's fallback. */
  protected abstract setQueryOnTriangles(context: SearchContext, from: Location, to: Location, maxCost: number): Status;

  /** Adds a goal to the context's query, by way of the mesh or the locator `target`. Returns `Status.Running` if the goal can be reached. */
  protected abstract addGoal(context: SearchContext, target: Pointer<string>, goal: Location): Status;

  get hasCosts(): boolean {
    return this.store.hasCosts;
  }

  /** Whether the mesh has any link, even one whose ends have no ground. */
  get hasLinks(): boolean {
    return this.store.hasLinks;
  }

  /** Reads the links from the words that `readPath` gives. It is undefined while the mesh has no links. */
  get linksOf(): LinkReader | undefined {
    return this.hasLinks ? this.linkReader : undefined;
  }

  /** The boxes of the areas that cost less than 1: see cheap-areas.ts. */
  get cheapAreas(): Pointer<'Records'> {
    return this.store.cheapAreas.pointer;
  }

  get revision(): number {
    return this.store.revision;
  }

  get isCopy(): boolean {
    return this.store.isCopy;
  }

  /** The best status of any goal counts, and that is the lowest: Running, then Unreachable, then GoalBlocked. */
  protected addGoals(context: SearchContext, target: Pointer<string>, goals: readonly Location[]): Status {
    let status: Status = goals.length ? Status.GoalBlocked : Status.Unreachable;
    for (let index = 0; index < goals.length; index++)
      status = Math.min(status, this.addGoal(context, target, goals[index])) as Status;
    return status;
  }

  defaultSolver(): Solver {
    return this.plainSolver;
  }

  /** With costs, the search is approximate, so each pair must have its own. One-way links rule out searching from the goals. */
  oneToMany(startsPerGoal: number): OneToMany | undefined {
    const { wasm } = this;
    const engine = defineEngine({
      begin: wasm.beginPolyanyaToAll,
      step: wasm.stepPolyanyaToAll,
      traceTo: (search, _goal, index) => wasm.tracePolyanya(search, index),
    });
    if (this.hasCosts) return undefined;
    return { engine, isBackward: startsPerGoal > 1 && !wasm.hasOneWayLinks(this.polygons), speed: 1 };
  }

  readAvoided(): never {
    throw new WayfastError('UNSUPPORTED', 'avoid cannot block points of a mesh: use addObstacle');
  }

  setQuery(
    context: SearchContext,
    start: Location,
    goals: readonly Location[],
    within: number,
    maxCost: number,
    engine: Engine,
  ): Status {
    const status = engine.isOnTriangles
      ? this.setQueryOnTriangles(context, start, goals[0], maxCost)
      : this.setQueryOnPolygons(context, start, goals, within, maxCost);
    if (status === Status.Running) this.wasm.prepareMeshSearch(context);
    return status;
  }

  approach(job: SearchJob<Location>): Searches<boolean> {
    return approachClosestPoint(this, job);
  }

  /** Each solver's `prepare` labels the polygons or triangles that it searches. */
  updateComponents(): void {}

  /** No node can be blocked: see `readAvoided`. */
  whileBlocked<T>(_nodes: Uint32Array, action: () => T): T {
    return action();
  }

  /** The components of triangles that are not eroded do not prove that a round unit can get from one point to another. */
  connectivitySolver(own: Solver): Solver | undefined {
    return this.triangleRadius && own.engineFor(true, DEFAULT_OPTIONS).isOnTriangles ? own : undefined;
  }

  /**
   * The first release rounded the crossings of polygons differently, so its fingerprints cannot be recomputed. Its
   * saves hold nothing that depends on the mesh, so it is safe to accept them for any mesh.
   */
  migrate({ words }: Saved): Uint32Array | undefined {
    return words.length ? undefined : words;
  }
}
