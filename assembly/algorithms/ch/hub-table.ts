// Compares the labels of many terminals at once. Those of the start are scattered into a table of the least cost to each hub, in
// which those of the goals then look up their hubs. So the work is the sum of the labels' sizes, and not a merge for each pair.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { HubLabels } from './hub-labels';
import { ENTRY_BYTES, LabelEntry } from './label';
import { BACKWARD, FORWARD, Terminals } from './reduced-graph';

const SPAN_BYTES: u32 = 16;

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

/** A group of entries that a terminal can go on to. */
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
    meeting.cost = reinterpret<f64>(best);
    if (traces && meeting.cost < Infinity) this.locate(starts, middle, this.spanAt(bestSpan), meeting);
    for (let index: u32 = 0; index < middle; index++) {
      for (let address = this.spanAt(index).first, end = this.spanAt(index).end; address < end; address += ENTRY_BYTES)
        store<f64>(table + (changetype<LabelEntry>(address).hub << 3), Infinity);
    }
  }

  /** Adds each hub of some labelled ranks to `reached`, as a rank with its least cost. */
  listHubs(terminals: Terminals, side: u32, reached: Terminals): void {
    const costs = this.labels.costs;
    this.spans.length = 0;
    const count = this.listSpans(terminals, side);
    let room = reached.count;
    for (let index: u32 = 0; index < count; index++)
      room += <u32>(this.spanAt(index).end - this.spanAt(index).first) / ENTRY_BYTES;
    reached.reserve(room);
    this.scatter(terminals, count);
    for (let index: u32 = 0; index < count; index++) {
      for (let address = this.spanAt(index).first; address < this.spanAt(index).end; address += ENTRY_BYTES) {
        const hub = changetype<LabelEntry>(address).hub;
        if (costs.at(hub) < Infinity) reached.add(this.labels.flip(hub), costs.at(hub));
        costs.set(hub, Infinity);
      }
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
      const room = spans.length + label.groupCount * (SPAN_BYTES >> 2);
      if (room > spans.capacity) spans.reserve(room);
      const entries = label.first;
      let next = spans.end;
      // Every group is written, and one that is banned is then overwritten. A branch would be hard to predict.
      for (let group: u32 = 0, first = entries; group < label.groupCount; group++) {
        const span = changetype<Span>(next);
        span.first = first;
        first = entries + label.endOf(group) * ENTRY_BYTES;
        span.end = first;
        span.terminal = index;
        next += select<u32>(0, SPAN_BYTES, label.directionsOf(group) & banned);
      }
      spans.end = next;
    }
    return spans.length / (SPAN_BYTES >> 2);
  }

  /** Lowers the table's costs to those of the first `count` spans. */
  @inline private scatter(terminals: Terminals, count: u32): void {
    const table = this.labels.costs.data;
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

  /** Finds the best hub of a backward span, and the start that gave that hub its cost in the table. */
  private locate(starts: Terminals, startSpans: u32, backward: Span, meeting: HubMeeting): void {
    const costs = this.labels.costs;
    let best = Infinity;
    for (let address = backward.first; address < backward.end; address += ENTRY_BYTES) {
      const entry = changetype<LabelEntry>(address);
      const cost = costs.at(entry.hub) + entry.cost;
      if (cost > best) continue;
      best = cost;
      meeting.hub = entry.hub;
    }
    const hub = meeting.hub;
    meeting.backward = backward.terminal;
    for (let index: u32 = 0; index < startSpans; index++) {
      const span = this.spanAt(index);
      meeting.forward = span.terminal;
      for (let address = span.first; address < span.end; address += ENTRY_BYTES) {
        const entry = changetype<LabelEntry>(address);
        if (entry.hub === hub && starts.at(span.terminal).cost + entry.cost === costs.at(hub)) return;
      }
    }
  }

  @inline private spanAt(index: u32): Span {
    assert(index * (SPAN_BYTES >> 2) < this.spans.length);
    return changetype<Span>(this.spans.data + index * SPAN_BYTES);
  }

  dispose(): void {
    if (!exists(this)) return;
    this.spans.dispose();
    destroy(this);
  }
}
