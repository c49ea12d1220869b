// All that the discs of one size share on a grid: the nodes that they search, and the tables for those searches. A disc's size is its
// diameter, rounded up to whole cells.

import { Clutter } from '../../algorithms/jps/clutter';
import { JumpLanes } from '../../algorithms/jps/jump-lanes';
import { AllocationScope } from '../../core/allocation-scope';
import { create, destroy, exists, none } from '../../core/memory';
import { NO_DIRECTION } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { NodeGrid } from './grid-nodes';
import { Regions } from './grid-regions';
import { GridWalls } from './grid-walls';

@unmanaged
@final
export class Lattice {
  /** The world coordinates of node 0. */
  private left: f64;
  private top: f64;
  private smallestCost: f64;
  size: i32;
  layer: GridLayer;
  lanes: JumpLanes;
  regions: Regions;
  /** See `Ground.isUniform`. */
  isUniform: bool;
  /** Whether jump point search is correct here, and faster than A*. */
  prefersJumps: bool;
  private hasTwoWayNodes: bool;
  private walls: GridWalls;
  private scope: AllocationScope;
  private clutter: Clutter;
  private nodes: NodeGrid;
  /** It is made once the map has a one-way step or a one-way teleport. */
  private twoWayNodes: NodeGrid;

  /** `smallestCost` is that of the cheapest terrain that the map may ever have. */
  init(walls: GridWalls, size: i32, smallestCost: f64): void {
    this.walls = walls;
    this.size = size;
    this.smallestCost = smallestCost;
    this.scope = create<AllocationScope>();
    this.regions = Regions.create(this.scope);
    this.nodes = create<NodeGrid>();
    this.nodes.init(walls, size, smallestCost, false);
    this.nodes.refresh();
    this.layer = this.nodes.layer;
    this.clutter = Clutter.create(this.layer);
    this.lanes = JumpLanes.create();
    this.lanes.init(this.layer);
  }

  @inline xOf(node: u32): f64 {
    return this.left + <f64>this.layer.grid.columnOf(node);
  }

  @inline yOf(node: u32): f64 {
    return this.top + <f64>this.layer.grid.rowOf(node);
  }

  /** The column of the nodes that are nearest to x. It may be outside the map. */
  @inline columnNear(x: f64): i32 {
    return <i32>floor(x - this.left + 0.5);
  }

  @inline rowNear(y: f64): i32 {
    return <i32>floor(y - this.top + 0.5);
  }

  /** Returns 0 unless the node is on the map and open. */
  openNodeAt(column: i32, row: i32): u32 {
    const grid = this.layer.grid;
    if (<u32>column > <u32>grid.width || <u32>row > <u32>grid.height) return 0;
    const node = grid.cellAt(column, row);
    return this.layer.isOpen(node) ? node : 0;
  }

  /** The open node that lies exactly at a position, or 0. */
  nodeAt(x: f64, y: f64): u32 {
    const node = this.openNodeAt(this.columnNear(x), this.rowNear(y));
    return this.xOf(node) === x && this.yOf(node) === y ? node : 0;
  }

  /** Follows the map's edits since the last call. The walls must have followed them already. */
  refresh(): void {
    const walls = this.walls;
    this.left = walls.left + <f64>this.size * 0.5;
    this.top = walls.top + <f64>this.size * 0.5;
    this.nodes.refresh();
    this.regions.reset(this.layer, this.layer.isSymmetric ? this.layer : this.refreshTwoWayNodes());
    this.isUniform = walls.hasOneRate;
    this.prefersJumps = !this.clutter.isHigh;
    const teleports = this.layer.teleports;
    for (let index = teleports.count; index; index--) {
      const edge = teleports.at(index);
      const dx = this.xOf(edge.to) - this.xOf(edge.from);
      const dy = this.yOf(edge.to) - this.yOf(edge.from);
      if (edge.cost < sqrt(dx * dx + dy * dy) * walls.lowestRate) this.isUniform = false;
      // Jump point search would take a teleport between diagonal cells for a step.
      if (this.layer.grid.directionBetween(edge.from, edge.to) !== NO_DIRECTION) this.prefersJumps = false;
    }
  }

  dispose(): void {
    if (exists(this.lanes)) this.lanes.dispose();
    if (exists(this.scope)) this.scope.dispose();
    destroy(this.clutter);
    disposeNodes(this.nodes);
    disposeNodes(this.twoWayNodes);
    destroy(this);
  }

  private refreshTwoWayNodes(): GridLayer {
    if (!this.hasTwoWayNodes) {
      // An earlier attempt may have run out of memory.
      disposeNodes(this.twoWayNodes);
      this.twoWayNodes = none<NodeGrid>();
      this.twoWayNodes = create<NodeGrid>();
      this.twoWayNodes.init(this.walls, this.size, this.smallestCost, true);
      this.hasTwoWayNodes = true;
    }
    this.twoWayNodes.refresh();
    return this.twoWayNodes.layer;
  }
}

function disposeNodes(nodes: NodeGrid): void {
  if (exists(nodes)) nodes.dispose();
  destroy(nodes);
}
