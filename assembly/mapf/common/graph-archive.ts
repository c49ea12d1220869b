// The part of a saved fleet that belongs to its `AgentGraph`. The graph itself is copied from the map again when the fleet is loaded.

import { none } from '../../core/memory';
import { ENTERING, LEAVING } from '../../domains/edge-table';
import { AgentGraph } from './agent-graph';
import { Archive } from './archive';
import { CostModel } from './cost-model';
import { listAffected } from './graph-syncing';
import { readRow, readVertex } from './map-rows';
import { RowLog } from './row-log';

/**
 * Saves or loads what cannot be read from the map again: the values that depend on earlier states of the map, and the rows that the next
 * sync will replace. `log` is working memory.
 */
export function transferGraph(graph: AgentGraph, archive: Archive, log: RowLog): void {
  const reading = graph.reading;
  const hadCosts = graph.successors.hasCosts;
  const hasCosts = archive.flag(hadCosts);
  graph.successors.hasCosts = graph.predecessors.hasCosts = hasCosts;
  for (let vertex: u32 = 0; hasCosts && !hadCosts && vertex < graph.count; vertex++)
    readVertex(graph, vertex, none<RowLog>(), false);
  graph.revision = archive.wide(graph.revision);
  graph.costModel = transferCostModel(graph, archive, graph.costModel);
  graph.cheapestStraight = archive.cost(graph.cheapestStraight);
  graph.cheapestDiagonal = archive.cost(graph.cheapestDiagonal);
  graph.cheapestPositive = archive.cost(graph.cheapestPositive);
  archive.check(graph.cheapestPositive > 0 && graph.revision < 1 << 52);
  reading.pending.length = 0;
  if (!archive.isLoading) listAffected(graph, false);
  for (let side = LEAVING; side <= ENTERING; side++) transferOldRows(graph, archive, side, log);
  transferOldOpenness(graph, archive);
  if (!archive.isLoading) return;
  reading.hasChanged = false;
  reading.isUnclassified = true;
}

/** Saves or loads a cost model, which must be one that the rows can serve. */
export function transferCostModel(graph: AgentGraph, archive: Archive, costModel: CostModel): CostModel {
  costModel = <CostModel>archive.below(costModel, CostModel.Weighted + 1);
  archive.check(costModel !== CostModel.Weighted || graph.successors.hasCosts);
  archive.check(costModel !== CostModel.Octile || graph.successors.straightCost > 0);
  return costModel;
}

function transferOldRows(graph: AgentGraph, archive: Archive, side: u32, log: RowLog): void {
  const reading = graph.reading;
  const adjacency = graph.adjacencyOf(side);
  log.clear();
  for (let index: u32 = 0; index < reading.pending.length; index++) {
    const vertex = reading.pending.at(index);
    readRow(graph, vertex, side);
    if (!adjacency.rowEquals(vertex, reading.row, adjacency.hasCosts)) log.add(adjacency, vertex, adjacency.hasCosts);
  }
  log.transfer(archive);
  if (!archive.isLoading) return;
  for (let index: u32 = 0; index < log.vertices.length; index++) reading.outdated.push(log.vertices.at(index));
  log.writeTo(adjacency, reading.row);
}

function transferOldOpenness(graph: AgentGraph, archive: Archive): void {
  const reading = graph.reading;
  const changed = archive.numbers;
  changed.length = 0;
  for (let index: u32 = 0; index < reading.pending.length; index++) {
    const vertex = reading.pending.at(index);
    if (graph.isOpen(vertex) !== reading.wasOpen.at(vertex)) changed.push(vertex);
  }
  archive.vertexSet(changed);
  for (let index: u32 = 0; index < changed.length && archive.isLoading; index++) {
    reading.outdated.push(changed.at(index));
    reading.wasOpen.set(changed.at(index), !graph.isOpen(changed.at(index)));
  }
}
