import { type MapView, pose } from '../jobs/map-view.js';
import type { Pilot } from '../jobs/pilot.js';
import { NO_STEP } from '../jobs/solver.js';
import { Status } from '../wasm/generated/enums.js';

/**
 * A pilot that stands still where the components show that there is no way. `beginTrip` is called when the goal is new,
 * or the unit is neither where it was nor where it was sent.
 */
export function screened(view: MapView<unknown>, pilot: Pilot, beginTrip?: () => void): Pilot {
  let [lastHere, lastNext, lastGoal] = [NO_STEP, NO_STEP, NO_STEP];
  view.label();
  return {
    expanded: pilot.expanded,
    next(here, goal) {
      pose(view, view.arena.workspace, here, [goal]);
      if (view.screen(view.arena.workspace) !== Status.Running) return NO_STEP;
      if (goal !== lastGoal || (here !== lastNext && here !== lastHere) || lastNext === goal) beginTrip?.();
      [lastHere, lastNext, lastGoal] = [here, pilot.next(here, goal), goal];
      return lastNext;
    },
  };
}
