// Chooses an agent's velocity from the one that it wishes and from its neighbours.
//
// Each neighbour that it would soon meet forbids a half-plane of velocities, as in ORCA: van den Berg, Guy, Lin and Manocha,
// "Reciprocal n-Body Collision Avoidance" (2011).
// Departures:
// - The half-plane always lies along a side of the collision cone, so agents step aside instead of braking. Oncoming agents prefer
//   to keep right.
// - The velocity is projected onto the half-planes in turn, the near ones last, instead of solving a linear program. Contacts
//   catch what is left.
// - An agent behind another that goes the same way follows it, and the one in front does not react. So queues build up no pressure.
// - Where crowds meet, the agents in front veer to the right and those behind do the same, which makes a roundabout.
// - Of two agents with different ranks, the lower gives way, and passes the higher rank on to those in its own way.

import { AllocationScope } from '../core/allocation-scope';
import { Agent, CrowdMode, PassageTurn, RESTING_RANK, RETURNING_RANK, TRAVELLING_RANK, URGENT_RANK } from './agent';
import { Contacts } from './contacts';
import { noteQueue, noteSqueeze, squeezePast } from './deadlocks';
import { goSameWay, noteDisturbance, noteTouch, shareTurn, TOUCHES_RIVAL } from './encounters';
import { NEAR } from './neighbour-grid';
import { Population } from './population';
import { VelocityChoice } from './velocity-choice';

// These distances are multiples of the sum of two radii.

/** Agents try to pass each other at this distance, and count as touching within the second. */
const COMFORT: f64 = 1.15;
const TOUCH: f64 = 1.06;
/** An agent keeps this distance to the one in front. */
const FOLLOWING: f64 = 1.01;
/** An oncoming agent is passed on the right, unless that means swerving this much farther. */
const KEEP_RIGHT: f64 = 0.3;
/** The distance to the agent in front, in a queue that waits for its turn. */
const QUEUE_SPACING: f64 = 1.3;

/** In a dense crowd, an oncoming agent within this distance makes an agent veer. */
const VEER_RANGE: f64 = 2.5;

// These times are fractions of the agent's horizon.

/** A gap is closed no faster than over this time. */
const CLOSING_TIME: f64 = 0.18;
/** An agent gives way to one that it would meet within this time. */
const YIELDING_TIME: f64 = 0.5;
/** Among neighbours, the intent follows the chosen velocity with this delay. Without it, agents in a jam shake. */
const RESPONSE_TIME: f64 = 0.13;
/** An agent that is not about to touch another looks round only this often. */
const LOOK_INTERVAL: f64 = 0.1;
/** The time to veer fully, and to go straight again. */
const VEER_TIME: f64 = 0.3;
const STRAIGHTENING_TIME: f64 = 1.5;

/** As sines of angles: what each oncoming agent adds to the veer, and its limit. */
const VEER_PER_AGENT: f64 = 0.45;
const MAX_VEER: f64 = 0.96;
/** A follower takes over nearly all of its leader's veer, so that a whole crowd wheels together. */
const VEER_PASSED_BACK: f64 = 0.998;
/** An agent with nobody on its inside moves in at this fraction of its speed. */
const LANE_DRIFT: f64 = 0.3;
/** A neighbour is abreast if the sine of its angle from the way is above this. Lanes are then about this wide, in sums of radii. */
const ABREAST: f64 = 0.7;
const LANE_WIDTH: f64 = 0.8;
/** How much of the speed that a neighbour takes away is turned into a sidestep. */
const SIDESTEP: f64 = 0.8;
/** An agent that gives way steps aside, and back only a little, or it would be driven ahead. As multiples of the closing speed. */
const YIELDING_SIDESTEP: f64 = 1.5;
const YIELDING_RETREAT: f64 = 0.2;
/** An agent reacts this much less to one that is itself only giving way, so that a ripple dies out. */
const RIPPLE: f64 = 0.6;
/** The part of the avoiding that a walking agent does, when it meets a resting one in a crowd. */
const SHARE_WITH_RESTING: f64 = 0.3;
/** An agent that gives way passes on a rank this much lower, so that two never hold each other up. */
const RANK_LOSS: f64 = 1.0e-12;
const RIPPLE_RANK_LOSS: f64 = 0.125;
/** An agent's sight shrinks while a query tests more discs than the first number, and grows while it tests fewer than the second. */
const CROWDED: u32 = 44;
const UNCROWDED: u32 = 30;
const MIN_SIGHT: f64 = 0.1;

@unmanaged
@final
export class Steering {
  private choice: VelocityChoice;
  /** The agent's own rank, and the highest that it gives way to. */
  private ownRank: f64;
  private rank: f64;
  /** The unit vector to the neighbour, the distance to it, and the sum of the radii. */
  private towardsX: f64;
  private towardsY: f64;
  private distance: f64;
  private reach: f64;
  private population: Population;
  private contacts: Contacts;
  private isQueueing: bool;
  private isRinging: bool;
  /** How far the agent should veer, and keep from its corner, by what it has met in this step. */
  private veer: f64;
  private lane: f64;

  static create(scope: AllocationScope, population: Population, contacts: Contacts): Steering {
    const steering = scope.make<Steering>();
    steering.population = population;
    steering.contacts = contacts;
    steering.choice = VelocityChoice.create(scope);
    return steering;
  }

  /** Sets the agent's intent. An agent that looks also sets its rank, and lists its possible contacts. */
  @inline steer(agent: Agent): void {
    if (agent.veer > 0) Steering.veerRight(agent);
    if (agent.isLooking) this.look(agent);
    const isFree = agent.dodgeX === 0 && agent.dodgeY === 0 && (!agent.isCrowded || agent.mode === CrowdMode.Resting);
    const delay = RESPONSE_TIME * agent.horizon;
    const response = isFree || delay <= this.population.step ? 1.0 : this.population.step / delay;
    const x = agent.wishX + agent.dodgeX;
    const y = agent.wishY + agent.dodgeY;
    // The wish may have changed since it looked.
    const scale = x * x + y * y > 1.001 * agent.speed * agent.speed ? agent.speed / sqrt(x * x + y * y) : 1.0;
    agent.intentX += (x * scale - agent.intentX) * response;
    agent.intentY += (y * scale - agent.intentY) * response;
  }

  private look(agent: Agent): void {
    const grid = this.population.grid;
    const elapsed = agent.isCrowded ? this.population.step : max(this.population.step, LOOK_INTERVAL * agent.horizon);
    const spreadX = (agent.wishX - agent.velocityX) / 2;
    const spreadY = (agent.wishY - agent.velocityY) / 2;
    const found = grid.findThreats(
      agent.x,
      agent.y,
      agent.radius,
      agent.velocityX + spreadX,
      agent.velocityY + spreadY,
      abs(spreadX) + abs(spreadY),
      agent.horizon * (0.3 + 0.7 * agent.sight),
      2 * agent.speed * agent.horizon * agent.sight,
    );
    if (grid.testedCount > CROWDED && agent.sight > MIN_SIGHT) agent.sight *= 0.9;
    else if (grid.testedCount < UNCROWDED && agent.sight < 1) agent.sight = min(1.1 * agent.sight, 1.0);
    this.choice.begin(agent.wishX, agent.wishY);
    this.rank = this.ownRank = Steering.rankOf(agent);
    this.isQueueing = this.isRinging = agent.isCrowded = false;
    this.veer = this.lane = 0;
    if (found.length > 1) {
      for (let index: u32 = 0; index < found.length; index++) this.meet(agent, changetype<Agent>(found.at(index)));
      this.choice.finish(agent.speed);
    }
    agent.dodgeX = this.choice.x - agent.wishX;
    agent.dodgeY = this.choice.y - agent.wishY;
    agent.lookTime = agent.isCrowded ? 0.0 : LOOK_INTERVAL * agent.horizon;
    agent.rank = this.rank;
    agent.isQueueing = this.isQueueing;
    if (this.veer > 0 || agent.veer > 0 || this.isRinging) this.updateVeer(agent, elapsed);
    if (this.lane > 0 || agent.lane > 0) agent.lane = max(this.lane, agent.lane - LANE_DRIFT * agent.speed * elapsed);
  }

  /** Turns the wish to the right. `veer` is the sine of the angle. */
  private static veerRight(agent: Agent): void {
    const x = agent.wishX;
    const cosine = sqrt(1 - agent.veer * agent.veer);
    agent.wishX = x * cosine + agent.wishY * agent.veer;
    agent.wishY = agent.wishY * cosine - x * agent.veer;
  }

  /** Near its goal an agent does not veer, or it would circle that. */
  private updateVeer(agent: Agent, elapsed: f64): void {
    const isFree = agent.next !== 0 && agent.remaining > 3 * agent.diameter && agent.narrows.isEmpty;
    const target = this.isRinging ? 1.0 : isFree ? min(this.veer, MAX_VEER) : 0.0;
    const change = elapsed / ((target > agent.veer ? VEER_TIME : STRAIGHTENING_TIME) * agent.horizon);
    agent.veer = min(max(target, agent.veer - change), agent.veer + change);
  }

  @inline private static rankOf(agent: Agent): f64 {
    if (agent.mode === CrowdMode.Resting || agent.isWaiting) return RESTING_RANK;
    if (agent.mode === CrowdMode.Returning) return RETURNING_RANK;
    return agent.urgency > 0 ? agent.urgency : TRAVELLING_RANK;
  }

  private meet(agent: Agent, other: Agent): void {
    if (other === agent || !this.population.isSameFloor(agent.z, other.z)) return;
    const dx = other.x - agent.x;
    const dy = other.y - agent.y;
    const distance = sqrt(dx * dx + dy * dy);
    const reach = agent.radius + other.radius;
    if (squeezePast(agent, other)) {
      if (distance < NEAR * reach) noteSqueeze(agent, other, distance < reach);
      if (distance < TOUCH * reach && agent.isSqueezing) noteTouch(agent, other);
      return;
    }
    if (distance < NEAR * reach) this.contacts.add(agent, other, distance);
    const closing = (agent.velocityX - other.velocityX) * dx + (agent.velocityY - other.velocityY) * dy;
    if (
      (distance - TOUCH * reach) * distance <= 2 * LOOK_INTERVAL * agent.horizon * closing ||
      distance < TOUCH * reach
    )
      agent.isCrowded = true;
    if (agent.mode === CrowdMode.Driven) other.calmTime = 0;
    if (distance === 0 || agent.mode === CrowdMode.Driven) return;
    this.towardsX = dx / distance;
    this.towardsY = dy / distance;
    this.distance = distance;
    this.reach = reach;
    if (agent.mode === CrowdMode.Travelling && distance < TOUCH * reach) noteTouch(agent, other);
    else if (agent.mode !== CrowdMode.Travelling && distance < NEAR * reach)
      noteDisturbance(agent, other, this.population.time);
    if (agent.movedAt < other.movedAt && distance < NEAR * reach) noteQueue(agent, other);

    const isAhead = agent.wishX * dx + agent.wishY * dy > 0;
    const standsFirm = other.standsFirm || other.isTargetOf(agent);
    if (standsFirm && this.isOnEnd(agent, other)) this.keepBehind(agent, other);
    else if (standsFirm || !other.isOnGround) this.avoid(agent, other, 1);
    else if (agent.isTargetOf(other) && !agent.isWalking) return;
    else if (agent.within > 0 && other.mode === CrowdMode.Resting && agent.sharesGoalWith(other))
      this.passInRange(agent, other);
    else if (agent.mode === CrowdMode.Travelling && other.isWaiting && this.queuesBehind(agent, other))
      this.queue(agent);
    else if (other.rank > this.ownRank && this.ownRank < TRAVELLING_RANK) this.giveWay(agent, other);
    else if (this.ownRank < RETURNING_RANK) this.wake(agent, other);
    else if (other.rank < TRAVELLING_RANK && other.rank < this.ownRank) this.passResting(agent, other);
    else if (goSameWay(agent, other)) this.follow(agent, other, isAhead);
    else if (shareTurn(agent, other)) this.merge(agent, other);
    else if (other.rank > URGENT_RANK && other.rank > this.ownRank) this.giveWay(agent, other);
    else if (this.ownRank > URGENT_RANK && this.ownRank > other.rank) agent.touches |= TOUCHES_RIVAL;
    else this.passPeer(agent, other, isAhead);
  }

  /** An agent cannot walk round one that stands on the end of its route, so it walks up to it. */
  private isOnEnd(agent: Agent, other: Agent): bool {
    return agent.next !== 0 && agent.beyond === 0 && other.distanceTo(agent.cornerX, agent.cornerY) < this.reach;
  }

  /** An agent that finds others of its group in the way walks round the ring that they form, until it finds a gap. */
  private passInRange(agent: Agent, other: Agent): void {
    if (agent.mode !== CrowdMode.Travelling) return;
    const excess = agent.distanceTo(agent.goalX, agent.goalY) - other.distanceTo(agent.goalX, agent.goalY);
    this.keepBehind(agent, other);
    if (this.distance < COMFORT * this.reach && excess > 0.3 * this.reach && agent.stallTime === 0)
      this.isRinging = true;
  }

  private passPeer(agent: Agent, other: Agent, isAhead: bool): void {
    this.avoid(agent, other, 0.5);
    if (isAhead && this.distance < VEER_RANGE * this.reach && agent.sight < 1) this.veer += VEER_PER_AGENT;
  }

  /** An agent with no turn yet queues behind one that waits for the same passage, and is nearer to it. */
  private queuesBehind(agent: Agent, other: Agent): bool {
    if (agent.passageTurn || !agent.next || !other.next || this.distance > NEAR * this.reach) return false;
    if (agent.narrows.isEmpty && !other.isQueueing) return false;
    const agreement =
      (agent.cornerX - agent.x) * (other.cornerX - other.x) + (agent.cornerY - agent.y) * (other.cornerY - other.y);
    const lengths = agent.distanceTo(agent.cornerX, agent.cornerY) * other.distanceTo(other.cornerX, other.cornerY);
    return agent.wishX * this.towardsX + agent.wishY * this.towardsY > 0.5 * agent.speed && agreement > 0.7 * lengths;
  }

  private queue(agent: Agent): void {
    this.isQueueing = true;
    const gap = max(this.distance - QUEUE_SPACING * this.reach, 0.0);
    const length = sqrt(agent.wishX * agent.wishX + agent.wishY * agent.wishY);
    this.choice.addPlane(-agent.wishX / length, -agent.wishY / length, -gap / (CLOSING_TIME * agent.horizon), 0);
  }

  /** In the open it walks round an agent that rests. In a crowd the two share that, and in the end it pushes. */
  private passResting(agent: Agent, other: Agent): void {
    const isOpen = agent.sight === 1 && this.distance > COMFORT * this.reach;
    if (agent.stallTime === 0 && !this.isAtTarget(agent) && !agent.sharesGoalWith(other))
      this.avoid(agent, other, isOpen ? 1.0 : SHARE_WITH_RESTING);
    else agent.touches |= TOUCHES_RIVAL;
    this.wake(agent, other);
  }

  private isAtTarget(agent: Agent): bool {
    return agent.next !== 0 && agent.remaining < this.distance + this.reach;
  }

  private wake(agent: Agent, other: Agent): void {
    const closing = agent.intentX * this.towardsX + agent.intentY * this.towardsY;
    if (closing * YIELDING_TIME * agent.horizon > this.distance - this.reach && closing > 0) other.calmTime = 0;
  }

  /** The one behind keeps its distance, unless it is fast enough to overtake. */
  private follow(agent: Agent, other: Agent, isAhead: bool): void {
    const isLeader = (agent.wishX + other.wishX) * this.towardsX + (agent.wishY + other.wishY) * this.towardsY > 0;
    if (agent.turn && agent.turn === other.turn) this.keepLane(agent, other);
    if (!isLeader) return;
    if (
      other.urgency > agent.urgency &&
      agent.passageTurn === PassageTurn.Granted &&
      this.distance < NEAR * this.reach
    ) {
      // In a passage a file of agents has one rank, so that it is not cut in two.
      agent.urgency = other.urgency - RANK_LOSS;
      agent.urgentSince = other.urgentSince;
    }
    this.veer = max(this.veer, VEER_PASSED_BACK * other.veer);
    if (isAhead && this.distance > COMFORT * this.reach && agent.sight === 1) {
      this.avoid(agent, other, 1);
      return;
    }
    this.keepBehind(agent, other);
  }

  private keepBehind(agent: Agent, other: Agent): void {
    // It reacts to what the leader intends as well, so that a queue starts to move without a delay at each agent.
    const leaving =
      ((other.velocityX + other.intentX) * this.towardsX + (other.velocityY + other.intentY) * this.towardsY) / 2;
    const allowed = max(leaving, 0.0) + (this.distance - FOLLOWING * this.reach) / (CLOSING_TIME * agent.horizon);
    this.choice.addPlane(-this.towardsX, -this.towardsY, -max(allowed, 0.0), 0);
  }

  /** Of two agents that come to a passage from different sides, the one that is nearer to its far side goes first. */
  private merge(agent: Agent, other: Agent): void {
    const narrow = agent.narrows.at(agent.narrows.first);
    const x = narrow.x + narrow.axisX * narrow.width;
    const y = narrow.y + narrow.axisY * narrow.width;
    if (other.distanceTo(x, y) < agent.distanceTo(x, y)) this.keepBehind(agent, other);
  }

  /** An agent that has another between it and the corner stays outside that one, so that a group does not thin into a file. */
  private keepLane(agent: Agent, other: Agent): void {
    if (this.distance > NEAR * this.reach) return;
    const across = (agent.cornerX - agent.x) * this.towardsY - (agent.cornerY - agent.y) * this.towardsX;
    const inwards = (<f64>agent.turn * across) / agent.distanceTo(agent.cornerX, agent.cornerY);
    if (inwards > ABREAST) this.lane = max(this.lane, other.lane + LANE_WIDTH * inwards * this.reach);
  }

  /** Steps out of the way of the velocity that the other agent has chosen. */
  private giveWay(agent: Agent, other: Agent): void {
    const nx = this.towardsX;
    const ny = this.towardsY;
    const isSecondHand = other.mode === CrowdMode.Resting || other.isWaiting;
    const closing = -(other.intentX * nx + other.intentY * ny) * (isSecondHand ? RIPPLE : 1.0);
    const allowed = max(this.distance - this.reach, 0.0) / (YIELDING_TIME * agent.horizon);
    if (closing <= allowed) {
      this.choice.addPlane(-nx, -ny, closing - allowed, 0);
      return;
    }
    const speed = sqrt(other.intentX * other.intentX + other.intentY * other.intentY);
    const aside = ((nx * other.intentY - ny * other.intentX) * this.distance) / speed;
    const side = (aside >= 0 ? 1.0 : -1.0) / speed;
    const needed = (max(TOUCH * this.reach - abs(aside), 0.0) / this.reach) * (closing - allowed) * YIELDING_SIDESTEP;
    this.choice.addPlane(-other.intentY * side, other.intentX * side, needed, 0);
    this.choice.addPlane(-nx, -ny, (closing - allowed) * YIELDING_RETREAT, 0);
    this.rank = max(this.rank, other.rank - (other.rank > URGENT_RANK && !isSecondHand ? RANK_LOSS : RIPPLE_RANK_LOSS));
    agent.touches |= TOUCHES_RIVAL;
    agent.calmTime = 0;
  }

  /** `share` is the part of the avoiding that this agent does. */
  private avoid(agent: Agent, other: Agent, share: f64): void {
    const nx = this.towardsX;
    const ny = this.towardsY;
    const wx = agent.velocityX - other.velocityX;
    const wy = agent.velocityY - other.velocityY;
    // The side depends on the wish too, so that agents that stand still agree on one.
    const driftX = wx + 0.25 * (agent.wishX - other.wishX);
    const driftY = wy + 0.25 * (agent.wishY - other.wishY);
    const closing = driftX * nx + driftY * ny;
    const bias = share < 1 ? (KEEP_RIGHT * closing * this.reach) / this.distance : 0.0;
    const side = nx * driftY - ny * driftX > bias ? 1.0 : -1.0;
    const sine = (COMFORT * this.reach) / this.distance;
    if (sine >= 1 || closing <= 0) {
      const allowed = max(this.distance - TOUCH * this.reach, 0.0) / (CLOSING_TIME * agent.horizon);
      const own = agent.velocityX * nx + agent.velocityY * ny;
      this.choice.addPlane(-nx, -ny, share * (wx * nx + wy * ny - allowed) - own, side * SIDESTEP);
      return;
    }
    const cosine = side * sqrt(1 - sine * sine);
    const x = -ny * cosine - nx * sine;
    const y = nx * cosine - ny * sine;
    this.choice.project(x, y, agent.velocityX - share * wx, agent.velocityY - share * wy);
  }
}
