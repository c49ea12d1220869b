// Hub labels. A vertex's forward label lists some vertices, its hubs, with the costs of reaching them, and its backward label
// lists hubs that reach it. The labels of any two vertices share a hub on a cheapest path between them.
//
// Guarantee: a cheapest path. Needs: a contraction hierarchy.
// Paper: Abraham, Delling, Goldberg and Werneck, "A Hub-Based Labeling Algorithm for Shortest Paths in Road Networks" (2011).
// Departures: only the highest ranks get labels if all would take too much memory, and a short upward search leads to those.
// Labels are not merged in pairs: those of one end are scattered into a table, in which those of the other end look up their hubs.
//
// The saved words are the labels from the highest rank down, the forward one first. A symmetric hierarchy has one for both sides.
// Each is its number of entries, and then a `LabelEntry` for each, in ascending order of hubs.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { Hierarchy, isCost, NO_ARC } from './hierarchy';
import { BACKWARD, FORWARD, Terminals } from './reduced-graph';

export const ENTRY_BYTES: u32 = 12;
const ENTRY_WORDS: u32 = 3;
/** A new chunk has room for this share of the words so far. */
const CHUNK_SHIFT: u32 = 4;
/** Stands for this and all later arcs of a vertex. */
const LATER_ARC: u32 = 255;

@unmanaged
@final
export class LabelEntry {
  cost: f64;
  /** The hub, above the first arc of the path to it. That arc is counted from the vertex's first. */
  private word: u32;

  @inline set(hub: u32, arc: u32, cost: f64): void {
    this.cost = cost;
    this.word = (hub << 8) | min(arc, LATER_ARC);
  }

  /** Hubs are numbered from the highest rank down, so the most common ones lie together at the start of a table. */
  @inline get hub(): u32 {
    return this.word >> 8;
  }

  @inline get arc(): u32 {
    return this.word & 0xff;
  }
}

/** A view of one label in the words. Its entries follow the count. */
@unmanaged
@final
export class Label {
  count: u32;

  @inline at(index: u32): LabelEntry {
    assert(index < this.count);
    return changetype<LabelEntry>(this.first + index * ENTRY_BYTES);
  }

  @inline get first(): usize {
    return changetype<usize>(this) + 4;
  }

  @inline get end(): usize {
    return this.first + this.count * ENTRY_BYTES;
  }

  /** Returns the entry of a hub if there is one, and otherwise some other entry. */
  @inline seek(hub: u32): LabelEntry {
    let index: u32 = 0;
    for (let count = this.count; count > 1; count -= count >> 1)
      index = select<u32>(index + (count >> 1), index, this.at(index + (count >> 1)).hub <= hub);
    return this.at(index);
  }

  @inline costTo(hub: u32): f64 {
    const entry = this.seek(hub);
    return entry.hub === hub ? entry.cost : Infinity;
  }
}

/** The cheapest way through a hub between two lists of terminals. */
@unmanaged
@final
export class HubMeeting {
  cost: f64;
  hub: u32;
  /** The indexes of the two terminals. */
  forward: u32;
  backward: u32;
}

@unmanaged
@final
export class HubLabels {
  hierarchy: Hierarchy;
  /** The words, in chunks that never move, so that a build copies nothing. Loaded words are one chunk. */
  chunks: List<List<u32>>;
  private wordCount: u32;
  /** The ranks from this one on have labels. */
  firstRank: u32;
  /** A cost for each hub. All are Infinity between calls, so nothing may allocate while some are not. */
  table: List<f64>;
  private labels: List<Label>;

  init(hierarchy: Hierarchy): void {
    this.hierarchy = hierarchy;
    this.chunks = create<List<List<u32>>>();
    this.table = create<List<f64>>();
    this.labels = create<List<Label>>();
  }

  get bytes(): f64 {
    return 4 * (<f64>this.wordCount + <f64>this.labels.length) + 8 * <f64>this.table.length;
  }

  /** Turns a rank into the number of its hub, and back. */
  @inline flip(rank: u32): u32 {
    return this.hierarchy.vertexCount - 1 - rank;
  }

  /** Returns the place of a hub's label in the order of the words. */
  @inline indexOf(hub: u32, side: u32): u32 {
    return this.hierarchy.isSymmetric ? hub : (hub << 1) | side;
  }

  @inline labelOf(rank: u32, side: u32): Label {
    return this.labels.at(this.indexOf(this.flip(rank), side));
  }

  /** Adds an empty chunk. */
  addChunk(): List<u32> {
    this.chunks.reserve(this.chunks.length + 1);
    this.chunks.push(create<List<u32>>());
    return this.chunks.last;
  }

  /** Adds the next label in the order of the words. Its entries are still to be set. */
  append(count: u32): Label {
    const size = 1 + ENTRY_WORDS * count;
    if (!this.chunks.length || this.chunks.last.length + size > this.chunks.last.capacity)
      this.addChunk().reserve(8 * size + (this.wordCount >> CHUNK_SHIFT));
    const label = changetype<Label>(this.chunks.last.end);
    this.chunks.last.length += size;
    label.count = count;
    this.register(label);
    return label;
  }

  /** Finds the labels in the loaded words, if there are any. Returns false if they are malformed. */
  open(): bool {
    const hierarchy = this.hierarchy;
    const shift = <u32>!hierarchy.isSymmetric;
    this.firstRank = hierarchy.vertexCount;
    if (!this.chunks.length) return true;
    const words = this.chunks.last;
    while (this.wordCount < words.length) {
      const label = changetype<Label>(words.data + (this.wordCount << 2));
      const own = this.labels.length >> shift;
      if (!this.firstRank || label.count - 1 >= (words.length - this.wordCount - 1) / ENTRY_WORDS) return false;
      for (let address = label.first, end = label.end; address < end; address += ENTRY_BYTES) {
        const entry = changetype<LabelEntry>(address);
        if (entry.hub > own || !isCost(entry.cost)) return false;
      }
      this.register(label);
    }
    return !(this.labels.length & shift) && (!words.length || this.firstRank <= hierarchy.contractedCount);
  }

  /** Finds the cost of the cheapest way between two lists of labelled ranks. With `traces`, it fills in the rest of `meeting` too. */
  meet(starts: Terminals, goals: Terminals, meeting: HubMeeting, traces: bool): void {
    for (let index: u32 = 0; index < starts.count; index++)
      this.scatter(this.labelOf(starts.at(index).vertex, FORWARD), starts.at(index).cost);
    let best = Infinity;
    for (let index: u32 = 0; index < goals.count; index++) {
      const cost = goals.at(index).cost + this.gather(this.labelOf(goals.at(index).vertex, BACKWARD));
      meeting.backward = select<u32>(index, meeting.backward, cost < best);
      best = select<f64>(cost, best, cost < best);
    }
    meeting.cost = best;
    if (traces && best < Infinity) this.locate(starts, goals, meeting);
    for (let index: u32 = 0; index < starts.count; index++) this.clear(this.labelOf(starts.at(index).vertex, FORWARD));
  }

  /** Lowers the table's cost of each hub to `base` plus its cost in the label. */
  @inline scatter(label: Label, base: f64): void {
    const table = this.table.data;
    for (let address = label.first, end = label.end; address < end; address += ENTRY_BYTES) {
      const slot = table + (changetype<LabelEntry>(address).hub << 3);
      // Costs are not negative, so their bits compare as integers, which needs no branch.
      const cost = reinterpret<u64>(base + changetype<LabelEntry>(address).cost);
      store<u64>(slot, min(cost, load<u64>(slot)));
    }
  }

  /** Returns the least sum of a hub's costs in the table and in the label. */
  @inline gather(label: Label): f64 {
    const table = this.table.data;
    let best = reinterpret<u64>(Infinity);
    for (let address = label.first, end = label.end; address < end; address += ENTRY_BYTES) {
      const entry = changetype<LabelEntry>(address);
      best = min(best, reinterpret<u64>(load<f64>(table + (entry.hub << 3)) + entry.cost));
    }
    return reinterpret<f64>(best);
  }

  @inline clear(label: Label): void {
    const table = this.table.data;
    for (let address = label.first, end = label.end; address < end; address += ENTRY_BYTES)
      store<f64>(table + (changetype<LabelEntry>(address).hub << 3), Infinity);
  }

  /** Returns the first arc of the path between a labelled rank and one of its hubs, or NO_ARC if the words are damaged. */
  arcTowards(rank: u32, side: u32, hub: u32): u32 {
    const hierarchy = this.hierarchy;
    const entry = this.labelOf(rank, side).seek(hub);
    const end = hierarchy.endArc(rank, side);
    let arc = hierarchy.firstArc(rank, side) + entry.arc;
    if (entry.hub !== hub) return NO_ARC;
    while (entry.arc === LATER_ARC && arc < end) {
      const later = hierarchy.arcAt(arc);
      if (later.cost + this.labelOf(later.target, side).costTo(hub) === entry.cost) break;
      arc++;
    }
    return arc < end ? arc : NO_ARC;
  }

  /** Finds the hub and the forward terminal that go with the meeting's backward terminal. */
  private locate(starts: Terminals, goals: Terminals, meeting: HubMeeting): void {
    const label = this.labelOf(goals.at(meeting.backward).vertex, BACKWARD);
    let best = Infinity;
    for (let index: u32 = 0; index < label.count; index++) {
      const entry = label.at(index);
      const cost = this.table.at(entry.hub) + entry.cost;
      if (cost > best) continue;
      best = cost;
      meeting.hub = entry.hub;
    }
    meeting.forward = 0;
    for (let index: u32 = 0; index < starts.count; index++) {
      const start = starts.at(index);
      if (start.cost + this.labelOf(start.vertex, FORWARD).costTo(meeting.hub) !== this.table.at(meeting.hub)) continue;
      meeting.forward = index;
      break;
    }
  }

  private register(label: Label): void {
    this.labels.push(label);
    this.wordCount += 1 + ENTRY_WORDS * label.count;
    if (!this.hierarchy.isSymmetric && this.labels.length & 1) return;
    this.table.push(Infinity);
    this.firstRank--;
  }

  dispose(): void {
    if (!exists(this)) return;
    for (let index: u32 = 0; exists(this.chunks) && index < this.chunks.length; index++)
      this.chunks.at(index).dispose();
    this.chunks.dispose();
    this.table.dispose();
    this.labels.dispose();
    destroy(this);
  }
}
