// Saves and loads the exact state of a fleet's solver. Any change to what is passed through the archive, here or in a `transfer`
// method, or to what the values mean, needs a new SOLVER_LAYOUT in bindings/agents/saved-fleet.ts.
//
// Loading needs a new fleet, on a graph that has just been copied from the map.

import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { NONE } from '../common/adjacency-lists';
import { Archive } from '../common/archive';
import { DistanceTable } from '../common/distance-table';
import { transferGraph } from '../common/graph-archive';
import { RowLog } from '../common/row-log';
import { Fleet } from './fleet';

/** `scope` holds the scratch. */
export function transferFleet(fleet: Fleet, archive: Archive, scope: AllocationScope): void {
  const instance = fleet.instance;
  const workDone = archive.cost(instance.graph.workDone);
  // Beyond this, adding work would change nothing, and a tick would never reach its limit.
  archive.check(workDone < 1.0e15);
  instance.random.state = archive.wide(instance.random.state);
  transferGraph(instance.graph, archive, RowLog.create(scope));
  fleet.units.transfer(archive);
  transferTables(fleet, archive, scope);
  fleet.history.transfer(archive);
  fleet.destinations.transfer(archive);
  fleet.deadlocks.transfer(archive);
  fleet.transfer(archive);
  archive.finish();
  instance.graph.workDone = workDone;
}

/** Tables are numbered in the order of their first use, and each follows its first number. */
@unmanaged
@final
class TableNumbers {
  fleet: Fleet;
  archive: Archive;
  /** The entry of each table's address is its number. */
  entries: KeyTable;
  tables: List<DistanceTable>;

  transfer(table: DistanceTable): DistanceTable {
    const archive = this.archive;
    const tables = this.tables;
    const own = exists(table) ? this.entries.entryOf(<u64>changetype<usize>(table)) : NONE;
    const number = archive.belowOrNone(own, tables.length + 1);
    if (number === NONE) return none<DistanceTable>();
    if (number === tables.length) tables.push(this.fleet.instance.tableCache.transfer(archive, table));
    else if (archive.isLoading) tables.at(number).referenceCount++;
    return tables.at(number);
  }
}

function transferTables(fleet: Fleet, archive: Archive, scope: AllocationScope): void {
  const instance = fleet.instance;
  const numbers = scope.make<TableNumbers>();
  numbers.fleet = fleet;
  numbers.archive = archive;
  numbers.entries = KeyTable.create(scope);
  numbers.tables = scope.list<DistanceTable>();
  for (let id: u32 = 0; id < instance.count; id++) {
    const unit = fleet.units.at(id);
    unit.goalTable = numbers.transfer(unit.goalTable);
    if (!exists(unit.goalTable)) continue;
    const table = numbers.transfer(instance.tables.at(id));
    archive.check(exists(table) && !unit.hasLeft && !unit.isHeld);
    instance.tables.set(id, table);
    instance.goals.set(id, table.goal);
  }
}
