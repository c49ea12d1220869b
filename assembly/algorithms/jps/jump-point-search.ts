// Jump point search: A* that skips along rows, columns and diagonals to the next cell where a shortest path may turn.
// Here a straight jump is called a scan. A diagonal jump, which scans to both sides at every step, is called a sweep.
//
// Guarantee: a cheapest path. Needs: one cost for all walkable cells, and one goal; weighted-jps.ts serves the rest.
// It supports all four diagonal rules.
// Papers: Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps" (2011), and "Improving Jump Point
// Search" (2014) for scanning many cells at once and for not pushing the cell where a diagonal turns.
// Departures:
// - The forced-neighbour test is stored as two bits per cell and direction, not recomputed from three rows in each scan.
// - Jumps are bounded, as in Sturtevant and Rabin (2016), here in proportion to the estimated path length. A jump that
//   reaches its bound is pushed and may continue later. So a short query takes the same time on a map of any size.
// - On a four-way grid, vertical steps take the role of diagonals.

import { Bitset } from '../../core/bitset';
import { CalendarQueue } from '../../core/calendar-queue';
import { List } from '../../core/list';
import { Direction, EAST, MoveRule, SOUTH, SOUTH_EAST, WEST } from '../../domains/grid/directions';
import { Grid } from '../../domains/grid/grid';
import { GridMoves } from '../../domains/grid/grid-moves';
import { CellDistance } from '../../heuristics/cell-distance';
import { BestFirst, createSearch } from '../../search/best-first';
import { HashedNodes } from '../../search/hashed-nodes';
import { traceLegs } from '../../search/legs';
import { Metric } from '../../search/metric';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { SuccessorTable } from '../../search/successor-table';
import { JumpLanes } from './jump-lanes';
import { markAvoided } from './query-marks';

export type JumpPointSearch = BestFirst<ScannedJumps, CellDistance<f64>, HashedNodes, CalendarQueue>;

/** A sweep that leads away from the goal stops after this many steps, plus a sixteenth of the estimated path length. */
const SWEEP_SLACK: i32 = 2;
/** Few jumps raise the priority by more than this. */
const USUAL_RISE: f64 = 256;

/** The expander, which finds each jump by scanning the bits of `JumpLanes`. */
@unmanaged
@final
export class ScannedJumps {
  lanes: JumpLanes;
  private moves: GridMoves;
  private grid: Grid;
  private successors: SuccessorTable;
  /** Moves in this direction and in those with higher numbers are sweeps. */
  private firstSweep: u32;
  private sweepCost: f64;
  private longestScan: u32;
  private goalColumn: i32;
  private goalRow: i32;

  init(lanes: JumpLanes, goal: u32): void {
    const grid = lanes.layer.grid;
    this.goalColumn = grid.columnOf(goal);
    this.goalRow = grid.rowOf(goal);
    this.lanes = lanes;
    this.moves = lanes.layer.moves;
    this.grid = grid;
    this.successors = lanes.successors;
    this.firstSweep = grid.rule === MoveRule.Never ? SOUTH : SOUTH_EAST;
    this.sweepCost = grid.rule === MoveRule.Never ? 1.0 : grid.searchDiagonal;
  }

  @inline get nodeCount(): u32 {
    return this.grid.cellCount;
  }

  // The jumps ask `search.expander` for the next three, so that an expander that wraps this one can replace them.

  /** The cost of a jump that takes `swept` steps of a sweep, and then `passed` steps of a scan. */
  @inline costOfJump(swept: i32, passed: u32): f64 {
    return <f64>swept * this.sweepCost + <f64>passed;
  }

  /** About how many steps a path of this cost has. */
  @inline stepsFor(cost: f64): i32 {
    return <i32>cost;
  }

  /** Whether every jump must end at a cell. `position` is the cell's position in any one lane. */
  @inline endsJumps(_cell: u32, _position: u32): bool {
    return false;
  }

  @inline expand<Search>(search: Search, slot: u32): void {
    const cell = search.nodes.nodeAt(slot);
    const row = this.grid.rowOf(cell);
    const column = <i32>(cell - row * this.grid.stride);
    const length = search.expander.stepsFor(search.open.key);
    this.longestScan = length;
    let moves = this.successors.after(search.nodes.arrivalAt(slot), this.moves.maskAt(cell));
    for (; moves; moves &= moves - 1) {
      const direction = ctz(moves);
      if (direction < this.firstSweep) {
        const position = this.lanes.lane(direction).positionOf(column, row) + 1;
        this.scan(search, slot, cell, 0, direction, position);
      } else {
        this.sweep(search, slot, cell, column, row, direction, SWEEP_SLACK + (length >> 4));
      }
    }
  }

  /**
   * Jumps straight from `cell`, which is `swept` steps from the parent. `position` is the next cell's position in the
   * lane.
   */
  @inline private scan<Search>(
    search: Search,
    parent: u32,
    cell: u32,
    swept: i32,
    direction: u32,
    position: u32,
  ): void {
    const lanes = this.lanes;
    const turns = lanes.turns.window(position);
    // Most scans meet a dead end before any turn, and within the first word.
    if (!(lanes.deadEnds.window(position) & ~turns & (turns - 1)))
      this.finishScan(search, parent, cell, swept, direction, position);
  }

  private finishScan<Search>(search: Search, parent: u32, cell: u32, swept: i32, direction: u32, position: u32): void {
    const lanes = this.lanes;
    const offset = lanes.lane(direction).offset;
    let passed: u32 = 0;
    let turns = lanes.turns.window(position);
    while (true) {
      if (turns) {
        passed += <u32>ctz(turns) + 1;
        if (!lanes.hasMarks) break;
        // Around an avoided cell, a turn only means that the cell's moves must be looked at.
        const moves = this.successors.after(direction, this.moves.maskAt(cell + passed * offset));
        if (moves & ~(1 << direction) || search.heuristic.isGoal(cell + passed * offset, 0)) break;
        if (search.expander.endsJumps(cell + passed * offset, position + passed - 1)) break;
        if (!moves) return;
        if (passed > this.longestScan) break;
      } else {
        passed += Bitset.WINDOW;
      }
      turns = lanes.turns.window(position + passed);
      if (lanes.deadEnds.window(position + passed) & ~turns & (turns - 1)) return;
      if (passed > this.longestScan) turns |= 1;
    }
    const cost = search.nodes.costAt(parent) + search.expander.costOfJump(swept, passed);
    search.offer(cell + passed * offset, cost, parent, direction);
  }

  @inline private sweep<Search>(
    search: Search,
    parent: u32,
    cell: u32,
    column: i32,
    row: i32,
    direction: u32,
    slack: i32,
  ): void {
    const isDiagonal = this.firstSweep === SOUTH_EAST;
    const first = isDiagonal ? Direction.across(direction) : EAST;
    const second = isDiagonal ? Direction.along(direction) : WEST;
    const firstLane = this.lanes.lane(first);
    const secondLane = this.lanes.lane(second);
    const dx = Direction.dx(direction);
    const dy = Direction.dy(direction);
    let firstPosition = firstLane.positionOf(column, row) + 1;
    let secondPosition = secondLane.positionOf(column, row) + 1;
    const firstStride = firstLane.strideOf(direction);
    const secondStride = secondLane.strideOf(direction);
    const forced = ~((1 << direction) | (1 << first) | (1 << second));
    const offset = this.grid.offset(direction);
    const toGoalRow = (this.goalRow - row) * dy;
    const toGoalColumn = (this.goalColumn - column) * dx;
    const towardsGoal = max(isDiagonal ? min(toGoalRow, toGoalColumn) : toGoalRow, 0);
    const lastStep = towardsGoal + (search.heuristic.isGoal(cell + towardsGoal * offset, 0) ? 0 : slack);
    let swept = 0;
    let moves: u32;
    do {
      cell += offset;
      swept++;
      moves = this.successors.after(direction, this.moves.maskAt(cell));
      firstPosition += firstStride;
      secondPosition += secondStride;
      if ((moves & forced) | <u32>(swept === lastStep) || search.expander.endsJumps(cell, firstPosition - 1)) {
        search.offer(cell, search.nodes.costAt(parent) + search.expander.costOfJump(swept, 0), parent, direction);
        break;
      }
      this.scan(search, parent, cell, swept, first, firstPosition);
      this.scan(search, parent, cell, swept, second, secondPosition);
    } while (moves & (1 << direction));
  }

  trace(nodes: HashedNodes, slot: u32, path: List<u32>): void {
    traceLegs(this.grid, nodes, slot, path);
  }
}

/** Leases a search that expands jump points, with its node store. Initialise its parts, and then call `beginJumpSearch`. */
export function createJumpSearch<Search>(context: SearchContext, metric: Metric): Search {
  const costs = context.query.domain.layer.costs;
  const search = createSearch<Search>(context);
  search.nodes = context.scratch.hashedNodes();
  context.explored.setHashed(search.nodes, metric, costs.of(costs.cheapest));
  return search;
}

export function beginJumpSearch<Search>(search: Search): Search {
  const context = search.context;
  search.begin(search.nodes, context.scratch.calendarQueue(USUAL_RISE), context.priorityLimit);
  return search;
}

export function beginJumpPointSearch(context: SearchContext, lanes: JumpLanes, metric: Metric): JumpPointSearch {
  const search = createJumpSearch<JumpPointSearch>(context, metric);
  search.expander.init(lanes, context.query.goal);
  search.heuristic.init(lanes.layer.grid, context.query.goal, metric, 1.0, lanes.layer.grid.searchDiagonal);
  return beginJumpSearch(search);
}

/**
 * Steps a search whose expander is `ScannedJumps`. Searches share the lanes, so the goal is marked only during the
 * step.
 */
export function stepScannedJumps<Search>(search: Search, work: u32): Status {
  const lanes = search.expander.lanes;
  lanes.catchUp();
  lanes.markGoal(search.context.query.goal);
  markAvoided(lanes, false);
  const status = search.step(work);
  lanes.removeMarks();
  return status;
}
