// Finds the triangles of a soup that share an edge. Corners are matched by position, so the soup need not be welded.
//
// A side is an edge of one triangle. Its number is that of the corner at which it starts, in the soup's `indices`.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Soup } from '../domains/navmesh3d/soup';

/** Positions are rounded to this many units to a cell, so that rounding errors do not part two corners. */
const UNITS_PER_CELL: f64 = 256;
/** Round numbers then lie far from where the rounding changes. */
const ROUNDING_OFFSET: f64 = 0.381966;
/** An edge of more triangles than this counts as not shared. A pile of copies would otherwise take quadratic time. */
const MAX_SHARERS: u32 = 64;

@unmanaged
@final
export class SharedEdges {
  /** After `find`: the sides along the same edge, and how many more of them run the same way than the other way. */
  found: List<u32>;
  balance: i32;
  private soup: Soup;
  /** A hash of each vertex's position. With 64 bits, it can stand for the position. */
  private hashes: List<u64>;
  /** A hash table with chains. Both lists hold a side plus 1, or 0. */
  private heads: List<u32>;
  private nexts: List<u32>;

  static create(scope: AllocationScope): SharedEdges {
    const edges = scope.make<SharedEdges>();
    edges.found = scope.list<u32>();
    edges.hashes = scope.list<u64>();
    edges.heads = scope.list<u32>();
    edges.nexts = scope.list<u32>();
    return edges;
  }

  @inline static nextSide(side: u32): u32 {
    return side % 3 === 2 ? side - 2 : side + 1;
  }

  index(soup: Soup, cellSize: f64): void {
    const count = soup.indices.length;
    const scale = UNITS_PER_CELL / cellSize;
    this.soup = soup;
    this.hashes.resize(soup.positions.length / 3);
    this.nexts.resize(count);
    this.heads.resize(1 << (31 - clz(count)));
    memory.fill(this.heads.data, 0, this.heads.length << 2);
    for (let vertex: u32 = 0; vertex < this.hashes.length; vertex++) {
      const at = soup.vertexAt(vertex);
      this.hashes.set(
        vertex,
        SharedEdges.mix(SharedEdges.mix(SharedEdges.mix(0, at.x * scale), at.y * scale), at.z * scale),
      );
    }
    for (let first: u32 = 0; first < count; first += 3) {
      const a = this.startOf(first);
      const b = this.startOf(first + 1);
      const c = this.startOf(first + 2);
      this.add(first, a, b);
      this.add(first + 1, b, c);
      this.add(first + 2, c, a);
    }
  }

  /** A side of no length shares no edge. */
  find(side: u32): void {
    const from = this.startOf(side);
    const to = this.startOf(SharedEdges.nextSide(side));
    this.found.length = this.balance = 0;
    for (let held = this.heads.at(this.slotOf(from, to)); held; held = this.nexts.at(held - 1)) {
      const start = this.startOf(held - 1);
      if ((start !== from && start !== to) || start + this.startOf(SharedEdges.nextSide(held - 1)) !== from + to)
        continue;
      this.found.push(held - 1);
      this.balance += start === from ? 1 : -1;
      if (this.found.length <= MAX_SHARERS) continue;
      this.found.length = this.balance = 1;
      this.found.set(0, side);
      return;
    }
  }

  /** For two sides along one edge. */
  @inline runSameWay(side: u32, other: u32): bool {
    return this.startOf(side) === this.startOf(other);
  }

  @inline private startOf(side: u32): u64 {
    return this.hashes.at(this.soup.indices.at(side));
  }

  @inline private slotOf(from: u64, to: u64): u32 {
    return <u32>((from + to) >> 32) & (this.heads.length - 1);
  }

  @inline private add(side: u32, from: u64, to: u64): void {
    if (from === to) return;
    this.nexts.set(side, this.heads.at(this.slotOf(from, to)));
    this.heads.set(this.slotOf(from, to), side + 1);
  }

  @inline private static mix(hash: u64, units: f64): u64 {
    const product = (hash + <u64>(<i64>floor(units + ROUNDING_OFFSET))) * 0x9e3779b97f4a7c15;
    return (product ^ (product >> 32)) * 0xbf58476d1ce4e5b9;
  }
}
