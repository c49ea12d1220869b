// Pulls a path on a grid taut, one bend at a time.
//
// A bend is dropped if the disc can walk straight past it. Otherwise it is replaced by the way round the corners inside it, or it slides
// along its legs where costly ground is in the way. No change may raise the cost. A pass changes at most every other bend, so the
// work on a long straight stretch is in proportion to n log n.

import { AllocationScope } from '../../core/allocation-scope';
import { Records } from '../../core/records';
import { Vec2 } from '../../geometry/vec2';
import { CornerWrap } from './grid-corner-wrap';
import { GridDisc } from './grid-disc';
import { findMargin } from './grid-one-way-margin';
import { addWaypoint, Waypoint } from './places';

const MAX_PASSES: i32 = 32;
/** A cost may be higher by this factor and still count as equal. */
const ROUNDING: f64 = 1 + 1.0e-9;
/** A change that saves less than this many cells is no reason to look at the neighbouring bends again. */
const MIN_GAIN: f64 = 0.02;
/** A bend slides by no less than this many cells. */
const MIN_SLIDE: f64 = 0.4;

@unmanaged
@final
class Bend extends Vec2 {
  /** The cost of the leg or the link that starts here. It is negative until a leg has been measured. */
  cost: f64;
  next: u32;
  startsLink: bool;
  /** Whether it, or a neighbour, has changed since it was last looked at. */
  isLoose: bool;
}

@unmanaged
@final
export class TautPath {
  /** A linked list, which starts at the first record. */
  private bends: Records<Bend>;
  private wrap: CornerWrap;
  private disc: GridDisc;
  /** Whether the corners inside a bend decide alone, and no leg is walked. */
  private trustsCorners: bool;

  static create(scope: AllocationScope): TautPath {
    const path = scope.make<TautPath>();
    path.bends = scope.records<Bend>();
    path.wrap = CornerWrap.create(scope);
    return path;
  }

  clear(): void {
    this.bends.clear();
  }

  /** Extends the path by a leg that the disc can walk. */
  add(x: f64, y: f64): void {
    const bends = this.bends;
    if (bends.isEmpty) this.create(x, y, 0);
    else if (bends.at(bends.last).x !== x || bends.at(bends.last).y !== y) this.insertAfter(bends.last, x, y);
  }

  addLink(x: f64, y: f64, cost: f64): void {
    const entry = this.bends.at(this.bends.last);
    entry.startsLink = true;
    entry.cost = cost;
    this.add(x, y);
  }

  /**
   * Pulls the path taut. On plain ground, `trustsCorners` saves most of the time, because legs are only walked at the end. It then returns
   * false if rounding has put one of them into a wall.
   */
  pull(disc: GridDisc, trustsCorners: bool): bool {
    const bends = this.bends;
    this.disc = disc;
    this.trustsCorners = trustsCorners;
    for (let pass = 0; pass < MAX_PASSES; pass++) if (!this.tightenAll()) break;
    if (disc.walls.hasOneWaySteps) this.addMargins();
    for (let bend = bends.at(bends.first); trustsCorners && bend.next; bend = bends.at(bend.next)) {
      const next = bends.at(bend.next);
      if (!bend.startsLink && disc.costOfWalk(bend.x, bend.y, next.x, next.y) === Infinity) return false;
    }
    return true;
  }

  /** Appends at least two points, even if the start is the goal. */
  writeTo(points: Records<Waypoint>): void {
    const bends = this.bends;
    if (bends.last === bends.first) addWaypoint(points, bends.at(bends.first).x, bends.at(bends.first).y, 0);
    for (let offset = bends.first; offset; offset = bends.at(offset).next) {
      const bend = bends.at(offset);
      const point = addWaypoint(points, bend.x, bend.y, 0);
      if (bend.startsLink) point.linkCost = bend.cost;
    }
  }

  private addMargins(): void {
    const bends = this.bends;
    for (let before = bends.first; bends.at(before).next; ) {
      const from = bends.at(before);
      const bend = bends.at(from.next);
      const after = bend.next;
      if (!after) return;
      if (!from.startsLink && !bend.startsLink && findMargin(this.disc, from, bend, bends.at(after), this.wrap.points))
        this.insertWrap(before, after, false);
      before = this.lastBefore(before, after);
    }
  }

  /** Returns whether anything has changed. */
  private tightenAll(): bool {
    const bends = this.bends;
    let hasChanged = false;
    for (let before = bends.first; bends.at(before).next; ) {
      const offset = bends.at(before).next;
      const bend = bends.at(offset);
      const after = bend.next;
      const mayMove = bend.isLoose && after !== 0 && !bend.startsLink && !bends.at(before).startsLink;
      bend.isLoose = false;
      if (mayMove && this.tighten(before, offset, after)) {
        bends.at(before).isLoose = bends.at(after).isLoose = hasChanged = true;
        before = after;
      } else {
        before = bends.at(before).next === offset ? offset : this.lastBefore(before, after);
      }
    }
    return hasChanged;
  }

  /** Returns whether the bend has changed enough to matter to its neighbours. */
  private tighten(before: u32, offset: u32, after: u32): bool {
    const walls = this.disc.walls;
    const from = this.bends.at(before);
    const bend = this.bends.at(offset);
    const to = this.bends.at(after);
    const cost = this.measure(from, bend) + this.measure(bend, to);
    if (this.trustsCorners) this.wrap.find(this.disc, from, bend, to);
    const direct = this.trustsCorners && !this.wrap.points.isEmpty ? Infinity : this.costBetween(from, to);
    if (direct < Infinity && direct <= cost * ROUNDING) {
      from.cost = direct;
      from.next = after;
      return true;
    }
    const worthwhile = cost - MIN_GAIN * walls.lowestRate;
    const wrapped = direct < Infinity ? Infinity : this.costOfWrap(from, bend, to);
    if (wrapped < Infinity && wrapped <= cost * ROUNDING) {
      this.insertWrap(before, after, wrapped < worthwhile);
      return wrapped < worthwhile;
    }
    if (walls.isPlain) return false;
    this.slideTowards(from, bend, to, to);
    this.slideTowards(from, bend, to, from);
    return from.cost + bend.cost < worthwhile;
  }

  /** Returns Infinity if there are no corners inside the bend, or if the way round them is closed. */
  private costOfWrap(from: Vec2, bend: Vec2, to: Vec2): f64 {
    const points = this.wrap.points;
    if (!this.trustsCorners) this.wrap.find(this.disc, from, bend, to);
    if (points.isEmpty) return Infinity;
    let cost: f64 = 0;
    for (let offset = points.first; offset < points.end && cost < Infinity; offset += points.size) {
      cost += this.costBetween(from, points.at(offset));
      from = points.at(offset);
    }
    return cost < Infinity ? cost + this.costBetween(from, to) : Infinity;
  }

  /** Replaces the bend between two others by the wrap's points. */
  private insertWrap(before: u32, after: u32, isLoose: bool): void {
    const points = this.wrap.points;
    this.bends.at(before).next = after;
    this.bends.at(before).cost = -1;
    for (let offset = points.first; offset < points.end; offset += points.size) {
      before = this.insertAfter(before, points.at(offset).x, points.at(offset).y);
      this.bends.at(before).isLoose = isLoose;
    }
  }

  /** Moves a bend towards one of its neighbours, by ever smaller steps, wherever that lowers the cost. */
  private slideTowards(from: Bend, bend: Bend, to: Bend, target: Vec2): void {
    let dx = (target.x - bend.x) * 0.5;
    let dy = (target.y - bend.y) * 0.5;
    for (; abs(dx) + abs(dy) >= MIN_SLIDE; dx *= 0.5, dy *= 0.5) {
      const x = bend.x + dx;
      const y = bend.y + dy;
      const first = this.disc.costOfWalk(from.x, from.y, x, y);
      if (first === Infinity) continue;
      const second = this.disc.costOfWalk(x, y, to.x, to.y);
      if ((first + second) * ROUNDING >= from.cost + bend.cost) continue;
      bend.moveTo(x, y);
      from.cost = first;
      bend.cost = second;
    }
  }

  private measure(from: Bend, to: Bend): f64 {
    if (from.cost < 0) from.cost = this.costBetween(from, to);
    return from.cost;
  }

  @inline private costBetween(from: Vec2, to: Vec2): f64 {
    if (this.trustsCorners) return from.distanceTo(to.x, to.y) * this.disc.walls.lowestRate;
    return this.disc.costOfWalk(from.x, from.y, to.x, to.y);
  }

  private lastBefore(offset: u32, after: u32): u32 {
    while (this.bends.at(offset).next !== after) offset = this.bends.at(offset).next;
    return offset;
  }

  private insertAfter(before: u32, x: f64, y: f64): u32 {
    const offset = this.create(x, y, this.bends.at(before).next);
    this.bends.at(before).next = offset;
    return offset;
  }

  private create(x: f64, y: f64, next: u32): u32 {
    const offset = this.bends.add();
    const bend = this.bends.at(offset);
    bend.moveTo(x, y);
    bend.cost = -1;
    bend.next = next;
    bend.startsLink = false;
    bend.isLoose = true;
    return offset;
  }
}
