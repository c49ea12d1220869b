// The grounds of one crowd, by radius.
//
// A ground on a mesh is a whole eroded mesh, which takes time to make and to edit. So only the first few radii get one of their own. A later
// radius is rounded up, and its agents keep a little farther from walls than they need to.

import type { Pointer } from '../runtime/module.js';
import type { CrowdMap, GroundSource } from './crowd-map.js';

const EXACT_MESH_RADII = 6;
const EXACT_GRID_RADII = 256;
/** Radii are rounded up to a power of this. */
const RADIUS_STEP = 1.125;

export class Grounds {
  /** In the order in which they were made. */
  readonly byRadius: Map<number, GroundSource> = new Map();

  constructor(private readonly map: CrowdMap<unknown>) {}

  /** Returns the radius of the ground that an agent of this radius walks on. */
  choose(radius: number): number {
    const { byRadius } = this;
    const limit = this.map.sharesGrounds ? EXACT_MESH_RADII : EXACT_GRID_RADII;
    if (!radius || byRadius.has(radius) || byRadius.size < limit) return radius;
    let rounded = 1;
    while (rounded < radius) rounded *= RADIUS_STEP;
    while (rounded / RADIUS_STEP >= radius) rounded /= RADIUS_STEP;
    for (const known of byRadius.keys()) if (known >= radius && known < rounded) rounded = known;
    return rounded;
  }

  /** Makes the ground if it is new. */
  get(radius: number): Pointer<'Ground'> {
    const known = this.byRadius.get(radius);
    if (known) return known.pointer;
    const ground = this.map.createGround(radius);
    ground.refresh();
    this.byRadius.set(radius, ground);
    return ground.pointer;
  }

  refresh(): void {
    for (const ground of this.byRadius.values()) ground.refresh();
  }
}
