// The third stage of baking a tile: groups its ground cells into sheets, which do not overlap themselves as seen from above.
//
// A run is a row of linked cells. A sheet grows by whole runs, so the seams between the sheets of one tile are parallel to the x axis.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { exists, none } from '../core/memory';
import { Records } from '../core/records';
import { EAST_SIDE, NORTH_SIDE, SOUTH_SIDE, WEST_SIDE } from '../domains/navmesh3d/mesh-tile';
import { GroundCell, GroundCells } from './ground-cells';
import { BakeSettings, TILE_CELLS } from './settings';

/** A sheet's surface extends a cell beyond its ground. Parts at different heights must be more than this far apart. */
const KEEP_APART: i32 = 3;
const STRIDE: i32 = TILE_CELLS + 2 * KEEP_APART;

@unmanaged
@final
export class Run {
  first: GroundCell;
  y: i32;
  left: i32;
  /** The x past its last cell. */
  right: i32;
  /** The number of the last sheet that has tried to take it, from 1. */
  triedBy: u32;
  isTaken: bool;
}

@unmanaged
@final
export class SheetFinder {
  runs: Records<Run>;
  /** The offsets of the current sheet's runs. */
  members: List<u32>;
  /** The box of the current sheet's cells. `right` and `top` lie past the last ones. */
  left: i32;
  bottom: i32;
  right: i32;
  top: i32;
  /** Its lowest height, and whether it has a run that starts with nothing above it. */
  low: f64;
  seesSky: bool;
  private high: f64;
  private maxRise: f64;
  private border: i32;
  private sheetCount: u32;
  private nextSeed: u32;
  /** The current sheet's cell in each column, or none. */
  private grid: List<GroundCell>;
  private waiting: List<u32>;

  static create(scope: AllocationScope, settings: BakeSettings): SheetFinder {
    const finder = scope.make<SheetFinder>();
    finder.maxRise = settings.maxRise;
    finder.border = <i32>settings.border;
    finder.runs = scope.records<Run>();
    finder.members = scope.list<u32>();
    finder.waiting = scope.list<u32>();
    finder.grid = scope.list<GroundCell>(STRIDE * STRIDE);
    return finder;
  }

  /** x and y may lie a little outside the tile. */
  @inline cellAt(x: i32, y: i32): GroundCell {
    return this.grid.at((y + KEEP_APART) * STRIDE + x + KEEP_APART);
  }

  begin(ground: GroundCells): void {
    const cells = ground.cells;
    this.runs.clear();
    this.members.length = this.sheetCount = 0;
    this.nextSeed = this.runs.first;
    memory.fill(this.grid.data, 0, this.grid.length << 2);
    for (let y = 0; y < TILE_CELLS; y++) {
      for (let x = 0, column = (y + this.border) * ground.field.side + this.border; x < TILE_CELLS; x++, column++) {
        for (let offset = ground.starts.at(column); offset < ground.starts.at(column + 1); offset += cells.size) {
          const cell = cells.at(offset);
          if (!cell.clearance) continue;
          cell.run = x && cell.neighbour(WEST_SIDE).clearance ? cell.neighbour(WEST_SIDE).run : this.addRun(cell, x, y);
          this.runs.at(cell.run).right = x + 1;
        }
      }
    }
  }

  /** Finds the next sheet. Returns false if there is none. */
  next(): bool {
    const runs = this.runs;
    const waiting = this.waiting;
    while (this.members.length) this.clear(runs.at(this.members.pop()));
    while (this.nextSeed < runs.end && runs.at(this.nextSeed).isTaken) this.nextSeed += runs.size;
    if (this.nextSeed === runs.end) return false;
    this.left = this.bottom = TILE_CELLS;
    this.right = this.top = 0;
    this.low = Infinity;
    this.high = -Infinity;
    this.seesSky = false;
    this.sheetCount++;
    waiting.length = 0;
    waiting.push(this.nextSeed);
    for (let index: u32 = 0; index < waiting.length; index++)
      if (!index || this.fits(runs.at(waiting.at(index)))) this.take(waiting.at(index));
    return true;
  }

  private addRun(first: GroundCell, x: i32, y: i32): u32 {
    const offset = this.runs.add();
    const run = this.runs.at(offset);
    run.first = first;
    run.left = x;
    run.y = y;
    run.triedBy = 0;
    run.isTaken = false;
    return offset;
  }

  @inline private setCell(x: i32, y: i32, cell: GroundCell): void {
    this.grid.set((y + KEEP_APART) * STRIDE + x + KEEP_APART, cell);
  }

  private clear(run: Run): void {
    for (let x = run.left; x < run.right; x++) this.setCell(x, run.y, none<GroundCell>());
  }

  /** A run may touch the sheet only where they are linked, and come near it only at about the same height or along links. */
  private fits(run: Run): bool {
    const y = run.y;
    if (exists(this.cellAt(run.left - 1, y)) || exists(this.cellAt(run.right, y))) return false;
    for (let x = run.left, cell = run.first; x < run.right; x++, cell = cell.neighbour(EAST_SIDE)) {
      const north = this.cellAt(x, y + 1);
      const south = this.cellAt(x, y - 1);
      if (exists(this.cellAt(x, y))) return false;
      if (exists(north) && north !== cell.neighbour(NORTH_SIDE)) return false;
      if (exists(south) && south !== cell.neighbour(SOUTH_SIDE)) return false;
      if (cell.high - this.low <= this.maxRise && this.high - cell.low <= this.maxRise) continue;
      const first = x === run.left ? -KEEP_APART : 0;
      if (this.isNearOtherLevel(cell, x, y, first, x === run.right - 1 ? KEEP_APART : 0)) return false;
    }
    return true;
  }

  private isNearOtherLevel(cell: GroundCell, x: i32, y: i32, firstDx: i32, lastDx: i32): bool {
    for (let dx = firstDx; dx <= lastDx; dx++) {
      for (let dy = -KEEP_APART; dy <= KEEP_APART; dy++) {
        const other = this.cellAt(x + dx, y + dy);
        if (!exists(other) || abs(other.height - cell.height) <= this.maxRise) continue;
        if (alongY(alongX(cell, dx), dy) !== other && alongX(alongY(cell, dy), dx) !== other) return true;
      }
    }
    return false;
  }

  private take(offset: u32): void {
    const run = this.runs.at(offset);
    run.isTaken = true;
    this.members.push(offset);
    if (run.first.ceiling === Infinity) this.seesSky = true;
    this.left = min(this.left, run.left);
    this.right = max(this.right, run.right);
    this.bottom = min(this.bottom, run.y);
    this.top = max(this.top, run.y + 1);
    for (let x = run.left, cell = run.first; x < run.right; x++, cell = cell.neighbour(EAST_SIDE)) {
      this.setCell(x, run.y, cell);
      if (cell.low < this.low) this.low = cell.low;
      if (cell.high > this.high) this.high = cell.high;
      if (run.y > 0) this.offer(cell.neighbour(SOUTH_SIDE));
      if (run.y < TILE_CELLS - 1) this.offer(cell.neighbour(NORTH_SIDE));
    }
  }

  @inline private offer(cell: GroundCell): void {
    if (!cell.clearance) return;
    const run = this.runs.at(cell.run);
    if (run.isTaken || run.triedBy === this.sheetCount) return;
    run.triedBy = this.sheetCount;
    this.waiting.push(cell.run);
  }
}

function alongX(cell: GroundCell, steps: i32): GroundCell {
  for (let left = abs(steps); left; left--) cell = cell.neighbour(steps > 0 ? EAST_SIDE : WEST_SIDE);
  return cell;
}

function alongY(cell: GroundCell, steps: i32): GroundCell {
  for (let left = abs(steps); left; left--) cell = cell.neighbour(steps > 0 ? NORTH_SIDE : SOUTH_SIDE);
  return cell;
}
