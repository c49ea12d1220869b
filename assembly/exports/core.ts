// Grids and their default planners. Every program includes this module, so all of it counts against the bundle size
// limit.

import { GridAStar } from '../algorithms/classic/grid-a-star';
import { Clutter } from '../algorithms/jps/clutter';
import { JumpLanes } from '../algorithms/jps/jump-lanes';
import { beginJumpPointSearch, JumpPointSearch, stepScannedJumps } from '../algorithms/jps/jump-point-search';
import { beginWeightedJps, stepWeightedSearch, WeightedJps } from '../algorithms/jps/weighted-jps';
import { List } from '../core/list';
import { create, destroy } from '../core/memory';
import { Domain } from '../domains/domain';
import { ENTERING, LEAVING } from '../domains/edge-table';
import { Direction, MoveRule } from '../domains/grid/directions';
import { Grid } from '../domains/grid/grid';
import { GridLayer } from '../domains/grid/grid-layer';
import { listOverrides } from '../domains/grid/list-overrides';
import { slideGrid } from '../domains/grid/sliding';
import { floodFromGoals } from '../search/enclosed-goals';
import { Metric } from '../search/metric';
import { keepCorners, keepCornersOfSteps, measureLegalPath, measurePath } from '../search/paths';
import { checkReachability } from '../search/reachability';
import { Result } from '../search/result';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export { adoptHeap, blockAfter, bytesInUse, contentEnd, heapEnd } from '../core/memory';
export { fingerprintOfLayer, fingerprintWithMixedCorners } from '../domains/fingerprint';
export { slideLayer } from '../domains/grid/sliding';
export { listNearestCells } from '../search/enclosed-goals';
export { addGoalArea, listCellsNearAreas } from '../search/goal-areas';

export function createContext(): SearchContext {
  return SearchContext.create();
}

export function initContext(context: SearchContext): void {
  context.init();
}

export function disposeContext(context: SearchContext): void {
  context.dispose();
}

export function setQuery(context: SearchContext, domain: Domain, start: u32, within: f64, maxCost: f64): void {
  context.setQuery(domain, start, within, maxCost);
}

export function addGoal(context: SearchContext, goal: u32): void {
  context.query.goals.push(goal);
}

export function sortGoals(context: SearchContext): void {
  context.query.sortGoals();
}

export function visitAllGoals(context: SearchContext, isReversed: bool): void {
  context.query.side = isReversed ? ENTERING : LEAVING;
  context.query.visitsAllGoals = true;
}

/** Unlike the parts of a query, this stays set until it is changed. */
export function useStepCost(context: SearchContext, hasStepCost: bool): void {
  context.scratch.hasStepCost = hasStepCost;
}

export function closestNode(context: SearchContext): u32 {
  return context.result.closest;
}

export function trackClosest(context: SearchContext): void {
  context.query.tracksClosest = true;
  context.result.closest = context.query.start;
}

/** Sets the length of the result's path, and returns the address of its nodes. */
export function resizePath(context: SearchContext, length: u32): usize {
  context.result.path.resize(length);
  return context.result.path.data;
}

export function walkableLength(context: SearchContext): u32 {
  return context.result.walkableLength;
}

export function resultOf(context: SearchContext): Result {
  return context.result;
}

export function expandedCount(context: SearchContext): f64 {
  return context.result.expanded;
}

/** This and `listData` work for lists of any item type. */
export function listLength(list: List<u32>): u32 {
  return list.length;
}

export function listData(list: List<u32>): usize {
  return list.data;
}

/** Sets the length of a list, and returns the address of its items. */
export function resizeWords(words: List<u32>, count: u32): usize {
  words.resize(count);
  return words.data;
}

// An object is made in two calls, so that JavaScript holds its pointer and can dispose of it if memory runs out.

export function createGrid(): Grid {
  return create<Grid>();
}

export function initGrid(
  grid: Grid,
  width: i32,
  height: i32,
  floors: i32,
  rule: MoveRule,
  wrap: u32,
  diagonalLength: f64,
): void {
  grid.init(width, height, floors, rule, wrap, diagonalLength);
}

export function disposeGrid(grid: Grid): void {
  grid.dispose();
}

/** Makes room for `count` kinds of terrain, and returns the address of the cells' terrain. */
export function reserveTerrains(grid: Grid, count: u32): usize {
  grid.reserveTerrains(count);
  return grid.terrain.data;
}

export function countTerrains(grid: Grid): void {
  grid.countTerrains();
}

export function terrainAt(grid: Grid, cell: u32): u32 {
  return grid.terrain.at(cell);
}

export function fillGrid(
  grid: Grid,
  left: i32,
  top: i32,
  right: i32,
  bottom: i32,
  terrain: u32,
  terrains: usize,
): bool {
  return grid.fill(left, top, right, bottom, terrain, terrains);
}

/** Also changes the rule, since the shifted lines of hexes may now be the other ones. */
export function slideTerrain(grid: Grid, dx: i32, dy: i32, terrain: u32, rule: MoveRule): void {
  slideGrid(grid, dx, dy, terrain);
  grid.rule = rule;
}

/** Returns 0 if the cell has no neighbour in that direction. */
export function adjacentCell(grid: Grid, cell: u32, direction: u32): u32 {
  const hasDirection = (grid.directionsAt(cell) >> direction) & 1;
  return hasDirection ? grid.shifted(cell, Direction.dx(direction), Direction.dy(direction)) : 0;
}

/** Returns Infinity for cells on different floors. */
export function cellDistance(layer: GridLayer, cell: u32, other: u32): f64 {
  return layer.grid.floorOf(cell) === layer.grid.floorOf(other) ? layer.distance(cell, other) : Infinity;
}

/** Returns NaN if the step has no override. */
export function gridEdge(grid: Grid, from: u32, to: u32): f64 {
  return grid.edgeAt(from, to);
}

export function extraCost(grid: Grid, cell: u32): f64 {
  return grid.overrides.extraAt(cell);
}

/** See `listOverrides`. The list is valid until the context's next query. */
export function overridesOf(grid: Grid, context: SearchContext): List<f64> {
  context.scratch.releaseAll();
  return listOverrides(grid, context.scratch.list<f64>());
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

export function domainOfGrid(layer: GridLayer): Domain {
  return Domain.ofGrid(layer);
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

/** Updates a layer after the grid's last edit. `farEnd` is the second cell of an edited step, or 0. */
export function refreshLayer(layer: GridLayer, farEnd: u32): void {
  layer.refresh(layer.grid.lastEdit, farEnd);
}

export function labelLayer(layer: GridLayer): void {
  layer.components;
  layer.shortcuts;
}

/** Unblocks the cells that are blocked for `avoid`, and makes room for `count` others. Returns the address to write them to. */
export function resetBlockedCells(layer: GridLayer, count: u32): usize {
  layer.unblock();
  layer.blockedCells.length = 0;
  layer.blockedCells.resize(count);
  return layer.blockedCells.data;
}

export function blockCells(layer: GridLayer): void {
  layer.block();
}

export function isSymmetric(layer: GridLayer): bool {
  return layer.isSymmetric;
}

export function isOpen(layer: GridLayer, cell: u32): bool {
  return layer.isOpen(cell);
}

export function hasEvenCosts(layer: GridLayer): bool {
  return layer.hasEvenCosts;
}

/** Sets a query with one goal. Returns `Status.Running` if it needs a search, and otherwise its answer. */
export function setGridQuery(
  context: SearchContext,
  layer: GridLayer,
  start: u32,
  goal: u32,
  within: f64,
  maxCost: f64,
): Status {
  context.setQuery(Domain.ofGrid(layer), start, within, maxCost);
  context.query.goals.push(goal);
  return checkReachability<GridLayer>(context.query);
}

export function checkGridReachability(context: SearchContext): Status {
  return checkReachability<GridLayer>(context.query);
}

export function beginGridAStar(context: SearchContext, metric: Metric, weight: f64): GridAStar {
  return GridAStar.begin(context, metric, weight);
}

export function beginFewestSteps(context: SearchContext): GridAStar {
  return GridAStar.beginFewestSteps(context);
}

export function stepGridAStar(search: GridAStar, work: u32): Status {
  return search.step(work);
}

export function traceGridAStar(search: GridAStar, cell: u32): bool {
  return search.traceTo(cell);
}

export function floodFromGridGoals(context: SearchContext, budget: u32): Status {
  return floodFromGoals<GridLayer>(context, budget);
}

/** Sets the result's cost. `isLegal` says that the path is known to be walkable, which allows a faster sum. */
export function measureGridPath(context: SearchContext, isLegal: bool): void {
  context.result.cost = isLegal ? measureLegalPath(context) : measurePath(context, context.query.domain.layer);
}

export function keepGridCorners(context: SearchContext): void {
  const layer = context.query.domain.layer;
  if (layer.grid.isHexagonal || layer.grid.wraps || layer.teleports.count) keepCorners(context.result.path, layer);
  else keepCornersOfSteps(context.result.path);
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

export function beginJumps(context: SearchContext, lanes: JumpLanes, metric: Metric): JumpPointSearch {
  return beginJumpPointSearch(context, lanes, metric);
}

export function stepJumps(search: JumpPointSearch, work: u32): Status {
  return stepScannedJumps(search, work);
}

export function beginWeightedJumps(context: SearchContext, lanes: JumpLanes, metric: Metric): WeightedJps {
  return beginWeightedJps(context, lanes, metric);
}

export function stepWeightedJumps(search: WeightedJps, work: u32): Status {
  return stepWeightedSearch(search, work);
}

export function traceWeightedJumps(search: WeightedJps, cell: u32): bool {
  return search.traceTo(cell);
}

export function catchUpLanes(lanes: JumpLanes): void {
  lanes.catchUp();
}

export function laneBytes(lanes: JumpLanes): u32 {
  return lanes.bytes;
}
