// Turns the shortcuts of a hierarchy back into vertices. Following the two halves of each shortcut takes a cache miss for
// every vertex. So the shortcuts of the highest ranks are unpacked beforehand into one pool, from which a query only copies.
// The shortcuts inside such a run of vertices share its memory.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { Hierarchy } from './hierarchy';
import { BACKWARD, FORWARD, NO_VERTEX } from './reduced-graph';

/** The size of the pool, for each arc of the hierarchy. */
const POOLED_VERTICES_PER_ARC: u32 = 3;
/** A sound hierarchy unpacks no path to more than this many times its vertices. Damaged words could. */
const MAX_VISITS: u32 = 8;

/** The vertices that an arc bypasses. */
@unmanaged
@final
class Run {
  length: u32;
  /** Twice their place in the pool, plus one if they lead to the arc's target there. 0 if they are not in the pool. */
  place: u32;
}

@unmanaged
@final
export class Unpacker {
  private hierarchy: Hierarchy;
  /** A `Run` for each arc. */
  private runs: List<u64>;
  /** Vertices of the reduced graph. The first item is not used. */
  private pool: List<u32>;
  private stack: List<u32>;
  /** How many ranks, from the highest down, `fillPool` has seen. */
  private pooledCount: u32;

  init(hierarchy: Hierarchy): void {
    this.hierarchy = hierarchy;
    this.runs = create<List<u64>>();
    this.pool = create<List<u32>>();
    this.stack = create<List<u32>>();
  }

  get bytes(): f64 {
    return 8 * <f64>this.runs.length + 4 * <f64>this.pool.length;
  }

  begin(): void {
    this.runs.resize(this.hierarchy.arcCount);
    this.pool.reserve(this.hierarchy.arcCount * POOLED_VERTICES_PER_ARC + 1);
    this.pool.length = 1;
  }

  /** Call this for each shortcut, after its halves. */
  @inline addShortcut(arc: u32, half: u32, otherHalf: u32): void {
    this.runOf(arc).length = min(this.runOf(half).length + 1 + this.runOf(otherHalf).length, this.maxLength);
  }

  /** Does about `work` units of unpacking shortcuts into the pool. Returns true when done. */
  fillPool(work: i32): bool {
    const hierarchy = this.hierarchy;
    const pool = this.pool;
    const room = hierarchy.arcCount * POOLED_VERTICES_PER_ARC;
    for (; this.pooledCount < hierarchy.vertexCount && pool.length < room; this.pooledCount++) {
      if (work-- <= 0) return false;
      const rank = hierarchy.vertexCount - 1 - this.pooledCount;
      for (let side = FORWARD; side <= <u32>!hierarchy.isSymmetric; side++) {
        for (let arc = hierarchy.firstArc(rank, side), end = hierarchy.endArc(rank, side); arc < end; arc++) {
          const run = this.runOf(arc);
          if (run.place || !run.length || run.length >= this.maxLength || run.length > room - pool.length) continue;
          const target = hierarchy.arcAt(arc).target;
          this.unpack(arc, side === FORWARD ? rank : target, side === FORWARD ? target : rank, pool);
          work -= 1 + (run.length >> 3);
        }
      }
    }
    pool.fit(0);
    return true;
  }

  /**
   * Adds the vertices that an arc bypasses on its way between two ranks to `vertices`. Returns false if that list would grow
   * longer than a sound hierarchy can make it.
   */
  @inline append(arc: u32, from: u32, to: u32, vertices: List<u32>): bool {
    const length = this.runOf(arc).length;
    if (vertices.length + length >= this.maxLength) return false;
    if (length) this.unpack(arc, from, to, vertices);
    return true;
  }

  private unpack(arc: u32, from: u32, to: u32, vertices: List<u32>): void {
    const hierarchy = this.hierarchy;
    const stack = this.stack;
    vertices.reserve(vertices.length + this.runOf(arc).length);
    stack.length = 0;
    for (;;) {
      const run = this.runOf(arc);
      const leadsToTarget = <u32>(hierarchy.arcAt(arc).target === to);
      if (run.length && !run.place) {
        const middle = hierarchy.arcAt(arc).bypassed;
        assert(middle !== NO_VERTEX);
        stack.push(to);
        stack.push(hierarchy.findArc(middle, FORWARD, to));
        if (vertices === this.pool) run.place = (vertices.length << 1) | leadsToTarget;
        arc = hierarchy.findArc(middle, BACKWARD, from);
        to = middle;
        continue;
      }
      this.copy(run, (run.place & 1) !== leadsToTarget, vertices);
      if (!stack.length) return;
      vertices.push(hierarchy.vertexAt(to));
      from = to;
      arc = stack.pop();
      to = stack.pop();
    }
  }

  @inline private copy(run: Run, isReversed: bool, vertices: List<u32>): void {
    const stride = select<i32>(-4, 4, isReversed);
    let source = this.pool.data + (((run.place >> 1) + select<u32>(run.length - 1, 0, isReversed)) << 2);
    let target = vertices.end;
    vertices.end = target + (run.length << 2);
    for (const end = vertices.end; target < end; target += 4, source += stride) store<u32>(target, load<u32>(source));
  }

  @inline private get maxLength(): u32 {
    return this.hierarchy.vertexCount * MAX_VISITS;
  }

  @inline private runOf(arc: u32): Run {
    assert(arc < this.runs.length);
    return changetype<Run>(this.runs.data + (arc << 3));
  }

  dispose(): void {
    if (!exists(this)) return;
    this.runs.dispose();
    this.pool.dispose();
    this.stack.dispose();
    destroy(this);
  }
}
