// A finished contraction hierarchy. Its vertices are numbered by rank, which is the order of their contraction. Each lists
// its arcs to and from higher ranks. A vertex of the core lists all its arcs within the core.
//
// Searches read the saved words directly. Those are a `Header`, an `Arc` for each arc, a `RankedVertex` for each rank, and one
// more that ends the last one's arcs. A shortcut's cost and directions are worked out again when the words are opened.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { FORWARD, NO_VERTEX } from './reduced-graph';
import { ARC_BYTES, Arc } from './remaining-graph';

export const NO_ARC: u32 = u32.MAX_VALUE;
const HEADER_WORDS: u32 = 4;
const ARC_WORDS: u32 = 4;
const VERTEX_WORDS: u32 = 3;
/** Differences under this fraction of the highest arc cost may come from the ties of contraction. */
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
  /** The vertex's number in the reduced graph. */
  vertex: u32;
  firstLeaving: u32;
  /** The entering arcs follow the leaving ones. A symmetric hierarchy has one list for both, so this is `firstLeaving`. */
  firstEntering: u32;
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
  /** The least cost of an arc. */
  private cheapest: f64;
  /** For each vertex of the reduced graph, its rank. */
  ranks: List<u32>;
  /** Where the `RankedVertex` records start in the words, in bytes. */
  private vertexOffset: u32;

  init(): void {
    this.words = create<List<u32>>();
    this.ranks = create<List<u32>>();
  }

  get bytes(): f64 {
    return 4 * (<f64>this.words.length + <f64>this.ranks.length);
  }

  @inline get arcCount(): u32 {
    return this.header.arcCount;
  }

  /** Whether some arc costs next to nothing, so that a cheapest path may have loops. */
  @inline get hasFreeArcs(): bool {
    return this.cheapest <= this.noise;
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

  /** Makes room for the words. Fill them with `setVertex` and `arcAt`, and then open the index. */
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

  /** Reads the header and the vertices. Returns false if they are malformed, or are those of another graph. */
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
    this.cheapest = Infinity;
    return this.contractedCount <= vertexCount && this.openVertices();
  }

  /** Checks the arcs of a rank, after those below it, and tells `unpacker` of its shortcuts. Returns false if they are malformed. */
  openArcs<Unpacker>(rank: u32, unpacker: Unpacker): bool {
    const lowest = min(rank, this.contractedCount);
    for (let side = FORWARD; side <= <u32>!this.isSymmetric; side++) {
      for (let index = this.firstArc(rank, side), end = this.endArc(rank, side); index < end; index++) {
        const arc = this.arcAt(index);
        const target = arc.target;
        const bypassed = arc.bypassed;
        if (target >= this.vertexCount || target === rank || target < lowest) return false;
        if (bypassed !== NO_VERTEX) {
          if (bypassed >= lowest) return false;
          const toOwner = this.findArc(bypassed, side ^ 1, rank);
          const toTarget = this.findArc(bypassed, side, target);
          if (toOwner === NO_ARC || toTarget === NO_ARC) return false;
          const near = this.arcAt(toOwner);
          const far = this.arcAt(toTarget);
          arc.set(near.cost + far.cost, target, bypassed, near.targetDirections, far.targetDirections);
          unpacker.addShortcut(index, toOwner, toTarget);
        }
        if (!isCost(arc.cost)) return false;
        if (arc.cost < this.cheapest) this.cheapest = arc.cost;
        if (NOISE * arc.cost > this.noise) this.noise = NOISE * arc.cost;
      }
    }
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

  @inline private get header(): Header {
    return changetype<Header>(this.words.data);
  }

  @inline private recordAt(rank: u32): RankedVertex {
    assert(rank <= this.vertexCount);
    return changetype<RankedVertex>(this.words.data + this.vertexOffset + rank * (VERTEX_WORDS << 2));
  }

  dispose(): void {
    if (!exists(this)) return;
    this.words.dispose();
    this.ranks.dispose();
    destroy(this);
  }
}

/** Whether a saved number is finite and has no minus sign. The bits of such numbers compare as integers. */
export function isCost(cost: f64): bool {
  return reinterpret<u64>(cost) < reinterpret<u64>(Infinity);
}
