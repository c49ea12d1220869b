// The clusters of a mesh and their entrances, kept up to date with the mesh's journal.

import { List } from '../../../core/list';
import { create, destroy, exists, none } from '../../../core/memory';
import { sort } from '../../../core/sort';
import { LinkEnd } from '../../../domains/navmesh/link';
import { Mesh } from '../../../domains/navmesh/mesh';
import { HalfEdge, Poly } from '../../../domains/navmesh/poly';
import { Scratch } from '../../../search/scratch';
import { Cluster } from './cluster';
import { ClusterTree } from './cluster-tree';

@unmanaged
@final
export class MeshClusters {
  tree: ClusterTree;
  /** It is none while the tree is being changed, so that the tree is made again if memory runs out. */
  private mesh: Mesh;
  /** The journal's serial number, and how many of its changes have been read. */
  private serial: f64;
  private seenChanges: u64;
  /** The polygons with lower ids have been filed in the tree. */
  private filedCount: u32;
  /** By id, for the polygons of laid out clusters: the number of its first edge in its cluster, and its first entrance. */
  private firstEdges: List<u32>;
  private firstEntrances: List<u32>;

  init(capacity: u32): void {
    this.firstEdges = create<List<u32>>();
    this.firstEntrances = create<List<u32>>();
    this.tree = create<ClusterTree>();
    this.tree.capacity = capacity;
  }

  get bytes(): f64 {
    return this.tree.bytes + (exists(this.tree.root) ? 8 * <f64>this.tree.root.count : 0.0);
  }

  /**
   * Reads the mesh's edits, and empties the clusters that they touched. Of the polygons that it has never seen, it files
   * at most `limit`. Returns whether none are left. `serial` must be higher for a mesh that replaces another.
   */
  follow(mesh: Mesh, serial: f64, limit: u32): bool {
    const journal = mesh.journal;
    const tree = this.tree;
    const count = mesh.polys.length;
    journal.open(serial);
    let isKept = this.mesh === mesh && this.serial === journal.serial && journal.reaches(this.seenChanges);
    this.mesh = none<Mesh>();
    for (let change = this.seenChanges; isKept && change < journal.count; change++)
      isKept = tree.refile(journal.idAt(change));
    if (!isKept) {
      tree.reset(mesh.polys);
      this.filedCount = 0;
    }
    // A polygon that is newer than the tree has come by the journal.
    if (this.filedCount < u32.MAX_VALUE) {
      for (; limit && this.filedCount < count; limit--) tree.refile(this.filedCount++);
      if (this.filedCount === count) this.filedCount = u32.MAX_VALUE;
    }
    tree.balance(tree.root);
    this.firstEdges.resize(count);
    this.firstEntrances.resize(count);
    this.serial = journal.serial;
    this.seenChanges = journal.count;
    this.mesh = mesh;
    return this.filedCount === u32.MAX_VALUE;
  }

  /** Returns the polygon's cluster, with its entrances. */
  @inline open(poly: Poly, scratch: Scratch): Cluster {
    const cluster = this.tree.clusterOf(poly);
    if (!cluster.isLaidOut) this.layOut(cluster, scratch);
    return cluster;
  }

  /** The number of a polygon's first edge, among all the edges of its cluster. */
  @inline firstEdgeOf(poly: Poly): u32 {
    return this.firstEdges.at(poly.id);
  }

  /** The offset of a polygon's first entrance. Its portals come in the order of its edges, and then its link ends. */
  @inline firstEntranceOf(poly: Poly): u32 {
    return this.firstEntrances.at(poly.id);
  }

  /** Returns the offset of the entrance with these fields. */
  @inline find(cluster: Cluster, edge: HalfEdge, linkEnd: LinkEnd): u32 {
    const entrances = cluster.entrances;
    let offset = this.firstEntranceOf(edge.poly);
    while (entrances.at(offset).edge !== edge || entrances.at(offset).linkEnd !== linkEnd) offset += entrances.size;
    return offset;
  }

  /** Lists the entrances of a cluster. None of them has its arcs yet. */
  layOut(cluster: Cluster, scratch: Scratch): void {
    const mark = scratch.mark;
    const polys = scratch.list<Poly>();
    for (let index: u32 = 0; index < cluster.members.length; index++)
      polys.push(this.mesh.polys.at(cluster.members.at(index)));
    sort(polys);
    cluster.entrances.clear();
    cluster.arcs.clear();
    cluster.steps.clear();
    cluster.edgeCount = 0;
    for (let index: u32 = 0; index < polys.length; index++) this.addEntrances(cluster, polys.at(index));
    cluster.isLaidOut = true;
    this.tree.cachedBytes += cluster.bytes;
    scratch.release(mark);
  }

  private addEntrances(cluster: Cluster, poly: Poly): void {
    this.firstEdges.set(poly.id, cluster.edgeCount);
    this.firstEntrances.set(poly.id, cluster.entrances.end);
    cluster.edgeCount += poly.count;
    for (let index: u32 = 0; index < poly.count; index++) {
      const edge = poly.edgeAt(index);
      if (edge.isPortal && this.tree.clusterOf(edge.twin.poly) !== cluster)
        addEntrance(cluster, (edge.x + edge.next.x) * 0.5, (edge.y + edge.next.y) * 0.5, edge, none<LinkEnd>());
    }
    if (!poly.hasLinkEnds) return;
    for (let slot = this.mesh.links.firstSlotIn(poly); exists(slot); slot = slot.nextInPoly)
      addEntrance(cluster, slot.end.x, slot.end.y, poly.first, slot.end);
  }

  dispose(): void {
    this.tree.dispose();
    this.firstEdges.dispose();
    this.firstEntrances.dispose();
    destroy(this);
  }
}

function addEntrance(cluster: Cluster, x: f64, y: f64, edge: HalfEdge, linkEnd: LinkEnd): void {
  const entrance = cluster.entrances.at(cluster.entrances.add());
  entrance.moveTo(x, y);
  entrance.edge = edge;
  entrance.linkEnd = linkEnd;
  entrance.firstArc = entrance.endArc = 0;
}
