// Crowds in continuous space. An id is that of an agent that exists: the bindings check that.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Agent, CrowdMode, CrowdStatus, CrowdTransit } from '../crowd/agent';
import { Crowd } from '../crowd/crowd';
import { transferCrowd } from '../crowd/crowd-archive';
import { Ground } from '../crowd/ground/ground';
import { MeshGround } from '../crowd/ground/mesh-ground';
import { clearGoal, configure, remove, setGoal, setVelocity, statusOf, teleport } from '../crowd/orders';
import { Mesh } from '../domains/navmesh/mesh';
import { GroundLocator } from '../domains/navmesh3d/ground-locator';
import { Shortcut } from '../domains/shortcuts';
import { Archive } from '../mapf/common/archive';
import { SearchContext } from '../search/search-context';

export { createScope, disposeScope } from '../core/scope-exports';
export {
  createGridGround,
  createGridSite,
  createLattice,
  disposeGridSite,
  disposeLattice,
  initGridSite,
  initLattice,
  refreshGridSite,
  refreshLattice,
} from '../crowd/ground/grid-exports';

function agentOf(crowd: Crowd, id: u32): Agent {
  return crowd.population.agents.at(id);
}

export function createCrowd(
  scope: AllocationScope,
  searches: SearchContext,
  repairs: SearchContext,
  floorHeight: f64,
  seed: u32,
  effort: f64,
): Crowd {
  const crowd = Crowd.create(scope, searches, repairs, floorHeight, seed);
  crowd.router.effort = effort;
  return crowd;
}

export function createMeshGround(scope: AllocationScope, radius: f64): Ground {
  const ground = scope.make<Ground>();
  ground.radius = radius;
  ground.mesh = MeshGround.create(scope, radius);
  return ground;
}

/** `locator` is 0 for a mesh in the plane. */
export function attachMeshGround(ground: Ground, mesh: Mesh, locator: usize, cheapAreas: Records<Shortcut>): void {
  ground.mesh.attach(mesh, changetype<GroundLocator>(locator), cheapAreas);
}

export function noteMapEdit(crowd: Crowd): void {
  crowd.hasMapChanged = true;
}

/** Whether an edit of this box may cover an agent. With `remembers`, those agents also note the walls round them. */
export function findAgentsInBox(crowd: Crowd, left: f64, bottom: f64, right: f64, top: f64, remembers: bool): bool {
  const agents = crowd.population.agents;
  let isAnyFound = false;
  for (let id: u32 = 0; id < agents.length; id++) {
    const agent = agents.at(id);
    if (agent.mode === CrowdMode.Unused || !agent.isOnGround || agent.escapes.length) continue;
    // On a baked mesh, an obstacle also closes the thin strips of ground beside it.
    const distance = max(max(left - agent.x, agent.x - right), max(bottom - agent.y, agent.y - top));
    if (distance > 3 * agent.ground.radius) continue;
    if (remembers) crowd.transits.rememberWalls(agent);
    isAnyFound = true;
  }
  return isAnyFound;
}

export function updateCrowd(crowd: Crowd, seconds: f64): void {
  crowd.update(seconds);
}

/** Returns the id. Configure the agent next, and then teleport it. */
export function addAgent(crowd: Crowd): u32 {
  return crowd.population.add().id;
}

export function removeAgent(crowd: Crowd, id: u32): void {
  remove(crowd, agentOf(crowd, id));
}

export function configureAgent(
  crowd: Crowd,
  id: u32,
  ground: Ground,
  radius: f64,
  speed: f64,
  acceleration: f64,
  isHeld: bool,
): void {
  configure(crowd, agentOf(crowd, id), ground, radius, speed, acceleration, isHeld);
}

export function teleportAgent(crowd: Crowd, id: u32, x: f64, y: f64, z: f64): void {
  teleport(crowd, agentOf(crowd, id), x, y, z);
}

export function setAgentGoal(crowd: Crowd, id: u32, x: f64, y: f64, z: f64, within: f64): void {
  setGoal(crowd, agentOf(crowd, id), x, y, z, within);
}

export function clearAgentGoal(crowd: Crowd, id: u32): void {
  clearGoal(crowd, agentOf(crowd, id));
}

export function setAgentVelocity(crowd: Crowd, id: u32, x: f64, y: f64): void {
  setVelocity(crowd, agentOf(crowd, id), x, y);
}

export function agentStatus(crowd: Crowd, id: u32): CrowdStatus {
  return statusOf(crowd, agentOf(crowd, id));
}

/** Returns the address of an agent's numbers, in the order of `AgentField` in bindings/crowds/crowd-state.ts. */
export function readAgent(crowd: Crowd, id: u32): usize {
  const agent = agentOf(crowd, id);
  const output = crowd.output;
  output.length = 0;
  pushThree(output, agent.x, agent.y, agent.z);
  pushThree(output, agent.velocityX, agent.velocityY, agent.climbRate);
  pushThree(output, agent.goalX, agent.goalY, agent.goalZ);
  pushThree(output, agent.within, agent.hasGoal ? 1.0 : 0.0, agent.mode === CrowdMode.Driven ? 1.0 : 0.0);
  pushThree(output, agent.transit === CrowdTransit.Link ? 1.0 : 0.0, <f64>agent.linkId, agent.fraction);
  return output.data;
}

/** Returns the address of x, y and z of every slot. */
export function readPositions(crowd: Crowd): usize {
  const agents = crowd.population.agents;
  const output = crowd.output;
  output.length = 0;
  for (let id: u32 = 0; id < agents.length; id++) pushThree(output, agents.at(id).x, agents.at(id).y, agents.at(id).z);
  return output.data;
}

/** Returns the address of the velocity of every slot, as x, y and z. */
export function readVelocities(crowd: Crowd): usize {
  const agents = crowd.population.agents;
  const output = crowd.output;
  output.length = 0;
  for (let id: u32 = 0; id < agents.length; id++)
    pushThree(output, agents.at(id).velocityX, agents.at(id).velocityY, agents.at(id).climbRate);
  return output.data;
}

function pushThree(list: List<f64>, first: f64, second: f64, third: f64): void {
  list.push(first);
  list.push(second);
  list.push(third);
}

/** For loading, fill the archive's words first. */
export function createCrowdArchive(work: AllocationScope, isLoading: bool): Archive {
  return Archive.create(work, 0, isLoading);
}

export function wordsOfCrowdArchive(archive: Archive): List<u32> {
  return archive.words;
}

/** Loading traps if the words are not a valid crowd. */
export function transferCrowdState(crowd: Crowd, archive: Archive): void {
  transferCrowd(crowd, archive);
  archive.finish();
}
