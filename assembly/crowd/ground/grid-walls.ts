// The walls of a grid as geometry, for discs of any radius.
//
// A wall is a side between an open and a blocked cell, or a side whose step is blocked in both directions. A disc can only touch a wall
// squarely on a side, or at a corner that juts out. Each cell has one byte that lists those, and that says how far the nearest wall is.

import { allocate, free } from '../../core/memory';
import { Area, EditKind } from '../../domains/edit-journal';
import { EAST, NORTH, SOUTH, WEST } from '../../domains/grid/directions';
import { Grid } from '../../domains/grid/grid';
import { GridLayer } from '../../domains/grid/grid-layer';
import { TerrainCosts } from '../../domains/grid/terrain-costs';

export const BLOCKED: u32 = 1;
export const WEST_WALL: u32 = 2;
export const NORTH_WALL: u32 = 4;
/** A wall juts out at the cell's north-west vertex. */
const CORNER: u32 = 8;
const FLAGS: u32 = 15;
const CLEARANCE_SHIFT: u32 = 4;
export const MAX_CLEARANCE: i32 = 15;
// The same flags in each of eight bytes.
export const EIGHT_WEST_WALLS: u64 = 0x0202020202020202;
export const EIGHT_NORTH_WALLS: u64 = 0x0404040404040404;
export const EIGHT_CORNERS: u64 = 0x0808080808080808;

@unmanaged
@final
export class GridWalls {
  /** The world coordinates of the border's first cell. Subtracting them gives local coordinates, which count columns and rows. */
  left: f64;
  top: f64;
  /** The cost of a unit of length on the cheapest terrain. */
  lowestRate: f64;
  grid: Grid;
  costs: TerrainCosts;
  stride: i32;
  private cells: usize;
  /** Whether all open cells have the same cost, including their extra cost. */
  hasOneRate: bool;
  /** Whether any step may be blocked in only one direction. */
  hasOneWaySteps: bool;
  private isBuilt: bool;
  private revision: u64;

  /** Only the layer's grid and costs are used, so the cells that a query avoids make no difference. */
  init(layer: GridLayer): void {
    this.grid = layer.grid;
    this.costs = layer.costs;
    this.stride = layer.grid.stride;
    this.cells = allocate(layer.grid.cellCount + 8);
  }

  @inline has(cell: u32, flag: u32): bool {
    return (this.byteAt(cell) & flag) !== 0;
  }

  /** Whether only walls matter to a walk, and its cost is in proportion to its length. */
  @inline get isPlain(): bool {
    return this.hasOneRate && !this.hasOneWaySteps;
  }

  /** Every point of the cell is at least this far from all walls, along x or along y. */
  @inline clearanceOf(cell: u32): i32 {
    return this.byteAt(cell) >> CLEARANCE_SHIFT;
  }

  /** The bytes of eight cells of a row, with the first one lowest. */
  @inline eightFrom(cell: u32): u64 {
    assert(cell < this.grid.cellCount);
    return load<u64>(this.cells + cell);
  }

  /** A mask for the first `count` of eight bytes. `count` is at least 1, and may be more than 8. */
  @inline static firstOfEight(count: i32): u64 {
    return u64.MAX_VALUE >> <u64>(max(8 - count, 0) << 3);
  }

  /** Like `eightFrom`, but only the corner flags of the first `count` cells. */
  @inline cornersFrom(cell: u32, count: i32): u64 {
    return this.eightFrom(cell) & GridWalls.firstOfEight(count) & EIGHT_CORNERS;
  }

  /** Whether a wall or a blocked cell touches the cell's north-west vertex. */
  @inline isSolidVertex(cell: u32): bool {
    const own = this.byteAt(cell) & (BLOCKED | WEST_WALL | NORTH_WALL);
    return (own | (this.byteAt(cell - 1) & NORTH_WALL) | (this.byteAt(cell - this.stride) & WEST_WALL)) !== 0;
  }

  /** The cell at a position that is known to be on the map. */
  @inline cellUnder(x: f64, y: f64): u32 {
    return <i32>(floor(y) - this.top) * this.stride + <i32>(floor(x) - this.left);
  }

  /** Like `cellUnder`, for any position. Returns 0 unless the cell is open. */
  openCellUnder(x: f64, y: f64): u32 {
    const column = <i32>(floor(x) - this.left);
    const row = <i32>(floor(y) - this.top);
    if (<u32>column > <u32>this.grid.width || <u32>row > <u32>this.grid.height) return 0;
    const cell = row * this.stride + column;
    return this.has(cell, BLOCKED) ? 0 : cell;
  }

  /** The cost of a unit of length in an open cell. */
  @inline rateOf(cell: u32): f64 {
    return this.costs.of(this.grid.terrain.at(cell)) + this.grid.overrides.extraAt(cell);
  }

  /** Follows the edits since the last call. It allocates nothing. */
  refresh(originX: f64, originY: f64): void {
    const grid = this.grid;
    const journal = grid.journal;
    this.left = originX - 1;
    this.top = originY - 1;
    this.costs.updateRange(grid);
    this.lowestRate = this.costs.of(this.costs.cheapest);
    this.hasOneRate = this.costs.areEqual && !grid.overrides.hasExtraCosts;
    this.hasOneWaySteps = grid.overrides.oneWayCount > 0 && grid.overrides.wallCount > 0;
    if (this.isBuilt && isRepairCheaper(grid, this.revision, MAX_CLEARANCE)) {
      for (let revision = this.revision; revision < journal.revision; revision++)
        if (journal.noteAfter(revision).kind !== EditKind.ExtraCost) this.repair(journal.editAfter(revision));
    } else {
      this.repair(grid.wholeArea);
    }
    this.isBuilt = true;
    this.revision = journal.revision;
  }

  dispose(): void {
    free(this.cells);
  }

  private repair(edit: Area): void {
    const grid = this.grid;
    const right = edit.right + 1;
    const bottom = edit.bottom + 1;
    let hasChanged = false;
    for (let row = edit.top - 1; row <= bottom; row++) {
      for (let column = edit.left - 1, cell = grid.cellAt(column, row); column <= right; column++, cell++) {
        const flags = column && row ? this.findFlags(cell) : BLOCKED;
        if (flags === (this.byteAt(cell) & FLAGS)) continue;
        store<u8>(this.cells + cell, flags);
        hasChanged = true;
      }
    }
    if (!hasChanged) return;
    const reach = MAX_CLEARANCE + 1;
    const left = max(edit.left - reach, 1);
    const top = max(edit.top - reach, 1);
    this.findClearances(left, top, min(edit.right + reach, grid.width), min(edit.bottom + reach, grid.height));
  }

  @inline private findFlags(cell: u32): u32 {
    const above = cell - this.stride;
    const own = this.isBlocked(cell);
    const west = this.isBlocked(cell - 1);
    const north = this.isBlocked(above);
    const northWest = this.isBlocked(above - 1);
    // The four sides that meet at the north-west vertex, named by the direction in which they leave it.
    let down = own ^ west;
    let right = own ^ north;
    let up = north ^ northWest;
    let left = west ^ northWest;
    if (this.grid.overrides.wallCount) {
      down |= this.isThinWall(cell, WEST, cell - 1) & ~own;
      right |= this.isThinWall(cell, NORTH, above) & ~own;
      up |= this.isThinWall(above - 1, EAST, above) & ~northWest;
      left |= this.isThinWall(above - 1, SOUTH, cell - 1) & ~northWest;
    }
    const juts =
      (down | right | up | left) & ~(down & up) & ~(left & right) & <u32>(own + west + north + northWest < 3);
    return own * BLOCKED + down * WEST_WALL + right * NORTH_WALL + juts * CORNER;
  }

  /** A distance transform in two passes. The cells around the rectangle must have their right values. */
  private findClearances(left: i32, top: i32, right: i32, bottom: i32): void {
    const stride = this.stride;
    for (let row = top; row <= bottom; row++) {
      const last = <u32>(row * stride + right);
      let cell = <u32>(row * stride + left);
      for (let clearance = this.clearanceOf(cell - 1); cell <= last; cell++) {
        const below = cell + stride;
        const touches =
          this.isSolidVertex(cell) ||
          this.isSolidVertex(cell + 1) ||
          this.isSolidVertex(below) ||
          this.isSolidVertex(below + 1);
        clearance = touches ? 0 : min(min(clearance, this.leastClearanceAround(cell - stride)) + 1, MAX_CLEARANCE);
        this.setClearance(cell, clearance);
      }
    }
    for (let row = bottom; row >= top; row--) {
      const first = <u32>(row * stride + left);
      let cell = <u32>(row * stride + right);
      for (let clearance = this.clearanceOf(cell + 1); cell >= first; cell--) {
        clearance = min(min(clearance, this.leastClearanceAround(cell + stride)) + 1, this.clearanceOf(cell));
        this.setClearance(cell, clearance);
      }
    }
  }

  @inline private leastClearanceAround(cell: u32): i32 {
    return min(min(this.byteAt(cell - 1), this.byteAt(cell)), this.byteAt(cell + 1)) >> CLEARANCE_SHIFT;
  }

  @inline private setClearance(cell: u32, clearance: i32): void {
    store<u8>(this.cells + cell, (this.byteAt(cell) & FLAGS) | (clearance << CLEARANCE_SHIFT));
  }

  @inline private byteAt(cell: u32): u32 {
    assert(cell < this.grid.cellCount);
    return load<u8>(this.cells + cell);
  }

  @inline private isBlocked(cell: u32): u32 {
    return <u32>!this.costs.isWalkable(this.grid.terrain.at(cell));
  }

  @inline private isThinWall(cell: u32, direction: u32, neighbour: u32): u32 {
    const overrides = this.grid.overrides;
    return (overrides.wallsAt(cell) >> direction) & (overrides.wallsAt(neighbour) >> (direction ^ 1)) & 1;
  }
}

/** Whether the edits since `revision` are still known, and cover less than the map when each is grown by `margin`. */
export function isRepairCheaper(grid: Grid, revision: u64, margin: i32): bool {
  const journal = grid.journal;
  if (!journal.reachesBackTo(revision)) return false;
  let cells: i64 = 0;
  for (; revision < journal.revision; revision++) {
    const edit = journal.editAfter(revision);
    const width = min(edit.right + margin, grid.width) - max(edit.left - margin, 1) + 1;
    cells += width * (min(edit.bottom + margin, grid.height) - max(edit.top - margin, 1) + 1);
  }
  return cells <= <i64>grid.cellCount;
}
