// A map as the agents of one radius see it. This is all that a crowd knows about its map.
//
// Every method speaks of an agent's centre, so a "wall" here is the border of the region in which the agent fits. Results depend
// only on the present contents of the map, and never on the order of its edits.

import { exists } from '../../core/memory';
import { Records } from '../../core/records';
import { Vec2 } from '../../geometry/vec2';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { GridGround } from './grid-ground';
import { MeshGround } from './mesh-ground';
import { Exit, Spot, Waypoint } from './places';

@unmanaged
@final
export class Ground {
  radius: f64;
  /** Exactly one of these two exists. */
  mesh: MeshGround;
  grid: GridGround;

  /** Whether a straight line is always the cheapest way: all ground costs the same, and no link is a shortcut. */
  @inline get isUniform(): bool {
    return exists(this.mesh) ? this.mesh.isUniform : this.grid.isUniform;
  }

  /** Sets the cell and the height of a position. Returns false if the agent does not fit there. */
  @inline locate(spot: Spot): bool {
    return exists(this.mesh) ? this.mesh.locate(spot) : this.grid.locate(spot);
  }

  /**
   * Moves a position, which may be anywhere, to the nearest spot. Unless `from` is none, a path must lead from there to that spot.
   * Returns false if there is no such spot.
   */
  @inline findNearest(spot: Spot, from: Spot): bool {
    return exists(this.mesh) ? this.mesh.findNearest(spot, from) : this.grid.findNearest(spot, from);
  }

  /**
   * Moves a spot by a step of at most about the agent's radius, and slides it along the walls in the way. It never moves farther
   * than the step. If it meets a wall it returns true, and sets `normal` to the unit vector that points away from that wall.
   */
  @inline move(spot: Spot, dx: f64, dy: f64, normal: Vec2): bool {
    return exists(this.mesh) ? this.mesh.move(spot, dx, dy, normal) : this.grid.move(spot, dx, dy, normal);
  }

  /**
   * Moves a spot straight towards (x, y), over any distance, until a wall stops it. Grazing a wall does not stop it. Returns the cost of
   * the walk, or Infinity if it was stopped.
   */
  @inline cast(spot: Spot, x: f64, y: f64): f64 {
    return exists(this.mesh) ? this.mesh.cast(spot, x, y) : this.grid.cast(spot, x, y);
  }

  /**
   * Returns the distance from a spot to the nearest wall, or `limit` if that is less. `limit` is at most a few diameters. If a wall is
   * nearer than that, `normal` is set to the unit vector that points away from it, even at a distance of 0.
   */
  @inline wallDistance(spot: Spot, limit: f64, normal: Vec2): f64 {
    return exists(this.mesh)
      ? this.mesh.wallDistance(spot, limit, normal)
      : this.grid.wallDistance(spot, limit, normal);
  }

  /** Starts a search for the cheapest path. Returns false if there is certainly none. The other methods may be used while it runs. */
  @inline beginSearch(context: SearchContext, from: Spot, goal: Spot): bool {
    return exists(this.mesh) ? this.mesh.beginSearch(context, from, goal) : this.grid.beginSearch(context, from, goal);
  }

  /** Does one slice of the search, which is a fixed amount of work that takes about 5 microseconds. */
  @inline stepSearch(context: SearchContext): Status {
    return exists(this.mesh) ? this.mesh.stepSearch(context) : this.grid.stepSearch(context);
  }

  /**
   * Appends the path that the search has found, from its start to its goal. Each leg passes `cast`, or is a link. The crowd sets
   * `remaining` and `turn`.
   */
  @inline readPath(context: SearchContext, points: Records<Waypoint>): void {
    if (exists(this.mesh)) this.mesh.readPath(context, points);
    else this.grid.readPath(context, points);
  }

  /** Whether the map still has the link that starts at `entry`, which lies at `spot`, and that ends at `exit`. */
  @inline hasLink(spot: Spot, entry: Waypoint, exit: Waypoint): bool {
    return exists(this.mesh) ? this.mesh.hasLink(spot, entry, exit) : this.grid.hasLink(spot, entry, exit);
  }

  /** Appends the ways out of a spot's polygon or cell. A straight walk leads from the spot to each, or to the entry of its link. */
  @inline listExits(spot: Spot, goal: Vec2, exits: Records<Exit>): void {
    if (exists(this.mesh)) this.mesh.listExits(spot, goal, exits);
    else this.grid.listExits(spot, goal, exits);
  }
}
