// The default searches of a grid with floors. They differ from those of the core only in their heuristic.
import { JumpLanes } from '../algorithms/jps/jump-lanes';
import {
  beginWeightedSearch,
  createWeightedSearch,
  stepWeightedSearch,
  WeightedJumps,
} from '../algorithms/jps/weighted-jps';
import { AllocationScope } from '../core/allocation-scope';
import { CalendarQueue } from '../core/calendar-queue';
import { GridLayer } from '../domains/grid/grid-layer';
import { FloorEstimate } from '../heuristics/floor-estimate';
import { StairIndex } from '../heuristics/stair-index';
import { BestFirst } from '../search/best-first';
import { Metric } from '../search/metric';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';
import { WeightedSteps } from '../search/weighted-steps';
import { WideNodes } from '../search/wide-nodes';

type FloorJps = BestFirst<WeightedJumps, FloorEstimate, WideNodes, CalendarQueue>;
type FloorAStar = BestFirst<WeightedSteps, FloorEstimate, WideNodes, CalendarQueue>;

export { createScope, disposeScope } from '../core/scope-exports';

export function createStairIndex(scope: AllocationScope, layer: GridLayer): StairIndex {
  return StairIndex.create(scope, layer);
}

export function beginFloorJumps(context: SearchContext, lanes: JumpLanes, index: StairIndex): FloorJps {
  const search = createWeightedSearch<FloorJps>(context, Metric.Natural);
  search.expander.init(context, lanes);
  search.heuristic.init(context, index);
  search.heuristic.reopens = true;
  return beginWeightedSearch(search);
}

export function stepFloorJumps(search: FloorJps, work: u32): Status {
  return stepWeightedSearch(search, work);
}

export function traceFloorJumps(search: FloorJps, cell: u32): bool {
  return search.traceTo(cell);
}

export function beginFloorAStar(context: SearchContext, index: StairIndex): FloorAStar {
  const layer = context.query.domain.layer;
  const search = createWeightedSearch<FloorAStar>(context, Metric.Natural);
  search.expander.init(layer, context.scratch.steps());
  search.heuristic.init(context, index);
  search.begin(search.nodes, context.scratch.calendarQueue(layer.usualRise), context.priorityLimit);
  return search;
}

export function stepFloorAStar(search: FloorAStar, work: u32): Status {
  return search.step(work);
}

export function traceFloorAStar(search: FloorAStar, cell: u32): bool {
  return search.traceTo(cell);
}
