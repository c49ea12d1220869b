// Decides when a walking agent stops.
//
// Agents with the same goal are a group, however they were given it. A member stops when it touches one that has stopped, provided that it
// is inside the disc that those would fill if they stood close together. Outside that disc it pushes on, which centres the group on its goal.

import { AllocationScope } from '../core/allocation-scope';
import { KeyTable } from '../core/key-table';
import { List } from '../core/list';
import { Agent, CrowdMode } from './agent';
import { TOUCHES_GROUP, TOUCHES_OWNER, TOUCHES_PACK } from './encounters';
import { Population } from './population';
import { WayAhead } from './way-ahead';

/** The part of its disc that a resting group covers. */
const PACKING: f64 = 0.62;
/** An agent has reached the end of its route within this many radii, or within the second number if it is held up. */
const EXACT: f64 = 0.02;
const CLOSE_ENOUGH: f64 = 0.8;
/** Walls may leave no room for a disc. So a member also stops if others fill the rest of its route, and it has got no nearer for this many seconds. */
const BLOCKED_AFTER: f64 = 1;

@unmanaged
@final
export class Arrivals {
  private population: Population;
  private way: WayAhead;
  /** The agents that have touched their group in this step. */
  private candidates: List<Agent>;
  /** For each of their goals, the sum of the squared radii of the agents that rest there. */
  private groups: KeyTable;
  private areas: List<f64>;

  static create(scope: AllocationScope, population: Population): Arrivals {
    const arrivals = scope.make<Arrivals>();
    arrivals.population = population;
    arrivals.way = WayAhead.create(scope, population);
    arrivals.candidates = scope.list<Agent>();
    arrivals.groups = KeyTable.create(scope);
    arrivals.areas = scope.list<f64>();
    return arrivals;
  }

  /** Call it for a walking agent after it has moved. */
  @inline check(agent: Agent): void {
    if (agent.within > 0 && agent.mode === CrowdMode.Travelling && this.population.isInRange(agent)) {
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
    return agent.stallTime > BLOCKED_AFTER && this.way.isTaken(agent);
  }
}

/** Its home is the end of its route, even if it is not quite there. */
function arrive(agent: Agent): void {
  const end = agent.route.at(agent.route.last);
  if (agent.mode === CrowdMode.Travelling) agent.arrive();
  else agent.rest();
  agent.homeX = end.x;
  agent.homeY = end.y;
}

function keyOf(agent: Agent): u64 {
  return (
    reinterpret<u64>(agent.goalX) ^ rotl(reinterpret<u64>(agent.goalY), 21) ^ rotl(reinterpret<u64>(agent.goalZ), 42)
  );
}
