// Queries that return cells or vertices instead of a path.

import { checkInteger, checkNumber, checkOptions } from '../checks.js';
import { viewOfMap } from '../planner/planner.js';
import { type NodeView, setQuery } from '../query/node-view.js';
import { checkKind } from '../query/requirements.js';
import { below, seededRandom } from '../random.js';
import { CellChoice, Status } from '../runtime/generated/enums.js';
import { pointQueriesModule } from '../runtime/generated/point-queries.js';
import type { Pointer } from '../runtime/module.js';
import type { NodeMap, Point } from '../types.js';
import { listCells } from './grid/goal-areas.js';
import type { GridView } from './grid/grid-view.js';

/** How many random nodes to test for reachability, before falling back to listing all reachable nodes. */
const GUESSES = 64;

/** The nodes within `maxCost` of the start, with their costs. They are valid until the arena's next query. */
function findRange(view: NodeView<unknown>, start: number, maxCost: number): Pointer<'StepList'> {
  setQuery(view, view.arena.context, start, [], 0, maxCost);
  return view.arena.exportsOf(pointQueriesModule).findRange(view.arena.context, view.nodeCount);
}

/**
 * Picks a random cell or vertex that can be reached from `from`. All are equally likely, and the same seed always picks
 * the same one.
 *
 * @returns undefined if `from` is blocked.
 */
export function findRandomReachable<P, U>(
  map: NodeMap<P, U>,
  from: P,
  options: { seed: number; maxCost?: number; unit?: U },
): P | undefined {
  const { seed, maxCost = Infinity, unit } = checkOptions('the options', options, ['seed', 'maxCost', 'unit']);
  const random = seededRandom(checkInteger('seed', seed));
  const view = viewOfMap<P>(map).forUnit(unit);
  const start = view.nodeOf(from, 'from');
  const { arena } = view;
  if (checkNumber('maxCost', maxCost, 0) === Infinity && view.isSymmetric) {
    for (let guess = 0; guess < GUESSES; guess++) {
      const node = Uint32Array.of(below(random, view.nodeCount));
      setQuery(view, arena.context, start, node);
      if (view.checkReachability(arena.context) === Status.Running) return view.pointsOf(node, 0, 1)[0];
    }
  }
  const range = arena.exportsOf(pointQueriesModule).rangeNodes(findRange(view, start, maxCost));
  return arena.readList(range, (nodes, first, end) =>
    first < end ? view.pointOf(nodes[first + below(random, end - first)]) : undefined,
  );
}

/**
 * Finds the cell closest to `at`, in a straight line, on which the unit can stand. On a LayeredGrid it
 * prefers the same floor.
 *
 * @param at A cell, which may be blocked or outside the map.
 * @returns undefined if the unit can stand nowhere.
 */
export function findNearestWalkable<U, P extends Point = Point>(
  map: NodeMap<P, U>,
  at: P,
  options?: { unit?: U },
): P | undefined {
  const { unit } = checkOptions('the options', options, ['unit']);
  const view = viewOfMap<Point>(map).forUnit(unit) as GridView;
  checkKind('findNearestWalkable', view, ['grid', 'hex']);
  const area = view.store.frame.goalAreaOf(view.copyPoint(at, 'at'));
  const [cell] = listCells(view, view.arena.context, [area], 1, Infinity, CellChoice.NearestOpen);
  return cell ? (view.pointOf(cell) as P) : undefined;
}
