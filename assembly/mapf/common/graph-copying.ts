// Fills a new `AgentGraph` from its map, in slices of work.

import { exists, none } from '../../core/memory';
import { ENTERING, LEAVING } from '../../domains/edge-table';
import { Shape } from '../../domains/space';
import { AdjacencyLists, NONE } from './adjacency-lists';
import { AgentGraph } from './agent-graph';
import { octileStraightCost } from './cost-model';
import { classifyMap, hasEvenTerrain, readVertex } from './map-rows';
import { RowLog } from './row-log';

/** How many nodes are numbered, and how many vertices are read, for one unit of work. */
const NODES_PER_WORK: f64 = 64;
const ROWS_PER_WORK: f64 = 4;

/** Continues copying the map, which must not have been edited since `create`. Returns true when the graph is ready. */
export function fillGraph(graph: AgentGraph, work: f64): bool {
  const reading = graph.reading;
  const domain = graph.domain;
  if (!exists(graph.successors)) {
    const end = <u32>min(<f64>reading.numbered + work * NODES_PER_WORK, <f64>domain.nodeCount);
    work -= <f64>(end - reading.numbered) / NODES_PER_WORK;
    for (; reading.numbered < end; reading.numbered++) {
      const isOpen = domain.isOpen(reading.numbered);
      reading.openCount += <u32>isOpen;
      graph.vertices.set(reading.numbered, graph.followsEdits || isOpen ? graph.nodes.length : NONE);
      if (graph.followsEdits || isOpen) graph.nodes.push(reading.numbered);
    }
    if (end < domain.nodeCount) return false;
    createRows(graph);
  }
  const end = <u32>min(<f64>reading.copied + work * ROWS_PER_WORK, <f64>graph.count);
  for (; reading.copied < end; reading.copied++) readVertex(graph, reading.copied, none<RowLog>(), false);
  if (end < graph.count) return false;
  reading.hasChanged = false;
  classifyMap(graph);
  return true;
}

function createRows(graph: AgentGraph): void {
  const reading = graph.reading;
  const domain = graph.domain;
  const scope = graph.scope;
  const hasCosts = !hasEvenTerrain(graph);
  // On a grid the size of the rows is known, and reserving it saves copying them as they grow.
  const items = domain.isGrid ? reading.openCount * (domain.shape === Shape.FourWay ? 4 : 8) : 0;
  const isReversible = domain.isSymmetric && (domain.isGraph || !hasCosts) && !graph.followsEdits;
  graph.count = graph.nodes.length;
  reading.rowIndexes = scope.list<u32>(graph.count);
  reading.wasOpen = scope.list<bool>(graph.count);
  graph.successors = AdjacencyLists.create(scope, graph.count);
  graph.predecessors = isReversible ? graph.successors : AdjacencyLists.create(scope, graph.count);
  for (let side = LEAVING; side <= ENTERING; side++) {
    const adjacency = graph.adjacencyOf(side);
    adjacency.reserve(items, hasCosts);
    if (!graph.geometry.stride) continue;
    adjacency.straightCost = octileStraightCost(domain.layer.grid.diagonalLength);
    adjacency.diagonalCost = <u32>nearest(<f64>adjacency.straightCost * domain.layer.grid.diagonalLength);
  }
  // There are no rows to compare with yet.
  reading.hasChanged = true;
}
