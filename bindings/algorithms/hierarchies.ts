// Planners for large maps, which search a coarse version of the map first. Their paths are close to the cheapest.

import { checkInteger, checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import { createAbstractionIndex } from '../hierarchies/abstraction-index.js';
import { shareAnnotatedIndex } from '../hierarchies/annotated-hierarchy.js';
import { ClusterHierarchy, type Tiling } from '../hierarchies/cluster-hierarchy.js';
import { indexOfClusters } from '../hierarchies/cluster-index.js';
import { createDatabaseIndex } from '../hierarchies/database-index.js';
import { meshHierarchySolver } from '../hierarchies/mesh-hierarchy.js';
import type { GridView } from '../maps/grid/grid-view.js';
import type { BaseMeshView } from '../maps/navmesh/base-mesh-view.js';
import type { Index, IndexDesign } from '../planner/index-design.js';
import { IndexedSolver } from '../planner/indexed-solver.js';
import { defineStrategy, EVERY_MAP } from '../planner/strategy.js';
import type { NodeView } from '../query/node-view.js';
import { checkPositions } from '../query/requirements.js';
import type { Solver } from '../query/solver.js';
import { abstractionsModule } from '../runtime/generated/abstractions.js';
import { Interior } from '../runtime/generated/enums.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { NodeUse, StrategyFor } from '../types.js';

const SIDE = 16;
/** A cluster's nodes must be numbered in 14 bits, and in 12 for a database. */
const MAX_SIDE = 128;
const MAX_DATABASE_SIDE = 64;
/** With more, one cluster would cover any map. */
const MAX_LEVELS = 10;
/** A cluster of a fourth level would take too long to repair. */
const DEFAULT_LEVELS = 3;
const PATCHES_AT_A_TIME = 4;

/** The options that the hierarchies of clusters share. */
export interface ClusterOptions {
  /**
   * The side of the smallest clusters, in cells. On a graph, a cluster holds `clusterSize` squared vertices. On a mesh,
   * it holds at most that many polygons.
   */
  clusterSize?: number;
  /**
   * Whether to remove small detours from paths. On a grid, a path still consists of grid steps. On a mesh, it loses its
   * bends in open ground. Default true.
   */
  smooth?: boolean;
}

/** The options of `hpaStar`. */
export interface HpaStarOptions extends ClusterOptions {
  /** Each level's clusters are four times as wide as those below. Default: up to 3, by the size of the map. A mesh has 1. */
  levels?: number;
}

/** Options whose default depends on the map stay undefined. */
function readOptions(
  name: string,
  options: HpaStarOptions | undefined,
  largest: number = MAX_SIDE,
): HpaStarOptions & { smooth: boolean } {
  const known = ['clusterSize', ...(name === 'hpaStar' ? ['levels'] : []), 'smooth'];
  const { clusterSize, levels, smooth = true } = checkOptions(`the options of ${name}`, options, known);
  if (clusterSize !== undefined && checkInteger('clusterSize', clusterSize, 2) > largest)
    throw invalid('clusterSize', `at most ${largest}`, clusterSize, 'LIMIT_EXCEEDED');
  if (levels !== undefined && checkInteger('levels', levels, 1) > MAX_LEVELS)
    throw invalid('levels', `at most ${MAX_LEVELS}`, levels, 'LIMIT_EXCEEDED');
  if (typeof smooth !== 'boolean') throw invalid('smooth', 'true or false', smooth);
  return { clusterSize, levels, smooth };
}

/** A saved index keeps the side and the levels that it was built with, whatever the defaults have become. */
function orSaved(
  given: number | undefined,
  saved: number | undefined,
  least: number,
  most: number,
  otherwise: number,
): number {
  return Math.min(given ?? (saved !== undefined && saved >= least ? saved : otherwise), most);
}

function countOpen({ arena, domain }: NodeView<unknown>): number {
  return arena.exportsOf(abstractionsModule).countOpenNodes(domain);
}

/** `defaults` gives the options that depend on the map, as they are for the map as it is now. */
function solverFor(
  view: NodeView<unknown>,
  lifetime: Lifetime,
  design: IndexDesign,
  defaults = (): HpaStarOptions => ({}),
): Solver {
  const fastest = view.defaultSolver();
  // A hierarchy leads to one node. For a range or several goals, the map's default search is much faster than plain A*.
  const fallback: Solver = {
    ...view.plainSolver,
    engineFor: (isSimple, options, hasOneGoal) => {
      const isPlain = isSimple || options.avoid.length > 0 || solver.stale;
      return (isPlain ? view.plainSolver : fastest).engineFor(isSimple, options, hasOneGoal);
    },
  };
  const solver: IndexedSolver = new IndexedSolver(view, lifetime, {
    repairsItself: true,
    isInexact: true,
    fallback,
    ...design,
  });
  return Object.defineProperty(solver, 'defaults', { get: () => ({ clusterSize: SIDE, ...defaults() }) });
}

/** The top level should still have several clusters across. */
function usualLevels({ nodeCount }: NodeView<unknown>, side: number): number {
  const fitting = Math.floor(Math.log2(Math.sqrt(nodeCount) / side / 3) / 2) + 1;
  return Math.max(Math.min(fitting, DEFAULT_LEVELS), 1);
}

function createClusterIndex(
  view: NodeView<unknown>,
  lifetime: Lifetime,
  interior: Interior,
  tiling: Tiling,
  smooths: boolean,
): Index {
  const hierarchy = new ClusterHierarchy(view, lifetime, interior, tiling);
  return { ...indexOfClusters(view, hierarchy, smooths), storage: hierarchy.storage };
}

function clusterBinding(
  name: string,
  interior: Interior,
  bytesANode: number,
  options: HpaStarOptions & { smooth: boolean },
): (view: NodeView<unknown>, lifetime: Lifetime) => Solver {
  return (view, lifetime) => {
    checkPositions(name, view);
    return solverFor(
      view,
      lifetime,
      {
        name,
        alternative: interior === Interior.Distances ? 'hpaStar()' : 'a larger clusterSize',
        estimate: () => view.nodeCount * bytesANode,
        create(own, saved) {
          const side = orSaved(options.clusterSize, saved?.[0], 2, MAX_SIDE, SIDE);
          const usual = usualLevels(view, side);
          const levels = interior === Interior.Paths ? orSaved(options.levels, saved?.[1], 1, MAX_LEVELS, usual) : 1;
          return createClusterIndex(view, own, interior, { side, levels }, options.smooth);
        },
      },
      () => ({ levels: usualLevels(view, options.clusterSize ?? SIDE) }),
    );
  };
}

function defineClusters<U extends NodeUse>(
  name: string,
  uses: readonly U[],
  interior: Interior,
  bytesANode: number,
  given: ClusterOptions | undefined,
): StrategyFor<U> {
  const options = readOptions(name, given);
  return defineStrategy(name, uses, clusterBinding(name, interior, bytesANode, options), options);
}

/**
 * HPA*: divides the map into clusters on several levels, and caches the paths between their entrances. After an edit,
 * only the affected clusters are repaired. On a navigation mesh it has one level, and its paths go at any angle.
 */
export function hpaStar(options?: HpaStarOptions): StrategyFor<NodeUse | 'mesh'> {
  const checked = readOptions('hpaStar', options);
  const bindNodes = clusterBinding('hpaStar', Interior.Paths, 2, checked);
  const bind = (view: NodeView<unknown> | BaseMeshView<unknown>, lifetime: Lifetime): Solver =>
    view.kind === 'mesh'
      ? meshHierarchySolver(view as BaseMeshView<unknown>, lifetime, checked)
      : bindNodes(view as NodeView<unknown>, lifetime);
  return defineStrategy('hpaStar', [...EVERY_MAP, 'mesh'], bind, checked);
}

/**
 * DHPA*: one level of clusters, with the path from every cell to every entrance of its cluster. It uses more memory
 * than `hpaStar`, and searches only the entrances.
 */
export function dhpaStar(options?: ClusterOptions): StrategyFor<NodeUse> {
  return defineClusters('dhpaStar', EVERY_MAP, Interior.Distances, 16, options);
}

/**
 * Sectors and regions: one node for each connected part of a square sector, in under a byte per cell. It is repaired
 * after edits.
 */
export function sectorRegions(options?: ClusterOptions): StrategyFor<'grid' | 'hex'> {
  return defineClusters('sectorRegions', ['grid', 'hex'], Interior.Nothing, 0.2, options);
}

/**
 * HAA*: one hierarchy, annotated with clearance values, for units of every size and cost table. All the planners of a
 * map share it. It is repaired after edits.
 */
export function haaStar(options?: ClusterOptions): StrategyFor<'grid' | 'hex'> {
  const checked = readOptions('haaStar', options);
  const bind = (view: GridView, lifetime: Lifetime): Solver =>
    solverFor(view, lifetime, {
      name: 'haaStar',
      alternative: 'sectorRegions()',
      estimate: () => view.nodeCount,
      create: (own) => shareAnnotatedIndex(view, own, checked.clusterSize ?? SIDE, checked.smooth),
    });
  return defineStrategy('haaStar', ['grid', 'hex'], bind, checked);
}

/**
 * Path databases inside the clusters, and one over their entrances. It is far smaller than `cpd()`. Edits make it
 * stale.
 */
export function hierarchicalCpd(options?: ClusterOptions): StrategyFor<'grid' | 'hex'> {
  const checked = readOptions('hierarchicalCpd', options, MAX_DATABASE_SIDE);
  const bind = (view: GridView, lifetime: Lifetime): Solver => {
    // The work inside clusters grows with the square of their side, and the work between them shrinks likewise.
    const usual = (): number => Math.max(Math.round(0.85 * countOpen(view) ** 0.25), 8);
    return solverFor(
      view,
      lifetime,
      {
        name: 'hierarchicalCpd',
        alternative: 'hpaStar()',
        repairsItself: false,
        estimate: () => countOpen(view) ** 1.25 * 2,
        create: (own, saved) =>
          createDatabaseIndex(
            view,
            own,
            orSaved(checked.clusterSize, saved?.[0], 2, MAX_DATABASE_SIDE, usual()),
            checked.smooth,
          ),
      },
      () => ({ clusterSize: Math.min(usual(), MAX_DATABASE_SIDE) }),
    );
  };
  return defineStrategy('hierarchicalCpd', ['grid', 'hex'], bind, checked);
}

/** SHPA*: one level of clusters that are grown to fit the map, with no cache. Edits make it stale. */
export function shpaStar(options?: ClusterOptions): StrategyFor<NodeUse> {
  const checked = readOptions('shpaStar', options);
  const grouping = { patchSize: (checked.clusterSize ?? SIDE) ** 2, k: PATCHES_AT_A_TIME, smooths: checked.smooth };
  const bind = (view: NodeView<unknown>, lifetime: Lifetime): Solver =>
    solverFor(view, lifetime, {
      name: 'shpaStar',
      alternative: 'aStar()',
      repairsItself: false,
      estimate: () => 2 * view.nodeCount,
      create: (own) => createAbstractionIndex(view, own, grouping),
    });
  return defineStrategy('shpaStar', EVERY_MAP, bind, checked);
}

/**
 * PRA*: groups the map into levels of cliques, and refines a path level by level inside a corridor. It is repaired
 * after edits.
 *
 * @param options `k` is how many nodes of a level are refined at a time. By default, all are.
 */
export function praStar(options?: { k?: number }): StrategyFor<NodeUse> {
  const { k = Infinity } = checkOptions('the options of praStar', options, ['k']);
  if (k !== Infinity) checkInteger('k', k, 1);
  const bind = (view: NodeView<unknown>, lifetime: Lifetime): Solver =>
    solverFor(view, lifetime, {
      name: 'praStar',
      alternative: 'hpaStar()',
      estimate: () => 4 * view.nodeCount + 48 * countOpen(view),
      create: (own) => createAbstractionIndex(view, own, { patchSize: 0, k, smooths: false }),
    });
  return defineStrategy('praStar', EVERY_MAP, bind, { k: k < Infinity ? k : undefined });
}
