// The first stage of baking a tile: rasterises triangles into a heightfield, which has a list of solid spans for each column of
// cells. Unlike in Recast, heights are not rounded to voxels, and a span records the range of its floor's heights.
//
// This is where a bake spends most of its time. It uses SIMD pairs, whose minimum and maximum are much faster than those of doubles.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { F64Pair } from '../geometry/pair';
import { Vec3 } from '../geometry/vec3';
import { BakeSettings, TILE_CELLS } from './settings';

/** A face that lies exactly between two cells goes into the one behind it, which is inside its solid. */
const NUDGE: f64 = 1.0e-7;
/** For a triangle whose normal points up or down by at least this much, the heights in a cell are taken from its plane. */
const GENTLE_UPNESS: f64 = 0.7;

/** A range of heights is a pair: minus the lowest, and the highest. The maximum of two ranges is then their union. */
class Range {
  @inline static at(height: f64): v128 {
    return F64Pair.of(-height, height);
  }

  @inline static low(range: v128): f64 {
    return -F64Pair.first(range);
  }
}

@unmanaged
@final
export class Span {
  solid: v128;
  /** The range of its faces that are flat enough to stand on. It is empty if there are none. */
  floor: v128;
  /** By how much the plane of the highest such face rises across a cell. */
  floorRise: f64;
  /** The offset of the next span above, or 0. */
  next: u32;

  @inline get bottom(): f64 {
    return -load<f64>(changetype<usize>(this), offsetof<Span>('solid'));
  }

  @inline get top(): f64 {
    return load<f64>(changetype<usize>(this), offsetof<Span>('solid') + 8);
  }

  /** The lowest point of its highest floor. */
  @inline get floorLow(): f64 {
    return Range.low(f64x2.pmin(this.floor, f64x2.splat(this.floorRise - this.floorHigh)));
  }

  /** It is -Infinity if the span has no floor. */
  @inline get floorHigh(): f64 {
    return load<f64>(changetype<usize>(this), offsetof<Span>('floor') + 8);
  }

  /** The result does not depend on the order of the faces. */
  @inline addFloor(floor: v128, rise: f64): void {
    const high = F64Pair.second(floor);
    if (high > this.floorHigh || (high === this.floorHigh && rise > this.floorRise)) this.floorRise = rise;
    this.floor = f64x2.pmax(this.floor, floor);
  }
}

@unmanaged
@final
export class Heightfield {
  /** The columns along each side, including the border. */
  side: i32;
  /** Those from the offset `spansEnd` on are spare, so that the loop over a row's cells never has to allocate. */
  spans: Records<Span>;
  spansEnd: u32;
  /** The offset of each column's lowest span, or 0. */
  firstSpans: List<u32>;
  hasFloor: bool;
  private settings: BakeSettings;
  /** The position of the first column, in cells. */
  private originX: f64;
  private originY: f64;
  private cellsPerUnit: f64;
  private gap: f64;
  /** The current triangle: whether it is a floor, and how its height changes from cell to cell if it is not steep. */
  private isWalkable: bool;
  private isGentle: bool;
  private slopeX: f64;
  private slopeY: f64;
  private rise: f64;
  private heightAtOrigin: f64;
  /** The range of a steep triangle in each cell of a row. All are empty between rows. */
  private ranges: List<v128>;

  static create(scope: AllocationScope, settings: BakeSettings): Heightfield {
    const field = scope.make<Heightfield>();
    field.settings = settings;
    field.cellsPerUnit = 1 / settings.cellSize;
    field.gap = settings.cellHeight;
    field.side = TILE_CELLS + 2 * <i32>settings.border;
    field.spans = scope.records<Span>();
    field.firstSpans = scope.list<u32>(field.side * field.side);
    field.ranges = scope.list<v128>(field.side);
    field.ranges.fill(f64x2.splat(-Infinity));
    return field;
  }

  reset(tileX: i32, tileY: i32): void {
    this.originX = <f64>tileX * <f64>TILE_CELLS - this.settings.border;
    this.originY = <f64>tileY * <f64>TILE_CELLS - this.settings.border;
    this.spansEnd = this.spans.first;
    this.hasFloor = false;
    memory.fill(this.firstSpans.data, 0, this.firstSpans.length << 2);
  }

  /** Turns a pair of x and y from world units into the field's cells. */
  @inline toCells(plan: v128): v128 {
    return f64x2.sub(f64x2.mul(plan, f64x2.splat(this.cellsPerUnit)), F64Pair.of(this.originX, this.originY));
  }

  addTriangle(a: Vec3, b: Vec3, c: Vec3): void {
    const normalX = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y);
    const normalY = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
    const normalZ = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const length = sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
    if (!length) return;
    const scale = this.cellsPerUnit;
    let left = this.originX;
    let bottom = this.originY;
    this.isWalkable = normalZ >= this.settings.minUpness * length;
    this.hasFloor = this.hasFloor || this.isWalkable;
    this.isGentle = this.isWalkable || abs(normalZ) >= GENTLE_UPNESS * length;
    if (this.isGentle) {
      this.slopeX = normalX * (-this.settings.cellSize / normalZ);
      this.slopeY = normalY * (-this.settings.cellSize / normalZ);
      this.rise = abs(this.slopeX) + abs(this.slopeY);
      this.heightAtOrigin = a.z - this.slopeX * (a.x * scale - left - 0.5) - this.slopeY * (a.y * scale - bottom - 0.5);
    } else {
      left += normalX * (NUDGE / length);
      bottom += normalY * (NUDGE / length);
    }
    const lower = select(a, b, a.y <= b.y);
    const upper = select(b, a, a.y <= b.y);
    const lowest = select(lower, c, lower.y <= c.y);
    const highest = select(c, upper, upper.y <= c.y);
    const middle = select(lower, select(upper, c, upper.y <= c.y), lower.y > c.y);
    this.addRows(
      F64Pair.of(lowest.x * scale - left, lowest.z),
      F64Pair.of(middle.x * scale - left, middle.z),
      F64Pair.of(highest.x * scale - left, highest.z),
      lowest.y * scale - bottom,
      middle.y * scale - bottom,
      highest.y * scale - bottom,
    );
  }

  /** Each corner is a pair of x and z. Rows are cut where they cross the triangle's long side, and one of its two short sides. */
  @inline private addRows(lowest: v128, middle: v128, highest: v128, lowY: f64, middleY: f64, highY: f64): void {
    const firstRow = floor(lowY);
    if (highY <= firstRow + 1) {
      if (firstRow >= 0 && firstRow < <f64>this.side) this.addThinRow(<i32>firstRow, lowest, middle, highest);
      return;
    }
    if (highY <= 0) return;
    const longStep = f64x2.div(f64x2.sub(highest, lowest), f64x2.splat(highY - lowY));
    const lowerStep = f64x2.div(f64x2.sub(middle, lowest), f64x2.splat(middleY - lowY));
    const upperStep = f64x2.div(f64x2.sub(highest, middle), f64x2.splat(highY - middleY));
    let onLong = lowest;
    let onShort = lowest;
    // A triangle that starts before the first row gets one turn that only moves the cuts to that row.
    for (let row = lowY < 0 ? -1.0 : floor(lowY); row < <f64>this.side; row++) {
      const end = row + 1;
      const isLast = end >= highY;
      const nextLong = isLast ? highest : F64Pair.along(lowest, longStep, end - lowY);
      let nextShort = highest;
      if (end < middleY) nextShort = F64Pair.along(lowest, lowerStep, end - lowY);
      else if (!isLast) nextShort = F64Pair.along(middle, upperStep, end - middleY);
      const bend = middleY >= row && middleY <= end ? middle : nextShort;
      if (row >= 0) this.addRow(<i32>row, onLong, onShort, bend, nextShort, nextLong);
      if (isLast) break;
      onLong = nextLong;
      onShort = nextShort;
    }
  }

  private addThinRow(row: i32, lowest: v128, middle: v128, highest: v128): void {
    this.addRow(row, lowest, lowest, middle, highest, highest);
  }

  /** The five corners go round the triangle's part in the row. Some may coincide. */
  @inline private addRow(row: i32, a: v128, b: v128, c: v128, d: v128, e: v128): void {
    const least = f64x2.pmin(f64x2.pmin(f64x2.pmin(a, b), f64x2.pmin(c, d)), e);
    const greatest = f64x2.pmax(f64x2.pmax(f64x2.pmax(a, b), f64x2.pmax(c, d)), e);
    const left = floor(F64Pair.first(least));
    const right = F64Pair.first(greatest);
    const side = <f64>this.side;
    if (left >= side || (right <= 0 && left < 0)) return;
    const first = left < 0 ? 0 : <i32>left;
    const end = right > side ? this.side : <i32>ceil(right);
    const column = row * this.side;
    if (this.spansEnd + <u32>(end - first) * this.spans.size > this.spans.end) this.growSpans();
    const whole = f64x2.shuffle(f64x2.neg(least), greatest, 1, 3);
    if (right <= left + 1) {
      this.addSpan(column + first, whole);
    } else if (this.isGentle) {
      this.addGentleRow(row, first, end, whole);
    } else {
      this.followSide(a, b, first, end);
      this.followSide(b, c, first, end);
      this.followSide(c, d, first, end);
      this.followSide(d, e, first, end);
      this.followSide(e, a, first, end);
      for (let x = first; x < end; x++) {
        this.addSpan(column + x, this.ranges.at(x));
        this.ranges.set(x, f64x2.splat(-Infinity));
      }
    }
  }

  @inline private addGentleRow(row: i32, first: i32, end: i32, whole: v128): void {
    const centre = this.heightAtOrigin + this.slopeX * <f64>first + this.slopeY * <f64>row;
    const step = Range.at(this.slopeX);
    const inverted = f64x2.neg(f64x2.shuffle(whole, whole, 1, 0));
    let range = f64x2.add(Range.at(centre), f64x2.splat(0.5 * this.rise));
    for (let column = row * this.side + first, last = column + end - first; column < last; column++) {
      this.addSpan(column, f64x2.pmax(f64x2.pmin(range, whole), inverted));
      range = f64x2.add(range, step);
    }
  }

  /** The lowest and highest points of a steep triangle in a cell lie on the sides of its part in the row. */
  @inline private followSide(one: v128, other: v128, first: i32, end: i32): void {
    if (F64Pair.first(one) !== F64Pair.first(other)) this.widenRanges(one, other, first, end);
  }

  @inline private widenRanges(one: v128, other: v128, first: i32, end: i32): void {
    const isForwards = F64Pair.first(one) < F64Pair.first(other);
    const from = isForwards ? one : other;
    const to = isForwards ? other : one;
    const fromX = F64Pair.first(from);
    const toX = F64Pair.first(to);
    if (toX <= <f64>first || fromX >= <f64>end) return;
    const start = Range.at(F64Pair.second(from));
    const step = Range.at((F64Pair.second(to) - F64Pair.second(from)) / (toX - fromX));
    let x = fromX < <f64>first ? first : <i32>fromX;
    let entry = fromX < <f64>first ? F64Pair.along(start, step, <f64>first - fromX) : start;
    for (; x < end; x++) {
      const isLast = <f64>(x + 1) >= toX;
      const exit = isLast ? Range.at(F64Pair.second(to)) : F64Pair.along(start, step, <f64>(x + 1) - fromX);
      this.ranges.set(x, f64x2.pmax(this.ranges.at(x), f64x2.pmax(entry, exit)));
      if (isLast) break;
      entry = exit;
    }
  }

  /** Spans that are less than a cell's height apart are merged. */
  @inline private addSpan(column: i32, range: v128): void {
    const base = changetype<usize>(this.spans.at(0));
    const gap = this.gap;
    const reach = Range.low(range) - gap;
    // The address of the word that refers to the span.
    let link = this.firstSpans.data + ((<usize>column) << 2);
    let offset = load<u32>(link);
    for (; offset && changetype<Span>(base + offset).top < reach; offset = load<u32>(link))
      link = base + offset + offsetof<Span>('next');
    const span = changetype<Span>(base + offset);
    if (offset && span.bottom - gap <= F64Pair.second(range)) {
      span.solid = f64x2.pmax(span.solid, range);
      if (this.isWalkable) span.addFloor(range, this.rise);
      if (span.next) this.absorbAbove(span);
    } else {
      const added = changetype<Span>(base + this.spansEnd);
      store<u32>(link, this.spansEnd);
      this.spansEnd += this.spans.size;
      added.solid = range;
      added.floor = this.isWalkable ? range : f64x2.splat(-Infinity);
      added.floorRise = this.isWalkable ? this.rise : 0.0;
      added.next = offset;
    }
  }

  /** Makes room for one more span in every column. */
  private growSpans(): void {
    this.spans.end = this.spansEnd + this.firstSpans.length * this.spans.size;
  }

  @inline private absorbAbove(span: Span): void {
    while (span.next && this.spans.at(span.next).bottom - this.gap <= span.top) {
      const above = this.spans.at(span.next);
      span.solid = f64x2.pmax(span.solid, above.solid);
      span.addFloor(above.floor, above.floorRise);
      span.next = above.next;
    }
  }
}
