// The heuristic of LRTA* and RTA*. It starts as the distance over open ground, and the search raises it node by node.
// Values are kept for each goal from one trip to the next.

import { AllocationScope } from '../../core/allocation-scope';
import { KeyTable } from '../../core/key-table';
import { NodeTable } from '../../core/node-table';
import { Domain } from '../../domains/domain';
import { PairwiseHeuristic } from '../../heuristics/open-ground-distance';

/** If the learned values take more memory than this, the next trip starts without them. */
const MAX_LEARNED_BYTES: u32 = 1 << 25;

@unmanaged
@final
class LearnedValue {
  estimate: f64;
  /** The value that RTA* stores for the node. It may overestimate, so it holds only during the trip `trip`. */
  secondBest: f64;
  trip: u32;
}

@unmanaged
@final
export class LearnedHeuristic {
  /** The map's revision when the table was last cleared. */
  private revision: u64;
  private domain: Domain;
  private initial: PairwiseHeuristic;
  /** Keyed by the pair of goal and node. */
  private values: NodeTable<LearnedValue>;
  goal: u32;
  /** Set by `estimateOf`: the node's second-best value if it was given one on this trip, and otherwise its estimate. */
  tripEstimate: f64;
  private trip: u32;

  static create(scope: AllocationScope, domain: Domain): LearnedHeuristic {
    const heuristic = scope.make<LearnedHeuristic>();
    heuristic.domain = domain;
    heuristic.revision = domain.journal.revision;
    heuristic.initial = scope.make<PairwiseHeuristic>();
    heuristic.values = NodeTable.create<LearnedValue>(scope);
    return heuristic;
  }

  /**
   * Forgets all values if the map has been edited, because they may hide a new path. They are never forgotten during a
   * trip, since the unit might then never arrive.
   */
  beginTrip(): void {
    this.trip++;
    if (this.revision === this.domain.journal.revision && this.values.records.end < MAX_LEARNED_BYTES) return;
    this.revision = this.domain.journal.revision;
    this.values.clear();
  }

  /** Call this before each move. */
  setGoal(goal: u32): void {
    this.goal = goal;
    this.initial.update(this.domain);
  }

  /** Returns the cost that a step counts as. Estimates rise by one step's cost at a time, so a free step must cost something. */
  @inline positiveCost(cost: f64): f64 {
    return cost > 0 ? cost : 8 * this.initial.positiveCost(0);
  }

  estimateOf(node: u32): f64 {
    const offset = this.values.find(KeyTable.pair(this.goal, node));
    if (!offset) {
      this.tripEstimate = this.initial.between(node, this.goal);
      return this.tripEstimate;
    }
    const value = this.values.at(offset);
    this.tripEstimate = value.trip === this.trip ? value.secondBest : value.estimate;
    return value.estimate;
  }

  /** Stores `estimate` for the node, unless it has already learned a higher one. */
  raise(node: u32, estimate: f64): LearnedValue {
    const key = KeyTable.pair(this.goal, node);
    const known = this.values.find(key);
    const value = this.values.at(known ? known : this.values.add(key));
    value.estimate = max(value.estimate, estimate);
    return value;
  }

  @inline raiseWithSecondBest(node: u32, estimate: f64, secondBest: f64): void {
    const value = this.raise(node, estimate);
    value.secondBest = secondBest;
    value.trip = this.trip;
  }
}
