// Builds hub labels from the highest rank down. A vertex's candidates are the hubs of its upward neighbours. A candidate is
// pruned if a higher hub lies on a path to it that is as cheap, which the finished labels of the higher ranks can tell.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { CoreLabelling } from './core-labelling';
import { HubLabels } from './hub-labels';
import { ENTRY_BYTES, LABEL_HEADER_BYTES, Label, LabelEntry } from './label';
import { FORWARD, TIE } from './reduced-graph';

const ENTRIES_PER_WORK: f64 = 32;

@unmanaged
@final
export class Labelling {
  private labels: HubLabels;
  /** Labelling stops when the labels have this size. */
  private maxBytes: f64;
  /** For each hub that is a candidate, its cost and the first arc towards it. Other hubs cost Infinity. */
  private costs: List<f64>;
  private arcs: List<u32>;
  /** A bit for each candidate, which lists them in order without a sort. */
  private marks: List<u32>;
  private kept: List<u32>;
  /** The memory of the label that is being written. */
  private draft: List<u32>;
  private core: CoreLabelling;
  /** The number of entries looked at. */
  private effort: f64;

  init(labels: HubLabels, maxBytes: f64): void {
    const count = labels.hierarchy.vertexCount;
    this.labels = labels;
    this.maxBytes = maxBytes;
    this.costs = create<List<f64>>();
    this.costs.resize(count);
    this.costs.fill(Infinity);
    this.arcs = create<List<u32>>();
    this.arcs.resize(count);
    this.marks = create<List<u32>>();
    this.marks.resize((count >> 5) + 1);
    this.kept = create<List<u32>>();
    this.draft = create<List<u32>>();
    this.core = create<CoreLabelling>();
    this.core.init(labels);
  }

  /** The size of the labels that are not finished. */
  get bytes(): f64 {
    return exists(this) ? this.core.bytes : 0.0;
  }

  /** Does about `work` units of labelling, and returns the progress: 1 when done. */
  step(work: i32): f64 {
    const labels = this.labels;
    const hierarchy = labels.hierarchy;
    for (const until = this.effort + <f64>work * ENTRIES_PER_WORK; this.effort < until; ) {
      if (labels.firstRank > hierarchy.contractedCount) {
        // A core needs all its labels or none.
        if (this.core.isSearching && this.core.bytes > this.maxBytes) return 1;
        this.effort += this.core.advance(this.costs);
        continue;
      }
      if (!labels.firstRank || labels.bytes >= this.maxBytes) return 1;
      const rank = labels.firstRank - 1;
      for (let side = FORWARD; side <= <u32>!hierarchy.isSymmetric; side++) {
        this.collect(rank, side);
        this.prune(rank, side);
        this.write(rank);
      }
    }
    return min(
      max(1 - <f64>labels.firstRank / <f64>hierarchy.vertexCount, (labels.bytes + this.bytes) / this.maxBytes),
      0.99,
    );
  }

  private collect(rank: u32, side: u32): void {
    const labels = this.labels;
    const hierarchy = labels.hierarchy;
    const firstArc = hierarchy.firstArc(rank, side);
    for (let index = firstArc, end = hierarchy.endArc(rank, side); index < end; index++) {
      const arc = hierarchy.arcAt(index);
      const label = labels.labelOf(arc.target, side);
      const banned = labels.bannedAt(arc.target, arc.targetDirections);
      for (let group: u32 = 0, first: u32 = 0; group < label.groupCount; first = label.endOf(group++))
        if (!(label.directionsOf(group) & banned))
          this.offer(label, first, label.endOf(group), index - firstArc, arc.cost);
    }
  }

  /** Makes candidates of some entries of the label that an arc leads to. */
  @inline private offer(label: Label, first: u32, end: u32, arc: u32, arcCost: f64): void {
    const costs = this.costs;
    const last = label.first + end * ENTRY_BYTES;
    for (let address = label.first + first * ENTRY_BYTES; address < last; address += ENTRY_BYTES) {
      const hub = changetype<LabelEntry>(address).hub;
      const cost = arcCost + changetype<LabelEntry>(address).cost;
      if (cost >= costs.at(hub)) continue;
      costs.set(hub, cost);
      this.arcs.set(hub, arc);
      this.marks.set(hub >> 5, this.marks.at(hub >> 5) | (1 << hub));
    }
    this.effort += <f64>(end - first);
  }

  private prune(rank: u32, side: u32): void {
    const labels = this.labels;
    const marks = this.marks;
    const lastWord = labels.flip(rank) >> 5;
    this.kept.length = 0;
    for (let word: u32 = 0; word <= lastWord; word++) {
      if (!marks.at(word)) continue;
      for (let bits = marks.at(word); bits; bits &= bits - 1) {
        const hub = (word << 5) | ctz(bits);
        const cost = this.costs.at(hub);
        const label = labels.labelOf(labels.flip(hub), side ^ 1);
        // A hub is in its own label, where it must not count.
        this.costs.set(hub, Infinity);
        this.effort += <f64>(label.count >> 1);
        if (label.isCovered(this.costs, cost * TIE)) continue;
        this.costs.set(hub, cost);
        this.kept.push(hub);
      }
      marks.set(word, 0);
    }
    this.effort += <f64>(lastWord + 32);
  }

  private write(rank: u32): void {
    const kept = this.kept;
    this.draft.resize((LABEL_HEADER_BYTES + (kept.length + 1) * ENTRY_BYTES) >> 2);
    const label = changetype<Label>(this.draft.data);
    label.count = kept.length + 1;
    for (let index: u32 = 0; index < kept.length; index++) {
      const hub = kept.at(index);
      label.at(index).set(hub, this.arcs.at(hub), this.costs.at(hub));
      this.costs.set(hub, Infinity);
    }
    label.at(kept.length).set(this.labels.flip(rank), 0, 0);
    this.labels.append(label);
  }

  dispose(): void {
    if (!exists(this)) return;
    this.costs.dispose();
    this.arcs.dispose();
    this.marks.dispose();
    this.kept.dispose();
    this.draft.dispose();
    this.core.dispose();
    destroy(this);
  }
}
