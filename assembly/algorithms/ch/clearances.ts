// Which cells of a grid are subgoals, and how far one can go from each cell in each heading before a wall or a subgoal.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { MoveRule } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Headings } from './headings';
import { SubgoalTest } from './subgoal-test';

/** The clearance that stands for 127 or more plain cells. The rest of the count is read at the last of those cells. */
const LONG_CLEARANCE: u32 = 254;
/** One pass over the cells finds the subgoals, and two find the clearances. */
const PASSES: u32 = 3;

@unmanaged
@final
export class Clearances {
  private layer: GridLayer;
  private headings: Headings;
  private test: SubgoalTest;
  /** A byte for each cell and heading: see `at`. */
  private clearances: List<u8>;
  /** Two words for every 32 cells: a bit for each subgoal among them, and the number of subgoals before them. */
  private blocks: List<u32>;
  /** The subgoals, in ascending order. */
  subgoals: List<u32>;
  private scanned: u32;

  static create(scope: AllocationScope, layer: GridLayer, headings: Headings): Clearances {
    const made = scope.make<Clearances>();
    made.layer = layer;
    made.headings = headings;
    made.test = SubgoalTest.create(scope, layer, headings);
    made.subgoals = scope.list<u32>();
    made.blocks = scope.list<u32>(((layer.nodeCount >> 5) + 1) << 1);
    made.clearances = scope.list<u8>(layer.nodeCount * headings.count);
    return made;
  }

  get bytes(): f64 {
    return <f64>this.clearances.length + 4 * <f64>(this.blocks.length + this.subgoals.length);
  }

  @inline isSubgoal(cell: u32): bool {
    return <bool>((this.blocks.at((cell >> 5) << 1) >> (cell & 31)) & 1);
  }

  /** Returns the position of a subgoal in `subgoals`. */
  @inline indexOf(cell: u32): u32 {
    const block = (cell >> 5) << 1;
    return this.blocks.at(block + 1) + popcnt(this.blocks.at(block) & ((1 << (cell & 31)) - 1));
  }

  /** Returns twice the number of plain cells that lie ahead, plus one if a step leads on from them to a subgoal. */
  @inline at(cell: u32, heading: u32): u32 {
    const clearance = this.byteAt(cell, heading);
    return clearance === LONG_CLEARANCE ? this.longAt(cell, heading) : clearance;
  }

  /** Visits at most `count` more cells. Returns true when done. */
  scan(count: u32): bool {
    const cellCount = this.layer.nodeCount;
    const half = this.headings.count >> 1;
    const end = this.scanned + min(count, PASSES * cellCount - this.scanned);
    let scanned = this.scanned;
    for (; scanned < min(end, cellCount); scanned++) this.classify(scanned);
    for (; scanned < min(end, 2 * cellCount); scanned++) this.measure(scanned - cellCount, half, 2 * half);
    for (; scanned < end; scanned++) this.measure(PASSES * cellCount - 1 - scanned, 0, half);
    this.scanned = end;
    return end === PASSES * cellCount;
  }

  @inline private classify(cell: u32): void {
    const block = (cell >> 5) << 1;
    if (!(cell & 31)) this.blocks.set(block + 1, this.subgoals.length);
    if (!this.layer.isOpen(cell) || !this.test.isSubgoal(cell)) return;
    this.subgoals.push(cell);
    this.blocks.set(block, this.blocks.at(block) | (1 << (cell & 31)));
  }

  /**
   * Sets a cell's clearances from those of its neighbours. `position` counts cells along the lines of heading 0, so the
   * first half of the headings lead to later positions, and the second half to earlier ones.
   */
  @inline private measure(position: u32, firstHeading: u32, endHeading: u32): void {
    const grid = this.layer.grid;
    const rows = <u32>grid.height + 2;
    const cell = grid.rule < MoveRule.EvenColumns ? position : grid.cellAt(position / rows, position % rows);
    const moves = this.layer.maskAt(cell);
    for (let heading = firstHeading; heading < endHeading && moves; heading++) {
      const direction = this.headings.directionAt(cell, heading);
      if (!((moves >> direction) & 1)) continue;
      const next = cell + grid.offset(direction);
      const clearance = select<u32>(1, min(this.byteAt(next, heading) + 2, LONG_CLEARANCE), this.isSubgoal(next));
      this.clearances.set(cell * this.headings.count + heading, <u8>clearance);
    }
  }

  @inline private byteAt(cell: u32, heading: u32): u32 {
    return this.clearances.at(cell * this.headings.count + heading);
  }

  private longAt(cell: u32, heading: u32): u32 {
    let total: u32 = 0;
    for (; this.byteAt(cell, heading) === LONG_CLEARANCE; total += LONG_CLEARANCE)
      cell = this.headings.advance(cell, heading, LONG_CLEARANCE >> 1);
    return total + this.byteAt(cell, heading);
  }
}
