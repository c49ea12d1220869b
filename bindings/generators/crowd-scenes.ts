// Seeded scenes for crowds in continuous space, for the command, the tests and the benchmark.

import { cosine, sine } from '../angles.js';
import type * as Wayfast from '../index.js';
import type { Geometry, Grid, NavMesh, NavMesh3D, Point, Point3, Rect } from '../index.js';
import { distance } from '../plane.js';
import { type Random, seededRandom } from '../random.js';

export const SCENE_NAMES = ['circle', 'doorway', 'pillars', 'one-point'] as const;
export const MAP_KINDS = ['mesh', 'grid', '3d'] as const;
export type SceneName = (typeof SCENE_NAMES)[number];
export type MapKind = (typeof MAP_KINDS)[number];

/** The options of every agent of a scene. */
export const SCENE_AGENT: { readonly radius: number; readonly speed: number } = { radius: 0.5, speed: 3.5 };
/** The seconds of one update. */
export const SCENE_STEP: number = 1 / 30;

export interface CrowdScene {
  readonly name: SceneName;
  /** Also the seed of the crowd. */
  readonly seed: number;
  /** Its corner is at (0, 0). The floor and the blocked rectangles have whole coordinates, so that all kinds of map agree. */
  readonly floor: Rect;
  readonly blocked: readonly Rect[];
  readonly starts: readonly Point[];
  readonly goals: readonly Point[];
  /** Whether all agents get one order, by `moveGroup`. Their goals are then the same point. */
  readonly isGroup: boolean;
}

type FloorPlan = Pick<CrowdScene, 'floor' | 'blocked'>;
type Layout = FloorPlan & Pick<CrowdScene, 'starts' | 'goals'>;

/** The least distance between two random starts, or two random goals. */
const SPACING = 1.2;
/** The least distance from a random point to a wall. A baked mesh ends farther from walls than the agents' radius. */
const CLEARANCE = 0.8;
/** The farthest that a seed moves a regular start along each axis. */
const JITTER = 0.05;
const PILLAR_PITCH = 10;
/** How many draws in a row may fail before a map counts as full. */
const MAX_MISSES = 200;

const square = (side: number): Rect => ({ x: 0, y: 0, width: side, height: side });

function jittered(points: readonly Point[], seed: number): Point[] {
  const random = seededRandom(seed);
  const shift = (): number => (seed ? JITTER * (2 * random() - 1) : 0);
  return points.map(({ x, y }) => ({ x: x + shift(), y: y + shift() }));
}

/** Draws points until `count` of them keep `spacing` from each other. It returns fewer if there seems to be no room. */
export function spacedPoints(count: number, spacing: number, draw: () => Point | undefined): Point[] {
  const buckets = new Map<number, Point[]>();
  // Buckets that share a key only cost time.
  const stride = 4096;
  const around = [-stride, 0, stride].flatMap((row) => [row - 1, row, row + 1]);
  const points: Point[] = [];
  for (let misses = 0; points.length < count && misses < MAX_MISSES; misses++) {
    const at = draw();
    if (!at) continue;
    const key = Math.floor(at.y / spacing) * stride + Math.floor(at.x / spacing);
    if (around.some((offset) => buckets.get(key + offset)?.some((other) => distance(at, other) < spacing))) continue;
    buckets.set(key, [...(buckets.get(key) ?? []), at]);
    points.push(at);
    misses = 0;
  }
  return points;
}

/** Random points of a square floor. */
function scatter(random: Random, side: number, count: number, isFree: (at: Point) => boolean = () => true): Point[] {
  const coordinate = (): number => CLEARANCE + (side - 2 * CLEARANCE) * random();
  return spacedPoints(count, SPACING, () => [{ x: coordinate(), y: coordinate() }].find(isFree));
}

/** Agents on a circle go to the opposite points. Its radius is 40, or more for over 200 agents. */
function circle(seed: number, count = 200): Layout {
  const radius = Math.max(40, Math.ceil(count / 5));
  const middle = radius + 10;
  const ring = (reach: number): Point[] =>
    Array.from({ length: count }, (_, index) => {
      const angle = (2 * Math.PI * index) / count;
      return { x: middle + reach * cosine(angle), y: middle + reach * sine(angle) };
    });
  return { floor: square(2 * middle), blocked: [], starts: jittered(ring(radius), seed), goals: ring(-radius) };
}

/** Two square blocks of agents change places through a door 3 wide. The floor is 60 x 30 for 200 agents. */
function doorway(seed: number, count = 200): Layout {
  const [pitch, setback] = [1.5, 8];
  const rows = Math.ceil(Math.sqrt(count / 2));
  const depth = pitch * (rows - 1);
  const [wall, door] = [Math.ceil(depth) + 16, Math.ceil(depth / 2) + 7];
  const floor = { x: 0, y: 0, width: 2 * wall, height: 2 * door + 2 };
  const places = Array.from({ length: count }, (_, index) => {
    const [heading, place] = [index % 2 ? -1 : 1, index >> 1];
    const behind = setback + pitch * Math.floor(place / rows);
    return { heading, x: wall + 0.5 - heading * behind, y: door + 1.5 - depth / 2 + pitch * (place % rows) };
  });
  const blocked = [
    { x: wall, y: 0, width: 1, height: door },
    { x: wall, y: door + 3, width: 1, height: floor.height - door - 3 },
  ];
  const goals = places.map(({ heading, x, y }) => ({ x: x + heading * (2 * setback + depth), y }));
  return { floor, blocked, starts: jittered(places, seed), goals };
}

/** Random trips among pillars of 2 x 2, with about ten square units for each agent. */
function pillars(seed: number, count = 1000): Layout {
  const across = Math.max(2, Math.floor(Math.sqrt(count / 10)));
  const side = PILLAR_PITCH * across;
  const blocked = Array.from({ length: across * across }, (_, index) => ({
    x: PILLAR_PITCH * ((index % across) + 0.5) - 1,
    y: PILLAR_PITCH * (Math.floor(index / across) + 0.5) - 1,
    width: 2,
    height: 2,
  }));
  const isClear = (value: number): boolean => Math.abs((value % PILLAR_PITCH) - PILLAR_PITCH / 2) >= 1 + CLEARANCE;
  const random = seededRandom(seed);
  const [starts, goals] = [0, 1].map(() => scatter(random, side, count, ({ x, y }) => isClear(x) || isClear(y)));
  return { floor: square(side), blocked, starts, goals };
}

/** Scattered agents are sent to the middle of the floor, which is 60 x 60 for 300 of them. */
function onePoint(seed: number, count = 300): Layout {
  const middle = Math.max(5, Math.round(Math.sqrt(3 * count)));
  const starts = scatter(seededRandom(seed), 2 * middle, count);
  return { floor: square(2 * middle), blocked: [], starts, goals: starts.map(() => ({ x: middle, y: middle })) };
}

/** Without a count, the circle and the doorway have 200 agents, the pillars 1,000, and the one point 300. */
export function crowdScene(name: SceneName, seed: number, count?: number): CrowdScene {
  const layOut = { circle, doorway, pillars, 'one-point': onePoint }[name];
  return { name, seed, ...layOut(seed, count), isGroup: name === 'one-point' };
}

export function outlineOf({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** A point of a scene on its 3D level, where y is up. */
export function onLevel({ x, y }: Point): Point3 {
  return { x, y: 0, z: y };
}

/** The scene as a 3D level. What is blocked is a hole in the floor, since the top of a box would be walkable. */
export function sceneGeometry({ floor, blocked }: FloorPlan): Required<Geometry> {
  const edges = new Set([0, floor.height, ...blocked.flatMap(({ y, height }) => [y, y + height])]);
  const levels = [...edges].sort((one, other) => one - other);
  const slabs = levels.slice(1).flatMap((end, index) => {
    const y = levels[index];
    const holes = blocked.filter((hole) => hole.y <= y && y < hole.y + hole.height).sort((a, b) => a.x - b.x);
    const lefts = [0, ...holes.map(({ x, width }) => x + width)];
    return lefts.map((x, slab) => ({ x, y, width: (holes[slab]?.x ?? floor.width) - x, height: end - y }));
  });
  return {
    positions: Float32Array.from(slabs.flatMap(outlineOf).flatMap(({ x, y }) => [x, 0, y])),
    indices: Uint32Array.from(slabs.flatMap((_, slab) => [0, 2, 1, 0, 3, 2].map((corner) => 4 * slab + corner))),
  };
}

/** The caller passes the package, so that the tests and the benchmark get maps of the build that they run. */
type Library = Pick<typeof Wayfast, 'Grid' | 'NavMesh' | 'NavMesh3D'>;

/** @example const mesh = sceneMap(wayfast, crowdScene('doorway', 1), 'mesh'); */
export function sceneMap(library: Library, scene: FloorPlan, kind: MapKind): NavMesh | Grid | NavMesh3D {
  const { floor, blocked } = scene;
  if (kind === '3d') return library.NavMesh3D.bake(sceneGeometry(scene), { agentRadius: SCENE_AGENT.radius });
  if (kind === 'mesh')
    return library.NavMesh.fromOutline({ outline: outlineOf(floor), obstacles: blocked.map(outlineOf) });
  const cells = new Uint8Array(floor.width * floor.height);
  for (const { x, y, width, height } of blocked)
    for (let row = y; row < y + height; row++) cells.fill(1, row * floor.width + x, row * floor.width + x + width);
  return library.Grid.fromCells({ width: floor.width, height: floor.height, cells });
}
