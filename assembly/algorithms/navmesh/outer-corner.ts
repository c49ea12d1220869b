// A corner as it looks when the dead ends beside it are walled off.
//
// A shortest path enters only the dead ends that hold its start or its goal. Most corners of a rough wall stick out only
// because of the dead ends beside them, so most queries can ignore those corners.

import { Corner } from '../../domains/navmesh/corner';
import { HalfEdge } from '../../domains/navmesh/poly';
import { Predicates } from '../../geometry/predicates';
import { Vec2 } from '../../geometry/vec2';

/** Two ranges of ranks (see dead-ends.ts), which cover the polygons of a query's start and those of its goals. */
@unmanaged
@final
export class EndRanks {
  /** Lanes 0 and 1 are for the start, and lanes 2 and 3 for the goals. */
  lowest: v128;
  highest: v128;

  @inline set(startLowest: u32, startHighest: u32, goalLowest: u32, goalHighest: u32): void {
    this.lowest = i32x4(startLowest, startLowest, goalLowest, goalLowest);
    this.highest = i32x4(startHighest, startHighest, goalHighest, goalHighest);
  }

  /** For ends that may be anywhere. */
  setAll(): void {
    this.set(0, u32.MAX_VALUE, 0, u32.MAX_VALUE);
  }
}

@unmanaged
@final
export class OuterCorner {
  /** These come first, as in a `Corner`. Either may be a portal into a dead end. */
  private arriving: HalfEdge;
  private leaving: HalfEdge;
  /** The ranks of the dead ends behind those two edges. */
  firstBehindArriving: u32;
  firstBehindLeaving: u32;
  lastBehindArriving: u32;
  lastBehindLeaving: u32;
  /** Whether the polygons between the two edges span more than 180 degrees. */
  sticksOut: bool;

  /** The mesh must be labelled. */
  init(corner: Corner): void {
    let leaving = corner.leaving;
    let arriving = corner.arriving;
    while (leaving.previous === leaving.poly.exit) leaving = leaving.previous.twin;
    while (arriving.next === arriving.poly.exit) arriving = arriving.next.twin;
    if (!arriving.isPortal && !leaving.isPortal) {
      this.initAsAlwaysNeeded();
      return;
    }
    const behindArriving = (arriving.isPortal ? arriving : leaving).twin.poly;
    const behindLeaving = (leaving.isPortal ? leaving : arriving).twin.poly;
    this.arriving = arriving;
    this.leaving = leaving;
    this.firstBehindArriving = behindArriving.rank;
    this.firstBehindLeaving = behindLeaving.rank;
    this.lastBehindArriving = behindArriving.rank + behindArriving.subtreeSize - 1;
    this.lastBehindLeaving = behindLeaving.rank + behindLeaving.subtreeSize - 1;
    this.sticksOut = Predicates.orient2d(leaving, leaving.next, arriving) < 0;
  }

  /** For a vertex with no dead end beside it. `isBesideEnd` is then always true. */
  initAsAlwaysNeeded(): void {
    this.firstBehindArriving = this.firstBehindLeaving = 0;
    this.lastBehindArriving = this.lastBehindLeaving = u32.MAX_VALUE;
  }

  /** Whether a dead end beside the corner may hold an end of the query. If not, the outer corner replaces the real one. */
  @inline isBesideEnd(ends: EndRanks): bool {
    const firsts = v128.load64_splat(changetype<usize>(this), offsetof<OuterCorner>('firstBehindArriving'));
    const lasts = v128.load64_splat(changetype<usize>(this), offsetof<OuterCorner>('lastBehindArriving'));
    return v128.any_true(v128.and(i32x4.le_u(firsts, ends.highest), i32x4.ge_u(lasts, ends.lowest)));
  }

  @inline isTangentFrom(from: Vec2): bool {
    return changetype<Corner>(this).isTangentFrom(from);
  }
}
