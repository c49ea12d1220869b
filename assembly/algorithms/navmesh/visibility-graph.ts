// A* on the visibility graph. Two corners are joined if they see each other along a line that is tangent to both.
//
// Guarantee: a shortest path. Needs: polygons that all cost the same.
// Paper: Lozano-Pérez and Wesley, "An Algorithm for Planning Collision-Free Paths Among Polyhedral Obstacles" (1979).
// Departures: a sweep through the mesh finds what a corner sees, so the build is not quadratic where walls limit the view.

import { CalendarQueue } from '../../core/calendar-queue';
import { List } from '../../core/list';
import { create, destroy, exists, none } from '../../core/memory';
import { Records } from '../../core/records';
import { Corner } from '../../domains/navmesh/corner';
import { Mesh } from '../../domains/navmesh/mesh';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { Vec2 } from '../../geometry/vec2';
import { HashedNodes } from '../../search/hashed-nodes';
import { MeshQuery } from '../../search/mesh-query';
import { Scratch } from '../../search/scratch';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { WideNodes } from '../../search/wide-nodes';
import { traceCornerPath } from './corner-path';
import { Cone, isInCone, VisibilitySweep } from './visibility-sweep';

/** A visitor of the sweep that lists the visible corners to which the line from the root is tangent. */
@unmanaged
@final
class VisibleCorners {
  private mesh: Mesh;
  private root: Vec2;
  private cones: Records<Cone>;
  /** The distance to each of those corners, by vertex number. */
  distances: WideNodes;
  seen: List<HalfEdge>;
  /** The query whose goal to look for, or none. */
  private query: MeshQuery;
  /** The offset of a goal that is visible, or 0. */
  seenGoal: u32;

  static create(scratch: Scratch, mesh: Mesh): VisibleCorners {
    const view = scratch.make<VisibleCorners>();
    view.mesh = mesh;
    view.cones = scratch.records<Cone>();
    view.distances = scratch.wideNodes();
    view.seen = scratch.list<HalfEdge>();
    return view;
  }

  /** Follow it with a `VisibilitySweep` from `root`, and then with `finish`. */
  begin(root: Vec2, query: MeshQuery): void {
    this.root = root;
    this.query = query;
    this.seenGoal = 0;
    this.distances.begin(this.mesh.vertexCount);
    this.seen.length = 0;
  }

  /** Follows all cones to their ends. Returns the number of polygons that they crossed. */
  finish(): u32 {
    return VisibilitySweep.finish(this, this.root, this.cones);
  }

  seeCorner(edge: HalfEdge): void {
    if (this.distances.isReached(edge.vertex) || !this.mesh.cornerAt(edge).isTangentFrom(this.root)) return;
    this.distances.record(edge.vertex, this.root.distanceTo(edge.x, edge.y), 0, 0);
    this.seen.push(this.mesh.cornerAt(edge).leaving);
  }

  seePoly(poly: Poly, right: usize, left: usize): u32 {
    const query = this.query;
    const goal = exists(query) ? query.firstGoalIn(poly) : 0;
    if (goal && isInCone(this.root, right, left, query.target.x, query.target.y, 0)) this.seenGoal = goal;
    return 0;
  }

  @inline skips(_face: Poly): bool {
    return false;
  }

  pass(edge: HalfEdge, right: usize, left: usize): void {
    VisibilitySweep.defer(this.cones, edge, right, left);
  }
}

@unmanaged
@final
export class VisibilityGraph {
  private mesh: Mesh;
  /**
   * For each vertex, the index of its first arc. An arc is the edge of the corner that it leads to, and none ends the
   * list.
   */
  firstArcs: List<u32>;
  arcs: List<HalfEdge>;
  /** During the build: all corners, and the index of the next one. */
  private corners: List<Corner>;
  private cursor: u32;

  init(mesh: Mesh): void {
    this.mesh = mesh;
    this.firstArcs = create<List<u32>>();
    this.arcs = create<List<HalfEdge>>();
    this.corners = create<List<Corner>>();
    this.firstArcs.resize(mesh.vertexCount);
    mesh.listCorners(this.corners);
  }

  get bytes(): f64 {
    return 4 * (<f64>this.firstArcs.length + <f64>this.arcs.length);
  }

  /** Does about `work` units of the build. Returns the fraction that is done. */
  build(work: i32, scratch: Scratch): f64 {
    const view = VisibleCorners.create(scratch, this.mesh);
    const corners = this.corners;
    for (; this.cursor < corners.length && work > 0; this.cursor++)
      work -= 1 + this.addArcs(corners.at(this.cursor), view);
    if (this.cursor < corners.length) return <f64>this.cursor / <f64>corners.length;
    corners.release();
    return 1;
  }

  /** Adds a corner's arcs, and returns the work that it took. */
  private addArcs(corner: Corner, view: VisibleCorners): u32 {
    const edge = corner.leaving;
    view.begin(edge, none<MeshQuery>());
    VisibilitySweep.alongTangents(view, corner);
    const work = view.finish();
    this.firstArcs.set(edge.vertex, this.arcs.length);
    for (let index: u32 = 0; index < view.seen.length; index++) {
      const other = view.seen.at(index);
      if (other !== edge && corner.isTangentFrom(other)) this.arcs.push(other);
    }
    this.arcs.push(none<HalfEdge>());
    return work;
  }

  dispose(): void {
    this.firstArcs.dispose();
    this.arcs.dispose();
    this.corners.dispose();
    destroy(this);
  }
}

@unmanaged
@final
export class VisibilityGraphSearch {
  private context: SearchContext;
  private query: MeshQuery;
  private graph: VisibilityGraph;
  /** The cost and the parent of each corner, by vertex number. */
  private corners: WideNodes;
  private open: CalendarQueue;
  /** The distance to the goal from each corner that sees it. */
  private goalDistances: WideNodes;
  /** The point before the goal on the best path. */
  private last: Vec2;

  static begin(context: SearchContext, graph: VisibilityGraph): VisibilityGraphSearch {
    const scratch = context.scratch;
    const search = scratch.make<VisibilityGraphSearch>();
    search.context = context;
    search.query = context.meshQuery;
    search.graph = graph;
    search.corners = scratch.wideNodes();
    search.open = scratch.calendarQueue(search.query.mesh.usualRise);
    search.connectEnds(VisibleCorners.create(scratch, search.query.mesh));
    return search;
  }

  step(work: u32): Status {
    const query = this.query;
    const result = this.context.meshResult;
    const arcs = this.graph.arcs;
    while (!this.open.isEmpty) {
      if (!work) return Status.Running;
      const edge = changetype<HalfEdge>(this.open.pop());
      if (this.open.key >= result.cost) break;
      if (this.corners.isClosed(edge.vertex)) continue;
      this.corners.close(edge.vertex);
      work--;
      this.context.result.expanded++;
      const cost = this.corners.costAt(edge.vertex);
      if (this.goalDistances.isReached(edge.vertex))
        this.reachGoal(edge, query.goals.first, cost + this.goalDistances.costAt(edge.vertex));
      for (let arc = this.graph.firstArcs.at(edge.vertex); exists(arcs.at(arc)); arc++)
        this.offer(edge, cost, arcs.at(arc));
    }
    if (result.goal)
      traceCornerPath(query, this.corners, none<HashedNodes>(), this.last, query.target.x, query.target.y, result);
    return result.finalStatus;
  }

  /** Opens the corners that the start sees, and finds those that see the goal. */
  private connectEnds(view: VisibleCorners): void {
    const query = this.query;
    const start = query.start;
    const goals = query.goals;
    this.corners.begin(query.mesh.vertexCount);
    this.open.begin(query.estimate(start.x, start.y));
    view.begin(start, query);
    for (let index: u32 = 0; index < start.polys.length; index++)
      VisibilitySweep.fromInside(view, start, start.polys.at(index), 0, 0);
    view.finish();
    if (view.seenGoal) {
      this.reachGoal(start, view.seenGoal, start.distanceTo(query.target.x, query.target.y));
      return;
    }
    for (let index: u32 = 0; index < view.seen.length; index++) this.offer(start, 0, view.seen.at(index));
    view.begin(query.target, none<MeshQuery>());
    for (let goal = goals.first; goal < goals.end; goal += goals.size)
      VisibilitySweep.fromInside(view, query.target, goals.at(goal).poly, 0, 0);
    view.finish();
    this.goalDistances = view.distances;
  }

  private reachGoal(from: Vec2, goal: u32, cost: f64): void {
    const result = this.context.meshResult;
    if (cost >= result.cost) return;
    result.cost = cost;
    result.goal = goal;
    this.last = from;
  }

  @inline private offer(from: Vec2, cost: f64, to: HalfEdge): void {
    const corners = this.corners;
    if (corners.isReached(to.vertex) && corners.isClosed(to.vertex)) return;
    cost += from.distanceTo(to.x, to.y);
    if (!corners.improves(to.vertex, cost)) return;
    corners.record(to.vertex, cost, changetype<u32>(from), 0);
    this.open.push(cost + this.query.estimate(to.x, to.y), changetype<u32>(to));
  }
}
