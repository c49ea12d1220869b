import { sine } from '../angles.js';
import { distance } from '../plane.js';
import type { Path } from '../types.js';
import type { Lifetime } from '../wasm/lifetime.js';
import { checkPose, type Drive, type DrivePose, type Pose } from './drive.js';

/** A vehicle that is farther than this from its route, in cells or radians, is steered back onto it. */
const STRAY = 0.25;
/** The work that a way back to the route may take, and that of the last try, for the end of the route. */
const DETOUR_WORK = 5000;
const LAST_WORK = 200_000;

/** Leads a vehicle along a route. It looks ahead, steers round obstacles that have appeared, and rejoins the route. */
export interface Follower {
  /** The pose to drive to from `at`, a quarter of a cell on at most. When it is undefined, `status` says why. */
  next(at: Pose): DrivePose | undefined;
  readonly status: 'moving' | 'arrived' | 'blocked';
}

function strayOf(pose: Pose, other: Pose): number {
  const angle = Math.abs(2 * sine((pose.heading - other.heading) / 2));
  return Math.max(distance(pose, other), angle);
}

export class RouteFollower implements Follower {
  status: Follower['status'] = 'moving';
  private index = 0;
  /** The question that it last failed at. */
  private failure = '';

  /** `reach` is in points. It keeps `driver` from being collected. */
  constructor(
    private readonly lifetime: Lifetime<Drive>,
    private route: readonly DrivePose[],
    private readonly reach: number,
    protected readonly driver: object,
  ) {}

  next(given: Pose): DrivePose | undefined {
    const drive = this.lifetime.contents;
    const at = checkPose('at', given);
    const { route } = this;
    while (this.index + 1 < route.length && strayOf(at, route[this.index + 1]) <= strayOf(at, route[this.index]))
      this.index++;
    const cut =
      strayOf(at, route[this.index]) > STRAY ? this.index : drive.findCut(route, this.index, this.index + this.reach);
    const question = cut < 0 ? '' : `${drive.view.revision} ${at.x} ${at.y} ${at.heading}`;
    const isBlocked = cut >= 0 && (question === this.failure || !this.rejoin(drive, at, cut));
    this.failure = isBlocked ? question : '';
    const next = isBlocked ? undefined : this.route[this.index + 1];
    this.status = next ? 'moving' : isBlocked ? 'blocked' : 'arrived';
    return next && { ...next };
  }

  /** Tries points of the route ever farther past the cut. */
  private rejoin(drive: Drive, at: Pose, cut: number): boolean {
    const { route } = this;
    const last = route.length - 1;
    for (let ahead = this.reach / 2, index = -1; index < last; ahead *= 1.5) {
      index = Math.min(cut + Math.ceil(ahead), last);
      if (index < last && drive.findCut(route, index, index + this.reach / 2) >= 0) continue;
      const detour = drive
        .begin(at, route[index], index < last ? DETOUR_WORK : LAST_WORK)
        .advance(Infinity) as Path<DrivePose>;
      if (detour.status !== 'complete') continue;
      this.route = [...detour.points, ...route.slice(index + 1)];
      this.index = 0;
      return true;
    }
    return false;
  }
}
