// The connected components and the dead ends of a mesh. After an edit they are repaired around the new polygons.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { Components } from '../components';
import { DeadEnds } from './dead-ends';
import { MeshJournal } from './mesh-journal';
import { Poly } from './poly';

/** Ranks are never reused, so everything is recomputed before they can overflow. */
const MAX_RANK: u32 = 1 << 31;

/** It is also the `Links` of its components, whose nodes are the ids of polygons. */
@unmanaged
@final
export class MeshLabels {
  private polys: List<Poly>;
  private components: Components;
  /** The number of ids that the components have room for. */
  private capacity: u32;
  private deadEnds: DeadEnds;
  /** The ids of the polygons that have been added since the last update. Some may have been removed again. */
  private added: List<u32>;
  private isRepairable: bool;

  init(polys: List<Poly>, journal: MeshJournal): void {
    this.polys = polys;
    this.added = create<List<u32>>();
    this.components = create<Components>();
    this.deadEnds = create<DeadEnds>();
    this.deadEnds.init(journal);
  }

  /**
   * A new polygon must be beside each surviving neighbour of a removed one. A polygon that gains its first end of a link, or
   * loses its last, counts as new.
   */
  noteAdded(id: u32): void {
    if (this.added.length > this.polys.length) this.isRepairable = false;
    if (this.isRepairable) this.added.push(id);
  }

  /** The same number for all polygons that are connected by portals. */
  @inline componentOf(poly: Poly): u32 {
    return this.components.componentOf(poly.id);
  }

  /** Components have numbers below this. */
  @inline get componentLimit(): u32 {
    return this.components.labelCount;
  }

  update(): void {
    const isRepairable = this.isRepairable && this.deadEnds.nextRank < MAX_RANK;
    // This stays false if memory runs out.
    this.isRepairable = false;
    if (isRepairable) this.repair();
    else this.rebuild();
    this.added.length = 0;
    this.isRepairable = true;
  }

  @inline isOpen(id: u32): bool {
    return exists(this.polys.at(id));
  }

  linksOf(id: u32, neighbours: List<u32>): void {
    const poly = this.polys.at(id);
    neighbours.length = 0;
    for (let side: u32 = 0; side < poly.count; side++)
      if (poly.edgeAt(side).isPortal) neighbours.push(poly.edgeAt(side).twin.poly.id);
  }

  private repair(): void {
    const components = this.components;
    const seeds = components.seeds;
    this.reserve();
    seeds.length = 0;
    for (let index: u32 = 0; index < this.added.length; index++) {
      const poly = this.polys.at(this.added.at(index));
      if (!exists(poly)) continue;
      // An id may be reused in another component, so the old label must go.
      components.setLabel(poly.id, 0);
      this.addSeed(poly);
      for (let side: u32 = 0; side < poly.count; side++)
        if (poly.edgeAt(side).isPortal) this.addSeed(poly.edgeAt(side).twin.poly);
    }
    components.isCurrent = false;
    if (components.affords(0)) components.repair(this);
    if (!components.isCurrent) this.labelComponents();
    this.deadEnds.update();
  }

  private addSeed(poly: Poly): void {
    if (!poly.isPending) this.components.seeds.push(poly.id);
    this.deadEnds.add(poly);
  }

  private rebuild(): void {
    this.labelComponents();
    this.deadEnds.clear();
    for (let id: u32 = 0; id < this.polys.length; id++) {
      if (!this.isOpen(id)) continue;
      this.polys.at(id).isPending = false;
      this.deadEnds.add(this.polys.at(id));
    }
    this.deadEnds.update();
  }

  private labelComponents(): void {
    this.reserve();
    this.components.beginBuild(this.capacity);
    for (let id: u32 = 0; id < this.polys.length; id++) if (this.isOpen(id)) this.components.absorb(this, id);
    this.components.finishBuild();
  }

  private reserve(): void {
    if (this.polys.length < this.capacity) return;
    const capacity = this.polys.capacity + 1;
    this.components.grow(this.capacity, capacity);
    this.capacity = capacity;
  }

  dispose(): void {
    if (!exists(this)) return;
    this.added.dispose();
    this.components.dispose();
    this.deadEnds.dispose();
    destroy(this);
  }
}
