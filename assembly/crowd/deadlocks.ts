// Discs can lock each other in ways that no local rule undoes. As a last resort, an agent squeezes past the others until it is clear of them.
//
// A long queue must not be taken for a deadlock. So an agent squeezes only if it has pushed against others in vain, or if the front of its
// queue does not move either.

import { Agent, CrowdMode, NEVER } from './agent';
import { goSameWay, TOUCHES_OPPONENT, TOUCHES_PASSED } from './encounters';

/** An agent has got somewhere when it has advanced by this many diameters. */
const ADVANCE: f64 = 3;

// These times are in seconds.

/** How long it may push against others without getting anywhere. It has less patience once jams have delayed it by `LONG_DELAY`. */
const MAX_STRUGGLE: f64 = 30;
const MAX_STRUGGLE_WHEN_LATE: f64 = 3;
const LONG_DELAY: f64 = 60;
/** How long its whole queue may stand. That is more than any wait for a turn at a passage. */
const MAX_STANDSTILL: f64 = 35;
/** A queue is a jam once its front has stood for this long. Time in a queue that moves is no delay, however long the queue is. */
const MAX_PAUSE: f64 = 2;
/** Pushing against a queue that still moves counts only this much, since that queue will be gone in the end. */
const STRUGGLE_IN_TRAFFIC: f64 = 0.25;
/** Outside a jam, it forgets its delay at this rate. */
const FORGETTING: f64 = 0.25;

/** Call it whenever a travelling agent thinks. */
export function watchForDeadlock(agent: Agent, isHeldUp: bool, interval: f64, time: f64): void {
  const needed = (ADVANCE * agent.diameter) / agent.speed;
  // An agent that is held up may be going round in circles.
  agent.advance = max(agent.advance + (isHeldUp ? min(agent.progress, 0.0) : agent.progress), -needed);
  if (agent.advance > needed || agent.movedAt === NEVER) {
    agent.movedAt = time;
    agent.advance = agent.struggleTime = 0;
  }
  const isStanding = isHeldUp || agent.isWaiting;
  const isJammed = isStanding && time - agent.movedAt > MAX_PAUSE + needed;
  if (isHeldUp && agent.touches & TOUCHES_OPPONENT)
    agent.struggleTime += (isJammed ? 1.0 : STRUGGLE_IN_TRAFFIC) * interval;
  agent.delay = max(agent.delay + (isJammed ? interval : -FORGETTING * interval), 0.0);
  const patience = agent.delay > LONG_DELAY ? MAX_STRUGGLE_WHEN_LATE : MAX_STRUGGLE;
  const hasStood = isStanding && time - agent.movedAt > MAX_STANDSTILL + needed;
  const isPassing = agent.isSqueezing && (agent.touches & TOUCHES_PASSED) !== 0;
  agent.isSqueezing = hasStood || agent.struggleTime > patience + needed || isPassing;
}

/** An agent takes over the later `movedAt` of a neighbour in front of it. */
export function noteQueue(agent: Agent, other: Agent): void {
  const lead = (agent.cornerX - agent.x) * (other.x - agent.x) + (agent.cornerY - agent.y) * (other.y - agent.y);
  if (agent.movedAt !== NEVER && other.mode === CrowdMode.Travelling && lead > 0) agent.movedAt = other.movedAt;
}

/** For two neighbours that pass through each other. Those that are late follow the first that squeezes, so that a jam clears in one go. */
export function noteSqueeze(agent: Agent, other: Agent, isOverlapping: bool): void {
  if (isOverlapping) agent.touches |= TOUCHES_PASSED;
  agent.isCrowded = true;
  const isFollowing = !agent.isSqueezing && agent.stallTime > 0 && goSameWay(agent, other);
  if (isFollowing && agent.delay > LONG_DELAY) agent.struggleTime = MAX_STRUGGLE;
}

/** Whether the two pass through each other. */
export function squeezePast(agent: Agent, other: Agent): bool {
  return (agent.isSqueezing || other.isSqueezing) && !agent.standsFirm && !other.standsFirm;
}
