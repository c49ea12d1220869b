// Finds the narrow places on an agent's route, from the walls of the map. passages.ts says what they are for.

import { AllocationScope } from '../core/allocation-scope';
import { Vec2 } from '../geometry/vec2';
import { Vec3 } from '../geometry/vec3';
import { Agent, Narrow, PassageTurn } from './agent';
import { Spot, Waypoint } from './ground/places';

// These lengths are in diameters of the agent.

/** A place is narrow if its walls are less than this far apart. */
const NARROW_WIDTH: f64 = 4.5;
/** An agent looks this far along its route, in steps of `SAMPLE_SPACING`. It follows a passage that it has found up to `MAX_PASSAGE`. */
export const LOOK_AHEAD: f64 = 14;
const SAMPLE_SPACING: f64 = 1.5;
const MAX_PASSAGE: f64 = 96;
/** Narrows that are farther apart than this belong to separate passages. */
const PASSAGE_GAP: f64 = 4;
/** An agent this close to a narrow is in the passage. */
const MOUTH: f64 = 1;
/** There are no narrows this close to the end of a route. Otherwise agents that come to one goal from two sides would wait for each other. */
const END_ZONE: f64 = 1;

@unmanaged
@final
export class NarrowFinder {
  /** Working memory. */
  private spot: Spot;
  private normal: Vec2;
  private farNormal: Vec2;

  static create(scope: AllocationScope): NarrowFinder {
    const finder = scope.make<NarrowFinder>();
    finder.spot = scope.make<Spot>();
    finder.normal = scope.make<Vec2>();
    finder.farNormal = scope.make<Vec2>();
    return finder;
  }

  /** Forgets the narrows that the agent has passed, and looks at the part of its route that has come into view. */
  update(agent: Agent): void {
    const narrows = agent.narrows;
    const diameter = agent.diameter;
    const remaining = agent.remaining;
    const isNewRoute = agent.scouted === Infinity;
    let passed = Infinity;
    const wasAhead = narrows.isEmpty ? Infinity : remaining - narrows.at(narrows.first).remaining;
    if (isNewRoute) narrows.clear();
    while (!narrows.isEmpty && narrows.at(narrows.first).remaining > remaining + MOUTH * diameter) {
      passed = narrows.at(narrows.first).remaining;
      narrows.remove(narrows.first);
    }
    this.scout(agent, remaining);
    const ahead = narrows.isEmpty ? Infinity : remaining - narrows.at(narrows.first).remaining;
    const hasLeftPassage = passed < Infinity && passed - remaining + ahead > PASSAGE_GAP * diameter;
    if (hasLeftPassage || (narrows.isEmpty && agent.progress > 0)) agent.waitingSince = Infinity;
    if (narrows.isEmpty || hasLeftPassage) agent.passageTurn = PassageTurn.None;
    // An agent that finds itself in a passage cannot wait there. One that is only pushed towards it still waits.
    else if (ahead < (agent.passageTurn === PassageTurn.Waiting ? 0.0 : MOUTH * diameter))
      agent.passageTurn = PassageTurn.Granted;
    else if (isNewRoute && ahead > wasAhead + PASSAGE_GAP * diameter) agent.passageTurn = PassageTurn.None;
  }

  private scout(agent: Agent, remaining: f64): void {
    const route = agent.route;
    const spacing = SAMPLE_SPACING * agent.diameter;
    let sample = min(agent.scouted - spacing, remaining);
    let offset = agent.next;
    for (; sample > 0 && this.isInView(agent, remaining, sample); sample -= spacing) {
      for (; route.at(offset).remaining >= sample; offset += route.size) {
        const point = route.at(offset);
        if (point.startsLink && point.remaining < agent.scouted) addLink(agent, point, route.at(offset + route.size));
      }
      agent.scouted = sample;
      if (sample < END_ZONE * agent.diameter) continue;
      const previous = route.at(offset - route.size);
      if (offset === agent.next) this.probe(agent, agent, route.at(offset), sample);
      else if (!previous.startsLink) this.probe(agent, previous, route.at(offset), sample);
    }
    if (sample > 0) return;
    for (; offset < route.last; offset += route.size) {
      const point = route.at(offset);
      if (point.startsLink && point.remaining < agent.scouted) addLink(agent, point, route.at(offset + route.size));
    }
    agent.scouted = 0;
  }

  private isInView(agent: Agent, remaining: f64, sample: f64): bool {
    const narrows = agent.narrows;
    const diameter = agent.diameter;
    if (remaining - sample <= LOOK_AHEAD * diameter) return true;
    if (narrows.isEmpty || remaining - sample > MAX_PASSAGE * diameter) return false;
    const isOutside = remaining - narrows.at(narrows.first).remaining > MOUTH * diameter;
    return isOutside && narrows.at(narrows.last).remaining - sample <= PASSAGE_GAP * diameter;
  }

  /**
   * Measures the width at a point of a leg. It steps back from the nearest wall by half of the narrow width. If another wall is then
   * nearer, and faces the first, the place is narrow.
   */
  private probe(agent: Agent, from: Vec3, to: Waypoint, sample: f64): void {
    const ground = agent.ground;
    const spot = this.spot;
    const normal = this.normal;
    const farNormal = this.farNormal;
    const half = ((NARROW_WIDTH - 1) / 2) * agent.diameter;
    if (!this.locateOnLeg(agent, from, to, (sample - to.remaining) / from.distanceTo(to.x, to.y))) return;
    const near = ground.wallDistance(spot, half, normal);
    if (near >= half) return;
    const wallX = spot.x - normal.x * near;
    const wallY = spot.y - normal.y * near;
    const isStopped = ground.cast(spot, wallX + normal.x * half, wallY + normal.y * half) === Infinity;
    if (isStopped) farNormal.moveTo(-normal.x, -normal.y);
    const far = isStopped ? 0.0 : ground.wallDistance(spot, 0.99 * half, farNormal);
    if (far >= 0.99 * half || normal.x * farNormal.x + normal.y * farNormal.y > -0.5) return;
    const acrossX = spot.x - farNormal.x * far - wallX;
    const acrossY = spot.y - farNormal.y * far - wallY;
    const axisX = normal.y - farNormal.y;
    const axisY = farNormal.x - normal.x;
    const sign = axisX * (to.x - from.x) + axisY * (to.y - from.y) < 0 ? -1.0 : 1.0;
    const narrow = addNarrow(agent, sample, sign * axisX, sign * axisY);
    narrow.set(wallX + acrossX / 2, wallY + acrossY / 2, spot.z);
    narrow.width = sqrt(acrossX * acrossX + acrossY * acrossY) + agent.diameter;
  }

  /** Sets `spot` to the point at a fraction of the way back from the end of a leg. */
  private locateOnLeg(agent: Agent, from: Vec3, to: Vec3, fraction: f64): bool {
    const spot = this.spot;
    spot.setBetween(to, from, fraction < 1 ? fraction : 1.0);
    if (agent.ground.locate(spot)) return true;
    // On a hill the ground is not at the height of the straight line.
    const x = spot.x;
    const y = spot.y;
    spot.copyFrom(from);
    return from.z !== 0 && agent.ground.locate(spot) && agent.ground.cast(spot, x, y) < Infinity;
  }
}

/** For an agent that is being pushed back. Where two fit abreast that is mere jostling, and it keeps its turn. */
export function forgetNarrows(agent: Agent): void {
  const narrows = agent.narrows;
  if (!narrows.isEmpty && narrows.at(narrows.first).width > 2 * agent.diameter) return;
  agent.narrows.clear();
  agent.scouted = Infinity;
  agent.passageTurn = PassageTurn.None;
}

/** Returns the offset past the last narrow of the agent's next passage. It must have one. */
export function passageEnd(agent: Agent): u32 {
  const narrows = agent.narrows;
  let offset = narrows.first + narrows.size;
  for (; offset < narrows.end; offset += narrows.size) {
    if (narrows.at(offset - narrows.size).remaining - narrows.at(offset).remaining > PASSAGE_GAP * agent.diameter)
      break;
  }
  return offset;
}

function addNarrow(agent: Agent, remaining: f64, axisX: f64, axisY: f64): Narrow {
  const narrow = agent.narrows.at(agent.narrows.add());
  const length = sqrt(axisX * axisX + axisY * axisY);
  narrow.remaining = remaining;
  narrow.axisX = axisX / length;
  narrow.axisY = axisY / length;
  return narrow;
}

/** Both directions of a link meet at its middle. A ladder has no direction as seen from above, so up counts as +x. */
function addLink(agent: Agent, entry: Waypoint, exit: Waypoint): void {
  const isUpright = entry.distanceTo(exit.x, exit.y) < agent.radius;
  const rise = exit.z < entry.z ? -1.0 : 1.0;
  const narrow = addNarrow(
    agent,
    entry.remaining,
    isUpright ? rise : exit.x - entry.x,
    isUpright ? 0.0 : exit.y - entry.y,
  );
  narrow.setBetween(entry, exit, 0.5);
  narrow.width = agent.diameter;
}
