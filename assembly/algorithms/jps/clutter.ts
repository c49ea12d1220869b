import { allocate } from '../../core/memory';
import { EAST, WEST } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { SuccessorTable } from '../../search/successor-table';
import { isNearOverride } from './irregular-cells';

/** The sample has at most this many cells. */
const SAMPLE_BITS: u32 = 12;
const GOLDEN_RATIO: u32 = 0x9e3779b1;
/** If jumps must stop at more than this percentage of cells, they are too short to be faster than single steps. */
const MAX_CLUTTER: i32 = 7;

/** If more than this percentage of cells are noisy, computing their patterns takes longer than jumps save. */
const MAX_NOISE: i32 = 30;
/** A cell is noisy if the cost changes at least this often on the way around it. */
const NOISY_CHANGES: u32 = 6;
/** The directions in their order around a cell, as hexadecimal digits from the right. */
const RING: u32 = 0x73516240;

/**
 * Decides whether a grid is too cluttered for jump point search. On a uniform grid it estimates how many cells stop a horizontal
 * jump. On others A* is much slower, so only noise counts: cells with an override, or with many different costs around them.
 *
 * The cells are divided into equal runs, and one fixed cell of each run is sampled. Each sample's votes are stored, so an
 * edit recounts only the samples near it. The result always equals that of a fresh count on the current map.
 */
@unmanaged
@final
export class Clutter {
  private layer: GridLayer;
  private successors: SuccessorTable;
  private revision: u64;
  /** A run has 2 ** runBits cells. */
  private runBits: u32;
  /** The sums of the two kinds of vote. A sum above zero speaks against jumps. */
  private turnBalance: i32;
  private noiseBalance: i32;

  /** The two 16-bit votes of each run are stored after the fields. */
  static create(layer: GridLayer): Clutter {
    const successors = SuccessorTable.of(layer.grid.rule, true);
    const lastCell = layer.grid.cellCount - 1;
    const runBits = 32 - clz(lastCell >> SAMPLE_BITS);
    const clutter = changetype<Clutter>(allocate(offsetof<Clutter>() + (((lastCell >> runBits) + 1) << 2)));
    clutter.layer = layer;
    clutter.successors = successors;
    clutter.runBits = runBits;
    layer.unblock();
    clutter.recountAll();
    layer.block();
    return clutter;
  }

  /** The cells that a query avoids do not count. */
  get isHigh(): bool {
    const grid = this.layer.grid;
    const journal = grid.journal;
    this.layer.unblock();
    if (!journal.reachesBackTo(this.revision)) this.recountAll();
    for (; this.revision !== journal.revision; this.revision++) {
      const area = this.layer.areaAround(journal.editAfter(this.revision), 1);
      for (let row = area.top; row <= area.bottom; row++)
        this.recount(grid.cellAt(area.left, row), grid.cellAt(area.right, row));
    }
    this.layer.block();
    if (!this.layer.hasEvenCosts) return this.noiseBalance > 0;
    // A* prunes only if a diagonal has its usual length, or 1. Otherwise jumps are always faster.
    return this.turnBalance > 0 && (grid.hasUsualDiagonal || grid.diagonalLength === 1);
  }

  private recountAll(): void {
    this.revision = this.layer.journal.revision;
    this.recount(0, this.layer.grid.cellCount - 1);
  }

  /** Recounts the samples among the cells from `first` to `last`. */
  private recount(first: u32, last: u32): void {
    const runBits = this.runBits;
    for (let run = first >> runBits; run <= last >> runBits; run++) {
      const cell = (run << runBits) + <u32>(((<u64>(run * GOLDEN_RATIO)) << (<u64>runBits)) >> 32);
      if (cell < first || cell > last) continue;
      const mask = this.layer.maskAt(cell);
      const vote = mask ? 100 * (this.turnsAt(mask, EAST, WEST) + this.turnsAt(mask, WEST, EAST)) - 2 * MAX_CLUTTER : 0;
      const address = changetype<usize>(this) + offsetof<Clutter>() + (run << 2);
      const noiseVote = mask ? 100 * <i32>this.isNoisy(cell) - MAX_NOISE : 0;
      this.turnBalance += vote - load<i16>(address);
      this.noiseBalance += noiseVote - load<i16>(address, 2);
      store<i16>(address, vote);
      store<i16>(address, noiseVote, 2);
    }
  }

  private isNoisy(cell: u32): bool {
    const layer = this.layer;
    const grid = layer.grid;
    if (isNearOverride(layer, cell)) return true;
    let changes: u32 = 0;
    for (let ring = RING, count = 0; count < 8; count++, ring = rotr(ring, 4)) {
      const cost = layer.costs.of(grid.terrain.at(cell + grid.offset(ring & 7)));
      changes += <u32>(cost !== layer.costs.of(grid.terrain.at(cell + grid.offset((ring >> 4) & 7))));
    }
    return changes >= NOISY_CHANGES;
  }

  /** 1 if a jump that arrives at a cell with this mask must stop there, and otherwise 0. */
  private turnsAt(mask: u32, direction: u32, opposite: u32): i32 {
    return <i32>((mask & (1 << opposite)) !== 0 && (this.successors.after(direction, mask) & ~(1 << direction)) !== 0);
  }
}
