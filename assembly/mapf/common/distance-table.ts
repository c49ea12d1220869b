// The cost from every vertex to one goal: the single-agent heuristic that most solvers use. A full table is exact. It is
// filled lazily, by the smallest and fastest search that suits the graph's cost model. For a guided table, see
// guided-distances.ts.

import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { NONE } from './adjacency-lists';
import { AgentGraph, HAZARD_TICKS } from './agent-graph';
import { Archive } from './archive';
import { BfsDistances, INFINITE_STEPS } from './bfs-distances';
import { addStep, CostModel, stepCostOf } from './cost-model';
import { transferCostModel } from './graph-archive';
import { GuidePathFinder } from './guide-path-finder';
import { GuidedDistances } from './guided-distances';
import { OctileDistances } from './octile-distances';
import { WeightedDistances } from './weighted-distances';

const PREPARE_WORK: f64 = 256;

@unmanaged
@final
export class DistanceTable {
  /** The unit of the distances. After an edit it may differ from the graph's, until the table restarts. */
  costModel: CostModel;
  /** The marks of `bfs`, and whether they are in use with 16 bits. Reading them from here saves a cache miss. */
  private marks: List<u16>;
  private hasNarrowMarks: bool;
  /**
   * Only one of these three holds memory at a time. `weighted` also takes over if octile costs outgrow 32 bits.
   * `octile` and `weighted` are null until they are needed.
   */
  bfs: BfsDistances;
  private octile: OctileDistances;
  private weighted: WeightedDistances;
  private usesWeighted: bool;
  private queue: List<u32>;
  /** A guided table has this in place of those three. */
  guided: GuidedDistances;
  private graph: AgentGraph;
  private countsTicks: bool;
  goal: u32;
  referenceCount: u32;
  /** The graph's revision when the table last restarted. */
  revision: u64;
  /** For a fleet's full table: how many rounds its search had made at the end of each revision since it began. */
  stages: List<u32>;
  /** While a table is being loaded: the rounds that it had made when it was saved. */
  private savedRounds: u32;

  static createFull(graph: AgentGraph, queue: List<u32>, countsTicks: bool): DistanceTable {
    const table = graph.scope.make<DistanceTable>();
    table.graph = graph;
    table.countsTicks = countsTicks;
    table.marks = graph.scope.list<u16>();
    table.stages = graph.scope.list<u32>();
    table.bfs = BfsDistances.create(graph, table.marks, queue);
    table.queue = queue;
    return table;
  }

  static createGuided(finder: GuidePathFinder): DistanceTable {
    const table = finder.graph.scope.make<DistanceTable>();
    table.graph = finder.graph;
    table.guided = GuidedDistances.create(finder);
    return table;
  }

  @inline get isGuided(): bool {
    return exists(this.guided);
  }

  restart(goal: u32): void {
    const costModel = this.countsTicks ? CostModel.Uniform : this.graph.costModel;
    if (this.isGuided) this.guided.restart(goal);
    else this.restartFull(goal, costModel);
    this.costModel = costModel;
    this.goal = goal;
    this.revision = this.graph.revision;
  }

  /** For a guided table whose agent is `distance` from the old goal. It keeps the guide path where it can. */
  moveGoal(goal: u32, distance: f64): void {
    if (this.costModel === this.graph.costModel && this.guided.moveGoal(goal, distance)) this.goal = goal;
    else this.restart(goal);
  }

  /** Call it before reading the table of an agent that gathers with others. */
  makeExactNearGoal(): void {
    if (!this.isGuided || this.guided.searchesNearGoal) return;
    this.guided.searchesNearGoal = true;
    this.restart(this.goal);
  }

  /** See `BfsDistances.tieCostAt`. */
  @inline tieCostAt(vertex: u32): f64 {
    return this.isGuided ? 0.0 : this.bfs.tieCostAt(vertex);
  }

  /** Does a bounded amount of work towards the value at a vertex. Returns true if `at` now needs little more. */
  prepare(vertex: u32): bool {
    if (this.isGuided) return true;
    if (this.costModel === CostModel.Uniform) return this.bfs.extend(vertex, PREPARE_WORK);
    return this.usesWeighted ? this.weighted.extend(vertex, PREPARE_WORK) : this.octile.extend(vertex, PREPARE_WORK);
  }

  private restartFull(goal: u32, costModel: CostModel): void {
    const keepsTieCosts = this.countsTicks && this.graph.costModel !== CostModel.Uniform;
    if (costModel === CostModel.Octile && !exists(this.octile))
      this.octile = OctileDistances.create(this.graph, this.queue);
    if (costModel !== CostModel.Uniform && !exists(this.weighted)) this.weighted = WeightedDistances.create(this.graph);
    if (costModel === CostModel.Uniform) this.bfs.restart(goal, keepsTieCosts);
    else if (costModel === CostModel.Octile) this.octile.restart(goal);
    else this.weighted.restart(goal, costModel);
    if (costModel !== CostModel.Uniform) this.bfs.release();
    if (costModel !== CostModel.Octile && exists(this.octile)) this.octile.release();
    if (costModel !== CostModel.Weighted && exists(this.weighted)) this.weighted.release();
    this.usesWeighted = costModel === CostModel.Weighted;
    this.hasNarrowMarks = false;
    this.stages.length = 0;
  }

  /**
   * The cost from a vertex to the goal, or Infinity. It is 0 only at the goal, and strictly falls along cheapest paths.
   */
  @inline at(vertex: u32): f64 {
    const mark: u32 = this.hasNarrowMarks ? this.marks.at(vertex) : 0;
    return mark ? <f64>(<i32>mark - 1) : this.costAt(vertex);
  }

  /**
   * The excess cost of a move: how much it adds to the cost of reaching the goal, compared with a cheapest path. It is
   * 0 only for a step on such a path. `index` is as for `AdjacencyLists.moveAt`, and `distance` is the table's value at
   * `from`, which must be finite.
   */
  @inline excessCostOf(from: u32, index: u32, distance: f64): f64 {
    const successors = this.graph.successors;
    if (index === successors.degreeOf(from)) return this.graph.waitCost(from, this.costModel);
    const remaining = this.at(successors.at(from, index));
    if (this.costModel === CostModel.Uniform) return <f64>(<i32>(remaining >= distance)) * (remaining + 1 - distance);
    const excess = max(addStep(remaining, stepCostOf(this.costModel, successors, from, index)) - distance, 0);
    // A free step that leads no nearer still loses a tick.
    return remaining < distance ? excess : max(excess, this.graph.waitCost(from, this.costModel));
  }

  /** Whether a move with this excess cost enters a hazard that the path to the goal does not need. */
  @inline isNeedlessHazard(from: u32, index: u32, excess: f64): bool {
    if (this.costModel !== CostModel.Weighted || !excess || index === this.graph.successors.degreeOf(from))
      return false;
    return this.graph.isHazard(from, index) && excess > HAZARD_TICKS * this.graph.waitCost(from, this.costModel);
  }

  /** The next vertex on a cheapest path, preferring to go straight on from `previous`. NONE if no step leads nearer. */
  nextVertex(previous: u32, from: u32): u32 {
    const successors = this.graph.successors;
    const distance = this.at(from);
    let best = NONE;
    let least = Infinity;
    for (let index: u32 = 0; index < successors.degreeOf(from) && distance < Infinity; index++) {
      const to = successors.at(from, index);
      if (this.at(to) >= distance) continue;
      const excess = this.excessCostOf(from, index, distance);
      if (excess > least || (excess === least && !this.graph.isTurn(previous, from, best))) continue;
      best = to;
      least = excess;
    }
    return best;
  }

  /** Writes a cheapest path from a vertex to the goal, with both ends. Returns false if there is none. */
  tracePath(from: u32, path: List<u32>): bool {
    path.length = 0;
    for (let previous = NONE; from !== NONE; previous = path.last) {
      path.push(from);
      from = this.nextVertex(previous, from);
    }
    this.graph.workDone += <f64>(path.length >> 2);
    return path.last === this.goal;
  }

  private costAt(vertex: u32): f64 {
    if (this.isGuided) return this.guided.at(vertex);
    if (this.costModel === CostModel.Uniform) {
      const count = this.bfs.at(vertex);
      // The optimal solvers also ask `bfs` themselves, which could widen the marks.
      this.hasNarrowMarks = !this.countsTicks && !this.bfs.isWide;
      return count < INFINITE_STEPS ? <f64>count : Infinity;
    }
    if (!this.usesWeighted) {
      const cost = this.octile.at(vertex);
      if (!Number.isNaN(cost)) return cost;
      this.switchToWeighted();
    }
    return this.weighted.at(vertex);
  }

  private switchToWeighted(): void {
    this.weighted.restart(this.goal, CostModel.Octile);
    this.octile.release();
    this.usesWeighted = true;
    this.stages.length = 0;
  }

  private get rounds(): u32 {
    if (this.costModel === CostModel.Uniform) return this.bfs.rounds;
    return this.usesWeighted ? this.weighted.rounds : this.octile.rounds;
  }

  /** Call this on a full table when the graph gets a new revision. */
  endStage(): void {
    this.stages.push(this.rounds);
  }

  /** A full table that has been loaded is still empty: see `refill`. */
  transfer(archive: Archive): void {
    const revision = this.graph.revision;
    const isStale = archive.flag(this.revision !== revision);
    this.costModel = transferCostModel(this.graph, archive, this.costModel);
    if (archive.isLoading) this.revision = revision - <u64>isStale;
    if (this.isGuided) {
      this.guided.transfer(archive, this.costModel);
      return;
    }
    if (archive.isLoading) this.restartFull(this.goal, this.costModel);
    if (this.costModel === CostModel.Octile && archive.flag(this.usesWeighted) && archive.isLoading)
      this.switchToWeighted();
    archive.list(this.stages, u32.MAX_VALUE);
    this.savedRounds = archive.integer(this.rounds);
  }

  /** Repeats the search that a loaded table made `age` revisions ago. The graph's predecessors must be as they were then. */
  refill(age: u32, cheapestStep: f64): void {
    if (age > this.stages.length) return;
    const rounds = age ? this.stages.at(this.stages.length - age) : this.savedRounds;
    if (this.costModel === CostModel.Uniform) this.bfs.extendToRound(rounds, this.goal);
    else if (this.usesWeighted) this.weighted.extendToRound(rounds, cheapestStep);
    else this.octile.extendToRound(rounds, this.goal);
  }
}
