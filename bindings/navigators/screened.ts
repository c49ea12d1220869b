import { type MapView, pose } from '../jobs/map-view.js';
import type { Pilot } from '../jobs/pilot.js';
import { NO_STEP } from '../jobs/solver.js';
import { Status } from '../wasm/generated/enums.js';

/** A pilot that stands still where the components show that there is no way. */
export function screened(view: MapView<unknown>, pilot: Pilot): Pilot {
  view.label();
  return {
    expanded: pilot.expanded,
    next(here, goal) {
      pose(view, view.arena.workspace, here, [goal]);
      return view.screen(view.arena.workspace) === Status.Running ? pilot.next(here, goal) : NO_STEP;
    },
  };
}
