// What a mesh is made of, and a view of it for each radius that is in use.

import { announce, type Watched } from '../maps/edits.js';
import { extentOf } from '../plane.js';
import type { Arena } from '../wasm/arena.js';
import { type MeshesExports, meshesModule } from '../wasm/generated/meshes.js';
import type { Lifetime } from '../wasm/lifetime.js';
import { checkPointCount, countPoints } from './capacity.js';
import { grow, shrink } from './clipping.js';
import { Faces, type Frame } from './faces.js';
import { type Loop, segmentsOf } from './geometry.js';
import { Layout, type Shape } from './layout.js';
import { Merging } from './merging.js';
import type { Ground } from './mesh-input.js';

const HEAP_BYTES_A_POINT = 1024;

/** An area, or with no cost an obstacle. */
export interface Patch {
  readonly loops: readonly Loop[];
  readonly cost?: number;
}

/** The places where the middle of a round unit can be. */
export class MeshView {
  readonly polygons: Faces;
  /** How many planners depend on it. */
  users = 0;
  private triangleFaces: Faces | undefined;
  private readonly layout: Layout;
  private readonly shapes: Map<number, Shape> = new Map();

  constructor(
    private readonly store: MeshStore,
    private readonly radius: number,
    readonly lifetime: Lifetime,
  ) {
    const { walls, bounds, tolerance } = store.ground;
    const ground: Shape = { kind: 'ground', sides: segmentsOf(radius ? shrink(walls, radius) : walls) };
    const patches = Array.from(store.patches, ([id, patch]) => this.shapeOf(id, patch));
    this.layout = new Layout(bounds, tolerance, [ground, ...patches]);
    this.polygons = new Faces(store.wasm, lifetime, this.layout, store.frame, new Merging(this.layout));
  }

  get triangles(): Faces {
    this.triangleFaces ??= new Faces(this.store.wasm, this.lifetime, this.layout, this.store.frame);
    return this.triangleFaces;
  }

  get pointCount(): number {
    return this.layout.mesh.vertexCount;
  }

  /** Without a patch, the one of this id goes. */
  follow(id: number, patch: Patch | undefined): void {
    const changed = patch ? this.layout.add(this.shapeOf(id, patch)) : this.layout.remove(this.shapes.get(id) as Shape);
    if (!patch) this.shapes.delete(id);
    this.polygons.follow(changed);
    this.triangleFaces?.follow(changed);
  }

  private shapeOf(id: number, { loops, cost }: Patch): Shape {
    const outline = this.radius && !cost ? grow(loops, this.radius, this.store.ground.bounds) : loops;
    const shape: Shape = { kind: cost ? 'area' : 'obstacle', sides: segmentsOf(outline), cost, rank: id };
    this.shapes.set(id, shape);
    return shape;
  }
}

export class MeshStore implements Watched {
  readonly watchers: Watched['watchers'] = new Set();
  readonly wasm: MeshesExports;
  readonly frame: Frame;
  readonly patches: Map<number, Patch>;
  /** For a point. */
  readonly view: MeshView;
  /** Goes up with every edit. */
  revision = 0;
  private readonly views: Map<number, MeshView> = new Map();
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
    // The areas that it was made with have ids that no user is given.
    this.patches = new Map(areas.map((area, index) => [index - areas.length, area]));
    this.areaCount = areas.length;
    this.view = this.viewFor(0, lifetime);
  }

  get hasCosts(): boolean {
    return this.areaCount > 0;
  }

  /** Valid while `user` lasts. */
  viewFor(radius: number, user: Lifetime): MeshView {
    const view =
      this.views.get(radius) ??
      this.lifetime.child<MeshView>('map').fill((own) => new MeshView(this, radius, own)).contents;
    if (!view.users) this.arena.evictor.count(view.lifetime, HEAP_BYTES_A_POINT * view.pointCount);
    this.views.set(radius, view);
    view.users++;
    return user.own(view, () => {
      if (--view.users) return;
      this.views.delete(radius);
      view.lifetime.end();
    });
  }

  /** Gives its id. */
  add(patch: Patch): number {
    for (const view of this.views.values()) checkPointCount(view.pointCount + countPoints(patch.loops));
    const id = this.revision + 1;
    this.patches.set(id, patch);
    announce(this, 'add', patch);
    this.spread(id, patch, patch.cost ? 1 : 0);
    return id;
  }

  remove(id: number): void {
    const wasArea = this.patches.get(id)?.cost !== undefined;
    this.patches.delete(id);
    announce(this, 'remove', id);
    this.spread(id, undefined, wasArea ? -1 : 0);
  }

  /** A hash of the walls, the patches and a radius, in whatever order those came. */
  fingerprint(radius: number): number {
    const words = new Int32Array(10);
    const numbers = new Float64Array(words.buffer);
    const sums = new Uint32Array(2);
    for (const { loops, cost = 0 } of [{ loops: this.ground.walls, cost: -1 - radius }, ...this.patches.values()]) {
      for (const [from, to] of segmentsOf(loops)) {
        numbers.set([from.x, from.y, to.x, to.y, cost]);
        for (const half of [0, 1]) sums[half] += words.reduce((hash, word) => mix(hash ^ word), half + 1);
      }
    }
    return (sums[0] >>> 11) * 2 ** 32 + sums[1];
  }

  private spread(id: number, patch: Patch | undefined, moreAreas: number): void {
    this.revision++;
    this.areaCount += moreAreas;
    for (const view of this.views.values()) view.follow(id, patch);
  }
}

function mix(word: number): number {
  const product = Math.imul(word, 0x9e3779b1);
  return product ^ (product >>> 15);
}
