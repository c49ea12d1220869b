// Finds the position that is nearest to a target, of those where a disc fits or of those that it can reach.
//
// Rings of cells round the target give seeds, which are positions that are known to be good. From each seed nearby, the disc walks towards
// the target and slides along the walls, until it gets no nearer.

import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { LEAVING } from '../../domains/edge-table';
import { STRAIGHT_MOVES } from '../../domains/grid/directions';
import { GoalArea } from '../../domains/grid/grid-geometry';
import { findNearestCells } from '../../domains/grid/nearest-cells';
import { Vec2 } from '../../geometry/vec2';
import { GridDisc } from './grid-disc';
import { Joins, MAX_START_NODES } from './grid-joins';
import { Lattice } from './grid-lattice';
import { BLOCKED, MAX_CLEARANCE } from './grid-walls';
import { Spot } from './places';

/** The best seed may be this many cells farther away than the nearest one, since both lie anywhere in their cells. */
const SEED_MARGIN: f64 = 2;
/** A seed stands for the positions within this distance. */
const SEED_REACH: f64 = 0.75;
const FIRST_RINGS: f64 = 8;
/** A flood may expand this many nodes for the square of the number of rings, which takes about as long as scanning them. */
const NODES_PER_SQUARED_RING: f64 = 0.5;
const MAX_PUSHES: i32 = 8;
const MAX_APPROACHES: i32 = 6;
/** The walk from a seed ends once it gains less than this many cells. */
const MIN_GAIN: f64 = 1.0e-4;
/** A target that is farther than this from the map's first cell counts as being this far. */
const MAX_OUTSIDE: f64 = 16777216;

@unmanaged
@final
export class NearestSpot {
  private least: f64;
  private disc: GridDisc;
  private lattice: Lattice;
  private joins: Joins;
  private target: Vec2;
  private best: Vec2;
  private nearestSeed: Vec2;
  private walker: Spot;
  private normal: Vec2;
  private area: GoalArea;
  private cells: List<u32>;
  /** The nodes that the flood from the start has reached, in their order and as a set. */
  private flooded: List<u32>;
  private isFlooded: KeyTable;
  /** Whether the seeds are the nodes that the lattice's sources reach. Otherwise they are any positions at which the disc fits. */
  private needsSource: bool;

  static create(scope: AllocationScope, joins: Joins): NearestSpot {
    const nearest = scope.make<NearestSpot>();
    nearest.joins = joins;
    nearest.target = scope.make<Vec2>();
    nearest.best = scope.make<Vec2>();
    nearest.nearestSeed = scope.make<Vec2>();
    nearest.walker = scope.make<Spot>();
    nearest.normal = scope.make<Vec2>();
    nearest.area = scope.make<GoalArea>();
    nearest.cells = scope.list<u32>();
    nearest.flooded = scope.list<u32>();
    nearest.isFlooded = KeyTable.create(scope);
    return nearest;
  }

  /** See `Ground.findNearest`. */
  find(disc: GridDisc, lattice: Lattice, spot: Spot, from: Spot): bool {
    const best = this.best;
    this.disc = disc;
    this.lattice = lattice;
    this.target.moveTo(limited(spot.x, disc.walls.left), limited(spot.y, disc.walls.top));
    if (disc.fitsAt(spot.x, spot.y)) best.moveTo(spot.x, spot.y);
    else if (!this.findAnywhere()) return false;
    if (exists(from) && !this.joins.find(disc, lattice, from, best) && !this.findReachable(from)) return false;
    disc.place(spot, best.x, best.y);
    return true;
  }

  /** For `findNearestCells`: whether a cell has a seed. */
  isCandidate(cell: u32): bool {
    const lattice = this.lattice;
    const walls = this.disc.walls;
    if (this.needsSource) return lattice.layer.isOpen(cell) && lattice.regions.sourceOf(cell) !== 0;
    if (walls.has(cell, BLOCKED)) return false;
    if (lattice.size === 1) return true;
    const clearance = walls.clearanceOf(cell);
    if (clearance < MAX_CLEARANCE && <f64>(clearance + 1) * Math.SQRT2 < this.disc.radius) return false;
    for (let index = 0; index < 4; index++)
      if (this.disc.fitsAt(this.seedX(cell, index), this.seedY(cell, index))) return true;
    return false;
  }

  private findAnywhere(): bool {
    const disc = this.disc;
    const cells = this.cells;
    this.least = Infinity;
    this.needsSource = false;
    if (this.pushOutOfWalls()) return true;
    this.listCells(<i32>floor(this.target.x - disc.walls.left), <i32>floor(this.target.y - disc.walls.top), Infinity);
    for (let position: u32 = 0; position < cells.length; position++) {
      for (let index = 0; index < (this.lattice.size === 1 ? 1 : 4); index++) {
        const x = this.seedX(cells.at(position), index);
        const y = this.seedY(cells.at(position), index);
        if (this.isPromising(x, y) && disc.fitsAt(x, y)) this.approachFrom(x, y);
      }
    }
    return this.least < Infinity;
  }

  /**
   * Looks for a seed by pushing the disc from the target out of the walls that it overlaps. That also finds pockets which are too small to
   * hold any other seed. Returns true if one push was enough, since nothing can then be nearer.
   */
  private pushOutOfWalls(): bool {
    const disc = this.disc;
    let x = this.target.x;
    let y = this.target.y;
    for (let count = 0; count < MAX_PUSHES && disc.walls.openCellUnder(x, y); count++) {
      const depth = disc.radius - disc.distanceToWall(x, y, disc.radius);
      x += depth * disc.contact.x;
      y += depth * disc.contact.y;
      if (!disc.fitsAt(x, y)) continue;
      this.approachFrom(x, y);
      return !count;
    }
    return false;
  }

  private findReachable(from: Spot): bool {
    const disc = this.disc;
    const lattice = this.lattice;
    const flood = this.joins.start;
    const points = flood.points;
    if (!disc.walls.openCellUnder(from.x, from.y)) return false;
    flood.begin(disc, lattice, from);
    if (lattice.size > 1) flood.spread(disc, lattice, MAX_START_NODES);
    this.joins.markSources(lattice);
    this.least = Infinity;
    this.needsSource = true;
    this.nearestSeed.moveTo(from.x, from.y);
    let hasNodes = false;
    for (let offset = points.first; offset < points.end; offset += points.size)
      hasNodes = hasNodes || points.at(offset).node !== 0;
    if (hasNodes) {
      this.listReachableNodes();
      for (let position: u32 = 0; position < this.cells.length; position++)
        this.approachFrom(lattice.xOf(this.cells.at(position)), lattice.yOf(this.cells.at(position)));
    }
    for (let offset = points.last; offset >= points.first; offset -= points.size)
      this.approachFrom(points.at(offset).x, points.at(offset).y);
    // The walk may have led through a gap that is too narrow for the search.
    if (!this.joins.find(disc, lattice, from, this.best)) this.best.moveTo(this.nearestSeed.x, this.nearestSeed.y);
    return true;
  }

  /**
   * Rings round the target soon find a node if the start's region is large, and a flood soon ends if it is small. So the two take turns,
   * with limits that grow.
   */
  private listReachableNodes(): void {
    const lattice = this.lattice;
    const target = this.target;
    const points = this.joins.start.points;
    const flooded = this.flooded;
    const column = lattice.columnNear(target.x);
    const row = lattice.rowNear(target.y);
    const grid = lattice.layer.grid;
    const teleports = lattice.layer.teleports;
    const outside = <f64>max(max(max(1 - column, column - grid.width), max(1 - row, row - grid.height)), 0);
    this.isFlooded.clear();
    flooded.length = 0;
    for (let offset = points.first; offset < points.end; offset += points.size)
      if (points.at(offset).node) this.flood(points.at(offset).node);
    for (let rings = FIRST_RINGS, expanded: u32 = 0; expanded < flooded.length; rings *= 2) {
      if (this.listCells(column, row, sqrt(rings * rings + outside * outside))) return;
      for (; expanded < flooded.length && <f64>expanded < rings * rings * NODES_PER_SQUARED_RING; expanded++) {
        const node = flooded.at(expanded);
        for (let moves = lattice.layer.maskAt(node) & STRAIGHT_MOVES; moves; moves &= moves - 1)
          this.flood(node + grid.offset(ctz(moves)));
        for (let edge = teleports.first(node, LEAVING); edge; edge = teleports.next(edge, LEAVING))
          if (lattice.layer.isOpen(teleports.at(edge).to)) this.flood(teleports.at(edge).to);
      }
    }
    let least = Infinity;
    for (let index: u32 = 0; index < flooded.length; index++)
      least = min(least, target.distanceTo(lattice.xOf(flooded.at(index)), lattice.yOf(flooded.at(index))));
    for (let index: u32 = 0; index < flooded.length; index++) {
      const node = flooded.at(index);
      if (target.distanceTo(lattice.xOf(node), lattice.yOf(node)) <= least + SEED_MARGIN) this.cells.push(node);
    }
  }

  private flood(node: u32): void {
    if (this.isFlooded.entryOf(node) === this.flooded.length) this.flooded.push(node);
  }

  /** Lists the candidates that may have the best seed, for a target in this column and row. Returns false if none is within `bound`. */
  private listCells(column: i32, row: i32, bound: f64): bool {
    const grid = this.disc.walls.grid;
    const area = this.area;
    area.left = area.right = column;
    area.top = area.bottom = row;
    this.cells.length = 0;
    const distance = findNearestCells(grid, this, area, 1, bound, this.cells);
    if (this.cells.length) findNearestCells(grid, this, area, 1, distance + SEED_MARGIN, this.cells, true);
    return this.cells.length > 0;
  }

  /** A cell has four seeds: its middle, the middles of its west and north sides, and the vertex between those. */
  @inline private seedX(cell: u32, index: i32): f64 {
    return this.disc.walls.left + <f64>this.disc.walls.grid.columnOf(cell) + (index & 1 ? 0.0 : 0.5);
  }

  @inline private seedY(cell: u32, index: i32): f64 {
    return this.disc.walls.top + <f64>this.disc.walls.grid.rowOf(cell) + (index & 2 ? 0.0 : 0.5);
  }

  @inline private isPromising(x: f64, y: f64): bool {
    return this.target.distanceTo(x, y) - SEED_REACH < this.least;
  }

  private approachFrom(x: f64, y: f64): void {
    const target = this.target;
    if (target.distanceTo(x, y) < target.distanceTo(this.nearestSeed.x, this.nearestSeed.y))
      this.nearestSeed.moveTo(x, y);
    if (!this.isPromising(x, y)) return;
    const walker = this.walker;
    let distance = Infinity;
    this.disc.place(walker, x, y);
    for (let count = 0; count <= MAX_APPROACHES; count++) {
      if (count) this.disc.slide(walker, target.x - walker.x, target.y - walker.y, this.normal);
      const before = distance;
      distance = target.distanceTo(walker.x, walker.y);
      if (distance < this.least) {
        this.least = distance;
        this.best.moveTo(walker.x, walker.y);
      }
      if (distance > before - MIN_GAIN) return;
    }
  }
}

function limited(coordinate: f64, origin: f64): f64 {
  return min(max(coordinate, origin - MAX_OUTSIDE), origin + MAX_OUTSIDE);
}
