// Turns the goals that a fleet's units are given into the targets that they head for, and keeps those up to date after edits.
//
// A unit that cannot reach its goal is cut off. It heads for a substitute instead: the reachable vertex that is nearest to the goal.
// Units with the same goal or substitute then gather around it, as group-slots.ts describes.

import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { NONE } from '../common/adjacency-lists';
import { Archive } from '../common/archive';
import { DistanceTable } from '../common/distance-table';
import { MapfInstance } from '../common/mapf-instance';
import { FleetUnits } from './fleet-units';
import { GroupSlots } from './group-slots';
import { Substitutes } from './substitutes';

/**
 * The work that one tick may spend on following edits: enough to visit half a million vertices. At least one unit is
 * refreshed in any case.
 */
const REFRESH_WORK: f64 = 8192;
/** A goal counts as moving if it changes again within this many ticks, by at most this many steps. */
const MOVING_GOAL_TICKS: u32 = 8;
const MOVING_GOAL_STEPS: u32 = 16;
/** On a graph of at most this many vertices, a full table is quick enough to fill for a moving goal. */
const TINY_GRAPH: u32 = 2048;

@unmanaged
@final
export class Destinations {
  private units: FleetUnits;
  private instance: MapfInstance;
  slots: GroupSlots;
  private substitutes: Substitutes;
  /** Set for each vertex that cut-off units may have chosen as a substitute for their goal. */
  private isSubstitute: List<bool>;
  /** The unit that `refreshSome` looked at last. */
  private cursor: u32;

  static create(units: FleetUnits, window: u32): Destinations {
    const instance = units.instance;
    const destinations = instance.scope.make<Destinations>();
    destinations.units = units;
    destinations.instance = instance;
    destinations.slots = GroupSlots.create(units, window);
    destinations.substitutes = Substitutes.create(instance.tableCache.finder, destinations.slots.gathering.goalCounts);
    destinations.isSubstitute = instance.scope.list<bool>(instance.graph.count);
    return destinations;
  }

  setGoal(id: u32, goal: u32, leaves: bool): void {
    const instance = this.instance;
    const unit = this.units.at(id);
    if (goal === this.units.goalOf(id) && leaves === unit.leaves) return;
    const table = this.replaceGoalTable(id, goal);
    unit.recentGoalTicks = MOVING_GOAL_TICKS;
    unit.leaves = leaves;
    if (unit.deadlock) this.units.needsReplan = true;
    unit.ticksWithoutGain = unit.attempts = unit.delay = unit.deadlock = 0;
    if (exists(table) && this.isSubstitute.at(goal)) this.withdrawSubstitute(goal);
    this.slots.headFor(id, goal);
    unit.isCutOff = exists(table) && (unit.distance === Infinity || !instance.graph.isOpen(goal));
    unit.isUpToDate = !exists(table) || (!unit.isCutOff && table.revision === instance.graph.revision);
    if (unit.isCutOff && this.substitutes.areLocal) this.refresh(id);
  }

  /** A goal that moves a little at a time gets a guided table, which can follow it without a new search. */
  private replaceGoalTable(id: u32, goal: u32): DistanceTable {
    const instance = this.instance;
    const tableCache = instance.tableCache;
    const graph = instance.graph;
    const unit = this.units.at(id);
    const old = unit.goalTable;
    const isMoving =
      unit.recentGoalTicks > 0 &&
      exists(old) &&
      goal !== NONE &&
      graph.count > TINY_GRAPH &&
      graph.minStepsBetween(old.goal, goal) <= MOVING_GOAL_STEPS;
    unit.hasMovingGoal = isMoving;
    if (isMoving && old.isGuided && old === instance.tables.at(id) && old.referenceCount === 2) {
      tableCache.moveGoal(old, goal, unit.distance);
      return old;
    }
    if (goal === NONE) unit.goalTable = none<DistanceTable>();
    else unit.goalTable = isMoving ? tableCache.acquireGuided(goal) : tableCache.acquire(goal);
    tableCache.release(old);
    return unit.goalTable;
  }

  /** Keeps a unit's guided table small, and has it find a cheapest path again once its goal has stopped moving. */
  endTick(id: u32): void {
    const unit = this.units.at(id);
    const table = this.instance.tables.at(id);
    if (unit.recentGoalTicks) unit.recentGoalTicks--;
    else unit.hasMovingGoal = false;
    if (!exists(table) || !table.isGuided) return;
    table.guided.forgetBehind(this.instance.starts.at(id));
    if (unit.recentGoalTicks || !table.guided.hasDrifted) return;
    table.restart(table.goal);
    unit.resetProgress(this.instance.startDistance(id));
    this.units.needsReplan = true;
    if (unit.distance === Infinity) unit.isUpToDate = false;
  }

  /** Gives the units in `slots.gathering.members` one goal, and assigns their slots at once, or on arrival if the goal is moving. */
  gather(goal: u32): void {
    const members = this.slots.gathering.members;
    let kept: u32 = 0;
    for (let index: u32 = 0; index < members.length; index++) {
      const id = members.at(index);
      this.setGoal(id, goal, false);
      const unit = this.units.at(id);
      if (!this.instance.groups.at(id) && !unit.isCutOff && !unit.hasMovingGoal) members.set(kept++, id);
    }
    members.length = kept;
    this.slots.assignAround(goal);
  }

  /** Marks every unit that has a goal as out of date, after an edit. */
  invalidateAll(): void {
    const order = this.units.order;
    for (let index: u32 = 0; index < order.length; index++) {
      const unit = this.units.at(order.at(index));
      unit.isUpToDate = !exists(unit.goalTable);
    }
  }

  /** Brings some units up to date with the map, starting with those that an edit has left with no next step. */
  refreshSome(): void {
    const instance = this.instance;
    const workLimit = instance.graph.workDone + REFRESH_WORK;
    for (let pass = 0; pass < 2; pass++) {
      for (let left = instance.count; left && instance.graph.workDone < workLimit; left--) {
        if (++this.cursor >= instance.count) this.cursor = 0;
        const unit = this.units.at(this.cursor);
        if (unit.isUpToDate || !exists(unit.goalTable)) continue;
        const here = instance.starts.at(this.cursor);
        const table = instance.tables.at(this.cursor);
        if (pass || (table.goal !== here && table.nextVertex(NONE, here) === NONE)) this.refresh(this.cursor);
      }
    }
  }

  /** Saves or loads the slots and substitutes. The units' tables must have been transferred already. */
  transfer(archive: Archive): void {
    const instance = this.instance;
    this.slots.transfer(archive);
    this.cursor = archive.integer(this.cursor);
    const substitutes = archive.numbers;
    substitutes.length = 0;
    for (let vertex: u32 = 0; vertex < instance.graph.count; vertex++)
      if (this.isSubstitute.at(vertex)) substitutes.push(vertex);
    archive.vertexSet(substitutes);
    for (let index: u32 = 0; index < substitutes.length; index++) this.isSubstitute.set(substitutes.at(index), true);
  }

  private refresh(id: u32): void {
    const instance = this.instance;
    const unit = this.units.at(id);
    const here = instance.starts.at(id);
    this.refreshTable(unit.goalTable);
    // A unit on a blocked cell is refreshed once it has escaped.
    if (!instance.graph.isOpen(here)) {
      unit.isCutOff = unit.isCutOff || !instance.graph.isOpen(unit.goalTable.goal);
      this.refreshTable(instance.tables.at(id));
      return;
    }
    unit.isCutOff = unit.goalTable.at(here) === Infinity;
    if (unit.isCutOff) this.chooseSubstitute(id);
    else if (unit.centre !== unit.goalTable.goal) this.slots.headFor(id, unit.goalTable.goal);
    this.refreshTarget(id);
  }

  private refreshTarget(id: u32): void {
    const instance = this.instance;
    const unit = this.units.at(id);
    this.refreshTable(instance.tables.at(id));
    if (instance.startDistance(id) === Infinity) {
      this.slots.headFor(id, unit.centre);
      this.refreshTable(instance.tables.at(id));
    }
    const distance = instance.startDistance(id);
    if (distance !== unit.distance) unit.resetProgress(distance);
    unit.isUpToDate = true;
  }

  private refreshTable(table: DistanceTable): void {
    const graph = this.instance.graph;
    if (table.revision === graph.revision) return;
    table.restart(table.goal);
    // Charge now for refilling the table later in this tick. A shared table must reach its farthest unit.
    if (!table.isGuided) graph.workDone += <f64>(graph.count >> (table.referenceCount > 2 ? 6 : 9));
    this.units.needsReplan = true;
  }

  /** Sends a cut-off unit to the vertex nearest to its goal. If that took a flood, the rest of its group follow at once. */
  private chooseSubstitute(first: u32): void {
    const instance = this.instance;
    const substitutes = this.substitutes;
    const goal = this.units.goalOf(first);
    const centres = substitutes.groupCentres;
    centres.length = 0;
    for (let id: u32 = 0; id < instance.count; id++) {
      const old = this.units.at(id).centre;
      if (this.units.goalOf(id) === goal && this.isSubstitute.at(old) && !centres.includes(old)) centres.push(old);
    }
    const centre = substitutes.choose(instance.starts.at(first), goal);
    this.isSubstitute.set(centre, true);
    for (let id: u32 = 0; id < instance.count; id++) {
      if (id !== first && !(this.units.goalOf(id) === goal && substitutes.wasFlooded(instance.starts.at(id)))) continue;
      const unit = this.units.at(id);
      unit.isCutOff = true;
      if (unit.centre !== centre) this.slots.headFor(id, centre);
      this.refreshTarget(id);
    }
  }

  /** Makes the units that use a vertex as a substitute choose another, because it has become some unit's real goal. */
  private withdrawSubstitute(vertex: u32): void {
    this.isSubstitute.set(vertex, false);
    for (let id: u32 = 0; id < this.instance.count; id++) {
      if (this.units.at(id).centre !== vertex || this.units.goalOf(id) === vertex) continue;
      this.slots.headFor(id, this.units.goalOf(id));
      this.units.at(id).isUpToDate = false;
    }
  }
}
