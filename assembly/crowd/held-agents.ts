// A snapshot of the held agents, which routes treat as obstacles. Parked agents count too.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { none } from '../core/memory';
import { Records } from '../core/records';
import { Segment } from '../geometry/segments';
import { Vec2 } from '../geometry/vec2';
import { Vec3 } from '../geometry/vec3';
import { CrowdMode } from './agent';
import { Ground } from './ground/ground';
import { Spot } from './ground/places';
import { NeighbourGrid } from './neighbour-grid';
import { Population } from './population';

/** A line is tested in pieces of this many radii. */
const PIECE_LENGTH: f64 = 6;
/** A line may cut this fraction of the sum of the radii into a held agent, since an agent that leans on one does so too. */
const LEEWAY: f64 = 0.02;
/** Steering gets round a held agent by itself if there is this much room beside it, in diameters of the agent that walks. */
const ROOM_TO_PASS: f64 = 1.25;

@unmanaged
@final
export class HeldAgent extends Vec3 {
  radius: f64;
}

@unmanaged
@final
export class HeldAgents {
  /** The fraction of its line at which the last `findHit` met a held agent. */
  hitFraction: f64;
  discs: Records<HeldAgent>;
  /** Its items are offsets in `discs`. */
  private grid: NeighbourGrid;
  private population: Population;
  /** Working memory. */
  private spot: Spot;
  private normal: Vec2;

  static create(scope: AllocationScope, population: Population): HeldAgents {
    const held = scope.make<HeldAgents>();
    held.population = population;
    held.discs = scope.records<HeldAgent>();
    held.grid = NeighbourGrid.create(scope);
    held.spot = scope.make<Spot>();
    held.normal = scope.make<Vec2>();
    return held;
  }

  @inline get isEmpty(): bool {
    return this.discs.isEmpty;
  }

  takeSnapshot(): void {
    const agents = this.population.agents;
    const discs = this.discs;
    discs.clear();
    for (let id: u32 = 0; id < agents.length; id++) {
      const agent = agents.at(id);
      if (agent.mode === CrowdMode.Unused || !(agent.isHeld || agent.isParked) || !agent.isOnGround) continue;
      const disc = discs.at(discs.add());
      disc.copyFrom(agent);
      disc.radius = agent.radius;
    }
    this.index();
    this.population.heldVersion++;
  }

  /** Call it after `discs` has changed. */
  index(): void {
    const discs = this.discs;
    this.grid.discs.clear();
    for (let offset = discs.first; offset < discs.end; offset += discs.size)
      this.grid.add(offset, discs.at(offset).x, discs.at(offset).y, 0, 0, discs.at(offset).radius);
    this.grid.build();
  }

  /** The offsets of at least those within `range` of a point, on any floor. The list is valid until the next query. */
  findAround(point: Vec2, range: f64): List<u32> {
    return this.grid.findAround(point.x, point.y, range);
  }

  /** Returns a held agent that overlaps an agent of this radius at a point, or none. */
  findCover(point: Vec3, radius: f64): HeldAgent {
    const found = this.findAround(point, radius);
    for (let index: u32 = 0; index < found.length; index++) {
      const disc = this.discs.at(found.at(index));
      const isClose = disc.distanceTo(point.x, point.y) < (1 - LEEWAY) * (disc.radius + radius);
      if (isClose && this.population.isSameFloor(disc.z, point.z)) return disc;
    }
    return none<HeldAgent>();
  }

  /** Returns the offset of the first held agent that a disc runs into on a straight line, after the fraction `first`, or 0. */
  findHit(from: Vec3, to: Vec3, radius: f64, first: f64 = -1): u32 {
    if (this.isEmpty) return 0;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    const length = Segment.length(dx, dy);
    const pieceCount = ceil(length / (PIECE_LENGTH * max(radius, this.grid.maxRadius)));
    let hit: u32 = 0;
    this.hitFraction = Infinity;
    for (let piece = max(floor(first * pieceCount), 0.0); piece < pieceCount && !hit; piece++) {
      const middle = (piece + 0.5) / pieceCount;
      const found = this.grid.findAround(from.x + dx * middle, from.y + dy * middle, length / pieceCount / 2 + radius);
      for (let index: u32 = 0; index < found.length; index++) {
        const disc = this.discs.at(found.at(index));
        const foot = Segment.project(from, to, disc.x, disc.y);
        const fraction = Segment.clamp(foot);
        // A line that leads away from a held agent is never stopped by it.
        if (foot <= 0 || fraction <= first || fraction >= this.hitFraction || fraction > (piece + 1) / pieceCount)
          continue;
        if (disc.distanceTo(from.x + dx * fraction, from.y + dy * fraction) >= (1 - LEEWAY) * (disc.radius + radius))
          continue;
        if (!this.population.isSameFloor(disc.z, from.z + (to.z - from.z) * fraction)) continue;
        hit = found.at(index);
        this.hitFraction = fraction;
      }
    }
    return hit;
  }

  /**
   * Whether a leg of a route runs into held agents that steering alone may not get round, because they stand close to a wall or to
   * each other. One that stands on the end of the route does not count.
   */
  blocks(ground: Ground, from: Vec3, to: Vec3, end: Vec3): bool {
    for (let hit = this.findHit(from, to, ground.radius); hit; ) {
      const disc = this.discs.at(hit);
      const fraction = this.hitFraction;
      if (disc.distanceTo(end.x, end.y) >= disc.radius + ground.radius && !this.standsAlone(ground, disc)) return true;
      hit = this.findHit(from, to, ground.radius, fraction);
    }
    return false;
  }

  private standsAlone(ground: Ground, disc: HeldAgent): bool {
    const room = disc.radius + 2 * ROOM_TO_PASS * ground.radius;
    const found = this.findAround(disc, room);
    for (let index: u32 = 0; index < found.length; index++) {
      const other = this.discs.at(found.at(index));
      const isClose = other !== disc && other.distanceTo(disc.x, disc.y) < room + other.radius;
      if (isClose && this.population.isSameFloor(disc.z, other.z)) return false;
    }
    const limit = room - ground.radius;
    this.spot.copyFrom(disc);
    return ground.locate(this.spot) && ground.wallDistance(this.spot, limit, this.normal) >= limit;
  }
}
