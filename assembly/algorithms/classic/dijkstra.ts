// Dijkstra's algorithm with no goal: lists every node within a cost of the start.
// To a goal, the library runs it as A* with a heuristic of zero: see grid-a-star.ts and graph-a-star.ts.
//
// Guarantee: each node's cost is that of a cheapest path. Needs: nothing. Paper: Dijkstra (1959). No departures.

import { CalendarQueue } from '../../core/calendar-queue';
import { List } from '../../core/list';
import { LEAVING } from '../../domains/edge-table';
import {
  EAST,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  WEST,
} from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { StepList } from '../../domains/step-list';
import { BestFirst, createSearch } from '../../search/best-first';
import { ListedSteps } from '../../search/listed-steps';
import { Metric } from '../../search/metric';
import { SearchContext } from '../../search/search-context';
import { WideNodes } from '../../search/wide-nodes';

/** A node or a path that costs exactly `maxCost` is within that limit, however its sum was rounded. */
export const COST_TOLERANCE: f64 = 1 + 1.0e-12; // Shared with TypeScript.

/** A heuristic of zero, which records each node as it is expanded and never reports a goal. */
@unmanaged
@final
class Collector {
  found: StepList;

  @inline priority(_node: u32, cost: f64): f64 {
    return cost;
  }

  @inline isGoal(node: u32, cost: f64): bool {
    this.found.add(node, cost);
    return false;
  }

  @inline get reopens(): bool {
    return false;
  }
}

/** The expander for a grid. It computes the costs of ordinary steps itself, and drops those that end out of range. */
@unmanaged
@final
export class StepsInRange {
  private layer: GridLayer;
  private listed: ListedSteps<GridLayer>;

  initFor(context: SearchContext): void {
    this.layer = context.query.domain.layer;
    this.listed = context.scratch.make<ListedSteps<GridLayer>>();
    this.listed.initFor(context);
  }

  @inline get nodeCount(): u32 {
    return this.layer.nodeCount;
  }

  @inline expand<Search>(search: Search, cell: u32): void {
    const layer = this.layer;
    const grid = layer.grid;
    if (grid.overrides.changesStepCosts || layer.teleports.first(cell, LEAVING)) {
      this.expandListed(search, cell);
      return;
    }
    const cost = search.nodes.costAt(cell);
    const stride = grid.stride;
    const diagonal = grid.diagonalLength;
    // Which steps can improve anything is hard to predict, so all are tested first, without a branch.
    let useful =
      (this.isUseful(search, cell + 1, cost, 1) << EAST) |
      (this.isUseful(search, cell - 1, cost, 1) << WEST) |
      (this.isUseful(search, cell + stride, cost, 1) << SOUTH) |
      (this.isUseful(search, cell - stride, cost, 1) << NORTH) |
      (this.isUseful(search, cell + stride + 1, cost, diagonal) << SOUTH_EAST) |
      (this.isUseful(search, cell - stride - 1, cost, diagonal) << NORTH_WEST) |
      (this.isUseful(search, cell + stride - 1, cost, diagonal) << SOUTH_WEST) |
      (this.isUseful(search, cell - stride + 1, cost, diagonal) << NORTH_EAST);
    for (useful &= layer.movesAt(cell); useful; useful &= useful - 1) {
      const next = cell + grid.offset(ctz(useful));
      const total = cost + search.context.priceStep(cell, next, this.stepInto(next, grid.lengthOf(ctz(useful))));
      if (total <= search.limit && total < Infinity) search.offer(next, total, cell, 0);
    }
  }

  /** 1 if the map's cost for a step keeps it in range and improves the cell, and otherwise 0. */
  @inline private isUseful<Search>(search: Search, cell: u32, before: f64, length: f64): u32 {
    const total = before + this.stepInto(cell, length);
    return <u32>search.nodes.improves(cell, total) & <u32>(total <= search.limit);
  }

  @inline private stepInto(cell: u32, length: f64): f64 {
    return this.layer.costs.of(this.layer.grid.terrain.at(cell)) * length;
  }

  private expandListed<Search>(search: Search, cell: u32): void {
    this.listed.expand(search, cell);
  }

  trace(nodes: WideNodes, cell: u32, path: List<u32>): void {
    nodes.trace(cell, path);
  }
}

/** Returns up to `maxCount` nodes within the query's `maxCost` with their costs, the cheapest first. The list is a scratch lease. */
export function listReachable<Space, Expander>(context: SearchContext, maxCount: u32): StepList {
  const space = context.space<Space>();
  const scratch = context.scratch;
  const found = scratch.steps();
  if (!space.isOpen(context.query.start)) return found;
  const search = createSearch<BestFirst<Expander, Collector, WideNodes, CalendarQueue>>(context);
  search.expander.initFor(context);
  search.heuristic.found = found;
  context.explored.setWide(scratch.wideNodes(), Metric.Zero);
  search.begin(context.explored.wide, scratch.calendarQueue(space.usualRise), context.query.maxCost * COST_TOLERANCE);
  search.step(maxCount);
  return found;
}
