// glTF 2.0. The scene and all sizes are checked from the JSON alone. Only then are the needed buffers read and decoded.

import { checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import type { Geometry } from '../maps/navmesh3d/geometry.js';
import { openGltf } from './gltf/container.js';
import { decodeAccessors } from './gltf/decode.js';
import { Excerpt } from './gltf/excerpt.js';
import { badGltf, type GltfObject } from './gltf/gltf-object.js';
import { addInstances } from './gltf/instances.js';
import { addPrimitive, countTriangles, type PendingMesh } from './gltf/primitives.js';
import { listMeshNodes, type MeshNode } from './gltf/scene-nodes.js';
import { NameFilter } from './levels/name-filter.js';
import { type Matrix, multiply } from './levels/transforms.js';
import { checkTriangleCount, TriangleSoup } from './levels/triangle-soup.js';
import { memoize } from './memoize.js';
import type { FileData } from './text.js';

/** The options of `readGltf`. */
export interface GltfOptions {
  /**
   * Chooses nodes by name, together with everything under them. `name !== 'roof'` leaves a node out, and `name ===
   * 'floor'` reads only that node, at any depth. To tell these two kinds of filter apart, the reader first calls it
   * with the empty name, and takes that answer as the default.
   */
  include?(name: string): boolean;
  /** Gives the bytes of a buffer that is a file of its own. `path` is relative to the glTF file. Images are never asked for. */
  resolve?(path: string): Uint8Array | Promise<Uint8Array>;
}

/** The primitives of a mesh that have triangles. */
interface MeshParts {
  readonly primitives: readonly GltfObject[];
  readonly triangleCount: number;
}

function partsOf(mesh: GltfObject): MeshParts {
  const primitives = mesh.objectsAt('primitives').filter((primitive) => countTriangles(primitive) > 0);
  return { primitives, triangleCount: primitives.reduce((sum, primitive) => sum + countTriangles(primitive), 0) };
}

/** The nodes of the default scene that have triangles and that the filter admits. Nodes with one mesh share its `parts`. */
function chooseNodes(root: GltfObject, filter: NameFilter): (MeshNode & { parts: MeshParts })[] {
  const known: Map<string, MeshParts> = new Map();
  const solid = listMeshNodes(root, filter).flatMap((node) => {
    const mesh = node.gltfNode.linked('mesh', 'meshes');
    const parts = known.get(mesh.jsonPath) ?? partsOf(mesh);
    known.set(mesh.jsonPath, parts);
    return parts.triangleCount ? { ...node, parts } : [];
  });
  if (!solid.length) {
    const hint = root.listAt('scenes').length > 1 ? ' in its default scene' : '';
    throw badGltf(`The glTF file has no triangles${hint}`);
  }
  const chosen = solid.filter(({ isChosen }) => isChosen);
  if (!chosen.length) throw filter.nothingChosen();
  return chosen;
}

/**
 * Reads the default scene of a .glb or .gltf file as triangles in world space. It applies node transforms and instancing, and
 * decodes quantised, sparse, meshopt and Draco data. The decoders load at the first call that needs them.
 *
 * @param data The file's bytes, or the text of a .gltf file.
 * @throws Rejects with `BAD_FILE` and the cause, or with `INVALID_ARGUMENT` if `include` selects nothing.
 */
export async function readGltf(data: FileData, options?: GltfOptions): Promise<Geometry> {
  const { include, resolve } = checkOptions('options', options, ['include', 'resolve']);
  if (resolve !== undefined && typeof resolve !== 'function') throw invalid('resolve', 'a function', resolve);
  const filter = new NameFilter(include);
  const { root, binaryChunk } = openGltf(data);

  const excerpt = new Excerpt();
  const addParts = memoize(({ primitives }: MeshParts) => primitives.map((part) => addPrimitive(excerpt, part)));
  let triangleCount = 0;
  const nodes = chooseNodes(root, filter).map((node) => {
    const instances = addInstances(excerpt, node.gltfNode);
    triangleCount += Math.max(instances.instanceCount, 1) * node.parts.triangleCount;
    checkTriangleCount(triangleCount);
    return { ...node, ...instances, pending: addParts(node.parts) };
  });

  const decoded = await decodeAccessors(excerpt, { binaryChunk, resolve });
  const soup = new TriangleSoup('BAD_FILE');
  const shapesOf = memoize((meshes: PendingMesh[]) => meshes.map((mesh) => soup.shapeOf(mesh(decoded))));
  for (const { gltfNode, worldMatrix, pending, instanceCount, instanceMatrix } of nodes) {
    const matrixAt = (copy: number): Matrix => multiply(worldMatrix, instanceMatrix(decoded, copy));
    soup.addCopies(gltfNode.jsonPath, shapesOf(pending), instanceCount, matrixAt);
  }
  if (!soup.hasTriangles) throw badGltf('The glTF file has no triangles');
  return soup.toGeometry();
}
