// Gives a path room where it bends round the end of a one-way side.
//
// A wall keeps an agent's centre a radius away, so an agent that cuts a corner slides round it. A one-way side stops only the centre. An
// agent that cuts that corner ends up on the wrong side of it, so the waypoint has to lie farther out.

import { Direction, EAST, NORTH } from '../../domains/grid/directions';
import { Vec2 } from '../../geometry/vec2';
import { GridDisc } from './grid-disc';
import { GridWalls } from './grid-walls';

/** The margin, in radii. It is more than agents cut off a corner. Where it does not fit, it is halved a few times. */
const MARGIN: f64 = 0.75;
const MAX_HALVINGS: i32 = 3;

/** Moves a bend outwards if a one-way side is near it, and if the disc can still walk both legs. */
export function keepOffOneWaySides(disc: GridDisc, from: Vec2, bend: Vec2, to: Vec2): void {
  const before = bend.distanceTo(from.x, from.y);
  const after = bend.distanceTo(to.x, to.y);
  if (!before || !after || !isNearOneWaySide(disc.walls, disc.walls.cellUnder(bend.x, bend.y))) return;
  const inX = (bend.x - from.x) / before;
  const inY = (bend.y - from.y) / before;
  const backX = (bend.x - to.x) / after;
  const backY = (bend.y - to.y) / after;
  for (let count = 0, margin = MARGIN * disc.radius; count <= MAX_HALVINGS; count++, margin *= 0.5) {
    if (shift(disc, from, bend, to, inX + backX, inY + backY, margin)) return;
    if (shift(disc, from, bend, to, inX, inY, margin) || shift(disc, from, bend, to, backX, backY, margin)) return;
  }
}

/** Moves the bend by `length` in the direction (dx, dy). Returns false, and leaves it, if that would block a leg. */
function shift(disc: GridDisc, from: Vec2, bend: Vec2, to: Vec2, dx: f64, dy: f64, length: f64): bool {
  const scale = length / sqrt(dx * dx + dy * dy);
  if (scale === Infinity) return false;
  const x = bend.x + dx * scale;
  const y = bend.y + dy * scale;
  if (disc.costOfWalk(from.x, from.y, x, y) === Infinity || disc.costOfWalk(x, y, to.x, to.y) === Infinity)
    return false;
  bend.moveTo(x, y);
  return true;
}

/** Whether an open cell, or one of the eight around it, has a side that is blocked in exactly one direction. */
function isNearOneWaySide(walls: GridWalls, centre: u32): bool {
  const grid = walls.grid;
  for (let index = 0; index < 9; index++) {
    const cell = grid.shifted(centre, (index % 3) - 1, index / 3 - 1);
    for (let direction = EAST; direction <= NORTH && cell; direction++) {
      const back = grid.overrides.wallsAt(cell + grid.offset(direction)) >> Direction.opposite(direction);
      if (((grid.overrides.wallsAt(cell) >> direction) ^ back) & 1) return true;
    }
  }
  return false;
}
