// What the game tells an agent, and asks about it. None of this looks at the map, which may have been edited since the last update.

import { Agent, CrowdMode, CrowdStatus, CrowdTransit, NEVER } from './agent';
import { Crowd } from './crowd';
import { Ground } from './ground/ground';
import { thinkInterval } from './pilot';

/** An agent looks for collisions over the time in which it walks this many diameters. */
const HORIZON: f64 = 2.1;
/** A goal that moves by less than this fraction of the route's length, plus this many diameters, keeps the route. */
const SMALL_SHIFT: f64 = 0.25;
const SMALL_SHIFT_DIAMETERS: f64 = 3;
/** In radii. A smaller move of the goal is ignored. An agent at rest puts up with the second number, or with the third if it is packed. */
const NOISE: f64 = 0.02;
const SLACK: f64 = 0.5;
const PACKED_SLACK: f64 = 2;
/** A moved goal is followed within this many seconds. */
const REACTION_TIME: f64 = 0.1;
/** An agent that has joined its group still counts as moving for this many seconds, in which it and its neighbours settle. */
const SETTLING_TIME: f64 = 1;
/** An agent that has arrived counts as moving again while others have pushed it back by more than this many diameters. */
const MAX_SETBACK: f64 = 4;
/** An agent that has been held up for this many seconds reports that it is stuck. */
const STUCK_AFTER: f64 = 5;

export function configure(
  crowd: Crowd,
  agent: Agent,
  ground: Ground,
  radius: f64,
  speed: f64,
  acceleration: f64,
  isHeld: bool,
): void {
  const isResized = ground !== agent.ground || radius !== agent.radius;
  if (isHeld !== agent.isHeld || (isHeld && isResized)) crowd.population.hasHeldChanged = true;
  if (isHeld && agent.isOnGround) agent.halt();
  if (agent.isHeld && !isHeld) crowd.population.vacatedAt = crowd.population.time;
  if (agent.isHeld) agent.movedAt = NEVER;
  if (agent.speed > 0 && speed < agent.speed) {
    agent.velocityX *= speed / agent.speed;
    agent.velocityY *= speed / agent.speed;
  }
  agent.duration *= agent.speed / speed;
  agent.radius = radius;
  agent.speed = speed;
  agent.acceleration = acceleration;
  agent.isHeld = isHeld;
  agent.calmTime = crowd.longestStep = 0;
  // An agent that turns slowly has to look farther ahead.
  agent.horizon = max((HORIZON * agent.diameter) / speed, 3 * sqrt(agent.diameter / acceleration));
  if (ground === agent.ground) return;
  agent.ground = ground;
  if (agent.transit !== CrowdTransit.Link) agent.transit = CrowdTransit.Unplaced;
  crowd.hasUnplaced = true;
  planAnew(crowd, agent);
}

export function teleport(crowd: Crowd, agent: Agent, x: f64, y: f64, z: f64): void {
  agent.set(x, y, z);
  agent.transit = CrowdTransit.Unplaced;
  agent.escapes.length = 0;
  vacate(crowd, agent);
  agent.thinkTime = thinkInterval(agent) * crowd.population.noise(agent.id, 1);
  crowd.hasUnplaced = true;
  if (agent.isHeld) crowd.population.hasHeldChanged = true;
  agent.halt();
  if (agent.hasGoal) agent.mode = CrowdMode.Travelling;
  else if (agent.mode !== CrowdMode.Driven) agent.rest();
  planAnew(crowd, agent);
}

export function setGoal(crowd: Crowd, agent: Agent, x: f64, y: f64, z: f64, within: f64): void {
  const dx = x - agent.goalX;
  const dy = y - agent.goalY;
  const shift = agent.hasGoal ? sqrt(dx * dx + dy * dy) + abs(z - agent.goalZ) : Infinity;
  const isSameRange = within === agent.within;
  if (shift < NOISE * agent.radius && isSameRange) return;
  const wasTravelling = agent.mode === CrowdMode.Travelling;
  agent.driftX = agent.hasGoal ? agent.driftX + dx : 0.0;
  agent.driftY = agent.hasGoal ? agent.driftY + dy : 0.0;
  const length = agent.next ? agent.remaining : agent.distanceTo(x, y);
  const isSmall = shift < SMALL_SHIFT * length + SMALL_SHIFT_DIAMETERS * agent.diameter;
  agent.goalX = x;
  agent.goalY = y;
  agent.goalZ = z;
  agent.within = within;
  agent.hasGoal = true;
  if (!wasTravelling && agent.isOnGround && within > 0 && crowd.population.isInRange(agent)) {
    agent.isCutOff = agent.isPacked = false;
    if (agent.mode !== CrowdMode.Resting) {
      vacate(crowd, agent);
      stop(crowd, agent);
    }
    agent.stayHere();
  } else if (
    isSmall &&
    isSameRange &&
    !wasTravelling &&
    agent.goalDrift < agent.radius * (agent.isPacked ? PACKED_SLACK : SLACK)
  ) {
    // It stays where it is, until the goal has moved far enough.
  } else if (isSmall && (wasTravelling || agent.isCutOff)) {
    agent.hasGoalMoved = wasTravelling;
    agent.triedVersion = crowd.population.version - 1;
    if (wasTravelling) agent.thinkTime = min(agent.thinkTime, REACTION_TIME);
  } else {
    vacate(crowd, agent);
    agent.mode = CrowdMode.Travelling;
    planAnew(crowd, agent);
  }
}

export function clearGoal(crowd: Crowd, agent: Agent): void {
  if (!agent.hasGoal && agent.mode !== CrowdMode.Driven) return;
  agent.hasGoal = agent.isCutOff = agent.isPacked = false;
  // A cleared goal is not saved, and loads as zero. Zeroing it here keeps a loaded crowd identical to this one.
  agent.goalX = agent.goalY = agent.goalZ = agent.within = 0;
  vacate(crowd, agent);
  stop(crowd, agent);
}

export function setVelocity(crowd: Crowd, agent: Agent, x: f64, y: f64): void {
  if (agent.mode !== CrowdMode.Driven) {
    clearGoal(crowd, agent);
    stop(crowd, agent);
  }
  if (x !== 0 || y !== 0) vacate(crowd, agent);
  agent.mode = CrowdMode.Driven;
  agent.goalX = x;
  agent.goalY = y;
}

export function remove(crowd: Crowd, agent: Agent): void {
  crowd.router.interrupt(agent);
  vacate(crowd, agent);
  if (agent.isHeld) crowd.population.hasHeldChanged = true;
  crowd.longestStep = 0;
  crowd.population.remove(agent);
}

export function statusOf(crowd: Crowd, agent: Agent): CrowdStatus {
  if (agent.mode === CrowdMode.Driven)
    return !agent.isHeld && (agent.goalX !== 0 || agent.goalY !== 0) ? CrowdStatus.Moving : CrowdStatus.Idle;
  if (!agent.hasGoal) return CrowdStatus.Idle;
  if (agent.mode !== CrowdMode.Travelling) {
    if (agent.isPacked && crowd.population.time - agent.packedAt < SETTLING_TIME) return CrowdStatus.Moving;
    const isOutOfRange = agent.within > 0 && !crowd.population.isInRange(agent);
    if (agent.isCutOff || isOutOfRange) return CrowdStatus.Stuck;
    return agent.within === 0 && !agent.isHeld && agent.setback > MAX_SETBACK
      ? CrowdStatus.Moving
      : CrowdStatus.Arrived;
  }
  // An agent that tries again after an edit stays stuck until it has a route.
  const hasNoGround = agent.transit === CrowdTransit.Unplaced && !crowd.hasUnplaced;
  // Standing in a queue whose front moves is not being stuck.
  const isBlocked = agent.stallTime > STUCK_AFTER && crowd.population.time - agent.movedAt > STUCK_AFTER;
  const isStuck = agent.isHeld || hasNoGround || isBlocked || (agent.isCutOff && !agent.next);
  return isStuck ? CrowdStatus.Stuck : CrowdStatus.Moving;
}

/** For an agent that is about to leave its place. */
function vacate(crowd: Crowd, agent: Agent): void {
  if (!agent.isWalking) crowd.population.vacatedAt = crowd.population.time;
  if (agent.isParked) crowd.population.hasHeldChanged = true;
  agent.isParked = false;
}

function stop(crowd: Crowd, agent: Agent): void {
  crowd.router.interrupt(agent);
  agent.rest();
}

function planAnew(crowd: Crowd, agent: Agent): void {
  agent.dropRoute();
  agent.isCutOff = agent.isPacked = false;
  agent.delay = 0;
  agent.detourFailures = agent.restartCount = agent.touches = 0;
  crowd.router.interrupt(agent);
  if (agent.isWalking) crowd.router.request(agent);
}
