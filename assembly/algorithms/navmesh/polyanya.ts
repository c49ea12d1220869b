// Polyanya: A* in which a node is a root and the interval of a portal that is visible from it. A root is the start or a corner.
//
// Guarantee: a shortest path. Needs: polygons that all cost the same.
// Paper: Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh" (2017).
// Departures:
// - An interval is stored as a cone of two rays through vertices, so that no decision depends on rounding.
// - The non-observable successors behind a corner wait in the open list as one node. So each corner is expanded only once,
//   from its cheapest parent.
// - It prunes whole dead ends that hold no goal, and intervals that are reached more cheaply by way of an end of their portal.
// - Intermediate pruning stops after a few polygons. In open ground a thin cone would otherwise run far away from the goal.
// - It may search from the goal to the start: see direction-selector.ts.
// - It takes links. A link's exit is a root that looks in all directions, unless walking there costs no more. For links that
//   cost less than their span, the heuristic is that of search/link-estimate.ts.

import { CalendarQueue } from '../../core/calendar-queue';
import { exists, none } from '../../core/memory';
import { Records } from '../../core/records';
import { LinkEnd } from '../../domains/navmesh/link';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { Segment } from '../../geometry/segments';
import { Vec2 } from '../../geometry/vec2';
import { HashedNodes } from '../../search/hashed-nodes';
import { MeshGoal, MeshQuery } from '../../search/mesh-query';
import { MeshResult } from '../../search/mesh-result';
import { Lease } from '../../search/scratch';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { WideNodes } from '../../search/wide-nodes';
import { traceCornerPath } from './corner-path';
import { Interval } from './interval';
import { Cone, isInCone, VisibilitySweep } from './visibility-sweep';

/** The open list holds the offsets of cones. An item with this bit is instead the address of a corner's edge. */
const IS_CORNER: u32 = 1;
/** An item with this bit is the address of a link's exit. */
const IS_EXIT: u32 = 2;
/** A cone with a single successor crosses at most this many polygons before it goes back to the open list. */
const MAX_RUN: u32 = 4;
/** How the cheapest known path arrives at an end of a link. */
const ON_FOOT: u32 = 0;
const BY_LINK: u32 = 1;

@unmanaged
@final
export class Polyanya {
  /** Multiplies the heuristic. Above 1 the search is quicker, but its path may be that much longer, and it may miss a path. */
  weight: f64;
  /** The root of the node that is being expanded, and the cost of the path to it. */
  private rootCost: f64;
  private root: Vec2;
  /** The root of the last leg of the best path, and where that path ends. */
  private lastRoot: Vec2;
  private endX: f64;
  private endY: f64;
  private context: SearchContext;
  private query: MeshQuery;
  private result: MeshResult;
  /** The cost and the parent of each corner, by vertex number. */
  private corners: WideNodes;
  /** The same for each end of a link, by its address. It is none if the mesh has no links. */
  private linkEnds: HashedNodes;
  private open: CalendarQueue;
  private cones: Records<Cone>;
  /** The first cone that can be reused. Its `right` holds the offset of the next. */
  private freeCone: u32;
  private interval: Interval;
  /** The paper's intermediate pruning: the first successor is held back, and is followed at once if it is the only one. */
  private held: HalfEdge;
  private heldRight: usize;
  private heldLeft: usize;
  private mayHold: bool;
  /** With `visitsAllGoals`: the offsets of the first goal that has not been seen, and of the next one to trace. */
  private firstUnseen: u32;
  private nextTraced: u32;
  private searchLeases: Lease;

  static create(context: SearchContext): Polyanya {
    const scratch = context.scratch;
    const search = scratch.make<Polyanya>();
    search.weight = 1;
    search.context = context;
    search.result = context.meshResult;
    search.corners = scratch.wideNodes();
    if (context.meshQuery.mesh.hasLinks) search.linkEnds = scratch.hashedNodes();
    search.open = scratch.calendarQueue(context.meshQuery.mesh.usualRise);
    search.cones = scratch.records<Cone>();
    search.interval = scratch.make<Interval>();
    return search;
  }

  /** The priority of the node that was expanded last. */
  @inline get priority(): f64 {
    return this.open.key;
  }

  begin(query: MeshQuery): void {
    const start = query.start;
    this.query = query;
    this.cones.clear();
    this.freeCone = 0;
    this.corners.begin(query.mesh.vertexCount);
    if (exists(this.linkEnds)) this.linkEnds.begin(0);
    this.open.begin(query.estimate(start.x, start.y));
    this.root = start;
    this.rootCost = 0;
    this.held = none<HalfEdge>();
    this.mayHold = false;
    this.firstUnseen = this.nextTraced = query.goals.first;
    this.searchLeases = this.context.scratch.mark;
    for (let index: u32 = 0; index < start.polys.length; index++)
      VisibilitySweep.fromInside(this, start, start.polys.at(index), 0, 0);
  }

  step(work: u32): Status {
    const result = this.result;
    const open = this.open;
    let expanded: u32 = 0;
    for (; expanded < work && !open.isEmpty; expanded++) {
      const item = open.pop();
      if (open.key >= result.cost) break;
      if (item & IS_CORNER) this.expandCorner(changetype<HalfEdge>(item - IS_CORNER));
      else if (item & IS_EXIT) this.expandExit(changetype<LinkEnd>(item - IS_EXIT));
      else this.takeCone(item);
      if (exists(this.held)) this.followHeld();
    }
    this.context.result.expanded += <f64>expanded;
    if (expanded === work && !open.isEmpty) return Status.Running;
    if (result.goal)
      traceCornerPath(this.query, this.corners, this.linkEnds, this.lastRoot, this.endX, this.endY, result);
    return result.finalStatus;
  }

  /**
   * After a search that visited all goals, writes the path to the location with this number. Returns false if there is none.
   * The numbers must be asked for in ascending order.
   */
  traceTo(number: u32): bool {
    const goals = this.query.goals;
    const result = this.result;
    result.cost = Infinity;
    for (; this.nextTraced < goals.end && goals.at(this.nextTraced).number === number; this.nextTraced += goals.size) {
      if (goals.at(this.nextTraced).cost >= result.cost) continue;
      result.cost = goals.at(this.nextTraced).cost;
      result.goal = this.nextTraced;
    }
    if (result.cost === Infinity) return false;
    const goal = goals.at(result.goal);
    // This returns what measuring the last path has leased.
    this.context.scratch.release(this.searchLeases);
    result.path.clear();
    traceCornerPath(this.query, this.corners, this.linkEnds, goal.lastRoot, goal.x, goal.y, result);
    return true;
  }

  /** Makes a cone from the open list the held one. */
  @inline private takeCone(offset: u32): void {
    const cone = this.cones.at(offset);
    this.root = cone.root;
    this.rootCost = cone.rootCost;
    this.held = cone.edge;
    this.heldRight = cone.right;
    this.heldLeft = cone.left;
    cone.right = this.freeCone;
    this.freeCone = offset;
  }

  /** Follows the held cone for as long as it has a single successor. */
  @inline private followHeld(): void {
    // A weighted search expands few of the cones that it makes, so following any of them early is a waste.
    let runLeft = this.weight === 1 ? MAX_RUN : 1;
    do {
      const entry = this.held;
      this.held = none<HalfEdge>();
      this.mayHold = --runLeft > 0;
      VisibilitySweep.crossPoly(this, this.root, entry, this.heldRight, this.heldLeft);
    } while (exists(this.held));
  }

  private expandCorner(edge: HalfEdge): void {
    const corners = this.corners;
    if (corners.isClosed(edge.vertex)) return;
    corners.close(edge.vertex);
    const corner = this.query.mesh.cornerAt(edge);
    const from = changetype<Vec2>(corners.parentAt(edge.vertex));
    const bend = corner.bendFrom(from);
    if (bend === 0 || from.distanceTo(edge.x, edge.y) === 0) return;
    this.root = corner.leaving;
    this.rootCost = corners.costAt(edge.vertex);
    this.mayHold = this.weight === 1;
    VisibilitySweep.aroundCorner(this, corner, from, bend);
  }

  private expandExit(exit: LinkEnd): void {
    const ends = this.linkEnds;
    const node = ends.slotOf(changetype<u32>(exit));
    if (ends.isClosed(node) || ends.arrivalAt(node) === ON_FOOT) return;
    ends.close(node);
    this.root = exit;
    this.rootCost = ends.costAt(node);
    this.mayHold = false;
    for (let slot = exit.slots; exists(slot); slot = slot.nextOfEnd)
      VisibilitySweep.fromInside(this, exit, slot.poly, 0, 0);
  }

  // The next four public methods make this class the `Visitor` of the sweep.

  /**
   * The paper's root-level pruning. Even a corner that no path can bend around from here gets its cost, which rules out
   * more expensive paths to it.
   */
  @inline seeCorner(edge: HalfEdge): void {
    const cost = this.rootCost + this.root.distanceTo(edge.x, edge.y);
    if (this.corners.improves(edge.vertex, cost)) this.improveCorner(edge, cost);
  }

  private improveCorner(edge: HalfEdge, cost: f64): void {
    const corners = this.corners;
    if (<u32>corners.isReached(edge.vertex) & <u32>corners.isClosed(edge.vertex)) return;
    corners.record(edge.vertex, cost, changetype<u32>(this.root), 0);
    if (this.query.mesh.cornerAt(edge).isTangentFrom(this.root))
      this.open.push(cost + this.weight * this.query.estimate(edge.x, edge.y), changetype<u32>(edge) | IS_CORNER);
  }

  @inline seePoly(poly: Poly, right: usize, left: usize): u32 {
    const closedTags = this.query.closedTagsIn(poly);
    if (!closedTags) this.seeGoals(this.query.firstGoalIn(poly), right, left);
    if (poly.hasLinkEnds) this.seeLinkEnds(poly, right, left);
    return closedTags;
  }

  @inline skips(poly: Poly): bool {
    return this.query.isInEmptyDeadEnd(poly);
  }

  @inline pass(edge: HalfEdge, right: usize, left: usize): void {
    if (this.query.isDeadEnd(edge.twin)) return;
    if (!this.mayHold) {
      this.pushCone(edge, right, left);
    } else if (exists(this.held)) {
      this.pushCone(this.held, this.heldRight, this.heldLeft);
      this.pushCone(edge, right, left);
      this.held = none<HalfEdge>();
      this.mayHold = false;
    } else {
      this.held = edge;
      this.heldRight = right;
      this.heldLeft = left;
    }
  }

  private pushCone(edge: HalfEdge, right: usize, left: usize): void {
    const query = this.query;
    const root = this.root;
    const targets = query.targets;
    const interval = this.interval;
    const isReliable = interval.measure(root, edge, right, left);
    if (isReliable && interval.isDominated(root, edge, this.relativeCostOf(edge), this.relativeCostOf(edge.next)))
      return;
    let least = Infinity;
    for (let offset = targets.first; offset < targets.end; offset += targets.size) {
      const target = targets.at(offset);
      const length = isReliable
        ? interval.lengthTo(target.x - root.x, target.y - root.y)
        : root.distanceTo(target.x, target.y);
      if (length < least) least = length;
    }
    least = least > query.targetRadius ? least - query.targetRadius : 0.0;
    if (exists(query.linkEstimate)) least = this.estimateWithLinks(least, isReliable);
    const priority = this.rootCost + this.weight * least;
    if (priority >= this.result.cost) return;
    let offset = this.freeCone;
    if (offset) this.freeCone = <u32>this.cones.at(offset).right;
    else offset = this.cones.add();
    const cone = this.cones.at(offset);
    cone.rootCost = this.rootCost;
    cone.root = this.root;
    cone.edge = edge;
    cone.right = right;
    cone.left = left;
    this.open.push(priority, offset);
  }

  /** The heuristic from the root through the measured interval. `direct` is its value without links. */
  private estimateWithLinks(direct: f64, isReliable: bool): f64 {
    const root = this.root;
    const estimate = this.query.linkEstimate;
    if (!isReliable) return estimate.fromPoint(root.x, root.y, direct);
    const anchors = estimate.anchors;
    const nearest = this.interval.nearestDistance;
    let least = min(direct, nearest + estimate.ceiling);
    for (let offset = anchors.first; offset < anchors.end; offset += anchors.size) {
      const anchor = anchors.at(offset);
      if (nearest + anchor.cost >= least) break;
      least = min(least, this.interval.lengthTo(anchor.x - root.x, anchor.y - root.y) + anchor.cost);
    }
    return estimate.combine(nearest, direct, least);
  }

  /**
   * Returns the known cost of the edge's vertex minus that of the root, rounded up a little. Infinity if it is unknown.
   */
  @inline private relativeCostOf(edge: HalfEdge): f64 {
    const isKnown = <u32>edge.isCorner & <u32>this.corners.isReached(edge.vertex);
    const cost = select<u64>(reinterpret<u64>(this.corners.costAt(edge.vertex)), reinterpret<u64>(Infinity), isKnown);
    return reinterpret<f64>(cost) * (1 + 1.0e-9) - this.rootCost + this.query.mesh.extent * 1.0e-9;
  }

  private seeLinkEnds(poly: Poly, right: usize, left: usize): void {
    const query = this.query;
    const ends = this.linkEnds;
    for (let slot = query.mesh.links.firstSlotIn(poly); exists(slot); slot = slot.nextInPoly) {
      const end = slot.end;
      const cost = this.rootCost + this.root.distanceTo(end.x, end.y);
      if (cost >= this.result.cost || !isInCone(this.root, right, left, end.x, end.y, query.mesh.tolerance)) continue;
      const node = ends.slotOf(changetype<u32>(end));
      if (!ends.isReached(node) || (cost <= ends.costAt(node) && !ends.isClosed(node)))
        ends.record(node, cost, 0, ON_FOOT);
      if (end.isEntry(query.isBackward)) this.offerExit(end.other, cost + end.link.cost);
    }
  }

  private offerExit(exit: LinkEnd, cost: f64): void {
    const ends = this.linkEnds;
    const node = ends.slotOf(changetype<u32>(exit));
    if (!ends.improves(node, cost) || (ends.isReached(node) && ends.isClosed(node))) return;
    ends.record(node, cost, changetype<u32>(this.root), BY_LINK);
    const priority = cost + this.query.estimate(exit.x, exit.y);
    if (priority < this.result.cost) this.open.push(priority, changetype<u32>(exit) | IS_EXIT);
  }

  private seeGoals(offset: u32, right: usize, left: usize): void {
    for (; offset; offset = this.query.goals.at(offset).next) {
      const goal = this.query.goals.at(offset);
      if (this.query.within > 0) this.seeDisc(offset, goal, right, left);
      else this.seeEnd(offset, goal.x, goal.y, right, left);
    }
  }

  /** A shortest path into a disc either heads for its centre, or ends where its rim crosses an edge. */
  private seeDisc(offset: u32, goal: MeshGoal, right: usize, left: usize): void {
    const root = this.root;
    const mesh = this.query.mesh;
    const radius = this.query.within;
    const fraction = max(1 - radius / root.distanceTo(goal.x, goal.y), 0.0);
    const x = Segment.lerp(root.x, goal.x, fraction);
    const y = Segment.lerp(root.y, goal.y, fraction);
    if (goal.poly.distanceTo(x, y) <= mesh.tolerance) this.seeEnd(offset, x, y, right, left);
    for (let index: u32 = 0; index < goal.poly.count; index++) {
      const edge = goal.poly.edgeAt(index);
      for (let sign: f64 = -1; sign < 2; sign += 2) {
        const end = this.query.rimCrossing(goal, edge, sign);
        if (end >= 0) this.seeEnd(offset, edge.xAt(end), edge.yAt(end), right, left);
      }
    }
  }

  /** Makes a point the end of the best path, if it is in the cone and cheaper than the best so far. */
  private seeEnd(goal: u32, x: f64, y: f64, right: usize, left: usize): void {
    const result = this.result;
    const cost = this.rootCost + this.root.distanceTo(x, y);
    if (cost >= result.cost || !isInCone(this.root, right, left, x, y, this.query.mesh.tolerance)) return;
    if (this.context.query.visitsAllGoals) {
      this.visit(this.query.goals.at(goal), cost);
      return;
    }
    result.cost = cost;
    result.goal = goal;
    this.endX = x;
    this.endY = y;
    this.lastRoot = this.root;
  }

  /** Once every goal has been seen, the search can stop at the highest of their costs. */
  private visit(goal: MeshGoal, cost: f64): void {
    const goals = this.query.goals;
    if (cost >= goal.cost) return;
    goal.cost = cost;
    goal.lastRoot = this.root;
    while (this.firstUnseen < goals.end && goals.at(this.firstUnseen).cost < Infinity) this.firstUnseen += goals.size;
    if (this.firstUnseen < goals.end) return;
    let highest: f64 = 0;
    for (let offset = goals.first; offset < goals.end; offset += goals.size)
      highest = max(highest, goals.at(offset).cost);
    this.result.cost = highest;
  }
}
