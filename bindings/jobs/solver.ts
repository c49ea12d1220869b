// What the query code needs from an algorithm, and how an opaque Strategy carries it.

import { invalid, WayfastError } from '../errors.js';
import type { NodeUse, Serving, Strategy, Use } from '../types.js';
import type { WordReader, Workspace } from '../wasm/arena.js';
import { Status } from '../wasm/generated/enums.js';
import type { Lifetime } from '../wasm/lifetime.js';
import type { Pointer } from '../wasm/module.js';
import type { MapView } from './map-view.js';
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
  /** For an any-angle algorithm: turns a route of the map's steps into corners, and gives what measures those. */
  straighten?(workspace: Workspace): Engine;
  readonly stale?: boolean;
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

/** What an algorithm or heuristic was made from: its name, and its parameters with the defaults filled in. */
export interface Recipe {
  readonly name: string;
  readonly [parameter: string]: unknown;
}

/** Binds an algorithm to a view. What it allocates goes into the planner's lifetime. */
type Bind<View, Bound> = (view: View, lifetime: Lifetime) => Bound;
type Kinded = { readonly kind: Use };

const BINDING: unique symbol = Symbol.for('wayfast.binding');
export const USES: unique symbol = Symbol.for('wayfast.uses');
export const RECIPE: unique symbol = Symbol.for('wayfast.recipe');
const USE_NAMES: Readonly<Record<Use, string>> = {
  grid: 'a Grid',
  hex: 'a HexGrid',
  graph: 'a Graph',
  mesh: 'a NavMesh',
  agents: 'planAgents',
  fleet: 'a fleet',
  navigator: 'createNavigator',
  vehicle: 'createDriver',
};

/** Every map that has nodes. */
export const EVERY_MAP: readonly NodeUse[] = ['grid', 'hex', 'graph'];

/** Saved files hold the parameters, so one that is added later must be left out while it has its default. */
export function defineStrategy<U extends Use, View extends Kinded = MapView<unknown>, Bound = Solver>(
  name: string,
  uses: readonly U[],
  bind: Bind<View, Bound>,
  parameters?: object,
): Strategy & Serving<U> {
  const checkedBind: Bind<View, Bound> = (view, lifetime) => {
    checkKind(name, view, uses);
    return bind(view, lifetime);
  };
  return Object.freeze({ name, [BINDING]: checkedBind, [RECIPE]: { name, ...parameters }, [USES]: uses });
}

export function recipeOf(made: object): Recipe {
  return (made as { [RECIPE]: Recipe })[RECIPE];
}

export function checkKind(name: string, { kind }: Kinded, uses: readonly Use[]): void {
  if (uses.includes(kind)) return;
  const served = uses.map((use) => USE_NAMES[use]).join(' or ');
  throw new WayfastError('UNSUPPORTED', `${name} serves ${served}, but not ${USE_NAMES[kind]}`);
}

export function checkPositions(name: string, view: MapView<unknown>): void {
  if (!view.hasPositions)
    throw new WayfastError('UNSUPPORTED', `${name} needs distances, but this graph has no positions`);
}

export function bindStrategy<Bound = Solver>(strategy: unknown, view: Kinded, lifetime: Lifetime): Bound {
  const bind = (strategy as { [BINDING]?: Bind<Kinded, Bound> } | null)?.[BINDING];
  if (!bind) throw invalid('algorithm', 'the result of calling an algorithm, such as aStar()', strategy);
  return bind(view, lifetime);
}
