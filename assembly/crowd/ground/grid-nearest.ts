// Finds the position that is nearest to a target, of those where a disc fits or of those that it can reach.
//
// Rings of cells round the target give seeds, which are positions that are known to be good. From each seed nearby, the disc walks towards
// the target and slides along the walls, until it gets no nearer.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { GoalArea } from '../../domains/grid/grid-geometry';
import { findNearestCells } from '../../domains/grid/nearest-cells';
import { Vec2 } from '../../geometry/vec2';
import { GridDisc } from './grid-disc';
import { Joins } from './grid-joins';
import { Lattice } from './grid-lattice';
import { BLOCKED, MAX_CLEARANCE } from './grid-walls';
import { Spot } from './places';

/** The best seed may be this many cells farther away than the nearest one, since both lie anywhere in their cells. */
const SEED_MARGIN: f64 = 2;
/** A seed stands for the positions within this distance. */
const SEED_REACH: f64 = 0.75;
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
  private bestSeed: Vec2;
  private walker: Spot;
  private normal: Vec2;
  private area: GoalArea;
  private cells: List<u32>;
  /** Whether the seeds are the nodes that the lattice's sources reach. Otherwise they are any positions at which the disc fits. */
  private needsSource: bool;

  static create(scope: AllocationScope, joins: Joins): NearestSpot {
    const nearest = scope.make<NearestSpot>();
    nearest.joins = joins;
    nearest.target = scope.make<Vec2>();
    nearest.best = scope.make<Vec2>();
    nearest.bestSeed = scope.make<Vec2>();
    nearest.walker = scope.make<Spot>();
    nearest.normal = scope.make<Vec2>();
    nearest.area = scope.make<GoalArea>();
    nearest.cells = scope.list<u32>();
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
    this.listCells(<i32>floor(this.target.x - disc.walls.left), <i32>floor(this.target.y - disc.walls.top));
    for (let position: u32 = 0; position < cells.length; position++) {
      for (let index = 0; index < (this.lattice.size === 1 ? 1 : 4); index++) {
        const x = this.seedX(cells.at(position), index);
        const y = this.seedY(cells.at(position), index);
        if (this.isPromising(x, y) && disc.fitsAt(x, y)) this.approachFrom(x, y);
      }
    }
    return this.least < Infinity;
  }

  private findReachable(from: Spot): bool {
    const disc = this.disc;
    const lattice = this.lattice;
    const flood = this.joins.start;
    const points = flood.points;
    if (!disc.walls.openCellUnder(from.x, from.y)) return false;
    flood.begin(disc, lattice, from);
    if (lattice.size > 1) flood.spread(disc, lattice);
    this.joins.markSources(lattice);
    this.least = Infinity;
    this.needsSource = true;
    let hasNodes = false;
    for (let offset = points.first; offset < points.end; offset += points.size)
      hasNodes = hasNodes || points.at(offset).node !== 0;
    if (hasNodes) {
      this.listCells(lattice.columnNear(this.target.x), lattice.rowNear(this.target.y));
      for (let position: u32 = 0; position < this.cells.length; position++)
        this.approachFrom(lattice.xOf(this.cells.at(position)), lattice.yOf(this.cells.at(position)));
    }
    for (let offset = points.last; offset >= points.first; offset -= points.size)
      this.approachFrom(points.at(offset).x, points.at(offset).y);
    // The walk may have led through a gap that is too narrow for the search.
    if (!this.joins.find(disc, lattice, from, this.best)) this.best.moveTo(this.bestSeed.x, this.bestSeed.y);
    return true;
  }

  /** Lists the candidates that may have the best seed, for a target in this column and row. */
  private listCells(column: i32, row: i32): void {
    const grid = this.disc.walls.grid;
    const area = this.area;
    area.left = area.right = column;
    area.top = area.bottom = row;
    this.cells.length = 0;
    const distance = findNearestCells(grid, this, area, 1, Infinity, this.cells);
    if (this.cells.length) findNearestCells(grid, this, area, 1, distance + SEED_MARGIN, this.cells, true);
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
    if (!this.isPromising(x, y)) return;
    const target = this.target;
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
        this.bestSeed.moveTo(x, y);
      }
      if (distance > before - MIN_GAIN) return;
    }
  }
}

function limited(coordinate: f64, origin: f64): f64 {
  return min(max(coordinate, origin - MAX_OUTSIDE), origin + MAX_OUTSIDE);
}
