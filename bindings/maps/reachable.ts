// Movement ranges: everything that a unit can reach within a cost, from one search.
import { checkNumber, checkOptions } from '../checks.js';
import { WayfastError } from '../errors.js';
import { viewOfMap } from '../planner/planner.js';
import { lifetimeOf } from '../query/finder.js';
import { type NodeNames, setQuery } from '../query/node-view.js';
import { toPath } from '../query/outcome.js';
import { readOptions } from '../query/query-options.js';
import { withRules } from '../query/step-cost.js';
import { Status } from '../runtime/generated/enums.js';
import { pointQueriesModule } from '../runtime/generated/point-queries.js';
import type { NodeMap, Path, Query } from '../types.js';

/** After this many look-ups, building a table of the nodes takes less time than going on scanning their list. */
const MAX_SCANS = 48;
/** The most entries of a `Map` in V8. The points alone then take about a gigabyte of the heap. */
const MAX_POINTS = 2 ** 24;

/** The options of `findReachable`. */
export interface ReachableOptions<P, U> extends Pick<Query<P>, 'avoid' | 'stepCost'> {
  /** The most that a path may cost, such as a unit's movement points. */
  maxCost: number;
  /** The size and terrain costs of the unit. */
  unit?: U;
}

/** The result of `findReachable`. It is a snapshot: later edits and queries do not change it. */
export interface Reachable<P> {
  /** The points in range, with the cheapest first. There are none if the start is blocked. */
  points: P[];
  /** The cost of getting to each of `points`. */
  costs: Float64Array;
  /** Returns the cost of getting to a point. It is Infinity outside the range, and outside the map. */
  costAt(at: P): number;
  /** Returns a cheapest path to a point. Outside the range it has the status `'none'`. */
  pathTo(at: P): Path<P>;
}

/**
 * `tree` has the nodes in the order of their costs, and then the parent of each on a cheapest path. The result refers to nothing in the
 * arena, so keeping it keeps no map alive.
 */
function createRange<P>(names: NodeNames<P>, tree: Uint32Array, costs: Float64Array): Reachable<P> {
  const count = tree.length >> 1;
  let indexes: Map<number, number> | undefined;
  let scans = 0;
  const indexOf = (at: P): number => {
    const node = names.findNode(at, 'at');
    // Every parent is also in the first half.
    if (scans++ < MAX_SCANS) return tree.indexOf(node);
    indexes ??= new Map(Array.from(tree.subarray(0, count), (own, index) => [own, index]));
    return indexes.get(node) ?? -1;
  };
  const costAt = (at: P): number => costs[indexOf(at)] ?? Infinity;
  const pathTo = (at: P): Path<P> => {
    const last = indexOf(at);
    if (last < 0)
      return toPath({ status: count ? Status.Limit : Status.StartBlocked, cost: Infinity, expanded: 0 }, []);
    const points: P[] = [];
    // A parent comes before its child in the list, so one pass backwards finds them all.
    for (let index = last, wanted = tree[last]; index >= 0; index--) {
      if (tree[index] !== wanted) continue;
      points.push(names.pointsOf(tree, index, index + 1)[0]);
      wanted = tree[count + index];
    }
    return toPath({ status: Status.Found, cost: costs[last], expanded: 0 }, points.reverse());
  };
  // The functions are not enumerable, so a range can be cloned and compared as plain data.
  const range = { points: names.pointsOf(tree, 0, count), costs } as Reachable<P>;
  Object.defineProperty(range, 'costAt', { value: costAt, configurable: true });
  return Object.defineProperty(range, 'pathTo', { value: pathTo, configurable: true });
}

/**
 * Finds every cell or vertex that can be reached within `maxCost`, such as a unit's movement range in one turn.
 *
 * @example
 * const range = findReachable(grid, { x: 0, y: 0 }, { maxCost: 5, avoid: [{ x: 1, y: 0 }] });
 * console.log(range.points, range.costAt({ x: 2, y: 1 }), range.pathTo({ x: 2, y: 1 }).points);
 */
export function findReachable<P, U>(map: NodeMap<P, U>, from: P, options: ReachableOptions<P, U>): Reachable<P> {
  const { maxCost, unit, avoid, stepCost } = checkOptions('the options', options, [
    'maxCost',
    'unit',
    'avoid',
    'stepCost',
  ]);
  const own = viewOfMap<P>(map);
  const start = own.nodeOf(from, 'from');
  const limit = checkNumber('maxCost', maxCost, 0);
  const rules = readOptions(own, { avoid, stepCost });
  const { arena } = own;
  const wasm = arena.exportsOf(pointQueriesModule);
  const lifetime = lifetimeOf(map);
  // Other queries from within `stepCost` must not free the unit's view.
  const user = stepCost && unit !== undefined ? lifetime.child('task') : undefined;
  const context = arena.takeContext();
  try {
    const view = own.forUnit(unit, user);
    const range = withRules(view, lifetime, context, rules, () => {
      setQuery(view, context, start, [], 0, limit);
      return wasm.findRange(context, MAX_POINTS + 1);
    });
    if (arena.core.listLength(wasm.rangeNodes(range)) > MAX_POINTS)
      throw new WayfastError(
        'LIMIT_EXCEEDED',
        `The range has more than ${MAX_POINTS} points. Lower maxCost, or use createFlowField`,
      );
    const tree = arena.copyList(wasm.rangeTree(context, range));
    return createRange(view.snapshotNames(), tree, arena.copyDoubleList(wasm.rangeCosts(range)));
  } finally {
    arena.returnContext();
    user?.end();
  }
}
