import type { Reduction } from '../../planner/contracted-index.js';
import { graphContractionModule } from '../../runtime/generated/graph-contraction.js';
import type { Pointer } from '../../runtime/module.js';
import type { GraphView } from './graph-view.js';

/** A vertex of a hierarchy with one arc. Most have about three. */
const BYTES_PER_VERTEX = 48;

/** A graph is its own reduced graph. */
export function graphReduction(view: GraphView): Reduction<Pointer<'WholeGraph'>> {
  return {
    wasm: view.arena.directExportsOf(graphContractionModule),
    alternative: 'aStar({ heuristic: alt() })',
    estimate: () => BYTES_PER_VERTEX * view.nodeCount,
    create: () => view.graph as number as Pointer<'WholeGraph'>,
  };
}
