// Divides the polygons of a mesh into clusters, by the centres of their bounding boxes.
//
// A box that holds too many centres is halved, along x and y in turn. The first box is centred on the origin, and its side is a
// power of two, so the cuts lie on the same lines whatever that power is. The clusters therefore depend only on the present
// polygons, and not on the edits that led to them. They are small where the mesh is dense.

import { List } from '../../../core/list';
import { create, destroy, exists, none } from '../../../core/memory';
import { Poly } from '../../../domains/navmesh/poly';
import { Cluster } from './cluster';

@unmanaged
@final
export class ClusterBox {
  /** Its centre along the axis that cuts it and along the other, and half of its side along each. */
  cut: f64;
  otherCut: f64;
  reach: f64;
  otherReach: f64;
  parent: ClusterBox;
  /** A box has either two halves or a cluster. */
  low: ClusterBox;
  high: ClusterBox;
  cluster: Cluster;
  /** The number of polygons in it. */
  count: u32;
  cutsY: bool;
  /** Whether its polygons have changed since the tree was balanced. */
  isTouched: bool;
  /** Whether all its clusters have all their arcs. */
  isComplete: bool;

  @inline halfFor(poly: Poly): ClusterBox {
    return (this.cutsY ? poly.bottom + poly.top : poly.left + poly.right) < 2 * this.cut ? this.low : this.high;
  }

  /** The depth of the tree is bounded by the precision of the coordinates. */
  dispose(): void {
    if (!exists(this)) return;
    this.low.dispose();
    this.high.dispose();
    this.cluster.dispose();
    destroy(this);
  }
}

@unmanaged
@final
export class ClusterTree {
  root: ClusterBox;
  /** The most polygons in a cluster, unless they all have the same centre. */
  capacity: u32;
  /** The size of all clusters' entrances and caches. Whoever adds to those adds to this. */
  cachedBytes: f64;
  private boxCount: u32;
  /** The mesh's polygons, and the box of each, by id. */
  private polys: List<Poly>;
  private boxes: List<ClusterBox>;

  /** Empties the tree, and makes it wide enough for all these polygons. */
  reset(polys: List<Poly>): void {
    if (!exists(this.boxes)) this.boxes = create<List<ClusterBox>>();
    this.root.dispose();
    this.root = none<ClusterBox>();
    this.boxes.release();
    this.cachedBytes = 0;
    this.boxCount = 1;
    this.polys = polys;
    const root = create<ClusterBox>();
    this.root = root;
    root.reach = 1;
    for (let id: u32 = 0; id < polys.length; id++)
      while (exists(polys.at(id)) && !this.covers(polys.at(id))) root.reach *= 2;
    root.otherReach = root.reach;
    root.cluster = Cluster.create();
  }

  get bytes(): f64 {
    const boxBytes = offsetof<ClusterBox>() + Cluster.BYTES;
    return this.cachedBytes + <f64>this.boxCount * <f64>boxBytes + (exists(this.root) ? 8 * <f64>this.root.count : 0.0);
  }

  @inline clusterOf(poly: Poly): Cluster {
    return this.boxes.at(poly.id).cluster;
  }

  /**
   * Files the polygon that now has this id, if any, in place of the one that had it. Call `balance` after the last one.
   * Returns false if the polygon lies outside the tree.
   */
  refile(id: u32): bool {
    const boxes = this.boxes;
    if (id >= boxes.length) boxes.resize(this.polys.length);
    if (exists(boxes.at(id))) this.remove(id);
    const poly = this.polys.at(id);
    if (!exists(poly)) return true;
    if (!this.covers(poly)) return false;
    let box = this.root;
    for (; !exists(box.cluster); box = box.halfFor(poly)) touch(box, 1);
    this.add(box, id);
    return true;
  }

  /** Has `balance` empty the cluster of a polygon, if that polygon has been filed. */
  outdate(id: u32): void {
    if (id < this.boxes.length) for (let box = this.boxes.at(id); exists(box); box = box.parent) touch(box, 0);
  }

  /** Halves the boxes that have become too full, and joins those that no longer are. */
  balance(box: ClusterBox): void {
    if (!box.isTouched) return;
    box.isTouched = false;
    if (exists(box.cluster)) {
      this.forget(box.cluster);
      if (box.count <= this.capacity || this.hasOneCentre(box.cluster.members)) return;
      this.split(box);
    }
    if (box.count > this.capacity) {
      this.balance(box.low);
      this.balance(box.high);
      return;
    }
    box.cluster = Cluster.create();
    this.gather(box.low, box);
    this.gather(box.high, box);
    box.low.dispose();
    box.high.dispose();
    box.low = box.high = none<ClusterBox>();
  }

  @inline private covers(poly: Poly): bool {
    return max(abs(poly.left + poly.right), abs(poly.bottom + poly.top)) < 2 * this.root.reach;
  }

  private add(box: ClusterBox, id: u32): void {
    box.cluster.members.push(id);
    this.boxes.set(id, box);
    touch(box, 1);
  }

  private remove(id: u32): void {
    const members = this.boxes.at(id).cluster.members;
    let index: u32 = 0;
    while (members.at(index) !== id) index++;
    members.set(index, members.last);
    members.pop();
    for (let box = this.boxes.at(id); exists(box); box = box.parent) touch(box, -1);
    this.boxes.set(id, none<ClusterBox>());
  }

  private forget(cluster: Cluster): void {
    this.cachedBytes -= cluster.bytes;
    cluster.forget();
  }

  /** Polygons on different floors may. */
  private hasOneCentre(members: List<u32>): bool {
    const first = this.polys.at(members.at(0));
    for (let index: u32 = 1; index < members.length; index++) {
      const poly = this.polys.at(members.at(index));
      if (poly.left + poly.right !== first.left + first.right) return false;
      if (poly.bottom + poly.top !== first.bottom + first.top) return false;
    }
    return true;
  }

  private split(box: ClusterBox): void {
    const cluster = box.cluster;
    box.low = create<ClusterBox>();
    box.high = create<ClusterBox>();
    this.boxCount += 2;
    initHalf(box.low, box, -1);
    initHalf(box.high, box, 1);
    for (let index: u32 = 0; index < cluster.members.length; index++) {
      const id = cluster.members.at(index);
      this.add(box.halfFor(this.polys.at(id)), id);
    }
    cluster.dispose();
    box.cluster = none<Cluster>();
  }

  /** Moves all the polygons of a box into the cluster of one of its ancestors. */
  private gather(box: ClusterBox, ancestor: ClusterBox): void {
    this.boxCount--;
    if (!exists(box.cluster)) {
      this.gather(box.low, ancestor);
      this.gather(box.high, ancestor);
      return;
    }
    const members = box.cluster.members;
    this.forget(box.cluster);
    for (let index: u32 = 0; index < members.length; index++) {
      ancestor.cluster.members.push(members.at(index));
      this.boxes.set(members.at(index), ancestor);
    }
  }

  dispose(): void {
    if (!exists(this)) return;
    this.root.dispose();
    this.boxes.dispose();
    destroy(this);
  }
}

function touch(box: ClusterBox, added: i32): void {
  box.count += added;
  box.isTouched = true;
  box.isComplete = false;
}

function initHalf(half: ClusterBox, whole: ClusterBox, side: f64): void {
  half.parent = whole;
  half.cutsY = !whole.cutsY;
  half.cut = whole.otherCut;
  half.reach = whole.otherReach;
  half.otherReach = whole.reach * 0.5;
  half.otherCut = whole.cut + side * half.otherReach;
  half.cluster = Cluster.create();
}
