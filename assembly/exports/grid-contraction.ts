// Contraction hierarchies and hub labels on grids of squares and hexes.

import { ContractedIndex } from '../algorithms/ch/contracted-index';
import { ContractedSearch } from '../algorithms/ch/contracted-search';
import { CostMatrix } from '../algorithms/ch/cost-matrix';
import { convertFirstLayout } from '../algorithms/ch/first-layout';
import { GridEnds } from '../algorithms/ch/grid-ends';
import { ReducedGrid } from '../algorithms/ch/reduced-grid';
import { List } from '../core/list';
import { create, exists } from '../core/memory';
import { GridLayer } from '../domains/grid/grid-layer';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export * from './contraction/shared';

const ALMOST_DONE: f64 = 0.99;
const LOADING_WORK: i32 = 1 << 20;

export function createReducedGrid(): ReducedGrid {
  return create<ReducedGrid>();
}

export function initReducedGrid(reduced: ReducedGrid, layer: GridLayer): void {
  reduced.init(layer);
}

export function disposeReducedGrid(reduced: ReducedGrid): void {
  reduced.dispose();
}

/** Returns the list to write saved words of layout 1 to. */
export function firstLayoutWords(reduced: ReducedGrid): List<u32> {
  return reduced.earlierWords;
}

/** Turns those words into the ones that `openContracted` reads. */
export function convertWords(index: ContractedIndex, reduced: ReducedGrid): bool {
  while (!reduced.findVertices(LOADING_WORK));
  const isSound = convertFirstLayout(reduced.earlierWords, reduced, index.hierarchy);
  reduced.earlierWords.release();
  return isSound;
}

export function buildContracted(index: ContractedIndex, reduced: ReducedGrid, work: i32): f64 {
  if (!reduced.prepareArcs(work)) return 0;
  const progress = exists(reduced.landmarks) ? 1.0 : index.build<ReducedGrid>(reduced, work);
  return progress < 1 ? min(progress, ALMOST_DONE) : reduced.placeLandmarks(index, work) ? 1.0 : ALMOST_DONE;
}

export function openContracted(index: ContractedIndex, reduced: ReducedGrid): bool {
  if (!index.open<ReducedGrid>(reduced)) return false;
  while (!reduced.placeLandmarks(index, LOADING_WORK));
  return true;
}

export function contractedBytes(index: ContractedIndex, reduced: ReducedGrid): f64 {
  return index.bytes + reduced.bytes;
}

export function beginContracted(
  context: SearchContext,
  index: ContractedIndex,
  reduced: ReducedGrid,
  wantsPath: bool,
): ContractedSearch<GridEnds> {
  return ContractedSearch.begin<ReducedGrid, GridEnds>(context, index, reduced, wantsPath);
}

export function stepContracted(search: ContractedSearch<GridEnds>, work: u32): Status {
  return search.step(work);
}

export function connectColumn(matrix: CostMatrix, context: SearchContext, reduced: ReducedGrid): void {
  matrix.connectColumn<ReducedGrid, GridEnds>(context, reduced);
}

/** Returns the address of the row's costs. */
export function fillRow(matrix: CostMatrix, context: SearchContext, reduced: ReducedGrid): usize {
  matrix.fillRow<ReducedGrid, GridEnds>(context, reduced);
  return matrix.row.data;
}
