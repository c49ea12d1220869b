// A strategy game on a world of crowd-worlds.js: squads get orders and chase each other, while buildings come and go.

import { createCrowd } from 'wayfast';

const RATE = 30;
const SQUAD = 20;
/** In radii of the smaller agents a second. */
const SPEEDS = [5, 7, 10];
/** How long an agent may stay inside a building that was placed on it. */
const EASING_SECONDS = 5;
/** An agent that has a way is stuck if it stays within two of its diameters for this long. When a hundred agents want the same stairs, the last stands for over 90 s. */
const PATIENCE = 180;
const CHASE_SECONDS = 20;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));
const textOf = (point) => `(${Object.values(point).map((value) => value.toFixed(2))})`;

export class CrowdGame {
  updates = 0;
  /** The first fault of each kind for each agent. */
  faults = new Map();
  /** How often each kind of event has happened. */
  counts = { groupOrders: 0, chases: 0, buildings: 0, builtOver: 0, arrivals: 0 };
  buildings = [];

  constructor(world, count, roll) {
    this.world = world;
    this.roll = roll;
    this.crowd = createCrowd(world.map, { seed: 1 });
    this.agents = Array.from({ length: count }, (_, index) => {
      const [radius, speed] = [world.radii[index % 4 ? 0 : 1], world.radii[0] * SPEEDS[index % 3]];
      const at = world.randomPoint(roll);
      const id = this.crowd.add(at, { radius, speed });
      return { id, radius, at, anchor: at, since: 0, inside: [], easedBy: 0, goal: undefined, quarry: undefined };
    });
    this.squads = Array.from({ length: count / SQUAD }, (_, index) =>
      this.agents.slice(SQUAD * index, SQUAD * (index + 1)),
    );
  }

  get seconds() {
    return this.updates / RATE;
  }

  /** Each second brings an order, a new building, and the removal of the oldest one. */
  play(seconds) {
    for (let second = 0; second < seconds; second++) {
      this.giveOrder();
      this.build();
      if (this.buildings.length > this.world.buildings) this.world.demolish(this.buildings.shift());
      this.runSecond();
    }
    for (const agent of this.agents) if (agent.quarry) this.endChase(agent);
  }

  demolishAll() {
    for (const building of this.buildings.splice(0)) this.world.demolish(building);
  }

  /** Runs with no orders or edits until all agents have ended as they should. Returns how many have a way to their goals. */
  settle(maxSeconds) {
    const ordered = this.agents.filter(({ goal }) => goal);
    const hasEnded = (agent) => {
      const status = this.crowd.status(agent.id);
      return status === 'arrived' || (status === 'stuck' && !this.hasWay(agent));
    };
    for (let second = 0; second < maxSeconds && !(second && ordered.every(hasEnded)); second++) this.runSecond();
    for (const agent of ordered)
      if (!hasEnded(agent)) this.report(agent, `has not ended, ${this.hasWay(agent) ? 'with' : 'without'} a way`);
    return ordered.filter((agent) => this.hasWay(agent)).length;
  }

  pick(items) {
    return items[Math.floor(this.roll() * items.length)];
  }

  hasWay({ at, goal, radius }) {
    return this.world.hasWay(at, goal, radius);
  }

  report({ id, radius, at, goal }, fault, detail = '') {
    if (this.faults.has(`${id} ${fault}`)) return;
    const agent = `agent ${id} of radius ${radius} at ${textOf(at)}, ${this.crowd.status(id)}`;
    const trip = goal ? ` for ${textOf(goal)}` : '';
    this.faults.set(`${id} ${fault}`, `${this.seconds.toFixed(2)} s: ${agent}${trip}, ${fault}${detail}`);
  }

  /** Most squads may finish their order first, since a new one could free an agent that is stuck. */
  giveOrder() {
    const { crowd, world, roll } = this;
    const resting = this.squads.filter((squad) => squad.every(({ id }) => crowd.status(id) !== 'moving'));
    const squad = this.pick(roll() < 0.1 ? this.squads : resting);
    if (!squad) return;
    const goal = world.randomPoint(roll);
    for (const agent of squad) Object.assign(agent, { goal, quarry: undefined });
    crowd.moveGroup(
      squad.map(({ id }) => id),
      goal,
    );
    this.counts.groupOrders++;
    if (roll() > 0.3) return;
    const quarry = this.pick(this.agents.filter((agent) => !squad.includes(agent)));
    for (const hunter of squad.slice(0, 4)) Object.assign(hunter, { quarry, chaseEnd: this.seconds + CHASE_SECONDS });
    this.counts.chases++;
  }

  /** The hunter goes on to where it last saw its quarry. */
  endChase(hunter) {
    hunter.quarry = undefined;
    this.crowd.setGoal(hunter.id, hunter.goal);
  }

  build() {
    let building;
    while (!building) building = this.world.build(this.roll);
    this.buildings.push(building);
    this.counts.buildings++;
    for (const agent of this.agents) {
      // An agent on a link may be about to land in the building.
      if (!this.world.touches(building, agent.at, agent.radius) && !this.crowd.link(agent.id)) continue;
      agent.inside.push(building);
      agent.easedBy = this.seconds + EASING_SECONDS;
      this.counts.builtOver++;
    }
  }

  runSecond() {
    const { crowd, agents } = this;
    for (let update = 0; update < RATE; update++) {
      for (const hunter of agents) {
        if (!hunter.quarry) continue;
        hunter.goal = hunter.quarry.at;
        if (this.seconds >= hunter.chaseEnd) this.endChase(hunter);
        else crowd.setGoal(hunter.id, hunter.goal, { within: 2 * (hunter.radius + hunter.quarry.radius) });
      }
      crowd.update(1 / RATE);
      this.updates++;
      for (const agent of agents) this.checkGround(agent);
    }
    for (const agent of agents) this.checkProgress(agent);
  }

  checkGround(agent) {
    agent.at = this.crowd.position(agent.id);
    if (agent.inside.length && this.seconds > agent.easedBy) agent.inside = [];
    const depth = this.world.depthOf(agent.at, agent.radius, agent.inside);
    if (depth <= 0.01 || this.crowd.link(agent.id)) return;
    const easing = agent.inside.length ? ', while it is eased out of a building' : '';
    this.report(agent, 'is off the ground', ` by ${depth.toFixed(3)} radii${easing}`);
  }

  checkProgress(agent) {
    const status = this.crowd.status(agent.id);
    if (status === 'arrived' && agent.status !== 'arrived') this.counts.arrivals++;
    agent.status = status;
    // At worst, a squad waits in single file.
    if (status === 'arrived' && distance(agent.at, agent.goal) > 2 * SQUAD * this.world.radii[1])
      this.report(agent, 'has arrived far from its goal');
    const isWaiting =
      agent.goal && status !== 'arrived' && distance(agent.at, agent.anchor) < 4 * agent.radius && this.hasWay(agent);
    if (!isWaiting) Object.assign(agent, { anchor: agent.at, since: this.seconds });
    else if (this.seconds - agent.since >= PATIENCE) this.report(agent, `has a way, but stood for ${PATIENCE} s`);
  }
}
