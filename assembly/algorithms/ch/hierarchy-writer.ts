// Writes the words of a hierarchy from a contraction that has ended, in slices.

import { Contraction } from './contraction';
import { Hierarchy } from './hierarchy';
import { FORWARD, NO_VERTEX } from './reduced-graph';

/** Ranks the core above the contracted vertices, and makes room for the words. */
export function layOutHierarchy(contraction: Contraction, hierarchy: Hierarchy): void {
  const graph = contraction.graph;
  const order = contraction.order;
  const contractedCount = order.length;
  let coreArcs: u32 = 0;
  order.reserve(graph.vertexCount);
  while (!contraction.remaining.isEmpty) {
    order.push(contraction.remaining.pop());
    coreArcs += graph.leaving(order.last).count;
  }
  // Each arc is listed by its lower end, and an arc within the core by both.
  const arcCount = graph.arcCount + (coreArcs >> <u32>graph.isSymmetric);
  hierarchy.layOut(order.length, contractedCount, graph.isSymmetric, arcCount);
  hierarchy.ranks.resize(order.length);
  for (let rank: u32 = 0; rank < order.length; rank++) hierarchy.ranks.set(order.at(rank), rank);
}

/** Writes one rank, after those below it, and frees its arcs. Returns the work that took. */
export function writeRank(contraction: Contraction, hierarchy: Hierarchy, rank: u32): i32 {
  const graph = contraction.graph;
  const vertex = contraction.order.at(rank);
  const first = hierarchy.firstArc(rank, FORWARD);
  let next = first;
  hierarchy.setVertex(rank, vertex, first, first + (graph.isSymmetric ? 0 : graph.leaving(vertex).count));
  for (let side = FORWARD; side <= <u32>!graph.isSymmetric; side++) {
    const row = graph.rowOf(vertex, side);
    for (let index: u32 = 0; index < row.count; index++) {
      const arc = row.at(index);
      const target = hierarchy.rankOf(arc.target);
      const bypassed = arc.bypassed === NO_VERTEX ? NO_VERTEX : hierarchy.rankOf(arc.bypassed);
      hierarchy.arcAt(next++).set(arc.cost, target, bypassed, arc.ownDirections, arc.targetDirections);
    }
    row.release();
  }
  hierarchy.setVertex(rank + 1, NO_VERTEX, next, next);
  return 1 + ((next - first) >> 1);
}
