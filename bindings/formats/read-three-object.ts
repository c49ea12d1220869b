// Reads the meshes of a three.js scene through their public members, without importing three.

import { describe, invalid, WayfastError } from '../errors.js';
import type { Geometry } from '../maps/navmesh3d/geometry.js';
import { IDENTITY, type Matrix, multiply } from './levels/transforms.js';
import { type Shape, TriangleSoup } from './levels/triangle-soup.js';
import { memoize } from './memoize.js';

interface ThreeMatrix {
  readonly elements: Matrix;
  readonly clone: () => ThreeMatrix;
}

/** The getters undo interleaving and normalisation. */
interface ThreeAttribute {
  readonly count: number;
  readonly itemSize: number;
  readonly getX: (index: number) => number;
  readonly getY: (index: number) => number;
  readonly getZ: (index: number) => number;
}

interface DrawRange {
  readonly start: number;
  readonly count: number;
}

interface ThreeGeometry {
  readonly attributes?: { readonly position?: ThreeAttribute };
  readonly index: ThreeAttribute | null;
  readonly drawRange: DrawRange;
}

interface ThreeObject {
  readonly isObject3D: true;
  readonly isMesh?: boolean;
  readonly isLineSegments2?: boolean;
  readonly name: string;
  readonly parent: ThreeObject | null;
  readonly children: readonly ThreeObject[];
  readonly matrix: ThreeMatrix;
  readonly matrixWorld: ThreeMatrix;
  readonly matrixAutoUpdate: boolean;
  readonly matrixWorldAutoUpdate?: boolean;
  readonly updateMatrix: () => void;
}

/** A Mesh, with the members that an InstancedMesh and a BatchedMesh add. */
interface ThreeMesh extends ThreeObject {
  readonly geometry: ThreeGeometry;
  readonly material?: { readonly side?: number };
  readonly isInstancedMesh?: boolean;
  readonly isBatchedMesh?: boolean;
  readonly count: number;
  readonly instanceCount: number;
  readonly maxInstanceCount: number;
  readonly getMatrixAt: (instance: number, out: ThreeMatrix) => void;
  readonly getGeometryIdAt: (instance: number) => number;
  readonly getGeometryRangeAt: (geometry: number) => DrawRange;
}

/** A material with this `side` shows only the backs of its triangles, as in a box that serves as a room or a sky. */
const BACK_SIDE = 1;

/** The world matrix that the next frame would give the object. The one that it stores may be stale. */
function worldMatrixOf(object: ThreeObject, ofParent: Matrix): Matrix {
  if (object.matrixWorldAutoUpdate === false) return object.matrixWorld.elements;
  if (object.matrixAutoUpdate) object.updateMatrix();
  return multiply(ofParent, object.matrix.elements);
}

function worldMatrixAbove(object: ThreeObject): Matrix {
  const ancestors: ThreeObject[] = [];
  for (let above = object.parent; above; above = above.parent) ancestors.push(above);
  return ancestors.reduceRight((matrix, ancestor) => worldMatrixOf(ancestor, matrix), IDENTITY);
}

/** The triangles in one range of a geometry's indices, or of its vertices if it has no indices. */
function shapesOf(soup: TriangleSoup, label: string, mesh: ThreeMesh, range: DrawRange): Shape[] {
  const { attributes, index } = mesh.geometry;
  const isReversed = mesh.material?.side === BACK_SIDE;
  const position = attributes?.position;
  if (attributes && !position) return [];
  if (typeof position?.getX !== 'function')
    throw new WayfastError('INVALID_ARGUMENT', `${label} must keep its positions in a BufferAttribute`);
  const start = Math.max(range.start, 0);
  const end = Math.min(range.start + range.count, (index ?? position).count);
  if (!(end - start >= 3)) return [];
  const shape = soup.shapeOf({
    label,
    vertexCount: Math.floor(position.count),
    cornerCount: 3 * Math.floor((end - start) / 3),
    vertexAt(corner) {
      const at = start + (isReversed ? corner + 2 - 2 * (corner % 3) : corner);
      return index ? index.getX(at) : at;
    },
    readVertex(vertex, out) {
      out[0] = position.getX(vertex);
      out[1] = position.getY(vertex);
      out[2] = position.itemSize > 2 ? position.getZ(vertex) : 0;
    },
  });
  return [shape];
}

/** The instances of a BatchedMesh, each with the id of its geometry. */
function batchedInstances(mesh: ThreeMesh): [instance: number, geometry: number][] {
  const found: [number, number][] = [];
  for (let instance = 0; found.length < mesh.instanceCount && instance < mesh.maxInstanceCount; instance++) {
    try {
      found.push([instance, mesh.getGeometryIdAt(instance)]);
    } catch {
      // The instance has been deleted, which three.js reports only by throwing.
    }
  }
  return found;
}

function addMesh(soup: TriangleSoup, mesh: ThreeMesh, world: Matrix, known: Map<ThreeGeometry, Shape[]>): void {
  const { geometry } = mesh;
  const label = mesh.name ? `The mesh ${describe(mesh.name)}` : 'A mesh with no name';
  const local = mesh.matrix.clone();
  const instanceMatrix = (instance: number): Matrix => {
    mesh.getMatrixAt(instance, local);
    return multiply(world, local.elements);
  };
  if (mesh.isBatchedMesh) {
    const shapesById = memoize((id: number) => shapesOf(soup, label, mesh, mesh.getGeometryRangeAt(id)));
    for (const [instance, id] of batchedInstances(mesh))
      soup.addCopies(label, shapesById(id), 1, () => instanceMatrix(instance));
    return;
  }
  const isShared = mesh.material?.side !== BACK_SIDE;
  const shapes = (isShared && known.get(geometry)) || shapesOf(soup, label, mesh, geometry.drawRange);
  if (isShared) known.set(geometry, shapes);
  if (mesh.isInstancedMesh) soup.addCopies(label, shapes, mesh.count, instanceMatrix);
  else soup.addCopies(label, shapes, 1, () => world);
}

/**
 * Collects every mesh under a three.js Object3D as triangles in world space. Instanced, batched and invisible meshes are
 * included. World matrices need not be up to date. Skins and morph targets are not applied.
 *
 * @param object A scene, a group or a mesh.
 * @throws `INVALID_ARGUMENT` if it holds no triangles, or a mesh has a bad index or coordinate.
 */
export function readThreeObject(object: object): Geometry {
  const root = object as ThreeObject;
  if (!root?.isObject3D) throw invalid('object', 'a three.js Object3D, such as a mesh or gltf.scene', object);
  const soup = new TriangleSoup('INVALID_ARGUMENT');
  const known: Map<ThreeGeometry, Shape[]> = new Map();
  const pending: [ThreeObject, Matrix][] = [[root, worldMatrixAbove(root)]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [current, ofParent] = next;
    const world = worldMatrixOf(current, ofParent);
    // A wide line is a mesh whose triangles only a shader puts in place.
    if (current.isMesh && !current.isLineSegments2) addMesh(soup, current as ThreeMesh, world, known);
    for (const child of current.children.toReversed()) pending.push([child, world]);
  }
  if (!soup.hasTriangles)
    throw new WayfastError('INVALID_ARGUMENT', 'The object holds no mesh with triangles. Has its model loaded yet?');
  return soup.toGeometry();
}
