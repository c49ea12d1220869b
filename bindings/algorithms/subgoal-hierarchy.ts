import { checkOptions } from '../checks.js';
import { WayfastError } from '../errors.js';
import { gridReduction } from '../maps/grid/grid-reduction.js';
import type { GridView } from '../maps/grid/grid-view.js';
import { ContractedSolver } from '../planner/contracted-solver.js';
import { defineStrategy } from '../planner/strategy.js';
import { MoveRule } from '../runtime/generated/enums.js';
import type { StrategyFor } from '../types.js';
import { checkUniform } from './jps.js';

/** Whether the grid allows a diagonal step past the corner of a wall. */
export function cutsCorners({ store }: GridView): boolean {
  return store.rule > MoveRule.NoCornerCutting;
}

/**
 * A subgoal graph with a contraction hierarchy, which finds cheapest paths in microseconds. Any edit makes the planner
 * stale. `contractionHierarchy` builds the same index, and serves every grid.
 *
 * @throws `createPlanner` throws `UNSUPPORTED` unless all walkable cells cost the same, and `diagonals` is `'never'` or
 * `'no-corner-cutting'`.
 * @example
 * const grid = Grid.fromRows(['....', '.##.', '....']);
 * const planner = grid.createPlanner({ algorithm: subgoalHierarchy() });
 * const path = planner.findPath({ x: 0, y: 0 }, { x: 3, y: 2 });
 */
export function subgoalHierarchy(options?: Record<string, never>): StrategyFor<'grid'> {
  checkOptions('the options of subgoalHierarchy', options, []);
  return defineStrategy('subgoalHierarchy', ['grid'], (view: GridView, lifetime) => {
    checkUniform('subgoalHierarchy', view);
    if (cutsCorners(view)) {
      const needs = "diagonals to be 'never' or 'no-corner-cutting'";
      throw new WayfastError(
        'UNSUPPORTED',
        `subgoalHierarchy needs ${needs}, but this map cuts corners: use contractionHierarchy()`,
      );
    }
    return new ContractedSolver('subgoalHierarchy', view, lifetime, {
      ...gridReduction(view),
      fits: () => view.isUniform,
    });
  });
}
