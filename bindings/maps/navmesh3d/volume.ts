// Obstacles and areas of a 3D mesh.

import { checkArray, checkNumber, checkOptions } from '../../checks.js';
import { invalid, WayfastError } from '../../errors.js';
import { boxOf } from '../../plane.js';
import { BRUSH_REACH, TILE_UNITS } from '../../runtime/generated/constants.js';
import type { Pointer } from '../../runtime/module.js';
import type { MeshScale } from './bake-options.js';
import type { Point3 } from './geometry.js';
import { type InnerPoint, readPoint } from './geometry-input.js';
import type { TileRange } from './tile.js';

/**
 * The shape of an obstacle or an area in 3D: a polygon that is extruded upwards. It affects only the floors that it
 * touches.
 */
export interface Volume {
  /** The corners of the polygon, from 3 to 256 of them. */
  points: readonly Point3[];
  /** How far the volume reaches above its lowest point. Infinity reaches every floor above. */
  height: number;
}

/** A checked volume. It is an area if it has a cost, and otherwise an obstacle. */
export interface Prism {
  readonly points: readonly InnerPoint[];
  readonly height: number;
  readonly cost?: number;
}

/** The crossings of a polygon with itself grow with the square of this. */
const MAX_VOLUME_POINTS = 256;
/** Infinity is stored as this, since JSON cannot hold it. */
const MAX_HEIGHT = 1e18;
/** An obstacle is grown by at least this many lattice units, so that no gap is left between two that abut. */
const MIN_GROWTH = 4;

export function readVolume(volume: Volume, up: 'y' | 'z'): Prism {
  if (Array.isArray(volume)) throw invalid('the volume', 'an object such as { points, height }', volume);
  const { points: given, height } = checkOptions('the volume', volume, ['points', 'height']);
  const expected = 'an array of at least 3 points';
  if (checkArray('points', given, expected).length < 3) throw invalid('points', expected, given);
  const { length } = given as Point3[];
  if (length > MAX_VOLUME_POINTS)
    throw invalid('points.length', `at most ${MAX_VOLUME_POINTS}`, length, 'LIMIT_EXCEEDED');
  const points = [...(given as Point3[])].map((point, index) => readPoint(`points[${index}]`, point, up));
  const [{ x, y }] = points;
  const other = points.find((point) => point.x !== x || point.y !== y);
  if (!other || points.every((point) => (other.x - x) * (point.y - y) === (other.y - y) * (point.x - x)))
    throw new WayfastError(
      'INVALID_ARGUMENT',
      `points must enclose some area as seen from above, but they lie on a line. On this mesh ${up} is up`,
    );
  return { points, height: Math.min(checkNumber('height', height, 0), MAX_HEIGHT) };
}

/** Where a volume has an effect. */
export interface Footprint {
  readonly tiles: TileRange;
  readonly low: number;
  readonly high: number;
}

/** A volume that is part of a mesh. */
export interface PlacedVolume extends Footprint {
  readonly prism: Prism;
  readonly pointer: Pointer<'Volume'>;
}

interface VolumeForWasm extends Footprint {
  /** The fields of a `Volume` in Wasm, and then its points. */
  readonly doubles: readonly number[];
  readonly pointCount: number;
}

/**
 * The mesh's heights are approximate, so ground a little below the prism counts as touched. Ground at its very top does not, so that
 * a pillar does not block the floor that it carries.
 */
export function footprintOf(
  { points: all, height, cost }: Prism,
  { unit, agentRadius, groundError }: MeshScale,
): VolumeForWasm {
  const points = all.filter(({ x, y }, index) => x !== all.at(index - 1)?.x || y !== all.at(index - 1)?.y);
  const base = all.reduce((least, { z }) => Math.min(least, z), Infinity);
  const [low, high] = [base - groundError, base + Math.max(height - groundError / 2, groundError)];
  const radius = cost ? 0 : Math.max(agentRadius, MIN_GROWTH * unit);
  const { left, bottom, right, top } = boxOf([points]);
  const tileOf = (position: number, side: number): number =>
    Math.floor((position + side * (BRUSH_REACH * radius + unit)) / (unit * TILE_UNITS));
  const doubles = [cost ?? Infinity, radius, low, high, left, bottom, right, top, points.length];
  for (const { x, y } of points) doubles.push(x, y);
  const tiles = { left: tileOf(left, -1), bottom: tileOf(bottom, -1), right: tileOf(right, 1), top: tileOf(top, 1) };
  return { tiles, low, high, doubles, pointCount: points.length };
}
