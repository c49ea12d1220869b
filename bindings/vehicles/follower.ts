import type { Lifetime } from '../runtime/lifetime.js';
import { type Fault, NO_ROUTE, type PlannedRoute, Rerouting } from './rerouting.js';
import { poseDistance, Route } from './route.js';
import { checkPose, type DrivePose, type Pose, type VehicleSearch } from './vehicle-search.js';

/** A vehicle that is farther than this from its route, in cells or radians, gets a new route back to it. */
const MAX_DEVIATION = 0.25;

/**
 * Leads a vehicle along a route. It checks the route ahead, and finds a new one around obstacles and expensive terrain
 * that have appeared.
 */
export interface Follower {
  /**
   * Returns the next pose for a vehicle that is at `at`, at most a quarter of a cell away. While a long search for a
   * new route is running, it returns `at` itself. If the result is undefined, `status` says why.
   */
  next(at: Pose): DrivePose | undefined;
  /**
   * The vehicle's state after the last call of `next`. Keep calling `next` while it is `'blocked'`, since a way may
   * open.
   */
  readonly status: 'moving' | 'arrived' | 'blocked';
  /** How many poses its searches have expanded so far. One call of `next` adds at most 2,048. */
  readonly expanded: number;
}

/** Describes a search for a new route that failed. */
interface Failure {
  readonly from: Pose;
  readonly revision: number;
  /** Whether the map's connected components showed that the goal was unreachable. */
  readonly wasCutOff: boolean;
}

export class RouteFollower implements Follower {
  status: Follower['status'] = 'moving';
  expanded = 0;
  private route: Route;
  private rerouting: Rerouting | undefined;
  private failure: Failure | undefined;

  /** `reach` is the lookahead in points. The follower holds `driver` so that the driver is not garbage collected. */
  constructor(
    private readonly lifetime: Lifetime<VehicleSearch>,
    { points, cost }: PlannedRoute,
    private readonly reach: number,
    protected readonly driver: object,
  ) {
    lifetime.contents.view.updateComponents();
    this.route = new Route(lifetime.contents, points, cost);
  }

  next(given: Pose): DrivePose | undefined {
    const drive = this.lifetime.contents;
    const at = checkPose('at', given);
    this.route.advanceTo(at);
    const fault = this.findFault(drive, at);
    if (!fault) {
      this.stopRerouting();
      this.failure = undefined;
    } else if (!this.reroute(drive, at, fault)) {
      // A blocked vehicle stays blocked while it searches again after an edit, unless that edit has reconnected the
      // goal.
      const isBlocked =
        this.failure !== undefined && !(this.rerouting && this.failure.wasCutOff && this.mayArrive(drive, at));
      this.status = isBlocked ? 'blocked' : 'moving';
      return isBlocked ? undefined : { ...at, reverse: false };
    }
    const next = this.route.points[this.route.index + 1];
    this.status = next ? 'moving' : 'arrived';
    return next && { ...next };
  }

  private findFault(drive: VehicleSearch, at: Pose): Fault | undefined {
    const { route, reach } = this;
    const { points, index } = route;
    const cut =
      poseDistance(at, points[index]) > MAX_DEVIATION ? index : drive.findBlocked(points, index, index + reach);
    if (cut >= 0) return { index: cut, isBlocked: true };
    const rise = route.findCostIncrease(drive, index, reach);
    return rise < 0 ? undefined : { index: rise, isBlocked: false };
  }

  /** Runs one slice of the search for a new route. Returns true once there is one. */
  private reroute(drive: VehicleSearch, at: Pose, fault: Fault): boolean {
    const { failure } = this;
    if (failure?.revision === drive.view.revision && poseDistance(at, failure.from) === 0) return false;
    const { rerouting: running } = this;
    if (running && (running.numbering !== drive.view.numbering || poseDistance(at, running.from) > MAX_DEVIATION))
      this.stopRerouting();
    const rerouting = this.rerouting ?? this.startRerouting(drive, at, fault);
    let found: PlannedRoute | undefined = NO_ROUTE;
    try {
      found = rerouting.advance();
    } finally {
      // A search that throws an error is stopped too.
      if (found) this.stopRerouting();
    }
    this.expanded += rerouting.expanded;
    if (!found) return false;
    const { points, cost } = found;
    if (!points.length) {
      this.failure = { from: rerouting.from, revision: rerouting.revision, wasCutOff: !this.mayArrive(drive, at) };
      return false;
    }
    this.failure = undefined;
    this.route = new Route(drive, points, rerouting.revision === drive.view.revision ? Infinity : cost);
    // Edits between the slices may already have blocked the new route. The next call then searches again.
    return rerouting.revision === drive.view.revision || drive.findBlocked(points, 0, this.reach) < 0;
  }

  private mayArrive(drive: VehicleSearch, at: Pose): boolean {
    return drive.mayReach(at, this.route.points[this.route.last]);
  }

  private startRerouting(drive: VehicleSearch, at: Pose, fault: Fault): Rerouting {
    const own = this.lifetime.child('task');
    own.followOwner(this);
    this.rerouting = new Rerouting(drive, own, this.route, at, fault, this.reach);
    return this.rerouting;
  }

  private stopRerouting(): void {
    this.rerouting?.lifetime.end();
    this.rerouting = undefined;
  }
}
