// Finds the distances between the portals of a uniform grid, without flooding the whole map from each.
//
// A portal's flood stops at the earlier portals. Those enclose the region that it helped to split, so most floods are small.
// The distances between the earlier portals are known by then, and give the rest of the way. See flood-rounds.ts for the methods.

import { AllocationScope } from '../../core/allocation-scope';
import { ENTERING, LEAVING } from '../../domains/edge-table';
import { StepList } from '../../domains/step-list';
import { DistanceMap, FAR, toUnits } from '../../search/distance-map';
import { GateTable } from './gate-table';

@unmanaged
@final
export class PortalRounds {
  private table: GateTable;
  private steps: StepList;

  static create(scope: AllocationScope, table: GateTable): PortalRounds {
    const rounds = scope.make<PortalRounds>();
    rounds.table = table;
    rounds.steps = StepList.within(scope);
    return rounds;
  }

  get roundCount(): u32 {
    return this.table.gateCount;
  }

  get entriesPerRound(): u32 {
    return this.table.gateCount;
  }

  beginRound(portal: u32, flood: DistanceMap): void {
    const table = this.table;
    flood.begin(LEAVING);
    for (let earlier: u32 = 0; earlier < portal; earlier++) {
      // The flood cannot improve on a distance of 0, so it does not enter that cell.
      flood.distances.set(table.firstCellOf(earlier), 0);
      table.setDistance(portal, earlier, FAR);
    }
    flood.addSource(table.firstCellOf(portal));
  }

  /** The entry of an earlier portal tries the paths that meet that one first. The portal's own entry copies its row to its column. */
  record(portal: u32, entry: u32, flood: DistanceMap): void {
    const table = this.table;
    if (entry === portal) {
      for (let other: u32 = 0; other < portal; other++)
        table.setDistance(other, portal, table.distanceBetween(portal, other));
    } else if (entry < portal) {
      const first = this.distanceTo(table.firstCellOf(entry), table.firstCellOf(portal), flood);
      if (first < FAR) table.tryWaysThrough(portal, entry, first);
    }
  }

  /** The distance from the source to an earlier portal, by way of a cell beside it that the flood has reached. */
  private distanceTo(cell: u32, source: u32, flood: DistanceMap): u32 {
    const steps = this.steps;
    let least = FAR;
    this.table.domain.listSteps(cell, ENTERING, steps);
    for (let index: u32 = 0; index < steps.length; index++) {
      const neighbour = steps.nodeAt(index);
      if (flood.at(neighbour) < FAR && (flood.at(neighbour) || neighbour === source))
        least = min(least, flood.at(neighbour) + toUnits(steps.costAt(index), this.table.scale));
    }
    return least;
  }
}
