import type { Reduction } from '../../planner/contracted-index.js';
import { checkServes } from '../../query/requirements.js';
import { meshContractionModule } from '../../runtime/generated/mesh-contraction.js';
import type { Pointer } from '../../runtime/module.js';
import type { BaseMeshView } from './base-mesh-view.js';

/** A mesh is reduced to the tangent graph of its corners and the ends of its links. */
export function meshReduction(name: string, view: BaseMeshView<unknown>): Reduction<Pointer<'TangentGraph'>> {
  const problem = `${name} does not support costs, but this mesh has some. Use the default planner or dop()`;
  checkServes(view, !view.hasCosts, problem);
  const wasm = view.arena.directExportsOf(meshContractionModule);
  return {
    wasm,
    alternative: 'polyanya()',
    fits: () => !view.hasCosts,
    // A corner on a wall of no thickness is moved off that wall, which makes the path a little longer.
    needsPathForCost: () => wasm.hasTwoSidedPoints(view.polygons) === 1,
    // The size depends on how far the corners see, which only the build finds out.
    estimate: () => 0,
    create(lifetime) {
      const { polygons } = view;
      view.wasm.labelMesh(polygons);
      const graph = lifetime.own(wasm.createTangentGraph(), (own) => wasm.disposeTangentGraph(own));
      wasm.initTangentGraph(graph, polygons);
      return graph;
    },
  };
}
