// The query of `contractionHierarchy` and `hubLabels`. Some cheapest path goes only up in rank and then only down, so two upward
// searches meet at its highest vertex. Where they come to ranks with labels, those take over. If every rank has labels, nothing
// is searched. Several goals are one backward search that starts from the terminals of them all.

import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { Metric } from '../../search/metric';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { ContractedIndex } from './contracted-index';
import { NO_ARC } from './hierarchy';
import { HubMeeting } from './hub-table';
import { BACKWARD, FORWARD, NO_VERTEX, Terminals } from './reduced-graph';
import { connectGoals, connectStart, UpwardSearch } from './upward-search';

/** Sums in another order are rounded differently, so the search goes this far past `maxCost`. The job checks the true cost. */
const COST_ALLOWANCE: f64 = 1 + 1.0e-9;

/** How the cheapest path so far gets from the start to a goal. */
enum Way {
  None = 0,
  Direct = 1,
  ThroughMeeting = 2,
  ThroughHub = 3,
}

@unmanaged
@final
export class ContractedSearch<Ends> {
  private bestCost: f64;
  private context: SearchContext;
  private index: ContractedIndex;
  private ends: Ends;
  /** Without it, only the result's cost is set. */
  private wantsPath: bool;
  /** These two are none if nothing has to be searched. */
  private forward: UpwardSearch<Ends>;
  private backward: UpwardSearch<Ends>;
  /** The labelled ranks that the start leads to, and those that lead to a goal. They are none if the answer is known already. */
  private starts: Terminals;
  private goals: Terminals;
  private way: Way;
  private goal: u32;
  /** The rank at which the two searches meet. */
  private meeting: u32;

  /** Leases a search for the context's query. */
  static begin<Reduced, E>(
    context: SearchContext,
    index: ContractedIndex,
    reduced: Reduced,
    wantsPath: bool,
  ): ContractedSearch<E> {
    const search = context.scratch.make<ContractedSearch<E>>();
    search.context = context;
    search.index = index;
    search.wantsPath = wantsPath;
    search.ends = context.scratch.make<E>();
    search.ends.begin(context, reduced);
    search.connect();
    return search;
  }

  step(work: u32): Status {
    if (exists(this.forward) && !this.search(work)) return Status.Running;
    const hubMeeting = this.context.scratch.make<HubMeeting>();
    if (exists(this.starts)) {
      this.meetAtHub(hubMeeting);
      this.tryDirectWays();
    }
    if (this.way === Way.None) return this.failure;
    this.context.result.cost = this.bestCost;
    return !this.wantsPath || this.writePath(hubMeeting) ? Status.Found : Status.GaveUp;
  }

  private connect(): void {
    const context = this.context;
    const scratch = context.scratch;
    const index = this.index;
    const ends = this.ends;
    this.bestCost = ends.goalCount === 1 ? ends.quickCost() : Infinity;
    if (this.bestCost < Infinity) {
      this.way = Way.Direct;
      return;
    }
    // The smallest number is added so that a path of cost 0 is under a `maxCost` of 0.
    this.bestCost = context.query.maxCost * COST_ALLOWANCE + f64.MIN_NORMAL_VALUE;
    this.starts = Terminals.on(scratch.list<f64>());
    this.goals = Terminals.on(scratch.list<f64>());
    connectStart<Ends>(ends, index.hierarchy, this.starts);
    connectGoals<Ends>(ends, index.hierarchy, this.goals);
    if (!index.labels.firstRank) return;
    this.forward = this.beginHalf(FORWARD, this.starts);
    this.backward = this.beginHalf(BACKWARD, this.goals);
    this.starts = this.forward.frontier;
    this.goals = this.backward.frontier;
    // The rest is for `wayfast/inspect`, which shows the nodes of a map that has them.
    if (!context.query.goals.length) return;
    context.explored.setAbstract(this.forward.nodes, Metric.Natural);
    context.backward = context.nested(context.query.goals.at(0), context.query.start);
    context.backward.explored.setAbstract(this.backward.nodes, Metric.Natural);
  }

  private beginHalf(side: u32, terminals: Terminals): UpwardSearch<Ends> {
    const half = this.context.scratch.make<UpwardSearch<Ends>>();
    half.lease(this.context.scratch, this.index, this.ends, side);
    half.begin(terminals);
    return half;
  }

  /** Settles at most `work` ranks. Returns true once neither half can find anything cheaper. */
  private search(work: u32): bool {
    const forward = this.forward;
    const backward = this.backward;
    let isDone = false;
    let expanded: u32 = 0;
    while (expanded < work) {
      const isForward = forward.smallestKey < backward.smallestKey;
      const half = select(forward, backward, isForward);
      const otherNodes = select(backward, forward, isForward).nodes;
      isDone = half.smallestKey >= this.bestCost;
      if (isDone) break;
      const rank = half.settle(this.bestCost);
      if (rank === NO_VERTEX) continue;
      expanded++;
      const cost = half.nodes.costAt(rank) + otherNodes.costAt(rank);
      if (!(<u32>otherNodes.isReached(rank) & <u32>(cost < this.bestCost))) continue;
      this.bestCost = cost;
      this.meeting = rank;
      this.way = Way.ThroughMeeting;
    }
    this.context.result.expanded += <f64>expanded;
    return isDone;
  }

  private meetAtHub(meeting: HubMeeting): void {
    if (!this.starts.count || !this.goals.count) return;
    this.index.table.meet(this.starts, this.goals, meeting, this.wantsPath);
    if (!(meeting.cost < this.bestCost)) return;
    this.bestCost = meeting.cost;
    this.way = Way.ThroughHub;
  }

  private tryDirectWays(): void {
    const ends = this.ends;
    for (let goal: u32 = 0; ends.hasDirectWays && goal < ends.goalCount; goal++) {
      const cost = ends.directCost(goal, this.bestCost);
      if (!(cost < this.bestCost)) continue;
      this.bestCost = cost;
      this.goal = goal;
      this.way = Way.Direct;
    }
  }

  /** In a symmetric graph the components have shown that there is a path, so only a damaged index can miss it. */
  private get failure(): Status {
    if (this.bestCost < Infinity) return Status.Limit;
    return this.index.hierarchy.isSymmetric ? Status.GaveUp : Status.Unreachable;
  }

  private writePath(meeting: HubMeeting): bool {
    const scratch = this.context.scratch;
    const vertices = scratch.list<u32>();
    if (this.way !== Way.Direct) {
      const route = scratch.list<u32>();
      for (let side = FORWARD; side <= BACKWARD; side++)
        if (!this.traceHalf(side, meeting, route) || !this.unpackHalf(side, route, vertices)) return false;
      if (this.index.hierarchy.hasFreeArcs) this.removeLoops(vertices);
    }
    return this.ends.writePath(this.goal, vertices, this.bestCost);
  }

  /** Lists the ranks of one half of the path from its highest down, with the arcs between them. */
  private traceHalf(side: u32, meeting: HubMeeting, route: List<u32>): bool {
    const hierarchy = this.index.hierarchy;
    const labels = this.index.labels;
    route.length = 0;
    if (this.way === Way.ThroughHub) {
      const terminal = side === FORWARD ? this.starts.at(meeting.forward) : this.goals.at(meeting.backward);
      this.goal = terminal.goal;
      route.push(terminal.vertex);
      for (let back = terminal.directions; route.last !== labels.flip(meeting.hub); ) {
        const arc = labels.arcTowards(route.last, back, side, meeting.hub);
        if (arc === NO_ARC || route.length > 2 * hierarchy.vertexCount) return false;
        route.push(arc);
        route.push(hierarchy.arcAt(arc).target);
        back = hierarchy.arcAt(arc).targetDirections;
      }
      route.reverse();
    } else route.push(this.meeting);
    if (exists(this.forward)) this.goal = (side === FORWARD ? this.forward : this.backward).trace(route);
    return true;
  }

  /** Adds the vertices of a half's route to the path, with those that its shortcuts bypass. */
  private unpackHalf(side: u32, route: List<u32>, vertices: List<u32>): bool {
    const hierarchy = this.index.hierarchy;
    if (side === FORWARD) {
      route.reverse();
      vertices.push(hierarchy.vertexAt(route.at(0)));
    }
    for (let index: u32 = 1; index < route.length; index += 2) {
      if (!this.index.unpacker.append(route.at(index), route.at(index - 1), route.at(index + 1), vertices))
        return false;
      vertices.push(hierarchy.vertexAt(route.at(index + 1)));
    }
    return true;
  }

  /** From each vertex, the path goes on where it leaves that vertex for the last time. */
  private removeLoops(vertices: List<u32>): void {
    const visits = this.context.scratch.wideNodes();
    visits.begin(this.index.hierarchy.vertexCount);
    for (let index: u32 = 0; index < vertices.length; index++) visits.record(vertices.at(index), 0, index, 0);
    let kept: u32 = 0;
    for (let index: u32 = 0; index < vertices.length; index = visits.parentAt(vertices.at(kept++)) + 1)
      vertices.set(kept, vertices.at(index));
    vertices.length = kept;
  }
}
