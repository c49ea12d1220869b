// A constrained Delaunay triangulation of a rectangular frame, which can be edited in place. An edge with a mark is
// constrained, and the others are kept Delaunay.
//
// Triangle t has the half-edges 3t to 3t + 2, anticlockwise. Vertices 0 to 3 are the corners of the frame. Ties between
// diagonals are broken by position, so the same vertices and marks give the same triangles, whatever the order of
// edits.

import Delaunator from 'delaunator';
import { incircle } from 'robust-predicates';
import { distance } from '../../plane.js';
import { repeatInSteps, type Steps } from '../../runtime/steps.js';
import type { Point } from '../../types.js';
import { comparePoints, orient2d } from './geometry.js';

export const NONE = -1;
export const FRAME_CORNERS = 4;
const MAX_POINTS_AT_ONCE = 512;
/** It is larger than any number of points, so its multiples visit them all. */
const SCATTERING_PRIME = 1_618_033_999;
const MIN_HINTS_PER_SIDE = 16;

export const next = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);
export const previous = (edge: number): number => (edge % 3 ? edge - 1 : edge + 2);
export const triangleOf = (edge: number): number => Math.floor(edge / 3);
const lowest = (one: Point, other: Point): Point => (comparePoints(one, other) < 0 ? one : other);

export class Triangulation<Mark> {
  readonly points: Point[];
  /** For each half-edge: its first vertex (NONE in an unused triangle), its twin and its mark. */
  readonly origins: number[] = [];
  readonly twins: number[] = [];
  readonly marks: (Mark | undefined)[] = [];
  /** While this is set, each triangle that is created, deleted or marked is added to it. */
  changed: Set<number> | undefined;
  /** For each vertex, one half-edge that starts at it, or NONE if the vertex is unused. */
  private readonly leaving: number[];
  private readonly unusedTriangles: number[] = [];
  private readonly unusedVertices: number[] = [];
  /** Half-edges that may not be Delaunay. */
  private readonly edgesToCheck: number[] = [];
  private lastFound = 0;
  private randomState = 1;

  /** A square table over the middle third of the frame. Each cell has a vertex that was added in it, or NONE. */
  private readonly hints: Int32Array;
  private readonly hintsPerSide: number;

  private constructor(points: readonly Point[]) {
    this.points = [...points];
    this.leaving = Array(points.length).fill(NONE);
    this.hintsPerSide = Math.max(Math.ceil(Math.sqrt(points.length / 4)), MIN_HINTS_PER_SIDE);
    this.hints = new Int32Array(this.hintsPerSide ** 2).fill(NONE);
  }

  /**
   * The points must be distinct. The first four are the corners of the frame, anticlockwise. Delaunator is the faster way, but
   * cannot be interrupted, so with `isSliced` it gets only the first points.
   */
  static *build<Mark>(points: readonly Point[], isSliced: boolean): Steps<Triangulation<Mark>> {
    const mesh = new Triangulation<Mark>(points);
    const { origins, twins, leaving } = mesh;
    const delaunay = Delaunator.from(
      points.slice(0, isSliced && points.length > MAX_POINTS_AT_ONCE ? FRAME_CORNERS : undefined),
      ({ x }) => x,
      ({ y }) => y,
    );
    if (!mesh.copyFrom(delaunay)) {
      // Start from the frame's two triangles instead.
      origins.push(0, 1, 2, 0, 2, 3);
      twins.push(NONE, NONE, 3, 2, NONE, NONE);
      leaving.splice(0, 4, 0, 1, 2, 5);
    }
    origins.forEach((_, edge) => {
      mesh.marks[edge] = undefined;
      if (edge < twins[edge]) mesh.edgesToCheck.push(edge);
    });
    mesh.restoreDelaunay();
    // The remaining points are inserted in a scattered order, which takes few flips.
    yield* repeatInSteps(points.length, (index) => {
      const vertex = (index * SCATTERING_PRIME) % points.length;
      if (leaving[vertex] === NONE) mesh.split(mesh.locate(points[vertex]), vertex);
      mesh.hints[mesh.hintCellOf(points[vertex])] = vertex;
      mesh.restoreDelaunay();
    });
    return mesh;
  }

  get triangleCount(): number {
    return this.origins.length / 3;
  }

  /** The corners of the frame are not counted. */
  get vertexCount(): number {
    return this.points.length - this.unusedVertices.length - FRAME_CORNERS;
  }

  hasVertex(vertex: number): boolean {
    return this.leaving[vertex] !== NONE;
  }

  isUsed(triangle: number): boolean {
    return this.origins[3 * triangle] !== NONE;
  }

  start(edge: number): Point {
    return this.points[this.origins[edge]];
  }

  end(edge: number): Point {
    return this.start(next(edge));
  }

  /** Returns the half-edges that start at a vertex. They are in anticlockwise order, except at a corner of the frame. */
  edgesFrom(vertex: number): number[] {
    const first = this.leaving[vertex];
    const edges = [first];
    let edge = this.twins[previous(first)];
    for (; edge !== first && edge !== NONE; edge = this.twins[previous(edge)]) edges.push(edge);
    if (edge === NONE) for (edge = first; this.twins[edge] !== NONE; edges.push(edge)) edge = next(this.twins[edge]);
    return edges;
  }

  /** Returns the half-edge from one vertex to another. They must be joined by an edge inside the frame. */
  edgeBetween(from: number, to: number): number {
    if (from < FRAME_CORNERS && to >= FRAME_CORNERS) return this.twins[this.edgeBetween(to, from)];
    if (to < FRAME_CORNERS) return this.edgesFrom(from).find((edge) => this.origins[next(edge)] === to) as number;
    // Either vertex may have very many edges, so both are walked around at once.
    const { origins, twins } = this;
    for (let [out, back] = [this.leaving[from], this.leaving[to]]; ; ) {
      if (origins[next(out)] === to) return out;
      if (origins[next(back)] === from) return twins[back];
      [out, back] = [twins[previous(out)], twins[previous(back)]];
    }
  }

  /**
   * Returns a triangle that contains the point. The walk to it tries edges in random order, so that it cannot loop
   * forever.
   */
  locate(point: Point): number {
    let triangle = this.isUsed(this.lastFound) ? this.lastFound : triangleOf(this.leaving[0]);
    const hint = this.hints[this.hintCellOf(point)];
    const isNearer = (other: Point): boolean => distance(other, point) < distance(this.start(3 * triangle), point);
    if (hint !== NONE && this.hasVertex(hint) && isNearer(this.points[hint])) triangle = triangleOf(this.leaving[hint]);
    for (let tried = 0; tried < 3; tried++) {
      if (!tried) this.randomState = (this.randomState * 75) % 65537;
      const edge = 3 * triangle + ((this.randomState + tried) % 3);
      if (orient2d(this.start(edge), this.end(edge), point) >= 0) continue;
      triangle = triangleOf(this.twins[edge]);
      tried = -1;
    }
    this.lastFound = triangle;
    return triangle;
  }

  /** The point must be in the triangle, and not on a vertex or a marked edge. */
  addVertex(point: Point, triangle: number): number {
    const vertex = this.unusedVertices.pop() ?? this.points.length;
    this.points[vertex] = point;
    this.hints[this.hintCellOf(point)] = vertex;
    this.split(triangle, vertex);
    return vertex;
  }

  /**
   * None of its edges may be marked. The hole is filled by clipping ears. The vertex sees all of the hole, so a convex ear
   * can be clipped unless the vertex is inside it (Devillers, 1999).
   */
  removeVertex(vertex: number): void {
    const { points } = this;
    const spokes = this.edgesFrom(vertex);
    const rim = spokes.map((edge) => this.origins[next(edge)]);
    const after = rim.map((_, index) => (index + 1) % rim.length);
    const corners: number[] = [];
    for (let first = 0, left = rim.length; left > 2; first = after[first]) {
      const [a, b, c] = [rim[first], rim[after[first]], rim[after[after[first]]]];
      const isEar =
        orient2d(points[a], points[b], points[c]) > 0 && orient2d(points[a], points[c], points[vertex]) >= 0;
      if (!isEar && left > 3) continue;
      corners.push(a, b, c);
      after[first] = after[after[first]];
      left--;
    }
    this.replace(spokes.map(triangleOf), corners);
    this.leaving[vertex] = NONE;
    this.unusedVertices.push(vertex);
  }

  /** Constrains an edge, or with undefined marks removes the constraint. */
  mark(edge: number, mark: Mark | undefined, twinMark: Mark | undefined): void {
    this.marks[edge] = mark;
    this.marks[this.twins[edge]] = twinMark;
    this.changed?.add(triangleOf(edge)).add(triangleOf(this.twins[edge]));
    if (!mark) this.edgesToCheck.push(edge);
  }

  /** Whether the edge's two triangles make a strictly convex quadrilateral. */
  canFlip(edge: number): boolean {
    const [near, far] = [this.start(previous(edge)), this.start(previous(this.twins[edge]))];
    return orient2d(near, this.start(edge), far) > 0 && orient2d(far, this.end(edge), near) > 0;
  }

  /** Replaces an edge with the other diagonal of its quadrilateral, which takes over its number. */
  flip(edge: number): void {
    const twin = this.twins[edge];
    const { origins, twins, marks } = this;
    const first = next(edge);
    const second = previous(edge);
    const third = next(twin);
    const fourth = previous(twin);
    const firstOrigin = origins[first];
    const firstTwin = twins[first];
    const firstMark = marks[first];
    // Each of the four outer edges moves one place back around the quadrilateral.
    this.set(first, origins[second], twins[second], marks[second]);
    this.set(second, origins[third], twins[third], marks[third]);
    this.set(third, origins[fourth], twins[fourth], marks[fourth]);
    this.set(fourth, firstOrigin, firstTwin, firstMark);
    this.set(edge, origins[third], twin, undefined);
    this.set(twin, origins[first], edge, undefined);
  }

  /** Flips edges until all unconstrained ones are Delaunay. */
  restoreDelaunay(): void {
    for (let edge = this.edgesToCheck.pop(); edge !== undefined; edge = this.edgesToCheck.pop()) {
      if (this.origins[edge] === NONE || this.twins[edge] === NONE || this.marks[edge]) continue;
      const a = this.start(edge);
      const b = this.end(edge);
      const c = this.start(previous(edge));
      const d = this.start(previous(this.twins[edge]));
      const inside = incircle(a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
      if (inside > 0 || (inside === 0 && comparePoints(lowest(c, d), lowest(a, b)) < 0)) this.flip(edge);
    }
  }

  /**
   * Copies Delaunator's triangles, which are clockwise. Not all of its arithmetic is exact, so this returns false if
   * they are invalid.
   */
  private copyFrom({ triangles, halfedges, hull }: Delaunator<Float64Array>): boolean {
    const { points } = this;
    for (let edge = 0; edge < triangles.length; edge += 3)
      if (orient2d(points[triangles[edge]], points[triangles[edge + 1]], points[triangles[edge + 2]]) >= 0)
        return false;
    // Delaunator skips a point that is within 2⁻⁵² of another. In a tiny frame, that point may be one of the corners.
    if (hull.length !== FRAME_CORNERS || hull.some((vertex) => vertex >= FRAME_CORNERS)) return false;
    const mirror = (edge: number): number => (edge === NONE ? NONE : edge + 2 - 2 * (edge % 3));
    for (let edge = 0; edge < triangles.length; edge++) {
      this.origins.push(triangles[next(mirror(edge))]);
      this.twins.push(mirror(halfedges[mirror(edge)]));
      this.leaving[this.origins[edge]] = edge;
    }
    return true;
  }

  private hintCellOf({ x, y }: Point): number {
    const [low, high] = [this.points[0], this.points[2]];
    const side = this.hintsPerSide;
    const indexOf = (fraction: number): number =>
      Math.min(Math.max(Math.floor((3 * fraction - 1) * side), 0), side - 1);
    return indexOf((y - low.y) / (high.y - low.y)) * side + indexOf((x - low.x) / (high.x - low.x));
  }

  private split(triangle: number, vertex: number): void {
    const point = this.points[vertex];
    let rim = [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
    const under = rim.find((edge) => orient2d(this.start(edge), this.end(edge), point) === 0);
    if (under !== undefined) rim = [under, this.twins[under]].flatMap((edge) => [next(edge), previous(edge)]);
    const corners: number[] = [];
    for (const edge of rim) corners.push(this.origins[edge], this.origins[next(edge)], vertex);
    this.replace([...new Set(rim.map(triangleOf))], corners);
  }

  /** Replaces the `old` triangles with new ones. `corners` has three vertices for each. */
  private replace(old: number[], corners: readonly number[]): void {
    const keyOf = (from: number, to: number): number => from * this.points.length + to;
    const beyond = new Map<number, readonly [twin: number, mark: Mark | undefined]>();
    const replaced = new Set(old);
    for (const triangle of old) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (!replaced.has(triangleOf(this.twins[edge])))
          beyond.set(keyOf(this.origins[edge], this.origins[next(edge)]), [this.twins[edge], this.marks[edge]]);
      }
    }
    for (let first = 0; first < corners.length; first += 3) {
      const triangle = old.pop() ?? this.unusedTriangles.pop() ?? this.triangleCount;
      for (let side = 0; side < 3; side++) {
        const [from, to] = [corners[first + side], corners[first + next(side)]];
        this.set(3 * triangle + side, from, ...(beyond.get(keyOf(from, to)) ?? [NONE, undefined]));
        beyond.set(keyOf(to, from), [3 * triangle + side, undefined]);
      }
    }
    for (const triangle of old) {
      this.origins.fill(NONE, 3 * triangle, 3 * triangle + 3);
      this.marks.fill(undefined, 3 * triangle, 3 * triangle + 3);
      this.unusedTriangles.push(triangle);
      this.changed?.add(triangle);
    }
  }

  private set(edge: number, origin: number, twin: number, mark: Mark | undefined): void {
    this.origins[edge] = origin;
    this.twins[edge] = twin;
    this.marks[edge] = mark;
    this.leaving[origin] = edge;
    if (twin !== NONE) this.twins[twin] = edge;
    this.edgesToCheck.push(edge);
    this.changed?.add(triangleOf(edge));
  }
}
