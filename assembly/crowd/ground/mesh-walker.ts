// Straight walks and wall queries on a mesh, made for the many short steps of a crowd. They follow portals only, so they work where
// polygons overlap.
//
// A walk leaves each polygon by the edge that starts on the right of its line and ends on the left. That takes one cross product for
// each vertex. Where rounding could decide the result, the walk takes a short hop with the tolerant, slower `Ray` instead.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { Ray } from '../../domains/navmesh/ray';
import { Segment } from '../../geometry/segments';
import { Vec2 } from '../../geometry/vec2';
import { Spot } from './places';

/** A step slides along at most this many walls, and then stops short of the next. */
const MAX_SLIDES: u32 = 2;
/** A step ends this fraction of the agent's radius from a wall, so that the next one starts clearly inside the mesh. */
const SKIN: f64 = 1.0e-4;
/** The length of a hop, as a multiple of the skin. */
const HOP: f64 = 64;
/** Rounding could make a walk circle a vertex, so it ends after this many polygons. */
const MAX_POLYS_PER_WALK: u32 = 1 << 20;

enum Walk {
  Arrived = 0,
  Stopped = 1,
  /** The line misses the polygon that it should start in. */
  Lost = 2,
}

@unmanaged
@final
export class MeshWalker {
  private skin: f64;
  private tolerance: f64;
  /** How much of its line the last walk covered, and the sum of each part's fraction times its cost. */
  private fraction: f64;
  private rate: f64;
  /** Where the last walk ended, and the wall that stopped it. */
  private poly: Poly;
  private wall: HalfEdge;
  private isWeighted: bool;
  private ray: Ray;
  private target: Vec2;
  private nearby: List<Poly>;

  static create(scope: AllocationScope): MeshWalker {
    const walker = scope.make<MeshWalker>();
    walker.nearby = scope.list<Poly>();
    walker.ray = scope.make<Ray>();
    walker.ray.nearby = walker.nearby;
    walker.target = scope.make<Vec2>();
    return walker;
  }

  configure(radius: f64, tolerance: f64, isWeighted: bool): void {
    this.tolerance = this.ray.tolerance = 4 * tolerance;
    this.skin = max(SKIN * radius, 4 * this.tolerance);
    this.isWeighted = isWeighted;
  }

  /** See `Ground.move`. A step that meets a wall is tried again with its end moved onto that wall's line. */
  @inline move(spot: Spot, dx: f64, dy: f64, normal: Vec2): bool {
    const outcome = this.walk(spot, spot.x + dx, spot.y + dy, false);
    if (outcome !== Walk.Arrived) return this.slide(spot, spot.x + dx, spot.y + dy, outcome, normal);
    this.place(spot, spot.x + dx, spot.y + dy);
    return false;
  }

  /** See `Ground.cast`. */
  cast(spot: Spot, x: f64, y: f64): f64 {
    let cost: f64 = 0;
    for (let length = spot.distanceTo(x, y); length > this.tolerance; length = spot.distanceTo(x, y)) {
      const outcome = this.walk(spot, x, y, this.isWeighted);
      const fraction = this.fraction;
      cost += length * (this.isWeighted ? this.rate : fraction);
      if (outcome === Walk.Arrived) break;
      const isGrazing = outcome === Walk.Lost || this.grazes(spot, x, y, length);
      this.place(spot, spot.x + (x - spot.x) * fraction, spot.y + (y - spot.y) * fraction);
      if (!isGrazing) return Infinity;
      cost += this.hop(spot, x, y);
      if (cost === Infinity) return cost;
      this.poly = polyOf(spot);
    }
    if (cost > 0) this.place(spot, x, y);
    return cost;
  }

  /** See `Ground.wallDistance`. */
  wallDistance(spot: Spot, limit: f64, normal: Vec2): f64 {
    const polys = this.nearby;
    let least = limit * limit;
    let nearest = none<HalfEdge>();
    polys.length = 0;
    polys.push(polyOf(spot));
    for (let next: u32 = 0; next < polys.length; next++) {
      const poly = polys.at(next);
      for (let side: u32 = 0; side < poly.count; side++) {
        const edge = poly.edgeAt(side);
        const ex = edge.next.x - edge.x;
        const ey = edge.next.y - edge.y;
        const px = spot.x - edge.x;
        const py = spot.y - edge.y;
        const lengthSquared = ex * ex + ey * ey;
        const height = ex * py - ey * px;
        // An edge that faces away from the spot lies behind one that has been looked at.
        if (height * height >= least * lengthSquared || (next > 0 && height < 0)) continue;
        const fraction = Segment.clamp((px * ex + py * ey) / lengthSquared);
        const squared = (px - ex * fraction) * (px - ex * fraction) + (py - ey * fraction) * (py - ey * fraction);
        if (squared >= least) continue;
        if (!edge.isPortal) {
          least = squared;
          nearest = edge;
          normal.moveTo(px - ex * fraction, py - ey * fraction);
        } else if (!polys.includes(edge.twin.poly)) {
          polys.push(edge.twin.poly);
        }
      }
    }
    if (!exists(nearest)) return limit;
    const distance = sqrt(least);
    if (distance > this.skin / 2) normal.moveTo(normal.x / distance, normal.y / distance);
    else setNormal(nearest, normal);
    return distance;
  }

  private slide(spot: Spot, x: f64, y: f64, outcome: Walk, normal: Vec2): bool {
    const reach = spot.distanceTo(x, y);
    let hasMetWall = false;
    for (let slides: u32 = 0; outcome === Walk.Stopped && slides <= MAX_SLIDES; slides++) {
      const wall = this.wall;
      hasMetWall = true;
      setNormal(wall, normal);
      if (slides < MAX_SLIDES) {
        const depth = (wall.x - x) * normal.x + (wall.y - y) * normal.y + this.skin;
        x += normal.x * depth;
        y += normal.y * depth;
      }
      const kept = slides < MAX_SLIDES ? min(reach / spot.distanceTo(x, y), 1.0) : 0.75 * this.fraction;
      x = spot.x + (x - spot.x) * kept;
      y = spot.y + (y - spot.y) * kept;
      outcome = this.walk(spot, x, y, false);
    }
    if (outcome === Walk.Arrived) this.place(spot, x, y);
    else if (outcome === Walk.Lost) this.moveInwards(spot, min(reach, this.skin));
    return hasMetWall;
  }

  /** Moves a spot that lies on the border of its polygon towards the middle. */
  private moveInwards(spot: Spot, length: f64): void {
    const centre = this.target;
    polyOf(spot).getCentre(centre);
    const fraction = min(length / spot.distanceTo(centre.x, centre.y), 0.5);
    spot.moveTo(spot.x + (centre.x - spot.x) * fraction, spot.y + (centre.y - spot.y) * fraction);
  }

  @inline private place(spot: Spot, x: f64, y: f64): void {
    spot.moveTo(x, y);
    spot.cell = changetype<usize>(this.poly);
  }

  /** Whether the line only touches the wall that has stopped it. */
  private grazes(from: Vec2, x: f64, y: f64, length: f64): bool {
    const wall = this.wall;
    const dx = x - from.x;
    const dy = y - from.y;
    const first = abs(dx * (wall.y - from.y) - dy * (wall.x - from.x));
    const second = abs(dx * (wall.next.y - from.y) - dy * (wall.next.x - from.x));
    return min(first, second) <= this.tolerance * length || (1 - this.fraction) * length <= this.skin;
  }

  /** Moves the spot a little way towards (x, y). Returns the cost, or Infinity if a wall is in the way. */
  private hop(spot: Spot, x: f64, y: f64): f64 {
    const ray = this.ray;
    const fraction = min((HOP * this.skin) / spot.distanceTo(x, y), 1.0);
    this.target.moveTo(Segment.lerp(spot.x, x, fraction), Segment.lerp(spot.y, y, fraction));
    if (!ray.cast(polyOf(spot), spot, this.target)) return Infinity;
    spot.moveTo(ray.x, ray.y);
    spot.cell = changetype<usize>(ray.poly);
    return ray.cost;
  }

  /** Follows the line from a spot to (x, y), and leaves the spot where it is. */
  private walk(from: Spot, x: f64, y: f64, addsCosts: bool): Walk {
    const fromX = from.x;
    const fromY = from.y;
    const dx = x - fromX;
    const dy = y - fromY;
    let poly = polyOf(from);
    let outcome = Walk.Lost;
    let fraction: f64 = 0;
    let rate: f64 = 0;
    for (let steps = MAX_POLYS_PER_WALK; steps; steps--) {
      const exit = MeshWalker.findExit(poly, fromX, fromY, dx, dy);
      if (!exists(exit)) break;
      const ex = exit.next.x - exit.x;
      const ey = exit.next.y - exit.y;
      const after = ex * (y - exit.y) - ey * (x - exit.x);
      // If the line runs along the edge, the sign of `after` is mere rounding. So the end is also compared with the edge's two vertices.
      const pastStart = dx * (x - exit.x) + dy * (y - exit.y);
      const pastEnd = dx * (x - exit.next.x) + dy * (y - exit.next.y);
      if (after >= 0 ? pastStart <= 0 || pastEnd <= 0 : pastStart < 0 && pastEnd < 0) {
        rate += (1 - fraction) * poly.cost;
        fraction = 1;
        outcome = Walk.Arrived;
        break;
      }
      if (addsCosts || !exit.isPortal) {
        const before = ex * (fromY - exit.y) - ey * (fromX - exit.x);
        let reached = before > 0 ? before / (before - after) : 0.0;
        if (after >= 0) reached = max(1 - min(pastStart, pastEnd) / (dx * dx + dy * dy), 0.0);
        rate += (reached - fraction) * poly.cost;
        fraction = reached;
      }
      if (!exit.isPortal) {
        this.wall = exit;
        outcome = Walk.Stopped;
        break;
      }
      poly = exit.twin.poly;
    }
    this.poly = outcome === Walk.Lost ? polyOf(from) : poly;
    this.fraction = outcome === Walk.Lost ? 0.0 : fraction;
    this.rate = outcome === Walk.Lost ? 0.0 : rate;
    return outcome;
  }

  /** The loop has no branch that depends on the line, since those would be hard to predict. */
  @inline private static findExit(poly: Poly, x: f64, y: f64, dx: f64, dy: f64): HalfEdge {
    let previous = poly.edgeAt(poly.count - 1);
    let wasLeft = <u32>(dx * (previous.y - y) > dy * (previous.x - x));
    let exit: usize = 0;
    for (let side: u32 = 0; side < poly.count; side++) {
      const edge = poly.edgeAt(side);
      const isLeft = <u32>(dx * (edge.y - y) > dy * (edge.x - x));
      exit = select<usize>(changetype<usize>(previous), exit, isLeft > wasLeft);
      previous = edge;
      wasLeft = isLeft;
    }
    return changetype<HalfEdge>(exit);
  }
}

export function polyOf(spot: Spot): Poly {
  return changetype<Poly>(spot.cell);
}

function setNormal(wall: HalfEdge, normal: Vec2): void {
  const length = wall.length;
  normal.moveTo((wall.y - wall.next.y) / length, (wall.next.x - wall.x) / length);
}
