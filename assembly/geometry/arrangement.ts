// Overlays line segments in a box, and triangulates the result. The segments cut the box into faces.
//
// Coordinates are integers from 0 to 2^20. Crossings are handled by snap rounding (Hobby, 1999): each end and each crossing marks
// the unit square around an integer point as hot, and every segment is bent through the centres of the hot squares that it
// meets. No new crossings can arise from that, and a horizontal or vertical segment stays straight.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { sort } from '../core/sort';
import { Edge, FRAME_VERTICES, NO_EDGE, Triangulation } from './triangulation';

/** A sort key holds a position along a segment above the index of a point. */
const POINT_INDEX_BITS: u64 = 22;

/** Its x never decreases. */
@unmanaged
@final
class LatticeSegment {
  x: i64;
  y: i64;
  dx: i64;
  dy: i64;

  /** Positive for a point on the left. */
  @inline sideOf(x: i64, y: i64): i64 {
    return this.dx * (y - this.y) - this.dy * (x - this.x);
  }

  /** Whether it meets the hot square of a point within its range of x. A square includes only its left and lower sides. */
  @inline meetsSquare(x: i64, y: i64): bool {
    if ((y - this.y) * (y - this.y - this.dy) > 0) return false;
    const side = 2 * this.sideOf(x, y);
    const limit = this.dx + abs(this.dy);
    return abs(side) < limit || (this.dy < 0 && side === limit);
  }
}

@unmanaged
@final
export class Arrangement {
  mesh: Triangulation;
  /** After `findFaces`: the face of each triangle, and the largest triangle of each face. */
  faces: List<u32>;
  largest: List<u32>;
  private left: f64;
  private bottom: f64;
  private right: f64;
  private top: f64;
  private segments: Records<LatticeSegment>;
  /** The hot points, each as x above y. */
  private points: List<u64>;
  private chain: List<u64>;
  private stack: List<u32>;

  static create(scope: AllocationScope): Arrangement {
    const arrangement = scope.make<Arrangement>();
    arrangement.mesh = Triangulation.create(scope);
    arrangement.faces = scope.list<u32>();
    arrangement.largest = scope.list<u32>();
    arrangement.segments = scope.records<LatticeSegment>();
    arrangement.points = scope.list<u64>();
    arrangement.chain = scope.list<u64>();
    arrangement.stack = scope.list<u32>();
    return arrangement;
  }

  reset(left: i32, bottom: i32, right: i32, top: i32): void {
    this.left = left;
    this.bottom = bottom;
    this.right = right;
    this.top = top;
    this.segments.clear();
    this.mesh.reset(left, bottom, right, top);
  }

  /** Adds the part of a segment that lies in the box, with its ends rounded. */
  add(x: f64, y: f64, toX: f64, toY: f64): void {
    if (x > toX || (x === toX && y > toY)) {
      this.add(toX, toY, x, y);
      return;
    }
    if (toX < this.left || x > this.right || max(y, toY) < this.bottom || min(y, toY) > this.top) return;
    const dx = toX - x;
    const dy = toY - y;
    let first: f64 = dx ? max((this.left - x) / dx, 0.0) : 0.0;
    let last: f64 = dx ? min((this.right - x) / dx, 1.0) : 1.0;
    if (dy) {
      first = max(first, ((dy > 0 ? this.bottom : this.top) - y) / dy);
      last = min(last, ((dy > 0 ? this.top : this.bottom) - y) / dy);
    }
    if (first > last) return;
    const segment = this.segments.at(this.segments.add());
    segment.x = roundInto(x + dx * first, this.left, this.right);
    segment.y = roundInto(y + dy * first, this.bottom, this.top);
    segment.dx = roundInto(x + dx * last, this.left, this.right) - segment.x;
    segment.dy = roundInto(y + dy * last, this.bottom, this.top) - segment.y;
    if (!segment.dx && !segment.dy) this.segments.pop();
  }

  @inline get segmentCount(): u32 {
    return (this.segments.end - this.segments.first) / this.segments.size;
  }

  /** For segments that are known not to cross. */
  triangulateUncrossed(): void {
    const segments = this.segments;
    const ends = this.stack;
    ends.length = 0;
    for (let offset = segments.first; offset < segments.end; offset += segments.size) {
      const segment = segments.at(offset);
      ends.push(this.mesh.insert(<f64>segment.x, <f64>segment.y));
      ends.push(this.mesh.insert(<f64>(segment.x + segment.dx), <f64>(segment.y + segment.dy)));
    }
    for (let index: u32 = 0; index < ends.length; index += 2) this.mesh.constrain(ends.at(index), ends.at(index + 1));
    this.findFaces();
  }

  triangulate(): void {
    const segments = this.segments;
    const points = this.points;
    this.findHotPoints();
    for (let index: u32 = 0; index < points.length; index++)
      this.mesh.insert(<f64>(points.at(index) >> 32), <f64>(<u32>points.at(index)));
    for (let offset = segments.first; offset < segments.end; offset += segments.size)
      this.constrainThroughHotPoints(segments.at(offset));
    this.findFaces();
  }

  /** One coordinate of a point well inside a face: the centre of its largest triangle. Pass `mesh.xs` or `mesh.ys`. */
  centreOf(face: u32, coordinates: List<f64>): f64 {
    const first = 3 * this.largest.at(face);
    let sum: f64 = 0;
    for (let edge = first; edge < first + 3; edge++) sum += coordinates.at(this.mesh.origins.at(edge));
    return sum / 3;
  }

  private findHotPoints(): void {
    const segments = this.segments;
    const points = this.points;
    points.length = 0;
    for (let offset = segments.first; offset < segments.end; offset += segments.size) {
      const segment = segments.at(offset);
      this.addPoint(segment.x, segment.y);
      this.addPoint(segment.x + segment.dx, segment.y + segment.dy);
      for (let earlier = segments.first; earlier < offset; earlier += segments.size) {
        const other = segments.at(earlier);
        if (<u32>(other.x <= segment.x + segment.dx) & <u32>(segment.x <= other.x + other.dx))
          this.addCrossing(segment, other);
      }
    }
    sort(points);
    let kept: u32 = 0;
    for (let index: u32 = 0; index < points.length; index++)
      if (!kept || points.at(kept - 1) !== points.at(index)) points.set(kept++, points.at(index));
    points.length = kept;
  }

  @inline private addPoint(x: i64, y: i64): void {
    this.points.push(((<u64>x) << 32) | <u64>y);
  }

  @inline private addCrossing(segment: LatticeSegment, other: LatticeSegment): void {
    const before = other.sideOf(segment.x, segment.y);
    const after = other.sideOf(segment.x + segment.dx, segment.y + segment.dy);
    if ((before ^ after) >= 0) return;
    if ((segment.sideOf(other.x, other.y) ^ segment.sideOf(other.x + other.dx, other.y + other.dy)) >= 0) return;
    const whole = abs(before - after);
    this.addPoint(
      roundAlong(segment.x, segment.dx, abs(before), whole),
      roundAlong(segment.y, segment.dy, abs(before), whole),
    );
  }

  private constrainThroughHotPoints(segment: LatticeSegment): void {
    const points = this.points;
    const chain = this.chain;
    let index: u32 = 0;
    for (let end = points.length; index < end; ) {
      const middle = (index + end) >> 1;
      if (<i64>(points.at(middle) >> 32) < segment.x) index = middle + 1;
      else end = middle;
    }
    chain.length = 0;
    for (; index < points.length && <i64>(points.at(index) >> 32) <= segment.x + segment.dx; index++) {
      const x = <i64>(points.at(index) >> 32);
      const y = <i64>(<u32>points.at(index));
      const along = <u64>(segment.dx * (x - segment.x) + segment.dy * (y - segment.y));
      if (segment.meetsSquare(x, y)) chain.push((along << POINT_INDEX_BITS) | <u64>(FRAME_VERTICES + index));
    }
    sort(chain);
    const mask = ((<u64>1) << POINT_INDEX_BITS) - 1;
    for (let link: u32 = 1; link < chain.length; link++)
      this.mesh.constrain(<u32>(chain.at(link - 1) & mask), <u32>(chain.at(link) & mask));
  }

  private findFaces(): void {
    this.faces.resize(this.mesh.edgeCount / 3);
    this.faces.fill(NO_EDGE);
    this.largest.length = 0;
    for (let seed: u32 = 0; seed < this.faces.length; seed++)
      if (this.faces.at(seed) === NO_EDGE) this.largest.push(this.floodFace(seed, this.largest.length));
  }

  /** Returns the face's largest triangle. */
  private floodFace(seed: u32, face: u32): u32 {
    const mesh = this.mesh;
    const stack = this.stack;
    let largest = seed;
    let largestArea: f64 = 0;
    stack.length = 0;
    stack.push(seed);
    this.faces.set(seed, face);
    while (stack.length) {
      const first = 3 * stack.pop();
      const area = mesh.orient(mesh.origins.at(first), mesh.endOf(first), mesh.origins.at(Edge.previous(first)));
      if (area > largestArea) {
        largest = first / 3;
        largestArea = area;
      }
      for (let edge = first; edge < first + 3; edge++) {
        const twin = mesh.twins.at(edge);
        if (twin === NO_EDGE || mesh.isFixed.at(edge) || this.faces.at(twin / 3) !== NO_EDGE) continue;
        this.faces.set(twin / 3, face);
        stack.push(twin / 3);
      }
    }
    return largest;
  }
}

function roundInto(value: f64, low: f64, high: f64): i64 {
  return <i64>nearest(min(max(value, low), high));
}

/** Returns `start + step * part / whole` exactly, rounded half up. The result must not be negative. */
function roundAlong(start: i64, step: i64, part: i64, whole: i64): i64 {
  return <i64>((2 * <u64>(start * whole + step * part) + <u64>whole) / (2 * <u64>whole));
}
