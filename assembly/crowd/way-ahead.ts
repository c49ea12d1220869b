// Looks along an agent's route for agents that have stopped on it.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Vec3 } from '../geometry/vec3';
import { Agent, CrowdMode } from './agent';
import { Population } from './population';

/** An agent takes up a point of a route within this multiple of the sum of the two radii. */
const TAKEN_RANGE: f64 = 1.5;
/** Agents that clear the way do so at this fraction of their speed, and for this many seconds. */
const CLEARING_SPEED: f64 = 0.6;
const CLEARING_TIME: f64 = 1.5;
/** In seconds: how soon such an agent can be given a new direction, and how often neighbours may swap places. */
const REDIRECT_AFTER: f64 = 0.3;
const SWAP_INTERVAL: f64 = 1.5;
/** The way is cleared for at most this many diameters. */
const MAX_CLEARED: u32 = 40;
/** It is not cleared this near to its end, or groups with neighbouring goals would drive each other away in turn. */
const UNCLEARED_END: f64 = 10;

@unmanaged
@final
export class WayAhead {
  private population: Population;
  /** The point that is being looked at, the waypoint after it, and the distance to that. */
  private point: Vec3;
  private next: u32;
  private toNext: f64;
  /** The agents that take up the point. */
  private standing: List<Agent>;

  static create(scope: AllocationScope, population: Population): WayAhead {
    const way = scope.make<WayAhead>();
    way.population = population;
    way.point = scope.make<Vec3>();
    way.standing = scope.list<Agent>();
    return way;
  }

  /** Whether agents that have arrived, or are held, stand all along the rest of the route. */
  isTaken(agent: Agent): bool {
    for (this.begin(agent); this.advance(agent); ) {
      if (agent.route.at(this.next).remaining + this.toNext < agent.within) break;
      let isTaken = false;
      for (let index: u32 = 0; index < this.standing.length && !isTaken; index++) {
        const other = this.standing.at(index);
        const hasArrived = other.hasGoal && (agent.isCutOff || !other.isCutOff);
        isTaken = other.isHeld || (hasArrived && !other.isClearing(this.population.time));
      }
      if (!isTaken) return false;
    }
    return true;
  }

  /**
   * Makes the resting agents in front of an agent walk along its route, as far as they stand together. A crowd that fills a corridor
   * cannot step aside, and pushing only jams it in the next bend.
   */
  clear(agent: Agent): void {
    const time = this.population.time;
    if (this.isTaken(agent)) return;
    this.begin(agent);
    for (let count: u32 = 0; count < MAX_CLEARED && this.advance(agent) && this.standing.length; count++) {
      const corner = agent.route.at(this.next);
      if (corner.remaining + this.toNext < UNCLEARED_END * agent.diameter) return;
      const dx = (corner.x - this.point.x) / this.toNext;
      const dy = (corner.y - this.point.y) / this.toNext;
      for (let index: u32 = 0; index < this.standing.length && this.toNext > 0; index++) {
        const other = this.standing.at(index);
        const lead = (other.x - this.point.x) * dx + (other.y - this.point.y) * dy;
        // One that stands past the corner is left for the next leg. A larger agent has to go farther before it can turn.
        const isPast = lead >= this.toNext + 0.9 * other.radius - agent.radius;
        if (isPast || other.isHeld || other.clearsUntil > time + CLEARING_TIME - REDIRECT_AFTER) continue;
        if (agent.sharesGoalWith(other) || other.isTargetOf(agent)) continue;
        other.mode = CrowdMode.Resting;
        other.dropRoute();
        other.clearingX = CLEARING_SPEED * other.speed * dx;
        other.clearingY = CLEARING_SPEED * other.speed * dy;
        // Neighbours swap places in the order from time to time, since the first of two may be unable to go first.
        const swap = other.diameter * this.population.noise(other.id, <u32>(time / SWAP_INTERVAL));
        other.clearingPlace = corner.remaining + this.toNext - lead + swap;
        other.clearsUntil = time + CLEARING_TIME;
        other.disturbedAt = other.clearsUntil;
        other.calmTime = 0;
      }
    }
  }

  private begin(agent: Agent): void {
    this.point.copyFrom(agent);
    this.next = agent.next;
    this.toNext = agent.distanceTo(agent.cornerX, agent.cornerY);
  }

  /** Moves the point on by one diameter, and over any link. Returns false if it already was at the end. */
  private advance(agent: Agent): bool {
    const route = agent.route;
    const point = this.point;
    let stride = agent.diameter;
    if (this.toNext === 0 && this.next === route.last) return false;
    while (stride >= this.toNext && this.next < route.last) {
      if (route.at(this.next).startsLink) this.next += route.size;
      stride -= this.toNext;
      point.copyFrom(route.at(this.next));
      this.next = min(this.next + route.size, route.last);
      this.toNext = route.at(this.next).distanceTo(point.x, point.y);
    }
    const corner = route.at(this.next);
    const part = stride < this.toNext ? stride / this.toNext : 1.0;
    point.x += (corner.x - point.x) * part;
    point.y += (corner.y - point.y) * part;
    point.z += (corner.z - point.z) * part;
    this.toNext *= 1 - part;
    this.findStanding(agent);
    return true;
  }

  private findStanding(agent: Agent): void {
    const population = this.population;
    const point = this.point;
    const found = population.grid.findAround(
      point.x,
      point.y,
      TAKEN_RANGE * (agent.radius + population.grid.maxRadius),
    );
    this.standing.length = 0;
    for (let index: u32 = 0; index < found.length; index++) {
      const other = changetype<Agent>(found.at(index));
      const hasStopped = other.isHeld || (other.mode < CrowdMode.Travelling && other.isOnGround);
      const isClose = other.distanceTo(point.x, point.y) < TAKEN_RANGE * (agent.radius + other.radius);
      if (hasStopped && isClose && population.isSameFloor(point.z, other.z)) this.standing.push(other);
    }
  }
}
