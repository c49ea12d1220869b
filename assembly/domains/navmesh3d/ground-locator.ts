// Finds the ground that a point in space belongs to. It is also the locator of a 3D mesh's links.
//
// The distance to a polygon is measured to the ground at the polygon's closest point as seen from above.
import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { sort } from '../../core/sort';
import { Predicates } from '../../geometry/predicates';
import { distanceToSegment } from '../../geometry/segments';
import { Vec2 } from '../../geometry/vec2';
import { Vec3 } from '../../geometry/vec3';
import { Mesh } from '../navmesh/mesh';
import { locateInPoly, MeshLocation } from '../navmesh/mesh-location';
import { Poly } from '../navmesh/poly';
import { refOf } from '../navmesh/poly-ref';
import { crossesScenery } from './scenery';
import { Sheet } from './sheet';

/** Ground this close in height, as a fraction of the agent's, is the right floor. No other is looked for. */
const SAME_FLOOR: f64 = 0.125;
/** A point this close to a wall, as a fraction of the reach, is on its face. */
const SIGHT_SLACK: f64 = 1.0 / 1024;

/** How a straight walk has ended. */
export enum GroundRay {
  NoStart = 0,
  Stopped = 1,
  Clear = 2,
}

export function heightOn(poly: Poly, point: Vec2): f64 {
  return changetype<Sheet>(poly.sheet).heightAt(point);
}

/** Such a point lies in no neighbour of the polygon. */
function isStrictlyInside(poly: Poly, point: Vec2): bool {
  for (let side: u32 = 0; side < poly.count; side++)
    if (Predicates.orient2d(poly.edgeAt(side), poly.edgeAt(side).next, point) <= 0) return false;
  return true;
}

@unmanaged
@final
export class GroundLocator {
  /** How far a point may be from its ground, sideways and vertically. */
  nearReach: f64;
  height: f64;
  /** The widest margin that baking can leave beside a wall. A point that stands on a real floor may be this far from its ground. */
  reach: f64;
  /** How much farther from the walls this mesh ends than the baked one. */
  private erosion: f64;
  /** Lines of sight run this far above the ground, so that they clear a step. */
  private kneeHeight: f64;
  /** The distance to the polygon that was found last. */
  distance: f64;
  mesh: Mesh;
  /** The point that is being located, and the ground that was found for it. */
  point: Vec3;
  found: Vec3;
  /** Working memory for its callers. */
  location: MeshLocation;
  path: List<f64>;
  private closest: Vec2;
  private sightFrom: Vec3;
  private sightTo: Vec3;
  private candidates: List<Poly>;

  static create(
    scope: AllocationScope,
    mesh: Mesh,
    nearReach: f64,
    reach: f64,
    erosion: f64,
    height: f64,
    kneeHeight: f64,
  ): GroundLocator {
    const locator = scope.make<GroundLocator>();
    locator.mesh = mesh;
    locator.nearReach = nearReach + erosion;
    locator.reach = reach + erosion;
    locator.erosion = erosion;
    locator.kneeHeight = kneeHeight;
    locator.sightFrom = scope.make<Vec3>();
    locator.sightTo = scope.make<Vec3>();
    locator.height = height;
    locator.point = scope.make<Vec3>();
    locator.found = scope.make<Vec3>();
    locator.location = scope.make<MeshLocation>();
    locator.location.polys = scope.list<Poly>();
    locator.path = scope.list<f64>();
    locator.closest = scope.make<Vec2>();
    locator.candidates = scope.list<Poly>();
    return locator;
  }

  /** Sets `location` to the nearest ground within reach. Returns false if there is none. */
  locate(x: f64, y: f64, z: f64, location: MeshLocation): bool {
    this.point.set(x, y, z);
    return this.place(this.findOwnGround(), location);
  }

  /** Sets `location` to `found`, which lies in `poly`. Returns false if that is none. */
  place(poly: Poly, location: MeshLocation): bool {
    const found = this.found;
    location.reset(this.point.x, this.point.y);
    if (!exists(poly)) return false;
    if (!isStrictlyInside(poly, found))
      return locateInPoly(this.mesh, refOf(this.mesh, poly), found.x, found.y, location);
    location.reset(found.x, found.y);
    location.polys.push(poly);
    return true;
  }

  /** Prefers ground on the point's own side of the walls. A point inside a wall gets the nearest ground on either side. */
  private findOwnGround(): Poly {
    const below = this.nearestWithin(0, this.height, none<MeshLocation>());
    if (exists(below) && this.distance <= SAME_FLOOR * this.height) return below;
    const inSight = this.nearestWithin(min(this.reach, this.distance), this.height, none<MeshLocation>(), true);
    return exists(inSight) ? inSight : this.nearestWithin(this.nearReach, this.height, none<MeshLocation>());
  }

  /** Whether `point` may belong to the ground at `closest`, which is `aside` from it and at the height z. */
  private isInSight(sheet: Sheet, aside: f64, z: f64): bool {
    const point = this.point;
    const from = this.sightFrom;
    const to = this.sightTo;
    const slack = SIGHT_SLACK * this.nearReach;
    if (aside <= slack || !exists(sheet.scenery)) return aside <= this.nearReach;
    const dx = (this.closest.x - point.x) / aside;
    const dy = (this.closest.y - point.y) / aside;
    from.set(point.x, point.y, z + this.kneeHeight);
    to.set(this.closest.x, this.closest.y, from.z);
    if (crossesScenery(sheet.scenery, from, to, false, slack)) return false;
    if (aside <= this.nearReach) return true;
    // If the sheet goes on past the mesh, the mesh ends at an obstacle, whose margin is exact.
    const past = this.erosion + 16 * slack;
    if (sheet.encloses(sheet.latticeX(to.x - dx * past), sheet.latticeY(to.y - dy * past))) return false;
    from.set(point.x + dx * slack, point.y + dy * slack, z + this.kneeHeight + aside);
    to.set(from.x, from.y, z - this.kneeHeight - aside);
    return crossesScenery(sheet.scenery, from, to, true, 0);
  }

  findWithin(reach: f64, height: f64): Poly {
    const below = this.nearestWithin(0, height, none<MeshLocation>());
    if (exists(below) && this.distance <= SAME_FLOOR * height) return below;
    return this.nearestWithin(min(reach, this.distance), height, none<MeshLocation>());
  }

  /** Whether ground at this height, right under or over `point`, is the floor that it belongs to or stands above. */
  isFloorOfPoint(z: f64): bool {
    if (exists(this.findOwnGround())) return abs(this.found.z - z) < 0.5 * this.height;
    if (z > this.point.z) return false;
    const candidates = this.collect(0);
    for (let index: u32 = 0; index < candidates.length; index++) {
      const poly = candidates.at(index);
      const between = poly.contains(this.point.x, this.point.y) ? heightOn(poly, this.point) : z;
      if (between > z + 0.5 * this.height && between < this.point.z) return false;
    }
    return true;
  }

  /** Returns the nearest polygon at any distance, or none. Unless `from` is none, a path must lead from there to it. */
  findNearest(from: MeshLocation): Poly {
    for (let radius = this.mesh.extent / 4096; this.mesh.edgeCount && radius < Infinity; radius *= 2) {
      const poly = this.nearestWithin(radius, Infinity, from);
      if (exists(poly)) return this.distance <= radius ? poly : this.nearestWithin(this.distance, Infinity, from);
    }
    return none<Poly>();
  }

  /**
   * Sets `location` to `point`, with the polygons that count as within `radius` of it: those at about its height, and those that
   * continue them up or down a slope.
   */
  listInRange(radius: f64, location: MeshLocation): void {
    const point = this.point;
    const polys = location.polys;
    location.reset(point.x, point.y);
    const own = this.findOwnGround();
    const level = exists(own) ? this.found.z : point.z;
    const slack = exists(own) ? 0.5 * this.height : this.height;
    const candidates = this.collect(radius);
    for (let index: u32 = 0; index < candidates.length; index++) {
      const poly = candidates.at(index);
      if (poly.distanceTo(point.x, point.y) <= radius && abs(this.closestHeight(poly) - level) < slack)
        polys.push(poly);
    }
    for (let next: u32 = 0; next < polys.length; next++) {
      for (let side: u32 = 0; side < polys.at(next).count; side++) {
        const edge = polys.at(next).edgeAt(side);
        if (!edge.isPortal || distanceToSegment(edge, edge.next, point) > radius || polys.includes(edge.twin.poly))
          continue;
        if (abs(this.closestHeight(edge.twin.poly) - level) <= radius + slack) polys.push(edge.twin.poly);
      }
    }
    sort(polys);
  }

  private collect(radius: f64): List<Poly> {
    this.candidates.length = 0;
    this.mesh.tree.collect(this.point.x, this.point.y, radius, this.candidates);
    return this.candidates;
  }

  /** Sets `closest` to the polygon's point that is nearest to `point` as seen from above, and returns the ground's height there. */
  private closestHeight(poly: Poly): f64 {
    poly.getClosestPoint(this.point.x, this.point.y, this.closest);
    return heightOn(poly, this.closest);
  }

  private nearestWithin(reach: f64, height: f64, from: MeshLocation, needsSight: bool = false): Poly {
    const point = this.point;
    const closest = this.closest;
    const candidates = this.collect(reach);
    let nearest = none<Poly>();
    let least = Infinity;
    for (let index: u32 = 0; index < candidates.length; index++) {
      const poly = candidates.at(index);
      const sheet = changetype<Sheet>(poly.sheet);
      if (max(sheet.low - point.z, point.z - sheet.high) > height) continue;
      if (reach ? exists(from) && !from.isConnectedTo(this.mesh, poly) : !poly.contains(point.x, point.y)) continue;
      if (reach) poly.getClosestPoint(point.x, point.y, closest);
      else closest.moveTo(point.x, point.y);
      const aside = closest.distanceTo(point.x, point.y);
      if (aside > reach) continue;
      const z = sheet.heightAt(closest);
      const distance = sqrt(aside * aside + (z - point.z) * (z - point.z));
      if (abs(z - point.z) > height || distance > least || (distance === least && !poly.precedes(nearest))) continue;
      if (needsSight && !this.isInSight(sheet, aside, z)) continue;
      least = distance;
      nearest = poly;
      this.found.set(closest.x, closest.y, z);
    }
    this.distance = least;
    return nearest;
  }
}
