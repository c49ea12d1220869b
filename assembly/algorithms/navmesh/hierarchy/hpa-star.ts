// HPA* on a navigation mesh: A* over the entrances of clusters of polygons, by cached ways across each cluster. The corridors
// of those ways are then joined, and the path is pulled taut through all of them, so it does not bend at the entrances.
//
// Guarantee: a path if there is one. It is near the cheapest. Needs: nothing. It takes costs and links.
// Paper: Botea, Müller and Schaeffer, "Near Optimal Hierarchical Path-Finding" (2004).
// Departures:
// - The paper is for grids. Here a cluster holds a number of polygons, and every portal on its border is an entrance, as is
//   every end of a link. There is one level.
// - The heuristic is weighted a little, and no entrance is expanded twice.
// - Dead ends are left out of the graph.
// - The start and the goal are not inserted into the graph. Their arcs belong to the query.
// - The arcs of an entrance are found when a search first needs them, so a query repairs only what it uses.
// - A path is measured by where it would cross each long portal, and not by the middle: see entrance-crossing.ts.
// - A short path gains nothing from the cache. If the ends are in the same cluster or in neighbours, the bindings
//   first give the mesh's default search a short trial.
// - A long border between two costs, such as the side of a road, is measured by its middle, and a corridor cannot cross it
//   twice. That can make a short path far too expensive. So if the search has met such a border and has kept to a few
//   clusters, the default search gets a longer trial before the path is accepted.

import { CalendarQueue } from '../../../core/calendar-queue';
import { List } from '../../../core/list';
import { exists, none } from '../../../core/memory';
import { Records } from '../../../core/records';
import { HalfEdge, Poly } from '../../../domains/navmesh/poly';
import { Segment } from '../../../geometry/segments';
import { Vec2 } from '../../../geometry/vec2';
import { HashedNodes } from '../../../search/hashed-nodes';
import { MeshQuery } from '../../../search/mesh-query';
import { MeshResult } from '../../../search/mesh-result';
import { SearchContext } from '../../../search/search-context';
import { Status } from '../../../search/status';
import { pullString } from '../string-pulling';
import { Cluster, CorridorStep, Entrance, EntranceArc } from './cluster';
import { ClusterSearch } from './cluster-search';
import { CorridorRefiner, extendCorridor } from './corridor-refiner';
import { EntranceCrossing } from './entrance-crossing';
import { MeshClusters, mouthOf } from './mesh-clusters';

/** The work of the trial for each polygon that a cluster may hold. The search with costs takes more for the same ground. */
const TRIAL_WORK: u32 = 4;
const WEIGHTED_TRIAL_WORK: u32 = 32;
/** A border between two costs is long if it exceeds this share of the distance from the start to the goal. */
const LONG_BORDER: f64 = 0.1;
/** The trial for long borders is made if the search has touched at most this many clusters, with this work for each polygon. */
const MAX_TRIAL_CLUSTERS: u32 = 32;
const BORDER_TRIAL_WORK: u32 = 128;
/** The heuristic counts this much more than it should. That saves far more work than it adds to the cost of a path. */
const HEURISTIC_WEIGHT: f64 = 1.1;
/** A portal is measured by its middle alone if it is shorter than this share of the distance from the start to the goal. */
const SHORT_PORTAL: f64 = 0.03;
/** In `EntranceNode.cost`, marks a node that needs no expansion any more. */
const SETTLED: f64 = -Infinity;

/** The state of leaving a cluster by one entrance. A cluster's nodes are made together, in the order of its entrances. */
@unmanaged
@final
class EntranceNode {
  /** The cost of the path to the middle of the entrance, and the vector from there to its last bend. */
  cost: f64;
  bendX: f32;
  bendY: f32;
  entrance: Entrance;
  /** The node by which the cluster was entered, or 0 for the start. */
  parent: u32;
  /** The last step of the way across the cluster. It is one of the cluster's steps, or without a parent one of the query's. */
  step: u32;
  /** The query's arc from a goal to this entrance, or 0, and that goal. */
  goalArc: u32;
  goal: u32;
  /** The start's polygon, for a node without a parent. */
  startPoly: Poly;
}

@unmanaged
@final
export class MeshHpaStar {
  /** The state of the default search, and the work that is left for its trial. */
  trial: usize;
  trialWork: u32;
  context: SearchContext;
  /** The default search writes the query's own result, so this search has another. That is none until the first step. */
  private trialResult: MeshResult;
  private result: MeshResult;
  /** Whether the best path is known, and only has to be written. */
  private isSearched: bool;
  private query: MeshQuery;
  private clusters: MeshClusters;
  private smooths: bool;
  /** What the distance to the goal is multiplied by. */
  private weight: f64;
  private shortPortal: f64;
  private local: ClusterSearch;
  private nodes: Records<EntranceNode>;
  /** The base of each cluster that has nodes, which is the offset of the first one, as the parent of the cluster's address. */
  private bases: HashedNodes;
  /** Those clusters. */
  private touched: List<Cluster>;
  private open: CalendarQueue;
  private crossing: EntranceCrossing;
  /** The ways from the start and the goal to the entrances of their clusters. */
  private arcs: Records<EntranceArc>;
  private steps: Records<CorridorStep>;
  /** The best path so far: its last node or 0, and the last step of the goal's way to it or of the start's way to the goal. */
  private lastNode: u32;
  private lastStep: u32;
  private directPoly: Poly;

  static begin(context: SearchContext, clusters: MeshClusters, smooths: bool): MeshHpaStar {
    const search = context.scratch.make<MeshHpaStar>();
    search.context = context;
    search.query = context.meshQuery;
    search.trialResult = context.meshResult;
    search.clusters = clusters;
    search.smooths = smooths;
    search.weight = HEURISTIC_WEIGHT * search.query.mesh.minCost;
    if (search.areEndsNear())
      search.trialWork = clusters.tree.capacity * (search.query.mesh.isWeighted ? WEIGHTED_TRIAL_WORK : TRIAL_WORK);
    return search;
  }

  /** If it returns `Running` and has set `trialWork`, that work must be spent before the next step. */
  step(work: u32): Status {
    if (!exists(this.result)) this.joinEnds();
    const result = this.result;
    this.context.meshResult = result;
    if (!this.isSearched) {
      this.isSearched = this.search(work);
      if (!this.isSearched) return Status.Running;
      if (result.goal && this.hasMetLongBorder()) {
        this.trialWork = this.clusters.tree.capacity * BORDER_TRIAL_WORK;
        this.context.meshResult = this.trialResult;
        return Status.Running;
      }
    }
    if (!result.goal) return Status.GaveUp;
    this.writePath();
    return Status.Found;
  }

  /** Returns true when no cheaper path is left to find. */
  private search(work: u32): bool {
    const result = this.result;
    const open = this.open;
    let expanded: u32 = 0;
    let repairWork: u32 = 0;
    let isOver = open.isEmpty;
    while (!isOver && expanded + repairWork < work) {
      const offset = open.pop();
      if (open.key < result.cost && this.nodes.at(offset).cost !== SETTLED) {
        repairWork += this.expand(offset);
        expanded++;
      }
      isOver = open.isEmpty || open.key >= result.cost;
    }
    this.context.result.expanded += <f64>expanded;
    return isOver;
  }

  private hasMetLongBorder(): bool {
    const query = this.query;
    if (!query.mesh.isWeighted || this.touched.length > MAX_TRIAL_CLUSTERS) return false;
    const length = LONG_BORDER * query.distanceToGoals(query.start.x, query.start.y);
    for (let index: u32 = 0; index < this.touched.length; index++)
      if (this.clusters.hasBorderOver(this.touched.at(index), length)) return true;
    return false;
  }

  private areEndsNear(): bool {
    const tree = this.clusters.tree;
    const goals = this.query.goals;
    const cluster = this.clusters.open(mouthOf(this.query.start.polys.at(0)), this.context.scratch);
    const goalCluster = tree.clusterOf(mouthOf(goals.at(goals.first).poly));
    const entrances = cluster.entrances;
    for (let offset = entrances.first; offset < entrances.end; offset += entrances.size) {
      const entrance = entrances.at(offset);
      if (!exists(entrance.linkEnd) && tree.clusterOf(entrance.edge.twin.poly) === goalCluster) return true;
    }
    return cluster === goalCluster;
  }

  /** Leases the search's memory, and searches the clusters of the goal and of the start. */
  private joinEnds(): void {
    const scratch = this.context.scratch;
    const query = this.query;
    const start = query.start;
    this.result = MeshResult.create(scratch, Infinity);
    this.local = ClusterSearch.create(scratch, this.clusters);
    this.nodes = scratch.records<EntranceNode>();
    this.arcs = scratch.records<EntranceArc>();
    this.steps = scratch.records<CorridorStep>();
    this.bases = scratch.hashedNodes();
    this.bases.begin(0);
    this.touched = scratch.list<Cluster>();
    this.shortPortal = SHORT_PORTAL * query.estimate(start.x, start.y);
    this.crossing = scratch.make<EntranceCrossing>();
    this.open = scratch.calendarQueue(query.mesh.usualRise * query.mesh.minCost);
    this.open.begin(query.estimate(start.x, start.y) * query.mesh.minCost);
    for (let goal = query.goals.first; goal < query.goals.end; goal += query.goals.size) this.joinGoal(goal);
    for (let index: u32 = 0; index < start.polys.length; index++) this.joinStart(start.polys.at(index));
  }

  /** Adds the query's arcs from a point, and returns the base of its cluster. */
  private searchFrom(poly: Poly, point: Vec2, query: MeshQuery): u32 {
    const cluster = this.clusters.open(mouthOf(poly), this.context.scratch);
    this.local.run(cluster, poly, point.x, point.y, query);
    this.local.writeArcs(this.arcs, this.steps);
    return this.baseOf(cluster);
  }

  private joinGoal(goal: u32): void {
    const arcs = this.arcs;
    const first = arcs.end;
    const base = this.searchFrom(this.query.goals.at(goal).poly, this.query.goals.at(goal), none<MeshQuery>());
    for (let offset = first; offset < arcs.end; offset += arcs.size) {
      const node = this.nodeAt(base, arcs.at(offset).target);
      if (node.goalArc && arcs.at(node.goalArc).cost <= arcs.at(offset).cost) continue;
      node.goalArc = offset;
      node.goal = goal;
    }
  }

  private joinStart(poly: Poly): void {
    const arcs = this.arcs;
    const start = this.query.start;
    const first = arcs.end;
    const base = this.searchFrom(poly, start, this.query);
    if (this.offerEnd(this.local.goalCost, this.local.goal, 0, this.local.goalStep)) this.directPoly = poly;
    this.crossing.beginAtPoint(start, 0);
    for (let offset = first; offset < arcs.end; offset += arcs.size)
      if (this.relax(base, arcs.at(offset), 0)) this.nodeAt(base, arcs.at(offset).target).startPoly = poly;
  }

  /** Makes the cluster's nodes, if it has none yet. Those of links that cannot be entered are settled at once. */
  private baseOf(cluster: Cluster): u32 {
    const slot = this.bases.slotOf(changetype<u32>(cluster));
    if (this.bases.isReached(slot)) return this.bases.parentAt(slot);
    const count = cluster.entranceCount;
    const base = this.nodes.end;
    this.nodes.end = base + count * this.nodes.size;
    for (let number: u32 = 0; number < count; number++) {
      const node = this.nodeAt(base, number);
      const entrance = cluster.entranceAt(number);
      node.cost = exists(entrance.linkEnd) && !entrance.linkEnd.isEntry(false) ? SETTLED : Infinity;
      node.entrance = entrance;
      node.goalArc = 0;
    }
    this.bases.record(slot, 0, base, 0);
    this.touched.push(cluster);
    return base;
  }

  @inline private nodeAt(base: u32, number: u32): EntranceNode {
    return this.nodes.at(base + number * this.nodes.size);
  }

  /** Goes through a node's entrance, and across the cluster beyond it. Returns the work that it spent on repairs. */
  @inline private expand(offset: u32): u32 {
    const crossing = this.crossing;
    const node = this.nodes.at(offset);
    const exit = node.entrance;
    const arrival = this.clusters.arrivalFrom(exit, this.context.scratch);
    if (exists(exit.linkEnd)) crossing.beginAtPoint(arrival, node.cost + exit.linkEnd.link.cost);
    else if (2 * Segment.length(exit.halfX, exit.halfY) < this.shortPortal) crossing.beginAtPoint(exit, node.cost);
    else crossing.beginAtPortal(exit, node.cost, node.bendX, node.bendY, this.query.mesh.isWeighted);
    node.cost = SETTLED;
    const repairWork = arrival.firstArc ? 0 : this.local.fill(arrival);
    const base = this.baseOf(arrival.cluster);
    const wayBack = this.nodeAt(base, arrival.number);
    wayBack.cost = SETTLED;
    if (wayBack.goalArc) {
      const arc = this.arcs.at(wayBack.goalArc);
      const cost = crossing.costOf(arc.cost, arc.lastX, arc.lastY, this.query.goals.at(wayBack.goal));
      this.offerEnd(cost, wayBack.goal, offset, arc.step);
    }
    const arcs = arrival.cluster.arcs;
    for (let arc = arrival.firstArc, end = arrival.endArc; arc < end; arc += arcs.size)
      this.relax(base, arcs.at(arc), offset);
    return repairWork;
  }

  /** Offers the way from `crossing` by an arc. Returns whether it is the best so far. */
  @inline private relax(base: u32, arc: EntranceArc, parent: u32): bool {
    const crossing = this.crossing;
    const node = this.nodeAt(base, arc.target);
    if (crossing.leastCost + arc.cost >= node.cost) return false;
    const entrance = node.entrance;
    const cost = crossing.costOf(arc.cost, arc.firstX, arc.firstY, entrance);
    if (cost >= node.cost) return false;
    const isStraight = arc.lastX === 0 && arc.lastY === 0;
    node.cost = cost;
    node.bendX = isStraight ? <f32>(crossing.bendX - entrance.x) : arc.lastX;
    node.bendY = isStraight ? <f32>(crossing.bendY - entrance.y) : arc.lastY;
    node.parent = parent;
    node.step = arc.step;
    const priority = cost + this.query.estimate(entrance.x, entrance.y) * this.weight;
    this.open.push(priority, base + arc.target * this.nodes.size);
    return true;
  }

  private offerEnd(cost: f64, goal: u32, lastNode: u32, lastStep: u32): bool {
    const result = this.result;
    if (cost >= result.cost) return false;
    result.cost = cost;
    result.goal = goal;
    this.lastNode = lastNode;
    this.lastStep = lastStep;
    return true;
  }

  /** Joins the corridors of the best path, and refines each part that lies between two links. */
  private writePath(): void {
    const scratch = this.context.scratch;
    const result = this.result;
    const refiner = CorridorRefiner.create(scratch, result.path, this.query.mesh.isWeighted, this.smooths);
    const corridor = refiner.corridor;
    const route = scratch.list<EntranceNode>();
    const backwards = scratch.list<HalfEdge>();
    for (let offset = this.lastNode; offset; offset = route.last.parent) route.push(this.nodes.at(offset));
    let from: Vec2 = this.query.start;
    corridor.push((route.length ? route.last.startPoly : this.directPoly).first);
    while (route.length) {
      const node = route.pop();
      const entrance = node.entrance;
      const steps = node.parent ? entrance.cluster.steps : this.steps;
      appendSteps(corridor, steps, node.step, backwards);
      if (exists(entrance.linkEnd)) {
        refiner.refine(from, entrance);
        result.enterLink(entrance.linkEnd);
        from = entrance.linkEnd.other;
        corridor.push(entrance.linkEnd.other.poly.first);
      } else {
        extendCorridor(corridor, entrance.edge.twin);
      }
    }
    if (!this.lastNode) appendSteps(corridor, this.steps, this.lastStep, backwards);
    else
      for (let step = this.lastStep; step; step = this.steps.at(step).parent)
        extendCorridor(corridor, this.steps.at(step).edge.twin);
    const goal = this.query.goals.at(result.goal);
    const end = scratch.make<Vec2>();
    goal.poly.getClosestPoint(goal.x, goal.y, end);
    refiner.refine(from, end);
    if (this.smooths && this.query.mesh.isWeighted) pullString(this.context);
  }
}

/** Extends a corridor by the steps up to `last`. `backwards` is an empty list to work in. */
function appendSteps(
  corridor: List<HalfEdge>,
  steps: Records<CorridorStep>,
  last: u32,
  backwards: List<HalfEdge>,
): void {
  for (let step = last; step; step = steps.at(step).parent) backwards.push(steps.at(step).edge);
  while (backwards.length) extendCorridor(corridor, backwards.pop());
}
