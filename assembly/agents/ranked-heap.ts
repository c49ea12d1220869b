import { Kit } from '../base/kit';
import { Records } from '../base/records';

@unmanaged
@final
class Entry {
  first: f64;
  second: f64;
  third: u32;
  item: u32;

  @inline isBefore(first: f64, second: f64, third: u32): bool {
    if (this.first !== first) return this.first < first;
    return this.second !== second ? this.second < second : this.third < third;
  }

  @inline set(first: f64, second: f64, third: u32, item: u32): void {
    this.first = first;
    this.second = second;
    this.third = third;
    this.item = item;
  }

  @inline copyFrom(other: Entry): void {
    this.set(other.first, other.second, other.third, other.item);
  }
}

/** A binary min-heap whose items have three keys. The second breaks ties of the first, and the third those of the second. */
@unmanaged
@final
export class RankedHeap {
  private entries: Records<Entry>;
  private length: u32;

  static create(kit: Kit): RankedHeap {
    const heap = kit.make<RankedHeap>();
    heap.entries = kit.records<Entry>();
    return heap;
  }

  clear(): void {
    this.entries.clear();
    this.length = 0;
  }

  @inline get isEmpty(): bool {
    return this.length === 0;
  }

  /** The first key of the item that comes out next. */
  @inline get smallestKey(): f64 {
    return this.at(1).first;
  }

  push(first: f64, second: f64, third: u32, item: u32): void {
    this.entries.add();
    this.siftUp(++this.length, first, second, third, item);
  }

  pop(): u32 {
    const item = this.at(1).item;
    const last = this.length--;
    let hole: u32 = 1;
    for (let child: u32 = 2; child < last; child = hole << 1) {
      const left = this.at(child);
      child += <u32>this.at(child + 1).isBefore(left.first, left.second, left.third);
      this.at(hole).copyFrom(this.at(child));
      hole = child;
    }
    const moved = this.at(last);
    if (hole !== last) this.siftUp(hole, moved.first, moved.second, moved.third, moved.item);
    this.entries.end = this.entries.last;
    return item;
  }

  @inline private siftUp(position: u32, first: f64, second: f64, third: u32, item: u32): void {
    for (; position > 1 && !this.at(position >> 1).isBefore(first, second, third); position >>= 1)
      this.at(position).copyFrom(this.at(position >> 1));
    this.at(position).set(first, second, third, item);
  }

  /** Positions count from 1. */
  @inline private at(position: u32): Entry {
    return this.entries.at(position * this.entries.size);
  }
}
