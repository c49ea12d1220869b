import type { Advance, Index } from '../indexes/design.js';
import type { MapView } from '../jobs/map-view.js';
import type { Workspace } from '../wasm/arena.js';
import { abstractionsModule } from '../wasm/generated/abstractions.js';
import type { Lifetime } from '../wasm/lifetime.js';
import { tripsOf } from './trips.js';

export interface Grouping {
  /** With 0, groups are cliques, on many levels, and follow edits. */
  readonly patchSize: number;
  /** How many groups of a path are refined at a time. */
  readonly k: number;
  readonly smooths: boolean;
}

export function createAbstractionIndex(
  view: MapView<unknown>,
  lifetime: Lifetime,
  { patchSize, k, smooths }: Grouping,
): Index {
  const { arena } = view;
  const wasm = arena.exportsOf(abstractionsModule);
  const abstractor = lifetime.own(wasm.createAbstractor(), wasm.disposeAbstractor);
  wasm.initAbstractor(abstractor, view.space, view.kind === 'graph', view.hasPositions, patchSize);
  const startRepair = (workspace?: Workspace): Advance => {
    const due = wasm.passesDue(abstractor);
    return (work) => {
      index.isBroken = true;
      const progress = wasm.advancePasses(abstractor, due, work, workspace ?? arena.workspace);
      index.isBroken = false;
      return progress;
    };
  };
  const index: Index = {
    ...tripsOf(view, {
      wasm,
      smooths,
      grain: Math.sqrt(patchSize),
      places: wasm.abstractionPlaces(abstractor),
      step: (workspace, work) => wasm.stepCorridorTrip(workspace, abstractor, Math.min(k, 2 ** 30), work),
      repair: (workspace, work) => startRepair(workspace)(work),
    }),
    ...(patchSize ? {} : { follow: () => wasm.followChanges(abstractor) === 1, startRepair }),
    build: startRepair(),
    bytes: () => wasm.abstractionBytes(abstractor),
  };
  return index;
}
