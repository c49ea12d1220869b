// Partial-Refinement A* (PRA*): finds a path among the groups of an abstraction, and refines it level by level. Each
// search keeps to the corridor of the groups that the path above visits, and takes at most k of them at a time. SHPA*
// uses the same planner on its single level.
//
// Guarantee: a path if there is one. Needs: nothing.
// Paper: Sturtevant and Buro, "Partial Pathfinding Using Map Abstraction and Refinement" (2005).
// Departures: the rest of the path at each level is kept for later, whereas the paper plans again from the top. So the
// parts cannot lead in circles. The corridor also includes the groups next to the path.

import { CalendarQueue } from '../../core/calendar-queue';
import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { LEAVING } from '../../domains/edge-table';
import { StepList } from '../../domains/step-list';
import { BestFirst, createSearch } from '../../search/best-first';
import { Metric } from '../../search/metric';
import { Scratch } from '../../search/scratch';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { WeightedSteps } from '../../search/weighted-steps';
import { WideNodes } from '../../search/wide-nodes';
import { AbstractHeuristic } from '../refinement/abstract-heuristic';
import { PartialPath, Waypoint } from '../refinement/partial-path';
import { Abstraction } from './abstraction';
import { AbstractionBuilder } from './abstraction-builder';

type Search = BestFirst<Corridor, Target, WideNodes, CalendarQueue>;

/** The expander for one level. It passes on to its search only the successors that lie in the corridor. */
@unmanaged
@final
class Corridor {
  /** The `Search` that holds this corridor. AssemblyScript cannot give a field a recursive type. */
  owner: usize;
  abstraction: Abstraction;
  level: u32;
  /**
   * The groups of the level above that make up the corridor are marked as reached here. With none, there is no
   * corridor.
   */
  groups: WideNodes;
  private gridSteps: WeightedSteps;
  private steps: StepList;

  /** Only a search at level 0 needs this. */
  initSteps(scratch: Scratch): void {
    const domain = this.abstraction.domain;
    this.steps = scratch.steps();
    if (domain.isGraph) return;
    this.gridSteps = scratch.make<WeightedSteps>();
    this.gridSteps.init(domain.layer, this.steps);
  }

  @inline get nodeCount(): u32 {
    return this.level ? this.abstraction.count : this.abstraction.domain.nodeCount;
  }

  @inline expand<Search>(search: Search, node: u32): void {
    const abstraction = this.abstraction;
    const cost = search.nodes.costAt(node);
    if (this.level) {
      const group = abstraction.at(node);
      for (let edge = group.memberCount; edge < group.length; edge += 2) {
        if (group.costAt(edge) < Infinity) this.offer(group.neighbourAt(edge), cost + group.costAt(edge), node, 0);
      }
    } else if (abstraction.domain.isGraph) {
      const steps = this.steps;
      abstraction.domain.listSteps(node, LEAVING, steps);
      for (let index: u32 = 0; index < steps.length; index++)
        this.offer(steps.nodeAt(index), cost + steps.costAt(index), node, 0);
    } else {
      this.gridSteps.expand(this, node);
    }
  }

  // With the next four members, the corridor stands in for the search in `WeightedSteps`.

  @inline get context(): SearchContext {
    return changetype<Search>(this.owner).context;
  }

  @inline get nodes(): WideNodes {
    return changetype<Search>(this.owner).nodes;
  }

  @inline offer(node: u32, cost: f64, parent: u32, arrival: u32): void {
    if (this.contains(node)) changetype<Search>(this.owner).offer(node, cost, parent, arrival);
  }

  @inline offerStep(node: u32, step: f64, parent: u32): void {
    if (this.contains(node)) changetype<Search>(this.owner).offerStep(node, step, parent);
  }

  @inline private contains(node: u32): bool {
    return !exists(this.groups) || this.groups.isReached(this.abstraction.parentOf(this.level, node));
  }

  trace(nodes: WideNodes, node: u32, path: List<u32>): void {
    nodes.trace(node, path);
  }
}

/** The heuristic. The search heads for one node, and ends there or at any member of a given group. */
@unmanaged
@final
class Target {
  abstraction: Abstraction;
  level: u32;
  distance: AbstractHeuristic;
  node: u32;
  /** 0 if the search must end at the node itself. */
  group: u32;

  @inline priority(node: u32, cost: f64): f64 {
    return (
      cost + this.distance.fromPosition(this.abstraction.xOf(this.level, node), this.abstraction.yOf(this.level, node))
    );
  }

  @inline isGoal(node: u32, _cost: f64): bool {
    return this.group ? this.abstraction.parentOf(this.level, node) === this.group : node === this.node;
  }

  @inline get reopens(): bool {
    return false;
  }
}

@unmanaged
@final
export class CorridorPlanner {
  builder: AbstractionBuilder;
  /** How many groups of a path are refined at a time. */
  k: u32;
  private search: Search;
  /** The abstraction's version when the search began. */
  private version: u32;
  /** How many waypoints the search will replace. They make its corridor. With 0, it may go anywhere. */
  private taken: u32;

  plan(partial: PartialPath, work: u32): Status {
    if (partial.isSearching) return this.continueSearch(partial, work);
    if (this.waits(partial)) return Status.Running;
    const builder = this.builder;
    // Start half way up to the level at which the two ends share a group. The search is small there, and its path is
    // still good.
    let meeting: u32 = 0;
    for (let from = partial.context.query.start, to = partial.context.query.goal; from !== to; meeting++) {
      from = builder.abstraction.parentOf(meeting, from);
      to = builder.abstraction.parentOf(meeting, to);
    }
    this.taken = 0;
    // Groups average their terrain costs, so a whole path over varied terrain starts at a lower level.
    const domain = builder.abstraction.domain;
    const isBlurred = domain.isGrid && !domain.isUniform && !builder.patchSize && this.k > u16.MAX_VALUE;
    return this.begin(partial, meeting >> (isBlurred ? 2 : 1), partial.context.query.goal);
  }

  refine(partial: PartialPath, work: u32): Status {
    if (partial.isSearching) return this.continueSearch(partial, work);
    if (this.waits(partial)) return Status.Running;
    const waypoints = partial.waypoints;
    const level = Waypoint.levelOf(waypoints.last);
    let last = partial.position;
    for (this.taken = 0; this.taken < min(this.k, waypoints.length); this.taken++) {
      const waypoint = waypoints.at(waypoints.length - 1 - this.taken);
      if (Waypoint.levelOf(waypoint) !== level) break;
      last = Waypoint.nodeOf(waypoint);
    }
    return this.begin(partial, level - 1, last);
  }

  checkLeg(partial: PartialPath, from: u32, waypoint: u32): Status {
    if (this.waits(partial)) return Status.Running;
    const abstraction = this.builder.abstraction;
    const first = abstraction.ancestorOf(from, Waypoint.levelOf(waypoint));
    const second = abstraction.ancestorOf(Waypoint.nodeOf(waypoint), Waypoint.levelOf(waypoint));
    const group = abstraction.at(first);
    for (let edge = group.memberCount; edge < group.length; edge += 2) {
      if (group.neighbourAt(edge) === second && group.costAt(edge) < Infinity) return Status.Found;
    }
    return first && first === second ? Status.Found : Status.GaveUp;
  }

  private waits(partial: PartialPath): bool {
    partial.isWaiting = this.builder.hasWork;
    return partial.isWaiting;
  }

  /** Leases the set of the groups that hold the path's end and the `taken` waypoints, at this level. */
  private createCorridor(partial: PartialPath, level: u32): WideNodes {
    const abstraction = this.builder.abstraction;
    const waypoints = partial.waypoints;
    const groups = partial.context.scratch.wideNodes();
    groups.begin(abstraction.count);
    this.include(groups, abstraction.ancestorOf(partial.position, level));
    for (let index = waypoints.length - this.taken; index < waypoints.length; index++)
      this.include(groups, abstraction.ancestorOf(Waypoint.nodeOf(waypoints.at(index)), level));
    return groups;
  }

  private include(groups: WideNodes, id: u32): void {
    const group = this.builder.abstraction.at(id);
    groups.recordStart(id);
    for (let edge = group.memberCount; edge < group.length && !this.builder.patchSize; edge += 2)
      groups.recordStart(group.neighbourAt(edge));
  }

  /** Begins a search at this level, from the end of the path towards a node of the map. */
  private begin(partial: PartialPath, level: u32, last: u32): Status {
    const context = partial.context;
    const abstraction = this.builder.abstraction;
    const domain = abstraction.domain;
    const from = abstraction.ancestorOf(partial.position, level);
    const to = abstraction.ancestorOf(last, level);
    if (level && !(from && to)) return Status.GaveUp;
    partial.releaseSearches();
    const scratch = context.scratch;
    // The store that may have to hold the whole map is leased first, as in other searches, so that they share its memory.
    const nodes = scratch.wideNodes();
    const search = createSearch<Search>(partial.beginLeg(from, to));
    this.search = search;
    const corridor = search.expander;
    const target = search.heuristic;
    corridor.owner = changetype<usize>(search);
    corridor.abstraction = target.abstraction = abstraction;
    corridor.level = target.level = level;
    if (this.taken) corridor.groups = this.createCorridor(partial, level + 1);
    if (!level) corridor.initSteps(scratch);
    target.node = to;
    target.group = this.taken < partial.waypoints.length ? abstraction.parentOf(level, to) : 0;
    if (this.taken < partial.waypoints.length && !target.group) return Status.GaveUp;
    target.distance = scratch.make<AbstractHeuristic>();
    target.distance.aim(domain, abstraction.xOf(level, to), abstraction.yOf(level, to), !this.taken);
    this.version = abstraction.version;
    if (level) context.explored.setAbstract(nodes, Metric.Natural);
    else context.explored.setWide(nodes, Metric.Natural);
    const open = scratch.calendarQueue(domain.usualRise * (level ? 2 * sqrt(<f64>abstraction.at(from).size) : 1.0));
    search.begin(nodes, open, Infinity);
    return Status.Running;
  }

  private continueSearch(partial: PartialPath, work: u32): Status {
    const abstraction = this.builder.abstraction;
    if (this.version !== abstraction.version) return Status.GaveUp;
    const search = this.search;
    const status = search.step(work);
    partial.chargeLeg();
    if (status !== Status.Found) return status === Status.Unreachable && this.taken ? Status.GaveUp : status;
    const level = search.expander.level;
    const groups = search.context.result.path;
    const isLast = !search.heuristic.group;
    partial.waypoints.length -= this.taken;
    if (!level) partial.appendLeg();
    else if (isLast) partial.waypoints.push(Waypoint.of(partial.context.query.goal, level));
    for (let index = <i32>groups.length - 1 - <i32>isLast; level && index > 0; index--)
      partial.waypoints.push(Waypoint.of(abstraction.centreNodes.at(groups.at(index)), level));
    return status;
  }
}
