// Decides where an agent wants to go, leaving other agents aside.
//
// `aim` runs in every step, and is cheap. `think` runs about once for each diameter that the agent can walk. It keeps the route valid,
// and notices when the agent is held up or has been pushed from its place.

import { AllocationScope } from '../core/allocation-scope';
import { Agent, CrowdMode, PassageTurn, URGENT_RANK } from './agent';
import { watchForDeadlock } from './deadlocks';
import { TOUCHES_RIVAL } from './encounters';
import { Spot, Waypoint } from './ground/places';
import { forgetNarrows, NarrowFinder } from './narrows';
import { Population } from './population';
import { RETRY_INTERVAL, Resting } from './resting';
import { Router } from './router';
import { Routes } from './routes';
import { Transits } from './transits';
import { WayAhead } from './way-ahead';

/** The fraction of its acceleration with which an agent plans to brake. */
const BRAKING: f64 = 0.6;
/** An agent aims this many radii wide of a corner, and stands on one that is nearer than the second number. */
const CORNER_MARGIN: f64 = 0.15;
const ON_CORNER: f64 = 1.0e-6;
/** A corner or the entry of a link counts as reached within this many radii. */
const CORNER_REACH: f64 = 0.4;
/** A group goes round a corner at most this many diameters abreast. Where costs differ, a wide way may be a dear one. */
const MAX_LANE: f64 = 5;
const MIN_LANE_GAP: f64 = 2.5;
const MAX_LANE_ON_TERRAIN: f64 = 1.5;
/** An agent is held up while it makes less than this fraction of the progress that it wishes. */
const MIN_PROGRESS: f64 = 0.2;
/** One that makes at least this much checks the way to its next corner only at every few thoughts. */
const STEADY_PROGRESS: f64 = 0.7;
const THOUGHTS_PER_CHECK: u32 = 3;
/** It is also held up if it has got no nearer for this many thoughts. */
const CIRCLING_AFTER: f64 = 20;
/** A route is searched anew once its goal has moved by this fraction of its length. */
const MAX_GOAL_DRIFT: f64 = 0.3;

// These times are in seconds.

/** An agent that has waited this long for its first route sets off in a straight line. */
const PATIENCE: f64 = 0.3;
/** An agent that is held up gets the right of way. If that does not help, it goes to the back again. */
const URGENT_AFTER: f64 = 0.7;
const URGENCY_LASTS: f64 = 2.5;
/** An agent that cannot reach its goal anyway, or finds no room behind a link, stops when it has been held up this long. */
const GIVE_UP_AFTER: f64 = 4;
/** The least time between two searches of an agent that only hopes for a better route. */
const REFRESH_INTERVAL: f64 = 3;

export function thinkInterval(agent: Agent): f64 {
  return min(max(agent.diameter / agent.speed, 0.05), 0.3);
}

@unmanaged
@final
export class Pilot {
  private population: Population;
  private routes: Routes;
  private router: Router;
  private transits: Transits;
  private narrows: NarrowFinder;
  private resting: Resting;
  private way: WayAhead;
  private spot: Spot;

  static create(
    scope: AllocationScope,
    population: Population,
    routes: Routes,
    router: Router,
    transits: Transits,
  ): Pilot {
    const pilot = scope.make<Pilot>();
    pilot.population = population;
    pilot.routes = routes;
    pilot.router = router;
    pilot.transits = transits;
    pilot.narrows = NarrowFinder.create(scope);
    pilot.resting = Resting.create(scope, population, router);
    pilot.way = WayAhead.create(scope, population);
    pilot.spot = scope.make<Spot>();
    return pilot;
  }

  /** Sets the agent's wish. It may put the agent on a link instead. */
  @inline aim(agent: Agent): void {
    agent.wishX = agent.wishY = 0;
    if (agent.next) {
      if (agent.passageTurn !== PassageTurn.Waiting || agent.isSqueezing) this.followRoute(agent);
    } else if (agent.mode === CrowdMode.Driven) {
      const scale = min(agent.speed / sqrt(agent.goalX * agent.goalX + agent.goalY * agent.goalY), 1.0);
      agent.wishX = agent.goalX * scale;
      agent.wishY = agent.goalY * scale;
    } else if (agent.mode === CrowdMode.Travelling && this.population.time - agent.requestedAt > PATIENCE) {
      if (!agent.isCutOff) this.wishFor(agent, agent.goalX - agent.x, agent.goalY - agent.y, 0);
    }
  }

  think(agent: Agent): void {
    const interval = thinkInterval(agent);
    agent.thinkTime = max(agent.thinkTime + interval, 0.0);
    if (agent.mode !== CrowdMode.Resting) agent.restedAt = this.population.time;
    if (agent.mode === CrowdMode.Resting) this.resting.think(agent);
    else if (agent.next) this.thinkOnRoute(agent, interval);
    else if (agent.isWalking) this.router.request(agent);
    this.park(agent);
    agent.progress = 0;
    agent.touches = 0;
  }

  /** Others route round a player's agent while it stands still, as they do round a held one. */
  private park(agent: Agent): void {
    const isParked =
      agent.mode === CrowdMode.Driven &&
      agent.goalX === 0 &&
      agent.goalY === 0 &&
      agent.velocityX === 0 &&
      agent.velocityY === 0;
    if (isParked !== agent.isParked) this.population.hasHeldChanged = true;
    agent.isParked = isParked;
  }

  private followRoute(agent: Agent): void {
    while (agent.turn && this.hasPassedCorner(agent)) agent.headFor(agent.next + agent.route.size);
    const dx = agent.cornerX - agent.x;
    const dy = agent.cornerY - agent.y;
    if (agent.turn) {
      const lane = agent.lane > 0 ? (agent.lane * agent.laneRoom) / (agent.lane + agent.laneRoom) : 0.0;
      const margin = CORNER_MARGIN * agent.radius + lane;
      const squared = dx * dx + dy * dy - margin * margin;
      // The tangent of the angle at which its way touches the circle of that margin round the corner.
      const wide = <f64>agent.turn * (4 * squared > margin * margin ? margin / sqrt(squared) : 2.0);
      this.wishFor(agent, dx + dy * wide, dy - dx * wide, agent.beyond);
    } else if (agent.beyond > 0 && this.isAtLink(agent, agent.route.at(agent.next))) {
      this.transits.enterLink(agent);
    } else if (agent.stallTime > 0 && agent.route.at(agent.next).startsLink) {
      // It brakes for a link that is not free, or it would run to and fro over the entry.
      this.wishFor(agent, dx, dy, 0);
    } else {
      this.wishFor(agent, dx, dy, agent.beyond);
    }
  }

  /** A corner has been passed once the next one lies on its open side. Where costs differ, a corner may have no wall. */
  @inline private hasPassedCorner(agent: Agent): bool {
    const dx = agent.cornerX - agent.x;
    const dy = agent.cornerY - agent.y;
    const squared = dx * dx + dy * dy;
    // An agent that is held up may have been caught by the very corner that it took as passed.
    const reach = (agent.stallTime > 0 ? ON_CORNER : CORNER_REACH) * agent.radius;
    const range = 2 * (agent.diameter + agent.laneRoom);
    const isBehind = <f64>agent.turn * (dx * (agent.afterY - agent.y) - dy * (agent.afterX - agent.x)) <= 0;
    return squared < reach * reach || (isBehind && (squared < range * range || agent.ground.isUniform));
  }

  /** Agents that jostle for an entry cannot reach it exactly. */
  private isAtLink(agent: Agent, entry: Waypoint): bool {
    const reach = agent.radius * min(CORNER_REACH + 3 * agent.stallTime, 1.5);
    const isCurrent = agent.checkedMap === this.population.mapVersion && !agent.isRequesting;
    return isCurrent && agent.distanceTo(entry.x, entry.y) < reach && this.transits.isLinkFree(agent);
  }

  /** `beyond` is how far the way goes on after that point. The agent brakes so as to stop at the end. */
  @inline private wishFor(agent: Agent, dx: f64, dy: f64, beyond: f64): void {
    const distance = sqrt(dx * dx + dy * dy);
    const remaining = distance + beyond;
    const stoppable = 2 * BRAKING * agent.acceleration * remaining;
    let speed = agent.speed;
    if (stoppable < speed * speed || remaining < speed * this.population.step)
      speed = min(min(sqrt(stoppable), speed), remaining / this.population.step);
    if (distance === 0) return;
    agent.wishX = dx * (speed / distance);
    agent.wishY = dy * (speed / distance);
  }

  private thinkOnRoute(agent: Agent, interval: f64): void {
    this.watchProgress(agent, interval);
    if (agent.mode === CrowdMode.Returning && this.resting.givesUpReturning(agent)) return;
    if (agent.mode === CrowdMode.Travelling && agent.stallTime > GIVE_UP_AFTER && this.cannotGetNearer(agent)) {
      agent.pack(this.population.time);
      return;
    }
    if (this.router.allowsRepair && !this.keepRouteValid(agent)) this.router.request(agent);
    // An agent that has been pushed back may be outside a passage that it was in.
    if (agent.progress < 0 && agent.touches & TOUCHES_RIVAL && !agent.isWaiting) forgetNarrows(agent);
    this.narrows.update(agent);
    agent.laneRoom = agent.lane > 0 ? this.measureLaneRoom(agent) : 0.0;
  }

  /** An agent that waits at a link does not touch those that fill the rest of its route, so `Arrivals` would never stop it. */
  private cannotGetNearer(agent: Agent): bool {
    if (agent.isCutOff) return true;
    const entry = agent.route.at(agent.next);
    const isAtEntry = entry.startsLink && agent.distanceTo(entry.x, entry.y) < agent.diameter;
    return isAtEntry && this.transits.isExitBlocked(agent) && this.way.isTaken(agent);
  }

  /** In a narrow gap there are no lanes, since others may come round the far side. */
  private measureLaneRoom(agent: Agent): f64 {
    const spot = this.spot;
    const corner = agent.route.at(agent.next);
    const widest = (agent.ground.isUniform ? MAX_LANE : MAX_LANE_ON_TERRAIN) * agent.diameter;
    const scale = (<f64>corner.turn * widest) / agent.distanceTo(corner.x, corner.y);
    spot.copyFrom(corner);
    if (!corner.turn || !(abs(scale) < Infinity) || !agent.ground.locate(spot)) return 0;
    const cost = agent.ground.cast(
      spot,
      corner.x + (corner.y - agent.y) * scale,
      corner.y - (corner.x - agent.x) * scale,
    );
    return cost < Infinity ? widest : max(corner.distanceTo(spot.x, spot.y) - MIN_LANE_GAP * agent.diameter, 0.0);
  }

  /** Returns false if the agent needs a new route. It follows the old one until then. */
  private keepRouteValid(agent: Agent): bool {
    const population = this.population;
    const routes = this.routes;
    const waited = population.time - agent.requestedAt;
    if (agent.checkedMap !== population.mapVersion) {
      if (!routes.followEdit(agent)) return false;
      agent.checkedMap = population.mapVersion;
    }
    if (agent.hasGoalMoved && !agent.isRequesting) {
      if (agent.isCutOff || !routes.followGoal(agent)) return waited < RETRY_INTERVAL / 4;
      agent.hasGoalMoved = false;
      if (agent.goalDrift > MAX_GOAL_DRIFT * agent.remaining + 4 * agent.diameter) return false;
    }
    if (agent.within > 0 && agent.mode === CrowdMode.Travelling) routes.walkStraightIntoRange(agent);
    const interval = thinkInterval(agent);
    const isDue = (<u32>(population.time / interval) + agent.id) % THOUGHTS_PER_CHECK === 0;
    if ((isDue || agent.progress < STEADY_PROGRESS * interval) && !routes.keepInSight(agent)) return false;
    const hasHeldChanged = agent.checkedHeld !== population.heldVersion;
    const isOutdated = agent.searchedMap !== population.mapVersion;
    if (agent.isCutOff && agent.mode === CrowdMode.Travelling && agent.triedVersion !== population.version)
      return waited < RETRY_INTERVAL;
    if (hasHeldChanged || agent.stallTime > URGENT_AFTER) {
      if (routes.isBlockedByHeld(agent, agent.route, agent.next)) return waited < RETRY_INTERVAL / 4;
      agent.checkedHeld = population.heldVersion;
    }
    // An edit may have opened a better way, and an agent that stays held up may be on a bad one.
    return !((isOutdated || agent.stallTime > REFRESH_INTERVAL) && waited > REFRESH_INTERVAL && this.router.isIdle);
  }

  private watchProgress(agent: Agent, interval: f64): void {
    const population = this.population;
    // A new route may be much longer.
    const hasNewWay = agent.remaining > agent.leastRemaining + 3 * agent.diameter;
    if (agent.isWaiting || agent.hasGoalMoved || hasNewWay || agent.remaining < agent.leastRemaining - agent.radius) {
      agent.leastRemaining = agent.remaining;
      agent.nearerAt = population.time;
    }
    // An agent that walks to and fro makes progress at each moment, and yet gets no nearer.
    const isCircling = population.time - agent.nearerAt > CIRCLING_AFTER * interval;
    const isHeldUp = !agent.isWaiting && (agent.progress < MIN_PROGRESS * interval || isCircling);
    agent.stallTime = isHeldUp ? agent.stallTime + interval : 0.0;
    if (agent.mode !== CrowdMode.Travelling) return;
    watchForDeadlock(agent, isHeldUp, interval, population.time);
    if (agent.urgency > 0 && !isHeldUp) {
      // It keeps its rank for as long as it has to push, so that it is not turned back halfway through a corridor.
      if (agent.touches & TOUCHES_RIVAL) agent.urgentSince = population.time;
      else if (population.time - agent.urgentSince > URGENT_AFTER) agent.urgency = 0;
    } else if (
      agent.urgency > 0 ? population.time - agent.urgentSince > URGENCY_LASTS : agent.stallTime > URGENT_AFTER
    ) {
      agent.urgentSince = population.time;
      agent.urgency = URGENT_RANK + 1024 / (1024 + population.time + 0.01 * population.noise(agent.id, 0));
    }
  }
}
