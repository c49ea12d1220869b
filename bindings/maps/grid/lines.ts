// Straight lines on a grid.
import { checkNumber, checkOptions } from '../../checks.js';
import { invalid, WayfastError } from '../../errors.js';
import { viewOfMap } from '../../planner/planner.js';
import { lifetimeOf } from '../../query/finder.js';
import { readNodes, setQuery } from '../../query/node-view.js';
import { readOptions } from '../../query/query-options.js';
import { checkKind } from '../../query/requirements.js';
import { withRules } from '../../query/step-cost.js';
import type { SearchContext } from '../../runtime/arena.js';
import { anyAngleModule } from '../../runtime/generated/any-angle.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { GridUnit, NodeUse, Path, Point, Query } from '../../types.js';
import type { CellMap } from './cell-map.js';
import type { GridView } from './grid-view.js';

/** The options of `hasLineOfSight` and `smoothPath`. */
export interface LineOptions<P = Point> {
  /** The unit that is to follow the line. */
  unit?: GridUnit;
  /** Cells to treat as blocked for this call only. */
  avoid?: readonly P[];
  /**
   * The line keeps this distance, in cells, from every blocked cell and thin wall. It is measured from the centre of the unit, and
   * may be from 0, the default, to half the unit's size. Hexes have no radius.
   */
  radius?: number;
}

/** The options of `smoothPath`. With `stepCost`, a line pays the surcharge of every step that it crosses. */
export interface SmoothOptions<P = Point> extends LineOptions<P>, Pick<Query<P>, 'stepCost'> {}

const LINE_KEYS = ['unit', 'avoid', 'radius'];

/** The unit's view is kept for as long as `user` lasts. */
function readLineOptions(
  name: string,
  grid: object,
  kinds: readonly NodeUse[],
  { unit, radius = 0 }: LineOptions,
  user?: Lifetime,
): { view: GridView; radius: number } {
  const own = viewOfMap<Point>(grid);
  checkKind(name, own, kinds);
  const view = own.forUnit(unit, user) as GridView;
  const largest = (unit?.size ?? 1) / 2;
  if (checkNumber('radius', radius, 0) > largest)
    throw invalid('radius', `at most ${largest}, half the unit's size`, radius);
  if (radius) checkKind('radius', own, ['grid']);
  return { view, radius };
}

/**
 * Whether a unit can move in a straight line from the centre of one cell to the centre of another. The grid's diagonal
 * rule and thin walls apply. A line that runs exactly between two hexes is clear if either of them is.
 */
export function hasLineOfSight<P extends Point>(
  grid: CellMap<P, GridUnit, 'grid' | 'hex'>,
  from: NoInfer<P>,
  to: NoInfer<P>,
  options?: LineOptions<NoInfer<P>>,
): boolean {
  const checked = checkOptions('the options', options, LINE_KEYS);
  const { view, radius } = readLineOptions('hasLineOfSight', grid, ['grid', 'hex'], checked);
  const { avoid = [] } = checked;
  const first = view.nodeOf(from, 'from');
  const last = view.nodeOf(to, 'to');
  const wasm = view.arena.exportsOf(anyAngleModule);
  return view.whileBlocked(
    readNodes(view, avoid, 'avoid'),
    () => wasm.isLineClear(view.layer, first, last, radius) === 1,
  );
}

/**
 * Returns a copy of a grid path with its zigzags replaced by straight lines, wherever that costs no more.
 *
 * Pass the same `unit`, `avoid` and `stepCost` that you found the path with. With a `radius`, each step that cuts a
 * corner first becomes two straight steps, which may raise the cost.
 *
 * @throws `INVALID_ARGUMENT` if the unit cannot walk the given path, or if the path squeezes between two corners and there is a
 * `radius`.
 * @example
 * const smooth = smoothPath(grid, grid.findPath({ x: 0, y: 0 }, { x: 9, y: 4 }));
 */
export function smoothPath<P extends Point>(
  grid: CellMap<P, GridUnit, 'grid'>,
  path: Path<NoInfer<P>>,
  options?: SmoothOptions<NoInfer<P>>,
): Path<P> {
  const checked = checkOptions('the options', options, [...LINE_KEYS, 'stepCost']);
  const { unit, avoid, stepCost } = checked;
  const { arena } = viewOfMap<Point>(grid);
  const lifetime = lifetimeOf(grid);
  // Other queries from within `stepCost` must not free the unit's view.
  const user = stepCost && unit !== undefined ? lifetime.child('task') : undefined;
  const context = arena.takeContext();
  try {
    const { view, radius } = readLineOptions('smoothPath', grid, ['grid'], checked, user);
    const rules = readOptions(view, { avoid, stepCost });
    if (!Array.isArray(path?.points) || !['number', 'undefined'].includes(typeof path.cost))
      throw invalid('path', 'a path from findPath', path);
    const nodes = readNodes(view, path.points, 'path.points');
    if (!nodes.length) return { ...path, points: [] };
    setQuery(view, context, nodes[0]);
    arena.writePath(context, nodes);
    const cost = withRules(view, lifetime, context, rules, () => pullString(view, context, path.points, radius));
    // A line and the steps along it may differ in the last digit.
    const isSame = cost > path.cost && cost <= path.cost * (1 + 1e-10);
    return { ...path, points: arena.readPath(context, view.pointsOf) as P[], cost: isSame ? path.cost : cost };
  } finally {
    arena.returnContext();
    user?.end();
  }
}

/** Smooths the context's path, and returns its new cost. `points` are those of the path, for the errors. */
function pullString({ arena }: GridView, context: SearchContext, points: readonly Point[], radius: number): number {
  const wasm = arena.exportsOf(anyAngleModule);
  const refuse = (problem: string, index: number): never => {
    const { x, y } = points[index];
    throw new WayfastError('INVALID_ARGUMENT', `${problem}: it cannot get to points[${index}], (${x}, ${y})`);
  };
  const checkWalkable = (cost: number): number =>
    cost < Infinity ? cost : refuse('The path cannot be walked by this unit', arena.core.walkableLength(context));
  if (radius) {
    wasm.measureLegs(context);
    checkWalkable(arena.costIn(context));
    const stuckAt = wasm.widenPath(context, radius);
    if (stuckAt) refuse('The path squeezes between two corners, where a unit with a radius does not fit', stuckAt);
  }
  return checkWalkable(wasm.pullStringFor(context, radius));
}
