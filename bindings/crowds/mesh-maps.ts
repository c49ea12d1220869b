// A NavMesh and a NavMesh3D as a crowd sees them. Each ground is the mesh that planners of the same radius use too.

import type { NavMeshView } from '../maps/navmesh/nav-mesh-view.js';
import type { Point3 } from '../maps/navmesh3d/geometry.js';
import type { LevelView } from '../maps/navmesh3d/level-view.js';
import { crowdsModule } from '../runtime/generated/crowds.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { Point } from '../types.js';
import { type CrowdMap, DEFAULT_RADIUS, type GroundSource } from './crowd-map.js';

/** Floors are at least an agent's height apart. The margin allows for the error in the heights of a mesh. */
const FLOOR_FRACTION = 0.9;

type Scope = Pointer<'AllocationScope'>;

function groundOf(view: NavMeshView | LevelView, scope: Scope, radius: number): GroundSource {
  const wasm = view.arena.exportsOf(crowdsModule);
  const pointer = wasm.createMeshGround(scope, radius);
  return {
    pointer,
    refresh: () => wasm.attachMeshGround(pointer, view.polygons, 'locator' in view ? view.locator : 0, view.cheapAreas),
  };
}

export function meshCrowdMap(view: NavMeshView, lifetime: Lifetime, scope: Scope): CrowdMap<Point> {
  return {
    arena: view.arena,
    kind: 'NavMesh',
    up: undefined,
    defaultRadius: DEFAULT_RADIUS,
    floorHeight: Infinity,
    sharesGrounds: true,
    get revision() {
      return view.revision;
    },
    blockListeners: view.store.blockListeners,
    fingerprint: () => view.fingerprint(),
    readPoint(name, point, into) {
      view.locationOf(point, name, into);
      into.z = 0;
      return into;
    },
    pointOf: (x, y) => ({ x, y }),
    createGround: (radius) => groundOf(view.forUnit({ radius }, lifetime), scope, radius),
  };
}

export function levelCrowdMap(view: LevelView, lifetime: Lifetime, scope: Scope): CrowdMap<Point3> {
  const { up, agentRadius, agentHeight } = view.store.scale;
  return {
    arena: view.arena,
    kind: 'NavMesh3D',
    up,
    defaultRadius: agentRadius,
    floorHeight: FLOOR_FRACTION * agentHeight,
    sharesGrounds: true,
    get revision() {
      return view.revision;
    },
    blockListeners: view.store.blockListeners,
    fingerprint: () => view.fingerprint(),
    readPoint: (name, point, into) => view.locationOf(point, name, into),
    pointOf: (x, y, z) => view.pointOf({ x, y, z }),
    createGround(radius) {
      // An agent that is smaller than the one that the mesh was baked for walks where that one does.
      const clearance = Math.max(radius, agentRadius);
      return groundOf(view.forUnit({ radius: clearance }, lifetime), scope, clearance || DEFAULT_RADIUS);
    },
  };
}
