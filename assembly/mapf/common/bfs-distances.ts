// The number of steps from every vertex to one goal, in two bytes per vertex. It is a breadth-first search backwards
// from the goal, which resumes whenever it is asked about a vertex that it has not reached.

import { List } from '../../core/list';
import { AgentGraph } from './agent-graph';

/** The number of steps from a vertex that cannot reach the goal. */
export const INFINITE_STEPS: u32 = 1 << 28;
/** A resumed search goes this many rings farther than it must, since the neighbours are usually asked about next. */
export const EXTRA_RINGS: u32 = 4;

@unmanaged
@final
export class BfsDistances {
  /** Each distance plus 1, or 0 for an unreached vertex. The marks widen to 32 bits if a distance outgrows 16. */
  private marks: List<u16>;
  isWide: bool;
  /** Optional: for each reached vertex, the lowest cost among its paths with the fewest steps. It breaks ties. */
  private tieCosts: List<f64>;
  private frontier: List<u32>;
  private depth: u32;
  private graph: AgentGraph;
  private queue: List<u32>;

  /** `marks` is an empty list, and `queue` is working memory with room for every vertex and one more. */
  static create(graph: AgentGraph, marks: List<u16>, queue: List<u32>): BfsDistances {
    const bfs = graph.scope.make<BfsDistances>();
    bfs.graph = graph;
    bfs.queue = queue;
    bfs.marks = marks;
    bfs.tieCosts = graph.scope.list<f64>();
    bfs.frontier = graph.scope.list<u32>();
    return bfs;
  }

  restart(goal: u32, keepsTieCosts: bool): void {
    this.frontier.reserve(1);
    if (keepsTieCosts) {
      this.tieCosts.resize(this.graph.count);
      this.tieCosts.set(goal, 0);
    }
    // Memory that has never been touched costs the process nothing.
    if (this.marks.length) memory.fill(this.marks.data, 0, this.marks.length << 1);
    else this.marks.resize(this.graph.count);
    this.depth = 1;
    this.marks.set(goal << (<u32>this.isWide), 1);
    this.frontier.length = 0;
    this.frontier.push(goal);
  }

  release(): void {
    this.marks.release();
    this.tieCosts.release();
    this.isWide = false;
  }

  @inline at(vertex: u32): u32 {
    const mark = this.markAt(vertex);
    return mark ? mark - 1 : this.extendTo(vertex);
  }

  /** The vertex must have been reached. Returns 0 if tie costs are not kept. */
  @inline tieCostAt(vertex: u32): f64 {
    return this.tieCosts.length ? this.tieCosts.at(vertex) : 0.0;
  }

  @inline private markAt(vertex: u32): u32 {
    return this.isWide ? load<u32>(this.marks.data + (vertex << 2)) : <u32>this.marks.at(vertex);
  }

  private extendTo(vertex: u32): u32 {
    this.extend(vertex, Infinity);
    return this.markAt(vertex) ? this.markAt(vertex) - 1 : INFINITE_STEPS;
  }

  /** Resumes the search until it reaches the vertex, or has done about `maxWork`. Returns whether its distance is known. */
  extend(vertex: u32, maxWork: f64): bool {
    return !this.frontier.length || this.markAt(vertex) !== 0 || this.resume(vertex, EXTRA_RINGS, maxWork);
  }

  /** How many rings the search has expanded. */
  get rounds(): u32 {
    return this.depth - 1;
  }

  /** Resumes the search until it has expanded this many rings in all. */
  extendToRound(rounds: u32, goal: u32): void {
    if (rounds > this.rounds) this.resume(goal, rounds - this.rounds, Infinity);
  }

  /** Expands rings until `spare` of them have ended with the vertex reached. */
  private resume(vertex: u32, spare: u32, maxWork: f64): bool {
    const frontier = this.frontier;
    let head = this.queue.data;
    let tail = head + (frontier.length << 2);
    memory.copy(head, frontier.data, frontier.length << 2);
    for (; head < tail && spare; spare -= <u32>(this.markAt(vertex) !== 0)) {
      if (<f64>((head - this.queue.data) >> 6) > maxWork) break;
      if (++this.depth > <u32>u16.MAX_VALUE && !this.isWide) this.widen();
      const end = tail;
      tail = this.isWide ? this.advance<u32>(head, end) : this.advance<u16>(head, end);
      if (this.tieCosts.length) this.computeTieCosts(end, tail);
      head = end;
    }
    this.graph.workDone += <f64>((head - this.queue.data) >> 6);
    frontier.resize(<u32>(tail - head) >> 2);
    memory.copy(frontier.data, head, tail - head);
    return this.markAt(vertex) !== 0;
  }

  /**
   * Marks the next ring and returns the new end of the queue. It is branchless, as new vertices are hard to predict.
   */
  private advance<Mark>(head: usize, end: usize): usize {
    const adjacency = this.graph.predecessors;
    const marks = this.marks.data;
    const depth = this.depth;
    let tail = end;
    for (; head < end; head += 4) {
      let row = adjacency.items.data + (adjacency.firstOf(load<u32>(head)) << 2);
      for (const rowEnd = row + (adjacency.degreeOf(load<u32>(head)) << 2); row < rowEnd; row += 16) {
        tail = BfsDistances.visit<Mark>(marks, load<u32>(row), depth, tail);
        tail = BfsDistances.visit<Mark>(marks, load<u32>(row, 4), depth, tail);
        tail = BfsDistances.visit<Mark>(marks, load<u32>(row, 8), depth, tail);
        tail = BfsDistances.visit<Mark>(marks, load<u32>(row, 12), depth, tail);
      }
    }
    return tail;
  }

  @inline private static visit<Mark>(marks: usize, vertex: u32, depth: u32, tail: usize): usize {
    const address = marks + (vertex << alignof<Mark>());
    const mark = <u32>load<Mark>(address);
    const isNew = <u32>!mark;
    store<Mark>(address, <Mark>(mark | (depth & -isNew)));
    store<u32>(tail, vertex);
    return tail + (isNew << 2);
  }

  /** Computes the tie costs of the newest ring. */
  private computeTieCosts(head: usize, tail: usize): void {
    const graph = this.graph;
    for (; head < tail; head += 4) {
      const vertex = load<u32>(head);
      let least = Infinity;
      for (let index: u32 = 0; index < graph.successors.degreeOf(vertex); index++) {
        const next = graph.successors.at(vertex, index);
        if (this.markAt(next) + 1 === this.depth)
          least = min(least, graph.stepCost(vertex, index) + this.tieCosts.at(next));
      }
      this.tieCosts.set(vertex, least);
    }
  }

  private widen(): void {
    this.marks.resize(2 * this.graph.count);
    for (let vertex = this.graph.count; vertex; vertex--)
      store<u32>(this.marks.data + ((vertex - 1) << 2), <u32>this.marks.at(vertex - 1));
    this.isWide = true;
  }
}
