// The contents of a mesh: its ground, obstacles, areas and links, and the polygons that those make for each radius in use.

import { boxOf, extentOf } from '../../plane.js';
import type { Arena } from '../../runtime/arena.js';
import { type MeshesExports, meshesModule } from '../../runtime/generated/meshes.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import { runSteps, type Steps } from '../../runtime/steps.js';
import type { Point } from '../../types.js';
import { type BlockListener, reportEdit, type Watched } from '../edits.js';
import { CheapAreas } from './cheap-areas.js';
import { ErodedMesh, type MeshSource, type Patch } from './eroded-mesh.js';
import { segmentsOf } from './geometry.js';
import type { Link } from './link-mirror.js';
import type { Ground } from './mesh-input.js';
import type { Frame } from './poly-mesh.js';

/** About how much JavaScript memory an eroded mesh takes for each of its vertices. */
const HEAP_BYTES_PER_POINT = 1024;

const pointOfDoubles = (numbers: Float64Array, first: number): Point => ({ x: numbers[first], y: numbers[first + 1] });

/** All that is needed to make a mesh again. Patches and links are in the order of their ids. */
export interface MeshData {
  readonly ground: Ground;
  /** The obstacles and areas that were added to the ground. */
  readonly patches: readonly (readonly [id: number, patch: Patch])[];
  readonly links: readonly (readonly [id: number, link: Link])[];
  /** The next obstacle, area or link gets an id above this. */
  readonly revision: number;
}

export class MeshStore implements Watched, MeshSource {
  readonly watchers: Watched['watchers'] = new Set();
  readonly blockListeners: Set<BlockListener> = new Set();
  readonly wasm: MeshesExports;
  readonly frame: Frame;
  readonly patches: Map<number, Patch>;
  readonly links: Map<number, Link> = new Map();
  readonly cheapAreas: CheapAreas;
  /** The mesh for a unit with no radius. */
  readonly base: ErodedMesh;
  /** Where the point queries in Wasm write their result. */
  readonly output: Pointer<'Vec2'>;
  /** Increases with every edit. */
  revision = 0;
  /** Set on a worker's copy. Its planner may have been created before the mesh had costs. */
  isCopy = false;
  private readonly erodedMeshes: Map<number, ErodedMesh> = new Map();
  private areaCount: number;

  constructor(
    readonly arena: Arena,
    private readonly lifetime: Lifetime,
    readonly ground: Ground,
  ) {
    const { bounds, areas, tolerance } = ground;
    const centre = { x: (bounds.left + bounds.right) / 2, y: (bounds.bottom + bounds.top) / 2 };
    this.wasm = arena.exportsOf(meshesModule);
    this.frame = { centre, extent: extentOf(bounds), tolerance: 4 * tolerance };
    // The areas that the mesh was created with get negative ids, so that users cannot remove them.
    this.patches = new Map(areas.map((area, index) => [index - areas.length, area]));
    this.areaCount = areas.length;
    this.cheapAreas = new CheapAreas(this.wasm, lifetime, this.frame.tolerance);
    for (const [id, { loops, cost = 1 }] of this.patches) if (cost < 1) this.cheapAreas.set(id, loops);
    this.output = lifetime.own(this.wasm.createOutputPoint(), this.wasm.disposeOutputPoint);
    this.base = this.erodedBy(0, lifetime);
  }

  get hasCosts(): boolean {
    return this.areaCount > 0;
  }

  get hasLinks(): boolean {
    return this.links.size > 0;
  }

  readOutput(): Point {
    return this.arena.readDoubles(this.output, 2, pointOfDoubles);
  }

  /** Returns the mesh for a radius, which all its users share. It stays valid while `user` lasts. */
  erodedBy(radius: number, user: Lifetime): ErodedMesh {
    const eroded =
      this.erodedMeshes.get(radius) ??
      this.lifetime.child<ErodedMesh>('map').fill((own) => runSteps(ErodedMesh.build(this, radius, own, false)))
        .contents;
    if (!eroded.users) this.arena.evictor.count(eroded.lifetime, HEAP_BYTES_PER_POINT * eroded.pointCount);
    this.erodedMeshes.set(radius, eroded);
    eroded.users++;
    return user.own(eroded, () => {
      if (--eroded.users) return;
      this.erodedMeshes.delete(radius);
      eroded.lifetime.end();
    });
  }

  /** Returns the polygons of an eroded mesh, with the links placed on them. Paths and reachability need this. */
  linked(eroded: ErodedMesh): Pointer<'Mesh'> {
    const mesh = eroded.links.update();
    if (this.links.size)
      this.wasm.placePlanarLinks(this.arena.context, mesh, this.base.polygons.pointer, eroded.radius);
    return mesh;
  }

  isErodedBy(radius: number): boolean {
    return this.erodedMeshes.has(radius);
  }

  /** Makes the mesh for a radius in short steps, which then stays at least while `task` lasts. */
  *erodeInSteps(radius: number, task: Lifetime): Steps {
    const draft = this.lifetime.child('map');
    let isAdopted = false;
    task.own(draft, () => isAdopted || draft.end());
    const eroded = yield* ErodedMesh.build(this, radius, draft, true);
    isAdopted = !this.isErodedBy(radius);
    if (isAdopted) this.erodedMeshes.set(radius, eroded);
    else draft.end();
    this.erodedBy(radius, task);
  }

  /**
   * Returns the patch's id. If the patch exceeds a limit for any radius, this throws and the mesh keeps its contents.
   */
  add(patch: Patch, id: number = this.revision + 1): number {
    if (!patch.cost && patch.loops.length) {
      const { left, bottom, right, top } = boxOf(patch.loops);
      for (const listen of this.blockListeners) listen(left, bottom, right, top);
    }
    // Even an edit that fails replaces polygons, which searches and indexes may refer to.
    this.revision++;
    try {
      for (const eroded of this.erodedMeshes.values()) eroded.add(id, patch);
    } catch (error) {
      for (const eroded of this.erodedMeshes.values()) eroded.remove(id);
      throw error;
    }
    this.patches.set(id, patch);
    this.disturbLinks(patch);
    if (patch.cost) this.areaCount++;
    if (patch.cost && patch.cost < 1) this.cheapAreas.set(id, patch.loops);
    reportEdit(this, 'add', patch, id);
    return id;
  }

  /** Returns the link's id. */
  addLink(link: Link, id: number = this.revision + 1): number {
    this.revision++;
    this.links.set(id, link);
    for (const eroded of this.erodedMeshes.values()) eroded.links.follow(id);
    reportEdit(this, 'addLink', link, id);
    return id;
  }

  removeLink(id: number): void {
    this.revision++;
    this.links.delete(id);
    for (const eroded of this.erodedMeshes.values()) eroded.links.follow(id);
    reportEdit(this, 'removeLink', id);
  }

  read(): MeshData {
    const { ground, revision } = this;
    return { ground, patches: [...this.patches].filter(([id]) => id > 0), links: [...this.links], revision };
  }

  /** Adds the patches and links of another mesh with the same ground. New ids continue from its revision. */
  restore({ patches, links, revision }: MeshData): void {
    for (const [id, patch] of patches) this.add(patch, id);
    for (const [id, link] of links) this.addLink(link, id);
    this.revision = Math.max(this.revision, revision);
  }

  remove(id: number): void {
    this.revision++;
    const patch = this.patches.get(id);
    if (patch?.cost) this.areaCount--;
    if (patch) this.disturbLinks(patch);
    this.patches.delete(id);
    this.cheapAreas.set(id);
    for (const eroded of this.erodedMeshes.values()) eroded.remove(id);
    reportEdit(this, 'remove', id);
  }

  /** A hash of the walls, the patches, the links and a radius. It does not depend on their order. */
  fingerprint(radius: number): number {
    const words = new Int32Array(10);
    const numbers = new Float64Array(words.buffer);
    const sums = new Uint32Array(2);
    const include = (from: Point, to: Point, cost: number, seed: number): void => {
      numbers.set([from.x, from.y, to.x, to.y, cost]);
      for (const half of [0, 1]) sums[half] += words.reduce((hash, word) => mix(hash ^ word), half + seed);
    };
    for (const { loops, cost = 0 } of [{ loops: this.ground.walls, cost: -1 - radius }, ...this.patches.values()])
      for (const [from, to] of segmentsOf(loops)) include(from, to, cost, 1);
    for (const { from, to, cost, oneWay } of this.links.values()) include(from, to, cost, oneWay ? 3 : 5);
    return (sums[0] >>> 11) * 2 ** 32 + sums[1];
  }

  private disturbLinks({ loops, cost }: Patch): void {
    if (!cost) for (const eroded of this.erodedMeshes.values()) eroded.links.followObstacle(loops);
  }
}

function mix(word: number): number {
  const product = Math.imul(word, 0x9e3779b1);
  return product ^ (product >>> 15);
}
