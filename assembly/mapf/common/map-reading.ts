// What an `AgentGraph` remembers about reading its map. Solvers never look at it.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { StepList } from '../../domains/step-list';

@unmanaged
@final
export class MapReading {
  /** The map's revision at the last sync. */
  mapRevision: u64;
  /** Whether the sync in progress has found a difference. */
  hasChanged: bool;
  /** Set if the flags that describe the map come from a save, so that the next sync must read them. */
  isUnclassified: bool;
  /** Which vertices were open at the last sync. The rows cannot tell: an isolated open cell looks like a blocked one. */
  wasOpen: List<bool>;
  /** Vertices whose rows may be out of date for a reason that the map's journal does not show. */
  outdated: List<u32>;
  /** Working memory for `readRow` and `listAffected`. */
  steps: StepList;
  row: StepList;
  rowIndexes: List<u32>;
  pending: List<u32>;
  /** How far `fillGraph` has got: the nodes that it has numbered, how many of those are open, and the vertices that it has read. */
  numbered: u32;
  openCount: u32;
  copied: u32;

  static create(scope: AllocationScope, mapRevision: u64): MapReading {
    const reading = scope.make<MapReading>();
    reading.mapRevision = mapRevision;
    reading.outdated = scope.list<u32>();
    reading.steps = StepList.within(scope);
    reading.row = StepList.within(scope);
    reading.pending = scope.list<u32>();
    return reading;
  }
}
