// The four, six or eight ways to move on a grid, numbered in order of angle. On hexes, the grid's direction for a heading
// depends on whether the cell is in a shifted row or column. Headings hide that, so that the same code serves squares and hexes.
//
// Heading 0 is east, and the next ones turn south. Where hexes lie in columns, it is south, and the next ones turn east.

import { AllocationScope } from '../../core/allocation-scope';
import { MoveRule, SOUTH_EAST } from '../../domains/grid/directions';
import { Grid } from '../../domains/grid/grid';
import { GridMoves } from '../../domains/grid/grid-moves';

/** The number of values that `patternAt` can have. */
export const PATTERN_COUNT: u32 = 1 << 10;

// Hexadecimal digit `heading`, counted from the right, is a direction of the grid.
const FOUR_WAYS: u32 = 0x3120;
const EIGHT_WAYS: u32 = 0x73516240;
const HEX_ROW: u32 = 0x351620;
const SHIFTED_HEX_ROW: u32 = 0x731240;
const HEX_COLUMN: u32 = 0x153702;
const SHIFTED_HEX_COLUMN: u32 = 0x613042;

@unmanaged
@final
export class Headings {
  /** The length of a step with an odd heading. The others have length 1. */
  sweepLength: f64;
  /** How much shorter a diagonal is than two straight steps, or 0 without diagonals. */
  private diagonalSaving: f64;
  private grid: Grid;
  count: u32;
  private directions: u32;
  private shiftedDirections: u32;

  static create(scope: AllocationScope, grid: Grid): Headings {
    const headings = scope.make<Headings>();
    const hasRows = grid.rule < MoveRule.EvenColumns;
    const ofSquares = grid.rule === MoveRule.Never ? FOUR_WAYS : EIGHT_WAYS;
    headings.grid = grid;
    headings.count = grid.isHexagonal ? 6 : grid.rule === MoveRule.Never ? 4 : 8;
    headings.sweepLength = headings.count === 8 ? grid.diagonalLength : 1.0;
    headings.diagonalSaving = headings.count === 8 ? 2 - grid.diagonalLength : 0.0;
    headings.directions = grid.isHexagonal ? (hasRows ? HEX_ROW : HEX_COLUMN) : ofSquares;
    headings.shiftedDirections = grid.isHexagonal ? (hasRows ? SHIFTED_HEX_ROW : SHIFTED_HEX_COLUMN) : ofSquares;
    return headings;
  }

  @inline get areHexagonal(): bool {
    return this.count === 6;
  }

  /** Turns by up to `count` headings. */
  @inline turned(heading: u32, turns: u32): u32 {
    return select<u32>(heading + turns, heading + turns - this.count, heading + turns < this.count);
  }

  @inline opposite(heading: u32): u32 {
    return this.turned(heading, this.count >> 1);
  }

  /** Returns the opposites of a set of headings, which has a bit for each. */
  @inline reversed(set: u32): u32 {
    return ((set | (set << this.count)) >> (this.count >> 1)) & ((1 << this.count) - 1);
  }

  @inline isShifted(cell: u32): bool {
    return this.areHexagonal && <bool>((this.grid.directionsAt(cell) >> SOUTH_EAST) & 1);
  }

  /** Returns a bit for each open cell of the nine around this one, and a tenth bit for `isShifted`. */
  @inline patternAt(moves: GridMoves, cell: u32): u32 {
    return (
      (moves.openFrom(cell - this.grid.stride - 1) & 7) |
      ((moves.openFrom(cell - 1) & 7) << 3) |
      ((moves.openFrom(cell + this.grid.stride - 1) & 7) << 6) |
      ((<u32>this.isShifted(cell)) << 9)
    );
  }

  @inline directionAt(cell: u32, heading: u32): u32 {
    return this.directionOf(heading, this.isShifted(cell));
  }

  @inline next(cell: u32, heading: u32): u32 {
    return cell + this.grid.offset(this.directionAt(cell, heading));
  }

  /** Returns the cell that is a number of steps away. */
  @inline advance(cell: u32, heading: u32, steps: u32): u32 {
    if (!this.areHexagonal) return cell + steps * this.grid.offset(this.directionOf(heading, false));
    const isShifted = this.isShifted(cell);
    const first = this.grid.offset(this.directionOf(heading, isShifted));
    const second = this.grid.offset(this.directionOf(heading, !isShifted));
    return cell + ((steps + 1) >> 1) * first + (steps >> 1) * second;
  }

  /** Returns the length of a shortest path between two cells of an open map. It ignores seams. */
  @inline distance(from: u32, to: u32): f64 {
    const grid = this.grid;
    const rows = grid.rowOf(to) - grid.rowOf(from);
    if (this.areHexagonal) return this.distanceOnHexes(from, to);
    const across = abs(<i32>(to - from) - rows * <i32>grid.stride);
    const shorter = min(across, abs(rows));
    return <f64>(across + abs(rows)) - <f64>shorter * this.diagonalSaving;
  }

  private distanceOnHexes(from: u32, to: u32): f64 {
    const grid = this.grid;
    const across = abs(grid.xOf(grid.columnOf(to), grid.rowOf(to)) - grid.xOf(grid.columnOf(from), grid.rowOf(from)));
    const along = abs(grid.yOf(grid.columnOf(to), grid.rowOf(to)) - grid.yOf(grid.columnOf(from), grid.rowOf(from)));
    return <f64>max(along, (across + along) >> 1);
  }

  @inline private directionOf(heading: u32, isShifted: bool): u32 {
    return (select<u32>(this.shiftedDirections, this.directions, isShifted) >> (heading << 2)) & 7;
  }
}

/**
 * A shortest path between two cells of an open grid. It has steps of an odd heading, called its sweep, and steps of an even
 * heading next to that, called its line. With eight moves, sweeps are diagonal and lines are straight.
 */
@unmanaged
@final
export class Leg {
  sweep: u32;
  sweepSteps: u32;
  line: u32;
  lineSteps: u32;

  /** A bit for each heading that it has steps of. */
  @inline get headings(): u32 {
    return ((<u32>(this.sweepSteps > 0)) << this.sweep) | ((<u32>(this.lineSteps > 0)) << this.line);
  }

  /** Makes this the leg between two cells. It ignores seams. */
  @inline join(grid: Grid, from: u32, to: u32): void {
    const fromColumn = grid.columnOf(from);
    const fromRow = grid.rowOf(from);
    const dx = grid.xOf(grid.columnOf(to), grid.rowOf(to)) - grid.xOf(fromColumn, fromRow);
    const dy = grid.yOf(grid.columnOf(to), grid.rowOf(to)) - grid.yOf(fromColumn, fromRow);
    if (grid.isHexagonal) this.joinHexes(dx, dy);
    else if (grid.rule === MoveRule.Never) this.set(dy < 0 ? 3 : 1, abs(dy), dx < 0 ? 2 : 0, abs(dx));
    else {
      const sweep = select<u32>(select<u32>(5, 7, dx < 0), select<u32>(3, 1, dx < 0), dy < 0);
      const line = select<u32>(select<u32>(4, 0, dx < 0), select<u32>(6, 2, dy < 0), abs(dx) > abs(dy));
      this.set(sweep, min(abs(dx), abs(dy)), line, abs(abs(dx) - abs(dy)));
    }
  }

  /** `dx` counts half hexes along a row. The steps of headings 0, 1 and 2 are (2, 0), (1, 1) and (-1, 1). */
  private joinHexes(dx: i32, dy: i32): void {
    const rising = (dx + dy) >> 1;
    const falling = (dx - dy) >> 1;
    if (dy >= 0 && falling >= 0) this.set(1, dy, 0, falling);
    else if (dy >= 0 && rising >= 0) this.set(1, rising, 2, -falling);
    else if (dy >= 0) this.set(3, -rising, 2, dy);
    else if (falling <= 0) this.set(3, -falling, 4, -dy);
    else if (rising <= 0) this.set(5, falling, 4, -rising);
    else this.set(5, -dy, 0, rising);
  }

  @inline private set(sweep: u32, sweepSteps: u32, line: u32, lineSteps: u32): void {
    this.sweep = sweep;
    this.sweepSteps = sweepSteps;
    this.line = line;
    this.lineSteps = lineSteps;
  }
}
