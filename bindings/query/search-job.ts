// Runs one query on any kind of map, at once or in slices.
//
// Every query takes the same route. The job sets the query in Wasm, which also checks that a goal can be reached, and
// then steps the solver's engine. That answers most queries. The others need more searches: plain A* to confirm a
// failure, a path to the closest point, or a repair after edits between slices. Those steps are generators, which yield
// after beginning a search and are resumed when it has ended.

import { type Arena, RESULT_COST_DOUBLE, RESULT_EXPANDED_DOUBLE, type SearchContext } from '../runtime/arena.js';
import { COST_TOLERANCE } from '../runtime/generated/constants.js';
import { Status } from '../runtime/generated/enums.js';
import type { Outcome } from './outcome.js';
import type { QueryOptions } from './query-options.js';
import { type Engine, type Solver, WORK_PER_CALL } from './solver.js';

/** A job may restart this often before its slices start to grow. */
const FREE_RESTARTS = 2;
/** A search stops to check whether its goals are enclosed after this much work, and then at each multiple by the growth. */
const FIRST_PROBE = 256;
const PROBE_GROWTH = 4;

export type Searches<T> = Generator<void, T, void>;

/** A user's query after checking. A `Location` is a node on a grid or a graph, and a point on a mesh. */
export interface CheckedQuery<Location> {
  start: Location;
  goals: Location[];
  readonly options: QueryOptions;
  /** If this is set, the job derives `start` and `goals` from it. */
  loose?: LooseEnds<unknown> | undefined;
}

/** Copies of a user's points, for ends that may lie outside the map, cover several cells, or be moved by `snap`. */
export interface LooseEnds<P> {
  readonly from: P;
  readonly to: readonly P[];
}

/** What a job needs from a map. */
export interface Searchable<Location> {
  readonly arena: Arena;
  /** Increases with every edit. */
  readonly revision: number;
  /** The exact search that needs no index, and can answer any query. */
  readonly plainSolver: Solver;
  /** Sets the context's query for `engine`. Returns `Status.Running` if it needs a search, and otherwise its answer. */
  setQuery(
    context: SearchContext,
    start: Location,
    goals: readonly Location[],
    within: number,
    maxCost: number,
    engine: Engine,
  ): Status;
  /** Gives a job whose query has loose ends its start and goals. The nodes to avoid are blocked by then. */
  placeEnds(job: SearchJob<Location>): void;
  /** Stores the cost of the context's path in its result: Infinity if it is blocked. `isLegal` says that it is not. */
  measure(context: SearchContext, isLegal: boolean): void;
  /**
   * Spends at most `budget` units of work on proving that the goals of the context's query are enclosed. Returns
   * `Status.Unreachable` if they are, and `Status.Limit` if a larger budget might prove it.
   */
  probeGoals?(context: SearchContext, budget: number, options: QueryOptions): Status;
  /** Removes the points at which the context's path goes straight on. Absent where paths have only corners. */
  keepCorners?(context: SearchContext): void;
  /**
   * Gives the job a path to the reachable point that is closest to a goal. Returns true if it reached a goal after all.
   */
  approach(job: SearchJob<Location>): Searches<boolean>;
  /**
   * Makes the job's answer right for a map that was edited during the search. Returns false if the job must start again.
   * Absent on a map where a search cannot outlive an edit.
   */
  repair?(job: SearchJob<Location>): Searches<boolean>;
}

export class SearchJob<Location = unknown> implements Outcome {
  status: Status = Status.Running;
  /** Whether the context holds a path. After an edit it may be blocked, and `cost` is then Infinity. */
  hasPath = false;
  cost = Infinity;
  isCutShort = false;
  expanded = 0;
  /** What remains of the query's `maxWork`. */
  workLeft = Infinity;
  /** The query's `within`, or 0 if `placeEnds` has listed all the nodes in range as goals. */
  within: number = undefined as never;
  /** Set by `placeEnds` if the closest node is measured to areas: adds those to the context's query. */
  addAreas: (() => void) | undefined = undefined;
  /** Set by `placeEnds` if no node is a goal: the nodes that would be the closest if they could be reached. */
  guides: number[] | undefined = undefined;
  /** Whether the last search ended because its goals were found to be enclosed. */
  areGoalsEnclosed = false;
  /** Whether only the cost will be read, so that the context need not get a path. */
  isForCost = false;
  /** How often edits have restarted the job. A repair counts as a fraction of a restart. */
  restarts = 0;

  /** The solver and the engine that were chosen last, and the state of that engine's search, if it has begun one. */
  pathSolver: Solver;
  engine: Engine | undefined = undefined;
  search: unknown = undefined;
  private measureLegs: Engine['measureLegs'] = undefined;
  /** The work that the running search may still do, or -1 if none is running. */
  private searchWork = -1;
  private workBeforeSearch = 0;
  private expandedBeforeSearch = 0;
  /** A context's count of expanded nodes is never reset. This is its value when the job began. */
  private expandedBeforeJob = 0;
  /** The work that the running search has left before the next probe, and the budget of that probe. */
  private workToProbe = 0;
  private probeBudget = 0;
  /** The index of the context's result in the arena's doubles. */
  private result = 0;
  private sliceWork = 0;
  /** The map's revision when the job last started. */
  private revision = 0;
  private followUp: Searches<void> | undefined = undefined;

  constructor(
    private readonly map: Searchable<Location>,
    public solver: Solver,
    readonly query: CheckedQuery<Location>,
    public context: SearchContext,
  ) {
    this.pathSolver = solver;
    this.reset(solver, context);
  }

  /** Makes the job ready to run its query again, which may have changed. */
  reset(solver: Solver, context: SearchContext): void {
    const { arena } = this.map;
    this.solver = solver;
    this.context = context;
    this.result = arena.directCore.resultOf(context) >>> 3;
    this.expandedBeforeJob = arena.doubles[this.result + RESULT_EXPANDED_DOUBLE];
    this.workLeft = this.query.options.maxWork;
    this.expanded = this.restarts = 0;
    this.searchWork = -1;
    this.isCutShort = false;
    this.engine = this.followUp = this.measureLegs = undefined;
  }

  /** For a finished job that is kept, so that it keeps no planner's index alive. */
  forgetSolver(): void {
    this.solver = this.pathSolver = this.map.plainSolver;
    this.engine = this.search = this.followUp = this.addAreas = undefined;
  }

  /** Whether the map has been edited since the job last started. */
  get isOutdated(): boolean {
    return this.map.revision !== this.revision;
  }

  /** The factor by which a slice may exceed its budget. It doubles with each further restart, so that the job ends. */
  get urgency(): number {
    return 2 ** Math.max(Math.floor(this.restarts) - FREE_RESTARTS, 0);
  }

  /** Does about `work` units of work, and returns true once the job is done. The nodes to avoid must be blocked meanwhile. */
  advance(work: number): boolean {
    this.sliceWork = work;
    if (!this.engine) this.start();
    while (this.continueSearch()) {
      if (!this.followUp) {
        this.checkCost();
        if (!this.isOutdated && (this.hasPath || !(this.query.options.fallsBack || this.nextSolver)))
          return this.finish();
        this.followUp = this.followUpOnFirstSearch();
      }
      if (this.followUp.next().done) return this.finish();
    }
    return false;
  }

  // The rest of the public methods are for `approach` and `repair`.

  /** Replaces the context's query, which ends the last search. Returns `Status.Running` if the query needs a search. */
  setQuery(start: Location, goals: readonly Location[], within: number, maxCost: number, engine?: Engine): Status {
    engine ??= this.map.plainSolver.engineFor(false, this.query.options);
    this.search = undefined;
    this.areGoalsEnclosed = false;
    const status = this.map.setQuery(this.context, start, goals, within, maxCost, engine);
    // With `within`, the goal itself may be blocked.
    return status === Status.GoalBlocked && this.addAreas && this.query.options.within ? Status.Unreachable : status;
  }

  /** Runs one search for the context's query. It may use what is left of `maxWork`, and at most `maxWork` units of that. */
  *runSearch(engine: Engine, maxWork: number = Infinity): Searches<Status> {
    this.beginSearch(engine, maxWork);
    yield;
    return this.status;
  }

  /** Finds a path from the query's start to other goals, which must be reached exactly. */
  *findPathTo(goals: readonly Location[], solver: Solver = this.solver): Searches<void> {
    yield* this.attempt(solver, goals, 0);
    yield* this.confirmFailure(goals, 0);
  }

  /** Measures the context's path on the map as it is now, and makes it the job's. Returns false if it is blocked. */
  adoptPath(isMeasured?: boolean): boolean {
    this.hasPath = true;
    if (this.measureLegs) this.measureLegs(this.context);
    else if (!isMeasured) this.map.measure(this.context, !this.isOutdated);
    this.cost = this.map.arena.doubles[this.result + RESULT_COST_DOUBLE];
    return this.cost < Infinity;
  }

  /** Charges the job for the nodes that were expanded in its context, other than by a step of its search. */
  chargeExpanded(): void {
    const used = this.countExpanded();
    this.sliceWork -= used;
    this.workLeft = Math.max(this.workLeft - used, 0);
    if (this.searchWork > 0) this.searchWork -= used;
  }

  /** Turns a path from plain search into one of straight lines, if that is the kind that the job's algorithm returns. */
  straighten(): void {
    if (!this.solver.straighten) return;
    this.solver.straighten(this.context);
    this.pathSolver = this.solver;
    this.measureLegs = this.solver.engineFor(false, this.query.options).measureLegs;
  }

  isAffordable(cost: number): boolean {
    return cost < Infinity && cost <= this.query.options.maxCost * COST_TOLERANCE;
  }

  private start(): void {
    this.revision = this.map.revision;
    this.within = this.query.options.within;
    this.addAreas = this.guides = undefined;
    if (this.query.loose) this.map.placeEnds(this);
    this.beginAttempt(this.solver, this.query.goals, this.within);
  }

  private beginAttempt(solver: Solver, goals: readonly Location[], within: number): void {
    const { start, options } = this.query;
    const hasOneGoal = goals.length === 1 && !within;
    const isPlain = !within && !options.avoid.length && !options.stepCost;
    const engine =
      (isPlain && solver.engineForGoals?.(this.isForCost && !options.fallsBack)) ||
      solver.engineFor(hasOneGoal && isPlain, options, hasOneGoal);
    this.pathSolver = solver;
    this.engine = engine;
    this.dropPath(this.setQuery(start, goals, within, options.maxCost, engine));
    if (this.status === Status.Running) this.beginSearch(engine, Infinity);
  }

  private beginSearch(engine: Engine, maxWork: number): void {
    this.engine = engine;
    this.measureLegs = engine.measureLegs;
    this.searchWork = Math.min(maxWork, this.workLeft);
    this.workBeforeSearch = this.workLeft;
    this.expandedBeforeSearch = this.expanded;
    this.workToProbe = FIRST_PROBE;
    this.probeBudget = FIRST_PROBE / PROBE_GROWTH;
    this.search = engine.begin(this.context);
  }

  /** Steps the running search, if there is one. Returns false if the slice was used up before the search ended. */
  private continueSearch(): boolean {
    const engine = this.engine as Engine;
    while (this.searchWork >= 0) {
      if (this.sliceWork <= 0 && this.searchWork > 0) return false;
      const work = Math.max(Math.min(this.sliceWork, this.searchWork, this.workToProbe, WORK_PER_CALL), 0) | 0;
      const status = engine.step(this.search, work);
      const used = Math.min(this.countExpanded(), work);
      if (status === Status.Running) {
        const charged = engine.repairs ? used : work;
        this.sliceWork -= work;
        this.searchWork -= charged;
        this.workLeft -= charged;
        this.workToProbe -= charged;
        if (this.searchWork > 0 && this.workToProbe <= 0) this.probe();
        if (this.areGoalsEnclosed) this.endSearch(engine, Status.Unreachable);
        else if (this.searchWork <= 0) this.endSearch(engine, status);
      } else {
        this.sliceWork -= used;
        // A search that ends is charged for its nodes, so that what is left does not depend on how it was sliced.
        this.workLeft = Math.max(this.workBeforeSearch - (this.expanded - this.expandedBeforeSearch), 0);
        this.endSearch(engine, status);
      }
    }
    return true;
  }

  /** Brings `expanded` up to date, and returns by how much it has grown. */
  private countExpanded(): number {
    const before = this.expanded;
    this.expanded = this.map.arena.doubles[this.result + RESULT_EXPANDED_DOUBLE] - this.expandedBeforeJob;
    return (this.expanded - before) | 0;
  }

  private probe(): void {
    const budget = this.probeBudget;
    const status = this.map.probeGoals?.(this.context, Math.min(budget, this.searchWork) | 0, this.query.options);
    this.chargeExpanded();
    this.areGoalsEnclosed = status === Status.Unreachable;
    this.probeBudget *= PROBE_GROWTH;
    const isLast = status !== Status.Limit || this.probeBudget > WORK_PER_CALL;
    this.workToProbe = isLast ? Infinity : (PROBE_GROWTH - 1) * this.probeBudget;
  }

  /** `Status.Running` means that the search has run out of work. */
  private endSearch(engine: Engine, status: Status): void {
    this.searchWork = -1;
    this.isCutShort = status === Status.Running && engine.settle?.(this.search) === 1;
    if (status === Status.Running) this.status = this.isCutShort ? Status.Found : Status.Limit;
    else this.status = status;
    this.hasPath = this.status === Status.Found;
  }

  /** Measures the path that a search has found, and drops it if its true cost is above `maxCost`. */
  private checkCost(): void {
    if (!this.hasPath) return;
    this.adoptPath((this.engine as Engine).setsCost && !this.isOutdated);
    if (this.cost > this.query.options.maxCost * COST_TOLERANCE) this.dropPath(Status.Limit);
  }

  private dropPath(status: Status): void {
    this.status = status;
    this.hasPath = false;
    this.cost = Infinity;
  }

  /** The solver to ask next, if the last engine's failure does not prove that there is no path. */
  private get nextSolver(): Solver | undefined {
    const engine = this.engine as Engine;
    if (this.status === Status.GaveUp) return engine.fallback;
    return this.status === Status.Limit && engine.isInexact && this.workLeft > 0 ? this.map.plainSolver : undefined;
  }

  private *attempt(solver: Solver, goals: readonly Location[], within: number): Searches<void> {
    this.beginAttempt(solver, goals, within);
    yield;
    this.checkCost();
  }

  private *confirmFailure(goals: readonly Location[], within: number): Searches<void> {
    for (let solver = this.nextSolver; solver; solver = this.nextSolver) yield* this.attempt(solver, goals, within);
  }

  private *followUpOnFirstSearch(): Searches<void> {
    const { map } = this;
    for (;;) {
      const { goals, options } = this.query;
      yield* this.confirmFailure(goals, this.within);
      const failure = this.status;
      if (!this.hasPath && options.fallsBack && failure !== Status.StartBlocked && goals.length)
        this.status = (yield* map.approach(this)) ? Status.Found : failure;
      // After an edit, `snap` may choose other ends, so a failure to reach these ones proves nothing.
      const mustRestart = options.snap && this.status !== Status.Found && this.workLeft > 0;
      if (!this.isOutdated || (!mustRestart && map.repair && (yield* map.repair(this)))) return;
      this.restarts++;
      this.start();
      yield;
      this.checkCost();
    }
  }

  private finish(): true {
    if (!this.hasPath) this.cost = Infinity;
    else if (!this.isAffordable(this.cost)) this.dropPath(Status.Limit);
    else if (this.query.options.cornersOnly && !this.measureLegs) this.map.keepCorners?.(this.context);
    return true;
  }
}
