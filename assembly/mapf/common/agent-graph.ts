// The graph that multi-agent solvers search: a copy of a grid, hex grid or graph as adjacency lists. Every step takes
// one tick, and also has a cost. Vertices are numbered densely, so they differ from the map's nodes unless the graph
// follows edits.
//
// This file answers the solvers' questions. graph-copying.ts fills the graph, graph-syncing.ts follows edits, and graph-archive.ts saves it.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { Domain } from '../../domains/domain';
import { LEAVING } from '../../domains/edge-table';
import { AdjacencyLists, NONE } from './adjacency-lists';
import { CostModel, stepCostOf } from './cost-model';
import { MapReading } from './map-reading';
import { StepGeometry } from './step-geometry';

/** A step is a hazard if it costs more than waiting this many ticks. */
export const HAZARD_TICKS: f64 = 8;

@unmanaged
@final
export class AgentGraph {
  /** The work that all searches on this graph have done so far. Solvers stop when it reaches their `workLimit`. */
  workDone: f64;
  /** Increases whenever edits have changed the graph. Edits that cancel out between two syncs do not count. */
  revision: u64;
  scope: AllocationScope;
  domain: Domain;
  /** The number of vertices. */
  count: u32;
  /** The map's node for each vertex, and the vertex, or NONE, for each node. */
  nodes: List<u32>;
  vertices: List<u32>;
  successors: AdjacencyLists;
  /** The same object as `successors` if every step can be reversed at the same cost and edits are not followed. */
  predecessors: AdjacencyLists;
  costModel: CostModel;
  /** Whether every step has a reverse step, at any cost. */
  isSymmetric: bool;
  followsEdits: bool;
  geometry: StepGeometry;
  /** The vertices of a fleet's held units, which count as blocked. */
  held: List<bool>;
  /** Lower bounds on step costs, for `CostModel.Weighted`. Any step that is not diagonal counts as straight. */
  cheapestStraight: f64;
  cheapestDiagonal: f64;
  cheapestPositive: f64;
  reading: MapReading;

  /** The graph is empty until `fillGraph` has filled it. With `followsEdits`, every node gets a vertex with the same number, even a blocked node. */
  static create(scope: AllocationScope, domain: Domain, followsEdits: bool): AgentGraph {
    const graph = scope.make<AgentGraph>();
    graph.scope = scope;
    graph.domain = domain;
    graph.reading = MapReading.create(scope, domain.journal.revision);
    graph.geometry = StepGeometry.create(scope, domain);
    graph.followsEdits = followsEdits;
    graph.held = scope.list<bool>(domain.nodeCount);
    graph.nodes = scope.list<u32>();
    graph.vertices = scope.list<u32>(domain.nodeCount);
    graph.nodes.reserve(domain.nodeCount);
    graph.cheapestStraight = graph.cheapestDiagonal = graph.cheapestPositive = Infinity;
    return graph;
  }

  /** Whether the map has not been edited since the graph last read it. */
  get isInSync(): bool {
    const reading = this.reading;
    return reading.mapRevision === this.domain.journal.revision && !reading.outdated.length && !reading.isUnclassified;
  }

  @inline isOpen(vertex: u32): bool {
    return this.domain.isOpen(this.nodes.at(vertex)) && !this.held.at(vertex);
  }

  @inline isHeld(vertex: u32): bool {
    return this.held.at(vertex);
  }

  /** For a vertex that was blocked in the map while the graph was copied. Call it before `fillGraph`. */
  holdFromStart(vertex: u32): void {
    this.held.set(vertex, true);
  }

  /** The cost of a step out of a vertex, by its index in the row. */
  @inline stepCost(vertex: u32, index: u32): f64 {
    return stepCostOf(this.costModel, this.successors, vertex, index);
  }

  /** A lower bound on the cost of any step, for `CostModel.Weighted`. */
  get cheapestStep(): f64 {
    return min(this.cheapestStraight, this.cheapestDiagonal);
  }

  /** The cost of waiting for one tick: that of the cheapest step from the vertex that is not free. It is never 0. */
  @inline waitCost(vertex: u32, costModel: CostModel): f64 {
    if (costModel === CostModel.Weighted) return this.cheapestStepFrom(vertex);
    return costModel === CostModel.Uniform ? 1.0 : <f64>this.successors.straightCost;
  }

  cheapestStepFrom(vertex: u32): f64 {
    let least = Infinity;
    for (let index: u32 = 0; index < this.successors.degreeOf(vertex); index++)
      if (this.successors.costAt(vertex, index) > 0) least = min(least, this.successors.costAt(vertex, index));
    if (least < Infinity) return least;
    return this.cheapestPositive < Infinity ? this.cheapestPositive : 1.0;
  }

  /** Whether a step costs far more than another from the same vertex, as one into lava does. */
  @inline isHazard(vertex: u32, index: u32): bool {
    if (this.costModel !== CostModel.Weighted) return false;
    return this.successors.costAt(vertex, index) > HAZARD_TICKS * this.waitCost(vertex, CostModel.Weighted);
  }

  /** Whether the step changes the heading of an agent that came from `previous`. With NONE it has no heading. */
  @inline isTurn(previous: u32, from: u32, to: u32): bool {
    if (previous === NONE || previous === from) return false;
    if (this.followsEdits) return this.geometry.isTurn(previous, from, to);
    return this.geometry.isTurn(this.nodes.at(previous), this.nodes.at(from), this.nodes.at(to));
  }

  /** The straight-line distance. It is 0 on a graph without positions. */
  distance(vertex: u32, other: u32): f64 {
    const node = this.nodes.at(vertex);
    const otherNode = this.nodes.at(other);
    return this.domain.isGraph
      ? this.domain.graph.distance(node, otherNode)
      : this.domain.layer.distance(node, otherNode);
  }

  /** The diagonal that a step crosses, with one end vertex in each half of the result. 0 if it crosses none. */
  @inline crossedDiagonal(from: u32, to: u32): u64 {
    return this.geometry.stride ? this.otherDiagonal(from, to) : 0;
  }

  /** Whether two moves in the same tick conflict: they end on one vertex, swap, or cross diagonally. */
  @inline collide(from: u32, to: u32, otherFrom: u32, otherTo: u32): bool {
    if (to === otherTo || (to === otherFrom && from === otherTo)) return true;
    const crossed = this.crossedDiagonal(from, to);
    const move = ((<u64>otherFrom) << 32) | <u64>otherTo;
    return crossed !== 0 && (crossed === move || crossed === rotl(move, 32));
  }

  /** A lower bound on the number of steps between two vertices, from their coordinates alone. */
  minStepsBetween(from: u32, to: u32): u32 {
    return this.geometry.minStepsBetween(this.nodes.at(from), this.nodes.at(to));
  }

  /** A lower bound on the cost between two vertices, from their coordinates alone. */
  minCostBetween(from: u32, to: u32): f64 {
    const geometry = this.geometry;
    const steps = <f64>this.minStepsBetween(from, to);
    if (!steps || this.costModel === CostModel.Uniform) return steps;
    const isOctile = this.costModel === CostModel.Octile;
    const cheapest = this.cheapestStep < Infinity ? this.cheapestStep : 0.0;
    const straight = isOctile ? <f64>this.successors.straightCost : cheapest;
    if (!geometry.stride || geometry.hasTeleports) return steps * straight;
    const diagonal = isOctile ? <f64>this.successors.diagonalCost : min(this.cheapestDiagonal, 2 * straight);
    const dx = abs(geometry.deltaX(this.nodes.at(from), this.nodes.at(to)));
    const dy = abs(geometry.deltaY(this.nodes.at(from), this.nodes.at(to)));
    return steps * straight + min(dx, dy) * (diagonal - straight);
  }

  private otherDiagonal(from: u32, to: u32): u64 {
    const geometry = this.geometry;
    const low = min(this.nodes.at(from), this.nodes.at(to));
    const high = max(this.nodes.at(from), this.nodes.at(to));
    let slant = high - low - geometry.stride;
    if (abs(<i32>slant) !== 1) {
      if (!geometry.isDiagonalOverSeam(low, high)) return 0;
      slant = geometry.cornerOf(low, high) - low;
    }
    const first = this.vertices.at(low + slant);
    const second = this.vertices.at(high - slant);
    return first === NONE || second === NONE ? 0 : ((<u64>first) << 32) | <u64>second;
  }

  @inline adjacencyOf(side: u32): AdjacencyLists {
    return side === LEAVING ? this.successors : this.predecessors;
  }
}
