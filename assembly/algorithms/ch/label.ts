// One hub label, as it lies in memory and in the saved words: two counts, a word for each group, and then the entries.
//
// Entries are grouped by the directions in which their paths leave the vertex, and ascend by hub within a group. A path that
// arrives at the corner of a wall can go on in few directions, so a query skips most groups.

import { List } from '../../core/list';
import { none } from '../../core/memory';
import { isCost } from './hierarchy';

export const ENTRY_BYTES: u32 = 12;
export const LABEL_HEADER_BYTES: u32 = 8;
/** Stands for this and all later arcs of a vertex. */
export const LATER_ARC: u32 = 255;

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

/** A draft is a label that has no groups yet. Its entries ascend by hub, so the vertex's own comes last. */
@unmanaged
@final
export class Label {
  count: u32;
  groupCount: u32;

  @inline at(index: u32): LabelEntry {
    assert(index < this.count);
    return changetype<LabelEntry>(this.first + index * ENTRY_BYTES);
  }

  /** The address of the first entry. */
  @inline get first(): usize {
    return changetype<usize>(this) + LABEL_HEADER_BYTES + (this.groupCount << 2);
  }

  @inline get end(): usize {
    return this.first + this.count * ENTRY_BYTES;
  }

  @inline get bytes(): u32 {
    return <u32>(this.end - changetype<usize>(this));
  }

  @inline directionsOf(group: u32): u32 {
    return this.wordOf(group) & 0xff;
  }

  /** The index past a group's last entry. A group starts where the one before it ends. */
  @inline endOf(group: u32): u32 {
    return this.wordOf(group) >> 8;
  }

  @inline setGroup(group: u32, directions: u32, end: u32): void {
    store<u32>(changetype<usize>(this) + (group << 2), (end << 8) | directions, LABEL_HEADER_BYTES);
  }

  @inline firstOf(group: u32): u32 {
    return select<u32>(this.endOf(group - <u32>(group > 0)), 0, group);
  }

  /** The number of groups, without the last if that holds only the vertex's own entry. */
  @inline get groupsToOthers(): u32 {
    const last = this.groupCount - 1;
    return this.groupCount - (<u32>!this.directionsOf(last) & <u32>(this.firstOf(last) + 1 === this.count));
  }

  /** Returns a bit for each of four groups that has no `banned` direction. The bits past the last group mean nothing. */
  @inline allowedFrom(group: u32, banned: u32): u32 {
    // An entry follows the groups, so this reads only the label.
    const words = v128.load(changetype<usize>(this) + (group << 2), LABEL_HEADER_BYTES);
    return i32x4.bitmask(i32x4.eq(v128.and(words, i32x4.splat(banned)), i32x4.splat(0)));
  }

  /** Returns the entry of a hub, or none. It does not look in groups that have a `banned` direction. */
  find(hub: u32, banned: u32): LabelEntry {
    for (let group: u32 = 0, first: u32 = 0; group < this.groupCount; first = this.endOf(group++)) {
      if (this.directionsOf(group) & banned) continue;
      let index = first;
      for (let count = this.endOf(group) - first; count > 1; count -= count >> 1)
        index = select<u32>(index + (count >> 1), index, this.at(index + (count >> 1)).hub <= hub);
      if (this.at(index).hub === hub) return this.at(index);
    }
    return none<LabelEntry>();
  }

  /** Whether some hub's costs in this label and in `costs` add up to at most `limit`. Low ranks are the likeliest, so it reads backwards. */
  isCovered(costs: List<f64>, limit: f64): bool {
    const table = costs.data;
    for (let address = this.end, first = this.first; address > first; ) {
      address -= ENTRY_BYTES;
      const entry = changetype<LabelEntry>(address);
      if (load<f64>(table + (entry.hub << 3)) + entry.cost <= limit) return true;
    }
    return false;
  }

  /** Whether a loaded label fits into `room` bytes, has no empty group, and has only costs and hubs up to `lastHub`. */
  isSound(room: u32, lastHub: u32): bool {
    if (room < LABEL_HEADER_BYTES || this.groupCount - 1 > 0xff || this.count > lastHub + 1 || this.bytes > room)
      return false;
    let end: u32 = 0;
    for (let group: u32 = 0; group < this.groupCount; end = this.endOf(group++))
      if (this.endOf(group) <= end) return false;
    for (let address = this.first, last = this.end; address < last; address += ENTRY_BYTES) {
      const entry = changetype<LabelEntry>(address);
      if (entry.hub > lastHub || !isCost(entry.cost)) return false;
    }
    return end === this.count;
  }

  @inline private wordOf(group: u32): u32 {
    assert(group < this.groupCount);
    return load<u32>(changetype<usize>(this) + (group << 2), LABEL_HEADER_BYTES);
  }
}
