// A link joins two points of a mesh that need not be near each other: a ladder, a jump or a teleport.

import { allocate, exists } from '../../core/memory';
import { Vec2 } from '../../geometry/vec2';
import { Poly } from './poly';

/** A link whose cost is under its span by less than this fraction counts as costing its span. */
const SPAN_ROUNDING: f64 = 1.0e-9;

/** Records that a polygon contains an end of a link. An end on an edge or a vertex has one for each polygon that shares it. */
@unmanaged
@final
export class LinkSlot {
  end: LinkEnd;
  poly: Poly;
  /** The slots of a polygon are in the order of `LinkEnd.precedes`. */
  nextInPoly: LinkSlot;
  previousInPoly: LinkSlot;
  nextOfEnd: LinkSlot;
}

/** Its x and y are where it has been placed on the mesh. */
@unmanaged
@final
export class LinkEnd extends Vec2 {
  /** The point that the link was given. Only a locator gives `requestedZ` a meaning. */
  requestedX: f64;
  requestedY: f64;
  requestedZ: f64;
  link: Link;
  other: LinkEnd;
  /** None while the end is not placed. */
  slots: LinkSlot;
  /** The address of its cell in the `LinkEndTree`, or 0, and the next end in that cell. */
  cell: usize;
  sibling: LinkEnd;
  /** Its index in the list of ends that wait to be placed, plus 1. It is 0 if the end is not in that list. */
  pendingNumber: u32;

  /** One of the polygons that contain it. The end must be placed. */
  @inline get poly(): Poly {
    return this.slots.poly;
  }

  /** A number that no other end of the mesh has. It is less than `MeshLinks.endLimit`. */
  @inline get number(): u32 {
    return 2 * this.link.handle + <u32>(this !== this.link.from);
  }

  /** Whether a search can take the link from this end, which must be placed. A backward search goes against the link. */
  @inline isEntry(isBackward: bool): bool {
    return exists(this.other.slots) && (!this.link.isOneWay || (this === this.link.from) !== isBackward);
  }

  requestAt(x: f64, y: f64, z: f64): void {
    this.requestedX = x;
    this.requestedY = y;
    this.requestedZ = z;
  }

  /** Orders ends by what their links were given. Handles and addresses depend on the order of edits. */
  precedes(end: LinkEnd): bool {
    const here = this.compareTo(end);
    const there = here !== 0 ? here : this.other.compareTo(end.other);
    if (there !== 0) return there < 0;
    const own = this.link;
    const theirs = end.link;
    if (own.givenCost !== theirs.givenCost) return own.givenCost < theirs.givenCost;
    if (own.id !== theirs.id) return own.id < theirs.id;
    if (own.isOneWay !== theirs.isOneWay) return theirs.isOneWay;
    return this === own.from && end !== theirs.from;
  }

  compareTo(end: LinkEnd): f64 {
    if (this.requestedX !== end.requestedX) return this.requestedX - end.requestedX;
    return this.requestedY !== end.requestedY ? this.requestedY - end.requestedY : this.requestedZ - end.requestedZ;
  }
}

/** Its two ends follow it in memory. */
@unmanaged
@final
export class Link {
  /** What a path pays for the link. It is valid while the link is active. */
  cost: f64;
  givenCost: f64;
  /** The id that paths report, which is never 0. Several links may share one. */
  id: i32;
  /** Identifies the link in its mesh. */
  handle: u32;
  isOneWay: bool;
  /** Whether it was given a cost below the distance between its ends, as seen from above. */
  isCheap: bool;

  static create(): Link {
    const link = changetype<Link>(allocate(Link.BYTES + 2 * Link.END_BYTES));
    link.from.link = link.to.link = link;
    link.from.other = link.to;
    link.to.other = link.from;
    return link;
  }

  @inline private static get BYTES(): u32 {
    return <u32>(offsetof<Link>() + 7) & ~7;
  }

  @inline private static get END_BYTES(): u32 {
    return <u32>(offsetof<LinkEnd>() + 7) & ~7;
  }

  @inline get from(): LinkEnd {
    return changetype<LinkEnd>(changetype<usize>(this) + Link.BYTES);
  }

  @inline get to(): LinkEnd {
    return changetype<LinkEnd>(changetype<usize>(this) + Link.BYTES + Link.END_BYTES);
  }

  /** Whether both ends are on the mesh. */
  @inline get isActive(): bool {
    return exists(this.from.slots) && exists(this.to.slots);
  }

  /** The distance between the placed ends, as seen from above. */
  @inline get span(): f64 {
    return this.from.distanceTo(this.to.x, this.to.y);
  }

  /** Orders links by what they were given. Only links that no path can tell apart are ordered by their ids. */
  precedes(other: Link): bool {
    const here = this.from.compareTo(other.from);
    const there = here !== 0 ? here : this.to.compareTo(other.to);
    if (there !== 0) return there < 0;
    if (this.givenCost !== other.givenCost) return this.givenCost < other.givenCost;
    return this.isOneWay !== other.isOneWay ? other.isOneWay : this.id < other.id;
  }

  /** Call it after `requestAt` on both ends. */
  setCost(cost: f64): void {
    const dx = this.to.requestedX - this.from.requestedX;
    const dy = this.to.requestedY - this.from.requestedY;
    this.givenCost = cost;
    this.isCheap = cost < sqrt(dx * dx + dy * dy) * (1 - SPAN_ROUNDING);
  }

  /** Placing the ends may move them apart. That must not turn an ordinary link into a shortcut. */
  updateCost(): void {
    this.cost = this.isCheap ? this.givenCost : max(this.givenCost, this.span);
  }
}
