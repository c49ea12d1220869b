import { checkInteger, checkOptions } from '../../checks.js';
import { invalid } from '../../errors.js';
import { shareIdentity } from '../../identity.js';
import { distance } from '../../plane.js';
import { BaseMap } from '../../planner/planner.js';
import { LIFETIME, planningOf } from '../../query/finder.js';
import type { Planning } from '../../query/map-view.js';
import { seededRandom } from '../../random.js';
import { Arena } from '../../runtime/arena.js';
import { Fit } from '../../runtime/generated/enums.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { ForUnit, LinkOptions, MeshQuery, MeshUnit, NavMap, Point } from '../../types.js';
import type { Grid } from '../grid/grid.js';
import { checkPlanar, type GridView } from '../grid/grid-view.js';
import type { ErodedMesh } from './eroded-mesh.js';
import { readCells } from './grid-ground.js';
import { checkLinkId, readLinkOptions } from './link-input.js';
import { checkPoint, checkPolygon, type Ground, readOutline, readPolygons } from './mesh-input.js';
import { checkAreaCost } from './mesh-numbers.js';
import { MeshStore } from './mesh-store.js';
import { NavMeshView, readRadius } from './nav-mesh-view.js';
import { loopsOf } from './polygons.js';
import { findFit, reachOnErodedMesh } from './round-unit.js';
import { loadMesh, saveMesh } from './saved-mesh.js';

/** About how much Wasm memory a mesh and its searches take for each vertex of its walls. */
const BYTES_PER_POINT = 512;

function radiusOf(store: MeshStore, options: ForUnit | undefined): number {
  return options === undefined ? 0 : readRadius(store, checkOptions('the options', options, ['unit']).unit);
}

function allocateMesh(ground: Ground): Lifetime<Planning<Point>> {
  const bytes = BYTES_PER_POINT * ground.walls.reduce((count, loop) => count + loop.length, 0);
  return Arena.allocateMap(bytes, (arena, lifetime) => {
    const view = new NavMeshView(new MeshStore(arena, lifetime, ground), 0, lifetime);
    view.plainSolver.prepare?.();
    return { view, solver: view.defaultSolver() };
  });
}

/**
 * A flat navigation mesh, for units that move freely among obstacles of any shape. Its paths go at any angle. For a
 * level with several floors, use `NavMesh3D`.
 *
 * A point that lies exactly on a wall or a corner counts as walkable. A start or goal that is off the mesh gives a path
 * with the reason `'start-blocked'` or `'goal-blocked'`. No path goes through a gap of zero width, such as between two
 * obstacles that touch.
 */
export class NavMesh extends BaseMap<Point, MeshUnit, 'mesh', MeshQuery> implements NavMap<Point, MeshUnit, 'mesh'> {
  /** Keeps the eroded mesh of the last point query alive, in case no planner does. */
  private lastUser: Lifetime | undefined;

  /**
   * Creates a mesh from the outline of the walkable ground and the obstacles on it. The polygons may be concave, and
   * may run clockwise or anticlockwise. Obstacles may overlap each other and cross the outline. They cannot be removed
   * later: use `addObstacle` for that.
   */
  static fromOutline(shape: { outline: readonly Point[]; obstacles?: readonly (readonly Point[])[] }): NavMesh {
    return NavMesh.of(readOutline(shape));
  }

  /**
   * Creates a mesh from walkable polygons. Where they overlap, the last one counts.
   *
   * @param options `costs` gives each polygon's cost per unit of distance. Gaps between polygons are closed if they are
   * at most `tolerance` wide.
   */
  static fromPolygons(
    polygons: readonly (readonly Point[])[],
    options?: { tolerance?: number; costs?: ArrayLike<number> },
  ): NavMesh {
    return NavMesh.of(readPolygons(polygons, options));
  }

  /**
   * Creates a mesh from the walkable cells of a grid. Cell (x, y) becomes the square from (x, y) to (x + 1, y + 1), and
   * costs its terrain plus its extra cost. A step that is blocked in either direction becomes a wall between its two
   * cells.
   */
  static fromGrid(grid: Grid): NavMesh {
    if (typeof grid?.isWalkable !== 'function' || planningOf(grid).view.kind !== 'grid')
      throw invalid('grid', 'a Grid', grid);
    checkPlanar('NavMesh.fromGrid', planningOf(grid).view as GridView);
    return NavMesh.of(readCells(grid, planningOf(grid).view as GridView));
  }

  /**
   * Creates a mesh from the bytes of `save`. Its obstacles, areas and links keep their ids.
   *
   * @throws `BAD_SAVE` if they are damaged, or hold anything but a NavMesh.
   */
  static load(bytes: Uint8Array | ArrayBuffer): NavMesh {
    return loadMesh(bytes, (data) => {
      const mesh = NavMesh.of(data.ground);
      mesh.store.restore(data);
      return mesh;
    });
  }

  /** @internal */
  static of(ground: Ground): NavMesh {
    return new NavMesh(allocateMesh(ground));
  }

  private constructor(lifetime: Lifetime<Planning<Point>>) {
    super(lifetime, 'NavMesh.fromOutline({ outline })');
  }

  /** Returns the walls, obstacles, areas and links as bytes, for `load`. */
  save(): Uint8Array {
    return saveMesh(this.store.read());
  }

  /**
   * Blocks the ground inside a polygon, for example for a building or a closed door.
   *
   * @returns An id for `removeObstacle`.
   */
  addObstacle(polygon: readonly Point[]): number {
    const { store } = this;
    return store.add({ loops: loopsOf(checkPolygon('polygon', polygon), store.ground.bounds) });
  }

  /** Removes an obstacle, given the id that `addObstacle` returned. */
  removeObstacle(id: number): void {
    this.remove(id, false, 'the id of an obstacle of this mesh');
  }

  /**
   * Sets the cost per unit of distance inside a polygon, for example for mud or a road. Other ground costs 1. Where
   * areas overlap, the latest one counts.
   *
   * @returns An id for `removeArea`.
   */
  addArea(polygon: readonly Point[], cost: number): number {
    const { store } = this;
    const loops = loopsOf(checkPolygon('polygon', polygon), store.ground.bounds);
    return store.add({ loops, cost: checkAreaCost('cost', cost) });
  }

  /** Removes an area, given the id that `addArea` returned. */
  removeArea(id: number): void {
    this.remove(id, true, 'the id of an area of this mesh');
  }

  /**
   * Joins two points by a ladder, a jump or a teleport of any length. A path that takes it lists it in `links`. The link is
   * inactive while either point is not on walkable ground.
   *
   * @returns The id by which paths name it, and by which to remove it.
   * @example
   * const id = mesh.addLink({ x: 1, y: 1 }, { x: 9, y: 4 }, { cost: 2, oneWay: true });
   */
  addLink(from: Point, to: Point, options?: LinkOptions): number {
    const ends = { from: checkPoint('from', from), to: checkPoint('to', to) };
    const link = { ...ends, ...readLinkOptions(options, distance(ends.from, ends.to)) };
    const { store } = this;
    return store.addLink(link, checkLinkId(store.revision + 1));
  }

  /**
   * Removes a link, given the id that `addLink` returned.
   *
   * @throws `INVALID_ARGUMENT` if the mesh has no link with this id.
   */
  removeLink(id: number): void {
    if (!this.store.links.has(id)) throw invalid('id', 'the id of a link of this mesh', id);
    this.store.removeLink(id);
  }

  /** Returns the mesh's convex polygons with their costs, for drawing. */
  getPolygons(options?: ForUnit): { points: Point[]; cost: number }[] {
    return this.erodedFor(options).polygons.list();
  }

  /** Returns the mesh as triangles with their costs, for drawing. */
  getTriangles(options?: ForUnit): { points: Point[]; cost: number }[] {
    return this.erodedFor(options).triangles.list();
  }

  /** Whether a point is on the mesh. With a `unit`, whether that unit fits there. */
  isWalkable(at: Point, options?: ForUnit): boolean {
    const point = checkPoint('at', at);
    const { store } = this;
    const radius = radiusOf(store, options);
    const { fit } = findFit(store, store.base.polygons.pointer, point, radius);
    if (fit !== Fit.Tight) return fit === Fit.Enough;
    const { pointer } = this.erodedFor(options).polygons;
    const reach = reachOnErodedMesh(store, pointer, point, radius);
    return store.wasm.isOnMesh(store.arena.context, pointer, point.x, point.y, reach) === 1;
  }

  /** Returns the walkable point that is nearest to `at`, or undefined if nothing is walkable. */
  nearestPoint(at: Point, options?: ForUnit): Point | undefined {
    const { x, y } = checkPoint('at', at);
    const { pointer } = this.erodedFor(options).polygons;
    const { store } = this;
    return store.wasm.findNearestPoint(store.arena.context, pointer, x, y, store.output)
      ? store.readOutput()
      : undefined;
  }

  /**
   * Tests a straight walk from one point to another.
   *
   * @returns The point where a wall stops it, or undefined if it reaches `to`. If `from` is off the mesh, the result is
   * `from`.
   */
  raycast(from: Point, to: Point, options?: ForUnit): Point | undefined {
    const start = checkPoint('from', from);
    const end = checkPoint('to', to);
    const { store } = this;
    const { wasm, arena, output } = store;
    const radius = radiusOf(store, options);
    let { pointer } = store.base.polygons;
    let reach = 0;
    if (radius) {
      if (!this.isWalkable(start, options)) return start;
      const fraction = wasm.castDisc(arena.context, pointer, start.x, start.y, end.x, end.y, radius, output);
      if (fraction >= 0) return fraction < 1 ? store.readOutput() : undefined;
      // The walk passes a gap that is about as wide as the unit, so the eroded mesh decides.
      pointer = this.erodedFor(options).polygons.pointer;
      reach = Math.max(
        reachOnErodedMesh(store, pointer, start, radius),
        reachOnErodedMesh(store, pointer, end, radius),
      );
    }
    const fraction = wasm.castRay(arena.context, pointer, start.x, start.y, end.x, end.y, reach, output);
    if (fraction < 0) return start;
    return fraction < 1 ? store.readOutput() : undefined;
  }

  /**
   * Walks towards `to`, sliding along any walls in the way, and returns where the walk ends. Use it to move a player by
   * a short step in each frame. It does not look for a way round obstacles, and takes no links. If `from` is off the
   * mesh, it is returned unchanged.
   *
   * @example
   * position = mesh.moveAlong(position, { x: position.x + dx, y: position.y + dy }, { unit: { radius: 0.4 } });
   */
  moveAlong(from: Point, to: Point, options?: ForUnit): Point {
    const start = checkPoint('from', from);
    const end = checkPoint('to', to);
    const eroded = this.erodedFor(options);
    const { pointer } = eroded.polygons;
    const { store } = this;
    const reach = reachOnErodedMesh(store, pointer, start, eroded.radius);
    return store.wasm.moveInPlane(store.arena.context, pointer, start.x, start.y, end.x, end.y, reach, store.output)
      ? store.readOutput()
      : start;
  }

  /**
   * Picks a random walkable point, evenly by area. The same `seed` gives the same point. With `from`, it picks one that
   * can be reached from there.
   *
   * @returns The point, or undefined if there is none.
   */
  randomPoint(options: ForUnit & { seed: number; from?: Point }): Point | undefined {
    const { seed, from, unit } = checkOptions('the options', options, ['seed', 'from', 'unit']);
    const random = seededRandom(checkInteger('seed', seed));
    const start = from === undefined ? undefined : checkPoint('from', from);
    const { store } = this;
    const pointer = store.linked(this.erodedFor({ unit }));
    const { wasm, arena, output } = store;
    if (!start)
      return wasm.findRandomPoint(pointer, random(), random(), random(), output) ? store.readOutput() : undefined;
    const reach = reachOnErodedMesh(store, pointer, start, radiusOf(store, { unit }));
    const isFound =
      wasm.setMeshQuery(arena.context, pointer, start.x, start.y, reach, 0, Infinity) &&
      wasm.findRandomReachablePoint(arena.context, random(), random(), random(), output);
    return isFound ? store.readOutput() : undefined;
  }

  private get store(): MeshStore {
    return (this[LIFETIME].contents.view as NavMeshView).store;
  }

  private remove(id: number, isArea: boolean, expected: string): void {
    const patch = Number.isInteger(id) && id > 0 ? this.store.patches.get(id) : undefined;
    if (!patch || (patch.cost !== undefined) !== isArea) throw invalid('id', expected, id);
    this.store.remove(id);
  }

  private erodedFor(options: ForUnit | undefined): ErodedMesh {
    const { store, lastUser } = this;
    const radius = radiusOf(store, options);
    if (!radius) return store.base;
    this.lastUser = this[LIFETIME].child('map');
    const eroded = store.erodedBy(radius, this.lastUser);
    lastUser?.end();
    return eroded;
  }
}

shareIdentity(NavMesh, 'NavMesh');
