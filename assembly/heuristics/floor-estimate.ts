// The heuristic for a grid with floors: the cost of the cheapest way to a goal if the floors had no walls. It is consistent.
//
// The estimate for a cell is the lowest, over the goals and useful stairs of its own floor, of the distance to one plus that one's
// cost to a goal. Those costs come from a search over the stairs, backwards from the goals. It heads for the query's start, and goes
// on only as far as each estimate needs, as Reverse Resumable A* does (Silver, 2005). So a trip on one floor looks at few stairs.
import { BinaryHeap } from '../core/binary-heap';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Grid } from '../domains/grid/grid';
import { GridLayer } from '../domains/grid/grid-layer';
import { Metric } from '../search/metric';
import { SearchContext } from '../search/search-context';
import { Anchor, Anchors, lesser } from './anchors';
import { CellDistance } from './cell-distance';
import { Estimate } from './estimate';
import { Stair, StairIndex } from './stair-index';

/** With more goals than this, those of each floor share one box. */
const MAX_GOALS: u32 = 24;

@unmanaged
@final
export class FloorEstimate {
  /** No stair that has not been settled has a lower key than this. */
  private radius: f64;
  /** The most that `within` can save. */
  private range: f64;
  /**
   * If this is above 0, only stairs towards `directFloor` are of any use. Each floor away from it then adds this much to a key, so
   * the stairs of far floors are not settled for a cell on a near one.
   */
  private perFloor: f64;
  private grid: Grid;
  private metric: Anchors;
  /** It only recognises the goals. */
  private goalTest: Estimate<GridLayer>;
  /** Copies of the index's lists, because an edit between two slices changes those. The goals follow the stairs. */
  private stairs: Records<Stair>;
  private firsts: List<u32>;
  /** For each floor, the offset of its first anchor, or 0. */
  private anchors: List<u32>;
  private open: BinaryHeap;
  /** A stair's key is its cost to a goal plus its distance from this anchor, which is the start or covers the whole floor. */
  private start: Anchor;
  /** The floor on which the way straight to a goal is always the best, or -1. */
  private directFloor: i32;
  /** For a single goal: a faster way to the same estimate, for the `directCells` cells from `firstDirectCell` on. */
  private direct: CellDistance<f64>;
  private firstDirectCell: u32;
  private directCells: u32;
  reopens: bool;

  init(context: SearchContext, index: StairIndex): void {
    const scratch = context.scratch;
    const grid = context.query.domain.layer.grid;
    index.update();
    this.grid = grid;
    this.metric = scratch.make<Anchors>();
    memory.copy(changetype<usize>(this.metric), changetype<usize>(index.metric), offsetof<Anchors>());
    this.goalTest = scratch.make<Estimate<GridLayer>>();
    this.goalTest.initWithoutShortcuts(context, Metric.Zero, 0, 0, 0, 0);
    const copy = scratch.list<f64>();
    copy.copyFrom(changetype<List<f64>>(index.stairs));
    this.stairs = Records.on<Stair>(copy);
    this.firsts = scratch.list<u32>();
    this.firsts.copyFrom(index.firsts);
    this.anchors = scratch.list<u32>();
    this.anchors.resize(grid.floors);
    this.anchors.fill(0);
    this.open = scratch.binaryHeap();
    this.open.begin(0);
    this.start = scratch.make<Anchor>();
    this.start.x = <f64>grid.columnOf(context.query.start);
    this.start.y = <f64>grid.rowOnFloor(context.query.start);
    this.start.halfWidth = this.start.halfHeight = index.areVertical ? 0.0 : 1.0e300;
    const goals = context.query.goals;
    const floor = grid.floorOf(goals.at(0));
    this.directFloor = index.areVertical && floor === grid.floorOf(goals.last) ? floor : -1;
    if (this.directFloor >= 0 && index.skipNoFloor)
      this.perFloor = <f64>(grid.width + grid.floorHeight) * this.metric.perSum;
    this.addGoals(context);
    if (this.directFloor < 0 || !context.query.isPointToPoint || grid.wraps) return;
    const shortcuts = context.query.domain.layer.shortcuts;
    this.direct = scratch.make<CellDistance<f64>>();
    this.direct.init(grid, goals.at(0), Metric.Natural, shortcuts.straightBound, shortcuts.diagonalBound);
    this.firstDirectCell = grid.cellOn(floor, 1, 1);
    this.directCells = grid.floorHeight * grid.stride;
  }

  @inline priority(cell: u32, cost: f64): f64 {
    if (cell - this.firstDirectCell < this.directCells) return this.direct.priority(cell, cost);
    return cost + this.remaining(cell);
  }

  @inline isGoal(cell: u32, cost: f64): bool {
    return this.directCells ? this.direct.isGoal(cell, cost) : this.goalTest.isGoal(cell, cost);
  }

  private remaining(cell: u32): f64 {
    const grid = this.grid;
    const floor = grid.floorOf(cell);
    const x = <f64>grid.columnOf(cell);
    const y = <f64>(grid.rowOf(cell) - floor * (grid.floorHeight + 1));
    let best = this.bestOnFloor(floor, x, y);
    if (floor !== this.directFloor) {
      // A stair with a key of at least this much cannot give a lower estimate, by the triangle inequality.
      const fromStart = this.metric.via(this.start, x, y) + <f64>this.floorsFromGoal(floor) * this.perFloor;
      while (this.radius < best + fromStart) {
        const stair = this.settleNext();
        if (stair && this.stairs.at(stair).floor === <u32>floor)
          best = lesser(best, this.metric.via(this.stairs.at(stair).anchor, x, y));
      }
    }
    best -= this.range;
    // From some floors, one-way stairs may leave no way to a goal.
    return best < Infinity ? (best + abs(best)) * 0.5 : 0.0;
  }

  @inline private bestOnFloor(floor: u32, x: f64, y: f64): f64 {
    let best = Infinity;
    for (let offset = this.anchors.at(floor); offset; offset = this.stairs.at(offset).next)
      best = lesser(best, this.metric.via(this.stairs.at(offset).anchor, x, y));
    return best;
  }

  /** Takes the stair with the lowest key. Returns its offset if it has become an anchor, and otherwise 0. */
  private settleNext(): u32 {
    const open = this.open;
    if (open.isEmpty) {
      this.radius = Infinity;
      return 0;
    }
    const offset = open.pop();
    const stair = this.stairs.at(offset);
    this.radius = open.key;
    if (open.key !== this.keyOf(stair)) return 0;
    // It is of no use if another anchor is as cheap from everywhere in its box.
    for (let other = this.anchors.at(stair.floor); other; other = this.stairs.at(other).next)
      if (this.metric.viaFromBoxInline(this.stairs.at(other).anchor, stair, -1) <= stair.toGoal) return 0;
    this.addAnchor(offset);
    this.relaxFrom(stair);
    return offset;
  }

  @inline private keyOf(stair: Stair): f64 {
    return (
      stair.toGoal +
      this.metric.via(this.start, stair.x, stair.y) +
      <f64>this.floorsFromGoal(stair.floor) * this.perFloor
    );
  }

  @inline private floorsFromGoal(floor: i32): i32 {
    return abs(floor - this.directFloor);
  }

  private addAnchor(offset: u32): void {
    const stair = this.stairs.at(offset);
    stair.next = this.anchors.at(stair.floor);
    this.anchors.set(stair.floor, offset);
  }

  /** Offers an anchor to the stairs that end on its floor. */
  private relaxFrom(anchor: Stair): void {
    const stairs = this.stairs;
    const end = this.firsts.at(anchor.floor + 1);
    const nearest = this.perFloor ? this.floorsFromGoal(anchor.floor) + 1 : 0;
    for (let offset = this.firsts.at(anchor.floor); offset < end; offset += stairs.size) {
      const stair = stairs.at(offset);
      if (stair.floor === <u32>this.directFloor || this.floorsFromGoal(stair.floor) < nearest) continue;
      const cost = stair.cost + this.metric.viaFromBoxInline(anchor.anchor, stair.exit, 1);
      if (cost >= stair.toGoal) continue;
      stair.toGoal = cost;
      this.open.push(this.keyOf(stair), offset);
    }
  }

  /** With `within`, a goal's box grows to hold every position from which the unit covers it. */
  private addGoals(context: SearchContext): void {
    const grid = this.grid;
    const stairs = this.stairs;
    const query = context.query;
    const goals = query.goals;
    const layer = query.domain.layer;
    const straight = this.metric.perSum + this.metric.perDifference;
    const perShort = this.metric.perSum - this.metric.perDifference;
    this.range = query.within * sqrt(straight * straight + perShort * perShort);
    const reach = <f64>(query.within > 0 ? layer.unitSize - 1 : 0);
    const firstGoal = stairs.end;
    for (let index: u32 = 0; index < goals.length; index++) {
      const cell = goals.at(index);
      const x = <f64>grid.columnOf(cell);
      const y = <f64>grid.rowOnFloor(cell);
      const goal = stairs.at(stairs.add());
      goal.setBounds(x - reach, y - reach, x, y);
      goal.toGoal = 0;
      goal.floor = grid.floorOf(cell);
      const last = this.anchors.at(goal.floor);
      if (last && (goals.length > MAX_GOALS || cell === goals.at(index - 1) + 1)) stairs.at(last).include(stairs.pop());
      else this.addAnchor(stairs.last);
    }
    for (let offset = firstGoal; offset < stairs.end; offset += stairs.size) this.relaxFrom(stairs.at(offset));
  }
}
