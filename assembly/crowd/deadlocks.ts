// Discs can lock each other in ways that no local rule undoes. As a last resort, an agent squeezes past the others until it is clear of them.
//
// A long queue must not be taken for a deadlock. So an agent squeezes only if it has pushed against others in vain, or if the front of its
// queue does not move either.

import { Agent, CrowdMode, NEVER } from './agent';
import { TOUCHES_OPPONENT, TOUCHES_PASSED } from './encounters';

/** An agent has got somewhere when it has advanced by this many diameters. */
const ADVANCE: f64 = 3;
/** In seconds: how long it may push against others without that, and how long its whole queue may stand. */
const MAX_STRUGGLE: f64 = 15;
const MAX_STANDSTILL: f64 = 20;

/** Call it whenever a travelling agent thinks. */
export function watchForDeadlock(agent: Agent, isHeldUp: bool, interval: f64, time: f64): void {
  const needed = (ADVANCE * agent.diameter) / agent.speed;
  agent.advance = max(agent.advance + agent.progress, -needed);
  if (isHeldUp && agent.touches & TOUCHES_OPPONENT) agent.struggleTime += interval;
  if (agent.advance > needed || agent.movedAt === NEVER) {
    agent.movedAt = time;
    agent.advance = agent.struggleTime = 0;
  }
  const hasStood = (isHeldUp || agent.isWaiting) && time - agent.movedAt > MAX_STANDSTILL + needed;
  const isPassing = agent.isSqueezing && (agent.touches & TOUCHES_PASSED) !== 0;
  agent.isSqueezing = hasStood || agent.struggleTime > MAX_STRUGGLE + needed || isPassing;
}

/** An agent takes over the later `movedAt` of a neighbour in front of it. */
export function noteQueue(agent: Agent, other: Agent): void {
  const lead = (agent.cornerX - agent.x) * (other.x - agent.x) + (agent.cornerY - agent.y) * (other.y - agent.y);
  if (agent.movedAt !== NEVER && other.mode === CrowdMode.Travelling && lead > 0) agent.movedAt = other.movedAt;
}

/** Whether the two pass through each other. */
export function squeezePast(agent: Agent, other: Agent): bool {
  return (agent.isSqueezing || other.isSqueezing) && !agent.standsFirm && !other.standsFirm;
}
