// Real-Time A* (RTA*): step to the neighbour with the lowest step cost plus estimate, and store the second-lowest such
// sum for the node that is left. That is what coming back to the node would be worth.
//
// Guarantee: the unit arrives if the goal stays reachable from wherever it goes, which global-search-fallback.ts ensures.
// Needs: nothing.
// Paper: Korf, "Real-Time Heuristic Search" (1990).
// Departures: it also learns the lowest sum, as LRTA* does, and keeps that for later trips.

import { AllocationScope } from '../../core/allocation-scope';
import { Domain } from '../../domains/domain';
import { LEAVING } from '../../domains/edge-table';
import { StepList } from '../../domains/step-list';
import { LearnedHeuristic } from './learned-heuristic';

@unmanaged
@final
export class RtaStar {
  expanded: f64;
  heuristic: LearnedHeuristic;
  private domain: Domain;
  private steps: StepList;

  static create(scope: AllocationScope, domain: Domain): RtaStar {
    const search = scope.make<RtaStar>();
    search.domain = domain;
    search.heuristic = LearnedHeuristic.create(scope, domain);
    search.steps = StepList.within(scope);
    return search;
  }

  /** Returns the node to move to, or -1 if no step leaves `here`. */
  next(here: u32, goal: u32): i32 {
    const heuristic = this.heuristic;
    const steps = this.steps;
    let best = -1;
    let bestTotal = Infinity;
    let secondTotal = Infinity;
    let admissibleTotal = Infinity;
    this.domain.listSteps(here, LEAVING, steps, false);
    heuristic.setGoal(goal);
    this.expanded++;
    for (let index: u32 = 0; index < steps.length; index++) {
      const cost = heuristic.positiveCost(steps.costAt(index));
      admissibleTotal = min(admissibleTotal, cost + heuristic.estimateOf(steps.nodeAt(index)));
      const total = cost + heuristic.tripEstimate;
      secondTotal = min(secondTotal, max(bestTotal, total));
      if (total >= bestTotal) continue;
      bestTotal = total;
      best = steps.nodeAt(index);
    }
    if (best < 0) return best;
    // A dead end gets a finite value, because an edit may open it.
    if (secondTotal === Infinity) secondTotal = bestTotal + heuristic.positiveCost(steps.costAt(0));
    heuristic.raiseWithSecondBest(here, admissibleTotal, secondTotal);
    return best;
  }
}
