// The cost from every vertex to one goal for any step costs, in eight bytes per vertex. It is Dijkstra's algorithm
// backwards from the goal, which resumes whenever it is asked about a vertex whose cost is not final.
//
// All vertices within one cheapest step of the nearest open vertex are final, so they are expanded together, in any
// order. Only the vertices that lie several such steps ahead need a heap.

import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { AgentGraph } from './agent-graph';
import { addStep, CostModel, stepCostOf } from './cost-model';

/** Open vertices within this many cheapest steps of the nearest one stay out of the heap. */
const NEAR_STEPS: f64 = 8;

@unmanaged
@final
export class WeightedDistances {
  /** The bits of each cost plus 1, or 0 for an unreached vertex. */
  private marks: List<u64>;
  /** Costs up to this are final. */
  private limit: f64;
  /** The open vertices that cost at most `nearLimit`, and a lower bound on their costs. The rest are in `far`. */
  private near: List<u32>;
  private lowest: f64;
  private nearLimit: f64;
  private far: BinaryHeap;
  private graph: AgentGraph;
  private costModel: CostModel;
  /** How many batches of vertices the search has expanded. */
  rounds: u32;

  static create(graph: AgentGraph): WeightedDistances {
    const costs = graph.scope.make<WeightedDistances>();
    costs.graph = graph;
    costs.marks = graph.scope.list<u64>();
    costs.near = graph.scope.list<u32>();
    costs.far = graph.scope.heap();
    return costs;
  }

  restart(goal: u32, costModel: CostModel): void {
    this.near.reserve(1);
    if (this.marks.length) memory.fill(this.marks.data, 0, this.marks.length << 3);
    else this.marks.resize(this.graph.count);
    this.costModel = costModel;
    this.limit = this.lowest = this.nearLimit = 0;
    this.rounds = 0;
    this.marks.set(goal, 1);
    this.far.begin(0);
    this.near.length = 0;
    this.near.push(goal);
  }

  release(): void {
    this.marks.release();
  }

  /** Infinity if the goal cannot be reached. */
  @inline at(vertex: u32): f64 {
    const cost = this.costAt(vertex);
    return cost <= this.limit ? cost : this.extendTo(vertex);
  }

  /** NaN for an unreached vertex. */
  @inline private costAt(vertex: u32): f64 {
    return reinterpret<f64>(this.marks.at(vertex) - 1);
  }

  private extendTo(vertex: u32): f64 {
    this.extend(vertex, Infinity);
    return this.marks.at(vertex) ? this.costAt(vertex) : Infinity;
  }

  /** Resumes the search until the vertex's cost is final, or it has done about `maxWork`. Returns false in the latter case. */
  extend(vertex: u32, maxWork: f64): bool {
    const workLimit = this.graph.workDone + maxWork;
    while (!(this.costAt(vertex) <= this.limit) && (this.near.length || !this.far.isEmpty)) {
      if (this.graph.workDone > workLimit) return false;
      this.advance(this.graph.cheapestStep);
    }
    return true;
  }

  /** Resumes the search until it has expanded this many batches in all, on a graph that has this `cheapestStep`. */
  extendToRound(rounds: u32, cheapestStep: f64): void {
    while (this.rounds < rounds && (this.near.length || !this.far.isEmpty)) this.advance(cheapestStep);
  }

  private advance(cheapestStep: f64): void {
    const near = this.near;
    const far = this.far;
    const cheapest = this.costModel === CostModel.Weighted ? cheapestStep : this.graph.waitCost(0, this.costModel);
    const lowest = far.isEmpty ? this.lowest : min(this.lowest, far.smallestKey);
    const limit = lowest + cheapest;
    this.nearLimit = max(this.nearLimit, lowest + NEAR_STEPS * cheapest);
    while (!far.isEmpty && far.smallestKey <= this.nearLimit) {
      const vertex = far.pop();
      if (this.costAt(vertex) === far.key) near.push(vertex);
    }
    const count = near.length;
    let kept: u32 = 0;
    this.lowest = Infinity;
    for (let index: u32 = 0; index < count; index++) {
      const vertex = near.at(index);
      const cost = this.costAt(vertex);
      if (cost <= limit) {
        this.expand(vertex, cost);
      } else {
        near.set(kept++, vertex);
        this.lowest = min(this.lowest, cost);
      }
    }
    memory.copy(near.data + (kept << 2), near.data + (count << 2), (near.length - count) << 2);
    near.length -= count - kept;
    this.graph.workDone += <f64>(count - kept) / 4;
    this.limit = limit;
    this.rounds++;
  }

  @inline private expand(vertex: u32, cost: f64): void {
    const adjacency = this.graph.predecessors;
    const first = adjacency.firstOf(vertex);
    const isWeighted = this.costModel === CostModel.Weighted;
    for (let index: u32 = 0, count = adjacency.degreeOf(vertex); index < count; index++) {
      const other = adjacency.items.at(first + index);
      const old = this.costAt(other);
      const step = isWeighted
        ? adjacency.costOfItem(first + index)
        : stepCostOf(this.costModel, adjacency, vertex, index);
      if (old <= cost + step) continue;
      const newCost = addStep(cost, step);
      if (old <= newCost) continue;
      if (newCost > this.nearLimit) {
        this.far.push(newCost, other);
      } else {
        if (!(old <= this.nearLimit)) this.near.push(other);
        this.lowest = min(this.lowest, newCost);
      }
      this.marks.set(other, reinterpret<u64>(newCost) + 1);
    }
  }
}
