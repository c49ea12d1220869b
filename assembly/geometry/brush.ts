// Grows lines by a radius. The brush is a regular polygon of 16 sides around the circle, so it is at most 2% too large, and exact
// along both axes. A polygon needs no sines or roots, so its outline and its inside test agree exactly.
import { Arrangement } from './arrangement';

const BRUSH_CORNERS: u32 = 16;
/** How far the brush's corners are from its centre, for a radius of 1, rounded up. */
export const BRUSH_REACH: f64 = 1.02; // Shared with TypeScript.
const COSINE_22_5: f64 = 0.9238795325112867;
const SINE_22_5: f64 = 0.3826834323650898;

/** The corners run anticlockwise, from just above the x axis. */
function cornerX(corner: u32): f64 {
  const mirrored = corner & 8 ? 15 - (corner & 15) : corner & 7;
  const index = mirrored & 4 ? 7 - mirrored : mirrored;
  const size: f64 =
    index & 2 ? (index & 1 ? 0.198912367379658 : 0.5664544973505214) : index & 1 ? 0.8477590650225735 : 1.0;
  return mirrored & 4 ? -size : size;
}

function cornerY(corner: u32): f64 {
  return cornerX(corner - 4);
}

/** Returns the corner that lies farthest to the left of a direction. */
function leftmostCorner(dx: f64, dy: f64): u32 {
  const first: u32 = dx >= 0 ? (dy <= 0 ? 0 : 4) : dy > 0 ? 8 : 12;
  let best = first;
  for (let corner = first + 1; corner < first + 4; corner++)
    if (dx * cornerY(corner) - dy * cornerX(corner) > dx * cornerY(best) - dy * cornerX(best)) best = corner;
  return best;
}

/**
 * Adds the left side of the brush's stroke from (x, y) to (toX, toY), and its joint with the next stroke, whose direction is given.
 * For a closed line these make a closed curve, which includes the outline of the grown line on that side.
 */
export function addStrokeSide(
  arrangement: Arrangement,
  x: f64,
  y: f64,
  toX: f64,
  toY: f64,
  nextDx: f64,
  nextDy: f64,
  radius: f64,
): void {
  let corner = leftmostCorner(toX - x, toY - y);
  const last = leftmostCorner(nextDx, nextDy);
  const turnsLeft = (toX - x) * nextDy - (toY - y) * nextDx > 0;
  x += radius * cornerX(corner);
  y += radius * cornerY(corner);
  for (;;) {
    const endX = toX + radius * cornerX(corner);
    const endY = toY + radius * cornerY(corner);
    arrangement.add(x, y, endX, endY);
    if (corner === last) return;
    x = endX;
    y = endY;
    corner = turnsLeft ? last : (corner - 1) % BRUSH_CORNERS;
  }
}

/** Whether the stroke from (x, y) to (toX, toY) covers the origin. */
export function strokeCoversOrigin(x: f64, y: f64, toX: f64, toY: f64, radius: f64): bool {
  for (let axis = 0; axis < 4; axis++) {
    const along: f64 = axis & 1 ? (axis & 2 ? SINE_22_5 : COSINE_22_5) : axis ? Math.SQRT1_2 : 1.0;
    const across: f64 = axis & 1 ? (axis & 2 ? COSINE_22_5 : SINE_22_5) : axis ? Math.SQRT1_2 : 0.0;
    if (misses(x * along + y * across, toX * along + toY * across, radius)) return false;
    if (misses(y * along - x * across, toY * along - toX * across, radius)) return false;
  }
  const dx = toX - x;
  const dy = toY - y;
  const corner = leftmostCorner(dx, dy);
  return abs(dx * y - dy * x) <= radius * (dx * cornerY(corner) - dy * cornerX(corner));
}

function misses(from: f64, to: f64, radius: f64): bool {
  return min(from, to) > radius || max(from, to) < -radius;
}

/** What the side from (x, y) to (toX, toY) adds to the winding number of a closed line around the origin. */
export function windingAroundOrigin(x: f64, y: f64, toX: f64, toY: f64): i32 {
  const side = x * toY - y * toX;
  return <i32>(y <= 0 && toY > 0 && side > 0) - <i32>(toY <= 0 && y > 0 && side < 0);
}
