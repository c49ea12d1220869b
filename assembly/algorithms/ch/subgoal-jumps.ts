// Connects the ends of a query to a subgoal graph, by the jumps of JPS+. A jump is a leg that takes its sweep first, and ends at
// the first subgoal that may force it to turn. It passes the others, so a cell has several times fewer jumps than neighbours.
//
// Guarantee: some cheapest path from a plain cell to any cell starts with a jump, or is one leg that meets no stop. The same holds
// backwards. Take a cheapest path, and swap steps to bring sweeps forward for as long as that can be done.
// Needs: any grid.
// Paper: Harabor, Uras, Stuckey and Koenig, "Regarding Jump Point Search and Subgoal Graphs" (2019).
// Departures: only the ends of a query use jumps. A jump is left out if another jump and a leg from there are as cheap.

import { AllocationScope } from '../../core/allocation-scope';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Clearances } from './clearances';
import { Headings, Leg } from './headings';
import { Subgoals } from './subgoals';

/** The cells that a stop on one line of a sweep reaches as cheaply as the sweep does, by a sweep of its own and later lines. */
@unmanaged
@final
class Shadow {
  stop: u32;
  /** The steps that lead to the stop. `lineSteps` is the largest number if there is no stop. */
  sweepSteps: u32;
  lineSteps: u32;

  @inline set(stop: u32, sweepSteps: u32, lineSteps: u32): void {
    this.stop = stop;
    this.sweepSteps = sweepSteps;
    this.lineSteps = lineSteps;
  }
}

@unmanaged
@final
export class SubgoalJumps {
  clearances: Clearances;
  private headings: Headings;
  /** The shadows on the two sides of the running sweep. */
  private firstShadow: Shadow;
  private secondShadow: Shadow;

  static create(scope: AllocationScope, layer: GridLayer, headings: Headings, subgoals: Subgoals): SubgoalJumps {
    const jumps = scope.make<SubgoalJumps>();
    jumps.headings = headings;
    jumps.clearances = Clearances.create(scope, layer, headings, subgoals, true);
    jumps.firstShadow = scope.make<Shadow>();
    jumps.secondShadow = scope.make<Shadow>();
    return jumps;
  }

  /** Calls `visitor.visit(subgoal, length, lastHeading)` for each jump from a plain cell. */
  visitJumps<Visitor>(cell: u32, visitor: Visitor): void {
    const headings = this.headings;
    const clearances = this.clearances;
    for (let heading: u32 = 0; heading < headings.count; heading++) {
      if (!clearances.seesStop(cell, heading)) continue;
      const steps = this.stepsAhead(cell, heading);
      const length = <f64>steps * select<f64>(headings.sweepLength, 1, heading & 1);
      visitor.visit(headings.advance(cell, heading, steps), length, heading);
    }
    for (let sweep: u32 = 1; sweep < headings.count; sweep += 2) {
      let hop = clearances.hopAt(cell, sweep);
      if (!hop) continue;
      const second = headings.turned(sweep, 1);
      this.beginShadow(this.firstShadow, cell, sweep - 1);
      this.beginShadow(this.secondShadow, cell, second);
      for (let at = cell, steps: u32 = 0; hop; hop = clearances.hopAt(at, sweep)) {
        at = headings.advance(at, sweep, hop);
        steps += hop;
        if (clearances.seesStop(at, sweep - 1)) this.visitLine(at, sweep, steps, sweep - 1, this.firstShadow, visitor);
        if (clearances.seesStop(at, second)) this.visitLine(at, sweep, steps, second, this.secondShadow, visitor);
      }
    }
  }

  /** Whether a leg from a plain cell, with its sweep first, meets no wall, and no stop before its end. */
  @inline isClear(from: u32, leg: Leg): bool {
    if (this.clearances.at(from, leg.sweep) + <u32>!leg.lineSteps < 2 * leg.sweepSteps) return false;
    return this.stepsAhead(this.headings.advance(from, leg.sweep, leg.sweepSteps), leg.line) >= leg.lineSteps;
  }

  /** Returns the number of steps up to a wall, or onto a stop. */
  @inline private stepsAhead(cell: u32, heading: u32): u32 {
    return (this.clearances.at(cell, heading) + 1) >> 1;
  }

  @inline private beginShadow(shadow: Shadow, cell: u32, line: u32): void {
    shadow.lineSteps = u32.MAX_VALUE;
    if (!this.clearances.seesStop(cell, line)) return;
    const steps = this.stepsAhead(cell, line);
    shadow.set(this.headings.advance(cell, line, steps), 0, steps);
  }

  @inline private visitLine<Visitor>(
    cell: u32,
    sweep: u32,
    sweepSteps: u32,
    line: u32,
    shadow: Shadow,
    visitor: Visitor,
  ): void {
    const lineSteps = this.stepsAhead(cell, line);
    const stop = this.headings.advance(cell, line, lineSteps);
    if (lineSteps < shadow.lineSteps || this.stepsAhead(shadow.stop, sweep) < sweepSteps - shadow.sweepSteps)
      visitor.visit(stop, <f64>sweepSteps * this.headings.sweepLength + <f64>lineSteps, line);
    else if (lineSteps > shadow.lineSteps) return;
    shadow.set(stop, sweepSteps, lineSteps);
  }
}
