import { checkOptions } from '../checks.js';
import { invalid, WayfastError } from '../errors.js';
import { mapOfPlanner, viewOfMap } from '../planner/planner.js';
import { bindStrategy, USES } from '../planner/strategy.js';
import { lifetimeOf, nodePlanningOf } from '../query/finder.js';
import { isExactGoal, readGoal, readGoalOptions } from '../query/goal-options.js';
import type { NodeNavigator } from '../query/node-navigator.js';
import { isOpenNode, type NodePlanning, type NodeView } from '../query/node-view.js';
import { GOAL_KEYS, type QueryOptions } from '../query/query-options.js';
import { NO_STEP } from '../query/solver.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { FitFor, GoalOptions, NodeMap, Planner, Strategy, Use } from '../types.js';
import type { NavigatorTarget } from './navigator-target.js';
import { PathFollower } from './path-follower.js';
import { TargetChooser } from './target-chooser.js';

/** Moves one unit towards a goal, one step at a time. It reacts to edits of the map. */
export interface Navigator<P> {
  /** Returns the next point for a unit that is at `at`. If the result is undefined, `status` says why. */
  next(at: P): P | undefined;
  /**
   * The unit's state after the last call of `next`. With `fallback`, a unit that is as close as it can get is
   * `'blocked'`.
   */
  readonly status: 'moving' | 'arrived' | 'blocked';
  /**
   * Changes the goal.
   *
   * @param options They replace the navigator's goal options. Without them, it keeps those that it has.
   */
  setGoal(goal: P, options?: GoalOptions): void;
  /** Frees the navigator's memory now, instead of when it is garbage collected. */
  dispose(): void;
}

/**
 * The options of `createNavigator`: a `goal`, any `GoalOptions`, and how to plan. Pass either a `planner` that many
 * navigators share, or an `algorithm` and a `unit` for this one alone. With neither, it uses the map's default planner.
 */
export type NavigatorOptions<P, U> = { goal: P } & GoalOptions &
  ({ algorithm?: Strategy & FitFor<'navigator'>; unit?: U } | { planner: Planner<P> });

/** What a navigator's lifetime holds. */
class Course<P> {
  algorithm: NodeNavigator;
  numbering: number;
  private part: Lifetime | undefined;

  /** `make` calls `own` if the algorithm needs a lifetime. Read `planning.view` at each use. */
  constructor(
    readonly planning: { readonly view: NodeView<P> },
    private readonly lifetime: Lifetime,
    private readonly make: (own: () => Lifetime) => NodeNavigator,
  ) {
    this.algorithm = make(this.own);
    this.numbering = planning.view.numbering;
  }

  /** Starts afresh, since all that the algorithm knows is by the old numbers of the nodes. */
  renumber(): void {
    this.part?.end();
    this.algorithm = this.make(this.own);
    this.numbering = this.planning.view.numbering;
  }

  private readonly own = (): Lifetime => {
    this.part = this.lifetime.child('navigator');
    return this.part;
  };
}

class MapNavigator<P> implements Navigator<P> {
  private state: Navigator<P>['status'] = 'moving';
  /** Set at the first move towards a goal that is not exact. */
  chooser: TargetChooser<P> | undefined = undefined;
  /** The argument and the result of the last call of `next`. */
  private lastHere = NO_STEP;
  private lastNext = NO_STEP;

  /** The navigator holds `planner` so that the planner is not garbage collected while the navigator is in use. */
  constructor(
    readonly lifetime: Lifetime<Course<P>>,
    protected readonly planner: object,
    private goal: P,
    private options: QueryOptions,
  ) {
    lifetime.followOwner(this);
  }

  get status(): Navigator<P>['status'] {
    return this.state;
  }

  next(at: P): P | undefined {
    const course = this.lifetime.contents;
    const { view } = course.planning;
    const here = view.nodeOf(at, 'at');
    if (course.numbering !== view.numbering) {
      this.chooser = undefined;
      course.renumber();
    }
    let target = view.findNode(this.goal);
    let hasArrived = here === target && isOpenNode(view, here);
    if (!isExactGoal(this.options)) {
      this.chooser ??= new TargetChooser(view, this.goal, this.options);
      hasArrived = this.chooser.isAtGoal(here) && isOpenNode(view, here);
      target = hasArrived ? here : this.chooser.choose(view, here, here === this.lastHere || here === this.lastNext);
    }
    const next = target === here || target === NO_STEP ? NO_STEP : course.algorithm.next(here, target);
    this.lastHere = here;
    this.lastNext = next;
    if (next !== NO_STEP) this.state = 'moving';
    else this.state = hasArrived ? 'arrived' : 'blocked';
    return next === NO_STEP ? undefined : view.pointOf(next);
  }

  setGoal(goal: P, given?: GoalOptions): void {
    const { view } = this.lifetime.contents.planning;
    const options = given === undefined ? this.options : readGoalOptions(view, given);
    const point = readGoal(view, goal, 'goal', options);
    if (this.chooser && (given !== undefined || JSON.stringify(point) !== JSON.stringify(this.goal)))
      this.chooser = undefined;
    this.goal = point;
    this.options = options;
    this.state = 'moving';
  }

  dispose(): void {
    this.lifetime.end();
  }
}

/** Returns the number of nodes that a navigator has expanded so far. */
export function expandedBy(navigator: Navigator<unknown>): number {
  const own = navigator as MapNavigator<unknown> | undefined;
  const algorithm = own?.lifetime?.contents.algorithm;
  if (!algorithm) throw invalid('navigator', 'the result of createNavigator', navigator);
  return (algorithm.expanded?.() ?? 0) + (own.chooser?.expanded ?? 0);
}

// A course keeps the closures that these two functions create, so the user's map must not be in their scope.

function courseOfAlgorithm<P>(view: NodeView<P>, lifetime: Lifetime, algorithm: Strategy | undefined): Course<P> {
  const target: NavigatorTarget = { kind: 'navigator', view };
  return new Course({ view }, lifetime, (own) => bindStrategy<NodeNavigator>(algorithm, target, own()));
}

function courseOfPlanner<P>(planning: NodePlanning<P>, lifetime: Lifetime): Course<P> {
  return new Course(
    planning,
    lifetime,
    (own) => planning.solver.createNavigator?.(own()) ?? new PathFollower(planning),
  );
}

/**
 * Creates a navigator, which returns one move for each call of `next`. With a hierarchical planner, the unit starts on
 * the first part of its path, and the rest is refined as it moves.
 *
 * @throws `INVALID_ARGUMENT` if the options have both a planner and an algorithm or unit.
 * @throws `UNSUPPORTED` for a navigation mesh, and for an algorithm that returns any-angle paths.
 */
export function createNavigator<P, U>(map: NodeMap<P, U>, options: NavigatorOptions<P, U>): Navigator<P> {
  const known = ['goal', 'algorithm', 'unit', 'planner', ...GOAL_KEYS];
  const { goal, algorithm, unit, planner } = checkOptions<{
    goal: P;
    algorithm?: Strategy;
    unit?: U;
    planner?: Planner<P>;
  }>('the options', options, known);
  const goalOptions = readGoalOptions(viewOfMap(map), options, true);
  const point = readGoal(viewOfMap<P>(map), goal, 'goal', goalOptions);
  if (planner !== undefined && (algorithm !== undefined || unit !== undefined))
    throw new WayfastError('INVALID_ARGUMENT', 'A navigator takes a planner, or an algorithm and a unit, but has both');
  if (planner !== undefined && mapOfPlanner(planner) !== map)
    throw new WayfastError('INVALID_ARGUMENT', 'planner must be a planner of this map, but it was not made from it');
  if ((algorithm as { [USES]?: readonly Use[] } | undefined)?.[USES]?.includes('navigator')) {
    const alone = lifetimeOf(map).child<Course<P>>('navigator');
    alone.fill((own) => courseOfAlgorithm(viewOfMap<P>(map).forUnit(unit, own), own, algorithm));
    return new MapNavigator(alone, map, point, goalOptions);
  }
  const finder = planner ?? map.createPlanner({ algorithm, unit });
  const lifetime = lifetimeOf(finder).child<Course<P>>('navigator');
  if (!planner) lifetime.onEnd(() => finder.dispose());
  lifetime.fill(() => {
    const planning = nodePlanningOf<P>(finder);
    if (planning.solver.straighten)
      throw new WayfastError(
        'UNSUPPORTED',
        'A navigator moves one step at a time, but this algorithm returns any-angle paths',
      );
    return courseOfPlanner(planning, lifetime);
  });
  return new MapNavigator(lifetime, finder, point, goalOptions);
}
