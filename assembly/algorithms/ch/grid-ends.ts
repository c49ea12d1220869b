// The ends of a query on a reduced grid (reduced-graph.ts). An end that is a subgoal is its own terminal, and the terminals of
// any other end are its neighbours in the subgoal graph.

import { List } from '../../core/list';
import { SearchContext } from '../../search/search-context';
import { Terminals } from './reduced-graph';
import { ReducedGrid } from './reduced-grid';
import { SubgoalGraph } from './subgoal-graph';

@unmanaged
@final
export class GridEnds {
  private context: SearchContext;
  private reduced: ReducedGrid;
  private graph: SubgoalGraph;
  /** The list that `visit` adds to. */
  private terminals: Terminals;

  @inline begin(context: SearchContext, reduced: ReducedGrid): void {
    this.context = context;
    this.reduced = reduced;
    this.graph = reduced.graph;
  }

  @inline get goalCount(): u32 {
    return this.context.query.goals.length;
  }

  /** A leg on the cheapest terrain is the answer. */
  @inline quickCost(): f64 {
    const layer = this.graph.layer;
    const isCheapest = layer.costs.of(layer.grid.terrain.at(this.keyOf(0))) === this.reduced.rate;
    return isCheapest ? this.directCost(0, Infinity) : Infinity;
  }

  @inline connectStart(terminals: Terminals): void {
    this.connect(this.context.query.start, terminals);
  }

  @inline connectGoal(goal: u32, terminals: Terminals): void {
    this.connect(this.keyOf(goal), terminals);
  }

  /** Is called for each neighbour of an end. */
  @inline visit(subgoal: u32, cost: f64, headings: u32): void {
    this.terminals.add(this.graph.clearances.indexOf(subgoal), cost, this.graph.headings.reversed(headings));
  }

  @inline get hasDirectWays(): bool {
    return true;
  }

  @inline directCost(goal: u32, _limit: f64): f64 {
    return this.graph.costOfPlainLeg(this.context.query.start, this.keyOf(goal));
  }

  @inline keyOf(goal: u32): u32 {
    return this.context.query.goals.at(goal);
  }

  @inline boundToGoals(vertex: u32): f64 {
    return this.goalCount === 1 ? this.boundBetween(vertex, this.keyOf(0)) : 0.0;
  }

  @inline boundFromStart(vertex: u32): f64 {
    return this.boundBetween(vertex, this.context.query.start);
  }

  writePath(goal: u32, vertices: List<u32>, _cost: f64): bool {
    const graph = this.graph;
    const path = this.context.result.path;
    path.length = 0;
    path.push(this.context.query.start);
    for (let index: u32 = 0; index < vertices.length; index++) {
      graph.addWay(this.reduced.nodeOf(vertices.at(index)), path);
      if (path.length > graph.layer.nodeCount) return false;
    }
    graph.addWay(this.keyOf(goal), path);
    return path.last === this.keyOf(goal);
  }

  private connect(cell: u32, terminals: Terminals): void {
    const clearances = this.graph.clearances;
    this.terminals = terminals;
    if (clearances.isSubgoal(cell)) terminals.add(clearances.indexOf(cell), 0);
    else this.graph.visitNeighbours(cell, this);
  }

  @inline private boundBetween(vertex: u32, cell: u32): f64 {
    return this.reduced.rate * this.graph.headings.distance(this.reduced.nodeOf(vertex), cell);
  }
}
