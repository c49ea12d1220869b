// A `GridEstimate` that is stronger for a goal in expensive terrain, such as a lake. A path must enter each square ring of cells round
// the goal, so it pays at least for the cheapest terrain of each. The estimate stays consistent.
import { List } from '../core/list';
import { exists } from '../core/memory';
import { GridLayer } from '../domains/grid/grid-layer';
import { Metric } from '../search/metric';
import { SearchContext } from '../search/search-context';
import { GridEstimate } from './grid-estimate';

/** No more rings than this are looked at. */
const MAX_RINGS: i32 = 32;

@unmanaged
@final
export class GoalTerrainEstimate {
  /** For each ring, what the steps into it and into those inside it cost at least, beyond what `plain` says. The goal is ring 0. */
  private surcharges: List<f64>;
  private plain: GridEstimate;

  init(context: SearchContext, metric: Metric): void {
    const query = context.query;
    const layer = query.domain.layer;
    this.plain = context.scratch.make<GridEstimate>();
    this.plain.init(context, metric, 1, true);
    this.surcharges = context.scratch.list<f64>();
    if (!exists(this.plain.toCell) || layer.grid.overrides.customCosts.count | layer.teleports.count) return;
    const cheapest = layer.straightBound;
    // A short search looks at few rings, so that the work here stays small beside its own.
    const limit = min(this.plain.toCell.ringOf(query.start) >> 3, MAX_RINGS);
    let total: f64 = 0;
    for (let ring = 0; ring < limit; ring++) {
      const surcharge = cheapestStepIntoRing(layer, query.goal, ring) - cheapest;
      if (!surcharge) return;
      total += surcharge;
      this.surcharges.push(total);
    }
  }

  priority(cell: u32, cost: f64): f64 {
    const surcharges = this.surcharges;
    const rings = surcharges.length ? min<u32>(this.plain.toCell.ringOf(cell), surcharges.length) : 0;
    return this.plain.priority(cell, rings ? cost + surcharges.at(rings - 1) : cost);
  }

  @inline isGoal(cell: u32, cost: f64): bool {
    return this.plain.isGoal(cell, cost);
  }

  /** It serves weighted jumps, which need that. See `beginWeightedSearch`. */
  @inline get reopens(): bool {
    return true;
  }
}

/** The lowest cost of a straight step into a cell that is `ring` columns or rows from the goal. */
function cheapestStepIntoRing(layer: GridLayer, goal: u32, ring: i32): f64 {
  let lowest = Infinity;
  for (let dy = -ring; dy <= ring; dy++) {
    for (let dx = -ring; dx <= ring; dx += abs(dy) === ring ? 1 : 2 * ring)
      lowest = min(lowest, layer.costs.step(layer.grid.terrain.at(layer.grid.shifted(goal, dx, dy)), false));
  }
  return lowest;
}
