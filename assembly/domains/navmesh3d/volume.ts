// An obstacle or an area of a 3D mesh: a polygon, and the range of heights in which ground under it is affected.
import { allocate } from '../../core/memory';
import { Arrangement } from '../../geometry/arrangement';
import { addStrokeSide, BRUSH_REACH, strokeCoversOrigin, windingAroundOrigin } from '../../geometry/brush';
import { Predicates } from '../../geometry/predicates';
import { Edge } from '../../geometry/triangulation';
import { Vec2 } from '../../geometry/vec2';
import { Sheet } from './sheet';

/** Its points follow these fields in memory, and no two that follow each other are equal. JavaScript writes all of it. */
@unmanaged
@final
export class Volume {
  /** The cost of an area, or Infinity for an obstacle. */
  cost: f64;
  /** How far the polygon is grown. */
  radius: f64;
  low: f64;
  high: f64;
  /** The polygon's box. */
  left: f64;
  bottom: f64;
  right: f64;
  top: f64;
  pointCount: f64;

  static create(pointCount: u32): Volume {
    return changetype<Volume>(allocate(offsetof<Volume>() + pointCount * offsetof<Vec2>()));
  }

  touches(sheet: Sheet): bool {
    if (sheet.high < this.low || sheet.low > this.high) return false;
    return this.meetsBox(sheet, sheet.left, sheet.bottom, sheet.right, sheet.top);
  }

  /** Adds every line of a sheet at which the volume may begin or end. */
  addBorders(sheet: Sheet, arrangement: Arrangement): void {
    let turnsLeft = false;
    let turnsRight = false;
    for (let index = 0; index < <i32>this.pointCount; index++) {
      const from = this.pointAt(index);
      const to = this.pointAt(index + 1);
      const turn = Predicates.orient2d(from, to, this.pointAt(index + 2));
      turnsLeft = turnsLeft || turn >= 0;
      turnsRight = turnsRight || turn <= 0;
      if (!this.radius)
        arrangement.add(sheet.latticeX(from.x), sheet.latticeY(from.y), sheet.latticeX(to.x), sheet.latticeY(to.y));
    }
    // A polygon that turns both ways may cross itself, and then has its outside on either hand.
    if (this.radius && turnsRight) this.addGrownSides(sheet, arrangement, 1);
    if (this.radius && turnsLeft) this.addGrownSides(sheet, arrangement, -1);
    if (sheet.low < this.low) this.addContourLine(sheet, arrangement, this.low);
    if (sheet.high > this.high) this.addContourLine(sheet, arrangement, this.high);
  }

  /** Whether it affects the ground at a point of a sheet's lattice. */
  covers(sheet: Sheet, x: f64, y: f64): bool {
    if (!this.meetsBox(sheet, x, y, x, y)) return false;
    const radius = this.radius / sheet.unit;
    let winding = 0;
    let isNearSide = false;
    for (let index = 0; index < <i32>this.pointCount && !isNearSide; index++) {
      const fromX = sheet.latticeX(this.pointAt(index).x) - x;
      const fromY = sheet.latticeY(this.pointAt(index).y) - y;
      const toX = sheet.latticeX(this.pointAt(index + 1).x) - x;
      const toY = sheet.latticeY(this.pointAt(index + 1).y) - y;
      winding += windingAroundOrigin(fromX, fromY, toX, toY);
      isNearSide = radius > 0 && strokeCoversOrigin(fromX, fromY, toX, toY, radius);
    }
    if (!winding && !isNearSide) return false;
    const height = sheet.heightOnLattice(x, y);
    return height >= this.low && height <= this.high;
  }

  @inline private pointAt(index: i32): Vec2 {
    const count = <i32>this.pointCount;
    return changetype<Vec2>(
      changetype<usize>(this) + offsetof<Volume>() + ((index + 2 * count) % count) * offsetof<Vec2>(),
    );
  }

  private meetsBox(sheet: Sheet, left: f64, bottom: f64, right: f64, top: f64): bool {
    const reach = BRUSH_REACH * this.radius;
    if (sheet.latticeX(this.left - reach) > right || sheet.latticeX(this.right + reach) < left) return false;
    return sheet.latticeY(this.bottom - reach) <= top && sheet.latticeY(this.top + reach) >= bottom;
  }

  /** Grows the polygon to the left, as it goes forwards with a `step` of 1 or backwards with -1. */
  private addGrownSides(sheet: Sheet, arrangement: Arrangement, step: i32): void {
    for (let index = 0; index < <i32>this.pointCount; index++) {
      const x = sheet.latticeX(this.pointAt(index).x);
      const y = sheet.latticeY(this.pointAt(index).y);
      const toX = sheet.latticeX(this.pointAt(index + step).x);
      const toY = sheet.latticeY(this.pointAt(index + step).y);
      const nextDx = sheet.latticeX(this.pointAt(index + 2 * step).x) - toX;
      const nextDy = sheet.latticeY(this.pointAt(index + 2 * step).y) - toY;
      addStrokeSide(arrangement, x, y, toX, toY, nextDx, nextDy, this.radius / sheet.unit);
    }
  }

  /** Adds the line along which the sheet's surface has this height, in the triangles near the volume. */
  private addContourLine(sheet: Sheet, arrangement: Arrangement, height: f64): void {
    const level = height - sheet.base;
    for (let first: u32 = 0; first < sheet.surfaceCount; first += 3) {
      const a = sheet.surfaceAt(first);
      const b = sheet.surfaceAt(first + 1);
      const c = sheet.surfaceAt(first + 2);
      const least = f32x4.pmin(f32x4.pmin(a.position, b.position), c.position);
      const greatest = f32x4.pmax(f32x4.pmax(a.position, b.position), c.position);
      if (<u32>(<f64>f32x4.extract_lane(least, 2) > level) | <u32>(<f64>f32x4.extract_lane(greatest, 2) < level))
        continue;
      const left = f32x4.extract_lane(least, 0);
      const bottom = f32x4.extract_lane(least, 1);
      if (!this.meetsBox(sheet, left, bottom, f32x4.extract_lane(greatest, 0), f32x4.extract_lane(greatest, 1)))
        continue;
      let lastX = NaN;
      let lastY = NaN;
      for (let edge = first; edge < first + 3; edge++) {
        const isRising = sheet.surfaceAt(edge).z < sheet.surfaceAt(Edge.next(edge)).z;
        const lower = sheet.surfaceAt(isRising ? edge : Edge.next(edge));
        const upper = sheet.surfaceAt(isRising ? Edge.next(edge) : edge);
        const fraction = (level - <f64>lower.z) / (<f64>upper.z - <f64>lower.z);
        if (!(fraction >= 0 && fraction <= 1)) continue;
        const x = <f64>lower.x + <f64>(upper.x - lower.x) * fraction;
        const y = <f64>lower.y + <f64>(upper.y - lower.y) * fraction;
        if (!Number.isNaN(lastX)) arrangement.add(lastX, lastY, x, y);
        lastX = x;
        lastY = y;
      }
    }
  }
}
