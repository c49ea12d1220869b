// Moves the corners of an outline in a narrow passage to the agent's radius from the real walls. The cells of a passage reach up to a
// cell too far on each side, which would let paths come too near its walls, and let larger units through.
//
// A corner stays where it is if moving it would change what is connected to what.
import { AllocationScope } from '../core/allocation-scope';
import { exists } from '../core/memory';
import { Vec2 } from '../geometry/vec2';
import { Barriers } from './barriers';
import { ContourPoint, Contours, touches, turnOf } from './contours';
import { BakeSettings } from './settings';
import { SheetFinder } from './sheet-finder';

/** Corners lie on a lattice with this many units to a cell, so that the tests on them are exact. */
const UNITS: f64 = 256;
const MAX_PUSHES: u32 = 6;
/** In cells. */
const MAX_MOVE: f64 = 1.5;
const MIN_BEND: f64 = 0.2;
const TOLERANCE: f64 = 1.0 / 64;

@unmanaged
@final
export class PassageWalls {
  private settings: BakeSettings;
  private barriers: Barriers;
  private contours: Contours;
  private sheet: SheetFinder;
  /** Where the current corner is to go. */
  private target: Vec2;

  static create(
    scope: AllocationScope,
    settings: BakeSettings,
    barriers: Barriers,
    contours: Contours,
    sheet: SheetFinder,
  ): PassageWalls {
    const walls = scope.make<PassageWalls>();
    walls.settings = settings;
    walls.barriers = barriers;
    walls.contours = contours;
    walls.sheet = sheet;
    walls.target = scope.make<Vec2>();
    return walls;
  }

  /** Changes the contours of the current sheet. */
  fit(): void {
    const points = this.contours.points;
    const kept = this.contours.kept;
    for (let index: u32 = 0; index < kept.length; index++) {
      const before = points.at(kept.at(index));
      const corner = points.at(before.nextKept);
      if (!corner.isInPassage || (before.isSeam && corner.isSeam)) continue;
      if (this.findTarget(before, corner) && this.canMove(before, corner)) corner.moveTo(this.target.x, this.target.y);
    }
    for (let index: u32 = 0; index < kept.length; index++) while (this.bend(kept.at(index)));
  }

  /** A straight wall cuts across the margin of a door's jamb. This gives it a corner in the middle, and returns whether it has. */
  private bend(offset: u32): bool {
    const points = this.contours.points;
    if (points.at(offset).isSeam || !points.at(offset).isInPassage) return false;
    const added = points.add();
    const from = points.at(offset);
    const to = points.at(from.nextKept);
    const middle = points.at(added);
    const length = from.distanceTo(to.x, to.y);
    middle.moveTo(0.5 * (from.x + to.x), 0.5 * (from.y + to.y));
    middle.cellX = <i32>floor(middle.x - (TOLERANCE * (to.y - from.y)) / length);
    middle.cellY = <i32>floor(middle.y + (TOLERANCE * (to.x - from.x)) / length);
    middle.nextKept = from.nextKept;
    middle.isSeam = false;
    middle.isInPassage = true;
    if (length <= 1 || !exists(this.sheet.cellAt(middle.cellX, middle.cellY))) return false;
    if (!this.findTarget(from, middle) || turnOf(from, to, this.target) < MIN_BEND * length) return false;
    if (!this.canMove(from, middle)) return false;
    middle.moveTo(this.target.x, this.target.y);
    from.nextKept = added;
    this.contours.kept.push(added);
    return true;
  }

  /** Pushes a copy of the corner away from the nearest wall until it is clear of all. The end of a seam stays on the seam's line. */
  private findTarget(before: ContourPoint, corner: ContourPoint): bool {
    const barriers = this.barriers;
    const target = this.target;
    const border = this.settings.border;
    const radius = this.settings.exactRadius;
    const seamEnd = before.isSeam ? before : corner.isSeam ? this.contours.points.at(corner.nextKept) : corner;
    const cell = this.sheet.cellAt(corner.cellX, corner.cellY);
    barriers.collect(cell, corner.cellX + <i32>border, corner.cellY + <i32>border);
    if (barriers.nearby.isEmpty) return false;
    let x = corner.x + border;
    let y = corner.y + border;
    for (let pushes: u32 = 0; pushes <= MAX_PUSHES; pushes++) {
      const wall = barriers.nearby.at(barriers.nearestTo(x, y));
      const distance = wall.distanceTo(x, y);
      if (distance >= radius - TOLERANCE) {
        target.moveTo(nearest((x - border) * UNITS) / UNITS, nearest((y - border) * UNITS) / UNITS);
        return pushes > 0 && corner.distanceTo(target.x, target.y) <= MAX_MOVE;
      }
      if (!distance) return false;
      if (seamEnd.x !== corner.x) {
        x = wall.x + copysign(sqrt(radius * radius - (y - wall.y) * (y - wall.y)), seamEnd.x - corner.x);
      } else if (seamEnd.y !== corner.y) {
        y = wall.y + copysign(sqrt(radius * radius - (x - wall.x) * (x - wall.x)), seamEnd.y - corner.y);
      } else {
        x = wall.x + ((x - wall.x) * radius) / distance;
        y = wall.y + ((y - wall.y) * radius) / distance;
      }
    }
    return false;
  }

  /** The corner's two sides must sweep over no other corner, and end up touching no other side. */
  private canMove(before: ContourPoint, corner: ContourPoint): bool {
    const points = this.contours.points;
    const kept = this.contours.kept;
    const sheet = this.sheet;
    const target = this.target;
    const after = points.at(corner.nextKept);
    if (target.x < <f64>sheet.left || target.x > <f64>sheet.right) return false;
    if (target.y < <f64>sheet.bottom || target.y > <f64>sheet.top) return false;
    if (!keepsDirection(before, corner, target) || !keepsDirection(after, corner, target)) return false;
    if (touches(before, target, target, after)) return false;
    for (let index: u32 = 0; index < kept.length; index++) {
      const from = points.at(kept.at(index));
      const to = points.at(from.nextKept);
      if (from === before || from === corner) continue;
      if (touches(before, target, from, to) || touches(target, after, from, to)) return false;
      if (touches(corner, target, from, to)) return false;
      if (isSwept(before, corner, target, from) || isSwept(after, corner, target, from)) return false;
    }
    return true;
  }
}

/** Whether a side that starts at `pivot` turns by less than a right angle when its other end moves. */
function keepsDirection(pivot: Vec2, from: Vec2, to: Vec2): bool {
  return (from.x - pivot.x) * (to.x - pivot.x) + (from.y - pivot.y) * (to.y - pivot.y) > 0;
}

/** Whether that side passes over a point as it moves, or ends on it. */
function isSwept(pivot: Vec2, from: Vec2, to: Vec2, point: Vec2): bool {
  const turn = turnOf(pivot, from, to);
  if (point.x === to.x && point.y === to.y) return true;
  return (
    turn * turnOf(pivot, from, point) > 0 && turn * turnOf(from, to, point) >= 0 && turn * turnOf(to, pivot, point) >= 0
  );
}
