import { TILE_UNITS } from '../domains/navmesh3d/sheet';

/** The side of a tile, in cells. */
export const TILE_CELLS: i32 = 64; // Shared with TypeScript.
export const UNITS_PER_CELL: i32 = TILE_UNITS / TILE_CELLS;

/** The baker measures x and y in cells, and heights in world units. JavaScript writes these fields, in this order. */
@unmanaged
@final
export class BakeSettings {
  cellSize: f64;
  cellHeight: f64;
  /** The agent's radius, in whole cells, and in cells without rounding. */
  radius: f64;
  exactRadius: f64;
  agentHeight: f64;
  maxClimb: f64;
  /** The cosine of the steepest walkable slope. */
  minUpness: f64;
  maxDrop: f64;
  /** In cells. */
  maxJump: f64;
  /** The cells around a tile that are baked with it, because they decide what is walkable in the tile. */
  border: f64;

  /** Heights that differ by no more than this count as equal. */
  @inline get slack(): f64 {
    return this.cellHeight / 16;
  }

  /** The largest difference in height between two neighbouring cells of ground, on a step or on a slope. */
  get maxStep(): f64 {
    const tangent = sqrt(1 - this.minUpness * this.minUpness) / this.minUpness;
    return max(this.maxClimb, min(tangent * this.cellSize, this.agentHeight)) + this.slack;
  }

  /** The same with room for the errors of approximate heights. */
  get maxRise(): f64 {
    return this.maxStep - this.slack + this.cellHeight;
  }
}
