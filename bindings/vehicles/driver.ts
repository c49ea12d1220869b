import { checkArray, checkNumber, checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import type { Grid } from '../maps/grid/grid.js';
import { checkPlanar, type GridView } from '../maps/grid/grid-view.js';
import { viewOfMap } from '../planner/planner.js';
import { bindStrategy, defineStrategy } from '../planner/strategy.js';
import { copyUnit } from '../planner/unit.js';
import { lifetimeOf } from '../query/finder.js';
import { checkKind } from '../query/requirements.js';
import { type Allowance, enlarge, spend } from '../runtime/budget.js';
import type { Lifetime } from '../runtime/lifetime.js';
import { fillRemakable } from '../runtime/suspension.js';
import { SlicedTask, type Slices } from '../runtime/task.js';
import type { Costs, FitFor, NoOptions, Path, Strategy, StrategyFor, Task } from '../types.js';
import { type Follower, RouteFollower } from './follower.js';
import { MIN_COST_INCREASE } from './route.js';
import { checkPose, checkVehicle, type DrivePose, type Pose, type Vehicle, VehicleSearch } from './vehicle-search.js';

const MAX_WORK = 1e6;
const POINTS_PER_CELL = 4;

/**
 * Finds paths for one vehicle on a grid. Each part of a path costs its length times the mean cost of the terrain under
 * the vehicle.
 */
export interface Driver {
  /** Finds a path between two poses. `maxWork` limits the poses that are expanded, and is a million by default. */
  findPath(from: Pose, to: Pose, query?: { maxWork?: number }): Path<DrivePose>;
  /** Like `findPath`, but as a task that can be spread over frames. */
  startSearch(from: Pose, to: Pose, query?: { maxWork?: number }): Task<Path<DrivePose>>;
  /**
   * Creates a follower for a path. It checks `lookahead` cells ahead, by default three turning radii plus the vehicle's
   * length.
   */
  follow(path: Pick<Path<DrivePose>, 'points'>, options?: { lookahead?: number }): Follower;
  /** Frees the driver's memory now, instead of when it is garbage collected. */
  dispose(): void;
}

type DriveQuery = readonly [from: Pose, to: Pose, maxWork: number];

function readDriveQuery(from: Pose, to: Pose, query: { maxWork?: number } | undefined): DriveQuery {
  const { maxWork = MAX_WORK } = checkOptions('the query', query, ['maxWork']);
  return [checkPose('from', from), checkPose('to', to), Math.floor(checkNumber('maxWork', maxWork, 0))];
}

/**
 * If edits have made the result invalid, the search starts again. Its slices are then four times as large, so that it
 * ends.
 */
function slicesOf(driver: VehicleSearch, checked: DriveQuery, task: Lifetime): Slices<Path<DrivePose>> {
  let search: Lifetime<VehicleSearch> | undefined;
  let revision: number | undefined;
  let urgency = 1;
  let numbering = 0;
  return {
    get progress() {
      const expanded = search?.contents.expanded ?? 0;
      return expanded / (expanded + 1000);
    },
    rewind() {
      search?.end();
      search = revision = undefined;
    },
    run(allowance: Allowance) {
      search ??= task.child<VehicleSearch>('task').fill((own) => new VehicleSearch(driver.view, driver.vehicle, own));
      const drive = search.contents;
      // After `moveOrigin`, the poses that the search has reached lie on other cells.
      if (numbering !== drive.view.numbering) revision = undefined;
      numbering = drive.view.numbering;
      if (revision === undefined) drive.begin(...checked);
      revision ??= drive.view.revision;
      const path = spend(enlarge(allowance, urgency), (piece) => drive.advance(piece));
      if (!path || revision === drive.view.revision) return path;
      if (path.status === 'none' && path.reason === 'limit') return path;
      const isAsCheap = path.status !== 'none' && path.cost <= drive.searchedCost * (1 + MIN_COST_INCREASE);
      if (isAsCheap && drive.findBlocked(path.points, 0, Infinity) < 0) return path;
      revision = undefined;
      urgency *= 4;
      return undefined;
    },
  };
}

class GridDriver implements Driver {
  /** The driver holds `map` so that the map is not garbage collected while the driver is in use. */
  constructor(
    private readonly lifetime: Lifetime<VehicleSearch>,
    protected readonly map: object,
  ) {
    lifetime.followOwner(this);
  }

  findPath(from: Pose, to: Pose, query?: { maxWork?: number }): Path<DrivePose> {
    return this.lifetime.contents.begin(...readDriveQuery(from, to, query)).advance(Infinity) as Path<DrivePose>;
  }

  startSearch(from: Pose, to: Pose, query?: { maxWork?: number }): Task<Path<DrivePose>> {
    const drive = this.lifetime.contents;
    const checked = readDriveQuery(from, to, query);
    const task = this.lifetime.child<Slices<Path<DrivePose>>>('task');
    return new SlicedTask(
      task.fill((own) => slicesOf(drive, checked, own)),
      this,
    );
  }

  follow(path: Pick<Path<DrivePose>, 'points'>, options?: { lookahead?: number }): Follower {
    const { turningRadius, length } = this.lifetime.contents.vehicle;
    const { lookahead = 3 * turningRadius + length } = checkOptions('the options', options, ['lookahead']);
    const expected = "the poses of a vehicle's path";
    if (!checkArray('path.points', path?.points, expected).length) throw invalid('path.points', expected, path.points);
    const route = Array.from(path.points, (pose, index) => ({
      ...checkPose(`path.points[${index}]`, pose),
      reverse: pose.reverse === true,
    }));
    const reach = checkNumber('lookahead', lookahead, 1) * Math.max(POINTS_PER_CELL, 8 / turningRadius);
    const { cost } = path as Partial<Path<DrivePose>>;
    const planned = { points: route, cost: typeof cost === 'number' && cost > 0 ? cost : Infinity };
    return new RouteFollower(this.lifetime, planned, Math.min(reach, route.length + 64), this);
  }

  dispose(): void {
    this.lifetime.end();
  }
}

/** Hybrid A*: finds paths of arcs and straight lines for a vehicle. They end exactly at the goal pose. */
export function hybridAStar(options?: NoOptions): StrategyFor<'vehicle'> {
  checkOptions('the options of hybridAStar', options, []);
  return defineStrategy('hybridAStar', ['vehicle'], () => VehicleSearch);
}

/**
 * Creates a driver, which finds and follows paths for a vehicle.
 *
 * @param options `costs` gives the terrains that the vehicle may drive on and their costs. The default is the grid's
 * own.
 * @throws `UNSUPPORTED` unless the map is a `Grid` that does not wrap.
 */
export function createDriver(
  grid: Grid,
  options: { vehicle: Vehicle; algorithm?: Strategy & FitFor<'vehicle'>; costs?: Costs },
): Driver {
  const own = viewOfMap(grid);
  checkKind('createDriver', own, ['grid'], false);
  checkPlanar('createDriver', own as GridView);
  const {
    vehicle,
    algorithm = hybridAStar(),
    costs,
  } = checkOptions('the options', options, ['vehicle', 'algorithm', 'costs']);
  const lifetime = lifetimeOf(grid).child<VehicleSearch>('driver');
  let given: { unit: unknown; vehicle: Vehicle | undefined } = { unit: { costs }, vehicle };
  fillRemakable(lifetime, (parts) => {
    const Search = bindStrategy<typeof VehicleSearch>(algorithm, { kind: 'vehicle' }, parts);
    const drive = new Search(own.forUnit(given.unit, parts) as GridView, checkVehicle(given.vehicle), parts);
    given = { unit: copyUnit(given.unit), vehicle: drive.vehicle };
    return drive;
  });
  return new GridDriver(lifetime, grid);
}
