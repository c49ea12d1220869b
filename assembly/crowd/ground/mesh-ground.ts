// The ground of a NavMesh or a NavMesh3D: the mesh that has been eroded by the agent's radius. `Ground` documents the methods.

import { DirectionSelector } from '../../algorithms/navmesh/direction-selector';
import { Polyanya } from '../../algorithms/navmesh/polyanya';
import { WavefrontSearch } from '../../algorithms/navmesh/weighted-region/wavefront-search';
import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { Records } from '../../core/records';
import { Domain } from '../../domains/domain';
import { LinkSlot } from '../../domains/navmesh/link';
import { Mesh } from '../../domains/navmesh/mesh';
import { locateInPoly, MeshLocation } from '../../domains/navmesh/mesh-location';
import { findNearestPoly, listPolysNear } from '../../domains/navmesh/point-location';
import { Poly } from '../../domains/navmesh/poly';
import { refOf } from '../../domains/navmesh/poly-ref';
import { GroundLocator, heightOn } from '../../domains/navmesh3d/ground-locator';
import { Shortcut } from '../../domains/shortcuts';
import { Segment } from '../../geometry/segments';
import { Vec2 } from '../../geometry/vec2';
import { leaseLocation, MeshQuery } from '../../search/mesh-query';
import { MeshResult } from '../../search/mesh-result';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { MeshWalker, polyOf } from './mesh-walker';
import { addWaypoint, Exit, Spot, Waypoint } from './places';

/** The expansions in one slice of each search. */
const POLYANYA_SLICE: u32 = 96;
const WAVEFRONT_SLICE: u32 = 12;
/** This makes long searches several times quicker, and their paths under 1% longer on average. */
const HEURISTIC_WEIGHT: f64 = 1.05;
/** A position belongs to ground that is at most this fraction of the agent's height above or below it. */
const FLOOR_REACH: f64 = 0.6;
/** An exit keeps this fraction of its portal from each end, so that it never lies on a wall. */
const PORTAL_MARGIN: f64 = 1.0 / 64;

@unmanaged
@final
export class MeshGround {
  private radius: f64;
  /** How far rounding may leave a position outside its polygon. */
  private slack: f64;
  private mesh: Mesh;
  /** It is none on a mesh in the plane. */
  private locator: GroundLocator;
  private cheapAreas: Records<Shortcut>;
  private walker: MeshWalker;
  /** Working memory. */
  private location: MeshLocation;
  private nearby: List<Poly>;

  static create(scope: AllocationScope, radius: f64): MeshGround {
    const ground = scope.make<MeshGround>();
    ground.radius = radius;
    ground.walker = MeshWalker.create(scope);
    ground.location = scope.make<MeshLocation>();
    ground.location.polys = scope.list<Poly>();
    ground.nearby = scope.list<Poly>();
    return ground;
  }

  /** Call it after every edit. The mesh's links must have been placed. */
  attach(mesh: Mesh, locator: GroundLocator, cheapAreas: Records<Shortcut>): void {
    mesh.label();
    this.mesh = mesh;
    this.locator = locator;
    this.cheapAreas = cheapAreas;
    this.slack = 8 * mesh.tolerance;
    this.walker.configure(this.radius, mesh.tolerance, mesh.isWeighted);
  }

  @inline get isUniform(): bool {
    return !this.mesh.isWeighted && !this.mesh.links.cheapEntries.length;
  }

  locate(spot: Spot): bool {
    const locator = this.locator;
    if (exists(locator)) {
      locator.point.copyFrom(spot);
      return this.settle(spot, locator.findWithin(this.slack, FLOOR_REACH * locator.height));
    }
    const polys = listPolysNear(this.mesh, spot.x, spot.y, 0, this.nearby);
    if (!polys.length) listPolysNear(this.mesh, spot.x, spot.y, this.slack, polys);
    return polys.length > 0 && this.settle(spot, polys.at(0));
  }

  findNearest(spot: Spot, from: Spot): bool {
    const locator = this.locator;
    const start = exists(from) ? this.locationOf(from, this.location) : none<MeshLocation>();
    let poly: Poly;
    if (!exists(locator)) {
      poly = findNearestPoly(this.mesh, spot.x, spot.y, start, this.nearby);
    } else if (!exists(from) && locator.locate(spot.x, spot.y, spot.z, locator.location)) {
      // This keeps a point that is too near a wall on its own side of it.
      poly = locator.location.polys.at(0);
    } else {
      locator.point.copyFrom(spot);
      poly = locator.findNearest(start);
    }
    if (!exists(poly)) return false;
    poly.getClosestPoint(spot.x, spot.y, spot);
    poly.moveInside(spot);
    return this.settle(spot, poly);
  }

  @inline move(spot: Spot, dx: f64, dy: f64, normal: Vec2): bool {
    const hasMetWall = this.walker.move(spot, dx, dy, normal);
    if (exists(this.locator)) spot.z = heightOn(polyOf(spot), spot);
    return hasMetWall;
  }

  cast(spot: Spot, x: f64, y: f64): f64 {
    const cost = this.walker.cast(spot, x, y);
    if (exists(this.locator)) spot.z = heightOn(polyOf(spot), spot);
    return cost;
  }

  @inline wallDistance(spot: Spot, limit: f64, normal: Vec2): f64 {
    return this.walker.wallDistance(spot, limit, normal);
  }

  /** A search on a mesh does not use the context's list of nodes. It holds the search's address, and whether that is exact. */
  beginSearch(context: SearchContext, from: Spot, goal: Spot): bool {
    const mesh = this.mesh;
    const scratch = context.scratch;
    context.setQuery(Domain.ofMesh(mesh), 0, 0, Infinity);
    const query = MeshQuery.create(scratch, mesh, this.locationOf(from, leaseLocation(scratch)), 0);
    context.meshQuery = query;
    if (query.addGoal(this.locationOf(goal, this.location)) !== Status.Running) return false;
    query.indexGoals(scratch);
    context.meshResult = MeshResult.create(scratch, Infinity);
    context.result.path.resize(2);
    if (mesh.isWeighted) context.result.path.set(0, changetype<u32>(WavefrontSearch.begin(context, this.cheapAreas)));
    else beginPolyanya(context, HEURISTIC_WEIGHT);
    return true;
  }

  stepSearch(context: SearchContext): Status {
    const search = context.result.path.at(0);
    if (this.mesh.isWeighted) return changetype<WavefrontSearch>(search).step(WAVEFRONT_SLICE);
    const status = changetype<DirectionSelector<Polyanya>>(search).step(POLYANYA_SLICE);
    if (status !== Status.GaveUp || context.result.path.at(1)) return status;
    beginPolyanya(context, 1);
    return Status.Running;
  }

  readPath(context: SearchContext, points: Records<Waypoint>): void {
    const path = context.meshResult.path;
    for (let offset = path.first; offset < path.end; offset += path.size) {
      const corner = path.at(offset);
      const point = addWaypoint(points, corner.x, corner.y, this.heightAt(corner.edge.poly, corner));
      if (!exists(corner.linkEntry)) continue;
      point.linkCost = corner.linkEntry.link.cost;
      point.linkId = corner.linkEntry.link.id;
    }
  }

  hasLink(spot: Spot, entry: Waypoint, exit: Waypoint): bool {
    const polys = this.listPolysAt(spot);
    for (let index: u32 = 0; index < polys.length; index++) {
      for (let slot = this.firstSlotIn(polys.at(index)); exists(slot); slot = slot.nextInPoly) {
        const end = slot.end;
        if (end.link.id !== entry.linkId || !end.isEntry(false)) continue;
        if (max(end.distanceTo(entry.x, entry.y), end.other.distanceTo(exit.x, exit.y)) <= this.slack) return true;
      }
    }
    return false;
  }

  listExits(spot: Spot, goal: Vec2, exits: Records<Exit>): void {
    const poly = polyOf(spot);
    for (let side: u32 = 0; side < poly.count; side++) {
      const edge = poly.edgeAt(side);
      if (!edge.isPortal) continue;
      const best = Segment.bestCrossing(edge, edge.next, spot.x, spot.y, goal.x, goal.y);
      const fraction = min(max(best, PORTAL_MARGIN), 1 - PORTAL_MARGIN);
      const exit = this.addExit(exits, edge.twin.poly, edge.xAt(fraction), edge.yAt(fraction));
      exit.key = changetype<u32>(edge);
      exit.cost = spot.distanceTo(exit.x, exit.y) * poly.cost;
      exit.portalX = edge.x;
      exit.portalY = edge.y;
    }
    for (let slot = this.firstSlotIn(poly); exists(slot); slot = slot.nextInPoly) {
      const end = slot.end;
      if (!end.isEntry(false)) continue;
      const exit = this.addExit(exits, end.other.poly, end.other.x, end.other.y);
      exit.key = changetype<u32>(end);
      exit.cost = spot.distanceTo(end.x, end.y) * poly.cost + end.link.cost;
      exit.entryX = end.x;
      exit.entryY = end.y;
      exit.entryZ = this.heightAt(poly, end);
      exit.linkCost = end.link.cost;
      exit.linkId = end.link.id;
    }
  }

  /** The polygons that a spot may count as lying in, on any floor. Their order does not depend on the order of edits. */
  listPolysAt(spot: Spot): List<Poly> {
    return listPolysNear(this.mesh, spot.x, spot.y, this.slack, this.nearby);
  }

  private addExit(exits: Records<Exit>, poly: Poly, x: f64, y: f64): Exit {
    const exit = exits.at(exits.add());
    exit.moveTo(x, y);
    exit.z = this.heightAt(poly, exit);
    exit.cell = changetype<usize>(poly);
    exit.portalX = x;
    exit.portalY = y;
    exit.linkCost = -1;
    return exit;
  }

  private firstSlotIn(poly: Poly): LinkSlot {
    return poly.hasLinkEnds ? this.mesh.links.firstSlotIn(poly) : none<LinkSlot>();
  }

  private locationOf(spot: Spot, location: MeshLocation): MeshLocation {
    locateInPoly(this.mesh, refOf(this.mesh, polyOf(spot)), spot.x, spot.y, location);
    return location;
  }

  private heightAt(poly: Poly, point: Vec2): f64 {
    return exists(this.locator) ? heightOn(poly, point) : 0.0;
  }

  private settle(spot: Spot, poly: Poly): bool {
    if (!exists(poly)) return false;
    spot.cell = changetype<usize>(poly);
    spot.z = this.heightAt(poly, spot);
    return true;
  }
}

function beginPolyanya(context: SearchContext, weight: f64): void {
  const selector = context.scratch.make<DirectionSelector<Polyanya>>();
  const search = Polyanya.create(context);
  search.weight = weight;
  selector.begin(context, search);
  context.result.path.set(0, changetype<u32>(selector));
  context.result.path.set(1, <u32>(weight === 1));
}
