// A path query on a navigation mesh has three stages:
//   1. Locate.  `setMeshQuery` and `addMeshGoal` find the polygons of the ends by x and y. Their `InPoly` forms take a
//               polygon reference instead, and work where polygons overlap. `prepareMeshSearch` completes the query.
//   2. Search.  `beginX` returns a search, and `stepX` resumes it.
//   3. Read.    `finishMeshPath` makes the straight path, and `listCorridor` lists the polygons that it goes through.

import { corridorOf } from '../../algorithms/navmesh/corridor';
import { Dop, DopRoute } from '../../algorithms/navmesh/direction-oriented-pathfinding';
import { DirectionSelector } from '../../algorithms/navmesh/direction-selector';
import { pathCost } from '../../algorithms/navmesh/path-cost';
import { addPlanarGoal, addSubstituteGoals, distanceFromReachable } from '../../algorithms/navmesh/planar-goals';
import { Polyanya } from '../../algorithms/navmesh/polyanya';
import { makeStraightPath } from '../../algorithms/navmesh/straight-path';
import { truncateAtCost } from '../../algorithms/navmesh/truncation';
import { WavefrontSearch } from '../../algorithms/navmesh/weighted-region/wavefront-search';
import { List } from '../../core/list';
import { Records } from '../../core/records';
import { Mesh } from '../../domains/navmesh/mesh';
import { listPolysAround, locateInPoly } from '../../domains/navmesh/mesh-location';
import { locateInPlane } from '../../domains/navmesh/point-location';
import { PolyRef, refOf } from '../../domains/navmesh/poly-ref';
import { Shortcut } from '../../domains/shortcuts';
import { beginMeshQuery } from '../../search/begin-mesh-query';
import { leaseLocation } from '../../search/mesh-query';
import { MeshResult } from '../../search/mesh-result';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';

type PolyanyaSearch = DirectionSelector<Polyanya>;

// Stage 1: locate.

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
  return locateInPlane(mesh, x, y, reach, beginMeshQuery(context, mesh, within, maxCost));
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
  return locateInPoly(mesh, ref, x, y, beginMeshQuery(context, mesh, within, maxCost));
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
