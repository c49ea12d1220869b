// How far one can go from each cell of a grid in each heading, before a wall or a stop. In one kind of table every subgoal is
// a stop. In the other kind, which is for jumps, a subgoal is a stop only in some headings.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { MoveRule } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Headings } from './headings';
import { Subgoals } from './subgoals';

/** From this on, a clearance stands for 127 or more free cells. The rest of the count is read at the last of those cells. */
const LONG_CLEARANCE: u32 = 254;
const LONGEST_HOP: u32 = 255;

@unmanaged
@final
export class Clearances {
  private layer: GridLayer;
  private headings: Headings;
  private subgoals: Subgoals;
  private isForJumps: bool;
  /** Each cell has a byte for each heading, and in a table for jumps then one for the hop of each sweep. */
  private table: List<u8>;
  private cellBytes: u32;
  /** Each heading has a pass over the cells, the lines before the sweeps. These count the passes, and the rows of the next one. */
  private passCount: u32;
  private rowCount: u32;

  static create(
    scope: AllocationScope,
    layer: GridLayer,
    headings: Headings,
    subgoals: Subgoals,
    isForJumps: bool,
  ): Clearances {
    const made = scope.make<Clearances>();
    made.layer = layer;
    made.headings = headings;
    made.subgoals = subgoals;
    made.isForJumps = isForJumps;
    made.cellBytes = headings.count + (isForJumps ? headings.count >> 1 : 0);
    made.table = scope.list<u8>();
    return made;
  }

  get bytes(): f64 {
    return <f64>this.table.length;
  }

  /** Returns twice the number of free cells that lie ahead, plus one if a step leads on from them to a stop. */
  @inline at(cell: u32, heading: u32): u32 {
    const clearance = this.byteAt(cell, heading);
    return clearance >= LONG_CLEARANCE ? this.longAt(cell, heading) : clearance;
  }

  /** Whether `at` is odd. */
  @inline seesStop(cell: u32, heading: u32): bool {
    return <bool>(this.byteAt(cell, heading) & 1);
  }

  /**
   * Returns how many steps a sweep can take before it need look at its lines again. It is 0 if no line of the free cells ahead
   * sees a stop.
   */
  @inline hopAt(cell: u32, sweep: u32): u32 {
    return this.byteAt(cell, this.headings.count + (sweep >> 1));
  }

  /** Sets about `count` more clearances, once the subgoals are known. Returns true when done. */
  scan(count: i32): bool {
    const grid = this.layer.grid;
    const half = this.headings.count >> 1;
    const isByColumns = grid.rule >= MoveRule.EvenColumns;
    const rows = isByColumns ? grid.width : grid.height;
    const length = isByColumns ? grid.height : grid.width;
    if (!this.passCount) this.table.resize(grid.cellCount * this.cellBytes);
    for (; count > 0 && this.passCount < 2 * half; count -= length) {
      const heading: u32 = 2 * (this.passCount % half) + this.passCount / half;
      // Rows here run along heading 0. The first half of the headings lead to later cells, so those cells must come first.
      const isBackwards = heading < half;
      const row = isBackwards ? rows - <i32>this.rowCount : <i32>this.rowCount + 1;
      const place = isBackwards ? length : 1;
      const first = isByColumns ? grid.cellAt(row, place) : grid.cellAt(place, row);
      this.measureRow(first, (isBackwards ? -1 : 1) * (isByColumns ? <i32>grid.stride : 1), length, heading);
      this.rowCount = (this.rowCount + 1) % <u32>rows;
      this.passCount += <u32>!this.rowCount;
    }
    return this.passCount === 2 * half;
  }

  release(): void {
    this.table.release();
  }

  /** Sets the clearances of some cells from those of their neighbours. */
  private measureRow(cell: u32, stride: i32, length: i32, heading: u32): void {
    const direction = this.headings.directionAt(cell, heading);
    const offset = this.layer.grid.offset(direction);
    const masks = this.layer.moves.maskData;
    const hasHops = this.isForJumps && (heading & 1) !== 0;
    for (; length; length--, cell += stride) {
      if (!((<u32>load<u8>(masks + cell) >> direction) & 1)) continue;
      const next = cell + offset;
      const isStop = this.isForJumps
        ? <bool>((<u32>this.subgoals.stops.at(next) >> heading) & 1)
        : this.subgoals.has(next);
      const ahead = this.byteAt(next, heading);
      this.setByte(cell, heading, select<u32>(1, select<u32>(ahead + 2, ahead, ahead < LONG_CLEARANCE), isStop));
      if (hasHops && !isStop) this.setByte(cell, this.headings.count + (heading >> 1), this.hopBefore(next, heading));
    }
  }

  @inline private hopBefore(cell: u32, sweep: u32): u32 {
    const hop = this.hopAt(cell, sweep);
    const seesStop = <u32>this.seesStop(cell, sweep - 1) | <u32>this.seesStop(cell, this.headings.turned(sweep, 1));
    return select<u32>(1, min(hop + <u32>(hop > 0), LONGEST_HOP), seesStop);
  }

  @inline private byteAt(cell: u32, index: u32): u32 {
    return this.table.at(cell * this.cellBytes + index);
  }

  @inline private setByte(cell: u32, index: u32, value: u32): void {
    this.table.set(cell * this.cellBytes + index, <u8>value);
  }

  private longAt(cell: u32, heading: u32): u32 {
    let total: u32 = 0;
    for (; this.byteAt(cell, heading) >= LONG_CLEARANCE; total += LONG_CLEARANCE)
      cell = this.headings.advance(cell, heading, LONG_CLEARANCE >> 1);
    return total + this.byteAt(cell, heading);
  }
}
