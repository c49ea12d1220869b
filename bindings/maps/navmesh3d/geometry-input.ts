// Checks the points and triangles that a user gives to a 3D mesh.

import { invalid, WayfastError } from '../../errors.js';
import type { Box } from '../../plane.js';
import { checkCoordinate } from '../navmesh/mesh-numbers.js';
import type { Geometry, Point3 } from './geometry.js';

export const MAX_TRIANGLES: number = 2 ** 24;

/** A checked copy of a geometry, in the user's own axes. */
export interface Triangles {
  /** It has 32 bits where that loses nothing. */
  readonly positions: Float32Array | Float64Array;
  readonly indices: Uint32Array;
}

/** Inside the mesh z is up. A user's point with y up is turned about the x axis. */
export interface InnerPoint {
  x: number;
  y: number;
  z: number;
}

/** The result may overwrite `inner`. */
export function readPoint(
  name: string,
  value: unknown,
  up: 'y' | 'z',
  inner: InnerPoint = { x: 0.5, y: 0.5, z: 0.5 },
): InnerPoint {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw invalid(name, 'a point such as { x: 0, y: 0, z: 0 }', value);
  const x = checkCoordinate(name, 'x', (value as Point3).x);
  const y = checkCoordinate(name, 'y', (value as Point3).y);
  const z = checkCoordinate(name, 'z', (value as Point3).z);
  inner.x = x;
  inner.y = up === 'y' ? 0 - z : y;
  inner.z = up === 'y' ? y : z;
  return inner;
}

export function userPoint(up: 'y' | 'z', x: number, y: number, z: number): Point3 {
  return up === 'y' ? { x, y: z, z: 0 - y } : { x, y, z };
}

function checkList(name: string, list: ArrayLike<number> | undefined, multiple: number): ArrayLike<number> {
  if (!Array.isArray(list) && !(ArrayBuffer.isView(list) && 'length' in list))
    throw invalid(name, 'an array or a typed array of numbers', list);
  const { length } = list as ArrayLike<number>;
  if (length > 9 * MAX_TRIANGLES)
    throw invalid(`${name}.length`, `at most ${9 * MAX_TRIANGLES}`, length, 'LIMIT_EXCEEDED');
  if (length % multiple) throw invalid(`${name}.length`, `a multiple of ${multiple}`, length);
  return list as ArrayLike<number>;
}

export function readGeometry(geometry: Geometry): Triangles {
  if (typeof geometry !== 'object' || geometry === null || !('positions' in geometry)) {
    const advice =
      typeof (geometry as Promise<never>)?.then === 'function'
        ? ' Await readGltf first'
        : ' For a three.js object, use readThreeObject';
    throw new WayfastError(
      'INVALID_ARGUMENT',
      `${invalid('geometry', 'an object such as { positions, indices }', geometry).message}.${advice}`,
    );
  }
  const given = geometry.indices ?? undefined;
  const coordinates = checkList('positions', geometry.positions, given ? 3 : 9);
  const count = given ? checkList('indices', given, 3).length : coordinates.length / 3;
  if (count > 3 * MAX_TRIANGLES)
    throw invalid('The number of triangles', `at most ${MAX_TRIANGLES}`, count / 3, 'LIMIT_EXCEEDED');
  let isSingle = true;
  for (let at = 0, end = coordinates.length; at < end; at++) {
    const value = coordinates[at];
    if (typeof value !== 'number' || !(Math.abs(value) <= 1e15))
      throw invalid(`positions[${at}]`, 'a number within 1e15 of zero', value);
    isSingle &&= Math.fround(value) === value;
  }
  const indices = new Uint32Array(count);
  const vertexCount = coordinates.length / 3;
  for (let at = 0; at < count; at++) {
    const index = given ? given[at] : at;
    if (typeof index !== 'number' || index >>> 0 !== index || index >= vertexCount)
      throw invalid(`indices[${at}]`, `the number of a vertex, from 0 to ${vertexCount - 1}`, index);
    indices[at] = index;
  }
  return { positions: isSingle ? new Float32Array(coordinates) : new Float64Array(coordinates), indices };
}

/** The least and the greatest x, y and z of the vertices that the triangles use, in the user's axes. */
export function boundsOf({ positions, indices }: Triangles): { low: number[]; high: number[] } {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let at = 0; at < indices.length; at++) {
      const value = positions[3 * indices[at] + axis];
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
    low[axis] = least;
    high[axis] = greatest;
  }
  return { low, high };
}

/** The box around the triangles as seen from above, in the mesh's inner axes. */
export function boxFromAbove(triangles: Triangles, up: 'y' | 'z'): Box {
  const { low, high } = boundsOf(triangles);
  return { left: low[0], right: high[0], bottom: up === 'y' ? -high[2] : low[1], top: up === 'y' ? -low[2] : high[1] };
}
