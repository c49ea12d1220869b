import { checkCell, checkChoice, checkInteger, checkOptions } from '../../checks.js';
import { invalid } from '../../errors.js';
import { shareIdentity } from '../../identity.js';
import { MoveRule } from '../../runtime/generated/enums.js';
import type { GridUnit, HexGridOptions, Point, Terrain } from '../../types.js';
import { allocateGrid, CellMap, storeOf } from './cell-map.js';
import { gridDataOf } from './grid-data.js';
import { readCells, readMatrix, readRows } from './grid-input.js';
import type { GridStore } from './grid-store.js';
import { loadGrid } from './saved-grid.js';
import type { CellBuffer } from './terrain.js';

const LAYOUTS = ['odd-r', 'even-r', 'odd-q', 'even-q'] as const;
const OPTIONS: readonly string[] = ['costs', 'layout', 'origin', 'wrap'];

/** 'odd' and 'even' refer to the user's coordinates, but Wasm numbers the first row and column 1. */
function ruleFor(layout: HexGridOptions['layout'], origin: Point): MoveRule {
  const shiftsRows = layout.endsWith('r');
  const firstIsOdd = (shiftsRows ? origin.y : origin.x) % 2 !== 0;
  const firstIsShifted = firstIsOdd === layout.startsWith('odd');
  if (shiftsRows) return firstIsShifted ? MoveRule.OddRows : MoveRule.EvenRows;
  return firstIsShifted ? MoveRule.OddColumns : MoveRule.EvenColumns;
}

/** How far a line of hexes is shifted in axial coordinates. `line` is a row or a column, whichever the layout shifts. */
function axialShiftOf({ rule, frame }: GridStore, line: number): number {
  const first = rule < MoveRule.EvenColumns ? frame.origin.y : frame.origin.x;
  const shiftsOddLines = (first % 2 !== 0) === (rule === MoveRule.OddRows || rule === MoveRule.OddColumns);
  return shiftsOddLines ? Math.floor(line / 2) : Math.ceil(line / 2);
}

/** The distance between the hexes of a shifted row or column, and that between two such lines. */
function spacingOf(size: number): [number, number] {
  if (!Number.isFinite(size) || size <= 0) throw invalid('size', 'a finite number above 0', size);
  return [Math.sqrt(3) * size, 1.5 * size];
}

/** Rounds axial coordinates. With s = -q - r, the one of the three that rounding moves most is worked out from the other two. */
function nearestHex(exactQ: number, exactR: number): { q: number; r: number } {
  const exact = [exactQ, exactR, -exactQ - exactR];
  // Adding 0 turns -0 into 0.
  const [q, r, s] = exact.map((value) => Math.round(value) + 0);
  const [errorQ, errorR, errorS] = exact.map((value) => Math.abs(Math.round(value) - value));
  if (errorQ > errorR && errorQ > errorS) return { q: 0 - r - s, r };
  return errorR > errorS ? { q, r: 0 - q - s } : { q, r };
}

/** A map of hexes in offset coordinates. A step costs as much as the terrain that it enters. */
export class HexGrid extends CellMap<Point, Pick<GridUnit, 'costs' | 'ignoreTags'>, 'hex'> {
  /**
   * Creates a hex grid from text, with a string for each row and a character for each cell. By default, `'.'` and `'0'`
   * are walkable.
   *
   * @throws `INVALID_ARGUMENT` if the rows differ in length or `layout` is missing.
   * @example
   * const board = HexGrid.fromRows(['..#.', '....'], { layout: 'odd-r' });
   */
  static fromRows(rows: readonly string[], options: HexGridOptions): HexGrid {
    return HexGrid.of(readRows(rows), checkOptions('the options', options, OPTIONS));
  }

  /** Creates a hex grid from a copy of `matrix`, where `matrix[y][x]` is a cell's terrain. */
  static fromMatrix(matrix: readonly ArrayLike<Terrain>[], options: HexGridOptions): HexGrid {
    return HexGrid.of(readMatrix(matrix), checkOptions('the options', options, OPTIONS));
  }

  /** Creates a hex grid from a copy of a flat array, where `cells[y * width + x]` is a cell's terrain. */
  static fromCells(options: HexGridOptions & { width: number; height: number; cells: ArrayLike<Terrain> }): HexGrid {
    const checked = checkOptions('the options', options, [...OPTIONS, 'width', 'height', 'cells']);
    return HexGrid.of(readCells(checked), checked);
  }

  /**
   * Creates a hex grid from the bytes of `save`.
   *
   * @throws `BAD_SAVE` if they are damaged, or hold anything but a HexGrid.
   */
  static load(bytes: Uint8Array | ArrayBuffer): HexGrid {
    return loadGrid('HexGrid', bytes, (data) => new HexGrid(allocateGrid(data)));
  }

  private static of(cells: CellBuffer, options: Partial<HexGridOptions>): HexGrid {
    const { layout, origin = { x: 0, y: 0 } } = options;
    const rule = ruleFor(checkChoice('layout', layout, LAYOUTS), checkCell('origin', origin));
    return new HexGrid(allocateGrid(gridDataOf(cells, rule, options)));
  }

  /** Converts a point, which may lie outside the map, to axial coordinates. The point (0, 0) has q = 0 and r = 0. */
  toAxial(at: Point): { q: number; r: number } {
    const store = storeOf(this);
    const { x, y } = checkCell('at', at);
    if (store.rule < MoveRule.EvenColumns) return { q: x - axialShiftOf(store, y), r: y };
    return { q: x, r: y - axialShiftOf(store, x) };
  }

  /** Converts axial coordinates to a point, which may lie outside the map. */
  fromAxial(at: { q: number; r: number }): Point {
    const store = storeOf(this);
    const [q, r] = [checkInteger('at.q', at?.q), checkInteger('at.r', at.r)];
    if (store.rule < MoveRule.EvenColumns) return { x: q + axialShiftOf(store, r), y: r };
    return { x: q, y: r + axialShiftOf(store, q) };
  }

  /**
   * Returns where to draw the centre of a hex. The centre of the hex (0, 0) is at (0, 0).
   *
   * @param size The distance from the centre of a hex to its corners.
   */
  toPixel(at: Point, size: number): Point {
    const { q, r } = this.toAxial(at);
    const [along, across] = spacingOf(size);
    if (storeOf(this).rule < MoveRule.EvenColumns) return { x: along * (q + r / 2), y: across * r };
    return { x: across * q, y: along * (r + q / 2) };
  }

  /** Returns the hex that is drawn at a position, such as that of a click. The hex may lie outside the map. See `toPixel`. */
  fromPixel(pixel: Point, size: number): Point {
    if (!Number.isFinite(pixel?.x) || !Number.isFinite(pixel.y))
      throw invalid('pixel', 'a point with finite x and y', pixel);
    const [along, across] = spacingOf(size);
    const shiftsRows = storeOf(this).rule < MoveRule.EvenColumns;
    const line = (shiftsRows ? pixel.y : pixel.x) / across;
    const place = (shiftsRows ? pixel.x : pixel.y) / along - line / 2;
    return this.fromAxial(shiftsRows ? nearestHex(place, line) : nearestHex(line, place));
  }
}

shareIdentity(HexGrid, 'HexGrid');
