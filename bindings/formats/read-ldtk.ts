// The IntGrid layers of an LDtk project (`.ldtk`) or of one of its levels (`.ldtkl`).

import { checkCell, checkOptions } from '../checks.js';
import { describe, invalid } from '../errors.js';
import { Grid } from '../maps/grid/grid.js';
import type { GridOptions, Point } from '../types.js';
import { checkFunction, FileObject, jsonDocument } from './file-object.js';
import { checkDeclaredSize, type Placement, publicPlacement, rectangles } from './placement.js';

const NAMES_SHOWN = 12;

/** The options of `readLdtk`. */
export interface LdtkOptions extends GridOptions {
  /** Returns the contents of a level that is saved in a file of its own. `path` is relative to the project's folder. */
  resolve?(path: string): string | Uint8Array;
  /** Reads only the level with this name. */
  level?: string;
  /** Reads only the layers with this name. */
  layer?: string;
}

/** One IntGrid layer of one level. Its values are the terrains, so by default the empty cells, 0, are walkable. */
export interface LdtkLayer extends Placement {
  /** The level's name. */
  readonly level: string;
  /** The layer's name. */
  readonly layer: string;
  readonly map: Grid;
}

/** The items with the name `wanted`, or all of them if it is undefined. Throws if there is none. */
function choose<T>(
  option: string,
  wanted: string | undefined,
  items: readonly T[],
  nameOf: (item: T) => string,
): readonly T[] {
  const chosen = items.filter((item) => wanted === undefined || nameOf(item) === wanted);
  if (chosen.length || wanted === undefined) return chosen;
  const names = [...new Set(items.map(nameOf))].map((name) => describe(name));
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  throw invalid(option, `one of ${names.slice(0, NAMES_SHOWN).join(', ')}${more}`, wanted);
}

function readValues(layer: FileObject, width: number, height: number): ArrayLike<number> {
  const isSparse = !layer.has('intGridCsv') && layer.has('intGrid');
  const values = layer.array(isSparse ? 'intGrid' : 'intGridCsv');
  if (!isSparse && values.length !== width * height)
    throw layer.errorAt(`the layer is ${width} x ${height} cells, but has ${values.length} values`, 'intGridCsv');
  checkDeclaredSize(layer, width, height, values.length);
  if (!isSparse) {
    const wrong = values.findIndex((value) => !Number.isSafeInteger(value));
    if (wrong >= 0)
      throw layer.errorAt(`value ${wrong + 1} must be an integer, but is ${describe(values[wrong])}`, 'intGridCsv');
    return values as number[];
  }
  // Before version 0.8 only the filled cells are listed, and their values count from 0.
  const cells = new Int32Array(width * height);
  for (const cell of layer.list('intGrid')) {
    const index = cell.integer('coordId', 0);
    if (index >= cells.length) throw cell.errorAt(`cell ${index} is outside the layer`);
    cells[index] = cell.integer('v', -1) + 1;
  }
  return cells;
}

/** The world position of a level. In a linear layout it has none, and LDtk writes -1, -1. */
function cornerOf(level: FileObject, layout: string): Point {
  const [x, y] = [level.number('worldX', 0), level.number('worldY', 0)];
  return (layout ? layout.startsWith('Linear') : x === -1 && y === -1) ? { x: 0, y: 0 } : { x, y };
}

/**
 * Reads the IntGrid layers of an LDtk project (`.ldtk`) or of one level (`.ldtkl`).
 *
 * @param data The file's text or bytes.
 * @returns A grid for each IntGrid layer of each level, in the order of the file.
 * @throws {WayfastError} `BAD_FILE`, with the line and the cause; `LIMIT_EXCEEDED`; or `INVALID_ARGUMENT` if no level
 *   or layer has the given name.
 * @example
 * const [{ map, toCell, toWorld }] = readLdtk(projectText, { level: 'Level_0', layer: 'Collisions' });
 * const waypoints = map.findPath(toCell(player), toCell(target)).points.map(toWorld);
 */
export function readLdtk(data: string | Uint8Array, options?: LdtkOptions): LdtkLayer[] {
  const known = ['costs', 'diagonals', 'origin', 'resolve', 'level', 'layer'];
  const { resolve, level: levelName, layer: layerName, ...grid } = checkOptions('the options', options, known);
  checkFunction('resolve', resolve);
  const origin = checkCell('origin', grid.origin ?? { x: 0, y: 0 });
  const root = FileObject.read(data, jsonDocument);
  const levels = root.has('layerInstances')
    ? [{ level: root, layout: '' }]
    : [root, ...root.list('worlds')].flatMap((world) =>
        world.list('levels').map((level) => ({ level, layout: world.text('worldLayout', '') })),
      );
  if (!levels.length) throw root.errorAt('there are no levels, so this is not an LDtk project');

  const layers = choose('level', levelName, levels, ({ level }) => level.text('identifier')).flatMap(
    ({ level, layout }) => {
      const isExternal = !level.has('layerInstances') && level.has('externalRelPath');
      const whole = isExternal ? level.open('externalRelPath', resolve, jsonDocument) : level;
      if (!whole.has('layerInstances')) throw whole.errorAt('the level has no layerInstances');
      const intGrids = whole.list('layerInstances').filter((layer) => layer.text('__type') === 'IntGrid');
      return intGrids.map((layer) => ({ level, layer, corner: cornerOf(level, layout) }));
    },
  );
  if (!layers.length) throw root.errorAt('there is no IntGrid layer');

  return choose('layer', layerName, layers, ({ layer }) => layer.text('__identifier')).map(
    ({ level, layer, corner }) => {
      const [width, height, side] = ['__cWid', '__cHei', '__gridSize'].map((key) => layer.integer(key, 1));
      const [x, y] = ['X', 'Y'].map((axis) =>
        layer.number(`__pxTotalOffset${axis}`, layer.number(`pxOffset${axis}`, 0)),
      );
      return {
        level: level.text('identifier'),
        layer: layer.text('__identifier'),
        map: Grid.fromCells({ ...grid, width, height, cells: readValues(layer, width, height) }),
        ...publicPlacement(rectangles(side, side, { x: corner.x + x, y: corner.y + y }), origin),
      };
    },
  );
}
