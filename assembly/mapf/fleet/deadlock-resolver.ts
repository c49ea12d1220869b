// Detects units that a fleet's own algorithm cannot get past each other, and plans for them with LaCAM, which is
// complete.
//
// A deadlock consists of a stalled unit and the units near it that are not advancing. They stand still while the search
// runs, with a bounded amount of work in each tick, and then follow its plan. All other units move as usual and give
// way to them. If the deadlock forms again, or its search runs out of work, the next attempt takes more units and more
// work. A unit beside a one-way step into a trap does not wait to stall: it plans with its neighbours at once.

import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { Status } from '../../search/status';
import { AdjacencyLists, NONE } from '../common/adjacency-lists';
import { Archive } from '../common/archive';
import { DistanceTable } from '../common/distance-table';
import { MapfInstance } from '../common/mapf-instance';
import { Lacam } from '../prioritized/lacam';
import { Pibt } from '../prioritized/pibt';
import { Deadlock } from './deadlock';
import { FleetUnits } from './fleet-units';
import { OneWayTraps } from './one-way-traps';

const WORK_PER_TICK: f64 = 16384;
/** A unit counts as deadlocked after this many ticks without gain. */
const DEADLOCK_TICKS: u32 = 16;
/** Where many units wait, most are only queueing. Each one beyond SHORT_QUEUE delays the search by this many ticks. */
const QUEUE_TICKS_PER_UNIT: u32 = 32;
const SHORT_QUEUE: u32 = 6;
/** The limits of a first attempt. They double with each further attempt, up to MAX_ATTEMPT_LEVEL times. */
const FIRST_VERTICES: u32 = 32;
const FIRST_MEMBERS: u32 = 8;
const FIRST_STEPS: u32 = 8;
const FIRST_WORK: u32 = 1 << 17;
const MAX_ATTEMPT_LEVEL: u32 = 5;
/** After failures at the highest level, the pause before the next attempt doubles from the minimum to the maximum. */
const MIN_RETRY_TICKS: u32 = 64;
const MAX_RETRY_TICKS: u32 = 4096;
/** A plan is dropped once other units have blocked it for this many ticks. */
const MAX_BLOCKED_TICKS: u32 = 8;

@unmanaged
@final
export class DeadlockResolver {
  private units: FleetUnits;
  private deadlocks: List<Deadlock>;
  activeCount: u32;
  /** The deadlock whose plan is being searched for, or null, and the work that the search has left. */
  private searched: Deadlock;
  private workLeft: f64;
  /** The members of `searched`, as an instance of their own. `lacam` is created when the first deadlock forms. */
  private subproblem: MapfInstance;
  private lacam: Lacam;
  private traps: OneWayTraps;
  private queue: List<u32>;
  private seen: KeyTable;
  private found: List<u32>;

  static create(units: FleetUnits): DeadlockResolver {
    const instance = units.instance;
    const resolver = instance.scope.make<DeadlockResolver>();
    resolver.units = units;
    resolver.deadlocks = instance.scope.list<Deadlock>();
    resolver.subproblem = MapfInstance.on(instance.graph, instance.tableCache, instance.random);
    resolver.traps = OneWayTraps.create(instance.graph);
    resolver.queue = instance.scope.list<u32>();
    resolver.found = instance.scope.list<u32>();
    resolver.seen = KeyTable.create(instance.scope);
    return resolver;
  }

  /**
   * Does one tick's work, before the units move. `longestWait` is how long a unit may wait at a traffic signal without
   * that being a sign of deadlock.
   */
  update(longestWait: u32): void {
    const graph = this.units.instance.graph;
    const workLimit = graph.workDone + WORK_PER_TICK;
    for (let index: u32 = 0; index < this.deadlocks.length; index++) this.checkMembers(index);
    while (graph.workDone < workLimit) {
      if (exists(this.searched)) {
        this.search(workLimit);
        continue;
      }
      const id = this.findStalled(longestWait);
      if (id === NONE) break;
      this.formDeadlock(id, longestWait);
    }
    for (let index: u32 = 0; index < this.deadlocks.length; index++) {
      const deadlock = this.deadlocks.at(index);
      if (!deadlock.members.length || deadlock === this.searched) continue;
      if (deadlock.blockedTicks > MAX_BLOCKED_TICKS || !deadlock.chooseNext(graph)) this.dissolve(deadlock);
    }
  }

  /** Begins a tick of PIBT in which the members of all deadlocks have fixed moves, and other units have made way. */
  beginTick(pibt: Pibt): void {
    const units = this.units;
    pibt.begin(units.order, units.instance.starts);
    // This ends, because each failure makes one more deadlock wait, and waiting is always possible.
    while (!this.force(pibt, false) || !this.force(pibt, true)) {
      pibt.end(units.order);
      pibt.begin(units.order, units.instance.starts);
    }
    for (let index: u32 = 0; index < this.deadlocks.length; index++)
      this.deadlocks.at(index).tick = this.deadlocks.at(index).next;
  }

  /**
   * Fixes the moves of the deadlocks that move, or of those that wait. Returns false if one must wait instead of
   * moving.
   */
  private force(pibt: Pibt, areMoving: bool): bool {
    for (let index: u32 = 0; index < this.deadlocks.length; index++) {
      const deadlock = this.deadlocks.at(index);
      const members = deadlock.members;
      if ((deadlock.next !== deadlock.tick) !== areMoving) continue;
      let isPossible = true;
      for (let member: u32 = 0; member < members.length && isPossible; member++) {
        const id = members.at(member);
        isPossible =
          id === NONE || (pibt.to.at(id) === NONE && pibt.force(id, deadlock.positionOf(member, deadlock.next)));
      }
      for (let member: u32 = 0; member < members.length && isPossible; member++)
        isPossible = members.at(member) === NONE || pibt.makeWayFor(members.at(member));
      if (isPossible) continue;
      deadlock.next = deadlock.tick;
      deadlock.blockedTicks++;
      return false;
    }
    return true;
  }

  /** Drops members that were removed, got a new target or stand on a blocked cell. That cancels a running search. */
  private checkMembers(index: u32): void {
    const deadlock = this.deadlocks.at(index);
    const instance = this.units.instance;
    for (let member: u32 = 0; member < deadlock.members.length; member++) {
      const id = deadlock.members.at(member);
      if (id === NONE) continue;
      const unit = this.units.at(id);
      if (unit.deadlock === index + 1 && instance.graph.isOpen(instance.starts.at(id))) continue;
      unit.deadlock = 0;
      deadlock.members.set(member, NONE);
      if (deadlock === this.searched) this.dissolve(deadlock);
    }
  }

  /** Of the units that have stalled long enough, returns the one with the fewest attempts, or NONE. */
  private findStalled(longestWait: u32): u32 {
    const units = this.units;
    let chosen = NONE;
    for (let index: u32 = 0; index < units.order.length; index++) {
      const id = units.order.at(index);
      const unit = units.at(id);
      if (unit.deadlock || !unit.distance || unit.distance === Infinity) continue;
      if (unit.ticksWithoutGain < DEADLOCK_TICKS + longestWait + unit.delay && !this.isAtRisk(id)) continue;
      if (chosen === NONE || unit.attempts < units.at(chosen).attempts) chosen = id;
    }
    units.instance.graph.workDone += <f64>(1 + (units.order.length >> 4));
    return chosen;
  }

  /** Whether a unit is beside a one-way trap, and has not yet planned for it. */
  @inline private isAtRisk(id: u32): bool {
    const instance = this.units.instance;
    const unit = this.units.at(id);
    if (instance.graph.isSymmetric || unit.attempts) return false;
    return unit.aloneAt !== instance.starts.at(id) && this.traps.isBeside(instance.starts.at(id));
  }

  /** Forms a deadlock around a unit and starts its search, or postpones that if the unit seems to be queueing. */
  private formDeadlock(first: u32, longestWait: u32): void {
    const units = this.units;
    const found = this.found;
    const seed = units.at(first);
    const level = min(seed.attempts, MAX_ATTEMPT_LEVEL);
    this.findNeighbours(first, FIRST_VERTICES, FIRST_VERTICES, false);
    let waiting: u32 = 0;
    for (let index: u32 = 0; index < found.length; index++) waiting += <u32>(units.at(found.at(index)).distance > 0);
    const delay = QUEUE_TICKS_PER_UNIT * (max(waiting, SHORT_QUEUE) - SHORT_QUEUE);
    const isAtRisk = this.isAtRisk(first);
    if (!isAtRisk && seed.ticksWithoutGain < DEADLOCK_TICKS + longestWait + delay) {
      seed.delay = delay;
      return;
    }
    this.findNeighbours(first, FIRST_VERTICES << level, FIRST_MEMBERS << level, level > 1 || isAtRisk);
    if (isAtRisk && found.length === 1) {
      seed.aloneAt = units.instance.starts.at(first);
      return;
    }
    if (!exists(this.lacam)) this.lacam = Lacam.create(this.subproblem);
    let index: u32 = 0;
    while (index < this.deadlocks.length && this.deadlocks.at(index).members.length) index++;
    if (index === this.deadlocks.length) this.deadlocks.push(Deadlock.create(units.instance.scope));
    const deadlock = this.deadlocks.at(index);
    this.subproblem.removeAgents();
    for (let member: u32 = 0; member < found.length; member++)
      this.addToSubproblem(found.at(member), FIRST_STEPS << level);
    deadlock.hold(this.subproblem);
    deadlock.members.copyFrom(found);
    const attempts = seed.attempts + 1;
    for (let member: u32 = 0; member < found.length; member++) {
      const unit = units.at(found.at(member));
      unit.deadlock = index + 1;
      unit.attempts = max(unit.attempts, attempts);
    }
    this.lacam.reset();
    this.searched = deadlock;
    this.workLeft = <f64>(FIRST_WORK << level);
    this.activeCount++;
    units.needsReplan = true;
  }

  /**
   * Lists in `found` a unit and the nearest units that are in no deadlock. Advancing units count only with `takesAll`.
   */
  private findNeighbours(first: u32, maxVertices: u32, maxUnits: u32, takesAll: bool): void {
    const units = this.units;
    const graph = units.instance.graph;
    const queue = this.queue;
    this.found.length = queue.length = 0;
    this.seen.clear();
    this.enqueue(units.instance.starts.at(first));
    for (let head: u32 = 0; head < min(queue.length, maxVertices) && this.found.length < maxUnits; head++) {
      const id = units.occupants.at(queue.at(head));
      if (id !== NONE && !units.at(id).deadlock) {
        const unit = units.at(id);
        if (takesAll || unit.ticksWithoutGain || !unit.distance) this.found.push(id);
      }
      this.enqueueNeighbours(graph.successors, queue.at(head));
      if (!graph.isSymmetric) this.enqueueNeighbours(graph.predecessors, queue.at(head));
      graph.workDone++;
    }
  }

  private enqueueNeighbours(adjacency: AdjacencyLists, vertex: u32): void {
    for (let index: u32 = 0; index < adjacency.degreeOf(vertex); index++) this.enqueue(adjacency.at(vertex, index));
  }

  private enqueue(vertex: u32): void {
    const entry = this.seen.entryOf(vertex);
    if (!this.seen.at(entry)) this.queue.push(vertex);
    this.seen.set(entry, 1);
  }

  /** Adds a unit to the search. It must reach its target, or come `steps` steps nearer than it has ever been. */
  private addToSubproblem(id: u32, steps: u32): void {
    const instance = this.units.instance;
    const subproblem = this.subproblem;
    const unit = this.units.at(id);
    const hasTarget = instance.startDistance(id) < Infinity && !this.blocksExit(id);
    const table = hasTarget ? instance.tables.at(id) : none<DistanceTable>();
    const leaves = exists(table) && unit.leaves && !unit.isCutOff;
    let arrivalDistance = Infinity;
    // Of several units with one target, only the first can be required to reach it.
    if (exists(table) && (leaves || !subproblem.goals.includes(table.goal))) {
      for (let vertex = instance.starts.at(id); vertex !== NONE && steps; vertex = table.nextVertex(NONE, vertex)) {
        arrivalDistance = table.at(vertex);
        steps -= <u32>(arrivalDistance < unit.bestDistance);
        instance.graph.workDone++;
      }
    }
    subproblem.addWithTable(instance.starts.at(id), table, arrivalDistance, leaves);
  }

  /**
   * Whether a unit wants to stay on the vertex through which other members leave the map. It must let them go first.
   */
  private blocksExit(id: u32): bool {
    const goals = this.units.instance.goals;
    if (this.units.at(id).leaves) return false;
    for (let member: u32 = 0; member < this.found.length; member++) {
      const other = this.units.at(this.found.at(member));
      if (other.leaves && !other.isCutOff && goals.at(this.found.at(member)) === goals.at(id)) return true;
    }
    return false;
  }

  private search(workLimit: f64): void {
    const graph = this.units.instance.graph;
    const deadlock = this.searched;
    const previous = graph.workDone;
    const status = this.lacam.step(min(workLimit, previous + this.workLeft));
    this.workLeft -= graph.workDone - previous;
    if (status === Status.Found) {
      deadlock.follow(this.subproblem);
      this.searched = none<Deadlock>();
    } else if (status !== Status.Running || this.workLeft < 1) {
      this.dissolve(deadlock);
    }
  }

  private dissolve(deadlock: Deadlock): void {
    for (let member: u32 = 0; member < deadlock.members.length; member++) {
      if (deadlock.members.at(member) === NONE) continue;
      const unit = this.units.at(deadlock.members.at(member));
      const beyond = min<u32>(unit.attempts - MAX_ATTEMPT_LEVEL - 1, 16);
      unit.delay = unit.attempts > MAX_ATTEMPT_LEVEL ? min(MIN_RETRY_TICKS << beyond, MAX_RETRY_TICKS) : 0;
      unit.deadlock = unit.ticksWithoutGain = 0;
    }
    if (deadlock === this.searched) this.searched = none<Deadlock>();
    deadlock.members.length = 0;
    assert(this.activeCount > 0);
    this.activeCount--;
    this.units.needsReplan = true;
  }

  /** Saves or loads the deadlocks, and the search for one of them. The units and their tables must have been transferred already. */
  transfer(archive: Archive): void {
    const deadlocks = this.deadlocks;
    const count = archive.count(deadlocks.length);
    let searched = NONE;
    this.seen.clear();
    while (deadlocks.length < count) deadlocks.push(Deadlock.create(this.units.instance.scope));
    for (let index: u32 = 0; index < count; index++) {
      this.transferDeadlock(archive, index);
      if (deadlocks.at(index) === this.searched) searched = index;
    }
    searched = archive.belowOrNone(searched, count);
    if (searched === NONE) return;
    this.searched = deadlocks.at(searched);
    const members = this.searched.members;
    archive.check(members.length > 0 && !members.includes(NONE));
    // If a member has dropped out, the next tick cancels the search before it goes on.
    for (let member: u32 = 0; member < members.length; member++)
      if (!this.units.at(members.at(member)).deadlock) return;
    this.transferSearch(archive);
  }

  private transferDeadlock(archive: Archive, index: u32): void {
    const instance = this.units.instance;
    const deadlock = this.deadlocks.at(index);
    const members = deadlock.members;
    members.resize(archive.count(members.length));
    if (!members.length) return;
    if (archive.isLoading) this.activeCount++;
    deadlock.transferPlan(archive);
    for (let member: u32 = 0; member < members.length; member++) {
      const id = archive.belowOrNone(members.at(member), instance.count);
      members.set(member, id);
      if (id === NONE) continue;
      const unit = this.units.at(id);
      archive.check(!this.seen.get(id));
      this.seen.set(this.seen.entryOf(id), 1);
      if (!archive.flag(unit.deadlock > 0)) continue;
      archive.check(
        !unit.hasLeft && !unit.isHeld && deadlock.positionOf(member, deadlock.tick) === instance.starts.at(id),
      );
      unit.deadlock = index + 1;
    }
  }

  private transferSearch(archive: Archive): void {
    const instance = this.units.instance;
    const subproblem = this.subproblem;
    const members = this.searched.members;
    this.workLeft = archive.cost(this.workLeft);
    archive.check(this.workLeft <= <f64>(FIRST_WORK << MAX_ATTEMPT_LEVEL));
    for (let member: u32 = 0; member < members.length; member++) {
      const id = members.at(member);
      const isKnown = !archive.isLoading;
      const hasTable = archive.flag(isKnown && exists(subproblem.tables.at(member)));
      const leaves = archive.flag(isKnown && subproblem.leaves.at(member));
      const arrivalDistance = archive.number(isKnown ? subproblem.arrivalDistances.at(member) : 0.0);
      const table = hasTable ? instance.tables.at(id) : none<DistanceTable>();
      if (!isKnown) subproblem.addWithTable(instance.starts.at(id), table, arrivalDistance, leaves);
    }
    if (archive.isLoading) this.lacam = Lacam.create(subproblem);
    this.lacam.transfer(archive);
  }
}
