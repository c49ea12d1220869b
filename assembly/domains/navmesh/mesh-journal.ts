// The ids of the polygons that the latest edits have added or removed, or whose link ends have changed. An index that
// repairs itself reads them at its next use. A mesh records nothing until an index has asked for it.

import { allocate, destroy, exists, free } from '../../core/memory';

/** Marks the id of a polygon that has only had its dead-end fields computed again. They may be as they were. */
export const RELABELLED: u32 = 1 << 31;
const JOURNAL_LENGTH: u32 = 4096;

@unmanaged
@final
export class MeshJournal {
  /** How many changes there have been. */
  count: u64;
  /** Tells this mesh from an earlier one at the same address. */
  serial: f64;
  /** A ring of ids, or 0. */
  private ids: usize;

  /** Starts recording, unless it has started already. */
  open(serial: f64): void {
    if (this.ids) return;
    this.ids = allocate(JOURNAL_LENGTH << 2);
    this.serial = serial;
  }

  note(id: u32): void {
    if (this.ids) store<u32>(this.addressOf(this.count++), id);
  }

  /** Whether it still holds the changes from this one on. */
  @inline reaches(change: u64): bool {
    return this.count - change <= <u64>JOURNAL_LENGTH;
  }

  @inline idAt(change: u64): u32 {
    return load<u32>(this.addressOf(change));
  }

  @inline private addressOf(change: u64): usize {
    return this.ids + ((<u32>change & (JOURNAL_LENGTH - 1)) << 2);
  }

  dispose(): void {
    if (exists(this)) free(this.ids);
    destroy(this);
  }
}
