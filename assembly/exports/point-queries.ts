// The nodes within a cost of a start.

import { listReachable, StepsInRange } from '../algorithms/classic/dijkstra';
import { List } from '../core/list';
import { Graph } from '../domains/graph/graph';
import { GridLayer } from '../domains/grid/grid-layer';
import { StepList } from '../domains/step-list';
import { ListedSteps } from '../search/listed-steps';
import { SearchContext } from '../search/search-context';

/** Returns up to `maxCount` nodes within the query's `maxCost`, with their costs. They are valid until the context's next query. */
export function findRange(context: SearchContext, maxCount: u32): StepList {
  return context.query.domain.isGrid
    ? listReachable<GridLayer, StepsInRange>(context, maxCount)
    : listReachable<Graph, ListedSteps<Graph>>(context, maxCount);
}

export function rangeNodes(range: StepList): List<u32> {
  return range.nodes;
}

/** The nodes of a range, and then the parent of each on a cheapest path from the start. The start is its own parent. */
export function rangeTree(context: SearchContext, range: StepList): List<u32> {
  const tree = context.result.path;
  tree.copyFrom(range.nodes);
  for (let index: u32 = 0; index < range.length; index++)
    tree.push(context.explored.wide.parentAt(range.nodeAt(index)));
  return tree;
}

export function rangeCosts(range: StepList): List<f64> {
  return range.costs;
}
