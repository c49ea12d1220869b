// A simple subgoal graph. Subgoals are the cells at which a shortest path may have to turn or change its cost: the corners
// of walls, the borders of terrain, and the ends of edited steps (subgoal-test.ts). Two cells are neighbours
// (direct-h-reachable, in the paper) if the parallelogram of all shortest paths between them on open ground holds no wall
// and no other subgoal.
//
// Guarantee: some cheapest path between any two cells goes from neighbour to neighbour. Take one with the fewest steps, and
// of those one with the most subgoals. Between two of its subgoals, the steps can be put in any order at the same cost, and
// no order meets another subgoal.
// Needs: any grid.
// Paper: Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids" (2013).
// Departures: the paper has only uniform grids with eight moves and no corner cutting. Edges are not stored here, but found
// from clearances. A single step between two subgoals has its own cost, and may be one-way or a teleport.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { GridLayer } from '../../domains/grid/grid-layer';
import { StepList } from '../../domains/step-list';
import { addLeg } from '../../search/legs';
import { Clearances } from './clearances';
import { Headings, Leg } from './headings';
import { Subgoals } from './subgoals';

@unmanaged
@final
export class SubgoalGraph {
  layer: GridLayer;
  headings: Headings;
  subgoals: Subgoals;
  /** Only `visitArcs` needs these. */
  clearances: Clearances;
  private leg: Leg;
  private steps: StepList;
  /** The cost of a step along a line and along a sweep, on the terrain of the cell that is being looked at. */
  private lineCost: f64;
  private sweepCost: f64;

  static create(scope: AllocationScope, layer: GridLayer): SubgoalGraph {
    const graph = scope.make<SubgoalGraph>();
    graph.layer = layer;
    graph.headings = Headings.create(scope, layer.grid);
    graph.subgoals = Subgoals.create(scope, layer, graph.headings);
    graph.clearances = Clearances.create(scope, layer, graph.headings, graph.subgoals, false);
    graph.leg = scope.make<Leg>();
    graph.steps = StepList.within(scope);
    graph.steps.isExact = true;
    return graph;
  }

  /**
   * Calls `visitor.visit(subgoal, cost, headings)` for each arc that leaves a subgoal. `headings` has a bit for each heading in
   * the arc. A teleport or a step across a seam has none.
   */
  visitArcs<Visitor>(cell: u32, visitor: Visitor): void {
    const steps = this.steps;
    this.visitLegs(cell, visitor);
    this.layer.stepsFrom(cell, steps);
    for (let index: u32 = 0; index < steps.length; index++) {
      const next = steps.nodeAt(index);
      if (!this.subgoals.has(next)) continue;
      const isMove = index < popcnt(this.layer.movesAt(cell));
      visitor.visit(next, steps.costAt(index), isMove ? this.legBetween(cell, next).headings : 0);
    }
  }

  /** Whether each step out of a cell costs the same as the step back. */
  hasSymmetricSteps(cell: u32): bool {
    const steps = this.steps;
    this.layer.stepsFrom(cell, steps);
    for (let index: u32 = 0; index < steps.length; index++)
      if (this.layer.stepCost(steps.nodeAt(index), cell) !== steps.costAt(index)) return false;
    return true;
  }

  /** The result is valid until the next call of any method. */
  @inline legBetween(from: u32, to: u32): Leg {
    this.leg.join(this.layer.grid, from, to);
    return this.leg;
  }

  /** Returns the cost of a leg on the terrain of a cell. */
  @inline costOf(leg: Leg, cell: u32): f64 {
    this.readCosts(cell);
    return <f64>leg.lineSteps * this.lineCost + <f64>leg.sweepSteps * this.sweepCost;
  }

  /** Extends a path from its last cell to a neighbour of that cell. */
  @inline addWay(to: u32, path: List<u32>): void {
    if (this.layer.teleports.count && this.isByTeleport(path.last, to)) path.push(to);
    else this.addLeg(to, path);
  }

  /** Extends a path from its last cell by a leg. Seen from `to`, that leg takes its sweep first. */
  @inline addLeg(to: u32, path: List<u32>): void {
    if (this.headings.areHexagonal) this.addHexLeg(to, path);
    else addLeg(this.layer.grid, to, path);
  }

  /** Visits the neighbours that are more than one step away. */
  private visitLegs<Visitor>(cell: u32, visitor: Visitor): void {
    const headings = this.headings;
    const clearances = this.clearances;
    this.readCosts(cell);
    for (let heading: u32 = 0; heading < headings.count; heading++) {
      const clearance = clearances.at(cell, heading);
      const steps = (clearance >> 1) + 1;
      const cost = <f64>steps * select<f64>(this.sweepCost, this.lineCost, heading & 1);
      if (clearance & <u32>(steps > 1)) visitor.visit(headings.advance(cell, heading, steps), cost, 1 << heading);
    }
    for (let sweep: u32 = 1; sweep < headings.count; sweep += 2) {
      const second = headings.turned(sweep, 1);
      let firstRoom = clearances.at(cell, sweep - 1) >> 1;
      let secondRoom = clearances.at(cell, second) >> 1;
      let at = cell;
      let cost: f64 = 0;
      for (let left = clearances.at(cell, sweep) >> 1; left && firstRoom | secondRoom; left--) {
        at = headings.next(at, sweep);
        cost += this.sweepCost;
        firstRoom = this.visitLine(at, sweep, sweep - 1, firstRoom, cost, visitor);
        secondRoom = this.visitLine(at, sweep, second, secondRoom, cost, visitor);
      }
    }
  }

  /** Visits the subgoal on a line, if it is within `room` cells. Returns the room that is left for the next line. */
  @inline private visitLine<Visitor>(cell: u32, sweep: u32, line: u32, room: u32, cost: f64, visitor: Visitor): u32 {
    const clearance = this.clearances.at(cell, line);
    const free = clearance >> 1;
    if (clearance & <u32>(free < room)) {
      const subgoal = this.headings.advance(cell, line, free + 1);
      visitor.visit(subgoal, cost + <f64>(free + 1) * this.lineCost, (1 << sweep) | (1 << line));
    }
    return min(room, free);
  }

  @inline private readCosts(cell: u32): void {
    const layer = this.layer;
    this.lineCost = layer.costs.of(layer.grid.terrain.at(cell));
    this.sweepCost = this.lineCost * this.headings.sweepLength;
  }

  /** Whether a teleport or a step across a seam is at least as cheap as the leg between two subgoals. */
  private isByTeleport(from: u32, to: u32): bool {
    const layer = this.layer;
    if (!layer.teleports.find(from, to)) return false;
    const leg = this.legBetween(from, to);
    const limit = layer.stepCost(from, to);
    let cost: f64 = 0;
    for (let cell = from, step: u32 = 0; cell !== to && cost < limit; step++) {
      const next = this.headings.next(cell, this.headingOfStep(leg, step));
      cost += layer.stepCost(cell, next);
      cell = next;
    }
    return cost >= limit;
  }

  /** The order of `addLeg`. On hexes, the opposite of a line is a sweep. */
  private headingOfStep(leg: Leg, step: u32): u32 {
    const isSweep = this.headings.areHexagonal ? step < leg.sweepSteps : step >= leg.lineSteps;
    return isSweep ? leg.sweep : leg.line;
  }

  private addHexLeg(to: u32, path: List<u32>): void {
    const leg = this.legBetween(path.last, to);
    // Between cells that are not neighbours, the leg could leave the map.
    for (let step: u32 = 0; step < leg.lineSteps + leg.sweepSteps && this.layer.isOpen(path.last); step++)
      path.push(this.headings.next(path.last, this.headingOfStep(leg, step)));
  }
}
