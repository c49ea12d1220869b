// Where a disc touches the walls of a grid, as it moves or as it stands. Positions are in the walls' local coordinates.

import { Vec2 } from '../../geometry/vec2';
import { EIGHT_CORNERS, EIGHT_NORTH_WALLS, EIGHT_WEST_WALLS, GridWalls, NORTH_WALL, WEST_WALL } from './grid-walls';

/** Near walls, a long move is tested in pieces of this many cells. */
const PIECE: f64 = 6;
/** A move that leads towards a corner by less than this fraction of its length is a tangent, whatever the rounding. */
const TANGENT: f64 = 1.0e-9;

/** The first wall in the way of a move. Its x and y are the unit vector that points away from that wall. */
@unmanaged
@final
export class Contact extends Vec2 {
  /** How much of the move can be made, or Infinity if nothing is in the way. */
  fraction: f64;

  @inline offer(fraction: f64, normalX: f64, normalY: f64): void {
    if (fraction >= this.fraction) return;
    this.fraction = fraction > 0 ? fraction : 0.0;
    this.moveTo(normalX, normalY);
  }
}

/**
 * Moves a disc from (x, y), which must be on the map. A wall counts only if it would come nearer than `core`, which is slightly less
 * than the radius. So a disc can graze a wall, and a disc that has been stopped can slide on.
 */
export function sweepDisc(
  walls: GridWalls,
  x: f64,
  y: f64,
  dx: f64,
  dy: f64,
  radius: f64,
  core: f64,
  contact: Contact,
): void {
  let extent = abs(dx);
  if (abs(dy) > extent) extent = abs(dy);
  const perCell = extent > 1 ? 1 / extent : 1.0;
  const stride = walls.stride;
  const lastColumn = walls.grid.width + 1;
  const lastRow = walls.grid.height + 1;
  const squaredAside = core * core * (dx * dx + dy * dy);
  contact.fraction = Infinity;
  for (let done: f64 = 0; done < 1 && done < contact.fraction; ) {
    const fromX = x + done * dx;
    const fromY = y + done * dy;
    const room = <f64>walls.clearanceOf(<i32>fromY * stride + <i32>fromX) - radius;
    if (room >= 2) {
      done += room * perCell;
      continue;
    }
    done += PIECE * perCell;
    const toX = done < 1 ? x + done * dx : x + dx;
    const toY = done < 1 ? y + done * dy : y + dy;
    // The cells that the disc covers during this piece.
    const left = max(<i32>((dx < 0 ? toX : fromX) - core), 0);
    const right = min(<i32>((dx < 0 ? fromX : toX) + core), lastColumn);
    const top = max(<i32>((dy < 0 ? toY : fromY) - core), 0);
    const bottom = min(<i32>((dy < 0 ? fromY : toY) + core), lastRow);
    let seen: u64 = 0;
    for (let first = left; first <= right; first += 8) {
      const wanted = GridWalls.firstOfEight(right - first + 1);
      for (let row = top; row <= bottom; row++) {
        const flags = walls.eightFrom(row * stride + first) & wanted;
        seen |= flags;
        for (let bits = flags & EIGHT_CORNERS; bits; bits &= bits - 1) {
          const cornerX = <f64>(first + (<i32>ctz(bits) >> 3)) - x;
          const cornerY = <f64>row - y;
          const aside = cornerX * dy - cornerY * dx;
          if (aside * aside < squaredAside) meetCorner(cornerX, cornerY, dx, dy, radius, core, contact);
        }
      }
    }

    // The disc meets a side ahead of it with the point of its rim that leads along that axis.
    if (seen & EIGHT_WEST_WALLS && dx) {
      const sign = copysign(1.0, dx);
      const perColumn = 1 / dx;
      const last = dx < 0 ? <i32>fromX : right;
      for (let column = (dx < 0 ? left : <i32>fromX) + 1; column <= last; column++) {
        const fraction = (<f64>column - x - sign * core) * perColumn;
        const row = <i32>(fraction > 0 ? y + fraction * dy : y);
        if (<u32>row < <u32>lastRow && walls.has(row * stride + column, WEST_WALL))
          contact.offer((<f64>column - x - sign * radius) * perColumn, -sign, 0);
      }
    }
    if (seen & EIGHT_NORTH_WALLS && dy) {
      const sign = copysign(1.0, dy);
      const perRow = 1 / dy;
      const last = dy < 0 ? <i32>fromY : bottom;
      for (let row = (dy < 0 ? top : <i32>fromY) + 1; row <= last; row++) {
        const fraction = (<f64>row - y - sign * core) * perRow;
        const column = <i32>(fraction > 0 ? x + fraction * dx : x);
        if (<u32>column < <u32>lastColumn && walls.has(row * stride + column, NORTH_WALL))
          contact.offer((<f64>row - y - sign * radius) * perRow, 0, -sign);
      }
    }
  }
}

/** (x, y) is a corner within `core` of the move's line, as seen from the start of the move. */
function meetCorner(x: f64, y: f64, dx: f64, dy: f64, radius: f64, core: f64, contact: Contact): void {
  const squaredLength = dx * dx + dy * dy;
  const aside = x * dy - y * dx;
  const ahead = x * dx + y * dy;
  if (ahead <= TANGENT * radius * (abs(dx) + abs(dy))) return;
  if (ahead > squaredLength && (x - dx) * (x - dx) + (y - dy) * (y - dy) >= core * core) return;
  let fraction = (ahead - sqrt(radius * radius * squaredLength - aside * aside)) / squaredLength;
  if (fraction < 0) fraction = 0;
  const awayX = fraction * dx - x;
  const awayY = fraction * dy - y;
  const scale = 1 / sqrt(awayX * awayX + awayY * awayY);
  contact.offer(fraction, awayX * scale, awayY * scale);
}

/**
 * Returns the distance from a point in an open cell to the nearest wall, or `limit` if that is less. If a wall is nearer, `normal` is set
 * to the unit vector that points away from it.
 */
export function distanceToWalls(walls: GridWalls, x: f64, y: f64, limit: f64, normal: Vec2): f64 {
  const stride = walls.stride;
  const column = <i32>x;
  const row = <i32>y;
  const own = row * stride + column;
  const clearance = walls.clearanceOf(own);
  let least = limit;
  normal.moveTo(1, 0);
  // Each of the four scans ends at the border, if not before.
  let cell = own - clearance;
  for (let gap = x - <f64>(column - clearance); gap < least; gap++, cell--) {
    if (!walls.has(cell, WEST_WALL)) continue;
    least = gap;
    normal.moveTo(1, 0);
  }
  cell = own + clearance + 1;
  for (let gap = <f64>(column + clearance + 1) - x; gap < least; gap++, cell++) {
    if (!walls.has(cell, WEST_WALL)) continue;
    least = gap;
    normal.moveTo(-1, 0);
  }
  cell = own - clearance * stride;
  for (let gap = y - <f64>(row - clearance); gap < least; gap++, cell -= stride) {
    if (!walls.has(cell, NORTH_WALL)) continue;
    least = gap;
    normal.moveTo(0, 1);
  }
  cell = own + (clearance + 1) * stride;
  for (let gap = <f64>(row + clearance + 1) - y; gap < least; gap++, cell += stride) {
    if (!walls.has(cell, NORTH_WALL)) continue;
    least = gap;
    normal.moveTo(0, -1);
  }

  // The scans have shown that this square lies on the map.
  const right = <i32>(x + least);
  const top = <i32>(y - least) + 1;
  const bottom = <i32>(y + least);
  for (let first = <i32>(x - least) + 1; first <= right; first += 8) {
    for (let line = top; line <= bottom; line++) {
      for (let bits = walls.cornersFrom(line * stride + first, right - first + 1); bits; bits &= bits - 1) {
        const awayX = x - <f64>(first + (<i32>ctz(bits) >> 3));
        const awayY = y - <f64>line;
        const squaredGap = awayX * awayX + awayY * awayY;
        if (squaredGap >= least * least) continue;
        least = sqrt(squaredGap);
        // A point on a corner is at the top left of its own cell.
        if (least > 0) normal.moveTo(awayX / least, awayY / least);
        else normal.moveTo(Math.SQRT1_2, Math.SQRT1_2);
      }
    }
  }
  return least;
}
