// Weighted jump point search (JPSW): jump point search on a grid with terrain costs, extra costs, thin walls, custom steps and
// teleports. It also serves queries with several goals, `within` or `avoid`.
//
// Away from such features, the rules are those of jump-point-search.ts. Near them, a cell's successors come from a small search
// of its 3 x 3 neighbourhood (neighbourhood.ts), which is cached (cell-patterns.ts). Jumps run along and across the borders of
// terrain for as long as that search finds no other move.
//
// Guarantee: a cheapest path. Needs: a grid of squares.
// Paper: Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, "Optimal Pathfinding on Weighted Grid Maps" (2023).
// Departures:
// - A step costs what the cell that it enters does, and any step may have a cost of its own.
// - Straight jumps scan the bits of `JumpLanes`, in place of the paper's cache of jumps.
// - A diagonal jump records its cost in each cell, so that a later one stops where it is no cheaper. That replaces the paper's
//   prospective costs.
// - A jump ends at a seam. The step across it keeps its direction, so the search goes on pruning beyond.
// - Pruning is safe only while sums of costs are exact. The search gives up beyond that cost, which is about two million times
//   that of the cheapest terrain.

import { Bitset } from '../../core/bitset';
import { CalendarQueue } from '../../core/calendar-queue';
import { List } from '../../core/list';
import { LEAVING } from '../../domains/edge-table';
import { Direction, EAST, MoveRule, NO_DIRECTION, SOUTH, SOUTH_EAST, WEST } from '../../domains/grid/directions';
import { Grid } from '../../domains/grid/grid';
import { GridLayer } from '../../domains/grid/grid-layer';
import { StepList } from '../../domains/step-list';
import { GoalTerrainEstimate } from '../../heuristics/goal-terrain-estimate';
import { BestFirst, createSearch } from '../../search/best-first';
import { addLeg } from '../../search/legs';
import { Metric } from '../../search/metric';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { WideNodes } from '../../search/wide-nodes';
import { ALWAYS_STOPS, CellPatterns, PATTERN_MASK, Pattern } from './cell-patterns';
import { JumpLanes } from './jump-lanes';
import { markQuery } from './query-marks';

export type WeightedJps = BestFirst<WeightedJumps, GoalTerrainEstimate, WideNodes, CalendarQueue>;

// A jump that reaches one of these bounds is pushed, and continues when it is expanded. That saves the work of long jumps whose
// results would never be needed.

/** A sweep may go this many steps past the goal's row or column, plus a sixteenth of the estimated path length. */
const SWEEP_SLACK: i32 = 2;
/** The bound for a sweep from an irregular cell. Borders have many jump points, whose sweeps soon replace each other. */
const BORDER_SWEEP: i32 = 5;
/** The number of jump points that the scans of one sweep may find. */
const MAX_LANDINGS: u32 = 8;
/** A larger estimate of the path length is taken as this, which is longer than any row. */
export const MAX_LENGTH: u64 = 1 << 20;
/** Few jumps raise the priority by more than the cost of this many steps. */
const USUAL_RISE: f64 = 64;

/** The expander. */
@unmanaged
@final
export class WeightedJumps {
  /** The reciprocal of the cost of a straight step on the usual terrain. */
  private stepsPerCost: f64;
  lanes: JumpLanes;
  private patterns: CellPatterns;
  private grid: Grid;
  private steps: StepList;
  /** Moves in this direction and in those with higher numbers are sweeps. */
  private firstSweep: u32;
  private longestScan: u32;
  /** How many jump points the scans of the current sweep have found. */
  private landings: u32;
  private goalColumn: i32;
  private goalRow: i32;

  init(context: SearchContext, lanes: JumpLanes): void {
    const grid = lanes.layer.grid;
    this.stepsPerCost = 1 / usualStepCost(lanes.layer);
    this.lanes = lanes;
    this.grid = grid;
    this.steps = context.scratch.steps();
    this.firstSweep = grid.rule === MoveRule.Never ? SOUTH : SOUTH_EAST;
    this.goalColumn = grid.columnOf(context.query.goal);
    this.goalRow = grid.rowOf(context.query.goal);
  }

  /** Call this before each step of the search, and `lanes.removeMarks` after it. */
  prepare(context: SearchContext): void {
    this.lanes.catchUp();
    this.patterns = this.lanes.patterns;
    markQuery(this.lanes, context.query);
  }

  @inline get nodeCount(): u32 {
    return this.grid.cellCount;
  }

  @inline expand<Search>(search: Search, cell: u32): void {
    const layer = this.lanes.layer;
    // An edit between two slices may have blocked the cell.
    if (!layer.isOpen(cell)) return;
    const cost = search.nodes.costAt(cell);
    const pattern = this.patterns.patternOf(this.entryAt(cell));
    if (pattern.hasCustomSteps) {
      const hasCustomCosts = this.grid.overrides.customCosts.first(cell, LEAVING) !== 0;
      offerSteps(search, layer, this.steps, cell, cost, !hasCustomCosts);
      if (hasCustomCosts) return;
    }
    const arrival = search.nodes.arrivalAt(cell);
    const isIrregular = pattern.isIrregular;
    const crossing = <u32>pattern.crossing;
    const row = this.grid.rowOf(cell);
    const column = <i32>(cell - row * this.grid.stride);
    const length = <i32>min(<u64>(search.open.key * this.stepsPerCost), MAX_LENGTH);
    this.longestScan = length + 64;
    for (
      let moves = arrival === NO_DIRECTION ? layer.movesAt(cell) | crossing : pattern.after(arrival);
      moves;
      moves &= moves - 1
    ) {
      const direction = ctz(moves);
      if ((crossing >> direction) & 1) {
        this.crossSeam(search, cell, cost, direction);
      } else if (direction < this.firstSweep) {
        this.scan(search, cell, cell, cost, direction, this.lanes.lane(direction).positionOf(column, row) + 1);
      } else {
        const maxSteps = isIrregular
          ? BORDER_SWEEP
          : this.stepsTowardsGoal(column, row, direction) + SWEEP_SLACK + (length >> 4);
        this.sweep(search, cell, column, row, direction, maxSteps);
      }
    }
  }

  private crossSeam<Search>(search: Search, cell: u32, cost: f64, direction: u32): void {
    const next = this.grid.neighbourOf(cell, direction);
    const pattern = this.patterns.patternOf(this.entryAt(next));
    land(
      search,
      next,
      cost + (Direction.isDiagonal(direction) ? pattern.diagonalCost : pattern.straightCost),
      cell,
      direction,
    );
  }

  @inline private entryAt(cell: u32): u32 {
    const entry = this.patterns.entryAt(cell);
    return entry & PATTERN_MASK ? entry : this.lanes.resolve(cell);
  }

  /** Jumps straight from `cell`, which has been reached at `cost`. `position` is the next cell's position in the lane. */
  @inline private scan<Search>(search: Search, parent: u32, cell: u32, cost: f64, direction: u32, position: u32): void {
    const turns = this.lanes.turns.window(position);
    // Most scans meet a dead end before any turn, and within the first word.
    if (!(this.lanes.deadEnds.window(position) & ~turns & (turns - 1)))
      this.finishScan(search, parent, cell, cost, direction, position);
  }

  /** A turn in the lanes only says that the cell's pattern must be looked at. All cells up to the next turn cost the same. */
  private finishScan<Search>(search: Search, parent: u32, cell: u32, cost: f64, direction: u32, position: u32): void {
    const lanes = this.lanes;
    const offset = this.grid.offset(direction);
    for (let left = this.longestScan, skipped: u32 = 0; ; ) {
      const turns = lanes.turns.window(position);
      const passed = <u32>ctz(turns | lanes.deadEnds.window(position));
      if (passed >= Bitset.WINDOW && left > Bitset.WINDOW) {
        position += Bitset.WINDOW;
        skipped += Bitset.WINDOW;
        left -= Bitset.WINDOW;
        continue;
      }
      if (passed < left && !((turns >> <u64>passed) & 1)) return;
      const steps = min(passed + 1, left);
      position += steps;
      left -= steps;
      cell += (skipped + steps) * offset;
      const entry = this.entryAt(cell);
      const pattern = this.patterns.patternOf(entry);
      const moves = pattern.after(direction);
      cost += <f64>(skipped + steps) * pattern.straightCost;
      skipped = 0;
      if ((moves & (~(1 << direction) | pattern.crossing)) | (entry & ALWAYS_STOPS) | (moves & -(<u32>!left))) break;
      if (!moves) return;
    }
    this.landings++;
    land(search, cell, cost, parent, direction);
  }

  /** Jumps diagonally from `parent`, or vertically on a four-way grid, and scans to both sides at every step. */
  @inline private sweep<Search>(
    search: Search,
    parent: u32,
    column: i32,
    row: i32,
    direction: u32,
    maxSteps: i32,
  ): void {
    const nodes = search.nodes;
    const isDiagonal = this.firstSweep === SOUTH_EAST;
    const first = isDiagonal ? Direction.across(direction) : EAST;
    const second = isDiagonal ? Direction.along(direction) : WEST;
    const firstLane = this.lanes.lane(first);
    const secondLane = this.lanes.lane(second);
    let firstPosition = firstLane.positionOf(column, row) + 1;
    let secondPosition = secondLane.positionOf(column, row) + 1;
    const firstStride = firstLane.strideOf(direction);
    const secondStride = secondLane.strideOf(direction);
    const forced = ~((1 << direction) | (1 << first) | (1 << second));
    const offset = this.grid.offset(direction);
    let cell = parent;
    let cost = nodes.costAt(parent);
    let moves: u32;
    this.landings = 0;
    do {
      cell += offset;
      const entry = this.entryAt(cell);
      const pattern = this.patterns.patternOf(entry);
      cost += isDiagonal ? pattern.diagonalCost : pattern.straightCost;
      if (!this.isWorthSweeping(nodes, cell, cost, pattern)) break;
      moves = pattern.after(direction);
      if (
        (moves & (forced | pattern.crossing)) |
        (entry & ALWAYS_STOPS) |
        <u32>!--maxSteps |
        <u32>(this.landings >= MAX_LANDINGS)
      ) {
        land(search, cell, cost, parent, direction);
        break;
      }
      nodes.record(cell, cost, parent, direction);
      nodes.close(cell);
      firstPosition += firstStride;
      secondPosition += secondStride;
      if (moves & (1 << first)) this.scan(search, parent, cell, cost, first, firstPosition);
      if (moves & (1 << second)) this.scan(search, parent, cell, cost, second, secondPosition);
    } while (moves & (1 << direction));
  }

  /**
   * False if the cell has been reached as cheaply before, or could be by a scan's step from a neighbour. Such a step wins ties.
   * Near an override it may be blocked or cost more, so it does not count there.
   */
  @inline private isWorthSweeping(nodes: WideNodes, cell: u32, cost: f64, pattern: Pattern): bool {
    const before = cost - pattern.straightCost;
    const stride = this.grid.stride;
    let isBest = <u32>nodes.improves(cell + 1, before) & <u32>nodes.improves(cell - 1, before);
    if (this.firstSweep === SOUTH_EAST)
      isBest &= <u32>nodes.improves(cell + stride, before) & <u32>nodes.improves(cell - stride, before);
    return <bool>(<u32>nodes.improves(cell, cost) & (isBest | <u32>pattern.isNearOverride));
  }

  /** How many steps of a sweep lead straight towards the first goal. */
  @inline private stepsTowardsGoal(column: i32, row: i32, direction: u32): i32 {
    const toRow = (this.goalRow - row) * Direction.dy(direction);
    const toColumn = (this.goalColumn - column) * Direction.dx(direction);
    return max(Direction.isDiagonal(direction) ? min(toRow, toColumn) : toRow, 0);
  }

  trace(nodes: WideNodes, cell: u32, path: List<u32>): void {
    traceJumps(this.grid, nodes, cell, path);
  }
}

/** Offers a cell. This is a function of its own, so that the module has only one copy of the code of `offer`. */
function land<Search>(search: Search, cell: u32, cost: f64, parent: u32, direction: u32): void {
  search.offer(cell, cost, parent, direction);
}

function usualStepCost(layer: GridLayer): f64 {
  const straight = layer.shortcuts.straightBound;
  return max(straight, layer.costs.step(layer.costs.cheapest, false));
}

/** Offers a cell's steps as A* would. The exit of a teleport has no direction of arrival, so nothing is pruned there. */
export function offerSteps<Search>(
  search: Search,
  layer: GridLayer,
  steps: StepList,
  cell: u32,
  cost: f64,
  onlyTeleports: bool,
): void {
  layer.stepsFrom(cell, steps);
  for (let index = onlyTeleports ? popcnt(layer.movesAt(cell)) : 0; index < steps.length; index++) {
    const next = steps.nodeAt(index);
    land(search, next, cost + layer.costs.round(steps.costAt(index)), cell, layer.grid.directionBetween(cell, next));
  }
}

/** Adds the path to a cell in reverse order. */
export function traceJumps(grid: Grid, nodes: WideNodes, cell: u32, path: List<u32>): void {
  path.push(cell);
  for (; nodes.parentAt(cell) !== cell; cell = nodes.parentAt(cell)) {
    const parent = nodes.parentAt(cell);
    const arrival = nodes.arrivalAt(cell);
    if (arrival === NO_DIRECTION || (grid.wraps && grid.neighbourOf(parent, arrival) === cell)) path.push(parent);
    else addLeg(grid, parent, path);
  }
}

/** Leases a search with its node store. Initialise its parts, and then call `beginWeightedSearch`. */
export function createWeightedSearch<Search>(context: SearchContext, metric: Metric): Search {
  const search = createSearch<Search>(context);
  search.nodes = context.scratch.wideNodes();
  context.explored.setWide(search.nodes, metric);
  return search;
}

/** The search's heuristic must reopen nodes: a cell that a sweep has passed is closed, but a later jump may be cheaper. */
export function beginWeightedSearch<Search>(search: Search): Search {
  const context = search.context;
  const layer = context.query.domain.layer;
  const open = context.scratch.calendarQueue(USUAL_RISE * usualStepCost(layer));
  search.begin(search.nodes, open, min(context.priorityLimit, layer.costs.maxExactSum));
  return search;
}

export function stepWeightedSearch<Search>(search: Search, work: u32): Status {
  search.expander.prepare(search.context);
  const status = search.step(work);
  search.expander.lanes.removeMarks();
  return givingUpAtInexactSums(search, status);
}

/** A search that has stopped at the limit of exact sums, and not at the query's `maxCost`, has given up. */
export function givingUpAtInexactSums<Search>(search: Search, status: Status): Status {
  return status === Status.Limit && search.limit < search.context.priorityLimit ? Status.GaveUp : status;
}

export function beginWeightedJps(context: SearchContext, lanes: JumpLanes, metric: Metric): WeightedJps {
  const search = createWeightedSearch<WeightedJps>(context, metric);
  search.expander.init(context, lanes);
  search.heuristic.init(context, metric);
  return beginWeightedSearch(search);
}
