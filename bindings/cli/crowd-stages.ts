// Sets up what `wayfast crowd` runs: one of the scenes, or random trips on a map file.

import { existsSync } from 'node:fs';
import { checkChoice } from '../checks.js';
import { describe, invalid, WayfastError } from '../errors.js';
import type { Trips } from '../generators/crowd-run.js';
import {
  crowdScene,
  MAP_KINDS,
  SCENE_AGENT,
  SCENE_NAMES,
  type SceneName,
  sceneMap,
  spacedPoints,
} from '../generators/crowd-scenes.js';
import { Grid, NavMesh, NavMesh3D, type Point } from '../index.js';
import { below, seededRandom } from '../random.js';
import { readNumberFlag } from './algorithms.js';
import type { Arguments } from './command.js';
import { MAP_FLAGS, openMap } from './maps.js';

type Flags = Arguments['flags'];

const MAX_AGENTS = 100_000;
const MAP_AGENTS = 200;
const MAP_RADIUS = 0.4;
/** The least distance between two starts or two goals, in radii. */
const SPACING = 2.4;
/** Trips are drawn in the part of the map that holds the most of this many random points. */
const PROBES = 16;

export interface Stage {
  readonly map: NavMesh | Grid | NavMesh3D;
  /** The same ground as polygons, for drawing. */
  readonly ground: NavMesh;
  readonly trips: Trips;
  readonly radius: number;
  /** The files that were read. */
  readonly files: readonly string[];
}

function sceneStage(name: SceneName, flags: Flags, seed: number, count: number | undefined): Stage {
  const wrong = [...Object.keys(MAP_FLAGS), 'radius'].find((flag) => flag in flags);
  if (wrong) throw new WayfastError('INVALID_ARGUMENT', `--${wrong} does not apply to a scene`);
  const kind = checkChoice('--on', flags.on ?? 'mesh', MAP_KINDS);
  const [scene, library] = [crowdScene(name, seed, count), { Grid, NavMesh, NavMesh3D }];
  const map = sceneMap(library, scene, kind);
  const ground = map instanceof NavMesh ? map : (sceneMap(library, scene, 'mesh') as NavMesh);
  return { map, ground, trips: scene, radius: SCENE_AGENT.radius, files: [] };
}

function randomTrips(ground: NavMesh, radius: number, seed: number, count: number): Trips {
  const [random, unit] = [seededRandom(seed), { radius }];
  const draw = (from?: Point): Point | undefined => ground.randomPoint({ seed: below(random, 2 ** 31), from, unit });
  const probes = Array.from({ length: PROBES }, () => draw()).filter((probe) => probe !== undefined);
  const planner = ground.createPlanner({ unit });
  const reaches = probes.map((probe) => probes.filter((other) => planner.connected(probe, other)).length);
  const home = probes[reaches.indexOf(Math.max(...reaches))];
  const [starts, goals] = [0, 1].map(() => spacedPoints(count, SPACING * radius, () => draw(home)));
  const room = Math.min(starts.length, goals.length);
  if (room === count) return { seed, starts, goals, isGroup: false };
  const problem = `The map has room for about ${room} agents of radius ${radius}, not ${count}`;
  throw new WayfastError('INVALID_ARGUMENT', `${problem}. Lower --count or --radius`);
}

function fileStage(file: string, flags: Flags, seed: number, count = MAP_AGENTS): Stage {
  if (!existsSync(file))
    throw new WayfastError('BAD_FILE', `${describe(file)} is neither a file nor a scene: ${SCENE_NAMES.join(', ')}`);
  if ('on' in flags) throw new WayfastError('INVALID_ARGUMENT', '--on does not apply to a map file');
  const radius = readNumberFlag(flags, 'radius', 'a distance, such as 0.5') ?? MAP_RADIUS;
  if (!(radius > 0 && radius < Infinity)) throw invalid('--radius', 'a distance above 0', flags.radius);
  const { kind, map, files } = openMap(file, flags);
  if (kind !== 'grid' && kind !== 'mesh')
    throw new WayfastError('UNSUPPORTED', `This command needs a grid of squares or a mesh, but this is a ${kind} map`);
  const ground = kind === 'mesh' ? map : NavMesh.fromGrid(map);
  return { map, ground, trips: randomTrips(ground, radius, seed, count), radius, files };
}

/** `source` is the name of a scene, or else a map file. */
export function openStage(source: string, flags: Flags): Stage {
  const seed = readNumberFlag(flags, 'seed', 'a whole number') ?? 0;
  if (!Number.isSafeInteger(seed)) throw invalid('--seed', 'a whole number', flags.seed);
  const counts = `a whole number from 1 to ${MAX_AGENTS}`;
  const count = readNumberFlag(flags, 'count', counts);
  if (count !== undefined && !(Number.isInteger(count) && count >= 1 && count <= MAX_AGENTS))
    throw invalid('--count', counts, flags.count);
  const name = SCENE_NAMES.find((known) => known === source);
  return name ? sceneStage(name, flags, seed, count) : fileStage(source, flags, seed, count);
}
