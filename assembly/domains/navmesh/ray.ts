import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { Predicates } from '../../geometry/predicates';
import { Segment } from '../../geometry/segments';
import { Vec2 } from '../../geometry/vec2';
import { listPolysAround } from './mesh-location';
import { Poly } from './poly';

/**
 * Walks along a straight line from polygon to polygon, through portals only. It may graze walls, and along a border it pays
 * for the cheaper side. After `cast`, its x, y and other fields describe where the walk ended.
 */
@unmanaged
@final
export class Ray extends Vec2 {
  /** The cost of the walk, or Infinity if a wall stopped it. */
  cost: f64;
  /** How much of the line was walked. */
  fraction: f64;
  /** A wall that the line crosses by no more than this does not stop it. */
  tolerance: f64;
  poly: Poly;
  /** Working memory. */
  nearby: List<Poly>;

  /** Returns true if the walk reaches the x and y of `to`. `poly` contains `from`. */
  cast(poly: Poly, from: Vec2, to: Vec2): bool {
    const tolerance = this.tolerance;
    const length = from.distanceTo(to.x, to.y);
    let cost: f64 = 0;
    this.moveTo(from.x, from.y);
    this.poly = poly;
    this.fraction = 0;
    this.cost = Infinity;
    while ((1 - this.fraction) * length > tolerance) {
      const polys = listPolysAround(this.poly, this, tolerance, this.nearby);
      let best = none<Poly>();
      let farthest = this.fraction;
      for (let index: u32 = 0; index < polys.length; index++) {
        const each = polys.at(index);
        const exit = exitFraction(each, from, to, length, this.fraction, tolerance);
        const advances = (exit - this.fraction) * length > tolerance;
        const bestAdvances = (farthest - this.fraction) * length > tolerance;
        // Of two polygons that both take the walk forward, prefer the cheaper. Otherwise prefer the one that goes farther.
        if (advances && bestAdvances && each.cost !== best.cost ? each.cost > best.cost : exit <= farthest) continue;
        best = each;
        farthest = exit;
      }
      if (!exists(best)) return false;
      cost += (farthest - this.fraction) * length * best.cost;
      this.poly = best;
      this.fraction = farthest;
      this.moveTo(Segment.lerp(from.x, to.x, farthest), Segment.lerp(from.y, to.y, farthest));
    }
    this.moveTo(to.x, to.y);
    this.fraction = 1;
    this.cost = cost;
    return true;
  }

  /** Whether the walk ended in the given polygon, or within `radius` of a portal to it. */
  endsIn(poly: Poly, radius: f64): bool {
    return listPolysAround(this.poly, this, radius, this.nearby).includes(poly);
  }

  /** Returns the cost of the straight walk between points of two polygons, or Infinity if there is no such walk. */
  costBetween(poly: Poly, from: Vec2, lastPoly: Poly, to: Vec2): f64 {
    // Reaching the right x and y is not enough: the end may be on another floor, or behind a wall of no thickness.
    return this.cast(poly, from, to) && this.endsIn(lastPoly, this.tolerance) ? this.cost : Infinity;
  }
}

/**
 * Returns the fraction at which the line leaves a polygon. An edge that the line runs along does not count. Its ends
 * beyond `fraction` do, because the cost on its other side may change there.
 */
function exitFraction(poly: Poly, from: Vec2, to: Vec2, length: f64, fraction: f64, tolerance: f64): f64 {
  let exit: f64 = 1;
  let isEndOnLine = abs(Predicates.orient2d(from, to, poly.first)) <= tolerance * length;
  for (let index: u32 = 0; index < poly.count; index++) {
    const edge = poly.edgeAt(index);
    const isStartOnLine = isEndOnLine;
    isEndOnLine = abs(Predicates.orient2d(from, to, edge.next)) <= tolerance * length;
    if (isStartOnLine && isEndOnLine) {
      const first = Segment.project(from, to, edge.x, edge.y);
      const second = Segment.project(from, to, edge.next.x, edge.next.y);
      if ((first - fraction) * length > 2 * tolerance) exit = min(exit, first);
      if ((second - fraction) * length > 2 * tolerance) exit = min(exit, second);
      continue;
    }
    const after = Predicates.orient2d(edge, edge.next, to);
    if (after >= 0) continue;
    const before = Predicates.orient2d(edge, edge.next, from);
    if (after < before && -after > tolerance * edge.length) exit = min(exit, before / (before - after));
  }
  return exit;
}
