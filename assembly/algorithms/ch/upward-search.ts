// One half of a search in a contraction hierarchy. It follows only arcs to higher ranks, and stops at ranks that have labels.
// Only a forward search goes on through the core. A vertex is stalled, and not expanded, if a higher one has a cheaper way to it.

import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { Scratch } from '../../search/scratch';
import { WideNodes } from '../../search/wide-nodes';
import { ContractedIndex } from './contracted-index';
import { Hierarchy } from './hierarchy';
import { FORWARD, NO_VERTEX, Terminals, TIE } from './reduced-graph';

/** The parent of a terminal is this plus the number of its goal. */
const TERMINAL: u32 = 1 << 31;

/** Takes the place of `Ends` for a search that has no goal to head for. */
@unmanaged
@final
export class NoBounds {
  @inline boundToGoals(_vertex: u32): f64 {
    return 0;
  }

  @inline boundFromStart(_vertex: u32): f64 {
    return 0;
  }
}

/** This search names each vertex by its rank in the hierarchy, and not by its number in the map. */
@unmanaged
@final
export class UpwardSearch<Ends> {
  private index: ContractedIndex;
  private hierarchy: Hierarchy;
  private ends: Ends;
  private side: u32;
  nodes: WideNodes;
  /** An item is a rank shifted left by 8, with the directions that lead back from it in the low byte. */
  private open: BinaryHeap;
  /** The labelled ranks that it has settled. */
  frontier: Terminals;
  /** Whether the rank that was settled last was stalled. */
  isStalled: bool;

  lease(scratch: Scratch, index: ContractedIndex, ends: Ends, side: u32): void {
    this.index = index;
    this.hierarchy = index.hierarchy;
    this.ends = ends;
    this.side = side;
    this.nodes = scratch.wideNodes();
    this.open = scratch.binaryHeap();
    this.frontier = Terminals.on(scratch.list<f64>());
  }

  /** The terminals hold ranks. */
  begin(terminals: Terminals): void {
    this.nodes.begin(this.hierarchy.vertexCount);
    this.open.begin(0);
    this.frontier.count = 0;
    for (let index: u32 = 0; index < terminals.count; index++) {
      const terminal = terminals.at(index);
      if (this.nodes.improves(terminal.vertex, terminal.cost))
        this.reach(terminal.vertex, terminal.directions, terminal.cost, TERMINAL | terminal.goal, Infinity);
    }
  }

  @inline get smallestKey(): f64 {
    return this.open.isEmpty ? Infinity : this.open.smallestKey;
  }

  /** Takes the next item from the open list. Returns its rank, or NO_VERTEX if that had been settled already. */
  settle(bestCost: f64): u32 {
    const nodes = this.nodes;
    const item = this.open.pop();
    const rank = item >> 8;
    if (nodes.isClosed(rank)) return NO_VERTEX;
    nodes.close(rank);
    const cost = nodes.costAt(rank);
    const isInCore = rank >= this.hierarchy.contractedCount;
    this.isStalled = !isInCore && this.hasCheaperWay(rank, cost - this.hierarchy.noise);
    if (this.isStalled) return rank;
    if (rank >= this.index.labels.firstRank) this.frontier.add(rank, cost, item & 0xff);
    else if (!isInCore || this.side === FORWARD) this.expand(rank, item & 0xff, cost, bestCost);
    return rank;
  }

  /**
   * Extends a route, which lists ranks and the arcs between them in turn, from its last rank down to a terminal. Returns the
   * number of that terminal's goal.
   */
  trace(route: List<u32>): u32 {
    let parent = this.nodes.parentAt(route.last);
    for (; parent < TERMINAL; parent = this.nodes.parentAt(parent)) {
      route.push(this.hierarchy.findArc(parent, this.side, route.last));
      route.push(parent);
    }
    return parent - TERMINAL;
  }

  @inline private hasCheaperWay(rank: u32, limit: f64): bool {
    const hierarchy = this.hierarchy;
    const nodes = this.nodes;
    const side = this.side ^ 1;
    let index = hierarchy.firstArc(rank, side);
    const end = hierarchy.endArc(rank, side);
    for (; index < end; index++) {
      const arc = hierarchy.arcAt(index);
      if (<u32>nodes.isReached(arc.target) & <u32>(nodes.costAt(arc.target) + arc.cost < limit)) break;
    }
    return index < end;
  }

  /** `back` holds the directions from the rank to its parent. */
  @inline private expand(rank: u32, back: u32, cost: f64, bestCost: f64): void {
    const hierarchy = this.hierarchy;
    const nodes = this.nodes;
    const banned = this.index.labels.bannedAt(rank, back);
    const end = hierarchy.endArc(rank, this.side);
    // A way that is cheaper only by rounding is no improvement. It would have its target expanded again.
    const raised = cost * TIE;
    // Few arcs improve anything, and which do is hard to predict. So they are tested 32 at a time, without a branch.
    for (let first = hierarchy.firstArc(rank, this.side); first < end; first += 32) {
      let improving: u32 = 0;
      for (let index = min(end, first + 32); index-- > first; ) {
        const arc = hierarchy.arcAt(index);
        const isAllowed = <u32>!(arc.ownDirections & banned);
        improving = (improving << 1) | (isAllowed & <u32>nodes.improves(arc.target, raised + arc.cost));
      }
      for (; improving; improving &= improving - 1) {
        const arc = hierarchy.arcAt(first + ctz(improving));
        this.reach(arc.target, arc.targetDirections, cost + arc.cost, rank, bestCost);
      }
    }
  }

  @inline private reach(rank: u32, back: u32, cost: f64, parent: u32, bestCost: f64): void {
    const vertex = this.hierarchy.vertexAt(rank);
    const priority = cost + (this.side === FORWARD ? this.ends.boundToGoals(vertex) : this.ends.boundFromStart(vertex));
    this.nodes.record(rank, cost, parent, 0);
    if (priority <= bestCost) this.open.push(priority, (rank << 8) | back);
  }
}

/** Lists the terminals of a query's start, as ranks. */
export function connectStart<Ends>(ends: Ends, hierarchy: Hierarchy, terminals: Terminals): void {
  ends.connectStart(terminals);
  rankTerminals(hierarchy, terminals, 0, 0);
}

/** Lists the terminals of all of a query's goals, as ranks. */
export function connectGoals<Ends>(ends: Ends, hierarchy: Hierarchy, terminals: Terminals): void {
  for (let goal: u32 = 0; goal < ends.goalCount; goal++) {
    const first = terminals.count;
    ends.connectGoal(goal, terminals);
    rankTerminals(hierarchy, terminals, first, goal);
  }
}

function rankTerminals(hierarchy: Hierarchy, terminals: Terminals, first: u32, goal: u32): void {
  for (let index = first; index < terminals.count; index++) {
    const terminal = terminals.at(index);
    terminal.vertex = hierarchy.rankOf(terminal.vertex);
    terminal.tag |= goal << 8;
  }
}
