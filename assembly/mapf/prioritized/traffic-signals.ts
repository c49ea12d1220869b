// A traffic signal for each chokepoint, which restricts the moves of PIBT in a fleet. One direction has green while its
// units keep coming. Once a unit waits on the other side, green lasts a bounded time, and the chokepoint then gets a
// bounded time to empty. Neither side can starve.

import { Records } from '../../core/records';
import { NONE } from '../common/adjacency-lists';
import { AgentGraph } from '../common/agent-graph';
import { Archive } from '../common/archive';
import { Chokepoints } from '../common/chokepoints';

/** While the other side waits, green lasts at most GREEN_TICKS, plus GREEN_TICKS_PER_VERTEX for each vertex. */
const GREEN_TICKS: u32 = 24;
const GREEN_TICKS_PER_VERTEX: u32 = 6;
/** Green ends early when no unit has come for this many ticks. */
const GAP_TICKS: u32 = 4;

@unmanaged
@final
class TrafficSignal {
  /** The ticks since a unit began to wait at red, since one last came at green, and since green ended. */
  waitingTicks: u32;
  quietTicks: u32;
  clearingTicks: u32;
  /** How many units are passing through. */
  inside: u32;
  /** The last unit that had green, or is about to get it, or NONE. */
  latest: u32;
  /** The chokepoint's first vertex and its length, which identify it after an edit. */
  firstVertex: u32;
  length: u32;
  isForward: bool;
  /** False if the chokepoint lacks room to wait at both ends. It is then always open. */
  isInUse: bool;

  /** Whether it is as it was before any unit came. */
  get isIdle(): bool {
    const isQuiet = !(this.waitingTicks | this.clearingTicks | this.inside) && this.quietTicks > GAP_TICKS;
    return isQuiet && this.latest === NONE && !this.isForward;
  }
}

@unmanaged
@final
export class TrafficSignals {
  chokepoints: Chokepoints;
  private signals: Records<TrafficSignal>;
  /** The signals from before the last edit. */
  private oldSignals: Records<TrafficSignal>;
  /** The most ticks that a unit can wait for green at one signal. */
  longestWait: u32;
  /** Opens every chokepoint in both directions. */
  areOff: bool;
  /** Cleared when the graph changes. `followEdits` must then be called before the signals are used. */
  areCurrent: bool;

  static create(graph: AgentGraph): TrafficSignals {
    const signals = graph.scope.make<TrafficSignals>();
    signals.chokepoints = Chokepoints.create(graph);
    signals.signals = graph.scope.records<TrafficSignal>();
    signals.oldSignals = graph.scope.records<TrafficSignal>();
    return signals;
  }

  /** Finds the chokepoints again after an edit. Those that have not changed keep the state of their signals. */
  followEdits(): void {
    const chokepoints = this.chokepoints;
    const oldSignals = this.signals;
    if (this.areCurrent) return;
    chokepoints.find();
    this.oldSignals.end = (chokepoints.count + 1) * oldSignals.size;
    this.signals = this.oldSignals;
    this.oldSignals = oldSignals;
    this.areCurrent = true;
    this.reset();
    for (let offset = oldSignals.first; offset < oldSignals.end; offset += oldSignals.size) {
      const old = oldSignals.at(offset);
      const chokepoint = chokepoints.chokepointOf.at(old.firstVertex);
      if (chokepoint === NONE) continue;
      const signal = this.signalOf(chokepoint);
      if (signal.firstVertex !== old.firstVertex || signal.length !== old.length) continue;
      old.isInUse = signal.isInUse;
      memory.copy(changetype<usize>(signal), changetype<usize>(old), oldSignals.size);
    }
  }

  /** Whether the vertex is in a chokepoint through which a signal is currently letting units pass. */
  @inline isSignalled(vertex: u32): bool {
    const chokepoint = this.chokepoints.chokepointOf.at(vertex);
    return chokepoint !== NONE && !this.areOff && this.signalOf(chokepoint).inside > 0 && !this.isOverdue(chokepoint);
  }

  /** Whether the signals allow this step. */
  admits(from: u32, to: u32): bool {
    const chokepoint = this.chokepoints.chokepointOf.at(to);
    if (chokepoint === NONE || chokepoint === this.chokepoints.chokepointOf.at(from)) return true;
    const signal = this.signalOf(chokepoint);
    if (this.areOff || !signal.isInUse) return true;
    return !signal.clearingTicks && signal.isForward === this.chokepoints.entersForward(from, to);
  }

  /**
   * Reports the step that a moving unit wants to take. Returns whether the unit is inside a chokepoint and heading in
   * its green direction.
   */
  describeNextEdit(unit: u32, from: u32, to: u32): bool {
    const chokepoints = this.chokepoints;
    const own = chokepoints.chokepointOf.at(from);
    const next = chokepoints.chokepointOf.at(to);
    if (next !== NONE && next !== own) {
      const signal = this.signalOf(next);
      const isGreen = signal.isForward === chokepoints.entersForward(from, to);
      if (isGreen) {
        signal.quietTicks = 0;
      } else {
        signal.waitingTicks = max<u32>(signal.waitingTicks, 1);
        // A unit that turns back does not wait for the gap behind itself.
        if (signal.latest === unit && signal.quietTicks) signal.quietTicks = GAP_TICKS + 1;
      }
      if (isGreen || signal.quietTicks > GAP_TICKS) signal.latest = unit;
    }
    if (own === NONE || !this.signalOf(own).isInUse) return false;
    const isForward =
      own === next ? chokepoints.indexOf.at(to) > chokepoints.indexOf.at(from) : !chokepoints.entersForward(to, from);
    if (isForward !== this.signalOf(own).isForward) return false;
    this.signalOf(own).inside++;
    return true;
  }

  /** Call this before the units announce their steps. */
  beginTick(): void {
    for (let chokepoint: u32 = 0; chokepoint < this.chokepoints.count; chokepoint++) {
      const signal = this.signalOf(chokepoint);
      signal.inside = 0;
      signal.quietTicks = min(signal.quietTicks, GAP_TICKS) + 1;
    }
  }

  /** Switches the signals. Call this after all units have announced their steps. */
  updatePhases(): void {
    for (let chokepoint: u32 = 0; chokepoint < this.chokepoints.count; chokepoint++) {
      const signal = this.signalOf(chokepoint);
      if (!signal.waitingTicks) continue;
      const isOver =
        ++signal.waitingTicks > GREEN_TICKS + GREEN_TICKS_PER_VERTEX * this.chokepoints.lengthOf(chokepoint);
      if (signal.clearingTicks || isOver || signal.quietTicks > GAP_TICKS) signal.clearingTicks++;
      if (!signal.clearingTicks || (signal.inside && !this.isOverdue(chokepoint))) continue;
      signal.isForward = !signal.isForward;
      signal.waitingTicks = signal.quietTicks = signal.clearingTicks = signal.inside = 0;
    }
  }

  /** Saves or loads the signals that are not idle. `followEdits` gives the loaded ones to their chokepoints. */
  transfer(archive: Archive): void {
    const signals = this.signals;
    let count: u32 = 0;
    for (let offset = signals.first; offset < signals.end; offset += signals.size)
      count += <u32>!signals.at(offset).isIdle;
    count = archive.count(count);
    if (archive.isLoading) signals.end = (count + 1) * signals.size;
    for (let offset = signals.first; offset < signals.end; offset += signals.size) {
      const signal = signals.at(offset);
      if (!archive.isLoading && signal.isIdle) continue;
      signal.firstVertex = archive.vertex(signal.firstVertex);
      signal.length = archive.integer(signal.length);
      signal.waitingTicks = archive.integer(signal.waitingTicks);
      signal.quietTicks = archive.integer(signal.quietTicks);
      signal.clearingTicks = archive.integer(signal.clearingTicks);
      signal.inside = archive.integer(signal.inside);
      signal.latest = archive.integer(signal.latest + 1) - 1;
      signal.isForward = archive.flag(signal.isForward);
    }
    this.areOff = archive.flag(this.areOff);
  }

  /** Whether the chokepoint has had long enough to empty. */
  private isOverdue(chokepoint: u32): bool {
    return this.signalOf(chokepoint).clearingTicks > GREEN_TICKS + 2 * this.chokepoints.lengthOf(chokepoint);
  }

  @inline private signalOf(chokepoint: u32): TrafficSignal {
    return this.signals.at((chokepoint + 1) * this.signals.size);
  }

  private reset(): void {
    const chokepoints = this.chokepoints;
    memory.fill(changetype<usize>(this.signals.at(0)), 0, this.signals.end);
    this.longestWait = 0;
    for (let chokepoint: u32 = 0; chokepoint < chokepoints.count; chokepoint++) {
      const signal = this.signalOf(chokepoint);
      signal.firstVertex = chokepoints.chains.at(chokepoints.firsts.at(chokepoint));
      signal.length = chokepoints.lengthOf(chokepoint);
      signal.isInUse = chokepoints.hasRoomAtEnds(chokepoint);
      signal.latest = NONE;
      // No unit has come yet, so the first gets green at once.
      signal.quietTicks = GAP_TICKS + 1;
      this.longestWait = max(
        this.longestWait,
        2 * GREEN_TICKS + (GREEN_TICKS_PER_VERTEX + 2) * chokepoints.lengthOf(chokepoint),
      );
    }
  }
}
