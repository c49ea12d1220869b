// Lower bounds from landmarks, which guide a search through the core of a hierarchy. A cost to or from a landmark changes
// along a path by no more than that path costs, so the largest change over all landmarks bounds the cost between two vertices.
//
// Guarantee: the bounds are consistent. Needs: an opened hierarchy.
// Paper: Bauer and others, "Combining Hierarchical and Goal-Directed Speed-Up Techniques for Dijkstra's Algorithm" (2010),
// where this is called CALT.
// Departures: every vertex has the costs, and not only those of the core. They are not saved, but found again after a load.

import { AllocationScope } from '../../core/allocation-scope';
import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { Hierarchy } from './hierarchy';
import { BACKWARD, FORWARD } from './reduced-graph';

const LANDMARKS: u32 = 16;
/** A vertex has two potentials for each landmark: the cost from it, and minus the cost to it. They are scaled to integers. */
const POTENTIALS: u32 = 2 * LANDMARKS;
const ROW_BYTES: u32 = 4 * POTENTIALS;
/** Scaled costs are cut off here, so that no sum overflows. */
const MAX_POTENTIAL: f64 = 536870912;

/** The potentials of one end of a query, which may be several places. The object is a list that holds them. */
@unmanaged
@final
export class EndPotentials {
  /** Until a terminal is added, it is as far away as can be. */
  static on(list: List<i32>, side: u32): EndPotentials {
    list.resize(POTENTIALS);
    list.fill(side === FORWARD ? -2 * <i32>MAX_POTENTIAL : 2 * <i32>MAX_POTENTIAL);
    return changetype<EndPotentials>(list);
  }

  @inline get row(): usize {
    return changetype<List<i32>>(this).data;
  }
}

@unmanaged
@final
export class CoreLandmarks {
  /** What a cost of 1 is as a potential, and the reverse of that, less an allowance for rounding. */
  private scale: f64;
  private unit: f64;
  private potentials: List<i32>;
  private hierarchy: Hierarchy;
  /** How many searches have ended. Each landmark has one for each side. */
  private searchCount: u32;
  private landmark: u32;
  /** For each rank: its cost in the running search, and its cost from the nearest landmark. */
  private costs: List<f64>;
  private nearest: List<f64>;
  private open: BinaryHeap;
  /** The running search has yet to pass its costs down to the ranks under this one. */
  private unswept: u32;

  /** Follow it with `step`. */
  static create(scope: AllocationScope, hierarchy: Hierarchy): CoreLandmarks {
    const made = scope.make<CoreLandmarks>();
    made.hierarchy = hierarchy;
    made.potentials = scope.list<i32>(hierarchy.vertexCount * POTENTIALS);
    made.costs = scope.list<f64>(hierarchy.vertexCount);
    made.nearest = scope.list<f64>(hierarchy.vertexCount);
    made.nearest.fill(Infinity);
    made.open = scope.heap();
    made.landmark = hierarchy.vertexCount - 1;
    made.beginSearch();
    return made;
  }

  get bytes(): f64 {
    return 4 * <f64>this.potentials.length;
  }

  /** Looks at about `work` arcs. Returns true when all landmarks are done. */
  step(work: i32): bool {
    while (work > 0 && this.searchCount < POTENTIALS) {
      if (!this.open.isEmpty) work -= this.settle();
      else if (this.unswept) work -= this.sweep(--this.unswept);
      else {
        work -= this.hierarchy.vertexCount;
        this.endSearch();
      }
    }
    return this.searchCount === POTENTIALS;
  }

  /** Adds a terminal to the potentials of a start, if `side` is FORWARD, or else of the goals. */
  @inline addTerminal(end: EndPotentials, side: u32, vertex: u32, cost: f64): void {
    const row = this.rowOf(vertex);
    const scaled = i32x4.splat(this.scaled(cost));
    for (let offset: u32 = 0; offset < ROW_BYTES; offset += 16) {
      const own = v128.load(row + offset);
      const old = v128.load(end.row + offset);
      const tighter =
        side === FORWARD ? i32x4.max_s(old, i32x4.sub(own, scaled)) : i32x4.min_s(old, i32x4.add(own, scaled));
      v128.store(end.row + offset, tighter);
    }
  }

  @inline boundFromStart(start: EndPotentials, vertex: u32): f64 {
    return this.largestRise(start.row, this.rowOf(vertex));
  }

  @inline boundToGoals(vertex: u32, goals: EndPotentials): f64 {
    return this.largestRise(this.rowOf(vertex), goals.row);
  }

  private largestRise(from: usize, to: usize): f64 {
    let rise = i32x4.splat(0);
    for (let offset: u32 = 0; offset < ROW_BYTES; offset += 32) {
      const one = i32x4.sub(v128.load(to + offset), v128.load(from + offset));
      const other = i32x4.sub(v128.load(to + offset, 16), v128.load(from + offset, 16));
      rise = i32x4.max_s(rise, i32x4.max_s(one, other));
    }
    rise = i32x4.max_s(rise, i32x4.shuffle(rise, rise, 2, 3, 0, 1));
    return <f64>max(i32x4.extract_lane(rise, 0), i32x4.extract_lane(rise, 1)) * this.unit;
  }

  @inline private rowOf(vertex: u32): usize {
    assert(vertex < this.hierarchy.vertexCount);
    return this.potentials.data + vertex * ROW_BYTES;
  }

  @inline private scaled(cost: f64): i32 {
    const value = cost * this.scale;
    return <i32>select<f64>(value, MAX_POTENTIAL, value < MAX_POTENTIAL);
  }

  private beginSearch(): void {
    this.costs.fill(Infinity);
    this.costs.set(this.landmark, 0);
    this.open.push(0, this.landmark);
    this.unswept = this.hierarchy.contractedCount;
  }

  /** A step of Dijkstra's algorithm, upwards and through the core. Returns its work. */
  private settle(): i32 {
    const hierarchy = this.hierarchy;
    const costs = this.costs;
    const rank = this.open.pop();
    const base = costs.at(rank);
    if (this.open.key > base) return 1;
    const first = hierarchy.firstArc(rank, this.searchCount & 1);
    const end = hierarchy.endArc(rank, this.searchCount & 1);
    for (let index = first; index < end; index++) {
      const arc = hierarchy.arcAt(index);
      if (!(base + arc.cost < costs.at(arc.target))) continue;
      costs.set(arc.target, base + arc.cost);
      this.open.push(base + arc.cost, arc.target);
    }
    return 1 + end - first;
  }

  /** Gives a contracted rank its cost by way of higher ones. Returns its work. */
  private sweep(rank: u32): i32 {
    const hierarchy = this.hierarchy;
    const first = hierarchy.firstArc(rank, ~this.searchCount & 1);
    const end = hierarchy.endArc(rank, ~this.searchCount & 1);
    let least = this.costs.at(rank);
    for (let index = first; index < end; index++) {
      const cost = this.costs.at(hierarchy.arcAt(index).target) + hierarchy.arcAt(index).cost;
      least = select<f64>(cost, least, cost < least);
    }
    this.costs.set(rank, least);
    return 1 + end - first;
  }

  private endSearch(): void {
    const hierarchy = this.hierarchy;
    if (!this.searchCount) this.chooseScale();
    do {
      const sign = (this.searchCount & 1) === BACKWARD ? -1 : 1;
      for (let rank: u32 = 0; rank < hierarchy.vertexCount; rank++) {
        const potential = sign * this.scaled(this.costs.at(rank));
        this.potentials.set(hierarchy.vertexAt(rank) * POTENTIALS + this.searchCount, potential);
      }
    } while (++this.searchCount & <u32>hierarchy.isSymmetric);
    if (!(this.searchCount & 1)) this.chooseLandmark();
    if (this.searchCount < POTENTIALS) this.beginSearch();
    else {
      this.costs.release();
      this.nearest.release();
    }
  }

  /** The next landmark is the rank that is farthest from the others. */
  private chooseLandmark(): void {
    let farthest: f64 = 0;
    for (let rank: u32 = 0; rank < this.costs.length; rank++) {
      const cost = min(this.nearest.at(rank), this.costs.at(rank));
      this.nearest.set(rank, cost);
      if (!(cost > farthest && cost < Infinity)) continue;
      farthest = cost;
      this.landmark = rank;
    }
  }

  /**
   * Rounding can add 1 to the change of a potential along an arc. So bounds are lowered by the share that this is of the
   * smallest arc. Along an arc that costs nothing, no potential rises.
   */
  private chooseScale(): void {
    const hierarchy = this.hierarchy;
    let farthest = f64.EPSILON;
    let smallest = Infinity;
    for (let rank: u32 = 0; rank < this.costs.length; rank++)
      if (this.costs.at(rank) > farthest && this.costs.at(rank) < Infinity) farthest = this.costs.at(rank);
    for (let arc: u32 = 0; arc < hierarchy.arcCount; arc++)
      if (hierarchy.arcAt(arc).cost > 0 && hierarchy.arcAt(arc).cost < smallest) smallest = hierarchy.arcAt(arc).cost;
    this.scale = MAX_POTENTIAL / (2 * farthest);
    this.unit = 1 / (this.scale + 1 / smallest);
  }
}
