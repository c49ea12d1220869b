// Questions about many places at once: flow fields, ranges and the nearest open cell.

import { create } from '../base/memory';
import { Graph } from '../maps/graph';
import { GridLayer } from '../maps/grid-layer';
import { findNearestCells } from '../maps/nearest-cells';
import { FlowField } from '../navigators/flow-field';
import { roundCost } from '../navigators/flow-table';
import { listReachable } from '../planners/reachable';
import { Workspace } from '../search/workspace';

export function createField(): FlowField {
  return create<FlowField>();
}

export function initField(field: FlowField, workspace: Workspace): void {
  if (workspace.isGraph) field.init<Graph>(workspace);
  else field.init<GridLayer>(workspace);
}

export function disposeField(field: FlowField): void {
  field.dispose();
}

/** Brings the field up to date first. */
export function fieldCost(field: FlowField, workspace: Workspace, node: u32): f64 {
  if (field.isGraph) field.catchUp<Graph>(workspace);
  else field.catchUp<GridLayer>(workspace);
  return roundCost(field.table.costAt(node));
}

/** The node itself at a goal and where there is no way. */
export function fieldNext(field: FlowField, workspace: Workspace, node: u32): u32 {
  if (fieldCost(field, workspace, node) === Infinity) return node;
  return field.isGraph ? field.nextOf<Graph>(node, workspace) : field.nextOf<GridLayer>(node, workspace);
}

/** Gives how many there are. */
export function findRange(workspace: Workspace): u32 {
  if (workspace.isGraph) listReachable<Graph>(workspace);
  else listReachable<GridLayer>(workspace);
  return workspace.pending.length;
}

export function rangeNodes(workspace: Workspace): usize {
  return workspace.pending.nodes.data;
}

export function rangeCosts(workspace: Workspace): usize {
  return workspace.pending.costs.data;
}

/** 0 if no cell is open. */
export function nearestOpenCell(workspace: Workspace, layer: GridLayer, column: i32, row: i32): u32 {
  workspace.route.length = 0;
  findNearestCells(layer, column, row, 1, 0, Infinity, workspace.route);
  return workspace.route.length ? workspace.route.at(0) : 0;
}
