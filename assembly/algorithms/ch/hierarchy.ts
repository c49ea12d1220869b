// A finished contraction hierarchy. Its vertices are numbered by rank, which is the order of their contraction. Each lists
// its arcs to and from higher ranks. A vertex of the core lists all its arcs within the core.
//
// Searches read the saved words directly. Those are a `Header`, an `Arc` for each arc, a `RankedVertex` for each rank, and one
// more that ends the last one's arcs. A shortcut's cost and directions are worked out again when the words are opened.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { Contraction } from './contraction';
import { BACKWARD, FORWARD, NO_VERTEX } from './reduced-graph';
import { ARC_BYTES, Arc } from './remaining-graph';

export const NO_ARC: u32 = u32.MAX_VALUE;
const HEADER_WORDS: u32 = 4;
const ARC_WORDS: u32 = 4;
const VERTEX_WORDS: u32 = 3;
const HALVES_WORDS: u32 = 3;
export const HIERARCHY_BYTES_PER_ARC: f64 = 4 * (ARC_WORDS + HALVES_WORDS);
/** Differences under this share of the dearest arc's cost may come from the ties of contraction. */
const NOISE: f64 = 1.0e-11;

@unmanaged
@final
class Header {
  vertexCount: u32;
  contractedCount: u32;
  isSymmetric: u32;
  arcCount: u32;
}

@unmanaged
@final
class RankedVertex {
  /** Its number in the reduced graph. */
  vertex: u32;
  firstLeaving: u32;
  /** The entering arcs follow the leaving ones. A symmetric hierarchy has one list for both, so this is `firstLeaving`. */
  firstEntering: u32;
}

/** How to unpack a shortcut. Its two halves are arcs of the vertex that it bypasses. */
@unmanaged
@final
class Halves {
  /** The half towards the vertex that lists the shortcut, and the one towards its target. NO_ARC if it is no shortcut. */
  toOwner: u32;
  toTarget: u32;
  /** The bypassed vertex, as the reduced graph numbers it, or NO_VERTEX. */
  middle: u32;
}

@unmanaged
@final
export class Hierarchy {
  words: List<u32>;
  vertexCount: u32;
  /** The ranks from this one on are the core. */
  contractedCount: u32;
  isSymmetric: bool;
  /** A cost must be lower than another by this much to be lower for certain. */
  noise: f64;
  /** Whether some arc costs next to nothing, so that a cheapest path may have loops. */
  hasFreeArcs: bool;
  /** For each vertex of the reduced graph, its rank. */
  private ranks: List<u32>;
  private halves: List<u32>;
  /** Where the `RankedVertex` records start in the words, in bytes. */
  private vertexOffset: u32;

  init(): void {
    this.words = create<List<u32>>();
    this.ranks = create<List<u32>>();
    this.halves = create<List<u32>>();
  }

  get bytes(): f64 {
    return 4 * (<f64>this.words.length + <f64>this.ranks.length + <f64>this.halves.length);
  }

  @inline rankOf(vertex: u32): u32 {
    return this.ranks.at(vertex);
  }

  @inline vertexAt(rank: u32): u32 {
    return this.recordAt(rank).vertex;
  }

  /** The arcs that a search on this side follows from a rank are those from `firstArc` up to `endArc`. */
  @inline firstArc(rank: u32, side: u32): u32 {
    return load<u32>(changetype<usize>(this.recordAt(rank)) + (side << 2), offsetof<RankedVertex>('firstLeaving'));
  }

  @inline endArc(rank: u32, side: u32): u32 {
    return side | <u32>this.isSymmetric ? this.recordAt(rank + 1).firstLeaving : this.recordAt(rank).firstEntering;
  }

  @inline arcAt(index: u32): Arc {
    assert(index < this.header.arcCount);
    return changetype<Arc>(this.words.data + (HEADER_WORDS << 2) + index * ARC_BYTES);
  }

  /** Returns the arc of a rank that has this target, or NO_ARC. */
  findArc(rank: u32, side: u32, target: u32): u32 {
    for (let arc = this.firstArc(rank, side), end = this.endArc(rank, side); arc < end; arc++)
      if (this.arcAt(arc).target === target) return arc;
    return NO_ARC;
  }

  /**
   * Adds the vertices that an arc bypasses to `vertices`, in the order of travel. `side` is FORWARD if the arc is travelled towards
   * its target. Returns false if the list grows longer than a sound hierarchy can make it.
   */
  unpack(arc: u32, side: u32, vertices: List<u32>, stack: List<u32>): bool {
    const maxLength = this.vertexCount * 8;
    if (this.halvesOf(arc).middle === NO_VERTEX) return true;
    stack.length = 0;
    do {
      // The first half is always travelled away from its target, and the second half towards it.
      for (; arc !== NO_ARC; side = BACKWARD) {
        const halves = this.halvesOf(arc);
        stack.push(select<u32>(halves.toOwner, halves.toTarget, side));
        stack.push(halves.middle);
        arc = select<u32>(halves.toTarget, halves.toOwner, side);
      }
      vertices.push(stack.pop());
      arc = stack.pop();
      side = FORWARD;
      if (vertices.length > maxLength) return false;
    } while (stack.length || arc !== NO_ARC);
    return true;
  }

  /** Writes the words of a contraction that has ended. Follow it with `open`. */
  write(contraction: Contraction): void {
    const graph = contraction.graph;
    const order = contraction.order;
    const ranks = this.ranks;
    const contractedCount = order.length;
    const lastSide = <u32>!graph.isSymmetric;
    while (!contraction.remaining.isEmpty) order.push(contraction.remaining.pop());
    ranks.resize(order.length);
    let arcCount: u32 = 0;
    for (let rank: u32 = 0; rank < order.length; rank++) {
      ranks.set(order.at(rank), rank);
      for (let side = FORWARD; side <= lastSide; side++) arcCount += graph.rowOf(order.at(rank), side).count;
    }
    this.layOut(order.length, contractedCount, graph.isSymmetric, arcCount);
    arcCount = 0;
    for (let rank: u32 = 0; rank < order.length; rank++) {
      this.setVertex(rank, order.at(rank), arcCount, arcCount + lastSide * graph.leaving(order.at(rank)).count);
      for (let side = FORWARD; side <= lastSide; side++) {
        const row = graph.rowOf(order.at(rank), side);
        for (let index: u32 = 0; index < row.count; index++) {
          const arc = row.at(index);
          const bypassed = arc.bypassed === NO_VERTEX ? NO_VERTEX : ranks.at(arc.bypassed);
          this.arcAt(arcCount++).set(arc.cost, ranks.at(arc.target), bypassed, arc.ownDirections, arc.targetDirections);
        }
      }
    }
  }

  /** Makes room for the words. Fill them with `setVertex` and `arcAt`, and then call `open`. */
  layOut(vertexCount: u32, contractedCount: u32, isSymmetric: bool, arcCount: u32): void {
    this.words.resize(HEADER_WORDS + ARC_WORDS * arcCount + VERTEX_WORDS * (vertexCount + 1));
    this.header.vertexCount = this.vertexCount = vertexCount;
    this.header.contractedCount = contractedCount;
    this.header.isSymmetric = <u32>isSymmetric;
    this.header.arcCount = arcCount;
    this.vertexOffset = (HEADER_WORDS + ARC_WORDS * arcCount) << 2;
    this.setVertex(vertexCount, NO_VERTEX, arcCount, arcCount);
  }

  @inline setVertex(rank: u32, vertex: u32, firstLeaving: u32, firstEntering: u32): void {
    const record = this.recordAt(rank);
    record.vertex = vertex;
    record.firstLeaving = firstLeaving;
    record.firstEntering = firstEntering;
  }

  /** Derives everything else from the words. Returns false if they are malformed, or are those of another graph. */
  open(vertexCount: u32, isSymmetric: bool): bool {
    if (this.words.length < HEADER_WORDS) return false;
    const header = this.header;
    const arcWords = <u64>ARC_WORDS * <u64>header.arcCount;
    if (header.vertexCount !== vertexCount || header.isSymmetric !== <u32>isSymmetric) return false;
    if (<u64>this.words.length !== arcWords + <u64>(HEADER_WORDS + VERTEX_WORDS * (vertexCount + 1))) return false;
    this.vertexCount = vertexCount;
    this.contractedCount = header.contractedCount;
    this.isSymmetric = isSymmetric;
    this.vertexOffset = (HEADER_WORDS + <u32>arcWords) << 2;
    if (this.contractedCount > vertexCount || !this.openVertices()) return false;
    this.halves.resize(HALVES_WORDS * header.arcCount);
    let cheapest = Infinity;
    let dearest: f64 = 0;
    for (let rank: u32 = 0; rank < vertexCount; rank++) {
      for (let side = FORWARD; side <= <u32>!isSymmetric; side++) {
        for (let arc = this.firstArc(rank, side), end = this.endArc(rank, side); arc < end; arc++) {
          if (!this.openArc(arc, rank, side)) return false;
          const cost = this.arcAt(arc).cost;
          if (cost < cheapest) cheapest = cost;
          if (cost > dearest) dearest = cost;
        }
      }
    }
    this.noise = NOISE * dearest;
    this.hasFreeArcs = cheapest <= this.noise;
    return true;
  }

  /** Returns false unless every vertex has one rank, and every arc belongs to one rank. */
  private openVertices(): bool {
    const count = this.vertexCount;
    this.ranks.resize(count);
    this.ranks.fill(NO_VERTEX);
    for (let rank: u32 = 0; rank < count; rank++) {
      const record = this.recordAt(rank);
      const lastEntering = this.isSymmetric ? record.firstLeaving : this.recordAt(rank + 1).firstLeaving;
      if (record.vertex >= count || this.ranks.at(record.vertex) !== NO_VERTEX) return false;
      if (record.firstLeaving > record.firstEntering || record.firstEntering > lastEntering) return false;
      if (record.firstLeaving > this.recordAt(rank + 1).firstLeaving) return false;
      this.ranks.set(record.vertex, rank);
    }
    return !this.recordAt(0).firstLeaving && this.recordAt(count).firstLeaving === this.header.arcCount;
  }

  @inline private openArc(index: u32, owner: u32, side: u32): bool {
    const arc = this.arcAt(index);
    const target = arc.target;
    const bypassed = arc.bypassed;
    const lowest = min(owner, this.contractedCount);
    const halves = this.halvesOf(index);
    if (target >= this.vertexCount || target === owner || target < lowest) return false;
    halves.middle = NO_VERTEX;
    if (bypassed === NO_VERTEX) return arc.cost >= 0 && arc.cost < Infinity;
    if (bypassed >= min(lowest, target)) return false;
    const toOwner = this.findArc(bypassed, side ^ 1, owner);
    const toTarget = this.findArc(bypassed, side, target);
    if (toOwner === NO_ARC || toTarget === NO_ARC) return false;
    const near = this.arcAt(toOwner);
    const far = this.arcAt(toTarget);
    halves.toOwner = near.bypassed === NO_VERTEX ? NO_ARC : toOwner;
    halves.toTarget = far.bypassed === NO_VERTEX ? NO_ARC : toTarget;
    halves.middle = this.vertexAt(bypassed);
    arc.set(near.cost + far.cost, target, bypassed, near.targetDirections, far.targetDirections);
    return true;
  }

  @inline private get header(): Header {
    return changetype<Header>(this.words.data);
  }

  @inline private recordAt(rank: u32): RankedVertex {
    assert(rank <= this.vertexCount);
    return changetype<RankedVertex>(this.words.data + this.vertexOffset + rank * (VERTEX_WORDS << 2));
  }

  @inline private halvesOf(arc: u32): Halves {
    assert(arc < this.header.arcCount);
    return changetype<Halves>(this.halves.data + arc * (HALVES_WORDS << 2));
  }

  dispose(): void {
    if (!exists(this)) return;
    this.words.dispose();
    this.ranks.dispose();
    this.halves.dispose();
    destroy(this);
  }
}
