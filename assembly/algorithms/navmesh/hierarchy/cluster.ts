// A cluster of polygons, with its entrances and the cached ways between them.
//
// A cluster refers only to its own polygons and to the link ends in them. So an edit of one cluster leaves the cache of its
// neighbours valid.

import { List } from '../../../core/list';
import { create, destroy, exists } from '../../../core/memory';
import { Records } from '../../../core/records';
import { LinkEnd } from '../../../domains/navmesh/link';
import { HalfEdge } from '../../../domains/navmesh/poly';
import { Vec2 } from '../../../geometry/vec2';

/** The middle of a portal to another cluster, or the end of a link. */
@unmanaged
@final
export class Entrance extends Vec2 {
  /** The cluster's side of the portal. For the end of a link, any edge of its polygon. */
  edge: HalfEdge;
  /** None for a portal. */
  linkEnd: LinkEnd;
  /** The range of the offsets of its arcs. Both are 0 until the arcs have been found. */
  firstArc: u32;
  endArc: u32;
}

/** The way from a point to an entrance of its cluster. */
@unmanaged
@final
export class EntranceArc {
  cost: f64;
  /** The offset of the entrance. */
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

@unmanaged
@final
export class Cluster {
  /** The ids of its polygons, in no particular order. */
  members: List<u32>;
  /** In the order of their polygons' positions. It is valid if `isLaidOut` is set, and so is `edgeCount`. */
  entrances: Records<Entrance>;
  arcs: Records<EntranceArc>;
  steps: Records<CorridorStep>;
  edgeCount: u32;
  isLaidOut: bool;

  init(): void {
    this.members = create<List<u32>>();
    this.entrances = Records.on<Entrance>(create<List<f64>>());
    this.arcs = Records.on<EntranceArc>(create<List<f64>>());
    this.steps = Records.on<CorridorStep>(create<List<f64>>());
  }

  get bytes(): f64 {
    return <f64>this.entrances.end + <f64>this.arcs.end + <f64>this.steps.end;
  }

  /** Frees the entrances and the cache. */
  forget(): void {
    this.isLaidOut = false;
    changetype<List<f64>>(this.entrances).release();
    changetype<List<f64>>(this.arcs).release();
    changetype<List<f64>>(this.steps).release();
  }

  /** Frees the spare capacity of a cache that is complete. */
  fit(): void {
    changetype<List<f64>>(this.arcs).fit(0);
    changetype<List<f64>>(this.steps).fit(0);
  }

  dispose(): void {
    if (!exists(this)) return;
    this.members.dispose();
    changetype<List<f64>>(this.entrances).dispose();
    changetype<List<f64>>(this.arcs).dispose();
    changetype<List<f64>>(this.steps).dispose();
    destroy(this);
  }
}
