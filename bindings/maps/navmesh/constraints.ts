// Inserts the sides of shapes into a Delaunay triangulation as constraints, and removes them again (after Kallmann,
// Bieri and Thalmann, 2004).
//
// A constraint runs along a chain of edges. It bends to pass through any vertex within the tolerance, and two
// constraints that cross share a new vertex. So rounding errors never leave a gap.
//
// Where several points are welded into one vertex, its position must not depend on which came first, or two peers that
// edit in different orders would get different paths. So `normalize` moves each vertex to a position that depends only
// on the constraints through it.

import { WayfastError } from '../../errors.js';
import { loopInSteps, runSteps, type Steps } from '../../runtime/steps.js';
import type { Point } from '../../types.js';
import { canonicalPosition, crossingOfSides, type Side } from './crossings.js';
import { comparePoints, orient2d } from './geometry.js';
import type { Tolerance } from './tolerance.js';
import { NONE, next, previous, type Triangulation } from './triangulation.js';

/**
 * In theory, pieces could split each other forever. So the tolerance doubles each time that this many have been
 * inserted in a row.
 */
const PIECES_PER_WIDENING = 4096;
/** The input is refused if the tolerance has grown by more than this factor. */
const MAX_WIDENING = 2 ** 16;

export interface Stroke<Owner> extends Side {
  readonly owner: Owner;
  readonly length: number;
  /** The vertices that its two ends were welded to. */
  from: number;
  to: number;
}

/** The constraints that run along a half-edge, in its direction. */
export type Strokes<Owner> = readonly Stroke<Owner>[];

/** A segment that is waiting to be inserted, with the constraints that run along it in each direction. */
type Piece<Owner> = readonly [from: number, to: number, forward: Strokes<Owner>, backward: Strokes<Owner>];

export class Constraints<Owner> {
  /** How many references to constraints have been copied so far because constraints overlap. */
  overlapWork = 0;
  private readonly pieces: Piece<Owner>[] = [];
  /** Vertices that may have to be moved or removed, because the constraints through them have changed. */
  private readonly dirty: Set<number> = new Set();

  constructor(
    private readonly mesh: Triangulation<Strokes<Owner>>,
    private readonly tolerance: Tolerance,
    /** The vertices below this number are never moved or removed. */
    private readonly fixedCount: number,
  ) {}

  /** Returns the vertex within the tolerance of a point, and creates one if there is none. */
  vertexAt(point: Point): number {
    const vertex = this.insertVertex(point);
    this.insertPieces();
    return vertex;
  }

  /** Call `normalize` after the last constraint of an edit. */
  add(stroke: Stroke<Owner>): void {
    const { points } = this.mesh;
    const { from, to, start, end } = stroke;
    if (from === to || comparePoints(points[from], start)) this.dirty.add(from);
    if (comparePoints(points[to], end)) this.dirty.add(to);
    this.pieces.push([from, to, [stroke], []]);
    this.insertPieces();
  }

  /** Also removes the vertices that only these constraints needed, and straightens the other constraints through them. */
  remove(strokes: Strokes<Owner>): void {
    const { mesh } = this;
    for (const stroke of strokes) {
      // A constraint that has no length, or was never inserted, may refer to a vertex that has been removed since.
      const reached = new Set([stroke.from, stroke.to].filter((vertex) => mesh.hasVertex(vertex)));
      for (const vertex of reached) {
        this.dirty.add(vertex);
        for (const edge of mesh.edgesFrom(vertex).filter((each) => mesh.marks[each]?.includes(stroke))) {
          const [, to, forward, backward] = this.unconstrain(edge);
          this.constrain(
            edge,
            forward.filter((other) => other !== stroke),
            backward,
          );
          reached.add(to);
        }
      }
    }
    mesh.restoreDelaunay();
    runSteps(this.normalize());
  }

  /**
   * Removes the vertices that no constraint needs any more, and moves the others to the positions that their
   * constraints define.
   */
  *normalize(): Steps {
    // Moving a vertex can make its neighbours dirty. Each is visited only once, so the loop ends despite rounding
    // errors.
    const dirty = this.dirty.values();
    yield* loopInSteps(() => {
      const { value: vertex, done } = dirty.next();
      if (!done && vertex >= this.fixedCount && this.mesh.hasVertex(vertex)) this.normalizeVertex(vertex);
      return !done;
    });
    this.dirty.clear();
  }

  private normalizeVertex(vertex: number): void {
    const { mesh } = this;
    const { marks, twins } = mesh;
    const constrained = mesh.edgesFrom(vertex).filter((edge) => marks[edge]);
    if (!constrained.length) {
      this.dissolve(vertex, constrained);
      return;
    }
    const leaving = this.strokesAlong(constrained);
    const starting = leaving.filter(({ from }) => from === vertex);
    const ending = this.strokesAlong(constrained.map((edge) => twins[edge])).filter(({ to }) => to === vertex);
    const ends = [...starting.map(({ start }) => start), ...ending.map(({ end }) => end)];
    const passesThrough = (edge: number, index: number): boolean =>
      marks[edge]?.length === marks[twins[constrained[1 - index]]]?.length;
    if (!ends.length && constrained.length === 2 && constrained.every(passesThrough)) {
      this.dissolve(vertex, constrained);
      return;
    }
    const position = canonicalPosition(ends, leaving, this.tolerance);
    if (!position || !this.tolerance.isAt(mesh.points[vertex], position))
      this.tolerance.markBorderline(mesh.points[vertex]);
    if (!position || !comparePoints(position, mesh.points[vertex])) return;
    const pieces = constrained.map((edge) => this.unconstrain(edge));
    mesh.removeVertex(vertex);
    mesh.restoreDelaunay();
    const moved = this.insertVertex(position);
    for (const stroke of starting) stroke.from = moved;
    for (const stroke of ending) stroke.to = moved;
    for (const [, to, forward, backward] of pieces) this.pieces.push([moved, to, forward, backward]);
    this.insertPieces();
  }

  private strokesAlong(edges: readonly number[]): Stroke<Owner>[] {
    const strokes: Stroke<Owner>[] = [];
    for (const edge of edges) for (const stroke of this.mesh.marks[edge] ?? []) strokes.push(stroke);
    return strokes;
  }

  /** Removes a vertex that has no constrained edges, or exactly two that carry the same constraints. */
  private dissolve(vertex: number, constrained: readonly number[]): void {
    if (constrained.length) {
      const [, from] = this.unconstrain(constrained[0]);
      const [, to, forward, backward] = this.unconstrain(constrained[1]);
      this.pieces.push([from, to, forward, backward]);
    }
    this.mesh.removeVertex(vertex);
    this.insertPieces();
  }

  /** Adds constraints to an existing edge. */
  private constrain(edge: number, forward: Strokes<Owner>, backward: Strokes<Owner>): void {
    const { marks, twins } = this.mesh;
    const ahead = marks[edge]?.concat(forward) ?? forward;
    const back = marks[twins[edge]]?.concat(backward) ?? backward;
    if (marks[edge]) this.overlapWork += ahead.length + back.length;
    if (ahead.length + back.length) this.mesh.mark(edge, ahead, back);
  }

  /** Takes all constraints off an edge, and returns them as a piece that can be inserted again. */
  private unconstrain(edge: number): Piece<Owner> {
    const { marks, twins, origins } = this.mesh;
    const piece: Piece<Owner> = [origins[edge], origins[next(edge)], marks[edge] ?? [], marks[twins[edge]] ?? []];
    this.mesh.mark(edge, undefined, undefined);
    return piece;
  }

  /** Queues the two halves of a piece, which meet at `vertex`. */
  private splitAt([from, to, forward, backward]: Piece<Owner>, vertex: number): void {
    this.dirty.add(vertex);
    this.pieces.push([from, vertex, forward, backward], [vertex, to, forward, backward]);
  }

  /**
   * Returns the vertex at a point, creating it if needed. Constraints that pass within the tolerance are queued for
   * reinsertion.
   */
  private insertVertex(point: Point): number {
    const { mesh, tolerance } = this;
    const triangle = mesh.locate(point);
    const sides = [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
    const beside = sides.map((edge) => mesh.twins[edge]).filter((twin) => twin !== NONE);
    const isAtStart = (edge: number): boolean => tolerance.isAt(point, mesh.start(edge));
    const near = sides.find(isAtStart) ?? beside.map(previous).find(isAtStart);
    if (near !== undefined) return mesh.origins[near];
    const around = sides.slice();
    for (const edge of beside) around.push(next(edge), previous(edge));
    const nearPieces = around
      .filter((edge) => mesh.marks[edge] && tolerance.isOn(point, mesh.start(edge), mesh.end(edge)))
      .map((edge) => this.unconstrain(edge));
    const vertex = mesh.addVertex(point, triangle);
    for (const piece of nearPieces) this.splitAt(piece, vertex);
    return vertex;
  }

  private insertPieces(): void {
    const { tolerance } = this;
    const { reach } = tolerance;
    for (let count = 1, piece = this.pieces.pop(); piece; piece = this.pieces.pop(), count++) {
      if (count % PIECES_PER_WIDENING === 0 && count > 8 * this.mesh.points.length) {
        if (tolerance.reach > MAX_WIDENING * reach) {
          tolerance.reach = reach;
          this.pieces.length = 0;
          const { x, y } = this.mesh.points[piece[0]];
          const problem = `Sides near (${x}, ${y}) miss each other by rounding errors and cannot be welded`;
          throw new WayfastError('LIMIT_EXCEEDED', `${problem}: round the coordinates`);
        }
        tolerance.reach *= 2;
        tolerance.markBorderline(this.mesh.points[piece[0]]);
      }
      if (piece[0] !== piece[1]) this.insertPiece(piece);
    }
    tolerance.reach = reach;
    this.mesh.restoreDelaunay();
  }

  /** Inserts a piece, or splits it at the first vertex or constrained edge in its way. */
  private insertPiece(piece: Piece<Owner>): void {
    const { mesh } = this;
    const { origins, twins, points } = mesh;
    const [from, to, forward, backward] = piece;
    const [a, b] = [points[from], points[to]];
    const isInTheWay = (edge: number): boolean => this.tolerance.isOn(mesh.start(edge), a, b);
    const spokes = mesh.edgesFrom(from);
    const direct = spokes.find((edge) => origins[next(edge)] === to);
    let blocker = direct !== undefined && mesh.marks[direct] ? undefined : spokes.map(next).find(isInTheWay);
    const crossed: [number, number][] = [];
    if (blocker === undefined && direct === undefined) {
      const first = spokes.find(
        (edge) => orient2d(a, b, mesh.end(edge)) < 0 && orient2d(a, b, mesh.start(previous(edge))) > 0,
      );
      for (let edge = next(first as number); blocker === undefined; ) {
        if (mesh.marks[edge]) {
          this.splitAtCrossing(piece, edge);
          return;
        }
        crossed.push([origins[edge], origins[next(edge)]]);
        const apex = previous(twins[edge]);
        if (origins[apex] === to) break;
        if (isInTheWay(apex)) blocker = apex;
        edge = orient2d(a, b, mesh.start(apex)) > 0 ? previous(apex) : apex;
      }
    }
    if (blocker !== undefined) {
      this.splitAt(piece, origins[blocker]);
    } else {
      this.flipCrossingEdges(crossed, a, b);
      this.constrain(direct ?? mesh.edgeBetween(from, to), forward, backward);
    }
  }

  /**
   * Flips the edges that cross the segment from a to b until none does (Sloan, 1993). A flip that clears the segment
   * may make the previous edge flippable, so that is tried again at once. Every other round allows only flips that
   * clear it.
   */
  private flipCrossingEdges(crossed: [number, number][], a: Point, b: Point): void {
    const { mesh } = this;
    const apexSide = (edge: number): number => Math.sign(orient2d(a, b, mesh.start(previous(edge))));
    for (let pending = crossed, mustClear = true; pending.length; mustClear = !mustClear) {
      const kept: [number, number][] = [];
      for (const ends of pending) {
        kept.push(ends);
        while (kept.length) {
          const edge = mesh.edgeBetween(...kept[kept.length - 1]);
          const stillCrosses = apexSide(edge) * apexSide(mesh.twins[edge]) < 0;
          if ((stillCrosses && mustClear) || !mesh.canFlip(edge)) break;
          mesh.flip(edge);
          kept.pop();
          if (stillCrosses) kept.push([mesh.origins[edge], mesh.origins[next(edge)]]);
          if (stillCrosses || !mustClear) break;
        }
      }
      pending = kept;
    }
  }

  /**
   * Splits a piece and a constrained edge at their crossing. If an end of the piece almost touches the edge, that end
   * is used instead.
   */
  private splitAtCrossing(piece: Piece<Owner>, edge: number): void {
    const { mesh } = this;
    const [a, b, c, d] = [mesh.points[piece[0]], mesh.points[piece[1]], mesh.start(edge), mesh.end(edge)];
    const other = this.unconstrain(edge);
    const touching = [piece[0], piece[1]].find((end) => this.tolerance.isOn(mesh.points[end], c, d));
    const vertex =
      touching ?? this.insertVertex(crossingOfSides(sideOf(piece), sideOf(other), [a, b], [c, d], this.tolerance));
    this.splitAt(piece, vertex);
    this.splitAt(other, vertex);
  }
}

function sideOf([, , forward, backward]: Piece<unknown>): Side {
  return forward[0] ?? backward[0];
}
