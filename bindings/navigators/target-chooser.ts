// Chooses the one node that a navigator heads for, when its goal has a range, a size or a fallback. That is the end of a cheapest
// path, which the map's default planner finds whenever the goal or the map has changed.
import { findPathBetween } from '../query/finder.js';
import { findPathToGoal } from '../query/goal-options.js';
import type { NodeView } from '../query/node-view.js';
import type { QueryOptions } from '../query/query-options.js';
import { NO_STEP } from '../query/solver.js';
import { Status } from '../runtime/generated/enums.js';

/** One is made for each goal and each numbering of the map. */
export class TargetChooser<P> {
  private readonly goalNodes: Uint32Array;
  private target = NO_STEP;
  private reachesGoal = false;
  /** The lowest cost that any search for this trip has found. */
  private leastCost = Infinity;
  private revision = -1;
  /** The nodes expanded by its searches. */
  expanded = 0;

  constructor(
    view: NodeView<P>,
    private readonly goal: P,
    private readonly options: QueryOptions,
  ) {
    this.goalNodes = view.listGoalNodes([goal], options);
  }

  isAtGoal(here: number): boolean {
    return this.goalNodes.includes(here);
  }

  /** Returns NO_STEP if there is nowhere to go. `isOnCourse` says that the unit is where it was, or where it was sent. */
  choose(view: NodeView<P>, here: number, isOnCourse: boolean): number {
    if (isOnCourse && this.revision === view.revision) return this.target;
    const { hasPath, status, cost, context, expanded } = findPathToGoal(view, here, this.goal, this.options);
    const end = hasPath ? view.readPath(context, (nodes, _first, last) => nodes[last - 1]) : NO_STEP;
    const reachesGoal = status === Status.Found;
    // A door that keeps opening and closing could send the unit to and fro between two sides of its goal. So it gives up a target
    // that it can still reach only for one that is nearer than the goal has ever been.
    const mayKeep = isOnCourse && reachesGoal && this.reachesGoal && end !== this.target && cost >= this.leastCost;
    if (!mayKeep || !this.canReachTarget(view, here)) this.target = end;
    this.leastCost = Math.min(isOnCourse ? this.leastCost : Infinity, reachesGoal ? cost : Infinity);
    this.reachesGoal = reachesGoal;
    this.revision = view.revision;
    this.expanded += expanded;
    return this.target;
  }

  private canReachTarget(view: NodeView<P>, here: number): boolean {
    const status = view.setSingleGoalQuery(view.arena.context, here, this.target, 0, Infinity);
    if (status !== Status.Running || view.isSymmetric) return status === Status.Running;
    return findPathBetween({ view, solver: view.defaultSolver() }, here, this.target).hasPath;
  }
}
