import { Domain } from '../domains/domain';
import { Mesh } from '../domains/navmesh/mesh';
import { MeshLocation } from '../domains/navmesh/mesh-location';
import { leaseLocation, MeshQuery } from './mesh-query';
import { SearchContext } from './search-context';

/** Starts a query that has no goals yet, and returns its start, which is still to be located. */
export function beginMeshQuery(context: SearchContext, mesh: Mesh, within: f64, maxCost: f64): MeshLocation {
  mesh.label();
  context.setQuery(Domain.ofMesh(mesh), 0, within, maxCost);
  context.meshQuery = MeshQuery.create(context.scratch, mesh, leaseLocation(context.scratch), within);
  return context.meshQuery.start;
}
