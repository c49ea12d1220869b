// Saves and loads everything that decides how a crowd goes on. The bindings save what the game has set, and have made the agents again
// before this loads the rest. Any change here needs a new `STATE_LAYOUT` in bindings/crowds/saved-crowd.ts.

import { exists } from '../core/memory';
import { Vec3 } from '../geometry/vec3';
import { Archive } from '../mapf/common/archive';
import { Agent, CrowdMode, CrowdTransit, PassageTurn } from './agent';
import { Crowd } from './crowd';
import { ESCAPE_NUMBERS } from './escapes';
import { Ground } from './ground/ground';
import { polyOf } from './ground/mesh-walker';
import { Spot } from './ground/places';
import { Population } from './population';
import { RouterStage } from './router';
import { measure } from './routes';

/** No coordinate, speed or time is larger than this. */
const MAX_MAGNITUDE: f64 = 1.0e19;
/** No leg of a route is longer than this many radii. */
const MAX_LEG: f64 = 1.0e8;
const MAX_SLICES: u32 = 1 << 24;

export function transferCrowd(crowd: Crowd, archive: Archive): void {
  const population = crowd.population;
  const discs = crowd.held.discs;
  population.time = finite(archive, population.time);
  population.vacatedAt = finite(archive, population.vacatedAt);
  population.mapVersion = archive.integer(population.mapVersion);
  population.heldVersion = archive.integer(population.heldVersion);
  crowd.turnTime = finite(archive, crowd.turnTime);
  crowd.hasMapChanged = archive.flag(crowd.hasMapChanged);
  crowd.hasUnplaced = archive.flag(crowd.hasUnplaced);
  crowd.population.hasHeldChanged = archive.flag(crowd.population.hasHeldChanged);
  discs.end = discs.size * (1 + archive.count(discs.last / discs.size, 4));
  for (let offset = discs.first; offset < discs.end; offset += discs.size) {
    transferPoint(archive, discs.at(offset));
    discs.at(offset).radius = finite(archive, discs.at(offset).radius);
    archive.check(discs.at(offset).radius > 0);
  }
  if (archive.isLoading) crowd.held.index();
  transferOrder(archive, population);
  for (let id: u32 = 0; id < population.agents.length; id++) {
    const agent = population.agents.at(id);
    if (agent.mode === CrowdMode.Unused) continue;
    transferMotion(archive, agent);
    transferPlans(archive, agent);
    transferRoute(archive, agent);
    transferTransit(archive, agent);
    // After an edit, every agent is placed anew before it moves.
    if (agent.isOnGround && !crowd.hasMapChanged) transferCell(archive, agent.ground, agent.spot);
  }
  transferRouter(archive, crowd);
}

function transferOrder(archive: Archive, population: Population): void {
  const order = population.order;
  order.resize(population.slots.length);
  for (let index: u32 = 0; index < order.length; index++) order.set(index, population.slots.at(index).id);
  archive.permutation(order, 0, order.length);
  if (archive.isLoading) population.arrange();
}

function finite(archive: Archive, value: f64): f64 {
  value = archive.number(value);
  archive.check(abs(value) <= MAX_MAGNITUDE);
  return value;
}

function transferPoint(archive: Archive, point: Vec3): void {
  point.x = finite(archive, point.x);
  point.y = finite(archive, point.y);
  point.z = finite(archive, point.z);
}

/** On a mesh, a position may lie in several polygons, and the steps from each may differ in their last bits. */
function transferCell(archive: Archive, ground: Ground, spot: Spot): void {
  if (!exists(ground.mesh)) {
    if (archive.isLoading) archive.check(ground.locate(spot));
    return;
  }
  const polys = ground.mesh.listPolysAt(spot);
  let index: u32 = 0;
  while (!archive.isLoading && index + 1 < polys.length && polys.at(index) !== polyOf(spot)) index++;
  index = archive.below(index, polys.length);
  if (archive.isLoading) spot.cell = changetype<usize>(polys.at(index));
}

function transferMotion(archive: Archive, agent: Agent): void {
  agent.velocityX = finite(archive, agent.velocityX);
  agent.velocityY = finite(archive, agent.velocityY);
  agent.climbRate = finite(archive, agent.climbRate);
  agent.intentX = finite(archive, agent.intentX);
  agent.intentY = finite(archive, agent.intentY);
  agent.wishX = finite(archive, agent.wishX);
  agent.wishY = finite(archive, agent.wishY);
  agent.wallX = finite(archive, agent.wallX);
  agent.wallY = finite(archive, agent.wallY);
  agent.rank = finite(archive, agent.rank);
  agent.sight = finite(archive, agent.sight);
  agent.veer = finite(archive, agent.veer);
  archive.check(agent.veer >= 0 && agent.veer <= 1);
  agent.dodgeX = finite(archive, agent.dodgeX);
  agent.dodgeY = finite(archive, agent.dodgeY);
  agent.lookTime = finite(archive, agent.lookTime);
  agent.calmTime = finite(archive, agent.calmTime);
  agent.thinkTime = finite(archive, agent.thinkTime);
  agent.progress = finite(archive, agent.progress);
  agent.touches = archive.integer(agent.touches);
  agent.isCrowded = archive.flag(agent.isCrowded);
  agent.isQueueing = archive.flag(agent.isQueueing);
  archive.check(agent.sight > 0 && agent.sight <= 1 && abs(agent.velocityX) + abs(agent.velocityY) <= 4 * agent.speed);
}

function transferPlans(archive: Archive, agent: Agent): void {
  agent.mode = archive.below(agent.mode, CrowdMode.Driven + 1);
  agent.passageTurn = archive.below(agent.passageTurn, PassageTurn.Granted + 1);
  agent.isPacked = archive.flag(agent.isPacked);
  agent.hasGoalMoved = archive.flag(agent.hasGoalMoved);
  agent.isCutOff = archive.flag(agent.isCutOff);
  agent.isRequesting = archive.flag(agent.isRequesting);
  agent.homeX = finite(archive, agent.homeX);
  agent.homeY = finite(archive, agent.homeY);
  agent.homeZ = finite(archive, agent.homeZ);
  agent.stallTime = finite(archive, agent.stallTime);
  agent.urgency = finite(archive, agent.urgency);
  agent.urgentSince = finite(archive, agent.urgentSince);
  agent.waitingSince = archive.number(agent.waitingSince);
  agent.requestedAt = finite(archive, agent.requestedAt);
  agent.driftX = finite(archive, agent.driftX);
  agent.driftY = finite(archive, agent.driftY);
  agent.cornerX = finite(archive, agent.cornerX);
  agent.cornerY = finite(archive, agent.cornerY);
  agent.restedAt = finite(archive, agent.restedAt);
  agent.isParked = archive.flag(agent.isParked);
  agent.packedAt = finite(archive, agent.packedAt);
  agent.endX = finite(archive, agent.endX);
  agent.endY = finite(archive, agent.endY);
  agent.endZ = finite(archive, agent.endZ);
  agent.restDistance = finite(archive, agent.restDistance);
  agent.disturbedAt = finite(archive, agent.disturbedAt);
  agent.leastRemaining = archive.number(agent.leastRemaining);
  agent.nearerAt = finite(archive, agent.nearerAt);
  agent.movedAt = finite(archive, agent.movedAt);
  agent.advance = finite(archive, agent.advance);
  agent.struggleTime = finite(archive, agent.struggleTime);
  agent.delay = finite(archive, agent.delay);
  agent.isSqueezing = archive.flag(agent.isSqueezing);
  agent.restartCount = archive.integer(agent.restartCount);
  agent.detourFailures = archive.integer(agent.detourFailures);
  agent.checkedMap = archive.integer(agent.checkedMap);
  agent.checkedHeld = archive.integer(agent.checkedHeld);
  agent.triedVersion = archive.integer(agent.triedVersion);
  agent.searchedMap = archive.integer(agent.searchedMap);
  archive.check(agent.mode !== CrowdMode.Unused);
}

function transferRoute(archive: Archive, agent: Agent): void {
  const route = agent.route;
  const narrows = agent.narrows;
  route.end = route.size * (1 + archive.count(route.last / route.size, 5));
  for (let offset = route.first; offset < route.end; offset += route.size) {
    const point = route.at(offset);
    transferPoint(archive, point);
    point.linkCost = finite(archive, point.linkCost);
    point.linkId = archive.integer(point.linkId);
    archive.check(
      point.distanceTo(agent.x, agent.y) <= MAX_LEG * agent.radius && !(offset === route.last && point.startsLink),
    );
  }
  agent.next = route.size * archive.below(agent.next / route.size, route.end / route.size);
  archive.check(route.isEmpty || (agent.next > route.first && agent.isWalking));
  if (archive.isLoading && agent.next) {
    measure(route, agent.radius);
    agent.headFor(agent.next);
  }
  agent.lane = finite(archive, agent.lane);
  agent.laneRoom = finite(archive, agent.laneRoom);
  agent.scouted = archive.number(agent.scouted);
  narrows.end = narrows.size * (1 + archive.count(narrows.last / narrows.size, 7));
  for (let offset = narrows.first; offset < narrows.end; offset += narrows.size) {
    const narrow = narrows.at(offset);
    transferPoint(archive, narrow);
    narrow.axisX = finite(archive, narrow.axisX);
    narrow.axisY = finite(archive, narrow.axisY);
    narrow.width = finite(archive, narrow.width);
    narrow.remaining = finite(archive, narrow.remaining);
  }
}

function transferTransit(archive: Archive, agent: Agent): void {
  const escapes = agent.escapes;
  agent.transit = archive.below(agent.transit, CrowdTransit.Unplaced + 1);
  escapes.resize(archive.flag(escapes.length > 0) ? ESCAPE_NUMBERS : 0);
  for (let index: u32 = 0; index < escapes.length; index++) escapes.set(index, finite(archive, escapes.at(index)));
  if (!agent.isInTransit) return;
  transferPoint(archive, agent.from);
  transferPoint(archive, agent.to);
  agent.fraction = archive.cost(agent.fraction);
  agent.duration = archive.cost(agent.duration);
  agent.linkId = archive.integer(agent.linkId);
}

/** A running search is saved as its ends and the number of its slices, and is run again that far. */
function transferRouter(archive: Archive, crowd: Crowd): void {
  const router = crowd.router;
  const agents = crowd.population.agents;
  router.budget = finite(archive, router.budget);
  archive.list(router.queue, agents.length);
  router.head = archive.below(router.head, router.queue.length + 1);
  router.restartCount = archive.integer(router.restartCount);
  router.stage = archive.below(router.stage, RouterStage.Detouring + 1);
  if (router.stage === RouterStage.Idle) return;
  archive.check(router.head > 0);
  router.agent = agents.at(router.queue.at(router.head - 1));
  archive.check(router.agent.mode !== CrowdMode.Unused);
  if (crowd.hasMapChanged) return;
  router.within = finite(archive, router.within);
  router.sliceCount = archive.below(router.sliceCount, MAX_SLICES);
  transferPoint(archive, router.start);
  transferPoint(archive, router.goal);
  transferCell(archive, router.agent.ground, router.start);
  transferCell(archive, router.agent.ground, router.goal);
  if (archive.isLoading) archive.check(router.replay());
}
