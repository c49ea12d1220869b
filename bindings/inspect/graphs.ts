import { viewOfMap } from '../jobs/planner.js';
import { checkKind } from '../jobs/strategy.js';
import type { Graph } from '../maps/graph.js';
import type { GraphView } from '../maps/graph-view.js';
import { ARC_HEADER, readGraphOut } from '../maps/read-out.js';
import type { Edge, Point } from '../types.js';

/** What a graph holds now. An edge that is not directed is listed once. */
export function contentsOf(graph: Graph): { edges: Edge[]; positions: Point[] | undefined } {
  const view = viewOfMap<number>(graph) as GraphView;
  checkKind('contentsOf', view, ['graph']);
  const { vertices, nodes, nodeCount } = view;
  const { positions, arcs } = readGraphOut(view);
  const edges: Edge[] = [];
  for (let node = 0, at = ARC_HEADER + nodeCount; node < nodeCount; node++) {
    for (let left = arcs[ARC_HEADER + node]; left; left--, at += 2) {
      if (graph.directed || node < arcs[at]) edges.push([vertices[node], vertices[arcs[at]], arcs[at + 1]]);
    }
  }
  return {
    edges,
    positions: positions && Array.from(nodes, (node) => ({ x: positions[2 * node], y: positions[2 * node + 1] })),
  };
}
