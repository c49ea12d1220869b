// Lower bounds from landmarks, which guide a search through the core of a hierarchy. A cost to or from a landmark changes
// along a path by no more than that path costs, so the largest change over all landmarks bounds the cost between two vertices.
//
// Guarantee: no bound is too high by more than one part in 10^12. Needs: an opened hierarchy.
// Paper: Bauer and others, "Combining Hierarchical and Goal-Directed Speed-Up Techniques for Dijkstra's Algorithm" (2010),
// where this is called CALT.
// Departures: every vertex has the costs, and not only those of the core. They are not saved, but found again after a load.
// Bounds are raised very slightly, to break ties: see `TIE_BREAK`.

import { AllocationScope } from '../../core/allocation-scope';
import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { Scratch } from '../../search/scratch';
import { Hierarchy } from './hierarchy';
import { BACKWARD, FORWARD } from './reduced-graph';

/**
 * How many potentials a vertex has. In a symmetric graph each is its cost from one landmark. Otherwise a landmark takes two:
 * the cost from it, and minus the cost to it.
 */
const POTENTIALS: u32 = 32;
const ROW_BYTES: u32 = 8 * POTENTIALS;
/**
 * A grid has many equally cheap paths. With bounds that are higher by this factor, A* prefers the vertices nearest to the goal,
 * so it follows one of those paths instead of all of them.
 */
const TIE_BREAK: f64 = 1 + 1.0e-12;

/**
 * The potentials of one end of a query, which may be several places. A vertex is at least as far from that end as any of its
 * potentials is below the end's `floors` or above its `ceilings`. The object is a list that holds both rows.
 */
@unmanaged
@final
export class EndPotentials {
  /**
   * Until a terminal is added, the end is infinitely far away. If the graph is not symmetric, only a rise along the path
   * counts, so one of the rows is set never to give a bound.
   */
  static on(list: List<f64>, side: u32, isSymmetric: bool): EndPotentials {
    list.resize(2 * POTENTIALS);
    for (let index: u32 = 0; index < POTENTIALS; index++) {
      list.set(index, isSymmetric || side === BACKWARD ? Infinity : -Infinity);
      list.set(POTENTIALS + index, isSymmetric || side === FORWARD ? -Infinity : Infinity);
    }
    return changetype<EndPotentials>(list);
  }

  @inline get floors(): usize {
    return changetype<List<f64>>(this).data;
  }

  @inline get ceilings(): usize {
    return this.floors + ROW_BYTES;
  }
}

@unmanaged
@final
export class CoreLandmarks {
  /** Costs are cut off here, which limits the rounding error of each sum to `rounding`. */
  private maxCost: f64;
  private rounding: f64;
  /** What a change of potential is multiplied by to give a bound. */
  private weight: f64;
  private potentials: List<f64>;
  private hierarchy: Hierarchy;
  /** How many searches have ended. Each gives one potential. */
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
    made.potentials = scope.list<f64>(hierarchy.vertexCount * POTENTIALS);
    made.costs = scope.list<f64>(hierarchy.vertexCount);
    made.nearest = scope.list<f64>(hierarchy.vertexCount);
    made.nearest.fill(Infinity);
    made.open = scope.heap();
    made.landmark = hierarchy.vertexCount - 1;
    made.beginSearch();
    return made;
  }

  get bytes(): f64 {
    return 8 * <f64>this.potentials.length;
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

  /** Leases the potentials of a start, if `side` is FORWARD, or else of the goals. */
  leaseEnd(scratch: Scratch, side: u32): EndPotentials {
    return EndPotentials.on(scratch.list<f64>(), side, this.hierarchy.isSymmetric);
  }

  addTerminal(end: EndPotentials, vertex: u32, cost: f64): void {
    const row = this.rowOf(vertex);
    const costs = f64x2.splat(min(cost, this.maxCost) - 2 * this.rounding);
    for (let offset: u32 = 0; offset < ROW_BYTES; offset += 16) {
      const own = v128.load(row + offset);
      v128.store(end.floors + offset, f64x2.pmin(v128.load(end.floors + offset), f64x2.add(own, costs)));
      v128.store(end.ceilings + offset, f64x2.pmax(v128.load(end.ceilings + offset), f64x2.sub(own, costs)));
    }
  }

  /** Returns a bound on the cost between a vertex and an end. `known` is another such bound. */
  boundBetween(vertex: u32, end: EndPotentials, known: f64): f64 {
    const row = this.rowOf(vertex);
    const floors = end.floors;
    const ceilings = end.ceilings;
    let largest = f64x2.splat(0);
    for (let offset: u32 = 0; offset < ROW_BYTES; offset += 32) {
      const one = excessOf(v128.load(row + offset), v128.load(floors + offset), v128.load(ceilings + offset));
      const other = excessOf(
        v128.load(row + offset, 16),
        v128.load(floors + offset, 16),
        v128.load(ceilings + offset, 16),
      );
      largest = f64x2.pmax(largest, f64x2.pmax(one, other));
    }
    largest = f64x2.pmax(largest, f64x2.shuffle(largest, largest, 1, 0));
    largest = f64x2.pmax(f64x2.mul(largest, f64x2.splat(this.weight)), f64x2.splat(known * TIE_BREAK));
    return f64x2.extract_lane(largest, 0);
  }

  @inline private rowOf(vertex: u32): usize {
    assert(vertex < this.hierarchy.vertexCount);
    return this.potentials.data + vertex * ROW_BYTES;
  }

  /** The side of the running search. */
  @inline private get side(): u32 {
    return this.hierarchy.isSymmetric ? FORWARD : this.searchCount & 1;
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
    const first = hierarchy.firstArc(rank, this.side);
    const end = hierarchy.endArc(rank, this.side);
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
    const first = hierarchy.firstArc(rank, this.side ^ 1);
    const end = hierarchy.endArc(rank, this.side ^ 1);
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
    if (!this.searchCount) this.allowForRounding();
    for (let rank: u32 = 0; rank < hierarchy.vertexCount; rank++) {
      const cost = min(this.costs.at(rank), this.maxCost);
      const potential = this.side === FORWARD ? cost : -cost;
      this.potentials.set(hierarchy.vertexAt(rank) * POTENTIALS + this.searchCount, potential);
    }
    this.searchCount++;
    if (this.side === FORWARD) this.chooseLandmark();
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
   * Rounding can add to the change of a potential along an arc. So bounds are lowered by the share that this is of the
   * smallest arc. Along an arc that costs nothing, no potential rises.
   */
  private allowForRounding(): void {
    const hierarchy = this.hierarchy;
    let farthest = f64.EPSILON;
    let smallest = Infinity;
    for (let rank: u32 = 0; rank < this.costs.length; rank++)
      if (this.costs.at(rank) > farthest && this.costs.at(rank) < Infinity) farthest = this.costs.at(rank);
    for (let arc: u32 = 0; arc < hierarchy.arcCount; arc++)
      if (hierarchy.arcAt(arc).cost > 0 && hierarchy.arcAt(arc).cost < smallest) smallest = hierarchy.arcAt(arc).cost;
    this.maxCost = 2 * farthest;
    this.rounding = this.maxCost * f64.EPSILON * 0.5;
    this.weight = TIE_BREAK / (1 + this.rounding / smallest);
  }
}

/** How far each of two potentials lies outside its range. It is negative inside. */
function excessOf(own: v128, floors: v128, ceilings: v128): v128 {
  return f64x2.pmax(f64x2.sub(floors, own), f64x2.sub(own, ceilings));
}
