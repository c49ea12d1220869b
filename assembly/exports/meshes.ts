// Navigation meshes: building them, point queries, and the searches that every mesh needs.
//
// A path query has three stages:
//   1. Locate.  `setMeshQuery` and `addMeshGoal` find the polygons of the ends by x and y. Their `InPoly` forms take a
//               polygon reference instead, and work where polygons overlap. `prepareMeshSearch` completes the query.
//   2. Search.  `beginX` returns a search, and `stepX` resumes it.
//   3. Read.    `finishMeshPath` makes the straight path, and `listCorridor` lists the polygons that it goes through.

import { Clearance, Fit } from '../algorithms/navmesh/clearance';
import { corridorOf } from '../algorithms/navmesh/corridor';
import { Dop, DopRoute } from '../algorithms/navmesh/direction-oriented-pathfinding';
import { DirectionSelector } from '../algorithms/navmesh/direction-selector';
import { moveAlong } from '../algorithms/navmesh/move-along';
import { pathCost } from '../algorithms/navmesh/path-cost';
import { addPlanarGoal, addSubstituteGoals, distanceFromReachable } from '../algorithms/navmesh/planar-goals';
import { PlanarLinkLocator } from '../algorithms/navmesh/planar-link-locator';
import { Polyanya } from '../algorithms/navmesh/polyanya';
import { raycast } from '../algorithms/navmesh/raycast';
import { makeStraightPath } from '../algorithms/navmesh/straight-path';
import { truncateAtCost } from '../algorithms/navmesh/truncation';
import { WavefrontSearch } from '../algorithms/navmesh/weighted-region/wavefront-search';
import { List } from '../core/list';
import { create, destroy, exists, none } from '../core/memory';
import { Records } from '../core/records';
import { Domain } from '../domains/domain';
import { placeLinks } from '../domains/navmesh/link-placement';
import { Mesh } from '../domains/navmesh/mesh';
import { listPolysAround, locateInPoly, MeshLocation } from '../domains/navmesh/mesh-location';
import { findNearestPoly, locateInPlane } from '../domains/navmesh/point-location';
import { HalfEdge, Poly } from '../domains/navmesh/poly';
import { PolyRef, refOf } from '../domains/navmesh/poly-ref';
import { float32ErrorAt } from '../domains/navmesh/precision';
import { pickRandomPoint } from '../domains/navmesh/random-point';
import { nudgeOffThinWall } from '../domains/navmesh/thin-walls';
import { Shortcut } from '../domains/shortcuts';
import { Vec2 } from '../geometry/vec2';
import { leaseLocation, MeshQuery } from '../search/mesh-query';
import { MeshResult } from '../search/mesh-result';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

type PolyanyaSearch = DirectionSelector<Polyanya>;

// Building.

export function createMesh(): Mesh {
  return create<Mesh>();
}

export function initMesh(mesh: Mesh, x: f64, y: f64, extent: f64, tolerance: f64): void {
  mesh.init(x, y, extent, tolerance);
}

export function disposeMesh(mesh: Mesh): void {
  mesh.dispose();
}

export function addPoly(mesh: Mesh, id: u32, count: u32, cost: f64): Poly {
  return mesh.addPoly(id, count, cost);
}

/** Returns the edge's address. `twin` is 0 for a wall, and for a portal whose twin has not been set yet. */
export function setPolyEdge(mesh: Mesh, poly: Poly, index: u32, x: f64, y: f64, vertex: u32, twin: usize): usize {
  return changetype<usize>(mesh.setEdge(poly, index, x, y, vertex, changetype<HalfEdge>(twin)));
}

export function finishPoly(mesh: Mesh, id: u32): PolyRef {
  mesh.finishPoly(id);
  return refOf(mesh, mesh.polys.at(id));
}

export function removePoly(mesh: Mesh, id: u32): void {
  mesh.removePoly(id);
}

export function labelMesh(mesh: Mesh): void {
  mesh.label();
}

/** Returns the link's handle: see `Mesh.addLink`. */
export function addLink(
  mesh: Mesh,
  id: i32,
  x: f64,
  y: f64,
  z: f64,
  toX: f64,
  toY: f64,
  toZ: f64,
  cost: f64,
  isOneWay: bool,
): u32 {
  return mesh.addLink(id, x, y, z, toX, toY, toZ, cost, isOneWay);
}

export function removeLink(mesh: Mesh, handle: u32): void {
  mesh.removeLink(handle);
}

export function hasOneWayLinks(mesh: Mesh): bool {
  return mesh.links.oneWayCount > 0;
}

/** Has the ends of links near a box placed again. */
export function liftLinkEnds(mesh: Mesh, left: f64, bottom: f64, right: f64, top: f64): void {
  mesh.links.liftEndsNearBox(left, bottom, right, top);
}

/** `mesh` is `base` eroded by the radius. The context's query stays as it is. */
export function placePlanarLinks(context: SearchContext, mesh: Mesh, base: Mesh, radius: f64): void {
  if (!mesh.links.hasPendingEnds) return;
  const scratch = context.scratch;
  const mark = scratch.mark;
  placeLinks(mesh, PlanarLinkLocator.create(scratch, mesh, base, radius), leaseLocation(scratch));
  scratch.release(mark);
}

export function createCheapAreas(): Records<Shortcut> {
  return Records.on<Shortcut>(create<List<f64>>());
}

export function clearCheapAreas(areas: Records<Shortcut>): void {
  areas.clear();
}

export function addCheapArea(areas: Records<Shortcut>, left: f64, bottom: f64, right: f64, top: f64): void {
  const area = areas.at(areas.add());
  area.box(0).setBounds(left, bottom, right, top);
  area.box(1).copyFrom(area.box(0));
  area.cost = 0;
}

export function disposeCheapAreas(areas: Records<Shortcut>): void {
  changetype<List<f64>>(areas).dispose();
}

// Point queries in the plane. They use only the context's scratch, and leave its query as it is. Those that find a point
// write it to `output`.

export function createOutputPoint(): Vec2 {
  return create<Vec2>();
}

export function disposeOutputPoint(output: Vec2): void {
  destroy(output);
}

/** Whether a point is on the mesh, or within `reach` of it. */
export function isOnMesh(context: SearchContext, mesh: Mesh, x: f64, y: f64, reach: f64): bool {
  const mark = context.scratch.mark;
  const isFound = locateInPlane(mesh, x, y, reach, leaseLocation(context.scratch));
  context.scratch.release(mark);
  return isFound;
}

/** `mesh` must not be eroded. With `Fit.Enough`, `output` is the point moved fully clear of the walls. */
export function findFit(context: SearchContext, mesh: Mesh, x: f64, y: f64, radius: f64, output: Vec2): Fit {
  const scratch = context.scratch;
  const mark = scratch.mark;
  const location = leaseLocation(scratch);
  let fit = Fit.None;
  if (locateInPlane(mesh, x, y, 0, location))
    fit = Clearance.create(scratch, mesh, radius).fitAt(location.polys.at(0), location, float32ErrorAt(mesh, x, y));
  output.moveTo(location.x, location.y);
  scratch.release(mark);
  return fit;
}

/** Returns false if the mesh is empty. */
export function findNearestPoint(context: SearchContext, mesh: Mesh, x: f64, y: f64, output: Vec2): bool {
  const mark = context.scratch.mark;
  const nearby = context.scratch.list<Poly>();
  mesh.label();
  const poly = findNearestPoly(mesh, x, y, none<MeshLocation>(), nearby);
  if (exists(poly)) {
    poly.getClosestPoint(x, y, output);
    if (output.distanceTo(x, y) > 0) nudgeOffThinWall(mesh, poly, output, nearby);
  }
  context.scratch.release(mark);
  return exists(poly);
}

/** The three numbers are random, between 0 and 1. Returns false if the mesh is empty. */
export function findRandomPoint(mesh: Mesh, choice: f64, across: f64, along: f64, output: Vec2): bool {
  return exists(pickRandomPoint(mesh, none<MeshLocation>(), choice, across, along, output));
}

/** Like `findRandomPoint`, for the points that can be reached from the start of the context's query. */
export function findRandomReachablePoint(
  context: SearchContext,
  choice: f64,
  across: f64,
  along: f64,
  output: Vec2,
): bool {
  return exists(pickRandomPoint(context.meshQuery.mesh, context.meshQuery.start, choice, across, along, output));
}

/** Returns the fraction of the line that is clear, or -1 if the start is off the mesh: see `raycast`. */
export function castRay(
  context: SearchContext,
  mesh: Mesh,
  x: f64,
  y: f64,
  toX: f64,
  toY: f64,
  reach: f64,
  output: Vec2,
): f64 {
  const mark = context.scratch.mark;
  const fraction = raycast(context.scratch, mesh, x, y, toX, toY, reach, output);
  context.scratch.release(mark);
  return fraction;
}

/** Like `castRay`, for a round unit that fits at the start. `mesh` must not be eroded. Returns -1 if it passes a tight gap. */
export function castDisc(
  context: SearchContext,
  mesh: Mesh,
  x: f64,
  y: f64,
  toX: f64,
  toY: f64,
  radius: f64,
  output: Vec2,
): f64 {
  const scratch = context.scratch;
  const mark = scratch.mark;
  const from = leaseLocation(scratch);
  const to = scratch.make<Vec2>();
  locateInPlane(mesh, x, y, 0, from);
  from.moveTo(x, y);
  to.moveTo(toX, toY);
  const rounding = max(float32ErrorAt(mesh, x, y), float32ErrorAt(mesh, toX, toY));
  const fraction = Clearance.create(scratch, mesh, radius).cast(from.polys.at(0), from, to, rounding, output);
  scratch.release(mark);
  return fraction;
}

/** See move-along.ts. Returns false if the start is farther than `reach` from the mesh. */
export function moveInPlane(
  context: SearchContext,
  mesh: Mesh,
  x: f64,
  y: f64,
  toX: f64,
  toY: f64,
  reach: f64,
  output: Vec2,
): bool {
  const scratch = context.scratch;
  const mark = scratch.mark;
  const from = leaseLocation(scratch);
  const to = scratch.make<Vec2>();
  const isFound = locateInPlane(mesh, x, y, reach, from);
  to.moveTo(toX, toY);
  if (isFound) nudgeOffThinWall(mesh, moveAlong(scratch, mesh, from, to, output), output, scratch.list<Poly>());
  scratch.release(mark);
  return isFound;
}

// Stage 1: locate.

/** Starts a query that has no goals yet, and returns its start, which is still to be located. */
function resetQuery(context: SearchContext, mesh: Mesh, within: f64, maxCost: f64): MeshLocation {
  mesh.label();
  context.setQuery(Domain.ofMesh(mesh), 0, within, maxCost);
  context.meshQuery = MeshQuery.create(context.scratch, mesh, leaseLocation(context.scratch), within);
  return context.meshQuery.start;
}

/** Starts a query from a point. Returns false if the point is farther than `reach` from the mesh. */
export function setMeshQuery(
  context: SearchContext,
  mesh: Mesh,
  x: f64,
  y: f64,
  reach: f64,
  within: f64,
  maxCost: f64,
): bool {
  return locateInPlane(mesh, x, y, reach, resetQuery(context, mesh, within, maxCost));
}

/** Starts a query from a position in a polygon. Returns false if the reference is stale. */
export function setMeshQueryInPoly(
  context: SearchContext,
  mesh: Mesh,
  ref: PolyRef,
  x: f64,
  y: f64,
  within: f64,
  maxCost: f64,
): bool {
  return locateInPoly(mesh, ref, x, y, resetQuery(context, mesh, within, maxCost));
}

/** Returns `Status.Running` if the goal can be reached, and otherwise the reason why not. */
export function addMeshGoal(context: SearchContext, x: f64, y: f64, reach: f64): Status {
  return addPlanarGoal(context.scratch, context.meshQuery, x, y, reach);
}

/**
 * Like `addMeshGoal`. A stale reference gives `Status.GoalBlocked`. With `within`, the goal spreads through the portals in
 * that range, so it covers no other floor.
 */
export function addMeshGoalInPoly(context: SearchContext, ref: PolyRef, x: f64, y: f64): Status {
  const query = context.meshQuery;
  const mark = context.scratch.mark;
  const location = leaseLocation(context.scratch);
  if (locateInPoly(query.mesh, ref, x, y, location) && query.within > 0)
    listPolysAround(location.polys.at(0), location, query.within + query.mesh.tolerance, location.polys);
  const status = query.addGoal(location);
  context.scratch.release(mark);
  return status;
}

/** For a query with one goal whose ends the caller has moved clear of the walls: sets the points that the user gave. */
export function setRequestedEnds(context: SearchContext, x: f64, y: f64, goalX: f64, goalY: f64): void {
  const goals = context.meshQuery.goals;
  context.meshQuery.start.requestedX = x;
  context.meshQuery.start.requestedY = y;
  for (let offset = goals.first; offset < goals.end; offset += goals.size) {
    goals.at(offset).requestedX = goalX;
    goals.at(offset).requestedY = goalY;
  }
}

export function addGoalToApproach(context: SearchContext, x: f64, y: f64): void {
  context.meshQuery.addGoalToApproach(x, y, 0);
}

export function distanceToReachablePoint(context: SearchContext, x: f64, y: f64): f64 {
  return distanceFromReachable(context.scratch, context.meshQuery, x, y);
}

export function addGoalsNear(context: SearchContext, x: f64, y: f64, distance: f64): void {
  addSubstituteGoals(context.scratch, context.meshQuery, x, y, distance);
}

/** Call it after adding the goals, and before beginning a search. */
export function prepareMeshSearch(context: SearchContext): void {
  const query = context.meshQuery;
  query.indexGoals(context.scratch);
  // The limit is a little above `maxCost`, so that rounding cannot lose a path that costs exactly that.
  context.meshResult = MeshResult.create(context.scratch, context.query.maxCost * (1 + 1.0e-9) + query.mesh.tolerance);
}

// Stage 2: search.

export function beginPolyanya(context: SearchContext): PolyanyaSearch {
  const search = context.scratch.make<PolyanyaSearch>();
  search.begin(context, Polyanya.create(context));
  return search;
}

export function stepPolyanya(search: PolyanyaSearch, work: u32): Status {
  return search.step(work);
}

/** For a query with `visitsAllGoals`. */
export function beginPolyanyaToAll(context: SearchContext): Polyanya {
  const search = Polyanya.create(context);
  search.begin(context.meshQuery);
  return search;
}

export function stepPolyanyaToAll(search: Polyanya, work: u32): Status {
  return search.step(work) === Status.Running ? Status.Running : Status.Found;
}

export function tracePolyanya(search: Polyanya, number: u32): bool {
  return search.traceTo(number);
}

export function beginWavefront(context: SearchContext, cheapAreas: Records<Shortcut>): WavefrontSearch {
  return WavefrontSearch.begin(context, cheapAreas);
}

/** Searches for the point that is closest to a goal, among those that cost at most the query's `maxCost`. */
export function beginClosestWavefront(context: SearchContext): WavefrontSearch {
  return WavefrontSearch.beginClosest(context);
}

export function stepWavefront(search: WavefrontSearch, work: u32): Status {
  return search.step(work);
}

/** For a search for the closest point that has run out of work: writes the path to the closest point so far. */
export function traceClosestWavefront(search: WavefrontSearch): void {
  search.writePath();
}

export function beginDop(context: SearchContext, route: DopRoute, pullsString: bool): Dop {
  return Dop.begin(context, route, pullsString);
}

export function stepDop(search: Dop, work: u32): Status {
  return search.step(work);
}

// Stage 3: read the result.

export function meshPathCost(context: SearchContext): f64 {
  return pathCost(context);
}

export function truncateMeshPath(context: SearchContext, maxCost: f64): void {
  truncateAtCost(context, maxCost);
}

/** Makes the straight path, and sets the result's cost. */
export function finishMeshPath(context: SearchContext): void {
  context.result.cost = makeStraightPath(context);
}

/** Returns the address of the straight path's points. Each is a `StraightPoint`. */
export function straightPathData(context: SearchContext): usize {
  const points = context.meshResult.straightPath;
  return changetype<usize>(points.at(points.first));
}

export function straightPathLength(context: SearchContext): u32 {
  const points = context.meshResult.straightPath;
  return points.last / points.size;
}

/** Returns the references of the polygons that the path goes through. The list is valid until the next query. */
export function listCorridor(context: SearchContext): List<PolyRef> {
  const corridor = corridorOf(context);
  const refs = context.scratch.list<PolyRef>();
  for (let index: u32 = 0; index < corridor.length; index++)
    refs.push(refOf(context.meshQuery.mesh, corridor.at(index).poly));
  return refs;
}
