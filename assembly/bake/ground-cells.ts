// The second stage of baking a tile: finds the cells where an agent can stand, links those that it can step between, and erodes
// the ground by its radius in whole cells. Recast calls the result a compact heightfield.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { EAST_SIDE, NORTH_SIDE, Side, SOUTH_SIDE, WEST_SIDE } from '../domains/navmesh3d/mesh-tile';
import { Heightfield } from './heightfield';
import { BakeSettings } from './settings';

/** The chamfer distance counts a straight step as 2, and a diagonal one as 3. */
export const STRAIGHT_STEP: u32 = 2;
const DIAGONAL_STEP: u32 = 3;
const FAR: u32 = 1 << 30;
/** The clearance of a cell that is spared from erosion: see narrow-passages.ts. */
export const IN_PASSAGE: u32 = u32.MAX_VALUE;

@unmanaged
@final
export class GroundCell {
  /** The neighbour on each side, or `GroundCells.nowhere`. */
  links: v128;
  /** The range of its heights, and the underside of whatever is above it. */
  low: f64;
  high: f64;
  ceiling: f64;
  /** The chamfer distance to the nearest wall or ledge. It is 0 for a cell that has been eroded. */
  clearance: u32;
  /** Its column in the field at first. Once the cells are grouped into sheets, it is the cell's run instead. */
  run: u32;

  /** Valid only until the cells are grouped into sheets. */
  @inline get column(): u32 {
    return this.run;
  }

  @inline get height(): f64 {
    return 0.5 * (this.low + this.high);
  }

  @inline neighbour(side: u32): GroundCell {
    return load<GroundCell>(changetype<usize>(this) + (side << 2));
  }

  @inline setNeighbour(side: u32, cell: GroundCell): void {
    store<GroundCell>(changetype<usize>(this) + (side << 2), cell);
  }
}

/** A cell with its column and row in the field. */
@unmanaged
@final
export class PlacedCell {
  cell: GroundCell;
  x: i32;
  y: i32;

  @inline set(cell: GroundCell, x: i32, y: i32): void {
    this.cell = cell;
    this.x = x;
    this.y = y;
  }
}

@unmanaged
@final
export class GroundCells {
  cells: Records<GroundCell>;
  /** The offset of each column's first cell, and then the end of the last column. */
  starts: List<u32>;
  /** The cells with too little clearance, from the last to the first. */
  band: List<GroundCell>;
  field: Heightfield;
  private settings: BakeSettings;

  static create(scope: AllocationScope, settings: BakeSettings, field: Heightfield): GroundCells {
    const ground = scope.make<GroundCells>();
    ground.settings = settings;
    ground.field = field;
    ground.cells = scope.records<GroundCell>();
    ground.starts = scope.list<u32>(field.side * field.side + 1);
    ground.band = scope.list<GroundCell>();
    return ground;
  }

  /** Stands for a missing neighbour. It is its own neighbour on every side, and has no clearance. */
  @inline get nowhere(): GroundCell {
    return this.cells.at(0);
  }

  /** Erosion removes the cells with less clearance than this. */
  @inline get neededClearance(): u32 {
    return STRAIGHT_STEP * (<u32>this.settings.radius + 1);
  }

  @inline offsetOf(cell: GroundCell): u32 {
    return <u32>(changetype<usize>(cell) - changetype<usize>(this.nowhere));
  }

  /** A cell's index in a table that `clearTable` has prepared. */
  @inline numberOf(cell: GroundCell): u32 {
    return this.offsetOf(cell) / this.cells.size;
  }

  /** Gives a table a zero for each cell. */
  clearTable(table: List<u32>): void {
    table.resize(this.cells.end / this.cells.size);
    memory.fill(table.data, 0, table.length << 2);
  }

  @inline isAtEdge(cell: GroundCell): bool {
    return v128.any_true(i32x4.eq(cell.links, this.nowhere.links));
  }

  /** Whether the cell at x and y has a wall or a ledge on a side. The end of the field is neither. */
  @inline endsAt(cell: GroundCell, x: i32, y: i32, side: u32): bool {
    const count = <u32>this.field.side;
    return (
      cell.neighbour(side) === this.nowhere && <u32>(x + Side.dx(side)) < count && <u32>(y + Side.dy(side)) < count
    );
  }

  /** Finds the cells, their links and their clearances. */
  build(): void {
    const side = this.field.side;
    // Cells refer to each other by address, so they must not move.
    this.cells.end = (this.field.spansEnd / this.field.spans.size) * this.cells.size;
    this.nowhere.links = i32x4.splat(changetype<i32>(this.nowhere));
    this.nowhere.clearance = FAR;
    const settings = this.settings;
    const starts = this.starts;
    const firstSpans = this.field.firstSpans;
    const slack = settings.slack;
    const climb = settings.maxClimb + slack;
    const headroom = settings.agentHeight - slack;
    let end = this.cells.first;
    for (let y = 0; y < side; y++) {
      for (let x = 0, column = y * side; x < side; x++, column++) {
        starts.set(column, end);
        if (firstSpans.at(column)) end = this.addColumn(column, x > 0, y > 0, end, slack, climb, headroom);
      }
    }
    this.cells.end = end;
    starts.set(side * side, end);
    this.measureClearances();
  }

  erode(): void {
    const band = this.band;
    for (let index: u32 = 0; index < band.length; index++)
      if (band.at(index).clearance !== IN_PASSAGE) band.at(index).clearance = 0;
  }

  /**
   * The top of a span is ground if there is room above it, and it is a floor or at most a step above one. That floor may belong to
   * the span below. The new cells start at the offset `end`, and it returns the offset past them.
   */
  @inline private addColumn(
    column: i32,
    hasWest: bool,
    hasSouth: bool,
    end: u32,
    slack: f64,
    climb: f64,
    headroom: f64,
  ): u32 {
    const spans = this.field.spans;
    let floor = -Infinity;
    for (let offset = this.field.firstSpans.at(column); offset; ) {
      const span = spans.at(offset);
      const top = span.top;
      offset = span.next;
      const ceiling = offset ? spans.at(offset).bottom : Infinity;
      if (span.floorHigh > floor) floor = span.floorHigh;
      if (top - floor > climb || ceiling - top < headroom) continue;
      const cell = this.cells.at(end);
      end += this.cells.size;
      cell.links = i32x4.splat(changetype<i32>(this.nowhere));
      cell.low = top - floor <= slack ? span.floorLow : top;
      cell.high = top;
      cell.ceiling = ceiling;
      cell.run = column;
      if (hasWest) this.linkTo(cell, column - 1, WEST_SIDE, slack, climb, headroom);
      if (hasSouth) this.linkTo(cell, column - this.field.side, SOUTH_SIDE, slack, climb, headroom);
    }
    return end;
  }

  /** Cells whose ranges of heights touch lie on one slope. Others are a step apart. */
  @inline private linkTo(cell: GroundCell, column: i32, side: u32, slack: f64, climb: f64, headroom: f64): void {
    const cells = this.cells;
    for (let offset = this.starts.at(column), end = this.starts.at(column + 1); offset < end; offset += cells.size) {
      const other = cells.at(offset);
      if (other.ceiling - cell.high < headroom) continue;
      if (cell.ceiling - other.high < headroom) break;
      const isSlope = cell.low <= other.high + slack && other.low <= cell.high + slack;
      if (!(isSlope || abs(cell.height - other.height) <= climb) || other.neighbour(side ^ 2) !== this.nowhere)
        continue;
      cell.setNeighbour(side, other);
      other.setNeighbour(side ^ 2, cell);
      break;
    }
  }

  /** Whether an agent fits through from a cell into the free space between two heights of the next column. */
  @inline private hasRoom(cell: GroundCell, floor: f64, ceiling: f64): bool {
    const headroom = this.settings.agentHeight - this.settings.slack;
    return ceiling - cell.high >= headroom && cell.ceiling - floor >= headroom;
  }

  /** Whether an agent that left the cell for this column would fall. The cell is then only partly covered by ground. */
  isDrop(cell: GroundCell, column: i32): bool {
    const spans = this.field.spans;
    let floor = -Infinity;
    for (let offset = this.field.firstSpans.at(column); floor < cell.low; offset = spans.at(offset).next) {
      if (!offset || this.hasRoom(cell, floor, spans.at(offset).bottom))
        return floor < cell.height - this.settings.maxClimb;
      floor = spans.at(offset).top;
    }
    return false;
  }

  /** The clearance of a cell that lacks a neighbour, in the first pass. */
  private edgeClearance(cell: GroundCell): u32 {
    const count = this.field.side;
    const x = <i32>cell.column % count;
    const y = <i32>cell.column / count;
    let clearance = clearanceThrough(cell, WEST_SIDE, SOUTH_SIDE);
    for (let side: u32 = 0; side < 4; side++) {
      if (!this.endsAt(cell, x, y, side)) continue;
      if (this.isDrop(cell, (y + Side.dy(side)) * count + x + Side.dx(side))) return 0;
      clearance = STRAIGHT_STEP;
    }
    return clearance;
  }

  /** A chamfer distance transform (Borgefors, 1986), in one pass forwards and one backwards. */
  private measureClearances(): void {
    const cells = this.cells;
    for (let offset = cells.first, end = cells.end; offset < end; offset += cells.size) {
      const cell = cells.at(offset);
      cell.clearance = this.isAtEdge(cell) ? this.edgeClearance(cell) : clearanceThrough(cell, WEST_SIDE, SOUTH_SIDE);
    }
    const needed = this.neededClearance;
    this.band.length = 0;
    for (let offset = cells.last; offset; offset -= cells.size) {
      const cell = cells.at(offset);
      cell.clearance = min(cell.clearance, clearanceThrough(cell, EAST_SIDE, NORTH_SIDE));
      if (cell.clearance < needed) this.band.push(cell);
    }
    this.nowhere.clearance = 0;
  }
}

/** The clearance by way of the four neighbours that a pass has already visited. */
function clearanceThrough(cell: GroundCell, inRow: u32, acrossRows: u32): u32 {
  const beside = cell.neighbour(inRow);
  const across = cell.neighbour(acrossRows);
  const diagonal = min(beside.neighbour(acrossRows).clearance, across.neighbour(inRow ^ 2).clearance);
  return min(min(beside.clearance, across.clearance) + STRAIGHT_STEP, diagonal + DIAGONAL_STEP);
}
