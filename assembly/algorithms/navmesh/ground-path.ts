// The last stage of a query on a 3D mesh: gives the path its heights. Each leg is followed across the polygons, to learn which
// sheets it lies on, and gets a point wherever the slope of their surface changes.
import { exists, none } from '../../core/memory';
import { Records } from '../../core/records';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { heightOn } from '../../domains/navmesh3d/ground-locator';
import { HeightSample, Sheet } from '../../domains/navmesh3d/sheet';
import { F64Pair } from '../../geometry/pair';
import { Predicates } from '../../geometry/predicates';
import { distanceToSegment, Segment } from '../../geometry/segments';
import { NO_EDGE } from '../../geometry/triangulation';
import { Vec2 } from '../../geometry/vec2';
import { Vec3 } from '../../geometry/vec3';
import { PathPoint } from '../../search/mesh-result';
import { SearchContext } from '../../search/search-context';
import { leaseRay } from './path-cost';

/** Rounding to the lattice bends a straight wall by up to a few units. Such a bend is no corner of a path. */
const STRAIGHT_UNITS: f64 = 4;

@unmanaged
@final
export class GroundPoint extends Vec3 {
  /** The id of the link that leads from here to the next point, or 0. */
  linkId: f64;
}

@unmanaged
@final
export class GroundPath {
  /** How far a line between two points may be from the surface. With Infinity, only corners get a point. */
  private tolerance: f64;
  private points: Records<GroundPoint>;
  private samples: Records<HeightSample>;
  /** The sheet on which the last sample was traced, or 0. */
  private lastSheet: usize;
  /** A half-edge of that sheet's surface near the last sample, or NO_EDGE. */
  private lastEdge: u32;
  private context: SearchContext;

  /** Sets `points` to those of the context's path. */
  static make(context: SearchContext, tolerance: f64, points: Records<GroundPoint>): void {
    const scratch = context.scratch;
    const mark = scratch.mark;
    points.clear();
    const tracer = scratch.make<GroundPath>();
    tracer.tolerance = tolerance;
    tracer.points = points;
    tracer.samples = scratch.records<HeightSample>();
    tracer.context = context;
    tracer.trace(context.meshResult.path);
    scratch.release(mark);
  }

  private trace(path: Records<PathPoint>): void {
    const points = this.points;
    const start = path.at(path.first);
    const straightness = STRAIGHT_UNITS * changetype<Sheet>(start.edge.poly.sheet).unit;
    this.addPoint(start.x, start.y, heightOn(start.edge.poly, start));
    for (let offset = path.first; offset < path.last; offset += path.size) {
      const from = path.at(offset);
      const to = path.at(offset + path.size);
      if (exists(from.linkEntry)) {
        points.at(points.last).linkId = <f64>from.linkEntry.link.id;
        this.lastEdge = NO_EDGE;
        this.addPoint(to.x, to.y, heightOn(to.edge.poly, to));
      } else if (from.x !== to.x || from.y !== to.y) {
        const corner = points.last;
        if (this.tolerance < Infinity) this.addSlopeChanges(from, to);
        // On a seam, the two sheets may differ a little in height. That of the point's own polygon counts.
        const isSampled = !this.samples.isEmpty && this.lastSheet === to.edge.poly.sheet;
        this.addPoint(to.x, to.y, isSampled ? this.samples.at(this.samples.last).z : heightOn(to.edge.poly, to));
        if (this.isNeedless(corner, straightness)) points.remove(corner);
      }
    }
    if (points.last > points.first && this.isRepeated(points.last, straightness)) {
      const isFirstLeg = points.last - points.size === points.first;
      if (!isFirstLeg && !points.at(points.last - 2 * points.size).linkId) points.remove(points.last - points.size);
    }
  }

  /** Whether a point is only a rounding error away from the one before it. */
  private isRepeated(offset: u32, straightness: f64): bool {
    const before = this.points.at(offset - this.points.size);
    return !before.linkId && before.distanceTo(this.points.at(offset).x, this.points.at(offset).y) <= straightness;
  }

  /** Whether the path goes straight on at a point, both as seen from above and in height. */
  private isNeedless(offset: u32, straightness: f64): bool {
    const points = this.points;
    if (offset === points.first || points.at(offset - points.size).linkId) return false;
    const before = points.at(offset - points.size);
    const point = points.at(offset);
    const after = points.at(offset + points.size);
    if (!(distanceToSegment(before, after, point) <= straightness)) return false;
    const height = Segment.lerp(before.z, after.z, Segment.clamp(Segment.project(before, after, point.x, point.y)));
    return abs(height - point.z) <= 0.5 * this.tolerance || this.isRepeated(offset, straightness);
  }

  private addPoint(x: f64, y: f64, z: f64): void {
    const point = this.points.at(this.points.add());
    point.set(x, y, z);
    point.linkId = 0;
  }

  /** Keeps the range of slopes that pass close to every sample since the last point. A sample outside it needs a new point. */
  private addSlopeChanges(from: PathPoint, to: PathPoint): void {
    const samples = this.samples;
    this.takeSamples(from, to);
    let anchorFraction: f64 = 0;
    let anchorZ = this.points.at(this.points.last).z;
    let last = none<HeightSample>();
    // Minus the lowest slope, and the highest.
    let limits = f64x2.splat(Infinity);
    for (let offset = samples.first; offset < samples.end; offset += samples.size) {
      const sample = samples.at(offset);
      if (sample.fraction <= (exists(last) ? last.fraction : 0.0) + 1.0e-9) continue;
      const rise = sample.z - anchorZ;
      const run = sample.fraction - anchorFraction;
      if (v128.any_true(f64x2.gt(F64Pair.of(-rise, rise), f64x2.mul(limits, f64x2.splat(run))))) {
        anchorFraction = last.fraction;
        anchorZ = last.z;
        limits = f64x2.splat(Infinity);
        this.addPoint(Segment.lerp(from.x, to.x, anchorFraction), Segment.lerp(from.y, to.y, anchorFraction), anchorZ);
      }
      const scale = 1 / (sample.fraction - anchorFraction);
      const slopes = F64Pair.of(anchorZ - sample.z + this.tolerance, sample.z - anchorZ + this.tolerance);
      limits = f64x2.pmin(limits, f64x2.mul(slopes, f64x2.splat(scale)));
      last = sample;
    }
  }

  private takeSamples(from: PathPoint, to: PathPoint): void {
    let poly = from.edge.poly;
    let sheet = poly.sheet;
    let entered: f64 = 0;
    let near = sheet === this.lastSheet ? this.lastEdge : NO_EDGE;
    this.samples.clear();
    this.lastSheet = 0;
    // On the sheet that the leg stays on to its end, the polygons no longer matter.
    const endSheet = to.edge.poly.sheet;
    const finalSheet = changetype<Sheet>(endSheet).keepsWalk(from, to) ? endSheet : 0;
    while (sheet !== finalSheet) {
      const exit = exitOf(poly, from, to);
      if (!exists(exit)) break;
      const before = Predicates.orient2d(from, to, exit);
      const isPast = before
        ? Predicates.orient2d(exit, exit.next, to) >= 0
        : Segment.project(from, to, exit.x, exit.y) >= 1;
      if (isPast) break;
      poly = before ? (exit.isPortal ? exit.twin.poly : none<Poly>()) : polyAhead(exit, to);
      // If `to` is only a rounding error away from this polygon, the polygon ahead may be this one again.
      if (poly === exit.poly) poly = none<Poly>();
      if (exists(poly) && poly.sheet === sheet) continue;
      const along = before ? before / (before - Predicates.orient2d(from, to, exit.next)) : 0.0;
      const fraction = max(Segment.project(from, to, exit.xAt(along), exit.yAt(along)), entered);
      if (fraction > entered) changetype<Sheet>(sheet).traceHeights(from, to, entered, fraction, near, this.samples);
      if (!exists(poly)) {
        this.sampleWithRays(exit.poly, from, to, fraction);
        return;
      }
      entered = fraction;
      sheet = poly.sheet;
      near = NO_EDGE;
    }
    this.lastEdge = changetype<Sheet>(sheet).traceHeights(from, to, entered, 1, near, this.samples);
    this.lastSheet = sheet;
  }

  /** For the rest of a leg that rounding has moved just across a wall, at the fraction `stopped` in `poly`. */
  private sampleWithRays(poly: Poly, from: Vec2, to: Vec2, stopped: f64): void {
    const sheet = changetype<Sheet>(poly.sheet);
    const scratch = this.context.scratch;
    const mark = scratch.mark;
    const ray = leaseRay(scratch, this.context.meshQuery.mesh);
    const here = scratch.make<Vec2>();
    const next = scratch.make<Vec2>();
    const step = max(1 / 1024.0, (sheet.unit * 16384) / from.distanceTo(to.x, to.y));
    ray.tolerance = max(4 * ray.tolerance, sheet.unit / 4);
    for (let fraction = stopped; fraction < 1; fraction += step) {
      here.moveTo(Segment.lerp(from.x, to.x, fraction), Segment.lerp(from.y, to.y, fraction));
      next.moveTo(Segment.lerp(from.x, to.x, fraction + step), Segment.lerp(from.y, to.y, fraction + step));
      ray.cast(poly, here, next);
      poly = ray.poly;
      const sample = this.samples.at(this.samples.add());
      sample.fraction = min(fraction + step, 1.0);
      sample.z = heightOn(poly, ray);
    }
    scratch.release(mark);
  }
}

/** Returns the edge by which a line leaves a polygon that it touches. If it leaves at a vertex, that is the edge's start. */
function exitOf(poly: Poly, from: Vec2, to: Vec2): HalfEdge {
  let farthest = none<HalfEdge>();
  let edge = poly.first;
  let before = Predicates.orient2d(from, to, edge);
  do {
    const after = Predicates.orient2d(from, to, edge.next);
    if (before < 0 && after > 0) return edge;
    if (
      before === 0 &&
      (!exists(farthest) || (edge.x - farthest.x) * (to.x - from.x) + (edge.y - farthest.y) * (to.y - from.y) > 0)
    )
      farthest = edge;
    before = after;
    edge = edge.next;
  } while (edge !== poly.first);
  return farthest;
}

/** Of the polygons around the start of an edge, returns the one in the direction of `to`, or none. */
function polyAhead(start: HalfEdge, to: Vec2): Poly {
  let first = start;
  do first = first.isPortal ? first.twin.next : first;
  while (first.isPortal && first !== start);
  let edge = first;
  do {
    const previous = edge.previous;
    const side = Predicates.orient2d(edge, edge.next, to);
    const isAlong =
      side === 0 && (to.x - edge.x) * (edge.next.x - edge.x) + (to.y - edge.y) * (edge.next.y - edge.y) > 0;
    const other = Predicates.orient2d(previous, edge, to);
    if (isAlong || (side >= 0 && other >= 0)) return edge.poly;
    edge = previous.twin;
  } while (exists(edge) && edge !== first);
  return none<Poly>();
}
