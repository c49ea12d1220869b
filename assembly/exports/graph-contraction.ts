// Contraction hierarchies and hub labels on graphs. The module of each other kind of map has the same exports, for its own
// reduced graph: see `ContractionExports` in bindings/planner/contracted-index.ts.

import { ContractedIndex } from '../algorithms/ch/contracted-index';
import { ContractedSearch } from '../algorithms/ch/contracted-search';
import { CostMatrix } from '../algorithms/ch/cost-matrix';
import { GraphEnds, WholeGraph } from '../algorithms/ch/whole-graph';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export * from './contraction/shared';

export function buildContracted(index: ContractedIndex, reduced: WholeGraph, work: i32): f64 {
  return index.build<WholeGraph>(reduced, work);
}

export function openContracted(index: ContractedIndex, reduced: WholeGraph): bool {
  return index.open<WholeGraph>(reduced);
}

export function contractedBytes(index: ContractedIndex, reduced: WholeGraph): f64 {
  return index.bytes + reduced.bytes;
}

export function beginContracted(
  context: SearchContext,
  index: ContractedIndex,
  reduced: WholeGraph,
  wantsPath: bool,
): ContractedSearch<GraphEnds> {
  return ContractedSearch.begin<WholeGraph, GraphEnds>(context, index, reduced, wantsPath);
}

export function stepContracted(search: ContractedSearch<GraphEnds>, work: u32): Status {
  return search.step(work);
}

export function connectColumn(matrix: CostMatrix, context: SearchContext, reduced: WholeGraph): void {
  matrix.connectColumn<WholeGraph, GraphEnds>(context, reduced);
}

/** Returns the address of the row's costs. */
export function fillRow(matrix: CostMatrix, context: SearchContext, reduced: WholeGraph): usize {
  matrix.fillRow<WholeGraph, GraphEnds>(context, reduced);
  return matrix.row.data;
}
