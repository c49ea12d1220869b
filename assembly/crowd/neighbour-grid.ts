// Finds the discs near a point. It is a uniform grid that is built anew by a counting sort, so the discs of a row of cells lie side by
// side in memory and are tested four at a time.
//
// The grid wraps round, which bounds its size however far apart the discs are. Its numbers have 32 bits, so it only proposes
// candidates. The few discs that are far larger than the rest are kept outside the cells, and every query tests them.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Vec2 } from '../geometry/vec2';

/** The size of a cell, in mean radii. */
const CELL_WIDTH: f64 = 4;
const CELL_HEIGHT: f64 = 8;
/** A disc of more than this many mean radii is kept outside the cells. */
const LARGE: f64 = 3;
const MAX_CELLS_PER_DISC: u32 = 4;
/** Discs closer than this multiple of the sum of their radii may touch within a step. */
export const NEAR: f64 = 1.35;
/** The most by which rounding to 32 bits changes the distance between two near points, as a share of their coordinates. */
const ROUNDING: f64 = 1.2e-7;
/** A query for threats stops after about this many. Only a pile of agents on one place has more. */
const MAX_THREATS: u32 = 64;

/** A moving disc, as it is given to the grid. */
@unmanaged
@final
export class Disc extends Vec2 {
  velocityX: f32;
  velocityY: f32;
  radius: f32;
  /** What a query returns for it. */
  item: u32;
  bucket: u32;
}

@unmanaged
@final
export class NeighbourGrid {
  /** The largest radius of a disc in the cells. */
  maxRadius: f64;
  private left: f64;
  private bottom: f64;
  private columnsPerUnit: f64;
  private rowsPerUnit: f64;
  /** The last column and row that hold a disc, before wrapping. */
  private lastColumn: f64;
  private lastRow: f64;
  private columnMask: u32;
  private rowMask: u32;
  /** The items that the last query found, and how many discs it tested. */
  found: List<u32>;
  testedCount: u32;
  /** Fill it, and then call `build`. */
  discs: Records<Disc>;
  /** The index of the first disc of each cell. The large discs come last, as a cell of their own. */
  private starts: List<u32>;
  /** Six arrays of `stride` bytes each: x, y, the two velocities, the radius and the item. */
  private sorted: List<f32>;
  private stride: usize;

  static create(scope: AllocationScope): NeighbourGrid {
    const grid = scope.make<NeighbourGrid>();
    grid.found = scope.list<u32>();
    grid.discs = scope.records<Disc>();
    grid.starts = scope.list<u32>();
    grid.sorted = scope.list<f32>();
    return grid;
  }

  @inline add(item: u32, x: f64, y: f64, velocityX: f64, velocityY: f64, radius: f64): void {
    const disc = this.discs.at(this.discs.add());
    disc.moveTo(x, y);
    disc.velocityX = <f32>velocityX;
    disc.velocityY = <f32>velocityY;
    disc.radius = <f32>radius;
    disc.item = item;
  }

  build(): void {
    const discs = this.discs;
    const starts = this.starts;
    const count = this.count;
    const largeRadius = <f32>(LARGE * this.layOut(count));
    const largeBucket = (this.columnMask + 1) * (this.rowMask + 1);
    let maxRadius: f32 = 0;
    starts.resize(largeBucket + 3);
    memory.fill(starts.data, 0, starts.length << 2);
    for (let offset = discs.first; offset < discs.end; offset += discs.size) {
      const disc = discs.at(offset);
      const column = <u32>((disc.x - this.left) * this.columnsPerUnit) & this.columnMask;
      const row = <u32>((disc.y - this.bottom) * this.rowsPerUnit) & this.rowMask;
      disc.bucket = disc.radius > largeRadius ? largeBucket : row * (this.columnMask + 1) + column;
      if (disc.radius > maxRadius && disc.radius <= largeRadius) maxRadius = disc.radius;
      starts.set(disc.bucket + 2, starts.at(disc.bucket + 2) + 1);
    }
    this.maxRadius = <f64>maxRadius;
    for (let bucket: u32 = 2, total: u32 = 0; bucket < starts.length; bucket++) {
      total += starts.at(bucket);
      starts.set(bucket, total);
    }
    // Each array has room for a vector that starts at its last disc.
    const stride = (<usize>(count + 4)) << 2;
    this.stride = stride;
    this.sorted.resize(6 * (count + 4));
    this.found.reserve(MAX_THREATS + 8);
    for (let offset = discs.first; offset < discs.end; offset += discs.size) {
      const disc = discs.at(offset);
      const index = starts.at(disc.bucket + 1);
      const address = this.sorted.data + (index << 2);
      starts.set(disc.bucket + 1, index + 1);
      store<f32>(address, <f32>(disc.x - this.left));
      store<f32>(address + stride, <f32>(disc.y - this.bottom));
      store<f32>(address + 2 * stride, disc.velocityX);
      store<f32>(address + 3 * stride, disc.velocityY);
      store<f32>(address + 4 * stride, disc.radius);
      store<u32>(address + 5 * stride, disc.item);
    }
  }

  @inline get count(): u32 {
    return this.discs.last / this.discs.size;
  }

  /** The items in the order of their cells. */
  @inline itemAt(index: u32): u32 {
    return load<u32>(this.sorted.data + 5 * this.stride + (index << 2));
  }

  /** Lists at least the discs that come within `range` of a point, unless there are very many. */
  findAround(x: f64, y: f64, range: f64): List<u32> {
    return this.findThreats(x, y, range, 0, 0, 0, 0, 0);
  }

  /**
   * Lists the discs that a moving disc comes `NEAR` to within `horizon` seconds, if they are at most `range` farther away than that
   * now. The moving disc's velocity may be off by `spread`. A disc that is in the grid finds itself too.
   */
  findThreats(x: f64, y: f64, radius: f64, vx: f64, vy: f64, spread: f64, horizon: f64, range: f64): List<u32> {
    const starts = this.starts;
    const reach = NEAR * (radius + this.maxRadius) + range;
    x -= this.left;
    y -= this.bottom;
    const firstColumn = NeighbourGrid.clamp((x - reach) * this.columnsPerUnit, this.lastColumn);
    const lastColumn = NeighbourGrid.clamp((x + reach) * this.columnsPerUnit, this.lastColumn);
    const firstRow = NeighbourGrid.clamp((y - reach) * this.rowsPerUnit, this.lastRow);
    const rowCount =
      min(NeighbourGrid.clamp((y + reach) * this.rowsPerUnit, this.lastRow) - firstRow, this.rowMask) + 1;
    const width = this.columnMask + 1;
    const start = firstColumn & this.columnMask;
    const end = start + min(lastColumn - firstColumn + 1, width);
    // A span is a run of cells in one row. Rows that wrap round have two, and the large discs are the last span.
    const spanCount = end > width ? rowCount * 2 : rowCount;

    const xs = f32x4.splat(<f32>x);
    const ys = f32x4.splat(<f32>y);
    const vxs = f32x4.splat(<f32>vx);
    const vys = f32x4.splat(<f32>vy);
    // Far from the grid's corner, 32 bits round positions by more than a radius.
    const radii = f32x4.splat(<f32>(radius + ROUNDING * (abs(x) + abs(y))));
    const spreads = f32x4.splat(<f32>spread);
    const horizons = f32x4.splat(<f32>horizon);
    const stride = this.stride;
    const data = this.sorted.data;
    const found = this.found.data;
    let count: u32 = 0;
    let tested: u32 = 0;
    for (let span: u32 = 0; span <= spanCount; span++) {
      const isWrapped = span >= rowCount;
      const base = ((firstRow + (isWrapped ? span - rowCount : span)) & this.rowMask) * width;
      const first = span === spanCount ? starts.length - 3 : base + (isWrapped ? 0 : start);
      const last = span === spanCount ? starts.length - 2 : base + (isWrapped ? end - width : min(end, width));
      const stop = starts.at(last);
      let index = starts.at(first);
      tested += stop - index;
      for (; index < stop && count < MAX_THREATS; index += 4) {
        const address = data + (index << 2);
        const dx = f32x4.sub(v128.load(address), xs);
        const dy = f32x4.sub(v128.load(address + stride), ys);
        const wx = f32x4.sub(vxs, v128.load(address + 2 * stride));
        const wy = f32x4.sub(vys, v128.load(address + 3 * stride));
        const closing = f32x4.add(f32x4.mul(dx, wx), f32x4.mul(dy, wy));
        const rate = f32x4.add(f32x4.mul(wx, wx), f32x4.mul(wy, wy));
        // The time of the closest approach. With no relative motion the quotient is NaN, which `pmax` turns into 0.
        const time = f32x4.pmin(f32x4.pmax(f32x4.splat(0), f32x4.div(closing, rate)), horizons);
        const missX = f32x4.sub(dx, f32x4.mul(wx, time));
        const missY = f32x4.sub(dy, f32x4.mul(wy, time));
        const near = f32x4.mul(f32x4.add(radii, v128.load(address + 4 * stride)), f32x4.splat(<f32>NEAR));
        const limit = f32x4.add(near, f32x4.mul(spreads, time));
        const miss = f32x4.add(f32x4.mul(missX, missX), f32x4.mul(missY, missY));
        let hits = <u32>i32x4.bitmask(f32x4.lt(miss, f32x4.mul(limit, limit))) & ((1 << min<u32>(stop - index, 4)) - 1);
        for (; hits; hits &= hits - 1)
          store<u32>(found + (count++ << 2), load<u32>(address + 5 * stride + (ctz(hits) << 2)));
      }
    }
    this.found.length = count;
    this.testedCount = tested;
    return this.found;
  }

  @inline private static clamp(index: f64, last: f64): u32 {
    return <u32>(index > 0 ? (index < last ? index : last) : 0.0);
  }

  /** Chooses the cells for the present discs. Returns their mean radius. */
  private layOut(count: u32): f64 {
    const discs = this.discs;
    let low = f64x2.splat(count ? Infinity : 0.0);
    let high = f64x2.neg(low);
    let total: f64 = 0;
    for (let offset = discs.first; offset < discs.end; offset += discs.size) {
      const position = v128.load(changetype<usize>(discs.at(offset)));
      low = f64x2.pmin(low, position);
      high = f64x2.pmax(high, position);
      total += <f64>discs.at(offset).radius;
    }
    const mean = count ? total / <f64>count : 1.0;
    this.left = f64x2.extract_lane(low, 0);
    this.bottom = f64x2.extract_lane(low, 1);
    this.columnsPerUnit = 1 / (CELL_WIDTH * mean);
    this.rowsPerUnit = 1 / (CELL_HEIGHT * mean);
    this.lastColumn = (f64x2.extract_lane(high, 0) - this.left) * this.columnsPerUnit;
    this.lastRow = (f64x2.extract_lane(high, 1) - this.bottom) * this.rowsPerUnit;
    let columns: u32 = 1;
    let rows: u32 = 1;
    while (columns * rows * 2 <= MAX_CELLS_PER_DISC * count) {
      const needsColumns = <f64>columns <= this.lastColumn;
      const needsRows = <f64>rows <= this.lastRow;
      if (needsColumns && (!needsRows || columns <= rows)) columns *= 2;
      else if (needsRows) rows *= 2;
      else break;
    }
    this.columnMask = columns - 1;
    this.rowMask = rows - 1;
    return mean;
  }
}
