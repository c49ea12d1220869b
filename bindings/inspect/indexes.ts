// Shows the contents of a planner's index, by decoding the words that it saves.

import { WayfastError } from '../errors.js';
import { plannerStateOf } from '../planner/lifecycle.js';
import { nodePlanningOf } from '../query/finder.js';
import { TABLE_HEADER_WORDS } from '../runtime/generated/constants.js';
import type { Planner } from '../types.js';

const HIERARCHY_HEADER_WORDS = 2;

/** The clusters of a hierarchy. */
export interface Clusters<P> {
  /** The side of the smallest clusters, in cells. The clusters of each level are four times as wide as those below. */
  readonly side: number;
  readonly levels: number;
  /** The steps by which a path may leave a cluster. */
  readonly entrances: { from: P; to: P }[];
}

/** Returns the saved words of an index without their layout version, or undefined while the planner is stale. */
function wordsOf(planner: Planner<unknown>, names: readonly string[]): Uint32Array | undefined {
  const { recipe, solver } = plannerStateOf(planner);
  if (!names.some((name) => recipe?.includes(`"${name}"`)))
    throw new WayfastError('UNSUPPORTED', `This needs a planner that was made with ${names.join(' or ')}`);
  return solver.stale ? undefined : solver.save?.().subarray(1);
}

/**
 * Returns the landmarks of a planner with `alt` or `altBest`. Each connected part of the map has its own. A stale
 * planner has none.
 *
 * @throws `UNSUPPORTED` if the planner has neither heuristic.
 */
export function landmarksOf<P>(planner: Planner<P>): P[] {
  const words = wordsOf(planner, ['alt', 'altBest']);
  if (!words) return [];
  const { view } = nodePlanningOf<P>(planner);
  const count: number = JSON.parse(plannerStateOf(planner).recipe).heuristic.landmarks;
  const [, , wordsPerNode, isSymmetric] = words;
  // Where costs differ by direction, the table has the distances both to and from each landmark.
  const columns = isSymmetric ? count : 2 * count;
  const landmarks: P[] = [];
  for (let node = 0; node < view.nodeCount; node++) {
    let zeros = 0;
    for (let column = 0; column < columns; column++)
      zeros += Number(!words[TABLE_HEADER_WORDS + node * wordsPerNode + column]);
    // A landmark has a distance of 0 in its own column. A wall has 0 in every column.
    if (zeros && (zeros < columns || (count === 1 && planner.connected(view.pointOf(node), view.pointOf(node)))))
      landmarks.push(view.pointOf(node));
  }
  return landmarks;
}

/**
 * Returns the clusters of a planner with `hpaStar` or `dhpaStar`, after making any pending repairs.
 *
 * @throws `UNSUPPORTED` if the planner has another algorithm.
 */
export function clustersOf<P>(planner: Planner<P>): Clusters<P> {
  const words = wordsOf(planner, ['hpaStar', 'dhpaStar']) ?? Uint32Array.of(0, 0);
  const { view } = nodePlanningOf<P>(planner);
  const [side, levels] = words;
  const entrances = new Map<number, { from: P; to: P }>();
  for (let at = HIERARCHY_HEADER_WORDS; at < words.length; at += 1 + words[at]) {
    // A cluster's words are its number of ports, their nodes, the offset of each port's links, and then a node and a
    // cost for each link.
    const cluster = words.subarray(at + 1);
    const [portCount] = cluster;
    for (let port = 1; port <= portCount; port++) {
      for (let link = cluster[portCount + port]; link < cluster[portCount + port + 1]; link += 2)
        entrances.set(cluster[port] * view.nodeCount + cluster[link], {
          from: view.pointOf(cluster[port]),
          to: view.pointOf(cluster[link]),
        });
    }
  }
  return { side, levels, entrances: [...entrances.values()] };
}
