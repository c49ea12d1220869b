// Decides which cells are subgoals. A cell is plain, and no subgoal, if no shortest path needs to turn at it:
//
// - The steps in its 3 x 3 neighbourhood cost what they would on one terrain, and it is not the end of a teleport or at a seam.
// - Each step in that neighbourhood can be taken both ways.
// - Two steps through it that turn by one heading can be taken in the other order. If they turn by more, there is a shorter way.
//
// On a uniform grid without corner cutting, that leaves the cells at the convex corners of walls as the subgoals.
// A jump (subgoal-jumps.ts) stops at a subgoal unless the last rule fails only for other arrivals, or for turns from a sweep
// onto its lines. The goal of a query uses the same jumps backwards. So a jump also stops beside a one-way step, which could
// otherwise count as a way round the cell, or as the way on from a stop that makes another jump needless.
//
// The answer must depend only on what a map's fingerprint covers, since a saved index does not list its subgoals.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { ENTERING, LEAVING } from '../../domains/edge-table';
import { ALL_MOVES, NO_DIRECTION } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Headings, PATTERN_COUNT } from './headings';

/** A verdict on a subgoal has this bit, and below it a bit for each heading in which a jump stops there. On a plain cell it is 0. */
const SUBGOAL: u32 = 1 << 8;
const STOPS_ALL: u32 = SUBGOAL | 0xff;
const UNKNOWN: u32 = 0xffff;

@unmanaged
@final
export class SubgoalTest {
  private layer: GridLayer;
  private headings: Headings;
  /** The verdict for each pattern of open cells. It holds wherever there are no thin walls. */
  private verdicts: List<u16>;

  static create(scope: AllocationScope, layer: GridLayer, headings: Headings): SubgoalTest {
    const test = scope.make<SubgoalTest>();
    test.layer = layer;
    test.headings = headings;
    test.verdicts = scope.list<u16>(PATTERN_COUNT);
    test.verdicts.fill(<u16>UNKNOWN);
    layer.costs.updateRange(layer.grid);
    return test;
  }

  /** Returns the verdict on an open cell. */
  @inline verdictOn(cell: u32): u32 {
    const layer = this.layer;
    const overrides = layer.grid.overrides;
    if (!layer.costs.areEqual && this.bordersOtherCost(cell)) return STOPS_ALL;
    if (overrides.changesCosts && this.isNearCustomCost(cell)) return STOPS_ALL;
    if (overrides.wallCount) {
      if (this.isInOpenGround(cell)) return 0;
      return this.isNearOneWayStep(cell) ? STOPS_ALL : this.testTurns(cell);
    }
    const pattern = this.headings.patternAt(layer.moves, cell);
    if (<u32>this.verdicts.at(pattern) === UNKNOWN) this.verdicts.set(pattern, <u16>this.testTurns(cell));
    return this.verdicts.at(pattern);
  }

  private bordersOtherCost(cell: u32): bool {
    const layer = this.layer;
    const grid = layer.grid;
    const cost = layer.costs.of(grid.terrain.at(cell));
    for (let around = grid.isHexagonal ? grid.directionsAt(cell) : ALL_MOVES; around; around &= around - 1) {
      const other = cell + grid.offset(ctz(around));
      if (layer.costs.of(grid.terrain.at(other)) !== cost && layer.isOpen(other)) return true;
    }
    return false;
  }

  private isNearCustomCost(cell: u32): bool {
    const grid = this.layer.grid;
    const overrides = grid.overrides;
    if (overrides.teleports.first(cell, LEAVING) | overrides.teleports.first(cell, ENTERING)) return true;
    for (let direction: u32 = 0; direction <= NO_DIRECTION && overrides.changesStepCosts; direction++) {
      const other = direction === NO_DIRECTION ? cell : cell + grid.offset(direction);
      if (!this.layer.isOpen(other)) continue;
      if (overrides.extraAt(other) > 0 || overrides.customCosts.first(other, LEAVING)) return true;
    }
    return false;
  }

  /** Whether the cell and its neighbours have all their moves. */
  private isInOpenGround(cell: u32): bool {
    const grid = this.layer.grid;
    for (let direction: u32 = 0; direction <= NO_DIRECTION; direction++) {
      const other = direction === NO_DIRECTION ? cell : cell + grid.offset(direction);
      if (!this.layer.isOpen(other) || this.layer.movesAt(other) !== grid.directionsAt(other)) return false;
    }
    return true;
  }

  /** Whether the cell or a neighbour is an end of a step that can be taken only one way. */
  private isNearOneWayStep(cell: u32): bool {
    const layer = this.layer;
    for (let direction: u32 = 0; direction <= NO_DIRECTION && !layer.isSymmetric; direction++) {
      const other = direction === NO_DIRECTION ? cell : cell + layer.grid.offset(direction);
      if (layer.isOpen(other) && layer.movesInto(other) !== layer.movesAt(other)) return true;
    }
    return false;
  }

  /** The steps around the cell must go both ways. */
  private testTurns(cell: u32): u32 {
    const headings = this.headings;
    let verdict: u32 = 0;
    for (let back: u32 = 0; back < headings.count; back++) {
      const arrival = headings.opposite(back);
      for (let out: u32 = 0; out < headings.count && this.canStep(cell, back); out++) {
        if (!this.canStep(cell, out) || this.canBypass(headings.next(cell, back), arrival, out)) continue;
        const leavesSweep = (arrival & 1) !== 0 && (out === arrival - 1 || out === headings.turned(arrival, 1));
        verdict |= SUBGOAL | ((<u32>!leavesSweep) << arrival);
      }
    }
    return verdict;
  }

  /** Whether two steps from a cell go straight on, or can be replaced by others that are no longer. */
  private canBypass(from: u32, first: u32, second: u32): bool {
    const headings = this.headings;
    const count = headings.count;
    const forwards = headings.turned(second, count - first);
    const turn = min(forwards, count - forwards);
    if (turn === 0 || turn === count >> 1) return true;
    if (turn === 1) return this.canTake(from, second, first);
    const isFirstDiagonal = count === 8 && (first & 1) !== 0;
    const towards: u32 = turn === 3 && !isFirstDiagonal ? 2 : 1;
    const direct = headings.turned(first, turn === forwards ? towards : count - towards);
    return turn === 2 && isFirstDiagonal ? this.canTake(from, direct, direct) : this.canStep(from, direct);
  }

  private canTake(from: u32, first: u32, second: u32): bool {
    return this.canStep(from, first) && this.canStep(this.headings.next(from, first), second);
  }

  private canStep(cell: u32, heading: u32): bool {
    return <bool>((this.layer.maskAt(cell) >> this.headings.directionAt(cell, heading)) & 1);
  }
}
