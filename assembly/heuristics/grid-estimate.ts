import { exists } from '../core/memory';
import { GridLayer } from '../domains/grid/grid-layer';
import { Metric } from '../search/metric';
import { SearchContext } from '../search/search-context';
import { CellDistance } from './cell-distance';
import { Estimate } from './estimate';

/** The heuristic for a grid with any costs. It is the general `Estimate`, or the faster `CellDistance` where that is enough. */
@unmanaged
@final
export class GridEstimate {
  // Exactly one of these is set.
  toCell: CellDistance<f64>;
  private toAny: Estimate<GridLayer>;

  /** `mayUseCellDistance` says that the metric and the weight allow it. The query and the map must allow it too. */
  init(context: SearchContext, metric: Metric, weight: f64, mayUseCellDistance: bool): void {
    const query = context.query;
    const layer = query.domain.layer;
    if (mayUseCellDistance && query.isPointToPoint && layer.shortcuts.list.isEmpty && !layer.grid.wraps) {
      this.toCell = context.scratch.make<CellDistance<f64>>();
      this.toCell.init(layer.grid, query.goal, metric, layer.straightBound, layer.diagonalBound);
    } else {
      this.toAny = context.scratch.make<Estimate<GridLayer>>();
      this.toAny.init(context, metric, weight, query.side);
    }
  }

  @inline priority(cell: u32, cost: f64): f64 {
    return exists(this.toCell) ? this.toCell.priority(cell, cost) : this.priorityToAny(cell, cost);
  }

  @inline isGoal(cell: u32, cost: f64): bool {
    return exists(this.toCell) ? this.toCell.isGoal(cell, cost) : this.toAny.isGoal(cell, cost);
  }

  @inline get reopens(): bool {
    return false;
  }

  private priorityToAny(cell: u32, cost: f64): f64 {
    return this.toAny.priority(cell, cost);
  }
}
