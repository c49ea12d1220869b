// Follows an agent's centre from cell to cell. The cells under it decide the cost of a walk, and one-way steps can stop it.

import { EAST, NORTH, SOUTH, WEST } from '../../domains/grid/directions';
import { Contact } from './grid-sweep';
import { GridWalls } from './grid-walls';

/**
 * Returns the mean cost of a unit of length between two positions, in world coordinates. No wall may lie between them. If the line takes
 * a blocked step, this returns Infinity, and sets `contact` to stop the walk at the distance `gap` from that side.
 */
export function followCentre(walls: GridWalls, x: f64, y: f64, toX: f64, toY: f64, gap: f64, contact: Contact): f64 {
  const overrides = walls.grid.overrides;
  const isWestward = toX < x;
  const isNorthward = toY < y;
  const across = isWestward ? WEST : EAST;
  const along = isNorthward ? NORTH : SOUTH;
  const columnOffset = walls.grid.offset(across);
  const rowOffset = walls.grid.offset(along);
  const perColumn = 1 / abs(toX - x);
  const perRow = 1 / abs(toY - y);
  // Counting the sides makes the walk end in the cell of its last point, whatever the rounding.
  let columnsLeft = <i32>abs(floor(toX) - floor(x));
  let rowsLeft = <i32>abs(floor(toY) - floor(y));
  // The fractions of the line at which it leaves the present column and the present row.
  let columnEnd = columnsLeft ? (isWestward ? x - floor(x) : floor(x) + 1 - x) / abs(toX - x) : Infinity;
  let rowEnd = rowsLeft ? (isNorthward ? y - floor(y) : floor(y) + 1 - y) / abs(toY - y) : Infinity;
  let cell = walls.cellUnder(x, y);
  let rate = walls.rateOf(cell);
  let mean = rate;
  while (columnsLeft | rowsLeft) {
    const isAcross = columnEnd <= rowEnd;
    const fraction = isAcross ? columnEnd : rowEnd;
    if ((overrides.wallsAt(cell) >> (isAcross ? across : along)) & 1) {
      contact.fraction = Infinity;
      if (isAcross) contact.offer(fraction - gap * perColumn, isWestward ? 1 : -1, 0);
      else contact.offer(fraction - gap * perRow, 0, isNorthward ? 1 : -1);
      return Infinity;
    }
    if (isAcross) {
      cell += columnOffset;
      columnEnd = --columnsLeft ? columnEnd + perColumn : Infinity;
    } else {
      cell += rowOffset;
      rowEnd = --rowsLeft ? rowEnd + perRow : Infinity;
    }
    const next = walls.rateOf(cell);
    if (next === rate) continue;
    mean += (next - rate) * (1 - fraction);
    rate = next;
  }
  return max(mean, walls.lowestRate);
}
