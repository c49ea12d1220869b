// Algorithms whose paths look natural.

import { checkOptions } from '../checks.js';
import type { Engine, Solver } from '../jobs/solver.js';
import { defineStrategy } from '../jobs/strategy.js';
import type { StrategyFor } from '../types.js';
import type { Workspace } from '../wasm/arena.js';
import { Status } from '../wasm/generated/enums.js';
import { type NaturalExports, naturalModule } from '../wasm/generated/natural.js';

/** A solver whose routes are corners, joined by straight lines. */
export function anyAngleSolver(
  wasm: NaturalExports,
  begin: (workspace: Workspace, isSimple: boolean) => Engine['step'],
): Solver {
  const measure = wasm.measureLegs;
  return {
    isInexact: true,
    begin: (workspace, isSimple) => ({ step: begin(workspace, isSimple), measure }),
    straighten(workspace) {
      wasm.pullString(workspace);
      return { step: () => Status.Found, measure };
    },
  };
}

/** Theta*: an any-angle path, given by its corners, that costs no more than the cheapest by grid steps. */
export function thetaStar(options?: Record<string, never>): StrategyFor<'grid'> {
  checkOptions('the options of thetaStar', options, []);
  return defineStrategy('thetaStar', ['grid'], ({ arena }) => {
    const wasm = arena.exportsOf(naturalModule);
    return anyAngleSolver(wasm, (workspace) => {
      wasm.beginThetaStar(workspace);
      return wasm.stepThetaStar;
    });
  });
}

/** Of all the cheapest paths, one that turns the fewest times. */
export function fewestTurns(options?: Record<string, never>): StrategyFor<'grid' | 'hex'> {
  checkOptions('the options of fewestTurns', options, []);
  return defineStrategy('fewestTurns', ['grid', 'hex'], ({ arena }) => {
    const wasm = arena.exportsOf(naturalModule);
    const engine: Engine = { step: wasm.stepFewestTurns };
    return {
      choosesAmongTies: true,
      begin(workspace) {
        wasm.beginFewestTurns(workspace);
        return engine;
      },
    };
  });
}
