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
  /** These increase when the map has been edited, and when the held agents have changed. */
  mapVersion: u32;
  heldVersion: u32;
  seed: u32;
  /** The number of slots that are in use. */
  count: u32;
  /** The slots by id. */
  agents: List<Agent>;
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
    this.agents.push(agent);
    return agent;
  }

  remove(agent: Agent): void {
    agent.reset();
    this.firstFree = min(this.firstFree, agent.id);
    this.count--;
  }

  @inline isSameFloor(z: f64, otherZ: f64): bool {
    return abs(z - otherZ) <= this.floorHeight;
  }

  /** A number from 0 to 1 that depends only on the seed and on two other numbers. It breaks ties. */
  noise(first: u32, second: u32): f64 {
    let mixed = (first * 0x9e3779b1) ^ (second * 0x85ebca6b + this.seed * 0xc2b2ae35);
    mixed = (mixed ^ (mixed >> 15)) * 0x2c1b3c6d;
    return <f64>(mixed ^ (mixed >> 13)) / 4294967296.0;
  }
}
