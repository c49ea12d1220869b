// Closes the seams and T-junctions of a navigation mesh that was made elsewhere.
import { AllocationScope } from '../core/allocation-scope';
import { KeyTable } from '../core/key-table';
import { List } from '../core/list';
import { sort } from '../core/sort';
import { Soup } from '../domains/navmesh3d/soup';
import { Edge } from '../geometry/triangulation';
import { Vec3 } from '../geometry/vec3';

const LEFT: u32 = 1;
const RIGHT: u32 = 2;
/** Filling gaps may multiply the number of triangles by this much, and add `SPARE_FILLERS` more. */
const MAX_GROWTH: u32 = 8;
const SPARE_FILLERS: u32 = 1 << 16;

/** Makes each triangle use the first vertex that lies within the tolerance of its own. */
export function weldVertices(work: AllocationScope, soup: Soup, tolerance: f64): void {
  // For each cube of a grid, the last vertex in it plus 1. `earlier` leads on to the others.
  const cubes = KeyTable.create(work);
  const earlier = work.list<u32>(soup.positions.length / 3);
  const side = 2 * tolerance;
  for (let index: u32 = 0; index < soup.indices.length; index++) {
    const point = soup.vertexAt(soup.indices.at(index));
    let found = u32.MAX_VALUE;
    for (let corner = 0; corner < 8; corner++) {
      const x = point.x / side + (corner & 1 ? 0.5 : -0.5);
      const key = cubeKey(x, point.y / side + (corner & 2 ? 0.5 : -0.5), point.z / side + (corner & 4 ? 0.5 : -0.5));
      for (let other = cubes.get(key); other; other = earlier.at(other - 1))
        if (squaredDistance(point, soup.vertexAt(other - 1)) <= tolerance * tolerance) found = min(found, other - 1);
    }
    if (found !== u32.MAX_VALUE) {
      soup.indices.set(index, found);
      continue;
    }
    const cube = cubes.entryOf(cubeKey(point.x / side, point.y / side, point.z / side));
    earlier.set(soup.indices.at(index), cubes.at(cube));
    cubes.set(cube, soup.indices.at(index) + 1);
  }
}

/**
 * Where the ends of open edges lie within the tolerance of another open edge, adds thin triangles that fill the gap. Returns false if
 * that takes too many. Edges that lie on top of each other need a number that grows with the square of their count.
 */
export function fillJunctions(work: AllocationScope, soup: Soup, tolerance: f64): bool {
  const maxIndices = MAX_GROWTH * soup.indices.length + 3 * SPARE_FILLERS;
  const open = listOpenEdges(work, soup);
  const ends = work.list<ByX>();
  const near = work.list<u64>();
  for (let index: u32 = 0; index < open.length; index++) ends.push(changetype<ByX>(soup.vertexAt(open.at(index))));
  sort(ends);
  for (let index: u32 = 0; index < open.length; index += 2) {
    const from = soup.vertexAt(open.at(index));
    const to = soup.vertexAt(open.at(index + 1));
    near.length = 0;
    for (let next = firstFrom(ends, min(from.x, to.x) - tolerance); next < ends.length; next++) {
      const end = ends.at(next);
      if (end.x > max(from.x, to.x) + tolerance) break;
      const fraction = fractionNear(from, to, end, tolerance);
      const vertex = (changetype<usize>(end) - soup.positions.data) / offsetof<Vec3>();
      if (fraction > 0 && fraction < 1) near.push(((<u64>(fraction * <f64>u32.MAX_VALUE)) << 32) | <u64>vertex);
    }
    sort(near);
    for (let next: u32 = 0, last = open.at(index); next < near.length; last = <u32>near.at(next++)) {
      if (<u32>near.at(next) === last) continue;
      soup.indices.push(last);
      soup.indices.push(<u32>near.at(next));
      soup.indices.push(open.at(index + 1));
    }
    if (soup.indices.length > maxIndices) return false;
  }
  return true;
}

@unmanaged
@final
class ByX extends Vec3 {
  precedes(other: ByX): bool {
    return this.x < other.x;
  }
}

/** The index of the first point whose x is not lower. */
function firstFrom(points: List<ByX>, x: f64): u32 {
  let first: u32 = 0;
  for (let end = points.length; first < end; ) {
    const middle = (first + end) >> 1;
    if (points.at(middle).x < x) first = middle + 1;
    else end = middle;
  }
  return first;
}

/** Returns the two vertices of each edge that has triangles on only one side, as seen from above. A face may be there twice. */
function listOpenEdges(work: AllocationScope, soup: Soup): List<u32> {
  const sides = KeyTable.create(work);
  const open = work.list<u32>();
  for (let pass = 0; pass < 2; pass++) {
    for (let edge: u32 = 0; edge < soup.indices.length; edge++) {
      const from = soup.indices.at(edge);
      const to = soup.indices.at(Edge.next(edge));
      const apex = soup.indices.at(Edge.previous(edge));
      if (from === to || from === apex || to === apex) continue;
      const entry = sides.entryOf(KeyTable.pair(min(from, to), max(from, to)));
      if (!pass) {
        const side = sideOf(soup.vertexAt(min(from, to)), soup.vertexAt(max(from, to)), soup.vertexAt(apex));
        sides.set(entry, sides.at(entry) | side);
      }
      if (!pass || sides.at(entry) === (LEFT | RIGHT)) continue;
      sides.set(entry, LEFT | RIGHT);
      open.push(from);
      open.push(to);
    }
  }
  return open;
}

function sideOf(from: Vec3, to: Vec3, point: Vec3): u32 {
  const turn = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
  return turn > 0 ? LEFT : turn < 0 ? RIGHT : 0;
}

/** The fraction of a line at which it passes a point, or -1 if it does not come within the tolerance. */
function fractionNear(from: Vec3, to: Vec3, point: Vec3, tolerance: f64): f64 {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const dz = to.z - from.z;
  const fraction =
    ((point.x - from.x) * dx + (point.y - from.y) * dy + (point.z - from.z) * dz) / squaredDistance(from, to);
  const x = from.x - point.x + dx * fraction;
  const y = from.y - point.y + dy * fraction;
  const z = from.z - point.z + dz * fraction;
  return x * x + y * y + z * z <= tolerance * tolerance ? fraction : -1.0;
}

function squaredDistance(a: Vec3, b: Vec3): f64 {
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z);
}

function cubeKey(x: f64, y: f64, z: f64): u64 {
  return (<u64>(<i64>floor(x)) * 0x9e3779b97f4a7c15 + <u64>(<i64>floor(y))) * 0xc2b2ae3d27d4eb4f + <u64>(<i64>floor(z));
}
