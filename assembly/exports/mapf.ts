// Multi-agent pathfinding: the instance that all solvers share, the prioritized solvers, and fleets.

import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Domain } from '../domains/domain';
import { AgentGraph } from '../mapf/common/agent-graph';
import { Archive } from '../mapf/common/archive';
import { Chokepoints } from '../mapf/common/chokepoints';
import { gatherGroups } from '../mapf/common/gathering';
import { fillGraph } from '../mapf/common/graph-copying';
import { GiveUpCause, MapfInstance } from '../mapf/common/mapf-instance';
import { Fleet, UnitStatus } from '../mapf/fleet/fleet';
import { transferFleet } from '../mapf/fleet/fleet-archive';
import { CooperativeAStar } from '../mapf/prioritized/cooperative-a-star-and-hca-star';
import { Lacam } from '../mapf/prioritized/lacam';
import { Lns } from '../mapf/prioritized/lns';
import { Rollout } from '../mapf/prioritized/rollout';
import { SearchContext } from '../search/search-context';
import { Status } from '../search/status';

export { createScope, disposeScope } from '../core/scope-exports';

export function createAgentGraph(scope: AllocationScope, domain: Domain, followsEdits: bool): AgentGraph {
  return AgentGraph.create(scope, domain, followsEdits);
}

/** See `AgentGraph.holdFromStart`. */
export function holdFromStart(graph: AgentGraph, node: u32): void {
  graph.holdFromStart(node);
}

export function copyMap(graph: AgentGraph, work: f64): bool {
  return fillGraph(graph, work);
}

export function createInstance(graph: AgentGraph, countsTicks: bool, seed: f64): MapfInstance {
  return MapfInstance.create(graph, countsTicks, reinterpret<u64>(seed));
}

/** For the host's `findPath`. */
export function copyPath(context: SearchContext, path: List<u32>): void {
  path.copyFrom(context.result.path);
}

/** `start` and `goal` must be open nodes of the map. */
export function addAgent(instance: MapfInstance, start: u32, goal: u32, leaves: bool): void {
  instance.add(instance.graph.vertices.at(start), instance.graph.vertices.at(goal), leaves);
}

export function maxFullTables(instance: MapfInstance, agents: u32, goals: u32): u32 {
  return instance.tableCache.maxFullCount(agents, goals);
}

/** The bytes that one full distance table takes for each vertex. */
export function tableBytes(instance: MapfInstance): u32 {
  return instance.tableCache.bytesPerVertex;
}

export function gatherAgents(instance: MapfInstance): bool {
  return gatherGroups(instance);
}

export function vertexCount(instance: MapfInstance): u32 {
  return instance.graph.count;
}

export function giveUpCauseOf(instance: MapfInstance): GiveUpCause {
  return instance.giveUpCause;
}

export function giveUpAgentOf(instance: MapfInstance): u32 {
  return instance.giveUpAgent;
}

/** Converts the agent's path to nodes of the map in place, so it may be called only once for each agent. */
export function takePath(instance: MapfInstance, agent: u32): List<u32> {
  const path = instance.paths.at(agent);
  instance.trimPath(agent);
  for (let tick: u32 = 0; tick < path.length; tick++) path.set(tick, instance.graph.nodes.at(path.at(tick)));
  return path;
}

export function createLacam(instance: MapfInstance): Lacam {
  return Lacam.create(instance);
}

export function stepLacam(solver: Lacam, workLimit: f64): Status {
  return solver.step(workLimit);
}

export function createLns(instance: MapfInstance): Lns {
  return Lns.create(instance);
}

export function stepLns(solver: Lns, workLimit: f64): Status {
  return solver.step(workLimit);
}

export function createRollout(instance: MapfInstance, window: u32): Rollout {
  return Rollout.create(instance, window);
}

export function stepRollout(solver: Rollout, workLimit: f64): Status {
  return solver.step(workLimit);
}

export function createCooperativeAStar(instance: MapfInstance, isHierarchical: bool): CooperativeAStar {
  return CooperativeAStar.create(instance, isHierarchical);
}

export function stepCooperativeAStar(solver: CooperativeAStar, workLimit: f64): Status {
  return solver.step(workLimit);
}

/** Lists each chokepoint as its length followed by its nodes. The instance must follow edits. */
export function listChokepoints(instance: MapfInstance): List<u32> {
  const chokepoints = Chokepoints.create(instance.graph);
  chokepoints.find();
  const words = instance.scope.list<u32>();
  for (let chokepoint: u32 = 0; chokepoint < chokepoints.count; chokepoint++) {
    words.push(chokepoints.lengthOf(chokepoint));
    for (let index = chokepoints.firsts.at(chokepoint); index < chokepoints.firsts.at(chokepoint + 1); index++)
      words.push(chokepoints.chains.at(index));
  }
  return words;
}

// A fleet's graph follows edits, so its vertices are the map's nodes. A goal of -1 means no goal. The nodes of held units must be
// blocked in the map during each call that may read it, which is all but `holdUnit` and those that only return a value.

export function createFleet(instance: MapfInstance, window: u32, hasSignals: bool): Fleet {
  return Fleet.create(instance, window, hasSignals);
}

/** Returns -1 if no unit is on the node. */
export function unitAt(fleet: Fleet, node: u32): i32 {
  return fleet.units.occupants.at(node);
}

export function isNodeOpen(fleet: Fleet, node: u32): bool {
  return fleet.instance.graph.domain.isOpen(node);
}

/** The node must be free, but may be blocked. */
export function addUnit(fleet: Fleet, node: u32): u32 {
  return fleet.add(node);
}

export function holdUnit(fleet: Fleet, unit: u32, isHeld: bool): void {
  fleet.setHeld(unit, isHeld);
}

export function settleUnit(fleet: Fleet, unit: u32): void {
  fleet.destinations.slots.settle(unit);
}

/** Applies the map's edits, and returns a number that grows whenever they have changed anything. */
export function syncFleet(fleet: Fleet): f64 {
  fleet.syncWithMap();
  return <f64>fleet.instance.graph.revision;
}

/** The units that can move, with the highest priority first. */
export function unitOrder(fleet: Fleet): List<u32> {
  return fleet.units.order;
}

export function unitCount(fleet: Fleet): u32 {
  return fleet.units.usedCount;
}

/** Accepts any number. */
export function hasUnit(fleet: Fleet, unit: u32): bool {
  return unit < fleet.instance.count && !fleet.units.isUnused(unit);
}

export function unitGoal(fleet: Fleet, unit: u32): i32 {
  return fleet.units.goalOf(unit);
}

export function isUnitHeld(fleet: Fleet, unit: u32): bool {
  return fleet.units.at(unit).isHeld;
}

export function isUnitCutOff(fleet: Fleet, unit: u32): bool {
  return fleet.units.at(unit).isCutOff;
}

export function isUnitDeadlocked(fleet: Fleet, unit: u32): bool {
  return fleet.units.at(unit).deadlock > 0;
}

export function createArchive(scope: AllocationScope, fleet: Fleet, isLoading: bool): Archive {
  return Archive.create(scope, fleet.instance.graph.count, isLoading);
}

export function archiveWords(archive: Archive): List<u32> {
  return archive.words;
}

/** Saves or loads the fleet. Loading traps if the words are not valid. */
export function passThroughArchive(fleet: Fleet, archive: Archive, scope: AllocationScope): void {
  transferFleet(fleet, archive, scope);
}

export function removeUnit(fleet: Fleet, unit: u32): void {
  fleet.remove(unit);
}

export function setUnitGoal(fleet: Fleet, unit: u32, goal: u32, leaves: bool): void {
  fleet.setGoal(unit, goal, leaves);
}

export function gatheringMembers(fleet: Fleet): List<u32> {
  return fleet.destinations.slots.gathering.members;
}

export function gatherUnits(fleet: Fleet, centre: u32): void {
  fleet.gather(centre);
}

export function unitPosition(fleet: Fleet, unit: u32): u32 {
  return fleet.instance.starts.at(unit);
}

export function unitStatus(fleet: Fleet, unit: u32): UnitStatus {
  return fleet.statusOf(unit);
}

export function tickFleet(fleet: Fleet): void {
  fleet.tick();
}
