// The public types that maps, planners and algorithms share.

/** Any object with x and y will do. On grids both are integers and y is the row. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The cells from (x, y) towards +x and +y. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** The answer to a query: plain data that belongs to the caller. */
export interface Path<P = Point> {
  /** 'partial' only on request (`fallback`). 'none' has no points and infinite cost. */
  readonly status: 'complete' | 'partial' | 'none';
  /** 'unreachable' is proven. An incomplete algorithm says 'gave-up'. On a complete path, 'limit' means not yet proven shortest. */
  readonly reason?: 'start-blocked' | 'goal-blocked' | 'unreachable' | 'limit' | 'gave-up';
  /** Both ends included; start = goal gives one point. Every cell for grid moves, corners for any-angle paths. */
  readonly points: P[];
  readonly cost: number;
  /** Nodes taken off the open list. */
  readonly expanded: number;
}

/** What else a search should heed. Straight-line distance is Euclidean, but counted in steps on hexes; a graph needs positions for it. */
export interface Query<P = Point> {
  /** If the goal is blocked, cut off or beyond a limit, go to the reachable place nearest to it in a straight line; among equals, the cheapest. */
  fallback?: 'closest';
  /** Stop at the cheapest place at most this straight-line distance from the goal, which may be blocked. A large unit measures from the nearest cell that it covers. */
  within?: number;
  /** Blocked for this query alone. */
  avoid?: readonly P[];
  /** Paths that cost more than this are not returned. */
  maxCost?: number;
  /** Stop after this much work, in the units of a `Budget`. */
  maxWork?: number;
  /** 'corners' keeps the ends and the turns. Default 'all'. */
  points?: 'all' | 'corners';
}

/** A query on a navigation mesh. It cannot `avoid` points: use `addObstacle`. */
export type MeshQuery = Omit<Query, 'avoid'>;

/** How much a slice may do: `{ work }` in units of about one node expanded, or `{ ms }`. */
export type Budget = { work: number } | { ms: number };

/** Work that is done in slices. */
export interface Task<T> {
  /** undefined until finished, then the result. Many tasks may be under way at once. */
  step(budget: Budget): T | undefined;
  /** 0 to 1, never falling. */
  readonly progress: number;
  /** Cancels. */
  dispose(): void;
}

/** The answers of `findPaths`, in the order of the requests. */
export interface PathBatch<P> {
  readonly length: number;
  readonly costs: Float64Array;
  get(index: number): Path<P>;
}

/** What maps and planners both answer. */
export interface Pathfinder<P, Q = Query<P>> {
  /** Several goals: the cheapest to reach. */
  findPath(from: P, to: P | readonly P[], query?: Q): Path<P>;
  /** Results stay in flat arrays until asked for. */
  findPaths(requests: readonly { from: P; to: P }[], query?: Q): PathBatch<P>;
  /** The same search in slices. It ends even if the map is edited between them, and its path is legal when returned. */
  startSearch(from: P, to: P | readonly P[], query?: Q): Task<Path<P>>;
  /** Only the next point of the path, as cheaply as the algorithm can give it. At the goal, the goal; undefined if there is no path. */
  firstStep(from: P, to: P): P | undefined;
  /** Whether there is a path. */
  connected(from: P, to: P): boolean;
}

/** An algorithm with its options, made by a function such as `aStar()`. */
export interface Strategy {
  readonly name: string;
  /** Never set. It makes the compiler refuse `aStar` where `aStar()` is meant. */
  readonly call?: 'Call the algorithm, as in aStar()';
}

/** An estimate of the cost that remains, made by a function such as `octile()`. */
export interface Heuristic extends Serving<never> {
  readonly name: string;
  /** Never set. It makes the compiler refuse `octile` where `octile()` is meant. */
  readonly call?: 'Call the heuristic, as in octile()';
}

/** The jobs that an algorithm can be given, by kind of map. */
export type Use = NodeUse | 'mesh' | 'agents' | 'fleet' | 'navigator' | 'vehicle';
/** The kinds of map that have nodes: `'grid'`, `'hex'` and `'graph'`. */
export type NodeUse = 'grid' | 'hex' | 'graph';
/** What a call can ask of an algorithm: one use, or to be a planner's on some kind of map. */
type Job = Use | 'planner';
/** The uses of which any will do for a job. A navigator can follow the paths of a planner. */
type UsesFor<J extends Job> = J extends 'planner' ? NodeUse | 'mesh' : J extends 'navigator' ? NodeUse | J : J;
declare const uses: unique symbol;
/** Marks a strategy as fit for these uses and no others. A heuristic is fit for none. */
type Serving<U extends Use> = {
  readonly [uses]?: { [J in Job]: [U & UsesFor<J>] extends [never] ? false : true };
};
/** An algorithm that compiles only for these uses. A variable that holds algorithms of different uses is a `Strategy`. */
export type StrategyFor<U extends Use> = Strategy & Serving<U>;
/** Refuses, at compile time, a strategy that is marked unfit for the job. One that is not marked passes. */
export type FitFor<J extends Job> = { readonly [uses]?: { [K in J]?: true } };

/** How a planner searches, and for whom. */
export interface PlannerOptions<U, Kind extends Use = never> {
  /** Default: the fastest optimal algorithm for this map that needs no index. One that cannot serve the map or unit throws UNSUPPORTED. */
  algorithm?: Strategy & FitFor<Kind | 'planner'>;
  unit?: U;
  /** Bytes from `save()`. Damaged, or made for another map, unit or algorithm: BAD_SAVE. */
  saved?: Uint8Array | ArrayBuffer;
  /** An index that is estimated to be larger, or turns out so, is refused with LIMIT_EXCEEDED. Default 256 MiB. */
  maxBytes?: number;
}

/** Answers queries on one map, with one algorithm, for one kind of unit. */
export interface Planner<P, Q = Query<P>> extends Pathfinder<P, Q> {
  /** True while edits have left the map beyond its algorithm or index. Answers stay right meanwhile: they come from plain search. */
  readonly stale: boolean;
  /** Brings its index up to date now, and not during the next query. */
  refresh(): void;
  startRefresh(): Task<true>;
  /** Size of the index in memory. */
  readonly bytes: number;
  /** Its index, for the `saved` option. A stale planner must be refreshed first. */
  save(): Uint8Array;
  dispose(): void;
}

/** A world, which also answers queries itself with its default planner. */
export interface NavMap<P, U, Kind extends Use = never> extends Pathfinder<P> {
  createPlanner(options?: PlannerOptions<U, Kind>): Planner<P>;
  startPlanner(options?: PlannerOptions<U, Kind>): Task<Planner<P>>;
  /** Optional: frees at once what would otherwise be freed after collection. Covers the map's planners and tasks. */
  dispose(): void;
}

/** A map of cells or vertices: a Grid, a HexGrid or a Graph. */
export type NodeMap<P, U> = NavMap<P, U> & { readonly addObstacle?: 'This needs cells or vertices, not a NavMesh' };

/** The user's own tile id (any integer, -1 too) or character. 0 and '0' are the same terrain. */
export type Terrain = number | string;

/** The walkable terrains and their costs (> 0). Whatever is missing or Infinity is blocked. A table replaces the default; it is not merged. */
export type Costs = Readonly<Record<Terrain, number>>;

/** How a grid's cells are walked, and where they lie. */
export interface GridOptions {
  /** Default { 0: 1, '.': 1 }. A step costs its length (1 or sqrt 2) times the cost of the terrain entered. */
  costs?: Costs;
  /** How many of the two cells beside a diagonal step may be blocked: none (the default), one or both. 'never' is 4 moves. */
  diagonals?: 'never' | 'no-corner-cutting' | 'one-corner' | 'always';
  /** Coordinates of the first cell. Default (0, 0). */
  origin?: Point;
}

/** A unit of size n covers n x n cells from its point towards +x and +y; all must be walkable, and it pays for the cell at its point. */
export interface GridUnit {
  size?: number;
  costs?: Costs;
}

/** As for a Grid, with a layout in place of `diagonals`. */
export interface HexGridOptions extends Omit<GridOptions, 'diagonals'> {
  /** Which rows ('-r') are shifted half a hex towards +x, or which columns ('-q') towards +y. */
  layout: 'odd-r' | 'even-r' | 'odd-q' | 'even-q';
}

/** An edge of a graph. Its cost is at least 0. */
export type Edge = readonly [from: number, to: number, cost: number];

/** What a graph has besides its edges. */
export interface GraphOptions {
  /** Default: the number of positions, or else one more than the highest vertex of any edge. */
  vertexCount?: number;
  directed?: boolean;
  positions?: readonly Point[];
}

/** A round unit on a mesh. Its point is its middle. */
export interface MeshUnit {
  radius?: number;
}

/** For an algorithm that has no options. */
export type NoOptions = Record<string, never>;
