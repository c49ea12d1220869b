// Checks the coordinates and costs that any kind of mesh is given.

import { checkCost } from '../../checks.js';
import { invalid } from '../../errors.js';

const MAX_COORDINATE = 1e15;
/** A smaller coordinate is read as zero. The exact predicates multiply up to four coordinates, and would underflow. */
const MIN_COORDINATE = 1e-40;
const MIN_AREA_COST = 1e-9;

export function checkCoordinate(name: string, axis: string, value: unknown): number {
  if (typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE)
    return Math.abs(value) < MIN_COORDINATE ? 0 : value;
  if (!Number.isFinite(value)) throw invalid(`${name}.${axis}`, 'a finite number', value);
  throw invalid(`${name}.${axis}`, `within ${MAX_COORDINATE} of zero`, value, 'LIMIT_EXCEEDED');
}

export function checkAreaCost(name: string, value: unknown): number {
  if (typeof value !== 'number' || !(value > 0)) throw invalid(name, 'a number above 0', value);
  if (value < MIN_AREA_COST) throw invalid(name, `at least ${MIN_AREA_COST}`, value, 'LIMIT_EXCEEDED');
  return checkCost(name, value, false);
}
