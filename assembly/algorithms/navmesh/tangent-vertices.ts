// The vertices of a mesh's tangent graph: first its corners, and then the two ends of each active link.
//
// A saved index refers to them by number, so the numbers depend only on the mesh's present walls and links. Vertices on
// different floors may have the same position, so none is ever looked up by position.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { sort } from '../../core/sort';
import { Corner } from '../../domains/navmesh/corner';
import { Link, LinkEnd } from '../../domains/navmesh/link';
import { Mesh } from '../../domains/navmesh/mesh';
import { Vec2 } from '../../geometry/vec2';

@unmanaged
@final
export class TangentVertices {
  private corners: List<Corner>;
  /** For a corner, the wall that leaves it. For the end of a link, that end. */
  private points: List<Vec2>;

  init(mesh: Mesh): void {
    this.corners = create<List<Corner>>();
    this.points = create<List<Vec2>>();
    const points = this.points;
    const links = changetype<List<Link>>(points);
    mesh.listCorners(this.corners);
    sort(this.corners);
    mesh.links.listActive(links);
    sort(links);
    // The list of links turns into the list of points, from the back.
    const linkCount = links.length;
    const cornerCount = this.corners.length;
    points.resize(cornerCount + 2 * linkCount);
    for (let index = <i32>linkCount - 1; index >= 0; index--) {
      const link = links.at(index);
      points.set(cornerCount + 2 * index, link.from);
      points.set(cornerCount + 2 * index + 1, link.to);
    }
    for (let vertex: u32 = 0; vertex < cornerCount; vertex++) points.set(vertex, this.corners.at(vertex).leaving);
  }

  @inline get count(): u32 {
    return this.points.length;
  }

  get bytes(): f64 {
    return 4 * (<f64>this.corners.length + <f64>this.points.length);
  }

  @inline isCorner(vertex: u32): bool {
    return vertex < this.corners.length;
  }

  @inline pointAt(vertex: u32): Vec2 {
    return this.points.at(vertex);
  }

  @inline cornerAt(vertex: u32): Corner {
    return this.corners.at(vertex);
  }

  @inline linkEndAt(vertex: u32): LinkEnd {
    assert(!this.isCorner(vertex));
    return changetype<LinkEnd>(this.points.at(vertex));
  }

  /** For the end of a link: the vertex of its other end. */
  @inline otherEndOf(vertex: u32): u32 {
    return ((vertex - this.corners.length) ^ 1) + this.corners.length;
  }

  dispose(): void {
    if (!exists(this)) return;
    this.corners.dispose();
    this.points.dispose();
    destroy(this);
  }
}
