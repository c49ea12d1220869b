// A corner as it looks when the dead ends beside it are walled off.
//
// A shortest path enters only the dead ends that hold its start or its goal. Most corners of a rough wall stick out only
// because of the dead ends beside them, so most queries can ignore those corners.

import { exists, none } from '../../core/memory';
import { Corner } from '../../domains/navmesh/corner';
import { HalfEdge } from '../../domains/navmesh/poly';
import { Predicates } from '../../geometry/predicates';
import { Vec2 } from '../../geometry/vec2';
import { MeshQuery } from '../../search/mesh-query';

/** Where the ends of a query are: two ranges of ranks (see dead-ends.ts), which cover the polygons of its start and of its goals. */
@unmanaged
@final
export class EndRanks {
  /** Lanes 0 and 1 are for the start, and lanes 2 and 3 for the goals. */
  lowest: v128;
  highest: v128;
  /** None if the ends may be anywhere. */
  query: MeshQuery;

  cover(query: MeshQuery): void {
    const polys = query.start.polys;
    let lowest = u32.MAX_VALUE;
    let highest: u32 = 0;
    for (let index: u32 = 0; index < polys.length; index++) {
      lowest = min(lowest, polys.at(index).rank);
      highest = max(highest, polys.at(index).rank);
    }
    this.query = query;
    this.lowest = i32x4(lowest, lowest, query.lowestRank, query.lowestRank);
    this.highest = i32x4(highest, highest, query.highestRank, query.highestRank);
  }

  coverAll(): void {
    this.query = none<MeshQuery>();
    this.lowest = i32x4.splat(0);
    this.highest = i32x4.splat(u32.MAX_VALUE);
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
      this.initAsPlain();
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

  /** For a vertex with no dead end beside it. Such a vertex is always needed. */
  initAsPlain(): void {
    this.leaving = none<HalfEdge>();
    this.sticksOut = true;
  }

  /** A quick test that needs no position. If it is false, so is `isNeededFrom`. */
  @inline mayBeNeeded(ends: EndRanks): bool {
    const firsts = v128.load64_splat(changetype<usize>(this), offsetof<OuterCorner>('firstBehindArriving'));
    const lasts = v128.load64_splat(changetype<usize>(this), offsetof<OuterCorner>('lastBehindArriving'));
    const overlaps = v128.and(i32x4.le_u(firsts, ends.highest), i32x4.ge_u(lasts, ends.lowest));
    return <bool>(<u32>v128.any_true(overlaps) | <u32>this.sticksOut);
  }

  /**
   * Whether a shortest path between the ends can bend here, if it comes along a tangent from one of them. What else lies in
   * a range of ranks depends on the order of edits, so this asks the query itself.
   */
  @inline isNeededFrom(end: Vec2, ends: EndRanks): bool {
    const query = ends.query;
    if (!exists(this.leaving) || !exists(query)) return true;
    if (this.sticksOut && changetype<Corner>(this).isTangentFrom(end)) return true;
    if (this.leaving.isPortal && !query.isInEmptyDeadEnd(this.leaving.twin.poly)) return true;
    return this.arriving.isPortal && !query.isInEmptyDeadEnd(this.arriving.twin.poly);
  }
}
