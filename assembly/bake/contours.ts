// Traces the outline of a sheet along the sides of its cells, and straightens its walls (Douglas and Peucker, 1973). Seams stay as
// they are, so that they match those of the sheets beside them. Straightened walls that would touch are split again, so no
// passage closes.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { exists } from '../core/memory';
import { Records } from '../core/records';
import { EAST_SIDE, Side, SOUTH_SIDE, WEST_SIDE } from '../domains/navmesh3d/mesh-tile';
import { addOutlineEdge } from '../domains/navmesh3d/sheet';
import { distanceToSegment } from '../geometry/segments';
import { Vec2 } from '../geometry/vec2';
import { IN_PASSAGE } from './ground-cells';
import { BakeSettings, TILE_CELLS, UNITS_PER_CELL } from './settings';
import { SheetFinder } from './sheet-finder';

/** How many cells deep a straightened wall may cut into the ground. */
const MAX_INWARD_ERROR: f64 = 1.3;
/** How far it may bulge out into the eroded margin, if that is at least two cells wide. */
const MAX_OUTWARD_ERROR: f64 = 1;
const NO_ERROR: f64 = 1.0e-6;

@unmanaged
@final
export class ContourPoint extends Vec2 {
  /** The offsets of the next point of its loop, and of the next one that is kept. */
  next: u32;
  nextKept: u32;
  /** The cell of the sheet whose side starts here. */
  cellX: i32;
  cellY: i32;
  /** Whether one of its two sides runs along a narrow passage, where a wall has no room to bulge out. */
  isInPassage: bool;
  /** Whether the side that starts here is a seam. */
  isSeam: bool;
  /** The ends of seams are always kept. */
  isPinned: bool;
}

@unmanaged
@final
export class Contours {
  points: Records<ContourPoint>;
  /** The offsets of the points that are kept. */
  kept: List<u32>;
  private maxOutwardError: f64;
  private sheet: SheetFinder;
  /** For each cell, a bit for each side that has been traced. */
  private traced: List<u8>;

  static create(scope: AllocationScope, settings: BakeSettings, sheet: SheetFinder): Contours {
    const contours = scope.make<Contours>();
    contours.maxOutwardError = settings.radius >= 2 ? MAX_OUTWARD_ERROR : NO_ERROR;
    contours.sheet = sheet;
    contours.points = scope.records<ContourPoint>();
    contours.kept = scope.list<u32>();
    contours.traced = scope.list<u8>(TILE_CELLS * TILE_CELLS);
    return contours;
  }

  /** Finds the contours of the finder's current sheet. */
  build(): void {
    const sheet = this.sheet;
    const points = this.points;
    points.clear();
    this.kept.length = 0;
    memory.fill(this.traced.data + sheet.bottom * TILE_CELLS, 0, (sheet.top - sheet.bottom) * TILE_CELLS);
    // Every loop passes the west end of some run.
    for (let index: u32 = 0; index < sheet.members.length; index++) {
      const run = sheet.runs.at(sheet.members.at(index));
      if (!(this.traced.at(run.y * TILE_CELLS + run.left) & (1 << (<u8>WEST_SIDE)))) this.addLoop(run.left, run.y);
    }
    while (this.splitTouchingWalls());
  }

  write(outline: List<i32>): void {
    const points = this.points;
    outline.length = 0;
    for (let index: u32 = 0; index < this.kept.length; index++) {
      const from = points.at(this.kept.at(index));
      const to = points.at(from.nextKept);
      addOutlineEdge(outline, unitsOf(from.x), unitsOf(from.y), unitsOf(to.x), unitsOf(to.y), from.isSeam);
    }
  }

  private addLoop(x: i32, y: i32): void {
    const points = this.points;
    const first = points.end;
    this.trace(x, y);
    points.at(points.last).next = first;
    let anchor = first;
    let wasSeam = points.at(points.last).isSeam;
    let wasInPassage = points.at(points.last).isInPassage;
    for (let offset = first; offset < points.end; offset += points.size) {
      const point = points.at(offset);
      const best = points.at(anchor);
      point.isPinned = point.isSeam || wasSeam;
      wasSeam = point.isSeam;
      const isInPassage = point.isInPassage;
      point.isInPassage = isInPassage || wasInPassage;
      wasInPassage = isInPassage;
      if (point.isPinned !== best.isPinned ? point.isPinned : point.x + point.y < best.x + best.y) anchor = offset;
    }
    points.at(anchor).isPinned = true;
    let from = anchor;
    do {
      let to = points.at(from).next;
      while (!points.at(to).isPinned) to = points.at(to).next;
      this.simplify(from, to);
      from = to;
    } while (from !== anchor);
    do {
      this.dropNeedlessAfter(from);
      this.kept.push(from);
      from = points.at(from).nextKept;
    } while (from !== anchor);
  }

  /** Walks round the ground with it on the left, from the west side of a cell. It adds a point where the direction or kind changes. */
  private trace(x: i32, y: i32): void {
    const sheet = this.sheet;
    const points = this.points;
    let lastKind: u32 = u32.MAX_VALUE;
    for (let side = WEST_SIDE; !(this.traced.at(y * TILE_CELLS + x) & (1 << (<u8>side))); ) {
      this.traced.set(y * TILE_CELLS + x, this.traced.at(y * TILE_CELLS + x) | (1 << (<u8>side)));
      const isSeam = sheet.cellAt(x, y).neighbour(side).clearance > 0;
      if (lastKind !== 2 * side + <u32>isSeam) {
        const point = points.at(points.add());
        point.moveTo(<f64>(x + <i32>(side < WEST_SIDE)), <f64>(y + <i32>(side !== EAST_SIDE && side !== SOUTH_SIDE)));
        point.cellX = x;
        point.cellY = y;
        point.isInPassage = false;
        point.isSeam = isSeam;
        point.next = points.end;
      }
      if (sheet.cellAt(x, y).clearance === IN_PASSAGE) points.at(points.last).isInPassage = true;
      lastKind = 2 * side + <u32>isSeam;
      const ahead = (side + 1) & 3;
      if (!exists(sheet.cellAt(x + Side.dx(ahead), y + Side.dy(ahead)))) {
        side = ahead;
        continue;
      }
      x += Side.dx(ahead);
      y += Side.dy(ahead);
      if (!exists(sheet.cellAt(x + Side.dx(side), y + Side.dy(side)))) continue;
      x += Side.dx(side);
      y += Side.dy(side);
      side = (side + 3) & 3;
    }
  }

  /** Returns the point between two others that is farthest from their line, measured against the error allowed on its side. */
  private worstBetween(from: u32, to: u32, minError: f64): u32 {
    const points = this.points;
    const start = points.at(from);
    const end = points.at(to);
    let worst: u32 = 0;
    for (let offset = start.next; offset !== to; offset = points.at(offset).next) {
      const point = points.at(offset);
      const isClosed = start.x === end.x && start.y === end.y;
      const distance = isClosed
        ? MAX_INWARD_ERROR + start.distanceTo(point.x, point.y)
        : distanceToSegment(start, end, point);
      const maxOutwardError =
        point.isInPassage || start.isInPassage || end.isInPassage ? NO_ERROR : this.maxOutwardError;
      const error = distance / (turnOf(start, end, point) > 0 ? maxOutwardError : MAX_INWARD_ERROR);
      if (error <= minError) continue;
      minError = error;
      worst = offset;
    }
    return worst;
  }

  private simplify(from: u32, to: u32): void {
    for (let worst = this.worstBetween(from, to, 1); worst; worst = this.worstBetween(from, to, 1)) {
      this.simplify(from, worst);
      from = worst;
    }
    this.points.at(from).nextKept = to;
  }

  private dropNeedlessAfter(from: u32): void {
    const start = this.points.at(from);
    for (let next = this.points.at(start.nextKept); !next.isPinned; next = this.points.at(start.nextKept)) {
      if (this.worstBetween(from, next.nextKept, 1)) return;
      start.nextKept = next.nextKept;
    }
  }

  /** Returns whether it has split any. */
  private splitTouchingWalls(): bool {
    const points = this.points;
    const kept = this.kept;
    const count = kept.length;
    for (let index: u32 = 1; index < count; index++) {
      for (let earlier: u32 = 0; earlier < index; earlier++) {
        const one = points.at(kept.at(index));
        const other = points.at(kept.at(earlier));
        if (!touches(one, points.at(one.nextKept), other, points.at(other.nextKept))) continue;
        this.split(kept.at(index));
        this.split(kept.at(earlier));
      }
    }
    return kept.length > count;
  }

  private split(from: u32): void {
    const points = this.points;
    const to = points.at(from).nextKept;
    const worst = this.worstBetween(from, to, -1);
    if (!worst) return;
    this.simplify(from, worst);
    this.simplify(worst, to);
    for (let offset = points.at(from).nextKept; offset !== to; offset = points.at(offset).nextKept)
      this.kept.push(offset);
  }
}

function unitsOf(cells: f64): i32 {
  return <i32>(cells * <f64>UNITS_PER_CELL);
}

export function turnOf(a: Vec2, b: Vec2, c: Vec2): f64 {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** Whether two segments have more in common than one end. */
export function touches(a: Vec2, b: Vec2, c: Vec2, d: Vec2): bool {
  const sideC = turnOf(a, b, c);
  const sideD = turnOf(a, b, d);
  if (sideC * sideD > 0) return false;
  if (sideC || sideD) {
    const straddle = turnOf(c, d, a) * turnOf(c, d, b);
    return straddle < 0 || (straddle === 0 && sideC * sideD < 0);
  }
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const alongC = (c.x - a.x) * dx + (c.y - a.y) * dy;
  const alongD = (d.x - a.x) * dx + (d.y - a.y) * dy;
  return max(alongC, alongD) > 0 && min(alongC, alongD) < dx * dx + dy * dy;
}
