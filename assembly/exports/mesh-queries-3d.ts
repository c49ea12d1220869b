// The queries of a 3D mesh, where they differ from those in the plane: finding the ground of a point, and giving paths their heights.
// The searches in between are those of meshes.ts.
//
// The functions that find a point leave it in the locator's `found`. None but `setGroundQuery` changes the context's query.
import { GroundPath, GroundPoint } from '../algorithms/navmesh/ground-path';
import { moveAlong } from '../algorithms/navmesh/move-along';
import { leaseRay, pathCost } from '../algorithms/navmesh/path-cost';
import { AllocationScope } from '../core/allocation-scope';
import { exists, none } from '../core/memory';
import { Records } from '../core/records';
import { placeLinks } from '../domains/navmesh/link-placement';
import { Mesh } from '../domains/navmesh/mesh';
import { MeshLocation } from '../domains/navmesh/mesh-location';
import { Poly } from '../domains/navmesh/poly';
import { toleranceAt } from '../domains/navmesh/precision';
import { pickRandomPoint } from '../domains/navmesh/random-point';
import { GroundLocator, GroundRay, heightOn } from '../domains/navmesh3d/ground-locator';
import { Sheet } from '../domains/navmesh3d/sheet';
import { Vec3 } from '../geometry/vec3';
import { beginMeshQuery } from '../search/begin-mesh-query';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export function createGroundLocator(
  scope: AllocationScope,
  mesh: Mesh,
  nearReach: f64,
  reach: f64,
  erosion: f64,
  height: f64,
  kneeHeight: f64,
): GroundLocator {
  return GroundLocator.create(scope, mesh, nearReach, reach, erosion, height, kneeHeight);
}

export function foundBy(locator: GroundLocator): Vec3 {
  return locator.found;
}

export function placeGroundLinks(locator: GroundLocator): void {
  placeLinks(locator.mesh, locator, locator.location);
}

/** Whether there is ground right under or over a point, to within rounding errors and `slack`. */
export function isOnGround(locator: GroundLocator, x: f64, y: f64, z: f64, slack: f64): bool {
  locator.point.set(x, y, z);
  return exists(locator.findWithin(slack + toleranceAt(locator.mesh, x, y), locator.height));
}

/** Finds the ground that a point belongs to. If there is none, it finds the nearest ground within `snap`. */
export function snapToGround(locator: GroundLocator, x: f64, y: f64, z: f64, snap: f64): bool {
  if (locator.locate(x, y, z, locator.location)) return true;
  return exists(locator.findNearest(none<MeshLocation>())) && locator.distance <= snap;
}

export function findNearestGround(locator: GroundLocator, x: f64, y: f64, z: f64): bool {
  locator.point.set(x, y, z);
  return exists(locator.findNearest(none<MeshLocation>()));
}

/** With `isReachable`, a path leads to the point from the start of the context's query. */
export function findRandomGround(
  context: SearchContext,
  locator: GroundLocator,
  isReachable: bool,
  choice: f64,
  across: f64,
  along: f64,
): bool {
  const from = isReachable ? context.meshQuery.start : none<MeshLocation>();
  return settleOn(locator, pickRandomPoint(locator.mesh, from, choice, across, along, locator.found));
}

/** Returns false if the start has no ground. */
export function moveOnGround(
  context: SearchContext,
  locator: GroundLocator,
  x: f64,
  y: f64,
  z: f64,
  toX: f64,
  toY: f64,
): bool {
  if (!locator.locate(x, y, z, locator.location)) return false;
  locator.point.moveTo(toX, toY);
  const poly = moveAlong(context.scratch, locator.mesh, locator.location, locator.point, locator.found);
  stepOffCorner(poly, locator.found);
  return settleOn(locator, poly);
}

/** Separate grounds may touch at a corner, and the next move from there could start on the wrong one. */
function stepOffCorner(poly: Poly, point: Vec3): void {
  const step = changetype<Sheet>(poly.sheet).unit / 16;
  let isAtCorner = false;
  let x: f64 = 0;
  let y: f64 = 0;
  for (let side: u32 = 0; side < poly.count; side++) {
    isAtCorner = isAtCorner || poly.edgeAt(side).distanceTo(point.x, point.y) <= step / 16;
    x += poly.edgeAt(side).x - point.x;
    y += poly.edgeAt(side).y - point.y;
  }
  const fraction = isAtCorner ? min(step / sqrt(x * x + y * y), 1.0 / <f64>poly.count) : 0.0;
  point.moveTo(point.x + x * fraction, point.y + y * fraction);
}

/** A walk that gets to the right x and y on another floor is stopped there. */
export function castOnGround(
  context: SearchContext,
  locator: GroundLocator,
  x: f64,
  y: f64,
  z: f64,
  toX: f64,
  toY: f64,
  toZ: f64,
  slack: f64,
): GroundRay {
  const scratch = context.scratch;
  const mark = scratch.mark;
  const from = locator.location;
  const to = locator.point;
  if (!locator.locate(x, y, z, from)) return GroundRay.NoStart;
  const ray = leaseRay(scratch, locator.mesh);
  to.set(toX, toY, toZ);
  // With this tolerance, the legs of a path that was stored as 32-bit floats are still clear.
  ray.tolerance = slack + max(toleranceAt(locator.mesh, x, y), toleranceAt(locator.mesh, toX, toY));
  const hasArrived = ray.cast(from.polys.at(0), from, to);
  const isClear = hasArrived && locator.isFloorOfPoint(heightOn(ray.poly, to));
  ray.poly.getClosestPoint(ray.x, ray.y, locator.found);
  settleOn(locator, ray.poly);
  scratch.release(mark);
  return isClear ? GroundRay.Clear : GroundRay.Stopped;
}

function settleOn(locator: GroundLocator, poly: Poly): bool {
  if (exists(poly)) locator.found.z = heightOn(poly, locator.found);
  return exists(poly);
}

/** Starts a query. Returns false if the start has no ground. */
export function setGroundQuery(
  context: SearchContext,
  locator: GroundLocator,
  x: f64,
  y: f64,
  z: f64,
  within: f64,
  maxCost: f64,
): bool {
  return locator.locate(x, y, z, beginMeshQuery(context, locator.mesh, within, maxCost));
}

/** Returns `Status.Running` if the goal can be reached, and otherwise the reason why not. */
export function addGroundGoal(context: SearchContext, locator: GroundLocator, x: f64, y: f64, z: f64): Status {
  const query = context.meshQuery;
  locator.point.set(x, y, z);
  if (query.within > 0) locator.listInRange(query.within + query.mesh.tolerance, locator.location);
  else locator.locate(x, y, z, locator.location);
  return query.addGoal(locator.location);
}

export function distanceToReachableGround(context: SearchContext, locator: GroundLocator, x: f64, y: f64, z: f64): f64 {
  locator.point.set(x, y, z);
  locator.findNearest(context.meshQuery.start);
  return locator.distance;
}

/** Adds the reachable ground that is nearest to a point as a goal, if it is within `distance`. */
export function addGroundGoalNear(
  context: SearchContext,
  locator: GroundLocator,
  x: f64,
  y: f64,
  z: f64,
  distance: f64,
): void {
  const query = context.meshQuery;
  locator.point.set(x, y, z);
  query.hasSubstituteGoals = true;
  if (locator.place(locator.findNearest(query.start), locator.location) && locator.distance <= distance)
    query.addGoal(locator.location);
}

/** A goal that has ground is approached at the height of that ground. */
export function addGroundGoalToApproach(context: SearchContext, locator: GroundLocator, x: f64, y: f64, z: f64): void {
  context.meshQuery.addGoalToApproach(x, y, locator.locate(x, y, z, locator.location) ? locator.found.z : z);
}

export function measureGroundPath(context: SearchContext): void {
  const result = context.meshResult;
  context.result.cost = context.meshQuery.mesh.isWeighted ? pathCost(context) : result.walkedLength + result.linkCost;
}

/** Returns the address of the path's `GroundPoint`s, which stay valid until the locator's next use. See `GroundPath.tolerance`. */
export function makeGroundPath(context: SearchContext, locator: GroundLocator, tolerance: f64): usize {
  const points = changetype<Records<GroundPoint>>(locator.path);
  GroundPath.make(context, tolerance, points);
  return changetype<usize>(points.at(points.first));
}

export function groundPathLength(locator: GroundLocator): u32 {
  const points = changetype<Records<GroundPoint>>(locator.path);
  return points.last / points.size;
}
