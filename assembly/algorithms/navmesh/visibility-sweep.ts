// Finds what is visible from one point, the root. It follows cones from polygon to polygon, and narrows them at each portal.
// Polyanya and the visibility graphs are built on it.
//
// The sides of a cone are rays through vertices, never through computed points, so every decision is exact. A cone includes
// its sides and always has some width. A line that only squeezes between two corners is found as a path by way of them.
//
// The `Visitor` is told what comes into view:
//   seeCorner(edge)              a corner is visible. The same one may be reported again
//   seePoly(poly, right, left)   the part of a polygon between two rays is visible. Returns the tags for `HalfEdge.isOpen`
//   skips(poly)                  whether to ignore this polygon, which contains the root
//   pass(edge, right, left)      a cone goes on into the polygon of this edge

import { exists } from '../../core/memory';
import { Records } from '../../core/records';
import { Corner } from '../../domains/navmesh/corner';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { Predicates } from '../../geometry/predicates';
import { Vec2 } from '../../geometry/vec2';

/** A cone that enters a polygon by `edge`. `right` and `left` are its sides: see `ConeRay`. */
@unmanaged
@final
export class Cone {
  /** The cost of the path to the root. Only Polyanya sets this and `root`. */
  rootCost: f64;
  root: Vec2;
  edge: HalfEdge;
  right: usize;
  left: usize;
}

/**
 * A side of a cone, packed into one word. It is the address of a point that the ray from the root goes through. With
 * the low bit set, the ray instead points directly away from that point. 0 means that the cone has no limit on that
 * side.
 */
export class ConeRay {
  @inline static through(point: Vec2): usize {
    return changetype<usize>(point);
  }

  @inline static awayFrom(point: Vec2): usize {
    return changetype<usize>(point) | 1;
  }

  @inline static pointOf(ray: usize): Vec2 {
    return changetype<Vec2>(ray & ~1);
  }

  @inline static signOf(ray: usize): f64 {
    return <f64>(1 - ((<i32>ray & 1) << 1));
  }

  /** Positive for a point on the left of the ray. */
  @inline static turn(root: Vec2, ray: usize, point: Vec2): f64 {
    return Predicates.orient2d(root, ConeRay.pointOf(ray), point) * ConeRay.signOf(ray);
  }
}

/** Whether a point lies between two rays, or within `tolerance` of that. */
export function isInCone(root: Vec2, right: usize, left: usize, x: f64, y: f64, tolerance: f64): bool {
  if (right && distanceLeftOf(root, right, x, y) < -tolerance) return false;
  return !left || distanceLeftOf(root, left, x, y) <= tolerance;
}

function distanceLeftOf(root: Vec2, ray: usize, x: f64, y: f64): f64 {
  const point = ConeRay.pointOf(ray);
  const area = Predicates.orient2dAt(root.x, root.y, point.x, point.y, x, y) * ConeRay.signOf(ray);
  return area === 0 ? 0.0 : area / point.distanceTo(root.x, root.y);
}

export class VisibilitySweep {
  /** For a visitor that wants the whole view: its `pass` puts each cone aside with this, and `finish` follows them. */
  @inline static defer(cones: Records<Cone>, edge: HalfEdge, right: usize, left: usize): void {
    const cone = cones.at(cones.add());
    cone.edge = edge;
    cone.right = right;
    cone.left = left;
  }

  /** Follows the deferred cones to their ends. Returns the number of polygons that they crossed. */
  static finish<Visitor>(visitor: Visitor, root: Vec2, cones: Records<Cone>): u32 {
    let crossed: u32 = 0;
    for (; !cones.isEmpty; crossed++) {
      const cone = cones.pop();
      VisibilitySweep.crossPoly(visitor, root, cone.edge, cone.right, cone.left);
    }
    return crossed;
  }

  /** Follows a cone across the polygon that it enters by `entry`. */
  @inline static crossPoly<Visitor>(visitor: Visitor, root: Vec2, entry: HalfEdge, right: usize, left: usize): void {
    const closedTags = visitor.seePoly(entry.poly, right, left);
    let edge = entry.next;
    let end = edge.next;
    for (; end !== entry; edge = end, end = end.next) {
      const turn = ConeRay.turn(root, right, end);
      if (turn > 0) break;
      if (turn === 0 && VisibilitySweep.mayBend(edge, end, closedTags)) visitor.seeCorner(end);
    }
    for (let isPast = false; edge !== entry; edge = end, end = end.next) {
      const turn = end === entry ? 1.0 : ConeRay.turn(root, left, end);
      if (!isPast && edge.isOpen(closedTags)) visitor.pass(edge.twin, right, turn < 0 ? ConeRay.through(end) : left);
      if (turn > 0) break;
      if (VisibilitySweep.mayBend(edge, end, closedTags)) visitor.seeCorner(end);
      right = ConeRay.through(end);
      isPast = turn === 0;
    }
  }

  /** A path can bend at a corner only if one of the two edges there is an open portal. */
  @inline static mayBend(arriving: HalfEdge, leaving: HalfEdge, closedTags: u32): bool {
    return <bool>(<u32>leaving.isCorner & (<u32>arriving.isOpen(closedTags) | <u32>leaving.isOpen(closedTags)));
  }

  /** Looks around from a root that `poly` contains. At most one of `right` and `left` may limit the view. */
  static fromInside<Visitor>(visitor: Visitor, root: Vec2, poly: Poly, right: usize, left: usize): void {
    if (visitor.skips(poly)) return;
    const ray = right | left;
    const sign = right ? 1.0 : -1.0;
    const closedTags = visitor.seePoly(poly, right, left);
    let edge = poly.first;
    let before = ray ? ConeRay.turn(root, ray, edge) * sign : 1.0;
    do {
      const end = edge.next;
      const after = ray ? ConeRay.turn(root, ray, end) * sign : 1.0;
      if (after >= 0 && VisibilitySweep.mayBend(edge, end, closedTags)) visitor.seeCorner(end);
      if (edge.isOpen(closedTags) && (before > 0 || after > 0) && Predicates.orient2d(root, edge, end) > 0)
        visitor.pass(edge.twin, before < 0 ? ray : ConeRay.through(edge), after < 0 ? ray : ConeRay.through(end));
      before = after;
      edge = end;
    } while (edge !== poly.first);
  }

  /** Looks from a corner along the lines that are tangent to it. They fill what it hides from the far ends of its two walls. */
  static alongTangents<Visitor>(visitor: Visitor, corner: Corner): void {
    VisibilitySweep.aroundCorner(visitor, corner, corner.arriving, -1);
    VisibilitySweep.aroundCorner(visitor, corner, corner.leaving.next, 1);
  }

  /**
   * Looks into the area that a corner hides from `from`. `bend` is the result of `Corner.bendFrom`, and with NaN the
   * sweep looks in all directions.
   */
  static aroundCorner<Visitor>(visitor: Visitor, corner: Corner, from: Vec2, bend: f64): void {
    const root = corner.leaving;
    const ray = ConeRay.awayFrom(from);
    if (bend > 0) {
      for (let edge = corner.arriving.next; ; edge = edge.twin.next) {
        const isLast = !edge.isPortal || ConeRay.turn(root, ray, edge.next) <= 0;
        VisibilitySweep.fromInside(visitor, root, edge.poly, isLast ? ray : 0, 0);
        if (isLast) return;
      }
    }
    for (let edge = root; exists(edge); edge = edge.previous.twin) {
      const isLast = bend < 0 && ConeRay.turn(root, ray, edge.previous) >= 0;
      VisibilitySweep.fromInside(visitor, root, edge.poly, 0, isLast ? ray : 0);
      if (isLast) return;
    }
  }
}
