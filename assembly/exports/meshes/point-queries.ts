// Point queries in the plane. They use only the context's scratch, and leave its query as it is. Those that find a point
// write it to `output`.

import { Clearance, Fit } from '../../algorithms/navmesh/clearance';
import { moveAlong } from '../../algorithms/navmesh/move-along';
import { raycast } from '../../algorithms/navmesh/raycast';
import { create, destroy, exists, none } from '../../core/memory';
import { Mesh } from '../../domains/navmesh/mesh';
import { MeshLocation } from '../../domains/navmesh/mesh-location';
import { findNearestPoly, locateInPlane } from '../../domains/navmesh/point-location';
import { Poly } from '../../domains/navmesh/poly';
import { float32ErrorAt } from '../../domains/navmesh/precision';
import { pickRandomPoint } from '../../domains/navmesh/random-point';
import { nudgeOffThinWall } from '../../domains/navmesh/thin-walls';
import { Vec2 } from '../../geometry/vec2';
import { leaseLocation } from '../../search/mesh-query';
import { SearchContext } from '../../search/search-context';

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
