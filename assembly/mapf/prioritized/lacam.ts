// LaCAM: depth-first search over configurations, which are the positions of all agents. PIBT generates successors
// lazily, one at a time. Each time the search returns to a configuration, it tries another set of constraints that fix
// the first agents' moves, so that every successor is generated in the end.
//
// Guarantee: a plan if there is one, or a proof that there is none. Needs: nothing.
// Papers: Okumura, "LaCAM: Search-Based Algorithm for Quick Multi-Agent Pathfinding" (2023), and its sequel on the
// swap.
// Departures: the constraint tree is enumerated by a counter instead of being stored. Gathering agents swap goals on
// the way. A first, bounded search keeps out of hazards. If that finds no plan, the search restarts with every move
// allowed.

import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { Records } from '../../core/records';
import { Status } from '../../search/status';
import { NONE } from '../common/adjacency-lists';
import { Archive } from '../common/archive';
import { ConfigurationSet } from '../common/configuration-set';
import { MapfInstance } from '../common/mapf-instance';
import { Pibt, rankByDistance, updatePriorities } from './pibt';

/** On reaching a known configuration, the search jumps back to the start with odds of 1 in this. */
const RESTART_ODDS: u32 = 1000;
/** The hazard-free search may generate this many successors, plus some for each step of the longest path. */
const HAZARD_FREE_TRIES: u32 = 2000;
const HAZARD_FREE_TRIES_PER_STEP: u32 = 8;

@unmanaged
@final
class LacamNode {
  /**
   * The next constraints to try: a mixed-radix number with a digit for the move of each of the first `depth` agents.
   */
  constraintIndex: u64;
  depth: u32;
  parent: u32;
  tick: u32;
  /** A random offset for the digits, so that the same move is not always tried first. */
  salt: u32;
}

@unmanaged
@final
export class Lacam {
  private instance: MapfInstance;
  private pibt: Pibt;
  private configurations: ConfigurationSet;
  private nodes: Records<LacamNode>;
  /** The priority order of the agents in each configuration. */
  private orders: List<u32>;
  private open: List<u32>;
  private ranking: List<u32>;
  private positions: List<u32>;
  private order: List<u32>;
  private heap: BinaryHeap;
  private hasBegun: bool;
  private hazardFreeTries: u32;

  static create(instance: MapfInstance): Lacam {
    const scope = instance.scope;
    const lacam = scope.make<Lacam>();
    lacam.instance = instance;
    lacam.pibt = Pibt.create(instance);
    lacam.configurations = ConfigurationSet.create(scope);
    lacam.nodes = scope.records<LacamNode>();
    lacam.orders = scope.list<u32>();
    lacam.open = scope.list<u32>();
    lacam.positions = scope.list<u32>();
    lacam.order = scope.list<u32>();
    lacam.ranking = scope.list<u32>();
    lacam.heap = scope.heap();
    return lacam;
  }

  /** Discards the search, so that the next `step` starts on the instance as it is then. */
  reset(): void {
    this.hasBegun = false;
  }

  step(workLimit: f64): Status {
    const instance = this.instance;
    const status = instance.prepare(workLimit);
    if (status !== Status.Found) return status;
    if (!this.hasBegun) {
      rankByDistance(instance, this.heap, this.ranking);
      const farthest = this.ranking.at(0);
      this.positions.length = 0;
      if (exists(instance.tables.at(farthest)))
        instance.tables.at(farthest).tracePath(instance.starts.at(farthest), this.positions);
      this.hazardFreeTries = HAZARD_FREE_TRIES + HAZARD_FREE_TRIES_PER_STEP * this.positions.length;
      this.hasBegun = true;
      if (this.begin(false)) return Status.Found;
    }
    while (instance.graph.workDone < workLimit) {
      if (this.hazardFreeTries) this.hazardFreeTries--;
      else this.pibt.ignoresHazards = true;
      if (this.pibt.candidates.hasRefusedHazard && !(this.open.length && this.hazardFreeTries)) this.begin(true);
      if (!this.open.length) return Status.Unreachable;
      const state = this.open.last;
      if (this.nodeOf(state).depth > instance.count) this.open.pop();
      else if (this.generate(state) && this.enter(this.pibt.to, state)) return Status.Found;
    }
    return Status.Running;
  }

  /** Saves or loads a search that is under way. The instance must already have its agents. */
  transfer(archive: Archive): void {
    const agents = this.instance.count;
    this.hasBegun = archive.flag(this.hasBegun);
    if (!this.hasBegun) return;
    this.hazardFreeTries = archive.integer(this.hazardFreeTries);
    this.pibt.ignoresHazards = archive.flag(this.pibt.ignoresHazards);
    this.pibt.candidates.hasRefusedHazard = archive.flag(this.pibt.candidates.hasRefusedHazard);
    this.ranking.resize(agents);
    this.order.resize(agents);
    archive.permutation(this.ranking, 0, agents);
    const count = archive.count(this.configurations.tags.length, agents);
    archive.check(count > 0);
    if (archive.isLoading) this.configurations.clear(agents);
    this.nodes.end = (count + 1) * this.nodes.size;
    this.orders.resize(count * agents);
    for (let state: u32 = 0; state < count; state++) this.transferNode(archive, state);
    const open = this.open;
    open.resize(archive.count(open.length));
    for (let index: u32 = 0, previous: u32 = 0; index < open.length; previous = open.at(index++))
      open.set(index, (previous + archive.below((open.at(index) + count - previous) % count, count)) % count);
  }

  /** A configuration is stored as the moves from its parent, and its order only if that is not the parent's. */
  private transferNode(archive: Archive, state: u32): void {
    const agents = this.instance.count;
    const configurations = this.configurations;
    const positions = this.positions;
    const node = this.nodeOf(state);
    node.constraintIndex = archive.wide(node.constraintIndex);
    node.depth = archive.below(node.depth, agents + 2);
    node.salt = archive.integer(node.salt);
    node.parent = state ? state - 1 - archive.below(state - 1 - node.parent, state) : NONE;
    node.tick = state ? this.nodeOf(node.parent).tick + 1 : 0;
    positions.copyFrom(this.instance.starts);
    for (let agent: u32 = 0; agent < agents && state; agent++) {
      const vertex = archive.isLoading ? 0 : configurations.at(state, agent);
      positions.set(agent, archive.vertexNear(vertex, configurations.at(node.parent, agent)));
    }
    if (archive.isLoading) archive.check(configurations.intern(positions) === state);
    const order = this.orders.data + ((state * agents) << 2);
    const inherited = state ? this.orders.data + ((node.parent * agents) << 2) : this.ranking.data;
    if (archive.flag(!memory.compare(order, inherited, agents << 2))) memory.copy(order, inherited, agents << 2);
    else archive.permutation(this.orders, state * agents, agents);
  }

  /** Starts the search. Returns true if all agents have already arrived. */
  private begin(ignoresHazards: bool): bool {
    this.pibt.ignoresHazards = ignoresHazards;
    this.pibt.candidates.hasRefusedHazard = false;
    this.configurations.clear(this.instance.count);
    this.nodes.clear();
    this.orders.length = this.open.length = 0;
    this.order.copyFrom(this.ranking);
    return this.enter(this.instance.starts, NONE);
  }

  @inline private nodeOf(state: u32): LacamNode {
    return this.nodes.at((state + 1) * this.nodes.size);
  }

  /** Generates a successor in `pibt.to` under the node's next constraints. Returns false if they allow none. */
  private generate(state: u32): bool {
    const instance = this.instance;
    const successors = instance.graph.successors;
    const order = this.order;
    const node = this.nodeOf(state);
    this.configurations.read(state, this.positions);
    memory.copy(order.data, this.orders.data + ((state * instance.count) << 2), instance.count << 2);
    // Only the first successor prefers the agents' headings. The later ones benefit from more randomness.
    const previous = this.pibt.candidates.previous;
    if (state && !node.depth) this.configurations.read(node.parent, previous);
    else previous.length = 0;
    this.pibt.candidates.avoidsHazards = !this.pibt.ignoresHazards;
    this.pibt.begin(order, this.positions);
    this.pibt.swapGoals(order);
    let isValid = true;
    let isLast = true;
    let digits = node.constraintIndex++;
    for (let index: u32 = 0; index < node.depth; index++) {
      const agent = order.at(index);
      const base = successors.degreeOf(this.positions.at(agent)) + 1;
      const digit = <u32>(digits % <u64>base);
      const from = this.positions.at(agent);
      const move = (digit + (rotr(node.salt, 3 * index) >> 8)) % base;
      digits /= <u64>base;
      isLast = isLast && digit + 1 === base;
      isValid =
        isValid &&
        this.pibt.candidates.allows(agent, from, move) &&
        this.pibt.force(agent, successors.moveAt(from, move));
    }
    if (isLast) {
      node.depth++;
      node.constraintIndex = 0;
    }
    isValid = isValid && this.pibt.moveAll(order);
    this.pibt.end(order);
    return isValid;
  }

  /** Pushes a configuration on the stack. If all agents have arrived in it, writes their paths and returns true. */
  private enter(positions: List<u32>, parent: u32): bool {
    const instance = this.instance;
    const known = this.configurations.tags.length;
    const state = this.configurations.intern(positions);
    if (state < known) {
      const next = instance.random.below(RESTART_ODDS) ? state : 0;
      if (next !== parent) this.open.push(next);
      return false;
    }
    const node = this.nodes.at(this.nodes.add());
    node.constraintIndex = node.depth = 0;
    node.parent = parent;
    node.tick = state ? this.nodeOf(parent).tick + 1 : 0;
    node.salt = <u32>instance.random.next();
    this.open.push(state);
    const moving = updatePriorities(instance, positions, this.order, this.ranking);
    this.orders.resize(this.orders.length + instance.count);
    memory.copy(this.orders.end - (instance.count << 2), this.order.data, instance.count << 2);
    if (!moving) this.trace(state);
    return !moving;
  }

  private trace(last: u32): void {
    const paths = this.instance.paths;
    for (let agent: u32 = 0; agent < this.instance.count; agent++) {
      let state = last;
      while (state && this.configurations.at(this.nodeOf(state).parent, agent) === this.configurations.at(last, agent))
        state = this.nodeOf(state).parent;
      paths.at(agent).resize(this.nodeOf(state).tick + 1);
      for (; state !== NONE; state = this.nodeOf(state).parent)
        paths.at(agent).set(this.nodeOf(state).tick, this.configurations.at(state, agent));
    }
  }
}
