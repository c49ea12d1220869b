// Contraction hierarchies and hub labels on meshes. The search takes a mesh query: see meshes/path-queries.ts.

import { ContractedIndex } from '../algorithms/ch/contracted-index';
import { ContractedSearch } from '../algorithms/ch/contracted-search';
import { CostMatrix } from '../algorithms/ch/cost-matrix';
import { MeshEnds } from '../algorithms/ch/mesh-ends';
import { TangentGraph } from '../algorithms/ch/tangent-graph';
import { create } from '../core/memory';
import { Mesh } from '../domains/navmesh/mesh';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export * from './contraction/shared';

export function createTangentGraph(): TangentGraph {
  return create<TangentGraph>();
}

export function initTangentGraph(graph: TangentGraph, mesh: Mesh): void {
  graph.init(mesh);
}

export function hasTwoSidedPoints(mesh: Mesh): bool {
  return mesh.hasTwoSidedPoints;
}

export function disposeTangentGraph(graph: TangentGraph): void {
  graph.dispose();
}

export function buildContracted(index: ContractedIndex, reduced: TangentGraph, work: i32): f64 {
  return index.build<TangentGraph>(reduced, work);
}

export function openContracted(index: ContractedIndex, reduced: TangentGraph): bool {
  return index.open<TangentGraph>(reduced);
}

export function contractedBytes(index: ContractedIndex, reduced: TangentGraph): f64 {
  return index.bytes + reduced.bytes;
}

export function beginContracted(
  context: SearchContext,
  index: ContractedIndex,
  reduced: TangentGraph,
  wantsPath: bool,
): ContractedSearch<MeshEnds> {
  return ContractedSearch.begin<TangentGraph, MeshEnds>(context, index, reduced, wantsPath);
}

export function stepContracted(search: ContractedSearch<MeshEnds>, work: u32): Status {
  return search.step(work);
}

export function connectColumn(matrix: CostMatrix, context: SearchContext, reduced: TangentGraph): void {
  matrix.connectColumn<TangentGraph, MeshEnds>(context, reduced);
}

/** Returns the address of the row's costs. */
export function fillRow(matrix: CostMatrix, context: SearchContext, reduced: TangentGraph): usize {
  matrix.fillRow<TangentGraph, MeshEnds>(context, reduced);
  return matrix.row.data;
}
