// Navigation meshes, and the two planners that answer whatever another cannot.

import { List } from '../base/list';
import { create, exists, none } from '../base/memory';
import { Spot } from '../geometry/turns';
import { Edge, Face } from '../maps/mesh/face';
import { Mesh } from '../maps/mesh/mesh';
import { findNearestFace, locate, pickPoint } from '../maps/mesh/places';
import { ChannelSearch } from '../planners/mesh/channel-search';
import { Dop, Route } from '../planners/mesh/dop';
import { EitherEnd } from '../planners/mesh/either-end';
import { Polyanya } from '../planners/mesh/polyanya';
import { Quest } from '../planners/mesh/quest';
import { Rounding } from '../planners/mesh/rounding';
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

/** The id of a face that holds the point, or -1. */
export function faceAt(mesh: Mesh, x: f64, y: f64): i32 {
  const faces = locate(mesh, x, y, mesh.tolerance);
  return faces.length ? faces.at(0).id : -1;
}

export function hasRoom(workspace: Workspace, mesh: Mesh, x: f64, y: f64, radius: f64): bool {
  const id = faceAt(mesh, x, y);
  return id >= 0 && Rounding.of(workspace, mesh, radius).fitsAt(mesh.faces.at(id), x, y);
}

// These three leave a point for `spotX` and `spotY`.

export function findNearestPoint(mesh: Mesh, x: f64, y: f64): bool {
  return exists(findNearestFace(mesh, x, y, none<List<Face>>()));
}

/** With `isJoined`, a point that the start of the workspace's question can reach. */
export function findRandomPoint(workspace: Workspace, mesh: Mesh, isJoined: bool, face: f64, x: f64, y: f64): bool {
  return pickPoint(mesh, isJoined ? Quest.of(workspace).starts : none<List<Face>>(), face, x, y);
}

/** From the start of the workspace's question. Gives the share of the way that is clear. */
export function castRay(workspace: Workspace, x: f64, y: f64): f64 {
  const quest = Quest.of(workspace);
  const to = workspace.part<Spot>(Part.Expander);
  let farthest: f64 = -1;
  to.moveTo(x, y);
  for (let index: u32 = 0; index < quest.starts.length && farthest < 1; index++) {
    quest.ray.cast(quest.mesh, quest.starts.at(index), quest, to);
    if (quest.ray.share > farthest) quest.mesh.spot.moveTo(quest.ray.x, quest.ray.y);
    farthest = max(farthest, quest.ray.share);
  }
  return farthest;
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

export function cutRoute(workspace: Workspace, budget: f64): void {
  Quest.of(workspace).cutAt(budget);
}

/** Gives the cost. */
export function finishRoute(workspace: Workspace): f64 {
  return Quest.of(workspace).finish();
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

export function beginPolyanya(workspace: Workspace, mayTurn: bool): void {
  EitherEnd.of(workspace).begin(Polyanya.of(workspace), Quest.of(workspace), mayTurn);
}

export function stepPolyanya(workspace: Workspace, work: u32): Status {
  return EitherEnd.of(workspace).step(Polyanya.of(workspace), work);
}

export function traceClosestCorner(workspace: Workspace): void {
  Polyanya.of(workspace).traceClosest();
}

export function beginDop(workspace: Workspace, route: Route, pullsString: bool): void {
  Dop.of(workspace).begin(Quest.of(workspace), route, pullsString);
}

export function stepDop(workspace: Workspace, work: u32): Status {
  return Dop.of(workspace).step(ChannelSearch.of(workspace), work);
}
