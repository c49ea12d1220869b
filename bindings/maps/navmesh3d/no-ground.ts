// Explains why a bake has found no walkable ground.

import { WayfastError } from '../../errors.js';
import { type BakeSettings, minUpnessOf } from './bake-options.js';
import { boundsOf, type Triangles } from './geometry-input.js';

/** The area of the triangles that face along an axis, within the slope limit. */
function areaFacing({ positions, indices }: Triangles, axis: number, sign: number, maxSlope: number): number {
  const minUpness = minUpnessOf(maxSlope);
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const step = (corner: number, along: number): number =>
      positions[3 * indices[at + corner] + (along % 3)] - positions[3 * indices[at] + (along % 3)];
    const normal = (along: number): number =>
      step(1, along + 1) * step(2, along + 2) - step(1, along + 2) * step(2, along + 1);
    const length = Math.hypot(normal(0), normal(1), normal(2));
    if (sign * normal(axis) >= minUpness * length) area += length / 2;
  }
  return area;
}

function likelyCause(triangles: Triangles, { up, maxSlope, agentRadius, agentHeight, cellSize }: BakeSettings): string {
  if (!triangles.indices.length) return 'The geometry has no triangles';
  const [axis, otherAxis, otherName] = up === 'y' ? [1, 2, 'z'] : [2, 1, 'y'];
  const floors = areaFacing(triangles, axis, 1, maxSlope);
  const ceilings = areaFacing(triangles, axis, -1, maxSlope);
  const slopes = areaFacing(triangles, axis, 1, 80);
  const sideways = areaFacing(triangles, otherAxis, 1, Math.min(maxSlope, 10));
  const { low, high } = boundsOf(triangles);
  const sizes = low.map((least, along) => high[along] - least);
  const isTiny = Math.max(...sizes) < 2 * agentRadius + 3 * cellSize;
  const scale = `The geometry measures ${sizes.map((size) => +size.toPrecision(3)).join(' x ')}, and the agent has a radius of ${agentRadius} and a height of ${agentHeight}`;
  if (!isTiny && sideways > 2 * Math.max(slopes, ceilings) && sizes[otherAxis] < sizes[axis])
    return `The up axis is the likely cause: most flat faces look along ${otherName}. Try up: '${otherName}'`;
  if (ceilings > 2 * slopes)
    return 'The winding is the likely cause: the flat faces look down. Their corners must run counter-clockwise when seen from above';
  if (!isTiny && slopes > 2 * floors)
    return `The slope is the likely cause: the ground is steeper than maxSlope, which is ${maxSlope} degrees`;
  if (!floors && !isTiny)
    return `The slope or the up axis is the likely cause: no face is within ${maxSlope} degrees of looking along ${up}`;
  return `The scale is the likely cause: every floor is too narrow or too low for the agent. ${scale}`;
}

export function noGroundError(triangles: Triangles, settings: BakeSettings): WayfastError {
  return new WayfastError('INVALID_ARGUMENT', `The bake found no walkable ground. ${likelyCause(triangles, settings)}`);
}
