import { Bitset } from '../../core/bitset';
import { List } from '../../core/list';
import { allocate, create, destroy, exists, free } from '../../core/memory';
import { UndoLog } from '../../core/undo-log';
import { ENTERING, LEAVING } from '../edge-table';
import { Area } from '../edit-journal';
import { ALL_MOVES, Direction, EAST, legalMoves, MoveRule, NORTH, STRAIGHT_MOVES } from './directions';
import { Grid } from './grid';
import { TerrainCosts } from './terrain-costs';
import { movesBlockedBy, wallsAround } from './thin-walls';

/** Where a unit can stand on a grid, and where it can step from there. A large unit's position is its top left cell. */
@unmanaged
@final
export class GridMoves {
  private grid: Grid;
  private open: Bitset;
  /** A set of directions for each cell; see `legalMoves`. */
  private masks: usize;
  /** On a map that wraps: for each cell, the legal moves that cross a seam. `masks` never has those. */
  private seamMasks: usize;
  size: i32;
  /** Set only while the fingerprint of an old saved file is computed. See `fingerprintWithMixedCorners`. */
  opensMixedCorners: bool;
  /** For each column, the number of consecutive rows that are open for the unit's whole width. */
  private heights: List<i32>;
  /** The masks of an area before `findMoves` changed them. It is filled only when the changes are being listed. */
  private before: List<u8>;

  init(grid: Grid, size: i32): void {
    this.grid = grid;
    this.size = size;
    this.open = Bitset.create(grid.cellCount);
    this.masks = allocate(grid.cellCount + 4);
    if (grid.wraps) this.seamMasks = allocate(grid.cellCount);
    this.before = create<List<u8>>();
    this.heights = create<List<i32>>();
    if (size > 1) this.heights.resize(grid.stride);
  }

  @inline isOpen(cell: u32): bool {
    return this.open.has(cell);
  }

  /** One bit for each cell from this one on, which is set if the cell is open. */
  @inline openFrom(cell: u32): u32 {
    return <u32>this.open.window(cell);
  }

  @inline maskAt(cell: u32): u32 {
    return load<u8>(this.masks + cell);
  }

  /** Like `maskAt`, but includes the moves that cross a seam. */
  fullMaskAt(cell: u32): u32 {
    return this.maskAt(cell) | (this.seamMasks ? <u32>load<u8>(this.seamMasks + cell) : 0);
  }

  /** The address of the masks, for loops that keep it in a register. */
  @inline get maskData(): usize {
    return this.masks;
  }

  /** The directions that components must follow. Under the other rules, two straight steps can replace any diagonal. */
  get linking(): u32 {
    const rule = this.grid.rule;
    return rule >= MoveRule.Always || (rule === MoveRule.OneCorner && this.grid.overrides.wallCount)
      ? ALL_MOVES
      : STRAIGHT_MOVES;
  }

  /**
   * Recomputes from the terrain which cells of the area are open. Changed cells are added to `changed`, unless it is
   * null.
   */
  findOpen(area: Area, costs: TerrainCosts, changed: List<u32>): void {
    const grid = this.grid;
    const size = this.size;
    const heights = this.heights;
    const lastColumn = min(area.right + size - 1, grid.width);
    if (size > 1) memory.fill(heights.data + (area.left << 2), 0, (lastColumn - area.left + 1) << 2);
    for (let row = min(area.bottom + size - 1, grid.height); row >= area.top; row--) {
      let run = 0;
      for (let column = lastColumn, cell = grid.cellAt(column, row); column >= area.left; column--, cell--) {
        let isOpen = costs.isWalkable(grid.terrain.at(cell));
        if (size > 1) {
          run = isOpen ? run + 1 : 0;
          heights.set(column, run >= size ? heights.at(column) + 1 : 0);
          if (row > area.bottom || column > area.right) continue;
          isOpen = heights.at(column) >= size || (isOpen && this.isAtSeam(cell) && this.fits(cell, costs));
        }
        if (isOpen === this.isOpen(cell)) continue;
        this.open.put(cell, isOpen);
        if (exists(changed)) this.addWithTeleports(cell, changed);
      }
    }
  }

  /** Whether a move of a unit at this cell may take a part of it across a seam. */
  isAtSeam(cell: u32): bool {
    const grid = this.grid;
    if (grid.wrapWidth && <u32>(grid.columnOf(cell) - 2) >= <u32>max(grid.width - this.size - 1, 0)) return true;
    return grid.wrapHeight > 0 && <u32>(grid.rowOnFloor(cell) - 2) >= <u32>max(grid.floorHeight - this.size - 1, 0);
  }

  /** Tests each cell that the unit covers. A unit that is larger than the map fits nowhere. */
  private fits(cell: u32, costs: TerrainCosts): bool {
    const grid = this.grid;
    const size = this.size;
    for (let index = 0; index < size * size; index++)
      if (!costs.isWalkable(grid.terrain.at(grid.shifted(cell, index % size, index / size)))) return false;
    return size <= min(grid.width, grid.floorHeight);
  }

  /** Gives each cell the bit of the cell whose number is higher by `offset`. The border stays closed. */
  slideOpenCells(offset: i32): void {
    const grid = this.grid;
    const open = this.open;
    const last = <i32>(grid.cellCount - 1) & ~31;
    for (let count = 0; count <= last; count += 32) {
      const first = offset < 0 ? last - count : count;
      // A word may begin before the first cell. The bits that come from outside the map are computed again afterwards.
      const source = min(max(first + offset, 0), <i32>grid.cellCount);
      store<u32>(open.addressOf(first), (<u32>open.window(source)) << (source - first - offset));
    }
    for (let row = 0; row <= grid.height + 1; row++) {
      const step = row % (grid.floorHeight + 1) ? grid.width + 1 : 1;
      for (let column = 0; column <= grid.width + 1; column += step) open.put(grid.cellAt(column, row), false);
    }
  }

  /** Whether blocking a cell always removes the same moves from its neighbours, which `closeQuickly` needs. */
  get canCloseQuickly(): bool {
    return this.size === 1 && this.grid.rule !== MoveRule.OneCorner && !this.seamMasks;
  }

  /** Closes cells and updates the moves around them, with a few writes for each. `log` can undo that. */
  closeQuickly(cells: List<u32>, log: UndoLog): void {
    const stride = this.grid.stride;
    const above = this.movesKeptInRow(-1);
    const beside = this.movesKeptInRow(0);
    const below = this.movesKeptInRow(1);
    for (let index: u32 = 0; index < cells.length; index++) {
      const cell = cells.at(index);
      const west = this.masks + cell - 1;
      log.save(this.open.addressOf(cell));
      this.open.put(cell, false);
      store<u32>(west - stride, log.save(west - stride) & above, 0, 1);
      store<u32>(west, log.save(west) & beside, 0, 1);
      store<u32>(west + stride, log.save(west + stride) & below, 0, 1);
    }
  }

  /** The moves that remain for the cells in one row around a blocked cell, with a byte for each from the west one on. */
  private movesKeptInRow(dy: i32): u32 {
    let kept: u32 = 0xff000000;
    for (let dx = -1; dx <= 1; dx++) {
      // The nine cells around the neighbour, three bits for each row, in which only the blocked cell is missing.
      const open = 0x1ff ^ (1 << (4 - 3 * dy - dx));
      if (dx | dy) kept |= legalMoves(this.grid.rule, open & 7, (open >> 3) & 7, open >> 6) << ((dx + 1) << 3);
    }
    return kept;
  }

  /** Closes every position at which the unit covers a cell. */
  closeAround(cell: u32): void {
    for (let dy = 0; dy < min(this.size, this.grid.floorHeight); dy++)
      for (let dx = 0; dx < min(this.size, this.grid.width); dx++)
        this.open.put(this.grid.shifted(cell, -dx, -dy), false);
  }

  /**
   * Recomputes the move masks of the area. Both ends of each changed link are added to `changed`, unless it is null.
   */
  findMoves(area: Area, changed: List<u32>): void {
    const grid = this.grid;
    const open = this.open;
    const before = this.before;
    const isPlainBuild = !exists(changed) && !grid.isHexagonal;
    before.length = 0;
    for (let row = area.top; row <= area.bottom; row++) {
      for (let column = area.left, cell = grid.cellAt(column, row); column <= area.right; column++, cell++) {
        const beside = <u32>open.window(cell - 1);
        let moves: u32 = 0;
        if (beside & 2) {
          const above = <u32>open.window(cell - 1 - grid.stride);
          const below = <u32>open.window(cell - 1 + grid.stride);
          if (isPlainBuild && column + 7 <= area.right && (above & beside & below & 0x3ff) === 0x3ff) {
            store<i64>(this.masks + cell, -1);
            column += 7;
            cell += 7;
            continue;
          }
          moves = (above & beside & below & 7) === 7 ? ALL_MOVES : legalMoves(grid.rule, above, beside, below);
          if (grid.isHexagonal) moves &= grid.directionsAt(cell);
        }
        if (exists(changed)) before.push(<u8>this.maskAt(cell));
        store<u8>(this.masks + cell, moves);
      }
    }
    if (grid.overrides.wallCount) this.applyWalls(area);
    for (let row = area.top; row <= area.bottom && this.seamMasks; row++) {
      for (let cell = grid.cellAt(area.left, row), last = grid.cellAt(area.right, row); cell <= last; cell++)
        if (this.isAtSeam(cell)) this.findMovesAtSeam(cell, changed);
    }
    if (exists(changed)) this.noteChanges(area, changed);
  }

  /** Computes both masks of one cell, by looking up each cell around it. */
  private findMovesAtSeam(cell: u32, changed: List<u32>): void {
    const grid = this.grid;
    const size = this.size;
    let moves: u32 = 0;
    let crossing: u32 = 0;
    if (this.isOpen(cell)) {
      let open: u32 = 0;
      for (let index = 0; index < 9; index++) {
        const dx = (index % 3) - 1;
        const dy = index / 3 - 1;
        const other = grid.shifted(cell, dx, dy);
        open |= (<u32>this.isOpen(other)) << index;
        crossing |= (<u32>(other !== cell + dy * grid.stride + dx)) << Direction.of(dx, dy);
      }
      moves = legalMoves(grid.rule, open & 7, (open >> 3) & 7, open >> 6);
      if (grid.isHexagonal) moves &= grid.directionsAt(cell);
      for (let index = 0; index < size * size && grid.overrides.wallCount; index++) {
        const walls = wallsAround(grid, grid.shifted(cell, index % size, index / size));
        if (walls) moves &= ~this.blockedBy(walls, cell);
      }
    }
    const hasChanged = <u32>load<u8>(this.seamMasks + cell) !== (moves & crossing);
    store<u8>(this.masks + cell, moves & ~crossing);
    store<u8>(this.seamMasks + cell, moves & crossing);
    if (hasChanged && exists(changed)) this.addWithTeleports(cell, changed);
  }

  /** Adds a cell to a list, and the far end of each of its teleports. */
  addWithTeleports(cell: u32, cells: List<u32>): void {
    const teleports = this.grid.overrides.teleports;
    cells.push(cell);
    for (let side = LEAVING; side <= ENTERING; side++) {
      for (let edge = teleports.first(cell, side); edge; edge = teleports.next(edge, side)) {
        cells.push(teleports.at(edge).end(side ^ 1));
      }
    }
  }

  /** A thin wall blocks a large unit's move if it blocks the move of any cell that the unit covers. */
  private applyWalls(area: Area): void {
    const grid = this.grid;
    const reach = this.size - 1;
    for (let row = area.top; row <= min(area.bottom + reach, grid.height); row++) {
      for (let column = area.left; column <= min(area.right + reach, grid.width); column++) {
        const walls = wallsAround(grid, grid.cellAt(column, row));
        if (!walls) continue;
        for (let y = max(row - reach, area.top); y <= min(row, area.bottom); y++) {
          for (let x = max(column - reach, area.left); x <= min(column, area.right); x++) {
            const anchor = grid.cellAt(x, y);
            store<u8>(this.masks + anchor, this.maskAt(anchor) & ~this.blockedBy(walls, anchor));
          }
        }
      }
    }
  }

  /** The moves that are blocked for a unit at `anchor`, given the `wallsAround` of one of the cells that it covers. */
  private blockedBy(walls: u32, anchor: u32): u32 {
    let closed: u32 = 0;
    for (let direction = EAST; direction <= NORTH && !this.opensMixedCorners; direction++)
      closed |= (<u32>!this.isOpen(this.grid.neighbourOf(anchor, direction))) << direction;
    return movesBlockedBy(this.grid.rule, walls, closed);
  }

  private noteChanges(area: Area, changed: List<u32>): void {
    // Removing the last thin wall changes `linking`, so its present value could miss a diagonal link that has changed.
    const watched = this.grid.rule >= MoveRule.OneCorner ? ALL_MOVES : STRAIGHT_MOVES;
    let index: u32 = 0;
    for (let row = area.top; row <= area.bottom; row++) {
      for (let column = area.left, cell = this.grid.cellAt(column, row); column <= area.right; column++, cell++) {
        let moves = (<u32>this.before.at(index++) ^ this.maskAt(cell)) & watched;
        if (moves) changed.push(cell);
        for (; moves; moves &= moves - 1) changed.push(cell + this.grid.offset(ctz(moves)));
      }
    }
  }

  dispose(): void {
    if (!exists(this)) return;
    destroy(this.open);
    free(this.masks);
    free(this.seamMasks);
    this.heights.dispose();
    this.before.dispose();
    destroy(this);
  }
}
