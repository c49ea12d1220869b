// Contraction hierarchies. Vertices are removed one by one, the least important first. Two neighbours of a removed vertex
// are joined by a shortcut, unless another path between them, called a witness, is just as cheap.
//
// Guarantee: distances between the remaining vertices do not change. Needs: a reduced graph (reduced-graph.ts).
// Paper: Geisberger, Sanders, Schultes and Delling, "Contraction Hierarchies" (2008).
// Departures: costs that differ only by rounding are ties. Two arcs that meet in a sharp turn need neither a shortcut nor a
// witness. Contraction stops when its effort passes a limit, and the vertices that are left then form the core.

import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { BACKWARD, FORWARD, TIE } from './reduced-graph';
import { ARC_BYTES, Arc, bannedAfter, RemainingGraph } from './remaining-graph';

/** The most vertices that a witness search settles: when it only rates a vertex, and when it contracts one. */
const MAX_SETTLED_TO_RATE: i32 = 8;
const MAX_SETTLED_TO_CONTRACT: i32 = 200;
/** A vertex's rating is its level, plus this times the number of shortcuts that it needs for each arc that it has. */
const SHORTCUT_WEIGHT: f64 = 6;
/** A vertex with more pairs of arcs than this is rated as if each pair needed a shortcut. */
const MAX_RATED_PAIRS: f64 = 250000;
/** Contraction stops at a vertex with more pairs than this, since that one step would be slow. */
const MAX_CONTRACTED_PAIRS: f64 = 4000000;
const ARCS_PER_WORK: f64 = 8;

@unmanaged
@final
export class Contraction {
  graph: RemainingGraph;
  /** The contracted vertices, in the order of their contraction. */
  order: List<u32>;
  /** The vertices that are left, by their rating. */
  remaining: BinaryHeap;
  /**
   * For each vertex, twice the length of the longest chain of contracted vertices beneath it, plus one if it has lost a
   * neighbour since it was rated.
   */
  private levels: List<u32>;
  /** How many vertices have been given their first rating. */
  private ratedCount: u32;
  private open: BinaryHeap;
  /** The vertices whose distance the running witness search has set. */
  private reached: List<u32>;
  private maxEffort: f64;

  init(vertexCount: u32, isSymmetric: bool, maxEffort: f64): void {
    this.maxEffort = maxEffort;
    this.graph = create<RemainingGraph>();
    this.graph.init(vertexCount, isSymmetric);
    this.order = create<List<u32>>();
    this.remaining = create<BinaryHeap>();
    this.levels = create<List<u32>>();
    this.levels.resize(vertexCount);
    this.open = create<BinaryHeap>();
    this.reached = create<List<u32>>();
  }

  /** Does about `work` units of contraction, and returns the progress: 1 when done. */
  step(work: i32): f64 {
    const graph = this.graph;
    const remaining = this.remaining;
    for (const until = graph.effort + <f64>work * ARCS_PER_WORK; graph.effort < until; graph.effort++) {
      if (this.ratedCount < graph.vertexCount) {
        remaining.push(this.rate(this.ratedCount), this.ratedCount++);
        continue;
      }
      if (remaining.isEmpty || graph.effort > this.maxEffort) return 1;
      // Lazy update: a rating that is out of date is recomputed only when its vertex comes to the top.
      const vertex = remaining.pop();
      if (this.levels.at(vertex) & 1) remaining.push(this.rate(vertex), vertex);
      else if (this.pairsAt(vertex) <= MAX_CONTRACTED_PAIRS) this.contract(vertex);
      else {
        remaining.push(remaining.key, vertex);
        return 1;
      }
    }
    const share = <f64>this.order.length / <f64>(graph.vertexCount + 1);
    return min(max(share * share * share, graph.effort / (this.maxEffort + 1)), 0.99);
  }

  @inline private pairsAt(vertex: u32): f64 {
    return <f64>this.graph.leaving(vertex).count * <f64>this.graph.rowOf(vertex, BACKWARD).count;
  }

  private rate(vertex: u32): f64 {
    const graph = this.graph;
    const pairs = this.pairsAt(vertex);
    const isSlow = pairs > MAX_RATED_PAIRS || graph.effort > this.maxEffort;
    const shortcuts = isSlow ? pairs : <f64>this.findShortcuts(vertex, MAX_SETTLED_TO_RATE, false);
    const degree = graph.leaving(vertex).count + (graph.isSymmetric ? 0 : graph.rowOf(vertex, BACKWARD).count);
    this.levels.set(vertex, this.levels.at(vertex) & ~1);
    return <f64>(this.levels.at(vertex) >> 1) + (SHORTCUT_WEIGHT * shortcuts) / <f64>max<u32>(degree, 1);
  }

  private contract(vertex: u32): void {
    const graph = this.graph;
    const levels = this.levels;
    this.findShortcuts(vertex, MAX_SETTLED_TO_CONTRACT, true);
    this.order.push(vertex);
    graph.remove(vertex);
    for (let side = FORWARD; side <= <u32>!graph.isSymmetric; side++) {
      const row = graph.rowOf(vertex, side);
      for (let index: u32 = 0; index < row.count; index++) {
        const neighbour = row.at(index).target;
        levels.set(neighbour, max(levels.at(neighbour), levels.at(vertex) + 2) | 1);
      }
    }
  }

  /** Returns how many shortcuts are needed to remove a vertex. With `adds`, it also adds them. */
  private findShortcuts(vertex: u32, maxSettled: i32, adds: bool): u32 {
    const graph = this.graph;
    const entering = graph.rowOf(vertex, BACKWARD);
    const leaving = graph.leaving(vertex);
    let count: u32 = 0;
    for (let from: u32 = 0; from < entering.count; from++) {
      const first = entering.at(from);
      const banned = bannedAfter(leaving.turns, first.ownDirections);
      const firstTo = graph.isSymmetric ? from + 1 : 0;
      let limit: f64 = 0;
      let waiting: u32 = 0;
      for (let to = firstTo; to < leaving.count; to++) {
        const second = leaving.at(to);
        if (second.ownDirections & banned || second.target === first.target) continue;
        const cost = (first.cost + second.cost) * TIE;
        graph.leaving(second.target).witnessLimit = cost;
        if (cost > limit) limit = cost;
        waiting++;
      }
      graph.effort += <f64>(leaving.count - firstTo);
      if (!waiting || !this.searchWitnesses(first.target, vertex, limit, waiting, maxSettled)) continue;
      for (let to = firstTo; to < leaving.count; to++) {
        const second = leaving.at(to);
        const end = graph.leaving(second.target);
        if (end.witnessLimit < 0) continue;
        end.witnessLimit = -1;
        count++;
        if (!adds) continue;
        const cost = first.cost + second.cost;
        graph.addShortcut(first.target, second.target, cost, vertex, first.targetDirections, second.targetDirections);
      }
    }
    return count;
  }

  /**
   * Runs Dijkstra's algorithm from `source` without passing through `avoided`, and clears the `witnessLimit` of each vertex
   * that it reaches within that limit. Returns how many of the `waiting` vertices still have no witness.
   */
  private searchWitnesses(source: u32, avoided: u32, limit: f64, waiting: u32, maxSettled: i32): u32 {
    const graph = this.graph;
    const open = this.open;
    const reached = this.reached;
    let effort: u32 = 0;
    reached.length = 0;
    reached.push(source);
    reached.push(avoided);
    graph.leaving(source).distance = graph.leaving(avoided).distance = 0;
    open.begin(0);
    open.push(0, source << 8);
    while (waiting && maxSettled && !open.isEmpty) {
      const item = open.pop();
      const settled = graph.leaving(item >> 8);
      const base = settled.distance;
      if (open.key > base) continue;
      const banned = bannedAfter(settled.turns, item & 0xff);
      maxSettled--;
      effort += settled.count + 4;
      for (let address = settled.arcs, end = address + settled.count * ARC_BYTES; address < end; address += ARC_BYTES) {
        const arc = changetype<Arc>(address);
        const distance = base + arc.cost;
        const next = graph.leaving(arc.target);
        if ((arc.ownDirections & banned) | <u32>(distance > limit) | <u32>(distance >= next.distance)) continue;
        reached.push(arc.target);
        next.distance = distance;
        open.push(distance, (arc.target << 8) | arc.targetDirections);
        if (distance > next.witnessLimit) continue;
        next.witnessLimit = -1;
        waiting--;
      }
    }
    for (let index: u32 = 0; index < reached.length; index++) graph.leaving(reached.at(index)).distance = Infinity;
    graph.effort += <f64>effort;
    return waiting;
  }

  dispose(): void {
    if (!exists(this)) return;
    this.graph.dispose();
    this.order.dispose();
    this.remaining.dispose();
    this.levels.dispose();
    this.open.dispose();
    this.reached.dispose();
    destroy(this);
  }
}
