import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { StepList } from '../../domains/step-list';

/** Stands for no vertex, or for no agent. */
export const NONE: u32 = u32.MAX_VALUE;

/** A cost from `roundStepCost` fits in the upper six bytes of its eight, so only those are stored. */
const COST_BYTES: u32 = 6;

/** Where a vertex's row is, and how long it is. */
@unmanaged
@final
class RowHeader {
  first: u32;
  degree: u32;
  capacity: u32;
  straightDegree: u32;
}

/**
 * The neighbours of each vertex, called its row. Each row is padded with the vertex itself to a multiple of four items,
 * so that breadth-first search can read four at a time.
 */
@unmanaged
@final
export class AdjacencyLists {
  /** A RowHeader for each vertex. */
  private headers: List<u32>;
  items: List<u32>;
  /** The cost of the step to each item. It is filled only if `hasCosts` is set. */
  private costs: List<u16>;
  hasCosts: bool;
  /** The costs of steps under `CostModel.Octile`. */
  straightCost: u32;
  diagonalCost: u32;

  static create(scope: AllocationScope, count: u32): AdjacencyLists {
    const adjacency = scope.make<AdjacencyLists>();
    adjacency.headers = scope.list<u32>(count * (offsetof<RowHeader>() >> 2));
    adjacency.items = scope.list<u32>();
    adjacency.costs = scope.list<u16>();
    return adjacency;
  }

  reserve(itemCount: u32, hasCosts: bool): void {
    this.hasCosts = hasCosts;
    this.items.reserve(itemCount);
    if (hasCosts) this.costs.reserve(costLength(itemCount + 8));
  }

  /** The index in `items` at which the vertex's row starts. */
  @inline firstOf(vertex: u32): u32 {
    return this.headerOf(vertex).first;
  }

  @inline degreeOf(vertex: u32): u32 {
    return this.headerOf(vertex).degree;
  }

  /** On a grid with diagonals, a row lists the diagonal steps last. Returns how many steps come before those. */
  @inline straightDegreeOf(vertex: u32): u32 {
    return this.headerOf(vertex).straightDegree;
  }

  @inline at(vertex: u32, index: u32): u32 {
    assert(index < this.degreeOf(vertex));
    return this.items.at(this.firstOf(vertex) + index);
  }

  @inline costAt(vertex: u32, index: u32): f64 {
    return this.costOfItem(this.firstOf(vertex) + index);
  }

  /** The cost of the step to the vertex at this index in `items`. */
  @inline costOfItem(item: u32): f64 {
    assert(costLength(item + 1) <= this.costs.capacity);
    return reinterpret<f64>(load<u64>(this.costs.data + item * COST_BYTES) << 16);
  }

  /** Like `at`, but the index `degreeOf(vertex)` stands for waiting, and returns the vertex itself. */
  @inline moveAt(vertex: u32, index: u32): u32 {
    return index < this.degreeOf(vertex) ? this.at(vertex, index) : vertex;
  }

  /** For a vertex with exactly two neighbours: the one that is not `neighbour`. */
  @inline otherNeighbour(vertex: u32, neighbour: u32): u32 {
    assert(this.degreeOf(vertex) === 2);
    return this.at(vertex, 0) + this.at(vertex, 1) - neighbour;
  }

  /** The index of `other` in the row of `vertex`, or NONE. */
  indexOf(vertex: u32, other: u32): u32 {
    for (let index: u32 = 0; index < this.degreeOf(vertex); index++) if (this.at(vertex, index) === other) return index;
    return NONE;
  }

  @inline has(vertex: u32, other: u32): bool {
    return this.indexOf(vertex, other) !== NONE;
  }

  /** Whether the vertex's row already holds exactly these steps. `withCosts` needs `hasCosts`. */
  rowEquals(vertex: u32, steps: StepList, withCosts: bool): bool {
    if (this.degreeOf(vertex) !== steps.length) return false;
    for (let index: u32 = 0; index < steps.length; index++) {
      if (this.at(vertex, index) !== steps.nodeAt(index)) return false;
      if (withCosts && this.costAt(vertex, index) !== steps.costAt(index)) return false;
    }
    return true;
  }

  /** Replaces a row. A row that outgrows its capacity moves to the end of `items`. The costs must have been rounded. */
  write(vertex: u32, steps: StepList, straightCount: u32 = 0): void {
    const header = this.headerOf(vertex);
    const capacity = (steps.length + 3) & ~3;
    if (this.hasCosts) this.costs.resize(costLength(this.items.length + capacity));
    if (capacity > header.capacity) {
      this.items.resize(this.items.length + capacity);
      header.first = this.items.length - capacity;
      header.capacity = capacity;
    }
    header.degree = steps.length;
    header.straightDegree = straightCount;
    const first = this.firstOf(vertex);
    for (let index: u32 = 0; index < capacity; index++)
      this.items.set(first + index, index < steps.length ? steps.nodeAt(index) : vertex);
    for (let index: u32 = 0; this.hasCosts && index < steps.length; index++) {
      const address = this.costs.data + (first + index) * COST_BYTES;
      const bits = reinterpret<u64>(steps.costAt(index));
      store<u32>(address, <u32>(bits >> 16));
      store<u16>(address, <u16>(bits >> 48), 4);
    }
  }

  @inline private headerOf(vertex: u32): RowHeader {
    return changetype<RowHeader>(this.headers.data + vertex * offsetof<RowHeader>());
  }
}

/** The length of `costs` for this many items. It has one to spare, because `costOfItem` reads eight bytes. */
function costLength(itemCount: u32): u32 {
  return itemCount * (COST_BYTES >> 1) + 1;
}
