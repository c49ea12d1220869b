// A private grid on which the searches of a crowd run. Its cells, called nodes here, are the positions of a square of `size` x `size`
// cells. A node has the number of the square's top left cell, and stands for the square's centre.
//
// The map's own layer for that size would not do. It follows the map's rule for diagonals, lets a square straddle a thin wall, and takes
// the costs from the top left cell. Here, diagonals never cut corners, a square with a wall inside it is blocked, and costs and one-way
// steps are those under the centre. The costs that `setEdge` gives to steps between neighbours are left out.

import { List } from '../../core/list';
import { create, exists } from '../../core/memory';
import { Area, EditKind } from '../../domains/edit-journal';
import { Direction, EAST, MoveRule, NORTH, SOUTH, WEST } from '../../domains/grid/directions';
import { Grid } from '../../domains/grid/grid';
import { GridLayer } from '../../domains/grid/grid-layer';
import { BLOCKED, GridWalls, isRepairCheaper } from './grid-walls';

/** Repairing round one edit takes about as long as building a square that is larger by this many cells on each side. */
const REPAIR_MARGIN: i32 = 4;
/**
 * The nodes of an even size lie on vertices. An agent cannot follow a one-way side exactly, so a node that touches one costs as much more
 * as this many of the cheapest steps.
 */
const TOLL: f64 = 4;

@unmanaged
@final
export class NodeGrid {
  private toll: f64;
  layer: GridLayer;
  private grid: Grid;
  private walls: GridWalls;
  private size: i32;
  private terrainCount: u32;
  /** Whether one-way steps and one-way teleports are left out altogether. */
  private isTwoWay: bool;
  /** False until the first build, and after a refresh that ran out of memory. */
  private isBuilt: bool;
  private revision: u64;
  /** Working memory: the terrain of each node of an area, and for each column, the number of rows that are clear. */
  private terrains: List<u32>;
  private heights: List<i32>;

  init(walls: GridWalls, size: i32, smallestCost: f64, isTwoWay: bool): void {
    this.walls = walls;
    this.size = size;
    this.toll = TOLL * smallestCost;
    this.isTwoWay = isTwoWay;
    this.terrains = create<List<u32>>();
    this.heights = create<List<i32>>();
    this.grid = create<Grid>();
    this.grid.init(walls.grid.width, walls.grid.height, 1, MoveRule.NoCornerCutting, 0, Math.SQRT2);
    this.grid.reserveTerrains(1);
    this.grid.countTerrains();
    this.layer = create<GridLayer>();
    this.layer.init(this.grid, 1, smallestCost);
  }

  /** Follows the map's edits since the last call. The walls must have followed them already. */
  refresh(): void {
    const map = this.walls.grid;
    const journal = map.journal;
    const repairs = this.isBuilt && isRepairCheaper(map, this.revision, this.size + REPAIR_MARGIN);
    this.isBuilt = false;
    this.grid.rule = MoveRule.NoCornerCutting;
    this.grid.reserveTerrains(map.cellCounts.length);
    for (; this.terrainCount < map.cellCounts.length; this.terrainCount++)
      this.layer.costs.define(this.terrainCount, this.walls.costs.of(this.terrainCount));
    if (repairs) {
      for (; this.revision < journal.revision; this.revision++) this.repair(this.revision);
    } else {
      this.rebuild();
    }
    this.revision = journal.revision;
    this.isBuilt = true;
  }

  dispose(): void {
    if (exists(this.layer)) this.layer.dispose();
    if (exists(this.grid)) this.grid.dispose();
    this.terrains.dispose();
    this.heights.dispose();
  }

  private rebuild(): void {
    const map = this.walls.grid;
    const grid = this.grid;
    const teleports = map.overrides.teleports;
    grid.overrides.clear();
    this.copyTerrain(map.wholeArea);
    this.terrains.release();
    for (let row = 1; row <= map.height && map.overrides.affectsCells; row++) {
      for (let cell = map.cellAt(1, row); cell <= map.cellAt(map.width, row); cell++) {
        if (map.overrides.extraAt(cell) > 0) this.copyExtraCost(cell);
        if (map.overrides.wallsAt(cell)) this.copyBlockedSteps(cell, false);
      }
    }
    for (let index = teleports.count; index; index--)
      this.copyTeleport(teleports.at(index).from, teleports.at(index).to, false);
    this.layer.forgetComponents();
    this.layer.refresh(grid.wholeArea, 0);
    grid.journal.skipAhead();
  }

  /** Copies what the edit after `revision` has changed, as it is now. */
  private repair(revision: u64): void {
    const journal = this.walls.grid.journal;
    const note = journal.noteAfter(revision);
    if (note.kind === EditKind.ExtraCost) {
      this.copyExtraCost(note.from);
      return;
    }
    if (this.copyTerrain(journal.editAfter(revision))) this.layer.refresh(this.grid.lastEdit, 0);
    if (note.kind !== EditKind.Edge) return;
    this.copyBlockedSteps(note.from, true);
    this.copyBlockedSteps(note.to, true);
    this.copyTeleport(note.from, note.to, true);
    this.copyTeleport(note.to, note.from, true);
  }

  /** Sets the terrain of the nodes whose squares overlap an area. Returns whether any has changed. */
  private copyTerrain(edit: Area): bool {
    const walls = this.walls;
    const map = walls.grid;
    const size = this.size;
    const left = max(edit.left - size + 1, 1);
    const top = max(edit.top - size + 1, 1);
    const width = edit.right - left + 1;
    const toCentre = (size >> 1) * (walls.stride + 1);
    const heights = this.heights;
    this.terrains.resize(width * (edit.bottom - top + 1));
    heights.resize(walls.stride);
    memory.fill(heights.data + (left << 2), 0, width << 2);
    // A larger square is clear if no wall touches any of the vertices inside it. Those are counted from the bottom right.
    const inner = size - 1;
    const reach = max(inner - 1, 0);
    const lastColumn = min(edit.right + reach, map.width);
    for (let row = min(edit.bottom + reach, map.height); row >= top; row--) {
      for (let column = lastColumn, run = 0; column >= left; column--) {
        const node = map.cellAt(column, row);
        if (inner) run = walls.isSolidVertex(node + walls.stride + 1) ? 0 : run + 1;
        if (column > edit.right) continue;
        heights.set(column, run >= inner ? heights.at(column) + 1 : 0);
        if (row > edit.bottom) continue;
        const isClear = heights.at(column) >= inner && !walls.has(node, BLOCKED);
        this.terrains.set((row - top) * width + column - left, isClear ? map.terrain.at(node + toCentre) : 0);
      }
    }
    return this.grid.fill(left, top, edit.right, edit.bottom, 0, this.terrains.data);
  }

  /** The node whose centre lies in a cell, or 0 if that node would be outside the map. */
  private nodeOver(cell: u32): u32 {
    const column = this.grid.columnOf(cell) - (this.size >> 1);
    const row = this.grid.rowOf(cell) - (this.size >> 1);
    return this.grid.shifted(cell, 0, 0) && column > 0 && row > 0 ? this.grid.cellAt(column, row) : 0;
  }

  private copyExtraCost(cell: u32): void {
    const node = this.nodeOver(cell);
    if (!node) return;
    const toll = this.size & 1 || this.isTwoWay || !this.touchesOneWaySide(cell) ? 0.0 : this.toll;
    this.grid.setExtraCost(node, this.walls.grid.overrides.extraAt(cell) + toll);
  }

  /** Whether a side that is blocked in exactly one direction ends at a cell's north-west vertex. */
  private touchesOneWaySide(cell: u32): bool {
    const map = this.walls.grid;
    const own = map.overrides.wallsAt(cell);
    const west = map.overrides.wallsAt(cell - 1);
    const north = map.overrides.wallsAt(cell - map.stride);
    const northWest = map.overrides.wallsAt(cell - map.stride - 1);
    const across = ((own >> WEST) ^ (west >> EAST)) | ((north >> WEST) ^ (northWest >> EAST));
    return <bool>((across | ((own >> NORTH) ^ (north >> SOUTH)) | ((west >> NORTH) ^ (northWest >> SOUTH))) & 1);
  }

  private copyBlockedSteps(cell: u32, updatesLayer: bool): void {
    for (let vertex: u32 = 0; vertex < 4; vertex++)
      this.copyExtraCost(cell + (vertex & 1) + (vertex >> 1) * this.walls.stride);
    const node = this.nodeOver(cell);
    if (!node) return;
    const grid = this.grid;
    const overrides = this.walls.grid.overrides;
    for (let direction = EAST; direction <= NORTH; direction++) {
      const next = node + grid.offset(direction);
      if (!grid.shifted(next, 0, 0)) continue;
      const forth = (overrides.wallsAt(cell) >> direction) & 1;
      const back = (overrides.wallsAt(cell + grid.offset(direction)) >> Direction.opposite(direction)) & 1;
      // A thin wall already blocks the nodes of a larger square. Leaving it out keeps the faster search of a uniform grid.
      const isBlocked = forth & back ? this.size === 1 : (forth | (back & <u32>this.isTwoWay)) !== 0;
      this.setEdge(node, next, isBlocked ? Infinity : NaN, updatesLayer);
      if (this.isTwoWay) this.setEdge(next, node, isBlocked ? Infinity : NaN, updatesLayer);
    }
  }

  private copyTeleport(from: u32, to: u32, updatesLayer: bool): void {
    const teleports = this.walls.grid.overrides.teleports;
    const distance = abs(<i32>(to - from));
    if (distance === 1 || distance === this.walls.stride) return;
    const cost = this.isTwoWay && !teleports.find(to, from) ? Infinity : teleports.costOf(from, to);
    this.setEdge(from, to, cost < Infinity ? cost : NaN, updatesLayer);
  }

  private setEdge(from: u32, to: u32, cost: f64, updatesLayer: bool): void {
    const grid = this.grid;
    // On a four-way map, an edge between diagonal cells is a teleport. Setting it under that rule keeps it one.
    grid.rule = MoveRule.Never;
    const hasChanged = grid.setEdge(from, to, cost);
    grid.rule = MoveRule.NoCornerCutting;
    if (hasChanged && updatesLayer) this.layer.refresh(grid.lastEdit, to);
  }
}
