// hpaStar on meshes that are large enough to have many clusters. The contract suite and the histories cover the small ones.

import { expect, test } from 'vitest';
import { hpaStar, NavMesh, NavMesh3D } from 'wayfast';
import { finish } from '../contract/expectations.js';
import { watchFallback } from '../contract/fallbacks.js';
import { gap, PlaneModel } from '../oracles/plane-model.js';
import { LinkedWorld } from '../support/linked-worlds.js';
import { at, box, dice } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';
import { meshOf } from '../support/terrain-scenes.js';

const SIDE = 200;
const tiny = hpaStar({ clusterSize: 2 });
const meanOf = (values) => values.reduce((sum, value) => sum + value) / values.length;

function postBy(roll, x = SIDE * roll(), y = SIDE * roll()) {
  return [at(x, y), at(x + 2 + 4 * roll(), y + roll()), at(x + 4 * roll(), y + 2 + 4 * roll())];
}

function forest(roll) {
  const obstacles = Array.from({ length: 300 }, () => postBy(roll));
  return NavMesh.fromOutline({ outline: box(0, 0, SIDE, SIDE), obstacles });
}

function tripsOn(mesh, count) {
  return Array.from({ length: count }, (_, seed) => {
    const from = mesh.randomPoint({ seed });
    return [from, mesh.randomPoint({ seed: count + seed, from })];
  });
}

const pathsOf = (planner, trips) => trips.map((trip) => planner.findPath(...trip));

test('paths are near the shortest, and take fewer expansions', () => {
  const mesh = forest(dice(1));
  const trips = tripsOn(mesh, 60);
  const [paths, shortest] = [mesh.createPlanner({ algorithm: hpaStar() }), mesh].map((each) => pathsOf(each, trips));
  const excesses = paths.map(({ cost }, index) => cost / shortest[index].cost - 1);
  expect(Math.min(...excesses)).toBeGreaterThan(-1e-9);
  expect(meanOf(excesses)).toBeLessThan(0.02);
  const [own, plain] = [paths, shortest].map((each) => meanOf(each.map(({ expanded }) => expanded)));
  expect(own).toBeLessThan(plain / 2);
});

test.each([0, 0.5])('with radius %d, a repaired index answers exactly as a new one and a loaded one', (radius) => {
  const roll = dice(2);
  const mesh = forest(roll);
  const options = { algorithm: hpaStar({ clusterSize: 4 }), unit: { radius } };
  const planner = mesh.createPlanner(options);
  const trips = tripsOn(mesh, 12);
  const anywhere = () => at(SIDE * roll(), SIDE * roll());
  const undos = [];
  for (let round = 0; round < 10; round++) {
    // One round makes more changes than the mesh remembers.
    for (let edit = 0; edit < (round === 5 ? 150 : 3); edit++) {
      const obstacle = mesh.addObstacle(postBy(roll));
      undos.push(() => mesh.removeObstacle(obstacle));
      if (roll() < 0.4) undos.shift()();
    }
    if (round % 4 === 1) mesh.addLink(anywhere(), anywhere(), { cost: 20, oneWay: round > 4 });
    if (round === 8) mesh.addArea(box(50, 50, 120, 90), 3);
    const { result, usedFallback } = watchFallback(planner, () => pathsOf(planner, trips));
    expect([planner.stale, usedFallback]).toEqual([false, false]);
    const fresh = mesh.createPlanner({ ...options, saved: round % 2 ? planner.save() : undefined });
    expect(result).toEqual(pathsOf(fresh, trips));
    if (round % 3 === 0) {
      planner.refresh();
      expect(planner.bytes).toBe(fresh.bytes);
    }
    fresh.dispose();
  }
});

test('it builds in slices while the mesh is edited, and heeds maxBytes', () => {
  const roll = dice(3);
  const mesh = forest(roll);
  const algorithm = hpaStar();
  const task = mesh.startPlanner({ algorithm });
  let planner;
  let slices = 0;
  for (; !planner; slices++) {
    planner = task.step({ work: 300 });
    if (slices < 10) mesh.addObstacle(postBy(roll));
  }
  const trips = tripsOn(mesh, 10);
  expect(slices).toBeGreaterThan(10);
  expect(pathsOf(planner, trips)).toEqual(pathsOf(mesh.createPlanner({ algorithm }), trips));
  mesh.addObstacle(box(90, 60, 95, 140));
  for (const trip of trips) expect(finish(planner.startSearch(...trip), 5)).toEqual(planner.findPath(...trip));
  expect(() => mesh.createPlanner({ algorithm, maxBytes: 5000 })).toThrow(/maxBytes/);
});

test('a mesh has one level', () => {
  const mesh = NavMesh.fromOutline({ outline: box(0, 0, 10, 10) });
  expect(() => mesh.createPlanner({ algorithm: hpaStar({ levels: 2 }) })).toThrow(/only one level/);
  const saved = mesh.createPlanner({ algorithm: hpaStar() }).save();
  expect(mesh.createPlanner({ algorithm: hpaStar({ levels: 1 }), saved }).stale).toBe(false);
});

test('it takes links of every kind as they come and go, and finds a path whenever there is one', () => {
  for (const seed of seedsFor(25)) {
    const world = new LinkedWorld(seed, 8);
    const planner = world.mesh.createPlanner({ algorithm: tiny });
    for (let round = 0; round < 3; round++) {
      const oracle = world.oracle();
      const from = world.point(oracle.model);
      const costTo = oracle.costsFrom(from);
      for (let query = 0; query < 5; query++) {
        const to = world.point(oracle.model);
        const { result: path, usedFallback } = watchFallback(planner, () => world.ask(planner, from, to));
        expect([path.status, usedFallback], `Seed ${seed}`).toEqual([
          costTo(to) < Infinity ? 'complete' : 'none',
          false,
        ]);
        if (path.points.length) expect(path.cost, `Seed ${seed}`).toBeCloseTo(oracle.costOf(path), 3);
      }
      world.change();
      world.change();
    }
    world.mesh.dispose();
  }
});

// With small clusters most trips touch too many for a trial of the default search, so the paths are the hierarchy's own.
test.each(seedsFor(2))('among areas %i, its paths are legal, cost what they say, and are near the cheapest', (seed) => {
  const roll = dice(seed);
  const areas = Array.from({ length: 30 }, (_, index) => {
    const [x, y] = [SIDE * roll(), SIDE * roll()];
    return { polygon: box(x, y, x + 5 + 30 * roll(), y + 5 + 30 * roll()), cost: [0.5, 2, 4][index % 3] };
  });
  const shape = { outline: box(0, 0, SIDE, SIDE), obstacles: Array.from({ length: 100 }, () => postBy(roll)), areas };
  const [mesh, model] = [meshOf(shape), new PlaneModel(shape)];
  const trips = tripsOn(mesh, 12);
  for (const algorithm of [tiny, hpaStar({ clusterSize: 4 })]) {
    const excesses = pathsOf(mesh.createPlanner({ algorithm }), trips).map((path, index) => {
      expect(model.allows(path.points)).toBe(true);
      expect(model.costOf(path.points) / path.cost).toBeCloseTo(1, 3);
      return path.cost / mesh.findCost(...trips[index]) - 1;
    });
    expect(meanOf(excesses)).toBeLessThan(0.1);
  }
});

test('a path steps onto a road that runs beside it, and back off on the same side', () => {
  const roll = dice(5);
  const obstacles = Array.from({ length: 150 }, () => postBy(roll, 190 * roll(), 30 + 160 * roll()));
  const areas = [{ polygon: box(5, 10, 195, 13), cost: 0.3 }];
  const mesh = meshOf({ outline: box(0, 0, SIDE, SIDE), obstacles, areas });
  const planner = mesh.createPlanner({ algorithm: hpaStar({ clusterSize: 5 }) });
  for (const [left, right] of [
    [10, 190],
    [20, 120],
    [110, 180],
  ]) {
    const trip = [at(left, 25), at(right, 25)];
    // Both ends are 12 from the road, and the path meets it at the critical angle.
    const cheapest = 0.3 * (right - left) + 2 * 12 * Math.sqrt(1 - 0.3 ** 2);
    expect(planner.findCost(...trip)).toBeCloseTo(cheapest, 3);
    expect(finish(planner.startSearch(...trip), 5)).toEqual(planner.findPath(...trip));
  }
});

test.each(seedsFor(3))('on a small mesh with long roads %i, every path is within 1% of the cheapest', (seed) => {
  const roll = dice(seed);
  const areas = Array.from({ length: 5 }, (_, index) => {
    const side = 190 * roll();
    return { polygon: index % 2 ? box(5, side, 195, side + 3) : box(side, 5, side + 3, 195), cost: 0.3 };
  });
  const mesh = meshOf({
    outline: box(0, 0, SIDE, SIDE),
    obstacles: Array.from({ length: 200 }, () => postBy(roll)),
    areas,
  });
  const planner = mesh.createPlanner({ algorithm: hpaStar() });
  for (const trip of tripsOn(mesh, 20)) expect(planner.findCost(...trip) / mesh.findCost(...trip)).toBeLessThan(1.01);
});

test('the corners of tiles do not bend a path over open ground, unless smooth is false', () => {
  const mesh = NavMesh3D.bake(
    { positions: [0, 0, 0, 0, 0, 150, 150, 0, 0, 150, 0, 0, 0, 0, 150, 150, 0, 150] },
    { cellSize: 0.2 },
  );
  const roll = dice(4);
  const trips = Array.from({ length: 40 }, () =>
    [0, 1].map(() => ({ x: 5 + 140 * roll(), y: 0, z: 5 + 140 * roll() })),
  );
  const [smoothed, plain] = [true, false].map((smooth) => {
    const paths = pathsOf(mesh.createPlanner({ algorithm: hpaStar({ clusterSize: 2, smooth }) }), trips);
    return paths.map(({ cost }, index) => cost / gap(...trips[index].map(({ x, z }) => at(x, z))) - 1);
  });
  expect(Math.max(...smoothed)).toBeLessThan(1e-9);
  expect(Math.max(...plain)).toBeGreaterThan(1e-4);
});
