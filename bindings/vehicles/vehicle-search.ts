// Runs one Hybrid A* search, and validates its input.

import { checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import type { GridView } from '../maps/grid/grid-view.js';
import { distance } from '../plane.js';
import { toPath } from '../query/outcome.js';
import { WORK_PER_CALL } from '../query/solver.js';
import { Status } from '../runtime/generated/enums.js';
import { type VehiclesExports, vehiclesModule } from '../runtime/generated/vehicles.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import { ownScope } from '../runtime/suspension.js';
import type { Path, Point } from '../types.js';

/**
 * A position and a heading. Cell (x, y) is the square from there to (x + 1, y + 1). The heading is in radians, from +x
 * towards +y.
 */
export interface Pose extends Point {
  readonly heading: number;
}

/** A point of a vehicle's path. */
export interface DrivePose extends Pose {
  /** Whether the vehicle reaches this point in reverse. */
  readonly reverse: boolean;
}

/** A car-like vehicle: a rectangle with a minimum turning radius. Sizes are in cells. */
export interface Vehicle {
  /** The radius of its tightest turn. */
  turningRadius: number;
  /** Its size from front to back. */
  length: number;
  /** Its size from side to side. */
  width: number;
  /** How far its centre is ahead of its pose, as for a car that turns about its rear axle. Default 0. */
  axle?: number;
  /** Whether it may drive in reverse. Default false. */
  reverses?: boolean;
}

export function checkPose(name: string, pose: Pose): Pose {
  if (typeof pose !== 'object' || pose === null)
    throw invalid(name, 'a pose such as { x: 2.5, y: 3, heading: 0 }', pose);
  for (const key of ['x', 'y', 'heading'] as const)
    if (!Number.isFinite(pose[key]) || Math.abs(pose[key]) > 1e15)
      throw invalid(`${name}.${key}`, 'a finite number', pose[key]);
  return { x: pose.x, y: pose.y, heading: pose.heading };
}

export function checkVehicle(given: Vehicle | undefined): Required<Vehicle> {
  if (given === undefined) throw invalid('vehicle', 'an object with a turningRadius, a length and a width', given);
  const known = ['turningRadius', 'length', 'width', 'axle', 'reverses'];
  const { turningRadius, length, width, axle = 0, reverses = false } = checkOptions('the vehicle', given, known);
  const checkSize = (name: string, value: number | undefined, least: number, most = 1000): number => {
    if (typeof value === 'number' && value >= least && value <= most) return value;
    throw invalid(name, `a number from ${least} to ${most}`, value);
  };
  const half = checkSize('length', length, 0.01) / 2;
  if (typeof reverses !== 'boolean') throw invalid('reverses', 'true or false', reverses);
  return {
    turningRadius: checkSize('turningRadius', turningRadius, 0.1),
    length: 2 * half,
    width: checkSize('width', width, 0.01),
    axle: checkSize('axle', axle, -half, half),
    reverses,
  };
}

export class VehicleSearch {
  private readonly wasm: VehiclesExports;
  private readonly search: Pointer<'HybridAStar'>;
  private status: Status = Status.Running;
  private ends: readonly Pose[] = [];
  private maxWork = 0;

  constructor(
    readonly view: GridView,
    readonly vehicle: Required<Vehicle>,
    lifetime: Lifetime,
  ) {
    const { turningRadius, length, width, axle, reverses } = vehicle;
    this.wasm = view.arena.exportsOf(vehiclesModule);
    const scope = ownScope(view.arena, this.wasm, lifetime);
    this.search = this.wasm.createDrive(scope, view.layer, turningRadius, length, width, axle, reverses);
  }

  get expanded(): number {
    return this.wasm.expandedByDrive(this.search);
  }

  /**
   * The cost that the search computed for its path. The path's true cost is much higher only if the map was edited
   * during the search.
   */
  get searchedCost(): number {
    return this.wasm.searchedCostOfDrive(this.search);
  }

  begin(from: Pose, to: Pose, maxWork: number): this {
    this.setEnds(from, to);
    this.ends = [from, to];
    this.maxWork = maxWork;
    this.status = this.wasm.beginDrive(this.search);
    return this;
  }

  advance(work: number): Path<DrivePose> | undefined {
    for (let left = work; this.status === Status.Running && left > 0 && this.expanded < this.maxWork; ) {
      const piece = Math.min(left, this.maxWork - this.expanded, WORK_PER_CALL);
      this.status = this.wasm.stepDrive(this.search, piece);
      left -= piece;
    }
    const { status, expanded } = this;
    if (status === Status.Found) return this.read();
    if (status === Status.Running && expanded < this.maxWork) return undefined;
    if (status === Status.Running && this.wasm.settleDrive(this.search)) return { ...this.read(), reason: 'limit' };
    return toPath({ status: status || Status.Limit, cost: Infinity, expanded }, []);
  }

  // The next three methods end any running search.

  /** Returns the index of the first point, after `first` and up to `last`, that can no longer be reached, or -1. */
  findBlocked(points: readonly DrivePose[], first: number, last: number): number {
    for (let index = first + 1; index <= Math.min(last, points.length - 1); index++) {
      const chord = this.setMove(points[index - 1], points[index]);
      if (chord && !this.wasm.isMoveClear(this.search, chord)) return index;
    }
    return -1;
  }

  /** The terrain cost of the move between two consecutive points of a path, ignoring walls. */
  measureMove(from: DrivePose, to: DrivePose): number {
    const chord = this.setMove(from, to);
    return chord && this.wasm.measureMove(this.search, chord);
  }

  /** Returns false if the map's connected components show that there is no path. It does not search. */
  mayReach(from: Pose, to: Pose): boolean {
    this.setEnds(from, to);
    return this.wasm.areEndsConnected(this.search) === 1;
  }

  /** Returns the distance between the poses, which is negative in reverse. */
  private setMove(from: Pose, to: DrivePose): number {
    this.setEnds(from, to);
    return to.reverse ? -distance(from, to) : distance(from, to);
  }

  private setEnds(...ends: [from: Pose, to: Pose]): void {
    const { origin } = this.view.store.frame;
    for (const [index, { x, y, heading }] of ends.entries())
      this.wasm.setEnd(this.search, index === 1, x - origin.x + 1, y - origin.y + 1, heading);
  }

  private read(): Path<DrivePose> {
    const { wasm, search, view, expanded } = this;
    const { origin } = view.store.frame;
    const numbers = view.arena.copyDoubles(wasm.driveData(search), wasm.driveLength(search));
    const points: DrivePose[] = [{ ...this.ends[0], reverse: false }];
    for (let at = 0; at < numbers.length; at += 4) {
      const pose =
        at + 4 < numbers.length
          ? { x: numbers[at] + origin.x - 1, y: numbers[at + 1] + origin.y - 1, heading: numbers[at + 2] }
          : this.ends[1];
      points.push({ ...pose, reverse: numbers[at + 3] < 0 });
    }
    return { status: 'complete', points, cost: wasm.driveCost(search), expanded };
  }
}
