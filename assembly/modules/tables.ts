// The heuristics that have tables, and the searches that take them.

import { List } from '../base/list';
import { create } from '../base/memory';
import { Canonical } from '../heuristics/tables/canonical';
import { DeadEnds } from '../heuristics/tables/dead-ends';
import { Gates } from '../heuristics/tables/gates';
import { Guide } from '../heuristics/tables/guide';
import { Landmarks, widthFor } from '../heuristics/tables/landmarks';
import { Table, TableKind } from '../heuristics/tables/table';
import { AnySpace } from '../maps/any-space';
import { GridLayer } from '../maps/grid-layer';
import { beginTabledJumps, stepTabledJumps } from '../planners/symmetry/jps-plus';
import { JumpLanes } from '../planners/symmetry/jump-lanes';
import { beginScannedJumps, prepareJumps, stepScannedJumps } from '../planners/symmetry/jump-point-search';
import { JumpTable } from '../planners/symmetry/jump-table';
import { DIAGONAL } from '../search/legs';
import { Metric } from '../search/metric';
import { Status } from '../search/status';
import { Part, Workspace } from '../search/workspace';

export { beginGuidedAStar, stepGuidedAStar } from '../planners/guided-a-star';

export function createTable(): Table {
  return create<Table>();
}

export function initTable(table: Table, map: usize, isGraph: bool, kind: TableKind, wanted: u32): void {
  table.init(AnySpace.of(map, isGraph), kind, wanted);
}

export function disposeTable(table: Table): void {
  table.dispose();
}

export function tableWords(table: Table): List<u32> {
  return table.words;
}

export function tableBytes(table: Table): f64 {
  return table.bytes;
}

export function buildTable(table: Table, work: i32): f64 {
  if (table.kind <= TableKind.CompressedLandmarks) return changetype<Landmarks>(table).build(work);
  if (table.kind === TableKind.Canonical) return changetype<Canonical>(table).build(work);
  if (table.kind === TableKind.DeadEnd) return changetype<DeadEnds>(table).build(work);
  return changetype<Gates>(table).build(work);
}

/** For any table but that of dead ends, which is not saved. */
export function openTable(table: Table): bool {
  if (!table.hasHeader) return false;
  if (table.kind <= TableKind.CompressedLandmarks) return changetype<Landmarks>(table).open();
  return table.kind === TableKind.Canonical ? changetype<Canonical>(table).open() : changetype<Gates>(table).open();
}

/** For whole landmark tables. */
export function landmarksHold(table: Table): bool {
  return changetype<Landmarks>(table).holdsEverywhere();
}

export function landmarksSurvive(table: Table): bool {
  return changetype<Landmarks>(table).survives();
}

export function canHaveGates(layer: GridLayer): bool {
  return layer.isSymmetric && !layer.teleports.count;
}

/** In bytes. */
export function estimateTable(map: usize, isGraph: bool, kind: TableKind, wanted: u32): f64 {
  const space = AnySpace.of(map, isGraph);
  const nodeCount = <f64>space.nodeCount;
  if (kind <= TableKind.CompressedLandmarks) return 4 * nodeCount * <f64>widthFor(kind, wanted, space.isReversible);
  const pairs = <f64>min(wanted, space.nodeCount) * <f64>min(wanted, space.nodeCount);
  return 4 * (pairs + nodeCount * (kind === TableKind.Canonical ? 4.0 : 1.0));
}

function guideJumps(workspace: Workspace, table: Table): void {
  prepareJumps(workspace, Metric.Natural);
  workspace.part<Guide<GridLayer>>(Part.Heuristic).init(workspace, table, 1, 1, DIAGONAL);
}

export function beginGuidedJps(workspace: Workspace, table: Table, lanes: JumpLanes): void {
  guideJumps(workspace, table);
  beginScannedJumps<Guide<GridLayer>>(workspace, lanes);
}

export function stepGuidedJps(workspace: Workspace, work: u32): Status {
  return stepScannedJumps<Guide<GridLayer>>(workspace, work);
}

export function beginGuidedJpsPlus(workspace: Workspace, table: Table, jumps: JumpTable): void {
  guideJumps(workspace, table);
  beginTabledJumps<Guide<GridLayer>>(workspace, jumps);
}

export function stepGuidedJpsPlus(workspace: Workspace, work: u32): Status {
  return stepTabledJumps<Guide<GridLayer>>(workspace, work);
}
