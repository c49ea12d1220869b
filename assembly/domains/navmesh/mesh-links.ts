// The links of a mesh, and the polygons that their ends lie in.
//
// A new end is pending. So is one that was requested near a polygon that has since been added or removed. `placeLinks` in
// link-placement.ts puts the pending ends on the mesh, so an edit costs only as much as the ends near it.

import { List } from '../../core/list';
import { create, destroy, exists, none } from '../../core/memory';
import { sort } from '../../core/sort';
import { Link, LinkEnd, LinkSlot } from './link';
import { LinkEndTree } from './link-end-tree';
import { LinkReachability } from './link-reachability';
import { MeshJournal } from './mesh-journal';
import { MeshLabels } from './mesh-labels';
import { Poly } from './poly';

/** With more cheap links than this, heuristics use only `lowestRate`. */
export const MAX_LISTED_CHEAP_LINKS: u32 = 4096;
/** The tree of ends is this many times as wide as the mesh, which may still grow. */
const END_TREE_SCALE: f64 = 256;

@unmanaged
@final
export class MeshLinks {
  /** A polygon that is farther than this from a requested end, as seen from above, has no effect on where that is placed. */
  reach: f64;
  /** The lowest cost of a link for each unit of its span, but at most 1. `update` sets this and `cheapEntries`. */
  lowestRate: f64;
  /** The ends from which a link costs less than its span. They are sorted, unless there are too many. */
  cheapEntries: List<LinkEnd>;
  /** These two count inactive links as well. */
  count: u32;
  oneWayCount: u32;
  reachability: LinkReachability;
  /** The links by handle. An unused handle holds none. */
  private links: List<Link>;
  private unusedHandles: List<u32>;
  /** The first slot of each polygon, by id. */
  private slots: List<LinkSlot>;
  private pending: List<LinkEnd>;
  /** Working memory. */
  private found: List<LinkEnd>;
  private tree: LinkEndTree;
  private labels: MeshLabels;
  private journal: MeshJournal;
  private areCheapEntriesCurrent: bool;

  /** (x, y) is the centre of the mesh. */
  init(labels: MeshLabels, journal: MeshJournal, x: f64, y: f64, extent: f64): void {
    this.labels = labels;
    this.journal = journal;
    this.cheapEntries = create<List<LinkEnd>>();
    this.links = create<List<Link>>();
    this.unusedHandles = create<List<u32>>();
    this.slots = create<List<LinkSlot>>();
    this.pending = create<List<LinkEnd>>();
    this.found = create<List<LinkEnd>>();
    this.tree = LinkEndTree.create(x, y, END_TREE_SCALE * extent);
    this.reachability = create<LinkReachability>();
    this.reachability.init(this.links, labels);
  }

  /** All ends have a `number` below this. */
  @inline get endLimit(): u32 {
    return 2 * this.links.length;
  }

  @inline get hasPendingEnds(): bool {
    return this.pending.length > 0;
  }

  /** The polygon must have `hasLinkEnds` set. */
  @inline firstSlotIn(poly: Poly): LinkSlot {
    return this.slots.at(poly.id);
  }

  /** Appends the links that have both ends on the mesh. */
  listActive(found: List<Link>): void {
    for (let handle: u32 = 0; handle < this.links.length; handle++)
      if (exists(this.links.at(handle)) && this.links.at(handle).isActive) found.push(this.links.at(handle));
  }

  /** Returns a new link. Call `requestAt` on its ends, and then `setCost`. */
  add(id: i32, isOneWay: bool): Link {
    // All the room that removing links and moving their ends can need is reserved here.
    this.links.reserve(this.count + 1);
    this.unusedHandles.reserve(this.count + 1);
    this.pending.reserve(2 * this.count + 2);
    this.found.reserve(2 * this.count + 2);
    const link = Link.create();
    if (this.unusedHandles.length) link.handle = this.unusedHandles.pop();
    else link.handle = this.links.length++;
    link.id = id;
    link.isOneWay = isOneWay;
    this.links.set(link.handle, link);
    this.count++;
    this.oneWayCount += <u32>isOneWay;
    this.lift(link.from);
    this.lift(link.to);
    return link;
  }

  remove(handle: u32): void {
    const link = this.links.at(handle);
    this.forget(link.from);
    this.forget(link.to);
    this.count--;
    this.oneWayCount -= <u32>link.isOneWay;
    this.links.set(handle, none<Link>());
    this.unusedHandles.push(handle);
    destroy(link);
  }

  /** Call it for a polygon that has been added, or is about to be removed. */
  liftEndsNear(poly: Poly): void {
    const found = this.endsNear(poly.left, poly.bottom, poly.right, poly.top);
    for (let index: u32 = 0; index < found.length; index++) {
      const end = found.at(index);
      if (!end.pendingNumber && poly.distanceTo(end.requestedX, end.requestedY) <= this.reach) this.lift(end);
    }
    while (poly.hasLinkEnds) this.lift(this.firstSlotIn(poly).end);
  }

  /** For a change that a locator can see, but that may leave the polygons as they are. */
  liftEndsNearBox(left: f64, bottom: f64, right: f64, top: f64): void {
    const found = this.endsNear(left, bottom, right, top);
    for (let index: u32 = 0; index < found.length; index++) this.lift(found.at(index));
  }

  /** Call it before placing the pending ends. In this order, each end goes to the front of a new polygon's slots. */
  sortPendingEnds(): void {
    const pending = this.pending;
    sort(pending);
    for (let index: u32 = 0; index < pending.length; index++) pending.at(index).pendingNumber = index + 1;
  }

  @inline get nextPendingEnd(): LinkEnd {
    return this.pending.last;
  }

  /** Puts the next pending end at a position in these polygons. With no polygons, its link stays inactive. */
  placeNextEnd(x: f64, y: f64, polys: List<Poly>): void {
    const end = this.nextPendingEnd;
    // It has slots only if memory ran out during an earlier attempt.
    this.lift(end);
    if (!end.cell) this.tree.add(end);
    end.moveTo(x, y);
    for (let index = polys.length; index > 0; index--) this.addSlot(end, polys.at(index - 1));
    end.link.updateCost();
    if (end.link.isCheap) this.areCheapEntriesCurrent = false;
    this.pending.pop().pendingNumber = 0;
  }

  /** Call it after the mesh's labels have been updated. */
  update(): void {
    const entries = this.cheapEntries;
    this.reachability.isCurrent = false;
    if (this.areCheapEntriesCurrent) return;
    entries.length = 0;
    this.lowestRate = 1;
    for (let handle: u32 = 0; handle < this.links.length; handle++) {
      const link = this.links.at(handle);
      if (!exists(link) || !link.isActive || link.cost >= link.span) continue;
      this.lowestRate = min(this.lowestRate, link.cost / link.span);
      entries.push(link.from);
      if (!link.isOneWay) entries.push(link.to);
    }
    if (entries.length <= MAX_LISTED_CHEAP_LINKS) sort(entries);
    this.areCheapEntriesCurrent = true;
  }

  private endsNear(left: f64, bottom: f64, right: f64, top: f64): List<LinkEnd> {
    const reach = this.reach;
    this.found.length = 0;
    this.tree.collect(left - reach, bottom - reach, right + reach, top + reach, this.found);
    return this.found;
  }

  /** Takes an end off the mesh, and makes it pending. */
  private lift(end: LinkEnd): void {
    if (end.link.isCheap) this.areCheapEntriesCurrent = false;
    if (!end.pendingNumber) {
      this.pending.push(end);
      end.pendingNumber = this.pending.length;
    }
    while (exists(end.slots)) this.removeFirstSlot(end);
  }

  private forget(end: LinkEnd): void {
    const pending = this.pending;
    this.lift(end);
    LinkEndTree.remove(end);
    pending.last.pendingNumber = end.pendingNumber;
    pending.set(end.pendingNumber - 1, pending.last);
    pending.pop();
  }

  private addSlot(end: LinkEnd, poly: Poly): void {
    if (poly.id >= this.slots.length) this.slots.resize(poly.id + 1);
    if (!poly.hasLinkEnds) this.labels.noteAdded(poly.id);
    const slot = create<LinkSlot>();
    let next = this.slots.at(poly.id);
    for (; exists(next) && next.end.precedes(end); next = next.nextInPoly) slot.previousInPoly = next;
    slot.end = end;
    slot.poly = poly;
    slot.nextInPoly = next;
    slot.nextOfEnd = end.slots;
    end.slots = slot;
    if (exists(next)) next.previousInPoly = slot;
    if (exists(slot.previousInPoly)) slot.previousInPoly.nextInPoly = slot;
    else this.slots.set(poly.id, slot);
    poly.hasLinkEnds = true;
    this.journal.note(poly.id);
  }

  private removeFirstSlot(end: LinkEnd): void {
    const slot = end.slots;
    const poly = slot.poly;
    if (!exists(slot.nextInPoly) && !exists(slot.previousInPoly)) {
      // The polygon may now belong to a dead end.
      this.labels.noteAdded(poly.id);
      poly.hasLinkEnds = false;
    }
    if (exists(slot.nextInPoly)) slot.nextInPoly.previousInPoly = slot.previousInPoly;
    if (exists(slot.previousInPoly)) slot.previousInPoly.nextInPoly = slot.nextInPoly;
    else this.slots.set(poly.id, slot.nextInPoly);
    end.slots = slot.nextOfEnd;
    this.journal.note(poly.id);
    destroy(slot);
  }

  dispose(): void {
    if (!exists(this)) return;
    while (exists(this.slots) && this.slots.length) {
      for (let slot = this.slots.pop(); exists(slot); ) {
        const next = slot.nextInPoly;
        destroy(slot);
        slot = next;
      }
    }
    while (exists(this.links) && this.links.length) destroy(this.links.pop());
    this.cheapEntries.dispose();
    this.links.dispose();
    this.unusedHandles.dispose();
    this.slots.dispose();
    this.pending.dispose();
    this.found.dispose();
    this.tree.dispose();
    this.reachability.dispose();
    destroy(this);
  }
}
