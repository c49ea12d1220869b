// How an opaque Strategy carries an algorithm, and the uses that it is fit for.

import { invalid, WayfastError } from '../errors.js';
import type { NodeUse, StrategyFor, Use } from '../types.js';
import type { Lifetime } from '../wasm/lifetime.js';
import type { MapView } from './map-view.js';
import type { Solver } from './solver.js';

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
): StrategyFor<U> {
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
