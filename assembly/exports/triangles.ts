// TA* and TRA*, the searches that need a mesh of triangles. They take a point-to-point query: see meshes/path-queries.ts.

import { DirectionSelector } from '../algorithms/navmesh/direction-selector';
import { ReducedGraph } from '../algorithms/navmesh/reduced-graph';
import { TaStar } from '../algorithms/navmesh/ta-star';
import { TraStar } from '../algorithms/navmesh/tra-star';
import { create, none } from '../core/memory';
import { Mesh } from '../domains/navmesh/mesh';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

type TraStarSearch = DirectionSelector<TraStar>;

/** `patience` is how many nodes it may expand after its first path, to find a better one or to prove that there is none. */
export function beginTaStar(context: SearchContext, radius: f64, patience: f64): TaStar {
  return TaStar.begin(context, radius, patience);
}

export function stepTaStar(search: TaStar, work: u32): Status {
  return search.step(work);
}

export function taStarHasPath(search: TaStar): bool {
  return search.hasPath;
}

export function createReducedGraph(): ReducedGraph {
  return create<ReducedGraph>();
}

export function initReducedGraph(graph: ReducedGraph, mesh: Mesh): void {
  graph.init(mesh);
}

/** It takes over the context's scratch, which ends the context's query. */
export function buildReducedGraph(graph: ReducedGraph, work: i32, context: SearchContext): f64 {
  context.scratch.releaseAll();
  return graph.build(work, context.scratch);
}

export function reducedGraphBytes(graph: ReducedGraph): f64 {
  return graph.bytes;
}

export function disposeReducedGraph(graph: ReducedGraph): void {
  graph.dispose();
}

export function beginTraStar(context: SearchContext, graph: ReducedGraph, radius: f64): TraStarSearch {
  const search = context.scratch.make<TraStarSearch>();
  search.begin(context, TraStar.create(context, graph, radius));
  return search;
}

/** The same search without a reduced graph. It goes triangle by triangle. */
export function beginUnreducedTraStar(context: SearchContext, radius: f64): TraStarSearch {
  return beginTraStar(context, none<ReducedGraph>(), radius);
}

export function stepTraStar(search: TraStarSearch, work: u32): Status {
  return search.step(work);
}
