// One query of a crowd on a grid. It runs the same algorithms as a grid's default planner, on the nodes of a lattice.

import { GridAStar } from '../../algorithms/classic/grid-a-star';
import { beginJumpPointSearch, JumpPointSearch, stepScannedJumps } from '../../algorithms/jps/jump-point-search';
import { beginWeightedJps, stepWeightedSearch, WeightedJps } from '../../algorithms/jps/weighted-jps';
import { List } from '../../core/list';
import { exists, none } from '../../core/memory';
import { Domain } from '../../domains/domain';
import { Metric } from '../../search/metric';
import { Lease } from '../../search/scratch';
import { SearchContext } from '../../search/search-context';
import { Status } from '../../search/status';
import { Joins } from './grid-joins';
import { Lattice } from './grid-lattice';
import { NarrowFlood } from './grid-narrow-flood';
import { TautPath } from './grid-taut-path';

// How many nodes each algorithm expands in one slice.
const JUMP_SLICE: u32 = 24;
const WEIGHTED_JUMP_SLICE: u32 = 10;
const UNIFORM_STEP_SLICE: u32 = 128;
const WEIGHTED_STEP_SLICE: u32 = 48;

@unmanaged
@final
export class GridSearch {
  // At most one of these three exists. None does if the query needs no search.
  private jumps: JumpPointSearch;
  private weightedJumps: WeightedJps;
  private steps: GridAStar;
  private stepSlice: u32;
  /** The x and y of the points between each end of the query and its node. Both lists run from the node to the end. */
  private head: List<f64>;
  private tail: List<f64>;
  /** The last lease that is not the algorithm's. */
  private mark: Lease;

  /** Starts a query in a context, between the ends that `joins` has just connected. */
  static begin(context: SearchContext, lattice: Lattice, joins: Joins): void {
    const scratch = context.scratch;
    context.setQuery(Domain.ofGrid(lattice.layer), joins.startNode, 0, Infinity);
    context.query.goals.push(joins.goalNode);
    context.result.path.length = 0;
    const search = scratch.make<GridSearch>();
    search.head = listWayBack(joins.start, scratch.list<f64>());
    search.tail = listWayBack(joins.goal, scratch.list<f64>());
    search.mark = scratch.mark;
    if (joins.startNode === joins.goalNode) return;
    if (!lattice.prefersJumps) search.beginSteps(context);
    else if (lattice.layer.hasEvenCosts) search.jumps = beginJumpPointSearch(context, lattice.lanes, Metric.Natural);
    else search.weightedJumps = beginWeightedJps(context, lattice.lanes, Metric.Natural);
  }

  /** The search that `begin` has started in a context. It is the context's first lease. */
  static of(context: SearchContext): GridSearch {
    let lease = context.scratch.mark;
    while (exists(lease.next)) lease = lease.next;
    return changetype<GridSearch>(lease.item);
  }

  step(context: SearchContext): Status {
    if (exists(this.jumps)) return stepScannedJumps(this.jumps, JUMP_SLICE);
    if (exists(this.steps)) return this.steps.step(this.stepSlice);
    if (!exists(this.weightedJumps)) return Status.Found;
    const status = stepWeightedSearch(this.weightedJumps, WEIGHTED_JUMP_SLICE);
    if (status !== Status.GaveUp) return status;
    this.weightedJumps = none<WeightedJps>();
    context.scratch.release(this.mark);
    this.beginSteps(context);
    return Status.Running;
  }

  /** Puts the ends of the path that was found, its turns and its teleports into `path`. */
  trace(context: SearchContext, lattice: Lattice, path: TautPath): void {
    const layer = lattice.layer;
    const nodes = context.result.path;
    path.clear();
    for (let index = this.head.length; index; index -= 2) path.add(this.head.at(index - 2), this.head.at(index - 1));
    for (let index: u32 = 1; index < nodes.length; index++) {
      const from = nodes.at(index - 1);
      const to = nodes.at(index);
      const linkCost = layer.teleports.count ? layer.teleports.costOf(from, to) : Infinity;
      // Diagonal neighbours may have both a teleport and a step between them.
      if (linkCost < Infinity && linkCost + layer.grid.overrides.extraAt(to) <= layer.stepCost(from, to)) {
        path.add(lattice.xOf(from), lattice.yOf(from));
        path.addLink(lattice.xOf(to), lattice.yOf(to), linkCost);
      } else if (index + 1 === nodes.length || nodes.at(index + 1) - to !== to - from) {
        path.add(lattice.xOf(to), lattice.yOf(to));
      }
    }
    for (let index: u32 = 0; index < this.tail.length; index += 2)
      path.add(this.tail.at(index), this.tail.at(index + 1));
  }

  private beginSteps(context: SearchContext): void {
    this.stepSlice = context.query.domain.layer.isUniform ? UNIFORM_STEP_SLICE : WEIGHTED_STEP_SLICE;
    this.steps = GridAStar.begin(context, Metric.Natural, 1);
  }
}

function listWayBack(flood: NarrowFlood, coordinates: List<f64>): List<f64> {
  for (let offset = flood.exit; offset; offset = flood.points.at(offset).parent) {
    coordinates.push(flood.points.at(offset).x);
    coordinates.push(flood.points.at(offset).y);
  }
  return coordinates;
}
