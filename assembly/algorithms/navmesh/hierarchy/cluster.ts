// A cluster of polygons, with its entrances and the cached ways between them.
//
// Its cache refers only to its own polygons and to the link ends in them. So an edit of one cluster leaves the caches of its
// neighbours valid. Polygons in dead ends are left out of it, since no path between two entrances needs them.

import { List } from '../../../core/list';
import { allocate, destroy, exists, none } from '../../../core/memory';
import { Records } from '../../../core/records';
import { LinkEnd } from '../../../domains/navmesh/link';
import { HalfEdge } from '../../../domains/navmesh/poly';
import { Vec2 } from '../../../geometry/vec2';

const CLUSTER_FIELD_BYTES: u32 = 8;

/** The middle of a portal to another cluster, or the end of a link. */
@unmanaged
@final
export class Entrance extends Vec2 {
  /** Half of the portal, as a vector. It is 0 for the end of a link. */
  halfX: f64;
  halfY: f64;
  /** The cluster's side of the portal. For the end of a link, any edge of its polygon. */
  edge: HalfEdge;
  /** None for a portal. */
  linkEnd: LinkEnd;
  /** The range of the offsets of its arcs. Both are 0 until the arcs have been found. */
  firstArc: u32;
  endArc: u32;
  /** The other side of the portal. It is none until a search has needed it, and again once that cluster has changed. */
  opposite: Entrance;
  cluster: Cluster;
  /** Its index among the cluster's entrances. */
  number: u32;
}

/** The way from a point to an entrance of its cluster. */
@unmanaged
@final
export class EntranceArc {
  cost: f64;
  /** From its start to its first bend, and from its end to its last bend. Both are 0 if it is straight. */
  firstX: f32;
  firstY: f32;
  lastX: f32;
  lastY: f32;
  /** The number of the entrance. */
  target: u32;
  /** The offset of its last step, or 0 if it stays in one polygon. */
  step: u32;
}

/** One portal of a corridor. The corridors from one point share the steps with which they begin. */
@unmanaged
@final
export class CorridorStep {
  /** The edge by which a polygon is entered. */
  edge: HalfEdge;
  /** The offset of the step before, or 0. */
  parent: u32;
}

/** Its four lists follow it in memory, which saves a search a cache miss for each. */
@unmanaged
@final
export class Cluster {
  edgeCount: u32;
  isLaidOut: bool;

  static create(): Cluster {
    return changetype<Cluster>(allocate(Cluster.BYTES));
  }

  @inline static get BYTES(): u32 {
    return CLUSTER_FIELD_BYTES + 4 * <u32>offsetof<List<f64>>();
  }

  /** In the order of their polygons' positions. They are valid if `isLaidOut` is set, and so is `edgeCount`. */
  @inline get entrances(): Records<Entrance> {
    return Records.on<Entrance>(this.listAt(0));
  }

  @inline get arcs(): Records<EntranceArc> {
    return Records.on<EntranceArc>(this.listAt(1));
  }

  @inline get steps(): Records<CorridorStep> {
    return Records.on<CorridorStep>(this.listAt(2));
  }

  /** The ids of its polygons, in no particular order. */
  @inline get members(): List<u32> {
    return changetype<List<u32>>(this.listAt(3));
  }

  @inline get entranceCount(): u32 {
    return this.entrances.last / this.entrances.size;
  }

  @inline entranceAt(number: u32): Entrance {
    return this.entrances.at((number + 1) * this.entrances.size);
  }

  get bytes(): f64 {
    return <f64>this.entrances.end + <f64>this.arcs.end + <f64>this.steps.end;
  }

  /** Frees the entrances and the cache. */
  forget(): void {
    for (let number: u32 = 0; this.isLaidOut && number < this.entranceCount; number++)
      if (exists(this.entranceAt(number).opposite)) this.entranceAt(number).opposite.opposite = none<Entrance>();
    this.isLaidOut = false;
    for (let index: u32 = 0; index < 3; index++) this.listAt(index).release();
  }

  /** Frees the spare capacity of a cache that is complete. The entrances stay where they are, since others point to them. */
  fit(): void {
    this.listAt(1).fit(0);
    this.listAt(2).fit(0);
  }

  @inline private listAt(index: u32): List<f64> {
    return changetype<List<f64>>(changetype<usize>(this) + CLUSTER_FIELD_BYTES + index * offsetof<List<f64>>());
  }

  dispose(): void {
    if (!exists(this)) return;
    this.forget();
    this.members.release();
    destroy(this);
  }
}
