// The clusters of a mesh and their entrances, kept up to date with the mesh's journal.

import { List } from '../../../core/list';
import { create, destroy, exists, none } from '../../../core/memory';
import { sort } from '../../../core/sort';
import { LinkEnd } from '../../../domains/navmesh/link';
import { Mesh } from '../../../domains/navmesh/mesh';
import { RELABELLED } from '../../../domains/navmesh/mesh-journal';
import { HalfEdge, INTO_DEAD_END, Poly } from '../../../domains/navmesh/poly';
import { Scratch } from '../../../search/scratch';
import { Cluster, Entrance } from './cluster';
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
  /** By id: the `throughSidesOf` each polygon when its cluster was laid out. */
  private throughSides: List<u32>;

  init(capacity: u32): void {
    this.firstEdges = create<List<u32>>();
    this.firstEntrances = create<List<u32>>();
    this.throughSides = create<List<u32>>();
    this.tree = create<ClusterTree>();
    this.tree.capacity = capacity;
  }

  get bytes(): f64 {
    return this.tree.bytes + (exists(this.tree.root) ? 12 * <f64>this.tree.root.count : 0.0);
  }

  /**
   * Reads the mesh's edits, and empties the clusters that they touched. Of the polygons that it has never seen, it files
   * at most `limit`. Returns whether none are left. The mesh must be labelled, and `serial` must be higher for a mesh that
   * replaces another.
   */
  follow(mesh: Mesh, serial: f64, limit: u32): bool {
    const journal = mesh.journal;
    const tree = this.tree;
    const count = mesh.polys.length;
    journal.open(serial);
    this.firstEdges.resize(count);
    this.firstEntrances.resize(count);
    this.throughSides.resize(count);
    let isKept = this.mesh === mesh && this.serial === journal.serial && journal.reaches(this.seenChanges);
    this.mesh = none<Mesh>();
    for (let change = this.seenChanges; isKept && change < journal.count; change++)
      isKept = this.followChange(mesh, journal.idAt(change));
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
    this.serial = journal.serial;
    this.seenChanges = journal.count;
    this.mesh = mesh;
    return this.filedCount === u32.MAX_VALUE;
  }

  /** Returns false if the tree must be made again. */
  private followChange(mesh: Mesh, change: u32): bool {
    if (!(change & RELABELLED)) return this.tree.refile(change);
    const id = change & ~RELABELLED;
    const poly = mesh.polys.at(id);
    if (exists(poly) && (poly.count > 32 || throughSidesOf(poly) !== this.throughSides.at(id))) this.tree.outdate(id);
    return true;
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

  /** Whether a polygon of the cluster has a portal that is longer than `length`, with another cost beyond it. */
  hasBorderOver(cluster: Cluster, length: f64): bool {
    for (let member: u32 = 0; member < cluster.members.length; member++) {
      const poly = this.mesh.polys.at(cluster.members.at(member));
      for (let index: u32 = 0; index < poly.count; index++) {
        const edge = poly.edgeAt(index);
        if (edge.isPortal && edge.twin.poly.cost !== poly.cost && edge.distanceTo(edge.next.x, edge.next.y) > length)
          return true;
      }
    }
    return false;
  }

  /** Returns the entrance at which a path arrives after it has left its cluster by this one. */
  @inline arrivalFrom(exit: Entrance, scratch: Scratch): Entrance {
    return exists(exit.opposite) ? exit.opposite : this.findArrival(exit, scratch);
  }

  private findArrival(exit: Entrance, scratch: Scratch): Entrance {
    const isLink = exists(exit.linkEnd);
    const linkEnd = isLink ? exit.linkEnd.other : none<LinkEnd>();
    const edge = isLink ? linkEnd.poly.first : exit.edge.twin;
    const entrances = this.open(edge.poly, scratch).entrances;
    let offset = this.firstEntranceOf(edge.poly);
    while (entrances.at(offset).edge !== edge || entrances.at(offset).linkEnd !== linkEnd) offset += entrances.size;
    const arrival = entrances.at(offset);
    if (isLink) return arrival;
    exit.opposite = arrival;
    arrival.opposite = exit;
    return arrival;
  }

  /** Lists the entrances of a cluster. None of them has its arcs yet. */
  layOut(cluster: Cluster, scratch: Scratch): void {
    const mark = scratch.mark;
    const polys = scratch.list<Poly>();
    for (let index: u32 = 0; index < cluster.members.length; index++) {
      const poly = this.mesh.polys.at(cluster.members.at(index));
      this.throughSides.set(poly.id, throughSidesOf(poly));
      if (!exists(poly.exit)) polys.push(poly);
    }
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
      if (edge.isOpen(INTO_DEAD_END) && this.tree.clusterOf(edge.twin.poly) !== cluster)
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
    this.throughSides.dispose();
    destroy(this);
  }
}

/** A bit for each side, modulo 32, that is a portal with a dead end on neither side. */
function throughSidesOf(poly: Poly): u32 {
  let sides: u32 = 0;
  for (let index: u32 = 0; index < poly.count && !exists(poly.exit); index++)
    sides |= (<u32>poly.edgeAt(index).isOpen(INTO_DEAD_END)) << index;
  return sides;
}

/** The polygon itself, or the one at the mouth of its dead end. */
export function mouthOf(poly: Poly): Poly {
  while (exists(poly.exit)) poly = poly.exit.twin.poly;
  return poly;
}

function addEntrance(cluster: Cluster, x: f64, y: f64, edge: HalfEdge, linkEnd: LinkEnd): void {
  const entrance = cluster.entrances.at(cluster.entrances.add());
  entrance.moveTo(x, y);
  entrance.halfX = exists(linkEnd) ? 0.0 : edge.next.x - x;
  entrance.halfY = exists(linkEnd) ? 0.0 : edge.next.y - y;
  entrance.cluster = cluster;
  entrance.number = cluster.entranceCount - 1;
  entrance.opposite = none<Entrance>();
  entrance.edge = edge;
  entrance.linkEnd = linkEnd;
  entrance.firstArc = entrance.endArc = 0;
}
