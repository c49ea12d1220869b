// Reads a mesh's path out of Wasm. Each point there is a few doubles: its coordinates, and then the id of the link that starts at it, or 0.

import type { LinkReader } from '../../query/map-view.js';
import type { PathLink } from '../../types.js';

const doubleViews: WeakMap<Uint32Array, Float64Array> = /* @__PURE__ */ new WeakMap();

/** The same memory as doubles. */
export function doublesOf(words: Uint32Array): Float64Array {
  let doubles = doubleViews.get(words);
  if (!doubles) {
    doubles = new Float64Array(words.buffer, words.byteOffset, words.length >>> 1);
    doubleViews.set(words, doubles);
  }
  return doubles;
}

export function createLinkReader(wordsPerPoint: number): LinkReader {
  return (words, first, end) => {
    const doubles = doublesOf(words);
    let links: PathLink[] | undefined;
    for (let index = 0, next = first + wordsPerPoint; next <= end; index++, next += wordsPerPoint) {
      const id = doubles[(next >>> 1) - 1];
      if (!id) continue;
      links ??= [];
      links.push({ index, id });
    }
    return links;
  };
}
