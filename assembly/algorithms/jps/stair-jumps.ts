// Jump point search on a grid that is uniform but for its teleports, such as a building with stairs. It uses the jumps of
// jump-point-search.ts, which are faster than weighted ones, and ends each of them at a cell where a teleport starts.
//
// Guarantee: a cheapest path. Needs: one goal, and a map for which `StairJumps.serves` is true.

import { List } from '../../core/list';
import { LEAVING } from '../../domains/edge-table';
import { MoveRule } from '../../domains/grid/directions';
import { GridLayer } from '../../domains/grid/grid-layer';
import { StepList } from '../../domains/step-list';
import { SearchContext } from '../../search/search-context';
import { WideNodes } from '../../search/wide-nodes';
import { JumpLanes } from './jump-lanes';
import { ScannedJumps } from './jump-point-search';
import { MAX_LENGTH, offerSteps, traceJumps } from './weighted-jps';

/** The expander. Unlike `ScannedJumps`, it counts in the map's own costs, because teleports have those. */
@unmanaged
@final
export class StairJumps {
  private straightCost: f64;
  private sweepCost: f64;
  private stepsPerCost: f64;
  lanes: JumpLanes;
  private jumps: ScannedJumps;
  private steps: StepList;

  static serves(layer: GridLayer): bool {
    const grid = layer.grid;
    layer.costs.updateRange(grid);
    return layer.costs.areEqual && !grid.overrides.changesStepCosts && !grid.overrides.wallCount && !grid.wraps;
  }

  init(context: SearchContext, lanes: JumpLanes): void {
    const costs = lanes.layer.costs;
    this.straightCost = costs.step(costs.cheapest, false);
    this.sweepCost = costs.step(costs.cheapest, lanes.layer.grid.rule !== MoveRule.Never);
    this.stepsPerCost = 1 / this.straightCost;
    this.lanes = lanes;
    this.steps = context.scratch.steps();
    this.jumps = context.scratch.make<ScannedJumps>();
    this.jumps.init(lanes, context.query.goal);
  }

  @inline get nodeCount(): u32 {
    return this.jumps.nodeCount;
  }

  @inline costOfJump(swept: i32, passed: u32): f64 {
    return <f64>swept * this.sweepCost + <f64>passed * this.straightCost;
  }

  @inline stepsFor(cost: f64): i32 {
    return <i32>min(<u64>(cost * this.stepsPerCost), MAX_LENGTH);
  }

  /** The start of a teleport is a turn in every lane, and that bit is quicker to test than the table of teleports. */
  @inline endsJumps(cell: u32, position: u32): bool {
    return this.lanes.turns.has(position) && this.lanes.layer.teleports.first(cell, LEAVING) !== 0;
  }

  @inline expand<Search>(search: Search, cell: u32): void {
    const layer = this.lanes.layer;
    if (layer.teleports.first(cell, LEAVING))
      offerSteps(search, layer, this.steps, cell, search.nodes.costAt(cell), true);
    this.jumps.expand(search, cell);
  }

  trace(nodes: WideNodes, cell: u32, path: List<u32>): void {
    traceJumps(this.lanes.layer.grid, nodes, cell, path);
  }
}
