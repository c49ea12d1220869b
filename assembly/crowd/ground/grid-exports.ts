// The entry points by which the bindings make the grounds of a grid. An object is made in two calls, so that JavaScript holds its pointer
// and can dispose of it if memory runs out.

import { AllocationScope } from '../../core/allocation-scope';
import { create } from '../../core/memory';
import { GridLayer } from '../../domains/grid/grid-layer';
import { GridGround } from './grid-ground';
import { Lattice } from './grid-lattice';
import { GridSite } from './grid-site';
import { Ground } from './ground';

export function createGridSite(): GridSite {
  return create<GridSite>();
}

export function initGridSite(site: GridSite, layer: GridLayer): void {
  site.init(layer);
}

export function refreshGridSite(site: GridSite, originX: f64, originY: f64): void {
  site.walls.refresh(originX, originY);
}

export function disposeGridSite(site: GridSite): void {
  site.dispose();
}

export function createLattice(): Lattice {
  return create<Lattice>();
}

/** The site must be up to date, here and in `refreshLattice`. */
export function initLattice(lattice: Lattice, site: GridSite, size: i32, smallestCost: f64): void {
  lattice.init(site.walls, size, smallestCost);
}

export function refreshLattice(lattice: Lattice): void {
  lattice.refresh();
}

export function disposeLattice(lattice: Lattice): void {
  lattice.dispose();
}

export function createGridGround(scope: AllocationScope, site: GridSite, lattice: Lattice, radius: f64): Ground {
  const ground = scope.make<Ground>();
  ground.radius = radius;
  ground.grid = scope.make<GridGround>();
  ground.grid.init(site, lattice, radius);
  return ground;
}
