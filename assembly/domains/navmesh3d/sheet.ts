// A sheet is a piece of ground in one tile that does not overlap itself as seen from above. It has an outline, and a surface of
// triangles that gives its heights. Sheets meet at seams, which are always parallel to the x or the y axis.
//
// In 3D meshes z is up. Positions in a tile are on a lattice of integers, which makes the geometry exact.
import { List } from '../../core/list';
import { allocate } from '../../core/memory';
import { Records } from '../../core/records';
import { windingAroundOrigin } from '../../geometry/brush';
import { F64Pair } from '../../geometry/pair';
import { NO_EDGE } from '../../geometry/triangulation';
import { Vec2 } from '../../geometry/vec2';

/** The side of a tile, in lattice units. */
export const TILE_UNITS: i32 = 1 << 20; // Shared with TypeScript.

/** A traced line is moved this many lattice units to its left, so that it passes through no vertex of the surface. */
const SIDESTEP: f64 = 1.0e-4;

/** The ground is on its left. */
@unmanaged
@final
export class OutlineEdge {
  x: i32;
  y: i32;
  toX: i32;
  toY: i32;
  isSeam: u32;
}

/** A half-edge of the surface, with the position that it starts from. Its z is relative to the sheet's `base`. */
@unmanaged
@final
export class SurfaceEdge {
  x: f32;
  y: f32;
  z: f32;
  twin: u32;

  /** x, y and z in the first three lanes. The last lane means nothing. */
  @inline get position(): v128 {
    return v128.load(changetype<usize>(this));
  }

  /** Positive if its start is on the left of a line. */
  @inline sideOfLine(x: f64, y: f64, dx: f64, dy: f64): f64 {
    return dx * (<f64>this.y - y) - dy * (<f64>this.x - x);
  }

  /** 1 if a point lies beyond it and there is a triangle on that side, and otherwise 0. `next` is the half-edge after it. */
  @inline leadsTo(next: SurfaceEdge, x: f64, y: f64): u32 {
    return <u32>(this.sideOfLine(x, y, next.x - this.x, next.y - this.y) > 1.0e-6) & <u32>(this.twin !== NO_EDGE);
  }
}

/** The height of the ground at a fraction of a straight walk. */
@unmanaged
@final
export class HeightSample {
  fraction: f64;
  z: f64;
}

/** The outline and then the surface follow these fields in memory. Saved meshes hold everything from `base` on. */
@unmanaged
@final
export class Sheet {
  /** The world position of the tile's corner, and the length of a lattice unit. */
  originX: f64;
  originY: f64;
  unit: f64;
  /** The range of its heights, and the box of its outline. */
  low: f64;
  high: f64;
  left: i32;
  bottom: i32;
  right: i32;
  top: i32;
  /** The box of those seams that do not lie on the border of the outline's box. It is inverted if there are none. */
  private innerLeft: i32;
  private innerBottom: i32;
  private innerRight: i32;
  private innerTop: i32;
  /** A grid over the box, with a half-edge near each of its cells. Searches for a triangle start from there. */
  private hintsPerX: f32;
  private hintsPerY: f32;
  private hintSide: i32;
  private hints: usize;
  /** The triangles that it was baked from, or none: see scenery.ts. The first sheet of a tile owns the list. */
  scenery: List<u32>;
  base: f64;
  outlineCount: u32;
  /** The number of half-edges. The surface covers the whole box, so some of it is not ground. */
  surfaceCount: u32;

  static create(outlineCount: u32, surfaceCount: u32): Sheet {
    const bytes = <u64>outlineCount * offsetof<OutlineEdge>() + <u64>surfaceCount * offsetof<SurfaceEdge>();
    const hintSide = <u32>sqrt(<f64>surfaceCount / 3) + 1;
    const sheet = changetype<Sheet>(allocate(bytes + offsetof<Sheet>() + 4 * hintSide * hintSide));
    sheet.hintSide = hintSide;
    sheet.hints = changetype<usize>(sheet) + offsetof<Sheet>() + <usize>bytes;
    sheet.outlineCount = outlineCount;
    sheet.surfaceCount = surfaceCount;
    return sheet;
  }

  @inline outlineAt(index: u32): OutlineEdge {
    return changetype<OutlineEdge>(changetype<usize>(this) + offsetof<Sheet>() + index * offsetof<OutlineEdge>());
  }

  @inline surfaceAt(edge: u32): SurfaceEdge {
    return changetype<SurfaceEdge>(
      changetype<usize>(this.outlineAt(this.outlineCount)) + edge * offsetof<SurfaceEdge>(),
    );
  }

  @inline latticeX(x: f64): f64 {
    return (x - this.originX) / this.unit;
  }

  @inline latticeY(y: f64): f64 {
    return (y - this.originY) / this.unit;
  }

  /** Sets the fields before `base`, once the outline and the surface are written. Returns false if those are malformed. */
  finish(tileX: i32, tileY: i32, unit: f64): bool {
    this.unit = unit;
    this.originX = <f64>tileX * <f64>TILE_UNITS * unit;
    this.originY = <f64>tileY * <f64>TILE_UNITS * unit;
    this.left = this.bottom = TILE_UNITS;
    let least = f32x4.splat(Infinity);
    let greatest = f32x4.splat(-Infinity);
    let isValid = this.outlineCount > 0 && this.surfaceCount > 0 && this.surfaceCount % 3 === 0;
    for (let index: u32 = 0; index < this.outlineCount; index++) {
      const edge = this.outlineAt(index);
      this.left = min(this.left, min(edge.x, edge.toX));
      this.bottom = min(this.bottom, min(edge.y, edge.toY));
      this.right = max(this.right, max(edge.x, edge.toX));
      this.top = max(this.top, max(edge.y, edge.toY));
      if (edge.isSeam && edge.x !== edge.toX && edge.y !== edge.toY) isValid = false;
    }
    for (let index: u32 = 0; index < this.surfaceCount; index++) {
      const edge = this.surfaceAt(index);
      least = f32x4.pmin(least, edge.position);
      greatest = f32x4.pmax(greatest, edge.position);
      if (!Number.isFinite(edge.x * edge.y * edge.z) || edge.twin + 1 > this.surfaceCount) isValid = false;
    }
    this.low = this.base + <f64>f32x4.extract_lane(least, 2);
    this.high = this.base + <f64>f32x4.extract_lane(greatest, 2);
    if (isValid && this.low < this.high) this.fillHints();
    this.boundInnerSeams();
    const isInTile = min(this.left, this.bottom) >= 0 && max(this.right, this.top) <= TILE_UNITS;
    return isValid && isInTile && Number.isFinite(this.high - this.low);
  }

  /** Whether the outline encloses a point of the lattice. */
  encloses(x: f64, y: f64): bool {
    let winding = 0;
    for (let index: u32 = 0; index < this.outlineCount; index++) {
      const edge = this.outlineAt(index);
      winding += windingAroundOrigin(<f64>edge.x - x, <f64>edge.y - y, <f64>edge.toX - x, <f64>edge.toY - y);
    }
    return winding > 0;
  }

  /**
   * For a straight walk that ends on this sheet: whether it must stay on the sheet once it is there. That is so if it ends inside
   * the box and comes near no seam inside the box. The test is quick, and may say no although the walk does stay.
   */
  keepsWalk(from: Vec2, to: Vec2): bool {
    const origin = F64Pair.of(this.originX, this.originY);
    const start = f64x2.div(f64x2.sub(F64Pair.of(from.x, from.y), origin), f64x2.splat(this.unit));
    const end = f64x2.div(f64x2.sub(F64Pair.of(to.x, to.y), origin), f64x2.splat(this.unit));
    const isInside = v128.and(
      f64x2.gt(end, F64Pair.of(this.left + 1, this.bottom + 1)),
      f64x2.lt(end, F64Pair.of(this.right - 1, this.top - 1)),
    );
    const missesSeams = v128.or(
      f64x2.lt(f64x2.pmax(start, end), F64Pair.of(this.innerLeft - 1, this.innerBottom - 1)),
      f64x2.gt(f64x2.pmin(start, end), F64Pair.of(this.innerRight + 1, this.innerTop + 1)),
    );
    return <bool>(<u32>i64x2.all_true(isInside) & <u32>v128.any_true(missesSeams));
  }

  /** The height at a world position. */
  @inline heightAt(point: Vec2): f64 {
    return this.heightOnLattice(this.latticeX(point.x), this.latticeY(point.y));
  }

  heightOnLattice(x: f64, y: f64): f64 {
    return this.low === this.high ? this.low : this.heightIn(this.locate(x, y, NO_EDGE), x, y);
  }

  /**
   * Appends the heights along a straight walk after the fraction `first`: at each edge of the surface, and at `last`. Returns a
   * half-edge near its end, or NO_EDGE. Pass that as `near` for a walk that goes on from there, and otherwise NO_EDGE.
   */
  traceHeights(from: Vec2, to: Vec2, first: f64, last: f64, near: u32, samples: Records<HeightSample>): u32 {
    if (this.low === this.high) {
      addSample(samples, last, this.low);
      return NO_EDGE;
    }
    const dx = (to.x - from.x) / this.unit;
    const dy = (to.y - from.y) / this.unit;
    const sidestep = SIDESTEP / (abs(dx) + abs(dy));
    const x = this.latticeX(from.x) - dy * sidestep;
    const y = this.latticeY(from.y) + dx * sidestep;
    const fractionScale = 1 / (dx * dx + dy * dy);
    let triangle = this.locate(x + dx * first, y + dy * first, near);
    // The walk leaves a triangle by the edge that starts on its right and ends on its left.
    let exit = NO_EDGE;
    for (let edge = triangle; edge < triangle + 3; edge++) {
      const end = this.surfaceAt(edge === triangle + 2 ? triangle : edge + 1);
      if (<u32>(this.surfaceAt(edge).sideOfLine(x, y, dx, dy) <= 0) & <u32>(end.sideOfLine(x, y, dx, dy) > 0))
        exit = edge;
    }
    for (let stepsLeft = this.surfaceCount; stepsLeft && exit !== NO_EDGE; stepsLeft--) {
      const start = this.surfaceAt(exit);
      const end = this.surfaceAt(select(triangle, exit + 1, exit === triangle + 2));
      const before = start.sideOfLine(x, y, dx, dy);
      const along = before / (before - end.sideOfLine(x, y, dx, dy));
      const crossingX = <f64>start.x + <f64>(end.x - start.x) * along - x;
      const fraction = (crossingX * dx + (<f64>start.y + <f64>(end.y - start.y) * along - y) * dy) * fractionScale;
      const entry = start.twin;
      if (!(fraction < last) || entry === NO_EDGE) break;
      addSample(samples, fraction, this.base + <f64>start.z + (<f64>end.z - <f64>start.z) * along);
      triangle = entry - (entry % 3);
      const next = select(triangle, entry + 1, entry === triangle + 2);
      const previous = 3 * triangle + 3 - entry - next;
      exit = select(next, previous, this.surfaceAt(previous).sideOfLine(x, y, dx, dy) > 0);
    }
    addSample(samples, last, this.heightIn(triangle, x + dx * last + dy * sidestep, y + dy * last - dx * sidestep));
    return triangle;
  }

  private boundInnerSeams(): void {
    this.innerLeft = this.innerBottom = 2 * TILE_UNITS;
    this.innerRight = this.innerTop = -TILE_UNITS;
    for (let index: u32 = 0; index < this.outlineCount; index++) {
      const edge = this.outlineAt(index);
      const isOnBorder =
        edge.x === edge.toX
          ? edge.x === this.left || edge.x === this.right
          : edge.y === this.bottom || edge.y === this.top;
      if (!edge.isSeam || isOnBorder) continue;
      this.innerLeft = min(this.innerLeft, min(edge.x, edge.toX));
      this.innerBottom = min(this.innerBottom, min(edge.y, edge.toY));
      this.innerRight = max(this.innerRight, max(edge.x, edge.toX));
      this.innerTop = max(this.innerTop, max(edge.y, edge.toY));
    }
  }

  @inline private hintAt(x: f32, y: f32): usize {
    const last = this.hintSide - 1;
    const column = min(max(<i32>((x - <f32>this.left) * this.hintsPerX), 0), last);
    const row = min(max(<i32>((y - <f32>this.bottom) * this.hintsPerY), 0), last);
    return this.hints + ((row * this.hintSide + column) << 2);
  }

  /** A cell gets a triangle whose centre it contains, or else the hint of the cell before it. */
  private fillHints(): void {
    const side = this.hintSide;
    this.hintsPerX = <f32>side / <f32>(this.right - this.left + 1);
    this.hintsPerY = <f32>side / <f32>(this.top - this.bottom + 1);
    for (let first: u32 = 0; first < this.surfaceCount; first += 3) {
      const a = this.surfaceAt(first);
      const b = this.surfaceAt(first + 1);
      const c = this.surfaceAt(first + 2);
      store<u32>(this.hintAt((a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3), first + 1);
    }
    for (let cell = 1; cell < side * side; cell++) {
      const hint = this.hints + (cell << 2);
      if (!load<u32>(hint)) store<u32>(hint, load<u32>(hint - (cell % side ? 4 : side << 2)));
    }
  }

  /** Returns the first half-edge of the triangle at a point. Varying the choice between two exits keeps the walk from looping. */
  private locate(x: f64, y: f64, near: u32): u32 {
    let edge = near !== NO_EDGE ? near : load<u32>(this.hintAt(<f32>x, <f32>y));
    for (let steps: u32 = 0; steps < 4 * this.surfaceCount; steps++) {
      const first = edge - (edge % 3);
      const a = this.surfaceAt(first);
      const b = this.surfaceAt(first + 1);
      const c = this.surfaceAt(first + 2);
      // A bit for each side. One branch on all three is much easier to predict than one on each.
      const exits = a.leadsTo(b, x, y) | (b.leadsTo(c, x, y) << 1) | (c.leadsTo(a, x, y) << 2);
      if (!exits) break;
      edge = this.surfaceAt(first + select(ctz(exits), 31 - clz(exits), (steps * 0x9e3779b1) >> 31)).twin;
    }
    return edge - (edge % 3);
  }

  /** A point that rounding has left outside the triangle still gets a height within its range. */
  heightIn(first: u32, x: f64, y: f64): f64 {
    const a = this.surfaceAt(first);
    const b = this.surfaceAt(first + 1);
    const c = this.surfaceAt(first + 2);
    const weightB = positivePart(sideOf(c, a, x, y));
    const weightC = positivePart(sideOf(a, b, x, y));
    const total = positivePart(sideOf(b, c, x, y)) + weightB + weightC;
    const rise = weightB * (<f64>b.z - <f64>a.z) + weightC * (<f64>c.z - <f64>a.z);
    return this.base + <f64>a.z + (total > 0 ? rise / total : 0.0);
  }
}

/** This is faster than `max`. */
function positivePart(value: f64): f64 {
  return 0.5 * (value + abs(value));
}

function sideOf(start: SurfaceEdge, end: SurfaceEdge, x: f64, y: f64): f64 {
  return <f64>(end.x - start.x) * (y - <f64>start.y) - <f64>(end.y - start.y) * (x - <f64>start.x);
}

function addSample(samples: Records<HeightSample>, fraction: f64, z: f64): void {
  const sample = samples.at(samples.add());
  sample.fraction = fraction;
  sample.z = z;
}

/** Appends an edge to an outline that is being built, as the words of an `OutlineEdge`. */
export function addOutlineEdge(outline: List<i32>, x: i32, y: i32, toX: i32, toY: i32, isSeam: bool): void {
  outline.push(x);
  outline.push(y);
  outline.push(toX);
  outline.push(toY);
  outline.push(<i32>isSeam);
}

/** Appends a sheet with this outline to `sheets`, and returns it. Its surface is still to be written. */
export function addSheet(sheets: List<Sheet>, outline: List<i32>, surfaceCount: u32): Sheet {
  sheets.reserve(sheets.length + 1);
  const sheet = Sheet.create((outline.length << 2) / <u32>offsetof<OutlineEdge>(), surfaceCount);
  memory.copy(changetype<usize>(sheet.outlineAt(0)), outline.data, outline.length << 2);
  sheets.push(sheet);
  return sheet;
}
