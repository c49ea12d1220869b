// Tests against the triangles that a sheet was baked from. Erosion leaves a margin along every wall, and only the triangles can
// tell which ground a point in that margin belongs to.
import { List } from '../../core/list';
import { Vec3 } from '../../geometry/vec3';
import { Soup } from './soup';

/** A face whose normal points up by less than this is a wall. */
const WALL_UPNESS: f64 = 0.7;

/**
 * Whether a wall crosses the level line from `from` to `to`. A start that is within `slack` of a wall counts as in front of it. With
 * `isFloor`, it tests instead whether a floor crosses the line, which then leads down.
 *
 * `scenery` is a list of pairs: the address of a soup, and the number of a tile in that soup.
 */
export function crossesScenery(scenery: List<u32>, from: Vec3, to: Vec3, isFloor: bool, slack: f64): bool {
  const least = f64x2.sub(f64x2.pmin(from.plan, to.plan), f64x2.splat(slack));
  const greatest = f64x2.add(f64x2.pmax(from.plan, to.plan), f64x2.splat(slack));
  for (let part: u32 = 0; part < scenery.length; part += 2) {
    const soup = changetype<Soup>(scenery.at(part));
    const tile = scenery.at(part + 1);
    for (let index = soup.firstIn(tile); index < soup.endIn(tile); index++) {
      const a = soup.cornerOf(soup.triangleAt(index), 0);
      const b = soup.cornerOf(soup.triangleAt(index), 1);
      const c = soup.cornerOf(soup.triangleAt(index), 2);
      const isBefore = f64x2.lt(f64x2.pmax(f64x2.pmax(a.plan, b.plan), c.plan), least);
      const isAfter = f64x2.gt(f64x2.pmin(f64x2.pmin(a.plan, b.plan), c.plan), greatest);
      if (!v128.any_true(v128.or(isBefore, isAfter)) && crossesFace(a, b, c, from, to, isFloor, slack)) return true;
    }
  }
  return false;
}

function crossesFace(a: Vec3, b: Vec3, c: Vec3, from: Vec3, to: Vec3, isFloor: bool, slack: f64): bool {
  const normalX = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y);
  const normalY = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
  const normalZ = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const length = sqrt(normalX * normalX + normalY * normalY + normalZ * normalZ);
  const isWall = normalZ < WALL_UPNESS * length;
  if (!length || isFloor === isWall) return false;
  const before = normalX * (from.x - a.x) + normalY * (from.y - a.y) + normalZ * (from.z - a.z);
  const after = normalX * (to.x - a.x) + normalY * (to.y - a.y) + normalZ * (to.z - a.z);
  if (before >= -slack * length ? after >= 0 : after < 0) return false;
  const first = volumeOf(from, to, a, b);
  const second = volumeOf(from, to, b, c);
  const third = volumeOf(from, to, c, a);
  return min(min(first, second), third) >= 0 || max(max(first, second), third) <= 0;
}

/** Its sign tells on which side the line through `from` and `to` passes the line through a and b. */
function volumeOf(from: Vec3, to: Vec3, a: Vec3, b: Vec3): f64 {
  const crossX = (a.y - from.y) * (b.z - from.z) - (a.z - from.z) * (b.y - from.y);
  const crossY = (a.z - from.z) * (b.x - from.x) - (a.x - from.x) * (b.z - from.z);
  const crossZ = (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
  return crossX * (to.x - from.x) + crossY * (to.y - from.y) + crossZ * (to.z - from.z);
}
