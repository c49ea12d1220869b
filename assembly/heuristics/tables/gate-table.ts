// The table of the gateway and portal heuristics. The open cells are divided into regions and gates, so that every path
// from one region to another touches a gate. The table stores the true distance between every two gates.
// A gateway is a gate that is a straight line of cells, and a portal is a gate of one cell.
//
// The saved words are a `GateHeader`, a zone for each cell, and a distance for each ordered pair of gates. A cell's zone is
// 0 if it is blocked, twice the number of its region, or twice the number of its gate plus one. Regions count from 1, and
// gates from 0.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { LEAVING } from '../../domains/edge-table';
import { Shape } from '../../domains/space';
import { DistanceMap, FAR, toUnits } from '../../search/distance-map';
import { SavedTable, TABLE_HEADER_WORDS, TableHeader } from './saved-table';

/** A region with fewer cells than this is not split. */
export const MIN_CELLS_TO_SPLIT: u32 = 24;
const GATE_BOX_WORDS: u32 = 4;

export function zoneOfRegion(region: u32): u32 {
  return 2 * region;
}

export function zoneOfGate(gate: u32): u32 {
  return 2 * gate + 1;
}

function isGateZone(zone: u32): bool {
  return (zone & 1) !== 0;
}

@unmanaged
@final
class GateHeader extends TableHeader {
  gateCount: u32;
  /** Every zone is less than this. */
  zoneLimit: u32;
}

/** The columns and rows of a gate's first and last cells. */
@unmanaged
@final
export class GateBox {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
}

/** The table of distances between gates. To build it, `FloodRounds` floods the map once from each gate. */
@unmanaged
@final
export class GateTable extends SavedTable {
  maxGateCount: u32;
  /** A `GateBox` for each gate. */
  private boxes: List<u32>;
  /** The gates by which each zone can be left, one zone after another. A gate's own zone has only that gate. */
  exits: List<u32>;
  /** For each zone, the index of its first exit. One more entry ends the last zone's exits. */
  private firstExits: List<u32>;
  /** Used by `open`: for each zone, the zone of the gate that was last found next to it. */
  private lastNeighbours: List<u32>;

  init(scope: AllocationScope, maxGateCount: u32): void {
    this.maxGateCount = maxGateCount;
    this.boxes = scope.list<u32>();
    this.exits = scope.list<u32>();
    this.firstExits = scope.list<u32>();
    this.lastNeighbours = scope.list<u32>();
  }

  /** The memory that is taken besides the saved words. */
  get derivedBytes(): f64 {
    return 4 * <f64>(this.boxes.length + this.exits.length + this.firstExits.length);
  }

  @inline get gateCount(): u32 {
    return this.header.gateCount;
  }

  @inline zoneAt(cell: u32): u32 {
    return this.words.at(TABLE_HEADER_WORDS + cell);
  }

  @inline setZone(cell: u32, zone: u32): void {
    this.words.set(TABLE_HEADER_WORDS + cell, zone);
  }

  @inline distanceBetween(fromGate: u32, toGate: u32): u32 {
    return this.words.at(this.offsetOfPair(fromGate, toGate));
  }

  @inline setDistance(fromGate: u32, toGate: u32, distance: u32): void {
    this.words.set(this.offsetOfPair(fromGate, toGate), distance);
  }

  /** Lowers a gate's distances to the earlier gates to those by way of one of them, which is `first` away. */
  tryWaysThrough(gate: u32, via: u32, first: u32): void {
    const own = this.words.data + (this.offsetOfPair(gate, 0) << 2);
    const onward = this.words.data + (this.offsetOfPair(via, 0) << 2);
    let offset: u32 = 0;
    for (; offset + 16 <= gate << 2; offset += 16) {
      const distances = i32x4.add(i32x4.splat(first), v128.load(onward + offset));
      v128.store(own + offset, i32x4.min_u(distances, v128.load(own + offset)));
    }
    for (; offset < gate << 2; offset += 4)
      store<u32>(own + offset, min(first + load<u32>(onward + offset), load<u32>(own + offset)));
  }

  @inline boxOf(gate: u32): GateBox {
    return changetype<GateBox>(this.boxes.data + ((gate * GATE_BOX_WORDS) << 2));
  }

  /** A zone's exits lie in `exits` from this index up to `endExitOf(zone)`. */
  @inline firstExitOf(zone: u32): u32 {
    return this.firstExits.at(zone);
  }

  @inline endExitOf(zone: u32): u32 {
    return this.firstExits.at(zone + 1);
  }

  /** The cheapest straight step, in the table's units. */
  get straightUnits(): u32 {
    return toUnits(this.domain.layer.straightBound, this.scale);
  }

  /** What it costs at least to move by one row as well as by one column, beyond `straightUnits`. */
  get diagonalExtraUnits(): u32 {
    const layer = this.domain.layer;
    const straight = this.straightUnits;
    return layer.shape === Shape.FourWay
      ? straight
      : min(straight, toUnits(layer.diagonalBound, this.scale) - straight);
  }

  /** Makes room for the zones, which are all 0. A partitioner then sets them, and ends with `finishPartition`. */
  beginPartition(): void {
    this.words.resize(this.offsetOfPair(0, 0));
  }

  /** `regionLimit` is the number past that of the last region. */
  finishPartition(regionLimit: u32, gateCount: u32): void {
    this.header.gateCount = gateCount;
    this.header.zoneLimit = zoneOfRegion(max(regionLimit, gateCount));
    this.words.resize(this.offsetOfPair(gateCount, 0));
    this.open();
  }

  /** Derives the gates' boxes and the zones' exits from the zones. Returns false if loaded words are malformed. */
  open(): bool {
    const gateCount = this.gateCount;
    const zoneLimit = this.header.zoneLimit;
    if (gateCount > this.maxGateCount || this.words.length !== this.offsetOfPair(gateCount, 0)) return false;
    if (zoneLimit < 2 * gateCount || zoneLimit > 4 * this.domain.layer.nodeCount || !this.findBoxes()) return false;
    // A counting sort: count each zone's exits, turn the counts into ends, and fill each zone's range backwards.
    this.firstExits.resize(zoneLimit + 1);
    this.visitExits(false);
    for (let zone: u32 = 1; zone <= zoneLimit; zone++)
      this.firstExits.set(zone, this.firstExits.at(zone - 1) + this.firstExits.at(zone));
    this.exits.resize(this.firstExits.last);
    this.visitExits(true);
    return true;
  }

  get roundCount(): u32 {
    return this.gateCount;
  }

  get entriesPerRound(): u32 {
    return this.gateCount;
  }

  beginRound(gate: u32, flood: DistanceMap): void {
    flood.begin(LEAVING);
    for (let cell = this.firstCellOf(gate); cell <= this.lastCellOf(gate); cell += this.stepAlong(gate))
      flood.addSource(cell);
  }

  record(fromGate: u32, gate: u32, flood: DistanceMap): void {
    let nearest = FAR;
    for (let cell = this.firstCellOf(gate); cell <= this.lastCellOf(gate); cell += this.stepAlong(gate))
      nearest = min(nearest, flood.at(cell));
    this.setDistance(fromGate, gate, nearest);
  }

  /** Returns false if a zone is out of range. */
  private findBoxes(): bool {
    const grid = this.domain.layer.grid;
    const zoneLimit = this.header.zoneLimit;
    this.boxes.resize(GATE_BOX_WORDS * this.gateCount);
    for (let cell: u32 = 0; cell < grid.cellCount; cell++) {
      const zone = this.zoneAt(cell);
      if (zone >= zoneLimit) return false;
      if (!isGateZone(zone)) continue;
      if (zone >> 1 >= this.gateCount) return false;
      const box = this.boxOf(zone >> 1);
      box.right = grid.columnOf(cell);
      box.bottom = grid.rowOf(cell);
      // Column 0 is the grid's border, so it means that this is the gate's first cell.
      if (box.left) continue;
      box.left = box.right;
      box.top = box.bottom;
    }
    return true;
  }

  /** Finds each pair of a zone and an exit once. With `stores` it stores them, and otherwise it counts them. */
  private visitExits(stores: bool): void {
    const layer = this.domain.layer;
    this.lastNeighbours.resize(this.header.zoneLimit);
    for (let gate: u32 = 0; gate < this.gateCount; gate++) {
      this.visitExit(zoneOfGate(gate), gate, stores);
      for (let cell = this.firstCellOf(gate); cell <= this.lastCellOf(gate); cell += this.stepAlong(gate)) {
        for (let moves = layer.movesAt(cell); moves; moves &= moves - 1) {
          const zone = this.zoneAt(cell + layer.grid.offset(ctz(moves)));
          if (!isGateZone(zone) && this.lastNeighbours.at(zone) !== zoneOfGate(gate))
            this.visitExit(zone, gate, stores);
        }
      }
    }
    this.lastNeighbours.release();
  }

  private visitExit(zone: u32, gate: u32, stores: bool): void {
    this.lastNeighbours.set(zone, zoneOfGate(gate));
    this.firstExits.set(zone, this.firstExits.at(zone) + (stores ? -1 : 1));
    if (stores) this.exits.set(this.firstExits.at(zone), gate);
  }

  firstCellOf(gate: u32): u32 {
    return this.domain.layer.grid.cellAt(this.boxOf(gate).left, this.boxOf(gate).top);
  }

  private lastCellOf(gate: u32): u32 {
    return this.domain.layer.grid.cellAt(this.boxOf(gate).right, this.boxOf(gate).bottom);
  }

  private stepAlong(gate: u32): u32 {
    return this.boxOf(gate).left === this.boxOf(gate).right ? this.domain.layer.grid.stride : 1;
  }

  @inline private get header(): GateHeader {
    return changetype<GateHeader>(this.words.data);
  }

  @inline private offsetOfPair(fromGate: u32, toGate: u32): u32 {
    return TABLE_HEADER_WORDS + this.domain.layer.nodeCount + fromGate * this.gateCount + toGate;
  }
}
