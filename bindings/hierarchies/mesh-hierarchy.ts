// The index of `hpaStar` on a navigation mesh. Wasm reads the mesh's edits at each use, and repairs what a search needs.

import type { BaseMeshView } from '../maps/navmesh/base-mesh-view.js';
import type { Advance, Index } from '../planner/index-design.js';
import { IndexedSolver } from '../planner/indexed-solver.js';
import { checkServes } from '../query/requirements.js';
import { defineEngine, type Engine, type Solver } from '../query/solver.js';
import { Status } from '../runtime/generated/enums.js';
import { meshClustersModule } from '../runtime/generated/mesh-clusters.js';
import type { Lifetime } from '../runtime/lifetime.js';

/** A cluster holds at most the square of this in polygons. */
const MESH_CLUSTER_SIZE = 10;

function createMeshIndex(view: BaseMeshView<unknown>, lifetime: Lifetime, capacity: number, smooths: boolean): Index {
  const { arena } = view;
  const wasm = arena.exportsOf(meshClustersModule);
  const clusters = lifetime.own(wasm.createMeshClusters(), wasm.disposeMeshClusters);
  wasm.initMeshClusters(clusters, capacity);
  const build: Advance = (work) => {
    view.plainSolver.prepare?.();
    return wasm.fillMeshClusters(clusters, view.polygons, view.revision, work, arena.context);
  };
  const plain = (): Engine => (view.hasCosts ? view.wavefront : view.polyanya);
  return {
    build,
    startRepair: () => build,
    follow: () => true,
    bytes: () => wasm.meshClustersBytes(clusters),
    engine: defineEngine({
      begin: (context) => wasm.beginMeshHpaStar(context, clusters, view.revision, smooths),
      // The default search may get a trial before the hierarchy's own search, and another after it.
      step(search, work) {
        let left = work;
        for (;;) {
          const spent = Math.min(wasm.trialWorkOf(search), left);
          if (spent) {
            const context = wasm.contextForTrial(search);
            if (context) wasm.setTrial(search, plain().begin(context) as number);
            const status = plain().step(wasm.spendOnTrial(search, spent), spent);
            left -= spent;
            if (status !== Status.Running || !left) return status;
          }
          const status = wasm.stepMeshHpaStar(search, left);
          if (status !== Status.Running || !wasm.trialWorkOf(search)) return status;
        }
      },
      repairs: true,
    }),
  };
}

/** The index holds addresses of polygons and is quick to build, so it is not saved. */
export function meshHierarchySolver(
  view: BaseMeshView<unknown>,
  lifetime: Lifetime,
  { clusterSize = MESH_CLUSTER_SIZE, levels = 1, smooth }: { clusterSize?: number; levels?: number; smooth: boolean },
): Solver {
  checkServes(view, levels === 1, 'hpaStar has only one level on a mesh. Leave out levels, or raise clusterSize');
  const solver = new IndexedSolver(view, lifetime, {
    name: 'hpaStar',
    alternative: 'dop()',
    repairsItself: true,
    isInexact: true,
    estimate: () => 0,
    create: (own) => createMeshIndex(view, own, clusterSize ** 2, smooth),
  });
  return Object.assign(solver, { defaults: { clusterSize: MESH_CLUSTER_SIZE, levels: 1 } });
}
