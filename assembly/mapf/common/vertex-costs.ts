import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { sort } from '../../core/sort';
import { Archive } from './archive';

const FIRST_SIZE: u32 = 64;
const GOLDEN_RATIO: u32 = 0x9e3779b1;
/** A slot holds a group of 2 ** GROUP_BITS consecutive vertices. Those are often neighbours, and so share a cache line. */
const GROUP_BITS: u32 = 2;
const GROUP_MASK: u32 = (1 << GROUP_BITS) - 1;
const GROUP_BYTES: u32 = 8 << GROUP_BITS;

/** A hash table from vertices to costs. */
@unmanaged
@final
export class VertexCosts {
  /** For each slot, its group plus 1, or 0 if it is empty. */
  private keys: List<u32>;
  private costs: List<f64>;
  groupCount: u32;

  static create(scope: AllocationScope): VertexCosts {
    const table = scope.make<VertexCosts>();
    table.keys = scope.list<u32>();
    table.costs = scope.list<f64>();
    return table;
  }

  /** Call it before the first use too. */
  clear(): void {
    this.keys.reserve(FIRST_SIZE);
    this.costs.resize(FIRST_SIZE << GROUP_BITS);
    this.keys.length = FIRST_SIZE;
    memory.fill(this.keys.data, 0, FIRST_SIZE << 2);
    this.groupCount = 0;
  }

  /** NaN for a vertex that has no cost. */
  @inline at(vertex: u32): f64 {
    const slot = this.slotOf(vertex >> GROUP_BITS);
    return this.keys.at(slot) ? this.costs.at((slot << GROUP_BITS) | (vertex & GROUP_MASK)) : Number.NaN;
  }

  /** Sets a vertex's cost, unless it has a lower one. */
  lower(vertex: u32, cost: f64): void {
    if (this.groupCount << 1 >= this.keys.length) this.grow();
    const slot = this.slotOf(vertex >> GROUP_BITS);
    const first = slot << GROUP_BITS;
    if (!this.keys.at(slot)) {
      this.keys.set(slot, (vertex >> GROUP_BITS) + 1);
      this.groupCount++;
      for (let index = first; index <= first + GROUP_MASK; index++) this.costs.set(index, Number.NaN);
    }
    if (!(this.costs.at(first | (vertex & GROUP_MASK)) <= cost)) this.costs.set(first | (vertex & GROUP_MASK), cost);
  }

  /** Saves or loads the costs in ascending order of their vertices, which does not depend on the slots. Loading needs an empty table. */
  transfer(archive: Archive): void {
    const groups = archive.numbers;
    let count: u32 = 0;
    groups.length = 0;
    for (let slot: u32 = 0; slot < this.keys.length; slot++) {
      if (!this.keys.at(slot)) continue;
      groups.push(this.keys.at(slot) - 1);
      for (let offset: u32 = 0; offset <= GROUP_MASK; offset++)
        count += <u32>!Number.isNaN(this.costs.at((slot << GROUP_BITS) | offset));
    }
    sort(groups);
    count = archive.count(count);
    for (let index: u32 = 0; index < groups.length << GROUP_BITS; index++) {
      const vertex = (groups.at(index >> GROUP_BITS) << GROUP_BITS) | (index & GROUP_MASK);
      if (!Number.isNaN(this.at(vertex))) archive.costedVertex(vertex, this.at(vertex));
    }
    for (; count && archive.isLoading; count--) {
      archive.costedVertex(0, 0);
      this.lower(archive.lastVertex, archive.lastCost);
    }
  }

  @inline private slotOf(group: u32): u32 {
    const keys = this.keys;
    let slot = (group * GOLDEN_RATIO) >> (clz(keys.length) + 1);
    while (keys.at(slot) && keys.at(slot) !== group + 1) slot = (slot + 1) & (keys.length - 1);
    return slot;
  }

  /** Doubles the slots. The old groups wait behind the new slots meanwhile. */
  private grow(): void {
    const keys = this.keys;
    const size = keys.length << 1;
    keys.reserve(size + this.groupCount);
    this.costs.reserve((size + this.groupCount) << GROUP_BITS);
    let end = size;
    for (let slot: u32 = 0; slot < keys.length; slot++) if (keys.at(slot)) this.copySlot(slot, end++);
    keys.length = size;
    this.costs.length = size << GROUP_BITS;
    memory.fill(keys.data, 0, size << 2);
    for (let old = size; old < end; old++) this.copySlot(old, this.slotOf(keys.atReserved(old) - 1));
  }

  private copySlot(from: u32, to: u32): void {
    this.keys.setReserved(to, this.keys.atReserved(from));
    for (let offset: u32 = 0; offset < GROUP_BYTES; offset += 16)
      v128.store(this.costs.data + to * GROUP_BYTES + offset, v128.load(this.costs.data + from * GROUP_BYTES + offset));
  }
}
