// Chooses a cluster's ports and links from its crossings. An entrance is a run of crossings that can replace each other. The
// choice depends on the entrance alone, so the clusters on its two sides agree.

import { INFINITY_BITS } from '../runtime/generated/constants.js';
import { Annotation, Crossing } from '../runtime/generated/enums.js';

/** An entrance this wide gets a link at each end, where paths around a wall pass. A narrower one gets a single link. */
const WIDE_ENTRANCE = 6;

/** A crossing that has been chosen. */
export interface Link {
  readonly inside: number;
  readonly outside: number;
  /** The bits of a 32-bit float, which compare as the costs do. It is Infinity for a link that only comes in. */
  readonly cost: number;
  /** For HAA*: the id of the capability that chose it, and a bit for each size that it serves. */
  readonly capability: number;
  readonly sizes: number;
}

function linkAt(words: Uint32Array, at: number, capability: number): Link {
  const flags = words[at + 3];
  const cost = flags & Crossing.ComesIn ? INFINITY_BITS : words[at + 2];
  return { inside: words[at], outside: words[at + 1], cost, capability, sizes: flags >> Crossing.SizesShift };
}

/** Returns the indexes of the crossings that become links, given the cost of each crossing of an entrance. */
function chooseCrossings(costs: readonly number[]): number[] {
  const last = costs.length - 1;
  let cheapest = 0;
  for (let index = 1; index <= last; index++) {
    const isNearerToMiddle = Math.abs(2 * index - last) < Math.abs(2 * cheapest - last);
    if (costs[index] < costs[cheapest] || (costs[index] === costs[cheapest] && isNearerToMiddle)) cheapest = index;
  }
  if (costs.length < WIDE_ENTRANCE) return [cheapest];
  return costs[cheapest] < Math.max(costs[0], costs[last]) ? [0, cheapest, last] : [0, last];
}

/** Chooses links from the crossings between `first` and `end`, and adds them to `links`. */
export function chooseLinks(words: Uint32Array, first: number, end: number, capability: number, links: Link[]): void {
  for (let at = first; at < end; ) {
    const entrance = at;
    const costs = [words[at + 2]];
    for (at += Crossing.Words; at < end && words[at + 3] & Crossing.ContinuesEntrance; at += Crossing.Words)
      costs.push(words[at + 2]);
    for (const index of chooseCrossings(costs))
      links.push(linkAt(words, entrance + index * Crossing.Words, capability));
  }
}

/** Returns the annotations for all the links between the same two nodes. Capabilities with the same sizes share one. */
function annotationsOf(links: readonly Link[]): number[] {
  const sizesByCapability: number[] = [];
  for (const { capability, sizes } of links) sizesByCapability[capability] |= sizes;
  const annotations: number[] = [];
  sizesByCapability.forEach((sizes, capability) => {
    const shared = annotations.findIndex((annotation) => (annotation & ((1 << Annotation.MaxSize) - 1)) === sizes);
    annotations[shared < 0 ? annotations.length : shared] |= sizes | (1 << (Annotation.MaxSize + capability));
  });
  return annotations;
}

/**
 * Returns the words of a cluster's ports and links: see assembly/algorithms/hpa/cluster.ts. Of several links between the same
 * two nodes, it keeps the cheapest. If the cluster `isAnnotated`, it stores their annotations in place of the cost.
 */
export function layOut(links: Link[], isAnnotated: boolean): Uint32Array {
  links.sort((a, b) => a.inside - b.inside || a.outside - b.outside || a.cost - b.cost);
  const ports: number[] = [];
  const linkStarts: number[] = [];
  const linkWords: number[] = [];
  for (let first = 0, end = 0; first < links.length; first = end) {
    const { inside, outside, cost } = links[first];
    while (end < links.length && links[end].inside === inside && links[end].outside === outside) end++;
    if (!first || links[first - 1].inside !== inside) {
      ports.push(inside);
      linkStarts.push(linkWords.length);
    }
    if (!isAnnotated) linkWords.push(outside, cost);
    else for (const annotation of annotationsOf(links.slice(first, end))) linkWords.push(outside, annotation);
  }
  const firstLink = 2 + 2 * ports.length;
  const words = new Uint32Array(firstLink + linkWords.length);
  words[0] = ports.length;
  ports.forEach((node, port) => {
    words[1 + port] = node;
    words[1 + ports.length + port] = firstLink + linkStarts[port];
  });
  words[firstLink - 1] = words.length;
  words.set(linkWords, firstLink);
  return words;
}
