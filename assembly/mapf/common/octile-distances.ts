// The cost from every vertex to one goal under `CostModel.Octile`, in four bytes per vertex.
//
// It is Dijkstra's algorithm without a priority queue (Dinitz, 1978). No step is cheaper than a straight one, so all
// vertices within one straight step of the nearest open vertex are final, and may be expanded in any order. The search
// resumes whenever it is asked about a vertex whose cost is not final.

import { List } from '../../core/list';
import { AgentGraph } from './agent-graph';
import { EXTRA_RINGS } from './bfs-distances';

/** The highest limit on a distance. Several more steps can be added to it without overflow. */
const MAX_LIMIT: u32 = u32.MAX_VALUE - 0x10000;

@unmanaged
@final
export class OctileDistances {
  /** Each cost plus 1, or 0 for an unreached vertex. */
  private marks: List<u32>;
  /** Costs below this are final. */
  private limit: u32;
  /** How many rings the search has expanded. */
  rounds: u32;
  private frontier: List<u32>;
  private graph: AgentGraph;
  private queue: List<u32>;

  /** `queue` is working memory in two halves, each with room for every vertex and one more. */
  static create(graph: AgentGraph, queue: List<u32>): OctileDistances {
    const costs = graph.scope.make<OctileDistances>();
    costs.graph = graph;
    costs.queue = queue;
    costs.marks = graph.scope.list<u32>();
    costs.frontier = graph.scope.list<u32>();
    return costs;
  }

  restart(goal: u32): void {
    this.frontier.reserve(1);
    if (this.marks.length) memory.fill(this.marks.data, 0, this.marks.length << 2);
    else this.marks.resize(this.graph.count);
    this.limit = 1;
    this.rounds = 0;
    this.marks.set(goal, 1);
    this.frontier.length = 0;
    this.frontier.push(goal);
  }

  release(): void {
    this.marks.release();
  }

  /** Infinity if the goal cannot be reached, and NaN if the cost does not fit in 32 bits. */
  @inline at(vertex: u32): f64 {
    const cost = this.marks.at(vertex) - 1;
    return cost < this.limit ? <f64>cost : this.extendTo(vertex);
  }

  private extendTo(vertex: u32): f64 {
    this.extend(vertex, Infinity);
    if (this.limit > MAX_LIMIT) return Number.NaN;
    return this.marks.at(vertex) ? <f64>(this.marks.at(vertex) - 1) : Infinity;
  }

  /** Resumes the search until the vertex's cost is final, or it has done about `maxWork`. Returns false in the latter case. */
  extend(vertex: u32, maxWork: f64): bool {
    if (!this.frontier.length || this.marks.at(vertex) - 1 < this.limit) return true;
    return this.resume(vertex, EXTRA_RINGS, maxWork);
  }

  /** Resumes the search until it has expanded this many rings in all. */
  extendToRound(rounds: u32, goal: u32): void {
    if (rounds > this.rounds) this.resume(goal, rounds - this.rounds, Infinity);
  }

  /** Expands rings until `spare` of them have ended with the vertex's cost final. */
  private resume(vertex: u32, spare: u32, maxWork: f64): bool {
    const frontier = this.frontier;
    const workLimit = this.graph.workDone + maxWork;
    const bothHalves = (this.queue.data << 1) + ((this.graph.count + 1) << 2);
    let start = this.queue.data;
    let end = start + (frontier.length << 2);
    memory.copy(start, frontier.data, frontier.length << 2);
    for (; start < end && spare; spare -= <u32>(this.marks.at(vertex) - 1 < this.limit)) {
      if (this.limit > MAX_LIMIT) return true;
      if (this.graph.workDone > workLimit) break;
      this.graph.workDone += <f64>(end - start) / 64;
      end = this.advance(start, end, bothHalves - start);
      start = bothHalves - start;
      this.limit += this.graph.predecessors.straightCost;
      this.rounds++;
    }
    frontier.resize(<u32>(end - start) >> 2);
    memory.copy(frontier.data, start, end - start);
    return this.graph.workDone <= workLimit;
  }

  /** Expands the final vertices of a frontier, writes the next frontier from `tail` on, and returns its end. */
  private advance(head: usize, end: usize, tail: usize): usize {
    const adjacency = this.graph.predecessors;
    const marks = this.marks.data;
    const limit = this.limit;
    const straightCost = adjacency.straightCost;
    const diagonalCost = adjacency.diagonalCost;
    for (; head < end; head += 4) {
      const vertex = load<u32>(head);
      const cost = load<u32>(marks + (vertex << 2)) - 1;
      if (cost >= limit) {
        store<u32>(tail, vertex);
        tail += 4;
        continue;
      }
      let row = adjacency.items.data + (adjacency.firstOf(vertex) << 2);
      const diagonals = row + (adjacency.straightDegreeOf(vertex) << 2);
      for (const rowEnd = row + (adjacency.degreeOf(vertex) << 2); row < rowEnd; row += 4) {
        const other = load<u32>(row);
        const mark = load<u32>(marks + (other << 2));
        const newCost = cost + select<u32>(straightCost, diagonalCost, row < diagonals);
        store<u32>(marks + (other << 2), min(mark - 1, newCost) + 1);
        store<u32>(tail, other);
        tail += (<u32>!mark) << 2;
      }
    }
    return tail;
  }
}
