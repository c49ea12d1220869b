// What all crowds on one grid share in Wasm: its walls, and a lattice of search nodes for each size of agent.

import type { GridView } from '../maps/grid/grid-view.js';
import { type CrowdsExports, crowdsModule } from '../runtime/generated/crowds.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { GroundSource } from './crowd-map.js';

interface Lattice {
  readonly pointer: Pointer<'Lattice'>;
  readonly refresh: () => void;
}

const sites: WeakMap<GridView, GridSite> = new WeakMap();

export class GridSite {
  private readonly wasm: CrowdsExports;
  private readonly pointer: Pointer<'GridSite'>;
  private readonly lattices: Map<number, Lattice> = new Map();
  private revision = -1;
  private users = 0;

  private constructor(
    private readonly view: GridView,
    private readonly lifetime: Lifetime,
  ) {
    this.wasm = view.arena.exportsOf(crowdsModule);
    this.pointer = lifetime.own(this.wasm.createGridSite(), this.wasm.disposeGridSite);
    this.wasm.initGridSite(this.pointer, view.layer);
  }

  /** Returns the grid's site, which is freed once all its users have ended. */
  static of(view: GridView, user: Lifetime): GridSite {
    const site =
      sites.get(view) ?? view.lifetime.child<GridSite>('map').fill((own) => new GridSite(view, own)).contents;
    sites.set(view, site);
    site.users++;
    return user.own(site, GridSite.release);
  }

  private static release(site: GridSite): void {
    if (--site.users) return;
    sites.delete(site.view);
    site.lifetime.end();
  }

  createGround(scope: Pointer<'AllocationScope'>, radius: number): GroundSource {
    // Every agent that is wider than the map finds it the same.
    const size = Math.min(Math.max(Math.ceil(2 * radius), 1), this.view.store.frame.stride);
    const { pointer, refresh } = this.lattices.get(size) ?? this.addLattice(size);
    return { pointer: this.wasm.createGridGround(scope, this.pointer, pointer, radius), refresh };
  }

  private refresh(): void {
    const { revision, store } = this.view;
    if (revision === this.revision) return;
    this.wasm.refreshGridSite(this.pointer, store.frame.origin.x, store.frame.origin.y);
    this.revision = revision;
  }

  private addLattice(size: number): Lattice {
    const { view, wasm } = this;
    let smallestCost = view.costs.size ? Infinity : 1;
    for (const cost of view.costs.values()) smallestCost = Math.min(smallestCost, cost);
    this.refresh();
    const pointer = this.lifetime.child<Pointer<'Lattice'>>('map').fill((own) => {
      const lattice = own.own(wasm.createLattice(), wasm.disposeLattice);
      wasm.initLattice(lattice, this.pointer, size, smallestCost);
      return lattice;
    }).contents;
    let revision = -1;
    const refresh = (): void => {
      if (revision === view.revision) return;
      this.refresh();
      wasm.refreshLattice(pointer);
      revision = view.revision;
    };
    const lattice = { pointer, refresh };
    this.lattices.set(size, lattice);
    return lattice;
  }
}
