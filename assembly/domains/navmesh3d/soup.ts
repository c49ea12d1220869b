// Triangle soup, sorted into the tiles that each triangle touches.
import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { F64Pair } from '../../geometry/pair';
import { Vec3 } from '../../geometry/vec3';

/** A triangle counts once for each of its tiles. */
const MAX_BINNED: u32 = 1 << 26;

@unmanaged
@final
export class Soup {
  /** x, y and z of each vertex, and three vertices for each triangle. JavaScript writes both. */
  positions: List<f64>;
  indices: List<u32>;
  /** The column and the row of each tile that has triangles. */
  tiles: List<i32>;
  /** The address of its `Shells`, which only the baker knows, or 0. */
  shells: usize;
  /** The triangles of each tile in turn, and where each tile's end. */
  private binned: List<u32>;
  private ends: List<u32>;

  static create(scope: AllocationScope, coordinateCount: u32, indexCount: u32): Soup {
    const soup = scope.make<Soup>();
    soup.positions = scope.list<f64>(coordinateCount);
    soup.indices = scope.list<u32>(indexCount);
    soup.tiles = scope.list<i32>();
    soup.binned = scope.list<u32>();
    soup.ends = scope.list<u32>();
    return soup;
  }

  @inline vertexAt(vertex: u32): Vec3 {
    return changetype<Vec3>(this.positions.data + vertex * offsetof<Vec3>());
  }

  @inline cornerOf(triangle: u32, corner: u32): Vec3 {
    return this.vertexAt(this.indices.at(3 * triangle + corner));
  }

  /** The z of a triangle's unit normal. It is NaN if the triangle has no area. */
  upnessOf(triangle: u32): f64 {
    const a = this.cornerOf(triangle, 0);
    const b = this.cornerOf(triangle, 1);
    const c = this.cornerOf(triangle, 2);
    const normalX = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y);
    const normalY = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
    const normalZ = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    return normalZ / sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
  }

  @inline firstIn(tile: u32): u32 {
    return tile ? this.ends.at(tile - 1) : 0;
  }

  @inline endIn(tile: u32): u32 {
    return this.ends.at(tile);
  }

  @inline triangleAt(index: u32): u32 {
    return this.binned.at(index);
  }

  /** Turns positions whose y is up into the same shape with z up. */
  standOnZ(): void {
    for (let index: u32 = 0; index < this.positions.length; index += 3) {
      const height = this.positions.at(index + 1);
      this.positions.set(index + 1, 0 - this.positions.at(index + 2));
      this.positions.set(index + 2, height);
    }
  }

  /** Lists each triangle in the tiles that lie within `margin` of it. Returns false if there would be too many tiles. */
  bin(work: AllocationScope, tileSide: f64, margin: f64, maxTiles: u32): bool {
    const numbers = KeyTable.create(work);
    const pairs = work.list<u32>();
    const ends = this.ends;
    let lastKey: u64 = 0;
    let tile: u32 = 0;
    this.tiles.length = ends.length = 0;
    pairs.reserve(min(this.indices.length, 2 * MAX_BINNED));
    for (let triangle: u32 = 0; triangle < this.indices.length / 3; triangle++) {
      const a = this.cornerOf(triangle, 0);
      const b = this.cornerOf(triangle, 1);
      const c = this.cornerOf(triangle, 2);
      const least = f64x2.pmin(f64x2.pmin(a.plan, b.plan), c.plan);
      const greatest = f64x2.pmax(f64x2.pmax(a.plan, b.plan), c.plan);
      const firstRow = <i32>floor((F64Pair.second(least) - margin) / tileSide);
      const lastRow = <i32>floor((F64Pair.second(greatest) + margin) / tileSide);
      for (let row = firstRow; row <= lastRow; row++) {
        let left = F64Pair.first(least);
        let right = F64Pair.first(greatest);
        if (lastRow - firstRow > 1) {
          const low = <f64>row * tileSide - margin;
          const high = low + tileSide + 2 * margin;
          left = max(left, -extentInStrip(a, b, c, low, high, -1));
          right = min(right, extentInStrip(a, b, c, low, high, 1));
        }
        for (let column = floor((left - margin) / tileSide); column * tileSide <= right + margin; column++) {
          const key = KeyTable.pair(row, <i32>column);
          // Most triangles lie in the same tile as the one before.
          if (key !== lastKey || !pairs.length) tile = numbers.entryOf(key);
          lastKey = key;
          if (tile === maxTiles || pairs.length === 2 * MAX_BINNED) return false;
          if (tile === ends.length) this.addTile(<i32>column, row);
          ends.set(tile, ends.at(tile) + 1);
          pairs.push(tile);
          pairs.push(triangle);
        }
      }
    }
    this.sortIntoTiles(pairs);
    return true;
  }

  private addTile(column: i32, row: i32): void {
    this.tiles.push(column);
    this.tiles.push(row);
    this.ends.push(0);
  }

  /** A counting sort. `ends` holds the counts at first. */
  private sortIntoTiles(pairs: List<u32>): void {
    const ends = this.ends;
    let total: u32 = 0;
    for (let tile: u32 = 0; tile < ends.length; tile++) {
      const count = ends.at(tile);
      ends.set(tile, total);
      total += count;
    }
    this.binned.resize(total);
    for (let index: u32 = 0; index < pairs.length; index += 2) {
      const tile = pairs.at(index);
      this.binned.set(ends.at(tile), pairs.at(index + 1));
      ends.set(tile, ends.at(tile) + 1);
    }
  }
}

/** The largest value of `sign * x` in the part of a triangle between two values of y. */
function extentInStrip(a: Vec3, b: Vec3, c: Vec3, low: f64, high: f64, sign: f64): f64 {
  return max(
    max(edgeExtent(a, b, low, high, sign), edgeExtent(b, c, low, high, sign)),
    edgeExtent(c, a, low, high, sign),
  );
}

function edgeExtent(a: Vec3, b: Vec3, low: f64, high: f64, sign: f64): f64 {
  if (max(a.y, b.y) < low || min(a.y, b.y) > high) return -Infinity;
  if (a.y === b.y) return max(sign * a.x, sign * b.x);
  const slope = (b.x - a.x) / (b.y - a.y);
  const first = a.x + (min(max(a.y, low), high) - a.y) * slope;
  return max(sign * first, sign * (a.x + (min(max(b.y, low), high) - a.y) * slope));
}
