// Which nodes can be reached from which, exactly and without a search.
//
// A region is a set of nodes that two-way steps and two-way teleports connect. On most maps, those are the connected components. One-way
// steps and one-way teleports make a small directed graph of the regions, which is worked out again after an edit.

import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { EditKind } from '../../domains/edit-journal';
import { STRAIGHT_MOVES } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';

@unmanaged
@final
export class Regions {
  /** The nodes with all their steps, and with only the two-way ones. It is the same layer if there are no others. */
  private layer: GridLayer;
  private twoWay: GridLayer;
  /** The nodes that have had a blocked step since the list was last built. */
  private gates: List<u32>;
  private revision: u64;
  private hasGates: bool;
  private hasArcs: bool;
  /** For each region, the index of its first arc. An arc is two words: the region that it leads to, and the index of the next arc. */
  private firstArcs: KeyTable;
  private arcs: List<u32>;
  /** For each region that has been reached, the name of the source that reached it first. */
  private sources: KeyTable;
  private pending: List<u32>;
  /** The last answer of `sourceOf`, which is usually asked about many nodes of one region. */
  private lastRegion: u32;
  private lastSource: u32;

  static create(scope: AllocationScope): Regions {
    const regions = scope.make<Regions>();
    regions.gates = scope.list<u32>();
    regions.firstArcs = KeyTable.create(scope);
    regions.arcs = scope.list<u32>();
    regions.sources = KeyTable.create(scope);
    regions.pending = scope.list<u32>();
    return regions;
  }

  /** Call this after each edit. */
  reset(layer: GridLayer, twoWay: GridLayer): void {
    this.layer = layer;
    this.twoWay = twoWay;
    this.hasArcs = false;
  }

  /** Returns 0 for a blocked node. The numbers depend on the order of edits, so they may only be compared for equality. */
  @inline regionOf(node: u32): u32 {
    return this.twoWay.components.componentOf(node);
  }

  /** Both nodes must be open. It may replace the sources. */
  leadsTo(from: u32, to: u32): bool {
    if (this.regionOf(from) === this.regionOf(to)) return true;
    if (this.layer === this.twoWay) return false;
    this.clearSources();
    this.addSource(from, 1);
    return this.sourceOf(to) !== 0;
  }

  clearSources(): void {
    this.sources.clear();
    this.lastRegion = this.lastSource = 0;
  }

  /** Marks what can be reached from an open node, and from no earlier source, with a name other than 0. */
  addSource(node: u32, name: u32): void {
    const isDirected = this.layer !== this.twoWay;
    const pending = this.pending;
    if (isDirected && !this.hasArcs) this.findArcs();
    pending.length = this.lastRegion = this.lastSource = 0;
    pending.push(this.regionOf(node));
    while (pending.length) {
      const region = pending.pop();
      const entry = this.sources.entryOf(region);
      if (this.sources.at(entry)) continue;
      this.sources.set(entry, name);
      for (let arc = isDirected ? this.firstArcs.get(region) : 0; arc; arc = this.arcs.at(arc + 1))
        pending.push(this.arcs.at(arc));
    }
  }

  /** The name of the first source from which a node can be reached, or 0. */
  @inline sourceOf(node: u32): u32 {
    const region = this.regionOf(node);
    if (region !== this.lastRegion) {
      this.lastRegion = region;
      this.lastSource = this.sources.get(region);
    }
    return this.lastSource;
  }

  private findArcs(): void {
    const layer = this.layer;
    const teleports = layer.teleports;
    this.updateGates();
    this.firstArcs.clear();
    this.arcs.resize(2);
    for (let index: u32 = 0; index < this.gates.length; index++) {
      const gate = this.gates.at(index);
      for (let blocked = layer.grid.overrides.wallsAt(gate); blocked; blocked &= blocked - 1) {
        const other = gate + layer.grid.offset(ctz(blocked));
        if ((layer.maskAt(other) >> (ctz(blocked) ^ 1)) & 1) this.addArc(other, gate);
      }
    }
    for (let index = teleports.count; index; index--) this.addArc(teleports.at(index).from, teleports.at(index).to);
    this.hasArcs = true;
  }

  private addArc(from: u32, to: u32): void {
    const source = this.regionOf(from);
    const target = this.regionOf(to);
    if (source === target || !source || !target) return;
    const entry = this.firstArcs.entryOf(source);
    this.arcs.push(target);
    this.arcs.push(this.firstArcs.at(entry));
    this.firstArcs.set(entry, this.arcs.length - 2);
  }

  private updateGates(): void {
    const grid = this.layer.grid;
    const journal = grid.journal;
    const gates = this.gates;
    const isRepairable = this.hasGates && journal.reachesBackTo(this.revision);
    this.hasGates = false;
    if (isRepairable) {
      for (; this.revision < journal.revision; this.revision++) {
        const note = journal.noteAfter(this.revision);
        if (note.kind === EditKind.Edge && !gates.includes(note.from)) gates.push(note.from);
      }
    } else {
      gates.length = 0;
      for (let node: u32 = 0; node < grid.cellCount && grid.overrides.wallCount; node++)
        if (grid.overrides.wallsAt(node) & STRAIGHT_MOVES) gates.push(node);
    }
    this.revision = journal.revision;
    this.hasGates = true;
  }
}
