// Turns a flow field on a grid of squares into a direction at any position.
//
// Each cell has at most one horizontal and one vertical exit: a side behind which the cost is lower, and which costs little more to
// cross than the best step. The cell's vector is the fall in cost through its exits. Between the centres of cells those vectors are
// blended. The blend is then limited so that it always moves towards the exits, and never comes near another side from a distance.
// A point that follows it in steps of under a quarter of a cell therefore only ever enters cells of lower cost.
import { Direction, EAST, NO_DIRECTION, NORTH, SOUTH, WEST } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { FlowField } from './flow-field';

/** Within this distance of a side that is no exit, the direction does not lead towards it. */
const WALL_MARGIN: f64 = 0.25;
/** The blend keeps at least this share of the cell's own vector towards each exit. */
const MIN_PROGRESS: f64 = 0.1;
/** A line to a corner must be at least this steep against both of the cell's sides. */
const MIN_SLOPE: f64 = 0.05;
const ROUNDING: f64 = 1 + 1.0e-9;

@unmanaged
@final
export class FlowVectors {
  /** The result. JavaScript reads these two from memory. */
  x: f64;
  y: f64;
  private field: FlowField;
  private layer: GridLayer;

  /** Finds the unit vector at a position in a cell. Both fractions are from 0 to 1. The field must be up to date. */
  sample(field: FlowField, cell: u32, fractionX: f64, fractionY: f64): void {
    this.field = field;
    this.layer = field.domain.layer;
    this.x = this.y = 0;
    if (!field.table.hasPath(cell) || field.nextOf<GridLayer>(cell) === cell) return;
    if (this.findCellVector(cell)) this.blend(cell, fractionX, fractionY);
    else this.aimAtNext(cell, fractionX, fractionY);
    this.normalise();
  }

  private blend(cell: u32, fractionX: f64, fractionY: f64): void {
    const ownX = this.x;
    const ownY = this.y;
    let sumX: f64 = 0;
    let sumY: f64 = 0;
    for (let corner = 0; corner < 4; corner++) {
      const dx = corner & 1 ? (fractionX < 0.5 ? -1 : 1) : 0;
      const dy = corner & 2 ? (fractionY < 0.5 ? -1 : 1) : 0;
      const weight =
        (dx ? abs(fractionX - 0.5) : 1 - abs(fractionX - 0.5)) * (dy ? abs(fractionY - 0.5) : 1 - abs(fractionY - 0.5));
      const direction = Direction.of(dx, dy);
      const isJoined = (this.layer.moves.fullMaskAt(cell) >> direction) & 1;
      const hasVector = isJoined && this.findCellVector(this.layer.grid.neighbourOf(cell, direction));
      sumX += weight * (hasVector ? this.x : ownX);
      sumY += weight * (hasVector ? this.y : ownY);
    }
    this.x = limited(sumX, ownX, fractionX);
    this.y = limited(sumY, ownY, fractionY);
  }

  /** Sets the result to a cell's own vector. Returns false if it has no exit. */
  private findCellVector(cell: u32): bool {
    if (!this.field.table.hasPath(cell)) return false;
    const grid = this.layer.grid;
    const next = this.field.nextOf<GridLayer>(cell);
    const best = grid.directionBetween(cell, next, true);
    if (best === NO_DIRECTION) return false;
    const east = this.fallTowards(cell, EAST);
    const south = this.fallTowards(cell, SOUTH);
    const west = this.fallTowards(cell, WEST);
    const north = this.fallTowards(cell, NORTH);
    let across = east >= west ? EAST : WEST;
    let along = south >= north ? SOUTH : NORTH;
    let x = max(max(east, west), 0.0);
    let y = max(max(south, north), 0.0);
    if (!x && !y) {
      if (!Direction.isDiagonal(best)) return false;
      // Where a diagonal costs no more than a straight step, the cells beside it cost the same as this one.
      across = Direction.across(best);
      along = Direction.along(best);
      x = <f64>(<u32>(this.fallTowards(cell, across) === 0 && this.continues(cell, across, along)));
      y = <f64>(<u32>(this.fallTowards(cell, along) === 0 && this.continues(cell, along, across)));
    } else if (x && y && !(this.continues(cell, across, along) && this.continues(cell, along, across))) {
      // A point could otherwise step over the corner between the two exits.
      if (x >= y) y = 0;
      else x = 0;
    }
    this.x = x * <f64>Direction.dx(across);
    this.y = y * <f64>Direction.dy(along);
    return this.normalise();
  }

  /** Whether the neighbour in the direction `first` has an exit in the direction `second`. */
  private continues(cell: u32, first: u32, second: u32): bool {
    return this.fallTowards(this.layer.grid.neighbourOf(cell, first), second) > 0;
  }

  /** By how much the cost falls with a straight step. It is negative if the step is illegal, uphill or too dear. */
  private fallTowards(cell: u32, direction: u32): f64 {
    const layer = this.layer;
    const table = this.field.table;
    if (!((layer.moves.fullMaskAt(cell) >> direction) & 1)) return -1;
    const other = layer.grid.neighbourOf(cell, direction);
    const fall = table.costAt(cell) - table.costAt(other);
    if (fall < 0) return -1;
    const next = this.field.nextOf<GridLayer>(cell);
    if (other === next) return fall;
    if (layer.grid.directionBetween(cell, next, true) === NO_DIRECTION) return -1;
    const bestStep = table.costAt(cell) - table.costAt(next);
    return layer.costOfMove(cell, other, direction, true) - fall <= bestStep * ROUNDING ? fall : -1;
  }

  /**
   * For a cell with no exit. If its next step is a diagonal, a point that heads exactly for the corner passes through it into the
   * next cell. If it is a teleport, the point heads for the centre.
   */
  private aimAtNext(cell: u32, fractionX: f64, fractionY: f64): void {
    const direction = this.layer.grid.directionBetween(cell, this.field.nextOf<GridLayer>(cell), true);
    const dx = direction === NO_DIRECTION ? 0.0 : <f64>Direction.dx(direction);
    const dy = direction === NO_DIRECTION ? 0.0 : <f64>Direction.dy(direction);
    this.x = 0.5 * (1 + dx) - fractionX;
    this.y = 0.5 * (1 + dy) - fractionY;
    if (min(abs(this.x), abs(this.y)) < MIN_SLOPE * max(abs(this.x), abs(this.y))) {
      this.x = 0.5 - fractionX;
      this.y = 0.5 - fractionY;
    }
    if (this.x || this.y) return;
    this.x = dx ? dx : 1.0;
    this.y = dy;
  }

  /** Returns false for the zero vector. */
  private normalise(): bool {
    // The fall over a free step is so small that its square would be 0.
    const largest = max(abs(this.x), abs(this.y));
    if (!largest) return false;
    const x = this.x / largest;
    const y = this.y / largest;
    const length = sqrt(x * x + y * y);
    this.x = x / length + 0;
    this.y = y / length + 0;
    return true;
  }
}

/** Limits one component of a blend, given that of the cell's own vector. */
function limited(blend: f64, own: f64, fraction: f64): f64 {
  if (own) return own > 0 ? max(blend, MIN_PROGRESS * own) : min(blend, MIN_PROGRESS * own);
  const toSide = blend > 0 ? 1 - fraction : fraction;
  return blend * min(max((toSide - WALL_MARGIN) / (0.5 - WALL_MARGIN), 0.0), 1.0);
}
