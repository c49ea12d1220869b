// Navigation meshes, and the two planners that answer whatever another cannot.

import { List } from '../base/list';
import { create, exists, none } from '../base/memory';
import { Spot } from '../geometry/turns';
import { Edge, Face } from '../maps/mesh/face';
import { Mesh } from '../maps/mesh/mesh';
import { findNearestFace, locate, pickPoint, roundingAt } from '../maps/mesh/places';
import { keepToOwnSide } from '../maps/mesh/sides';
import { ChannelSearch } from '../planners/mesh/channel-search';
import { Clearance, Room } from '../planners/mesh/clearance';
import { Dop, Route } from '../planners/mesh/dop';
import { EitherEnd } from '../planners/mesh/either-end';
import { cutAtCost, finishWithGivenEnds, priceOfRoute } from '../planners/mesh/finishing';
import { Polyanya } from '../planners/mesh/polyanya';
import { Quest } from '../planners/mesh/quest';
import { Raycast } from '../planners/mesh/raycast';
import { WavefrontSearch } from '../planners/mesh/weighted/wavefront-search';
import { Status } from '../search/status';
import { Part, Workspace } from '../search/workspace';

export function createMesh(): Mesh {
  return create<Mesh>();
}

export function initMesh(mesh: Mesh, x: f64, y: f64, extent: f64, tolerance: f64): void {
  mesh.init(x, y, extent, tolerance);
}

export function disposeMesh(mesh: Mesh): void {
  mesh.dispose();
}

export function addFace(mesh: Mesh, id: u32, count: u32, cost: f64): Face {
  return mesh.addFace(id, count, cost);
}

/** `twin` is 0 for a wall, and for a portal whose twin is still to come. */
export function setFaceEdge(mesh: Mesh, face: Face, index: u32, x: f64, y: f64, vertex: u32, twin: usize): usize {
  return changetype<usize>(mesh.setEdge(face, index, x, y, vertex, changetype<Edge>(twin)));
}

export function finishFace(mesh: Mesh, id: u32): void {
  mesh.finishFace(id);
}

export function removeFace(mesh: Mesh, id: u32): void {
  mesh.removeFace(id);
}

export function labelMesh(mesh: Mesh): void {
  mesh.label();
}

/** Whether a point is on the mesh, or within `reach` of it. */
export function isOnMesh(mesh: Mesh, x: f64, y: f64, reach: f64): bool {
  return locate(mesh, x, y, reach + mesh.tolerance + roundingAt(mesh, x, y)).length > 0;
}

/** `mesh` is the one for a point. With enough room, `spotX` and `spotY` give the point moved fully clear of the walls. */
export function findRoom(workspace: Workspace, mesh: Mesh, x: f64, y: f64, radius: f64): Room {
  const clearance = Clearance.of(workspace, mesh, radius);
  const room = clearance.findRoom(x, y);
  mesh.spot.moveTo(clearance.x, clearance.y);
  return room;
}

// These four leave a point for `spotX` and `spotY`.

export function findNearestPoint(mesh: Mesh, x: f64, y: f64): bool {
  mesh.label();
  const face = findNearestFace(mesh, x, y, none<List<Face>>());
  if (exists(face) && mesh.spot.gapTo(x, y) > 0) keepToOwnSide(mesh, face, mesh.spot);
  return exists(face);
}

/** With `isJoined`, a point that the start of the workspace's question can reach. */
export function findRandomPoint(workspace: Workspace, mesh: Mesh, isJoined: bool, face: f64, x: f64, y: f64): bool {
  return pickPoint(mesh, isJoined ? Quest.of(workspace).starts : none<List<Face>>(), face, x, y);
}

/** Returns the share of the way that is clear, or -1 if the start is off the mesh. Ends within `reach` of it count as on it. */
export function castRay(workspace: Workspace, mesh: Mesh, x: f64, y: f64, toX: f64, toY: f64, reach: f64): f64 {
  return Raycast.of(workspace, mesh).cast(x, y, toX, toY, reach);
}

/** The same for a round unit that has enough room at the start, on the mesh for a point. -1 if the way passes a tight gap. */
export function castDisc(workspace: Workspace, mesh: Mesh, x: f64, y: f64, toX: f64, toY: f64, radius: f64): f64 {
  const from = workspace.part<Spot>(Part.Search);
  const to = workspace.part<Spot>(Part.Expander);
  const clearance = Clearance.of(workspace, mesh, radius);
  const face = locate(mesh, x, y, mesh.tolerance + roundingAt(mesh, x, y)).at(0);
  from.moveTo(x, y);
  to.moveTo(toX, toY);
  const share = clearance.cast(face, from, to, max(roundingAt(mesh, x, y), roundingAt(mesh, toX, toY)));
  mesh.spot.moveTo(clearance.x, clearance.y);
  return share;
}

export function spotX(mesh: Mesh): f64 {
  return mesh.spot.x;
}

export function spotY(mesh: Mesh): f64 {
  return mesh.spot.y;
}

export function poseQuest(workspace: Workspace, mesh: Mesh, x: f64, y: f64, reach: f64, within: f64): bool {
  return Quest.of(workspace).pose(workspace, mesh, x, y, reach, within);
}

export function setGivenStart(workspace: Workspace, x: f64, y: f64): void {
  Quest.of(workspace).setGivenStart(x, y);
}

export function setGivenGoal(workspace: Workspace, x: f64, y: f64): void {
  Quest.of(workspace).setGivenGoal(x, y);
}

export function addDestination(workspace: Workspace, x: f64, y: f64): void {
  Quest.of(workspace).addDestination(x, y);
}

export function addQuestGoal(workspace: Workspace, x: f64, y: f64, reach: f64): Status {
  return Quest.of(workspace).addGoal(x, y, reach);
}

export function gapFromStart(workspace: Workspace, x: f64, y: f64): f64 {
  return Quest.of(workspace).gapFrom(x, y);
}

export function addNearestGoals(workspace: Workspace, x: f64, y: f64, gap: f64): void {
  Quest.of(workspace).addNearest(x, y, gap);
}

export function beginQuest(workspace: Workspace, maxCost: f64): void {
  Quest.of(workspace).begin(maxCost);
}

/** Whether a search has a route, even if it has not ended. */
export function hasRoute(workspace: Workspace): bool {
  return !Quest.of(workspace).route.isEmpty;
}

export function priceRoute(workspace: Workspace): f64 {
  return priceOfRoute(Quest.of(workspace));
}

export function cutRoute(workspace: Workspace, budget: f64): void {
  cutAtCost(Quest.of(workspace), budget);
}

/** Gives the cost. */
export function finishRoute(workspace: Workspace): f64 {
  return finishWithGivenEnds(Quest.of(workspace));
}

/** Each bend is three doubles, the first two its place. */
export function bendData(workspace: Workspace): usize {
  const route = Quest.of(workspace).route;
  return changetype<usize>(route.at(route.first));
}

export function bendCount(workspace: Workspace): u32 {
  const route = Quest.of(workspace).route;
  return route.last / route.size;
}

export function beginPolyanya(workspace: Workspace): void {
  EitherEnd.of(workspace).begin(Polyanya.of(workspace), Quest.of(workspace));
}

export function stepPolyanya(workspace: Workspace, work: u32): Status {
  return EitherEnd.of(workspace).step(Polyanya.of(workspace), work);
}

/** With a `budget` of 0 or more, it looks for the place closest to a destination among those that cost at most that. */
export function beginWavefronts(workspace: Workspace, budget: f64): void {
  WavefrontSearch.of(workspace).begin(Quest.of(workspace), budget);
}

export function stepWavefronts(workspace: Workspace, work: u32): Status {
  return WavefrontSearch.of(workspace).step(work);
}

/** For a search for the closest place that has been stopped. */
export function traceClosestPlace(workspace: Workspace): void {
  WavefrontSearch.of(workspace).makeRoute();
}

export function beginDop(workspace: Workspace, route: Route, pullsString: bool): void {
  Dop.of(workspace).begin(Quest.of(workspace), route, pullsString);
}

export function stepDop(workspace: Workspace, work: u32): Status {
  return Dop.of(workspace).step(ChannelSearch.of(workspace), work);
}
