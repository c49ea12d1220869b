// A grid as the agents of one radius see it. `Ground` describes the methods, and `GridDisc` has those that only need the walls.

import { Records } from '../../core/records';
import { Vec2 } from '../../geometry/vec2';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { GridDisc, MIN_RADIUS } from './grid-disc';
import { listGridExits } from './grid-exits';
import { Lattice } from './grid-lattice';
import { GridSearch } from './grid-search';
import { GridSite } from './grid-site';
import { Exit, Spot, Waypoint } from './places';

@unmanaged
@final
export class GridGround extends GridDisc {
  private site: GridSite;
  private lattice: Lattice;

  init(site: GridSite, lattice: Lattice, radius: f64): void {
    this.radius = max(radius, MIN_RADIUS);
    this.walls = site.walls;
    this.contact = site.contact;
    this.site = site;
    this.lattice = lattice;
  }

  @inline get isUniform(): bool {
    return this.lattice.isUniform;
  }

  findNearest(spot: Spot, from: Spot): bool {
    return this.site.nearest.find(this, this.lattice, spot, from);
  }

  beginSearch(context: SearchContext, from: Spot, goal: Spot): bool {
    if (!this.site.joins.find(this, this.lattice, from, goal)) return false;
    GridSearch.begin(context, this.lattice, this.site.joins);
    return true;
  }

  stepSearch(context: SearchContext): Status {
    return GridSearch.of(context).step(context);
  }

  readPath(context: SearchContext, points: Records<Waypoint>): void {
    const search = GridSearch.of(context);
    const path = this.site.path;
    search.trace(context, this.lattice, path);
    if (!path.pull(this, this.walls.isPlain)) {
      search.trace(context, this.lattice, path);
      path.pull(this, false);
    }
    path.writeTo(points);
  }

  hasLink(_spot: Spot, entry: Waypoint, exit: Waypoint): bool {
    const lattice = this.lattice;
    return lattice.layer.teleports.find(lattice.nodeAt(entry.x, entry.y), lattice.nodeAt(exit.x, exit.y)) !== 0;
  }

  listExits(spot: Spot, goal: Vec2, exits: Records<Exit>): void {
    listGridExits(this, this.lattice, spot, goal, exits);
  }
}
