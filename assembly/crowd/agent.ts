// One agent of a crowd. Its own x, y and z are its position.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Vec3 } from '../geometry/vec3';
import { Ground } from './ground/ground';
import { Spot, Waypoint } from './ground/places';

export enum CrowdStatus {
  Idle = 0,
  Moving = 1,
  Arrived = 2,
  Stuck = 3,
}

export enum CrowdMode {
  /** The slot holds no agent. */
  Unused = 0,
  /** It stands at its home, gives way to others and then returns. */
  Resting = 1,
  Returning = 2,
  /** It walks to its goal. */
  Travelling = 3,
  /** The game sets its velocity. */
  Driven = 4,
}

/** Why an agent is off the ground. It then moves along a straight line. */
export enum CrowdTransit {
  None = 0,
  Link = 1,
  /** It is being eased out of a wall. */
  Escape = 2,
  /** It has to be put on the ground, at the next update at which there is any. */
  Unplaced = 3,
}

/** Where an agent stands in the queue for the next narrow passage on its route. */
export enum PassageTurn {
  None = 0,
  Waiting = 1,
  Granted = 2,
}

// Ranks decide who gives way. An agent that has been held up has a rank above `URGENT_RANK`: the earlier that began, the higher.
export const RESTING_RANK: f64 = 0;
export const RETURNING_RANK: f64 = 0.5;
export const TRAVELLING_RANK: f64 = 1;
export const URGENT_RANK: f64 = 2;

/** A time long before the crowd's start. */
export const NEVER: f64 = -1.0e9;

/** The middle of a narrow place on an agent's route. */
@unmanaged
@final
export class Narrow extends Vec3 {
  /** The unit vector along the passage, in the agent's direction. */
  axisX: f64;
  axisY: f64;
  /** The distance from wall to wall. */
  width: f64;
  /** The length of the route from here to its end. */
  remaining: f64;
}

@unmanaged
@final
export class Agent extends Vec3 {
  /** With x, y and z, this makes the agent a `Spot`. */
  cell: usize;
  id: u32;

  // The fields are in the order of how often they are read, so that a step touches few cache lines.

  radius: f64;
  velocityX: f64;
  velocityY: f64;
  /** The offset of the waypoint that it heads for, or 0 if it has no route. */
  next: u32;
  mode: CrowdMode;
  transit: CrowdTransit;
  passageTurn: PassageTurn;
  /** The `turn` of that waypoint. */
  turn: i32;
  isHeld: bool;
  /** Whether it moves in this step. An agent at rest does not, until another comes near. */
  isAwake: bool;
  /** Whether it looks at its neighbours in this step. */
  isLooking: bool;
  /** Whether it touches another agent, or soon may. It then looks in every step. */
  isCrowded: bool;
  /** Whether it stands in a queue behind an agent that waits for its turn. */
  isQueueing: bool;
  /** Whether it passes through other agents, to get out of a deadlock. */
  isSqueezing: bool;
  /** What it has touched since it last thought: see the flags in encounters.ts. */
  touches: u32;
  hasGoal: bool;
  /** Whether it stopped short of its goal, because other agents have taken that. */
  isPacked: bool;
  /** Whether the route ends short of the goal, because that is blocked or cut off. */
  isCutOff: bool;
  /** The velocity that it would have if it were alone. */
  wishX: f64;
  wishY: f64;
  /** Its own rank, or that of the agent to which it is giving way. */
  rank: f64;
  /** The displacement of this step, while contacts are resolved. */
  stepX: f64;
  stepY: f64;
  /** The time until it next checks its route and its progress, and until it next looks at its neighbours. */
  thinkTime: f64;
  lookTime: f64;
  /** The time since another agent last woke it. */
  calmTime: f64;
  /** The velocity that it has chosen, after avoiding others and before the limit on acceleration. */
  intentX: f64;
  intentY: f64;
  /** How far that choice was from its wish, when it last looked. */
  dodgeX: f64;
  dodgeY: f64;
  speed: f64;
  acceleration: f64;
  /** Its step before any contact. */
  strideX: f64;
  strideY: f64;
  /** The unit normal of the wall that it met in the last step, or (0, 0). */
  wallX: f64;
  wallY: f64;
  /** Its progress since it last thought, and in this step, as the seconds that that would have taken at the velocity that it wished. */
  progress: f64;
  stepProgress: f64;
  /** The vertical part of its velocity. */
  climbRate: f64;
  within: f64;
  /** Where it was before this step. */
  previousX: f64;
  previousY: f64;
  previousZ: f64;
  previousCell: usize;
  ground: Ground;
  /** Copies from the route: the next waypoint, its `remaining`, and the waypoint after it. A packed agent keeps its last. */
  cornerX: f64;
  cornerY: f64;
  beyond: f64;
  afterX: f64;
  afterY: f64;
  /** How far it keeps from its next corner to leave room for those beside it, and the most that the walls there allow. */
  lane: f64;
  laneRoom: f64;
  /** The sine of the angle by which it keeps to the right of its way, to get round a crowd that comes towards it. */
  veer: f64;
  /** How far ahead it looks for collisions, in seconds. */
  horizon: f64;
  /** The fraction of its full range at which it looks for collisions. It is lower in a dense crowd. */
  sight: f64;
  /** Its rank while it is held up, and otherwise 0. */
  urgency: f64;
  /** How long it has made too little progress. */
  stallTime: f64;

  route: Records<Waypoint>;
  /** Whether the goal has changed a little since the route was made. */
  hasGoalMoved: bool;
  /** Whether it is in the router's queue. */
  isRequesting: bool;
  /** For a driven agent, the velocity that the game has set. */
  goalX: f64;
  goalY: f64;
  goalZ: f64;
  homeX: f64;
  homeY: f64;
  homeZ: f64;
  /** The crowd's time when it got its urgency, when it began to wait for its turn, and when it last asked for a route. */
  urgentSince: f64;
  waitingSince: f64;
  requestedAt: f64;
  /** How far the goal has moved since the route was searched, or since the agent stopped. */
  driftX: f64;
  driftY: f64;
  /** The last time that it had somewhere to go, or was put in a new place. */
  restedAt: f64;
  /** Whether routes go round it although it is not held: the game drives it and it stands still. */
  isParked: bool;
  /** When it became packed. */
  packedAt: f64;
  /** The end of its last route to its goal, and its `distanceToEnd` when it stopped. */
  endX: f64;
  endY: f64;
  endZ: f64;
  restDistance: f64;
  /** When a passing agent last disturbed it at rest. */
  disturbedAt: f64;
  /** The least length that has been left of its route, and when it got that far. */
  leastRemaining: f64;
  nearerAt: f64;
  /** When it or its queue last got somewhere. */
  movedAt: f64;
  /** Since it last did so itself: the sum of its `progress`, and how long it has pushed against others in vain. */
  advance: f64;
  struggleTime: f64;
  /** How long it has stood since it got its goal, less what it has forgotten. */
  delay: f64;
  /** How often it has set off again for the same goal, after it had stopped. */
  restartCount: u32;
  /** How many searches round held agents have run out of work. Each gets more than the last. */
  detourFailures: u32;
  /** The crowd's versions when the route was last checked, and the map's when it was searched. */
  checkedMap: u32;
  checkedHeld: u32;
  searchedMap: u32;
  /** The crowd's `version` when a way to its goal was last looked for. A route home does not count. */
  triedVersion: u32;
  /** The narrow places ahead, nearest first. The route has been looked at down to `scouted`, which is a remaining length. */
  narrows: Records<Narrow>;
  scouted: f64;

  // The line of its transit, and how far along that it is.

  from: Vec3;
  to: Vec3;
  fraction: f64;
  duration: f64;
  linkId: i32;
  /** The rays of escapes.ts. It is empty unless an edit has just come near, or the agent is being eased out. */
  escapes: List<f64>;

  /** Gives a new agent its containers. */
  init(scope: AllocationScope, id: u32): void {
    this.id = id;
    this.route = scope.records<Waypoint>();
    this.narrows = scope.records<Narrow>();
    this.escapes = scope.list<f64>();
    this.from = scope.make<Vec3>();
    this.to = scope.make<Vec3>();
  }

  /** Clears everything else, for a slot that is used again. */
  reset(): void {
    const id = this.id;
    const route = this.route;
    const narrows = this.narrows;
    const escapes = this.escapes;
    const from = this.from;
    const to = this.to;
    memory.fill(changetype<usize>(this), 0, offsetof<Agent>());
    this.id = id;
    this.route = route;
    this.narrows = narrows;
    this.escapes = escapes;
    this.from = from;
    this.to = to;
    this.sight = 1;
    this.disturbedAt = NEVER;
    escapes.length = 0;
    this.dropRoute();
  }

  @inline get spot(): Spot {
    return changetype<Spot>(this);
  }

  @inline get diameter(): f64 {
    return 2 * this.radius;
  }

  @inline get goalDrift(): f64 {
    return sqrt(this.driftX * this.driftX + this.driftY * this.driftY);
  }

  /** Whether it stands on the goal of an agent that only wants to get in range of it. */
  @inline isTargetOf(other: Agent): bool {
    return other.within > 0 && this.distanceTo(other.goalX, other.goalY) < this.radius;
  }

  /** Whether others can neither push it nor squeeze past it. */
  @inline get standsFirm(): bool {
    return this.isHeld || this.mode === CrowdMode.Driven;
  }

  @inline get isOnGround(): bool {
    return this.transit === CrowdTransit.None;
  }

  @inline get isInTransit(): bool {
    return this.transit === CrowdTransit.Link || this.transit === CrowdTransit.Escape;
  }

  /** Whether it follows a route, or waits for one. */
  @inline get isWalking(): bool {
    return this.mode === CrowdMode.Travelling || this.mode === CrowdMode.Returning;
  }

  /** Whether it is cut off, and keeps its place in its group until a search shows whether a way has opened. */
  @inline get isRetrying(): bool {
    return this.mode === CrowdMode.Travelling && this.isPacked;
  }

  /** The straight distance to its goal or, if it is cut off, to the nearest place that it can reach. */
  @inline get distanceToEnd(): f64 {
    const level = this.isCutOff ? this.distanceTo(this.endX, this.endY) : this.distanceTo(this.goalX, this.goalY);
    const rise = this.endZ - this.z;
    return sqrt(level * level + rise * rise);
  }

  /** How many diameters it has been pushed back since it stopped. */
  @inline get setback(): f64 {
    return (this.distanceToEnd - this.restDistance) / this.diameter;
  }

  @inline get isWaiting(): bool {
    return this.passageTurn === PassageTurn.Waiting || this.isQueueing;
  }

  /** The length of the rest of its route. It must have one. */
  @inline get remaining(): f64 {
    return this.distanceTo(this.cornerX, this.cornerY) + this.beyond;
  }

  /** Makes the waypoint at this offset the next one. */
  headFor(offset: u32): void {
    const route = this.route;
    const corner = route.at(offset);
    const after = route.at(min(offset + route.size, route.last));
    if (corner.turn !== this.turn) this.lane = this.laneRoom = 0;
    this.next = offset;
    this.turn = corner.turn;
    this.cornerX = corner.x;
    this.cornerY = corner.y;
    this.beyond = corner.remaining;
    this.afterX = after.x;
    this.afterY = after.y;
  }

  /** Sets `target` to the place that it walks to: its home or its goal. */
  getTarget(target: Vec3): void {
    if (this.mode === CrowdMode.Returning) target.set(this.homeX, this.homeY, this.homeZ);
    else target.set(this.goalX, this.goalY, this.goalZ);
  }

  @inline sharesGoalWith(other: Agent): bool {
    const isSame = this.goalX === other.goalX && this.goalY === other.goalY && this.goalZ === other.goalZ;
    return isSame && this.hasGoal && other.hasGoal;
  }

  dropRoute(): void {
    this.route.clear();
    this.narrows.clear();
    this.next = 0;
    this.turn = 0;
    this.lane = this.veer = 0;
    this.leastRemaining = this.waitingSince = Infinity;
    this.movedAt = NEVER;
    this.passageTurn = PassageTurn.None;
    this.hasGoalMoved = this.isQueueing = this.isSqueezing = false;
    this.stallTime = this.urgency = this.progress = 0;
  }

  halt(): void {
    this.velocityX = this.velocityY = this.climbRate = 0;
    this.dodgeX = this.dodgeY = 0;
    this.intentX = this.intentY = this.wishX = this.wishY = this.rank = 0;
  }

  /** Ends its walk, and makes this place its home. */
  rest(): void {
    this.mode = CrowdMode.Resting;
    this.dropRoute();
    this.calmTime = this.driftX = this.driftY = 0;
    this.stayHere();
  }

  /** Ends its walk to its goal. The end of its route may have moved with that since the route was searched. */
  arrive(): void {
    if (!this.isCutOff) this.endZ = this.route.at(this.route.last).z;
    this.rest();
    this.restDistance = this.distanceToEnd;
  }

  /** Ends its walk short of its goal, behind other agents. */
  pack(time: f64): void {
    this.arrive();
    this.isPacked = true;
    this.packedAt = time;
  }

  @inline stayHere(): void {
    this.homeX = this.x;
    this.homeY = this.y;
    this.homeZ = this.z;
  }
}
