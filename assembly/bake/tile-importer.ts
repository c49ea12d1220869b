// Turns one tile of a ready-made navigation mesh into sheets, without voxels.
//
// The triangles that touch at the same height form a group. A group becomes a sheet, unless it lies above itself, as a spiral does.
// Then its square is split in four, and the same is done in each quarter.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { exists } from '../core/memory';
import { Records } from '../core/records';
import { Sheet, TILE_UNITS } from '../domains/navmesh3d/sheet';
import { Soup } from '../domains/navmesh3d/soup';
import { Segment } from '../geometry/segments';
import { Vec3 } from '../geometry/vec3';
import { Facet, TOUCH_UNITS } from './facet';
import { FacetSheet } from './facet-sheet';
import { OverlapCutter } from './overlap-cutter';

/** Every pair of facets in a square is compared, so a square with more is split. */
const MAX_FACETS: u32 = 256;
/** A square of this side is not split again. If it still has too many facets, or floors that meet, it is left out. */
const MIN_SQUARE: i32 = 1 << 8;
/** The borders of tiles, and of all but the smallest squares, lie on multiples of this. */
const BORDER_SPACING: f64 = 16384;
/** The most squares of one tile. It bounds the work on surfaces that cut through each other. */
const MAX_SQUARES: u32 = 1 << 12;
/** These bound the work on piles of facets: the pairs of segments that a tile may compare, and how many more for each of its facets. */
const PAIRS_PER_TILE: u32 = 1 << 26;
const PAIRS_PER_FACET: u32 = 1 << 14;

@unmanaged
@final
class Cliff {
  x: f64;
  y: f64;
  toX: f64;
  toY: f64;
  one: Facet;
}

@unmanaged
@final
export class TileImporter {
  private unit: f64;
  /** Facets touch if their heights differ by at most `joinHeight`. Where one rises over another, the lower resumes at a gap of `mergeHeight`. */
  private joinHeight: f64;
  private mergeHeight: f64;
  private tileX: i32;
  private tileY: i32;
  private squareCount: u32;
  private facets: Records<Facet>;
  /** The facets of the current square, after those of the squares that contain it. */
  private stack: List<Facet>;
  private cliffs: Records<Cliff>;
  private part: Records<Vec3>;
  private cutter: OverlapCutter;
  private maker: FacetSheet;

  static create(scope: AllocationScope, unit: f64, joinHeight: f64, mergeHeight: f64): TileImporter {
    const importer = scope.make<TileImporter>();
    importer.unit = unit;
    importer.joinHeight = joinHeight;
    importer.mergeHeight = mergeHeight;
    importer.facets = scope.records<Facet>();
    importer.stack = scope.list<Facet>();
    importer.cliffs = scope.records<Cliff>();
    importer.part = scope.records<Vec3>();
    importer.cutter = OverlapCutter.create(scope, joinHeight, mergeHeight);
    importer.maker = FacetSheet.create(scope);
    return importer;
  }

  /** `tile` is the tile's number in the soup. Returns false if its triangles are too tangled. */
  convert(soup: Soup, tile: u32, sheets: List<Sheet>): bool {
    const facets = this.facets;
    this.tileX = soup.tiles.at(2 * tile);
    this.tileY = soup.tiles.at(2 * tile + 1);
    this.stack.length = this.squareCount = 0;
    facets.clear();
    for (let index = soup.firstIn(tile); index < soup.endIn(tile); index++) {
      const facet = facets.at(facets.add());
      this.setCorners(facet, soup, soup.triangleAt(index), 1);
      if (facet.area < 0) this.setCorners(facet, soup, soup.triangleAt(index), 2);
      if (facet.isSliver) facets.pop();
    }
    if (!this.cutter.cut(facets, this.stack)) return false;
    this.maker.pairsLeft = <f64>PAIRS_PER_TILE + <f64>PAIRS_PER_FACET * <f64>this.stack.length;
    this.convertSquare(0, 0, TILE_UNITS, 0, sheets);
    return this.squareCount <= MAX_SQUARES && this.maker.pairsLeft >= 0;
  }

  /** A `step` of 2 reverses the triangle. */
  private setCorners(facet: Facet, soup: Soup, triangle: u32, step: u32): void {
    for (let index: u32 = 0; index < 3; index++) {
      const corner = soup.cornerOf(triangle, (index * step) % 3);
      const x = corner.x / this.unit - <f64>this.tileX * <f64>TILE_UNITS;
      const y = corner.y / this.unit - <f64>this.tileY * <f64>TILE_UNITS;
      facet.cornerAt(index).set(snapToBorder(x), snapToBorder(y), corner.z);
    }
  }

  /** The candidates are on the stack, from `candidates` on. */
  private convertSquare(left: i32, bottom: i32, side: i32, candidates: u32, sheets: List<Sheet>): void {
    const stack = this.stack;
    const first = stack.length;
    if (++this.squareCount > MAX_SQUARES || this.maker.pairsLeft < 0) return;
    for (let index = candidates; index < first; index++)
      if (stack.at(index).clipTo(left, bottom, side, this.part)) stack.push(stack.at(index));
    if (stack.length - first <= MAX_FACETS) {
      this.group(first, left, bottom, side);
      let kept = first;
      for (let index = first; index < stack.length; index++) {
        const facet = stack.at(index);
        if (facet.root === facet && !facet.overlapsItself) this.addSheet(facet, first, left, bottom, side, sheets);
      }
      for (let index = first; index < stack.length; index++)
        if (stack.at(index).root.overlapsItself) stack.set(kept++, stack.at(index));
      stack.length = kept;
    }
    const half = side >> 1;
    for (let quarter = 0; quarter < 4 && stack.length > first && side > MIN_SQUARE; quarter++)
      this.convertSquare(left + (quarter & 1) * half, bottom + (quarter >> 1) * half, half, first, sheets);
    stack.length = first;
  }

  private group(first: u32, left: i32, bottom: i32, side: i32): void {
    const stack = this.stack;
    this.cliffs.clear();
    for (let index = first; index < stack.length; index++) {
      stack.at(index).parent = stack.at(index);
      stack.at(index).overlapsItself = false;
    }
    // The first pass joins the groups, and the second finds where each meets itself at another height.
    for (let pass = 0; pass < 2; pass++) {
      for (let index = first + 1; index < stack.length; index++) {
        for (let earlier = first; earlier < index; earlier++) {
          const one = stack.at(index);
          const other = stack.at(earlier);
          if (max(one.left - other.right, other.left - one.right) > TOUCH_UNITS) continue;
          if (max(one.bottom - other.top, other.bottom - one.top) > TOUCH_UNITS) continue;
          if ((one.root === other.root) !== <bool>pass) continue;
          one.clipTo(left, bottom, side, this.part);
          other.clip(this.part, TOUCH_UNITS);
          if (pass) this.checkContact(one, other);
          else if (max(-other.greatestRise(this.part, 1), -other.greatestRise(this.part, -1)) <= this.joinHeight)
            one.root.parent = other.root;
        }
      }
    }
  }

  /** `part` is where the two touch. */
  private checkContact(one: Facet, other: Facet): void {
    const part = this.part;
    const gap = max(other.greatestRise(this.part, 1), other.greatestRise(this.part, -1));
    if (gap <= this.joinHeight) return;
    // The part reaches a little way into `one`, and a steep facet rises even within that.
    if (gap <= min(this.joinHeight + 2 * TOUCH_UNITS * Segment.length(one.slopeX, one.slopeY), this.mergeHeight))
      return;
    const from = part.at(this.farthestFrom(part.at(part.first)));
    const to = part.at(this.farthestFrom(from));
    const cliff = this.cliffs.at(this.cliffs.add());
    cliff.one = one;
    cliff.x = from.x;
    cliff.y = from.y;
    // A cliff at a single point still needs a direction.
    cliff.toX = to.x + <f64>(from.distanceTo(to.x, to.y) < 0.5);
    cliff.toY = to.y;
    other.clip(part, -TOUCH_UNITS);
    if (part.isEmpty) return;
    this.cliffs.pop();
    one.root.overlapsItself = true;
  }

  private farthestFrom(point: Vec3): u32 {
    const part = this.part;
    let best = part.first;
    for (let offset = best; offset < part.end; offset += part.size)
      if (part.at(offset).distanceTo(point.x, point.y) > part.at(best).distanceTo(point.x, point.y)) best = offset;
    return best;
  }

  private addSheet(root: Facet, first: u32, left: i32, bottom: i32, side: i32, sheets: List<Sheet>): void {
    const maker = this.maker;
    const cliffs = this.cliffs;
    maker.facets.length = maker.cliffs.length = 0;
    for (let index = first; index < this.stack.length; index++)
      if (this.stack.at(index).root === root) maker.facets.push(this.stack.at(index));
    for (let offset = cliffs.first; offset < cliffs.end; offset += cliffs.size) {
      const cliff = cliffs.at(offset);
      if (cliff.one.root !== root) continue;
      maker.cliffs.push(cliff.x);
      maker.cliffs.push(cliff.y);
      maker.cliffs.push(cliff.toX);
      maker.cliffs.push(cliff.toY);
    }
    const sheet = maker.build(left, bottom, side, sheets);
    if (exists(sheet)) sheet.finish(this.tileX, this.tileY, this.unit);
  }
}

/** A border that passed very near a corner would cut off a speck of the gap there, which would count as ground and open a passage. */
function snapToBorder(position: f64): f64 {
  const border = nearest(position / BORDER_SPACING) * BORDER_SPACING;
  return abs(position - border) <= 2 * TOUCH_UNITS ? border : position;
}
