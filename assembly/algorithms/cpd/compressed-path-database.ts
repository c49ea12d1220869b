// A compressed path database: for every start, the first move of a cheapest path to every goal. Finding a path takes one
// lookup for each step, and no search.
//
// Guarantee: a cheapest path. Needs: nothing.
// Papers: Botea (2011); Strasser, Harabor and Botea, "Fast First-Move Queries through Run-Length Encoding" (2014);
// Chiari, Zhao, Botea, Gerevini, Harabor, Saetti, Salvetti and Stuckey (2019) for the heuristic move.
// Departures: only uniform grids of squares have the heuristic move, which is read from a table by the goal's octant.
//
// Nodes are ranked so that neighbours mostly follow each other. A start's row is a list of runs of goal ranks that share
// a first move. A run is one word: its first rank in the high bits, and a symbol for the move in the low bits.
//
// The saved words are a `DatabaseHeader`, and then a row for each node in order of rank. A row holds:
//   the node
//   its head: the number of runs, shifted like a rank
//   the runs
//   unless the grid is uniform, the number of the node's successors, and then those successors

import { List } from '../../core/list';
import { create, destroy } from '../../core/memory';
import { Domain } from '../../domains/domain';
import { NO_DIRECTION } from '../../domains/grid/directions';
import { HeuristicMoves } from '../../heuristics/heuristic-moves';

// The two special symbols. Any other symbol is a direction plus one, or the index of a successor plus one.
export const NO_MOVE: u32 = 0;
export const HEURISTIC_MOVE: u32 = NO_DIRECTION + 1;
export const GRID_SYMBOL_BITS: u32 = 4;
export const DATABASE_HEADER_WORDS: u32 = 2; // Shared with TypeScript.
/** A lookup compares this many runs at once, after a binary search has narrowed the row down to them. */
const RUNS_COMPARED: u32 = 16;

/** A view of the first saved words. */
@unmanaged
@final
export class DatabaseHeader {
  /** Always 0. It serves every blocked node as the head of a row with no runs. */
  emptyRow: u32;
  symbolBits: u32;
}

@unmanaged
@final
export class PathDatabase {
  domain: Domain;
  isUniform: bool;
  words: List<u32>;
  heuristicMoves: HeuristicMoves;
  /** A copy of the header's, for quick lookups. */
  private symbolBits: u32;
  /** For each node, the largest word that a run starting at its rank can be. Ranks start at 1. */
  private keys: List<u32>;
  /** For each node, the index in `words` of the head of its row. */
  private rows: List<u32>;

  init(domain: Domain): void {
    this.domain = domain;
    this.isUniform = domain.isUniformSquares;
    this.words = create<List<u32>>();
    this.keys = create<List<u32>>();
    this.rows = create<List<u32>>();
    if (this.isUniform) this.heuristicMoves = HeuristicMoves.create(domain.layer);
  }

  /** Valid until `words` grows. */
  @inline get header(): DatabaseHeader {
    return changetype<DatabaseHeader>(this.words.data);
  }

  get bytes(): f64 {
    return 4 * <f64>(this.words.length + this.keys.length + this.rows.length);
  }

  /** Finds the rows in the saved words. Returns false if they are malformed. */
  open(): bool {
    const domain = this.domain;
    const words = this.words;
    if (words.length < DATABASE_HEADER_WORDS || this.header.emptyRow) return false;
    const bits = this.header.symbolBits;
    const count = domain.countOpen();
    if (this.isUniform ? bits !== GRID_SYMBOL_BITS : bits >= clz(count + 1)) return false;
    this.symbolBits = bits;
    this.keys.resize(domain.nodeCount);
    this.rows.resize(domain.nodeCount);
    words.fit(RUNS_COMPARED);
    let index = DATABASE_HEADER_WORDS;
    for (let rank: u32 = 1; rank <= count; rank++) {
      if (index + 2 > words.length) return false;
      const node = words.at(index);
      if (node >= domain.nodeCount || !domain.isOpen(node) || this.rows.at(node)) return false;
      this.keys.set(node, ((rank + 1) << bits) - 1);
      this.rows.set(node, index + 1);
      index = this.checkRow(node);
      if (!index) return false;
    }
    return index === words.length;
  }

  /** Returns the node after `start` on a cheapest path, or `goal` if the two are the same. Returns -1 if there is no path. */
  firstStep(start: u32, goal: u32): i32 {
    if (start === goal) return this.rows.at(start) ? start : -1;
    const symbol = this.symbolAt(start, this.keys.at(goal));
    if (symbol === NO_MOVE) return -1;
    if (!this.isUniform) return this.words.at(this.successorsOf(start) + symbol);
    const grid = this.domain.layer.grid;
    const direction = this.directionOf(
      symbol,
      start,
      grid.columnOf(goal) - grid.columnOf(start),
      grid.rowOf(goal) - grid.rowOf(start),
    );
    return this.domain.layer.maskAt(start) & (1 << direction) ? start + grid.offset(direction) : -1;
  }

  /** Returns the key by which a goal is looked up in a row. */
  @inline keyOf(goal: u32): u32 {
    return this.keys.at(goal);
  }

  /** On a uniform grid, returns the direction that a symbol stands for. (dx, dy) is the offset from the cell to the goal. */
  @inline directionOf(symbol: u32, cell: u32, dx: i32, dy: i32): u32 {
    return select<u32>(
      this.heuristicMoves.towards(dx, dy, this.domain.layer.maskAt(cell)),
      symbol - 1,
      symbol === HEURISTIC_MOVE,
    );
  }

  /** Returns the symbol of a node's first move to a goal. A goal ranked before the first run finds the head: NO_MOVE. */
  @inline symbolAt(node: u32, key: u32): u32 {
    let before = this.words.data + (this.rows.at(node) << 2);
    let count = load<u32>(before) >> this.symbolBits;
    while (count > RUNS_COMPARED) {
      const half = count >> 1;
      before += (half << 2) & -(<u32>(load<u32>(before + (half << 2)) <= key));
      count -= half;
    }
    const keys = i32x4.splat(key);
    const low = i16x8.narrow_i32x4_s(i32x4.gt_s(v128.load(before, 4), keys), i32x4.gt_s(v128.load(before, 20), keys));
    const high = i16x8.narrow_i32x4_s(i32x4.gt_s(v128.load(before, 36), keys), i32x4.gt_s(v128.load(before, 52), keys));
    const passed = ctz(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) | (1 << count));
    return load<u32>(before + (passed << 2)) & ((1 << this.symbolBits) - 1);
  }

  /** Returns the index in `words` of the number of a node's successors. The successors follow it. */
  @inline private successorsOf(node: u32): u32 {
    return this.rows.at(node) + 1 + (this.words.at(this.rows.at(node)) >> this.symbolBits);
  }

  /** Returns where the next row starts, or 0 if this one is malformed. A uniform grid's symbols are checked when used. */
  private checkRow(node: u32): u32 {
    const words = this.words;
    const symbolMask: u32 = (1 << this.symbolBits) - 1;
    const head = this.rows.at(node);
    if (words.at(head) & symbolMask || words.at(head) >> this.symbolBits >= words.length - head) return 0;
    const end = this.successorsOf(node);
    if (this.isUniform) return end;
    if (end === words.length || words.at(end) >= words.length - end) return 0;
    for (let index = head + 1; index < end; index++) if ((words.at(index) & symbolMask) > words.at(end)) return 0;
    for (let index = end + words.at(end); index > end; index--) {
      if (words.at(index) >= this.rows.length || this.domain.stepCost(node, words.at(index)) === Infinity) return 0;
    }
    return end + words.at(end) + 1;
  }

  dispose(): void {
    this.words.dispose();
    this.keys.dispose();
    this.rows.dispose();
    destroy(this.heuristicMoves);
    destroy(this);
  }
}
