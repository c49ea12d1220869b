import { allocate } from '../../core/memory';

const FLOW_RECORD_BYTES: u32 = 12;
/**
 * A step's cost keeps 41 of its 53 bits. Sums of up to 2 ** 12 such steps are then exact, so equal paths tie exactly.
 */
export const SPARE_BITS: u64 = 12;
/** Stored as the next node until that is first asked for. */
export const NEXT_UNKNOWN: u32 = u32.MAX_VALUE;
/** Stored as the next node while the node is waiting to be checked by a repair. */
export const NEXT_SUSPECT: u32 = NEXT_UNKNOWN - 1;

/** Changes a cost by less than 5 parts in 10 ** 13. Infinity stays as it is. */
export function roundCost(cost: f64): f64 {
  return reinterpret<f64>(((reinterpret<u64>(cost) + ((<u64>1) << (SPARE_BITS - 1))) >> SPARE_BITS) << SPARE_BITS);
}

/**
 * Returns the cost of a step followed by a path that costs `onward`. A free step adds the smallest possible amount,
 * which `roundCost` hides again. Every step therefore leads to a lower cost, and no path can contain a cycle.
 */
export function costVia(step: f64, onward: f64): f64 {
  return reinterpret<f64>(max(reinterpret<u64>(roundCost(step) + onward), reinterpret<u64>(onward) + 1));
}

/**
 * For each node, the cost to the nearest goal and the next node. The object has no fields: its address is that of the
 * records. Both values are stored with their bits inverted, so that zeroed memory reads as "no path" and NEXT_UNKNOWN,
 * and a lower cost is a larger number.
 */
@unmanaged
@final
export class FlowTable {
  static create(nodeCount: u32): FlowTable {
    return changetype<FlowTable>(allocate(<u64>nodeCount * FLOW_RECORD_BYTES));
  }

  clear(nodeCount: u32): void {
    memory.fill(changetype<usize>(this), 0, nodeCount * FLOW_RECORD_BYTES);
  }

  @inline hasPath(node: u32): bool {
    return this.read(node) !== 0;
  }

  @inline costAt(node: u32): f64 {
    return this.hasPath(node) ? this.costOfPath(node) : Infinity;
  }

  /** Like `costAt`, for a node that is known to have a path. */
  @inline costOfPath(node: u32): f64 {
    return reinterpret<f64>(~this.read(node));
  }

  @inline nextOf(node: u32): u32 {
    return ~load<u32>(changetype<usize>(this) + node * FLOW_RECORD_BYTES, 8);
  }

  @inline setNext(node: u32, next: u32): void {
    store<u32>(changetype<usize>(this) + node * FLOW_RECORD_BYTES, ~next, 8);
  }

  @inline improves(node: u32, cost: f64): bool {
    return ~reinterpret<u64>(cost) > this.read(node);
  }

  @inline record(node: u32, cost: f64): void {
    store<u64>(changetype<usize>(this) + node * FLOW_RECORD_BYTES, ~reinterpret<u64>(cost), 0, 4);
  }

  /** `improves` and `record` in one, without a branch. */
  @inline recordIfLower(node: u32, cost: f64): bool {
    const old = this.read(node);
    const own = ~reinterpret<u64>(cost);
    store<u64>(changetype<usize>(this) + node * FLOW_RECORD_BYTES, max(own, old), 0, 4);
    return own > old;
  }

  @inline invalidate(node: u32): void {
    store<u64>(changetype<usize>(this) + node * FLOW_RECORD_BYTES, 0, 0, 4);
  }

  @inline private read(node: u32): u64 {
    return load<u64>(changetype<usize>(this) + node * FLOW_RECORD_BYTES, 0, 4);
  }
}
