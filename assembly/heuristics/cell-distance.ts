import { MoveRule } from '../domains/grid/directions';
import { Grid } from '../domains/grid/grid';
import { Metric } from '../search/metric';

/**
 * The distance heuristic for one goal on a square grid. The octile and Manhattan distances are both computed as
 * `perLong * max(dx, dy) + perShort * min(dx, dy)`.
 */
@unmanaged
@final
export class CellDistance<Cost extends number> {
  private grid: Grid;
  goal: u32;
  goalColumn: i32;
  goalRow: i32;
  private perLong: Cost;
  private perShort: Cost;
  private metric: Metric;

  /** `straight` and `diagonal` are the costs of the cheapest steps. The Euclidean metric needs real-valued costs. */
  init(grid: Grid, goal: u32, metric: Metric, straight: Cost, diagonal: Cost): void {
    this.grid = grid;
    this.goal = goal;
    this.metric = metric;
    this.goalColumn = grid.columnOf(goal);
    this.goalRow = grid.rowOf(goal);
    const isManhattan = metric === Metric.Manhattan || (metric === Metric.Natural && grid.rule === MoveRule.Never);
    this.perLong = metric === Metric.Zero ? <Cost>0 : straight;
    // Where a diagonal step is short, a straight line is longer than the steps along it.
    if (isFloat<Cost>() && metric === Metric.Euclidean && !grid.hasUsualDiagonal)
      this.perLong = <Cost>min(<f64>straight, <f64>diagonal / Math.SQRT2);
    this.perShort = metric === Metric.Zero || isManhattan ? this.perLong : <Cost>(diagonal - straight);
  }

  @inline priority(cell: u32, cost: Cost): Cost {
    const row = this.grid.rowOf(cell);
    const across = abs(<i32>(cell - row * this.grid.stride) - this.goalColumn);
    const along = abs(row - this.goalRow);
    if (isFloat<Cost>() && this.metric === Metric.Euclidean) {
      return <Cost>(<f64>cost + sqrt(<f64>across * <f64>across + <f64>along * <f64>along) * <f64>this.perLong);
    }
    return <Cost>(cost + <Cost>max(across, along) * this.perLong + <Cost>min(across, along) * this.perShort);
  }

  /** How many columns or rows a cell is from the goal, whichever is more. */
  ringOf(cell: u32): i32 {
    const row = this.grid.rowOf(cell);
    return max(abs(<i32>(cell - row * this.grid.stride) - this.goalColumn), abs(row - this.goalRow));
  }

  @inline isGoal(cell: u32, _cost: f64): bool {
    return cell === this.goal;
  }

  /**
   * Manhattan distance with diagonal steps is inconsistent, so it needs reopening. The other metrics are consistent:
   * with integer costs a closed node never improves, and returning true just skips the test. With real costs, rounding
   * errors could reopen nodes for no gain.
   */
  @inline get reopens(): bool {
    return isInteger<Cost>() || this.metric === Metric.Manhattan;
  }
}
