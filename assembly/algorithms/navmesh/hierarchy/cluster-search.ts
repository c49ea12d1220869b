// Dijkstra's algorithm over the portals of one cluster, from a point to all the cluster's entrances.
//
// Each portal carries the funnel of its corridor, so its cost is that of the taut path to its middle. Where the cost of the
// ground changes, the funnel starts again from the middle of the portal. A point in a dead end belongs to the cluster at its
// mouth, so the search follows dead ends through any cluster. They are trees, and need no record of costs.

import { BinaryHeap } from '../../../core/binary-heap';
import { List } from '../../../core/list';
import { exists, none } from '../../../core/memory';
import { Records } from '../../../core/records';
import { HalfEdge, INTO_DEAD_END, Poly } from '../../../domains/navmesh/poly';
import { MeshQuery } from '../../../search/mesh-query';
import { Scratch } from '../../../search/scratch';
import { Funnel } from '../funnel';
import { Cluster, CorridorStep, Entrance, EntranceArc } from './cluster';
import { MeshClusters } from './mesh-clusters';

/** In `costs`, marks both sides of a portal that has been crossed. */
const CROSSED: f64 = -1;

/** A polygon that is entered by one edge. For the first polygon, any edge stands for it. */
@unmanaged
@final
class PortalVisit {
  edge: HalfEdge;
  parent: u32;
  /** The funnel in the polygon. These are set when the visit is expanded. */
  apex: u32;
  left: u32;
  right: u32;
  /** The offset of its `CorridorStep`, once it has one. */
  step: u32;
}

@unmanaged
@final
export class ClusterSearch {
  /** The cheapest of the query's goals that the last run reached: its offset or 0, its cost, and its last step. */
  goal: u32;
  goalCost: f64;
  goalStep: u32;
  private goalVisit: u32;
  private clusters: MeshClusters;
  private cluster: Cluster;
  private query: MeshQuery;
  private funnel: Funnel;
  private open: BinaryHeap;
  private visits: Records<PortalVisit>;
  /** The lowest cost so far, by the number of the edge that leaves a polygon. */
  private costs: List<f64>;
  /** For each entrance, the lowest cost so far, the visit that it comes from, and the funnel's node before it. */
  private entranceCosts: List<f64>;
  private entranceVisits: List<u32>;
  private entranceBends: List<u32>;
  /** The funnel's node before the point that `costTo` was last given. */
  private lastBend: u32;

  static create(scratch: Scratch, clusters: MeshClusters): ClusterSearch {
    const search = scratch.make<ClusterSearch>();
    search.clusters = clusters;
    search.funnel = Funnel.create(scratch);
    search.open = scratch.binaryHeap();
    search.visits = scratch.records<PortalVisit>();
    search.costs = scratch.list<f64>();
    search.entranceCosts = scratch.list<f64>();
    search.entranceVisits = scratch.list<u32>();
    search.entranceBends = scratch.list<u32>();
    return search;
  }

  /** Finds and caches the arcs of an entrance. Returns the work that it took. */
  fill(entrance: Entrance): u32 {
    const cluster = entrance.cluster;
    const firstArc = cluster.arcs.end;
    const bytes = cluster.bytes;
    const work = this.run(cluster, entrance.edge.poly, entrance.x, entrance.y, none<MeshQuery>());
    this.entranceVisits.set(entrance.number, 0);
    this.writeArcs(cluster.arcs, cluster.steps);
    entrance.firstArc = firstArc;
    entrance.endArc = cluster.arcs.end;
    this.clusters.tree.cachedBytes += cluster.bytes - bytes;
    return work;
  }

  /**
   * Searches from a point of a polygon, and returns the work that it took. With a query, it also looks for the goals, and
   * enters the dead ends that hold them.
   */
  run(cluster: Cluster, poly: Poly, x: f64, y: f64, query: MeshQuery): u32 {
    const entranceCount = cluster.entranceCount;
    this.cluster = cluster;
    this.query = query;
    this.goal = this.goalVisit = 0;
    this.goalCost = Infinity;
    this.costs.resize(cluster.edgeCount);
    this.costs.fill(Infinity);
    this.entranceCosts.resize(entranceCount);
    this.entranceVisits.resize(entranceCount);
    this.entranceBends.resize(entranceCount);
    this.entranceVisits.fill(0);
    this.visits.clear();
    this.open.begin(0);
    this.funnel.begin(x, y, poly.first);
    let work: u32 = 1 + (entranceCount >> 3);
    this.expand(this.addVisit(poly.first, 0));
    while (!this.open.isEmpty) {
      const offset = this.open.pop();
      if (!this.cross(offset, this.open.key)) continue;
      this.expand(offset);
      work++;
    }
    return work;
  }

  /** Appends an arc for each entrance that the last run reached, and the steps of those arcs and of the way to the goal. */
  writeArcs(arcs: Records<EntranceArc>, steps: Records<CorridorStep>): void {
    for (let index: u32 = 0; index < this.entranceVisits.length; index++) {
      if (!this.entranceVisits.at(index)) continue;
      const arc = arcs.at(arcs.add());
      arc.cost = this.entranceCosts.at(index);
      arc.target = index;
      this.writeBends(arc);
      arc.step = this.writeSteps(this.entranceVisits.at(index), steps);
    }
    if (this.goal) this.goalStep = this.writeSteps(this.goalVisit, steps);
  }

  private writeBends(arc: EntranceArc): void {
    const nodes = this.funnel.nodes;
    const entrance = this.cluster.entranceAt(arc.target);
    const last = nodes.at(this.entranceBends.at(arc.target));
    let first = last;
    while (first.parent > nodes.first) first = nodes.at(first.parent);
    arc.firstX = <f32>(first.x - nodes.at(nodes.first).x);
    arc.firstY = <f32>(first.y - nodes.at(nodes.first).y);
    arc.lastX = last.parent ? <f32>(last.x - entrance.x) : 0;
    arc.lastY = last.parent ? <f32>(last.y - entrance.y) : 0;
  }

  /** Appends the steps to a visit that have not been written yet, and returns the last step. */
  private writeSteps(last: u32, steps: Records<CorridorStep>): u32 {
    const visits = this.visits;
    for (let visit = visits.at(last); visit.parent && !visit.step; visit = visits.at(visit.parent)) {
      const parent = visits.at(visit.parent);
      visit.step = steps.add();
      steps.at(visit.step).edge = visit.edge;
      steps.at(visit.step).parent = parent.parent && !parent.step ? steps.end : parent.step;
    }
    return visits.at(last).step;
  }

  @inline private addVisit(edge: HalfEdge, parent: u32): u32 {
    const offset = this.visits.add();
    const visit = this.visits.at(offset);
    visit.edge = edge;
    visit.parent = parent;
    visit.step = 0;
    return offset;
  }

  /** Moves the funnel through the portal of a visit. Returns false if that portal has been crossed before. */
  @inline private cross(offset: u32, cost: f64): bool {
    const funnel = this.funnel;
    const edge = this.visits.at(offset).edge;
    if (!exists(edge.poly.exit) && !exists(edge.twin.poly.exit)) {
      const number = this.clusters.firstEdgeOf(edge.poly) + edge.index;
      if (this.costs.at(number) === CROSSED) return false;
      this.costs.set(number, CROSSED);
      this.costs.set(this.clusters.firstEdgeOf(edge.twin.poly) + edge.twin.index, CROSSED);
    }
    const rate = edge.poly.cost;
    const parent = this.visits.at(this.visits.at(offset).parent);
    const firstNew = funnel.nodes.end;
    funnel.apex = parent.apex;
    funnel.left = parent.left;
    funnel.right = parent.right;
    if (rate !== edge.twin.poly.cost) {
      const middle = funnel.reach(edge.xAt(0.5), edge.yAt(0.5), edge);
      funnel.nodes.at(middle).length = cost;
      funnel.apex = funnel.left = funnel.right = middle;
      return true;
    }
    funnel.enter(edge);
    for (let node = firstNew; node < funnel.nodes.end; node += funnel.nodes.size) this.measure(node, rate);
    return true;
  }

  /** The funnel must be in the visit's polygon. */
  private expand(offset: u32): void {
    const clusters = this.clusters;
    const query = this.query;
    const entrances = this.cluster.entrances;
    const visit = this.visits.at(offset);
    const poly = visit.edge.poly;
    const cameBy = visit.parent ? visit.edge : none<HalfEdge>();
    const firstEdge = clusters.firstEdgeOf(poly);
    let entrance = clusters.firstEntranceOf(poly);
    visit.apex = this.funnel.apex;
    visit.left = this.funnel.left;
    visit.right = this.funnel.right;
    for (let index: u32 = 0; index < poly.count; index++) {
      const edge = poly.edgeAt(index);
      if (!edge.isPortal || edge === cameBy) continue;
      if (edge === poly.exit || edge.tag & INTO_DEAD_END) {
        if (edge === poly.exit || (exists(query) && !query.isDeadEnd(edge)))
          this.open.push(this.costTo(edge.xAt(0.5), edge.yAt(0.5), poly), this.addVisit(edge.twin, offset));
        continue;
      }
      if (this.costs.at(firstEdge + index) === CROSSED) continue;
      if (clusters.tree.clusterOf(edge.twin.poly) !== this.cluster) {
        this.reachEntrance(entrance, offset);
        entrance += entrances.size;
        continue;
      }
      const cost = this.costTo(edge.xAt(0.5), edge.yAt(0.5), poly);
      if (cost >= this.costs.at(firstEdge + index)) continue;
      this.costs.set(firstEdge + index, cost);
      this.open.push(cost, this.addVisit(edge.twin, offset));
    }
    if (poly.hasLinkEnds)
      for (; entrance < entrances.end && entrances.at(entrance).edge.poly === poly; entrance += entrances.size)
        this.reachEntrance(entrance, offset);
    if (!exists(query)) return;
    for (let goal = query.firstGoalIn(poly); goal; goal = query.goals.at(goal).next) {
      const cost = this.costTo(query.goals.at(goal).x, query.goals.at(goal).y, poly);
      if (cost >= this.goalCost) continue;
      this.goal = goal;
      this.goalCost = cost;
      this.goalVisit = offset;
    }
  }

  private reachEntrance(offset: u32, visit: u32): void {
    const entrance = this.cluster.entrances.at(offset);
    const index = entrance.number;
    const cost = this.costTo(entrance.x, entrance.y, entrance.edge.poly);
    if (this.entranceVisits.at(index) && cost >= this.entranceCosts.at(index)) return;
    this.entranceCosts.set(index, cost);
    this.entranceVisits.set(index, visit);
    this.entranceBends.set(index, this.lastBend);
  }

  /** The cost of the taut path to a point of the polygon that the funnel is in. */
  private costTo(x: f64, y: f64, poly: Poly): f64 {
    this.measure(this.funnel.reach(x, y, poly.first), poly.cost);
    const node = this.funnel.nodes.pop();
    this.lastBend = node.parent;
    return node.length;
  }

  /** Sets the `length` of a node of the funnel to its cost. */
  @inline private measure(offset: u32, rate: f64): void {
    const node = this.funnel.nodes.at(offset);
    const parent = this.funnel.nodes.at(node.parent);
    node.length = parent.length + parent.distanceTo(node.x, node.y) * rate;
  }
}
