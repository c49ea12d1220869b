import type { MapView } from '../query/map-view.js';
import { DEFAULT_OPTIONS } from '../query/query-options.js';
import type { Engine } from '../query/solver.js';
import type { Lifetime } from '../runtime/lifetime.js';
import { ContractedIndex, type Reduction } from './contracted-index.js';
import { IndexedSolver } from './indexed-solver.js';

/** The solver of a contraction hierarchy, with or without labels. Unlike other indexes, it answers several goals and costs alone. */
export class ContractedSolver extends IndexedSolver {
  /** With `labelBytes` of 0 there are no labels. */
  constructor(name: string, view: MapView<unknown>, lifetime: Lifetime, reduction: Reduction, labelBytes = 0) {
    super(view, lifetime, {
      name,
      alternative: labelBytes
        ? `a lower labelBytes, contractionHierarchy() or ${reduction.alternative}`
        : reduction.alternative,
      fits: () => reduction.fits?.() ?? true,
      estimate: () => reduction.estimate(),
      create: (own) => new ContractedIndex(view, own, reduction, labelBytes),
    });
  }

  engineForGoals(isForCost: boolean): Engine | undefined {
    const index = this.usable as ContractedIndex | undefined;
    // A query for a cost is never sliced, so its engine needs no guard against edits.
    return index && (isForCost ? index.costEngine : this.engineFor(true, DEFAULT_OPTIONS));
  }

  findCosts(from: unknown[], to: unknown[]): Float64Array | undefined {
    return this.view.blocked ? undefined : (this.usable as ContractedIndex | undefined)?.findCosts(from, to);
  }
}
