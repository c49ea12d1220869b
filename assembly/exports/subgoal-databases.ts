// kNN LRTA* and HCDPS: their databases, their navigators and their search for a whole path.

import { PathWindow } from '../algorithms/realtime/path-window';
import { SubgoalDatabase } from '../algorithms/realtime/subgoal-database';
import { SubgoalDatabaseBuilder } from '../algorithms/realtime/subgoal-database-builder';
import { SubgoalPathSearch } from '../algorithms/realtime/subgoal-path-search';
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Domain } from '../domains/domain';
import { beginSearch } from '../search/per-domain';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export { createScope, disposeScope } from '../core/scope-exports';

export function createDatabase(scope: AllocationScope, domain: Domain): SubgoalDatabase {
  const database = scope.make<SubgoalDatabase>();
  database.domain = domain;
  database.words = scope.list<u32>();
  return database;
}

export function databaseWords(database: SubgoalDatabase): List<u32> {
  return database.words;
}

export function isDatabaseValid(database: SubgoalDatabase): bool {
  return database.isValid();
}

export function createBuilder(
  scope: AllocationScope,
  database: SubgoalDatabase,
  hasRegions: bool,
): SubgoalDatabaseBuilder {
  return SubgoalDatabaseBuilder.create(scope, database, hasRegions);
}

export function stepBuilder(builder: SubgoalDatabaseBuilder, work: f64): f64 {
  return builder.step(work);
}

export function builderBytes(builder: SubgoalDatabaseBuilder): f64 {
  return builder.bytes;
}

export function createNavigator(scope: AllocationScope, domain: Domain): PathWindow {
  return PathWindow.create(scope, domain);
}

export function beginTrip(navigator: PathWindow): void {
  navigator.beginTrip();
}

export function nextMove(navigator: PathWindow, database: SubgoalDatabase, here: u32, goal: u32): i32 {
  return navigator.next(database, here, goal);
}

export function expandedByNavigator(navigator: PathWindow): f64 {
  return navigator.expanded;
}

export function beginPathSearch(context: SearchContext, database: SubgoalDatabase): SubgoalPathSearch {
  const search = beginSearch<SubgoalPathSearch>(context);
  search.database = database;
  return search;
}

export function stepPathSearch(search: SubgoalPathSearch, work: u32): Status {
  return search.step(work);
}
