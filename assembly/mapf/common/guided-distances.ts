// The costs to one goal for a single agent on a large map. Time and memory depend on the agent's path, and not on the map.
//
// The first vertex that is asked about gets a cheapest path, called the guide path, on which the costs are exact. A vertex
// beside those that have a cost gets the cost of stepping to the best of them. So every cost is that of a real path, and
// every vertex has a successor with a lower one. An agent that is pushed off its guide path is led back to it.
//
// Paper: the guide paths of Chen, Harabor, Li and Stuckey, "Traffic Flow Optimisation for Lifelong Multi-Agent Path Finding"
// (2024). Departures: guide paths ignore congestion, and a vertex has one cost instead of two distances.

import { List } from '../../core/list';
import { AgentGraph } from './agent-graph';
import { Archive } from './archive';
import { addStep, CostModel, stepCostOf } from './cost-model';
import { GuidePathFinder } from './guide-path-finder';
import { VertexCosts } from './vertex-costs';

/** The guide path enters the hash table a little at a time, this many steps ahead of the vertices that are asked about. */
const STEPS_AHEAD: u32 = 24;
/** `forgetBehind` does nothing until the table holds this many groups of vertices. */
const MAX_REMEMBERED: u32 = 56;
/** The guide path is extended to a moving goal until the extensions cost this fraction of the agent's remaining path. */
const MAX_DRIFT: f64 = 1.0 / 6;

@unmanaged
@final
export class GuidedDistances {
  /** All stored costs are too high by this much, which is 0 or less. So moving the goal changes none of them. */
  private offset: f64;
  /** A vertex whose stored cost is at most this is near the end of what has been entered. */
  private frontCost: f64;
  private known: VertexCosts;
  private goal: u32;
  private path: List<u32>;
  private pathCosts: List<f64>;
  /** How many of the path's vertices are in `known`, or have been forgotten. */
  private entered: u32;
  /** How many of them lead to the goal as it was when the path was found. It is 0 if other costs rely on later ones. */
  private exactLength: u32;
  private graph: AgentGraph;
  private finder: GuidePathFinder;
  private costModel: CostModel;
  /** Makes the costs near the goal exact, at the price of a short search for each. Agents that swap their goals need that. */
  searchesNearGoal: bool;

  static create(finder: GuidePathFinder): GuidedDistances {
    const scope = finder.graph.scope;
    const guided = scope.make<GuidedDistances>();
    guided.graph = finder.graph;
    guided.finder = finder;
    guided.known = VertexCosts.create(scope);
    guided.path = scope.list<u32>();
    guided.pathCosts = scope.list<f64>();
    return guided;
  }

  restart(goal: u32): void {
    this.known.clear();
    this.goal = goal;
    this.costModel = this.graph.costModel;
    this.offset = 0;
    this.path.length = this.pathCosts.length = this.entered = 0;
    this.frontCost = -Infinity;
  }

  /** Whether the guide path leads by way of an earlier goal, and so may not be a cheapest one. */
  get hasDrifted(): bool {
    return this.offset < 0;
  }

  /** Infinity if the goal cannot be reached. */
  at(vertex: u32): f64 {
    if (vertex === this.goal) return 0;
    let stored = this.known.at(vertex);
    if (Number.isNaN(stored)) stored = this.compute(vertex);
    while (stored <= this.frontCost) this.enterNext();
    return stored - this.offset;
  }

  /**
   * Moves the goal by extending the guide path. `distance` is the agent's cost to the old goal. Returns false if it is
   * time for a new path.
   */
  moveGoal(goal: u32, distance: f64): bool {
    // Free steps get costs that differ only in their last bits, which an offset would round away.
    const hasFreeSteps = this.costModel === CostModel.Weighted && !this.graph.cheapestStep;
    if (!this.path.length || hasFreeSteps || distance === Infinity) return false;
    if (this.extendFrom(this.path.length, goal, MAX_DRIFT * distance)) return true;
    // A goal that wanders leaves a long trail, which a short path from its first position can replace.
    return this.entered <= this.exactLength && this.extendFrom(this.exactLength, goal, (MAX_DRIFT / 2) * distance);
  }

  /** Keeps this many vertices of the path, and goes on from there to a goal. Returns false if it would drift too far. */
  private extendFrom(length: u32, goal: u32, maxDrift: f64): bool {
    const finder = this.finder;
    let offset = this.pathCosts.at(length - 1);
    const end = this.path.at(length - 1);
    // A goal that has taken one step needs no search, since the extended path does not have to be a cheapest one.
    if (!finder.findStep(end, goal) && !finder.find(end, goal)) return false;
    let drift = -offset;
    for (let index: u32 = 1; index < finder.path.length; index++) drift += finder.stepCosts.at(index);
    if (drift > maxDrift) return false;
    this.pathCosts.reserve(length + finder.path.length);
    this.path.reserve(length + finder.path.length);
    this.path.length = this.pathCosts.length = length;
    for (let index: u32 = 1; index < finder.path.length; index++) {
      offset -= finder.stepCosts.at(index);
      this.path.push(finder.path.at(index));
      this.pathCosts.push(offset);
    }
    this.offset = offset;
    this.goal = goal;
    this.updateFront();
    return true;
  }

  /** Keeps the table small, for an agent that has got to `here` and will not be asked about its earlier positions. */
  forgetBehind(here: u32): void {
    if (this.known.groupCount < MAX_REMEMBERED) return;
    for (let index = this.entered; index && index + 2 * STEPS_AHEAD > this.entered; index--) {
      if (this.path.at(index - 1) !== here) continue;
      this.known.clear();
      if (this.entered > this.exactLength) this.exactLength = 0;
      this.entered = index - 1;
      this.enterNext();
      return;
    }
  }

  /** Loading needs a table that has just restarted. */
  transfer(archive: Archive, costModel: CostModel): void {
    const path = this.path;
    this.costModel = costModel;
    this.searchesNearGoal = archive.flag(this.searchesNearGoal);
    this.offset = archive.number(this.offset);
    path.resize(archive.count(path.length));
    this.pathCosts.resize(path.length);
    for (let index: u32 = 0; index < path.length; index++) {
      archive.costedVertex(path.at(index), this.pathCosts.at(index));
      path.set(index, archive.lastVertex);
      this.pathCosts.set(index, archive.lastCost);
      archive.check(archive.lastCost < Infinity);
    }
    this.entered = archive.below(this.entered, path.length + 1);
    // `exactLength` is left over from an earlier path while there is none.
    this.exactLength = archive.below(min(this.exactLength, path.length), path.length + 1);
    archive.check(this.offset < Infinity && (this.entered > 0 || !path.length));
    this.known.transfer(archive);
    this.updateFront();
  }

  private compute(vertex: u32): f64 {
    const graph = this.graph;
    const successors = graph.successors;
    if (!graph.isOpen(vertex)) return Infinity;
    let least = Infinity;
    for (let index: u32 = 0; index < successors.degreeOf(vertex) && this.path.length; index++) {
      const next = successors.at(vertex, index);
      const stored = next === this.goal ? this.offset : this.known.at(next);
      if (!(stored < least)) continue;
      if (stored < 0) this.exactLength = 0;
      const step = stepCostOf(this.costModel, successors, vertex, index);
      least = min(least, addStep(stored - this.offset, step) + this.offset);
    }
    if (least === Infinity) least = this.findPathFrom(vertex);
    else if (this.finder.searchesEverywhere || (this.searchesNearGoal && this.entered === this.path.length))
      least = min(least, this.findPathToFront(vertex));
    this.known.lower(vertex, least);
    return least;
  }

  /** Finds the best way to join the guide path farther ahead, and returns the stored cost that the vertex gets by it. */
  private findPathToFront(vertex: u32): f64 {
    const finder = this.finder;
    if (this.costModel !== this.graph.costModel || !finder.find(vertex, this.path.at(this.entered - 1)))
      return Infinity;
    let cost = this.pathCosts.at(this.entered - 1) - this.offset;
    for (let index = finder.path.length - 1; index; index--) {
      cost = addStep(cost, finder.stepCosts.at(index));
      this.known.lower(finder.path.at(index - 1), cost + this.offset);
    }
    return cost + this.offset;
  }

  /** Returns the stored cost of the vertex. */
  private findPathFrom(vertex: u32): f64 {
    const finder = this.finder;
    if (!finder.find(vertex, this.goal)) return Infinity;
    // The costs so far may rely on the old path, so all of it is kept.
    while (this.entered < this.path.length) this.enterNext();
    const pathCosts = this.pathCosts;
    this.path.reserve(finder.path.length);
    pathCosts.resize(finder.path.length);
    this.path.copyFrom(finder.path);
    // After an edit, the graph may count in another unit than this table does.
    const scale = unitOf(this.costModel, this.graph) / unitOf(this.graph.costModel, this.graph);
    for (let index = pathCosts.length, cost: f64 = 0; index; index--) {
      pathCosts.set(index - 1, cost + this.offset);
      cost = addStep(cost, finder.stepCosts.at(index - 1) * scale);
    }
    this.entered = 0;
    this.exactLength = this.offset ? 0 : pathCosts.length;
    this.enterNext();
    return pathCosts.at(0);
  }

  private enterNext(): void {
    this.known.lower(this.path.at(this.entered), this.pathCosts.at(this.entered));
    this.entered++;
    this.updateFront();
  }

  @inline private updateFront(): void {
    if (this.entered === this.path.length) this.frontCost = -Infinity;
    else this.frontCost = this.entered > STEPS_AHEAD ? this.pathCosts.at(this.entered - STEPS_AHEAD) : f64.MAX_VALUE;
  }
}

/** About what a straight step costs under a cost model. */
function unitOf(costModel: CostModel, graph: AgentGraph): f64 {
  if (costModel === CostModel.Weighted) return graph.cheapestPositive < Infinity ? graph.cheapestPositive : 1.0;
  return costModel === CostModel.Octile ? <f64>graph.successors.straightCost : 1.0;
}
