// The graph that contraction works on. It starts as the reduced graph, and then loses vertices and gains shortcuts.

import { allocate, capacityOf, destroy, exists, free, reallocate } from '../../core/memory';
import { BACKWARD, FORWARD, NO_VERTEX } from './reduced-graph';
import { SharpTurns } from './sharp-turns';

export const ARC_BYTES: u32 = 16;
const ROW_SHIFT: u32 = 5;

/**
 * An arc of the reduced graph or a shortcut, as one of its two ends lists it. The other end is its target, whichever way the
 * arc leads. It holds the directions in which its path can leave each end.
 */
@unmanaged
@final
export class Arc {
  cost: f64;
  /** Each of these words holds a vertex above a byte of directions. */
  private head: u32;
  private tail: u32;

  @inline set(cost: f64, target: u32, bypassed: u32, ownDirections: u32, targetDirections: u32): void {
    this.cost = cost;
    this.head = (target << 8) | ownDirections;
    this.tail = (bypassed << 8) | targetDirections;
  }

  @inline get target(): u32 {
    return this.head >> 8;
  }

  /** The vertex that a shortcut bypasses, or NO_VERTEX. */
  @inline get bypassed(): u32 {
    return this.tail >> 8;
  }

  @inline get ownDirections(): u32 {
    return this.head & 0xff;
  }

  @inline get targetDirections(): u32 {
    return this.tail & 0xff;
  }
}

/** The arcs on one side of a vertex. A witness search keeps its state here too, so that it reads one cache line. */
@unmanaged
@final
export class ArcRow {
  /** The cost from the source of the running witness search. Otherwise Infinity. */
  distance: f64;
  /** While a witness path to this vertex is being sought, the most that it may cost. Otherwise -1. */
  witnessLimit: f64;
  arcs: usize;
  count: u32;
  turns: SharpTurns;

  @inline at(index: u32): Arc {
    assert(index < this.count);
    return changetype<Arc>(this.arcs + index * ARC_BYTES);
  }

  /** Returns the index of the arc to a vertex, or `count` if there is none. */
  @inline find(target: u32): u32 {
    let index: u32 = 0;
    while (index < this.count && this.at(index).target !== target) index++;
    return index;
  }

  release(): void {
    free(this.arcs);
    this.arcs = this.count = 0;
  }

  reserveArc(): void {
    const bytes = this.count * ARC_BYTES;
    if (!this.arcs || bytes + ARC_BYTES > <u32>capacityOf(this.arcs))
      this.arcs = reallocate(this.arcs, bytes, <u64>bytes + <u64>(bytes >> 1) + 4 * ARC_BYTES);
  }
}

@unmanaged
@final
export class RemainingGraph {
  vertexCount: u32;
  isSymmetric: bool;
  /** How many arcs have been added. A symmetric edge counts once. */
  arcCount: u32;
  /** The number of arcs that contraction has looked at. */
  effort: f64;
  /** An `ArcRow` for each vertex and side. The two sides of a symmetric graph are the same rows. */
  private rows: usize;
  private rowCount: u32;

  init(vertexCount: u32, isSymmetric: bool): void {
    const rowCount = vertexCount << (<u32>!isSymmetric);
    this.rows = allocate((<u64>rowCount) << ROW_SHIFT);
    this.rowCount = rowCount;
    this.vertexCount = vertexCount;
    this.isSymmetric = isSymmetric;
    for (let vertex: u32 = 0; vertex < vertexCount; vertex++) {
      this.leaving(vertex).distance = Infinity;
      this.leaving(vertex).witnessLimit = -1;
    }
  }

  @inline leaving(vertex: u32): ArcRow {
    assert(vertex < this.vertexCount);
    return changetype<ArcRow>(this.rows + (vertex << ROW_SHIFT));
  }

  @inline rowOf(vertex: u32, side: u32): ArcRow {
    return changetype<ArcRow>(changetype<usize>(this.leaving(vertex)) + side * this.sideBytes);
  }

  /**
   * Adds an arc, and its reverse in a symmetric graph. Of parallel arcs the cheapest is kept. `out` holds the directions in which
   * its path can leave `from`, and `back` those in which the reversed path can leave `to`.
   */
  @inline addArc(from: u32, to: u32, cost: f64, out: u32 = 0, back: u32 = 0): void {
    // A cost of -0 becomes 0.
    this.addShortcut(from, to, abs(cost), NO_VERTEX, out, back);
  }

  addShortcut(from: u32, to: u32, cost: f64, bypassed: u32, out: u32, back: u32): void {
    if (from === to || cost === Infinity) return;
    const leaving = this.leaving(from);
    const entering = this.rowOf(to, BACKWARD);
    const shorter = leaving.count < entering.count ? leaving : entering;
    const index = shorter.find(shorter === leaving ? to : from);
    this.effort += <f64>(index >> 2);
    if (index === shorter.count) {
      leaving.reserveArc();
      entering.reserveArc();
      leaving.at(leaving.count++).set(cost, to, bypassed, out, back);
      entering.at(entering.count++).set(cost, from, bypassed, back, out);
      this.arcCount++;
    } else if (cost < shorter.at(index).cost) {
      leaving.at(leaving.find(to)).set(cost, to, bypassed, out, back);
      entering.at(entering.find(from)).set(cost, from, bypassed, back, out);
    }
  }

  /** Takes a vertex out of its neighbours' rows. Its own rows stay, and are its arcs in the hierarchy. */
  remove(vertex: u32): void {
    for (let side = FORWARD; side <= <u32>!this.isSymmetric; side++) {
      const row = this.rowOf(vertex, side);
      for (let index: u32 = 0; index < row.count; index++) {
        const other = this.rowOf(row.at(index).target, side ^ 1);
        const place = other.find(vertex);
        v128.store(changetype<usize>(other.at(place)), v128.load(changetype<usize>(other.at(other.count - 1))));
        other.count--;
        this.effort += <f64>(place >> 2);
      }
    }
  }

  @inline private get sideBytes(): u32 {
    return (this.rowCount - this.vertexCount) << ROW_SHIFT;
  }

  dispose(): void {
    if (!exists(this)) return;
    for (let row: u32 = 0; row < this.rowCount; row++) free(changetype<ArcRow>(this.rows + (row << ROW_SHIFT)).arcs);
    free(this.rows);
    destroy(this);
  }
}

/** Returns the directions that may not follow a way that came from `back`. `turns` may be none. */
export function bannedAfter(turns: SharpTurns, back: u32): u32 {
  return exists(turns) ? turns.bannedAfter(back) : 0;
}
