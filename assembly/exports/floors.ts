// The default searches of a grid with floors. Their heuristic knows where the stairs are.
import { JumpLanes } from '../algorithms/jps/jump-lanes';
import { stepScannedJumps } from '../algorithms/jps/jump-point-search';
import { StairJumps } from '../algorithms/jps/stair-jumps';
import {
  beginWeightedSearch,
  createWeightedSearch,
  givingUpAtInexactSums,
  stepWeightedSearch,
  WeightedJumps,
} from '../algorithms/jps/weighted-jps';
import { AllocationScope } from '../core/allocation-scope';
import { CalendarQueue } from '../core/calendar-queue';
import { exists } from '../core/memory';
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
type StairJps = BestFirst<StairJumps, FloorEstimate, WideNodes, CalendarQueue>;
type FloorAStar = BestFirst<WeightedSteps, FloorEstimate, WideNodes, CalendarQueue>;

/** Exactly one of the two is set. */
@unmanaged
@final
class FloorJumps {
  uniform: StairJps;
  weighted: FloorJps;
}

export { createScope, disposeScope } from '../core/scope-exports';

export function createStairIndex(scope: AllocationScope, layer: GridLayer): StairIndex {
  return StairIndex.create(scope, layer);
}

export function beginFloorJumps(context: SearchContext, lanes: JumpLanes, index: StairIndex): FloorJumps {
  const jumps = context.scratch.make<FloorJumps>();
  if (context.query.isPointToPoint && StairJumps.serves(lanes.layer))
    jumps.uniform = beginWithStairs<StairJps>(context, lanes, index);
  else jumps.weighted = beginWithStairs<FloorJps>(context, lanes, index);
  return jumps;
}

function beginWithStairs<Search>(context: SearchContext, lanes: JumpLanes, index: StairIndex): Search {
  const search = createWeightedSearch<Search>(context, Metric.Natural);
  search.expander.init(context, lanes);
  search.heuristic.init(context, index);
  search.heuristic.reopens = true;
  return beginWeightedSearch(search);
}

export function stepFloorJumps(jumps: FloorJumps, work: u32): Status {
  if (exists(jumps.weighted)) return stepWeightedSearch(jumps.weighted, work);
  return givingUpAtInexactSums(jumps.uniform, stepScannedJumps(jumps.uniform, work));
}

/** The query must have `tracksClosest` or `visitsAllGoals`. */
export function traceFloorJumps(jumps: FloorJumps, cell: u32): bool {
  return jumps.weighted.traceTo(cell);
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
