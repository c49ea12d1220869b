// JPS+ on a grid that is not uniform. Every irregular cell (irregular-cells.ts) is a jump point in the table, and its successors
// are those of weighted-jps.ts. So a jump crosses only cells of one cost.
//
// Guarantee: a cheapest path. Needs: a grid of squares, and one goal.

import { CalendarQueue } from '../../core/calendar-queue';
import { List } from '../../core/list';
import { Direction, NO_DIRECTION } from '../../domains/grid/directions';
import { Grid } from '../../domains/grid/grid';
import { StepList } from '../../domains/step-list';
import { GoalTerrainEstimate } from '../../heuristics/goal-terrain-estimate';
import { BestFirst } from '../../search/best-first';
import { Metric } from '../../search/metric';
import { SearchContext } from '../../search/search-context';
import { WideNodes } from '../../search/wide-nodes';
import { PATTERN_MASK, Pattern } from './cell-patterns';
import { JumpLanes } from './jump-lanes';
import { JumpTable } from './jump-table';
import { beginWeightedSearch, createWeightedSearch, offerSteps, traceJumps } from './weighted-jps';

export type WeightedJpsPlus = BestFirst<WeightedTabledJumps, GoalTerrainEstimate, WideNodes, CalendarQueue>;

@unmanaged
@final
export class WeightedTabledJumps {
  /** Only its patterns are used. */
  lanes: JumpLanes;
  private table: JumpTable;
  private grid: Grid;
  private steps: StepList;
  private goal: u32;

  init(context: SearchContext, table: JumpTable, lanes: JumpLanes): void {
    this.lanes = lanes;
    this.table = table;
    this.grid = table.layer.grid;
    this.steps = context.scratch.steps();
    this.goal = context.query.goal;
  }

  prepare(_context: SearchContext): void {
    this.table.catchUp();
    this.lanes.catchUp();
  }

  @inline get nodeCount(): u32 {
    return this.grid.cellCount;
  }

  expand<Search>(search: Search, cell: u32): void {
    const layer = this.table.layer;
    if (!layer.isOpen(cell)) return;
    const cost = search.nodes.costAt(cell);
    const pattern = this.patternAt(cell);
    if (pattern.hasCustomSteps || pattern.crossing) {
      offerSteps(search, layer, this.steps, cell, cost, false);
      return;
    }
    const arrival = search.nodes.arrivalAt(cell);
    for (let moves = arrival === NO_DIRECTION ? layer.movesAt(cell) : pattern.after(arrival); moves; moves &= moves - 1)
      this.jump(search, cell, cost, ctz(moves));
  }

  trace(nodes: WideNodes, cell: u32, path: List<u32>): void {
    traceJumps(this.grid, nodes, cell, path);
  }

  @inline private jump<Search>(search: Search, cell: u32, cost: f64, direction: u32): void {
    let steps = this.table.jumpAt(cell, direction);
    const toLine = this.stepsToGoalLine(cell, direction);
    if (toLine > 0 && toLine <= abs(steps)) steps = toLine;
    if (steps <= 0) return;
    const next = cell + steps * this.grid.offset(direction);
    const pattern = this.patternAt(next);
    const stepCost = Direction.isDiagonal(direction) ? pattern.diagonalCost : pattern.straightCost;
    if (pattern.after(direction) || pattern.hasCustomSteps || next === this.goal)
      search.offer(next, cost + <f64>steps * stepCost, cell, direction);
  }

  /** How many steps take a straight jump to the goal, or a sweep into line with it. It is at most 0 if none do. */
  @inline private stepsToGoalLine(cell: u32, direction: u32): i32 {
    const toColumn = this.grid.columnOf(this.goal) - this.grid.columnOf(cell);
    const toRow = this.grid.rowOf(this.goal) - this.grid.rowOf(cell);
    const across = toColumn * Direction.dx(direction);
    const along = toRow * Direction.dy(direction);
    if (Direction.isDiagonal(direction)) return min(across, along);
    return direction >= this.table.firstSweep || !toColumn || !toRow ? across + along : 0;
  }

  private patternAt(cell: u32): Pattern {
    const patterns = this.lanes.patterns;
    const entry = patterns.entryAt(cell);
    return patterns.patternOf(entry & PATTERN_MASK ? entry : this.lanes.resolve(cell));
  }
}

export function beginWeightedJpsPlus(
  context: SearchContext,
  table: JumpTable,
  lanes: JumpLanes,
  metric: Metric,
): WeightedJpsPlus {
  const search = createWeightedSearch<WeightedJpsPlus>(context, metric);
  search.expander.init(context, table, lanes);
  search.heuristic.init(context, metric);
  return beginWeightedSearch(search);
}
