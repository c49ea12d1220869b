// What an algorithm with an index must provide. `IndexedSolver` handles building, edits, saving and the fallback.

import type { Engine, PartialRefiner, Solver } from '../query/solver.js';
import type { Arena } from '../runtime/arena.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';

/** Does about `work` units of work, and returns the progress from 0 to 1. */
export type Advance = (work: number) => number;

export interface Index {
  readonly build: Advance;
  bytes(): number;
  /** Answers simple queries. If it ends with `Status.GaveUp`, the fallback answers instead. */
  readonly engine: Engine;
  firstStep?(start: number, goal: number): number | undefined;
  refiner?: PartialRefiner;
  /**
   * Processes the edits since the last call, and returns whether the index is still valid. By default any edit makes it
   * stale.
   */
  follow?(): boolean;
  /** For an index that stays valid under some edits: whether it is valid after being restored on an edited map. */
  recheck?(): boolean;
  /** Set permanently if memory ran out during a repair that cannot be resumed. */
  isBroken?: boolean;
  /** For an index that delays repairs until a search needs them: starts all pending repairs. */
  startRepair?(): Advance;
  /** Omit it for an index that is quick to build. Such an index is rebuilt instead of being saved. */
  readonly storage?: Storage;
}

export interface Storage {
  /** The version of the saved layout. It is saved as the first word. */
  readonly layout: number;
  read(): Uint32Array;
  /** Is called instead of a build. It validates the loaded words and derives the rest of the index from them. */
  open(words: Uint32Array): boolean;
  /** The same for words of another layout. By default they are refused. */
  openEarlier?(layout: number, words: Uint32Array): boolean;
}

/** The storage of an index whose saved data is a single list in Wasm. */
export function listStorage(arena: Arena, layout: number, list: Pointer<'List'>, open: () => 0 | 1): Storage {
  return {
    layout,
    read: () => arena.copyList(list),
    open(words) {
      arena.writeList(list, words);
      return open() === 1;
    },
  };
}

export function joinWords(parts: readonly ArrayLike<number>[]): Uint32Array {
  const all = new Uint32Array(parts.reduce((length, part) => length + part.length, 0));
  let length = 0;
  for (const part of parts) {
    all.set(part, length);
    length += part.length;
  }
  return all;
}

export interface IndexDesign {
  readonly name: string;
  /** Whether the algorithm can handle the map in its current state. By default it can. */
  fits?(): boolean;
  /** Estimates the index's size in bytes, before anything is built. */
  estimate(): number;
  /** The algorithm that the error message suggests when the index would be too large. */
  readonly alternative: string;
  /** Creates an empty index that lasts as long as `lifetime`. `saved` holds the unvalidated words that it will load. */
  create(lifetime: Lifetime, saved?: Uint32Array): Index;
  /** Set if `follow` repairs the index, even for edits that were made during its build. */
  readonly repairsItself?: boolean;
  /**
   * For an index that can be built in parallel: builds the words of one part, and joins all parts into a loadable
   * index.
   */
  readonly parts?: {
    build(lifetime: Lifetime, part: number, parts: number): Uint32Array;
    join(parts: readonly Uint32Array[]): Uint32Array;
  };
  /** Answers the queries that the index cannot. Its paths must be of the same kind. The default is plain A*. */
  readonly fallback?: Solver;
  readonly isInexact?: boolean;
}
