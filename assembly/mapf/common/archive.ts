// The bytes of a fleet's solver state. One method of each class both saves and loads it: it passes each value through the archive,
// which returns the same value while saving, and the stored one while loading. Saving therefore changes nothing.
//
// Integers take seven bits in each byte. Loading traps on a value that is out of range, and the bindings report that as damage.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { NONE } from './adjacency-lists';

/** A finite cost is at most this, so that sums of costs are never NaN. */
const MAX_COST: f64 = 1.0e305;
/** The number of steps that `costedVertex` remembers. One byte names any of them, or says that a new one follows. */
const KNOWN_STEPS: u32 = 255;

@unmanaged
@final
export class Archive {
  /** The last pair that `costedVertex` has saved or loaded. */
  lastCost: f64;
  lastVertex: u32;
  /** The bytes, four to a word. */
  words: List<u32>;
  private position: u32;
  isLoading: bool;
  private vertexCount: u32;
  /** A hash table of the differences between consecutive pairs. */
  private vertexSteps: List<u32>;
  private costSteps: List<f64>;
  /** Working memory for the classes that are saved. */
  numbers: List<u32>;
  private marks: List<bool>;

  static create(scope: AllocationScope, vertexCount: u32, isLoading: bool): Archive {
    const archive = scope.make<Archive>();
    archive.words = scope.list<u32>();
    archive.isLoading = isLoading;
    archive.vertexCount = vertexCount;
    archive.vertexSteps = scope.list<u32>(KNOWN_STEPS);
    archive.costSteps = scope.list<f64>(KNOWN_STEPS);
    archive.numbers = scope.list<u32>();
    archive.marks = scope.list<bool>();
    return archive;
  }

  /** States a condition that every saved fleet meets. */
  check(isValid: bool): void {
    if (this.isLoading && !isValid) unreachable();
  }

  finish(): void {
    this.check((this.position + 3) >> 2 === this.words.length);
  }

  flag(value: bool): bool {
    return this.below(<u32>value, 2) === 1;
  }

  integer(value: u32): u32 {
    return <u32>this.wide(<u64>value);
  }

  wide(value: u64): u64 {
    let result: u64 = 0;
    for (let shift: u64 = 0, byte: u32 = 0x80; byte & 0x80; shift += 7, value >>= 7) {
      byte = this.byte((<u32>value & 0x7f) | (value >> 7 ? 0x80 : 0));
      result |= (<u64>(byte & 0x7f)) << shift;
    }
    return result;
  }

  below(value: u32, limit: u32): u32 {
    value = this.integer(value);
    this.check(value < limit);
    return value;
  }

  /** Like `below`, but the value may also be NONE. */
  belowOrNone(value: u32, limit: u32): u32 {
    return this.below(value + 1, limit + 1) - 1;
  }

  /** The length of a list whose items each take at least this many bytes. A false length cannot exhaust the memory. */
  count(value: u32, bytesEach: u32 = 1): u32 {
    value = this.integer(value);
    this.check(<u64>value * <u64>bytesEach <= <u64>((this.words.length << 2) - this.position));
    return value;
  }

  vertex(value: u32): u32 {
    return this.below(value, this.vertexCount);
  }

  vertexOrNone(value: u32): u32 {
    return this.belowOrNone(value, this.vertexCount);
  }

  /** A vertex whose number is usually close to that of `base`. */
  vertexNear(value: u32, base: u32): u32 {
    value = base + this.signed(value - base);
    this.check(value < this.vertexCount);
    return value;
  }

  /** The next of a list of vertices in ascending order. `previous` is NONE for the first. */
  vertexAfter(value: u32, previous: u32): u32 {
    return previous + 1 + this.below(value - previous - 1, this.vertexCount - previous - 1);
  }

  /** A number that may be Infinity, but is neither NaN nor huge. */
  number(value: f64): f64 {
    // A round number ends in zero bytes, and reversing the bytes makes it a small integer.
    value = reinterpret<f64>(bswap<u64>(this.wide(bswap<u64>(reinterpret<u64>(value)))));
    this.check(abs(value) <= MAX_COST || value === Infinity);
    return value;
  }

  /** A `number` that is not negative. */
  cost(value: f64): f64 {
    value = this.number(value);
    this.check(value >= 0);
    return value;
  }

  /**
   * Saves or loads a vertex and its cost, and leaves them in `lastVertex` and `lastCost`. Along a path the same few differences from the
   * last pair come again and again, so most pairs take one byte.
   */
  costedVertex(vertex: u32, cost: f64): void {
    let slot = slotOf(vertex - this.lastVertex, cost - this.lastCost);
    const isKnown =
      this.lastVertex + this.vertexSteps.at(slot) === vertex && this.lastCost + this.costSteps.at(slot) === cost;
    slot = this.byte(isKnown ? slot : KNOWN_STEPS);
    if (slot < KNOWN_STEPS) {
      vertex = this.lastVertex + this.vertexSteps.at(slot);
      cost = this.lastCost + this.costSteps.at(slot);
      this.check(vertex < this.vertexCount && (abs(cost) <= MAX_COST || cost === Infinity));
    } else {
      vertex = this.vertexNear(vertex, this.lastVertex);
      cost = this.number(cost);
      slot = slotOf(vertex - this.lastVertex, cost - this.lastCost);
      this.vertexSteps.set(slot, vertex - this.lastVertex);
      this.costSteps.set(slot, cost - this.lastCost);
    }
    this.lastVertex = vertex;
    this.lastCost = cost;
  }

  /** Vertices in ascending order. */
  vertexSet(vertices: List<u32>): void {
    vertices.resize(this.count(vertices.length));
    for (let index: u32 = 0, previous = NONE; index < vertices.length; previous = vertices.at(index++))
      vertices.set(index, this.vertexAfter(vertices.at(index), previous));
  }

  /** Numbers below `limit`, with their count. */
  list(items: List<u32>, limit: u32): void {
    items.resize(this.count(items.length));
    for (let index: u32 = 0; index < items.length; index++) items.set(index, this.below(items.at(index), limit));
  }

  /** The numbers below `count` in some order, which are in `items` from the index `first` on. */
  permutation(items: List<u32>, first: u32, count: u32): void {
    const marks = this.marks;
    marks.resize(count);
    marks.fill(false);
    for (let index = first; index < first + count; index++) {
      items.set(index, this.below(items.at(index), count));
      this.check(!marks.at(items.at(index)));
      marks.set(items.at(index), true);
    }
  }

  private signed(value: i32): i32 {
    const folded = this.integer((value << 1) ^ (value >> 31));
    return (folded >>> 1) ^ -(folded & 1);
  }

  private byte(value: u32): u32 {
    const words = this.words;
    const position = this.position++;
    if (this.isLoading) {
      this.check(position >> 2 < words.length);
      return load<u8>(words.data + position);
    }
    if (!(position & 3)) words.push(0);
    store<u8>(words.data + position, value);
    return value;
  }
}

/** The bits of NaN differ between machines, so it gets a slot of its own. */
function slotOf(vertexStep: u32, costStep: f64): u32 {
  if (Number.isNaN(costStep)) return 0;
  const hash = (reinterpret<u64>(costStep) + <u64>vertexStep) * 0x9e3779b97f4a7c15;
  return <u32>(hash >> 40) % KNOWN_STEPS;
}
