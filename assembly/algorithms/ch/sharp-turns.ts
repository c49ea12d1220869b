// A path that turns too sharply at a vertex can be shortened there, so no shortest path does. This can be told without a
// search, from the directions in which the path's two legs can leave the vertex. A set of directions has a bit for each.

import { allocate } from '../../core/memory';

const SET_COUNT: u32 = 256;

/** A lookup table of the sharp turns at a vertex. The object is the table itself. */
@unmanaged
@final
export class SharpTurns {
  static readonly BYTES: u32 = SET_COUNT;

  /** `bans` has a byte for each direction, the first on the right. It holds the directions that make a sharp turn with that one. */
  static create(bans: u64): SharpTurns {
    const table = allocate(SET_COUNT);
    for (let set: u32 = 1; set < SET_COUNT; set++)
      store<u8>(table + set, <u32>(bans >> <u64>(ctz(set) << 3)) | <u32>load<u8>(table + (set & (set - 1))));
    return changetype<SharpTurns>(table);
  }

  /** Given the directions of one leg, returns those that make the turn sharp if the other leg can start in any of them. */
  @inline bannedAfter(directions: u32): u32 {
    return load<u8>(changetype<usize>(this) + directions);
  }
}
