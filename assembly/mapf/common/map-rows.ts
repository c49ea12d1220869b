// Reads a map's steps into the rows of an `AgentGraph`, and chooses the cost model that suits the map.

import { exists } from '../../core/memory';
import { ENTERING, LEAVING } from '../../domains/edge-table';
import { AgentGraph } from './agent-graph';
import { CostModel, octileStraightCost, roundStepCost } from './cost-model';
import { RowLog } from './row-log';

/**
 * Whether the map is a grid on which the cost of a step depends only on whether it is diagonal. Stairs and other teleports must
 * cost as much as a straight step.
 */
export function hasEvenTerrain(graph: AgentGraph): bool {
  const domain = graph.domain;
  if (domain.isGraph) return false;
  const costs = domain.layer.costs;
  const grid = domain.layer.grid;
  costs.updateRange(grid);
  if (!costs.areEqual || grid.overrides.changesStepCosts || !octileStraightCost(grid.diagonalLength)) return false;
  for (let index = domain.seamCount + 1; index <= domain.teleports.count; index++)
    if (domain.teleports.at(index).cost !== costs.of(costs.cheapest)) return false;
  return true;
}

/** Updates the cost model and the flags that describe the map. */
export function classifyMap(graph: AgentGraph): void {
  const domain = graph.domain;
  const hasLongDiagonals = graph.successors.diagonalCost > graph.successors.straightCost;
  graph.isSymmetric = domain.isSymmetric;
  graph.geometry.readTeleports();
  if (hasEvenTerrain(graph)) graph.costModel = hasLongDiagonals ? CostModel.Octile : CostModel.Uniform;
  else graph.costModel = domain.isGraph && hasEqualEdges(graph) ? CostModel.Uniform : CostModel.Weighted;
}

function hasEqualEdges(graph: AgentGraph): bool {
  let common: f64 = -1;
  for (let vertex: u32 = 0; vertex < graph.count; vertex++) {
    for (let index: u32 = 0; index < graph.successors.degreeOf(vertex); index++) {
      if (common >= 0 && common !== graph.successors.costAt(vertex, index)) return false;
      common = graph.successors.costAt(vertex, index);
    }
  }
  return true;
}

/** Copies the steps of one vertex from the map, and sets `hasChanged` if they differ from its old rows. */
export function readVertex(graph: AgentGraph, vertex: u32, log: RowLog, hadCosts: bool): void {
  const reading = graph.reading;
  const row = reading.row;
  const isOpen = graph.isOpen(vertex);
  if (isOpen !== reading.wasOpen.at(vertex)) reading.hasChanged = true;
  reading.wasOpen.set(vertex, isOpen);
  for (let side = LEAVING; side <= (graph.predecessors === graph.successors ? LEAVING : ENTERING); side++) {
    const adjacency = graph.adjacencyOf(side);
    const straightCount = readRow(graph, vertex, side);
    for (let index: u32 = 0; index < row.length && adjacency.hasCosts; index++)
      recordCost(graph, row.costAt(index), index >= straightCount);
    if ((exists(log) || !reading.hasChanged) && !adjacency.rowEquals(vertex, row, hadCosts)) {
      reading.hasChanged = true;
      if (exists(log) && side === ENTERING) log.add(adjacency, vertex, hadCosts);
    }
    adjacency.write(vertex, row, straightCount);
  }
}

/** Reads into `row` the steps LEAVING a vertex or ENTERING it, with the diagonal ones last. Returns how many come before those. */
export function readRow(graph: AgentGraph, vertex: u32, side: u32): u32 {
  const reading = graph.reading;
  const node = graph.nodes.at(vertex);
  const steps = reading.steps;
  const row = reading.row;
  steps.clear();
  if (graph.isOpen(vertex)) graph.domain.listSteps(node, side, steps);
  row.reset(steps.length);
  if (graph.domain.isGrid && !graph.geometry.stride && !graph.geometry.wraps && !graph.domain.hasTeleports)
    return copySteps(graph);
  let length: u32 = 0;
  let straightCount: u32 = 0;
  for (let index: u32 = 0; index < steps.length; index++) {
    const other = graph.vertices.at(steps.nodeAt(index));
    if (other === vertex || steps.costAt(index) === Infinity) continue;
    const cost = roundStepCost(steps.costAt(index));
    // Of several edges between two vertices, only the cheapest counts. Only a graph has those, and it has no diagonals.
    const known = reading.rowIndexes.at(other);
    if (known) {
      row.costs.set(known - 1, min(cost, row.costAt(known - 1)));
      continue;
    }
    const place = graph.geometry.isDiagonal(node, steps.nodeAt(index)) ? length : straightCount++;
    for (let later = length++; later > place; later--) row.put(later, row.nodeAt(later - 1), row.costAt(later - 1));
    row.put(place, other, cost);
    reading.rowIndexes.set(other, length);
  }
  row.reset(length);
  for (let index: u32 = 0; index < length; index++) reading.rowIndexes.set(row.nodeAt(index), 0);
  return straightCount;
}

/** Does the work of `readRow` where no step is diagonal, and no two lead to the same vertex. */
function copySteps(graph: AgentGraph): u32 {
  const steps = graph.reading.steps;
  const row = graph.reading.row;
  let length: u32 = 0;
  for (let index: u32 = 0; index < steps.length; index++) {
    if (steps.costAt(index) === Infinity) continue;
    row.put(length++, graph.vertices.at(steps.nodeAt(index)), roundStepCost(steps.costAt(index)));
  }
  row.reset(length);
  return length;
}

function recordCost(graph: AgentGraph, cost: f64, isDiagonal: bool): void {
  if (isDiagonal) graph.cheapestDiagonal = min(graph.cheapestDiagonal, cost);
  else graph.cheapestStraight = min(graph.cheapestStraight, cost);
  if (cost > 0) graph.cheapestPositive = min(graph.cheapestPositive, cost);
}
