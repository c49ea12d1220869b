// Looks along an agent's route for agents that have stopped on it.

import { AllocationScope } from '../core/allocation-scope';
import { Vec3 } from '../geometry/vec3';
import { Agent, CrowdMode } from './agent';
import { Population } from './population';

/** An agent takes up a point of a route within this multiple of the sum of the two radii. */
const TAKEN_RANGE: f64 = 1.5;

@unmanaged
@final
export class WayAhead {
  private population: Population;
  /** The point that is being looked at, the waypoint after it, and the distance to that. */
  private point: Vec3;
  private next: u32;
  private toNext: f64;

  static create(scope: AllocationScope, population: Population): WayAhead {
    const way = scope.make<WayAhead>();
    way.population = population;
    way.point = scope.make<Vec3>();
    return way;
  }

  /** Whether agents that have arrived, or are held, stand all along the rest of the route. */
  isTaken(agent: Agent): bool {
    this.point.copyFrom(agent);
    this.next = agent.next;
    this.toNext = agent.distanceTo(agent.cornerX, agent.cornerY);
    while (this.advance(agent) && agent.route.at(this.next).remaining + this.toNext >= agent.within)
      if (!this.isPointTaken(agent)) return false;
    return true;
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
    return true;
  }

  private isPointTaken(agent: Agent): bool {
    const population = this.population;
    const point = this.point;
    const range = TAKEN_RANGE * (agent.radius + population.grid.maxRadius);
    const found = population.grid.findAround(point.x, point.y, range);
    for (let index: u32 = 0; index < found.length; index++) {
      const other = changetype<Agent>(found.at(index));
      const hasArrived = other.hasGoal && other.mode !== CrowdMode.Travelling && (agent.isCutOff || !other.isCutOff);
      const isClose = other.distanceTo(point.x, point.y) < TAKEN_RANGE * (agent.radius + other.radius);
      if ((hasArrived || other.isHeld) && isClose && population.isSameFloor(point.z, other.z)) return true;
    }
    return false;
  }
}
