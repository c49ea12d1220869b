// What real-time search has learnt holds for one goal. Were it to turn to a moving goal at every move, it would never learn
// its way out of a dead end. So once it is back at a place where it has turned, it keeps to one goal for a while, and
// twice as long each time.

import { type MapView, pose } from '../jobs/map-view.js';
import type { Pilot } from '../jobs/pilot.js';
import { NO_STEP } from '../jobs/solver.js';
import { distance } from '../plane.js';
import type { Point } from '../types.js';
import { Status } from '../wasm/generated/enums.js';

const FIRST_PATIENCE = 16;
/** A goal that goes farther at once than a step, or than this many cells, is a new order and is obeyed at once. */
const LONGEST_STRIDE = 4;

export class SteadyPilot implements Pilot {
  readonly expanded: Pilot['expanded'];
  /** The last question and its answer. */
  private here = NO_STEP;
  private goal = NO_STEP;
  private step = NO_STEP;
  /** Where the goal was when the unit last turned to it, and for how many more moves it heads there with the goal far off. */
  private aim = NO_STEP;
  private movesLeft = 0;
  private patience = FIRST_PATIENCE;
  private readonly turnedAt: Set<number> = new Set();

  constructor(
    private readonly view: MapView<unknown>,
    private readonly pilot: Pilot,
  ) {
    this.expanded = pilot.expanded;
  }

  next(here: number, goal: number): number {
    const isOnCourse = this.step !== NO_STEP && (here === this.step || here === this.here);
    if (!isOnCourse || here === this.aim || !this.isStride(this.goal, goal)) this.begin(goal);
    if (goal !== this.aim) {
      if (!this.movesLeft || !this.mayIgnore(here, goal)) this.turn(here, goal);
      else if (!this.isStride(this.aim, goal)) this.movesLeft--;
    }
    let step = this.pilot.next(here, this.aim);
    if (step === NO_STEP && this.aim !== goal) {
      this.begin(goal);
      step = this.pilot.next(here, goal);
    }
    this.here = here;
    this.goal = goal;
    this.step = step;
    return step;
  }

  private begin(goal: number): void {
    this.aim = goal;
    this.movesLeft = 0;
    this.patience = FIRST_PATIENCE;
    this.turnedAt.clear();
  }

  private turn(here: number, goal: number): void {
    const hasReturned = here !== this.here && this.turnedAt.has(here);
    this.aim = goal;
    this.movesLeft = hasReturned ? this.patience : 0;
    if (hasReturned) this.patience *= 2;
    this.turnedAt.add(here);
  }

  /** Not a goal that is shut off, nor one that is a step away. */
  private mayIgnore(here: number, goal: number): boolean {
    const { view } = this;
    pose(view, view.arena.workspace, here, [goal]);
    return view.screen(view.arena.workspace) === Status.Running && !this.isStep(here, goal);
  }

  private isStride(from: number, to: number): boolean {
    const { view } = this;
    if (from === to || this.isStep(from, to)) return true;
    if (view.kind === 'graph') return false;
    return distance(view.pointOf(from) as Point, view.pointOf(to) as Point) <= LONGEST_STRIDE;
  }

  private isStep(from: number, to: number): boolean {
    const { view } = this;
    const { workspace } = view.arena;
    pose(view, workspace, from, [to]);
    view.arena.writeRoute(workspace, Uint32Array.of(from, to));
    return view.measure(workspace, false) < Infinity;
  }
}
