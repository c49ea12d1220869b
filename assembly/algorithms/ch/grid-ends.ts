// The ends of a query on a reduced grid (reduced-graph.ts). An end that is a subgoal is its own terminal, and the terminals of
// any other end are where its jumps stop (subgoal-jumps.ts).
//
// A path may need no arc, and yet have no terminal that both ends share. It is then a leg from the start, or it goes to a terminal of
// the start which a leg from the goal reaches. Those are the direct ways.

import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { SearchContext } from '../../search/search-context';
import { CoreLandmarks, EndPotentials } from './core-landmarks';
import { BACKWARD, FORWARD, Terminals } from './reduced-graph';
import { ReducedGrid } from './reduced-grid';
import { SubgoalGraph } from './subgoal-graph';

@unmanaged
@final
export class GridEnds {
  /** What a unit of length costs around the end that is being connected. */
  private terrainCost: f64;
  private context: SearchContext;
  private reduced: ReducedGrid;
  private graph: SubgoalGraph;
  /** The list that `visit` adds to. */
  private terminals: Terminals;
  /** The terminals of the start, with cells in place of vertices. */
  private startCells: Terminals;
  /** The cell at which the last direct way that was found changes from the start's leg to the goal's. */
  private junction: u32;
  /** These three are none unless the index has landmarks. */
  private landmarks: CoreLandmarks;
  private start: EndPotentials;
  private goals: EndPotentials;

  @inline begin(context: SearchContext, reduced: ReducedGrid): void {
    this.context = context;
    this.reduced = reduced;
    this.graph = reduced.graph;
    this.startCells = Terminals.on(context.scratch.list<f64>());
    this.landmarks = reduced.landmarks;
    if (!exists(this.landmarks)) return;
    this.start = this.landmarks.leaseEnd(context.scratch, FORWARD);
    this.goals = this.landmarks.leaseEnd(context.scratch, BACKWARD);
  }

  @inline get goalCount(): u32 {
    return this.context.query.goals.length;
  }

  /** A leg on the cheapest terrain is the answer. */
  @inline quickCost(): f64 {
    return this.terrainCostAt(this.context.query.start) === this.reduced.rate ? this.directCost(0, Infinity) : Infinity;
  }

  @inline connectStart(terminals: Terminals): void {
    const first = terminals.count;
    this.connect(this.context.query.start, FORWARD, terminals);
    this.startCells.count = 0;
    for (let index = first; index < terminals.count; index++)
      this.startCells.add(this.reduced.nodeOf(terminals.at(index).vertex), terminals.at(index).cost);
  }

  @inline connectGoal(goal: u32, terminals: Terminals): void {
    this.connect(this.keyOf(goal), BACKWARD, terminals);
  }

  /** Is called for each jump from an end. */
  @inline visit(subgoal: u32, length: f64, heading: u32): void {
    const back = 1 << this.graph.headings.opposite(heading);
    this.terminals.add(this.graph.subgoals.indexOf(subgoal), length * this.terrainCost, back);
  }

  @inline get hasDirectWays(): bool {
    return true;
  }

  directCost(goal: u32, limit: f64): f64 {
    const graph = this.graph;
    const start = this.context.query.start;
    const end = this.keyOf(goal);
    let best = graph.subgoals.has(start) ? Infinity : this.costOfLeg(start, end);
    this.junction = end;
    if (graph.subgoals.has(end)) return best;
    const terrainCost = this.terrainCostAt(end);
    for (let index: u32 = 0; index < this.startCells.count; index++) {
      const terminal = this.startCells.at(index);
      const cost = terminal.cost + terrainCost * graph.headings.distance(end, terminal.vertex);
      if (cost >= limit || cost >= best || this.costOfLeg(end, terminal.vertex) === Infinity) continue;
      best = cost;
      this.junction = terminal.vertex;
    }
    return best;
  }

  @inline keyOf(goal: u32): u32 {
    return this.context.query.goals.at(goal);
  }

  @inline boundToGoals(vertex: u32): f64 {
    const bound = this.goalCount === 1 ? this.boundBetween(vertex, this.keyOf(0)) : 0.0;
    return exists(this.landmarks) ? this.landmarks.boundBetween(vertex, this.goals, bound) : bound;
  }

  @inline boundFromStart(vertex: u32): f64 {
    const bound = this.boundBetween(vertex, this.context.query.start);
    return exists(this.landmarks) ? this.landmarks.boundBetween(vertex, this.start, bound) : bound;
  }

  writePath(goal: u32, vertices: List<u32>, _cost: f64): bool {
    const graph = this.graph;
    const path = this.context.result.path;
    if (!vertices.length) this.directCost(goal, Infinity);
    path.length = 0;
    path.push(vertices.length ? this.reduced.nodeOf(vertices.at(0)) : this.junction);
    graph.addLeg(this.context.query.start, path);
    path.reverse();
    for (let index: u32 = 1; index < vertices.length; index++) {
      graph.addWay(this.reduced.nodeOf(vertices.at(index)), path);
      if (path.length > graph.layer.nodeCount) return false;
    }
    graph.addLeg(this.keyOf(goal), path);
    return path.last === this.keyOf(goal);
  }

  private connect(cell: u32, side: u32, terminals: Terminals): void {
    const first = terminals.count;
    const subgoals = this.graph.subgoals;
    this.terrainCost = this.terrainCostAt(cell);
    this.terminals = terminals;
    if (subgoals.has(cell)) terminals.add(subgoals.indexOf(cell), 0);
    else this.reduced.jumps.visitJumps(cell, this);
    for (let index = first; exists(this.landmarks) && index < terminals.count; index++) {
      const terminal = terminals.at(index);
      this.landmarks.addTerminal(side === FORWARD ? this.start : this.goals, terminal.vertex, terminal.cost);
    }
  }

  /** Returns the cost of the leg from a plain cell, or Infinity if it is not clear. */
  private costOfLeg(from: u32, to: u32): f64 {
    const leg = this.graph.legBetween(from, to);
    return this.reduced.jumps.isClear(from, leg) ? this.graph.costOf(leg, from) : Infinity;
  }

  @inline private terrainCostAt(cell: u32): f64 {
    return this.graph.layer.costs.of(this.graph.layer.grid.terrain.at(cell));
  }

  @inline private boundBetween(vertex: u32, cell: u32): f64 {
    return this.reduced.rate * this.graph.headings.distance(this.reduced.nodeOf(vertex), cell);
  }
}
