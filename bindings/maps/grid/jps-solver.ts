// Jump point search on a view of a grid, for the default planner and for `jps`.

import { defineEngine, type Engine, type Solver } from '../../query/solver.js';
import type { Arena } from '../../runtime/arena.js';
import { Metric } from '../../runtime/generated/enums.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';

/** Weighted jump point search and A*, with a heuristic for floors. */
export interface FloorEngines {
  readonly jumps: Engine;
  readonly steps: Engine;
}

/** The part of a `GridView` that jump point search needs. */
export interface JumpGrid {
  readonly arena: Arena;
  readonly layer: Pointer<'GridLayer'>;
  readonly lifetime: Lifetime;
  readonly revision: number;
  readonly hasEvenCosts: boolean;
  readonly isUniform: boolean;
  readonly plainSolver: Solver;
  /** Set on a grid with floors. */
  readonly floorEngines: FloorEngines | undefined;
  share<T>(make: (view: JumpGrid) => T): T;
}

export function createLanes({ arena: { core }, layer, lifetime }: JumpGrid): Pointer<'JumpLanes'> {
  return lifetime.child<Pointer<'JumpLanes'>>('map').fill((own) => {
    const lanes = own.own(core.createLanes(), core.disposeLanes);
    core.initLanes(lanes, layer);
    return lanes;
  }).contents;
}

/** The search for uniform grids is the faster one, so it answers every query that it can. */
export function jpsSolver(view: JumpGrid, metric: Metric = Metric.Natural): Solver {
  const core = view.arena.directCore;
  const lanes = view.share(createLanes);
  const isInexact = metric === Metric.Manhattan;
  const uniform = defineEngine({
    begin: (context) => core.beginJumps(context, lanes, metric),
    step: (search, work) => core.stepJumps(search, work),
    isInexact,
  });
  const general = defineEngine({
    begin: (context) => core.beginWeightedJumps(context, lanes, metric),
    step: (search, work) => core.stepWeightedJumps(search, work),
    traceTo: (search, cell) => core.traceWeightedJumps(search, cell),
    isInexact,
    fallback: view.plainSolver,
  });
  const weighted = (metric === Metric.Natural && view.floorEngines?.jumps) || general;
  return {
    bytes: core.laneBytes(lanes),
    prepare: () => core.catchUpLanes(lanes),
    engineFor: (isSimple, _options, hasOneGoal = isSimple) => (hasOneGoal && view.hasEvenCosts ? uniform : weighted),
  };
}
