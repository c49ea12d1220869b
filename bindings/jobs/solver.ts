// What the query code needs from an algorithm.

import type { WordReader, Workspace } from '../wasm/arena.js';
import { Status } from '../wasm/generated/enums.js';
import type { Lifetime } from '../wasm/lifetime.js';
import type { Pointer } from '../wasm/module.js';
import type { Pilot } from './pilot.js';
import type { Slices } from './task.js';

/** Work is handed to Wasm in pieces, so that an engine can swap in optimised code during the very first search. */
export const WORK_AT_A_TIME = 4096;

/** A search that has begun. */
export interface Engine {
  /** Goes on for at most so much work. */
  step(workspace: Workspace, work: number): Status;
  /** Takes the place of the view's, for a route that is not made of the map's steps. */
  measure?(workspace: Workspace): number;
  /** For an onlooker at a search of an abstract graph: the map's node for each of its own. */
  readonly places?: Pointer<'List'>;
  /** For an onlooker at a search that keeps no node store: fills one. */
  reveal?(workspace: Workspace): void;
  /** For an anytime search whose work has run out: makes its best path so far the route, if it has one. */
  settle?(workspace: Workspace): 0 | 1;
  /** A step that expands less than it may has spent the rest on repairs, which `maxWork` does not count. */
  readonly repairs?: boolean;
}

/** Paths that are refined piece by piece. A workspace's route and waypoints are all that one needs to go on. */
export interface Trips {
  /** It ends once `wanted` nodes of the route are final. `settled` are already, or with 0 it starts afresh. */
  begin(workspace: Workspace, settled: number, wanted: number, isEdited: boolean): Engine;
  settledCount(workspace: Workspace): number;
  waypointsOf(workspace: Workspace): Pointer<'List'>;
}

/** An algorithm bound to one view of a map. */
export interface Solver {
  /** Begins on the question in the workspace. A simple one has one goal to reach exactly, and nothing to avoid. */
  begin(workspace: Workspace, isSimple: boolean): Engine;
  /** Does now what the next search would have to do first. */
  prepare?(): void;
  /** Its path may cost more than the cheapest that the map's steps allow. */
  readonly isInexact?: boolean;
  /** It promises which of the cheapest paths it gives, so plain search's path to the closest place will not do. */
  readonly choosesAmongTies?: boolean;
  /** For an any-angle algorithm: turns a route of the map's steps into corners, and gives what measures those. */
  straighten?(workspace: Workspace): Engine;
  readonly stale?: boolean;
  /** It answers in this one's place while this one is stale, and whenever a question is not simple. */
  readonly fallback?: Solver;
  /** The values that options take on this map if they are left out, where the recipe does not hold them. */
  readonly defaults?: object;
  readonly bytes?: number;
  /** The node after the start with no search: NO_STEP if there is no path, undefined if it cannot tell. */
  firstStep?(start: number, goal: number): number | undefined;
  /** While its index holds, and is of a kind that makes them. */
  readonly trips?: Trips;
  /** For an algorithm that leads a navigator itself. */
  pilot?(lifetime: Lifetime): Pilot;
  /** Brings its index up to date. Unfinished work is freed with `task`. */
  startBuild?(task: Lifetime, maxBytes: number): Slices<true>;
  save?(): Uint32Array;
  /** Takes what `save` gave, for the same map. False if it is malformed. */
  load?(words: Uint32Array): boolean;
  /** Called before its planner is suspended. Returns the function that gives a newly bound solver the same state. */
  handOver?(): (successor: Solver, lifetime: Lifetime) => void;
}

export const NO_STEP = -1;

/** Or the first, of a route that has no more. */
export const secondNode: WordReader<number> = (nodes, first, end) => nodes[Math.min(end - 1, first + 1)];

export function runToEnd(engine: Engine, workspace: Workspace): Status {
  let status: Status;
  do status = engine.step(workspace, WORK_AT_A_TIME);
  while (status === Status.Running);
  return status;
}
