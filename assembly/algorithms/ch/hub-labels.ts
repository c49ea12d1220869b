// Hub labels. A vertex's forward label lists some vertices, its hubs, with the costs of reaching them, and its backward label
// lists hubs that reach it. The labels of any two vertices share a hub on a cheapest path between them.
//
// Guarantee: a cheapest path. Needs: a contraction hierarchy.
// Paper: Abraham, Delling, Goldberg and Werneck, "A Hub-Based Labeling Algorithm for Shortest Paths in Road Networks" (2011).
// Departures: only the highest ranks get labels if all would take too much memory, and a short upward search leads to those.
// Labels are not merged in pairs (hub-table.ts). Hubs that lie behind a sharp turn are skipped (label.ts).
//
// The saved words are each `Label` from the highest rank down, the forward one first. A symmetric hierarchy has one for both sides.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { Hierarchy, NO_ARC } from './hierarchy';
import { ENTRY_BYTES, LABEL_HEADER_BYTES, LATER_ARC, Label } from './label';
import { bannedAfter } from './remaining-graph';
import { SharpTurns } from './sharp-turns';

/** A new chunk has room for this share of the labels so far, as a shift. */
const CHUNK_SHIFT: u32 = 4;
const DIRECTION_SETS: u32 = 256;

@unmanaged
@final
export class HubLabels {
  hierarchy: Hierarchy;
  /** For each rank, the sharp turns there. It belongs to the index. */
  private turns: List<SharpTurns>;
  /** The words, in chunks that never move, so that a build copies nothing. Loaded words are one chunk. */
  chunks: List<List<u32>>;
  private wordCount: u32;
  /** The ranks from this one on have labels. */
  firstRank: u32;
  /** A cost for each hub, which `HubTable` works in. All are Infinity between its calls. */
  costs: List<f64>;
  private labels: List<Label>;
  /** For `append`: the different sets of directions in a draft, and for each set a count or a place. Otherwise those are 0. */
  private sets: List<u32>;
  private places: List<u32>;

  init(hierarchy: Hierarchy, turns: List<SharpTurns>): void {
    this.hierarchy = hierarchy;
    this.turns = turns;
    this.chunks = create<List<List<u32>>>();
    this.costs = create<List<f64>>();
    this.labels = create<List<Label>>();
    this.sets = create<List<u32>>();
    this.places = create<List<u32>>();
  }

  get bytes(): f64 {
    return 4 * (<f64>this.wordCount + <f64>this.labels.length) + 8 * <f64>this.costs.length;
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

  /** Returns the directions in which no cheapest path leaves a rank that it reached from `back`. */
  @inline bannedAt(rank: u32, back: u32): u32 {
    return back ? bannedAfter(this.turns.at(rank), back) : 0;
  }

  /** Adds an empty chunk. */
  addChunk(): List<u32> {
    this.chunks.reserve(this.chunks.length + 1);
    this.chunks.push(create<List<u32>>());
    return this.chunks.last;
  }

  /** Sorts a draft into groups, and adds it as the next label in the order of the words. */
  append(draft: Label): void {
    const sets = this.sets;
    const places = this.places;
    const side = this.labels.length & <u32>!this.hierarchy.isSymmetric;
    const firstArc = this.hierarchy.firstArc(this.firstRank - 1, side);
    places.resize(DIRECTION_SETS);
    sets.length = 0;
    for (let index: u32 = 0; index < draft.count; index++) {
      const set = this.directionsOf(draft, index, firstArc);
      if (!places.at(set)) sets.push(set);
      places.set(set, places.at(set) + 1);
    }
    const label = this.makeRoom(draft.count, sets.length);
    for (let group: u32 = 0, first: u32 = 0; group < sets.length; first = label.endOf(group++)) {
      label.setGroup(group, sets.at(group), first + places.at(sets.at(group)));
      places.set(sets.at(group), first);
    }
    for (let index: u32 = 0; index < draft.count; index++) {
      const set = this.directionsOf(draft, index, firstArc);
      const entry = draft.at(index);
      label.at(places.at(set)).set(entry.hub, entry.arc, entry.cost);
      places.set(set, places.at(set) + 1);
    }
    while (sets.length) places.set(sets.pop(), 0);
    this.register(label);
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
      if (!this.firstRank || !label.isSound((words.length - this.wordCount) << 2, this.labels.length >> shift))
        return false;
      this.register(label);
    }
    return !(this.labels.length & shift) && (!words.length || this.firstRank <= hierarchy.contractedCount);
  }

  /**
   * Returns the first arc of the path between a labelled rank and one of its hubs, or NO_ARC if the words are damaged. `back`
   * holds the directions from which the rank was reached.
   */
  arcTowards(rank: u32, back: u32, side: u32, hub: u32): u32 {
    const hierarchy = this.hierarchy;
    const label = this.labelOf(rank, side);
    let entry = label.find(hub, this.bannedAt(rank, back));
    if (!exists(entry)) entry = label.find(hub, 0);
    if (!exists(entry)) return NO_ARC;
    const end = hierarchy.endArc(rank, side);
    let arc = hierarchy.firstArc(rank, side) + entry.arc;
    for (; entry.arc === LATER_ARC && arc < end; arc++) {
      const rest = this.labelOf(hierarchy.arcAt(arc).target, side).find(hub, 0);
      if (exists(rest) && hierarchy.arcAt(arc).cost + rest.cost === entry.cost) break;
    }
    return arc < end ? arc : NO_ARC;
  }

  /** The vertex's own entry has no directions, and so is never skipped. */
  @inline private directionsOf(draft: Label, index: u32, firstArc: u32): u32 {
    const arc = draft.at(index).arc;
    return index + 1 === draft.count || arc === LATER_ARC ? 0 : this.hierarchy.arcAt(firstArc + arc).ownDirections;
  }

  private makeRoom(count: u32, groupCount: u32): Label {
    const size = ((LABEL_HEADER_BYTES + count * ENTRY_BYTES) >> 2) + groupCount;
    if (!this.chunks.length || this.chunks.last.length + size > this.chunks.last.capacity)
      this.addChunk().reserve(size * 8 + (this.wordCount >> CHUNK_SHIFT));
    const label = changetype<Label>(this.chunks.last.end);
    this.chunks.last.length += size;
    label.count = count;
    label.groupCount = groupCount;
    return label;
  }

  private register(label: Label): void {
    this.labels.push(label);
    this.wordCount += label.bytes >> 2;
    if (!this.hierarchy.isSymmetric && this.labels.length & 1) return;
    this.costs.push(Infinity);
    this.firstRank--;
  }

  dispose(): void {
    if (!exists(this)) return;
    while (exists(this.chunks) && this.chunks.length) this.chunks.pop().dispose();
    this.chunks.dispose();
    this.costs.dispose();
    this.labels.dispose();
    this.sets.dispose();
    this.places.dispose();
    destroy(this);
  }
}
