// A Grid as the map of a crowd.

import type { GridStore } from '../maps/grid/grid-store.js';
import { checkPlanar, type GridView } from '../maps/grid/grid-view.js';
import { checkPoint } from '../maps/navmesh/mesh-input.js';
import { checkKind } from '../query/requirements.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { Point } from '../types.js';
import type { CrowdMap } from './crowd-map.js';
import { GridSite } from './grid-site.js';

const DEFAULT_RADIUS = 0.4;

/** Mixes the origin into a hash of the cells, which knows only columns and rows. */
function fingerprintOf(view: GridView): number {
  const { x, y } = view.store.frame.origin;
  const ofOrigin = (Math.imul(x, 0x9e3779b1) + Math.imul(y, 0x85ebca6b)) >>> 0;
  return Math.abs(view.fingerprint() - ofOrigin);
}

/** `lifetime` and `scope` are those of the crowd. */
export function gridCrowdMap(view: GridView, lifetime: Lifetime, scope: Pointer<'AllocationScope'>): CrowdMap<Point> {
  checkKind('createCrowd', view, ['grid'], false);
  checkPlanar('createCrowd', view);
  const site = GridSite.of(view, lifetime);
  return {
    arena: view.arena,
    kind: 'Grid',
    up: undefined,
    defaultRadius: DEFAULT_RADIUS,
    floorHeight: Infinity,
    sharesGrounds: false,
    get revision(): number {
      return view.revision;
    },
    blockListeners: (view.store as GridStore).blockListeners,
    fingerprint: () => fingerprintOf(view),
    readPoint(name, point, into) {
      checkPoint(name, point, into);
      into.z = 0;
      return into;
    },
    pointOf: (x, y) => ({ x, y }),
    createGround: (radius) => site.createGround(scope, radius),
  };
}
