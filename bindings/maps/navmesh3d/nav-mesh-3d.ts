import { checkInteger, checkOptions } from '../../checks.js';
import { invalid, WayfastError } from '../../errors.js';
import { shareIdentity } from '../../identity.js';
import { BaseMap } from '../../planner/planner.js';
import { LIFETIME } from '../../query/finder.js';
import { seededRandom } from '../../random.js';
import { UNLIMITED } from '../../runtime/budget.js';
import { GroundRay } from '../../runtime/generated/enums.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import { runSteps } from '../../runtime/steps.js';
import type { ForUnit, LinkOptions, MeshQuery, MeshUnit, NavMap, Task } from '../../types.js';
import { checkLinkId, readLinkOptions } from '../navmesh/link-input.js';
import { checkAreaCost } from '../navmesh/mesh-numbers.js';
import { openSavedObject } from '../saved-map.js';
import { type BakeOptions, readBakeOptions } from './bake-options.js';
import { BakeTask } from './bake-task.js';
import type { Geometry, Point3 } from './geometry.js';
import { readGeometry } from './geometry-input.js';
import { allocateLevel, Bake, type GeometryOptions, importLevel, type Level } from './level-builders.js';
import type { LevelStore } from './level-store.js';
import { type LevelView, readMargin } from './level-view.js';
import { type LevelHeader, readSavedScale, restoreLevel, saveLevel } from './saved-level.js';
import { withScope } from './soup.js';
import type { TiledMesh } from './tiled-mesh.js';
import { readVolume, type Volume } from './volume.js';

/** Rounding to the lattice moves a wall by up to this many units. */
const SLACK_UNITS = 8;
/** Point queries keep the eroded meshes of this many radii. */
const KEPT_RADII = 4;

/**
 * A navigation mesh for a 3D level, which may have slopes, bridges and floors above each other.
 *
 * Lengths and costs are measured as seen from above. A path follows the ground, with a point wherever the slope
 * changes. The query option `points: 'corners'` keeps only its turns.
 *
 * A start or goal need not lie exactly on the mesh. It moves to the nearest ground within `agentHeight` above or below
 * it, and within `agentRadius` plus `cellSize` sideways. To look farther, pass `snap` in the query.
 *
 * @example
 * const mesh = NavMesh3D.bake(readThreeObject(level), { agentRadius: 0.4 });
 * const { points } = mesh.findPath(player.position, target);
 */
export class NavMesh3D
  extends BaseMap<Point3, MeshUnit, 'mesh', MeshQuery>
  implements NavMap<Point3, MeshUnit, 'mesh'>
{
  /** Keeps the eroded meshes of the last point queries alive, by margin, in case no planner does. */
  private readonly recentUsers: Map<number, Lifetime<TiledMesh>> = new Map();

  /**
   * Creates a mesh from a level's triangles, by finding the ground that an agent can walk on. The triangles may
   * overlap, leave gaps or have no area. Bake for your smallest agent: the same mesh serves larger ones, through the
   * option `unit: { radius }`.
   *
   * @throws `INVALID_ARGUMENT` if there is no walkable ground, with the likely cause. `LIMIT_EXCEEDED` if the level is too large,
   * with a `cellSize` that would fit.
   */
  static bake(geometry: Geometry, options?: BakeOptions): NavMesh3D {
    const bake = NavMesh3D.beginBake(geometry, options);
    try {
      return bake.run(UNLIMITED) as NavMesh3D;
    } catch (error) {
      bake.level.end();
      throw error;
    }
  }

  /** Like `bake`, in a task that can be spread over frames. */
  static startBake(geometry: Geometry, options?: BakeOptions): Task<NavMesh3D> {
    return new BakeTask(NavMesh3D.beginBake(geometry, options));
  }

  /**
   * Creates a mesh from a navigation mesh that was made in another tool, such as Blender. All its triangles are
   * walkable, and no margin is left beside its walls.
   */
  static fromGeometry(geometry: Geometry, options?: GeometryOptions): NavMesh3D {
    return new NavMesh3D(importLevel(readGeometry(geometry), options));
  }

  /**
   * Creates a mesh from the bytes of `save`, without baking. Its geometries, obstacles, areas and links keep their ids.
   *
   * @throws `BAD_SAVE` if they are damaged, or hold anything but a NavMesh3D.
   */
  static load(bytes: Uint8Array | ArrayBuffer): NavMesh3D {
    return openSavedObject('NavMesh3D', bytes, (header: LevelHeader, arrays) => {
      const level = allocateLevel(4 * bytes.byteLength, ...readSavedScale(header), (store, lifetime) => {
        restoreLevel(store, header, arrays, store.draftTiles(lifetime));
        runSteps(store.base.updatePolygons());
      });
      return new NavMesh3D(level);
    });
  }

  private static beginBake(geometry: Geometry, options: BakeOptions | undefined): Bake<NavMesh3D> {
    const settings = readBakeOptions(options);
    return new Bake(readGeometry(geometry), settings, (level) => new NavMesh3D(level));
  }

  private constructor(level: Level) {
    super(level, 'NavMesh3D.bake(geometry)');
  }

  /**
   * Returns the mesh as bytes, for `load`. For a baked mesh they include the level's triangles, so you can still add
   * and remove geometry after loading.
   */
  save(): Uint8Array {
    return saveLevel(this.store);
  }

  /**
   * Adds triangles to a baked mesh, and bakes only the tiles that they touch. The world has no fixed bounds.
   *
   * @returns The id by which to remove them. The geometry that was given to `bake` has the id 0.
   */
  addGeometry(geometry: Geometry): number {
    const triangles = readGeometry(geometry);
    return this.bakedStore.addGeometry(triangles);
  }

  /** Removes the triangles with this id, and bakes the tiles that they touched. */
  removeGeometry(id: number): void {
    const store = this.bakedStore;
    if (!store.baker?.geometries.has(id)) throw invalid('id', 'the id of a geometry of this mesh', id);
    store.removeGeometry(id);
  }

  /**
   * Blocks the ground that a volume touches, for example for a crate. Agents stay their radius away from it.
   *
   * @returns An id for `removeObstacle`.
   */
  addObstacle(volume: Volume): number {
    const prism = readVolume(volume, this.store.scale.up);
    return this.store.addVolume(prism);
  }

  /**
   * Removes an obstacle, given the id that `addObstacle` returned.
   *
   * @throws `INVALID_ARGUMENT` if the mesh has no obstacle with this id.
   */
  removeObstacle(id: number): void {
    this.removeVolume(id, false, 'the id of an obstacle of this mesh');
  }

  /**
   * Sets the cost per unit of distance on the ground that a volume touches. Other ground costs 1. Where areas overlap,
   * the latest one counts.
   *
   * @returns An id for `removeArea`.
   */
  addArea(volume: Volume, cost: number): number {
    const prism = { ...readVolume(volume, this.store.scale.up), cost: checkAreaCost('cost', cost) };
    return this.store.addVolume(prism);
  }

  /**
   * Removes an area, given the id that `addArea` returned.
   *
   * @throws `INVALID_ARGUMENT` if the mesh has no area with this id.
   */
  removeArea(id: number): void {
    this.removeVolume(id, true, 'the id of an area of this mesh');
  }

  /**
   * Joins two points by a ladder, a jump or a teleport of any length. By default it costs the distance between them, height
   * included. It is inactive while either point has no ground.
   *
   * @returns The id by which paths name it, and by which to remove it.
   */
  addLink(from: Point3, to: Point3, options?: LinkOptions): number {
    const ends = { from: this.view.locationOf(from, 'from'), to: this.view.locationOf(to, 'to') };
    const [dx, dy, dz] = [ends.to.x - ends.from.x, ends.to.y - ends.from.y, ends.to.z - ends.from.z];
    const link = { ...ends, ...readLinkOptions(options, Math.sqrt(dx * dx + dy * dy + dz * dz)) };
    const { store } = this;
    return store.setLink(link, checkLinkId(store.revision + 1));
  }

  /**
   * Removes a link, given the id that `addLink` returned.
   *
   * @throws `INVALID_ARGUMENT` if the mesh has no link with this id.
   */
  removeLink(id: number): void {
    if (!this.store.links.has(id)) throw invalid('id', 'the id of a link of this mesh', id);
    this.store.setLink(undefined, id);
  }

  /** Whether there is ground right under or over a point, within the agent's height. */
  isWalkable(at: Point3, options?: ForUnit): boolean {
    const { x, y, z } = this.view.locationOf(at, 'at');
    const { locator } = this.meshFor(options);
    return this.view.queries.isOnGround(locator, x, y, z, this.slack) === 1;
  }

  /** Returns the nearest point on the ground, however far away it is, or undefined if nothing is walkable. */
  nearestPoint(at: Point3, options?: ForUnit): Point3 | undefined {
    const { x, y, z } = this.view.locationOf(at, 'at');
    const { locator } = this.meshFor(options);
    return this.view.queries.findNearestGround(locator, x, y, z) ? this.found(locator) : undefined;
  }

  /**
   * Tests a straight walk along the ground from one point to another.
   *
   * @returns The point where a wall stops it, or undefined if it reaches the ground under `to`. If it ends above or
   * below `to` on another floor, the result is that end. If there is no ground at `from`, the result is `from`.
   */
  raycast(from: Point3, to: Point3, options?: ForUnit): Point3 | undefined {
    const [start, end] = [this.view.locationOf(from, 'from'), this.view.locationOf(to, 'to')];
    const { locator } = this.meshFor(options);
    const { view } = this;
    const result = view.queries.castOnGround(
      view.arena.context,
      locator,
      start.x,
      start.y,
      start.z,
      end.x,
      end.y,
      end.z,
      this.slack,
    );
    if (result === GroundRay.NoStart) return view.pointOf(start);
    return result === GroundRay.Clear ? undefined : this.found(locator);
  }

  /**
   * Walks towards `to`, following the ground and sliding along walls, and returns where the walk ends. Use it to move a
   * player by a short step in each frame. It does not look for a way round obstacles, and takes no links. If `from` is
   * off the mesh, it is returned unchanged.
   */
  moveAlong(from: Point3, to: Point3, options?: ForUnit): Point3 {
    const [start, end] = [this.view.locationOf(from, 'from'), this.view.locationOf(to, 'to')];
    const { locator } = this.meshFor(options);
    const { view } = this;
    const hasGround = view.queries.moveOnGround(view.arena.context, locator, start.x, start.y, start.z, end.x, end.y);
    return hasGround ? this.found(locator) : view.pointOf(start);
  }

  /**
   * Picks a random walkable point, evenly by area. The same `seed` gives the same point. With `from`, it picks one that
   * can be reached from there.
   *
   * @returns The point, or undefined if there is none.
   */
  randomPoint(options: ForUnit & { seed: number; from?: Point3 }): Point3 | undefined {
    const { seed, from, unit } = checkOptions('the options', options, ['seed', 'from', 'unit']);
    const random = seededRandom(checkInteger('seed', seed));
    const start = from === undefined ? undefined : this.view.locationOf(from, 'from');
    const { locator } = this.meshFor({ unit });
    const { queries, arena } = this.view;
    if (start && !queries.setGroundQuery(arena.context, locator, start.x, start.y, start.z, 0, Infinity))
      return undefined;
    return queries.findRandomGround(arena.context, locator, !!start, random(), random(), random())
      ? this.found(locator)
      : undefined;
  }

  /** Returns the walkable surface as triangles that face up, for drawing. The arrays fit a three.js BufferGeometry. */
  getGeometry(options?: ForUnit): { positions: Float32Array; indices: Uint32Array } {
    const { mesh } = this.meshFor(options);
    const { arena, wasm, scale } = this.store;
    return withScope(arena, (scope) => {
      const [coordinates, indices] = [wasm.createList(scope), wasm.createList(scope)];
      wasm.listMeshSurface(scope, mesh, coordinates, indices);
      const positions = new Float32Array(arena.copyDoubleList(coordinates));
      for (let at = 0; scale.up === 'y' && at < positions.length; at += 3)
        [positions[at + 1], positions[at + 2]] = [positions[at + 2], 0 - positions[at + 1]];
      return { positions, indices: arena.copyList(indices) };
    });
  }

  private get view(): LevelView {
    return this[LIFETIME].contents.view as LevelView;
  }

  private get store(): LevelStore {
    return this.view.store;
  }

  private get bakedStore(): LevelStore {
    if (this.store.baker) return this.store;
    throw new WayfastError('UNSUPPORTED', 'Only a mesh from NavMesh3D.bake can add and remove geometry');
  }

  private get slack(): number {
    return SLACK_UNITS * this.store.scale.unit;
  }

  private found(locator: Pointer<'GroundLocator'>): Point3 {
    return this.view.pointOf(this.view.readFound(locator));
  }

  private removeVolume(id: number, isArea: boolean, expected: string): void {
    const volume = this.store.volumes.get(id);
    if (!volume || (volume.prism.cost !== undefined) !== isArea) throw invalid('id', expected, id);
    this.store.removeVolume(id);
  }

  private meshFor(options: ForUnit | undefined): TiledMesh['current'] {
    const margin =
      options === undefined ? 0 : readMargin(this.store, checkOptions('the options', options, ['unit']).unit);
    const { store, recentUsers } = this;
    if (!margin) return store.base.current;
    const user =
      recentUsers.get(margin) ?? this[LIFETIME].child<TiledMesh>('map').fill((own) => store.meshFor(margin, own));
    recentUsers.delete(margin);
    recentUsers.set(margin, user);
    const [[oldest, oldestUser]] = recentUsers;
    if (recentUsers.size > KEPT_RADII && recentUsers.delete(oldest)) oldestUser.end();
    return user.contents.current;
  }
}

shareIdentity(NavMesh3D, 'NavMesh3D');
