// Tests on the shape of the clearance around a ground cell, which is highest along the middle of a passage.
import { EAST_SIDE, NORTH_SIDE, SOUTH_SIDE, WEST_SIDE } from '../domains/navmesh3d/mesh-tile';
import { GroundCell, STRAIGHT_STEP } from './ground-cells';

/** Beside a single wall, a step straight away from it adds a whole step of clearance. In the middle of a passage no step does. */
export function isOnRidge(cell: GroundCell): bool {
  const beside = clearancesOf(cell.neighbour(0), cell.neighbour(1), cell.neighbour(2), cell.neighbour(3));
  return !v128.any_true(i32x4.ge_u(beside, i32x4.splat(cell.clearance + STRAIGHT_STEP)));
}

/** A saddle has higher neighbours in two separate directions. For that, a later cell counts as higher than an equal earlier one. */
export function isSaddleOrTop(cell: GroundCell): bool {
  const east = cell.neighbour(EAST_SIDE);
  const north = cell.neighbour(NORTH_SIDE);
  const west = cell.neighbour(WEST_SIDE);
  const south = cell.neighbour(SOUTH_SIDE);
  const own = i32x4.splat(cell.clearance);
  const later = clearancesOf(east, east.neighbour(NORTH_SIDE), north, north.neighbour(WEST_SIDE));
  const earlier = clearancesOf(west, west.neighbour(SOUTH_SIDE), south, south.neighbour(EAST_SIDE));
  if (!v128.any_true(i32x4.gt_u(i32x4.max_u(later, earlier), own))) return true;
  return arcsOf(i32x4.bitmask(i32x4.ge_u(later, own)) | (i32x4.bitmask(i32x4.gt_u(earlier, own)) << 4), 8) > 1;
}

/** Whether the 16 cells that are two steps from a cell have about its clearance, or more, in two separate directions. That is not so in
 * the corner of a room, in a small niche or on a small island. */
export function leadsBothWays(cell: GroundCell): bool {
  const least = i32x4.splat(cell.clearance - 1);
  let ring = 0;
  for (let side: u32 = 0; side < 4; side++) {
    const left = (side + 1) & 3;
    const diagonal = cell.neighbour(side).neighbour(left);
    const beyond = diagonal.neighbour(side);
    const quarter = clearancesOf(
      cell.neighbour(side).neighbour(side),
      beyond,
      beyond.neighbour(left),
      diagonal.neighbour(left),
    );
    ring |= i32x4.bitmask(i32x4.ge_u(quarter, least)) << (4 * side);
  }
  return arcsOf(ring, 16) > 1;
}

/** The number of runs of ones in a ring of bits. */
function arcsOf(ring: i32, length: i32): i32 {
  return popcnt(ring & ~((ring << 1) | (ring >> (length - 1))));
}

function clearancesOf(a: GroundCell, b: GroundCell, c: GroundCell, d: GroundCell): v128 {
  return i32x4(a.clearance, b.clearance, c.clearance, d.clearance);
}
