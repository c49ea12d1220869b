// Tells whether edits can have made a cheaper way between two nodes, without searching for one.
//
// A way that edits have made cheaper passes an edited place. It therefore costs at least the straight-line estimate to
// that place plus the estimate from there to the goal.

import { gapBetween, gapOf } from '../heuristics/reckoning';
import { AnySpace } from '../maps/any-space';
import { MoveRule } from '../maps/directions';
import { Area } from '../maps/edit-journal';
import { Graph } from '../maps/graph';
import { GridLayer } from '../maps/grid-layer';
import { Shape } from '../maps/space';

/** A bound that is this close to a cost differs from it only by rounding. */
const ROUNDING: f64 = 1 - 1.0e-8;

/** False if no edit since `revision` can be part of a way from `here` to `goal` that costs less than `cost`. */
export function mayHaveShortened(space: AnySpace, revision: u64, here: u32, goal: u32, cost: f64): bool {
  return isEditWithin(space, revision, here, goal, cost * ROUNDING, false);
}

/** False if no edit since `revision`, new walls included, lies on any way that costs `cost` or less. */
export function mayHaveTouched(space: AnySpace, revision: u64, here: u32, goal: u32, cost: f64): bool {
  return isEditWithin(space, revision, here, goal, cost / ROUNDING, true);
}

function isEditWithin(space: AnySpace, revision: u64, here: u32, goal: u32, limit: f64, countsWalls: bool): bool {
  const journal = space.journal;
  if (!journal.reachesBackTo(revision)) return true;
  for (; revision < journal.revision; revision++) {
    const edit = journal.editAfter(revision);
    if (space.isGraph) {
      if (leastCostByEdge(space.graph, edit, here, goal, countsWalls) < limit) return true;
    } else if (countsWalls || !isSolid(space.layer, edit)) {
      if (leastCostByArea(space, edit, here, goal) < limit) return true;
    }
  }
  return false;
}

function leastCostByEdge(graph: Graph, edit: Area, here: u32, goal: u32, isFree: bool): f64 {
  let gaps = graph.distance(here, edit.left) + graph.distance(edit.right, goal);
  if (graph.isSymmetric) gaps = min(gaps, graph.distance(here, edit.right) + graph.distance(edit.left, goal));
  return gaps * graph.straightBound + (isFree ? 0.0 : graph.stepCost(edit.left, edit.right));
}

/** Whether the edited cells are all blocked now, in which case the edit has only taken steps away. */
function isSolid(layer: GridLayer, edit: Area): bool {
  const grid = layer.grid;
  // Where corners may be cut, a thin wall on a blocked cell still shuts diagonals, so the edit may have removed one.
  if (grid.overrides.wallCount && grid.rule >= MoveRule.OneCorner && !grid.isHexagonal) return false;
  for (let row = edit.top; row <= edit.bottom; row++) {
    for (let column = edit.left; column <= edit.right; column++)
      if (layer.costs.isWalkable(grid.terrain.at(grid.cellAt(column, row)))) return false;
  }
  return true;
}

function leastCostByArea(space: AnySpace, edit: Area, here: u32, goal: u32): f64 {
  const layer = space.layer;
  const area = layer.areaRound(edit, 1);
  const teleports = layer.teleports;
  let hereToEntrance = Infinity;
  let areaToEntrance = Infinity;
  let exitToArea = Infinity;
  let exitToGoal = Infinity;
  for (let index = teleports.count; index; index--) {
    const teleport = teleports.at(index);
    hereToEntrance = min(hereToEntrance, gapBetween(space, here, teleport.from));
    areaToEntrance = min(areaToEntrance, gapToArea(layer, teleport.from, area));
    exitToArea = min(exitToArea, gapToArea(layer, teleport.to, area));
    exitToGoal = min(exitToGoal, gapBetween(space, teleport.to, goal));
  }
  const toArea = min(gapToArea(layer, here, area), hereToEntrance + exitToArea);
  const fromArea = min(gapToArea(layer, goal, area), areaToEntrance + exitToGoal);
  const direct = min(gapBetween(space, here, goal), hereToEntrance + exitToGoal);
  const rate = min(layer.straightBound, layer.diagonalBound / (layer.shape === Shape.Hexagonal ? 1.0 : Math.SQRT2));
  return max(toArea + fromArea, direct) * rate;
}

function gapToArea(layer: GridLayer, cell: u32, area: Area): f64 {
  const grid = layer.grid;
  // Every other line of hexes is shifted, so the corners of an area need not be its outermost cells.
  const shift = <i32>grid.isHexagonal;
  const left = <f64>(grid.xOf(area.left, area.top) - shift);
  const right = <f64>(grid.xOf(area.right, area.bottom) + shift);
  const top = <f64>grid.yOf(area.left, area.top);
  const bottom = <f64>grid.yOf(area.right, area.bottom);
  const x = layer.x(cell);
  const y = layer.y(cell);
  return gapOf(layer.shape, max(max(left - x, x - right), 0.0), max(max(top - y, y - bottom), 0.0));
}
