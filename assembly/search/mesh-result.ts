import { List } from '../core/list';
import { exists, none } from '../core/memory';
import { Records } from '../core/records';
import { LinkEnd } from '../domains/navmesh/link';
import { HalfEdge } from '../domains/navmesh/poly';
import { Vec2 } from '../geometry/vec2';
import { Scratch } from './scratch';
import { Status } from './status';

/** A point of a path on a mesh. */
@unmanaged
@final
export class PathPoint extends Vec2 {
  /**
   * An edge of a polygon that contains the point. At a vertex, it is an edge that starts there. Where a round unit turns
   * around a corner, it is the corner's edge.
   */
  edge: HalfEdge;
  /** Set by the funnel: 1 if the path has a wall on its left here, -1 if on its right, and 0 at the ends. */
  side: i32;
  /**
   * If the leg from this point is a link, the end at which the path enters it. Otherwise none. A walked leg comes before and
   * after each link, even if it has no length.
   */
  linkEntry: LinkEnd;
}

/** A point of a path as the bindings read it. */
@unmanaged
@final
export class StraightPoint extends Vec2 {
  /** The id of the link that leads from here to the next point, or 0. */
  linkId: f64;
}

/** `Point` is Vec2 or extends it. */
export function pathLength<Point>(path: Records<Point>): f64 {
  let total: f64 = 0;
  for (let offset = path.first; offset < path.last; offset += path.size)
    total += path.at(offset).distanceTo(path.at(offset + path.size).x, path.at(offset + path.size).y);
  return total;
}

/** What a search on a mesh found. */
@unmanaged
@final
export class MeshResult {
  /** The search's cost for its best path so far. Until it has one, this is the cost that a path must stay under. */
  cost: f64;
  /** The offset in the query's goals of the one that the path ends at, or 0. */
  goal: u32;
  /** The path from the start to the goal, with every point on the mesh. */
  path: Records<PathPoint>;
  /**
   * The polygons that the path goes through: any edge of the first, and then the edge by which each further one is entered.
   * After a link comes any edge of the polygon that it lands on. It is none until something has needed it, so read it with
   * `corridorOf`.
   */
  corridor: List<HalfEdge>;
  /** The indexes in `corridor` of the polygons that links land on. It is valid with the corridor. */
  landings: List<u32>;
  /** The path as the user gets it. It is none until `makeStraightPath` has run. */
  straightPath: Records<StraightPoint>;

  static create(scratch: Scratch, costLimit: f64): MeshResult {
    const result = scratch.make<MeshResult>();
    result.cost = costLimit;
    result.path = scratch.records<PathPoint>();
    return result;
  }

  /** The status of a search that has no node left under `cost`. A query's goals are reachable, so they cost too much. */
  get finalStatus(): Status {
    return this.goal ? Status.Found : this.cost < Infinity ? Status.Limit : Status.GaveUp;
  }

  /** The length of the legs that are not links. */
  get walkedLength(): f64 {
    const path = this.path;
    let total: f64 = 0;
    for (let offset = path.first; offset < path.last; offset += path.size) {
      const to = path.at(offset + path.size);
      if (!exists(path.at(offset).linkEntry)) total += path.at(offset).distanceTo(to.x, to.y);
    }
    return total;
  }

  /** The cost of the legs that are. */
  get linkCost(): f64 {
    const path = this.path;
    let total: f64 = 0;
    for (let offset = path.first; offset < path.last; offset += path.size)
      if (exists(path.at(offset).linkEntry)) total += path.at(offset).linkEntry.link.cost;
    return total;
  }

  get takesLinks(): bool {
    const path = this.path;
    for (let offset = path.first; offset < path.last; offset += path.size)
      if (exists(path.at(offset).linkEntry)) return true;
    return false;
  }

  addPoint(x: f64, y: f64, edge: HalfEdge): void {
    const point = this.path.at(this.path.add());
    point.moveTo(x, y);
    point.edge = edge;
    point.side = 0;
    point.linkEntry = none<LinkEnd>();
  }

  /** Reverses the path. Each link is then entered at its other end. */
  reversePath(): void {
    const path = this.path;
    path.reverse(path.first);
    for (let offset = path.first; offset < path.last; offset += path.size) {
      const next = path.at(offset + path.size);
      if (!exists(next.linkEntry)) continue;
      path.at(offset).linkEntry = next.linkEntry.other;
      next.linkEntry = none<LinkEnd>();
    }
  }

  /** Makes the leg from the last point a link. */
  enterLink(entry: LinkEnd): void {
    this.path.at(this.path.last).linkEntry = entry;
  }
}
