// A mesh as a reduced graph (reduced-graph.ts). Its vertices are the corners and the ends of links. Two of them are joined if
// they see each other along a line that is tangent to each corner, or if a link leads from one to the other.
//
// Guarantee: a shortest path. Needs: polygons that all cost the same.
// Paper: Shen, Cheema, Harabor and Stuckey, "Euclidean Pathfinding with Compressed Path Databases" (2020), for a search
// between the corners that the two ends see.
// Departures: those corners are read from a table and not searched for (navmesh/view-table.ts). A hierarchy or its labels
// take the place of the path database. The graph has links.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { sort } from '../../core/sort';
import { Mesh } from '../../domains/navmesh/mesh';
import { Poly } from '../../domains/navmesh/poly';
import { Vec2 } from '../../geometry/vec2';
import { EndRanks } from '../navmesh/outer-corner';
import { TangentVertices } from '../navmesh/tangent-vertices';
import { ViewTable } from '../navmesh/view-table';
import { RemainingGraph } from './remaining-graph';
import { SharpTurns } from './sharp-turns';
import { createTautTurns, directionOfTangent } from './taut-turns';

/** How many arcs contraction may look at, for each vertex. */
const EFFORT_PER_VERTEX: f64 = 40000;
/** A leg under this fraction of the mesh's extent gets no direction, since a detour by it may cost no more than rounding. */
const SHORT_LEG: f64 = 1.0e-5;
const VIEWS_PER_WORK: u32 = 4;

@unmanaged
@final
export class TangentGraph {
  private shortLeg: f64;
  private turns: SharpTurns;
  vertices: TangentVertices;
  views: ViewTable;
  isSymmetric: bool;
  /** Working memory of `addArcsOf`. */
  private anywhere: EndRanks;
  private seen: List<u32>;

  /** The mesh must be labelled. */
  init(mesh: Mesh): void {
    this.isSymmetric = !mesh.links.oneWayCount;
    this.shortLeg = SHORT_LEG * mesh.extent;
    this.turns = createTautTurns();
    this.vertices = create<TangentVertices>();
    this.vertices.init(mesh);
    this.views = create<ViewTable>();
    this.views.init(mesh, this.vertices);
    this.anywhere = create<EndRanks>();
    this.anywhere.coverAll();
    this.seen = create<List<u32>>();
  }

  @inline findVertices(work: i32): bool {
    return this.views.build(work);
  }

  @inline get vertexCount(): u32 {
    return this.vertices.count;
  }

  /** Walking goes both ways, so a vertex adds the walks to and from the vertices before it. */
  addArcsOf(vertex: u32, arcs: RemainingGraph): i32 {
    const vertices = this.vertices;
    const point = vertices.pointAt(vertex);
    const isCorner = vertices.isCorner(vertex);
    const otherEnd = isCorner ? vertex : vertices.otherEndOf(vertex);
    const seen = this.seen;
    const work = this.listSeenFrom(vertex);
    for (let index: u32 = 0; index < seen.length && seen.at(index) < vertex; index++) {
      const other = seen.at(index);
      const to = vertices.pointAt(other);
      // No path needs to walk between the two ends of one link, so an arc between them always stands for the link.
      if (other === otherEnd || (index && other === seen.at(index - 1))) continue;
      if (isCorner && !vertices.cornerAt(vertex).isTangentFrom(to)) continue;
      const length = point.distanceTo(to.x, to.y);
      const out = this.directionAt(vertex, to, length);
      const back = this.directionAt(other, point, length);
      arcs.addArc(vertex, other, length, out, back);
      if (!this.isSymmetric) arcs.addArc(other, vertex, length, back, out);
    }
    if (!isCorner && vertices.linkEndAt(vertex).isEntry(false)) {
      const link = vertices.linkEndAt(vertex).link;
      if (link.cost < link.span || !seen.includes(otherEnd)) arcs.addArc(vertex, otherEnd, link.cost);
    }
    return work;
  }

  @inline turnsAt(_vertex: u32): SharpTurns {
    return this.turns;
  }

  @inline nodeOf(_vertex: u32): u32 {
    return 0;
  }

  /** The direction of a walk from a vertex to a point that is `length` away. Any turn is allowed at the end of a link. */
  @inline directionAt(vertex: u32, to: Vec2, length: f64): u32 {
    const isDirected = this.vertices.isCorner(vertex) && length > this.shortLeg;
    return isDirected ? directionOfTangent(this.vertices.cornerAt(vertex), to, length) : 0;
  }

  @inline get maxEffort(): f64 {
    return EFFORT_PER_VERTEX * <f64>this.vertexCount;
  }

  /** An open mesh has so many arcs that further contraction takes far longer than labelling the core, and gives no smaller labels. */
  @inline get effortForLabels(): f64 {
    return 1;
  }

  get bytes(): f64 {
    return this.vertices.bytes + this.views.bytes;
  }

  /** Fills `seen` in ascending order, with repeats. Returns the work that it took. */
  private listSeenFrom(vertex: u32): u32 {
    const vertices = this.vertices;
    let viewCount: u32 = 0;
    this.seen.length = 0;
    if (vertices.isCorner(vertex)) {
      for (let edge = vertices.cornerAt(vertex).leaving; exists(edge); edge = edge.previous.twin)
        viewCount += this.listSeenIn(vertex, edge.poly);
    } else {
      for (let slot = vertices.linkEndAt(vertex).slots; exists(slot); slot = slot.nextOfEnd)
        viewCount += this.listSeenIn(vertex, slot.poly);
    }
    sort(this.seen);
    return viewCount / VIEWS_PER_WORK;
  }

  private listSeenIn(vertex: u32, poly: Poly): u32 {
    this.views.listSeenFrom(this.vertices.pointAt(vertex), poly, this.anywhere, this.seen);
    return this.views.viewCountIn(poly);
  }

  dispose(): void {
    this.vertices.dispose();
    this.views.dispose();
    destroy(this.turns);
    destroy(this.anywhere);
    this.seen.dispose();
    destroy(this);
  }
}
