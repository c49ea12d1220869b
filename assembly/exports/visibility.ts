// The visibility graph of a mesh. Its search takes a point-to-point query: see meshes/path-queries.ts.

import { VisibilityGraph, VisibilityGraphSearch } from '../algorithms/navmesh/visibility-graph';
import { create } from '../core/memory';
import { Mesh } from '../domains/navmesh/mesh';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export function createVisibilityGraph(): VisibilityGraph {
  return create<VisibilityGraph>();
}

export function initVisibilityGraph(graph: VisibilityGraph, mesh: Mesh): void {
  graph.init(mesh);
}

/** It takes over the context's scratch, which ends the context's query. */
export function buildVisibilityGraph(graph: VisibilityGraph, work: i32, context: SearchContext): f64 {
  context.scratch.releaseAll();
  return graph.build(work, context.scratch);
}

export function visibilityGraphBytes(graph: VisibilityGraph): f64 {
  return graph.bytes;
}

export function disposeVisibilityGraph(graph: VisibilityGraph): void {
  graph.dispose();
}

export function beginVisibilitySearch(context: SearchContext, graph: VisibilityGraph): VisibilityGraphSearch {
  return VisibilityGraphSearch.begin(context, graph);
}

export function stepVisibilitySearch(search: VisibilityGraphSearch, work: u32): Status {
  return search.step(work);
}
