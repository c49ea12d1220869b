// What the indexes of all hierarchies share: whole paths, first steps and paths in pieces, with repairs on the way.

import type { Index } from '../indexes/design.js';
import { type MapView, pose } from '../jobs/map-view.js';
import { type Engine, NO_STEP, runToEnd, secondNode, type Trips } from '../jobs/solver.js';
import type { Workspace } from '../wasm/arena.js';
import type { ClustersExports } from '../wasm/generated/clusters.js';
import { Status } from '../wasm/generated/enums.js';

const EVERY_NODE = -1;
/** A search in slices that has had to wait for the repairs of this many edits leaves the rest to plain search. */
const MOST_WAITS = 16;

export interface TripDesign extends Pick<Engine, 'places' | 'reveal'> {
  readonly wasm: Pick<ClustersExports, 'beginTrip' | 'isTripWaiting' | 'settledCount' | 'waypointsOf'>;
  readonly smooths: boolean;
  /** The side of the hierarchy's smallest parts. Plain search has a try at a goal that is not much farther. */
  readonly grain: number;
  step(workspace: Workspace, work: number): Status;
  /** Does about so much of the repair that a search is waiting for. */
  repair?(workspace: Workspace, work: number): void;
}

export function tripsOf(view: MapView<unknown>, design: TripDesign): Pick<Index, 'begin' | 'firstStep' | 'trips'> {
  const { wasm, smooths, grain, places, reveal } = design;
  const begin: Trips['begin'] = (workspace, settled, wanted, isEdited) => {
    wasm.beginTrip(workspace, settled, wanted, smooths, isEdited, grain);
    let waits = 0;
    let awaited = -1;
    const step: Engine['step'] = (_, work) => {
      const status = design.step(workspace, work);
      if (status !== Status.Running || !wasm.isTripWaiting(workspace)) return status;
      if (awaited !== view.revision && ++waits > MOST_WAITS) return Status.GaveUp;
      awaited = view.revision;
      design.repair?.(workspace, work);
      return status;
    };
    return { step, places, reveal, repairs: true };
  };
  return {
    begin: (workspace) => begin(workspace, 0, EVERY_NODE, false),
    trips: { begin, settledCount: wasm.settledCount, waypointsOf: wasm.waypointsOf },
    firstStep(start, goal) {
      const { arena } = view;
      const { workspace } = arena;
      pose(view, workspace, start, [goal]);
      const status = view.screen(workspace) === Status.Running && runToEnd(begin(workspace, 0, 2, false), workspace);
      if (status !== Status.Found) return status === Status.GaveUp ? undefined : NO_STEP;
      return arena.readRoute(workspace, secondNode);
    },
  };
}
