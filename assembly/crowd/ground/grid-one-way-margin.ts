// Gives a path room where it bends round the end of a one-way side.
//
// A wall keeps an agent's centre a radius away, so an agent that cuts a corner slides round it. A one-way side stops only the centre. An
// agent that cuts that corner ends up on the wrong side of it, so the waypoint has to lie farther out.

import { Records } from '../../core/records';
import { Vec2 } from '../../geometry/vec2';
import { followCentre } from './grid-centre-line';
import { GridDisc } from './grid-disc';

/** The margin, in radii. It is more than agents cut off a corner. Where it does not fit, it is halved a few times. */
const MARGIN: f64 = 0.75;
const MAX_HALVINGS: i32 = 3;
/** A leg that cannot be moved is left or joined again this many radii from the bend. */
const RAMP: f64 = 2;
/** The test for a one-way side cuts at most this many cells off each leg, so that it cannot pass the far end of a short side. */
const MAX_CUT: f64 = 0.9;

/** Returns true if a one-way side is inside a bend and there is room farther out. `points` then holds what should replace the bend. */
export function findMargin(disc: GridDisc, from: Vec2, bend: Vec2, to: Vec2, points: Records<Vec2>): bool {
  const before = bend.distanceTo(from.x, from.y);
  const after = bend.distanceTo(to.x, to.y);
  if (!before || !after) return false;
  const backX = (from.x - bend.x) / before;
  const backY = (from.y - bend.y) / before;
  const onX = (to.x - bend.x) / after;
  const onY = (to.y - bend.y) / after;
  // A line that cuts the corner by no more than the radius cannot cross a wall, so only a one-way side stops it.
  const cut = min(min(before, after), min(disc.radius, MAX_CUT));
  const cutX = bend.x + cut * backX;
  const cutY = bend.y + cut * backY;
  if (followCentre(disc.walls, cutX, cutY, bend.x + cut * onX, bend.y + cut * onY, 0, disc.contact) < Infinity)
    return false;
  const dx = -backX - onX;
  const dy = -backY - onY;
  let scale = (MARGIN * disc.radius) / sqrt(dx * dx + dy * dy);
  for (let count = 0; count <= MAX_HALVINGS && scale < Infinity; count++, scale *= 0.5) {
    const x = bend.x + dx * scale;
    const y = bend.y + dy * scale;
    points.clear();
    if (!canWalk(disc, from.x, from.y, x, y) && !addRamp(disc, bend, from, from.x, from.y, x, y, points)) continue;
    points.at(points.add()).moveTo(x, y);
    if (canWalk(disc, x, y, to.x, to.y) || addRamp(disc, bend, to, x, y, to.x, to.y, points)) return true;
  }
  return false;
}

/** Adds a point on the old leg between `bend` and `end`, if the disc can walk from (x, y) to (toX, toY) by way of it. */
function addRamp(
  disc: GridDisc,
  bend: Vec2,
  end: Vec2,
  x: f64,
  y: f64,
  toX: f64,
  toY: f64,
  points: Records<Vec2>,
): bool {
  const fraction = min((RAMP * disc.radius) / bend.distanceTo(end.x, end.y), 0.5);
  const ramp = points.at(points.add());
  ramp.moveTo(bend.x + (end.x - bend.x) * fraction, bend.y + (end.y - bend.y) * fraction);
  return canWalk(disc, x, y, ramp.x, ramp.y) && canWalk(disc, ramp.x, ramp.y, toX, toY);
}

function canWalk(disc: GridDisc, x: f64, y: f64, toX: f64, toY: f64): bool {
  return disc.costOfWalk(x, y, toX, toY) < Infinity;
}
