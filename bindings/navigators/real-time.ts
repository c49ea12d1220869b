// Puts together what every real-time algorithm needs round it: trips, a safeguard, screening and a steady aim.

import type { MapView } from '../jobs/map-view.js';
import type { Pilot } from '../jobs/pilot.js';
import { NO_STEP } from '../jobs/solver.js';
import { pilotsModule } from '../wasm/generated/pilots.js';
import type { Lifetime } from '../wasm/lifetime.js';
import { ownKit } from '../wasm/suspension.js';
import { screened } from './screened.js';
import { SteadyPilot } from './steady.js';

/** A real-time algorithm, which chooses each move from what is near the unit. */
export interface LocalPilot extends Required<Pilot> {
  /** Called when the goal is new, or the unit is neither where it was nor where this pilot sent it. */
  beginTrip(): void;
  /** Whether it follows recorded paths, and so would not notice a short cut that an edit opens. */
  readonly followsRecords?: boolean;
}

export function realTimePilot(view: MapView<unknown>, lifetime: Lifetime, local: LocalPilot): Pilot {
  const wasm = view.arena.exportsOf(pilotsModule);
  const kit = ownKit(view.arena, wasm, lifetime);
  const guard = wasm.createSafeguard(kit, view.space, view.kind === 'graph', local.followsRecords ?? false);
  let [lastHere, lastNext, lastGoal] = [NO_STEP, NO_STEP, NO_STEP];
  const guarded: Pilot = {
    expanded: () => local.expanded() + wasm.expandedBySafeguard(guard),
    next(here, goal) {
      const known = wasm.leadOnKnownWay(guard, here, goal);
      if (known >= NO_STEP) return known;
      if (goal !== lastGoal || (here !== lastNext && here !== lastHere) || lastNext === goal) local.beginTrip();
      [lastHere, lastNext, lastGoal] = [here, local.next(here, goal), goal];
      return wasm.approveStep(guard, lastNext);
    },
  };
  return new SteadyPilot(view, screened(view, guarded));
}
