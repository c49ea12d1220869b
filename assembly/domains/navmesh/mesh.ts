// A navigation mesh: convex polygons that are joined at portals. The bindings decide what the polygons are, and replace
// those that an edit touches.
//
// Only portals and vertex numbers say what is connected, so polygons may overlap in x and y, as a bridge and a road do.
// Vertices on different floors must then have different numbers, and the polygons around one vertex may span at most 360
// degrees.

import { List } from '../../core/list';
import { allocate, create, destroy, exists, none } from '../../core/memory';
import { sort } from '../../core/sort';
import { Predicates } from '../../geometry/predicates';
import { DomainKind } from '../space';
import { Corner } from './corner';
import { CostCounts } from './cost-counts';
import { LooseQuadtree } from './loose-quadtree';
import { MeshJournal } from './mesh-journal';
import { MeshLabels } from './mesh-labels';
import { MeshLinks } from './mesh-links';
import {
  CORNER_VERTEX,
  HalfEdge,
  PLAIN_VERTEX,
  Poly,
  UNCLASSIFIED_VERTEX,
  VERTEX_KIND_MASK,
  VERTEX_SHIFT,
} from './poly';

@unmanaged
@final
export class Mesh {
  /** Points that are this close to each other count as the same point. */
  tolerance: f64;
  /** The side of a square that contains the mesh. */
  extent: f64;
  /** The polygons by id. An unused id holds none. */
  polys: List<Poly>;
  /** For each id, how many polygons with that id have been removed: see poly-ref.ts. */
  generations: List<u32>;
  edgeCount: u32;
  tree: LooseQuadtree;
  /** Add and remove links through the mesh's own methods. */
  links: MeshLinks;
  journal: MeshJournal;
  /** A `Corner` for each vertex. It is valid only for the vertices that are corners. */
  private corners: List<u64>;
  /** The cache of `sortedPolys`. An edit empties it. */
  private sorted: List<Poly>;
  private costs: CostCounts;
  /** For each vertex, twice the number of walls that start from it, plus 1 if it is the tip of a wall of no thickness. */
  private walls: List<u32>;
  /** How many vertices are such tips, or have several walls that start from them. */
  private twoSidedCount: u32;
  /** On a 3D mesh, a position never stands for both sides of a wall, so `walls` is not kept. */
  is3D: bool;

  // `label` brings the remaining fields up to date, as well as each polygon's dead-end fields.

  labels: MeshLabels;
  /** The lowest cost of any polygon. With links it is at most 1, since an ordinary link may cost just its span. */
  minCost: f64;
  /** Whether any polygon's cost is not 1. */
  isWeighted: bool;
  isLabelled: bool;

  /** (x, y) is the centre of the mesh. */
  init(x: f64, y: f64, extent: f64, tolerance: f64): void {
    this.extent = extent;
    this.tolerance = tolerance;
    this.corners = create<List<u64>>();
    this.walls = create<List<u32>>();
    this.costs = create<CostCounts>();
    this.costs.init();
    this.sorted = create<List<Poly>>();
    this.generations = create<List<u32>>();
    this.tree = LooseQuadtree.create(x, y, extent * 0.5);
    this.polys = create<List<Poly>>();
    this.journal = create<MeshJournal>();
    this.labels = create<MeshLabels>();
    this.labels.init(this.polys, this.journal);
    this.links = create<MeshLinks>();
    this.links.init(this.labels, this.journal, x, y, extent);
  }

  @inline get domainKind(): DomainKind {
    return DomainKind.Mesh;
  }

  /** Few expansions raise a search's priority by more than this distance. It tunes the open list. */
  @inline get usualRise(): f64 {
    return this.extent / 8;
  }

  @inline get vertexCount(): u32 {
    return this.corners.length;
  }

  @inline cornerAt(edge: HalfEdge): Corner {
    return changetype<Corner>(this.corners.data + (edge.vertex << 3));
  }

  /** Call `setEdge` for each of its edges next. Once all new polygons have their edges, call `finishPoly` for each. */
  addPoly(id: u32, count: u32, cost: f64): Poly {
    if (id >= this.polys.length) {
      this.generations.resize(id + 1);
      this.polys.resize(id + 1);
    }
    const poly = changetype<Poly>(allocate(<u64>Poly.BYTES + <u64>count * <u64>offsetof<HalfEdge>()));
    poly.id = id;
    poly.count = count;
    poly.cost = cost;
    this.polys.set(id, poly);
    this.journal.note(id);
    this.edgeCount += count;
    this.costs.add(cost);
    this.labels.noteAdded(id);
    this.isLabelled = false;
    this.sorted.length = 0;
    return poly;
  }

  setEdge(poly: Poly, index: u32, x: f64, y: f64, vertex: u32, twin: HalfEdge): HalfEdge {
    const edge = poly.edgeAt(index);
    if (vertex >= this.corners.length) {
      this.walls.resize(vertex + 1);
      this.corners.resize(vertex + 1);
    }
    edge.moveTo(x, y);
    edge.poly = poly;
    edge.next = poly.edgeAt((index + 1) % poly.count);
    edge.tag = vertex << VERTEX_SHIFT;
    edge.twin = twin;
    if (exists(twin)) twin.twin = edge;
    return edge;
  }

  /** Returns the number of a new vertex. */
  addVertex(): u32 {
    this.walls.resize(this.corners.length + 1);
    this.corners.resize(this.corners.length + 1);
    return this.corners.length - 1;
  }

  /** Moves the polygons into a new quadtree, for a mesh that has outgrown its own. */
  replaceTree(x: f64, y: f64, halfSide: f64): void {
    const tree = LooseQuadtree.create(x, y, halfSide);
    this.tree.dispose();
    this.tree = tree;
    for (let id: u32 = 0; id < this.polys.length; id++) if (exists(this.polys.at(id))) tree.add(this.polys.at(id));
  }

  finishPoly(id: u32): void {
    const poly = this.polys.at(id);
    poly.updateBoundsAndArea();
    this.tree.add(poly);
    if (this.hasLinks) this.links.liftEndsNear(poly);
    for (let index: u32 = 0; index < poly.count; index++) {
      const edge = poly.edgeAt(index);
      if (!edge.isPortal) this.setWalls(edge.vertex, this.walls.at(edge.vertex) + 2);
      if ((edge.tag & VERTEX_KIND_MASK) === UNCLASSIFIED_VERTEX) this.classifyVertex(edge);
    }
  }

  /** The neighbours' portals still point at the removed polygon, so they must be given new twins or be removed too. */
  removePoly(id: u32): void {
    const poly = this.polys.at(id);
    if (this.hasLinks) this.links.liftEndsNear(poly);
    for (let index: u32 = 0; index < poly.count; index++) {
      const edge = poly.edgeAt(index);
      this.setWalls(edge.vertex, (this.walls.at(edge.vertex) & ~1) - (edge.isPortal ? 0 : 2));
    }
    this.journal.note(id);
    this.edgeCount -= poly.count;
    this.costs.remove(poly.cost);
    this.tree.remove(poly);
    destroy(poly);
    this.polys.set(id, none<Poly>());
    this.generations.set(id, this.generations.at(id) + 1);
    this.isLabelled = false;
    this.sorted.length = 0;
  }

  /** Inactive links count too. */
  @inline get hasLinks(): bool {
    return this.links.count > 0;
  }

  /** Returns the link's handle. The link is inactive until `placeLinks` has run. `id` is for paths to report, and is not 0. */
  addLink(id: i32, x: f64, y: f64, z: f64, toX: f64, toY: f64, toZ: f64, cost: f64, isOneWay: bool): u32 {
    assert(id !== 0 && cost >= 0);
    const link = this.links.add(id, isOneWay);
    link.from.requestAt(x, y, z);
    link.to.requestAt(toX, toY, toZ);
    link.setCost(cost);
    this.isLabelled = false;
    return link.handle;
  }

  removeLink(handle: u32): void {
    this.isLabelled = false;
    this.links.remove(handle);
  }

  /** All polygons, in an order that does not depend on the order of edits. */
  get sortedPolys(): List<Poly> {
    const sorted = this.sorted;
    if (sorted.length) return sorted;
    sorted.reserve(this.polys.length);
    for (let id: u32 = 0; id < this.polys.length; id++) if (exists(this.polys.at(id))) sorted.push(this.polys.at(id));
    sort(sorted);
    return sorted;
  }

  /** Appends each corner once, in an order that depends on the order of edits. */
  listCorners(found: List<Corner>): void {
    for (let id: u32 = 0; id < this.polys.length; id++) {
      const poly = this.polys.at(id);
      for (let index: u32 = 0; exists(poly) && index < poly.count; index++)
        if (poly.edgeAt(index).isCorner && !poly.edgeAt(index).isPortal) found.push(this.cornerAt(poly.edgeAt(index)));
    }
  }

  /** Brings the components, the dead ends and the summary fields up to date, if the mesh has been edited. */
  label(): void {
    if (this.isLabelled) return;
    this.minCost = this.hasLinks ? min(this.costs.lowest, 1.0) : this.costs.lowest;
    this.isWeighted = !this.costs.areAllOne;
    this.labels.update();
    this.links.update();
    this.isLabelled = true;
  }

  /** Whether the mesh has a wall of no thickness, or areas that touch only at a vertex: see thin-walls.ts. */
  @inline get hasTwoSidedPoints(): bool {
    return this.twoSidedCount > 0;
  }

  /** Whether separate areas touch at the edge's vertex. */
  @inline isShared(edge: HalfEdge): bool {
    return this.walls.at(edge.vertex) >= 4;
  }

  private setWalls(vertex: u32, walls: u32): void {
    if (this.is3D) return;
    // One wall that is no tip makes 2.
    this.twoSidedCount += <u32>(walls > 2) - <u32>(this.walls.at(vertex) > 2);
    this.walls.set(vertex, walls);
  }

  /** Decides whether the edge's vertex is a corner, and tags every edge that starts there, from wall to wall. */
  private classifyVertex(edge: HalfEdge): void {
    let first = edge;
    while (first.isPortal) {
      first = first.twin.next;
      if (first === edge) break;
    }
    let arriving = first.previous;
    let isCorner = false;
    for (; !first.isPortal; arriving = arriving.twin.previous) {
      // No polygon spans more than 180 degrees, so one that ends on the right of the first wall has passed that angle.
      const side = Predicates.orient2d(first, first.next, arriving);
      const isAhead =
        (arriving.x - first.x) * (first.next.x - first.x) + (arriving.y - first.y) * (first.next.y - first.y) > 0;
      if (side < 0 || (side === 0 && isAhead)) isCorner = true;
      if (!arriving.isPortal) break;
    }
    if (isCorner) {
      this.cornerAt(first).leaving = first;
      this.cornerAt(first).arriving = arriving;
      if (arriving.vertex === first.next.vertex) this.setWalls(first.vertex, this.walls.at(first.vertex) | 1);
    }
    let each = first;
    do {
      each.tag = (each.tag & ~VERTEX_KIND_MASK) | (isCorner ? CORNER_VERTEX : PLAIN_VERTEX);
      each = each.previous.twin;
    } while (exists(each) && each !== first);
  }

  dispose(): void {
    for (let id: u32 = 0; exists(this.polys) && id < this.polys.length; id++) destroy(this.polys.at(id));
    this.polys.dispose();
    this.tree.dispose();
    this.corners.dispose();
    this.costs.dispose();
    this.labels.dispose();
    this.links.dispose();
    this.journal.dispose();
    this.sorted.dispose();
    this.walls.dispose();
    this.generations.dispose();
    destroy(this);
  }
}
