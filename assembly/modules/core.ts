// Grids and their default planners. Every program carries this module, so what goes in counts against the bundle limit.

import { List } from '../base/list';
import { allocate, create, destroy } from '../base/memory';
import { CellDistance } from '../heuristics/cell-distance';
import { MoveRule } from '../maps/directions';
import { Grid } from '../maps/grid';
import { GridLayer } from '../maps/grid-layer';
import { findNearestCells } from '../maps/nearest-cells';
import { Clutter } from '../planners/symmetry/clutter';
import { JumpLanes } from '../planners/symmetry/jump-lanes';
import { aimJumps, beginScannedJumps, stepScannedJumps } from '../planners/symmetry/jump-point-search';
import { Metric } from '../search/metric';
import { keepCorners, keepCornersOfSteps, measureLegalRoute, measureRoute } from '../search/route';
import { screen } from '../search/screening';
import { Status } from '../search/status';
import { Workspace } from '../search/workspace';

export { adoptHeap, blockAfter, bytesInUse, contentEnd, heapEnd } from '../base/memory';
export { fingerprintOfLayer, fingerprintWithMixedCorners } from '../maps/fingerprint';
export { beginGridAStar, stepGridAStar, traceClosestOnGrid } from '../planners/grid-a-star';

export function createWorkspace(): Workspace {
  return Workspace.create();
}

export function disposeWorkspace(workspace: Workspace): void {
  workspace.dispose();
}

/** `map` is a GridLayer or a Graph. */
export function pose(workspace: Workspace, map: usize, isGraph: bool, start: u32, within: f64, maxCost: f64): void {
  workspace.pose(map, isGraph, start, within, maxCost);
}

export function addGoal(workspace: Workspace, goal: u32): void {
  workspace.goals.push(goal);
}

export function trackClosest(workspace: Workspace): void {
  workspace.tracksClosest = true;
  workspace.closest = workspace.start;
}

/** Gives the address of the route's nodes. */
export function resizeRoute(workspace: Workspace, length: u32): usize {
  workspace.route.resize(length);
  return workspace.route.data;
}

export function soundLength(workspace: Workspace): u32 {
  return workspace.soundLength;
}

export function routeOf(workspace: Workspace): List<u32> {
  return workspace.route;
}

export function expandedCount(workspace: Workspace): f64 {
  return workspace.expanded;
}

export function wordCount(words: List<u32>): u32 {
  return words.length;
}

/** Gives their address. */
export function resizeWords(words: List<u32>, count: u32): usize {
  words.resize(count);
  return words.data;
}

// An object is made in two calls, so that JavaScript holds its pointer and can dispose of it if memory runs out.

export function createGrid(): Grid {
  return changetype<Grid>(allocate(Grid.BYTES));
}

export function initGrid(grid: Grid, width: i32, height: i32, rule: MoveRule): void {
  grid.init(width, height, rule);
}

export function disposeGrid(grid: Grid): void {
  grid.dispose();
}

/** Gives the address of the cells' terrain. */
export function reserveTerrains(grid: Grid, count: u32): usize {
  grid.reserveTerrains(count);
  return grid.terrain.data;
}

export function takeCensus(grid: Grid): void {
  grid.takeCensus();
}

export function terrainAt(grid: Grid, cell: u32): u32 {
  return grid.terrain.at(cell);
}

export function fillGrid(grid: Grid, left: i32, top: i32, right: i32, bottom: i32, terrain: u32): bool {
  return grid.fill(left, top, right, bottom, terrain);
}

export function setGridEdge(grid: Grid, from: u32, to: u32, cost: f64): bool {
  return grid.setEdge(from, to, cost);
}

export function setExtraCost(grid: Grid, cell: u32, cost: f64): void {
  grid.setExtraCost(cell, cost);
}

export function gridRevision(grid: Grid): f64 {
  return <f64>grid.journal.revision;
}

export function createLayer(): GridLayer {
  return create<GridLayer>();
}

export function initLayer(layer: GridLayer, grid: Grid, size: i32, smallestCost: f64): void {
  layer.init(grid, size, smallestCost);
}

export function disposeLayer(layer: GridLayer): void {
  layer.dispose();
}

export function defineTerrain(layer: GridLayer, terrain: u32, cost: f64): void {
  layer.costs.define(terrain, cost);
}

export function buildLayer(layer: GridLayer): void {
  layer.refresh(layer.grid.wholeArea, 0);
}

/** Follows the grid's last edit. `farEnd` is where an edited step leads, or 0. */
export function refreshLayer(layer: GridLayer, farEnd: u32): void {
  layer.refresh(layer.journal.editAfter(layer.journal.revision - 1), farEnd);
}

export function labelLayer(layer: GridLayer): void {
  layer.components;
}

export function hideCell(layer: GridLayer, cell: u32, isHidden: bool): void {
  layer.hide(cell, isHidden);
}

export function isSymmetric(layer: GridLayer): bool {
  return layer.isSymmetric;
}

export function isOpen(layer: GridLayer, cell: u32): bool {
  return layer.isOpen(cell);
}

export function isUniform(layer: GridLayer): bool {
  return layer.isUniform;
}

export function screenGrid(workspace: Workspace): Status {
  return screen<GridLayer>(workspace);
}

/** Lists in the route the cells of the start's component that are nearest to a goal. */
export function listNearestToGoals(workspace: Workspace): void {
  const layer = workspace.space<GridLayer>();
  const component = layer.components.componentOf(workspace.start);
  let bound = Infinity;
  for (let index: u32 = 0; index < workspace.goals.length; index++) {
    const goal = workspace.goals.at(index);
    bound = findNearestCells(
      layer,
      layer.grid.columnOf(goal),
      layer.grid.rowOf(goal),
      layer.unitSize,
      component,
      bound,
      workspace.route,
    );
  }
}

export function measureGridRoute(workspace: Workspace, isLegal: bool): f64 {
  return isLegal ? measureLegalRoute(workspace) : measureRoute(workspace, workspace.space<GridLayer>());
}

export function keepGridCorners(workspace: Workspace): void {
  const layer = workspace.space<GridLayer>();
  if (layer.grid.isHexagonal || layer.teleports.count) keepCorners<GridLayer>(workspace);
  else keepCornersOfSteps(workspace.route);
}

export function createClutter(layer: GridLayer): Clutter {
  return Clutter.create(layer);
}

export function disposeClutter(clutter: Clutter): void {
  destroy(clutter);
}

export function isCluttered(clutter: Clutter): bool {
  return clutter.isHigh;
}

export function createLanes(): JumpLanes {
  return JumpLanes.create();
}

export function initLanes(lanes: JumpLanes, layer: GridLayer): void {
  lanes.init(layer);
}

export function disposeLanes(lanes: JumpLanes): void {
  lanes.dispose();
}

export function beginJumps(workspace: Workspace, lanes: JumpLanes, metric: Metric): void {
  aimJumps(workspace, metric);
  beginScannedJumps<CellDistance<f64>>(workspace, lanes);
}

export function stepJumps(workspace: Workspace, work: u32): Status {
  return stepScannedJumps<CellDistance<f64>>(workspace, work);
}

export function catchUpLanes(lanes: JumpLanes): void {
  lanes.catchUp();
}

export function laneBytes(lanes: JumpLanes): u32 {
  return lanes.bytes;
}
