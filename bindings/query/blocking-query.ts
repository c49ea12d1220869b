// Runs a query to its end, within the call that asks for it. Each view reuses the objects for that, so a query allocates
// nothing but its result.

import type { WordReader } from '../runtime/arena.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Coordinates, Query } from '../types.js';
import { type MapView, type Planning, readEnds } from './map-view.js';
import { DEFAULT_OPTIONS, OptionsBuffer, type QueryOptions } from './query-options.js';
import { type CheckedQuery, type LooseEnds, SearchJob } from './search-job.js';
import { checkTakesStepCost, withRules } from './step-cost.js';

class BlockingQuery implements CheckedQuery<unknown> {
  start: unknown = undefined;
  goals: unknown[] = [];
  loose: LooseEnds<unknown> | undefined = undefined;
  options: QueryOptions = DEFAULT_OPTIONS;
  readonly buffer: OptionsBuffer = new OptionsBuffer();
  readonly job: SearchJob;
  out: Coordinates | undefined = undefined;

  constructor(private readonly view: MapView<unknown>) {
    this.job = new SearchJob(view, view.plainSolver, this, view.arena.context);
  }

  readonly advance = (): boolean => this.job.advance(Infinity);

  readonly write: WordReader<number> = (words, first, end) => {
    this.view.writePoints(words, first, end, this.out as Coordinates);
    this.out = undefined;
    return (end - first) / this.view.wordsPerPoint;
  };
}

/** Checks a user's arguments, and answers them. The job and its path are valid until the arena's next query. */
export function runQuery(
  lifetime: Lifetime<Planning<unknown>>,
  from: unknown,
  to: unknown,
  options: Query<unknown> | undefined,
  isForCost = false,
): SearchJob {
  const { view } = lifetime.contents;
  // A user's getter may start another query, which then gets objects of its own. It may also dispose of the map.
  const query = (view.idleQuery as BlockingQuery | undefined) ?? new BlockingQuery(view);
  view.idleQuery = undefined;
  query.options = query.buffer.read(view, options);
  readEnds(view, from, to, query);
  const { job } = query;
  const { solver } = lifetime.contents;
  checkTakesStepCost(solver, query.options);
  job.isForCost = isForCost;
  job.reset(solver, view.arena.takeContext());
  try {
    withRules(view, lifetime, job.context, query.options, query.advance);
  } finally {
    view.arena.returnContext();
  }
  job.forgetSolver();
  // A callback that refers to the map would otherwise keep it from being garbage collected.
  query.buffer.stepCost = undefined;
  view.idleQuery = query;
  return job;
}

/** Writes the path of a job that `runQuery` has returned. Returns the number of its points. */
export function writeJobPath(view: MapView<unknown>, job: SearchJob, out: Coordinates): number {
  if (!job.hasPath) return 0;
  const query = job.query as BlockingQuery;
  query.out = out;
  return view.readPath(job.context, query.write);
}
