// The index of `contractionHierarchy` and `hubLabels` on any kind of map. A `Reduction` supplies what depends on the kind.

import { WayfastError } from '../errors.js';
import type { MapView } from '../query/map-view.js';
import { defineEngine, type Engine } from '../query/solver.js';
import type { SearchContext } from '../runtime/arena.js';
import { Status } from '../runtime/generated/enums.js';
import type { GraphContractionExports } from '../runtime/generated/graph-contraction.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { Index, Storage } from './index-design.js';

/** Layout 1 is that of the first `subgoalHierarchy`. */
const CONTRACTED_LAYOUT = 2;
/** `findCosts` fills buckets for this many goals at a time, which bounds their memory. */
const MAX_COLUMNS = 2048;

type Contracted = Pointer<'ContractedIndex'>;
type Matrix = Pointer<'CostMatrix'>;
type Search = Pointer<'ContractedSearch'>;
type Shared =
  `${'create' | 'init' | 'dispose'}${'Contracted' | 'Matrix'}` | `${'contracted' | 'label' | 'addLabel'}Words`;

/** What the module of each kind of map exports. `Reduced` is the pointer to its reduced graph. */
export interface ContractionExports<Reduced>
  extends Pick<GraphContractionExports, Shared | 'rankedNodes' | 'addColumn' | 'fillBuckets'> {
  buildContracted(index: Contracted, reduced: Reduced, work: number): number;
  openContracted(index: Contracted, reduced: Reduced): 0 | 1;
  contractedBytes(index: Contracted, reduced: Reduced): number;
  beginContracted(context: SearchContext, index: Contracted, reduced: Reduced, wantsPath: boolean): Search;
  stepContracted(search: Search, work: number): Status;
  connectColumn(matrix: Matrix, context: SearchContext, reduced: Reduced): void;
  fillRow(matrix: Matrix, context: SearchContext, reduced: Reduced): number;
}

/** How one kind of map becomes a reduced graph: see assembly/algorithms/ch/reduced-graph.ts. */
export interface Reduction<Reduced = unknown> {
  /** Prefer `directExportsOf`: the functions are always called through this object. */
  readonly wasm: ContractionExports<Reduced>;
  /** The algorithm that the error message suggests when the index would be too large. */
  readonly alternative: string;
  /** Whether the map can be reduced in its current state. By default it can. */
  fits?(): boolean;
  /** Whether only the path itself gives the exact cost that `findPath` reports. */
  needsPathForCost?(): boolean;
  /** Estimates the size of the reduced graph and its hierarchy in bytes, without labels. */
  estimate(): number;
  /** Creates a reduced graph that lasts as long as `lifetime`. Its vertices are still to be found. */
  create(lifetime: Lifetime): Reduced;
  /** Loads words of an earlier layout into the index, in place of `openContracted`. Returns false if they are malformed. */
  openEarlier?(index: Contracted, reduced: Reduced, layout: number, words: Uint32Array): boolean;
}

export class ContractedIndex<Reduced = unknown> implements Index {
  readonly engine: Engine;
  /** Finds only the cost, and leaves the context's path as it is, unless the reduction needs that for the cost. */
  readonly costEngine: Engine;
  readonly storage: Storage;
  private readonly wasm: ContractionExports<Reduced>;
  private readonly reduced: Reduced;
  private readonly pointer: Contracted;

  /** With `labelBytes` of 0 there are no labels. */
  constructor(
    private readonly view: MapView<unknown>,
    lifetime: Lifetime,
    reduction: Reduction<Reduced>,
    labelBytes: number,
  ) {
    const { wasm } = reduction;
    const { arena } = view;
    const reduced = reduction.create(lifetime);
    const index = lifetime.own(wasm.createContracted(), (own) => wasm.disposeContracted(own));
    wasm.initContracted(index, labelBytes);
    this.wasm = wasm;
    this.reduced = reduced;
    this.pointer = index;
    const step = (search: Search, work: number): Status => wasm.stepContracted(search, work);
    this.engine = defineEngine({
      begin: (context) => wasm.beginContracted(context, index, reduced, true),
      step,
      // A mesh makes the points of its path while it measures it.
      setsCost: view.kind !== 'mesh',
      mapNodes: wasm.rankedNodes(index),
    });
    const costEngine = defineEngine({
      begin: (context) => wasm.beginContracted(context, index, reduced, false),
      step,
      measureLegs() {},
      fallback: view.plainSolver,
    });
    this.costEngine = reduction.needsPathForCost?.() ? this.engine : costEngine;
    // The words are the length of the hierarchy's, those, and then the labels'.
    this.storage = {
      layout: CONTRACTED_LAYOUT,
      read: () => this.readWords(),
      open(words) {
        if (!(words[0] < words.length)) return false;
        arena.writeList(wasm.contractedWords(index), words.subarray(1, 1 + words[0]));
        arena.writeList(wasm.addLabelWords(index), words.subarray(1 + words[0]));
        return wasm.openContracted(index, reduced) === 1;
      },
      openEarlier: (layout, words) => reduction.openEarlier?.(index, reduced, layout, words) ?? false,
    };
  }

  readonly build = (work: number): number => {
    const progress = this.wasm.buildContracted(this.pointer, this.reduced, work);
    if (progress >= 0) return progress;
    throw new WayfastError('LIMIT_EXCEEDED', 'A contraction hierarchy must have fewer than 2 ** 24 - 1 vertices');
  };

  bytes(): number {
    return this.wasm.contractedBytes(this.pointer, this.reduced);
  }

  findCosts(from: unknown[], to: unknown[]): Float64Array {
    const { wasm } = this;
    const costs = new Float64Array(from.length * to.length).fill(Infinity);
    for (let first = 0; first < to.length && from.length; first += MAX_COLUMNS) {
      const matrix = wasm.createMatrix();
      try {
        const goals = to.slice(first, first + MAX_COLUMNS);
        wasm.initMatrix(matrix, this.pointer);
        this.fillColumns(matrix, goals);
        for (const [row, start] of from.entries()) this.fillRow(matrix, start, goals, costs, row * to.length + first);
      } finally {
        wasm.disposeMatrix(matrix);
      }
    }
    return costs;
  }

  private readWords(): Uint32Array {
    const { wasm, pointer } = this;
    const { arena } = this.view;
    const lists = [wasm.contractedWords(pointer)];
    while (wasm.labelWords(pointer, lists.length - 1)) lists.push(wasm.labelWords(pointer, lists.length - 1));
    const lengths = lists.map((list) => arena.core.listLength(list));
    const all = new Uint32Array(lengths.reduce((sum, length) => sum + length, 1));
    all[0] = lengths[0];
    let offset = 1;
    for (const [index, list] of lists.entries()) {
      arena.readWords(arena.core.listData(list), lengths[index], (words, first, end) =>
        all.set(words.subarray(first, end), offset),
      );
      offset += lengths[index];
    }
    return all;
  }

  private fillColumns(matrix: Matrix, goals: unknown[]): void {
    const { view, wasm } = this;
    for (const [column, goal] of goals.entries()) {
      wasm.addColumn(matrix, view.kind === 'mesh' ? column : (goal as number));
      if (this.setQuery(goal, [goal])) wasm.connectColumn(matrix, view.arena.context, this.reduced);
    }
    wasm.fillBuckets(matrix);
  }

  private fillRow(matrix: Matrix, start: unknown, goals: unknown[], costs: Float64Array, offset: number): void {
    const { arena, kind } = this.view;
    // A row needs its goals only for direct ways, which a graph does not have.
    if (!this.setQuery(start, kind === 'graph' ? [start] : goals)) return;
    const row = this.wasm.fillRow(matrix, arena.context, this.reduced);
    arena.readDoubles(row, goals.length, (numbers, first, end) => costs.set(numbers.subarray(first, end), offset));
  }

  private setQuery(start: unknown, goals: unknown[]): boolean {
    const { view } = this;
    return view.setQuery(view.arena.context, start, goals, 0, Infinity, this.engine) === Status.Running;
  }
}
