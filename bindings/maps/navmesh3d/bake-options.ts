// The options of a bake, and the sizes that follow from them.

import { cosine } from '../../angles.js';
import { checkChoice, checkOptions } from '../../checks.js';
import { invalid } from '../../errors.js';
import { TILE_CELLS, TILE_UNITS } from '../../runtime/generated/constants.js';

/** The options of `NavMesh3D.bake`. All lengths are in world units, never in voxels. */
export interface BakeOptions {
  /** How far paths keep from walls and ledges. Default 0.4. */
  agentRadius?: number;
  /** The headroom that an agent needs. Default 1.8. */
  agentHeight?: number;
  /** The tallest step. Default 0.5, or a third of `agentHeight` if that is less. */
  maxClimb?: number;
  /** The steepest walkable slope, in degrees. Default 45. */
  maxSlope?: number;
  /** The width of a voxel. Default half the radius. Halving it makes a bake take four times as long. */
  cellSize?: number;
  /** How closely the mesh follows the heights of the ground. Default half of `cellSize`. */
  cellHeight?: number;
  /** The axis that points up. Default 'y'. */
  up?: 'y' | 'z';
  /** Generates one-way links for drops of at most this height. Paths report them with the id -1. Default: none. */
  maxDrop?: number;
  /** Generates links for jumps over gaps of at most this width. Paths report them with the id -2. Default: none. */
  maxJump?: number;
}

export type BakeSettings = Readonly<Required<BakeOptions>>;

/** What a 3D mesh needs to know about its ground, however that was made. Saved meshes hold it. */
export interface MeshScale {
  readonly up: 'y' | 'z';
  /** The length of a lattice unit. */
  readonly unit: number;
  readonly agentRadius: number;
  readonly agentHeight: number;
  /** How far sideways a point may be from its ground. */
  readonly reach: number;
  /** The largest difference in height across a seam. */
  readonly joinHeight: number;
  /** How far a path may be from the mesh's surface, and how far that may be from the real ground. */
  readonly pathError: number;
  readonly groundError: number;
}

/** The cells around a tile are baked with it, so a wide border makes a bake slow. */
const MAX_BORDER = 256;
const MIN_LENGTH = 1e-9;
const MAX_LENGTH = 1e9;

export const BAKE_OPTION_KEYS: readonly string[] =
  'agentRadius agentHeight maxClimb maxSlope cellSize cellHeight up maxDrop maxJump'.split(' ');

export function checkLength(name: string, value: unknown, mayBeZero: boolean): number {
  if (typeof value === 'number' && value <= MAX_LENGTH && value >= (mayBeZero ? 0 : MIN_LENGTH)) return value;
  throw invalid(name, `a length from ${mayBeZero ? 0 : MIN_LENGTH} to ${MAX_LENGTH}`, value);
}

export function checkUp(up: unknown = 'y'): 'y' | 'z' {
  return checkChoice('up', up, ['y', 'z']);
}

/** The smallest power of two that is not below a positive number. */
export function powerOfTwoAbove(value: number): number {
  let power = 1;
  while (power < value) power *= 2;
  while (power / 2 >= value) power /= 2;
  return power;
}

/** Rounds up by at most 0.1%, to 11 binary digits. Any position on the lattice is then exact in world units. */
function roundCellSize(size: number): number {
  const step = powerOfTwoAbove(size) / 2 ** 11;
  return Math.ceil(size / step) * step;
}

export function readBakeOptions(options: BakeOptions | undefined): BakeSettings {
  const given = checkOptions('the options', options, BAKE_OPTION_KEYS);
  const { agentRadius = 0.4, agentHeight = 1.8, maxClimb = 0.5, maxSlope = 45, maxDrop = 0, maxJump = 0 } = given;
  checkLength('agentHeight', agentHeight, false);
  const { cellSize = checkLength('agentRadius', agentRadius, true) / 2 || agentHeight / 9 } = given;
  const { cellHeight = Math.min(checkLength('cellSize', cellSize, false) / 2, agentHeight / 4) } = given;
  if (typeof maxSlope !== 'number' || !(maxSlope >= 0 && maxSlope < 90))
    throw invalid('maxSlope', 'an angle in degrees, from 0 to under 90', maxSlope);
  if (checkLength('cellHeight', cellHeight, false) > agentHeight / 2)
    throw invalid('cellHeight', `at most half of agentHeight, which is ${agentHeight}`, cellHeight);
  const settings: BakeSettings = {
    agentRadius: checkLength('agentRadius', agentRadius, true),
    agentHeight,
    // A higher step would lead onto another floor. Such a value comes from a small agent with the default for `maxClimb`.
    maxClimb: Math.min(
      checkLength('maxClimb', maxClimb, true),
      given.maxClimb === undefined ? agentHeight / 3 : agentHeight,
    ),
    maxSlope,
    cellSize: roundCellSize(checkLength('cellSize', cellSize, false)),
    cellHeight,
    up: checkUp(given.up),
    maxDrop: maxDrop === Infinity ? MAX_LENGTH : checkLength('maxDrop', maxDrop, true),
    maxJump: checkLength('maxJump', maxJump, true),
  };
  if (borderOf(settings) > MAX_BORDER) {
    const least = ((cellSize * borderOf(settings)) / (MAX_BORDER - 32)).toPrecision(2);
    throw invalid('cellSize', `at least ${least} for this agentRadius and maxJump`, cellSize, 'LIMIT_EXCEEDED');
  }
  return settings;
}

function radiusInCells({ agentRadius, cellSize }: BakeSettings): number {
  return Math.ceil(agentRadius / cellSize);
}

/** The farthest that the mesh can end from a wall: the radius, the diagonal of the wall's own cell, and what straightening cuts off. */
export function widestMarginOf(settings: BakeSettings): number {
  return (radiusInCells(settings) + 3) * settings.cellSize;
}

/** A link is looked for across the eroded margin on both sides of a gap, and its landing must be eroded correctly. */
export function borderOf(settings: BakeSettings): number {
  const { maxDrop, maxJump, cellSize } = settings;
  const radius = radiusInCells(settings);
  return radius + 2 + (maxDrop || maxJump ? 2 * radius + 7 + Math.ceil(maxJump / cellSize) : 0);
}

/** How far up the unit normal of a walkable face must point. A slope of exactly the limit passes, even with 32-bit corners. */
export function minUpnessOf(maxSlope: number): number {
  return cosine((maxSlope * Math.PI) / 180) * (1 - 1e-5);
}

/** The fields of `BakeSettings` in Wasm. */
export function settingsAsDoubles(settings: BakeSettings): Float64Array {
  const { cellSize, cellHeight, agentHeight, maxClimb, maxSlope, maxDrop, maxJump } = settings;
  const radius = radiusInCells(settings);
  return Float64Array.of(
    cellSize,
    cellHeight,
    radius,
    settings.agentRadius / cellSize,
    agentHeight,
    maxClimb,
    minUpnessOf(maxSlope),
    maxDrop,
    maxJump / cellSize,
    borderOf(settings),
  );
}

export function scaleOfBake({ up, cellSize, cellHeight, agentRadius, agentHeight, maxClimb }: BakeSettings): MeshScale {
  return {
    up,
    unit: (cellSize * TILE_CELLS) / TILE_UNITS,
    agentRadius,
    agentHeight,
    reach: agentRadius + cellSize,
    joinHeight: Math.max(agentHeight / 2, Math.min(maxClimb + cellHeight, 0.9 * agentHeight)),
    pathError: cellHeight / 2,
    groundError: Math.min(Math.max(maxClimb, 2 * cellHeight), agentHeight / 2),
  };
}
