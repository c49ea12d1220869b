// A crowd of round agents that move freely. One step does this:
//
//   1. Sort the agents into a grid.                                   neighbour-grid.ts
//   2. Let some agents check their routes, and search for new ones.   pilot.ts, routes.ts, router.ts
//   3. Give turns at narrow passages, a few times a second.           passages.ts
//   4. Let each agent choose a velocity.                              pilot.ts, steering.ts
//   5. Push overlapping agents apart.                                 contacts.ts
//   6. Move each agent along the ground, and see whether it is there. arrivals.ts
//
// An agent at rest falls asleep, and takes part only in the first of these until another agent comes near.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Vec2 } from '../geometry/vec2';
import { SearchContext } from '../search/search-context';
import { Agent, CrowdMode, CrowdTransit } from './agent';
import { Arrivals } from './arrivals';
import { Contacts } from './contacts';
import { HeldAgents } from './held-agents';
import { Passages } from './passages';
import { Pilot } from './pilot';
import { Population } from './population';
import { Router, RouterStage } from './router';
import { Routes } from './routes';
import { Steering } from './steering';
import { Transits } from './transits';

/** The longest step in seconds. The margin keeps a frame that is slightly over 1/30 s in one piece. */
const MAX_STEP: f64 = 0.0345;
/** In one step an agent walks at most this many radii, as long as that leaves steps of at least `MIN_STEP`. */
const MAX_STRIDE: f64 = 0.33;
const MIN_STEP: f64 = 0.001;
/** Contacts may move an agent at this multiple of its speed. */
const MAX_PUSH: f64 = 1.4;
/** A push takes this many seconds to slow an agent down. */
const PUSH_TIME: f64 = 0.033;
/** An agent that nothing has disturbed for this many seconds may fall asleep. */
const SLEEP_AFTER: f64 = 0.2;
/** In seconds: how often turns at passages are given, and how often a large crowd is sorted in memory. */
const TURN_INTERVAL: f64 = 0.2;
const ARRANGE_INTERVAL: f64 = 4;
const MIN_ARRANGED_AGENTS: u32 = 1500;

@unmanaged
@final
export class Crowd {
  /** The time until turns at passages are next given. */
  turnTime: f64;
  /** Set it to 0 when an agent's speed or size has changed. */
  longestStep: f64;
  /** Where numbers are put for the bindings to read. */
  output: List<f64>;
  population: Population;
  held: HeldAgents;
  router: Router;
  transits: Transits;
  /** Set when the map has been edited, and when an agent has a new position or size. */
  hasMapChanged: bool;
  hasUnplaced: bool;
  private arrivals: Arrivals;
  private pilot: Pilot;
  private steering: Steering;
  private contacts: Contacts;
  private passages: Passages;
  /** The agents that think in this step, and those that are awake. */
  private thinkers: List<Agent>;
  private awake: List<Agent>;
  private normal: Vec2;

  /** The crowd keeps both contexts to itself. */
  static create(
    scope: AllocationScope,
    searches: SearchContext,
    repairs: SearchContext,
    floorHeight: f64,
    seed: u32,
  ): Crowd {
    const crowd = scope.make<Crowd>();
    const population = Population.create(scope, floorHeight, seed);
    const contacts = Contacts.create(scope, population);
    crowd.population = population;
    crowd.contacts = contacts;
    crowd.held = HeldAgents.create(scope, population);
    const routes = Routes.create(scope, population, crowd.held, repairs);
    crowd.router = Router.create(scope, population, crowd.held, routes, searches);
    crowd.transits = Transits.create(scope, population, contacts);
    crowd.arrivals = Arrivals.create(scope, population);
    crowd.pilot = Pilot.create(scope, population, routes, crowd.router, crowd.transits);
    crowd.steering = Steering.create(scope, population, contacts);
    crowd.passages = Passages.create(scope, population);
    crowd.thinkers = scope.list<Agent>();
    crowd.awake = scope.list<Agent>();
    crowd.output = scope.list<f64>();
    crowd.normal = scope.make<Vec2>();
    crowd.held.index();
    return crowd;
  }

  update(seconds: f64): void {
    if (this.longestStep === 0) this.longestStep = this.findLongestStep();
    const stepCount = ceil(seconds / this.longestStep);
    this.placeAgents();
    this.population.step = seconds / stepCount;
    for (let count: f64 = 0; count < stepCount; count++) this.step();
  }

  private findLongestStep(): f64 {
    const agents = this.population.agents;
    let step = MAX_STEP;
    for (let id: u32 = 0; id < agents.length; id++)
      if (agents.at(id).mode !== CrowdMode.Unused)
        step = min(step, (MAX_STRIDE * agents.at(id).radius) / agents.at(id).speed);
    return max(step, MIN_STEP);
  }

  /** Puts the agents back on the ground after an edit, and new ones on it. */
  private placeAgents(): void {
    const population = this.population;
    const agents = population.agents;
    if (!this.hasMapChanged && !this.hasUnplaced) return;
    if (this.hasMapChanged) {
      population.mapVersion++;
      this.router.interrupt(this.router.agent);
    }
    for (let id: u32 = 0; id < agents.length; id++) {
      const agent = agents.at(id);
      if (agent.mode === CrowdMode.Unused || !(this.hasMapChanged || agent.transit === CrowdTransit.Unplaced)) continue;
      const wasOnGround = agent.isOnGround;
      this.transits.place(agent);
      if (agent.isOnGround !== wasOnGround) this.followLanding(agent);
    }
    this.hasMapChanged = this.hasUnplaced = false;
  }

  /** For an agent that has left the ground or come back to it. */
  private followLanding(agent: Agent): void {
    agent.calmTime = 0;
    agent.restedAt = this.population.time;
    if (agent.isHeld || agent.isParked) this.population.hasHeldChanged = true;
    // An agent that is built over where it had arrived has to find out whether it can still get there.
    if (agent.transit === CrowdTransit.Escape && agent.hasGoal && !agent.isWalking) agent.mode = CrowdMode.Travelling;
    if (agent.mode === CrowdMode.Travelling) agent.isPacked = false;
    if (agent.mode === CrowdMode.Resting) agent.stayHere();
    if (agent.isHeld) agent.halt();
  }

  private step(): void {
    const population = this.population;
    // A detour search must see the same held agents from its start to its end.
    if (this.population.hasHeldChanged && this.router.stage !== RouterStage.Detouring) {
      this.held.takeSnapshot();
      this.population.hasHeldChanged = false;
    }
    this.sortAgents();
    for (let index: u32 = 0; index < this.thinkers.length; index++) this.pilot.think(this.thinkers.at(index));
    this.router.run();
    this.turnTime -= population.step;
    if (this.turnTime <= 0) {
      this.turnTime = TURN_INTERVAL;
      this.passages.giveTurns();
    }
    this.contacts.clear();
    this.chooseSteps();
    this.contacts.solve();
    this.moveAgents();
    this.contacts.limitOverlaps();
    this.arrivals.packGroups();
    const period = floor(population.time / ARRANGE_INTERVAL);
    const isDue = population.time === 0 || floor((population.time + population.step) / ARRANGE_INTERVAL) !== period;
    if (isDue && population.count >= MIN_ARRANGED_AGENTS) this.arrangeAgents();
    population.time += population.step;
  }

  private arrangeAgents(): void {
    const router = this.router;
    const id = router.stage === RouterStage.Idle ? 0 : router.agent.id;
    this.population.arrangeByPlace();
    router.agent = this.population.agents.at(id);
  }

  private sortAgents(): void {
    const slots = this.population.slots;
    const grid = this.population.grid;
    grid.discs.clear();
    this.thinkers.length = this.awake.length = 0;
    for (let index: u32 = 0; index < slots.length; index++) {
      const agent = slots.at(index);
      if (agent.mode === CrowdMode.Unused || agent.transit === CrowdTransit.Unplaced) continue;
      grid.add(changetype<u32>(agent), agent.x, agent.y, agent.velocityX, agent.velocityY, agent.radius);
      agent.stepX = agent.stepY = 0;
      agent.isAwake = agent.isLooking = agent.isInTransit;
      if (agent.isOnGround && !agent.isHeld) this.rouse(agent);
      if (agent.isAwake) this.awake.push(agent);
    }
    grid.build();
  }

  @inline private rouse(agent: Agent): void {
    agent.thinkTime -= this.population.step;
    agent.calmTime += this.population.step;
    if (agent.thinkTime <= 0) this.thinkers.push(agent);
    const isStill = agent.velocityX === 0 && agent.velocityY === 0 && agent.calmTime > SLEEP_AFTER;
    agent.isAwake = agent.mode !== CrowdMode.Resting || !isStill;
    agent.lookTime -= this.population.step;
    agent.isLooking = agent.isAwake && agent.lookTime <= 0;
    if (!agent.isAwake) agent.intentX = agent.intentY = agent.rank = agent.lookTime = 0;
  }

  private chooseSteps(): void {
    const awake = this.awake;
    const step = this.population.step;
    for (let index: u32 = 0; index < awake.length; index++) {
      const agent = awake.at(index);
      if (agent.isOnGround) this.pilot.aim(agent);
      if (!agent.isOnGround) {
        this.transits.steer(agent);
        continue;
      }
      this.steering.steer(agent);
      const dx = agent.intentX - agent.velocityX;
      const dy = agent.intentY - agent.velocityY;
      const limit = agent.acceleration * step;
      const scale = dx * dx + dy * dy > limit * limit ? limit / sqrt(dx * dx + dy * dy) : 1.0;
      agent.stepX = agent.strideX = (agent.velocityX + dx * scale) * step;
      agent.stepY = agent.strideY = (agent.velocityY + dy * scale) * step;
    }
  }

  private moveAgents(): void {
    const awake = this.awake;
    for (let index: u32 = 0; index < awake.length; index++) {
      const agent = awake.at(index);
      if (agent.isOnGround) this.walk(agent);
      else if (this.transits.move(agent)) this.land(agent);
    }
  }

  private land(agent: Agent): void {
    agent.previousX = agent.x;
    agent.previousY = agent.y;
    agent.thinkTime = 0;
    this.followLanding(agent);
  }

  @inline private walk(agent: Agent): void {
    const step = this.population.step;
    const normal = this.normal;
    const limit = MAX_PUSH * agent.speed * step;
    const squared = agent.stepX * agent.stepX + agent.stepY * agent.stepY;
    const scale = squared > limit * limit ? limit / sqrt(squared) : 1.0;
    agent.previousX = agent.x;
    agent.previousY = agent.y;
    agent.previousZ = agent.z;
    agent.previousCell = agent.cell;
    const hasMetWall = squared > 0 && agent.ground.move(agent.spot, agent.stepX * scale, agent.stepY * scale, normal);
    agent.wallX = hasMetWall ? normal.x : 0.0;
    agent.wallY = hasMetWall ? normal.y : 0.0;
    // A push moves an agent, but gives it no speed of its own. Otherwise it would slide on afterwards. It takes speed away at the same
    // rate however short the steps are.
    const dx = agent.x - agent.previousX;
    const dy = agent.y - agent.previousY;
    const kept = step < PUSH_TIME ? 1 - step / PUSH_TIME : 0.0;
    const x = dx + (agent.strideX - agent.stepX * scale) * kept;
    const y = dy + (agent.strideY - agent.stepY * scale) * kept;
    const stride = agent.strideX * agent.strideX + agent.strideY * agent.strideY;
    const rate = (x * x + y * y > 1.000001 * stride ? sqrt(stride / (x * x + y * y)) : 1.0) / step;
    agent.velocityX = x * rate;
    agent.velocityY = y * rate;
    agent.climbRate = (agent.z - agent.previousZ) * rate;
    if (!agent.isWalking) return;
    const wished = agent.wishX * agent.wishX + agent.wishY * agent.wishY;
    agent.stepProgress = wished > 0 ? (dx * agent.wishX + dy * agent.wishY) / wished : 0.0;
    agent.progress += agent.stepProgress;
    this.arrivals.check(agent);
  }
}
