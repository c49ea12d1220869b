// The default solver of a grid: jump point search where it is faster, and A* elsewhere. The choice depends only on the
// current cells, never on the map's history, because the two algorithms break ties between equal paths differently.

import { defineEngine, type Solver, solverOf } from '../../query/solver.js';
import { Status } from '../../runtime/generated/enums.js';
import type { Pointer } from '../../runtime/module.js';
import { type JumpGrid, jpsSolver } from './jps-solver.js';

function createClutter({ arena: { core }, layer, lifetime }: JumpGrid): Pointer<'Clutter'> {
  return lifetime.own(core.createClutter(layer), core.disposeClutter);
}

/** For a cluttered grid with `diagonalCost: 1`. Its A* serves only one goal, and leaves a path beyond its limit to `jumps`. */
function fewestStepsSolver(view: JumpGrid, jumps: Solver): Solver {
  const core = view.arena.directCore;
  const engine = defineEngine({
    begin: (context) => core.beginFewestSteps(context),
    step: (search, work) => {
      const status = core.stepGridAStar(search, work);
      return status === Status.Limit ? Status.GaveUp : status;
    },
    fallback: jumps,
  });
  return {
    engineFor: (isSimple, options, hasOneGoal) => (hasOneGoal ? engine : jumps.engineFor(isSimple, options)),
  };
}

export function defaultGridSolver(view: JumpGrid): Solver {
  const plain = view.floorEngines ? solverOf(view.floorEngines.steps) : view.plainSolver;
  let jumps: Solver | undefined;
  let chosen = plain;
  let chosenAt = -1;
  const choose = (): Solver => {
    if (chosenAt === view.revision) return chosen;
    const isCluttered = view.arena.core.isCluttered(view.share(createClutter));
    if (isCluttered && (view.isUniform || !view.hasEvenCosts)) chosen = plain;
    else {
      jumps ??= jpsSolver(view);
      chosen = isCluttered ? fewestStepsSolver(view, jumps) : jumps;
    }
    chosenAt = view.revision;
    return chosen;
  };
  return {
    prepare: () => choose().prepare?.(),
    engineFor: (isSimple, options, hasOneGoal) =>
      (options.stepCost ? plain : choose()).engineFor(isSimple, options, hasOneGoal),
    takesStepCost: true,
  };
}
