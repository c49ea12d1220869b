// The records in which a crowd and its ground talk about places. z is up, and is 0 on a map in the plane.

import { Records } from '../../core/records';
import { Vec3 } from '../../geometry/vec3';

/** A position at which an agent fits. */
@unmanaged
@final
export class Spot extends Vec3 {
  /** The address of its polygon, or the number of its cell. It is valid until the map is edited. */
  cell: usize;

  @inline copy(other: Spot): void {
    this.set(other.x, other.y, other.z);
    this.cell = other.cell;
  }
}

/** A corner of an agent's route. */
@unmanaged
@final
export class Waypoint extends Vec3 {
  /** The length of the route from here to its end. */
  remaining: f64;
  /** If a link leads from here to the next waypoint, its cost. Otherwise it is negative. */
  linkCost: f64;
  /** The id that the map gives that link. */
  linkId: i32;
  /** 1 if the route turns left here, -1 if it turns right, and 0 if the agent has to reach the point itself. */
  turn: i32;

  @inline get startsLink(): bool {
    return this.linkCost >= 0;
  }
}

/** Appends a waypoint from which the agent walks on. */
export function addWaypoint(points: Records<Waypoint>, x: f64, y: f64, z: f64): Waypoint {
  const point = points.at(points.add());
  point.set(x, y, z);
  point.linkCost = -1;
  point.linkId = point.turn = 0;
  return point;
}

/** A way out of a polygon or a cell, for the search that goes round held agents. */
@unmanaged
@final
export class Exit extends Vec3 {
  /** The polygon or cell that it leads into, which contains its position. */
  cell: usize;
  /** Identifies the portal, cell or link. It is only compared for equality, and is not 0. */
  key: u32;
  /** The cost of getting there, including any link. */
  cost: f64;
  /** The start of the portal that it lies on. For a cell or a link, its own position. */
  portalX: f64;
  portalY: f64;
  /** If it is the far end of a link: the near end, the link's cost and its id. Otherwise the cost is negative. */
  entryX: f64;
  entryY: f64;
  entryZ: f64;
  linkCost: f64;
  linkId: i32;
}
