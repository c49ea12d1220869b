import { checkCell, checkChoice, checkOptions } from '../checks.js';
import { Grid, readDiagonals } from '../maps/grid/grid.js';
import { HexGrid } from '../maps/grid/hex-grid.js';
import type { GridOptions, HexGridOptions, Point, Terrain } from '../types.js';
import { checkFunction } from './file-object.js';
import { type Placement, publicPlacement } from './placement.js';
import { closeSteps, drawWalls } from './tiled/cell-walls.js';
import { checkMissingWalls } from './tiled/missing-walls.js';
import { readObjects, type WallShape } from './tiled/objects.js';
import { mapPoints } from './tiled/outlines.js';
import { EMPTY, OUTSIDE, type StackedCells, stackTiles } from './tiled/stacks.js';
import {
  decideStacks,
  type StackedTile,
  terrainsByDecisions,
  terrainsByFunction,
  withEmptyCells,
} from './tiled/terrains.js';
import { outlinesOnCell } from './tiled/tile-shapes.js';
import { openTiled, type TiledFile } from './tiled/tiled-file.js';

/** Beyond this many, the shapes of large tiles would take too much memory. */
const MAX_LARGE_TILES = 2 ** 18;

/** The options of `readTiled`. */
export interface TiledOptions extends GridOptions {
  /**
   * Returns the contents of a tileset or template. `path` is relative to the map's folder. It cannot be asynchronous.
   */
  resolve?(path: string): string | Uint8Array;
  /**
   * The names that mark walls, in any letter case: of layers and groups, of objects, of classes, and of true properties. It
   * replaces the default rules. `[]` says that the map has no walls.
   */
  walls?: readonly string[];
  /** The text or bytes of a `.tiled-project` file, for the default members of classes. */
  project?: string | Uint8Array;
  /** What a cell with no tile at all is. Default: walkable in a finite map, blocked in an infinite one. */
  empty?: 'walkable' | 'blocked';
  /** Chooses the terrain of a cell from its tiles, the lowest layer first. It is not called for a cell with no tile. */
  terrain?(tiles: readonly StackedTile[]): Terrain;
}

/** A `map` from Tiled, whose `kind` is `'grid'` or `'hex'`, with the members of `Placement`. */
export type TiledMap = ({ kind: 'grid'; map: Grid } | { kind: 'hex'; map: HexGrid }) & Placement;

export function isEmptyWalkable(
  { isInfinite }: TiledFile,
  empty: unknown = isInfinite ? 'blocked' : 'walkable',
): boolean {
  return checkChoice('empty', empty, ['walkable', 'blocked']) === 'walkable';
}

/** The hex layout after a shift. Shifting by an odd number of rows or columns swaps odd and even. */
function shiftedLayout(layout: HexGridOptions['layout'], shift: Point): HexGridOptions['layout'] {
  const axis = layout.endsWith('r') ? 'r' : 'q';
  const staysOdd = (axis === 'r' ? shift.y : shift.x) % 2 === 0;
  return `${layout.startsWith('odd') === staysOdd ? 'odd' : 'even'}-${axis}`;
}

/** Stacks the tiles, and lists the collision shapes of the large ones. */
function stackWithLargeShapes(file: TiledFile, listsShapes: boolean): [StackedCells, WallShape[]] {
  const shapes: WallShape[] = [];
  const stacked = stackTiles(file, file.tileLayers, ({ tile, wall: rule, isLarge, layer }, flags) => {
    if (!listsShapes || !rule || !isLarge) return undefined;
    const around = outlinesOnCell(file, tile, flags);
    return (centre) => {
      const outlines = mapPoints(around, ({ x, y }) => ({ x: x + centre.x, y: y + centre.y }));
      if (shapes.push({ rule, outlines, blocksMiddle: true }) <= MAX_LARGE_TILES) return;
      const problem = `over ${MAX_LARGE_TILES} tiles have shapes that reach beyond their cells`;
      throw layer.source.errorAt(problem, undefined, 'LIMIT_EXCEEDED');
    };
  });
  return [stacked, shapes];
}

/** Also returns how many cells each rule has blocked, and how many steps are closed. The command reports those. */
export function readTiledWithWalls(
  data: string | Uint8Array,
  options?: TiledOptions,
): { tiled: ReturnType<typeof readTiled>; blocked: Map<string, number>; closedSteps: number } {
  const keys = ['costs', 'diagonals', 'origin', 'resolve', 'empty', 'terrain', 'walls', 'project'] as const;
  const given = checkOptions('the options', options, keys);
  readDiagonals(given.diagonals);
  const decide = checkFunction('terrain', given.terrain);
  const file = openTiled(data, given);
  const isOpen = isEmptyWalkable(file, given.empty);
  // The user's function replaces the default rules for tiles. It cannot see objects, so the rules for those stay.
  const readsTiles = !decide || given.walls !== undefined;
  const [stacked, shapes] = stackWithLargeShapes(file, readsTiles);
  const objects = readObjects(file);
  for (const { traits, outlines } of objects) if (traits.wall) shapes.push({ rule: traits.wall, outlines: outlines() });
  const decisions = decideStacks(stacked, { walls: readsTiles ? 'small' : 'none', readsCosts: !decide });
  const hasSides = readsTiles && stacked.placed.some(({ closedSides }) => closedSides.length);
  const hasWalls = hasSides || decisions.some(({ rule }) => rule) || shapes.some(({ outlines }) => outlines.length);
  const hasOwnRule = given.walls === undefined && (decide || given.costs !== undefined || given.empty === 'blocked');
  if (!hasWalls && !hasOwnRule) checkMissingWalls(file, given.walls, stacked.placed, objects);

  const walls = drawWalls(file, stacked, shapes);
  const filled = decide ? terrainsByFunction(file, stacked, decide) : terrainsByDecisions(file, decisions);
  const { costs, of } = withEmptyCells(filled, given.costs, isOpen);
  const blocked = new Map<string, number>();
  // A typed array keeps a large map out of the heap, but cannot hold the characters that the user's function may return.
  const cells: Terrain[] | Int32Array = decide || given.costs ? [] : new Int32Array(stacked.cells.length);
  stacked.cells.forEach((stack, index) => {
    const byShape = stack === OUTSIDE ? undefined : walls.rules[walls.covered[index]];
    const rule = decisions[stack].rule ?? byShape ?? (stack === EMPTY && !isOpen ? 'having no tile' : undefined);
    if (rule) blocked.set(rule, (blocked.get(rule) ?? 0) + 1);
    cells[index] = of(byShape || (decide && decisions[stack].rule) ? OUTSIDE : stack);
  });

  const origin = checkCell('origin', given.origin === undefined ? stacked : given.origin);
  const shift = { x: origin.x - stacked.x, y: origin.y - stacked.y };
  const common = { width: stacked.width, height: stacked.height, cells, costs, origin };
  const { layout } = file.projection;
  const names = [...file.tileLayers, ...file.objectLayers].flatMap((layer) => layer.names.at(-1) || []);
  const about = { ...publicPlacement(file.projection, shift), layers: [...new Set(names)] };
  const tiled: ReturnType<typeof readTiled> = layout
    ? { kind: 'hex', map: HexGrid.fromCells({ ...common, layout: shiftedLayout(layout, shift) }), ...about }
    : { kind: 'grid', map: Grid.fromCells({ ...common, diagonals: given.diagonals }), ...about };
  return { tiled, blocked, closedSteps: closeSteps(tiled.map, stacked, walls, hasSides) };
}

/**
 * Reads a Tiled map as a `Grid` or a `HexGrid`. By default, walls are the tiles and shapes that have a property such as
 * `collides`, or a class or a layer with a name such as Walls or Collisions, and the tiles that have collision shapes. A
 * staggered isometric map becomes a `Grid` along the axes of its diamonds.
 *
 * @param data The text or bytes of a `.tmx` or `.tmj` file.
 * @returns The map, functions that convert between its cells and the editor's pixels, and `layers`: the distinct names of
 *   its tile layers and then of its object layers.
 * @throws {WayfastError} `BAD_FILE`, with the file, the line and the cause, and also if no rule finds a wall in a map that
 *   seems to have some. That error has `possibleWalls`, an array of names for the option `walls`. Or `LIMIT_EXCEEDED`.
 * @example
 * const { map, toCell, toWorld } = readTiled(mapText, { resolve: (path) => tilesets[path] });
 * const waypoints = map.findPath(toCell(player), toCell(target)).points.map(toWorld);
 */
export function readTiled(data: string | Uint8Array, options?: TiledOptions): TiledMap & { layers: string[] } {
  return readTiledWithWalls(data, options).tiled;
}
