// A small breadth-first flood from one end of a query, which finds the nodes that the disc can walk to.
//
// It runs over the points whose coordinates are multiples of half a cell, because the middle of every gap between two walls is such a point.

import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { Records } from '../../core/records';
import { Vec2 } from '../../geometry/vec2';
import { GridDisc } from './grid-disc';
import { Lattice } from './grid-lattice';

/** Beside a wall, a flood takes steps of up to this many half cells. */
const LONGEST_STEP: i32 = 2;
/** A gap is tight if it leaves the disc less than this many cells on each side. */
const TIGHT_ROOM: f64 = 0.2;
/** The extra points along a wall, and in front of a tight gap, are at least this many cells away. */
const SHORTEST_STEP: f64 = 0.25;
/** Marks a position at which the disc does not fit. It is not the offset of any record. */
const NO_ROOM: u32 = 1;

@unmanaged
@final
export class FloodPoint extends Vec2 {
  /** The point from which the flood came here, or 0 for the end of the query itself. */
  parent: u32;
  /** The open node that lies here, or 0. */
  node: u32;
}

/** A breadth-first flood from one end of a query. */
@unmanaged
@final
export class NarrowFlood {
  points: Records<FloodPoint>;
  /** The point at which the chosen way leaves this flood. */
  exit: u32;
  private offsets: KeyTable;
  private expanded: u32;
  private nodeCount: u32;
  /** Whether the walks lead towards the end, and not away from it. */
  private isBackward: bool;

  static create(scope: AllocationScope, isBackward: bool): NarrowFlood {
    const flood = scope.make<NarrowFlood>();
    flood.points = scope.records<FloodPoint>();
    flood.offsets = KeyTable.create(scope);
    flood.isBackward = isBackward;
    return flood;
  }

  /** Starts from a position where the disc fits. Returns the nearest node that one walk joins to it, which becomes the exit, or 0. */
  begin(disc: GridDisc, lattice: Lattice, end: Vec2): u32 {
    this.points.clear();
    this.expanded = this.exit = this.add(end.x, end.y, 0, 0);
    this.nodeCount = 0;
    const left = lattice.columnNear(end.x - 0.5);
    const top = lattice.rowNear(end.y - 0.5);
    let chosen = lattice.openNodeAt(lattice.columnNear(end.x), lattice.rowNear(end.y));
    // A small disc can always walk to the middle of its own cell.
    if (lattice.size === 1) chosen = disc.walls.cellUnder(end.x, end.y);
    else if (!chosen || !this.joins(disc, end.x, end.y, lattice.xOf(chosen), lattice.yOf(chosen))) {
      chosen = 0;
      for (let index = 0, least = Infinity; index < 4; index++) {
        const node = lattice.openNodeAt(left + (index & 1), top + (index >> 1));
        const distance = end.distanceTo(lattice.xOf(node), lattice.yOf(node));
        if (!node || distance >= least || !this.joins(disc, end.x, end.y, lattice.xOf(node), lattice.yOf(node)))
          continue;
        least = distance;
        chosen = node;
      }
    }
    if (chosen) this.exit = this.add(lattice.xOf(chosen), lattice.yOf(chosen), this.exit, chosen);
    return chosen;
  }

  /** Goes on until it has found `nodeCount` nodes in all, or can go no farther. */
  spread(disc: GridDisc, lattice: Lattice, nodeCount: u32): void {
    const points = this.points;
    if (this.expanded === points.first) this.offsets.clear();
    for (; this.expanded < points.end && this.nodeCount < nodeCount; this.expanded += points.size) {
      if (!this.visitRing(disc, lattice, 0, 1)) continue;
      this.visitRing(disc, lattice, 2, LONGEST_STEP);
      const point = points.at(this.expanded);
      // The end may be wedged between two walls, so that its only way out is along one of them.
      const followsWall = point.parent
        ? this.find(disc, point) === this.expanded && isInGap(disc, point.x, point.y)
        : isNearWall(disc, point.x, point.y);
      if (followsWall) this.followWall(disc, point.x, point.y);
    }
  }

  /** The offset of the flood's point at a multiple of half a cell, or 0. It must have spread. */
  find(disc: GridDisc, point: Vec2): u32 {
    const offset = this.offsets.get(keyOf(disc, point.x, point.y));
    return offset > NO_ROOM && !this.points.at(offset).distanceTo(point.x, point.y) ? offset : 0;
  }

  /** Adds points on both sides of the one being expanded, along the wall whose normal is the disc's contact. */
  private followWall(disc: GridDisc, x: f64, y: f64): void {
    const alongX = disc.contact.y;
    const alongY = -disc.contact.x;
    for (let length: f64 = 1; length >= SHORTEST_STEP; length *= 0.5) {
      for (let side: f64 = -1; side <= 1; side += 2) {
        const toX = x + side * length * alongX;
        const toY = y + side * length * alongY;
        if (disc.fitsAt(toX, toY) && this.joins(disc, x, y, toX, toY)) this.add(toX, toY, this.expanded, 0);
      }
    }
  }

  /** Tries the points from `least` to `most` half cells away from the one being expanded. Returns whether any was out of reach. */
  private visitRing(disc: GridDisc, lattice: Lattice, least: i32, most: i32): bool {
    const x = this.points.at(this.expanded).x;
    const y = this.points.at(this.expanded).y;
    let isHemmedIn = false;
    for (let down = -most; down <= most; down++) {
      for (let across = -most; across <= most; across++) {
        if (max(abs(across), abs(down)) < least) continue;
        const toX = (nearest(2 * x) + <f64>across) * 0.5;
        const toY = (nearest(2 * y) + <f64>down) * 0.5;
        const entry = this.offsets.entryOf(keyOf(disc, toX, toY));
        if (this.offsets.at(entry) > NO_ROOM) continue;
        if (!this.offsets.at(entry) && !disc.fitsAt(toX, toY)) this.offsets.set(entry, NO_ROOM);
        const parent = this.offsets.at(entry) ? 0 : this.findWay(disc, x, y, toX, toY);
        if (!parent) {
          isHemmedIn = true;
          continue;
        }
        const node = lattice.nodeAt(toX, toY);
        this.nodeCount += <u32>(node !== 0);
        this.offsets.set(entry, this.add(toX, toY, parent, node));
      }
    }
    return isHemmedIn;
  }

  /**
   * Returns the point from which a straight walk leads to (toX, toY), or 0. That is the one being expanded, at (x, y), or a new point in
   * front of a gap, since a tight gap can only be entered squarely.
   */
  private findWay(disc: GridDisc, x: f64, y: f64, toX: f64, toY: f64): u32 {
    if (this.joins(disc, x, y, toX, toY)) return this.expanded;
    if (!isInGap(disc, toX, toY)) return 0;
    const side = copysign(1.0, (x - toX) * disc.contact.y - (y - toY) * disc.contact.x);
    const alongX = side * disc.contact.y;
    const alongY = -side * disc.contact.x;
    for (let length: f64 = 0.5; length >= SHORTEST_STEP; length *= 0.5) {
      const frontX = toX + length * alongX;
      const frontY = toY + length * alongY;
      if (!disc.fitsAt(frontX, frontY) || !this.joins(disc, x, y, frontX, frontY)) continue;
      if (this.joins(disc, frontX, frontY, toX, toY)) return this.add(frontX, frontY, this.expanded, 0);
    }
    return 0;
  }

  /** The disc must fit at both positions. The first is the one that is nearer to the end of the query. */
  private joins(disc: GridDisc, x: f64, y: f64, farX: f64, farY: f64): bool {
    return (this.isBackward ? disc.costOfWalk(farX, farY, x, y) : disc.costOfWalk(x, y, farX, farY)) < Infinity;
  }

  private add(x: f64, y: f64, parent: u32, node: u32): u32 {
    const offset = this.points.add();
    const point = this.points.at(offset);
    point.moveTo(x, y);
    point.parent = parent;
    point.node = node;
    return offset;
  }
}

/** If so, the disc's contact is the normal of the nearest wall. */
function isNearWall(disc: GridDisc, x: f64, y: f64): bool {
  return disc.distanceToWall(x, y, disc.radius + 0.5) < disc.radius + 0.5;
}

/** Whether there is little room on both sides of a position. If so, the disc's contact is the normal of the nearest wall. */
function isInGap(disc: GridDisc, x: f64, y: f64): bool {
  if (disc.distanceToWall(x, y, disc.radius + TIGHT_ROOM) >= disc.radius + TIGHT_ROOM) return false;
  const normalX = disc.contact.x;
  const normalY = disc.contact.y;
  const hasRoom = disc.fitsAt(x + TIGHT_ROOM * normalX, y + TIGHT_ROOM * normalY);
  disc.contact.moveTo(normalX, normalY);
  return !hasRoom;
}

function keyOf(disc: GridDisc, x: f64, y: f64): u64 {
  return KeyTable.pair(<i32>nearest(2 * (x - disc.walls.left)), <i32>nearest(2 * (y - disc.walls.top)));
}
