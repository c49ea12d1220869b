// HPA* on a mesh. Its search takes a point-to-point query: see meshes/path-queries.ts.

import { fillCaches } from '../algorithms/navmesh/hierarchy/cache-filling';
import { MeshHpaStar } from '../algorithms/navmesh/hierarchy/hpa-star';
import { MeshClusters } from '../algorithms/navmesh/hierarchy/mesh-clusters';
import { create, none } from '../core/memory';
import { Mesh } from '../domains/navmesh/mesh';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export function createMeshClusters(): MeshClusters {
  return create<MeshClusters>();
}

export function initMeshClusters(clusters: MeshClusters, capacity: u32): void {
  clusters.init(capacity);
}

/** Builds or repairs, and returns the progress. It takes over the context's scratch, which ends the context's query. */
export function fillMeshClusters(
  clusters: MeshClusters,
  mesh: Mesh,
  revision: f64,
  work: i32,
  context: SearchContext,
): f64 {
  context.scratch.releaseAll();
  return clusters.follow(mesh, revision, work) ? fillCaches(clusters, work, context.scratch) : 0.0;
}

export function meshClustersBytes(clusters: MeshClusters): f64 {
  return clusters.bytes;
}

export function disposeMeshClusters(clusters: MeshClusters): void {
  clusters.dispose();
}

export function beginMeshHpaStar(
  context: SearchContext,
  clusters: MeshClusters,
  revision: f64,
  smooths: bool,
): MeshHpaStar {
  clusters.follow(context.meshQuery.mesh, revision, u32.MAX_VALUE);
  return MeshHpaStar.begin(context, clusters, smooths);
}

/** The work that is left for the trial of the default search. */
export function trialWorkOf(search: MeshHpaStar): u32 {
  return search.trialWork;
}

/** Returns the context in which to begin the trial, or none if it has begun. */
export function contextForTrial(search: MeshHpaStar): SearchContext {
  return search.trial ? none<SearchContext>() : search.context;
}

export function setTrial(search: MeshHpaStar, trial: usize): void {
  search.trial = trial;
}

/** Takes some work from the trial, and returns the state of its search. */
export function spendOnTrial(search: MeshHpaStar, work: u32): usize {
  search.trialWork -= work;
  return search.trial;
}

export function stepMeshHpaStar(search: MeshHpaStar, work: u32): Status {
  return search.step(work);
}
