// A grid of squares or hexes as a reduced graph (reduced-graph.ts). Its vertices are the subgoals of its subgoal graph, in
// ascending order of cells, and its directions are headings.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { GridLayer } from '../../domains/grid/grid-layer';
import { ContractedIndex } from './contracted-index';
import { CoreLandmarks } from './core-landmarks';
import { GridTurns } from './grid-turns';
import { RemainingGraph } from './remaining-graph';
import { SharpTurns } from './sharp-turns';
import { SubgoalGraph } from './subgoal-graph';
import { SubgoalJumps } from './subgoal-jumps';

/** A larger amount of work could overflow when it is converted. */
const MAX_WORK: i32 = 1 << 24;
const CELLS_PER_WORK: i32 = 4;
/** This many clearances take as long to set as one cell takes to test. */
const CLEARANCES_PER_CELL: i32 = 4;
const ARCS_PER_WORK: i32 = 8;
const WORK_TO_COMPARE: i32 = 4;
/** How many arcs contraction may look at, for each cell of the map and for each subgoal. */
const EFFORT_PER_CELL: f64 = 500;
const EFFORT_PER_SUBGOAL: f64 = 8000;
const EFFORT_FOR_LABELS: f64 = 8;

@unmanaged
@final
export class ReducedGrid {
  /** No path costs less than this for each unit of its length on an open map. */
  rate: f64;
  graph: SubgoalGraph;
  jumps: SubgoalJumps;
  isSymmetric: bool;
  /** Holds the saved words of an earlier layout while they are converted. */
  earlierWords: List<u32>;
  /** None unless searches have to cross a core. */
  landmarks: CoreLandmarks;
  private scope: AllocationScope;
  private turns: GridTurns;
  /** How many vertices have had their steps compared with the steps back. Legs always cost the same both ways. */
  private comparedCount: u32;
  /** While `addArcsOf` runs: its vertex, and the graph that gets the arcs. */
  private source: u32;
  private arcs: RemainingGraph;

  init(layer: GridLayer): void {
    const scope = create<AllocationScope>();
    this.scope = scope;
    this.graph = SubgoalGraph.create(scope, layer);
    this.jumps = SubgoalJumps.create(scope, layer, this.graph.headings, this.graph.subgoals);
    this.turns = GridTurns.create(scope, layer, this.graph.headings);
    this.earlierWords = scope.list<u32>();
    this.isSymmetric = true;
    const byTerrain = layer.costs.of(layer.costs.cheapest);
    this.rate = layer.teleports.count ? 0.0 : min(byTerrain, layer.grid.overrides.minCostPerLength);
  }

  findVertices(work: i32): bool {
    const count = min(work, MAX_WORK) * CELLS_PER_WORK;
    if (!this.graph.subgoals.scan(count) || !this.jumps.clearances.scan(count * CLEARANCES_PER_CELL)) return false;
    this.graph.subgoals.stops.release();
    if (this.graph.layer.hasEvenCosts) return true;
    for (; this.isSymmetric && this.comparedCount < this.vertexCount; work -= WORK_TO_COMPARE) {
      if (work <= 0) return false;
      this.isSymmetric = this.graph.hasSymmetricSteps(this.nodeOf(this.comparedCount++));
    }
    return true;
  }

  /** Like `findVertices`, and also finds what `addArcsOf` needs. A load can do without that. */
  prepareArcs(work: i32): bool {
    if (!this.findVertices(work)) return false;
    return !this.vertexCount || this.graph.clearances.scan(min(work, MAX_WORK) * CELLS_PER_WORK * CLEARANCES_PER_CELL);
  }

  @inline get vertexCount(): u32 {
    return this.graph.subgoals.cells.length;
  }

  @inline nodeOf(vertex: u32): u32 {
    return this.graph.subgoals.cells.at(vertex);
  }

  addArcsOf(vertex: u32, arcs: RemainingGraph): i32 {
    this.source = vertex;
    this.arcs = arcs;
    this.graph.visitArcs(this.nodeOf(vertex), this);
    if (vertex + 1 === this.vertexCount) this.graph.clearances.release();
    return 16 + arcs.leaving(vertex).count;
  }

  /** Is called for each arc of `source`. */
  @inline visit(subgoal: u32, cost: f64, headings: u32): void {
    const target = this.graph.subgoals.indexOf(subgoal);
    if (!this.isSymmetric || this.source < target)
      this.arcs.addArc(this.source, target, cost, headings, this.graph.headings.reversed(headings));
  }

  @inline turnsAt(vertex: u32): SharpTurns {
    return this.turns.at(this.nodeOf(vertex));
  }

  get maxEffort(): f64 {
    return EFFORT_PER_CELL * <f64>this.graph.layer.nodeCount + EFFORT_PER_SUBGOAL * <f64>this.vertexCount;
  }

  @inline get effortForLabels(): f64 {
    return EFFORT_FOR_LABELS;
  }

  /** Follows the build or the load of the index. Does about `work` units, and returns true when done. */
  placeLandmarks(index: ContractedIndex, work: i32): bool {
    const hierarchy = index.hierarchy;
    if (hierarchy.contractedCount === hierarchy.vertexCount || index.labels.firstRank < hierarchy.vertexCount)
      return true;
    if (!exists(this.landmarks)) this.landmarks = CoreLandmarks.create(this.scope, hierarchy);
    return this.landmarks.step(min(work, MAX_WORK) * ARCS_PER_WORK);
  }

  get bytes(): f64 {
    return (
      this.graph.subgoals.bytes +
      this.jumps.clearances.bytes +
      this.turns.bytes +
      (exists(this.landmarks) ? this.landmarks.bytes : 0.0)
    );
  }

  dispose(): void {
    this.turns.release();
    if (exists(this.scope)) this.scope.dispose();
    destroy(this);
  }
}
