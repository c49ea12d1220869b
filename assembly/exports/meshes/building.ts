// Builds a navigation mesh: its polygons, its links and the boxes of its cheap areas.

import { PlanarLinkLocator } from '../../algorithms/navmesh/planar-link-locator';
import { List } from '../../core/list';
import { create } from '../../core/memory';
import { Records } from '../../core/records';
import { placeLinks } from '../../domains/navmesh/link-placement';
import { Mesh } from '../../domains/navmesh/mesh';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { PolyRef, refOf } from '../../domains/navmesh/poly-ref';
import { Shortcut } from '../../domains/shortcuts';
import { leaseLocation } from '../../search/mesh-query';
import { SearchContext } from '../../search/search-context';

export function createMesh(): Mesh {
  return create<Mesh>();
}

export function initMesh(mesh: Mesh, x: f64, y: f64, extent: f64, tolerance: f64): void {
  mesh.init(x, y, extent, tolerance);
}

export function disposeMesh(mesh: Mesh): void {
  mesh.dispose();
}

export function addPoly(mesh: Mesh, id: u32, count: u32, cost: f64): Poly {
  return mesh.addPoly(id, count, cost);
}

/** Returns the edge's address. `twin` is 0 for a wall, and for a portal whose twin has not been set yet. */
export function setPolyEdge(mesh: Mesh, poly: Poly, index: u32, x: f64, y: f64, vertex: u32, twin: usize): usize {
  return changetype<usize>(mesh.setEdge(poly, index, x, y, vertex, changetype<HalfEdge>(twin)));
}

export function finishPoly(mesh: Mesh, id: u32): PolyRef {
  mesh.finishPoly(id);
  return refOf(mesh, mesh.polys.at(id));
}

export function removePoly(mesh: Mesh, id: u32): void {
  mesh.removePoly(id);
}

export function labelMesh(mesh: Mesh): void {
  mesh.label();
}

/** Returns the link's handle: see `Mesh.addLink`. */
export function addLink(
  mesh: Mesh,
  id: i32,
  x: f64,
  y: f64,
  z: f64,
  toX: f64,
  toY: f64,
  toZ: f64,
  cost: f64,
  isOneWay: bool,
): u32 {
  return mesh.addLink(id, x, y, z, toX, toY, toZ, cost, isOneWay);
}

export function removeLink(mesh: Mesh, handle: u32): void {
  mesh.removeLink(handle);
}

export function hasOneWayLinks(mesh: Mesh): bool {
  return mesh.links.oneWayCount > 0;
}

/** Has the ends of links near a box placed again. */
export function liftLinkEnds(mesh: Mesh, left: f64, bottom: f64, right: f64, top: f64): void {
  mesh.links.liftEndsNearBox(left, bottom, right, top);
}

/** `mesh` is `base` eroded by the radius. The context's query stays as it is. */
export function placePlanarLinks(context: SearchContext, mesh: Mesh, base: Mesh, radius: f64): void {
  if (!mesh.links.hasPendingEnds) return;
  const scratch = context.scratch;
  const mark = scratch.mark;
  placeLinks(mesh, PlanarLinkLocator.create(scratch, mesh, base, radius), leaseLocation(scratch));
  scratch.release(mark);
}

export function createCheapAreas(): Records<Shortcut> {
  return Records.on<Shortcut>(create<List<f64>>());
}

export function clearCheapAreas(areas: Records<Shortcut>): void {
  areas.clear();
}

export function addCheapArea(areas: Records<Shortcut>, left: f64, bottom: f64, right: f64, top: f64): void {
  const area = areas.at(areas.add());
  area.box(0).setBounds(left, bottom, right, top);
  area.box(1).copyFrom(area.box(0));
  area.cost = 0;
}

export function disposeCheapAreas(areas: Records<Shortcut>): void {
  changetype<List<f64>>(areas).dispose();
}
