// What the query stack needs from an algorithm. A `Solver` is an algorithm bound to one view of a map. For each query it
// chooses an `Engine`, which is the pair of Wasm functions that begin and step one kind of search.

import type { SearchContext, WordReader } from '../runtime/arena.js';
import { Status } from '../runtime/generated/enums.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { Slices } from '../runtime/task.js';
import type { NodeNavigator } from './node-navigator.js';
import type { QueryOptions } from './query-options.js';

/**
 * Wasm is called with at most this much work, so that the host can switch to optimised code during the first search.
 */
export const WORK_PER_CALL = 4096;

/**
 * One kind of search. An engine has no state of its own: `begin` returns the state, which is usually a pointer into the
 * context's scratch, and is valid until the context gets its next query.
 */
export interface Engine<Search = unknown> {
  /** Begins a search for the query in the context. */
  begin(context: SearchContext): Search;
  /** Does at most `work` units of work. On `Status.Found`, the context holds the path. */
  step(search: Search, work: number): Status;
  /** Its path may cost more than the cheapest, so it may also miss a path that is within `maxCost`. */
  readonly isInexact?: boolean;
  /** It guarantees which of the cheapest paths it returns, so a path from plain A* cannot replace its own. */
  readonly choosesAmongTies?: boolean;
  /** Answers the query in this engine's place if it ends with `Status.GaveUp`. */
  readonly fallback?: Solver;
  /** For a path of straight lines, and not of the map's steps: replaces the map's `measure`. */
  measureLegs?(context: SearchContext): void;
  /** It stores the cost of its path in the result, so the path need not be measured. */
  readonly setsCost?: boolean;
  /** For an anytime search whose work has run out: puts its best path so far into the context, if it has one. */
  settle?(search: Search): 0 | 1;
  /**
   * For a search that tracks the closest node or visits all goals: puts the path to a node into the context, if it has
   * reached that node. A mesh has no nodes, and goes by the `index` of the goal in the query's list.
   */
  traceTo?(search: Search, node: number, index: number): 0 | 1;
  /** If a step expands fewer nodes than allowed, it spent the rest on repairs, which do not count towards `maxWork`. */
  readonly repairs?: boolean;
  /** On a mesh: it searches the triangles of the mesh for a point, and handles the unit's radius itself. */
  readonly isOnTriangles?: boolean;
  /** For `wayfast/inspect`, if the search runs on the vertices of an index: the map's node for each of those. */
  readonly mapNodes?: Pointer<'List'>;
  /** For `wayfast/inspect`, if the search keeps no node store: fills one with the nodes that it has reached. */
  reveal?(search: Search): void;
}

/** A search that can go on until it has reached all its goals. */
export interface OneToMany {
  readonly engine: Engine;
  /** It finds the paths from its goals to its start. */
  readonly isBackward: boolean;
  /** How many nodes it expands in the time that the map's default search takes for one. */
  readonly speed: number;
}

/** Checks that an engine's functions agree on the type of its state, which no caller needs to know. */
export function defineEngine<Search>(engine: Engine<Search>): Engine {
  return engine;
}

/** How far a hierarchy's path has been refined. Together with the path's nodes, this is enough to continue. */
export interface PathProgress {
  /** How many of the nodes are final. With 0, the path has not been planned yet. */
  readonly finalCount: number;
  /** The part of the path that has no nodes yet. */
  readonly waypoints: Uint32Array;
}

/** Refines a hierarchy's paths in parts. */
export interface PartialRefiner {
  /**
   * Continues the context's path until `wanted` nodes are final. With `isEdited`, it first checks that the path and its
   * waypoints are still valid, and plans again if they are not.
   */
  refine(
    context: SearchContext,
    progress: PathProgress,
    wanted: number,
    isEdited: boolean,
  ): PathProgress & { status: Status };
}

/** An algorithm bound to one view of a map. */
export interface Solver {
  /**
   * Chooses the search for a query. A simple query has one goal, which must be reached exactly, and no `avoid` or `stepCost`.
   * `hasOneGoal` says that it would be simple without those two.
   */
  engineFor(isSimple: boolean, options: QueryOptions, hasOneGoal?: boolean): Engine;
  /**
   * For an index that also answers several goals, if the query is otherwise simple. It is asked before `engineFor`. With
   * `isForCost`, the engine need only set the result's cost.
   */
  engineForGoals?(isForCost: boolean): Engine | undefined;
  /** Answers `findCosts` from an index. Returns undefined if it cannot. */
  findCosts?(from: unknown[], to: unknown[]): Float64Array | undefined;
  /** Whether its engines ask the query's `stepCost` about each step. */
  readonly takesStepCost?: boolean;
  /** Does now the set-up that the next search would have to do first. */
  prepare?(): void;
  /** For an any-angle algorithm: turns the context's path of single steps into straight lines. */
  straighten?(context: SearchContext): void;
  /** True while edits have outdated the index, or have made the map unsuitable for the algorithm. */
  readonly stale?: boolean;
  /** The solver whose engines this one uses while it is stale, and for queries that are not simple. */
  readonly fallback?: Solver;
  /**
   * The default values, on this map, of options that the recipe omits. Saved recipes are compared with these filled in.
   */
  readonly defaults?: object;
  /** The revision of the map that its index was last built for. The pool sees by it that its copies are outdated. */
  readonly builtRevision?: number;
  /** The size of its index. */
  readonly bytes?: number;
  /** Looks up the node after the start without a search. Returns NO_STEP if there is no path, or undefined if it cannot tell. */
  firstStep?(start: number, goal: number): number | undefined;
  /** Set while the solver has an up-to-date hierarchy. */
  readonly refiner?: PartialRefiner;
  /** For an algorithm that moves a navigator itself, instead of giving it a path to follow. */
  createNavigator?(lifetime: Lifetime): NodeNavigator;
  /** Brings its index up to date. Unfinished work is freed when `task` ends. */
  startBuild?(task: Lifetime, maxBytes: number): Slices<true>;
  save?(): Uint32Array;
  /** Loads what `save` returned for the same map. Returns false if the words are malformed. */
  load?(words: Uint32Array): boolean;
  /** Called before its planner is suspended. Returns the function that gives a newly bound solver the same state. */
  handOver?(): (successor: Solver, lifetime: Lifetime) => void;
}

/** A solver that answers every query with one engine. */
export function solverOf<Search>(engine: Engine<Search>): Solver {
  return { engineFor: () => engine };
}

/** Like `solverOf`, for an engine that takes single steps and calls `stepCost`. */
export function steppingSolverOf<Search>(engine: Engine<Search>): Solver {
  return { engineFor: () => engine, takesStepCost: true };
}

export const NO_STEP = -1;

/** Reads the second node of a path, or the first if it has only one. */
export const secondNode: WordReader<number> = (nodes, first, end) => nodes[Math.min(end - 1, first + 1)];

/** Runs a whole search for the query in the context. */
export function runToEnd(engine: Engine, context: SearchContext): Status {
  return stepToEnd(engine, engine.begin(context));
}

export function stepToEnd<Search>(engine: Pick<Engine<Search>, 'step'>, search: Search): Status {
  let status: Status;
  do status = engine.step(search, WORK_PER_CALL);
  while (status === Status.Running);
  return status;
}
