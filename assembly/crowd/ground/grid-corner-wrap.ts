// The shortest way for a disc past the corners that lie inside one bend of a path.
//
// The bend is a triangle, of which the disc can walk two sides. Each corner that reaches into it is a circle of the disc's radius. Gift
// wrapping finds the tangents round those circles, and the new waypoints are where the tangents cross.

import { AllocationScope } from '../../core/allocation-scope';
import { Records } from '../../core/records';
import { Vec2 } from '../../geometry/vec2';
import { CORE, GridDisc } from './grid-disc';

/** A turn whose cosine is less than this gets two waypoints, which lie nearer to the corner than one would. */
const SHARP_TURN: f64 = 0.5;
/** A turn whose cosine is more than this gets none. */
const NO_TURN: f64 = 1 - 1.0e-14;

@unmanaged
@final
export class CornerWrap {
  /** The result: the points between the first and the last of the bend. */
  points: Records<Vec2>;
  private corners: Records<Vec2>;
  /** The disc's radius. It is negative if the bend turns right, so (y, -x) times it leads from a corner to a tangent of direction (x, y). */
  private offset: f64;
  /** The direction of the last tangent that was computed. */
  private tangentX: f64;
  private tangentY: f64;

  static create(scope: AllocationScope): CornerWrap {
    const wrap = scope.make<CornerWrap>();
    wrap.points = scope.records<Vec2>();
    wrap.corners = scope.records<Vec2>();
    return wrap;
  }

  /** Fills `points`, which stay empty if no corner is in the way. The result ignores costs and one-way steps. */
  find(disc: GridDisc, from: Vec2, bend: Vec2, to: Vec2): void {
    const corners = this.corners;
    const turn = (bend.x - from.x) * (to.y - bend.y) - (bend.y - from.y) * (to.x - bend.x);
    this.points.clear();
    if (!turn) return;
    this.offset = copysign(disc.radius, turn);
    this.listCorners(disc, from, bend, to);
    this.findTangent(bend.x - from.x, bend.y - from.y, 0);
    let headingX = this.tangentX;
    let headingY = this.tangentY;
    // The tangent leaves the first point itself, and after that the circle round a corner.
    let x = from.x;
    let y = from.y;
    let leaving: f64 = 0;
    while (true) {
      const rest = this.findTangent(to.x - x, to.y - y, -leaving);
      let nextX = this.tangentX;
      let nextY = this.tangentY;
      let next: u32 = 0;
      let least = this.turnFrom(headingX, headingY);
      for (let offset = corners.first; offset < corners.end; offset += corners.size) {
        const corner = corners.at(offset);
        if (this.findTangent(corner.x - x, corner.y - y, this.offset - leaving) > rest) continue;
        const angle = this.turnFrom(headingX, headingY);
        if (angle >= least) continue;
        least = angle;
        nextX = this.tangentX;
        nextY = this.tangentY;
        next = offset;
      }
      if (leaving) this.addTurn(x, y, headingX, headingY, nextX, nextY);
      if (!next) return;
      x = corners.at(next).x;
      y = corners.at(next).y;
      corners.remove(next);
      headingX = nextX;
      headingY = nextY;
      leaving = this.offset;
    }
  }

  /** Computes the direction of the line from the origin that passes (x, y) with it at the distance `aside` on its left. Returns its length. */
  private findTangent(x: f64, y: f64, aside: f64): f64 {
    const squared = x * x + y * y;
    // A point may lie inside a circle by the tolerance.
    const isInside = squared <= aside * aside;
    const length = isInside ? 0.0 : sqrt(squared - aside * aside);
    const scale = 1 / (isInside ? sqrt(squared) * abs(aside) : squared);
    this.tangentX = (length * x + aside * y) * scale;
    this.tangentY = (length * y - aside * x) * scale;
    return length;
  }

  /** A number that grows with the angle from a direction to the last tangent, from a quarter turn outwards to three quarters inwards. */
  @inline private turnFrom(x: f64, y: f64): f64 {
    const sine = (x * this.tangentY - y * this.tangentX) * copysign(1.0, this.offset);
    return x * this.tangentX + y * this.tangentY > 0 ? sine : 2 - sine;
  }

  /** Adds the waypoints for a turn round the corner at (x, y), between two unit directions. */
  private addTurn(x: f64, y: f64, inX: f64, inY: f64, outX: f64, outY: f64): void {
    const cosine = inX * outX + inY * outY;
    if (cosine > NO_TURN) return;
    if (cosine < SHARP_TURN) {
      // Both terms point along the middle direction. The second one keeps the sum from vanishing in a U-turn.
      const side = copysign(1.0, this.offset);
      this.findTangent(inX + outX + side * (outY - inY), inY + outY - side * (outX - inX), 0);
      this.addCrossing(x, y, inX, inY, this.tangentX, this.tangentY);
      this.addCrossing(x, y, this.tangentX, this.tangentY, outX, outY);
    } else {
      this.addCrossing(x, y, inX, inY, outX, outY);
    }
  }

  private addCrossing(x: f64, y: f64, inX: f64, inY: f64, outX: f64, outY: f64): void {
    const scale = this.offset / (1 + inX * outX + inY * outY);
    this.points.at(this.points.add()).moveTo(x + (inY + outY) * scale, y - (inX + outX) * scale);
  }

  /** Lists the corners that lie in the triangle, or that the disc would hit on its third side. */
  private listCorners(disc: GridDisc, from: Vec2, bend: Vec2, to: Vec2): void {
    const walls = disc.walls;
    const radius = disc.radius;
    const top = max(<i32>(min(min(from.y, bend.y), to.y) - radius - walls.top) + 1, 1);
    const bottom = min(<i32>(max(max(from.y, bend.y), to.y) + radius - walls.top), walls.grid.height);
    const leftmost = min(min(from.x, bend.x), to.x) - radius;
    const rightmost = max(max(from.x, bend.x), to.x) + radius;
    // Each side of the triangle, moved outwards by the radius, bounds the rows on the left or on the right.
    const firstSlope = slopeOf(from, bend);
    const secondSlope = slopeOf(bend, to);
    const thirdSlope = slopeOf(to, from);
    const firstSide = (bend.y - from.y) * this.offset;
    const secondSide = (to.y - bend.y) * this.offset;
    const thirdSide = (from.y - to.y) * this.offset;
    const firstX = from.x + copysign(radius * sqrt(1 + firstSlope * firstSlope), firstSide);
    const secondX = bend.x + copysign(radius * sqrt(1 + secondSlope * secondSlope), secondSide);
    const thirdX = to.x + copysign(radius * sqrt(1 + thirdSlope * thirdSlope), thirdSide);
    this.corners.clear();
    for (let row = top; row <= bottom; row++) {
      const y = walls.top + <f64>row;
      const first = firstX + (y - from.y) * firstSlope;
      const second = secondX + (y - bend.y) * secondSlope;
      const third = thirdX + (y - to.y) * thirdSlope;
      const left = greater(greater(greater(leftmost, first, firstSide), second, secondSide), third, thirdSide);
      const right = -greater(
        greater(greater(-rightmost, -first, -firstSide), -second, -secondSide),
        -third,
        -thirdSide,
      );
      const last = min(<i32>(right - walls.left), walls.grid.width);
      for (let column = max(<i32>(left - walls.left), 1); column <= last; column += 8) {
        for (let bits = walls.cornersFrom(row * walls.stride + column, last - column + 1); bits; bits &= bits - 1) {
          const x = walls.left + <f64>(column + (<i32>ctz(bits) >> 3));
          if (this.isInside(from, bend, to, x, y) || isNear(from, to, x, y, radius * CORE))
            this.corners.at(this.corners.add()).moveTo(x, y);
        }
      }
    }
  }

  private isInside(from: Vec2, bend: Vec2, to: Vec2, x: f64, y: f64): bool {
    return this.isWithin(from, bend, x, y) && this.isWithin(bend, to, x, y) && this.isWithin(to, from, x, y);
  }

  @inline private isWithin(from: Vec2, to: Vec2, x: f64, y: f64): bool {
    return ((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x)) * this.offset >= 0;
  }
}

/** The change of x for each unit of y. It is 0 for a side along a row, which bounds no row. */
function slopeOf(from: Vec2, to: Vec2): f64 {
  return to.y === from.y ? 0.0 : (to.x - from.x) / (to.y - from.y);
}

/** Raises a lower bound to `value`, if `side` is negative. */
function greater(bound: f64, value: f64, side: f64): f64 {
  return side < 0 && value > bound ? value : bound;
}

/** Whether a point comes within `distance` of a segment, between its ends. */
function isNear(from: Vec2, to: Vec2, x: f64, y: f64, distance: f64): bool {
  const dx = to.x - from.x;
  const dy = to.y - from.y;
  const squaredLength = dx * dx + dy * dy;
  const ahead = (x - from.x) * dx + (y - from.y) * dy;
  const aside = (x - from.x) * dy - (y - from.y) * dx;
  return ahead > 0 && ahead < squaredLength && aside * aside < distance * distance * squaredLength;
}
