// The rule-based multi-agent solvers. Each is complete on a class of instances, in polynomial time, but makes long
// plans.

import { mapfRuleBasedModule } from '../runtime/generated/mapf-rule-based.js';
import type { NoOptions, StrategyFor } from '../types.js';
import { type AgentSolver, bindStep, defineSolver } from './mapf-solver.js';

/**
 * Push and Swap, with the rotation of Push and Rotate. It finds a plan whenever one exists that moves a single agent at a
 * time, provided that steps go both ways and each connected area of the map has two free nodes.
 */
export function pushAndSwap(options?: NoOptions): StrategyFor<'agents'> {
  return defineSolver('pushAndSwap', options, ({ arena, pointer }) => {
    const wasm = arena.exportsOf(mapfRuleBasedModule);
    return bindStep(wasm.stepPushAndSwap, wasm.createPushAndSwap(pointer));
  });
}

/**
 * The tree-based agent swapping strategy (TASS): agents follow a spanning tree of the map, and swap at its junctions. It
 * always finds a plan if the tree has enough free nodes for its longest corridor.
 */
export function tass(options?: NoOptions): StrategyFor<'agents'> {
  return defineSolver('tass', options, ({ arena, pointer }) => {
    const wasm = arena.exportsOf(mapfRuleBasedModule);
    return bindStep(wasm.stepTass, wasm.createTass(pointer));
  });
}

/**
 * MAPP: moves agents along their paths like the tiles of a sliding puzzle. It solves every agent that is Slidable,
 * which roughly means that there is a way round each step of its path. If only some agents are, the plan is
 * `'partial'`, and the others move only to make room.
 */
export function mapp(options?: NoOptions): StrategyFor<'agents'> {
  const start: AgentSolver['start'] = ({ arena, pointer }) => {
    const wasm = arena.exportsOf(mapfRuleBasedModule);
    return bindStep(wasm.stepMapp, wasm.createMapp(pointer));
  };
  return defineSolver('mapp', options, start, { returnsPartialPlans: true });
}
