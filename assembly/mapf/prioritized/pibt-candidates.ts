// The candidate moves of an agent in one tick of PIBT, sorted from the worst to the best.

import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { NONE } from '../common/adjacency-lists';
import { AgentGraph } from '../common/agent-graph';
import { CostModel } from '../common/cost-model';
import { DistanceTable } from '../common/distance-table';
import { MapfInstance } from '../common/mapf-instance';
import { TrafficSignals } from './traffic-signals';

// A candidate is one 64-bit word, and a lower word is better. From the top it holds the leading bits of the move's
// excess cost, the bits that break ties, and the vertex.
const EXCESS_SHIFT: u64 = 41;
const HINDERS_PUSHER: u32 = 1 << 8;
const IS_OCCUPIED: u32 = 1 << 7;
const IS_TURN: u32 = 1 << 6;
const RANDOM_BITS: u32 = IS_TURN - 1;
const TIE_BITS: u32 = 2 * HINDERS_PUSHER - 1;

/** Greater than the cost of any step. */
const LAST_RESORT: f64 = 1.0e300;

@unmanaged
@final
export class PibtCandidates {
  private instance: MapfInstance;
  private graph: AgentGraph;
  private occupants: List<u32>;
  /** A stack with the candidates of all agents that are choosing. The low half of each is its vertex. */
  list: List<u64>;
  /** Optional: each agent's vertex one tick ago, which determines its heading. */
  previous: List<u32>;
  /** Optional: the move that another planner has chosen for each agent, or NONE. That move is tried first. */
  planned: List<u32>;
  /** Null if there are no traffic signals. */
  signals: TrafficSignals;
  /** Whether some agents stand on blocked vertices, whose rows list escape steps with the best first. */
  hasBlockedAgents: bool;
  avoidsHazards: bool;
  /** Makes a pushed agent leave its pusher's path, whatever that costs. */
  dodges: bool;
  /** Set whenever a move is left out because it enters a hazard. */
  hasRefusedHazard: bool;

  /** `occupants` holds the agent at each vertex. */
  static create(instance: MapfInstance, occupants: List<u32>): PibtCandidates {
    const candidates = instance.scope.make<PibtCandidates>();
    candidates.instance = instance;
    candidates.graph = instance.graph;
    candidates.occupants = occupants;
    candidates.list = instance.scope.list<u64>();
    candidates.previous = instance.scope.list<u32>();
    candidates.planned = instance.scope.list<u32>();
    return candidates;
  }

  /**
   * Whether a move keeps the goal reachable and enters no avoided hazard. `index` is as for `AdjacencyLists.moveAt`.
   */
  allows(agent: u32, from: u32, index: u32): bool {
    const table = this.instance.tables.at(agent);
    return this.excessCostOf(table, from, index, this.instance.distanceFrom(agent, from)) < Infinity;
  }

  /** Pushes an agent's candidates on the stack. `pusher` is the agent that wants its vertex, or NONE. */
  add(agent: u32, from: u32, pusher: u32): void {
    const instance = this.instance;
    const graph = this.graph;
    const first = this.list.length;
    const isOnBlockedVertex = this.hasBlockedAgents && !graph.isOpen(from);
    const distance = isOnBlockedVertex ? Infinity : instance.distanceFrom(agent, from);
    const table = distance < Infinity ? instance.tables.at(agent) : none<DistanceTable>();
    const pusherDistance = pusher === NONE ? 0.0 : instance.distanceFrom(pusher, from);
    const previous = pusher === NONE && agent < this.previous.length ? this.previous.at(agent) : NONE;
    const planned = agent < this.planned.length ? this.planned.at(agent) : NONE;
    const signals = isOnBlockedVertex ? none<TrafficSignals>() : this.signals;
    const row = graph.successors.firstOf(from);
    const count = graph.successors.degreeOf(from);
    let randomBits = instance.random.next();
    this.list.reserve(first + count + 1);
    if (
      exists(table) &&
      table.costModel === CostModel.Uniform &&
      planned === NONE &&
      !exists(signals) &&
      !this.dodges
    ) {
      const pusherTable = pusherDistance > 0 ? instance.tables.at(pusher) : none<DistanceTable>();
      this.addUniform(table, from, distance, previous, pusherTable, pusherDistance, randomBits);
      return;
    }
    for (let index: u32 = 0; index <= count; index++, randomBits = rotr(randomBits, 7)) {
      const vertex = index < count ? graph.successors.items.at(row + index) : from;
      if (vertex === planned) {
        this.insert(first, 0, 0, vertex);
        continue;
      }
      const excess = isOnBlockedVertex ? <f64>index : this.excessCostOf(table, from, index, distance);
      if (excess === Infinity || (exists(signals) && !signals.admits(from, vertex))) continue;
      let ties = <u32>randomBits & RANDOM_BITS;
      if (pusherDistance > 0 && instance.distanceFrom(pusher, vertex) < pusherDistance) ties |= HINDERS_PUSHER;
      ties |= select<u32>(IS_OCCUPIED, 0, this.occupants.at(vertex) !== NONE);
      ties |= IS_TURN * (<u32>(planned !== NONE) | (<u32>(excess === 0) & <u32>graph.isTurn(previous, from, vertex)));
      this.insert(first, this.dodges && ties & HINDERS_PUSHER ? LAST_RESORT : excess, ties, vertex);
    }
  }

  /** The loop of `add` for the usual case: all steps cost 1, and no signal or plan restricts them. `pusherTable` may be null. */
  @inline private addUniform(
    table: DistanceTable,
    from: u32,
    distance: f64,
    previous: u32,
    pusherTable: DistanceTable,
    pusherDistance: f64,
    randomBits: u64,
  ): void {
    const graph = this.graph;
    const first = this.list.length;
    const items = graph.successors.items;
    const row = graph.successors.firstOf(from);
    const count = graph.successors.degreeOf(from);
    for (let index: u32 = 0; index < count; index++, randomBits = rotr(randomBits, 7)) {
      const vertex = items.at(row + index);
      const remaining = table.at(vertex);
      if (remaining === Infinity) continue;
      const leadsNearer = remaining < distance;
      let ties = <u32>randomBits & RANDOM_BITS;
      if (exists(pusherTable)) ties |= HINDERS_PUSHER * <u32>(pusherTable.at(vertex) < pusherDistance);
      ties |= IS_OCCUPIED * <u32>(this.occupants.at(vertex) !== NONE);
      ties |= IS_TURN * (<u32>leadsNearer & <u32>graph.isTurn(previous, from, vertex));
      this.insert(first, <f64>(<i32>!leadsNearer) * (remaining + 1 - distance), ties, vertex);
    }
    const waitTies = (<u32>randomBits & RANDOM_BITS) | (IS_OCCUPIED * <u32>(this.occupants.at(from) !== NONE));
    const isResting = distance === 0;
    this.insert(
      first,
      isResting ? 0.0 : 1.0,
      waitTies | (IS_TURN * <u32>(isResting && graph.isTurn(previous, from, from))),
      from,
    );
  }

  /** Reorders the candidates from `first` on for the swap rule, in which the agent backs away from its goal. */
  preferRetreat(agent: u32, from: u32, first: u32): void {
    const successors = this.graph.successors;
    const list = this.list;
    const table = this.instance.tables.at(agent);
    if (!exists(table) || this.graph.costModel === CostModel.Uniform) {
      list.reverse(first);
      return;
    }
    // Simply reversing would put the most expensive steps first. The cheapest step that leads away is best.
    const end = list.length;
    for (list.length = first; list.length < end; ) {
      const candidate = list.atReserved(list.length);
      const vertex = <u32>candidate;
      let excess = LAST_RESORT;
      if (vertex !== from && table.at(vertex) < table.at(from)) excess *= 2;
      else if (vertex !== from) excess = this.graph.stepCost(from, successors.indexOf(from, vertex));
      this.insert(first, excess, ~(<u32>(candidate >> 32)) & TIE_BITS, vertex);
    }
  }

  /** Returns Infinity for a move that is ruled out. An agent without a table prefers to stay. */
  @inline private excessCostOf(table: DistanceTable, from: u32, index: u32, distance: f64): f64 {
    const graph = this.graph;
    let excess: f64 = 0;
    let isHazard = false;
    if (exists(table)) {
      // Resting at the goal loses nothing, so it also beats a free step away.
      if (!distance && index === graph.successors.degreeOf(from)) return 0;
      excess = table.excessCostOf(from, index, distance);
      isHazard = table.isNeedlessHazard(from, index, excess);
    } else if (index < graph.successors.degreeOf(from)) {
      excess = max(graph.stepCost(from, index), graph.waitCost(from, graph.costModel));
      isHazard = graph.isHazard(from, index);
    }
    if (!isHazard || !this.avoidsHazards) return excess;
    this.hasRefusedHazard = true;
    return Infinity;
  }

  /** Inserts a candidate in order. The list must have spare capacity. */
  @inline private insert(first: u32, excess: f64, ties: u32, vertex: u32): void {
    const list = this.list;
    // Rounding up keeps a tiny excess distinct from zero.
    const leading = (reinterpret<u64>(excess) + (((<u64>1) << (EXCESS_SHIFT - 1)) - 1)) >> (EXCESS_SHIFT - 1);
    const candidate = (leading << EXCESS_SHIFT) | ((<u64>ties) << 32) | <u64>vertex;
    // Branchless insertion, as the position is hard to predict: each slot keeps the greater and passes on the lesser.
    let carried = candidate;
    for (let slot = first; slot < list.length; slot++) {
      const held = list.at(slot);
      list.set(slot, max(held, carried));
      carried = min(held, carried);
    }
    list.set(list.length++, carried);
  }
}
