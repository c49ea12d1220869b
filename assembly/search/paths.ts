// Measuring a path, and reducing it to its corners.

import { List } from '../core/list';
import { exists } from '../core/memory';
import { LEAVING } from '../domains/edge-table';
import { MoveRule } from '../domains/grid/directions';
import { GridLayer } from '../domains/grid/grid-layer';
import { xOf, yOf } from '../domains/space';
import { SearchContext } from './search-context';

/**
 * Returns the cost of the result's path on the current map, and sets `walkableLength`. An illegal step makes it
 * Infinity.
 */
export function measurePath<Space>(context: SearchContext, space: Space): f64 {
  const result = context.result;
  const path = result.path;
  let total: f64 = 0;
  result.walkableLength = 0;
  if (!space.isOpen(path.at(0))) return Infinity;
  while (++result.walkableLength < path.length) {
    const from = path.at(result.walkableLength - 1);
    const to = path.at(result.walkableLength);
    const step = space.stepCost(from, to);
    total += step < Infinity ? context.priceStep(from, to, step) : step;
    if (total === Infinity) break;
  }
  return total;
}

/** A faster `measurePath` for a path that is known to be legal. On a uniform grid it counts straight steps, four at a time. */
export function measureLegalPath(context: SearchContext): f64 {
  const layer = context.query.domain.layer;
  const path = context.result.path;
  if (layer.grid.isHexagonal || context.hasStepCost) return measurePath(context, layer);
  if (!layer.hasEvenCosts) return measureOnTerrain(path, layer);
  const across = i32x4.splat(1);
  const along = i32x4.splat(layer.grid.stride);
  const steps = path.length - 1;
  let straights: u32 = 0;
  path.reserve(steps + 4);
  for (let index: u32 = 0, cells = path.data; index < steps; index += 4, cells += 16) {
    const distances = i32x4.abs(i32x4.sub(v128.load(cells, 4), v128.load(cells)));
    const areStraight = i32x4.bitmask(v128.or(i32x4.eq(distances, across), i32x4.eq(distances, along)));
    straights += popcnt(areStraight & ((1 << min<u32>(steps - index, 4)) - 1));
  }
  return (<f64>straights + <f64>(steps - straights) * layer.grid.diagonalLength) * layer.costs.of(layer.costs.cheapest);
}

/** The same sum as in `measurePath`, with the full look-up only for steps that may have a cost of their own. */
function measureOnTerrain(path: List<u32>, layer: GridLayer): f64 {
  const grid = layer.grid;
  const overrides = grid.overrides;
  // A step to the next row changes the column by at most this much. Anything else is a teleport, or crosses a seam.
  const sideways = <u32>(grid.rule !== MoveRule.Never);
  let total: f64 = 0;
  for (let index: u32 = 1; index < path.length; index++) {
    const from = path.at(index - 1);
    const to = path.at(index);
    const offset = <u32>abs(<i32>(to - from));
    const isTeleport = <u32>(offset !== 1) & <u32>(offset - grid.stride + sideways > 2 * sideways);
    if (isTeleport | overrides.customCosts.first(from, LEAVING)) {
      total += layer.stepCost(from, to);
    } else {
      const length = select<f64>(1, grid.diagonalLength, <u32>(offset === 1) | <u32>(offset === grid.stride));
      total += overrides.extraAt(to) + layer.costs.of(grid.terrain.at(to)) * length;
    }
  }
  return total;
}

/** Whether the path continues in the same direction at `middle`. The end of a teleport always counts as a corner. */
export function isStraight<Space>(space: Space, before: u32, middle: u32, after: u32): bool {
  const teleports = space.teleports;
  if (exists(teleports) && teleports.find(before, middle) | teleports.find(middle, after)) return false;
  const inX = xOf(space, middle) - xOf(space, before);
  const inY = yOf(space, middle) - yOf(space, before);
  const outX = xOf(space, after) - xOf(space, middle);
  const outY = yOf(space, after) - yOf(space, middle);
  return inX * outY === inY * outX && inX * outX + inY * outY > 0;
}

/** A faster `keepCorners` for square grids without teleports, where a corner is a change in the cell offset. */
export function keepCornersOfSteps(path: List<u32>): void {
  if (path.length < 3) return;
  const last = path.end - 4;
  let kept = path.data + 4;
  let before = path.at(0);
  for (let address = kept; address < last; address += 4) {
    const cell = load<u32>(address);
    store<u32>(kept, cell);
    kept += (<u32>(cell - before !== load<u32>(address, 4) - cell)) << 2;
    before = cell;
  }
  store<u32>(kept, load<u32>(last));
  path.end = kept + 4;
}

/** Removes every node at which the path continues in the same direction. */
export function keepCorners<Space>(path: List<u32>, space: Space): void {
  let before = path.at(0);
  let kept: u32 = 1;
  for (let index: u32 = 1; index < path.length; index++) {
    const node = path.at(index);
    let isKept = index + 1 === path.length || !isStraight(space, before, node, path.at(index + 1));
    // Lines take the short way round a map that wraps, so no leg may be the long way.
    if (space instanceof GridLayer)
      isKept = isKept || space.grid.spansHalfPeriod(path.at(kept - 1), path.at(index + 1));
    if (isKept) path.set(kept++, node);
    before = node;
  }
  path.length = kept;
}
