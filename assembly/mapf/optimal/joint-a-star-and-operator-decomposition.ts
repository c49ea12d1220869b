// A* over the joint positions of a group of agents, who choose their moves one after another. With operator
// decomposition (OD), a tick in which only some agents have chosen is a node of the open list. Without it, an expansion
// generates every combination of moves at once.
//
// Guarantee: the least sum of costs or makespan, or a proof that there is no plan. Needs: nothing.
// Paper: Standley, "Finding Optimal Solutions to Cooperative Pathfinding Problems" (2010).
// Departures: an agent at its goal may decide to stay for good, and only then waits for free, so a state needs no
// history. Among moves that are equally good in ticks, it tries the cheapest first, and then those that go straight on.

import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { Records } from '../../core/records';
import { Status } from '../../search/status';
import { NONE } from '../common/adjacency-lists';
import { INFINITE_STEPS } from '../common/bfs-distances';
import { ConfigurationSet } from '../common/configuration-set';
import { CostModel } from '../common/cost-model';
import { LexicographicHeap } from '../common/lexicographic-heap';
import { MapfInstance } from '../common/mapf-instance';
import { ReservationTable } from '../common/reservation-table';
import { packPriority } from '../common/space-time-a-star';

export enum Objective {
  SumOfCosts = 0,
  Makespan = 1,
  /** For ICTS: any plan in which each agent is at its goal from its own deadline on. */
  Deadlines = 2,
}

/** A flag in the position of an agent that stays at its goal for good. */
const DONE: u32 = 1 << 31;

@unmanaged
@final
class JointNode {
  /** How much more the moves so far cost than the cheapest of the quickest paths. It only breaks ties. */
  tieCost: f64;
  /**
   * The configuration one tick before `state`, which determines the headings, and how many of this tick's moves turn.
   */
  previousState: u32;
  turns: u32;
  parent: u32;
  /** The configuration before this tick's moves, and how many agents have chosen their move. */
  state: u32;
  depth: u32;
  /** The position that the latest agent to choose moves to. */
  move: u32;
  tick: u32;
  estimate: u32;
  /** The sum of the distances to the goals, plus 1 for each agent that is not DONE. */
  remaining: u32;
  conflicts: u32;

  /** Copies the fields that a child takes from its parent. That is faster than `Records.copy` for so few. */
  @inline inherit(parent: JointNode): void {
    this.tieCost = parent.tieCost;
    this.previousState = parent.previousState;
    this.turns = parent.turns;
    this.state = parent.state;
    this.depth = parent.depth;
    this.tick = parent.tick;
    this.conflicts = parent.conflicts;
  }
}

@unmanaged
@final
export class JointAStar {
  private instance: MapfInstance;
  private objective: Objective;
  private decomposes: bool;
  /** Reservations to avoid where that costs nothing. May be null. */
  softReservations: ReservationTable;
  /** For `Objective.Deadlines`: the deadline of each member. */
  deadlines: List<u32>;
  private members: List<u32>;
  private hardReservations: ReservationTable;
  private limit: u32;
  /** Configurations include the tick, capped at this, since nothing changes later. */
  private horizon: u32;
  private configurations: ConfigurationSet;
  private nodes: Records<JointNode>;
  private open: LexicographicHeap;
  /** Without OD: the stack of partly chosen ticks, which are expanded before anything in `open`. */
  private unfinished: List<u32>;
  private row: List<u32>;
  private lastExpanded: u32;

  static create(instance: MapfInstance, objective: Objective, decomposes: bool): JointAStar {
    const scope = instance.scope;
    const search = scope.make<JointAStar>();
    search.instance = instance;
    search.objective = objective;
    search.decomposes = decomposes;
    search.deadlines = scope.list<u32>();
    search.configurations = ConfigurationSet.create(scope);
    search.nodes = scope.records<JointNode>();
    search.open = LexicographicHeap.create(scope);
    search.unfinished = scope.list<u32>();
    search.row = scope.list<u32>();
    return search;
  }

  /** Starts a search for a plan that avoids `hardReservations`, which may be null, and costs at most `limit`. */
  begin(members: List<u32>, hardReservations: ReservationTable, limit: u32): void {
    const instance = this.instance;
    const row = this.row;
    this.members = members;
    this.hardReservations = hardReservations;
    this.limit = limit;
    this.horizon = exists(hardReservations) && this.objective !== Objective.Deadlines ? hardReservations.horizon : 0;
    this.configurations.clear(members.length + 1);
    this.nodes.clear();
    this.open.clear();
    this.unfinished.length = 0;
    row.resize(members.length + 1);
    const root = this.nodes.at(this.nodes.add());
    memory.fill(changetype<usize>(root), 0, offsetof<JointNode>());
    for (let index: u32 = 0; index < members.length; index++) {
      const least = instance.minTicks(members.at(index));
      row.set(index, instance.starts.at(members.at(index)));
      root.remaining += least + 1;
      if (this.objective === Objective.SumOfCosts) root.estimate += least;
      else if (this.objective === Objective.Makespan) root.estimate = max(root.estimate, least);
      else if (this.mayStay(index, this.deadlines.at(index)))
        this.horizon = max(this.horizon, this.deadlines.at(index));
      else return;
    }
    this.completeTick(this.nodes.last);
  }

  step(workLimit: f64): Status {
    while (this.instance.graph.workDone < workLimit) {
      if (!this.unfinished.length && this.open.isEmpty) return Status.Unreachable;
      const offset = this.unfinished.length ? this.unfinished.pop() : this.open.pop();
      const node = this.nodes.at(offset);
      if (!node.depth && this.configurations.tags.at(node.state) !== offset) continue;
      this.lastExpanded = offset;
      if (!node.depth && this.isGoal(node)) return Status.Found;
      this.expand(offset);
    }
    return Status.Running;
  }

  /** Writes the plan that `step` has found to the members' paths. */
  trace(): void {
    for (let index: u32 = 0; index < this.members.length; index++) {
      const path = this.instance.paths.at(this.members.at(index));
      path.resize(this.nodes.at(this.lastExpanded).tick + 1);
      for (let offset = this.lastExpanded; offset; offset = this.nodes.at(offset).parent) {
        const node = this.nodes.at(offset);
        if (!node.depth) path.set(node.tick, this.configurations.at(node.state, index) & ~DONE);
      }
      this.instance.trimPath(this.members.at(index));
    }
  }

  private isGoal(node: JointNode): bool {
    if (this.objective === Objective.Deadlines) return node.tick >= this.horizon;
    return node.remaining === (this.objective === Objective.Makespan ? this.members.length : 0);
  }

  private mayStay(index: u32, tick: u32): bool {
    return (
      !exists(this.hardReservations) ||
      this.hardReservations.freeFrom(this.instance.goals.at(this.members.at(index))) <= tick
    );
  }

  private expand(offset: u32): void {
    const successors = this.instance.graph.successors;
    const node = this.nodes.at(offset);
    const index = node.depth;
    const from = this.configurations.at(node.state, index);
    const mayEnd = this.objective === Objective.SumOfCosts && this.mayStay(index, node.tick);
    for (let ancestor = node; ancestor.depth; ancestor = this.nodes.at(ancestor.parent))
      this.row.set(ancestor.depth - 1, ancestor.move);
    if (from & DONE || (mayEnd && from === this.instance.goals.at(this.members.at(index))))
      this.generate(offset, from | DONE, 0);
    for (let move: u32 = 0; !(from & DONE) && move <= successors.degreeOf(from); move++)
      this.generate(
        offset,
        successors.moveAt(from, move),
        move < successors.degreeOf(from) ? this.instance.graph.stepCost(from, move) : 0.0,
      );
  }

  /** Creates the child in which the next agent makes this move, unless the move is illegal or too costly. */
  private generate(parent: u32, move: u32, cost: f64): void {
    const graph = this.instance.graph;
    const configurations = this.configurations;
    const parentNode = this.nodes.at(parent);
    const index = parentNode.depth;
    const tick = parentNode.tick;
    const from = configurations.at(parentNode.state, index) & ~DONE;
    const to = move & ~DONE;
    const table = this.instance.tables.at(this.members.at(index)).bfs;
    const distance = table.at(to);
    const change = distance - table.at(from);
    graph.workDone += <f64>(1 + (this.members.length >> 3));
    let estimate = parentNode.estimate;
    if (this.objective === Objective.SumOfCosts) estimate += <u32>(move === to) + change;
    else if (this.objective === Objective.Makespan) estimate = max(estimate, tick + 1 + distance);
    else if (distance && tick + 1 + distance > this.deadlines.at(index)) return;
    if (
      distance === INFINITE_STEPS ||
      estimate > this.limit ||
      (exists(this.hardReservations) && this.hardReservations.countConflicts(from, to, tick))
    )
      return;
    const state = parentNode.state;
    for (let other: u32 = 0; other < index; other++)
      if (graph.collide(from, to, configurations.at(state, other) & ~DONE, this.row.at(other) & ~DONE)) return;
    for (let other = index + 1, count = this.members.length; other < count; other++)
      if (configurations.at(state, other) === (to | DONE)) return;
    const oldRemaining = parentNode.remaining;
    const remaining = oldRemaining + change - <u32>(move !== to && configurations.at(parentNode.state, index) === from);
    const offset = this.nodes.add();
    const node = this.nodes.at(offset);
    node.inherit(this.nodes.at(parent));
    node.parent = parent;
    node.move = move;
    node.estimate = estimate;
    node.remaining = remaining;
    if (graph.costModel !== CostModel.Uniform) node.tieCost += cost + table.tieCostAt(to) - table.tieCostAt(from);
    const previous = tick && remaining < oldRemaining ? configurations.at(node.previousState, index) & ~DONE : NONE;
    node.turns = (index ? node.turns : 0) + <u32>graph.isTurn(previous, from, to);
    if (exists(this.softReservations)) node.conflicts += this.softReservations.countConflicts(from, to, tick);
    this.row.set(index, move);
    if (++node.depth === this.members.length) {
      node.tick++;
      this.completeTick(offset);
    } else if (this.decomposes) {
      this.enqueue(offset);
    } else {
      this.unfinished.push(offset);
    }
  }

  /** Finishes the newest node, in which all agents have moved to the positions in `row`. A duplicate is dropped. */
  private completeTick(offset: u32): void {
    const node = this.nodes.at(offset);
    this.row.set(this.members.length, min(node.tick, this.horizon));
    node.depth = 0;
    node.previousState = node.state;
    node.state = this.configurations.intern(this.row);
    const known = this.configurations.tags.at(node.state);
    if (known && this.priorityOf(this.nodes.at(known)) <= this.priorityOf(node)) {
      this.nodes.end = offset;
      return;
    }
    this.configurations.tags.set(node.state, offset);
    this.enqueue(offset);
  }

  private priorityOf(node: JointNode): f64 {
    return packPriority(this.objective === Objective.Makespan ? node.tick : node.estimate, node.conflicts, 0);
  }

  @inline private enqueue(offset: u32): void {
    const node = this.nodes.at(offset);
    this.open.push(
      packPriority(node.estimate, node.conflicts, node.remaining),
      max(node.tieCost, 0),
      node.turns,
      offset,
    );
  }

  /** Like `step`, but plans all agents of the instance as one group, and writes their paths. */
  solve(workLimit: f64): Status {
    let status = this.instance.prepare(workLimit);
    if (status !== Status.Found) return status;
    if (!exists(this.members)) this.begin(this.instance.listAgents(), none<ReservationTable>(), u32.MAX_VALUE);
    status = this.step(workLimit);
    if (status === Status.Found) this.trace();
    return status;
  }
}
