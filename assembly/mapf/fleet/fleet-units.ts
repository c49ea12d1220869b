// The units of a fleet: their positions, their targets, and the counters that detect a lack of progress. A unit's
// target is the vertex that it heads for now. That is its goal, or a slot near the goal (see group-slots.ts).

import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { Records } from '../../core/records';
import { NONE } from '../common/adjacency-lists';
import { Archive } from '../common/archive';
import { DistanceTable } from '../common/distance-table';
import { setHeld } from '../common/graph-syncing';
import { MapfInstance } from '../common/mapf-instance';

/** After advancing or resting for this many ticks in a row, a unit's deadlock counters are reset. */
const CALM_TICKS: u32 = 32;

@unmanaged
@final
export class FleetUnit {
  /** The distance to the target after the last tick. */
  distance: f64;
  /** The lowest distance since the unit was last on its target, and the ticks since that fell. */
  bestSinceArrival: f64;
  stalledTicks: u32;
  /** For how many of the stalled ticks the unit has had the highest priority. */
  leadTicks: u32;
  /**
   * Like `bestSinceArrival` and `stalledTicks`, but arriving does not reset them. They therefore also detect a unit
   * that keeps being pushed off its target.
   */
  bestDistance: f64;
  ticksWithoutGain: u32;
  /** For how many ticks in a row the unit has advanced or rested on its target. */
  calmTicks: u32;
  /** How many deadlocks the unit has been in since it was last calm. */
  attempts: u32;
  /** How many extra ticks without gain must pass before it starts another deadlock search. */
  delay: u32;
  /** The index of the unit's deadlock plus 1, or 0. */
  deadlock: u32;
  /** The last vertex beside a one-way trap at which the unit had no neighbours to plan with, or NONE. */
  aloneAt: u32;
  /** For how many more ticks a small change of the goal counts as a move, and whether the last change did. */
  recentGoalTicks: u32;
  hasMovingGoal: bool;
  /** The distance table of the goal that the user gave, or null. */
  goalTable: DistanceTable;
  /**
   * The vertex that the unit gathers around: its goal, or the nearest reachable vertex if it is cut off from the goal.
   */
  centre: u32;
  isCutOff: bool;
  /** Whether the unit's tables and `isCutOff` reflect the latest edits. */
  isUpToDate: bool;
  /** For how many more ticks the unit has priority because it is passing a traffic signal. */
  rightOfWay: u32;
  leaves: bool;
  hasLeft: bool;
  /** A held unit has no goal and is not in `order`. The graph has its vertex blocked. */
  isHeld: bool;

  /** Updates the counters with the unit's distance after a tick. */
  recordProgress(distance: f64): void {
    this.distance = distance;
    this.stalledTicks = distance < this.bestSinceArrival || !distance ? 0 : this.stalledTicks + 1;
    this.bestSinceArrival = distance ? min(this.bestSinceArrival, distance) : Infinity;
    const hasGained = distance < this.bestDistance;
    this.bestDistance = min(this.bestDistance, distance);
    this.calmTicks = hasGained || !distance ? this.calmTicks + 1 : 0;
    if (hasGained) this.ticksWithoutGain = 0;
    else if (distance) this.ticksWithoutGain++;
    if (this.calmTicks === CALM_TICKS) this.ticksWithoutGain = this.attempts = this.delay = 0;
  }

  /** Forgets the best distances, because the target or the map has changed. */
  resetProgress(distance: f64): void {
    this.distance = distance;
    this.bestSinceArrival = this.bestDistance = Infinity;
  }

  /** Saves or loads the unit. Its `goalTable`, `centre` and `deadlock` are saved by the classes that own those things. */
  transfer(archive: Archive): void {
    this.distance = archive.number(this.distance);
    this.bestSinceArrival = archive.number(this.bestSinceArrival);
    this.bestDistance = archive.number(this.bestDistance);
    this.stalledTicks = archive.integer(this.stalledTicks);
    this.leadTicks = archive.integer(this.leadTicks);
    this.ticksWithoutGain = archive.integer(this.ticksWithoutGain);
    this.calmTicks = archive.integer(this.calmTicks);
    this.attempts = archive.below(this.attempts, 1 << 31);
    this.delay = archive.below(this.delay, 1 << 31);
    this.aloneAt = archive.vertexOrNone(this.aloneAt);
    this.recentGoalTicks = archive.integer(this.recentGoalTicks);
    this.rightOfWay = archive.integer(this.rightOfWay);
    this.hasMovingGoal = archive.flag(this.hasMovingGoal);
    this.isCutOff = archive.flag(this.isCutOff);
    this.isUpToDate = archive.flag(this.isUpToDate);
    this.leaves = archive.flag(this.leaves);
    this.hasLeft = archive.flag(this.hasLeft);
    this.isHeld = archive.flag(this.isHeld);
  }
}

@unmanaged
@final
export class FleetUnits {
  /** Its starts are the units' positions, and its goals are their targets, or NONE. */
  instance: MapfInstance;
  private records: Records<FleetUnit>;
  private unused: List<u32>;
  /** The units on the map by priority. Those that have been travelling longest come first. */
  order: List<u32>;
  /** The unit at each vertex, or NONE. */
  occupants: List<u32>;
  /** Where each unit was a tick ago. */
  previous: List<u32>;
  /** Set by any change that invalidates the moves that WHCA* has planned ahead. */
  needsReplan: bool;

  static create(instance: MapfInstance): FleetUnits {
    const scope = instance.scope;
    const units = scope.make<FleetUnits>();
    units.instance = instance;
    units.records = scope.records<FleetUnit>();
    units.unused = scope.list<u32>();
    units.order = scope.list<u32>();
    units.previous = scope.list<u32>();
    units.occupants = scope.list<u32>(instance.graph.count);
    units.occupants.fill(NONE);
    return units;
  }

  /** The result is valid only until a unit is added. */
  @inline at(id: u32): FleetUnit {
    return this.records.at((id + 1) * this.records.size);
  }

  /** The goal that the user gave the unit, or NONE. */
  goalOf(id: u32): u32 {
    const table = this.at(id).goalTable;
    return exists(table) ? table.goal : NONE;
  }

  add(vertex: u32): u32 {
    const instance = this.instance;
    assert(this.occupants.at(vertex) === NONE);
    this.order.reserve(this.order.length + 1);
    if (!this.unused.length) {
      this.unused.reserve(instance.count + 1);
      this.previous.resize(instance.count + 1);
      this.records.end = (instance.count + 2) * this.records.size;
      instance.add(vertex, NONE, false);
      this.unused.push(instance.count - 1);
    }
    const id = this.unused.pop();
    memory.fill(changetype<usize>(this.at(id)), 0, this.records.size);
    this.at(id).centre = this.at(id).aloneAt = NONE;
    instance.starts.set(id, vertex);
    this.previous.set(id, NONE);
    this.occupants.set(vertex, id);
    this.order.push(id);
    this.needsReplan = true;
    return id;
  }

  /** The unit must have no goal. Its id stays in use until `recycle`. */
  removeFromMap(id: u32): void {
    this.occupants.set(this.instance.starts.at(id), NONE);
    this.removeFromOrder(id);
    this.at(id).hasLeft = true;
  }

  /** The unit must have no goal. */
  setHeld(id: u32, isHeld: bool): void {
    this.order.reserve(this.order.length + 1);
    setHeld(this.instance.graph, this.instance.starts.at(id), isHeld);
    if (isHeld) this.removeFromOrder(id);
    else this.order.push(id);
    this.at(id).isHeld = isHeld;
    this.previous.set(id, NONE);
    this.needsReplan = true;
  }

  private removeFromOrder(id: u32): void {
    const order = this.order;
    let kept: u32 = 0;
    for (let index: u32 = 0; index < order.length; index++)
      if (order.at(index) !== id) order.set(kept++, order.at(index));
    order.length = kept;
    this.needsReplan = true;
    this.at(id).deadlock = 0;
  }

  isUnused(id: u32): bool {
    return this.at(id).hasLeft && this.unused.includes(id);
  }

  /** How many ids are in use. */
  get usedCount(): u32 {
    return this.instance.count - this.unused.length;
  }

  /** Saves or loads the units without their goals. */
  transfer(archive: Archive): void {
    const instance = this.instance;
    const count = archive.count(instance.count, 16);
    let movable: u32 = 0;
    this.previous.resize(count);
    this.records.end = (count + 1) * this.records.size;
    for (let id: u32 = 0; id < count; id++) {
      const unit = this.at(id);
      if (archive.isLoading) instance.add(0, NONE, false);
      const vertex = archive.vertex(instance.starts.at(id));
      const previous = this.previous.at(id);
      instance.starts.set(id, vertex);
      this.previous.set(id, archive.flag(previous === NONE) ? NONE : archive.vertexNear(previous, vertex));
      unit.transfer(archive);
      archive.check(unit.hasLeft ? !unit.isHeld : this.occupants.at(vertex) === NONE);
      if (!unit.hasLeft) this.occupants.set(vertex, id);
      movable += <u32>(!unit.hasLeft && !unit.isHeld);
    }
    archive.list(this.order, count);
    archive.list(this.unused, count);
    archive.check(this.order.length === movable);
    this.needsReplan = archive.flag(this.needsReplan);
    if (archive.isLoading) this.checkLists(archive);
  }

  /** `order` must hold only units that can move, `unused` only units that have left, and neither any unit twice. */
  private checkLists(archive: Archive): void {
    const isListed = archive.numbers;
    isListed.resize(this.instance.count);
    isListed.fill(0);
    this.unused.reserve(this.instance.count);
    for (let index: u32 = 0; index < this.order.length + this.unused.length; index++) {
      const isUnused = index >= this.order.length;
      const id = isUnused ? this.unused.at(index - this.order.length) : this.order.at(index);
      archive.check(!isListed.at(id) && this.at(id).hasLeft === isUnused && !this.at(id).isHeld);
      isListed.set(id, 1);
    }
  }

  recycle(id: u32): void {
    this.unused.push(id);
  }

  /** Sets the vertex that a unit heads for, which may be NONE. A change takes the unit out of its deadlock. */
  setTarget(id: u32, target: u32, isSlot: bool = false): void {
    const instance = this.instance;
    const unit = this.at(id);
    const old = instance.tables.at(id);
    if (target === instance.goals.at(id)) {
      if (isSlot) old.makeExactNearGoal();
      return;
    }
    let table = none<DistanceTable>();
    if (exists(unit.goalTable) && target === unit.goalTable.goal) {
      table = unit.goalTable;
      table.referenceCount++;
    } else if (target !== NONE) {
      table = instance.tableCache.acquire(target);
    }
    if (isSlot) table.makeExactNearGoal();
    instance.tables.set(id, table);
    instance.goals.set(id, target);
    instance.tableCache.release(old);
    unit.stalledTicks = unit.deadlock = 0;
    unit.resetProgress(instance.startDistance(id));
    if (exists(table) && table.revision !== instance.graph.revision) unit.isUpToDate = false;
    this.needsReplan = true;
  }

  /** `to` has the next vertex of each unit. */
  moveAll(to: List<u32>): void {
    const starts = this.instance.starts;
    const order = this.order;
    for (let index: u32 = 0; index < order.length; index++) this.occupants.set(starts.at(order.at(index)), NONE);
    for (let index: u32 = 0; index < order.length; index++) {
      const id = order.at(index);
      assert(this.occupants.at(to.at(id)) === NONE);
      this.previous.set(id, starts.at(id));
      starts.set(id, to.at(id));
      this.occupants.set(to.at(id), id);
    }
  }
}
