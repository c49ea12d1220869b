// Joins the two ends of a query to nodes between which a path leads.
//
// Usually each end is next to a suitable node. But a disc that is wider than one cell also fits where its square does not, such as in a
// diagonal gap, and it can be pushed through such a gap. So a small flood from each end looks farther.

import { AllocationScope } from '../../core/allocation-scope';
import { Vec2 } from '../../geometry/vec2';
import { GridDisc } from './grid-disc';
import { Lattice } from './grid-lattice';
import { NarrowFlood } from './grid-narrow-flood';

/** A flood ends once it has found this many nodes. The start's goes farther, since an agent may have been pushed on beyond a gap. */
export const MAX_START_NODES: u32 = 64;
const MAX_GOAL_NODES: u32 = 4;

@unmanaged
@final
export class Joins {
  start: NarrowFlood;
  goal: NarrowFlood;
  /** The nodes between which to search. Both are 0 if a straight walk leads from the start's exit to the goal's. */
  startNode: u32;
  goalNode: u32;

  static create(scope: AllocationScope): Joins {
    const joins = scope.make<Joins>();
    joins.start = NarrowFlood.create(scope, false);
    joins.goal = NarrowFlood.create(scope, true);
    return joins;
  }

  /** Returns whether a path leads from one position to another. If so, the exits of the floods and the two nodes describe it. */
  find(disc: GridDisc, lattice: Lattice, from: Vec2, to: Vec2): bool {
    const start = this.start;
    const goal = this.goal;
    if (!disc.walls.openCellUnder(from.x, from.y) || !disc.walls.openCellUnder(to.x, to.y)) return false;
    this.startNode = start.begin(disc, lattice, from);
    this.goalNode = goal.begin(disc, lattice, to);
    if (this.startNode && this.goalNode && lattice.regions.leadsTo(this.startNode, this.goalNode)) return true;
    if (lattice.size === 1) return false;
    this.startNode = this.goalNode = 0;
    start.exit = goal.exit = start.points.first;
    if (disc.costOfWalk(from.x, from.y, to.x, to.y) < Infinity) return true;
    for (let nodeCount: u32 = 4; nodeCount <= MAX_START_NODES; nodeCount <<= 2) {
      start.spread(disc, lattice, nodeCount);
      goal.spread(disc, lattice, MAX_GOAL_NODES);
      if (this.findMeeting(disc) || this.findNodes(lattice)) return true;
    }
    return false;
  }

  /** Makes the nodes of the start's flood the sources of the lattice's regions. Each is named by the offset of its point. */
  markSources(lattice: Lattice): void {
    const points = this.start.points;
    lattice.regions.clearSources();
    for (let offset = points.first; offset < points.end; offset += points.size)
      if (points.at(offset).node) lattice.regions.addSource(points.at(offset).node, offset);
  }

  private findMeeting(disc: GridDisc): bool {
    const points = this.goal.points;
    for (this.goal.exit = points.first + points.size; this.goal.exit < points.end; this.goal.exit += points.size) {
      this.start.exit = this.start.find(disc, points.at(this.goal.exit));
      if (this.start.exit) return true;
    }
    return false;
  }

  private findNodes(lattice: Lattice): bool {
    const points = this.goal.points;
    this.markSources(lattice);
    for (this.goal.exit = points.first; this.goal.exit < points.end; this.goal.exit += points.size) {
      const node = points.at(this.goal.exit).node;
      this.start.exit = node ? lattice.regions.sourceOf(node) : 0;
      if (!this.start.exit) continue;
      this.startNode = this.start.points.at(this.start.exit).node;
      this.goalNode = node;
      return true;
    }
    return false;
  }
}
