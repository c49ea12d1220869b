// Builds the hub labels of a core, whose vertices have no upward arcs to take them from. A search from each vertex, the highest
// rank first, adds that vertex to the labels that it reaches. It stops wherever the labels so far already give the cost.
//
// Paper: Akiba, Iwata and Yoshida, "Fast Exact Shortest-Path Distance Queries on Large Networks by Pruned Landmark Labeling" (2013).

import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { allocate, capacityOf, create, destroy, exists, reallocate } from '../../core/memory';
import { WideNodes } from '../../search/wide-nodes';
import { HubLabels } from './hub-labels';
import { ENTRY_BYTES, LABEL_HEADER_BYTES, Label, LabelEntry } from './label';
import { FORWARD, TIE } from './reduced-graph';

@unmanaged
@final
export class CoreLabelling {
  private labels: HubLabels;
  /** The labels so far, in the order of the saved words. Each is a block of its own, until it is moved to `labels`. */
  private drafts: List<Label>;
  /** The size of the drafts. */
  bytes: f64;
  /** How many hubs have been searched from, and then how many drafts have been moved. */
  private searchedCount: u32;
  private movedCount: u32;
  /** The state of the search, with one entry for each hub. */
  private nodes: WideNodes;
  private open: BinaryHeap;

  init(labels: HubLabels): void {
    this.labels = labels;
    this.drafts = create<List<Label>>();
    this.drafts.resize(this.hubCount << (<u32>!labels.hierarchy.isSymmetric));
    for (let index: u32 = 0; index < this.drafts.length; index++)
      this.drafts.set(index, changetype<Label>(allocate(LABEL_HEADER_BYTES)));
    this.nodes = create<WideNodes>();
    this.open = create<BinaryHeap>();
  }

  @inline get isSearching(): bool {
    return this.searchedCount < this.hubCount;
  }

  /** Takes the next step, and returns about how many entries it looked at. `costs` holds Infinity for each hub, before and after. */
  advance(costs: List<f64>): f64 {
    if (!this.isSearching) return this.move();
    let effort: f64 = 0;
    for (let side = FORWARD; side <= <u32>!this.labels.hierarchy.isSymmetric; side++)
      effort += this.search(this.searchedCount, side, costs);
    this.searchedCount++;
    return effort;
  }

  /** Adds a hub to the labels of one side. */
  private search(hub: u32, side: u32, costs: List<f64>): f64 {
    const labels = this.labels;
    const hierarchy = labels.hierarchy;
    const nodes = this.nodes;
    const open = this.open;
    const own = this.draftOf(hub, side ^ 1);
    let effort: f64 = 0;
    for (let index: u32 = 0; index < own.count; index++) costs.set(own.at(index).hub, own.at(index).cost);
    nodes.begin(this.hubCount);
    nodes.recordStart(hub);
    open.begin(0);
    open.push(0, hub);
    while (!open.isEmpty) {
      const node = open.pop();
      const cost = open.key;
      const rank = labels.flip(node);
      if (cost > nodes.costAt(node)) continue;
      effort += <f64>(32 + this.draftOf(node, side).count);
      if (node !== hub && this.draftOf(node, side).isCovered(costs, cost * TIE)) continue;
      const arc = hierarchy.findArc(rank, side, labels.flip(nodes.parentAt(node)));
      this.addEntry(node, side).set(hub, node === hub ? 0 : arc - hierarchy.firstArc(rank, side), cost);
      for (
        let index = hierarchy.firstArc(rank, side ^ 1), end = hierarchy.endArc(rank, side ^ 1);
        index < end;
        index++
      ) {
        const next = labels.flip(hierarchy.arcAt(index).target);
        const nextCost = cost + hierarchy.arcAt(index).cost;
        if (next < hub || !nodes.improves(next, nextCost)) continue;
        nodes.record(next, nextCost, node, 0);
        open.push(nextCost, next);
      }
    }
    // The draft may have moved.
    const grown = this.draftOf(hub, side ^ 1);
    for (let index: u32 = 0; index < grown.count; index++) costs.set(grown.at(index).hub, Infinity);
    return effort;
  }

  private addEntry(hub: u32, side: u32): LabelEntry {
    let draft = this.draftOf(hub, side);
    const bytes = draft.bytes;
    if (bytes + ENTRY_BYTES > <u32>capacityOf(changetype<usize>(draft))) {
      draft = changetype<Label>(reallocate(changetype<usize>(draft), bytes, bytes + (bytes >> 2) + 8 * ENTRY_BYTES));
      this.drafts.set(this.labels.indexOf(hub, side), draft);
    }
    this.bytes += <f64>ENTRY_BYTES;
    return draft.at(draft.count++);
  }

  private move(): f64 {
    const draft = this.drafts.at(this.movedCount);
    const count = draft.count;
    this.labels.append(draft);
    this.bytes -= <f64>(count * ENTRY_BYTES);
    destroy(draft);
    this.movedCount++;
    return <f64>count;
  }

  @inline private get hubCount(): u32 {
    return this.labels.hierarchy.vertexCount - this.labels.hierarchy.contractedCount;
  }

  @inline private draftOf(hub: u32, side: u32): Label {
    return this.drafts.at(this.labels.indexOf(hub, side));
  }

  dispose(): void {
    if (!exists(this)) return;
    for (let index = this.movedCount; exists(this.drafts) && index < this.drafts.length; index++)
      destroy(this.drafts.at(index));
    this.drafts.dispose();
    this.nodes.dispose();
    this.open.dispose();
    destroy(this);
  }
}
