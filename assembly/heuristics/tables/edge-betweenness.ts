// Cuts a graph of blocks in two by the method of Girvan and Newman (2002): remove the edge with the highest betweenness,
// compute betweenness again, and repeat until the graph is disconnected. An edge's betweenness is the number of pairs of
// cells whose shortest path uses it. A pair with several shortest paths is shared equally among them.
//
// Betweenness is accumulated by Brandes' algorithm (2001) from a sample of sources. A sample would overrate the edges next
// to its sources, so a path counts for an edge in proportion to how far along the path that edge lies. This is the linear
// scaling of Geisberger, Sanders and Schultes (2008).

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { Random } from '../../core/random';
import { BlockGraph, UNREACHED_DEPTH } from './block-graph';

const SAMPLED_SOURCES: u32 = 16;
/** Path counts grow exponentially with distance. A block passes on at most this many, so that they stay finite. */
const MAX_PATH_COUNT: f64 = 1.0e200;

/** When it is done, `isReached` is true for the blocks on one side of the cut and false for the others. */
@unmanaged
@final
export class EdgeBetweenness {
  private graph: BlockGraph;
  private random: Random;
  private sources: List<u32>;
  /** How many sources have been accumulated since an edge was last removed. */
  private sourcesDone: u32;
  /** The blocks that the latest breadth-first search reached, in order of depth. */
  private order: List<u32>;
  isDone: bool;

  static create(scope: AllocationScope, graph: BlockGraph): EdgeBetweenness {
    const betweenness = scope.make<EdgeBetweenness>();
    betweenness.graph = graph;
    betweenness.random = scope.make<Random>();
    betweenness.sources = scope.list<u32>(SAMPLED_SOURCES);
    betweenness.order = scope.list<u32>();
    return betweenness;
  }

  /** Draws the sources. The region's cells are in breadth-first order, so one from each equal share spreads them out. */
  begin(): void {
    const cells = this.graph.cells;
    for (let share: u32 = 0; share < SAMPLED_SOURCES; share++) {
      const index = <u32>((<u64>share * cells.length + this.random.below(cells.length)) / SAMPLED_SOURCES);
      this.sources.set(share, this.graph.blockOfCell.at(cells.at(index)));
    }
    this.sourcesDone = 0;
    this.isDone = false;
  }

  /** Returns the work that is left over. */
  step(work: i32): i32 {
    for (; work > 0 && !this.isDone; work -= this.order.length) {
      if (this.sourcesDone < SAMPLED_SOURCES) {
        this.countPathsFrom(this.sources.at(this.sourcesDone++));
        this.accumulate();
      } else {
        this.isDone = this.removeMostCentralEdge();
        this.sourcesDone = 0;
      }
    }
    return work;
  }

  /** A breadth-first search, which sets each block's depth and its number of shortest paths from the source. */
  private countPathsFrom(source: u32): void {
    const blocks = this.graph.blocks;
    const edges = this.graph.edges;
    const order = this.order;
    for (let offset = blocks.first; offset < blocks.end; offset += blocks.size) {
      const block = blocks.at(offset);
      block.depth = UNREACHED_DEPTH;
      block.pathCount = block.dependency = 0;
    }
    blocks.at(source).depth = 0;
    blocks.at(source).pathCount = 1;
    order.length = 0;
    order.push(source);
    for (let next: u32 = 0; next < order.length; next++) {
      const from = order.at(next);
      const depth = blocks.at(from).depth + 1;
      const pathCount = min(blocks.at(from).pathCount, MAX_PATH_COUNT);
      for (let offset = blocks.at(from).firstEdge; offset; offset = edges.at(offset).nextOf(from)) {
        const edge = edges.at(offset);
        const to = blocks.at(edge.oppositeOf(from));
        if (to.depth < depth || edge.width === 0) continue;
        if (!to.isReached) order.push(edge.oppositeOf(from));
        to.depth = depth;
        to.pathCount += pathCount * edge.width;
      }
    }
  }

  /** Adds the shortest paths of the latest search to the betweenness of their edges, from the deepest block back. */
  private accumulate(): void {
    const blocks = this.graph.blocks;
    const edges = this.graph.edges;
    for (let index = this.order.length - 1; index; index--) {
      const to = this.order.at(index);
      const block = blocks.at(to);
      // Dividing by a path's length here, and multiplying by the edge's depth below, is the linear scaling.
      const weightPerPath = (block.dependency + <f64>block.cellCount / <f64>block.depth) / block.pathCount;
      for (let offset = block.firstEdge; offset; offset = edges.at(offset).nextOf(to)) {
        const edge = edges.at(offset);
        const parent = blocks.at(edge.oppositeOf(to));
        if (parent.depth !== block.depth - 1 || edge.width === 0) continue;
        const weight = weightPerPath * min(parent.pathCount, MAX_PATH_COUNT);
        parent.dependency += weight * edge.width;
        edge.betweenness += weight * (<f64>block.depth - 0.5);
      }
    }
  }

  /** Also resets every edge's betweenness. Returns true if the graph has come apart, or has no edge left to remove. */
  private removeMostCentralEdge(): bool {
    const edges = this.graph.edges;
    let mostCentral: u32 = 0;
    let highest: f64 = 0;
    for (let offset = edges.first; offset < edges.end; offset += edges.size) {
      if (edges.at(offset).betweenness > highest) {
        highest = edges.at(offset).betweenness;
        mostCentral = offset;
      }
      edges.at(offset).betweenness = 0;
    }
    if (!mostCentral) return true;
    const edge = edges.at(mostCentral);
    edge.width = 0;
    this.countPathsFrom(edge.one);
    return !this.graph.blocks.at(edge.other).isReached;
  }
}
