// Finds the dead ends of a mesh. A dead end is a tree of polygons that has only one portal to the rest of the mesh.
// Where all polygons cost the same, no shortest path enters a dead end that holds no goal. A polygon that holds an end of a
// link belongs to no dead end.
//
// Every other polygon is the root of a tree: itself and the dead ends behind it. The polygons of each tree are ranked in
// preorder, so that one comparison of ranks tells whether a dead end holds a goal. An edit recomputes only the trees that it
// touches. The dead ends do not depend on the order of edits. The ranks do, but not the results of those comparisons.

import { List } from '../../core/list';
import { create, destroy, exists, none } from '../../core/memory';
import { MeshJournal, RELABELLED } from './mesh-journal';
import { HalfEdge, INTO_DEAD_END, Poly } from './poly';

@unmanaged
@final
export class DeadEnds {
  /** The polygons whose trees are being recomputed. Meanwhile `rank` counts the portals that do not lead into a dead end. */
  private pending: List<Poly>;
  /** The first rank that no polygon has had. */
  nextRank: u32;
  private journal: MeshJournal;

  init(journal: MeshJournal): void {
    this.journal = journal;
    this.pending = create<List<Poly>>();
  }

  /** Call it for each new polygon, and for each of its neighbours. Then call `update`. */
  add(poly: Poly): void {
    const pending = this.pending;
    if (poly.isPending) return;
    poly.isPending = true;
    pending.push(poly);
  }

  /** Starts again from nothing, as after running out of memory. All polygons must then be added. */
  clear(): void {
    this.pending.length = this.nextRank = 0;
  }

  update(): void {
    const pending = this.pending;
    this.resetFrom(0);
    for (let index: u32 = 0; index < pending.length; index++) this.peel(pending.at(index));
    for (let index: u32 = 0; index < pending.length; index++) {
      const poly = pending.at(index);
      if (!poly.isPending || exists(poly.exit)) continue;
      // A component with no cycle has been peeled down to whichever polygon came last.
      this.rankTree(poly.rank ? poly : reroot(poly));
    }
    pending.length = 0;
  }

  /** Adds the whole trees of the pending polygons from this index on, and takes them apart. */
  private resetFrom(first: u32): void {
    for (let index = first; index < this.pending.length; index++) {
      const poly = this.pending.at(index);
      // Links count as two portals, so that their polygon is never peeled.
      poly.rank = poly.hasLinkEnds ? 2 : 0;
      for (let side: u32 = 0; side < poly.count; side++) {
        const edge = poly.edgeAt(side);
        poly.rank += <u32>edge.isPortal;
        if (edge.isPortal && (edge === poly.exit || edge.tag & INTO_DEAD_END)) this.add(edge.twin.poly);
        edge.tag &= ~INTO_DEAD_END;
      }
      poly.exit = none<HalfEdge>();
    }
  }

  /** Peels off a polygon if it has only one open portal, and then the next one in the same way. */
  private peel(poly: Poly): void {
    while (poly.rank === 1) {
      let exit = poly.first;
      while (!exit.isPortal || exit.tag & INTO_DEAD_END) exit = exit.next;
      const parent = exit.twin.poly;
      const first = this.pending.length;
      this.add(parent);
      this.resetFrom(first);
      poly.exit = exit;
      poly.rank = 0;
      exit.twin.tag |= INTO_DEAD_END;
      parent.rank--;
      poly = parent;
    }
  }

  private rankTree(root: Poly): void {
    for (let poly = root; exists(poly); poly = nextInPreorder(poly, root, this.nextRank)) {
      poly.isPending = false;
      this.journal.note(poly.id | RELABELLED);
      poly.rank = this.nextRank++;
    }
  }

  dispose(): void {
    if (exists(this)) this.pending.dispose();
    destroy(this);
  }
}

/** Returns none after the last polygon. It sets the size of each subtree that it leaves, given the next unused rank. */
function nextInPreorder(poly: Poly, root: Poly, nextRank: u32): Poly {
  for (let side: u32 = 0; ; poly = poly.exit.twin.poly) {
    for (; side < poly.count; side++) if (poly.edgeAt(side).tag & INTO_DEAD_END) return poly.edgeAt(side).twin.poly;
    poly.subtreeSize = nextRank - poly.rank;
    if (poly === root) break;
    side = poly.exit.twin.index + 1;
  }
  return none<Poly>();
}

/** Makes the first polygon of a tree, by `precedes`, its root. Returns that polygon. */
function reroot(root: Poly): Poly {
  let least = root;
  for (let poly = root; exists(poly); poly = nextInPreorder(poly, root, 0)) if (poly.precedes(least)) least = poly;
  let exit = least.exit;
  least.exit = none<HalfEdge>();
  while (exists(exit)) {
    const parent = exit.twin.poly;
    const next = parent.exit;
    exit.tag |= INTO_DEAD_END;
    exit.twin.tag &= ~INTO_DEAD_END;
    parent.exit = exit.twin;
    exit = next;
  }
  return least;
}
