// A disc on a grid: where it fits, and how it moves. Positions are in world coordinates.

import { Vec2 } from '../../geometry/vec2';
import { followCentre } from './grid-centre-line';
import { Contact, distanceToWalls, sweepDisc } from './grid-sweep';
import { GridWalls } from './grid-walls';
import { Spot } from './places';

/** A step may take a disc into a wall by this fraction of its radius. That lets it pass a gap of exactly its own width. */
const STEP_TOLERANCE: f64 = 1.0 / 16384.0;
/** All tests allow twice as much, so they accept every position that steps lead to. */
export const CORE: f64 = 1 - 2 * STEP_TOLERANCE;
/** A smaller disc is treated as this large, so that the tolerance stays far above the rounding of coordinates. */
export const MIN_RADIUS: f64 = 1.0e-4;
/** Entering a gap of the disc's own width takes several slides, from one corner to the other. */
const MAX_SLIDES: i32 = 8;
/** A step ends once its rest makes less than this fraction of the progress that was asked for. */
const MIN_PROGRESS: f64 = 1.0e-6;

@unmanaged
export class GridDisc {
  radius: f64;
  walls: GridWalls;
  /** Working memory, which all discs of a map share. */
  contact: Contact;

  fitsAt(x: f64, y: f64): bool {
    const walls = this.walls;
    const cell = walls.openCellUnder(x, y);
    if (!cell) return false;
    const core = this.radius * CORE;
    if (<f64>walls.clearanceOf(cell) >= core) return true;
    return this.distanceToWall(x, y, core) >= core;
  }

  /** The distance from a point in an open cell to the nearest wall, up to `limit`. `contact` gets the direction away from that wall. */
  @inline distanceToWall(x: f64, y: f64, limit: f64): f64 {
    return distanceToWalls(this.walls, x - this.walls.left, y - this.walls.top, limit, this.contact);
  }

  /** Puts a spot at a position where the disc fits. */
  @inline place(spot: Spot, x: f64, y: f64): void {
    spot.set(x, y, 0);
    spot.cell = this.walls.cellUnder(x, y);
  }

  locate(spot: Spot): bool {
    if (!this.fitsAt(spot.x, spot.y)) return false;
    this.place(spot, spot.x, spot.y);
    return true;
  }

  @inline move(spot: Spot, dx: f64, dy: f64, normal: Vec2): bool {
    const walls = this.walls;
    const x = spot.x + dx;
    const y = spot.y + dy;
    const cell = walls.cellUnder(x, y);
    const hasRoom = <f64>walls.clearanceOf(<u32>spot.cell) >= this.radius + abs(dx) + abs(dy);
    if (!hasRoom || (walls.hasOneWaySteps && cell !== <u32>spot.cell)) return this.slide(spot, dx, dy, normal);
    spot.moveTo(x, y);
    spot.cell = cell;
    return false;
  }

  /** Like `move`, for a step of any length. */
  slide(spot: Spot, dx: f64, dy: f64, normal: Vec2): bool {
    const walls = this.walls;
    const contact = this.contact;
    const gap = this.radius * STEP_TOLERANCE;
    let restX = dx;
    let restY = dy;
    let hasMetWall = false;
    for (let count = 0; count < MAX_SLIDES; count++) {
      const x = spot.x;
      const y = spot.y;
      sweepDisc(walls, x - walls.left, y - walls.top, restX, restY, this.radius, this.radius - gap, contact);
      let fraction = contact.fraction < 1 ? contact.fraction : 1.0;
      if (walls.hasOneWaySteps) {
        if (followCentre(walls, x, y, x + fraction * restX, y + fraction * restY, gap, contact) === Infinity)
          fraction *= contact.fraction;
      }
      spot.moveTo(x + fraction * restX, y + fraction * restY);
      if (fraction === 1) break;
      const isWedged = hasMetWall && fraction === 0;
      hasMetWall = true;
      normal.moveTo(contact.x, contact.y);
      const along = (restY * contact.x - restX * contact.y) * (1 - fraction);
      restX = -along * contact.y;
      restY = along * contact.x;
      if (isWedged || restX * dx + restY * dy <= MIN_PROGRESS * (dx * dx + dy * dy)) break;
    }
    spot.cell = walls.cellUnder(spot.x, spot.y);
    return hasMetWall;
  }

  cast(spot: Spot, x: f64, y: f64): f64 {
    if (!this.walls.openCellUnder(spot.x, spot.y)) return Infinity;
    const cost = this.costOfWalk(spot.x, spot.y, x, y);
    if (cost === Infinity) {
      const contact = this.contact;
      let fraction = contact.fraction;
      if (this.walls.hasOneWaySteps) {
        const endX = spot.x + fraction * (x - spot.x);
        const endY = spot.y + fraction * (y - spot.y);
        if (followCentre(this.walls, spot.x, spot.y, endX, endY, this.radius * STEP_TOLERANCE, contact) === Infinity)
          fraction *= contact.fraction;
      }
      x = spot.x + fraction * (x - spot.x);
      y = spot.y + fraction * (y - spot.y);
    }
    this.place(spot, x, y);
    return cost;
  }

  /** The cost of a straight walk from a position where the disc fits, or Infinity if it is stopped. */
  costOfWalk(x: f64, y: f64, toX: f64, toY: f64): f64 {
    const walls = this.walls;
    const radius = this.radius;
    const dx = toX - x;
    const dy = toY - y;
    sweepDisc(walls, x - walls.left, y - walls.top, dx, dy, radius, radius * CORE, this.contact);
    if (this.contact.fraction < 1) return Infinity;
    const length = sqrt(dx * dx + dy * dy);
    if (walls.isPlain) return length * walls.lowestRate;
    const rate = followCentre(walls, x, y, toX, toY, radius * STEP_TOLERANCE, this.contact);
    return rate < Infinity ? length * rate : Infinity;
  }

  @inline wallDistance(spot: Spot, limit: f64, normal: Vec2): f64 {
    const walls = this.walls;
    const reach = this.radius + limit;
    if (<f64>walls.clearanceOf(<u32>spot.cell) >= reach) return limit;
    const distance = distanceToWalls(walls, spot.x - walls.left, spot.y - walls.top, reach, normal);
    if (distance >= reach) return limit;
    return distance > this.radius ? distance - this.radius : 0.0;
  }
}
