import { checkInteger, checkOptions } from '../checks.js';
import { graphReduction } from '../maps/graph/graph-reduction.js';
import type { GraphView } from '../maps/graph/graph-view.js';
import { gridReduction } from '../maps/grid/grid-reduction.js';
import type { GridView } from '../maps/grid/grid-view.js';
import type { BaseMeshView } from '../maps/navmesh/base-mesh-view.js';
import { meshReduction } from '../maps/navmesh/mesh-reduction.js';
import type { Reduction } from '../planner/contracted-index.js';
import { ContractedSolver } from '../planner/contracted-solver.js';
import { defineStrategy } from '../planner/strategy.js';
import type { MapView } from '../query/map-view.js';
import type { StrategyFor } from '../types.js';

const KINDS = ['grid', 'hex', 'graph', 'mesh'] as const;
const DEFAULT_LABEL_BYTES = 2 ** 27;

function reductionOf(name: string, view: MapView<unknown>): Reduction {
  if (view.kind === 'mesh') return meshReduction(name, view as BaseMeshView<unknown>);
  return view.kind === 'graph' ? graphReduction(view as GraphView) : gridReduction(view as GridView);
}

/**
 * Builds a contraction hierarchy, an index that finds cheapest paths in microseconds. It also speeds up queries with
 * several goals, `findCost` and `findCosts`. Any edit makes the planner stale.
 *
 * @example
 * const graph = Graph.fromEdges([[0, 1, 2], [1, 2, 3], [0, 2, 9]]);
 * const planner = graph.createPlanner({ algorithm: contractionHierarchy() });
 * const path = planner.findPath(0, 2);
 */
export function contractionHierarchy(options?: Record<string, never>): StrategyFor<'grid' | 'hex' | 'graph' | 'mesh'> {
  const name = 'contractionHierarchy';
  checkOptions(`the options of ${name}`, options, []);
  return defineStrategy(
    name,
    KINDS,
    (view: MapView<unknown>, lifetime) => new ContractedSolver(name, view, lifetime, reductionOf(name, view)),
  );
}

/**
 * Builds hub labels, an index that is faster than `contractionHierarchy` and takes more memory. It finds cheapest
 * paths. Any edit makes the planner stale.
 *
 * @param options.labelBytes About the most memory that the labels take, 128 MiB by default. On a map that needs more, only the
 * most important vertices get labels, and a short search leads to those.
 * @example
 * const graph = Graph.fromEdges([[0, 1, 2], [1, 2, 3], [0, 2, 9]]);
 * const planner = graph.createPlanner({ algorithm: hubLabels() });
 * const costs = planner.findCosts([0, 1], [1, 2]);
 */
export function hubLabels(options?: { labelBytes?: number }): StrategyFor<'grid' | 'hex' | 'graph' | 'mesh'> {
  const name = 'hubLabels';
  const { labelBytes = DEFAULT_LABEL_BYTES } = checkOptions(`the options of ${name}`, options, ['labelBytes']);
  checkInteger('labelBytes', labelBytes, 1);
  return defineStrategy(
    name,
    KINDS,
    (view: MapView<unknown>, lifetime) =>
      new ContractedSolver(name, view, lifetime, reductionOf(name, view), labelBytes),
    { labelBytes },
  );
}
