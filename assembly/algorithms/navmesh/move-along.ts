// Moves a point towards a target and slides it along the walls that it meets, as a player's controller needs.
//
// The point always takes the direction in which its distance from the target falls fastest, and stops where none lowers it. It
// also stops where it would get farther from its start than the target is, which a slide along a second wall could otherwise do.
// It follows portals only, so it works where polygons overlap. It takes no links.

import { exists, none } from '../../core/memory';
import { Mesh } from '../../domains/navmesh/mesh';
import { listPolysAround, MeshLocation } from '../../domains/navmesh/mesh-location';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { Ray } from '../../domains/navmesh/ray';
import { distanceToSegment, Segment } from '../../geometry/segments';
import { Vec2 } from '../../geometry/vec2';
import { Scratch } from '../../search/scratch';
import { leaseRay } from './path-cost';

/** Sets `end` to where the move ends, and returns a polygon that contains it. `from` must have a polygon. */
export function moveAlong(scratch: Scratch, mesh: Mesh, from: MeshLocation, to: Vec2, end: Vec2): Poly {
  const mark = scratch.mark;
  const ray = leaseRay(scratch, mesh);
  const point = scratch.make<Vec2>();
  let best = none<Poly>();
  // A start on a wall of no thickness belongs to both sides, and the side that gets closer counts.
  for (let index: u32 = 0; index < from.polys.length; index++) {
    point.moveTo(from.x, from.y);
    const poly = moveOntoMesh(ray, slideTowards(mesh, ray, from.polys.at(index), from, point, to), point);
    if (exists(best) && point.distanceTo(to.x, to.y) >= end.distanceTo(to.x, to.y) - mesh.tolerance) continue;
    best = poly;
    end.moveTo(point.x, point.y);
  }
  scratch.release(mark);
  return best;
}

/** Moves `point`, which starts at `from` in `poly`. Returns the polygon that it ends in, to within the tolerance. */
function slideTowards(mesh: Mesh, ray: Ray, poly: Poly, from: Vec2, point: Vec2, to: Vec2): Poly {
  const reach = from.distanceTo(to.x, to.y);
  // The distance only falls, so no wall is followed more than once in each direction.
  for (let slides: u32 = 0; slides <= 2 * mesh.edgeCount; slides++) {
    const hasArrived = ray.cast(poly, point, to);
    point.moveTo(ray.x, ray.y);
    const wall = hasArrived ? none<HalfEdge>() : findSteepestWall(ray, to);
    if (!exists(wall)) return ray.poly;
    const fraction = Segment.clamp(Segment.project(wall, wall.next, to.x, to.y));
    point.moveTo(wall.xAt(fraction), wall.yAt(fraction));
    poly = wall.poly;
    if (from.distanceTo(point.x, point.y) <= reach + mesh.tolerance) continue;
    moveBackWithin(wall, from, reach, fraction, point);
    break;
  }
  return poly;
}

/** Moves `point`, which is at `fraction` of a wall, along that wall until it is within `reach` of `from`. */
function moveBackWithin(wall: HalfEdge, from: Vec2, reach: f64, fraction: f64, point: Vec2): void {
  const foot = Segment.project(wall, wall.next, from.x, from.y);
  const height = from.distanceTo(wall.x + (wall.next.x - wall.x) * foot, wall.y + (wall.next.y - wall.y) * foot);
  const halfChord = sqrt(max(reach * reach - height * height, 0.0)) / wall.length;
  const last = Segment.clamp(foot + copysign(halfChord, fraction - foot));
  point.moveTo(wall.xAt(last), wall.yAt(last));
}

/** Of the walls at the point where the ray has stopped, returns the one that leads most directly towards `to`, or none. */
function findSteepestWall(ray: Ray, to: Vec2): HalfEdge {
  const margin = 2 * ray.tolerance;
  const polys = listPolysAround(ray.poly, ray, margin, ray.nearby);
  let steepest = none<HalfEdge>();
  let greatest: f64 = 0;
  for (let index: u32 = 0; index < polys.length; index++) {
    for (let side: u32 = 0; side < polys.at(index).count; side++) {
      const wall = polys.at(index).edgeAt(side);
      if (wall.isPortal || distanceToSegment(wall, wall.next, ray) > margin) continue;
      const here = Segment.project(wall, wall.next, ray.x, ray.y);
      const foot = Segment.project(wall, wall.next, to.x, to.y);
      const travel = abs(Segment.clamp(foot) - Segment.clamp(here)) * wall.length;
      const along = abs(foot - here) * wall.length;
      if (travel <= margin || along <= greatest) continue;
      greatest = along;
      steepest = wall;
    }
  }
  return steepest;
}

/** Rounding may have left the point just outside `poly`. Returns a polygon that contains it, after moving it if none does. */
function moveOntoMesh(ray: Ray, poly: Poly, point: Vec2): Poly {
  const polys = listPolysAround(poly, point, 2 * ray.tolerance, ray.nearby);
  for (let index: u32 = 0; index < polys.length; index++)
    if (polys.at(index).contains(point.x, point.y)) return polys.at(index);
  poly.getClosestPoint(point.x, point.y, point);
  poly.moveInside(point);
  return poly;
}
