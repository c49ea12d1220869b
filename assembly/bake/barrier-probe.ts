// Finds where the wall or the ledge beyond one side of a ground cell really is, from the level's triangles.
//
// It works in the side's own frame: x is the depth beyond the side, and y runs along the side from 0 to 1. The side is divided into
// lanes, and each lane gets its first point that is inside a wall or has no floor.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Side } from '../domains/navmesh3d/mesh-tile';
import { F64Pair } from '../geometry/pair';
import { Vec2 } from '../geometry/vec2';
import { Vec3 } from '../geometry/vec3';
import { GroundCell, GroundCells } from './ground-cells';
import { BakeSettings } from './settings';
import { Face, TileFaces } from './tile-faces';

const LANES: u32 = 4;
/** The floor of a lane is sampled at this many depths in the cell itself, and as many in the column beyond it. */
const SAMPLES_PER_CELL: i32 = 16;
const TOUCH: f64 = 1.0e-6;
/** Each of six planes can add one corner to a triangle. Rounding may add more. */
const MAX_CORNERS: u32 = 16;

@unmanaged
@final
class Lane extends Vec2 {
  /** A bit for each sample that has a floor. */
  floored: u32;
}

@unmanaged
@final
export class BarrierProbe {
  private settings: BakeSettings;
  private ground: GroundCells;
  private faces: TileFaces;
  private lanes: Records<Lane>;
  /** The part of a face that is left after clipping, and the memory for the next such part. */
  private corners: List<f64>;
  private spare: List<f64>;
  private cornerCount: u32;
  /** The side's start in the field's cells, and the direction in which it faces. */
  private x: f64;
  private y: f64;
  private dx: f64;
  private dy: f64;
  /** The depth at which the search starts. It is -1 at a ledge, which may lie in the cell itself. */
  private start: f64;

  static create(scope: AllocationScope, settings: BakeSettings, ground: GroundCells, faces: TileFaces): BarrierProbe {
    const probe = scope.make<BarrierProbe>();
    probe.settings = settings;
    probe.ground = ground;
    probe.faces = faces;
    probe.lanes = scope.records<Lane>();
    probe.lanes.end = probe.lanes.first + LANES * probe.lanes.size;
    probe.corners = scope.list<f64>(3 * MAX_CORNERS);
    probe.spare = scope.list<f64>(3 * MAX_CORNERS);
    return probe;
  }

  /** Appends at least one point to `points`, in the field's cells. The cell is at x and y, and has no neighbour on this side. */
  addPoints(cell: GroundCell, x: i32, y: i32, side: u32, points: Records<Vec2>): void {
    const beyondX = x + Side.dx(side);
    const beyondY = y + Side.dy(side);
    this.dx = <f64>Side.dx(side);
    this.dy = <f64>Side.dy(side);
    this.x = <f64>x + 0.5 * (1 + this.dx + this.dy);
    this.y = <f64>y + 0.5 * (1 + this.dy - this.dx);
    this.start = this.ground.isDrop(cell, beyondY * this.ground.field.side + beyondX) ? -1.0 : 0.0;
    for (let index: u32 = 0; index < LANES; index++) {
      this.laneAt(index).moveTo(Infinity, 0);
      this.laneAt(index).floored = this.start ? 0 : (1 << SAMPLES_PER_CELL) - 1;
    }
    this.addFacesAt(cell, beyondX, beyondY);
    if (this.start) this.addFacesAt(cell, x, y);
    const end = points.end;
    for (let index: u32 = 0; index < LANES; index++) {
      const lane = this.laneAt(index);
      if (~lane.floored) this.offer(<f64>ctz(~lane.floored) / <f64>SAMPLES_PER_CELL - 1, middleOf(index));
      if (lane.x < Infinity) this.addPoint(lane.x, lane.y, points);
    }
    // The voxels may be parted by something that is no wall, such as a lack of headroom on a step.
    if (points.end === end) for (let index: u32 = 0; index < LANES; index++) this.addPoint(0, middleOf(index), points);
  }

  @inline private laneAt(index: u32): Lane {
    return this.lanes.at(this.lanes.first + index * this.lanes.size);
  }

  @inline private cornerAt(index: u32): Vec3 {
    return changetype<Vec3>(this.corners.data + index * offsetof<Vec3>());
  }

  private addPoint(depth: f64, along: f64, points: Records<Vec2>): void {
    const point = points.at(points.add());
    point.moveTo(this.x + depth * this.dx - along * this.dy, this.y + depth * this.dy + along * this.dx);
  }

  private addFacesAt(cell: GroundCell, x: i32, y: i32): void {
    const settings = this.settings;
    const step = settings.maxStep;
    const head = cell.high + settings.agentHeight - settings.slack;
    const faces = this.faces.find(x, y, cell.low - step, head);
    const knees = cell.high + settings.maxClimb + settings.slack;
    for (let index: u32 = 0; index < faces.length; index++) {
      const face = faces.at(index);
      if (face.high <= knees) continue;
      const upness = face.soup.upnessOf(face.triangle);
      const low = upness >= settings.minUpness ? cell.high + step : knees;
      if (face.high > low && !Number.isNaN(upness) && this.clipToHeights(face, low, head)) this.addWall();
    }
    // The floor in front of a wall is taken for granted.
    let hasOnlyWalls = !this.start;
    for (let index: u32 = 0; index < LANES; index++) hasOnlyWalls = hasOnlyWalls && this.laneAt(index).x < Infinity;
    if (hasOnlyWalls) for (let index: u32 = 0; index < LANES; index++) this.laneAt(index).floored = u32.MAX_VALUE;
    for (let index: u32 = 0; index < faces.length && !hasOnlyWalls; index++) {
      const face = faces.at(index);
      const isFloor = face.low <= cell.high + step && face.soup.upnessOf(face.triangle) >= settings.minUpness;
      if (isFloor && this.clipToHeights(face, cell.low - step, cell.high + step)) this.addFloor();
    }
  }

  /** Sets `corners` to the part of a face between two heights. Returns false if there is none. */
  private clipToHeights(face: Face, low: f64, high: f64): bool {
    for (let index: u32 = 0; index < 3; index++) {
      const corner = face.corner(index);
      const offset = f64x2.sub(this.ground.field.toCells(corner.plan), F64Pair.of(this.x, this.y));
      const x = F64Pair.first(offset);
      const y = F64Pair.second(offset);
      this.cornerAt(index).set(x * this.dx + y * this.dy, y * this.dx - x * this.dy, corner.z);
    }
    this.cornerCount = 3;
    if (face.low < low) this.clip(2, -1, low);
    if (face.high > high) this.clip(2, 1, high);
    return this.cornerCount > 0;
  }

  /** Keeps what is at most `limit` along an axis, or with a `sign` of -1 at least that (Sutherland and Hodgman, 1974). */
  private clip(axis: u32, sign: f64, limit: f64): void {
    const count = this.cornerCount;
    const corners = this.corners;
    let inside: u32 = 0;
    for (let index: u32 = 0; index < count; index++)
      inside += <u32>(sign * (corners.at(3 * index + axis) - limit) <= 0);
    if (!inside) this.cornerCount = 0;
    if (!inside || inside === count) return;
    let kept: u32 = 0;
    for (let index: u32 = 0, previous = count - 1; index < count && kept + 2 <= MAX_CORNERS; previous = index++) {
      const before = sign * (corners.at(3 * previous + axis) - limit);
      const after = sign * (corners.at(3 * index + axis) - limit);
      if (before * after < 0)
        this.spareAt(kept++).setBetween(this.cornerAt(previous), this.cornerAt(index), before / (before - after));
      if (after <= 0) this.spareAt(kept++).copyFrom(this.cornerAt(index));
    }
    this.corners = this.spare;
    this.spare = corners;
    this.cornerCount = kept;
  }

  @inline private spareAt(index: u32): Vec3 {
    return changetype<Vec3>(this.spare.data + index * offsetof<Vec3>());
  }

  private addWall(): void {
    this.clip(1, -1, -TOUCH);
    this.clip(1, 1, 1 + TOUCH);
    this.clip(0, -1, this.start - TOUCH);
    this.clip(0, 1, 1 + TOUCH);
    if (!this.cornerCount) return;
    for (let index: u32 = 0; index < this.cornerCount; index++)
      this.offer(this.cornerAt(index).x, this.cornerAt(index).y);
    for (let index: u32 = 0; index < LANES; index++)
      this.offer(-F64Pair.first(this.depthsAt(middleOf(index))), middleOf(index));
  }

  private addFloor(): void {
    const last = <f64>(2 * SAMPLES_PER_CELL);
    for (let index: u32 = 0; index < LANES; index++) {
      const depths = this.depthsAt(middleOf(index));
      const first = max(ceil((1 - F64Pair.first(depths)) * <f64>SAMPLES_PER_CELL - 0.5 - TOUCH), 0.0);
      const end = min(floor((1 + F64Pair.second(depths)) * <f64>SAMPLES_PER_CELL + 0.5 + TOUCH), last);
      if (first < end) this.laneAt(index).floored |= <u32>(((<u64>1) << (<u64>end)) - ((<u64>1) << (<u64>first)));
    }
  }

  /** Minus the least depth of `corners` on a line across the side, and the greatest. Both are -Infinity if the line misses. */
  private depthsAt(along: f64): v128 {
    let depths = f64x2.splat(-Infinity);
    for (let index: u32 = 0, previous = this.cornerCount - 1; index < this.cornerCount; previous = index++) {
      const from = this.cornerAt(previous);
      const to = this.cornerAt(index);
      if ((from.y - along) * (to.y - along) > 0 || from.y === to.y) continue;
      const depth = from.x + ((to.x - from.x) * (along - from.y)) / (to.y - from.y);
      depths = f64x2.pmax(depths, F64Pair.of(-depth, depth));
    }
    return depths;
  }

  /** The result does not depend on the order of the points. */
  private offer(depth: f64, along: f64): void {
    const lane = this.laneAt(min(<u32>max(along * <f64>LANES, 0.0), LANES - 1));
    if (depth < lane.x || (depth === lane.x && along < lane.y)) lane.moveTo(depth, along);
  }
}

function middleOf(lane: u32): f64 {
  return (<f64>lane + 0.5) / <f64>LANES;
}
