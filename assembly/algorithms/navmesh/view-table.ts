// For each polygon of a mesh, the cones in which the vertices of the tangent graph see into it.
//
// Visibility is mutual, so a point sees the vertices whose cones it lies in. A query therefore reads one list and sweeps
// nothing. A corner looks only along its tangents, since no shortest path meets it in any other way.
//
// Paper: Du, Shen and Cheema, "Ultrafast Euclidean Shortest Path Computation Using Hub Labeling" (2023).
// Departures: the lists belong to polygons and not to the cells of a grid, so floors may overlap. They hold cones and not
// flags, so no visibility is left to check.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { Records } from '../../core/records';
import { Mesh } from '../../domains/navmesh/mesh';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { Vec2 } from '../../geometry/vec2';
import { EndRanks, OuterCorner } from './outer-corner';
import { TangentVertices } from './tangent-vertices';
import { Cone, ConeRay, VisibilitySweep } from './visibility-sweep';

/** A view is a vertex, and the right and left sides of its cone. */
const VIEW_WORDS: u32 = 3;

@unmanaged
@final
export class ViewTable {
  private vertices: TangentVertices;
  /** The views of each polygon, by its id, in the order of their vertices. It is none for a polygon that has none. */
  private views: List<List<u32>>;
  /** One for each vertex. */
  private outerCorners: Records<OuterCorner>;
  private viewCount: u32;
  /** The vertex that the build sweeps from next, and the pending cones of that sweep. */
  private cursor: u32;
  private cones: Records<Cone>;

  /** The mesh must be labelled. */
  init(mesh: Mesh, vertices: TangentVertices): void {
    this.vertices = vertices;
    this.views = create<List<List<u32>>>();
    this.views.resize(mesh.polys.length);
    this.cones = Records.on<Cone>(create<List<f64>>());
    this.cones.clear();
    this.outerCorners = Records.on<OuterCorner>(create<List<f64>>());
    this.outerCorners.end = vertices.count * this.outerCorners.size;
  }

  get bytes(): f64 {
    return (
      <f64>this.outerCorners.end +
      <f64>this.viewCount * VIEW_WORDS * 4 +
      <f64>this.views.length * (4 + offsetof<List<u32>>())
    );
  }

  /** Does about `work` units of the build. Returns true when it is done. */
  build(work: i32): bool {
    const count = this.vertices.count;
    for (; this.cursor < count && work > 0; this.cursor++) work -= 1 + this.sweepFrom(this.cursor);
    return this.cursor === count;
  }

  viewCountIn(poly: Poly): u32 {
    return exists(this.views.at(poly.id)) ? this.views.at(poly.id).length / VIEW_WORDS : 0;
  }

  /** Appends the vertices that a point of the polygon sees, in ascending order. It leaves out the corners that no shortest path between `ends` bends at. */
  listSeenFrom(point: Vec2, poly: Poly, ends: EndRanks, seen: List<u32>): void {
    const views = this.views.at(poly.id);
    if (!exists(views)) return;
    let last = u32.MAX_VALUE;
    for (let index: u32 = 0; index < views.length; index += VIEW_WORDS) {
      const vertex = views.at(index);
      const outer = this.outerCornerAt(vertex);
      if (!outer.mayBeNeeded(ends)) continue;
      const root = this.vertices.pointAt(vertex);
      const right = views.at(index + 1);
      const left = views.at(index + 2);
      if (right && ConeRay.turn(root, right, point) < 0) continue;
      if ((left && ConeRay.turn(root, left, point) > 0) || vertex === last) continue;
      if (outer.isNeededFrom(point, ends)) seen.push(vertex);
      last = vertex;
    }
  }

  @inline private outerCornerAt(vertex: u32): OuterCorner {
    return this.outerCorners.at(vertex * this.outerCorners.size);
  }

  private sweepFrom(vertex: u32): u32 {
    const vertices = this.vertices;
    const root = vertices.pointAt(vertex);
    if (vertices.isCorner(vertex)) {
      this.outerCornerAt(vertex).init(vertices.cornerAt(vertex));
      VisibilitySweep.alongTangents(this, vertices.cornerAt(vertex));
    } else {
      this.outerCornerAt(vertex).initAsPlain();
      for (let slot = vertices.linkEndAt(vertex).slots; exists(slot); slot = slot.nextOfEnd)
        VisibilitySweep.fromInside(this, root, slot.poly, 0, 0);
    }
    return VisibilitySweep.finish(this, root, this.cones);
  }

  // The next four methods make this class the `Visitor` of the sweep.

  @inline seeCorner(_edge: HalfEdge): void {}

  seePoly(poly: Poly, right: usize, left: usize): u32 {
    if (!exists(this.views.at(poly.id))) this.views.set(poly.id, create<List<u32>>());
    const views = this.views.at(poly.id);
    views.reserve(views.length + VIEW_WORDS);
    views.push(this.cursor);
    views.push(<u32>right);
    views.push(<u32>left);
    this.viewCount++;
    return 0;
  }

  @inline skips(_poly: Poly): bool {
    return false;
  }

  @inline pass(edge: HalfEdge, right: usize, left: usize): void {
    VisibilitySweep.defer(this.cones, edge, right, left);
  }

  dispose(): void {
    if (!exists(this)) return;
    while (exists(this.views) && this.views.length) this.views.pop().dispose();
    this.views.dispose();
    changetype<List<f64>>(this.cones).dispose();
    changetype<List<f64>>(this.outerCorners).dispose();
    destroy(this);
  }
}
