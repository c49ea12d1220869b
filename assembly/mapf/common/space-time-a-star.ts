// Space-time A* (Silver, 2005): finds one agent's path over (vertex, tick) pairs, avoiding other agents' reservations.
// It is the low-level search of Cooperative A*, WHCA*, CBS and LNS.
//
// Nodes are ordered by their excess cost: f minus the heuristic at the start. That is the usual order of A*, but a
// small cost is not rounded away beside a large distance. With a table that counts ticks, the search finds the fewest
// ticks and costs only break ties. Among equal steps it tries the one straight ahead first.

import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { Records } from '../../core/records';
import { Status } from '../../search/status';
import { NONE } from './adjacency-lists';
import { AgentGraph } from './agent-graph';
import { CostModel } from './cost-model';
import { DistanceTable } from './distance-table';
import { LexicographicHeap } from './lexicographic-heap';
import { ReservationTable } from './reservation-table';
import { ReverseResumableAStar } from './reverse-resumable-a-star';

/** A search with at most this many (tick, vertex) pairs looks them up in an array, and a larger one in a hash table. */
const MAX_ARRAY_PAIRS: u64 = 1 << 18;

/** Packs a heap key that orders by `estimate`, then by `conflicts`, and then by `remaining`. */
export function packPriority(estimate: u32, conflicts: u32, remaining: u32): f64 {
  return <f64>estimate * 4294967296.0 + <f64>((min<u32>(conflicts, 0xfff) << 20) | min<u32>(remaining, 0xfffff));
}

/**
 * A CBS constraint: the agent may not arrive at `to` in any tick from `first` to `last`. It forbids only the step from
 * `from`, or every arrival if `from` is NONE.
 */
@unmanaged
@final
export class Constraint {
  from: u32;
  to: u32;
  first: u32;
  last: u32;
}

@unmanaged
@final
class SpaceTimeNode {
  excess: f64;
  /** The cost of the steps so far, if `excess` counts ticks instead. */
  tieCost: f64;
  vertex: u32;
  tick: u32;
  conflicts: u32;
  parent: u32;
  /** The node's entry in `bestNodes`. */
  entry: u32;

  @inline isAsGoodAs(excess: f64, conflicts: u32, tieCost: f64): bool {
    if (this.excess !== excess) return this.excess < excess;
    return this.conflicts !== conflicts ? this.conflicts < conflicts : this.tieCost <= tieCost;
  }
}

@unmanaged
@final
export class SpaceTimeAStar {
  private graph: AgentGraph;
  /** Reservations that the path must avoid, and ones that it avoids where that costs nothing. Either may be null. */
  hardReservations: ReservationTable;
  softReservations: ReservationTable;
  constraints: Records<Constraint>;
  /** The heuristic: a table, or else a reverse search. If both are null, it is the distance on an empty map. */
  table: DistanceTable;
  reverseSearch: ReverseResumableAStar;
  /** If not 0, the search plans exactly this many ticks, and waiting at the goal is free. */
  window: u32;
  /** Where the agent was a tick before the start, or NONE. */
  previous: u32;
  /** Keeps the agent out of hazards that its cheapest path does not need. */
  avoidsHazards: bool;
  private costModel: CostModel;
  private goal: u32;
  private earliest: u32;
  private limit: f64;
  /** If `excess` counts ticks: the least excess of any path, given that it may not end before `earliest`. */
  private minExcess: f64;
  /** Nothing changes after this tick, so nodes with later ticks are merged. */
  private horizon: u32;
  private nodes: Records<SpaceTimeNode>;
  /**
   * The best node so far for each (tick, vertex) pair. It is never cleared: an entry counts only if its node points back to it.
   */
  private bestNodes: List<u32>;
  /** Numbers the pairs of a search that has too many to give each its own entry. */
  private hashedPairs: KeyTable;
  private hashesPairs: bool;
  private open: LexicographicHeap;
  private lastExpanded: u32;

  static create(graph: AgentGraph): SpaceTimeAStar {
    const search = graph.scope.make<SpaceTimeAStar>();
    search.graph = graph;
    search.constraints = graph.scope.records<Constraint>();
    search.nodes = graph.scope.records<SpaceTimeNode>();
    search.bestNodes = graph.scope.list<u32>();
    search.hashedPairs = KeyTable.create(graph.scope);
    search.open = LexicographicHeap.create(graph.scope);
    search.previous = NONE;
    return search;
  }

  /**
   * Starts a search for a path that ends no sooner than the tick `earliest`, with an excess cost of at most `limit`.
   * With a window, `goal` may be NONE, and the path may then end anywhere.
   */
  begin(start: u32, goal: u32, earliest: u32, limit: f64): void {
    const constraints = this.constraints;
    this.goal = goal;
    this.limit = limit;
    this.earliest =
      exists(this.hardReservations) && !this.window ? max(earliest, this.hardReservations.freeFrom(goal)) : earliest;
    this.horizon = max(max(this.window, earliest), exists(this.hardReservations) ? this.hardReservations.horizon : 0);
    for (let offset = constraints.first; offset < constraints.end; offset += constraints.size) {
      const constraint = constraints.at(offset);
      this.horizon = max(this.horizon, constraint.first);
      if (constraint.to === goal && constraint.from === NONE) this.earliest = max(this.earliest, constraint.first + 1);
    }
    this.horizon++;
    this.nodes.clear();
    const pairCount = (<u64>this.horizon + 1) * <u64>this.graph.count;
    this.hashesPairs = pairCount > MAX_ARRAY_PAIRS;
    if (this.hashesPairs) this.hashedPairs.clear();
    else this.bestNodes.resize(<u32>pairCount);
    this.open.clear();
    this.costModel = exists(this.table) ? this.table.costModel : this.graph.costModel;
    const remaining = this.heuristicOf(start);
    this.minExcess = this.costModel === CostModel.Uniform ? max(<f64>this.earliest - remaining, 0) : 0.0;
    if (remaining < Infinity) this.relax(start, remaining, 0, 0, 0, 0, 0, false);
  }

  step(workLimit: f64): Status {
    const graph = this.graph;
    while (graph.workDone < workLimit) {
      if (this.open.isEmpty) return Status.Unreachable;
      const offset = this.open.pop();
      const node = this.nodes.at(offset);
      if (this.bestNodes.at(node.entry) !== offset) continue;
      const vertex = node.vertex;
      const tick = node.tick;
      this.lastExpanded = offset;
      if (this.window ? tick === this.window : vertex === this.goal && tick >= this.earliest) return Status.Found;
      graph.workDone += 2;
      this.expand(offset);
    }
    return Status.Running;
  }

  /** Writes the path that `step` has found. */
  trace(path: List<u32>): void {
    path.resize(this.nodes.at(this.lastExpanded).tick + 1);
    for (let offset = this.lastExpanded; offset; offset = this.nodes.at(offset).parent)
      path.set(this.nodes.at(offset).tick, this.nodes.at(offset).vertex);
  }

  private violatesConstraint(from: u32, to: u32, tick: u32): bool {
    const constraints = this.constraints;
    for (let offset = constraints.first; offset < constraints.end; offset += constraints.size) {
      const constraint = constraints.at(offset);
      if (
        constraint.to === to &&
        tick >= constraint.first &&
        tick <= constraint.last &&
        (constraint.from === NONE || constraint.from === from)
      )
        return true;
    }
    return false;
  }

  private expand(offset: u32): void {
    const graph = this.graph;
    const node = this.nodes.at(offset);
    const vertex = node.vertex;
    const tick = node.tick;
    const excess = node.excess;
    const tieCost = node.tieCost;
    const conflicts = node.conflicts;
    const previous = node.parent ? this.nodes.at(node.parent).vertex : this.previous;
    const remaining = this.heuristicOf(vertex);
    for (let index: u32 = 0; index <= graph.successors.degreeOf(vertex); index++) {
      const next = graph.successors.moveAt(vertex, index);
      if (
        (!this.constraints.isEmpty && this.violatesConstraint(vertex, next, tick + 1)) ||
        (exists(this.hardReservations) && this.hardReservations.countConflicts(vertex, next, tick))
      )
        continue;
      const nextRemaining = this.heuristicOf(next);
      const stepExcess = this.excessCostOf(vertex, index, remaining, nextRemaining);
      if (stepExcess === Infinity || (this.avoidsHazards && this.isNeedlessHazard(vertex, index, stepExcess))) continue;
      const stepTieCost = this.costModel === graph.costModel || next === vertex ? 0.0 : graph.stepCost(vertex, index);
      const stepConflicts = exists(this.softReservations)
        ? this.softReservations.countConflicts(vertex, next, tick)
        : 0;
      this.relax(
        next,
        nextRemaining,
        tick + 1,
        excess + stepExcess,
        tieCost + stepTieCost,
        conflicts + stepConflicts,
        offset,
        stepExcess === 0 && graph.isTurn(previous, vertex, next),
      );
    }
  }

  @inline private heuristicOf(vertex: u32): f64 {
    if (exists(this.table)) return this.table.at(vertex);
    if (exists(this.reverseSearch)) return this.reverseSearch.at(vertex);
    return this.goal === NONE ? 0.0 : this.graph.minCostBetween(vertex, this.goal);
  }

  /** The excess cost of a move. `remaining` and `nextRemaining` are the heuristic before and after it. */
  @inline private excessCostOf(vertex: u32, index: u32, remaining: f64, nextRemaining: f64): f64 {
    const graph = this.graph;
    if (index === graph.successors.degreeOf(vertex)) {
      // `minExcess` cannot allow for a wait at the goal unless costs are ticks. Otherwise such a wait is free.
      const mayRest = this.window > 0 || this.costModel !== CostModel.Uniform;
      return mayRest && (vertex === this.goal || this.goal === NONE) ? 0.0 : graph.waitCost(vertex, this.costModel);
    }
    if (exists(this.table)) return this.table.excessCostOf(vertex, index, remaining);
    if (this.goal === NONE) return max(graph.stepCost(vertex, index), graph.waitCost(vertex, this.costModel));
    return max(graph.stepCost(vertex, index) + nextRemaining - remaining, 0);
  }

  @inline private isNeedlessHazard(vertex: u32, index: u32, excess: f64): bool {
    if (exists(this.table)) return this.table.isNeedlessHazard(vertex, index, excess);
    return index < this.graph.successors.degreeOf(vertex) && this.graph.isHazard(vertex, index);
  }

  /** The index of a pair in `bestNodes`. */
  @inline private entryOf(tick: u32, vertex: u32): u32 {
    if (!this.hashesPairs) return tick * this.graph.count + vertex;
    const entry = this.hashedPairs.entryOf(KeyTable.pair(tick, vertex));
    if (entry >= this.bestNodes.length) this.bestNodes.resize(entry + 1);
    return entry;
  }

  @inline private relax(
    vertex: u32,
    remaining: f64,
    tick: u32,
    excess: f64,
    tieCost: f64,
    conflicts: u32,
    parent: u32,
    isTurn: bool,
  ): void {
    const estimate = max(excess, this.minExcess);
    if (estimate > this.limit) return;
    const entry = this.entryOf(min(tick, this.horizon), vertex);
    const best = this.bestNodes.at(entry);
    const isKnown = best !== 0 && best < this.nodes.end && this.nodes.at(best).entry === entry;
    if (isKnown && this.nodes.at(best).isAsGoodAs(excess, conflicts, tieCost)) return;
    const offset = this.nodes.add();
    const node = this.nodes.at(offset);
    node.vertex = vertex;
    node.tick = tick;
    node.excess = excess;
    node.tieCost = tieCost;
    node.conflicts = conflicts;
    node.parent = parent;
    node.entry = entry;
    this.bestNodes.set(entry, offset);
    if (this.costModel === CostModel.Uniform) {
      const totalTieCost = exists(this.table) ? tieCost + this.table.tieCostAt(vertex) : 0.0;
      this.open.push(
        packPriority(<u32>estimate, conflicts, 0),
        totalTieCost,
        ((<u32>remaining) << 1) | <u32>isTurn,
        offset,
      );
    } else {
      this.open.push(estimate, 0, (~tick << 1) | <u32>isTurn, offset);
    }
  }
}
