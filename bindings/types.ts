// The public types that maps, planners and algorithms share.

/**
 * A position. Any object with `x` and `y` is accepted. On a grid both are integers: `x` is the column and `y` the row.
 */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A cell of a `LayeredGrid`. Floors are counted from 0. */
export interface FloorPoint extends Point {
  readonly floor: number;
}

/** A rectangle of cells that extends from (x, y) towards +x and +y. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** The result of a query. It is plain data, which you may keep or change. */
export interface Path<P = Point> {
  /**
   * `'complete'` reaches the goal. `'partial'` ends as close to it as possible, and is returned only for a query with
   * `fallback`. `'none'` has no points and a cost of Infinity.
   */
  readonly status: 'complete' | 'partial' | 'none';
  /**
   * Why the goal was not reached. `'unreachable'` means that there is certainly no path. `'gave-up'` means that the
   * algorithm found none, but one may exist. `'limit'` means that `maxCost` or `maxWork` stopped the search; on a
   * complete path, it means that the path may not be the shortest.
   */
  readonly reason?: 'start-blocked' | 'goal-blocked' | 'unreachable' | 'limit' | 'gave-up';
  /**
   * The points from the start to the goal, including both. If they are the same, there is one point. A grid path lists
   * every cell, and an any-angle path lists its corners.
   */
  readonly points: P[];
  /** The total cost of the path. */
  readonly cost: number;
  /** How many nodes the search expanded, which measures the work that it did. */
  readonly expanded: number;
  /** The links of a mesh that the path takes, in order. It is absent if the path takes none. */
  readonly links?: PathLink[];
}

/** A link on a path. `points[index]` is where the link starts, and the next point is where it ends. */
export interface PathLink {
  /** The position in `points` of the link's start. */
  readonly index: number;
  /** The id that `addLink` returned. */
  readonly id: number;
}

/** The options of a mesh's `addLink`. */
export interface LinkOptions {
  /** What a path pays for taking the link. It may be 0. The default is the link's length. */
  cost?: number;
  /** Whether the link leads only from its first point to its second. Default false. */
  oneWay?: boolean;
}

/**
 * How a goal may be reached. Queries, flow fields, navigators and fleets all accept these.
 *
 * Distances are Euclidean on squares, and counted in steps on hexes. A graph needs `positions` for the options that use
 * distances.
 */
export interface GoalOptions {
  /**
   * Ends the path at the cheapest point that is at most this far from the goal in a straight line, as for a ranged
   * attack. The goal itself may be blocked. The distance is measured from the nearest cell that the unit covers to the nearest
   * cell that the goal covers.
   */
  within?: number;
  /**
   * The goal covers this rectangle of cells, from its point towards +x and +y, as a building does. The default is 1 x 1. To stop
   * beside a building that is blocked, also pass `within: 1`, or 1.5 to count its corners.
   */
  goalSize?: { readonly width: number; readonly height: number };
  /**
   * If the goal is blocked, unreachable, outside the map or beyond a limit, heads for the reachable point that is closest to it in
   * a straight line. Among equally close points, the cheapest to reach is chosen. A query then returns a partial path.
   */
  fallback?: 'closest';
}

/**
 * Options for one query.
 *
 * @example
 * const path = grid.findPath({ x: 0, y: 0 }, { x: 9, y: 4 }, { fallback: 'closest', points: 'corners' });
 */
export interface Query<P = Point> extends GoalOptions {
  /**
   * A start or goal that is blocked, avoided or off the map moves to the nearest walkable place at most this far away. A goal with
   * a `goalSize` never moves.
   */
  snap?: number;
  /**
   * The game's own rule for one step, on grids, hexes and graphs. It may be called several times for a step, and must give the
   * same answer each time. It may read and query any map, and it may throw, but an edit of the searched map throws.
   *
   * @param cost What the map charges for the step.
   * @returns That cost, a higher one, or Infinity to forbid the step. Anything else throws `INVALID_ARGUMENT`.
   * @example
   * const stepCost = (from: Point, to: Point, cost: number) => (to.y < from.y ? 2 * cost : cost);
   * const uphill = grid.findPath({ x: 9, y: 4 }, { x: 0, y: 0 }, { stepCost });
   */
  stepCost?(from: P, to: P, cost: number): number;
  /** Cells or vertices to treat as blocked for this query only, such as those that other units stand on. */
  avoid?: readonly P[];
  /** Paths that cost more than this are not returned. */
  maxCost?: number;
  /** Stops the search after this much work. One unit is about one expanded node, as in a `Budget`. */
  maxWork?: number;
  /** With `'corners'`, the path has only its two ends and the points where it turns. The default is `'all'`. */
  points?: 'all' | 'corners';
}

/**
 * The options for one query on a navigation mesh. They are those of `Query` without `avoid`, `stepCost` and `goalSize`,
 * which need cells. To block ground or change its cost, use `addObstacle` and `addArea`.
 */
export type MeshQuery = Omit<Query, 'avoid' | 'stepCost' | 'goalSize'>;

/** How much one step of a task may do: `{ work }` in units of about one expanded node, or `{ ms }` in milliseconds. */
export type Budget = { work: number } | { ms: number };

/**
 * Work that is spread over several frames. Any number of tasks can be in progress at once.
 *
 * @example
 * const task = grid.startSearch({ x: 0, y: 0 }, { x: 9, y: 4 });
 * function onFrame() {
 *   const path = task.step({ ms: 1 });
 *   if (path) console.log(path.points);
 * }
 */
export interface Task<T> {
  /**
   * Does some of the work.
   *
   * @returns The result once the task has finished, and undefined until then.
   * @throws `DISPOSED` if the task, its planner or its map has been disposed of.
   */
  step(budget: Budget): T | undefined;
  /** An estimate of how much is done, from 0 to 1. It never decreases. */
  readonly progress: number;
  /** Cancels the task and frees its memory. */
  dispose(): void;
}

/** The results of `findPaths`, in the order of the requests. */
export interface PathBatch<P> {
  /** The number of requests. */
  readonly length: number;
  /** The cost of each path, or Infinity where there is none. */
  readonly costs: Float64Array;
  /** Creates the `Path` object for one request. */
  get(index: number): Path<P>;
}

/** The query methods that maps and planners share. */
export interface Pathfinder<P, Q = Query<P>> {
  /**
   * Finds a path. If there is none, the result has the status `'none'` and a `reason`.
   *
   * @param to The goal, or a list of goals. With a list, the path leads to the one that is cheapest to reach.
   * @throws `OUT_OF_BOUNDS` if a cell or vertex is not on the map.
   * @example
   * const path = grid.findPath({ x: 0, y: 0 }, { x: 9, y: 4 });
   * if (path.status === 'complete') console.log(path.points, path.cost);
   */
  findPath(from: P, to: P | readonly P[], query?: Q): Path<P>;
  /**
   * Finds many paths with the same options. The paths stay in flat arrays until you call `get`, which saves
   * allocations.
   */
  findPaths(requests: readonly { from: P; to: P }[], query?: Q): PathBatch<P>;
  /** Returns the cost that `findPath` would report, or Infinity if there is no path. It creates no points, and no garbage. */
  findCost(from: P, to: P | readonly P[], query?: Q): number;
  /**
   * Finds the cost from every point of `from` to every point of `to`. Pairs share their searches wherever that is
   * faster.
   *
   * @returns The cost from `from[i]` to `to[j]` at `i * to.length + j`. It is Infinity where there is no path.
   */
  findCosts(from: readonly P[], to: readonly P[]): Float64Array;
  /**
   * Finds a path as `findPath` does, and writes it into your array, which creates no garbage.
   *
   * @param out Receives x and y for each point, and then its floor on a LayeredGrid or its z on a NavMesh3D. A vertex is one number.
   * Points that do not fit are left out.
   * @returns The number of points in the whole path, or 0 if there is none.
   * @throws `INVALID_ARGUMENT` if this kind of array cannot hold the map's coordinates, such as an `Int32Array` on a mesh.
   * @example
   * const out = new Int32Array(2 * 256);
   * const count = Math.min(grid.writePath({ x: 0, y: 0 }, { x: 9, y: 4 }, out), 256);
   * for (let index = 0; index < count; index++) console.log(out[2 * index], out[2 * index + 1]);
   */
  writePath(from: P, to: P | readonly P[], out: Coordinates, query?: Q): number;
  /**
   * Starts a search that you run a little at a time with `task.step(budget)`. You may edit the map between steps: the
   * search still ends, and its path is walkable at the moment when it is returned.
   */
  startSearch(from: P, to: P | readonly P[], query?: Q): Task<Path<P>>;
  /**
   * Returns only the next point of the path, which some algorithms find much faster than the whole path.
   *
   * @returns The goal if `from` is already the goal, and undefined if there is no path.
   */
  firstStep(from: P, to: P): P | undefined;
  /** Whether there is a path from one point to the other. This usually needs no search. */
  connected(from: P, to: P): boolean;
}

/** An array for `writePath`. */
export type Coordinates = Int32Array | Float32Array | Float64Array;

/** An algorithm with its options, made by a function such as `aStar()`. */
export interface Strategy {
  readonly name: string;
  /** Never set. It makes the compiler refuse `aStar` where `aStar()` is meant. */
  readonly call?: 'Call the algorithm, as in aStar()';
}

/** An estimate of the remaining cost to the goal, made by a function such as `octile()`. */
export interface Heuristic extends Serving<never> {
  readonly name: string;
  /** Never set. It makes the compiler refuse `octile` where `octile()` is meant. */
  readonly call?: 'Call the heuristic, as in octile()';
}

/** What an algorithm can be used for. */
export type Use = NodeUse | 'mesh' | 'agents' | 'fleet' | 'navigator' | 'vehicle';
/** The kinds of map that have nodes: `'grid'`, `'hex'` and `'graph'`. */
export type NodeUse = 'grid' | 'hex' | 'graph';
/** What a call can require of an algorithm: one particular use, or any use in a planner. */
type Job = Use | 'planner';
/** The uses that satisfy a job. A navigator can also follow the paths of a planner's algorithm. */
type UsesFor<J extends Job> = J extends 'planner' ? NodeUse | 'mesh' : J extends 'navigator' ? NodeUse | J : J;
declare const uses: unique symbol;
/** Marks a strategy as suitable for these uses only. A heuristic has no uses. */
type Serving<U extends Use> = {
  readonly [uses]?: { [J in Job]: [U & UsesFor<J>] extends [never] ? false : true };
};
/**
 * An algorithm that is typed with what it can be used for, so that the compiler refuses any other use. For a variable
 * that holds algorithms of different kinds, use `Strategy`.
 */
export type StrategyFor<U extends Use> = Strategy & Serving<U>;
/** Makes the compiler refuse a strategy that is marked as unsuitable for the job. An unmarked strategy is accepted. */
export type FitFor<J extends Job> = { readonly [uses]?: { [K in J]?: true } };

/** The options of `createPlanner` and `startPlanner`. */
export interface PlannerOptions<U, Kind extends Use = never> {
  /**
   * The search algorithm, such as `jps()` or `hpaStar()`. The default is the fastest optimal algorithm for this map
   * that needs no index. An algorithm that cannot handle the map or the unit throws `UNSUPPORTED`.
   */
  algorithm?: Strategy & FitFor<Kind | 'planner'>;
  /** The kind of unit to plan for, such as its size and its own terrain costs. */
  unit?: U;
  /**
   * An index from `planner.save()`, which is loaded instead of being built. Bytes that are damaged, or were saved for
   * another map, unit or algorithm, throw `BAD_SAVE`.
   */
  saved?: Uint8Array | ArrayBuffer;
  /** The largest index to build. A larger one throws `LIMIT_EXCEEDED`. The default is 256 MiB. */
  maxBytes?: number;
}

/** Answers queries on one map, with one algorithm, for one kind of unit. */
export interface Planner<P, Q = Query<P>> extends Pathfinder<P, Q> {
  /**
   * True while edits have outdated the index, or have made the map unsuitable for the algorithm. A stale planner still
   * returns correct paths, but finds them with a slower, plain search.
   */
  readonly stale: boolean;
  /**
   * Repairs or rebuilds the index now, so that no later query has to. The planner stays `stale` if edits have made the map
   * unsuitable for its algorithm, for example by adding costs.
   */
  refresh(): void;
  /** Like `refresh`, but as a task that can be spread over frames. */
  startRefresh(): Task<true>;
  /** The memory that the index takes, in bytes. */
  readonly bytes: number;
  /**
   * Returns the index as bytes, for the `saved` option.
   *
   * @throws `INVALID_ARGUMENT` if the planner is stale. Call `refresh` first.
   */
  save(): Uint8Array;
  /** Frees the planner's memory now. Otherwise it is freed after garbage collection. */
  dispose(): void;
}

/** A map. It answers queries itself with a default algorithm, and creates planners for other algorithms and units. */
export interface NavMap<P, U, Kind extends Use = never> extends Pathfinder<P> {
  /**
   * Creates a planner, and builds its index if the algorithm has one. The planner follows later edits of the map.
   *
   * @throws `UNSUPPORTED` if the algorithm cannot handle this map or unit, `LIMIT_EXCEEDED` if the index would be
   * larger than `maxBytes`, and `BAD_SAVE` if `saved` does not match.
   * @example
   * const planner = grid.createPlanner({ algorithm: aStar(), unit: { size: 2 } });
   * const path = planner.findPath({ x: 0, y: 0 }, { x: 8, y: 3 });
   */
  createPlanner(options?: PlannerOptions<U, Kind>): Planner<P>;
  /** Like `createPlanner`, but builds the index in a task that can be spread over frames. */
  startPlanner(options?: PlannerOptions<U, Kind>): Task<Planner<P>>;
  /** Frees the memory of the map, its planners and its tasks now. Otherwise it is freed after garbage collection. */
  dispose(): void;
}

/** A map of cells or vertices: a Grid, a HexGrid, a LayeredGrid or a Graph. */
export type NodeMap<P, U> = NavMap<P, U> & {
  readonly addObstacle?: 'This needs cells or vertices, not a navigation mesh';
};

/** Your own tile id (any integer, including negative ones) or character. `0` and `'0'` are the same terrain. */
export type Terrain = number | string;

/**
 * The cost of each walkable terrain, which must be above 0. A terrain that is missing or costs Infinity is blocked.
 * Your table replaces the default table; the two are not merged.
 */
export type Costs = Readonly<Record<Terrain, number>>;

/** The options for creating a `Grid`. */
export interface GridOptions {
  /**
   * The walkable terrains. A step costs its length (1, or `diagonalCost` for a diagonal) times the cost of the terrain that it
   * enters. The default is `{ 0: 1, '.': 1 }`.
   */
  costs?: Costs;
  /**
   * When diagonal steps are allowed. With `'no-corner-cutting'`, the default, both cells beside the step must be open.
   * With `'one-corner'` one of them may be blocked, and with `'always'` both. `'never'` allows only the four straight
   * steps.
   */
  diagonals?: 'never' | 'no-corner-cutting' | 'one-corner' | 'always';
  /** The length of a diagonal step, from 1, as in many roguelikes, to 2. The default is √2. */
  diagonalCost?: number;
  /** The coordinates of the first cell. The default is (0, 0). */
  origin?: Point;
  /**
   * Joins opposite edges of the map. Points stay inside it, and distances and lines take the short way round. A side that wraps
   * needs at least 3 cells.
   */
  wrap?: 'x' | 'y' | 'both';
}

/** A kind of unit on a grid. */
export interface GridUnit {
  /**
   * The unit covers `size` by `size` cells, from its position towards +x and +y. All of them must be walkable. It pays
   * the cost of the cell at its position. The default is 1.
   */
  size?: number;
  /** The unit's own terrain costs, in place of the grid's. */
  costs?: Costs;
  /** Edges that were set with one of these tags do not apply to this unit, as for a flier and fences. */
  ignoreTags?: readonly string[];
}

/** The options for creating a `HexGrid`. They are those of a `Grid`, with `layout` in place of the options for diagonals. */
export interface HexGridOptions extends Omit<GridOptions, 'diagonals' | 'diagonalCost'> {
  /**
   * Which rows or columns are shifted by half a hex. `'odd-r'` and `'even-r'` shift those rows towards +x. `'odd-q'`
   * and `'even-q'` shift those columns towards +y.
   */
  layout: 'odd-r' | 'even-r' | 'odd-q' | 'even-q';
}

/** An edge of a graph. Its cost must be at least 0. */
export type Edge = readonly [from: number, to: number, cost: number];

/** The options for creating a `Graph`. */
export interface GraphOptions {
  /** The default is the number of `positions`, or else one more than the highest vertex in any edge. */
  vertexCount?: number;
  /** Whether each edge can be followed only from `from` to `to`. The default is false. */
  directed?: boolean;
  /** The position of each vertex. Positions make searches faster, and are needed for `within` and `fallback`. */
  positions?: readonly Point[];
}

/** A round unit on a mesh. Its position is its centre. */
export interface MeshUnit {
  /**
   * The unit's radius. The default is 0. On a baked `NavMesh3D`, the mesh's `agentRadius` is both the default and the
   * minimum.
   */
  radius?: number;
}

/** The options of a mesh's point queries. */
export interface ForUnit {
  /** The round unit that the answer is for. By default it is a point, or the agent that a NavMesh3D was baked for. */
  unit?: MeshUnit;
}

/** For an algorithm that has no options. */
export type NoOptions = Record<string, never>;
