// The query methods of every map and planner.

import { checkArray } from '../checks.js';
import { invalid, WayfastError } from '../errors.js';
import type { WordReader } from '../runtime/arena.js';
import { Status } from '../runtime/generated/enums.js';
import type { Lifetime } from '../runtime/lifetime.js';
import { SlicedTask, type Slices } from '../runtime/task.js';
import type { Coordinates, Path, PathBatch, Pathfinder, Query, Task } from '../types.js';
import { runQuery, writeJobPath } from './blocking-query.js';
import { findCostMatrix, MAX_PAIRS } from './cost-matrix.js';
import { type MapView, type Planning, pathOfJob, readEach, readQuery, readRequests } from './map-view.js';
import type { NodePlanning } from './node-view.js';
import { FlatPaths } from './path-batch.js';
import { DEFAULT_OPTIONS, readOptions } from './query-options.js';
import { SearchJob } from './search-job.js';
import { SlicedSearch } from './sliced-search.js';
import { NO_STEP } from './solver.js';
import { checkTakesStepCost, withRules } from './step-cost.js';

export const LIFETIME: unique symbol = Symbol.for('wayfast.lifetime');

export function lifetimeOf<P>(finder: object): Lifetime<Planning<P>> {
  const lifetime = (finder as Finder<P> | undefined)?.[LIFETIME];
  if (!lifetime) throw invalid('The first argument', 'a map or a planner', finder);
  return lifetime;
}

export function planningOf<P>(finder: object): Planning<P> {
  return lifetimeOf<P>(finder).contents;
}

/** For features that need cells or vertices. It throws for a mesh. */
export function nodePlanningOf<P>(finder: object): NodePlanning<P> {
  const planning = planningOf<P>(finder);
  if (planning.view.kind === 'mesh')
    throw new WayfastError('UNSUPPORTED', 'This needs a Grid, a HexGrid or a Graph, but the map is a navigation mesh');
  return planning as NodePlanning<P>;
}

/** For the library's own queries, which have no options. If the job has a path, it is left in `arena.context`. */
export function findPathBetween({ view, solver }: Planning<unknown>, start: unknown, goal: unknown): SearchJob {
  const job = new SearchJob(view, solver, { start, goals: [goal], options: DEFAULT_OPTIONS }, view.arena.context);
  job.advance(Infinity);
  return job;
}

/** The largest integer that each kind of array holds exactly. */
const MAX_INTEGERS: Readonly<Record<string, number>> = {
  Int32Array: 2 ** 31 - 1,
  Float32Array: 2 ** 24,
  Float64Array: 2 ** 53,
};

function checkCoordinates({ maxCoordinate }: MapView<unknown>, out: Coordinates): void {
  const kind = out?.[Symbol.toStringTag];
  if (!(kind in MAX_INTEGERS)) throw invalid('out', 'an Int32Array, a Float32Array or a Float64Array', out);
  if (maxCoordinate === undefined ? kind === 'Int32Array' : maxCoordinate > MAX_INTEGERS[kind])
    throw new WayfastError('INVALID_ARGUMENT', `This ${kind} cannot hold the map's coordinates. Use a Float64Array`);
}

/**
 * The queries that maps and planners share. `Pathfinder` documents them.
 *
 * Reading an argument may run a user's getter, which may dispose of the map. So each method checks its lifetime again after that.
 */
export class Finder<P, Q extends Query<P> = Query<P>> implements Pathfinder<P, Q> {
  /** @internal */
  readonly [LIFETIME]: Lifetime<Planning<P>>;

  protected constructor(lifetime: Lifetime<Planning<P>>) {
    this[LIFETIME] = lifetime;
    lifetime.followOwner(this);
  }

  findPath(from: P, to: P | readonly P[], query?: Q): Path<P> {
    const job = runQuery(this[LIFETIME], from, to, query);
    return pathOfJob(this[LIFETIME].contents.view, job);
  }

  findCost(from: P, to: P | readonly P[], query?: Q): number {
    // This is kept small enough to be inlined, because returning a fraction from a real call allocates.
    return runQuery(this[LIFETIME], from, to, query, true).cost;
  }

  findCosts(from: readonly P[], to: readonly P[]): Float64Array {
    const { view } = this[LIFETIME].contents;
    const pairs =
      checkArray('from', from, 'an array of points').length * checkArray('to', to, 'an array of points').length;
    if (pairs > MAX_PAIRS) throw invalid('from.length * to.length', `at most ${MAX_PAIRS}`, pairs, 'LIMIT_EXCEEDED');
    const read = (points: readonly P[], name: string): unknown[] =>
      readEach(points, name, (point, own) => view.locationOf(point, own));
    const [starts, goals] = [read(from, 'from'), read(to, 'to')];
    const planning = this[LIFETIME].contents;
    return planning.solver.findCosts?.(starts, goals) ?? findCostMatrix(planning, starts, goals);
  }

  writePath(from: P, to: P | readonly P[], out: Coordinates, query?: Q): number {
    const { view } = this[LIFETIME].contents;
    checkCoordinates(view, out);
    return writeJobPath(view, runQuery(this[LIFETIME], from, to, query), out);
  }

  findPaths(requests: readonly { from: P; to: P }[], query?: Q): PathBatch<P> {
    const planning = this[LIFETIME].contents;
    const { view } = planning;
    const options = readOptions(view, query);
    const queries = readRequests(view, checkArray('requests', requests, 'an array of { from, to }'), options);
    this[LIFETIME].use();
    checkTakesStepCost(planning.solver, options);
    const batch = new FlatPaths(queries.length, view.pointsOf, view.linksOf);
    const context = view.arena.takeContext();
    try {
      withRules(view, this[LIFETIME], context, options, () => {
        for (let index = 0; index < queries.length; index++) {
          const job = new SearchJob(view, planning.solver, queries[index], context);
          job.advance(Infinity);
          if (job.hasPath) view.readPath(context, batch.append);
          batch.record(index, job);
        }
      });
    } finally {
      view.arena.returnContext();
    }
    return batch;
  }

  startSearch(from: P, to: P | readonly P[], query?: Q): Task<Path<P>> {
    const planning = this[LIFETIME].contents;
    const checked = readQuery(planning.view, from, to, readOptions(planning.view, query));
    this[LIFETIME].use();
    checkTakesStepCost(planning.solver, checked.options);
    const lifetime = this[LIFETIME].child<Slices<Path<P>>>('task');
    return new SlicedTask(
      lifetime.fill((own) => new SlicedSearch(planning, checked, own)),
      this,
    );
  }

  firstStep(from: P, to: P): P | undefined {
    const planning = this[LIFETIME].contents;
    const { view, solver } = planning;
    const start = view.locationOf(from, 'from');
    const goal = view.locationOf(to, 'to');
    this[LIFETIME].use();
    // Only solvers for maps of nodes have this look-up.
    const next = view.blocked ? undefined : solver.firstStep?.(start as number, goal as number);
    if (next === undefined) return searchFirstStep(planning, start, goal);
    return next === NO_STEP ? undefined : view.pointOf(next);
  }

  connected(from: P, to: P): boolean {
    const { view, solver: own } = this[LIFETIME].contents;
    const start = view.locationOf(from, 'from');
    const goals = [view.locationOf(to, 'to')];
    this[LIFETIME].use();
    const solver = view.blocked ? view.plainSolver : view.connectivitySolver(own);
    if (solver) return runUnblocked({ view, solver }, start, goals[0]).cost < Infinity;
    const engine = view.plainSolver.engineFor(true, DEFAULT_OPTIONS);
    return view.setQuery(view.arena.context, start, goals, 0, Infinity, engine) === Status.Running;
  }

  /**
   * Frees the memory now, and ends any planners and tasks made from this object. Otherwise it is freed after garbage
   * collection.
   */
  dispose(): void {
    this[LIFETIME].end();
  }
}

// These two functions are separate from the methods above, so that the methods create no closures in the common case.

/** Like `findPathBetween`, but ignores the nodes that an outer query avoids. */
function runUnblocked(planning: Planning<unknown>, start: unknown, goal: unknown): SearchJob {
  return planning.view.whileBlocked(DEFAULT_OPTIONS.avoid, () => findPathBetween(planning, start, goal));
}

function searchFirstStep<P>(planning: Planning<P>, start: unknown, goal: unknown): P | undefined {
  const { view } = planning;
  const firstTwo: WordReader<P[]> = (words, first, end) =>
    view.pointsOf(words, first, Math.min(end, first + 2 * view.wordsPerPoint));
  const job = runUnblocked(planning, start, goal);
  return job.hasPath ? view.readPath(job.context, firstTwo).at(-1) : undefined;
}
