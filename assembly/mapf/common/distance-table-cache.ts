// Hands out distance tables, and recycles them.
//
// A full table is exact everywhere, which gives agents the most freedom, and all users of its goal share it. But its time and
// memory grow with the map. So on a large map each agent gets a guided table of its own, unless many have the same goal.

import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { AgentGraph } from './agent-graph';
import { Archive } from './archive';
import { CostModel } from './cost-model';
import { DistanceTable } from './distance-table';
import { GuidePathFinder } from './guide-path-finder';

/** On a graph of at most this many vertices, all tables are full. */
export const SMALL_GRAPH: u32 = 1 << 14;
/** On a graph of at most this many vertices, tables are full until they hold this many entries together. */
const MEDIUM_GRAPH: u32 = 1 << 16;
const FLEET_ENTRIES: u64 = 1 << 22;
const PLAN_ENTRIES: u64 = 1 << 26;
/** Filling a table takes about as long as finding one guide path for each this many vertices. */
const VERTICES_PER_GUIDE: u32 = 1 << 14;
const MIN_SHARERS: u32 = 8;

@unmanaged
@final
export class DistanceTableCache {
  private graph: AgentGraph;
  /** For each goal, its full table or null, and the number of its guided tables. */
  private byGoal: List<DistanceTable>;
  private guidedCounts: List<u32>;
  private fullCount: u32;
  /** Every full table that has been made, in use or not. */
  fullTables: List<DistanceTable>;
  private unusedFull: List<DistanceTable>;
  private unusedGuided: List<DistanceTable>;
  /** The working memory of the full tables. It is empty until there is one. */
  private queue: List<u32>;
  finder: GuidePathFinder;
  private countsTicks: bool;

  /** With `countsTicks`, for the optimal solvers, all tables are full. Their distances are in ticks, and costs only break ties. */
  static create(graph: AgentGraph, countsTicks: bool): DistanceTableCache {
    const tableCache = graph.scope.make<DistanceTableCache>();
    tableCache.graph = graph;
    tableCache.countsTicks = countsTicks;
    tableCache.byGoal = graph.scope.list<DistanceTable>(graph.count);
    tableCache.guidedCounts = graph.scope.list<u32>(graph.count);
    tableCache.fullTables = graph.scope.list<DistanceTable>();
    tableCache.unusedFull = graph.scope.list<DistanceTable>();
    tableCache.unusedGuided = graph.scope.list<DistanceTable>();
    tableCache.queue = graph.scope.list<u32>();
    tableCache.finder = GuidePathFinder.create(graph);
    return tableCache;
  }

  /** The size of a full table. */
  get bytesPerVertex(): u32 {
    const costModel = this.graph.costModel;
    if (costModel === CostModel.Uniform) return 2;
    return this.countsTicks ? 10 : costModel === CostModel.Octile ? 4 : 8;
  }

  /** The most full tables that so many agents with so many different goals can get. */
  maxFullCount(agents: u32, goals: u32): u32 {
    const count = this.graph.count;
    if (this.countsTicks || count <= SMALL_GRAPH) return goals;
    return min(goals, <u32>(count <= MEDIUM_GRAPH ? PLAN_ENTRIES / count + 1 : 0) + agents / this.minSharers);
  }

  /** `users` is the number of agents, at different vertices, that the table is for. */
  acquire(goal: u32, users: u32 = 1): DistanceTable {
    const count = this.graph.count;
    const maxEntries = this.graph.followsEdits ? FLEET_ENTRIES : PLAN_ENTRIES;
    const isCheap = count <= SMALL_GRAPH || (count <= MEDIUM_GRAPH && <u64>this.fullCount * count < maxEntries);
    const isShared = exists(this.byGoal.at(goal)) || this.guidedCounts.at(goal) + users > this.minSharers;
    return this.countsTicks || isCheap || isShared ? this.acquireFull(goal) : this.acquireGuided(goal);
  }

  acquireFull(goal: u32): DistanceTable {
    let table = this.byGoal.at(goal);
    if (!exists(table)) {
      const unused = this.unusedFull;
      if (!unused.length) {
        unused.reserve(1);
        this.queue.resize(2 * (this.graph.count + 1));
        this.fullTables.push(DistanceTable.createFull(this.graph, this.queue, this.countsTicks));
        unused.push(this.fullTables.last);
      }
      table = unused.pop();
      table.restart(goal);
      this.byGoal.set(goal, table);
      this.fullCount++;
    }
    table.referenceCount++;
    return table;
  }

  acquireGuided(goal: u32): DistanceTable {
    const table = this.unusedGuided.length ? this.unusedGuided.pop() : DistanceTable.createGuided(this.finder);
    table.restart(goal);
    table.referenceCount = 1;
    table.guided.searchesNearGoal = false;
    this.countGuided(goal, 1);
    return table;
  }

  /** Gives a guided table a new goal: see `DistanceTable.moveGoal`. */
  moveGoal(table: DistanceTable, goal: u32, distance: f64): void {
    const old = table.goal;
    table.moveGoal(goal, distance);
    this.countGuided(old, -1);
    this.countGuided(goal, 1);
  }

  /** Drops one reference to a table. It does nothing for a null table. */
  release(table: DistanceTable): void {
    assert(!exists(table) || table.referenceCount > 0);
    if (!exists(table) || --table.referenceCount) return;
    if (table.isGuided) {
      this.countGuided(table.goal, -1);
      this.unusedGuided.push(table);
    } else {
      this.byGoal.set(table.goal, none<DistanceTable>());
      this.fullCount--;
      this.unusedFull.push(table);
    }
  }

  /** Saves a table that is in use. Loading ignores `table`, and returns a new one with one reference. */
  transfer(archive: Archive, table: DistanceTable): DistanceTable {
    const isGuided = archive.flag(exists(table) && table.isGuided);
    const goal = archive.vertex(exists(table) ? table.goal : 0);
    archive.check(isGuided || !exists(this.byGoal.at(goal)));
    if (archive.isLoading) table = isGuided ? this.acquireGuided(goal) : this.acquireFull(goal);
    table.transfer(archive);
    return table;
  }

  private get minSharers(): u32 {
    return max(this.graph.count / VERTICES_PER_GUIDE, MIN_SHARERS);
  }

  private countGuided(goal: u32, change: i32): void {
    this.guidedCounts.set(goal, this.guidedCounts.at(goal) + change);
  }
}
