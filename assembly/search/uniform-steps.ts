import { List } from '../core/list';
import { Direction, NO_DIRECTION } from '../domains/grid/directions';
import { Grid } from '../domains/grid/grid';
import { GridLayer } from '../domains/grid/grid-layer';
import { GridMoves } from '../domains/grid/grid-moves';
import { CompactNodes } from './compact-nodes';
import { SuccessorTable } from './successor-table';

/** 3363 / 2378 is within 5 parts in 100 million of the square root of two, and sums of integers tie exactly. */
export const STRAIGHT_UNITS: u32 = 2378;
export const DIAGONAL_UNITS: u32 = 3363;

/** The expander for a grid whose walkable cells all cost the same: single steps, at integer costs. */
@unmanaged
@final
export class UniformSteps {
  private moves: GridMoves;
  private grid: Grid;
  private successors: SuccessorTable;
  diagonalUnits: u32;

  /** Pass `pruned` only if nodes are expanded at their optimal cost. Otherwise pruning can lose the shortest path. */
  init(layer: GridLayer, pruned: bool): void {
    this.moves = layer.moves;
    this.grid = layer.grid;
    // This gives DIAGONAL_UNITS, STRAIGHT_UNITS on hexes, and one unit more than that with `diagonalCost: 1`.
    this.diagonalUnits = <u32>ceil(layer.grid.searchDiagonal * <f64>STRAIGHT_UNITS);
    this.successors = SuccessorTable.of(layer.grid.rule, pruned);
  }

  @inline get nodeCount(): u32 {
    return this.grid.cellCount;
  }

  @inline expand<Search>(search: Search, cell: u32): void {
    const cost = search.nodes.costAt(cell);
    let moves = this.successors.after(search.nodes.arrivalAt(cell), this.moves.maskAt(cell));
    for (; moves; moves &= moves - 1) {
      const direction = ctz(moves);
      const step = STRAIGHT_UNITS + (direction >> 2) * (this.diagonalUnits - STRAIGHT_UNITS);
      search.offer(cell + this.grid.offset(direction), cost + <i64>step, cell, direction);
    }
  }

  trace(nodes: CompactNodes, cell: u32, path: List<u32>): void {
    path.push(cell);
    for (let arrival = nodes.arrivalAt(cell); arrival !== NO_DIRECTION; arrival = nodes.arrivalAt(cell)) {
      cell += this.grid.offset(Direction.opposite(arrival));
      path.push(cell);
    }
  }
}
