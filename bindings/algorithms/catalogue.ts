// Every algorithm and heuristic by name, for the command line and for saved files.

import {
  alt,
  altBest,
  antColony,
  aStar,
  beeColony,
  bidirectional,
  blockAStar,
  breadthFirst,
  canonical,
  cbs,
  compressedDifferential,
  contractionHierarchy,
  cooperativeAStar,
  cpd,
  deadEnd,
  depthFirst,
  dhpaStar,
  dijkstra,
  dop,
  euclidean,
  fewestTurns,
  fringe,
  gateway,
  genetic,
  greedyBestFirst,
  haaStar,
  hcaStar,
  hcdps,
  hierarchicalCpd,
  hpaStar,
  hubLabels,
  icts,
  idaStar,
  independenceDetection,
  jointAStar,
  jps,
  jpsPlus,
  knnLrtaStar,
  lacam,
  manhattan,
  mapp,
  octile,
  operatorDecomposition,
  pibt,
  polyanya,
  portal,
  praStar,
  pushAndSwap,
  rsr,
  sectorRegions,
  shpaStar,
  subgoalHierarchy,
  taStar,
  tass,
  thetaStar,
  traStar,
  visibilityGraph,
  whcaStar,
} from '../index.js';
import { badSave, readSaved } from '../planner/saved.js';
import type { Recipe } from '../planner/strategy.js';
import type { Heuristic, Strategy } from '../types.js';

type Makers<T> = ReadonlyMap<string, (options: never) => T>;

function makers<T>(byName: Readonly<Record<string, (options: never) => object>>): Makers<T> {
  return new Map(Object.entries(byName)) as Makers<object> as Makers<T>;
}

export const ALGORITHMS: Makers<Strategy> = /* @__PURE__ */ makers({
  aStar,
  dijkstra,
  jps,
  jpsPlus,
  rsr,
  blockAStar,
  cpd,
  subgoalHierarchy,
  contractionHierarchy,
  hubLabels,
  hpaStar,
  dhpaStar,
  shpaStar,
  haaStar,
  praStar,
  sectorRegions,
  hierarchicalCpd,
  breadthFirst,
  depthFirst,
  greedyBestFirst,
  bidirectional,
  idaStar,
  fringe,
  thetaStar,
  fewestTurns,
  knnLrtaStar,
  hcdps,
  genetic,
  antColony,
  beeColony,
  polyanya,
  dop,
  taStar,
  traStar,
  visibilityGraph,
});

export const AGENT_ALGORITHMS: Makers<Strategy> = /* @__PURE__ */ makers({
  lacam,
  pibt,
  cooperativeAStar,
  hcaStar,
  whcaStar,
  jointAStar,
  operatorDecomposition,
  independenceDetection,
  icts,
  cbs,
  pushAndSwap,
  mapp,
  tass,
});

export const HEURISTICS: Makers<Heuristic> = /* @__PURE__ */ makers({
  manhattan,
  octile,
  euclidean,
  alt,
  altBest,
  compressedDifferential,
  canonical,
  deadEnd,
  gateway,
  portal,
});

function make<T>(known: Makers<T>, { name, ...options }: Recipe): T {
  const maker = known.get(name);
  if (!maker) throw new Error(`Nothing is called ${name}`);
  const heuristic = options.heuristic as Recipe | undefined;
  return maker({ ...options, ...(heuristic && { heuristic: make(HEURISTICS, heuristic) }) } as never);
}

/** Undefined stands for the map's default. */
export function algorithmOf(recipe: Recipe): Strategy | undefined {
  return recipe.name === 'default' ? undefined : make(ALGORITHMS, recipe);
}

/** The algorithm that some bytes were saved by. */
export function algorithmOfSaved(bytes: Uint8Array): Strategy | undefined {
  const { recipe } = readSaved(bytes);
  try {
    return algorithmOf(JSON.parse(recipe));
  } catch {
    throw badSave('were made by an algorithm that this release does not have');
  }
}
