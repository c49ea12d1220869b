// Moves the agents that are off the ground: those that cross a link, and those that are eased out of a wall.
//
// Such an agent follows a straight line. Others cannot push it, and it slows down while they are in its way.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { none } from '../core/memory';
import { Agent, CrowdMode, CrowdTransit, URGENT_RANK } from './agent';
import { Contacts } from './contacts';
import { findWayOut, MAX_ESCAPE, rememberWalls } from './escapes';
import { Spot } from './ground/places';
import { NEAR } from './neighbour-grid';
import { Population } from './population';

/** The fraction of its speed that an agent keeps while others are in its way. */
const CRAWL: f64 = 0.3;
/** On a link, an agent meets those on the ground only within this many diameters of its ends. */
const LANDING_ZONE: f64 = 1.5;
/** Resting agents make room only when they are pushed, so an agent that has waited this many seconds lands among them. */
const WAIT_FOR_RESTING: f64 = 0.5;
/** As a fraction of the sum of two radii. */
const CRUSHED_OVERLAP: f64 = 0.5;

@unmanaged
@final
export class Transits {
  private population: Population;
  private contacts: Contacts;
  /** Working memory. */
  private spot: Spot;
  private probe: Spot;

  static create(scope: AllocationScope, population: Population, contacts: Contacts): Transits {
    const transits = scope.make<Transits>();
    transits.population = population;
    transits.contacts = contacts;
    transits.spot = scope.make<Spot>();
    transits.probe = scope.make<Spot>();
    return transits;
  }

  /** Call it before an edit that may cover the agent. */
  rememberWalls(agent: Agent): void {
    this.spot.copyFrom(agent);
    if (!agent.escapes.length && agent.isOnGround && agent.ground.locate(this.spot))
      rememberWalls(agent, this.spot, this.probe);
  }

  /** Puts an agent on the ground where it is, or starts to ease it there. Call it for a new position, and after an edit. */
  place(agent: Agent): void {
    const spot = this.spot;
    spot.copyFrom(agent.to);
    const goesOn =
      agent.transit === CrowdTransit.Link || (agent.transit === CrowdTransit.Escape && agent.ground.locate(spot));
    if (!goesOn) {
      agent.wallX = agent.wallY = 0;
      if (agent.ground.locate(agent.spot)) agent.transit = CrowdTransit.None;
      else this.escape(agent);
    }
    // Another edit may cover the place that it is making for.
    if (agent.transit !== CrowdTransit.Escape) agent.escapes.length = 0;
  }

  /** Whether there is room on the link at the agent's next waypoint, and room can be made at its far end. */
  isLinkFree(agent: Agent): bool {
    const exit = agent.route.at(agent.next + agent.route.size);
    const found = this.population.grid.findAround(agent.x, agent.y, agent.radius);
    for (let index: u32 = 0; index < found.length; index++) {
      const other = changetype<Agent>(found.at(index));
      const isOnLink = other.transit === CrowdTransit.Link && other.to.distanceTo(exit.x, exit.y) < agent.radius;
      if (isOnLink && lengthTo(agent, other.spot) < 0.9 * (agent.radius + other.radius)) return false;
    }
    return !this.isExitBlocked(agent);
  }

  /** Whether the agents at the far end of the link at the agent's next waypoint leave it no room to land. */
  isExitBlocked(agent: Agent): bool {
    const population = this.population;
    const exit = agent.route.at(agent.next + agent.route.size);
    const found = population.grid.findAround(exit.x, exit.y, agent.radius);
    let count: u32 = 0;
    let isTraffic = false;
    for (let index: u32 = 0; index < found.length; index++) {
      const other = changetype<Agent>(found.at(index));
      if (other === agent || !other.isOnGround || !population.isSameFloor(exit.z, other.z)) continue;
      if (!agent.isSqueezing && this.isCrushed(other, found)) return true;
      if (other.distanceTo(exit.x, exit.y) >= 0.8 * (agent.radius + other.radius)) continue;
      if (mustWaitFor(agent, other)) return true;
      isTraffic = isTraffic || other.mode === CrowdMode.Travelling;
      count++;
    }
    return count > 1 && !agent.isSqueezing && (isTraffic || agent.stallTime < WAIT_FOR_RESTING);
  }

  /** Whether a resting agent has a deep overlap with another, which shows that the ground round them is full. */
  private isCrushed(agent: Agent, neighbours: List<u32>): bool {
    if (agent.mode !== CrowdMode.Resting) return false;
    for (let index: u32 = 0; index < neighbours.length; index++) {
      const other = changetype<Agent>(neighbours.at(index));
      if (other === agent || !other.isOnGround || !this.population.isSameFloor(agent.z, other.z)) continue;
      if (agent.distanceTo(other.x, other.y) < (1 - CRUSHED_OVERLAP) * (agent.radius + other.radius)) return true;
    }
    return false;
  }

  /** The agent's next waypoint must start a link. It takes as long as walking the link's cost would. */
  enterLink(agent: Agent): void {
    const entry = agent.route.at(agent.next);
    agent.headFor(agent.next + agent.route.size);
    agent.linkId = entry.linkId;
    this.spot.copyFrom(agent.route.at(agent.next));
    this.begin(agent, CrowdTransit.Link, entry.linkCost + agent.distanceTo(entry.x, entry.y));
  }

  /** Sets the agent's step, and lists its contacts. */
  steer(agent: Agent): void {
    const population = this.population;
    const from = agent.from;
    const to = agent.to;
    const length = from.distanceTo(to.x, to.y) + abs(to.z - from.z);
    const isNearEnd = min(agent.fraction, 1 - agent.fraction) * length < LANDING_ZONE * agent.diameter;
    const found = population.grid.findAround(agent.x, agent.y, agent.radius);
    let pace: f64 = 1;
    for (let index: u32 = 0; index < found.length; index++) {
      const other = changetype<Agent>(found.at(index));
      const distance = agent.distanceTo(other.x, other.y);
      const reach = agent.radius + other.radius;
      if (other === agent || distance >= NEAR * reach || !population.isSameFloor(agent.z, other.z)) continue;
      if (isAheadOnLink(other, agent)) {
        if (lengthTo(agent, other.spot) < 1.1 * reach) pace = 0;
      } else if (other.isOnGround && (isNearEnd || agent.transit === CrowdTransit.Escape)) {
        const isAhead = (other.x - agent.x) * (to.x - agent.x) + (other.y - agent.y) * (to.y - agent.y) > 0;
        const isUnderfoot = other.distanceTo(to.x, to.y) < 0.95 * reach;
        if (distance < reach && (isAhead || isUnderfoot) && !other.isHeld) pace = min(pace, CRAWL);
        if (distance < reach && isUnderfoot && agent.transit === CrowdTransit.Link && mustWaitFor(agent, other))
          pace = 0;
        this.contacts.add(agent, other, distance);
      }
    }
    const rate = pace / max(agent.duration, population.step);
    agent.fraction = min(agent.fraction + rate * population.step, 1.0);
    agent.stepX = from.x + (to.x - from.x) * agent.fraction - agent.x;
    agent.stepY = from.y + (to.y - from.y) * agent.fraction - agent.y;
    // A link that is a shortcut moves the agent faster than it walks, and others should not expect that to go on.
    const scale = min(1 / population.step, agent.speed / (abs(agent.stepX) + abs(agent.stepY) + 1.0e-300));
    agent.intentX = agent.wishX = agent.stepX * scale;
    agent.intentY = agent.wishY = agent.stepY * scale;
    agent.rank = 2 * URGENT_RANK;
  }

  /** Returns true if the agent has reached the end of its line. */
  move(agent: Agent): bool {
    agent.velocityX = agent.intentX;
    agent.velocityY = agent.intentY;
    agent.climbRate =
      (agent.to.z - agent.from.z) * min(1 / agent.duration, agent.speed / (abs(agent.to.z - agent.from.z) + 1.0e-300));
    agent.setBetween(agent.from, agent.to, agent.fraction);
    if (agent.fraction < 1) return false;
    agent.copyFrom(agent.to);
    agent.transit = CrowdTransit.Unplaced;
    this.place(agent);
    return true;
  }

  /** An agent is put on the ground at once if that is a single step away, or very far, or if no straight way leads there. */
  private escape(agent: Agent): void {
    const spot = this.spot;
    spot.copyFrom(agent);
    agent.transit = CrowdTransit.Unplaced;
    if (!agent.ground.findNearest(spot, none<Spot>())) return;
    const nearest = lengthTo(agent, spot);
    const hasWay = !agent.escapes.length || nearest <= agent.radius / 2 || findWayOut(agent, nearest, this.probe, spot);
    const length = lengthTo(agent, spot);
    this.begin(agent, CrowdTransit.Escape, length);
    if (hasWay && length <= MAX_ESCAPE * agent.diameter && length > agent.radius / 2) return;
    agent.spot.copy(spot);
    agent.transit = CrowdTransit.None;
  }

  /** The line ends at `spot`. */
  private begin(agent: Agent, transit: CrowdTransit, cost: f64): void {
    agent.transit = transit;
    agent.from.copyFrom(agent);
    agent.to.copyFrom(this.spot);
    agent.fraction = 0;
    agent.duration = cost / agent.speed;
  }
}

/** Whether an agent cannot land where `other` stands, because that one has already gone as far as it can. */
function mustWaitFor(agent: Agent, other: Agent): bool {
  const isWedged = (other.isCutOff && agent.isCutOff) || (other.mode === CrowdMode.Travelling && other.stallTime > 1);
  return other.isHeld || (isWedged && !agent.isSqueezing);
}

function lengthTo(agent: Agent, spot: Spot): f64 {
  const level = agent.distanceTo(spot.x, spot.y);
  return sqrt(level * level + (spot.z - agent.z) * (spot.z - agent.z));
}

/** Whether `leader` is on the same link as `agent`, in the same direction, and farther along. */
function isAheadOnLink(leader: Agent, agent: Agent): bool {
  if (leader.transit !== CrowdTransit.Link || agent.transit !== CrowdTransit.Link) return false;
  if (leader.to.distanceTo(agent.to.x, agent.to.y) + abs(leader.to.z - agent.to.z) > agent.radius) return false;
  return leader.fraction !== agent.fraction ? leader.fraction > agent.fraction : leader.id < agent.id;
}
