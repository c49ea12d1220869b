// Serves the agents' requests for routes, first come first served, within a budget for each step.
//
// A request takes the first of these that works: a straight line, the route of a neighbour that has the same goal, the map's own search.
// If held agents block the result, a detour search follows. A search runs in slices, over as many steps as it needs.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Segment } from '../geometry/segments';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';
import { Agent, CrowdMode } from './agent';
import { DetourSearch } from './detour-search';
import { addWaypoint, Spot } from './ground/places';
import { HeldAgents } from './held-agents';
import { Population } from './population';
import { Routes } from './routes';

/** The budget in slices a second: at least the first number, and the second for each agent. */
const MIN_SLICE_RATE: f64 = 1200;
const SLICE_RATE_PER_AGENT: f64 = 1;
/** A search that edits have interrupted this often runs to its end at once, so that a map that keeps changing starves nobody. */
const MAX_RESTARTS: u32 = 2;
/** The slices of a first detour search. Each failure doubles them, a limited number of times. */
const DETOUR_SLICES: u32 = 1024;
const MAX_DETOUR_DOUBLINGS: u32 = 6;
/** An agent looks this many diameters round it for a route to share, and tries this many. */
const SHARING_RANGE: f64 = 4;
const MAX_SHARING_TRIES: u32 = 3;

export enum RouterStage {
  Idle = 0,
  Searching = 1,
  Detouring = 2,
}

@unmanaged
@final
export class Router {
  /** The slices that may still be spent. Repairs can make it negative. */
  budget: f64;
  /** Multiplies the budget. */
  effort: f64;
  /** The ids of the agents that wait. Those before `head` have been served. */
  queue: List<u32>;
  head: u32;
  /** The running search: its agent, its ends, and how many slices it has had. */
  stage: RouterStage;
  agent: Agent;
  start: Spot;
  goal: Spot;
  within: f64;
  sliceCount: u32;
  restartCount: u32;
  private population: Population;
  private routes: Routes;
  private held: HeldAgents;
  private detour: DetourSearch;
  private context: SearchContext;

  static create(
    scope: AllocationScope,
    population: Population,
    held: HeldAgents,
    routes: Routes,
    context: SearchContext,
  ): Router {
    const router = scope.make<Router>();
    router.population = population;
    router.held = held;
    router.routes = routes;
    router.context = context;
    router.detour = DetourSearch.create(scope, held);
    router.queue = scope.list<u32>();
    router.start = scope.make<Spot>();
    router.goal = scope.make<Spot>();
    return router;
  }

  @inline get isIdle(): bool {
    return this.stage === RouterStage.Idle && this.head === this.queue.length;
  }

  /** Whether the budget allows a local repair now. */
  @inline get allowsRepair(): bool {
    return <f64>this.routes.work <= this.budget + this.slicesPerStep;
  }

  /** An agent that is already waiting keeps its place. */
  request(agent: Agent): void {
    if (agent.isRequesting) return;
    this.queue.push(agent.id);
    agent.isRequesting = true;
    agent.requestedAt = this.population.time;
  }

  /** Ends the running search if it is this agent's. The agent is then the next to be served. */
  interrupt(agent: Agent): void {
    if (this.stage === RouterStage.Idle || this.agent !== agent) return;
    this.stage = RouterStage.Idle;
    this.restartCount++;
    this.head--;
  }

  run(): void {
    const routes = this.routes;
    this.budget = min(this.budget, 0.0) + this.slicesPerStep;
    // Repairs may use up the budget, but the queue still gets a share.
    const limit = max(this.budget, <f64>routes.work + this.slicesPerStep / 4);
    while (!this.isIdle) {
      const isOverdue = this.stage !== RouterStage.Idle && this.restartCount > MAX_RESTARTS;
      if (<f64>routes.work >= limit && !isOverdue) break;
      routes.work++;
      if (this.stage === RouterStage.Idle) this.serveNext();
      else this.continueSearch();
    }
    this.budget = max(this.budget - <f64>routes.work, -this.slicesPerStep);
    routes.work = 0;
    this.dropServedRequests();
  }

  /** For a loaded crowd: repeats the slices that the running search has had. Returns false if the search does not last that long. */
  replay(): bool {
    const count = this.sliceCount;
    if (!this.begin(this.stage)) return false;
    while (this.sliceCount < count) if (this.step() !== Status.Running) return false;
    return true;
  }

  private get slicesPerStep(): f64 {
    const population = this.population;
    return this.effort * population.step * max(MIN_SLICE_RATE, SLICE_RATE_PER_AGENT * <f64>population.count);
  }

  /** It keeps the last request that was taken, for `interrupt`. */
  private dropServedRequests(): void {
    const queue = this.queue;
    if (this.head < 2 || this.head * 2 < queue.length) return;
    memory.copy(queue.data, queue.data + ((this.head - 1) << 2), (queue.length - this.head + 1) << 2);
    queue.length -= this.head - 1;
    this.head = 1;
  }

  private serveNext(): void {
    const agent = this.population.agents.at(this.queue.at(this.head++));
    const routes = this.routes;
    const goal = this.goal;
    this.agent = agent;
    if (!agent.isRequesting || !agent.isWalking || !agent.isOnGround || !routes.placeTarget(agent, goal, false)) {
      this.finishRequest();
      return;
    }
    agent.hasGoalMoved = false;
    agent.driftX = agent.driftY = 0;
    this.start.copy(agent.spot);
    this.within = agent.mode === CrowdMode.Travelling ? agent.within : 0.0;
    const isStraight = agent.ground.isUniform && routes.walk(agent.ground, agent.spot, goal) < Infinity;
    if (!(isStraight && !this.held.findHit(agent, goal, agent.radius)) && this.shareRoute(agent)) return;
    routes.beginDraft(agent);
    if (!isStraight && this.begin(RouterStage.Searching)) return;
    if (!isStraight && routes.placeTarget(agent, goal, true) && this.begin(RouterStage.Searching)) return;
    if (isStraight) addWaypoint(routes.draft, goal.x, goal.y, goal.z);
    this.deliver();
  }

  /** Groups share their search in this way: the route spreads from each agent that has it to those nearby. */
  private shareRoute(agent: Agent): bool {
    const population = this.population;
    const routes = this.routes;
    if (agent.mode !== CrowdMode.Travelling) return false;
    const found = population.grid.findAround(agent.x, agent.y, SHARING_RANGE * agent.diameter);
    for (let index: u32 = 0, tries: u32 = 0; index < found.length && tries < MAX_SHARING_TRIES; index++) {
      const donor = changetype<Agent>(found.at(index));
      if (!agent.sharesGoalWith(donor) || donor.ground !== agent.ground || donor.within !== agent.within) continue;
      if (agent.isRetrying && this.hasJustFailed(donor) && this.keepsPlace(donor.endX, donor.endY)) {
        this.finishRequest();
        return true;
      }
      if (donor.mode !== CrowdMode.Travelling || !donor.next || !donor.isOnGround || donor.isRequesting) continue;
      if (donor.hasGoalMoved || donor.searchedMap !== population.mapVersion) continue;
      if (donor.checkedHeld !== population.heldVersion || donor.detourFailures) continue;
      tries++;
      if (!routes.draftFrom(agent, donor)) continue;
      this.install(donor.isCutOff);
      agent.driftX = donor.driftX;
      agent.driftY = donor.driftY;
      this.finishRequest();
      return true;
    }
    return false;
  }

  /** Whether this agent's search found no way, and nothing has changed since then. */
  private hasJustFailed(agent: Agent): bool {
    const isCurrent = agent.triedVersion === this.population.version;
    return agent.isCutOff && isCurrent && !agent.isRequesting && !agent.detourFailures;
  }

  /** Sends a retrying agent back to rest if its new route would be cut off where the last one was. A group would otherwise jostle after every edit. */
  private keepsPlace(endX: f64, endY: f64): bool {
    const agent = this.agent;
    if (!agent.isRetrying || Segment.length(endX - agent.endX, endY - agent.endY) > agent.radius) return false;
    agent.mode = CrowdMode.Resting;
    agent.triedVersion = this.population.version - <u32>agent.hasGoalMoved;
    agent.hasGoalMoved = false;
    return true;
  }

  private begin(stage: RouterStage): bool {
    const ground = this.agent.ground;
    if (stage === RouterStage.Detouring) this.detour.begin(ground, this.start, this.goal, this.within);
    else if (!ground.beginSearch(this.context, this.start, this.goal)) return false;
    this.stage = stage;
    this.sliceCount = 0;
    return true;
  }

  private step(): Status {
    this.sliceCount++;
    if (this.stage === RouterStage.Searching) return this.agent.ground.stepSearch(this.context);
    const limit = DETOUR_SLICES << min(this.agent.detourFailures, MAX_DETOUR_DOUBLINGS);
    return this.sliceCount > limit ? Status.Limit : this.detour.step();
  }

  private continueSearch(): void {
    const status = this.step();
    const agent = this.agent;
    const routes = this.routes;
    if (status === Status.Running) return;
    if (!agent.isWalking || !agent.isOnGround) {
      this.finishRequest();
      return;
    }
    routes.draft.clear();
    if (this.stage === RouterStage.Searching) {
      if (status === Status.Found) agent.ground.readPath(this.context, routes.draft);
      else routes.beginDraft(agent);
      this.deliver();
      return;
    }
    this.detour.readPath(routes.draft);
    routes.straighten(agent.ground);
    this.install(status !== Status.Found || routes.fallsShort(agent, this.goal));
    const mayRetry = status === Status.Limit && agent.detourFailures < MAX_DETOUR_DOUBLINGS;
    agent.detourFailures = mayRetry ? agent.detourFailures + 1 : 0;
    this.finishRequest();
    if (mayRetry && agent.isWalking) this.request(agent);
    else if (mayRetry) agent.triedVersion--;
  }

  /** Gives the agent the draft, and goes on to a detour if held agents block it. */
  private deliver(): void {
    const agent = this.agent;
    const routes = this.routes;
    const hadRoute = agent.next !== 0;
    this.goal.copyFrom(routes.draft.at(routes.draft.last));
    if (
      routes.isBlockedByHeld(agent, routes.measuredDraft(agent), routes.draft.first) &&
      agent.ground.locate(this.goal)
    ) {
      // An agent that has a route keeps it meanwhile, since it may be an earlier detour.
      if (!hadRoute && !agent.isRetrying) this.install(false);
      this.start.copy(agent.spot);
      this.begin(RouterStage.Detouring);
      return;
    }
    this.install(routes.fallsShort(agent, this.goal));
    agent.detourFailures = 0;
    this.finishRequest();
  }

  private install(isCutOff: bool): void {
    const agent = this.agent;
    const end = this.routes.draft.at(this.routes.draft.last);
    if (isCutOff && this.keepsPlace(end.x, end.y)) return;
    this.routes.install(agent);
    if (agent.mode === CrowdMode.Travelling) {
      agent.endX = end.x;
      agent.endY = end.y;
      agent.endZ = end.z;
      agent.isPacked = false;
      agent.isCutOff = isCutOff;
      agent.triedVersion = this.population.version - <u32>agent.hasGoalMoved;
    }
    agent.checkedMap = agent.searchedMap = this.population.mapVersion;
    agent.checkedHeld = this.population.heldVersion;
  }

  private finishRequest(): void {
    this.agent.isRequesting = false;
    this.stage = RouterStage.Idle;
    this.restartCount = 0;
  }
}
