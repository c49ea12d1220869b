// What a fleet remembers so that its full distance tables need not be saved.
//
// A table is filled lazily, and stays in use for some ticks after an edit. So its outer rings may have been filled on other
// revisions of the graph than its inner ones. Each table notes how far it had got at each edit, and this class keeps the rows that
// those edits replaced. Loading takes the graph back through them, and fills the tables again in the same stages.

import { List } from '../../core/list';
import { StepList } from '../../domains/step-list';
import { AgentGraph } from '../common/agent-graph';
import { Archive } from '../common/archive';
import { DistanceTable } from '../common/distance-table';
import { syncWithMap } from '../common/graph-syncing';
import { RowLog } from '../common/row-log';

/** A table restarts at once if it is older than this many revisions, or if they have replaced every row twice over. */
const MAX_REVISIONS: u32 = 256;
const MAX_ROWS_PER_VERTEX: u32 = 2;

@unmanaged
@final
export class TableHistory {
  private graph: AgentGraph;
  /** All full tables. Those without references are not in use. */
  private tables: List<DistanceTable>;
  /** The rows of predecessors that each of the last `count` revisions replaced, with the oldest first. Spare logs follow. */
  private logs: List<RowLog>;
  private count: u32;

  static create(graph: AgentGraph, tables: List<DistanceTable>): TableHistory {
    const history = graph.scope.make<TableHistory>();
    history.graph = graph;
    history.tables = tables;
    history.logs = graph.scope.list<RowLog>();
    return history;
  }

  /** Applies the map's edits to the graph. Returns whether it changed. */
  syncGraph(): bool {
    const graph = this.graph;
    if (graph.isInSync) return false;
    // The next log is made first, since running out of memory later must not lose this revision.
    const log = this.logAt(this.count);
    for (let index: u32 = 0; index < this.tables.length; index++) this.tables.at(index).stages.reserve(this.count + 1);
    log.clear();
    log.cheapestStep = graph.cheapestStep;
    if (!syncWithMap(graph, log)) return false;
    this.count++;
    for (let index: u32 = 0; index < this.tables.length; index++)
      if (this.tables.at(index).referenceCount) this.tables.at(index).endStage();
    this.forgetOldest();
    return true;
  }

  /** Call it after the tables have been saved or loaded. Loading fills them. */
  transfer(archive: Archive): void {
    const needed = this.longestHistory;
    if (archive.isLoading) this.count = needed;
    archive.check(needed <= MAX_REVISIONS);
    for (let index = this.count - needed; index < this.count; index++) {
      const log = this.logAt(index);
      log.cheapestStep = archive.cost(log.cheapestStep);
      log.transfer(archive);
    }
    if (archive.isLoading) this.replay();
  }

  private logAt(index: u32): RowLog {
    while (this.logs.length <= index) this.logs.push(RowLog.create(this.graph.scope));
    return this.logs.at(index);
  }

  private get longestHistory(): u32 {
    let longest: u32 = 0;
    for (let index: u32 = 0; index < this.tables.length; index++)
      if (this.tables.at(index).referenceCount) longest = max(longest, this.tables.at(index).stages.length);
    return longest;
  }

  private forgetOldest(): void {
    const logs = this.logs;
    let kept: u32 = 0;
    for (let rows: u32 = 0, needed = min(this.longestHistory, MAX_REVISIONS); kept < needed; kept++) {
      rows += logs.at(this.count - kept - 1).vertices.length;
      if (rows > MAX_ROWS_PER_VERTEX * this.graph.count) break;
    }
    for (let index: u32 = 0; index < this.tables.length; index++) {
      const table = this.tables.at(index);
      if (table.referenceCount && table.stages.length > kept) table.restart(table.goal);
    }
    const dropped = this.count - kept;
    for (let index: u32 = 0; index < dropped; index++) logs.at(index).release();
    for (let index: u32 = 0; index < kept; index++) logs.swap(index, index + dropped);
    this.count = kept;
  }

  private replay(): void {
    const graph = this.graph;
    const predecessors = graph.predecessors;
    const row = StepList.within(graph.scope);
    // The log that takes revision `index` forward again is at `count + index`.
    for (let index = this.count; index; index--) {
      this.logAt(this.count + index - 1).copySameRows(this.logs.at(index - 1), predecessors);
      this.logs.at(index - 1).writeTo(predecessors, row);
    }
    for (let index: u32 = 0; index < this.count; index++) {
      this.refillTables(this.count - index, this.logs.at(index).cheapestStep);
      this.logs.at(this.count + index).writeTo(predecessors, row);
      this.logs.at(this.count + index).release();
    }
    this.refillTables(0, graph.cheapestStep);
  }

  private refillTables(age: u32, cheapestStep: f64): void {
    for (let index: u32 = 0; index < this.tables.length; index++) this.tables.at(index).refill(age, cheapestStep);
  }
}
