// What two agents that meet are to each other, and what they remember of that.

import { Segment } from '../geometry/segments';
import { Agent, CrowdMode, PassageTurn } from './agent';

// The flags of `Agent.touches`.
/** An agent that rests at the same goal. */
export const TOUCHES_GROUP: u32 = 1;
/** A held, driven or arrived agent that covers the goal. */
export const TOUCHES_OWNER: u32 = 2;
/** A packed agent of another group, which covers the goal. */
export const TOUCHES_PACK: u32 = 4;
/** An agent that it has to push, or to which it gives way. */
export const TOUCHES_RIVAL: u32 = 8;
/** An agent that it squeezes past. */
export const TOUCHES_PASSED: u32 = 16;
/** An agent in front of it that wants to go the other way, or rests there. */
export const TOUCHES_OPPONENT: u32 = 32;

export function goSameWay(agent: Agent, other: Agent): bool {
  const agreement = agent.wishX * other.wishX + agent.wishY * other.wishY;
  const own = agent.wishX * agent.wishX + agent.wishY * agent.wishY;
  return agreement > 0 && agreement * agreement > 0.25 * own * (other.wishX * other.wishX + other.wishY * other.wishY);
}

/** Whether both are about to go through the same passage, in the same direction. */
export function shareTurn(agent: Agent, other: Agent): bool {
  if (agent.passageTurn !== PassageTurn.Granted || other.passageTurn !== PassageTurn.Granted) return false;
  if (agent.narrows.isEmpty || other.narrows.isEmpty) return false;
  const own = agent.narrows.at(agent.narrows.first);
  const theirs = other.narrows.at(other.narrows.first);
  return own.axisX * theirs.axisX + own.axisY * theirs.axisY > 0.5 && own.distanceTo(theirs.x, theirs.y) < own.width;
}

/** Notes why an agent at rest may be leaving its home. One that only its own group pushes does not go back. */
export function noteDisturbance(agent: Agent, other: Agent, time: f64): void {
  const isPassing =
    (other.mode >= CrowdMode.Travelling || other.isInTransit) && (other.intentX !== 0 || other.intentY !== 0);
  const gap = Segment.length(other.goalX - agent.goalX, other.goalY - agent.goalY);
  const isJoining =
    agent.hasGoal &&
    other.hasGoal &&
    other.isCutOff === agent.isCutOff &&
    gap < agent.radius + other.radius + (agent.isPacked ? agent.distanceTo(agent.goalX, agent.goalY) : 0.0);
  if (other.mode === CrowdMode.Travelling && isJoining) agent.touches |= TOUCHES_GROUP;
  else if (isPassing) agent.disturbedAt = time;
  else if (other.mode !== CrowdMode.Travelling) agent.disturbedAt = max(agent.disturbedAt, other.disturbedAt);
}

function isOpponent(agent: Agent, other: Agent): bool {
  if (agent.wishX * (other.x - agent.x) + agent.wishY * (other.y - agent.y) <= 0) return false;
  // A member of its group that is too large for a gap stops right in front of that.
  if (agent.sharesGoalWith(other) && other.isCutOff === agent.isCutOff) return false;
  const agreement = agent.wishX * other.wishX + agent.wishY * other.wishY;
  return other.mode < CrowdMode.Travelling || agreement < -0.5 * agent.speed * other.speed;
}

/** Notes whether a travelling agent is opposed, or has reached others that stand at its goal. */
export function noteTouch(agent: Agent, other: Agent): void {
  if (agent.stallTime > 0 && isOpponent(agent, other)) agent.touches |= TOUCHES_OPPONENT;
  const hasArrived = other.hasGoal && other.mode !== CrowdMode.Travelling;
  if (!agent.next || !(hasArrived || other.standsFirm || other.isTargetOf(agent))) return;
  const end = agent.route.at(agent.route.last);
  const reach = agent.radius + other.radius;
  const coversEnd = end.distanceTo(other.x, other.y) < reach;
  if (coversEnd && (other.standsFirm || other.isCutOff || other.isTargetOf(agent))) agent.touches |= TOUCHES_OWNER;
  // One that was cut off may stand anywhere on the way.
  if (!hasArrived || other.isCutOff !== agent.isCutOff) return;
  const gap = Segment.length(other.goalX - agent.goalX, other.goalY - agent.goalY);
  if (agent.sharesGoalWith(other)) agent.touches |= TOUCHES_GROUP;
  else if (gap < 0.95 * reach && !other.isPacked && other.within === 0) agent.touches |= TOUCHES_OWNER;
  else if (other.isPacked && gap < other.distanceTo(other.goalX, other.goalY)) agent.touches |= TOUCHES_PACK;
}
