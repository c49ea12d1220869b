// A constrained Delaunay triangulation of points with integer coordinates, under 2^22 in size. Every orientation test is then
// exact in doubles. Points are inserted with edge flips (Lawson, 1977), and so are constraints (Sloan, 1993).
//
// Triangle t has the half-edges 3t to 3t + 2, which run anticlockwise. Insert all points before the first constraint.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';

export const NO_EDGE: u32 = u32.MAX_VALUE;
/** The first vertices are the corners of the frame, which lies one unit outside the box of the points. */
export const FRAME_VERTICES: u32 = 4;
/** An edge is flipped only if the in-circle test exceeds its rounding error, so flips cannot go round in circles. */
const IN_CIRCLE_ERROR: f64 = 1.0e-14;

export class Edge {
  @inline static next(edge: u32): u32 {
    return select(edge - 2, edge + 1, edge % 3 === 2);
  }

  @inline static previous(edge: u32): u32 {
    return select(edge + 2, edge - 1, edge % 3 === 0);
  }
}

@unmanaged
@final
export class Triangulation {
  xs: List<f64>;
  ys: List<f64>;
  /** For each half-edge: the vertex that it starts from, the opposite half-edge, and whether it is a constraint. */
  origins: List<u32>;
  twins: List<u32>;
  isFixed: List<u8>;
  /** For each vertex, one half-edge that starts there. */
  leaving: List<u32>;
  private unchecked: List<u32>;
  /** The ends of the edges that cross the constraint being inserted. */
  private crossing: List<u32>;

  static create(scope: AllocationScope): Triangulation {
    const mesh = scope.make<Triangulation>();
    mesh.xs = scope.list<f64>();
    mesh.ys = scope.list<f64>();
    mesh.origins = scope.list<u32>();
    mesh.twins = scope.list<u32>();
    mesh.isFixed = scope.list<u8>();
    mesh.leaving = scope.list<u32>();
    mesh.unchecked = scope.list<u32>();
    mesh.crossing = scope.list<u32>();
    return mesh;
  }

  @inline get edgeCount(): u32 {
    return this.origins.length;
  }

  /** Starts again, for points in the given box. */
  reset(left: i32, bottom: i32, right: i32, top: i32): void {
    this.xs.length = this.ys.length = this.leaving.length = this.unchecked.length = 0;
    this.origins.length = this.twins.length = this.isFixed.length = 0;
    this.addVertex(left - 1, bottom - 1);
    this.addVertex(right + 1, bottom - 1);
    this.addVertex(right + 1, top + 1);
    this.addVertex(left - 1, top + 1);
    this.link(this.addTriangle(2, 0, 1), this.addTriangle(0, 2, 3));
  }

  /** Twice the area of the triangle of three vertices. It is positive if they run anticlockwise. */
  @inline orient(a: u32, b: u32, c: u32): f64 {
    return this.sideOf(a, b, this.xs.at(c), this.ys.at(c));
  }

  @inline endOf(edge: u32): u32 {
    return this.origins.at(Edge.next(edge));
  }

  /** The next half-edge that starts from the same vertex, going anticlockwise. The vertex must not be one of the frame's. */
  @inline rotate(edge: u32): u32 {
    return this.twins.at(Edge.previous(edge));
  }

  /** Returns the vertex at a point, which is added unless it exists. The search for the point starts from the edge `near`. */
  insert(x: f64, y: f64, near: u32 = this.edgeCount - 1): u32 {
    const first = this.locate(x, y, near);
    let onEdge = NO_EDGE;
    for (let edge = first; edge < first + 3; edge++) {
      const origin = this.origins.at(edge);
      if (this.xs.at(origin) === x && this.ys.at(origin) === y) return origin;
      if (this.sideOf(origin, this.endOf(edge), x, y) === 0) onEdge = edge;
    }
    const vertex = this.addVertex(x, y);
    const base = onEdge === NO_EDGE ? first : onEdge;
    this.splitTriangle(base, vertex);
    // A point on an edge has left a triangle with no area there.
    if (onEdge !== NO_EDGE) this.flipAndRecheck(base);
    this.restoreDelaunay(vertex);
    return vertex;
  }

  /** Makes the line between two vertices an edge, or several if it meets other vertices. It stops at a constraint that it crosses. */
  constrain(from: u32, to: u32): void {
    while (from !== to) {
      const end = this.listCrossings(from, to);
      if (end === NO_EDGE) return;
      this.flipCrossings(from, end);
      const edge = this.edgeBetween(from, end);
      this.isFixed.set(edge, 1);
      this.isFixed.set(this.twins.at(edge), 1);
      this.restoreDelaunay();
      from = end;
    }
  }

  @inline private sideOf(a: u32, b: u32, x: f64, y: f64): f64 {
    const ax = this.xs.at(a);
    const ay = this.ys.at(a);
    return (this.xs.at(b) - ax) * (y - ay) - (this.ys.at(b) - ay) * (x - ax);
  }

  private addVertex(x: f64, y: f64): u32 {
    this.xs.push(x);
    this.ys.push(y);
    this.leaving.push(0);
    return this.xs.length - 1;
  }

  /** Returns its first half-edge, which goes from a to b. */
  private addTriangle(a: u32, b: u32, c: u32): u32 {
    const first = this.edgeCount;
    for (let corner: u32 = 0; corner < 3; corner++) {
      const vertex = corner === 0 ? a : corner === 1 ? b : c;
      this.origins.push(vertex);
      this.twins.push(NO_EDGE);
      this.isFixed.push(0);
      this.leaving.set(vertex, first + corner);
    }
    return first;
  }

  @inline private link(edge: u32, twin: u32): void {
    this.twins.set(edge, twin);
    if (twin !== NO_EDGE) this.twins.set(twin, edge);
  }

  /** Returns the first half-edge of a triangle that contains a point. Varying the first side to test keeps the walk from looping. */
  private locate(x: f64, y: f64, edge: u32): u32 {
    for (let tested = 0, steps: u32 = 0; tested < 3; ) {
      if (this.sideOf(this.origins.at(edge), this.endOf(edge), x, y) >= 0) {
        tested++;
        edge = (steps * 0x9e3779b1) >> 31 ? Edge.next(edge) : Edge.previous(edge);
      } else {
        edge = this.twins.at(edge);
        tested = 0;
        steps++;
      }
    }
    return edge - (edge % 3);
  }

  /** Joins a vertex to the corners of the triangle of `base`. That half-edge stays as it is. */
  private splitTriangle(base: u32, vertex: u32): void {
    const next = Edge.next(base);
    const previous = Edge.previous(base);
    const apex = this.origins.at(previous);
    const after = this.addTriangle(this.origins.at(next), apex, vertex);
    const before = this.addTriangle(apex, this.origins.at(base), vertex);
    this.link(after, this.twins.at(next));
    this.link(before, this.twins.at(previous));
    this.origins.set(previous, vertex);
    this.link(next, after + 2);
    this.link(previous, before + 1);
    this.link(after + 1, before + 2);
    this.unchecked.push(base);
    this.unchecked.push(after);
    this.unchecked.push(before);
  }

  /** Replaces an edge by the other diagonal of its two triangles. The half-edge before it becomes the new diagonal. */
  private flipAndRecheck(edge: u32): void {
    const twin = this.twins.at(edge);
    const own = Edge.previous(edge);
    const other = Edge.previous(twin);
    const ownOutside = this.twins.at(own);
    this.origins.set(edge, this.origins.at(other));
    this.origins.set(twin, this.origins.at(own));
    this.link(edge, this.twins.at(other));
    this.link(twin, ownOutside);
    this.link(own, other);
    this.isFixed.set(edge, this.isFixed.at(other));
    this.isFixed.set(twin, this.isFixed.at(own));
    this.isFixed.set(own, 0);
    this.isFixed.set(other, 0);
    this.recheck(edge);
    this.recheck(twin);
    this.recheck(Edge.next(edge));
    this.recheck(Edge.next(twin));
  }

  @inline private recheck(edge: u32): void {
    this.leaving.set(this.origins.at(edge), edge);
    this.unchecked.push(edge);
  }

  /** The edges that end at a new vertex are already Delaunay. */
  private restoreDelaunay(newVertex: u32 = NO_EDGE): void {
    while (this.unchecked.length) {
      const edge = this.unchecked.pop();
      if (newVertex !== NO_EDGE && this.origins.at(Edge.previous(edge)) !== newVertex) continue;
      if (this.twins.at(edge) !== NO_EDGE && !this.isFixed.at(edge) && this.violatesDelaunay(edge))
        this.flipAndRecheck(edge);
    }
  }

  private violatesDelaunay(edge: u32): bool {
    const far = this.origins.at(Edge.previous(this.twins.at(edge)));
    const a = this.origins.at(edge);
    const b = this.endOf(edge);
    const c = this.origins.at(Edge.previous(edge));
    const ax = this.xs.at(a) - this.xs.at(far);
    const ay = this.ys.at(a) - this.ys.at(far);
    const bx = this.xs.at(b) - this.xs.at(far);
    const by = this.ys.at(b) - this.ys.at(far);
    const cx = this.xs.at(c) - this.xs.at(far);
    const cy = this.ys.at(c) - this.ys.at(far);
    const first = (ax * ax + ay * ay) * (bx * cy - by * cx);
    const second = (bx * bx + by * by) * (cx * ay - cy * ax);
    const third = (cx * cx + cy * cy) * (ax * by - ay * bx);
    return first + second + third > IN_CIRCLE_ERROR * (abs(first) + abs(second) + abs(third));
  }

  @inline squaredDistance(a: u32, b: u32): f64 {
    const dx = this.xs.at(b) - this.xs.at(a);
    const dy = this.ys.at(b) - this.ys.at(a);
    return dx * dx + dy * dy;
  }

  /** The edge must exist, and one of its ends must lie inside the frame. */
  private edgeBetween(from: u32, to: u32): u32 {
    if (from < FRAME_VERTICES) return this.twins.at(this.edgeBetween(to, from));
    let edge = this.leaving.at(from);
    while (this.endOf(edge) !== to) edge = this.rotate(edge);
    return edge;
  }

  /** Lists the edges that the line crosses up to the next vertex on it, and returns that. Returns NO_EDGE if one is a constraint. */
  private listCrossings(from: u32, to: u32): u32 {
    let edge = this.leaving.at(from);
    while (this.orient(from, to, this.endOf(edge)) > 0 || this.orient(from, to, this.endOf(this.rotate(edge))) <= 0)
      edge = this.rotate(edge);
    this.crossing.length = 0;
    if (this.orient(from, to, this.endOf(edge)) === 0) return this.endOf(edge);
    for (edge = Edge.next(edge); !this.isFixed.at(edge); ) {
      this.crossing.push(this.origins.at(edge));
      this.crossing.push(this.endOf(edge));
      const entry = this.twins.at(edge);
      const apex = this.origins.at(Edge.previous(entry));
      const side = this.orient(from, to, apex);
      if (side === 0) return apex;
      edge = side > 0 ? Edge.next(entry) : Edge.previous(entry);
    }
    return NO_EDGE;
  }

  /** Goes over the crossing edges in rounds. Each round can flip at least one, whose two triangles make a convex shape. */
  private flipCrossings(from: u32, to: u32): void {
    const crossing = this.crossing;
    while (crossing.length) {
      let kept: u32 = 0;
      for (let index: u32 = 0; index < crossing.length; index += 2) {
        let a = crossing.at(index);
        let b = crossing.at(index + 1);
        const edge = this.edgeBetween(a, b);
        const near = this.origins.at(Edge.previous(edge));
        const far = this.origins.at(Edge.previous(this.twins.at(edge)));
        if (this.orient(near, a, far) > 0 && this.orient(far, b, near) > 0) {
          this.flipAndRecheck(edge);
          this.unchecked.push(Edge.previous(edge));
          if (this.orient(from, to, near) * this.orient(from, to, far) >= 0) continue;
          a = near;
          b = far;
        }
        crossing.set(kept++, a);
        crossing.set(kept++, b);
      }
      crossing.length = kept;
    }
  }
}
