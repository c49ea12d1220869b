// The subgoals of a grid, numbered in ascending order of cells.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Headings } from './headings';
import { SubgoalTest } from './subgoal-test';

@unmanaged
@final
export class Subgoals {
  cells: List<u32>;
  /** For each cell, the headings in which a jump stops there: see `SubgoalTest`. They are released once the jumps are known. */
  stops: List<u8>;
  /** Two words for every 32 cells: a bit for each subgoal among them, and the number of subgoals before them. */
  private blocks: List<u32>;
  private layer: GridLayer;
  private test: SubgoalTest;
  private scanned: u32;

  static create(scope: AllocationScope, layer: GridLayer, headings: Headings): Subgoals {
    const made = scope.make<Subgoals>();
    made.layer = layer;
    made.test = SubgoalTest.create(scope, layer, headings);
    made.cells = scope.list<u32>();
    made.stops = scope.list<u8>(layer.nodeCount);
    made.blocks = scope.list<u32>(((layer.nodeCount >> 5) + 1) << 1);
    return made;
  }

  get bytes(): f64 {
    return 4 * <f64>(this.blocks.length + this.cells.length);
  }

  @inline has(cell: u32): bool {
    return <bool>((this.blocks.at((cell >> 5) << 1) >> (cell & 31)) & 1);
  }

  /** Returns the position of a subgoal in `cells`. */
  @inline indexOf(cell: u32): u32 {
    const block = (cell >> 5) << 1;
    return this.blocks.at(block + 1) + popcnt(this.blocks.at(block) & ((1 << (cell & 31)) - 1));
  }

  /** Tests at most `count` more cells. Returns true when done. */
  scan(count: u32): bool {
    const end = this.scanned + min(count, this.layer.nodeCount - this.scanned);
    for (let cell = this.scanned; cell < end; cell++) {
      const block = (cell >> 5) << 1;
      if (!(cell & 31)) this.blocks.set(block + 1, this.cells.length);
      const verdict = this.layer.isOpen(cell) ? this.test.verdictOn(cell) : 0;
      if (!verdict) continue;
      this.cells.push(cell);
      this.stops.set(cell, <u8>verdict);
      this.blocks.set(block, this.blocks.at(block) | (1 << (cell & 31)));
    }
    this.scanned = end;
    return end === this.layer.nodeCount;
  }
}
