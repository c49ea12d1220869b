// Lays the sides of shapes into a triangulation, and takes them out again (after Kallmann, Bieri and Thalmann, 2004).
//
// A side is a stroke, which runs along a chain of edges. It bends to go through any vertex within the tolerance, and
// where two cross they share a new vertex. So no gap is left that only rounding has made.

import { distance } from '../plane.js';
import type { Point } from '../types.js';
import { isOnSegment, turn } from './geometry.js';
import { NONE, next, previous, type Triangulation } from './triangulation.js';

/** Pieces could split each other for ever, in theory. The tolerance doubles whenever this many have been laid in one go. */
const PATIENCE = 4096;

export interface Stroke<Owner> {
  readonly owner: Owner;
  readonly from: number;
  readonly to: number;
}

/** Those that run along a half-edge, in its direction. */
export type Strokes<Owner> = readonly Stroke<Owner>[];

/** A stretch that is still to be laid, with the strokes that go each way. */
type Piece<Owner> = readonly [from: number, to: number, forward: Strokes<Owner>, backward: Strokes<Owner>];

export class Constraints<Owner> {
  /** How many strokes end at each vertex. */
  private readonly pins: number[];
  private readonly pieces: Piece<Owner>[] = [];
  private reach: number;

  constructor(
    private readonly mesh: Triangulation<Strokes<Owner>>,
    private readonly tolerance: number,
  ) {
    this.pins = mesh.points.map(() => 0);
    this.reach = tolerance;
  }

  /** The vertex at a point, which is made unless one is within the tolerance. */
  vertexAt(point: Point): number {
    const vertex = this.place(point);
    this.layPieces();
    return vertex;
  }

  add(stroke: Stroke<Owner>): void {
    this.pins[stroke.from]++;
    this.pins[stroke.to]++;
    this.pieces.push([stroke.from, stroke.to, [stroke], []]);
    this.layPieces();
  }

  /** Vertices that only these needed go too, and the strokes through them are straight again. */
  remove(strokes: Strokes<Owner>): void {
    const { mesh } = this;
    const touched = new Set<number>();
    for (const stroke of strokes) {
      this.pins[stroke.from]--;
      this.pins[stroke.to]--;
      const reached = new Set([stroke.from]);
      for (const vertex of reached) {
        touched.add(vertex);
        for (const edge of mesh.edgesFrom(vertex).filter((each) => mesh.marks[each]?.includes(stroke))) {
          const [, to, forward, backward] = this.lift(edge);
          this.lay(
            edge,
            forward.filter((other) => other !== stroke),
            backward,
          );
          reached.add(to);
        }
      }
    }
    mesh.settle();
    for (const vertex of touched) if (!this.pins[vertex]) this.release(vertex);
  }

  private release(vertex: number): void {
    const { mesh } = this;
    const fixed = mesh.edgesFrom(vertex).filter((edge) => mesh.marks[edge]);
    const count = (edge: number): number | undefined => mesh.marks[edge]?.length;
    const isPassing =
      fixed.length === 2 && fixed.every((edge, index) => count(edge) === count(mesh.twins[fixed[1 - index]]));
    if (fixed.length && !isPassing) return;
    if (isPassing) {
      const [, from] = this.lift(fixed[0]);
      const [, to, forward, backward] = this.lift(fixed[1]);
      this.pieces.push([from, to, forward, backward]);
    }
    mesh.removeVertex(vertex);
    this.layPieces();
  }

  private lay(edge: number, forward: Strokes<Owner>, backward: Strokes<Owner>): void {
    const { marks, twins } = this.mesh;
    const ahead = marks[edge]?.concat(forward) ?? forward;
    const back = marks[twins[edge]]?.concat(backward) ?? backward;
    if (ahead.length + back.length) this.mesh.mark(edge, ahead, back);
  }

  private lift(edge: number): Piece<Owner> {
    const { marks, twins, origins } = this.mesh;
    const piece: Piece<Owner> = [origins[edge], origins[next(edge)], marks[edge] ?? [], marks[twins[edge]] ?? []];
    this.mesh.mark(edge, undefined, undefined);
    return piece;
  }

  private bend([from, to, forward, backward]: Piece<Owner>, vertex: number): void {
    this.pieces.push([from, vertex, forward, backward], [vertex, to, forward, backward]);
  }

  /** Strokes that pass within the tolerance are left to be laid again. */
  private place(point: Point): number {
    const { mesh, reach } = this;
    const triangle = mesh.locate(point);
    const sides = [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
    const beside = sides.flatMap((edge) => (mesh.twins[edge] === NONE ? [] : [mesh.twins[edge]]));
    const near = [...sides, ...beside.map(previous)].find((edge) => distance(mesh.start(edge), point) <= reach);
    if (near !== undefined) return mesh.origins[near];
    const grazed = [...sides, ...beside.flatMap((edge) => [next(edge), previous(edge)])]
      .filter((edge) => mesh.marks[edge] && isOnSegment(point, mesh.start(edge), mesh.end(edge), reach))
      .map((edge) => this.lift(edge));
    const vertex = mesh.addVertex(point, triangle);
    this.pins[vertex] = 0;
    for (const piece of grazed) this.bend(piece, vertex);
    return vertex;
  }

  private layPieces(): void {
    for (let count = 1, piece = this.pieces.pop(); piece; piece = this.pieces.pop(), count++) {
      if (count % PATIENCE === 0 && count > 8 * this.pins.length) this.reach *= 2;
      if (piece[0] !== piece[1]) this.layPiece(piece);
    }
    this.reach = this.tolerance;
    this.mesh.settle();
  }

  /** Lays it, or splits it at the first thing in its way. */
  private layPiece(piece: Piece<Owner>): void {
    const { mesh } = this;
    const { origins, twins, points } = mesh;
    const [from, to, forward, backward] = piece;
    const [a, b] = [points[from], points[to]];
    const isInTheWay = (edge: number): boolean => isOnSegment(mesh.start(edge), a, b, this.reach);
    const spokes = mesh.edgesFrom(from);
    const direct = spokes.find((edge) => origins[next(edge)] === to);
    let blocker = direct !== undefined && mesh.marks[direct] ? undefined : spokes.map(next).find(isInTheWay);
    const crossed: [number, number][] = [];
    if (blocker === undefined && direct === undefined) {
      const first = spokes.find((edge) => turn(a, b, mesh.end(edge)) < 0 && turn(a, b, mesh.start(previous(edge))) > 0);
      for (let edge = next(first as number); blocker === undefined; ) {
        if (mesh.marks[edge]) {
          this.cross(piece, edge);
          return;
        }
        crossed.push([origins[edge], origins[next(edge)]]);
        const apex = previous(twins[edge]);
        if (origins[apex] === to) break;
        if (isInTheWay(apex)) blocker = apex;
        edge = turn(a, b, mesh.start(apex)) > 0 ? previous(apex) : apex;
      }
    }
    if (blocker !== undefined) {
      this.bend(piece, origins[blocker]);
    } else {
      this.clear(crossed, a, b);
      this.lay(direct ?? mesh.edgeBetween(from, to), forward, backward);
    }
  }

  /**
   * Flips the edges that cross a segment until none does (Sloan, 1993). One that clears the segment may free the one
   * before it, which is tried again at once. Every other round takes only those.
   */
  private clear(crossed: [number, number][], a: Point, b: Point): void {
    const { mesh } = this;
    const sideOf = (edge: number): number => Math.sign(turn(a, b, mesh.start(previous(edge))));
    for (let pending = crossed, isPicky = true; pending.length; isPicky = !isPicky) {
      const kept: [number, number][] = [];
      for (const ends of pending) {
        kept.push(ends);
        while (kept.length) {
          const edge = mesh.edgeBetween(...kept[kept.length - 1]);
          const stillCrosses = sideOf(edge) * sideOf(mesh.twins[edge]) < 0;
          if ((stillCrosses && isPicky) || !mesh.canFlip(edge)) break;
          mesh.flip(edge);
          kept.pop();
          if (stillCrosses) kept.push([mesh.origins[edge], mesh.origins[next(edge)]]);
          if (stillCrosses || !isPicky) break;
        }
      }
      pending = kept;
    }
  }

  /** Where an end of the piece all but touches the edge, the edge goes by that. */
  private cross(piece: Piece<Owner>, edge: number): void {
    const { mesh } = this;
    const [a, b, c, d] = [mesh.points[piece[0]], mesh.points[piece[1]], mesh.start(edge), mesh.end(edge)];
    const other = this.lift(edge);
    const touching = [piece[0], piece[1]].find((end) => isOnSegment(mesh.points[end], c, d, this.reach));
    const vertex = touching ?? this.place(crossingOf(a, b, c, d));
    this.bend(piece, vertex);
    this.bend(other, vertex);
  }
}

/** It is exactly on a segment that is parallel to an axis. */
function crossingOf(a: Point, b: Point, c: Point, d: Point): Point {
  const share = turn(a, b, c) / (turn(a, b, c) - turn(a, b, d));
  return { x: a.x === b.x ? a.x : c.x + (d.x - c.x) * share, y: a.y === b.y ? a.y : c.y + (d.y - c.y) * share };
}
