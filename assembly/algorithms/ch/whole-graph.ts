// A `Graph` as a reduced graph (reduced-graph.ts). Nothing is left out: every vertex is a vertex, and is its own terminal.

import { List } from '../../core/list';
import { none } from '../../core/memory';
import { Graph } from '../../domains/graph/graph';
import { SearchContext } from '../../search/search-context';
import { Terminals } from './reduced-graph';
import { RemainingGraph } from './remaining-graph';
import { SharpTurns } from './sharp-turns';

/** How many arcs contraction may look at, for each vertex. */
const EFFORT_PER_VERTEX: f64 = 20000;
const EFFORT_FOR_LABELS: f64 = 8;

/** The object is the graph itself. */
@unmanaged
@final
export class WholeGraph {
  @inline get graph(): Graph {
    return changetype<Graph>(this);
  }

  @inline findVertices(_work: i32): bool {
    return true;
  }

  @inline get vertexCount(): u32 {
    return this.graph.nodeCount;
  }

  @inline get isSymmetric(): bool {
    return this.graph.isSymmetric;
  }

  addArcsOf(vertex: u32, arcs: RemainingGraph): i32 {
    const leaving = this.graph.leaving;
    for (let arc = leaving.first(vertex); arc < leaving.end(vertex); arc++)
      if (!this.isSymmetric || vertex < leaving.target(arc))
        arcs.addArc(vertex, leaving.target(arc), leaving.cost(arc));
    return leaving.end(vertex) - leaving.first(vertex);
  }

  @inline turnsAt(_vertex: u32): SharpTurns {
    return none<SharpTurns>();
  }

  @inline nodeOf(vertex: u32): u32 {
    return vertex;
  }

  @inline get maxEffort(): f64 {
    return EFFORT_PER_VERTEX * <f64>this.vertexCount;
  }

  @inline get effortForLabels(): f64 {
    return EFFORT_FOR_LABELS;
  }

  @inline get bytes(): f64 {
    return 0;
  }
}

@unmanaged
@final
export class GraphEnds {
  /** No edge costs less than this for each unit of its length. */
  private rate: f64;
  private context: SearchContext;
  private graph: Graph;

  @inline begin(context: SearchContext, reduced: WholeGraph): void {
    this.context = context;
    this.graph = reduced.graph;
    this.rate = reduced.graph.straightBound;
  }

  @inline get goalCount(): u32 {
    return this.context.query.goals.length;
  }

  @inline quickCost(): f64 {
    return Infinity;
  }

  @inline connectStart(terminals: Terminals): void {
    terminals.add(this.context.query.start, 0);
  }

  @inline connectGoal(goal: u32, terminals: Terminals): void {
    terminals.add(this.keyOf(goal), 0);
  }

  @inline get hasDirectWays(): bool {
    return false;
  }

  @inline directCost(_goal: u32, _limit: f64): f64 {
    return Infinity;
  }

  @inline keyOf(goal: u32): u32 {
    return this.context.query.goals.at(goal);
  }

  @inline boundToGoals(vertex: u32): f64 {
    return this.rate > 0 && this.goalCount === 1 ? this.rate * this.graph.distance(vertex, this.keyOf(0)) : 0.0;
  }

  @inline boundFromStart(vertex: u32): f64 {
    return this.rate > 0 ? this.rate * this.graph.distance(vertex, this.context.query.start) : 0.0;
  }

  @inline writePath(_goal: u32, vertices: List<u32>, _cost: f64): bool {
    this.context.result.path.copyFrom(vertices);
    return true;
  }
}
