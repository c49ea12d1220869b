// Hierarchies of clusters: HPA*, DHPA*, HAA* and sectors.

import { List } from '../base/list';
import { create } from '../base/memory';
import { AnySpace } from '../maps/any-space';
import { Interior } from '../planners/hierarchy/cluster';
import { ClusterPlanner } from '../planners/hierarchy/cluster-planner';
import { Clusters } from '../planners/hierarchy/clusters';
import { listCrossings } from '../planners/hierarchy/filling';
import { PortSearch } from '../planners/hierarchy/port-search';
import { Trip } from '../planners/hierarchy/trip';
import { Metric } from '../search/metric';
import { Status } from '../search/status';
import { Store, Workspace } from '../search/workspace';

export { fillCluster, openCluster } from '../planners/hierarchy/filling';
export { beginTrip, isTripWaiting, settledCount, waypointsOf } from '../planners/hierarchy/trip';

export function createClusters(): Clusters {
  return create<Clusters>();
}

export function initClusters(
  clusters: Clusters,
  map: usize,
  isGraph: bool,
  interior: Interior,
  side: u32,
  levels: u32,
): void {
  clusters.init(AnySpace.of(map, isGraph), interior, side, levels);
}

export function disposeClusters(clusters: Clusters): void {
  clusters.dispose();
}

export function createWords(): List<u32> {
  return create<List<u32>>();
}

export function disposeWords(words: List<u32>): void {
  words.dispose();
}

/** Spoils every cluster. `layer` is that of the largest unit, which edits reach from farthest away. */
export function widenClusters(clusters: Clusters, layer: usize): void {
  clusters.tiling.space = AnySpace.of(layer, false);
  clusters.spoilAll();
}

export function clusterCount(clusters: Clusters): u32 {
  return clusters.tiling.count;
}

export function clusterBytes(clusters: Clusters): f64 {
  return clusters.bytes;
}

export function followEdits(clusters: Clusters): void {
  clusters.catchUp();
}

export function spoiltClusters(clusters: Clusters): List<u32> {
  clusters.tidy();
  return clusters.spoilt;
}

export function wantedCluster(clusters: Clusters): u32 {
  return clusters.wanted;
}

export function isClusterReady(clusters: Clusters, id: u32): bool {
  return clusters.at(id).isReady;
}

/** Whether its filling has begun, and can go on. */
export function isClusterUnderWay(clusters: Clusters, id: u32): bool {
  return clusters.at(id).isLaidOut && clusters.at(id).rowsDone > 0;
}

/** -1 if all its children are ready. */
export function spoiltChild(clusters: Clusters, id: u32): i32 {
  for (let index: u32 = 0; index < 16 && id >= clusters.tiling.firstOf(2); index++) {
    const child = clusters.tiling.childOf(id, index);
    if (child >= 0 && !clusters.at(child).isReady) return child;
  }
  return -1;
}

export function crossingsOf(clusters: Clusters, id: u32, map: usize, workspace: Workspace): List<u32> {
  return listCrossings(clusters, id, AnySpace.of(map, clusters.tiling.space.isGraph), workspace);
}

export function layOutCluster(clusters: Clusters, id: u32, length: u32): usize {
  return clusters.layOut(id, length);
}

export function clusterWords(clusters: Clusters, id: u32): List<u32> {
  return clusters.at(id).words;
}

export function stepClusterTrip(workspace: Workspace, clusters: Clusters, serving: u32, kind: u32, work: u32): Status {
  const planner = Trip.plannerOf<ClusterPlanner>(workspace);
  planner.clusters = clusters;
  planner.serving = serving;
  planner.kind = kind;
  return Trip.of(workspace).step(planner, work);
}

/** Shows an onlooker the search of the ports. */
export function revealPorts(workspace: Workspace): void {
  if (workspace.store !== Store.None && workspace.store !== Store.Hashed) return;
  workspace.describe(Store.Hashed, Metric.Natural);
  workspace.hashedNodes.begin(0);
  PortSearch.reveal(workspace.pending.nodes, workspace.hashedNodes);
}
