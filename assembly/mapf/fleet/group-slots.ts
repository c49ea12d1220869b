// Gives each unit of a fleet's group a vertex of its own to rest on, which is its slot.
//
// The vertex that a group gathers around is its centre. All members head for the centre, until one of them stays there. From then on,
// each unit that meets a resting member takes the nearest free vertex as its slot. In `instance.groups`, a unit that holds a slot has its
// centre plus 1.

import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { NONE } from '../common/adjacency-lists';
import { Archive } from '../common/archive';
import { Gathering } from '../common/gathering';
import { MapfInstance } from '../common/mapf-instance';
import { FleetUnits } from './fleet-units';

@unmanaged
@final
export class GroupSlots {
  gathering: Gathering;
  private units: FleetUnits;
  private instance: MapfInstance;
  /** The units that get slots in this tick. */
  private arrivals: List<u32>;
  /** How many ticks the fleet plans ahead, or 0 if it chooses only the next move. */
  private window: u32;

  static create(units: FleetUnits, window: u32): GroupSlots {
    const instance = units.instance;
    const slots = instance.scope.make<GroupSlots>();
    slots.units = units;
    slots.instance = instance;
    slots.window = window;
    slots.gathering = Gathering.create(instance, true);
    slots.arrivals = instance.scope.list<u32>();
    return slots;
  }

  /**
   * Releases the unit's slot and makes it head for a centre. A unit of another group that has that vertex as its slot
   * loses it.
   */
  headFor(id: u32, centre: u32): void {
    const goalCounts = this.gathering.goalCounts;
    const unit = this.units.at(id);
    this.releaseSlot(id);
    if (unit.centre !== NONE) goalCounts.set(unit.centre, goalCounts.at(unit.centre) - 1);
    unit.centre = centre;
    if (centre !== NONE) goalCounts.set(centre, goalCounts.at(centre) + 1);
    this.units.setTarget(id, centre);
    const owner: u32 = centre === NONE ? 0 : this.gathering.slotOwners.at(centre);
    for (let other: u32 = 0; owner && owner !== centre + 1 && other < this.instance.count; other++) {
      if (this.instance.groups.at(other) !== owner || this.instance.goals.at(other) !== centre) continue;
      this.releaseSlot(other);
      this.units.setTarget(other, owner - 1);
    }
  }

  /** Assigns slots around a goal to the units in `gathering.members`. Another unit that stands on the goal keeps it as its slot. */
  assignAround(goal: u32): void {
    const members = this.gathering.members;
    const occupant = this.units.occupants.at(goal);
    if (occupant !== NONE && !members.includes(occupant)) this.claimCentre(occupant);
    if (members.length) this.assignSlots(goal, goal);
  }

  /** Assigns slots to the units that have reached their groups, and lets units that have slots swap them. */
  updateGroups(): void {
    const instance = this.instance;
    const units = this.units;
    const order = units.order;
    for (let index: u32 = 0; index < order.length; index++) {
      const id = order.at(index);
      const unit = units.at(id);
      if (unit.centre === NONE || (unit.leaves && !unit.isCutOff)) continue;
      if (instance.groups.at(id)) {
        if (unit.isUpToDate && !unit.isCutOff && !this.gathering.slotOwners.at(unit.centre)) this.refillCentre(id);
        if (!unit.deadlock) this.swapGoals(id);
      } else if (this.sharesCentre(id) && !this.claimCentre(id) && this.hasJoinedGroup(id)) {
        this.arrivals.push(id);
      }
    }
    while (this.arrivals.length) this.assignArrivals(this.arrivals.last);
  }

  /** Makes the vertex that a unit stands on its slot, for a unit that had gathered before the fleet was made again. */
  settle(id: u32): void {
    const unit = this.units.at(id);
    const here = this.instance.starts.at(id);
    if (unit.centre === NONE || unit.isCutOff || unit.leaves || !this.sharesCentre(id)) return;
    if (this.gathering.isFree(here, unit.centre)) this.takeSlot(id, here);
  }

  /** Saves or loads the centres and slots. The units' tables must have been transferred already. */
  transfer(archive: Archive): void {
    const instance = this.instance;
    const gathering = this.gathering;
    for (let id: u32 = 0; id < instance.count; id++) {
      const unit = this.units.at(id);
      unit.centre = exists(unit.goalTable) ? archive.vertexNear(unit.centre, unit.goalTable.goal) : NONE;
      if (unit.centre === NONE) continue;
      const hasSlot = archive.flag(instance.groups.at(id) > 0);
      if (!archive.isLoading) continue;
      gathering.goalCounts.set(unit.centre, gathering.goalCounts.at(unit.centre) + 1);
      if (!hasSlot) continue;
      instance.groups.set(id, unit.centre + 1);
      gathering.slotOwners.set(instance.goals.at(id), unit.centre + 1);
    }
  }

  @inline private sharesCentre(id: u32): bool {
    return this.gathering.goalCounts.at(this.units.at(id).centre) > 1;
  }

  private releaseSlot(id: u32): void {
    if (this.instance.groups.at(id)) this.gathering.slotOwners.set(this.instance.goals.at(id), 0);
    this.instance.groups.set(id, 0);
  }

  private takeSlot(id: u32, slot: u32): void {
    const group = this.units.at(id).centre + 1;
    this.releaseSlot(id);
    this.units.setTarget(id, slot, true);
    this.instance.groups.set(id, group);
    this.gathering.slotOwners.set(slot, group);
  }

  /** Gives a unit that stands on its centre that vertex as its slot, unless it is taken. Returns whether it did. */
  private claimCentre(id: u32): bool {
    const unit = this.units.at(id);
    const here = this.instance.starts.at(id);
    if (here !== unit.centre || this.gathering.slotOwners.at(here) || (unit.leaves && !unit.isCutOff)) return false;
    this.takeSlot(id, here);
    return true;
  }

  /** Gives a vacated centre to the nearest member of its group. */
  private refillCentre(first: u32): void {
    const instance = this.instance;
    const table = this.units.at(first).goalTable;
    let nearest = first;
    for (let id: u32 = 0; id < instance.count; id++) {
      if (instance.groups.at(id) !== instance.groups.at(first)) continue;
      if (table.at(instance.starts.at(id)) < table.at(instance.starts.at(nearest))) nearest = id;
    }
    this.takeSlot(nearest, table.goal);
  }

  /**
   * Whether a unit is on its centre, or beside a group member that rests on its slot. With WHCA*, a unit also joins as
   * soon as an occupied centre is within its window, since it would otherwise search every path there in vain.
   */
  private hasJoinedGroup(id: u32): bool {
    const instance = this.instance;
    const successors = instance.graph.successors;
    const here = instance.starts.at(id);
    const centre = this.units.at(id).centre;
    if (this.units.at(id).distance === Infinity) return false;
    for (let index: u32 = 0; index < successors.degreeOf(here); index++) {
      const groupMate = this.units.occupants.at(successors.at(here, index));
      if (groupMate !== NONE && instance.groups.at(groupMate) === centre + 1 && !instance.startDistance(groupMate))
        return true;
    }
    return here === centre || (this.gathering.slotOwners.at(centre) === centre + 1 && this.arrivesInWindow(id));
  }

  private arrivesInWindow(id: u32): bool {
    const table = this.instance.tables.at(id);
    let vertex = this.instance.starts.at(id);
    for (let left = this.window; left && vertex !== NONE && vertex !== table.goal; left--)
      vertex = table.nextVertex(NONE, vertex);
    return vertex === table.goal;
  }

  /** Assigns slots to all arrivals that have the same centre as this unit. */
  private assignArrivals(first: u32): void {
    const arrivals = this.arrivals;
    const gathering = this.gathering;
    const centre = this.units.at(first).centre;
    let kept: u32 = 0;
    gathering.members.length = 0;
    for (let index: u32 = 0; index < arrivals.length; index++) {
      if (this.units.at(arrivals.at(index)).centre === centre) gathering.members.push(arrivals.at(index));
      else arrivals.set(kept++, arrivals.at(index));
    }
    arrivals.length = kept;
    this.assignSlots(centre, this.units.goalOf(first));
    // Where there is no room round the centre, as at the end of a one-way street, the rest queue where they are.
    for (let index: u32 = 0; index < gathering.members.length; index++) {
      const id = gathering.members.at(index);
      const here = this.instance.starts.at(id);
      if (!this.instance.groups.at(id) && gathering.isFree(here, centre)) this.takeSlot(id, here);
    }
  }

  private assignSlots(centre: u32, goal: u32): void {
    const gathering = this.gathering;
    gathering.assignSlots(centre, goal);
    for (let index: u32 = 0; index < gathering.members.length; index++)
      if (gathering.slots.at(index) !== NONE) this.takeSlot(gathering.members.at(index), gathering.slots.at(index));
  }

  private swapGoals(id: u32): void {
    const instance = this.instance;
    const units = this.units;
    const groupMate = instance.swapGoals(id, instance.starts.at(id), units.occupants);
    if (groupMate === NONE) return;
    units.at(id).resetProgress(instance.startDistance(id));
    units.at(groupMate).resetProgress(instance.startDistance(groupMate));
    units.at(id).isUpToDate = units.at(groupMate).isUpToDate =
      units.at(id).isUpToDate && units.at(groupMate).isUpToDate;
    units.at(groupMate).deadlock = 0;
    units.needsReplan = true;
  }
}
