import type { Point } from 'wayfast';
import { CalendarQueue } from './queues.ts';
import { DX, DY, NO_DIRECTION, type TwinGrid, type TwinPath } from './twin-grid.ts';
import { TwinLanes } from './twin-lanes.ts';
import { TwinPatterns } from './twin-patterns.ts';

/** These have the same meaning as in assembly/algorithms/jps/weighted-jps.ts. */
const SWEEP_SLACK = 2;
const BORDER_SWEEP = 5;
const MAX_LANDINGS = 8;
const MAX_RINGS = 32;
const USUAL_RISE = 64;
/** A node's tag is its search's stamp, plus this flag, plus its direction of arrival. */
const CLOSED = 16;
const STAMP = 32;

/** Weighted jump point search over terrain, for one goal. */
export class WeightedJpsTwin {
  private readonly lanes: TwinLanes;
  private readonly patterns: TwinPatterns;
  /** Two views of 16 bytes for each cell: its cost, its parent and its tag. */
  private readonly costs: Float64Array;
  private readonly words: Int32Array;
  private readonly open: CalendarQueue;
  private readonly perLong: number;
  private readonly perShort: number;
  private readonly route: Int32Array;
  /** For each ring of cells round the goal, what a path from there pays at least above the cheapest terrain. */
  private readonly surcharges: Float64Array = new Float64Array(MAX_RINGS + 1);
  private readonly steps: Float64Array;
  private rings = 0;
  private stamp = 0;
  private goal = 0;
  private goalColumn = 0;
  private goalRow = 0;
  private longestScan = 0;
  private landings = 0;

  constructor(private readonly grid: TwinGrid) {
    const steps = grid.roundedSteps();
    const cheapest = 2 * grid.costs.indexOf(Math.min(...grid.costs));
    this.steps = steps;
    this.lanes = new TwinLanes(grid);
    this.patterns = new TwinPatterns(grid, steps);
    this.costs = new Float64Array(2 * grid.cellCount);
    this.words = new Int32Array(this.costs.buffer);
    this.route = new Int32Array(grid.cellCount);
    this.perLong = steps[cheapest];
    this.perShort = grid.isFourWay ? this.perLong : steps[cheapest + 1] - this.perLong;
    this.open = new CalendarQueue(USUAL_RISE * this.perLong);
    for (let cell = 0; cell < grid.cellCount; cell++)
      if (grid.terrain[cell] && this.patterns.bordersOtherCost(cell)) this.lanes.classify(cell, true);
  }

  findPath(from: Point, to: Point): TwinPath {
    const { grid, open, words, lanes } = this;
    this.goal = grid.cellOf(to);
    this.goalColumn = to.x + 1;
    this.goalRow = to.y + 1;
    this.stamp += STAMP;
    this.measureRings(Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) >> 3);
    this.patternAt(this.goal);
    lanes.classify(this.goal, true);
    open.begin(this.estimate(grid.cellOf(from)));
    this.offer(grid.cellOf(from), 0, 0, NO_DIRECTION);
    let expanded = 0;
    let cell = open.pop();
    for (; cell && cell !== this.goal; cell = open.pop()) {
      if (words[4 * cell + 3] & CLOSED) continue;
      words[4 * cell + 3] |= CLOSED;
      expanded++;
      this.expand(cell);
    }
    lanes.classify(this.goal, false);
    this.resolve(this.goal);
    return cell ? this.trace(expanded + 1) : { points: [], cost: Infinity, expanded };
  }

  private expand(cell: number): void {
    const { grid, patterns } = this;
    const pattern = this.patternAt(cell);
    const arrival = this.words[4 * cell + 3] & 15;
    const row = (cell / grid.stride) | 0;
    const column = cell - row * grid.stride;
    const length = (this.open.key / this.perLong) | 0;
    const allowed = grid.masks[cell] & (grid.isFourWay ? 15 : 255);
    this.longestScan = length + 64;
    for (
      let moves = arrival === NO_DIRECTION ? allowed : patterns.successors[8 * pattern + arrival];
      moves;
      moves &= moves - 1
    ) {
      const direction = 31 - Math.clz32(moves & -moves);
      if (direction < (grid.isFourWay ? 2 : 4)) {
        this.scan(cell, cell, this.costs[2 * cell], direction, this.lanes.positionOf(direction, column, row) + 1);
        continue;
      }
      const toRow = Math.imul(this.goalRow - row, DY[direction]);
      const toGoal = grid.isFourWay ? toRow : Math.min(toRow, Math.imul(this.goalColumn - column, DX[direction]));
      const maxSteps = patterns.isIrregular[pattern] ? BORDER_SWEEP : Math.max(toGoal, 0) + SWEEP_SLACK + (length >> 4);
      this.sweep(cell, column, row, direction, maxSteps);
    }
  }

  private patternAt(cell: number): number {
    return this.patterns.entries[cell] || this.resolve(cell);
  }

  /** Computes a cell's pattern. The bits of an irregular cell then become exact. */
  private resolve(cell: number): number {
    const { patterns, grid } = this;
    const pattern = patterns.entries[cell] || patterns.compute(cell);
    for (let direction = 0; direction < 4 && patterns.isIrregular[pattern]; direction++) {
      const moves = patterns.successors[8 * pattern + direction];
      const changesCost = grid.costs[grid.terrain[cell + grid.offsets[direction]]] !== grid.costs[grid.terrain[cell]];
      this.lanes.set(cell, direction, (changesCost ? moves : moves & ~(1 << direction)) !== 0, !moves);
    }
    return pattern;
  }

  /** `position` is that of the next cell in the lane. */
  private scan(parent: number, cell: number, cost: number, direction: number, position: number): void {
    const { bits } = this.lanes;
    const word = (position >> 5) << 1;
    const turns = bits[word + 1] >>> position;
    if (!((bits[word] >>> position) & ~turns & (turns - 1))) this.finishScan(parent, cell, cost, direction, position);
  }

  private finishScan(parent: number, cell: number, cost: number, direction: number, position: number): void {
    const { patterns } = this;
    const { bits } = this.lanes;
    const offset = this.grid.offsets[direction];
    const last = position + this.longestScan - 1;
    for (let at = position; ; ) {
      const word = (at >> 5) << 1;
      const stops = (bits[word] | bits[word + 1]) >>> at;
      if (!stops && (at | 31) < last) {
        at = (at | 31) + 1;
        continue;
      }
      at = stops ? Math.min(at + 31 - Math.clz32(stops & -stops), last + 1) : last + 1;
      if (at <= last && !((bits[word + 1] >>> at) & 1)) return;
      at = Math.min(at, last) + 1;
      cell = (cell + Math.imul(at - position, offset)) | 0;
      const pattern = this.patternAt(cell);
      const moves = patterns.successors[8 * pattern + direction];
      cost += (at - position) * patterns.costs[2 * pattern];
      position = at;
      if (moves & ~(1 << direction) || cell === this.goal || (moves && at > last)) break;
      if (!moves) return;
    }
    this.landings++;
    this.offer(cell, cost, parent, direction);
  }

  private sweep(parent: number, column: number, row: number, direction: number, maxSteps: number): void {
    const { lanes, patterns } = this;
    const dx = DX[direction];
    const first = dx < 0 ? 1 : 0;
    const second = dx ? 2 | (direction & 1) : 1;
    let firstPosition = lanes.positionOf(first, column, row) + 1;
    let secondPosition = lanes.positionOf(second, column, row) + 1;
    const firstStride = lanes.positionOf(first, column + dx, row + DY[direction]) + 1 - firstPosition;
    const secondStride = lanes.positionOf(second, column + dx, row + DY[direction]) + 1 - secondPosition;
    const forced = ~((1 << direction) | (1 << first) | (1 << second));
    const offset = this.grid.offsets[direction];
    let cost = this.costs[2 * parent];
    this.landings = 0;
    for (let cell = parent + offset; ; cell += offset) {
      const pattern = this.patternAt(cell);
      cost += patterns.costs[2 * pattern + (direction >> 2)];
      if (!this.isWorthSweeping(cell, cost, cost - patterns.costs[2 * pattern])) return;
      const moves = patterns.successors[8 * pattern + direction];
      if (moves & forced || cell === this.goal || !--maxSteps || this.landings >= MAX_LANDINGS) {
        this.offer(cell, cost, parent, direction);
        return;
      }
      this.record(cell, cost, parent, direction | CLOSED);
      firstPosition += firstStride;
      secondPosition += secondStride;
      if (moves & (1 << first)) this.scan(parent, cell, cost, first, firstPosition);
      if (moves & (1 << second)) this.scan(parent, cell, cost, second, secondPosition);
      if (!(moves & (1 << direction))) return;
    }
  }

  /** False if the cell has been reached as cheaply, or could be by a scan's step from a neighbour that costs `before`. */
  private isWorthSweeping(cell: number, cost: number, before: number): boolean {
    const { stride, isFourWay } = this.grid;
    if (!this.improves(cell, cost) || !this.improves(cell + 1, before) || !this.improves(cell - 1, before))
      return false;
    return isFourWay || (this.improves(cell + stride, before) && this.improves(cell - stride, before));
  }

  private improves(cell: number, cost: number): boolean {
    return this.words[4 * cell + 3] < this.stamp || cost < this.costs[2 * cell];
  }

  private record(cell: number, cost: number, parent: number, flags: number): void {
    this.costs[2 * cell] = cost;
    this.words[4 * cell + 2] = parent;
    this.words[4 * cell + 3] = this.stamp | flags;
  }

  private offer(cell: number, cost: number, parent: number, arrival: number): void {
    if (!this.improves(cell, cost)) return;
    this.record(cell, cost, parent, arrival);
    this.open.push(cost + this.estimate(cell), cell);
  }

  private estimate(cell: number): number {
    const row = (cell / this.grid.stride) | 0;
    const across = Math.abs(cell - row * this.grid.stride - this.goalColumn);
    const along = Math.abs(row - this.goalRow);
    const ring = Math.max(across, along);
    return ring * this.perLong + Math.min(across, along) * this.perShort + this.surcharges[Math.min(ring, this.rings)];
  }

  private measureRings(limit: number): void {
    const { stride, terrain } = this.grid;
    for (this.rings = 0; this.rings < Math.min(limit, MAX_RINGS); this.rings++) {
      const ring = this.rings;
      let lowest = Infinity;
      for (let dy = -ring; dy <= ring; dy++) {
        for (let dx = -ring; dx <= ring; dx += Math.abs(dy) === ring ? 1 : 2 * ring) {
          const cell = this.goal + dy * stride + dx;
          const isInside =
            this.goalColumn + dx >= 0 && this.goalColumn + dx < stride && cell >= 0 && cell < terrain.length;
          if (isInside) lowest = Math.min(lowest, this.steps[2 * terrain[cell]]);
        }
      }
      if (lowest === this.perLong) return;
      this.surcharges[ring + 1] = this.surcharges[ring] + lowest - this.perLong;
    }
  }

  /** Each jump is a sweep followed by a scan, so it is traced back straight until it is in line with its parent. */
  private trace(expanded: number): TwinPath {
    const { grid, route, words } = this;
    let length = 0;
    let cell = this.goal;
    route[length++] = cell;
    for (let parent = words[4 * cell + 2]; parent; parent = words[4 * cell + 2]) {
      const across = Math.abs((parent % grid.stride) - (cell % grid.stride));
      const along = Math.abs(((parent / grid.stride) | 0) - ((cell / grid.stride) | 0));
      const back = -grid.offsets[words[4 * cell + 3] & 15];
      const swept = grid.isFourWay ? along : Math.min(across, along);
      for (let left = grid.isFourWay ? across : Math.abs(across - along); left; left--) {
        cell += back;
        route[length++] = cell;
      }
      for (const offset = ((parent - cell) / swept) | 0; cell !== parent; route[length++] = cell) cell += offset;
    }
    return grid.pathAlong(route, length, expanded);
  }
}
