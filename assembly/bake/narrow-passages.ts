// Keeps open the doors, corridors and planks that erosion by whole cells would close, although the agent fits.
//
// The voxels show where such a passage may be: along a ridge of the clearance that is about as high as the radius. The cells around
// such a ridge are then measured against the real triangles. A cell is kept if the agent's centre can be somewhere in it, and it
// does not lie in a gap that is narrower than the agent.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Side } from '../domains/navmesh3d/mesh-tile';
import { Vec2 } from '../geometry/vec2';
import { Barriers } from './barriers';
import { GroundCell, GroundCells, IN_PASSAGE, PlacedCell, STRAIGHT_STEP } from './ground-cells';
import { isOnRidge, isSaddleOrTop, leadsBothWays } from './ridges';
import { BakeSettings, TILE_CELLS } from './settings';

/** A gap must be this many cells wider than the agent. That covers the spacing of the points that stand for its walls. */
const SPARE_WIDTH: f64 = 0.1;
/** With more cells than this in the radius, a cell is small beside the agent, and measuring would take long. */
const MAX_RADIUS: f64 = 16;

enum Room {
  Enough = 0,
  NearWall = 1,
  InGap = 2,
}

@unmanaged
@final
export class NarrowPassages {
  private settings: BakeSettings;
  private ground: GroundCells;
  private barriers: Barriers;
  /** The cells to measure. The necks come first. */
  private queue: Records<PlacedCell>;
  private isQueued: List<u32>;
  private open: List<GroundCell>;
  /** The cells along the middle of a passage that is just wide enough have at least this clearance, wherever the grid lies. */
  private leastClearance: u32;

  static create(
    scope: AllocationScope,
    settings: BakeSettings,
    ground: GroundCells,
    barriers: Barriers,
  ): NarrowPassages {
    const passages = scope.make<NarrowPassages>();
    passages.settings = settings;
    passages.ground = ground;
    passages.barriers = barriers;
    passages.queue = scope.records<PlacedCell>();
    passages.isQueued = scope.list<u32>();
    passages.open = scope.list<GroundCell>();
    passages.leastClearance = <u32>max(ceil(1.88 * settings.exactRadius - 1.2), <f64>STRAIGHT_STEP);
    return passages;
  }

  /** Sets the clearance of the cells to keep to `IN_PASSAGE`. Call it before the ground is eroded. */
  mark(): void {
    const queue = this.queue;
    const open = this.open;
    if (!this.settings.radius || this.settings.radius > MAX_RADIUS) return;
    this.findNecks();
    const necksEnd = queue.end;
    for (let offset = queue.first; offset < queue.end; offset += queue.size) {
      const place = queue.at(offset);
      // A cell that does not touch the tile only leads the search there.
      const isMeasured = this.distanceFromTile(place.x, place.y) <= 1;
      const room = isMeasured ? this.roomIn(place.cell, place.x, place.y) : Room.Enough;
      if (isMeasured && room === Room.Enough) open.push(place.cell);
      // The real middle of a passage may lie in the cell beside the neck.
      if (room === Room.Enough || (room === Room.NearWall && offset < necksEnd))
        this.enqueueAround(place.cell, place.x, place.y);
    }
    while (open.length) open.pop().clearance = IN_PASSAGE;
  }

  private findNecks(): void {
    const ground = this.ground;
    const count = ground.field.side;
    this.queue.clear();
    for (let index = ground.band.length; index; index--) {
      const cell = ground.band.at(index - 1);
      if (cell.clearance < this.leastClearance) continue;
      const x = <i32>cell.column % count;
      const y = <i32>cell.column / count;
      if (this.isNeck(cell, x, y)) this.enqueue(cell, x, y);
    }
  }

  /** Outside the tile any ridge counts, because its narrowest place may lie beyond the field. Both tiles must keep the same cells. */
  @inline private isNeck(cell: GroundCell, x: i32, y: i32): bool {
    const distance = this.distanceFromTile(x, y);
    if (distance > <i32>this.settings.radius) return isOnRidge(cell);
    return (isSaddleOrTop(cell) || (distance > 0 && isOnRidge(cell))) && leadsBothWays(cell);
  }

  @inline private distanceFromTile(x: i32, y: i32): i32 {
    const border = <i32>this.settings.border;
    return max(border - min(x, y), max(x, y) - (border + TILE_CELLS - 1));
  }

  /** Follows a passage along its ridge, and from there uphill to the ground that erosion leaves. */
  private enqueueAround(cell: GroundCell, x: i32, y: i32): void {
    const least = isOnRidge(cell) ? max(this.leastClearance - 1, STRAIGHT_STEP) : cell.clearance + 1;
    for (let side: u32 = 0; side < 4; side++) {
      const next = cell.neighbour(side);
      if (next.clearance >= least && next.clearance < this.ground.neededClearance)
        this.enqueue(next, x + Side.dx(side), y + Side.dy(side));
    }
  }

  private enqueue(cell: GroundCell, x: i32, y: i32): void {
    if (this.distanceFromTile(x, y) > <i32>this.settings.radius + 1) return;
    if (this.queue.isEmpty) {
      this.barriers.reset();
      this.ground.clearTable(this.isQueued);
    }
    if (this.isQueued.at(this.ground.numberOf(cell))) return;
    this.isQueued.set(this.ground.numberOf(cell), 1);
    this.queue.at(this.queue.add()).set(cell, x, y);
  }

  private roomIn(cell: GroundCell, x: i32, y: i32): Room {
    const barriers = this.barriers;
    const centreX = <f64>x + 0.5;
    const centreY = <f64>y + 0.5;
    barriers.collect(cell, x, y);
    const offset = barriers.nearestTo(centreX, centreY);
    if (!offset) return Room.Enough;
    const nearest = barriers.nearby.at(offset);
    if (this.isInGap(nearest, centreX, centreY)) return Room.InGap;
    const distance = nearest.distanceTo(centreX, centreY);
    const halfWidth = (0.5 * (abs(nearest.x - centreX) + abs(nearest.y - centreY))) / distance;
    return distance + halfWidth > this.settings.exactRadius ? Room.Enough : Room.NearWall;
  }

  /** Whether a line that is too short for the agent leads through a cell, from its nearest point or that point's opposite. */
  private isInGap(nearest: Vec2, x: f64, y: f64): bool {
    const nearby = this.barriers.nearby;
    let opposite = nearest;
    let least = Infinity;
    for (let offset = nearby.first; offset < nearby.end; offset += nearby.size) {
      const point = nearby.at(offset);
      if ((point.x - x) * (nearest.x - x) + (point.y - y) * (nearest.y - y) >= 0) continue;
      if (this.closesCell(nearest, point, x, y)) return true;
      if (point.distanceTo(x, y) >= least) continue;
      least = point.distanceTo(x, y);
      opposite = point;
    }
    for (let offset = nearby.first; offset < nearby.end && opposite !== nearest; offset += nearby.size)
      if (this.closesCell(opposite, nearby.at(offset), x, y)) return true;
    return false;
  }

  /** x and y are the cell's centre. */
  @inline private closesCell(one: Vec2, other: Vec2, x: f64, y: f64): bool {
    const width = 2 * this.settings.exactRadius + SPARE_WIDTH;
    const dx = other.x - one.x;
    const dy = other.y - one.y;
    const isBetween = (one.x - x) * (other.x - x) + (one.y - y) * (other.y - y) < 0;
    const aside = abs(dx * (y - one.y) - dy * (x - one.x));
    return isBetween && dx * dx + dy * dy < width * width && aside <= 0.5 * (abs(dx) + abs(dy));
  }
}
