// What the wavefront search has recorded about the ends of links.

import { exists, none } from '../../../core/memory';
import { LinkEnd } from '../../../domains/navmesh/link';
import { HalfEdge, Poly } from '../../../domains/navmesh/poly';
import { Segment } from '../../../geometry/segments';
import { HashedNodes } from '../../../search/hashed-nodes';
import { Scratch } from '../../../search/scratch';
import { Beam } from './beam';
import { MeshVisits } from './visits';
import { Wave } from './wave';

/** The cheapest known path to an end of a link. */
@unmanaged
@final
export class LinkArrival {
  cost: f64;
  /** Unless `bendEdge` is none, the path leaves the wave's beam at this point of that edge, as in `BestEnd`. */
  bendX: f64;
  bendY: f64;
  bendEdge: HalfEdge;
  end: LinkEnd;
  /** The wave that reaches the link's other end, in `entryPoly`. It is none if walking to this end costs no more. */
  wave: Wave;
  entryPoly: Poly;
  isClosed: bool;
}

@unmanaged
@final
export class LinkArrivals {
  private tolerance: f64;
  private visits: MeshVisits;
  private byEnd: HashedNodes;

  static create(scratch: Scratch, visits: MeshVisits, tolerance: f64): LinkArrivals {
    const arrivals = scratch.make<LinkArrivals>();
    arrivals.tolerance = tolerance;
    arrivals.visits = visits;
    arrivals.byEnd = scratch.hashedNodes();
    arrivals.byEnd.begin(0);
    return arrivals;
  }

  /**
   * Records the path that follows a beam across a polygon to an end in it. Returns the arrival at the link's other end if
   * this has improved it, and otherwise none.
   */
  see(beam: Beam, poly: Poly, end: LinkEnd): LinkArrival {
    const isDirect = beam.contains(end.x, end.y, this.tolerance);
    const isRight = beam.insideRight(end.x, end.y) < beam.insideLeft(end.x, end.y);
    const x = isDirect ? end.x : isRight ? beam.rightX : beam.leftX;
    const y = isDirect ? end.y : isRight ? beam.rightY : beam.leftY;
    const cost = beam.wave.costAt(x, y, poly.cost) + Segment.length(end.x - x, end.y - y) * poly.cost;
    const here = this.at(end);
    if (cost <= here.cost) {
      here.cost = cost;
      here.wave = none<Wave>();
    }
    const there = end.isEntry(false) ? this.at(end.other) : none<LinkArrival>();
    if (!exists(there) || there.isClosed || !(cost + end.link.cost < there.cost)) return none<LinkArrival>();
    there.cost = cost + end.link.cost;
    there.wave = beam.wave;
    there.entryPoly = poly;
    there.bendEdge = isDirect ? none<HalfEdge>() : beam.entry;
    there.bendX = x;
    there.bendY = y;
    return there;
  }

  private at(end: LinkEnd): LinkArrival {
    const byEnd = this.byEnd;
    const slot = byEnd.slotOf(changetype<u32>(end));
    if (byEnd.isReached(slot)) return changetype<LinkArrival>(byEnd.parentAt(slot));
    const arrival = this.visits.make<LinkArrival>();
    arrival.cost = Infinity;
    arrival.end = end;
    byEnd.record(slot, 0, changetype<u32>(arrival), 0);
    return arrival;
  }
}
