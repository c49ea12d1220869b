import type { Reduction } from '../../planner/contracted-index.js';
import { gridContractionModule } from '../../runtime/generated/grid-contraction.js';
import type { Pointer } from '../../runtime/module.js';
import type { GridView } from './grid-view.js';

/** The table of jumps. The arcs are not known before the build, which counts them as it goes. */
const BYTES_PER_CELL = 12;
/** The layout in which `subgoalHierarchy` saved before it shared the index of `contractionHierarchy`. */
const FIRST_LAYOUT = 1;

/** A grid of squares or hexes is reduced to its subgoal graph. */
export function gridReduction(view: GridView): Reduction<Pointer<'ReducedGrid'>> {
  const { arena } = view;
  const wasm = arena.directExportsOf(gridContractionModule);
  return {
    wasm,
    alternative: view.kind === 'hex' ? 'aStar({ heuristic: alt() })' : 'jps()',
    estimate: () => BYTES_PER_CELL * view.nodeCount,
    create(lifetime) {
      const reduced = lifetime.own(wasm.createReducedGrid(), (own) => wasm.disposeReducedGrid(own));
      wasm.initReducedGrid(reduced, view.layer);
      return reduced;
    },
    openEarlier(index, reduced, layout, words) {
      if (layout !== FIRST_LAYOUT) return false;
      arena.writeList(wasm.firstLayoutWords(reduced), words);
      return wasm.convertWords(index, reduced) === 1 && wasm.openContracted(index, reduced) === 1;
    },
  };
}
