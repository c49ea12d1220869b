// Planners for navigation meshes.

import { checkChoice, checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import type { BaseMeshView } from '../maps/navmesh/base-mesh-view.js';
import type { Index } from '../planner/index-design.js';
import { IndexedSolver } from '../planner/indexed-solver.js';
import { defineStrategy } from '../planner/strategy.js';
import { checkServes } from '../query/requirements.js';
import { defineEngine, type Engine, type Solver } from '../query/solver.js';
import type { SearchContext } from '../runtime/arena.js';
import { DopRoute } from '../runtime/generated/enums.js';
import { trianglesModule } from '../runtime/generated/triangles.js';
import { visibilityModule } from '../runtime/generated/visibility.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { StrategyFor } from '../types.js';

type MeshView = BaseMeshView<unknown>;

/** The nodes that TA* may expand after its first path, in order to improve it, unless the query has `maxWork`. */
const PATIENCE = 100_000;

/** The options of `dop`. */
export interface DopOptions {
  /**
   * How the path is drawn through the chain of polygons.
   *
   * - `'funnel'`, the default, gives the shortest path that stays inside them.
   * - `'centres'` goes through the centres of the polygons.
   * - `'midpoints'` goes through the middle of each edge that two of them share.
   * - `'corners'` goes through an end of each such edge.
   */
  route?: 'funnel' | 'centres' | 'midpoints' | 'corners';
  /** Straightens the path, by removing each point whose two neighbours can see each other. Default false. */
  stringPulling?: boolean;
}

/** Returns what a mesh has that an algorithm does not support, or undefined. */
type Obstruction = (view: MeshView) => 'costs' | 'links' | undefined;

const COSTS: Obstruction = (view) => (view.hasCosts ? 'costs' : undefined);
const COSTS_OR_LINKS: Obstruction = (view) => COSTS(view) ?? (view.hasLinks ? 'links' : undefined);

/** Defines an algorithm for meshes without costs. */
function defineUnweighted(
  name: string,
  options: unknown,
  obstruction: Obstruction,
  bind: (view: MeshView, lifetime: Lifetime) => Solver,
): StrategyFor<'mesh'> {
  checkOptions(`the options of ${name}`, options as object, []);
  return defineStrategy(name, ['mesh'], (view: MeshView, lifetime) => {
    const problem = obstruction(view);
    const advice = `Use the default planner${problem === 'links' ? ', polyanya()' : ''} or dop()`;
    checkServes(view, !problem, `${name} does not support ${problem}, but this mesh has some. ${advice}`);
    return bind(view, lifetime);
  });
}

/** Plain search answers the queries that are not simple, and all queries while edits have given the mesh an obstruction. */
function unweightedSolver(
  view: MeshView,
  obstruction: Obstruction,
  engineFor: Solver['engineFor'],
  prepare: Solver['prepare'],
): Solver {
  const { plainSolver } = view;
  return {
    get stale() {
      return obstruction(view) !== undefined;
    },
    engineFor: (isSimple, options) =>
      isSimple && !obstruction(view) ? engineFor(isSimple, options) : plainSolver.engineFor(isSimple, options),
    prepare,
  };
}

function triangleSolver(view: MeshView, engineFor: Solver['engineFor']): Solver {
  return unweightedSolver(view, COSTS_OR_LINKS, engineFor, () => view.wasm.labelMesh(view.triangles));
}

/** Any edit makes an index of a mesh stale. It builds about as fast as it could load, so it is not saved. */
function indexedSolver(
  name: string,
  view: MeshView,
  lifetime: Lifetime,
  fallback: Solver,
  create: (own: Lifetime) => Index,
): Solver {
  const fits = (): boolean => !COSTS_OR_LINKS(view);
  return new IndexedSolver(view, lifetime, {
    name,
    fits,
    estimate: () => 0,
    alternative: 'polyanya()',
    fallback,
    create,
  });
}

/** Polyanya: finds shortest paths at any angle, and needs no index. It is the default on a mesh without costs. */
export function polyanya(options?: Record<string, never>): StrategyFor<'mesh'> {
  return defineUnweighted('polyanya', options, COSTS, (view) =>
    unweightedSolver(view, COSTS, () => view.polyanya, view.plainSolver.prepare),
  );
}

/**
 * Direction Oriented Pathfinding, the classic way to search a mesh. A* first finds a chain of polygons from the start
 * to the goal, and the path is then pulled tight inside them. It is close to the shortest, but is not always the
 * shortest.
 *
 * It supports areas with costs. On a mesh that has some, `dop()` gives the same paths as the default planner.
 */
export function dop(options?: DopOptions): StrategyFor<'mesh'> {
  const routes = {
    funnel: DopRoute.Funnel,
    centres: DopRoute.Centres,
    midpoints: DopRoute.Midpoints,
    corners: DopRoute.Corners,
  };
  const { route = 'funnel', stringPulling = false } = checkOptions('the options of dop', options, [
    'route',
    'stringPulling',
  ]);
  checkChoice('route', route, Object.keys(routes));
  if (typeof stringPulling !== 'boolean') throw invalid('stringPulling', 'true or false', stringPulling);
  const bind = (view: MeshView): Solver => {
    const { wasm, wavefront, plainSolver } = view;
    const engine = defineEngine({
      begin: (context) => wasm.beginDop(context, routes[route], stringPulling),
      step: wasm.stepDop,
      isInexact: true,
      fallback: plainSolver,
    });
    return { ...plainSolver, engineFor: () => (view.hasCosts && route === 'funnel' ? wavefront : engine) };
  };
  return defineStrategy('dop', ['mesh'], bind, { route, stringPulling });
}

/**
 * Triangulation A*: finds a first path quickly and then improves it, until it is the shortest or `maxWork` runs out. It uses
 * the same triangles for units of every radius.
 */
export function taStar(options?: Record<string, never>): StrategyFor<'mesh'> {
  return defineUnweighted('taStar', options, COSTS_OR_LINKS, (view) => {
    const wasm = view.arena.exportsOf(trianglesModule);
    const [patient, unlimited] = [PATIENCE, Infinity].map((patience) =>
      defineEngine({
        begin: (context) => wasm.beginTaStar(context, view.triangleRadius, patience),
        step: wasm.stepTaStar,
        settle: wasm.taStarHasPath,
        isOnTriangles: true,
        fallback: view.plainSolver,
      }),
    );
    return triangleSolver(view, (_, { hasMaxWork }) => (hasMaxWork ? unlimited : patient));
  });
}

/**
 * Triangulation Reduction A*: searches only the triangles where corridors branch. The path is close to the shortest.
 * Its index serves units of every radius. Any edit makes the planner stale.
 */
export function traStar(options?: Record<string, never>): StrategyFor<'mesh'> {
  return defineUnweighted('traStar', options, COSTS_OR_LINKS, (view, lifetime) => {
    const { arena } = view;
    const wasm = arena.exportsOf(trianglesModule);
    const engineOf = (begin: (context: SearchContext) => ReturnType<typeof wasm.beginTraStar>): Engine =>
      defineEngine({ begin, step: wasm.stepTraStar, isOnTriangles: true, isInexact: true, fallback: view.plainSolver });
    // While the reduced graph is stale, the same search runs on all the triangles.
    const unreduced = engineOf((context) => wasm.beginUnreducedTraStar(context, view.triangleRadius));
    return indexedSolver(
      'traStar',
      view,
      lifetime,
      triangleSolver(view, () => unreduced),
      (own) => {
        const graph = own.own(wasm.createReducedGraph(), wasm.disposeReducedGraph);
        wasm.initReducedGraph(graph, view.triangles);
        return {
          build: (work) => wasm.buildReducedGraph(graph, work, arena.context),
          bytes: () => wasm.reducedGraphBytes(graph),
          engine: engineOf((context) => wasm.beginTraStar(context, graph, view.triangleRadius)),
        };
      },
    );
  });
}

/**
 * Finds shortest paths by A* on a graph that joins the corners that can see each other. Any edit makes the planner
 * stale.
 */
export function visibilityGraph(options?: Record<string, never>): StrategyFor<'mesh'> {
  return defineUnweighted('visibilityGraph', options, COSTS_OR_LINKS, (view, lifetime) => {
    const { arena } = view;
    const wasm = arena.exportsOf(visibilityModule);
    return indexedSolver('visibilityGraph', view, lifetime, view.plainSolver, (own) => {
      const graph = own.own(wasm.createVisibilityGraph(), wasm.disposeVisibilityGraph);
      wasm.initVisibilityGraph(graph, view.polygons);
      return {
        build: (work) => wasm.buildVisibilityGraph(graph, work, arena.context),
        bytes: () => wasm.visibilityGraphBytes(graph),
        engine: defineEngine({
          begin: (context) => wasm.beginVisibilitySearch(context, graph),
          step: wasm.stepVisibilitySearch,
        }),
      };
    });
  });
}
