// The sharp turns at the cells of a grid. Two headings make a sharp turn at a cell if the neighbours that they lead to have a
// cheaper way between them than through the cell, in both directions. Only ways along the ring of neighbours are tried.

import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { destroy, exists } from '../../core/memory';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Headings, PATTERN_COUNT } from './headings';
import { SharpTurns } from './sharp-turns';

/** A way must cost less than this share of another to be cheaper for certain. */
const CERTAINLY_LESS: f64 = 1 - 1.0e-9;
const MAX_HEADINGS: u32 = 8;

@unmanaged
@final
export class GridTurns {
  private layer: GridLayer;
  private headings: Headings;
  /** The different tables, and for the bans of each its position in that list. */
  private tables: List<SharpTurns>;
  private positions: KeyTable;
  /** On a grid with even costs: the table for each pattern of open cells, once it is known. */
  private byPattern: List<SharpTurns>;
  /** The cost between each two neighbours of the cell that is being looked at, by their headings. */
  private ways: List<f64>;
  /** The cost of the step from each neighbour into that cell, and of the step back. */
  private inward: List<f64>;
  private outward: List<f64>;

  static create(scope: AllocationScope, layer: GridLayer, headings: Headings): GridTurns {
    const turns = scope.make<GridTurns>();
    turns.layer = layer;
    turns.headings = headings;
    turns.tables = scope.list<SharpTurns>();
    turns.positions = KeyTable.create(scope);
    turns.byPattern = scope.list<SharpTurns>(layer.hasEvenCosts ? PATTERN_COUNT : 0);
    turns.ways = scope.list<f64>(MAX_HEADINGS * MAX_HEADINGS);
    turns.inward = scope.list<f64>(MAX_HEADINGS);
    turns.outward = scope.list<f64>(MAX_HEADINGS);
    return turns;
  }

  get bytes(): f64 {
    return <f64>this.tables.length * <f64>SharpTurns.BYTES;
  }

  at(cell: u32): SharpTurns {
    if (!this.byPattern.length) return this.tableOf(this.findBans(cell));
    const pattern = this.headings.patternAt(this.layer.moves, cell);
    if (!exists(this.byPattern.at(pattern))) this.byPattern.set(pattern, this.tableOf(this.findBans(cell)));
    return this.byPattern.at(pattern);
  }

  private tableOf(bans: u64): SharpTurns {
    const entry = this.positions.entryOf(bans);
    if (!this.positions.at(entry)) {
      this.tables.reserve(this.tables.length + 1);
      this.tables.push(SharpTurns.create(bans));
      this.positions.set(entry, this.tables.length);
    }
    return this.tables.at(this.positions.at(entry) - 1);
  }

  private findBans(cell: u32): u64 {
    const count = this.headings.count;
    let bans: u64 = 0;
    this.readSteps(cell);
    this.findWays();
    for (let one: u32 = 0; one < count; one++) {
      for (let other: u32 = 0; other < count; other++) {
        const isSharp = this.hasCheaperWay(one, other) && this.hasCheaperWay(other, one);
        bans |= (<u64>isSharp) << (<u64>((one << 3) + other));
      }
    }
    return bans;
  }

  @inline private hasCheaperWay(from: u32, to: u32): bool {
    const through = this.inward.at(from) + this.outward.at(to);
    return through === Infinity || this.ways.at(from * MAX_HEADINGS + to) < through * CERTAINLY_LESS;
  }

  private readSteps(cell: u32): void {
    const headings = this.headings;
    this.ways.fill(Infinity);
    for (let from: u32 = 0; from < headings.count; from++) {
      const neighbour = headings.next(cell, from);
      this.outward.set(from, this.costOfStep(cell, from));
      this.inward.set(from, this.costOfStep(neighbour, headings.opposite(from)));
      this.ways.set(from * MAX_HEADINGS + from, 0);
      for (let heading: u32 = 0; heading < headings.count && this.layer.maskAt(neighbour); heading++) {
        const to = this.headingTo(cell, headings.next(neighbour, heading));
        if (to < headings.count) this.ways.set(from * MAX_HEADINGS + to, this.costOfStep(neighbour, heading));
      }
    }
  }

  /** The Floyd-Warshall algorithm. */
  private findWays(): void {
    const count = this.headings.count;
    const ways = this.ways;
    for (let via: u32 = 0; via < count; via++) {
      for (let from: u32 = 0; from < count; from++) {
        const first = ways.at(from * MAX_HEADINGS + via);
        for (let to: u32 = 0; to < count && first < Infinity; to++) {
          const cost = first + ways.at(via * MAX_HEADINGS + to);
          if (cost < ways.at(from * MAX_HEADINGS + to)) ways.set(from * MAX_HEADINGS + to, cost);
        }
      }
    }
  }

  /** Returns the number of headings if the cells are not neighbours. */
  private headingTo(cell: u32, other: u32): u32 {
    let heading: u32 = 0;
    while (heading < this.headings.count && this.headings.next(cell, heading) !== other) heading++;
    return heading;
  }

  private costOfStep(cell: u32, heading: u32): f64 {
    const direction = this.headings.directionAt(cell, heading);
    if (!((this.layer.maskAt(cell) >> direction) & 1)) return Infinity;
    return this.layer.costOfMove(cell, cell + this.layer.grid.offset(direction), direction, true);
  }

  /** Frees the tables. The rest belongs to the scope. */
  release(): void {
    while (exists(this) && this.tables.length) destroy(this.tables.pop());
  }
}
