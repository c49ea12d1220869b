// Fills the caches of all the clusters that lack some arcs. That is both the build of a mesh's hierarchy and its full repair.

import { exists } from '../../../core/memory';
import { Scratch } from '../../../search/scratch';
import { ClusterSearch } from './cluster-search';
import { MeshClusters } from './mesh-clusters';

/** Does about `work` units of work, and returns the progress from 0 to 1. All polygons must have been filed. */
export function fillCaches(clusters: MeshClusters, work: i32, scratch: Scratch): f64 {
  const root = clusters.tree.root;
  const search = ClusterSearch.create(scratch, clusters);
  let donePolys: u32 = 0;
  while (!root.isComplete) {
    let box = root;
    for (donePolys = 0; !exists(box.cluster); box = box.low.isComplete ? box.high : box.low)
      if (box.low.isComplete) donePolys += box.low.count;
    const cluster = box.cluster;
    const entrances = cluster.entrances;
    if (!cluster.isLaidOut) clusters.layOut(cluster, scratch);
    for (let offset = entrances.first; offset < entrances.end; offset += entrances.size) {
      if (entrances.at(offset).firstArc) continue;
      if (work <= 0) return <f64>donePolys / <f64>(root.count + 1);
      work -= search.fill(entrances.at(offset));
    }
    cluster.fit();
    box.isComplete = true;
    for (box = box.parent; exists(box); box = box.parent) box.isComplete = box.low.isComplete && box.high.isComplete;
  }
  return 1;
}
