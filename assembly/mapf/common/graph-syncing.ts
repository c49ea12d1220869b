// Keeps an `AgentGraph` up to date with the edits of its map, and with the units that a fleet holds in place.

import { sort } from '../../core/sort';
import { ENTERING, LEAVING } from '../../domains/edge-table';
import { AgentGraph } from './agent-graph';
import { classifyMap, hasEvenTerrain, readVertex } from './map-rows';
import { RowLog } from './row-log';

/**
 * Applies the map's edits since the last call. Returns whether the graph changed. The rows of predecessors that it replaces are
 * added to `log`, unless that is null.
 */
export function syncWithMap(graph: AgentGraph, log: RowLog): bool {
  const reading = graph.reading;
  const pending = reading.pending;
  const costModel = graph.costModel;
  const hadCosts = graph.successors.hasCosts;
  if (graph.isInSync) return false;
  // Once the rows hold costs they always do, because distance tables from before an edit may still read them.
  const gainsCosts = !hadCosts && !hasEvenTerrain(graph);
  listAffected(graph, gainsCosts);
  if (gainsCosts) graph.successors.hasCosts = graph.predecessors.hasCosts = reading.hasChanged = true;
  for (let index: u32 = 0; index < pending.length; index++) readVertex(graph, pending.at(index), log, hadCosts);
  classifyMap(graph);
  reading.mapRevision = graph.domain.journal.revision;
  reading.outdated.length = 0;
  reading.isUnclassified = false;
  if (!reading.hasChanged && graph.costModel === costModel) return false;
  reading.hasChanged = false;
  graph.revision++;
  return true;
}

/**
 * Blocks a vertex or opens it again, from the next sync on. The graph must follow edits. During each sync the caller must have
 * blocked the held vertices in the map too, as for `avoid`, since that decides which diagonals may pass them.
 */
export function setHeld(graph: AgentGraph, vertex: u32, isHeld: bool): void {
  const reading = graph.reading;
  const domain = graph.domain;
  reading.outdated.push(vertex);
  if (domain.isGrid) domain.listAffected(domain.layer.grid.areaOf(vertex), reading.outdated);
  for (let side = LEAVING; side <= ENTERING && domain.isGraph; side++) {
    domain.listSteps(vertex, side, reading.steps);
    for (let index: u32 = 0; index < reading.steps.length; index++) reading.outdated.push(reading.steps.nodeAt(index));
  }
  graph.held.set(vertex, isHeld);
}

/** Lists in `pending`, in ascending order, the vertices whose rows may differ from the map's, or with `listsAll` every vertex. */
export function listAffected(graph: AgentGraph, listsAll: bool): void {
  const reading = graph.reading;
  const journal = graph.domain.journal;
  const pending = reading.pending;
  pending.copyFrom(reading.outdated);
  listsAll = listsAll || !journal.reachesBackTo(reading.mapRevision);
  for (let revision = reading.mapRevision; revision < journal.revision && !listsAll; revision++) {
    const first = pending.length;
    graph.domain.listAffected(journal.editAfter(revision), pending);
    // The far end of a removed teleport is known only from the old row.
    for (let index = pending.length; index > first && pending.length < graph.count; index--) {
      const vertex = pending.at(index - 1);
      for (let arc: u32 = 0; arc < graph.successors.degreeOf(vertex); arc++)
        pending.push(graph.successors.at(vertex, arc));
    }
    listsAll = pending.length >= graph.count;
  }
  if (listsAll) {
    pending.resize(graph.count);
    for (let vertex: u32 = 0; vertex < graph.count; vertex++) pending.set(vertex, vertex);
    return;
  }
  sort(pending);
  let kept: u32 = 0;
  for (let index: u32 = 0; index < pending.length; index++)
    if (!kept || pending.at(index) !== pending.at(kept - 1)) pending.set(kept++, pending.at(index));
  pending.length = kept;
}
