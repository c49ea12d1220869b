// Jump point search on a view of a grid, for the default planner and for `jps`.

import type { Engine, Solver } from '../jobs/solver.js';
import { Metric } from '../wasm/generated/enums.js';
import type { Pointer } from '../wasm/module.js';
import type { GridView } from './grid-view.js';

export function createLanes({ arena: { core }, space, lifetime }: GridView): Pointer<'JumpLanes'> {
  return lifetime.child<Pointer<'JumpLanes'>>('map').fill((own) => {
    const lanes = own.own(core.createLanes(), core.disposeLanes);
    core.initLanes(lanes, space);
    return lanes;
  }).contents;
}

/** Answers by A* what is not a simple question, and everything while edits leave the map less than uniform. */
export function jpsOnGrid(view: GridView, metric: Metric = Metric.Natural): Solver {
  const { core } = view.arena;
  const lanes = view.share(createLanes);
  const plain = view.aStar();
  const engine: Engine = { step: core.stepJumps };
  return {
    bytes: core.laneBytes(lanes),
    isInexact: metric === Metric.Manhattan,
    fallback: plain,
    get stale() {
      return !view.isUniform;
    },
    prepare: () => core.catchUpLanes(lanes),
    begin(workspace, isSimple) {
      if (!isSimple || !view.isUniform) return plain.begin(workspace, isSimple);
      core.beginJumps(workspace, lanes, metric);
      return engine;
    },
  };
}
