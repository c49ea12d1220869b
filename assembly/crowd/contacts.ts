// Keeps agents out of each other, after they have chosen their steps.
//
// Overlapping pairs are pushed apart in a few passes: Weiss, Litteneker, Jiang and Terzopoulos, "Position-Based Multi-Agent Dynamics for
// Real-Time Crowd Simulation" (2017). The agent with the lower rank is the lighter. The passes may leave some overlap, so a last check
// takes back any step that would make an overlap deeper than `MAX_OVERLAP`.

import { AllocationScope } from '../core/allocation-scope';
import { Records } from '../core/records';
import { Agent } from './agent';
import { Population } from './population';

const MAX_PASSES: u32 = 6;
/** As a fraction of the sum of the radii. */
const MAX_OVERLAP: f64 = 0.12;
/** An overlap this small is left alone, so that a packed group comes to rest. */
const RESTING_OVERLAP: f64 = 0.02;
/** The part of a push that the agent with the lower rank takes. */
const LIGHT_SHARE: f64 = 0.8;
/** Agents that already overlap are moved apart at this fraction of the sum of their speeds. */
const EASING: f64 = 0.3;
/** In seconds: how long resting agents go on with that, and how long if their overlap is deep. */
const EASING_TIME: f64 = 4;
const DEEP_EASING_TIME: f64 = 30;

@unmanaged
@final
class Contact {
  first: Agent;
  second: Agent;
  /** The second agent's position before the step, as seen from the first, and the length of that. */
  dx: f64;
  dy: f64;
  distance: f64;
  /** The distance that they should at least have after the step. */
  target: f64;
}

@unmanaged
@final
export class Contacts {
  private population: Population;
  private pairs: Records<Contact>;

  static create(scope: AllocationScope, population: Population): Contacts {
    const contacts = scope.make<Contacts>();
    contacts.population = population;
    contacts.pairs = scope.records<Contact>();
    return contacts;
  }

  clear(): void {
    this.pairs.clear();
  }

  /** Both agents of a pair may report it, and the second report is ignored. `agent` must be looking. */
  add(agent: Agent, other: Agent, distance: f64): void {
    if (other.isLooking && other.id < agent.id && other.isOnGround === agent.isOnGround) return;
    if (other.isLooking && !other.isOnGround) return;
    const contact = this.pairs.at(this.pairs.add());
    const reach = agent.radius + other.radius;
    contact.first = agent;
    contact.second = other;
    contact.dx = other.x - agent.x;
    contact.dy = other.y - agent.y;
    contact.distance = distance;
    const eased = distance + EASING * (agent.speed + other.speed) * this.population.step;
    contact.target =
      distance >= reach ? reach : distance >= (1 - RESTING_OVERLAP) * reach ? distance : min(eased, reach);
    // Where there is no room to part, agents that have rested for a while put up with their overlap.
    const rested =
      this.population.time - max(max(agent.restedAt, other.restedAt), max(agent.disturbedAt, other.disturbedAt));
    const isDeep = distance < (1 - 1.1 * MAX_OVERLAP) * reach;
    if (distance < reach && rested > (isDeep ? DEEP_EASING_TIME : EASING_TIME)) contact.target = distance;
    if (distance > 1.0e-3 * reach) return;
    // Agents on the same place part in a direction of their own.
    contact.dx = 1.0e-3 * reach * (this.population.noise(agent.id, other.id) - 0.5);
    contact.dy = 1.0e-3 * reach * (this.population.noise(other.id, agent.id) - 0.5);
  }

  /** Changes the agents' steps. */
  solve(): void {
    const pairs = this.pairs;
    for (let pass: u32 = 0, hasPushed = true; pass < MAX_PASSES && hasPushed; pass++) {
      hasPushed = false;
      for (let offset = pairs.first; offset < pairs.end; offset += pairs.size) {
        const contact = pairs.at(offset);
        const dx = contact.dx + contact.second.stepX - contact.first.stepX;
        const dy = contact.dy + contact.second.stepY - contact.first.stepY;
        const squared = dx * dx + dy * dy;
        if (squared >= 0.998 * contact.target * contact.target || squared === 0) continue;
        const depth = contact.target / sqrt(squared) - 1;
        const share = shareOf(contact.first, contact.second);
        push(contact.first, -share * depth * dx, -share * depth * dy);
        push(contact.second, (1 - share) * depth * dx, (1 - share) * depth * dy);
        hasPushed = true;
      }
    }
  }

  /** Call it after the agents have moved. */
  limitOverlaps(): void {
    const pairs = this.pairs;
    for (let hasUndone = true; hasUndone; ) {
      hasUndone = false;
      for (let offset = pairs.first; offset < pairs.end; offset += pairs.size) {
        const contact = pairs.at(offset);
        const first = contact.first;
        const second = contact.second;
        const limit = (1 - MAX_OVERLAP) * (first.radius + second.radius);
        const dx = second.x - first.x;
        const dy = second.y - first.y;
        // A pair that was too close before is being eased apart, and its neighbours may have to press it for a moment.
        if (dx * dx + dy * dy >= limit * limit || contact.distance < 0.99 * limit) continue;
        if (undoApproach(first, contact.dx, contact.dy)) hasUndone = true;
        if (undoApproach(second, -contact.dx, -contact.dy)) hasUndone = true;
      }
    }
  }
}

function isMovable(agent: Agent): bool {
  return agent.isAwake && agent.isOnGround;
}

/** The part of a push that the first agent takes. */
function shareOf(first: Agent, second: Agent): f64 {
  if (!isMovable(second)) return 1;
  if (!isMovable(first)) return 0;
  // Attackers do not shove their target.
  if (first.isTargetOf(second) !== second.isTargetOf(first)) return first.isTargetOf(second) ? 0.0 : 1.0;
  if (first.rank === second.rank) return 0.5;
  return first.rank < second.rank ? LIGHT_SHARE : 1 - LIGHT_SHARE;
}

/** An agent that is asleep wakes up instead. One that leans on a wall slides along it. */
function push(agent: Agent, dx: f64, dy: f64): void {
  agent.calmTime = agent.lookTime = 0;
  if (!isMovable(agent)) return;
  const x = agent.stepX + dx;
  const y = agent.stepY + dy;
  const intoWall = x * agent.wallX + y * agent.wallY;
  const depth = intoWall < 0 ? intoWall : 0.0;
  agent.stepX = x - depth * agent.wallX;
  agent.stepY = y - depth * agent.wallY;
}

/** Takes back the agent's step if that went in this direction. Returns whether it did. */
function undoApproach(agent: Agent, dx: f64, dy: f64): bool {
  if (!isMovable(agent) || (agent.x - agent.previousX) * dx + (agent.y - agent.previousY) * dy <= 0) return false;
  agent.set(agent.previousX, agent.previousY, agent.previousZ);
  agent.cell = agent.previousCell;
  if (agent.isWalking) agent.progress -= agent.stepProgress;
  agent.velocityX = agent.velocityY = agent.climbRate = 0;
  return true;
}
