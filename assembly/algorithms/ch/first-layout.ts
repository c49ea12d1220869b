// Converts the saves of `subgoalHierarchy` that have layout 1 to the words of a `Hierarchy`.
//
// Their first word is the number of contracted vertices. For each vertex in order of rank there follow its cell, its number of
// arcs, and two words for each arc: the rank of its target, and the rank that it bypasses or NO_VERTEX.

import { List } from '../../core/list';
import { Hierarchy } from './hierarchy';
import { FORWARD, NO_VERTEX } from './reduced-graph';
import { ReducedGrid } from './reduced-grid';

/** The vertices of `reduced` must have been found. Returns false if the words are malformed, though `Hierarchy.open` checks more. */
export function convertFirstLayout(words: List<u32>, reduced: ReducedGrid, hierarchy: Hierarchy): bool {
  const graph = reduced.graph;
  const count = reduced.vertexCount;
  if (!(words.length & 1) || words.length >> 1 < count) return false;
  const arcCount = (words.length >> 1) - count;
  hierarchy.layOut(count, words.at(0), true, arcCount);
  let arc: u32 = 0;
  for (let rank: u32 = 0; rank < count; rank++) {
    const cell = words.at(1 + 2 * (rank + arc));
    const degree = words.at(2 + 2 * (rank + arc));
    if (cell >= graph.layer.nodeCount || !graph.subgoals.has(cell) || degree > arcCount - arc) return false;
    hierarchy.setVertex(rank, graph.subgoals.indexOf(cell), arc, arc);
    arc += degree;
  }
  if (arc !== arcCount) return false;
  for (let rank: u32 = 0; rank < count; rank++) {
    const cell = reduced.nodeOf(hierarchy.vertexAt(rank));
    for (arc = hierarchy.firstArc(rank, FORWARD); arc < hierarchy.firstArc(rank + 1, FORWARD); arc++) {
      const target = words.at(3 + 2 * (rank + arc));
      const bypassed = words.at(4 + 2 * (rank + arc));
      if (target >= count || bypassed > NO_VERTEX) return false;
      // Opening the hierarchy replaces the cost and the headings of a shortcut.
      const leg = graph.legBetween(cell, reduced.nodeOf(hierarchy.vertexAt(target)));
      const back = graph.headings.reversed(leg.headings);
      hierarchy.arcAt(arc).set(graph.costOf(leg, cell), target, bypassed, leg.headings, back);
    }
  }
  return true;
}
