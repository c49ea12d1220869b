// Seeded scenes of roads, marsh, ground that is nearly a wall, and rivers.

import { NavMesh } from 'wayfast';
import { PlaneModel } from '../oracles/plane-model.js';
import { WeightedRegions } from '../oracles/weighted-regions.js';
import { at, box, dice } from './planes.js';

const SIDE = 100;
const GOALS = 8;

function strip(roll, length, width, centre = at(roll() * SIDE, roll() * SIDE)) {
  const angle = roll() < 0.4 ? (Math.PI / 2) * Math.floor(roll() * 2) : roll() * Math.PI;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((value) => (Math.abs(value) < 1e-9 ? 0 : value));
  return box(-length / 2, -width / 2, length / 2, width / 2).map(({ x, y }) =>
    at(centre.x + x * cos - y * sin, centre.y + x * sin + y * cos),
  );
}

const road = (roll) => ({ polygon: strip(roll, 30 + 70 * roll(), 1 + 4 * roll()), cost: 0.25 });
const marsh = (roll) => ({ polygon: strip(roll, 10 + 30 * roll(), 5 + 25 * roll()), cost: 2 + 3 * roll() });
const nearWall = (roll) => ({ polygon: strip(roll, 15 + 60 * roll(), 0.1 + 2 * roll() ** 2), cost: 100 });

const KINDS = {
  roads: [road],
  marsh: [marsh],
  'near-walls': [nearWall],
  mixed: [road, marsh, nearWall],
};

export const SCENE_KINDS = [...Object.keys(KINDS), 'rivers'];

/** Rivers cross the middle of a world from 100 to a million wide, and the trips stay near that middle. */
function rivers(roll) {
  const half = 50 * 10 ** (4 * roll());
  const areas = Array.from({ length: 1 + 3 * roll() }, () => ({
    polygon: strip(roll, 3 * half, 0.5 + 10 * roll(), at(30 + 40 * roll(), 30 + 40 * roll())),
    cost: [0.25, 2, 5, 5, 100][Math.floor(5 * roll())],
  }));
  return { outline: box(50 - half, 50 - half, 50 + half, 50 + half), obstacles: [], areas };
}

export function terrainScene(kind, seed) {
  const roll = dice(seed);
  const makers = KINDS[kind];
  const shape = makers
    ? {
        outline: box(0, 0, SIDE, SIDE),
        obstacles: Array.from({ length: seed % 2 ? 6 * roll() : 0 }, () =>
          strip(roll, 3 + 25 * roll(), 1 + 6 * roll()),
        ),
        areas: Array.from({ length: 2 + 9 * roll() }, (_, index) => makers[index % makers.length](roll)),
      }
    : rivers(roll);
  const oracle = new WeightedRegions(shape);
  const pointNear = (centre, reach) => {
    for (;;) {
      const point = at(centre.x + reach * (2 * roll() - 1), centre.y + reach * (2 * roll() - 1));
      if (oracle.isFree(point)) return point;
    }
  };
  const from = pointNear(at(50, 50), 50);
  const goals = Array.from({ length: GOALS }, (_, index) =>
    index < 3 ? pointNear(from, 20) : pointNear(at(50, 50), 50),
  );
  return { shape, oracle, from, goals };
}

export function meshOf({ outline, obstacles, areas }, Mesh = NavMesh) {
  const mesh = Mesh.fromOutline({ outline, obstacles });
  for (const { polygon, cost } of areas) mesh.addArea(polygon, cost);
  return mesh;
}

/** For each trip of a scene, by what share the default planner's path costs more than the oracle's. Throws if it is not sound. */
export function excessesOf(kind, seed, spacing) {
  const { shape, oracle, from, goals } = terrainScene(kind, seed);
  const mesh = meshOf(shape);
  const model = new PlaneModel(shape);
  const excesses = oracle.costsFrom(from, goals, spacing).flatMap((least, index) => {
    const { status, points, cost } = mesh.findPath(from, goals[index]);
    const name = `Trip ${index} of ${kind} ${seed}`;
    if (least === Infinity) return [];
    if (status !== 'complete' || !model.allows(points)) throw new Error(`${name} has no legal path`);
    if (Math.abs(model.costOf(points) / cost - 1) > 1e-4) throw new Error(`${name} does not cost ${cost}`);
    return [cost / least - 1];
  });
  mesh.dispose();
  return excesses;
}
