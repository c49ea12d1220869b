// A fleet: lifelong multi-agent pathfinding. Units are added, removed and given new goals at any time, and PIBT or
// WHCA* moves them one tick at a time, on a map that may be edited.
//
// After an edit the distance tables are refreshed a few at a time, starting with those whose units have no next step. A
// stale table can cause a detour but never an illegal move, since every move is checked against the current map.

import { List } from '../../core/list';
import { exists } from '../../core/memory';
import { NONE } from '../common/adjacency-lists';
import { Archive } from '../common/archive';
import { EscapeSteps } from '../common/escape-steps';
import { MapfInstance } from '../common/mapf-instance';
import { Pibt } from '../prioritized/pibt';
import { TrafficSignals } from '../prioritized/traffic-signals';
import { WhcaStar } from '../prioritized/whca-star';
import { DeadlockResolver } from './deadlock-resolver';
import { Destinations } from './destinations';
import { FleetUnits } from './fleet-units';
import { TableHistory } from './table-history';

export enum UnitStatus {
  Moving = 0,
  Arrived = 1,
  Stuck = 2,
  Left = 3,
}

/** A unit is stuck once it has come no nearer for this many ticks. */
const STUCK_TICKS: u32 = 32;
/** The first unit loses its priority after this many ticks without coming nearer. */
const MAX_LEAD_TICKS: u32 = 256;
/** A unit that leaves a chokepoint keeps its priority for this many ticks, to get through the waiting units. */
const RIGHT_OF_WAY_TICKS: u32 = 16;
/** The first unit may push others into hazards once it has led for this many ticks without coming nearer. */
const HAZARD_FREE_LEAD_TICKS: u32 = 192;

@unmanaged
@final
export class Fleet {
  instance: MapfInstance;
  units: FleetUnits;
  destinations: Destinations;
  deadlocks: DeadlockResolver;
  history: TableHistory;
  private escapeSteps: EscapeSteps;
  /** With WHCA*, PIBT only fits the planned moves around deadlocks and around units on blocked cells. */
  private pibt: Pibt;
  private whca: WhcaStar;
  private signals: TrafficSignals;
  /** How many ticks of the window have been walked. */
  private walked: u32;
  private tickOrder: List<u32>;
  /** Whether a unit may be standing on a blocked vertex. */
  private mayHaveBlockedAgents: bool;

  static create(instance: MapfInstance, window: u32, hasSignals: bool): Fleet {
    const fleet = instance.scope.make<Fleet>();
    fleet.instance = instance;
    fleet.units = FleetUnits.create(instance);
    fleet.units.needsReplan = true;
    fleet.destinations = Destinations.create(fleet.units, window);
    fleet.deadlocks = DeadlockResolver.create(fleet.units);
    fleet.history = TableHistory.create(instance.graph, instance.tableCache.fullTables);
    fleet.escapeSteps = EscapeSteps.create(instance.graph);
    fleet.tickOrder = instance.scope.list<u32>();
    fleet.pibt = Pibt.create(instance);
    fleet.pibt.candidates.previous = fleet.units.previous;
    if (window) {
      fleet.whca = WhcaStar.create(instance, window);
      fleet.whca.previous = fleet.units.previous;
    }
    if (hasSignals) fleet.signals = fleet.pibt.candidates.signals = TrafficSignals.create(instance.graph);
    return fleet;
  }

  add(vertex: u32): u32 {
    if (!this.instance.graph.isOpen(vertex)) this.mayHaveBlockedAgents = true;
    return this.units.add(vertex);
  }

  /** The unit must not be held. */
  remove(id: u32): void {
    if (!this.units.at(id).hasLeft) this.removeFromMap(id);
    this.units.recycle(id);
  }

  setGoal(id: u32, goal: u32, leaves: bool): void {
    this.syncWithMap();
    this.destinations.setGoal(id, goal, leaves);
  }

  /** A unit loses its goal when it is held. The graph follows at the next sync, so holding many units is one edit. */
  setHeld(id: u32, isHeld: bool): void {
    this.destinations.setGoal(id, NONE, false);
    this.units.setHeld(id, isHeld);
  }

  /** Sends the units in `destinations.slots.gathering.members` to slots around a vertex. */
  gather(centre: u32): void {
    this.syncWithMap();
    this.destinations.gather(centre);
  }

  /** Changes no state, so that asking for a status cannot affect how the units move. */
  statusOf(id: u32): UnitStatus {
    const unit = this.units.at(id);
    if (unit.hasLeft) return UnitStatus.Left;
    if (unit.isCutOff) return UnitStatus.Stuck;
    if (!unit.distance) return UnitStatus.Arrived;
    return unit.stalledTicks >= STUCK_TICKS ? UnitStatus.Stuck : UnitStatus.Moving;
  }

  tick(): void {
    const units = this.units;
    this.syncWithMap();
    if (exists(this.signals)) this.signals.followEdits();
    let needsRefresh = false;
    for (let index = units.order.length; index; index--) {
      const id = units.order.at(index - 1);
      needsRefresh = needsRefresh || (!units.at(id).isUpToDate && exists(units.at(id).goalTable));
      if (units.at(id).leaves && this.instance.starts.at(id) === units.goalOf(id)) this.removeFromMap(id);
    }
    if (needsRefresh) this.destinations.refreshSome();
    this.destinations.slots.updateGroups();
    this.deadlocks.update(exists(this.signals) ? 2 * this.signals.longestWait : 0);
    this.pibt.candidates.hasBlockedAgents = this.mayHaveBlockedAgents && this.openEscapeSteps();
    if (exists(this.whca)) this.walkWindow();
    else this.runPibt();
    this.escapeSteps.closeAll();
    this.updatePriorities();
  }

  syncWithMap(): void {
    if (!this.history.syncGraph()) return;
    this.units.needsReplan = this.mayHaveBlockedAgents = true;
    this.destinations.invalidateAll();
    if (exists(this.signals)) this.signals.areCurrent = false;
  }

  /** Saves or loads the fleet's own state. See fleet-archive.ts for the rest. */
  transfer(archive: Archive): void {
    this.mayHaveBlockedAgents = archive.flag(this.mayHaveBlockedAgents);
    if (exists(this.signals)) this.signals.transfer(archive);
    if (exists(this.whca) && !this.units.needsReplan) this.transferWindow(archive);
  }

  /** Saves or loads the part of the window that will still be walked. */
  private transferWindow(archive: Archive): void {
    const instance = this.instance;
    const order = this.units.order;
    const stride = this.whca.stride;
    this.walked = archive.below(this.walked, stride + 1);
    for (let index: u32 = 0; index < order.length; index++) {
      if (this.units.at(order.at(index)).deadlock) continue;
      const path = instance.paths.at(order.at(index));
      if (archive.isLoading) path.resize(stride + 1);
      let from = instance.starts.at(order.at(index));
      for (let tick = this.walked + 1; tick <= stride; from = path.at(tick++)) {
        path.set(tick, archive.vertexNear(path.at(tick), from));
        archive.check(path.at(tick) === from || instance.graph.successors.has(from, path.at(tick)));
      }
      if (archive.isLoading) path.set(this.walked, instance.starts.at(order.at(index)));
    }
    for (let tick = this.walked; tick < stride && archive.isLoading; tick++) this.checkWindow(archive, tick);
  }

  /** The moves of a window are made without a further check, so those that have been loaded must not collide. */
  private checkWindow(archive: Archive, tick: u32): void {
    const paths = this.instance.paths;
    const agents = this.tickOrder;
    const from = archive.numbers;
    agents.length = 0;
    from.resize(this.instance.count);
    for (let index: u32 = 0; index < this.units.order.length; index++) {
      const id = this.units.order.at(index);
      if (this.units.at(id).deadlock) continue;
      agents.push(id);
      from.set(id, paths.at(id).at(tick));
    }
    this.pibt.begin(agents, from);
    for (let index: u32 = 0; index < agents.length; index++)
      archive.check(this.pibt.force(agents.at(index), paths.at(agents.at(index)).at(tick + 1)));
    this.pibt.end(agents);
  }

  private removeFromMap(id: u32): void {
    this.setGoal(id, NONE, false);
    this.units.removeFromMap(id);
  }

  /** Adds escape steps for the units on blocked cells. Returns whether any of them has a way out. */
  private openEscapeSteps(): bool {
    const instance = this.instance;
    const order = this.units.order;
    let canEscape = false;
    for (let index: u32 = 0; index < order.length; index++) {
      const here = instance.starts.at(order.at(index));
      if (instance.graph.isOpen(here)) continue;
      if (this.escapeSteps.open(here, this.units.occupants, instance.tables.at(order.at(index)))) canEscape = true;
    }
    this.mayHaveBlockedAgents = canEscape;
    return canEscape;
  }

  /** For how many ticks the first unit has come no nearer. */
  private get leadTicks(): u32 {
    return this.units.order.length ? this.units.at(this.units.order.at(0)).leadTicks : 0;
  }

  private runPibt(): void {
    const pibt = this.pibt;
    const order = this.units.order;
    // The swap rule can make two units oscillate where plain pushing would succeed, so it is switched off at times.
    pibt.disablesSwap = exists(this.whca) || (this.leadTicks / STUCK_TICKS) % 3 === 1;
    pibt.hazardExemptAgent = this.leadTicks > HAZARD_FREE_LEAD_TICKS ? order.at(0) : NONE;
    this.deadlocks.beginTick(pibt);
    if (pibt.candidates.hasBlockedAgents) {
      this.tickOrder.length = 0;
      for (let index: u32 = 0; index < order.length; index++)
        if (!this.instance.graph.isOpen(this.instance.starts.at(order.at(index)))) this.tickOrder.push(order.at(index));
      pibt.moveAll(this.tickOrder);
    }
    pibt.moveAll(exists(this.signals) ? this.runSignals() : order);
    pibt.end(order);
    this.units.moveAll(pibt.to);
  }

  private walkWindow(): void {
    const instance = this.instance;
    const units = this.units;
    const order = units.order;
    const planned = this.pibt.candidates.planned;
    if (units.needsReplan || this.walked === this.whca.stride) {
      this.tickOrder.length = this.walked = 0;
      for (let index: u32 = 0; index < order.length; index++)
        if (this.isInWindow(order.at(index))) this.tickOrder.push(order.at(index));
      this.whca.begin(this.tickOrder, this.leadTicks <= HAZARD_FREE_LEAD_TICKS);
      this.whca.step(Infinity);
    }
    this.walked++;
    planned.resize(instance.count);
    for (let index: u32 = 0; index < order.length; index++) {
      const id = order.at(index);
      planned.set(id, this.isInWindow(id) ? instance.paths.at(id).at(this.walked) : NONE);
    }
    units.needsReplan = this.pibt.candidates.hasBlockedAgents;
    if (this.deadlocks.activeCount || this.pibt.candidates.hasBlockedAgents) {
      this.runPibt();
      for (let index: u32 = 0; index < order.length; index++) {
        const id = order.at(index);
        if (planned.at(id) !== NONE && planned.at(id) !== instance.starts.at(id)) units.needsReplan = true;
      }
    } else {
      units.moveAll(planned);
    }
  }

  private isInWindow(id: u32): bool {
    if (this.units.at(id).deadlock) return false;
    return !this.pibt.candidates.hasBlockedAgents || this.instance.graph.isOpen(this.instance.starts.at(id));
  }

  /** Updates the signals, and returns this tick's priority order, in which units with the right of way come first. */
  private runSignals(): List<u32> {
    const order = this.units.order;
    const tickOrder = this.tickOrder;
    // If the signals gridlock, they are switched off until the first unit has come nearer.
    this.signals.areOff = this.leadTicks > 2 * this.signals.longestWait;
    if (this.signals.areOff) return order;
    tickOrder.length = 0;
    this.signals.beginTick();
    for (let index: u32 = 0; index < order.length; index++) {
      const id = order.at(index);
      const unit = this.units.at(id);
      const table = this.instance.tables.at(id);
      const next = exists(table) ? table.nextVertex(this.units.previous.at(id), this.instance.starts.at(id)) : NONE;
      if (next === NONE) unit.rightOfWay = 0;
      else if (this.signals.describeNextEdit(id, this.instance.starts.at(id), next))
        unit.rightOfWay = RIGHT_OF_WAY_TICKS;
      else if (unit.rightOfWay) unit.rightOfWay--;
      if (unit.rightOfWay) tickOrder.push(id);
    }
    this.signals.updatePhases();
    for (let index: u32 = 0; index < order.length; index++)
      if (!this.units.at(order.at(index)).rightOfWay) tickOrder.push(order.at(index));
    return tickOrder;
  }

  /**
   * Moves resting units to the back of the order. So is a first unit that makes no progress, or it could block the rest
   * for ever.
   */
  private updatePriorities(): void {
    const order = this.units.order;
    const resting = this.tickOrder;
    let kept: u32 = 0;
    const maxLeadTicks = MAX_LEAD_TICKS + (exists(this.signals) ? 2 * this.signals.longestWait : 0);
    resting.length = 0;
    for (let index: u32 = 0; index < order.length; index++) {
      const id = order.at(index);
      const unit = this.units.at(id);
      this.destinations.endTick(id);
      const distance = this.instance.startDistance(id);
      unit.recordProgress(distance);
      // A unit may have been pushed over a one-way step, or have stepped out of a wall on the wrong side.
      if (distance === Infinity) unit.isUpToDate = false;
      unit.leadTicks = index || !unit.stalledTicks ? 0 : unit.leadTicks + 1;
      if (distance > 0 && distance < Infinity && unit.leadTicks < maxLeadTicks) order.set(kept++, id);
      else resting.push(id);
    }
    for (let index: u32 = 0; index < resting.length; index++) order.set(kept++, resting.at(index));
  }
}
