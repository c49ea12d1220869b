// The two ends of a query on a mesh's tangent graph: the `Ends` of reduced-graph.ts. Their terminals are the vertices that
// they see. Each `MeshGoal` is a goal here, so a point on an edge is one goal for each of its polygons.

import { List } from '../../core/list';
import { Poly } from '../../domains/navmesh/poly';
import { Vec2 } from '../../geometry/vec2';
import { MeshGoal, MeshQuery } from '../../search/mesh-query';
import { SearchContext } from '../../search/search-context';
import { LineOfSight } from '../navmesh/line-of-sight';
import { EndRanks } from '../navmesh/outer-corner';
import { Terminals } from './reduced-graph';
import { TangentGraph } from './tangent-graph';

@unmanaged
@final
export class MeshEnds {
  /** No path costs less than this for each unit of the distance that it covers. */
  private rate: f64;
  private context: SearchContext;
  private query: MeshQuery;
  private graph: TangentGraph;
  private ranks: EndRanks;
  private seen: List<u32>;
  /** The goal that the cheapest direct way so far leads to. */
  private directGoal: u32;
  goalCount: u32;
  hasDirectWays: bool;

  begin(context: SearchContext, graph: TangentGraph): void {
    const query = context.meshQuery;
    this.context = context;
    this.query = query;
    this.graph = graph;
    this.rate = query.mesh.links.lowestRate;
    this.goalCount = query.goals.last / query.goals.size;
    this.hasDirectWays = true;
    this.seen = context.scratch.list<u32>();
    this.ranks = context.scratch.make<EndRanks>();
    // A column of `findCosts` is a query from its goal to itself, and has to serve every start.
    if (query.start.distanceTo(query.target.x, query.target.y) === 0) this.ranks.coverAll();
    else this.ranks.cover(query);
  }

  /** A link may beat a straight line only if it costs less than its span. */
  quickCost(): f64 {
    if (this.rate < 1) return Infinity;
    this.hasDirectWays = false;
    return this.directCost(0, Infinity);
  }

  connectStart(terminals: Terminals): void {
    const start = this.query.start;
    for (let index: u32 = 0; index < start.polys.length; index++)
      this.connect(start, start.polys.at(index), this.startOffset, terminals);
  }

  connectGoal(goal: u32, terminals: Terminals): void {
    this.connect(this.goalAt(goal), this.goalAt(goal).poly, this.offsetOf(this.goalAt(goal)), terminals);
  }

  /** The last of the goals that have one key answers for them all. */
  directCost(goal: u32, limit: f64): f64 {
    const end = this.goalAt(goal);
    const cost = this.startOffset + this.query.start.distanceTo(end.x, end.y) + this.offsetOf(end);
    if (cost >= limit || (goal + 1 < this.goalCount && this.keyOf(goal + 1) === end.number)) return Infinity;
    for (let each = <i32>goal; each >= 0 && this.keyOf(each) === end.number; each--) {
      if (!LineOfSight.isClear(this.context.scratch, this.query, this.goalAt(each))) continue;
      this.directGoal = each;
      return cost;
    }
    return Infinity;
  }

  @inline keyOf(goal: u32): u32 {
    return this.goalAt(goal).number;
  }

  @inline boundToGoals(vertex: u32): f64 {
    const point = this.graph.vertices.pointAt(vertex);
    return this.rate * this.query.distanceToGoals(point.x, point.y);
  }

  @inline boundFromStart(vertex: u32): f64 {
    const point = this.graph.vertices.pointAt(vertex);
    return this.rate * this.query.start.distanceTo(point.x, point.y);
  }

  writePath(goal: u32, path: List<u32>, cost: f64): bool {
    const start = this.query.start;
    const result = this.context.meshResult;
    const vertices = this.graph.vertices;
    if (!path.length) goal = this.directGoal;
    result.cost = cost;
    result.goal = (goal + 1) * this.query.goals.size;
    result.addPoint(start.x, start.y, start.polys.at(0).first);
    for (let index: u32 = 0; index < path.length; index++) {
      const vertex = path.at(index);
      if (vertices.isCorner(vertex)) {
        const edge = vertices.cornerAt(vertex).leaving;
        result.addPoint(edge.x, edge.y, edge);
        continue;
      }
      const end = vertices.linkEndAt(vertex);
      result.addPoint(end.x, end.y, end.poly.first);
      if (index + 1 === path.length || path.at(index + 1) !== vertices.otherEndOf(vertex)) continue;
      result.enterLink(end);
      result.addPoint(end.other.x, end.other.y, end.other.poly.first);
      index++;
    }
    result.addPoint(this.goalAt(goal).x, this.goalAt(goal).y, this.goalAt(goal).poly.first);
    return true;
  }

  private connect(end: Vec2, poly: Poly, offset: f64, terminals: Terminals): void {
    const seen = this.seen;
    seen.length = 0;
    this.graph.views.listSeenFrom(end, poly, this.ranks, seen);
    for (let index: u32 = 0; index < seen.length; index++) {
      const point = this.graph.vertices.pointAt(seen.at(index));
      const length = end.distanceTo(point.x, point.y);
      terminals.add(seen.at(index), offset + length, this.graph.directionAt(seen.at(index), end, length));
    }
  }

  @inline private goalAt(goal: u32): MeshGoal {
    return this.query.goals.at((goal + 1) * this.query.goals.size);
  }

  /** A path begins and ends at the points that the user gave, which may be slightly off the mesh. Its cost includes those gaps. */
  @inline private get startOffset(): f64 {
    const start = this.query.start;
    return this.query.mesh.is3D ? 0.0 : start.distanceTo(start.requestedX, start.requestedY);
  }

  @inline private offsetOf(goal: MeshGoal): f64 {
    return this.query.hasSubstituteGoals || this.query.mesh.is3D
      ? 0.0
      : goal.distanceTo(goal.requestedX, goal.requestedY);
  }
}
