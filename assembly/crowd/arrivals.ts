// Decides when a walking agent stops.
//
// Agents with the same goal are a group, however they were given it. A member stops when it touches one that has stopped, provided that it
// is inside the disc that those would fill if they stood close together. Outside that disc it pushes on, which centres the group on its goal.

import { AllocationScope } from '../core/allocation-scope';
import { KeyTable } from '../core/key-table';
import { List } from '../core/list';
import { Vec3 } from '../geometry/vec3';
import { Agent, CrowdMode } from './agent';
import { TOUCHES_GROUP, TOUCHES_OWNER, TOUCHES_PACK } from './encounters';
import { Population } from './population';

/** The part of its disc that a resting group covers. */
const PACKING: f64 = 0.62;
/** An agent has reached the end of its route within this many radii, or within the second number if it is held up. */
const EXACT: f64 = 0.02;
const CLOSE_ENOUGH: f64 = 0.8;
/** Walls may leave no room for a disc. So a member also stops if others fill the rest of its route, and it has got no nearer for this many seconds. */
const BLOCKED_AFTER: f64 = 1;
/** A point of a route is taken by an agent within this multiple of the sum of the two radii. */
const TAKEN_RANGE: f64 = 1.5;

@unmanaged
@final
export class Arrivals {
  private population: Population;
  /** The agents that have touched their group in this step. */
  private candidates: List<Agent>;
  /** For each of their goals, the sum of the squared radii of the agents that rest there. */
  private groups: KeyTable;
  private areas: List<f64>;

  static create(scope: AllocationScope, population: Population): Arrivals {
    const arrivals = scope.make<Arrivals>();
    arrivals.population = population;
    arrivals.candidates = scope.list<Agent>();
    arrivals.groups = KeyTable.create(scope);
    arrivals.areas = scope.list<f64>();
    return arrivals;
  }

  /** Call it for a walking agent after it has moved. */
  @inline check(agent: Agent): void {
    if (agent.within > 0 && agent.mode === CrowdMode.Travelling && this.isInRange(agent)) {
      agent.isCutOff = agent.isPacked = false;
      agent.rest();
    } else if (agent.beyond === 0 || agent.touches & (TOUCHES_GROUP | TOUCHES_OWNER | TOUCHES_PACK)) {
      // Most agents on their last leg are still far from its end.
      if (agent.next && (agent.touches || agent.remaining < agent.radius)) this.checkEnd(agent);
    }
  }

  /** Call it after all agents have been checked. */
  packGroups(): void {
    const candidates = this.candidates;
    const agents = this.population.slots;
    if (!candidates.length) return;
    this.groups.clear();
    this.areas.resize(candidates.length + 1);
    this.areas.fill(0);
    for (let index: u32 = 0; index < candidates.length; index++)
      this.groups.set(this.groups.entryOf(keyOf(candidates.at(index))), index + 1);
    for (let index: u32 = 0; index < agents.length; index++) {
      const agent = agents.at(index);
      const group = agent.mode !== CrowdMode.Travelling && agent.hasGoal ? this.groups.get(keyOf(agent)) : 0;
      if (group) this.areas.set(group, this.areas.at(group) + agent.radius * agent.radius);
    }
    for (let index: u32 = 0; index < candidates.length; index++) {
      const agent = candidates.at(index);
      const area = this.areas.at(this.groups.get(keyOf(agent))) + agent.radius * agent.radius;
      const isInDisc = agent.remaining <= sqrt(area / PACKING) + agent.radius / 2;
      if (isInDisc || this.isBlocked(agent)) agent.pack(this.population.time);
    }
    candidates.length = 0;
  }

  isInRange(agent: Agent): bool {
    return (
      agent.distanceTo(agent.goalX, agent.goalY) <= agent.within && this.population.isSameFloor(agent.z, agent.goalZ)
    );
  }

  private checkEnd(agent: Agent): void {
    const touches = agent.mode === CrowdMode.Travelling ? agent.touches : 0;
    const isOutdated =
      agent.hasGoalMoved && !agent.isCutOff && agent.distanceTo(agent.goalX, agent.goalY) > agent.radius / 2;
    if (agent.remaining <= agent.radius * (agent.stallTime > 0 ? CLOSE_ENOUGH : EXACT)) {
      // The end of a route that is waiting to be replaced is not the place to stop.
      if (!agent.isRequesting && !isOutdated) arrive(agent);
    } else if (touches & TOUCHES_OWNER) {
      if (agent.remaining < 2 * agent.distanceTo(agent.goalX, agent.goalY) + agent.diameter)
        agent.pack(this.population.time);
    } else if (touches & TOUCHES_PACK && this.isBlocked(agent)) {
      agent.pack(this.population.time);
    } else if (touches & TOUCHES_GROUP && (agent.within === 0 || agent.stallTime > BLOCKED_AFTER)) {
      this.candidates.push(agent);
    }
  }

  /** Whether the agent is held up, and agents that have arrived stand all along the rest of its route. A jam on the way does not count. */
  private isBlocked(agent: Agent): bool {
    if (agent.stallTime <= BLOCKED_AFTER) return false;
    const route = agent.route;
    let from: Vec3 = agent;
    for (let offset = agent.next; offset < route.end; offset += route.size) {
      const to = route.at(offset);
      const length = from.distanceTo(to.x, to.y);
      const isLink = offset > agent.next && route.at(offset - route.size).startsLink;
      const count = isLink ? 1.0 : ceil(length / agent.diameter);
      for (let index: f64 = 1; index <= count; index++) {
        const part = index / count;
        if (to.remaining + (1 - part) * length < agent.within) return true;
        const x = from.x + (to.x - from.x) * part;
        const y = from.y + (to.y - from.y) * part;
        if (!this.isTaken(agent, x, y, from.z + (to.z - from.z) * part)) return false;
      }
      from = to;
    }
    return true;
  }

  private isTaken(agent: Agent, x: f64, y: f64, z: f64): bool {
    const grid = this.population.grid;
    const found = grid.findAround(x, y, TAKEN_RANGE * (agent.radius + grid.maxRadius));
    for (let index: u32 = 0; index < found.length; index++) {
      const other = changetype<Agent>(found.at(index));
      const hasStopped = other.isHeld || (other.hasGoal && other.mode !== CrowdMode.Travelling);
      const isClose = other.distanceTo(x, y) < TAKEN_RANGE * (agent.radius + other.radius);
      if (hasStopped && isClose && this.population.isSameFloor(z, other.z)) return true;
    }
    return false;
  }
}

/** Its home is the end of its route, even if it is not quite there. */
function arrive(agent: Agent): void {
  const end = agent.route.at(agent.route.last);
  agent.rest();
  agent.homeX = end.x;
  agent.homeY = end.y;
  agent.restDistance = agent.distanceToEnd;
}

function keyOf(agent: Agent): u64 {
  return (
    reinterpret<u64>(agent.goalX) ^ rotl(reinterpret<u64>(agent.goalY), 21) ^ rotl(reinterpret<u64>(agent.goalZ), 42)
  );
}
