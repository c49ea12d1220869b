// Compares the labels of many terminals at once. Those of the start are scattered into a table of the least cost to each hub, in
// which those of the goals then look up their hubs. So the work is the sum of the labels' sizes, and not a merge for each pair.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { HubLabels } from './hub-labels';
import { ENTRY_BYTES, LabelEntry } from './label';
import { BACKWARD, FORWARD, Terminal, Terminals } from './reduced-graph';

const SPAN_WORDS: u32 = 4;

/** The cheapest way through a hub between two lists of terminals. */
@unmanaged
@final
export class HubMeeting {
  cost: f64;
  hub: u32;
  /** The indexes of the two terminals. */
  forward: u32;
  backward: u32;
}

/** A group of entries that a terminal can go on to. Most terminals lead to no hub but their own, which needs no span. */
@unmanaged
@final
class Span {
  /** The addresses of the first entry, and past the last. */
  first: usize;
  end: usize;
  terminal: u32;
}

/** Nothing may allocate between `scatter` and the clearing of the table. */
@unmanaged
@final
export class HubTable {
  private labels: HubLabels;
  /** Each `Span` of the running call. */
  private spans: List<u32>;

  init(labels: HubLabels): void {
    this.labels = labels;
    this.spans = create<List<u32>>();
  }

  /** Finds the cost of the cheapest way between two lists of labelled ranks. With `traces`, it fills in the rest of `meeting` too. */
  meet(starts: Terminals, goals: Terminals, meeting: HubMeeting, traces: bool): void {
    const table = this.labels.costs.data;
    this.spans.length = 0;
    const middle = this.listSpans(starts, FORWARD);
    const count = this.listSpans(goals, BACKWARD);
    this.scatter(starts, middle);
    // Costs are not negative, so their bits compare as integers, which needs no branch.
    let best = reinterpret<u64>(Infinity);
    let bestSpan = middle;
    for (let index = middle; index < count; index++) {
      const span = this.spanAt(index);
      let least = reinterpret<u64>(Infinity);
      for (let address = span.first, end = span.end; address < end; address += ENTRY_BYTES) {
        const entry = changetype<LabelEntry>(address);
        least = min(least, reinterpret<u64>(load<f64>(table + (entry.hub << 3)) + entry.cost));
      }
      least = reinterpret<u64>(reinterpret<f64>(least) + goals.at(span.terminal).cost);
      bestSpan = select<u32>(index, bestSpan, least < best);
      best = min(best, least);
    }
    let bestGoal = goals.count;
    for (let index: u32 = 0; index < goals.count; index++) {
      const cost = reinterpret<u64>(load<f64>(this.slotOf(goals.at(index))) + goals.at(index).cost);
      bestGoal = select<u32>(index, bestGoal, cost < best);
      best = min(best, cost);
    }
    meeting.cost = reinterpret<f64>(best);
    if (traces && meeting.cost < Infinity) {
      const isOwnHub = bestGoal < goals.count;
      meeting.backward = isOwnHub ? bestGoal : this.spanAt(bestSpan).terminal;
      meeting.hub = isOwnHub ? this.labels.flip(goals.at(bestGoal).vertex) : this.bestHubOf(this.spanAt(bestSpan));
      meeting.forward = this.findStart(starts, middle, meeting.hub);
    }
    for (let index: u32 = 0; index < starts.count; index++) store<f64>(this.slotOf(starts.at(index)), Infinity);
    for (let index: u32 = 0; index < middle; index++) {
      for (let address = this.spanAt(index).first, end = this.spanAt(index).end; address < end; address += ENTRY_BYTES)
        store<f64>(table + (changetype<LabelEntry>(address).hub << 3), Infinity);
    }
  }

  /** Adds each hub of some labelled ranks to `reached`, as a rank with its least cost. */
  listHubs(terminals: Terminals, side: u32, reached: Terminals): void {
    this.spans.length = 0;
    const count = this.listSpans(terminals, side);
    let room = reached.count + terminals.count;
    for (let index: u32 = 0; index < count; index++)
      room += <u32>(this.spanAt(index).end - this.spanAt(index).first) / ENTRY_BYTES;
    reached.reserve(room);
    this.scatter(terminals, count);
    for (let index: u32 = 0; index < terminals.count; index++)
      this.take(this.labels.flip(terminals.at(index).vertex), reached);
    for (let index: u32 = 0; index < count; index++) {
      for (let address = this.spanAt(index).first; address < this.spanAt(index).end; address += ENTRY_BYTES)
        this.take(changetype<LabelEntry>(address).hub, reached);
    }
  }

  /** Adds the spans of some terminals, and returns the number of all spans. */
  private listSpans(terminals: Terminals, side: u32): u32 {
    const labels = this.labels;
    const spans = this.spans;
    for (let index: u32 = 0; index < terminals.count; index++) {
      const terminal = terminals.at(index);
      const label = labels.labelOf(terminal.vertex, side);
      const banned = labels.bannedAt(terminal.vertex, terminal.directions);
      for (let four: u32 = 0, count = label.groupsToOthers; four < count; four += 4) {
        let allowed = label.allowedFrom(four, banned) & ((1 << min<u32>(count - four, 4)) - 1);
        for (; allowed; allowed &= allowed - 1) {
          const group = four + ctz(allowed);
          if (spans.length + SPAN_WORDS > spans.capacity) spans.reserve(spans.length + SPAN_WORDS);
          const span = changetype<Span>(spans.end);
          spans.length += SPAN_WORDS;
          span.first = label.first + label.firstOf(group) * ENTRY_BYTES;
          span.end = label.first + label.endOf(group) * ENTRY_BYTES;
          span.terminal = index;
        }
      }
    }
    return spans.length / SPAN_WORDS;
  }

  /** Lowers the table's costs to those of the terminals and of the first `count` spans. */
  @inline private scatter(terminals: Terminals, count: u32): void {
    const table = this.labels.costs.data;
    for (let index: u32 = 0; index < terminals.count; index++) {
      const slot = this.slotOf(terminals.at(index));
      store<u64>(slot, min(reinterpret<u64>(terminals.at(index).cost), load<u64>(slot)));
    }
    for (let index: u32 = 0; index < count; index++) {
      const span = this.spanAt(index);
      const base = terminals.at(span.terminal).cost;
      for (let address = span.first, end = span.end; address < end; address += ENTRY_BYTES) {
        const entry = changetype<LabelEntry>(address);
        const slot = table + (entry.hub << 3);
        store<u64>(slot, min(reinterpret<u64>(base + entry.cost), load<u64>(slot)));
      }
    }
  }

  private bestHubOf(span: Span): u32 {
    let best = Infinity;
    let hub: u32 = 0;
    for (let address = span.first; address < span.end; address += ENTRY_BYTES) {
      const entry = changetype<LabelEntry>(address);
      const cost = this.labels.costs.at(entry.hub) + entry.cost;
      if (cost > best) continue;
      best = cost;
      hub = entry.hub;
    }
    return hub;
  }

  /** Returns the index of the start that gave a hub its cost in the table. */
  private findStart(starts: Terminals, spanCount: u32, hub: u32): u32 {
    const cost = this.labels.costs.at(hub);
    for (let index: u32 = 0; index < spanCount; index++) {
      const span = this.spanAt(index);
      for (let address = span.first; address < span.end; address += ENTRY_BYTES) {
        const entry = changetype<LabelEntry>(address);
        if (entry.hub === hub && starts.at(span.terminal).cost + entry.cost === cost) return span.terminal;
      }
    }
    let index = starts.count - 1;
    while (index && (starts.at(index).vertex !== this.labels.flip(hub) || starts.at(index).cost !== cost)) index--;
    return index;
  }

  /** Moves a hub's cost from the table to `reached`, unless that has been done. */
  @inline private take(hub: u32, reached: Terminals): void {
    const costs = this.labels.costs;
    if (costs.at(hub) < Infinity) reached.add(this.labels.flip(hub), costs.at(hub));
    costs.set(hub, Infinity);
  }

  /** The address of a terminal's own hub in the table. */
  @inline private slotOf(terminal: Terminal): usize {
    assert(terminal.vertex >= this.labels.firstRank);
    return this.labels.costs.data + (this.labels.flip(terminal.vertex) << 3);
  }

  @inline private spanAt(index: u32): Span {
    assert(index * SPAN_WORDS < this.spans.length);
    return changetype<Span>(this.spans.data + ((index * SPAN_WORDS) << 2));
  }

  dispose(): void {
    if (!exists(this)) return;
    this.spans.dispose();
    destroy(this);
  }
}
