// One cluster, as a list of words. Saved files hold these words.
//
// A port is a node at which paths enter or leave the cluster, which the HPA* paper calls an abstract node. A link is a
// step from a port to a port of another cluster, which the paper calls an inter-edge. The words are:
// 1. The number of ports, and their nodes in ascending order.
// 2. The index of each port's first link, and the index past the last link.
// 3. For each link, the far node and the cost as a 32-bit float. A link that only comes in has a cost of Infinity. HAA*
// stores an annotation in place of the cost.
// 4. The interior, which says how to cross the cluster. Most interiors start with a row of costs from each port to
// each.

import { List } from '../../core/list';

/** Infinity as a 32-bit float. */
export const INFINITY_BITS: u32 = 0x7f800000; // Shared with TypeScript.
/** Rows are read four costs at a time, so a list of them needs this much padding. */
export const SPARE_WORDS: u32 = 4;

/** What a cluster of the first level stores about its inside: for HPA*, DHPA*, HAA*, `hierarchicalCpd` and sectors. */
export enum Interior {
  Paths = 0,
  Distances = 1,
  AnnotatedEdges = 2,
  Database = 3,
  Nothing = 4,
}

@unmanaged
@final
export class Cluster {
  /** This and the next two fields are those of a List. */
  private data: usize;
  length: u32;
  capacity: u32;
  /** Increases whenever its ports are chosen again. Until then, an edit leaves the words unchanged. */
  generation: u32;
  /** How many rows of its interior have been computed. */
  rowsDone: u32;
  /** Its share of the index's size. */
  bytes: u32;
  isLaidOut: bool;
  isReady: bool;
  isQueued: bool;

  @inline get words(): List<u32> {
    return changetype<List<u32>>(this);
  }

  @inline addressOf(index: u32): usize {
    return this.data + (index << 2);
  }

  @inline get portCount(): u32 {
    return load<u32>(this.data);
  }

  @inline nodeOf(port: u32): u32 {
    return this.words.at(1 + port);
  }

  /** Returns -1 if the node is not a port. */
  @inline portOf(node: u32): i32 {
    let count = this.portCount;
    if (!count) return -1;
    let port: u32 = 0;
    for (; count > 1; count -= count >> 1) port += (count >> 1) & -(<u32>(this.nodeOf(port + (count >> 1)) <= node));
    return this.nodeOf(port) === node ? port : -1;
  }

  /** A link is two words. A port's links end at the next port's first link. */
  @inline firstLink(port: u32): u32 {
    return this.words.at(1 + this.portCount + port);
  }

  @inline farEnd(link: u32): u32 {
    return this.words.at(link);
  }

  @inline costAt(index: u32): f32 {
    return load<f32>(this.addressOf(index));
  }

  @inline get interior(): u32 {
    return this.firstLink(this.portCount);
  }

  /** The index of the costs from a port to each port. */
  @inline rowOf(port: u32): u32 {
    return this.interior + port * this.portCount;
  }

  @inline get afterRows(): u32 {
    return this.rowOf(this.portCount);
  }

  @inline addCost(cost: f64): void {
    this.words.push(reinterpret<u32>(<f32>cost));
  }

  /** For HAA*: the sizes and capabilities that a link serves. See capabilities.ts. */
  @inline annotationAt(link: u32): u32 {
    return this.words.at(link + 1);
  }

  costOfLink(port: u32, far: u32): f32 {
    for (let link = this.firstLink(port); link < this.firstLink(port + 1); link += 2)
      if (this.farEnd(link) === far) return this.costAt(link + 1);
    return Infinity;
  }

  /** Whether loaded words hold a valid cost from each port to each. */
  hasRows(): bool {
    if (<u64>this.portCount * <u64>this.portCount > <u64>(this.length - this.interior)) return false;
    for (let index = this.interior; index < this.afterRows; index++)
      if (this.words.at(index) > INFINITY_BITS) return false;
    return true;
  }
}
