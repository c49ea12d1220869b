// Turns a corridor into a taut path.
//
// The corridor is cut into stretches of one cost, and the funnel algorithm finds the path through each. Smoothing then does two
// things. It moves each point between two stretches along its portal, to where Snell's law holds. And where the path bends at a
// vertex in open ground, it takes the corridor round the other side of that vertex, and traces the path near there again.

import { List } from '../../../core/list';
import { exists } from '../../../core/memory';
import { Records } from '../../../core/records';
import { HalfEdge } from '../../../domains/navmesh/poly';
import { Segment } from '../../../geometry/segments';
import { Vec2 } from '../../../geometry/vec2';
import { PathPoint } from '../../../search/mesh-result';
import { Scratch } from '../../../search/scratch';
import { findPathInCorridor } from '../funnel';

const CROSSING_ROUNDS: u32 = 4;
const CROSSING_BISECTIONS: u32 = 16;
/** A pass frees the bends on one side of the path. */
const MAX_FREEING_PASSES: u32 = 32;
/** The part of the path that is traced again reaches this many points past its free bends. */
const FREEING_MARGIN: u32 = 2;

/** The start of a stretch, or the end of the last one. */
@unmanaged
@final
class StretchStart extends Vec2 {
  /** The index in the corridor of the stretch's first polygon. */
  index: u32;
}

/** Adds a portal to a corridor, or takes the last one away if this one leads straight back through it. */
export function extendCorridor(corridor: List<HalfEdge>, entry: HalfEdge): void {
  if (corridor.length > 1 && corridor.last === entry.twin) corridor.pop();
  else corridor.push(entry);
}

@unmanaged
@final
export class CorridorRefiner {
  /** The corridor to refine, in the form that `MeshResult` describes, without links. */
  corridor: List<HalfEdge>;
  private scratch: Scratch;
  private path: Records<PathPoint>;
  private isWeighted: bool;
  private smooths: bool;
  private starts: Records<StretchStart>;
  /** The corridor of one stretch or of a part of it, its ends, and room for its next version. */
  private stretch: List<HalfEdge>;
  private from: Vec2;
  private to: Vec2;
  private spare: List<HalfEdge>;

  static create(scratch: Scratch, path: Records<PathPoint>, isWeighted: bool, smooths: bool): CorridorRefiner {
    const refiner = scratch.make<CorridorRefiner>();
    refiner.scratch = scratch;
    refiner.path = path;
    refiner.isWeighted = isWeighted;
    refiner.smooths = smooths;
    refiner.corridor = scratch.list<HalfEdge>();
    refiner.starts = scratch.records<StretchStart>();
    refiner.stretch = scratch.list<HalfEdge>();
    refiner.spare = scratch.list<HalfEdge>();
    refiner.from = scratch.make<Vec2>();
    refiner.to = scratch.make<Vec2>();
    return refiner;
  }

  /** Appends the path between points of the corridor's first and last polygons, and empties the corridor. */
  refine(from: Vec2, to: Vec2): void {
    const corridor = this.corridor;
    const starts = this.starts;
    starts.clear();
    this.addStart(from.x, from.y, 0);
    for (let index: u32 = 1; this.isWeighted && index < corridor.length; index++) {
      const edge = corridor.at(index);
      if (edge.poly.cost !== edge.twin.poly.cost) this.addStart(edge.xAt(0.5), edge.yAt(0.5), index);
    }
    this.addStart(to.x, to.y, corridor.length);
    for (let round: u32 = 0; this.smooths && round < CROSSING_ROUNDS; round++)
      for (let offset = starts.first + starts.size; offset < starts.last; offset += starts.size)
        this.moveCrossing(offset);
    for (let offset = starts.first; offset < starts.last; offset += starts.size) {
      if (offset > starts.first) this.path.pop();
      const first = this.path.end;
      this.traceStretch(offset);
      if (this.smooths) this.freeBends(offset, first);
    }
    corridor.length = 0;
  }

  private addStart(x: f64, y: f64, index: u32): void {
    const start = this.starts.at(this.starts.add());
    start.moveTo(x, y);
    start.index = index;
  }

  /** Appends the shortest path through a stretch. */
  private traceStretch(offset: u32): void {
    const starts = this.starts;
    const start = starts.at(offset);
    const end = starts.at(offset + starts.size);
    const stretch = this.stretch;
    stretch.length = 0;
    for (let index = start.index; index < end.index; index++) stretch.push(this.corridor.at(index));
    this.from.moveTo(start.x, start.y);
    this.to.moveTo(end.x, end.y);
    if (offset > starts.first) stretch.at(0).poly.moveInside(this.from);
    if (offset + starts.size < starts.last) stretch.last.poly.moveInside(this.to);
    findPathInCorridor(this.scratch, stretch, 0, this.from, this.to, this.path);
  }

  /** Moves the start of a stretch to where the legs before and after it cost least. */
  private moveCrossing(offset: u32): void {
    const path = this.path;
    const first = path.end;
    this.traceStretch(offset - this.starts.size);
    const middle = path.end;
    this.traceStretch(offset);
    const crossing = this.starts.at(offset);
    const edge = this.corridor.at(crossing.index);
    const before = path.at(middle - 2 * path.size);
    const after = path.at(middle + path.size);
    let fraction: f64 = 0.5;
    for (let count: u32 = 0, change: f64 = 0.25; count < CROSSING_BISECTIONS; count++, change *= 0.5) {
      const slope =
        slopeAt(edge, fraction, before) * edge.twin.poly.cost + slopeAt(edge, fraction, after) * edge.poly.cost;
      fraction += slope > 0 ? -change : change;
    }
    crossing.moveTo(edge.xAt(fraction), edge.yAt(fraction));
    path.end = first;
  }

  /** Straightens the path of a stretch, from the offset `first` to its end, where no wall makes it bend. */
  private freeBends(stretch: u32, first: u32): void {
    const path = this.path;
    const margin = FREEING_MARGIN * path.size;
    let index = this.starts.at(stretch).index;
    const endIndex = this.starts.at(stretch + this.starts.size).index;
    for (let bend = this.nextFreeBend(first, 0); bend; ) {
      const from = bend - min(margin, bend - first);
      let to = bend;
      for (; bend && bend <= to + margin; bend = this.nextFreeBend(bend, 0)) to = min(bend + margin, path.last);
      if (from > first) index = this.indexOfBend(from, index);
      const lastIndex = to < path.last ? this.indexOfBend(to, index) : endIndex - 1;
      this.stretch.length = 0;
      for (let next = index; next <= lastIndex; next++) this.stretch.push(this.corridor.at(next));
      const shift = this.straighten(from, to);
      if (bend) bend += shift;
    }
  }

  /** Returns the index in the corridor, from `index` on, of the polygon in which the funnel found a bend. */
  private indexOfBend(bend: u32, index: u32): u32 {
    const poly = this.path.at(bend).edge.poly;
    while (this.corridor.at(index).poly !== poly) index++;
    return index;
  }

  /** Replaces the points between two of the path, whose corridor is `stretch`. Returns how far the later points have moved. */
  private straighten(from: u32, to: u32): i32 {
    const path = this.path;
    const end = path.end;
    this.from.moveTo(path.at(from).x, path.at(from).y);
    this.to.moveTo(path.at(to).x, path.at(to).y);
    // The new points are made after the path's end, followed by the rest of the path, and then moved down.
    for (let offset = from; offset <= to; offset += path.size) path.copy(offset, path.add());
    this.passFreeVertices(end);
    path.pop();
    for (let offset = to; offset < end; offset += path.size) path.copy(offset, path.add());
    for (let offset = end + path.size; offset < path.end; offset += path.size) path.copy(offset, from + offset - end);
    path.end = from + path.end - end;
    return path.end - end;
  }

  /** Reroutes `stretch` until its path, which begins at the offset `first`, has no free bends. */
  private passFreeVertices(first: u32): void {
    let idlePasses: u32 = 0;
    for (let pass: u32 = 0; pass < MAX_FREEING_PASSES && idlePasses < 2; pass++) {
      idlePasses++;
      if (!this.reroute(first, pass & 1 ? 1 : -1)) continue;
      idlePasses = 0;
      this.path.end = first;
      findPathInCorridor(this.scratch, this.stretch, 0, this.from, this.to, this.path);
    }
  }

  /**
   * Takes the stretch round the other side of each free vertex on one side of the path, and returns whether there was any.
   * It inserts a whole turn around the vertex, whose end then cancels the portals that passed it before.
   */
  private reroute(first: u32, side: i32): bool {
    const stretch = this.stretch;
    const rerouted = this.spare;
    let bend = this.nextFreeBend(first, side);
    if (!bend) return false;
    rerouted.length = 0;
    rerouted.push(stretch.at(0));
    for (let index: u32 = 1; index < stretch.length; index++) {
      const entry = stretch.at(index);
      if (bend && this.path.at(bend).edge === (side > 0 ? entry : entry.next)) {
        let around = entry.twin;
        do {
          around = (side > 0 ? around.next : around.previous).twin;
          extendCorridor(rerouted, around);
        } while (around !== entry.twin);
        bend = this.nextFreeBend(bend, side);
      }
      extendCorridor(rerouted, entry);
    }
    this.stretch = rerouted;
    this.spare = stretch;
    return true;
  }

  /** Returns the offset of the next bend whose vertex lies inside ground of one cost, or 0. A `side` of 0 means either. */
  private nextFreeBend(after: u32, side: i32): u32 {
    const path = this.path;
    for (let offset = after + path.size; offset < path.last; offset += path.size) {
      const edge = path.at(offset).edge;
      if ((side && path.at(offset).side !== side) || edge.isCorner) continue;
      for (let around = edge.twin; exists(around) && around.poly.cost === edge.poly.cost; around = around.next.twin)
        if (around.next === edge) return offset;
    }
    return 0;
  }
}

/** How fast the distance from a point grows along an edge, at a fraction of that edge. */
function slopeAt(edge: HalfEdge, fraction: f64, point: Vec2): f64 {
  const dx = edge.xAt(fraction) - point.x;
  const dy = edge.yAt(fraction) - point.y;
  const distance = Segment.length(dx, dy);
  return distance > 0 ? (dx * (edge.next.x - edge.x) + dy * (edge.next.y - edge.y)) / distance : 0.0;
}
