// Finds the way out for an agent that has been built over.
//
// After an edit, the new obstacle cannot be told from the walls beside it. So the agent casts rays beforehand, and leaves along one of them.
// `Agent.escapes` holds their common start, and then for each ray its length and the heights of the ground along it.

import { Agent } from './agent';
import { Spot } from './ground/places';

/** The number of rays, and the turn from one to the next. */
const RAY_COUNT: u32 = 16;
const RAY_COSINE: f64 = 0.9238795325112867;
const RAY_SINE: f64 = 0.3826834323650898;
/** A ray has a height at 1 diameter from its start, at 2, at 4 and so on, up to its full length. */
const HEIGHT_COUNT: u32 = 6;
/** That full length, in diameters. */
export const MAX_ESCAPE: f64 = 32;
const FIRST_RAY: u32 = 3;
const RAY_SIZE: u32 = 1 + HEIGHT_COUNT;
export const ESCAPE_NUMBERS: u32 = FIRST_RAY + RAY_COUNT * RAY_SIZE;

/** `start` is the agent's place on the ground, and `probe` is working memory. */
export function rememberWalls(agent: Agent, start: Spot, probe: Spot): void {
  const escapes = agent.escapes;
  escapes.resize(ESCAPE_NUMBERS);
  escapes.set(0, start.x);
  escapes.set(1, start.y);
  escapes.set(2, start.z);
  let dx = agent.diameter;
  let dy: f64 = 0;
  for (let ray = FIRST_RAY; ray < ESCAPE_NUMBERS; ray += RAY_SIZE) {
    let isFree = true;
    probe.copy(start);
    for (let index: u32 = 0; index < HEIGHT_COUNT; index++) {
      const scale = <f64>(1 << index);
      isFree = isFree && agent.ground.cast(probe, start.x + dx * scale, start.y + dy * scale) < Infinity;
      escapes.set(ray + 1 + index, probe.z);
    }
    escapes.set(ray, probe.distanceTo(start.x, start.y));
    const turned = dx * RAY_COSINE - dy * RAY_SINE;
    dy = dx * RAY_SINE + dy * RAY_COSINE;
    dx = turned;
  }
}

/**
 * Sets `exit` to the nearest ground on any ray, from the distance `nearest` on. Returns false if there is none, or if no straight line is
 * known to lead there.
 */
export function findWayOut(agent: Agent, nearest: f64, probe: Spot, exit: Spot): bool {
  const escapes = agent.escapes;
  const x = escapes.at(0);
  const y = escapes.at(1);
  for (let length = nearest; length <= MAX_ESCAPE * agent.diameter; length += agent.radius / 2) {
    let dx = length;
    let dy: f64 = 0;
    for (let ray = FIRST_RAY; ray < ESCAPE_NUMBERS; ray += RAY_SIZE) {
      if (length <= escapes.at(ray)) {
        probe.set(x + dx, y + dy, heightOnRay(agent, ray, length));
        if (agent.ground.locate(probe)) {
          exit.copy(probe);
          // An agent that was already on its way along another ray might cut a corner.
          const isOnRay = abs((agent.x - x) * dy - (agent.y - y) * dx) < (length * agent.radius) / 4;
          return isOnRay && isEven(agent, ray, length, exit.z);
        }
      }
      const turned = dx * RAY_COSINE - dy * RAY_SINE;
      dy = dx * RAY_SINE + dy * RAY_COSINE;
      dx = turned;
    }
  }
  return false;
}

function heightOnRay(agent: Agent, ray: u32, length: f64): f64 {
  const escapes = agent.escapes;
  let near: f64 = 0;
  let height = escapes.at(2);
  for (let index: u32 = 0; index < HEIGHT_COUNT; index++) {
    const far = min(<f64>(1 << index) * agent.diameter, escapes.at(ray));
    const next = escapes.at(ray + 1 + index);
    if (length <= far && far > near) return height + ((next - height) * (length - near)) / (far - near);
    near = far;
    height = next;
  }
  return height;
}

/** Whether a straight line along a ray stays near the ground. It does not where a floor turns into stairs. */
function isEven(agent: Agent, ray: u32, length: f64, endHeight: f64): bool {
  const startHeight = agent.escapes.at(2);
  for (let distance = agent.diameter; distance < length; distance *= 2) {
    const onLine = startHeight + ((endHeight - startHeight) * distance) / length;
    if (abs(heightOnRay(agent, ray, distance) - onLine) > agent.radius) return false;
  }
  return true;
}
