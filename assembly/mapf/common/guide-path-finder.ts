// Finds a cheapest path for one agent with the map's default planner, which is much faster than a search of the AgentGraph.

import { findPath } from '../../core/host';
import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { NONE } from './adjacency-lists';
import { AgentGraph } from './agent-graph';
import { CostModel, roundStepCost } from './cost-model';
import { WeightedDistances } from './weighted-distances';

@unmanaged
@final
export class GuidePathFinder {
  graph: AgentGraph;
  /** The last path, and the cost of the step into each of its vertices but the first. */
  path: List<u32>;
  stepCosts: List<f64>;
  /** Has guided tables make a short search for each vertex. Solvers that plan detours need the better costs. */
  searchesEverywhere: bool;
  /** For when the map has been edited since the graph was copied from it. */
  private onCopy: WeightedDistances;

  static create(graph: AgentGraph): GuidePathFinder {
    const finder = graph.scope.make<GuidePathFinder>();
    finder.graph = graph;
    finder.path = graph.scope.list<u32>();
    finder.stepCosts = graph.scope.list<f64>();
    return finder;
  }

  /** Returns false if there is no path. */
  find(from: u32, to: u32): bool {
    const graph = this.graph;
    const path = this.path;
    if (graph.costModel !== CostModel.Weighted && this.findStep(from, to)) return true;
    path.length = 0;
    const expanded = findPath(graph.nodes.at(from), graph.nodes.at(to), changetype<usize>(path));
    graph.workDone += 4 + expanded / 2 + <f64>(path.length >> 3);
    if (graph.isInSync) this.readCostsFromMap();
    for (let index: u32 = 0; index < path.length && !graph.followsEdits; index++)
      path.set(index, graph.vertices.at(path.at(index)));
    if (graph.isInSync) return path.length > 0;
    return (path.length > 0 && this.readCostsFromGraph()) || this.findOnCopy(from, to);
  }

  /** Makes a path of one step, if the graph has that step. On weighted terrain, a way round may be cheaper. */
  findStep(from: u32, to: u32): bool {
    this.path.length = 0;
    this.path.push(from);
    this.path.push(to);
    return this.readCostsFromGraph();
  }

  /** The path must still hold nodes. The graph's rows have the same costs, but reading those misses the cache at every step. */
  private readCostsFromMap(): void {
    const graph = this.graph;
    const path = this.path;
    this.stepCosts.resize(path.length);
    for (let index: u32 = 1; index < path.length; index++) {
      const from = path.at(index - 1);
      const to = path.at(index);
      let cost: f64 = 1;
      if (graph.costModel === CostModel.Weighted) cost = roundStepCost(graph.domain.stepCost(from, to));
      else if (graph.costModel === CostModel.Octile)
        cost = <f64>(
          (graph.geometry.isDiagonal(from, to) ? graph.successors.diagonalCost : graph.successors.straightCost)
        );
      this.stepCosts.set(index, cost);
    }
  }

  /** Returns false if the graph lacks a step of the path. */
  private readCostsFromGraph(): bool {
    const path = this.path;
    this.stepCosts.resize(path.length);
    for (let index: u32 = 1; index < path.length; index++) {
      const step = this.graph.successors.indexOf(path.at(index - 1), path.at(index));
      if (step === NONE) return false;
      this.stepCosts.set(index, this.graph.stepCost(path.at(index - 1), step));
    }
    return true;
  }

  private findOnCopy(from: u32, to: u32): bool {
    const graph = this.graph;
    const path = this.path;
    if (!exists(this.onCopy)) this.onCopy = WeightedDistances.create(graph);
    const distances = this.onCopy;
    distances.restart(to, graph.costModel);
    if (distances.at(from) === Infinity) return false;
    path.length = 0;
    for (path.push(from); from !== to; path.push(from)) {
      const here = from;
      let least = Infinity;
      for (let index: u32 = 0; index < graph.successors.degreeOf(here); index++) {
        const next = graph.successors.at(here, index);
        const total = graph.stepCost(here, index) + distances.at(next);
        if (distances.at(next) >= distances.at(here) || total >= least) continue;
        least = total;
        from = next;
      }
    }
    return this.readCostsFromGraph();
  }
}
