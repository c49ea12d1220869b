// Every mesh planner against the brute-force model, on generated worlds that are edited as they are asked.

import { describe, expect, test } from 'vitest';
import { contractionHierarchy, dop, hpaStar, hubLabels, polyanya, taStar, traStar, visibilityGraph } from 'wayfast';
import { areaOf, between, gap, isInside, lengthOf } from '../oracles/plane-model.js';
import { PlaneWorld } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';
import { hasIndex, watchFallback } from './fallbacks.js';

const CLOSE = 1e-4;

const ROUTES = ['centres', 'midpoints', 'corners'].flatMap((route) =>
  [false, true].map((stringPulling) => ({
    name: `dop by ${route}, ${stringPulling}`,
    algorithm: dop({ route, stringPulling }),
  })),
);
const DOPS = [{ algorithm: dop() }, { name: 'dop, pulled', algorithm: dop({ stringPulling: true }) }, ...ROUTES];
const ROWS = [
  ...[polyanya(), visibilityGraph(), taStar(), contractionHierarchy(), hubLabels()].map((algorithm) => ({
    algorithm,
    isExact: true,
  })),
  { algorithm: traStar() },
  // These worlds are small. With larger clusters, the trial of the default search would answer most queries.
  { algorithm: hpaStar({ clusterSize: 2 }) },
  ...DOPS,
  { name: 'hpaStar, not smoothed', algorithm: hpaStar({ clusterSize: 3, smooth: false }) },
].map((row) => ({ name: row.algorithm.name, ...row }));

function forWorlds(count, check, most) {
  for (const seed of seedsFor(count)) {
    const world = new PlaneWorld(seed, most);
    try {
      check(world);
    } catch (error) {
      error.message = `Seed ${seed}: ${error.message}`;
      throw error;
    }
    world.mesh.dispose();
  }
}

function expectSound(path, model, from, to, name) {
  expect(gap(path.points[0], from), name).toBeLessThan(1e-9);
  if (to) expect(gap(path.points.at(-1), to), name).toBeLessThan(1e-9);
  expect(model.allows(path.points), `${name} stays on the mesh`).toBe(true);
  expect(Math.abs(path.cost - lengthOf(path.points)), name).toBeLessThan(1e-7);
}

function plannersOf(world, radius = 0, rows = ROWS) {
  return rows.map((row) => ({
    ...row,
    planner: world.mesh.createPlanner({ algorithm: row.algorithm, unit: { radius } }),
  }));
}

test('each planner finds a path when there is one, and the exact ones the shortest, before and after edits', () => {
  forWorlds(120, (world) => {
    const planners = plannersOf(world);
    for (let round = 0; round < 4; round++) {
      const model = world.model();
      const from = world.point(model);
      const lengthTo = model.fits(from) && model.lengthsFrom(from);
      for (let query = 0; query < 4; query++) {
        const to = world.point(model);
        const blocked = !lengthTo ? 'start-blocked' : !model.fits(to) && 'goal-blocked';
        const least = blocked ? Infinity : lengthTo(to);
        for (const { name, planner, isExact } of planners) {
          const { result: path, usedFallback } = watchFallback(planner, () => world.ask(planner, from, to));
          if (hasIndex(planner)) expect(usedFallback, `whether ${name} used its fallback`).toBe(planner.stale);
          expect(path.reason, name).toBe(blocked || (least < Infinity ? undefined : 'unreachable'));
          expect(planner.connected(world.there(from), world.there(to))).toBe(least < Infinity);
          if (least === Infinity) continue;
          expectSound(path, model, from, to, name);
          expect(path.cost, name).toBeGreaterThan(least - CLOSE);
          if (isExact) expect(path.cost, name).toBeLessThan(least + CLOSE);
        }
      }
      for (let edits = 0; edits < 3; edits++) world.edit();
      if (world.roll() < 0.7) for (const { planner } of planners) planner.refresh();
    }
  });
});

test('from and to vertices and edges, where much lines up, the exact planners agree and none leaves the mesh', () => {
  forWorlds(120, (world) => {
    const planners = plannersOf(world);
    const model = world.model();
    const spots = world.mesh.getPolygons().flatMap(({ points }) => [points[0], between(points[1], points[2], 0.5)]);
    for (let query = 0; query < 12 && spots.length; query++) {
      const [from, to] = [0, 1].map(() => world.back(spots[Math.floor(world.roll() * spots.length)]));
      const least = world.ask(world.mesh, to, from);
      expect([undefined, 'unreachable']).toContain(least.reason);
      for (const { name, planner, isExact } of planners) {
        const path = world.ask(planner, from, to);
        expect(path.reason, name).toBe(least.reason);
        if (path.reason) continue;
        expectSound(path, model, from, to, name);
        expect(path.cost, name).toBeGreaterThan(least.cost - 1e-6);
        if (isExact) expect(path.cost, name).toBeLessThan(least.cost + 1e-6);
      }
    }
  });
});

test('with a radius every path keeps its distance, and the exact ones are as short as polylines allow', () => {
  const check = (world) => {
    const radius = 0.05 + world.roll() * 1.1;
    const planners = plannersOf(world, radius, ROWS.slice(0, 8));
    for (let round = 0; round < 2; round++) {
      const model = world.model(radius);
      const from = world.point(model);
      const lengthTo = model.fits(from) && model.lengthsFrom(from);
      // A gap that is hardly wider than the unit may or may not take a polyline.
      const roomy = world.model(radius * 1.01);
      const roomyLengthTo = roomy.fits(from) && roomy.lengthsFrom(from);
      for (let query = 0; query < 6; query++) {
        const to = world.point(model);
        const blocked = !lengthTo ? 'start-blocked' : !model.fits(to) && 'goal-blocked';
        const most = roomyLengthTo && roomy.fits(to) ? roomyLengthTo(to) : Infinity;
        for (const { name, planner, isExact } of planners) {
          const path = world.ask(planner, from, to);
          if (blocked) expect(path.reason, name).toBe(blocked);
          if (most < Infinity) expect(path.status, name).toBe('complete');
          if (path.status === 'none') continue;
          expectSound(path, model, from, to, name);
          if (isExact && !path.reason) expect(path.cost, name).toBeLessThanOrEqual(most + 0.05 * radius);
        }
      }
      world.edit();
      for (const { planner } of planners) planner.refresh();
    }
  };
  forWorlds(40, check, 8);
});

test('with costs, dop and hpaStar find a path when there is one, and its cost is that of its points', () => {
  forWorlds(80, (world) => {
    const planners = plannersOf(world, 0, [ROWS[0], ...ROWS.slice(2)]);
    const ids = Array.from({ length: 4 }, () => world.paint());
    world.edit();
    const model = world.model();
    const from = world.point(model);
    const lengthTo = model.fits(from) && model.lengthsFrom(from);
    for (let query = 0; query < 4 && lengthTo; query++) {
      const to = world.point(model);
      for (const { name, planner } of planners) {
        const path = world.ask(planner, from, to);
        expect(planner.stale, name).toBe(!/^(dop|hpaStar)/.test(name));
        expect(path.status === 'complete', name).toBe(model.fits(to) && lengthTo(to) < Infinity);
        if (path.reason) continue;
        expect(model.allows(path.points), name).toBe(true);
        if (!world.there(from).x.toFixed().match(/\d{6}/))
          expect(path.cost, name).toBeCloseTo(model.costOf(path.points), 4);
      }
    }
    for (const id of ids) world.mesh.removeArea(id);
    expect(planners[0].planner.stale).toBe(false);
  });
});

describe.each(ROWS.slice(0, 9))('$name', ({ name, algorithm, isExact }) => {
  test('takes several goals, a distance to stop at, limits and a fallback', () => {
    forWorlds(30, (world) => {
      const planner = world.mesh.createPlanner({ algorithm });
      const model = world.model();
      const from = world.point(model);
      if (!model.fits(from)) return;
      const lengthTo = model.lengthsFrom(from);
      const leastOf = (points) => Math.min(...points.filter((point) => model.fits(point)).map(lengthTo));
      const goals = Array.from({ length: 2 + world.roll() * 12 }, () => world.point(model));
      const several = world.ask(planner, from, goals);
      expect(several.cost).toBeGreaterThanOrEqual(leastOf(goals) - CLOSE);
      expect(several.cost).toBeLessThanOrEqual(isExact ? leastOf(goals) + CLOSE : leastOf(goals) * 10);

      const [goal] = goals;
      const within = world.roll() * 5;
      const near = world.ask(planner, from, goal, { within });
      const rim = gap(from, goal) < within ? 0 : leastOf(model.around(goal, within, 200));
      expect(near.cost).toBeLessThanOrEqual(isExact ? rim + CLOSE : rim * 10 + CLOSE);
      if (!near.reason) expectSound(near, model, from, undefined, name);
      if (!near.reason) expect(gap(near.points.at(-1), goal)).toBeLessThan(within + 1e-6);

      const closest = world.ask(planner, from, goal, { fallback: 'closest' });
      const least = leastOf([goal]);
      expectSound(closest, model, from, undefined, name);
      expect(closest.status).toBe(least < Infinity ? 'complete' : 'partial');
      const left = gap(closest.points.at(-1), goal);
      if (left > 1e-3) expect(leastOf(model.around(goal, left - 1e-3, 200))).toBe(Infinity);
      if (least === Infinity) return;
      expect(world.ask(planner, from, goal, { maxCost: least + CLOSE }).status).toBe('complete');
      expect(world.ask(planner, from, goal, { maxCost: least - CLOSE })).toMatchObject({
        status: 'none',
        reason: 'limit',
      });
      const cut = world.ask(planner, from, goal, { maxCost: least / 2, fallback: 'closest' });
      expectSound(cut, model, from, undefined, name);
      expect(cut.cost).toBeLessThan(least / 2 + 1e-9);
      expect(gap(cut.points.at(-1), goal)).toBeLessThan(least / 2 + CLOSE);
      expectSound(world.ask(planner, from, goal, { maxWork: 2, fallback: 'closest' }), model, from, undefined, name);
    });
  });

  test('gives the same answer in slices, and a legal one if the mesh is edited between them', () => {
    forWorlds(20, (world) => {
      const planner = world.mesh.createPlanner({ algorithm });
      const [from, to] = [0, 1].map(() => world.there(world.point(world.model())));
      const finish = (between) => {
        const task = planner.startSearch(from, to);
        for (let slice = 0; slice < 10_000; slice++) {
          const path = task.step({ work: 1 });
          if (path) return path;
          between();
        }
      };
      expect(finish(() => world.mesh.findPath(to, from))).toEqual(planner.findPath(from, to));
      expect(finish(() => world.edit())).toEqual(planner.findPath(from, to));
    });
  });
});

test('polygons are convex and cover the walkable ground once, and undoing edits restores them', () => {
  forWorlds(150, (world) => {
    const { mesh } = world;
    const shapeOf = () =>
      mesh
        .getPolygons()
        .map(({ points }) =>
          points
            .map(({ x, y }) => `${x},${y}`)
            .sort()
            .join(),
        )
        .sort();
    const before = shapeOf();
    for (let edits = 0; edits < 20; edits++) {
      world.edit();
      if (edits % 3) mesh.isWalkable(world.outline[0]);
    }
    const model = world.model();
    const polygons = mesh.getPolygons().map(({ points }) => points.map(world.back));
    for (const points of polygons)
      for (const index of points.keys())
        expect(areaOf([points.at(index - 2), points.at(index - 1), points[index]])).toBeGreaterThan(-1e-12);
    for (let sample = 0; sample < 30; sample++) {
      const point = world.point(model);
      expect(polygons.filter((polygon) => isInside(point, polygon)).length).toBe(Number(model.isFree(point)));
    }
    for (const id of world.added.keys()) mesh.removeObstacle(id);
    expect(shapeOf()).toEqual(before);
  });
});

test('rays stop at the first wall, and nearest and random points are on the mesh', () => {
  forWorlds(100, (world) => {
    const { mesh, there, back } = world;
    const model = world.model();
    for (let query = 0; query < 10 && mesh.getPolygons().length; query++) {
      const [from, to] = [world.point(model), world.point(model)];
      const nearest = mesh.nearestPoint(there(from));
      expect(mesh.isWalkable(there(from))).toBe(model.isFree(from));
      expect(mesh.isWalkable(nearest)).toBe(true);
      const left = gap(back(nearest), from);
      if (left > 1e-3) expect(model.around(from, left - 1e-3, 100).some((point) => model.isFree(point))).toBe(false);
      expect(mesh.connected(nearest, mesh.randomPoint({ seed: query, from: nearest }))).toBe(true);
      if (!model.isFree(from)) continue;
      const hit = mesh.raycast(there(from), there(to));
      expect(hit === undefined).toBe(model.sees(from, to));
      if (hit) expect(model.clearance(back(hit))).toBeLessThan(1e-6);
      if (hit) expect(model.allows([from, back(hit)])).toBe(true);
    }
  });
});
