import { checkCell, checkInteger } from '../../checks.js';
import { invalid, WayfastError } from '../../errors.js';
import type { Coordinates, FloorPoint, Point, Rect } from '../../types.js';

const MAX_ORIGIN = 2 ** 50;
/** A goal that is farther outside the map than this counts as being this far. */
const MAX_OUTSIDE = 2 ** 24;

/** Inclusive bounds, in Wasm's columns and rows, which count the border. */
export type Bounds = readonly [left: number, top: number, right: number, bottom: number];

/** The cells that a goal covers. See `GoalArea` in assembly/domains/grid/grid-geometry.ts. */
export type GoalArea = readonly [floor: number, ...bounds: Bounds];

export interface GridShape {
  readonly width: number;
  /** The height of one floor. */
  readonly height: number;
  /** 0 for a map whose points have no floor. */
  readonly floors: number;
  /** Bit 0 is set if the map wraps along x, and bit 1 if it wraps along y. */
  readonly wrap: number;
  readonly origin: Point;
}

/** The number of rows of all floors, with a row of border between each two. */
export function rowCountOf({ height, floors }: Pick<GridShape, 'height' | 'floors'>): number {
  return (floors || 1) * (height + 1) - 1;
}

/** Brings a column or a row, counted from 0, onto a side that wraps. `period` is 0 for one that does not. */
function wrapLine(line: number, period: number): number {
  return period ? ((line % period) + period) % period : line;
}

/** Returns the first and the last column or row of a goal. `first` counts from 0, and the result from 1. */
function spanOf(first: number, length: number, period: number): [number, number] {
  const clamp = (line: number): number => Math.min(Math.max(line, -MAX_OUTSIDE), MAX_OUTSIDE);
  if (!period) return [clamp(first + 1), clamp(first + length)];
  const wrapped = wrapLine(first, period);
  return [wrapped + 1, wrapped + Math.min(length, period)];
}

/**
 * Makes a plain `{ x, y }`. In V8 all such literals share one layout, and once any of them has held a fraction, each
 * coordinate is allocated separately. A constructor has a layout of its own, so its integers stay inside the object.
 */
const CellPoint = function (this: { x: number; y: number }, x: number, y: number): void {
  this.x = x;
  this.y = y;
} as unknown as new (
  x: number,
  y: number,
) => Point;
CellPoint.prototype = Object.prototype;

/**
 * Converts between the user's points and cell numbers. Cell numbers include a border of one cell on every side. A frame never
 * changes: `moveOrigin` makes a new one.
 */
export class GridFrame implements GridShape {
  readonly width: number;
  readonly height: number;
  readonly floors: number;
  readonly wrap: number;
  readonly origin: Point;
  readonly stride: number;
  /** The width or the height if the map wraps that way, and otherwise 0. */
  private readonly periodX: number;
  private readonly periodY: number;

  constructor({ width, height, floors, wrap, origin }: GridShape) {
    this.width = width;
    this.height = height;
    this.floors = floors;
    this.wrap = wrap;
    this.origin = Object.freeze(checkCell('origin', origin));
    this.stride = width + 2;
    this.periodX = wrap & 1 && width;
    this.periodY = wrap & 2 && height;
    const farthest = Math.max(Math.abs(this.origin.x), Math.abs(this.origin.y));
    if (farthest > MAX_ORIGIN) throw invalid('origin', 'within 2 ** 50 of zero', farthest, 'LIMIT_EXCEEDED');
  }

  /** Returns 0 for a point outside the map. A point beyond a seam is not outside: it names the cell that it wraps onto. */
  findCell(point: unknown, name: string): number {
    const x = (point as Point | undefined)?.x;
    const y = (point as Point | undefined)?.y;
    if (!Number.isInteger(x) || !Number.isInteger(y)) checkCell(name, point);
    const floor = this.floors && checkInteger(`${name}.floor`, (point as FloorPoint).floor);
    const column = wrapLine((x as number) - this.origin.x, this.periodX);
    const row = wrapLine((y as number) - this.origin.y, this.periodY);
    const isInside = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return isInside && (!floor || (floor > 0 && floor < this.floors))
      ? (floor * (this.height + 1) + row + 1) * this.stride + column + 1
      : 0;
  }

  /** Like `findCell`, but returns -1 outside the map. */
  findNode(point: unknown, name: string): number {
    return this.findCell(point, name) || -1;
  }

  cellOf(point: unknown, name: string): number {
    return (
      this.findCell(point, name) || this.refuse(`${name} (${Object.values(this.copy(point, name)).join(', ')}) is`)
    );
  }

  /** Checks a point, which may lie outside the map, and returns a copy that does not lie beyond a seam. */
  copy(point: unknown, name: string): Point {
    const copy: { x: number; y: number } = checkCell(name, point);
    if (this.periodX) copy.x = wrapLine(copy.x - this.origin.x, this.periodX) + this.origin.x;
    if (this.periodY) copy.y = wrapLine(copy.y - this.origin.y, this.periodY) + this.origin.y;
    return this.floors
      ? Object.assign(copy, { floor: checkInteger(`${name}.floor`, (point as FloorPoint).floor) })
      : copy;
  }

  /** `point` must have been checked. It may lie outside the map, but its floor must exist. */
  goalAreaOf({ x, y, floor = 0 }: Partial<FloorPoint> & Point, width = 1, height = 1): GoalArea {
    const [left, right] = spanOf(x - this.origin.x, width, this.periodX);
    const [top, bottom] = spanOf(y - this.origin.y, height, this.periodY);
    if (floor && !(floor > 0 && floor < this.floors)) this.refuse(`Floor ${floor} is`);
    return [floor, left, top, right, bottom];
  }

  boundsOfCell(cell: number): Bounds {
    const row = Math.floor(cell / this.stride);
    return [cell - row * this.stride, row, cell - row * this.stride, row];
  }

  /** Returns undefined for an area with no cells. */
  boundsOf(area: Rect): Bounds | undefined {
    const corner = this.copy(area, 'area');
    const width = checkInteger('area.width', area.width, 0);
    const height = checkInteger('area.height', area.height, 0);
    if (!width || !height) return undefined;
    const first = this.findCell(corner, '');
    if (!first || corner.x - this.origin.x + width > this.width || corner.y - this.origin.y + height > this.height)
      this.refuse(`The area of ${width} x ${height} at (${Object.values(corner).join(', ')}) reaches`);
    const [left, top] = this.boundsOfCell(first);
    return [left, top, left + width - 1, top + height - 1];
  }

  pointOf(cell: number): Point {
    const row = (cell / this.stride) | 0;
    const x = this.origin.x - 1 + cell - row * this.stride;
    if (!this.floors) return { x, y: this.origin.y - 1 + row };
    const floor = ((row - 1) / (this.height + 1)) | 0;
    return { x, y: this.origin.y - 1 + row - floor * (this.height + 1), floor } as FloorPoint;
  }

  readonly pointsOf = (cells: Uint32Array, first: number, end: number): Point[] => {
    const { stride } = this;
    // The origin's integers may be stored as fractions are. Truncating them keeps that from spreading to `CellPoint`.
    const left = Math.trunc(this.origin.x) - 1;
    const top = Math.trunc(this.origin.y) - 1;
    // Multiplying is several times faster than dividing. Adding half a cell keeps rounding errors from changing the
    // row.
    const perCell = 1 / stride;
    const points = new Array<Point>(end - first);
    if (this.floors) {
      for (let index = first; index < end; index++) points[index - first] = this.pointOf(cells[index] | 0);
      return points;
    }
    for (let index = first; index < end; index++) {
      const cell = cells[index] | 0;
      const row = ((cell + 0.5) * perCell) | 0;
      points[index - first] = new CellPoint(left + cell - row * stride, top + row);
    }
    return points;
  };

  writePoints(cells: Uint32Array, first: number, end: number, out: Coordinates): void {
    const { stride, floors } = this;
    const left = this.origin.x - 1;
    const top = this.origin.y - 1;
    const perCell = 1 / stride;
    const numbers = floors ? 3 : 2;
    for (let index = first, at = 0; index < end && at + numbers <= out.length; index++, at += numbers) {
      const cell = cells[index] | 0;
      const row = ((cell + 0.5) * perCell) | 0;
      const floor = floors && ((row - 1) / (this.height + 1)) | 0;
      out[at] = left + cell - row * stride;
      out[at + 1] = top + row - floor * (this.height + 1);
      if (floors) out[at + 2] = floor;
    }
  }

  private refuse(subject: string): never {
    const { x, y } = this.origin;
    const extent = `x must be from ${x} to ${x + this.width - 1} and y from ${y} to ${y + this.height - 1}`;
    const floors = this.floors ? `, on a floor from 0 to ${this.floors - 1}` : '';
    throw new WayfastError('OUT_OF_BOUNDS', `${subject} outside the map: ${extent}${floors}`);
  }
}
