import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { AgentGraph } from './agent-graph';
import { stepCostOf } from './cost-model';

const CLOSED_FLAG: u32 = 1;

/**
 * Reverse Resumable A* (Silver, 2005): the true-distance heuristic of Hierarchical Cooperative A*. It searches from the
 * goal towards the start, and resumes until it has closed the vertex that it is asked about.
 */
@unmanaged
@final
export class ReverseResumableAStar {
  private graph: AgentGraph;
  private open: BinaryHeap;
  /** For each vertex: 0 if it is unreached, and otherwise twice its index in `reached`, plus CLOSED_FLAG. */
  private states: List<u32>;
  /** The vertices that have been reached, and their costs. Index 0 is unused. */
  private reached: List<u32>;
  private costs: List<f64>;
  private start: u32;

  static create(graph: AgentGraph): ReverseResumableAStar {
    const search = graph.scope.make<ReverseResumableAStar>();
    search.graph = graph;
    search.open = graph.scope.heap();
    search.states = graph.scope.list<u32>(graph.count);
    search.reached = graph.scope.list<u32>(1);
    search.costs = graph.scope.list<f64>();
    return search;
  }

  begin(start: u32, goal: u32): void {
    this.start = start;
    while (this.reached.length > 1) this.states.set(this.reached.pop(), 0);
    this.costs.resize(1);
    this.open.begin(0);
    this.relax(goal, 0);
  }

  /** The cost from a vertex to the goal, or Infinity. */
  @inline at(target: u32): f64 {
    let state = this.states.at(target);
    if (!(state & CLOSED_FLAG) && this.resume(target, Infinity)) state = this.states.at(target);
    return state & CLOSED_FLAG ? this.costs.at(state >> 1) : Infinity;
  }

  /** Searches until a vertex's cost is known. Returns false if the graph's work has reached the limit first. */
  resume(target: u32, workLimit: f64): bool {
    const graph = this.graph;
    while (!(this.states.at(target) & CLOSED_FLAG) && !this.open.isEmpty) {
      if (graph.workDone >= workLimit) return false;
      const vertex = this.open.pop();
      const state = this.states.at(vertex);
      if (state & CLOSED_FLAG) continue;
      this.states.set(vertex, state | CLOSED_FLAG);
      graph.workDone++;
      const cost = this.costs.at(state >> 1);
      for (let index: u32 = 0; index < graph.predecessors.degreeOf(vertex); index++)
        this.relax(
          graph.predecessors.at(vertex, index),
          cost + stepCostOf(graph.costModel, graph.predecessors, vertex, index),
        );
    }
    return true;
  }

  private relax(vertex: u32, cost: f64): void {
    let state = this.states.at(vertex);
    if (!state) {
      state = this.reached.length << 1;
      this.costs.push(Infinity);
      this.reached.push(vertex);
      this.states.set(vertex, state);
    }
    if (state & CLOSED_FLAG || cost >= this.costs.at(state >> 1)) return;
    this.costs.set(state >> 1, cost);
    this.open.push(cost + this.graph.minCostBetween(vertex, this.start), vertex);
  }
}
