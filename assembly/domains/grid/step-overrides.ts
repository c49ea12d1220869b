import { allocate, create, destroy, exists, free } from '../../core/memory';
import { EdgeTable } from '../edge-table';
import { Direction, NO_DIRECTION } from './directions';

/**
 * Everything besides terrain that affects a grid's steps: extra costs of cells, thin walls, custom step costs and
 * teleports. Each of them is allocated when it is first used.
 */
@unmanaged
@final
export class StepOverrides {
  private cellCount: u32;
  private stride: i32;
  private diagonalLength: f64;
  private extras: usize;
  private extraCount: u32;
  /** For each cell, the set of directions that are blocked out of it. */
  private walls: usize;
  wallCount: u32;
  /** The steps between neighbours that have a custom cost. */
  customCosts: EdgeTable;
  teleports: EdgeTable;
  /** The number of thin walls and teleports that have no counterpart in the opposite direction. */
  oneWayCount: i32;
  private lowestRate: f64;
  private knowsLowestRate: bool;

  init(cellCount: u32, stride: i32, diagonalLength: f64): void {
    this.cellCount = cellCount;
    this.stride = stride;
    this.diagonalLength = diagonalLength;
    this.customCosts = create<EdgeTable>();
    this.teleports = create<EdgeTable>();
  }

  /** Whether any step costs something other than its terrain. */
  @inline get changesCosts(): bool {
    return (this.extraCount | this.customCosts.count | this.teleports.count) !== 0;
  }

  /** Whether any step between neighbours costs something other than its terrain. */
  @inline get changesStepCosts(): bool {
    return (this.extraCount | this.customCosts.count) !== 0;
  }

  /** Whether any cell has an extra cost or a thin wall. */
  @inline get affectsCells(): bool {
    return (this.extraCount | this.wallCount) !== 0;
  }

  @inline get hasExtraCosts(): bool {
    return this.extraCount !== 0;
  }

  @inline extraAt(cell: u32): f64 {
    return this.extraCount ? load<f64>(this.extras + (cell << 3)) : 0.0;
  }

  @inline wallsAt(cell: u32): u32 {
    return this.wallCount ? <u32>load<u8>(this.walls + cell) : 0;
  }

  /** What `setEdge` has set for a step: its custom cost, Infinity for a thin wall, or NaN for nothing. */
  edgeAt(from: u32, to: u32, direction: u32): f64 {
    if ((this.wallsAt(from) >> direction) & 1) return Infinity;
    const price = (direction === NO_DIRECTION ? this.teleports : this.customCosts).costOf(from, to);
    return price < Infinity ? price : NaN;
  }

  /** Returns false if nothing changed. */
  setExtra(cell: u32, cost: f64): bool {
    const old = this.extraAt(cell);
    if (cost === old) return false;
    if (!this.extras) this.extras = allocate((<u64>this.cellCount) << 3);
    store<f64>(this.extras + (cell << 3), cost);
    this.extraCount += <u32>(cost > 0) - <u32>(old > 0);
    return true;
  }

  /** NaN removes the override. `direction` is NO_DIRECTION for a teleport. Returns false if nothing changed. */
  setEdge(from: u32, to: u32, direction: u32, cost: f64): bool {
    const table = direction === NO_DIRECTION ? this.teleports : this.customCosts;
    const price = cost < Infinity ? cost : Infinity;
    const oldPrice = table.costOf(from, to);
    const isWall = direction !== NO_DIRECTION && cost === Infinity;
    const wasWall = <bool>((this.wallsAt(from) >> direction) & 1);
    if (price === oldPrice && isWall === wasWall) return false;
    if (isWall && !this.walls) this.walls = allocate(this.cellCount);
    table.set(from, to, price);
    if (direction === NO_DIRECTION) {
      this.countOneWay(oldPrice < Infinity, price < Infinity, table.find(to, from) !== 0);
      return true;
    }
    const length = this.lengthOf(from, to);
    if (oldPrice / length <= this.lowestRate && oldPrice < price) this.knowsLowestRate = false;
    this.lowestRate = min(this.lowestRate, price / length);
    if (isWall === wasWall) return true;
    this.countOneWay(wasWall, isWall, <bool>((this.wallsAt(to) >> Direction.opposite(direction)) & 1));
    store<u8>(this.walls + from, <u32>load<u8>(this.walls + from) ^ (1 << direction));
    this.wallCount += <u32>isWall - <u32>wasWall;
    return true;
  }

  /** Removes all overrides. It keeps their memory, so setting them again cannot run out of it. */
  clear(): void {
    if (this.extraCount) memory.fill(this.extras, 0, this.cellCount << 3);
    if (this.wallCount) memory.fill(this.walls, 0, this.cellCount);
    this.customCosts.clear();
    this.teleports.clear();
    this.extraCount = this.wallCount = this.oneWayCount = 0;
    this.knowsLowestRate = false;
  }

  /** The lowest cost per unit of length among the steps with a custom cost. */
  get minCostPerLength(): f64 {
    if (this.knowsLowestRate) return this.lowestRate;
    this.knowsLowestRate = true;
    this.lowestRate = Infinity;
    for (let index = this.customCosts.count; index; index--) {
      const edge = this.customCosts.at(index);
      this.lowestRate = min(this.lowestRate, edge.cost / this.lengthOf(edge.from, edge.to));
    }
    return this.lowestRate;
  }

  /** The length of the step between two neighbours. Any step across a seam counts as a diagonal, which only lowers its rate. */
  private lengthOf(from: u32, to: u32): f64 {
    const offset = abs(<i32>(to - from));
    return offset === 1 || offset === this.stride ? 1.0 : this.diagonalLength;
  }

  @inline private countOneWay(before: bool, after: bool, opposite: bool): void {
    this.oneWayCount += <i32>(after !== opposite) - <i32>(before !== opposite);
  }

  dispose(): void {
    if (!exists(this)) return;
    free(this.extras);
    free(this.walls);
    this.customCosts.dispose();
    this.teleports.dispose();
    destroy(this);
  }
}
