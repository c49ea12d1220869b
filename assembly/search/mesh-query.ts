// What a search on a mesh is asked to find. The start and the goals are positions in known polygons, so a search never has
// to find a polygon by x and y, and polygons may overlap.

import { List } from '../core/list';
import { exists, none } from '../core/memory';
import { Records } from '../core/records';
import { sort } from '../core/sort';
import { Mesh } from '../domains/navmesh/mesh';
import { MeshLocation } from '../domains/navmesh/mesh-location';
import { HalfEdge, INTO_DEAD_END, Poly } from '../domains/navmesh/poly';
import { Segment } from '../geometry/segments';
import { Vec2 } from '../geometry/vec2';
import { HashedNodes } from './hashed-nodes';
import { LinkEstimate } from './link-estimate';
import { Scratch } from './scratch';
import { Status } from './status';

/** With more goals than this, the heuristic measures to one disc around them all. */
const MAX_HEURISTIC_TARGETS: u32 = 8;

/** A goal position in one polygon. A goal on an edge or a vertex has one of these for each polygon that shares it. */
@unmanaged
@final
export class MeshGoal extends Vec2 {
  /** The point that the caller asked for, before it was moved onto the mesh. */
  requestedX: f64;
  requestedY: f64;
  /** In a search for the closest point of a 3D mesh, the goal's height. */
  z: f64;
  /**
   * The polygon that contains the goal. It is none in a search for the closest point, whose goal may be off the mesh.
   */
  poly: Poly;
  /** The offset of the next goal in the same polygon, or 0. */
  next: u32;
  /** How many locations were given to `addGoal` before this one. */
  number: u32;
  /** A search that visits all goals records here the cost of its best path to this one, and the point before the last. */
  cost: f64;
  lastRoot: Vec2;
}

export function leaseLocation(scratch: Scratch): MeshLocation {
  const location = scratch.make<MeshLocation>();
  location.polys = scratch.list<Poly>();
  return location;
}

/** Create it, add its goals, and call `indexGoals`. From then on, searches read it and do not change it. */
@unmanaged
@final
export class MeshQuery {
  /** In a goal's polygon, any point that is at most this far from the goal counts as the goal. */
  within: f64;
  /** The heuristic is the distance to the nearest of `targets`, minus `targetRadius`. */
  targetRadius: f64;
  targets: Records<Vec2>;
  /** Lowers the heuristic for links that cost less than their span. It is none if no link does that. */
  linkEstimate: LinkEstimate;
  mesh: Mesh;
  start: MeshLocation;
  goals: Records<MeshGoal>;
  /** Set if the goals are the reachable points nearest to those that the user gave, and not the user's own points. */
  hasSubstituteGoals: bool;
  /** Set on the result of `reversed`, whose search takes links from their far ends. */
  isBackward: bool;
  /** How many locations were given to `addGoal`. */
  private givenCount: u32;
  /** How many locations the goals came from. */
  private locationCount: u32;
  /** A Bloom filter of the goals' polygons: one bit for each id, modulo 64. */
  private goalBits: u64;
  /** The range of the ranks of the goals' polygons: see dead-ends.ts. */
  lowestRank: u32;
  highestRank: u32;
  /** These two are none unless there are several goals: the first goal for each polygon id, and all ranks in order. */
  private goalsByPoly: HashedNodes;
  private ranks: List<u32>;

  /** The mesh must be labelled. */
  static create(scratch: Scratch, mesh: Mesh, start: MeshLocation, within: f64): MeshQuery {
    const query = scratch.make<MeshQuery>();
    query.mesh = mesh;
    query.start = start;
    query.within = query.targetRadius = within;
    query.goals = scratch.records<MeshGoal>();
    query.targets = scratch.records<Vec2>();
    query.lowestRank = u32.MAX_VALUE;
    return query;
  }

  /** Returns `Status.Running` if the goal can be reached. Otherwise it is not added, and the status says why. */
  addGoal(location: MeshLocation): Status {
    const polys = location.polys;
    const end = this.goals.end;
    for (let index: u32 = 0; index < polys.length; index++) {
      const poly = polys.at(index);
      // A backward query is known to have a path, and reachability follows links forwards only.
      if (!(this.isBackward && this.mesh.hasLinks) && !this.start.isConnectedTo(this.mesh, poly)) continue;
      const goal = this.appendGoal(location.x, location.y, poly);
      goal.number = this.givenCount;
      goal.cost = Infinity;
      goal.requestedX = location.requestedX;
      goal.requestedY = location.requestedY;
      this.lowestRank = min(this.lowestRank, poly.rank);
      this.highestRank = max(this.highestRank, poly.rank);
      this.goalBits |= (<u64>1) << (<u64>poly.id);
    }
    this.givenCount++;
    if (this.goals.end === end) return polys.length ? Status.Unreachable : Status.GoalBlocked;
    this.locationCount++;
    return Status.Running;
  }

  /** Adds a goal for a search that only gets as close as it can. The point may be anywhere, even off the mesh. */
  addGoalToApproach(x: f64, y: f64, z: f64): void {
    this.appendGoal(x, y, none<Poly>()).z = z;
  }

  indexGoals(scratch: Scratch): void {
    const links = this.mesh.links;
    if (this.goals.last > this.goals.first) this.indexSeveralGoals(scratch);
    if (links.cheapEntries.length && !this.goals.isEmpty) this.linkEstimate = LinkEstimate.create(scratch, links, this);
  }

  private indexSeveralGoals(scratch: Scratch): void {
    const goals = this.goals;
    const targets = this.targets;
    const byPoly = scratch.hashedNodes();
    byPoly.begin(0);
    this.goalsByPoly = byPoly;
    this.ranks = scratch.list<u32>();
    for (let offset = goals.first; offset < goals.end; offset += goals.size) {
      const goal = goals.at(offset);
      if (!exists(goal.poly)) continue;
      goal.next = this.lookUp(goal.poly);
      byPoly.record(byPoly.slotOf(goal.poly.id), 0, offset, 0);
      this.ranks.push(goal.poly.rank);
    }
    sort(this.ranks);
    if (targets.end <= (MAX_HEURISTIC_TARGETS + 1) * targets.size) return;
    const centre = this.target;
    for (let offset = targets.first; offset < targets.end; offset += targets.size) {
      const distance = centre.distanceTo(targets.at(offset).x, targets.at(offset).y);
      this.targetRadius = max(this.targetRadius, this.within + distance);
    }
    targets.end = targets.first + targets.size;
  }

  /** Whether there is just one goal location, which must be reached exactly. */
  @inline get isPointToPoint(): bool {
    return this.locationCount === 1 && this.within === 0;
  }

  /** For a point-to-point query: leases the query that goes from its goal to its start. */
  reversed(scratch: Scratch): MeshQuery {
    assert(this.isPointToPoint);
    const goals = this.goals;
    const start = leaseLocation(scratch);
    start.reset(this.target.x, this.target.y);
    for (let offset = goals.first; offset < goals.end; offset += goals.size) start.polys.push(goals.at(offset).poly);
    const reversed = MeshQuery.create(scratch, this.mesh, start, 0);
    reversed.isBackward = true;
    reversed.addGoal(this.start);
    reversed.indexGoals(scratch);
    return reversed;
  }

  /** The position of the first goal. */
  @inline get target(): Vec2 {
    return this.targets.at(this.targets.first);
  }

  /** The heuristic: a lower bound on the length of any path from a point to a goal. */
  @inline estimate(x: f64, y: f64): f64 {
    const direct = this.distanceToGoals(x, y);
    return exists(this.linkEstimate) ? this.linkEstimate.fromPoint(x, y, direct) : direct;
  }

  /** A lower bound on the straight distance from a point to a goal. */
  @inline distanceToGoals(x: f64, y: f64): f64 {
    const targets = this.targets;
    let least = this.target.distanceTo(x, y);
    for (let offset = targets.first + targets.size; offset < targets.end; offset += targets.size)
      least = min(least, targets.at(offset).distanceTo(x, y));
    return least > this.targetRadius ? least - this.targetRadius : 0.0;
  }

  /** Returns the offset of the first goal in a polygon, or 0. `MeshGoal.next` leads to the others. */
  @inline firstGoalIn(poly: Poly): u32 {
    return (this.goalBits >> <u64>poly.id) & 1 ? this.lookUp(poly) : 0;
  }

  /** The argument for `HalfEdge.isOpen` in a polygon: INTO_DEAD_END if its subtree holds no goal, and otherwise 0. */
  @inline closedTagsIn(poly: Poly): u32 {
    return this.subtreeHasGoal(poly) ? 0 : INTO_DEAD_END;
  }

  /** Whether a portal leads into a dead end that holds no goal. */
  @inline isDeadEnd(exit: HalfEdge): bool {
    return (exit.tag & INTO_DEAD_END) !== 0 && !this.subtreeHasGoal(exit.twin.poly);
  }

  /** Whether a polygon is in a dead end that holds neither the start nor a goal. */
  isInEmptyDeadEnd(poly: Poly): bool {
    if (!exists(poly.exit) || this.subtreeHasGoal(poly)) return false;
    const starts = this.start.polys;
    for (let index: u32 = 0; index < starts.length; index++)
      if (poly.subtreeHasRank(starts.at(index).rank, starts.at(index).rank)) return false;
    return true;
  }

  /**
   * Returns the fraction at which the circle of radius `within` around a goal crosses an edge, or -1 if it misses the edge.
   * A `sign` of -1 or 1 selects the first or the second crossing. An end of the edge that is inside the circle counts as one.
   */
  rimCrossing(goal: MeshGoal, edge: HalfEdge, sign: f64): f64 {
    const foot = Segment.project(edge, edge.next, goal.x, goal.y);
    const height = goal.distanceTo(edge.x + (edge.next.x - edge.x) * foot, edge.y + (edge.next.y - edge.y) * foot);
    const halfChord = sqrt(max(this.within * this.within - height * height, 0.0));
    const fraction = Segment.clamp(foot + (sign * halfChord) / edge.length);
    const distance = goal.distanceTo(edge.xAt(fraction), edge.yAt(fraction));
    return distance <= this.within + 2 * this.mesh.tolerance ? fraction : -1.0;
  }

  private appendGoal(x: f64, y: f64, poly: Poly): MeshGoal {
    const targets = this.targets;
    if (targets.isEmpty || targets.at(targets.last).distanceTo(x, y) > 0) targets.at(targets.add()).moveTo(x, y);
    const goal = this.goals.at(this.goals.add());
    goal.moveTo(x, y);
    goal.poly = poly;
    goal.next = 0;
    return goal;
  }

  private lookUp(poly: Poly): u32 {
    const byPoly = this.goalsByPoly;
    if (!exists(byPoly)) return this.goals.at(this.goals.first).poly === poly ? this.goals.first : 0;
    const slot = byPoly.slotOf(poly.id);
    return byPoly.isReached(slot) ? byPoly.parentAt(slot) : 0;
  }

  @inline private subtreeHasGoal(poly: Poly): bool {
    const overlaps = poly.subtreeHasRank(this.lowestRank, this.highestRank);
    // With one goal polygon, that test is exact. Its result is hard to predict, so `&` keeps it from being a branch.
    return <u32>(this.lowestRank !== this.highestRank) & <u32>overlaps ? this.searchRanks(poly) : overlaps;
  }

  /** A binary search for a goal's rank in the polygon's subtree. */
  private searchRanks(poly: Poly): bool {
    const ranks = this.ranks;
    let last: u32 = 0;
    for (let count = ranks.length; count > 1; count -= count >> 1)
      if (ranks.at(last + (count >> 1)) < poly.rank + poly.subtreeSize) last += count >> 1;
    return ranks.at(last) >= poly.rank;
  }
}
