// Leads a unit along a planner's path, and finds another when an edit has cut it or the unit has left it.
// Between calls it holds only the nodes ahead, so any number of units share the scratch of blocking queries.

import { answerDirectly, type Planning } from '../jobs/finder.js';
import { pose } from '../jobs/map-view.js';
import type { Pilot } from '../jobs/pilot.js';
import { NO_STEP, runToEnd, type Trips } from '../jobs/solver.js';
import { copyWords } from '../wasm/arena.js';
import { Status } from '../wasm/generated/enums.js';
import { followingModule } from '../wasm/generated/following.js';

const NONE = new Uint32Array(0);

export class PathFollower implements Pilot {
  /** Empty if there is no way. */
  private route: Uint32Array = NONE;
  /** Where on the route the unit is, and how many of its nodes are final. */
  private index = 0;
  private settled = 0;
  /** What is left of a path that is refined as it goes, and what refines it. */
  private waypoints: Uint32Array = NONE;
  private trips: Trips | undefined;
  /** The question that the route answers, and the map as it was last checked against. */
  private here = -1;
  private goal = -1;
  private revision = 0;
  /**
   * Where the unit has met edits on its way to this goal. Edits that keep moving a waypoint may send it to and fro, so once
   * it is back at such a place it takes whole paths, which only a cut can spoil.
   */
  private readonly editedAt: Set<number> = new Set();
  private hasReturned = false;

  constructor(private readonly planning: Planning<unknown>) {}

  next(here: number, goal: number): number {
    const { revision } = this.planning.view;
    const hasMoved = here !== this.here;
    if (hasMoved && this.route[this.index + 1] === here) this.index++;
    const isOnCourse = goal === this.goal && (!hasMoved || this.route[this.index] === here);
    const isEdited = revision !== this.revision;
    if (!isOnCourse) this.editedAt.clear();
    this.hasReturned = isOnCourse && (this.hasReturned || (hasMoved && this.editedAt.has(here)));
    if (isOnCourse && isEdited && this.trips) this.editedAt.add(here);
    // Should anything below throw, the next call starts afresh.
    this.goal = -1;
    if (!isOnCourse || !this.goOn(here, goal, isEdited)) this.plan(here, goal);
    this.here = here;
    this.goal = goal;
    this.revision = revision;
    return this.route[this.index + 1] ?? NO_STEP;
  }

  /** False if the path that it has will not do. */
  private goOn(here: number, goal: number, isEdited: boolean): boolean {
    const { view, solver } = this.planning;
    if (!this.route.length) return !isEdited;
    if (this.hasReturned && this.trips) return false;
    if (!isEdited && this.index + 1 < this.settled) return true;
    const { arena } = view;
    const { workspace } = arena;
    pose(view, workspace, here, [goal]);
    arena.writeRoute(workspace, this.route.subarray(this.index));
    if (!this.trips)
      return (
        arena.exportsOf(followingModule).survivesEdits(workspace, this.revision) === 1 &&
        this.index + 1 < this.route.length
      );
    if (this.trips !== solver.trips || view.screen(workspace) !== Status.Running) return false;
    arena.writeList(this.trips.waypointsOf(workspace), this.waypoints);
    return this.refine(this.trips, this.settled - this.index, isEdited) === Status.Found;
  }

  private plan(here: number, goal: number): void {
    const { view, solver } = this.planning;
    const { workspace } = view.arena;
    const { trips } = solver;
    this.keep(NONE, 0, undefined);
    pose(view, workspace, here, [goal]);
    if (view.screen(workspace) !== Status.Running) return;
    if (trips && !this.hasReturned && this.refine(trips, 0, false) !== Status.GaveUp) return;
    if (answerDirectly(this.planning, here, goal).cost === Infinity) return;
    const route = view.arena.readRoute(workspace, copyWords);
    this.keep(route, route.length, undefined);
  }

  /** Goes on until the next move is final. */
  private refine(trips: Trips, settled: number, isEdited: boolean): Status {
    const { arena } = this.planning.view;
    const { workspace } = arena;
    const status = runToEnd(trips.begin(workspace, settled, 2, isEdited), workspace);
    if (status !== Status.Found) return status;
    const route = arena.readRoute(workspace, copyWords);
    const count = trips.settledCount(workspace);
    this.waypoints = arena.copyList(trips.waypointsOf(workspace));
    this.keep(route, count, this.waypoints.length || count < route.length ? trips : undefined);
    return status;
  }

  private keep(route: Uint32Array, settled: number, trips: Trips | undefined): void {
    this.route = route;
    this.index = 0;
    this.settled = settled;
    this.trips = trips;
  }
}
