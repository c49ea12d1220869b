// The costs between many starts and many goals. Each goal, or column, leaves its cost in a bucket at every rank that its upward
// search or its labels reach. Each start, or row, then reads the buckets of the ranks that it reaches.
//
// Paper: Knopp, Sanders, Schultes, Schulz and Wagner, "Computing Many-to-Many Shortest Paths Using Highway Hierarchies" (2007).
// Departures: a bucket that holds many of the columns becomes a full row of costs, which is read with SIMD.

import { List } from '../../core/list';
import { destroy, none } from '../../core/memory';
import { HashedNodes } from '../../search/hashed-nodes';
import { Scratch } from '../../search/scratch';
import { SearchContext } from '../../search/search-context';
import { ContractedIndex } from './contracted-index';
import { BACKWARD, FORWARD, Terminals } from './reduced-graph';
import { connectGoals, connectStart, NoBounds, UpwardSearch } from './upward-search';

/** A bucket becomes a full row if it holds at least one in this many of the columns. */
const FULL_ROW_SHARE: u32 = 4;
/** Marks the end of a bucket that is a full row. */
const FULL_ROW: u32 = u32.MAX_VALUE;

@unmanaged
@final
export class CostMatrix {
  private index: ContractedIndex;
  /** The costs of the row that was filled last. Its length is rounded up to a multiple of four. */
  row: List<f64>;
  /** For each column, what `Ends.keyOf` calls its goal. */
  private keys: List<u32>;
  /** The ranks that the columns reach. A terminal's tag is its column. */
  private reached: Terminals;
  /** Maps a rank to the number of its bucket. */
  private buckets: HashedNodes;
  /** For each bucket, where it starts and ends in `costs` and `columns`. */
  private firsts: List<u32>;
  private lasts: List<u32>;
  private costs: List<f64>;
  private columns: List<u32>;
  /** Holds the lists, since the contexts get a new query for each row and column. */
  private scratch: Scratch;

  init(index: ContractedIndex): void {
    this.index = index;
    const scratch = Scratch.create();
    this.scratch = scratch;
    this.row = scratch.list<f64>();
    this.keys = scratch.list<u32>();
    this.reached = Terminals.on(scratch.list<f64>());
    this.buckets = scratch.hashedNodes();
    this.firsts = scratch.list<u32>();
    this.lasts = scratch.list<u32>();
    this.costs = scratch.list<f64>();
    this.columns = scratch.list<u32>();
  }

  /** Adds a column that no row reaches, unless `connectColumn` follows. */
  addColumn(key: u32): void {
    this.keys.push(key);
  }

  /** Gives the last column the goal of the context's query. */
  connectColumn<Reduced, Ends>(context: SearchContext, reduced: Reduced): void {
    const ends = context.scratch.make<Ends>();
    const terminals = Terminals.on(context.scratch.list<f64>());
    const reached = this.reached;
    const first = reached.count;
    ends.begin(context, reduced);
    connectGoals<Ends>(ends, this.index.hierarchy, terminals);
    this.listReached(context.scratch, terminals, BACKWARD, reached);
    for (let index = first; index < reached.count; index++) reached.at(index).tag = this.keys.length - 1;
  }

  /** Sorts what the columns reach into buckets. Call it after the last column, and before the first row. */
  fillBuckets(): void {
    const reached = this.reached;
    const firsts = this.firsts;
    const lasts = this.lasts;
    this.row.resize((this.keys.length + 3) & ~3);
    this.countBuckets();
    let total: u32 = 0;
    for (let bucket: u32 = 0; bucket < lasts.length; bucket++) {
      const count = lasts.at(bucket);
      const isFull = count * FULL_ROW_SHARE >= this.row.length;
      firsts.push(total);
      lasts.set(bucket, isFull ? FULL_ROW : total);
      total += isFull ? this.row.length : count;
    }
    this.costs.resize(total);
    this.costs.fill(Infinity);
    this.columns.resize(total);
    for (let index: u32 = 0; index < reached.count; index++) {
      const entry = reached.at(index);
      let place = lasts.at(entry.vertex);
      if (place === FULL_ROW) place = firsts.at(entry.vertex) + entry.tag;
      else lasts.set(entry.vertex, place + 1);
      if (entry.cost < this.costs.at(place)) this.costs.set(place, entry.cost);
      this.columns.set(place, entry.tag);
    }
  }

  /** Fills `row` for the start of the context's query. Its goals are those to which a direct way is tried. */
  fillRow<Reduced, Ends>(context: SearchContext, reduced: Reduced): void {
    const scratch = context.scratch;
    const ends = scratch.make<Ends>();
    const terminals = Terminals.on(scratch.list<f64>());
    const reached = this.reached;
    ends.begin(context, reduced);
    connectStart<Ends>(ends, this.index.hierarchy, terminals);
    reached.count = 0;
    this.listReached(scratch, terminals, FORWARD, reached);
    this.row.fill(Infinity);
    for (let index: u32 = 0; index < reached.count; index++)
      this.readBucket(reached.at(index).vertex, reached.at(index).cost);
    if (ends.hasDirectWays) this.tryDirectWays<Ends>(scratch, ends);
  }

  /** Replaces each reached rank by the number of its bucket, and leaves the size of each bucket in `lasts`. */
  private countBuckets(): void {
    const buckets = this.buckets;
    const lasts = this.lasts;
    buckets.begin(0);
    for (let index: u32 = 0; index < this.reached.count; index++) {
      const entry = this.reached.at(index);
      const slot = buckets.slotOf(entry.vertex);
      if (buckets.isReached(slot)) entry.vertex = buckets.parentAt(slot);
      else {
        entry.vertex = lasts.length;
        buckets.record(slot, 0, lasts.length, 0);
        lasts.push(0);
      }
      lasts.set(entry.vertex, lasts.at(entry.vertex) + 1);
    }
  }

  private readBucket(rank: u32, base: f64): void {
    const slot = this.buckets.slotOf(rank);
    if (!this.buckets.isReached(slot)) return;
    const row = this.row;
    const first = this.firsts.at(this.buckets.parentAt(slot));
    const last = this.lasts.at(this.buckets.parentAt(slot));
    if (last === FULL_ROW) {
      const bases = f64x2.splat(base);
      for (let at = row.data, end = row.end, from = this.costs.data + (first << 3); at < end; at += 32, from += 32) {
        v128.store(at, f64x2.pmin(v128.load(at), f64x2.add(bases, v128.load(from))));
        v128.store(at, f64x2.pmin(v128.load(at, 16), f64x2.add(bases, v128.load(from, 16))), 16);
      }
      return;
    }
    for (let place = first; place < last; place++) {
      const at = row.data + (this.columns.at(place) << 3);
      store<u64>(at, min(load<u64>(at), reinterpret<u64>(base + this.costs.at(place))));
    }
  }

  private tryDirectWays<Ends>(scratch: Scratch, ends: Ends): void {
    const row = this.row;
    const goals = scratch.hashedNodes();
    goals.begin(0);
    for (let goal: u32 = 0; goal < ends.goalCount; goal++) goals.record(goals.slotOf(ends.keyOf(goal)), 0, goal, 0);
    for (let column: u32 = 0; column < this.keys.length; column++) {
      const slot = goals.slotOf(this.keys.at(column));
      if (goals.isReached(slot))
        row.set(column, min(row.at(column), ends.directCost(goals.parentAt(slot), row.at(column))));
    }
  }

  /** Adds the ranks that some terminals reach, by an upward search and then by labels, to `reached`. */
  private listReached(scratch: Scratch, terminals: Terminals, side: u32, reached: Terminals): void {
    const labels = this.index.labels;
    if (labels.firstRank) {
      const search = scratch.make<UpwardSearch<NoBounds>>();
      search.lease(scratch, this.index, none<NoBounds>(), side);
      search.begin(terminals);
      while (search.smallestKey < Infinity) {
        const rank = search.settle(Infinity);
        if (rank < labels.firstRank && !search.isStalled) reached.add(rank, search.nodes.costAt(rank));
      }
      terminals = search.frontier;
    }
    this.index.table.listHubs(terminals, side, reached);
  }

  dispose(): void {
    this.scratch.dispose();
    destroy(this);
  }
}
