// Makes, checks and repairs an agent's route.
//
// A route is the agent's corridor, kept as the corners that it bends round and the side of each. Detour keeps a list of polygons
// instead, which every edit nearby invalidates. When a leg is blocked, a short search replaces just that part.

import { AllocationScope } from '../core/allocation-scope';
import { exists, none } from '../core/memory';
import { Records } from '../core/records';
import { Vec3 } from '../geometry/vec3';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';
import { Agent } from './agent';
import { Ground } from './ground/ground';
import { addWaypoint, Spot, Waypoint } from './ground/places';
import { HeldAgents } from './held-agents';
import { Population } from './population';

/** A local search gives up after this many slices. */
const MAX_REPAIR_SLICES: u32 = 16;
/** A repair joins the old route up to this many diameters after the blocked leg, past the corners that belong to the same bend. */
const REPAIR_OVERLAP: f64 = 3;
/** An agent checks this many diameters of the way to its next corner. */
const LINE_OF_SIGHT: f64 = 5;
/** An agent looks this many diameters for a straight way into range of its goal. */
const RANGE_SIGHT: f64 = 32;
/** A goal counts as reachable if the agent can get within this many radii of it. */
const GOAL_REACH: f64 = 2;
/** `straighten` joins at most this many legs into one. */
const MAX_JOINED_LEGS: u32 = 24;

@unmanaged
@final
export class Routes {
  /** The slices of work that have been done. The router takes them from its budget. */
  work: u32;
  /** A route that is being made. Its first point is where the agent is, or was. */
  draft: Records<Waypoint>;
  private population: Population;
  private held: HeldAgents;
  private context: SearchContext;
  /** Working memory. */
  private probe: Spot;
  private start: Spot;
  private end: Spot;
  private target: Vec3;

  static create(scope: AllocationScope, population: Population, held: HeldAgents, context: SearchContext): Routes {
    const routes = scope.make<Routes>();
    routes.population = population;
    routes.held = held;
    routes.context = context;
    routes.draft = scope.records<Waypoint>();
    routes.probe = scope.make<Spot>();
    routes.start = scope.make<Spot>();
    routes.end = scope.make<Spot>();
    routes.target = scope.make<Vec3>();
    return routes;
  }

  /** Sets `spot` to the ground that is nearest to the agent's target, or to the nearest that it can reach. False if there is none. */
  placeTarget(agent: Agent, spot: Spot, mustBeReachable: bool): bool {
    agent.getTarget(spot);
    if (mustBeReachable) return agent.ground.findNearest(spot, agent.spot);
    return agent.ground.locate(spot) || agent.ground.findNearest(spot, none<Spot>());
  }

  /** Whether a route that ends at this point falls short of the agent's target. */
  fallsShort(agent: Agent, end: Vec3): bool {
    const target = this.target;
    agent.getTarget(target);
    const reach = agent.within > 0 ? agent.within : GOAL_REACH * agent.radius;
    return end.distanceTo(target.x, target.y) > reach || !this.population.isSameFloor(end.z, target.z);
  }

  /** Returns the cost of a straight walk, or Infinity if a wall is in the way or the walk ends on another floor. */
  walk(ground: Ground, from: Spot, to: Vec3): f64 {
    this.probe.copy(from);
    const cost = ground.cast(this.probe, to.x, to.y);
    return abs(this.probe.z - to.z) <= this.population.floorHeight / 2 ? cost : Infinity;
  }

  /** Starts the draft at the agent's position. */
  beginDraft(agent: Agent): void {
    this.draft.clear();
    addWaypoint(this.draft, agent.x, agent.y, agent.z);
  }

  /** Appends the waypoints of a route from the offset `first` up to, but not including, `end`. */
  appendToDraft(route: Records<Waypoint>, first: u32, end: u32): void {
    for (let offset = first; offset < end; offset += route.size)
      memory.copy(changetype<usize>(this.draft.at(this.draft.add())), changetype<usize>(route.at(offset)), route.size);
  }

  /** Gives the draft to the agent. Points that repeat the one before are left out. */
  install(agent: Agent): void {
    const draft = this.draft;
    const route = agent.route;
    const before = agent.next ? agent.remaining : 0.0;
    route.end = draft.end + route.size;
    let last: u32 = 0;
    for (let offset = draft.first; offset < draft.end; offset += draft.size) {
      const point = draft.at(offset);
      const previous = route.at(last);
      if (last <= route.first || previous.startsLink || previous.distanceTo(point.x, point.y) > 0) last += route.size;
      memory.copy(changetype<usize>(route.at(last)), changetype<usize>(point), route.size);
    }
    // The first point is never walked to, so a route that ends or takes a link there needs it twice.
    route.end = last + route.size;
    if (last === route.first || route.at(route.first).startsLink) {
      route.insert(route.first);
      route.copy(2 * route.first, route.first);
      route.at(route.first).linkCost = -1;
    }
    measure(route, agent.radius);
    agent.headFor(2 * route.first);
    // The narrows of the old route serve until the agent has looked along the new one.
    const narrows = agent.narrows;
    for (let offset = narrows.first; offset < narrows.end; offset += narrows.size)
      narrows.at(offset).remaining += agent.remaining - before;
    agent.scouted = Infinity;
  }

  /** Removes the draft's points that a straight walk can skip at no extra cost. */
  straighten(ground: Ground): void {
    const draft = this.draft;
    const anchor = this.start;
    const walker = this.end;
    let kept = draft.first;
    for (let offset = draft.first; offset < draft.last; ) {
      let reached = offset + draft.size;
      anchor.copyFrom(draft.at(offset));
      if (!draft.at(offset).startsLink && ground.locate(anchor)) {
        walker.copy(anchor);
        let cost = ground.cast(walker, draft.at(reached).x, draft.at(reached).y);
        for (
          let legs: u32 = 1;
          legs < MAX_JOINED_LEGS && reached < draft.last && !draft.at(reached).startsLink;
          legs++
        ) {
          const point = draft.at(reached + draft.size);
          cost += ground.cast(walker, point.x, point.y);
          const direct = this.walk(ground, anchor, point);
          if (direct === Infinity || direct > cost * (1 + 1.0e-9) || this.held.findHit(anchor, point, ground.radius))
            break;
          reached += draft.size;
        }
      }
      kept += draft.size;
      draft.copy(reached, kept);
      offset = reached;
      this.work++;
    }
    draft.end = kept + draft.size;
  }

  /** Drafts a route that joins that of a neighbour at one of its next corners. Returns false if there is none. */
  draftFrom(agent: Agent, donor: Agent): bool {
    const ground = agent.ground;
    const route = donor.route;
    const corner = route.at(donor.next);
    const toDonor = this.walk(ground, agent.spot, donor);
    if (toDonor === Infinity || this.held.findHit(agent, donor, agent.radius)) return false;
    const direct = this.walk(ground, agent.spot, corner);
    let joint = donor.next;
    this.beginDraft(agent);
    if (direct === Infinity || (!ground.isUniform && direct > toDonor + this.walk(ground, donor.spot, corner))) {
      joint = this.findJoint(ground, route, donor.next);
      this.start.copy(agent.spot);
      if (!joint || !this.searchLocally(ground)) return false;
      this.draft.clear();
      ground.readPath(this.context, this.draft);
    }
    this.appendToDraft(route, joint, route.end);
    return !this.isBlockedByHeld(agent, this.measuredDraft(agent), this.draft.first);
  }

  measuredDraft(agent: Agent): Records<Waypoint> {
    measure(this.draft, agent.radius);
    return this.draft;
  }

  /** Whether held agents block a route from the agent to the waypoint `first` and on. The part in range of the goal does not count. */
  isBlockedByHeld(agent: Agent, route: Records<Waypoint>, first: u32): bool {
    const end = route.at(route.last);
    const to = this.target;
    let from: Vec3 = agent;
    for (let offset = first; offset < route.end && !this.held.isEmpty; offset += route.size) {
      const point = route.at(offset);
      const excess = agent.within - point.remaining;
      to.setBetween(point, from, excess > 0 ? min(excess / from.distanceTo(point.x, point.y), 1.0) : 0.0);
      const isLink = offset > first && route.at(offset - route.size).startsLink;
      if (!isLink && this.held.blocks(agent.ground, from, to, end)) return true;
      if ((isLink || point.startsLink) && exists(this.held.findCover(point, agent.radius))) return true;
      from = point;
    }
    return false;
  }

  /** Repairs the route if the agent has been pushed out of sight of its next corner. Returns false if that fails. */
  keepInSight(agent: Agent): bool {
    const corner = agent.route.at(agent.next);
    const fraction = min((LINE_OF_SIGHT * agent.diameter) / agent.distanceTo(corner.x, corner.y), 1.0);
    if (fraction === 1) return this.walk(agent.ground, agent.spot, corner) < Infinity || this.repair(agent, agent.next);
    const x = agent.x + (corner.x - agent.x) * fraction;
    const y = agent.y + (corner.y - agent.y) * fraction;
    this.probe.copy(agent.spot);
    return agent.ground.cast(this.probe, x, y) < Infinity || this.repair(agent, agent.next);
  }

  /** Drops the rest of the route if a straight walk towards the goal gets in range of it. The goal itself may be behind a wall. */
  walkStraightIntoRange(agent: Agent): void {
    const ground = agent.ground;
    const distance = agent.distanceTo(agent.goalX, agent.goalY);
    const length = distance - 0.98 * agent.within;
    const isStraight = agent.beyond === 0 && agent.cornerX === agent.goalX && agent.cornerY === agent.goalY;
    if (isStraight || length <= 0 || length > (ground.isUniform ? RANGE_SIGHT : LINE_OF_SIGHT) * agent.diameter) return;
    const end = this.probe;
    end.copy(agent.spot);
    const x = agent.x + ((agent.goalX - agent.x) * length) / distance;
    const y = agent.y + ((agent.goalY - agent.y) * length) / distance;
    if (ground.cast(end, x, y) === Infinity || !this.population.isSameFloor(end.z, agent.goalZ)) return;
    if (this.held.findHit(agent, end, agent.radius)) return;
    const ahead = agent.remaining - agent.scouted;
    this.beginDraft(agent);
    addWaypoint(this.draft, end.x, end.y, end.z);
    this.install(agent);
    agent.scouted = agent.remaining - ahead;
    agent.isCutOff = false;
  }

  /** Checks the whole route after an edit, and repairs its first fault. Returns false if that fails, or if faults remain. */
  followEdit(agent: Agent): bool {
    const fault = this.findFault(agent);
    return !fault || (this.repair(agent, fault) && !this.findFault(agent));
  }

  /** Moves the end of the route to a goal that has moved a little. Returns false if that takes a new search. */
  followGoal(agent: Agent): bool {
    const route = agent.route;
    const ground = agent.ground;
    const goal = this.end;
    if (!this.placeTarget(agent, goal, false)) return false;
    // The new last leg starts at the corner before the last if it can, so that corners that are no longer needed go.
    for (let back: u32 = 3; back > 0; back--) {
      const kept = route.end - min(back * route.size, route.end - agent.next);
      if (!this.locateBefore(agent, kept) || (back > 1 && this.hasLinkFrom(agent, kept))) continue;
      if (!ground.isUniform || this.walk(ground, this.start, goal) === Infinity) continue;
      this.beginDraft(agent);
      this.appendToDraft(route, agent.next, kept);
      addWaypoint(this.draft, goal.x, goal.y, goal.z);
      return this.finishMovedGoal(agent);
    }
    return (
      this.locateBefore(agent, route.last) && this.splice(agent, route.last, route.end) && this.finishMovedGoal(agent)
    );
  }

  private finishMovedGoal(agent: Agent): bool {
    const ahead = agent.remaining - agent.scouted;
    this.install(agent);
    // The start of the route is as it was, so what is known about it still holds.
    agent.scouted = agent.remaining - ahead;
    agent.isCutOff = this.fallsShort(agent, agent.route.at(agent.route.last));
    agent.checkedHeld = this.population.heldVersion - 1;
    return true;
  }

  private hasLinkFrom(agent: Agent, first: u32): bool {
    const route = agent.route;
    for (let offset = first; offset < route.end; offset += route.size) if (route.at(offset).startsLink) return true;
    return false;
  }

  /** Returns the offset of the first waypoint that cannot be reached from the one before, or 0. */
  private findFault(agent: Agent): u32 {
    const route = agent.route;
    const ground = agent.ground;
    const spot = this.start;
    spot.copy(agent.spot);
    this.work++;
    for (let offset = agent.next; offset < route.end; offset += route.size) {
      const previous = route.at(offset - route.size);
      if (offset > agent.next && previous.startsLink) {
        if (!ground.hasLink(spot, previous, route.at(offset))) return offset;
        spot.copyFrom(route.at(offset));
        if (!ground.locate(spot)) return offset;
      } else {
        if (this.walk(ground, spot, route.at(offset)) === Infinity) return offset;
        spot.copy(this.probe);
      }
    }
    return 0;
  }

  /** Replaces the leg that leads to a waypoint, and a few after it. */
  private repair(agent: Agent, blocked: u32): bool {
    const joint = this.findJoint(agent.ground, agent.route, blocked);
    if (!joint || !this.locateBefore(agent, blocked) || !this.splice(agent, blocked, joint)) return false;
    this.install(agent);
    agent.checkedHeld = this.population.heldVersion - 1;
    return true;
  }

  /** Returns the waypoint a little after `first` at which a new part should join a route, or 0. It sets the spot `end` to that. */
  private findJoint(ground: Ground, route: Records<Waypoint>, first: u32): u32 {
    const limit = route.at(first).remaining - REPAIR_OVERLAP * 2 * ground.radius;
    for (let offset = first; offset < route.end; offset += route.size) {
      const isLast = offset === route.last || route.at(offset).startsLink;
      this.end.copyFrom(route.at(offset));
      if ((isLast || route.at(offset + route.size).remaining < limit) && ground.locate(this.end)) return offset;
    }
    return 0;
  }

  /** Searches from the spot `start` to the spot `end`, for a short while. */
  private searchLocally(ground: Ground): bool {
    let status = ground.beginSearch(this.context, this.start, this.end) ? Status.Running : Status.Unreachable;
    for (let slices: u32 = 0; status === Status.Running && slices < MAX_REPAIR_SLICES; slices++) {
      status = ground.stepSearch(this.context);
      this.work++;
    }
    return status === Status.Found;
  }

  /** Sets `start` to where the leg to a waypoint begins. Returns false if that is no longer ground, or if the leg is a link. */
  private locateBefore(agent: Agent, offset: u32): bool {
    const previous = agent.route.at(offset - agent.route.size);
    this.start.copy(agent.spot);
    if (offset === agent.next) return true;
    this.start.copyFrom(previous);
    return !previous.startsLink && agent.ground.locate(this.start);
  }

  /** Drafts the route with its waypoints from `first` up to `end` replaced by a path from the spot `start` to the spot `end`. */
  private splice(agent: Agent, first: u32, end: u32): bool {
    const ground = agent.ground;
    if (!this.searchLocally(ground)) return false;
    this.draft.clear();
    if (first > agent.next) this.beginDraft(agent);
    this.appendToDraft(agent.route, agent.next, first);
    ground.readPath(this.context, this.draft);
    this.appendToDraft(agent.route, end, agent.route.end);
    return true;
  }
}

/** Sets each waypoint's `remaining` and `turn`. A link counts as at least a diameter long. */
export function measure(route: Records<Waypoint>, radius: f64): void {
  route.at(route.last).remaining = 0;
  route.at(route.last).turn = route.at(route.first).turn = 0;
  for (let offset = route.last - route.size; offset >= route.first; offset -= route.size) {
    const point = route.at(offset);
    const next = route.at(offset + route.size);
    const length = point.distanceTo(next.x, next.y);
    point.remaining = next.remaining + (point.startsLink ? max(length, 2 * radius) : length);
    if (offset === route.first) break;
    const previous = route.at(offset - route.size);
    const bend = (point.x - previous.x) * (next.y - point.y) - (point.y - previous.y) * (next.x - point.x);
    point.turn = point.startsLink ? 0 : bend > 0 ? 1 : -1;
  }
}
