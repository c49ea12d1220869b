import { Predicates } from '../../geometry/predicates';
import { Vec2 } from '../../geometry/vec2';
import { HalfEdge } from './poly';

/**
 * A vertex that paths can bend around, given by the two walls that meet there. Where separate areas touch at a vertex,
 * at most one of them has a corner there.
 */
@unmanaged
@final
export class Corner {
  arriving: HalfEdge;
  leaving: HalfEdge;

  /**
   * Tells how a shortest path that comes from `from` can bend around the corner. The result is positive for a left
   * turn, negative for a right turn, 0 if it can make neither, and NaN if it can make both.
   */
  @inline bendFrom(from: Vec2): f64 {
    const here = this.leaving;
    const before = Predicates.orient2d(from, here, this.arriving);
    const after = Predicates.orient2d(from, here, here.next);
    if (before > 0) return after >= 0 ? 1.0 : 0.0;
    if (after < 0) return -1;
    // Both turns are possible at the tip of a wall of no thickness, if the path arrives along that wall.
    const isBehind = (here.next.x - here.x) * (from.x - here.x) + (here.next.y - here.y) * (from.y - here.y) > 0;
    return before === 0 && after === 0 && isBehind ? NaN : 0.0;
  }

  /** Whether the line from `from` through the corner has both walls on the same side. */
  @inline isTangentFrom(from: Vec2): bool {
    return (
      Predicates.orient2d(from, this.leaving, this.arriving) *
        Predicates.orient2d(from, this.leaving, this.leaving.next) >=
      0
    );
  }

  /** Orders corners by position, and then by their walls. Vertex numbers depend on the order of edits, but this order does not. */
  precedes(other: Corner): bool {
    const own = this.leaving;
    const theirs = other.leaving;
    if (own.x !== theirs.x) return own.x < theirs.x;
    if (own.y !== theirs.y) return own.y < theirs.y;
    if (own.next.x !== theirs.next.x) return own.next.x < theirs.next.x;
    if (own.next.y !== theirs.next.y) return own.next.y < theirs.next.y;
    return own.poly.sheetNumber !== theirs.poly.sheetNumber
      ? own.poly.sheetNumber < theirs.poly.sheetNumber
      : own.poly.precedes(theirs.poly);
  }
}
