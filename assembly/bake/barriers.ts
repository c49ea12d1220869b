// The walls and ledges around a ground cell, as points on the level's real triangles. Positions are in the field's cells.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { EAST_SIDE, NORTH_SIDE, SOUTH_SIDE, WEST_SIDE } from '../domains/navmesh3d/mesh-tile';
import { Vec2 } from '../geometry/vec2';
import { BarrierProbe } from './barrier-probe';
import { GroundCell, GroundCells, PlacedCell } from './ground-cells';
import { BakeSettings } from './settings';
import { TileFaces } from './tile-faces';

@unmanaged
@final
export class Barriers {
  /** The points that `collect` has found. */
  nearby: Records<Vec2>;
  private ground: GroundCells;
  private probe: BarrierProbe;
  /** The square of the distance within which cells are looked at. */
  private squaredReach: i32;
  /** The points of all cells that have been probed. Each cell's list ends with a point at Infinity. */
  private points: Records<Vec2>;
  /** For each cell, the offset of its first point or 0, and the number of the last flood that has reached it. */
  private firstPoints: List<u32>;
  private floodNumbers: List<u32>;
  private floodCount: u32;
  private flooded: Records<PlacedCell>;

  static create(scope: AllocationScope, settings: BakeSettings, ground: GroundCells, faces: TileFaces): Barriers {
    const barriers = scope.make<Barriers>();
    barriers.ground = ground;
    barriers.probe = BarrierProbe.create(scope, settings, ground, faces);
    barriers.squaredReach = <i32>((settings.exactRadius + 0.9) * (settings.exactRadius + 0.9));
    barriers.nearby = scope.records<Vec2>();
    barriers.points = scope.records<Vec2>();
    barriers.firstPoints = scope.list<u32>();
    barriers.floodNumbers = scope.list<u32>();
    barriers.flooded = scope.records<PlacedCell>();
    return barriers;
  }

  reset(): void {
    this.points.clear();
    this.floodCount = 0;
    this.ground.clearTable(this.firstPoints);
    this.ground.clearTable(this.floodNumbers);
  }

  /** Finds the points within the agent's radius of any part of a cell. It follows links, so other floors do not count. */
  collect(start: GroundCell, x: i32, y: i32): void {
    const ground = this.ground;
    const flooded = this.flooded;
    this.nearby.clear();
    flooded.clear();
    this.floodNumbers.set(ground.numberOf(ground.nowhere), ++this.floodCount);
    this.flood(start, x, y);
    for (let offset = flooded.first; offset < flooded.end; offset += flooded.size) {
      const cell = flooded.at(offset).cell;
      const cellX = flooded.at(offset).x;
      const cellY = flooded.at(offset).y;
      const dx = cellX - x;
      const dy = cellY - y;
      // A step adds twice its own part of dx or dy to the square of the distance, and 1.
      const spare = this.squaredReach - dx * dx - dy * dy - 1;
      if (ground.isAtEdge(cell)) this.addPointsOf(cell, cellX, cellY);
      if (2 * dx <= spare) this.flood(cell.neighbour(EAST_SIDE), cellX + 1, cellY);
      if (2 * dy <= spare) this.flood(cell.neighbour(NORTH_SIDE), cellX, cellY + 1);
      if (-2 * dx <= spare) this.flood(cell.neighbour(WEST_SIDE), cellX - 1, cellY);
      if (-2 * dy <= spare) this.flood(cell.neighbour(SOUTH_SIDE), cellX, cellY - 1);
    }
  }

  /** Returns the offset in `nearby` of the point that is nearest to a position, or 0 if there is none. */
  nearestTo(x: f64, y: f64): u32 {
    const nearby = this.nearby;
    let nearest: u32 = 0;
    let least = Infinity;
    for (let offset = nearby.first; offset < nearby.end; offset += nearby.size) {
      const point = nearby.at(offset);
      const square = (point.x - x) * (point.x - x) + (point.y - y) * (point.y - y);
      if (square >= least) continue;
      least = square;
      nearest = offset;
    }
    return nearest;
  }

  @inline private flood(cell: GroundCell, x: i32, y: i32): void {
    const number = this.ground.numberOf(cell);
    if (this.floodNumbers.at(number) === this.floodCount) return;
    this.floodNumbers.set(number, this.floodCount);
    this.flooded.at(this.flooded.add()).set(cell, x, y);
  }

  private addPointsOf(cell: GroundCell, x: i32, y: i32): void {
    const ground = this.ground;
    const points = this.points;
    const number = ground.numberOf(cell);
    if (!this.firstPoints.at(number)) {
      this.firstPoints.set(number, points.end);
      for (let side: u32 = 0; side < 4; side++)
        if (ground.endsAt(cell, x, y, side)) this.probe.addPoints(cell, x, y, side, points);
      points.at(points.add()).moveTo(Infinity, Infinity);
    }
    for (let offset = this.firstPoints.at(number); points.at(offset).x < Infinity; offset += points.size)
      this.nearby.at(this.nearby.add()).moveTo(points.at(offset).x, points.at(offset).y);
  }
}
