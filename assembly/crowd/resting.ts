// Decides whether an agent that has stopped stays, goes back to where it stood, or sets off for its goal again.

import { AllocationScope } from '../core/allocation-scope';
import { Agent, CrowdMode } from './agent';
import { TOUCHES_GROUP } from './encounters';
import { Population } from './population';
import { Router } from './router';

/** A resting agent that is pushed farther than this many radii returns. */
const HOME_RANGE: f64 = 0.2;
/** One that ends up this many diameters farther from its goal than where it had stopped sets off again. */
const MAX_DISPLACEMENT: f64 = 2;
/** A packed agent stays while another stands within this multiple of the sum of their radii, and nearer to the goal. */
const SUPPORT_RANGE: f64 = 1.6;
const RANGED_SUPPORT_RANGE: f64 = 1.25;
/** Each time that it has set off again, it waits twice as long before the next, up to this many doublings. */
const MAX_DOUBLINGS: u32 = 4;

// These times are in seconds.

/** An agent returns home after it has been left alone this long. It has a limited time for that, so that a dense group comes to rest. */
const RETURN_AFTER: f64 = 0.5;
const RETURN_TIME: f64 = 3;
/** The least time between two searches of an agent that only hopes to get farther. */
export const RETRY_INTERVAL: f64 = 1;

@unmanaged
@final
export class Resting {
  private population: Population;
  private router: Router;

  static create(scope: AllocationScope, population: Population, router: Router): Resting {
    const resting = scope.make<Resting>();
    resting.population = population;
    resting.router = router;
    return resting;
  }

  think(agent: Agent): void {
    // An agent that its own group has pushed stays where it is. One that only has to be in range has no place of its own.
    const isRanged = agent.hasGoal && agent.within > 0 && !agent.isCutOff;
    const undisturbed = this.population.time - agent.disturbedAt;
    if (agent.touches & TOUCHES_GROUP || undisturbed > RETURN_TIME || isRanged) agent.stayHere();
    if (agent.touches & TOUCHES_GROUP && !isRanged && !agent.isPacked) {
      agent.isPacked = true;
      agent.packedAt = this.population.time - 2 * RETRY_INTERVAL;
    }
    const isAway = agent.distanceTo(agent.homeX, agent.homeY) > HOME_RANGE * agent.radius;
    const maySearch = agent.hasGoal && this.population.time - agent.requestedAt > RETRY_INTERVAL;
    if (maySearch && !isAway && undisturbed > RETURN_AFTER && this.mayGetFarther(agent)) {
      this.setOffAgain(agent);
    } else if (maySearch && agent.isCutOff && agent.triedVersion !== this.population.version) {
      this.search(agent);
    } else if (undisturbed > RETURN_AFTER && isAway) {
      agent.mode = CrowdMode.Returning;
      this.router.request(agent);
    }
  }

  /** For an agent on its way home. It goes on for as long as it gets nearer, or is being disturbed. */
  givesUpReturning(agent: Agent): bool {
    if (this.population.time - max(agent.nearerAt, agent.disturbedAt) <= RETURN_TIME) return false;
    const isFar = agent.hasGoal && agent.remaining > MAX_DISPLACEMENT * agent.diameter;
    agent.rest();
    if (isFar) this.setOffAgain(agent);
    return true;
  }

  private setOffAgain(agent: Agent): void {
    agent.isPacked = false;
    agent.restartCount++;
    this.population.vacatedAt = this.population.time;
    this.search(agent);
  }

  /** A packed agent stays in its place unless the search finds a route that ends somewhere new. */
  private search(agent: Agent): void {
    agent.mode = CrowdMode.Travelling;
    agent.driftX = agent.driftY = 0;
    // A search for its way home may still be running.
    this.router.interrupt(agent);
    this.router.request(agent);
  }

  private mayGetFarther(agent: Agent): bool {
    const population = this.population;
    const distance = agent.distanceTo(agent.goalX, agent.goalY);
    if (population.isInRange(agent)) return false;
    // Groups that have too little room would otherwise displace each other for ever.
    const delay = agent.within > 0 ? 0.0 : <f64>((1 << min(agent.restartCount, MAX_DOUBLINGS)) - 1);
    if (population.time - agent.restedAt < delay * (0.5 + population.noise(agent.id, agent.restartCount))) return false;
    if (agent.setback > MAX_DISPLACEMENT) return true;
    if (agent.isPacked) {
      const hasSettled = population.time - agent.packedAt > RETRY_INTERVAL && agent.calmTime > RETURN_AFTER;
      return hasSettled && (agent.within > 0 || population.vacatedAt >= agent.packedAt) && !this.isSupported(agent);
    }
    return !agent.isCutOff && (agent.within > 0 || distance > MAX_DISPLACEMENT * agent.diameter);
  }

  /** Whether an agent that stopped behind others still has one in front of it. */
  private isSupported(agent: Agent): bool {
    const isRanged = agent.within > 0 && !agent.isCutOff;
    const x = isRanged ? agent.goalX : agent.cornerX;
    const y = isRanged ? agent.goalY : agent.cornerY;
    const distance = agent.distanceTo(x, y);
    // An agent that is out of range has more reason to try again, so one beside it is no support.
    const limit = distance + (isRanged ? -0.5 : 0.5) * agent.radius;
    const found = this.population.grid.findAround(agent.x, agent.y, 2 * agent.radius);
    for (let index: u32 = 0; index < found.length; index++) {
      const other = changetype<Agent>(found.at(index));
      const range = (isRanged ? RANGED_SUPPORT_RANGE : SUPPORT_RANGE) * (agent.radius + other.radius);
      if (other === agent || agent.distanceTo(other.x, other.y) > range) continue;
      if (other.distanceTo(x, y) < limit && this.population.isSameFloor(agent.z, other.z)) return true;
    }
    return !isRanged && distance < agent.diameter && found.length > 1;
  }
}
