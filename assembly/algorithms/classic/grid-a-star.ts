// A* on a grid of squares or hexes. With `Metric.Zero` for its heuristic it is Dijkstra's algorithm.
//
// Guarantee: a cheapest path. With a weight above 1, a path that costs at most that many times as much. Needs: nothing.
// Papers: Dijkstra (1959); Hart, Nilsson and Raphael (1968); Pohl (1970) for the weight.
// Departure: where all cells cost the same and the heuristic is consistent, steps that only reorder a path are not
// generated (see SuccessorTable). Nodes still come off the open list one cell at a time, in order of f.

import { BucketQueue } from '../../core/bucket-queue';
import { CalendarQueue } from '../../core/calendar-queue';
import { exists } from '../../core/memory';
import { LEAVING } from '../../domains/edge-table';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Shape } from '../../domains/space';
import { CellDistance } from '../../heuristics/cell-distance';
import { Estimate } from '../../heuristics/estimate';
import { GridEstimate } from '../../heuristics/grid-estimate';
import { BestFirst, createSearch } from '../../search/best-first';
import { CompactNodes } from '../../search/compact-nodes';
import { Metric } from '../../search/metric';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { STRAIGHT_UNITS, UniformSteps } from '../../search/uniform-steps';
import { WeightedSteps } from '../../search/weighted-steps';
import { WideNodes } from '../../search/wide-nodes';

// The loop is compiled three times. Uniform grids use integer costs, and other grids use real ones. "ToCell" is the faster
// case of a single goal and a consistent metric of columns and rows. "ToAny" serves every other query.
type UniformToCell = BestFirst<UniformSteps, CellDistance<i64>, CompactNodes, BucketQueue>;
type UniformToAny = BestFirst<UniformSteps, Estimate<GridLayer>, CompactNodes, CalendarQueue>;
type Weighted = BestFirst<WeightedSteps, GridEstimate, WideNodes, CalendarQueue>;

@unmanaged
@final
export class GridAStar {
  // Exactly one of these is set.
  private uniformToCell: UniformToCell;
  private uniformToAny: UniformToAny;
  private weighted: Weighted;

  static begin(context: SearchContext, metric: Metric, weight: f64): GridAStar {
    const query = context.query;
    const layer = query.domain.layer;
    const shape = layer.shape;
    const canPrune =
      weight <= 1 && (shape === Shape.FourWay || (shape === Shape.EightWay && metric !== Metric.Manhattan));
    const isToCell = query.isPointToPoint && canPrune && weight === 1 && metric !== Metric.Euclidean;
    const aStar = context.scratch.make<GridAStar>();
    if (layer.isUniform && !context.hasStepCost) aStar.beginUniform(context, metric, weight, isToCell, canPrune);
    else aStar.beginWeighted(context, metric, weight, isToCell);
    return aStar;
  }

  /**
   * For one goal, on a grid with even costs and `diagonalCost: 1`. Pruning needs a diagonal step to cost more than a straight one,
   * so it costs one unit more here. That picks a path with the fewest steps, as long as those units add up to less than a step.
   * So the search ends with `Status.Limit` at STRAIGHT_UNITS steps, and another must take over.
   */
  static beginFewestSteps(context: SearchContext): GridAStar {
    const aStar = context.scratch.make<GridAStar>();
    aStar.beginUniform(context, Metric.Natural, 1, true, true);
    aStar.uniformToCell.limit = min(aStar.uniformToCell.limit, <f64>(STRAIGHT_UNITS * STRAIGHT_UNITS));
    return aStar;
  }

  step(work: u32): Status {
    if (exists(this.uniformToCell)) return this.uniformToCell.step(work);
    if (exists(this.uniformToAny)) return this.uniformToAny.step(work);
    return this.weighted.step(work);
  }

  /** See `BestFirst.traceTo`. The query must have `tracksClosest` or `visitsAllGoals`. */
  traceTo(cell: u32): bool {
    return exists(this.uniformToAny) ? this.uniformToAny.traceTo(cell) : this.weighted.traceTo(cell);
  }

  private beginUniform(context: SearchContext, metric: Metric, weight: f64, isToCell: bool, isPruned: bool): void {
    const layer = context.query.domain.layer;
    const scratch = context.scratch;
    const nodes = scratch.compactNodes();
    context.explored.setCompact(nodes, metric, layer.costs.of(layer.costs.cheapest) / <f64>STRAIGHT_UNITS);
    const limit = context.priorityLimit * max(weight, 1.0);
    if (isToCell) {
      const search = createSearch<UniformToCell>(context);
      search.expander.init(layer, isPruned);
      const diagonal = <i64>search.expander.diagonalUnits;
      search.heuristic.init(layer.grid, context.query.goal, metric, <i64>STRAIGHT_UNITS, diagonal);
      search.begin(nodes, scratch.bucketQueue(), limit);
      this.uniformToCell = search;
    } else {
      const search = createSearch<UniformToAny>(context);
      search.expander.init(layer, isPruned);
      const diagonal = <f64>search.expander.diagonalUnits;
      search.heuristic.initScaled(context, metric, weight, <f64>STRAIGHT_UNITS, diagonal, LEAVING);
      search.begin(nodes, scratch.calendarQueue(2.0 * diagonal), limit);
      this.uniformToAny = search;
    }
  }

  private beginWeighted(context: SearchContext, metric: Metric, weight: f64, isToCell: bool): void {
    const layer = context.query.domain.layer;
    const scratch = context.scratch;
    const search = createSearch<Weighted>(context);
    const nodes = scratch.wideNodes();
    context.explored.setWide(nodes, metric);
    search.expander.init(layer, scratch.steps(), context.query.side);
    search.heuristic.init(context, metric, weight, isToCell);
    search.begin(nodes, scratch.calendarQueue(layer.usualRise), context.priorityLimit * max(weight, 1.0));
    this.weighted = search;
  }
}
