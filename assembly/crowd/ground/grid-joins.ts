// Joins the two ends of a query to nodes between which a path leads.
//
// Usually each end is next to a suitable node. But a disc that is wider than one cell also fits where its square does not, such as in a
// diagonal gap, and it can be pushed through such a gap. So a small flood from each end looks farther. It runs over the points whose
// coordinates are multiples of half a cell, because the middle of every gap between two walls is such a point.

import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { Records } from '../../core/records';
import { Vec2 } from '../../geometry/vec2';
import { GridDisc } from './grid-disc';
import { Lattice } from './grid-lattice';

/** A flood ends once it has found this many nodes. */
const MAX_NODES: u32 = 128;
/** Beside a wall, a flood takes steps of up to this many half cells, so that it has the direction for a tight gap. */
const LONGEST_STEP: i32 = 3;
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
  spread(disc: GridDisc, lattice: Lattice, nodeCount: u32 = MAX_NODES): void {
    const points = this.points;
    if (this.expanded === points.first) this.offsets.clear();
    for (; this.expanded < points.end && this.nodeCount < nodeCount; this.expanded += points.size) {
      if (this.visitRing(disc, lattice, 0, 1)) this.visitRing(disc, lattice, 2, LONGEST_STEP);
    }
  }

  /** The offset of the flood's point at a position, or 0. It must have spread. */
  find(disc: GridDisc, point: Vec2): u32 {
    const offset = this.offsets.get(keyOf(disc, point.x, point.y));
    return offset === NO_ROOM ? 0 : offset;
  }

  /** Tries the points from `least` to `most` half cells away from the next one to expand. Returns whether any was out of reach. */
  private visitRing(disc: GridDisc, lattice: Lattice, least: i32, most: i32): bool {
    const parent = this.expanded;
    const x = this.points.at(parent).x;
    const y = this.points.at(parent).y;
    let isHemmedIn = false;
    for (let down = -most; down <= most; down++) {
      for (let across = -most; across <= most; across++) {
        if (max(abs(across), abs(down)) < least) continue;
        const toX = (nearest(2 * x) + <f64>across) * 0.5;
        const toY = (nearest(2 * y) + <f64>down) * 0.5;
        const entry = this.offsets.entryOf(keyOf(disc, toX, toY));
        if (this.offsets.at(entry) > NO_ROOM) continue;
        if (!this.offsets.at(entry) && !disc.fitsAt(toX, toY)) this.offsets.set(entry, NO_ROOM);
        if (this.offsets.at(entry) || !this.joins(disc, x, y, toX, toY)) {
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

function keyOf(disc: GridDisc, x: f64, y: f64): u64 {
  return KeyTable.pair(<i32>nearest(2 * (x - disc.walls.left)), <i32>nearest(2 * (y - disc.walls.top)));
}

@unmanaged
@final
export class Joins {
  start: NarrowFlood;
  goal: NarrowFlood;
  /** The nodes between which to search. Both are 0 if a straight walk leads from the start's exit to the goal's. */
  startNode: u32;
  goalNode: u32;

  static create(scope: AllocationScope): Joins {
    const joins = scope.make<Joins>();
    joins.start = NarrowFlood.create(scope, false);
    joins.goal = NarrowFlood.create(scope, true);
    return joins;
  }

  /** Returns whether a path leads from one position to another. If so, the exits of the floods and the two nodes describe it. */
  find(disc: GridDisc, lattice: Lattice, from: Vec2, to: Vec2): bool {
    const start = this.start;
    const goal = this.goal;
    if (!disc.walls.openCellUnder(from.x, from.y) || !disc.walls.openCellUnder(to.x, to.y)) return false;
    this.startNode = start.begin(disc, lattice, from);
    this.goalNode = goal.begin(disc, lattice, to);
    if (this.startNode && this.goalNode && lattice.regions.leadsTo(this.startNode, this.goalNode)) return true;
    if (lattice.size === 1) return false;
    this.startNode = this.goalNode = 0;
    start.exit = goal.exit = start.points.first;
    if (disc.costOfWalk(from.x, from.y, to.x, to.y) < Infinity) return true;
    for (let nodeCount: u32 = 2; nodeCount <= MAX_NODES; nodeCount <<= 2) {
      start.spread(disc, lattice, nodeCount);
      goal.spread(disc, lattice, nodeCount);
      if (this.findMeeting(disc) || this.findNodes(lattice)) return true;
    }
    return false;
  }

  /** Makes the nodes of the start's flood the sources of the lattice's regions. Each is named by the offset of its point. */
  markSources(lattice: Lattice): void {
    const points = this.start.points;
    lattice.regions.clearSources();
    for (let offset = points.first; offset < points.end; offset += points.size)
      if (points.at(offset).node) lattice.regions.addSource(points.at(offset).node, offset);
  }

  private findMeeting(disc: GridDisc): bool {
    const points = this.goal.points;
    for (this.goal.exit = points.first + points.size; this.goal.exit < points.end; this.goal.exit += points.size) {
      this.start.exit = this.start.find(disc, points.at(this.goal.exit));
      if (this.start.exit) return true;
    }
    return false;
  }

  private findNodes(lattice: Lattice): bool {
    const points = this.goal.points;
    this.markSources(lattice);
    for (this.goal.exit = points.first; this.goal.exit < points.end; this.goal.exit += points.size) {
      const node = points.at(this.goal.exit).node;
      this.start.exit = node ? lattice.regions.sourceOf(node) : 0;
      if (!this.start.exit) continue;
      this.startNode = this.start.points.at(this.start.exit).node;
      this.goalNode = node;
      return true;
    }
    return false;
  }
}
