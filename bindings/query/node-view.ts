// What the maps of nodes (grids, hexes and graphs) offer beyond a `MapView`.

import { checkArray } from '../checks.js';
import type { SearchContext, WordReader } from '../runtime/arena.js';
import { type Metric, Status } from '../runtime/generated/enums.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { NodeUse } from '../types.js';
import type { MapView, Planning } from './map-view.js';
import type { QueryOptions } from './query-options.js';
import type { SearchJob } from './search-job.js';
import type { Solver } from './solver.js';

/** Converts between points and nodes as they are numbered now. It stays valid after the map has changed or been freed. */
export interface NodeNames<P> {
  readonly pointsOf: WordReader<P[]>;
  /** Throws for a point that is malformed, and returns -1 for one that is off the map. */
  findNode(point: unknown, name: string): number;
}

export interface NodeView<P> extends MapView<P, number> {
  readonly kind: NodeUse;
  /** The handle by which Wasm knows this view. */
  readonly domain: Pointer<'Domain'>;
  /** Whether every step can be taken in both directions. Then there is a path between any two nodes of a component. */
  readonly isSymmetric: boolean;

  /** Without a `user`, the view stays valid until the next call. */
  forUnit(unit: unknown, user?: Lifetime): NodeView<P>;
  /** Throws for a point that is malformed or off the map. `name` is that of the argument. */
  nodeOf(point: unknown, name: string): number;
  /** Returns -1 for a point from `copyPoint` that is outside the map. */
  findNode(point: P): number;
  /** Lists the nodes, open or not, at which a unit has reached one of these goals. They come from `copyPoint`. */
  listGoalNodes(goals: readonly P[], options: QueryOptions): Uint32Array;
  snapshotNames(): NodeNames<P>;
  /** Blocks these nodes in place of `blocked`. Prefer `whileBlocked`. */
  replaceBlocked(nodes: Uint32Array | undefined): void;
  aStar(metric?: Metric, weight?: number): Solver;
  /** Returns `Status.Running` if the context's query needs a search, and otherwise the reason why there is no path. */
  checkReachability(context: SearchContext): Status;
  /** Sets a query with one goal and checks its reachability, in a single call into Wasm. */
  setSingleGoalQuery(context: SearchContext, start: number, goal: number, within: number, maxCost: number): Status;
  /**
   * Makes the path of the job's context the list of nodes that are nearest to a goal, of those that the start may be able to reach.
   * It spends up to `budget` units of work on ruling out enclosed nodes. The list is empty if it cannot tell.
   */
  listNearest?(job: SearchJob<number>, budget: number): void;
}

export type NodePlanning<P> = Planning<P, NodeView<P>>;

/** Sets a context's query without checking whether a goal can be reached. */
export function setQuery(
  view: NodeView<unknown>,
  context: SearchContext,
  start: number,
  goals: ArrayLike<number> = [],
  within = 0,
  maxCost: number = Infinity,
): void {
  const core = view.arena.directCore;
  core.setQuery(context, view.domain, start, within, maxCost);
  for (let index = 0; index < goals.length; index++) core.addGoal(context, goals[index]);
  core.sortGoals(context);
}

/** Sets the context's query, and returns false if the map's components show that there is no path. */
export function mayHavePath(view: NodeView<unknown>, start: number, goal: number): boolean {
  return view.setSingleGoalQuery(view.arena.context, start, goal, 0, Infinity) === Status.Running;
}

/** Whether the view's unit can stand at a node. It sets the context's query. */
export function isOpenNode(view: NodeView<unknown>, node: number): boolean {
  return view.setSingleGoalQuery(view.arena.context, node, node, 0, Infinity) !== Status.StartBlocked;
}

/** Checks a user's list of points, and returns their nodes in the same order. It writes them to `nodes`, if that is given. */
export function readNodes(
  view: NodeView<unknown>,
  points: readonly unknown[] | undefined,
  name: string,
  nodes: Uint32Array = new Uint32Array(checkArray(name, points, 'an array').length),
): Uint32Array {
  const list = points as readonly unknown[];
  let index = 0;
  try {
    for (; index < nodes.length; index++) nodes[index] = view.nodeOf(list[index], '');
  } catch (error) {
    // For speed, a point's name is built only if there is an error.
    view.nodeOf(list[index], `${name}[${index}]`);
    throw error;
  }
  return nodes;
}
