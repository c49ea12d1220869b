// The exports that are the same in the contraction module of every kind of map.

import { ContractedIndex } from '../../algorithms/ch/contracted-index';
import { CostMatrix } from '../../algorithms/ch/cost-matrix';
import { List } from '../../core/list';
import { create, none } from '../../core/memory';

export function createContracted(): ContractedIndex {
  return create<ContractedIndex>();
}

export function initContracted(index: ContractedIndex, maxLabelBytes: f64): void {
  index.init(maxLabelBytes);
}

export function disposeContracted(index: ContractedIndex): void {
  index.dispose();
}

export function contractedWords(index: ContractedIndex): List<u32> {
  return index.hierarchy.words;
}

/** Returns a chunk of the labels' words, or none after the last. */
export function labelWords(index: ContractedIndex, chunk: u32): List<u32> {
  return chunk < index.labels.chunks.length ? index.labels.chunks.at(chunk) : none<List<u32>>();
}

/** Returns the list that saved labels are loaded into. */
export function addLabelWords(index: ContractedIndex): List<u32> {
  return index.labels.addChunk();
}

export function rankedNodes(index: ContractedIndex): List<u32> {
  return index.nodes;
}

export function createMatrix(): CostMatrix {
  return create<CostMatrix>();
}

export function initMatrix(matrix: CostMatrix, index: ContractedIndex): void {
  matrix.init(index);
}

export function disposeMatrix(matrix: CostMatrix): void {
  matrix.dispose();
}

export function addColumn(matrix: CostMatrix, key: u32): void {
  matrix.addColumn(key);
}

export function fillBuckets(matrix: CostMatrix): void {
  matrix.fillBuckets();
}
