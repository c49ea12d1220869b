// Dijkstra's algorithm over the whole of a uniform grid, without a priority queue.
//
// No step is shorter than 1, so nodes whose distances have the same whole part cannot improve each other and may be
// expanded in any order (Dinitz, 1978). No step is longer than 2, so three lists hold every open node.

import { List } from '../../core/list';
import { NO_DIRECTION, SOUTH_EAST } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Scratch } from '../../search/scratch';
import { SuccessorTable } from '../../search/successor-table';
import { FlowTable, roundCost, SPARE_BITS } from './flow-table';

/** A list entry is a cell shifted left by this many bits, plus the direction in which the flood entered it. */
const ARRIVAL_BITS: u32 = 4;
/** Up to this distance sums are exact. Beyond it the order of steps changes their last bits, so no order may be pruned. */
const EXACT_DISTANCE: i32 = (1 << (<i32>SPARE_BITS)) - 4;
/** Room is made for the successors of this many cells at a time. */
const BATCH: u32 = 256;

/** The goals must be open, and must already have the cost 0 in the table. */
export function floodUniform(layer: GridLayer, table: FlowTable, goals: List<u32>, scratch: Scratch): void {
  const grid = layer.grid;
  const moves = layer.moves;
  const straight = roundCost(layer.costs.of(layer.costs.cheapest));
  const diagonal = roundCost(layer.costs.of(layer.costs.cheapest) * grid.lengthOf(SOUTH_EAST));
  let current = scratch.list<u32>();
  let near = scratch.list<u32>();
  let far = scratch.list<u32>();
  for (let index: u32 = 0; index < goals.length; index++)
    current.push((goals.at(index) << ARRIVAL_BITS) | NO_DIRECTION);

  for (let distance = 0; current.length | near.length | far.length; distance++) {
    const isPruned = grid.diagonalLength === Math.SQRT2 && distance < EXACT_DISTANCE;
    const successors = SuccessorTable.of(grid.rule, isPruned);
    const farFrom = <f64>(distance + 2) * straight;
    for (let first: u32 = 0; first < current.length; first += BATCH) {
      near.reserve(near.length + BATCH * 8);
      far.reserve(far.length + BATCH * 8);
      let nearEnd = near.end;
      let farEnd = far.end;
      for (let index = first, end = min(first + BATCH, current.length); index < end; index++) {
        const cell = current.at(index) >> ARRIVAL_BITS;
        const arrival = current.at(index) & ((1 << ARRIVAL_BITS) - 1);
        const cost = table.costOfPath(cell);
        const lastStep = arrival < SOUTH_EAST ? straight : diagonal;
        // Skips the entry if a cheaper path to the cell has been found since it was added.
        if (arrival !== NO_DIRECTION && cost !== table.costOfPath(cell - grid.offset(arrival)) + lastStep) continue;
        for (let directions = successors.after(arrival, moves.maskAt(cell)); directions; directions &= directions - 1) {
          const direction = ctz(directions);
          const next = cell + grid.offset(direction);
          const nextCost = cost + (direction < SOUTH_EAST ? straight : diagonal);
          // Whether a step improves its cell is hard to predict. So its entry is written past the end of both lists, without a
          // branch, and at most one of them grows to include it.
          const growth = <u32>table.recordIfLower(next, nextCost) * sizeof<u32>();
          const nearGrowth = growth & -(<u32>(nextCost < farFrom));
          store<u32>(nearEnd, (next << ARRIVAL_BITS) | direction);
          store<u32>(farEnd, (next << ARRIVAL_BITS) | direction);
          nearEnd += nearGrowth;
          farEnd += growth - nearGrowth;
        }
      }
      near.end = nearEnd;
      far.end = farEnd;
    }
    const emptied = current;
    emptied.length = 0;
    current = near;
    near = far;
    far = emptied;
  }
}
