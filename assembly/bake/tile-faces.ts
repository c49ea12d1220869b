// Finds the triangles over a column of the tile that is being baked, for the few tests that voxels are too coarse for. The index is
// made at its first use, since many tiles need none.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Soup } from '../domains/navmesh3d/soup';
import { F64Pair } from '../geometry/pair';
import { Vec3 } from '../geometry/vec3';
import { Heightfield } from './heightfield';

/** The index lists the faces of each block of 8 x 8 columns. */
const BLOCK_SHIFT: i32 = 3;
const BLOCK_SIDE: i32 = 1 << BLOCK_SHIFT;
/** A face that lies exactly between two columns belongs to both. */
const TOUCH: f64 = 1.0e-6;

@unmanaged
@final
export class Face {
  low: f64;
  high: f64;
  soup: Soup;
  triangle: u32;
  /** A bit for each x in the block that its box covers, and above those a bit for each y. */
  lines: u32;

  @inline corner(index: u32): Vec3 {
    return this.soup.cornerOf(this.triangle, index);
  }
}

@unmanaged
@final
export class TileFaces {
  /** The result of `find`. */
  found: List<Face>;
  /** Pairs of a soup's address and the tile's number in that soup. */
  private parts: List<u32>;
  private field: Heightfield;
  private blocks: List<Records<Face>>;
  private isIndexed: bool;
  private blocksPerRow: i32;

  static create(scope: AllocationScope, field: Heightfield): TileFaces {
    const faces = scope.make<TileFaces>();
    faces.field = field;
    faces.found = scope.list<Face>();
    faces.parts = scope.list<u32>();
    faces.blocksPerRow = ((field.side - 1) >> BLOCK_SHIFT) + 1;
    faces.blocks = scope.list<Records<Face>>();
    while (faces.blocks.length < <u32>(faces.blocksPerRow * faces.blocksPerRow))
      faces.blocks.push(scope.records<Face>());
    return faces;
  }

  reset(): void {
    this.parts.length = 0;
    this.isIndexed = false;
  }

  addSoup(soup: Soup, tile: u32): void {
    this.parts.push(changetype<u32>(soup));
    this.parts.push(tile);
  }

  /** Lists the faces whose boxes touch a column between two heights. */
  find(x: i32, y: i32, low: f64, high: f64): List<Face> {
    if (!this.isIndexed) this.index();
    const block = this.blocks.at((y >> BLOCK_SHIFT) * this.blocksPerRow + (x >> BLOCK_SHIFT));
    const lines: u32 = (1 << (x & (BLOCK_SIDE - 1))) | (1 << (BLOCK_SIDE + (y & (BLOCK_SIDE - 1))));
    this.found.length = 0;
    for (let offset = block.first, end = block.end; offset < end; offset += block.size) {
      const face = block.at(offset);
      if (<u32>((face.lines & lines) === lines) & <u32>(face.low <= high) & <u32>(face.high >= low))
        this.found.push(face);
    }
    return this.found;
  }

  private index(): void {
    this.isIndexed = true;
    for (let index: u32 = 0; index < this.blocks.length; index++) this.blocks.at(index).clear();
    for (let part: u32 = 0; part < this.parts.length; part += 2) {
      const soup = changetype<Soup>(this.parts.at(part));
      const tile = this.parts.at(part + 1);
      for (let index = soup.firstIn(tile); index < soup.endIn(tile); index++) this.add(soup, soup.triangleAt(index));
    }
  }

  @inline private add(soup: Soup, triangle: u32): void {
    const a = soup.cornerOf(triangle, 0);
    const b = soup.cornerOf(triangle, 1);
    const c = soup.cornerOf(triangle, 2);
    const first = this.columnOf(f64x2.pmin(f64x2.pmin(a.plan, b.plan), c.plan), -TOUCH);
    const last = this.columnOf(f64x2.pmax(f64x2.pmax(a.plan, b.plan), c.plan), TOUCH);
    const left = i32x4.extract_lane(first, 0);
    const bottom = i32x4.extract_lane(first, 1);
    const right = i32x4.extract_lane(last, 0);
    const top = i32x4.extract_lane(last, 1);
    // Minus the lowest z, and the highest.
    const heights = f64x2.pmax(f64x2.pmax(F64Pair.of(-a.z, a.z), F64Pair.of(-b.z, b.z)), F64Pair.of(-c.z, c.z));
    for (let y = bottom >> BLOCK_SHIFT; y <= top >> BLOCK_SHIFT; y++) {
      for (let x = left >> BLOCK_SHIFT; x <= right >> BLOCK_SHIFT; x++) {
        const block = this.blocks.at(y * this.blocksPerRow + x);
        const face = block.at(block.add());
        face.low = -F64Pair.first(heights);
        face.high = F64Pair.second(heights);
        face.soup = soup;
        face.triangle = triangle;
        face.lines = TileFaces.linesIn(x, left, right) | (TileFaces.linesIn(y, bottom, top) << BLOCK_SIDE);
      }
    }
  }

  /** A bit for each of a block's lines from `first` to `last`. */
  @inline private static linesIn(block: i32, first: i32, last: i32): u32 {
    const start = block << BLOCK_SHIFT;
    return (2 << min(last - start, BLOCK_SIDE - 1)) - (1 << max(first - start, 0));
  }

  /** The x and y of the column that is nearest to a world position, after moving that by `shift` cells along both axes. */
  @inline private columnOf(plan: v128, shift: f64): v128 {
    const cells = f64x2.add(this.field.toCells(plan), f64x2.splat(shift));
    const clamped = f64x2.pmin(f64x2.pmax(cells, f64x2.splat(0)), f64x2.splat(<f64>(this.field.side - 1)));
    return i32x4.trunc_sat_f64x2_s_zero(clamped);
  }
}
