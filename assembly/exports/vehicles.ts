// Vehicles on a grid. Coordinates here include the grid's border, so they are 1 more than the user's.

import { HybridAStar } from '../algorithms/vehicles/hybrid-a-star';
import { Vehicle } from '../algorithms/vehicles/vehicle';
import { AllocationScope } from '../core/allocation-scope';
import { GridLayer } from '../domains/grid/grid-layer';
import { wrap } from '../geometry/angles';
import { Status } from '../search/status';

export { createScope, disposeScope } from '../core/scope-exports';

export function createDrive(
  scope: AllocationScope,
  layer: GridLayer,
  radius: f64,
  length: f64,
  width: f64,
  axle: f64,
  reverses: bool,
): HybridAStar {
  return HybridAStar.create(scope, Vehicle.create(scope, layer, radius, length, width, axle, reverses));
}

export function setEnd(search: HybridAStar, isGoal: bool, x: f64, y: f64, heading: f64): void {
  const pose = isGoal ? search.problem.goal : search.problem.start;
  pose.moveTo(x, y);
  pose.heading = wrap(heading);
}

export function beginDrive(search: HybridAStar): Status {
  return search.begin();
}

export function stepDrive(search: HybridAStar, work: f64): Status {
  return search.step(work);
}

/** For a search that has run out of work: makes its best path so far the result, if it has one. */
export function settleDrive(search: HybridAStar): bool {
  return search.settle();
}

export function driveCost(search: HybridAStar): f64 {
  return search.cost;
}

/** The search's own cost for the path, which includes its penalties for steering and reversing. */
export function searchedCostOfDrive(search: HybridAStar): f64 {
  return search.problem.bestCost;
}

export function expandedByDrive(search: HybridAStar): f64 {
  return search.expanded;
}

export function driveData(search: HybridAStar): usize {
  return search.points.data;
}

export function driveLength(search: HybridAStar): u32 {
  return search.points.length;
}

/**
 * Whether the move from the problem's start to its goal, which are consecutive points of a path, is still free of
 * walls.
 */
export function isMoveClear(search: HybridAStar, chord: f64): bool {
  const problem = search.problem;
  // The search tested other poses than these, so the safety margin is left out. Otherwise a valid path could be
  // rejected.
  return (
    problem.vehicle.isClear(problem.start, turnOfMove(search, chord), chord, false) &&
    problem.vehicle.isClear(problem.goal, 0, 0, false)
  );
}

/** The current terrain cost of that move, ignoring walls. */
export function measureMove(search: HybridAStar, chord: f64): f64 {
  const problem = search.problem;
  problem.drivingCosts.updateRates(true);
  return problem.drivingCosts.costOfMove(problem.start, turnOfMove(search, chord), chord);
}

/** Returns false if the map's connected components show that there is no path from the problem's start to its goal. */
export function areEndsConnected(search: HybridAStar): bool {
  const vehicle = search.problem.vehicle;
  const components = vehicle.layer.components;
  const component = components.componentOf(vehicle.cellUnder(search.problem.start));
  return component !== 0 && component === components.componentOf(vehicle.cellUnder(search.problem.goal));
}

function turnOfMove(search: HybridAStar, chord: f64): f64 {
  const problem = search.problem;
  return nearest((wrap(problem.goal.heading - problem.start.heading) * problem.vehicle.radius) / chord);
}
