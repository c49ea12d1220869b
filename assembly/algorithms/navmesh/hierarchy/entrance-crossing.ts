// Joins a path that arrives at an entrance to an arc that leaves it.
//
// Both are measured to the middle of the portal, which may be far from where a taut path would cross it. So the two legs that
// meet there are replaced by the shortest way through the portal, from the last bend before it to the first bend after it.
// The result is only an estimate, since those bends may change with the crossing.

import { Segment } from '../../../geometry/segments';
import { Vec2 } from '../../../geometry/vec2';
import { Entrance } from './cluster';

/** Its x and y are the middle of the portal, and all other points in it are relative to that. */
@unmanaged
@final
export class EntranceCrossing extends Vec2 {
  /** No joined path costs less than this plus the arc's cost. */
  leastCost: f64;
  /** After `costOf`: the last bend of the path up to the portal, as a position on the mesh. */
  bendX: f64;
  bendY: f64;
  /** The cost of the path to the middle, and its last bend, with the distance to that. */
  private cost: f64;
  private fromX: f64;
  private fromY: f64;
  private fromDistance: f64;
  private halfX: f64;
  private halfY: f64;
  /** The costs of the ground before and after the portal. */
  private rateBefore: f64;
  private rateAfter: f64;
  private isPoint: bool;

  /** For the start, the exit of a link, or a short portal. */
  beginAtPoint(point: Vec2, cost: f64): void {
    this.bendX = point.x;
    this.bendY = point.y;
    this.cost = this.leastCost = cost;
    this.isPoint = true;
  }

  @inline beginAtPortal(exit: Entrance, cost: f64, fromX: f64, fromY: f64, isWeighted: bool): void {
    this.moveTo(exit.x, exit.y);
    this.cost = cost;
    this.fromX = fromX;
    this.fromY = fromY;
    this.fromDistance = Segment.length(fromX, fromY);
    this.halfX = exit.halfX;
    this.halfY = exit.halfY;
    this.rateBefore = isWeighted ? exit.edge.poly.cost : 1.0;
    this.rateAfter = isWeighted ? exit.edge.twin.poly.cost : 1.0;
    this.leastCost = cost - Segment.length(exit.halfX, exit.halfY) * (this.rateBefore + this.rateAfter);
    this.isPoint = false;
  }

  /** The cost of going on by an arc to `end`. The arc's first bend is at (toX, toY), or it has none and those are 0. */
  @inline costOf(arcCost: f64, toX: f64, toY: f64, end: Vec2): f64 {
    if (this.isPoint) return this.cost + arcCost;
    const isStraight = toX === 0 && toY === 0;
    return this.join(arcCost, isStraight ? end.x - this.x : toX, isStraight ? end.y - this.y : toY);
  }

  @inline private join(arcCost: f64, toX: f64, toY: f64): f64 {
    const fromX = this.fromX;
    const fromY = this.fromY;
    const halfX = this.halfX;
    const halfY = this.halfY;
    // A bend on the wrong side of the portal's line is mirrored in it.
    const before = abs(halfX * fromY - halfY * fromX);
    const after = abs(halfX * toY - halfY * toX);
    const along = (halfX * fromX + halfY * fromY) * after + (halfX * toX + halfY * toY) * before;
    const limit = (halfX * halfX + halfY * halfY) * (before + after);
    const isInside = abs(along) < limit;
    const share = isInside ? along / limit : along < 0 ? -1.0 : 1.0;
    const x = halfX * share;
    const y = halfY * share;
    const saving =
      (this.fromDistance - Segment.length(x - fromX, y - fromY)) * this.rateBefore +
      (Segment.length(toX, toY) - Segment.length(toX - x, toY - y)) * this.rateAfter;
    const isBetter = saving > 0;
    const keepsBend = isInside && this.rateBefore === this.rateAfter;
    this.bendX = this.x + (keepsBend ? fromX : isBetter ? x : 0.0);
    this.bendY = this.y + (keepsBend ? fromY : isBetter ? y : 0.0);
    const cost = this.cost + arcCost - (isBetter ? saving : 0.0);
    return cost > 0 ? cost : 0.0;
  }
}
