// What all parts of a crowd share: its agents, its clock, and the grid in which they find each other.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Agent, CrowdMode } from './agent';
import { NeighbourGrid } from './neighbour-grid';

@unmanaged
@final
export class Population {
  /** The seconds that have been simulated, and the length of the present step. */
  time: f64;
  step: f64;
  /** Agents whose heights differ by more than this are on different floors. */
  floorHeight: f64;
  /** When an agent last left its place for good, which may have made room for another. */
  vacatedAt: f64;
  /** These increase when the map has been edited, and when the held agents have changed. */
  mapVersion: u32;
  heldVersion: u32;
  /** Set until the router has a new snapshot of the held agents. */
  hasHeldChanged: bool;
  seed: u32;
  /** The number of slots that are in use. */
  count: u32;
  /** The slots by id. */
  agents: List<Agent>;
  /** The same slots in the order of their addresses, which is the order in which they take a step. */
  slots: List<Agent>;
  /** The ids in the order that `arrange` gives the slots. */
  order: List<u32>;
  private spare: Agent;
  /** Its items are the addresses of agents. It holds their positions at the start of the step. */
  grid: NeighbourGrid;
  /** No slot below this is unused. */
  private firstFree: u32;
  private scope: AllocationScope;

  static create(scope: AllocationScope, floorHeight: f64, seed: u32): Population {
    const population = scope.make<Population>();
    population.scope = scope;
    population.floorHeight = floorHeight;
    population.seed = seed;
    population.agents = scope.list<Agent>();
    population.slots = scope.list<Agent>();
    population.order = scope.list<u32>();
    population.spare = scope.make<Agent>();
    population.grid = NeighbourGrid.create(scope);
    return population;
  }

  /** Returns the cleared agent with the lowest free id. */
  add(): Agent {
    const agents = this.agents;
    while (this.firstFree < agents.length && agents.at(this.firstFree).mode !== CrowdMode.Unused) this.firstFree++;
    if (this.firstFree === agents.length) this.addSlot();
    const agent = agents.at(this.firstFree);
    agent.reset();
    agent.mode = CrowdMode.Resting;
    this.count++;
    return agent;
  }

  addSlot(): Agent {
    const agent = this.scope.make<Agent>();
    agent.init(this.scope, this.agents.length);
    this.slots.reserve(this.slots.length + 1);
    this.agents.push(agent);
    this.slots.push(agent);
    return agent;
  }

  remove(agent: Agent): void {
    agent.reset();
    this.firstFree = min(this.firstFree, agent.id);
    this.count--;
  }

  /** Puts agents that are close on the map close in memory. In a large crowd, that saves most misses of the cache. */
  arrangeByPlace(): void {
    const order = this.order;
    const count = this.grid.count;
    order.resize(count);
    for (let index: u32 = 0; index < count; index++) order.set(index, changetype<Agent>(this.grid.itemAt(index)).id);
    this.arrange();
  }

  /** Moves the agents of `order` to the first slots. Any other pointer to an agent is invalid afterwards, and so is the grid. */
  arrange(): void {
    for (let index: u32 = 0; index < this.order.length; index++) {
      const slot = this.slots.at(index);
      const wanted = this.agents.at(this.order.at(index));
      if (wanted === slot) continue;
      copyAgent(slot, this.spare);
      copyAgent(wanted, slot);
      copyAgent(this.spare, wanted);
      this.agents.set(slot.id, slot);
      this.agents.set(wanted.id, wanted);
    }
  }

  /** Changes whenever a way may have opened. */
  @inline get version(): u32 {
    return this.mapVersion + this.heldVersion;
  }

  @inline isSameFloor(z: f64, otherZ: f64): bool {
    return abs(z - otherZ) <= this.floorHeight;
  }

  isInRange(agent: Agent): bool {
    return agent.distanceTo(agent.goalX, agent.goalY) <= agent.within && this.isSameFloor(agent.z, agent.goalZ);
  }

  /** A number from 0 to 1 that depends only on the seed and on two other numbers. It breaks ties. */
  noise(first: u32, second: u32): f64 {
    let mixed = (first * 0x9e3779b1) ^ (second * 0x85ebca6b + this.seed * 0xc2b2ae35);
    mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6d;
    return <f64>(mixed ^ (mixed >> 13)) / 4294967296.0;
  }
}

function copyAgent(from: Agent, to: Agent): void {
  memory.copy(changetype<usize>(to), changetype<usize>(from), offsetof<Agent>());
}
