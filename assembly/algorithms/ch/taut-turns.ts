// A shortest path bends at a corner only to wrap around its walls. This file codes that rule as `SharpTurns`.
//
// The tangents of a corner fill two opposite wedges, each beside one wall. A path must come from one wedge and go on into the
// other, at least as far round as straight on. Each wedge is cut into four sectors, and a direction is the bit of its sector.
// Saved hierarchies hold these bits.

import { allocate } from '../../core/memory';
import { Corner } from '../../domains/navmesh/corner';
import { Vec2 } from '../../geometry/vec2';
import { SharpTurns } from './sharp-turns';

/** A little under four, so that the common directions on a lattice do not lie between two sectors. */
const SECTORS: f64 = 3.9;
/** Paths whose lengths differ only by rounding may replace each other. Their directions differ by far less than this angle. */
const SAFE_ANGLE: f64 = 1.0e-4;

/** The table is the same for all corners. The low four bits are the wedge beside the leaving wall, anticlockwise. */
export function createTautTurns(): SharpTurns {
  const table = allocate(256);
  for (let bit: u32 = 1; bit < 16; bit <<= 1) {
    const earlier = bit - 1;
    const later = 0x0f & ~(earlier | bit);
    store<u8>(table + bit, (earlier << 4) | 0x0f);
    store<u8>(table + (bit << 4), later | 0xf0);
  }
  return changetype<SharpTurns>(table);
}

/** Returns the direction of a tangent from a corner to a point that is `length` away, or 0 if rounding could change it. */
export function directionOfTangent(corner: Corner, to: Vec2, length: f64): u32 {
  const here = corner.leaving;
  const x = to.x - here.x;
  const y = to.y - here.y;
  // These are the distances of the point from the lines of the two walls. Both are negative in the second wedge.
  const past = ((here.next.x - here.x) * y - (here.next.y - here.y) * x) / here.length;
  const before = ((corner.arriving.x - here.x) * y - (corner.arriving.y - here.y) * x) / corner.arriving.length;
  const width = abs(past + before);
  const place = (SECTORS * abs(past)) / width;
  const margin = (SECTORS * SAFE_ANGLE * length) / width;
  if (!(margin < 0.5)) return 0;
  const sector = <u32>min(place + margin, SECTORS);
  if (place - margin <= <f64>sector && sector > 0) return 0;
  return (past + before > 0 ? 1 : 16) << sector;
}
