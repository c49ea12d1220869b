import { checkCost, checkOptions } from '../../checks.js';
import { WayfastError } from '../../errors.js';
import { BaseMap } from '../../planner/planner.js';
import { lifetimeOf } from '../../query/finder.js';
import type { Planning } from '../../query/map-view.js';
import { Arena } from '../../runtime/arena.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Point, Terrain, Use } from '../../types.js';
import type { GridData } from './grid-data.js';
import { readCells } from './grid-input.js';
import { GridStore } from './grid-store.js';
import type { GridSource, GridView } from './grid-view.js';
import { saveGrid } from './saved-grid.js';
import { checkTag, checkTerrain } from './terrain.js';

const BYTES_PER_CELL = 16;
/** Wasm's directions, clockwise from +x with y down. */
const CLOCKWISE = [0, 4, 2, 6, 1, 5, 3, 7];

export function allocateGrid<P>(
  data: GridData,
  createFloorEngines?: GridSource['createFloorEngines'],
): Lifetime<Planning<P>> {
  return Arena.allocateMap(data.ids.length * BYTES_PER_CELL, (arena, lifetime) => {
    const { view } = new GridStore(arena, lifetime, data, createFloorEngines);
    return { view, solver: view.defaultSolver() } as Planning<unknown> as Planning<P>;
  });
}

/** Only for reading what was set. The views of the store may have a running query's `avoid` blocked. */
export function storeOf(map: object): GridStore {
  return (lifetimeOf(map).peek().view as GridView).store as GridStore;
}

function storeToEdit(map: object): GridStore {
  lifetimeOf(map).checkNotPinned('edited');
  return storeOf(map);
}

/** What all grids have in common: cells with a terrain, and edits that every planner follows. */
export class CellMap<P extends Point, U, Kind extends Use> extends BaseMap<P, U, Kind> {
  /** Exists only so that the type checker can tell a HexGrid from a Grid. */
  declare protected readonly kind: Kind;
  /** The number of columns. */
  readonly width: number;
  /** The number of rows. */
  readonly height: number;
  /** The coordinates of the first cell. `moveOrigin` changes them. */
  readonly origin: Point;

  protected constructor(lifetime: Lifetime<Planning<P>>) {
    super(lifetime, 'fromRows, fromMatrix or fromCells, as in Grid.fromRows(rows)');
    const { frame } = storeOf(this);
    this.width = frame.width;
    this.height = frame.height;
    this.origin = frame.origin;
  }

  /**
   * Returns a cell's terrain. Integers and digit characters are returned as numbers.
   *
   * @throws `OUT_OF_BOUNDS` if the cell is outside the map.
   */
  get(at: P): Terrain {
    const store = storeOf(this);
    return store.terrainAt(store.frame.cellOf(at, 'at'));
  }

  /** Whether a cell is walkable with the map's own costs. Cells outside the map are not. */
  isWalkable(at: P): boolean {
    const store = storeOf(this);
    return store.view.costs.has(store.terrainAt(store.frame.findCell(at, 'at')));
  }

  /** Returns what `setExtraCost` has set, or 0. */
  getExtraCost(at: P): number {
    const { arena, pointer, frame } = storeOf(this);
    return arena.core.extraCost(pointer, frame.cellOf(at, 'at'));
  }

  /** Returns what `setEdge` has set for the step from one cell to another, or undefined. */
  getEdge(from: P, to: P): number | undefined {
    const { arena, pointer, frame } = storeOf(this);
    const cost = arena.core.gridEdge(pointer, frame.cellOf(from, 'from'), frame.cellOf(to, 'to'));
    return cost >= 0 ? cost : undefined;
  }

  /** Lists the cells of the map that touch this one by the map's moves, walkable or not. They go clockwise from +x, with y down. */
  adjacent(at: P): P[] {
    const { arena, pointer, frame } = storeOf(this);
    const cell = frame.cellOf(at, 'at');
    const cells = CLOCKWISE.map((direction) => arena.core.adjacentCell(pointer, cell, direction));
    return cells.filter((other) => other).map((other) => frame.pointOf(other) as P);
  }

  /**
   * Returns the distance that `within` uses: a straight line on squares, and the number of steps on hexes. It takes the short way
   * round a map that wraps, and is Infinity between floors.
   */
  distance(from: P, to: P): number {
    const { arena, view, frame } = storeOf(this);
    return arena.core.cellDistance(view.layer, frame.cellOf(from, 'from'), frame.cellOf(to, 'to'));
  }

  /**
   * Returns everything that has been set on the map as bytes, for `load`. Maps with the same contents give the same bytes.
   *
   * @example
   * const copy = Grid.load(grid.save());
   */
  save(): Uint8Array {
    return saveGrid(storeOf(this).read());
  }

  /**
   * Changes the terrain of one cell. All planners of the map see the change.
   *
   * @throws `OUT_OF_BOUNDS` if the cell is outside the map.
   */
  set(at: P, terrain: Terrain): void {
    const store = storeToEdit(this);
    store.fill(store.frame.boundsOfCell(store.frame.cellOf(at, 'at')), checkTerrain('terrain', terrain));
  }

  /**
   * Changes the terrain of a rectangle of cells.
   *
   * @throws `OUT_OF_BOUNDS` if any part of it is outside the map. No cell is changed then.
   */
  fill(area: P & { width: number; height: number }, terrain: Terrain): void {
    const store = storeToEdit(this);
    const bounds = store.frame.boundsOf(area);
    const checked = checkTerrain('terrain', terrain);
    if (bounds) store.fill(bounds, checked);
  }

  /**
   * Changes a rectangle of cells in one edit.
   *
   * @param cells The terrain of each cell, row by row.
   * @throws `OUT_OF_BOUNDS` if any part of the rectangle is outside the map. No cell is changed if it throws.
   * @example
   * grid.setCells({ x: 0, y: 0, width: 2, height: 2 }, ['.', '#', '.', '.']);
   */
  setCells(area: P & { width: number; height: number }, cells: ArrayLike<Terrain>): void {
    const store = storeToEdit(this);
    const bounds = store.frame.boundsOf(area);
    if (!bounds) return;
    const [left, top, right, bottom] = bounds;
    const given = typeof cells === 'string' ? [...cells] : cells;
    const { palette, ids } = readCells({ width: right - left + 1, height: bottom - top + 1, cells: given });
    store.setCells(bounds, palette.terrains.slice(1), ids);
  }

  /**
   * Slides the map over a larger world, so that its first cell has these coordinates. Cells that stay inside keep their terrain,
   * extra costs and edges. Planners, tasks, flow fields, navigators and fleets keep their coordinates too.
   *
   * @param terrain The terrain of the new cells.
   * @throws `UNSUPPORTED` if the map wraps.
   */
  moveOrigin(origin: Point, terrain: Terrain): void {
    const store = storeToEdit(this);
    if (store.frame.wrap) throw new WayfastError('UNSUPPORTED', 'moveOrigin cannot slide a map that wraps');
    store.moveOrigin(origin, checkTerrain('terrain', terrain));
    (this as { origin: Point }).origin = store.frame.origin;
  }

  /**
   * Sets a cost that is added to every step into a cell, for danger or crowding.
   *
   * @param cost A finite number of at least 0. Pass 0 to remove it.
   */
  setExtraCost(at: P, cost: number): void {
    const store = storeToEdit(this);
    store.setExtraCost(store.frame.cellOf(at, 'at'), checkCost('cost', cost, false));
  }

  /**
   * Sets the cost of the step from one cell to another, in that direction only. Use it for doors, thin walls and
   * teleports.
   *
   * A blocked step also affects the diagonals beside it. Each diagonal has two alternative routes of two straight
   * steps. With `'no-corner-cutting'`, neither route may contain a blocked step. With the other rules one may, and with
   * `'one-corner'` the other route must then be free of blocked cells too.
   *
   * A large unit cannot move if any of its cells would take a blocked step. Finite costs and teleports apply only at
   * its position.
   *
   * @param to A neighbour of `from`, or any other cell to create a teleport.
   * @param cost The step's cost. Infinity blocks it, as for a thin wall or a one-way door. undefined removes the
   * override.
   * @param options With a `tag`, the override does not apply to units that have it in their `ignoreTags`.
   * @example
   * grid.setEdge({ x: 0, y: 0 }, { x: 1, y: 0 }, Infinity); // A one-way door.
   * grid.setEdge({ x: 0, y: 0 }, { x: 9, y: 4 }, 2); // A teleport.
   */
  setEdge(from: P, to: P, cost: number | undefined, options?: { tag?: string }): void {
    const store = storeToEdit(this);
    const { tag } = checkOptions('the options', options, ['tag']);
    const first = store.frame.cellOf(from, 'from');
    const second = store.frame.cellOf(to, 'to');
    if (first === second) {
      throw new WayfastError(
        'INVALID_ARGUMENT',
        `A step must join two cells, but from and to are both (${to.x}, ${to.y})`,
      );
    }
    const checked = cost === undefined ? Number.NaN : checkCost('cost', cost, true);
    store.setEdge(first, second, checked, tag === undefined ? tag : checkTag('tag', tag));
  }
}
