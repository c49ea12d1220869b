import { describe, expect, test } from 'vitest';
import { dop, Grid, NavMesh, taStar, traStar } from 'wayfast';
import { findChannel } from 'wayfast/inspect';
import { finish } from '../contract/expectations.js';
import { gap, isInside } from '../oracles/plane-model.js';
import { at, box, dice, PlaneWorld, polygonBy } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';
import { excessesOf, meshOf, SCENE_KINDS, terrainScene } from '../support/terrain-scenes.js';

describe.each([{ name: 'the default planner' }, { name: 'dop', algorithm: dop() }])('$name', ({ algorithm }) => {
  test.each([600, 6000, 6e6])('goes straight across a river that is %d long', (length) => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, length, 100) });
    mesh.addArea(box(0, 49, length, 51), 5);
    const planner = mesh.createPlanner({ algorithm });
    for (const query of [undefined, { maxCost: 28 }, { maxCost: 14 }])
      expect(planner.findPath(at(50, 47), at(50, 53), query).cost).toBeCloseTo(14, 9);
    expect(planner.findPath(at(50, 47), at(50, 53), { maxCost: 13.99 }).reason).toBe('limit');
  });

  test('joins a road and leaves it at the critical angle', () => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 100, 100) });
    mesh.addArea(box(5, 22, 95, 25), 0.25);
    const { cost } = mesh.createPlanner({ algorithm }).findPath(at(69.5, 27.5), at(53.5, 26.5));
    expect(cost).toBeCloseTo(16 * 0.25 + 4 * Math.sqrt(1 - 0.25 ** 2), 9);
  });
});

test.each(SCENE_KINDS)('among %s, paths cost about what close sampling finds', (kind) => {
  const excesses = seedsFor(9, 3).flatMap((seed) => excessesOf(kind, seed, 4));
  expect(excesses.length).toBeGreaterThan(10);
  expect(Math.max(...excesses)).toBeLessThan(0.005);
});

test('where borders, walls and ends line up, a path costs the same in both directions and in slices', () => {
  for (const seed of seedsFor(150)) {
    const world = new PlaneWorld(seed, 8);
    for (let areas = 0; areas < 6; areas++) world.paint();
    const { mesh, roll } = world;
    const corners = mesh.getPolygons().flatMap(({ points }) => points);
    const end = () =>
      roll() < 0.5
        ? corners[Math.floor(roll() * corners.length)]
        : mesh.randomPoint({ seed: Math.floor(roll() * 1e6) });
    for (let trip = 0; trip < 8 && corners.length; trip++) {
      const [from, to] = [end(), end()];
      const [there, back] = [mesh.findPath(from, to), mesh.findPath(to, from)];
      expect(there.reason, `Seed ${seed}`).toBe(mesh.connected(from, to) ? undefined : 'unreachable');
      if (there.reason) continue;
      expect(Math.abs(there.cost - back.cost), `Seed ${seed}`).toBeLessThanOrEqual(0.01 * back.cost);
      expect(world.model().allows(there.points.map(world.back)), `Seed ${seed}`).toBe(true);
      expect(finish(mesh.startSearch(from, to), 3)).toEqual(there);
      expect(mesh.findPath(from, to, { maxCost: there.cost }).points).toEqual(there.points);
    }
    mesh.dispose();
  }
});

test('costs that differ by many powers of ten still give a legal path, as cheap as the way back', () => {
  for (const seed of seedsFor(600)) {
    const world = new PlaneWorld(seed, 8);
    const { mesh, roll } = world;
    const from = mesh.randomPoint({ seed });
    const to = mesh.randomPoint({ seed: seed + 1000, from });
    for (let areas = 0; areas < 6; areas++) {
      const cost = [1e-9, 1e-3, 1.000001, 1e4, 1e9, 1e18][Math.floor(6 * roll())];
      mesh.addArea(polygonBy(roll).map(world.there), cost);
    }
    const path = mesh.findPath(from, to);
    expect([path.status, world.model().allows(path.points.map(world.back))]).toEqual(['complete', true]);
    expect(path.expanded).toBeLessThan(1000);
    expect(path.cost / mesh.findPath(to, from).cost, `Seed ${seed}`).toBeCloseTo(1, 1);
  }
});

test('several goals and a distance to stop at give the cheapest of the places that they allow', () => {
  for (const seed of seedsFor(30)) {
    const { shape, from, goals } = terrainScene('mixed', seed);
    const mesh = meshOf(shape);
    const leastOf = (points) => Math.min(...points.map((point) => mesh.findPath(from, point).cost));
    expect(mesh.findPath(from, goals).cost / leastOf(goals)).toBeCloseTo(1, 2);
    const [goal, within] = [goals.at(-1), 6];
    const rim = Array.from({ length: 60 }, (_, step) =>
      at(goal.x + within * Math.cos(step / 9.5), goal.y + within * Math.sin(step / 9.5)),
    );
    const near = mesh.findPath(from, goal, { within });
    expect(near.cost).toBeLessThanOrEqual(gap(from, goal) < within ? 0 : 1.005 * leastOf(rim));
    if (!near.reason) expect(gap(near.points.at(-1), goal)).toBeLessThan(within + 1e-6);
  }
});

describe("'closest' within maxCost", () => {
  test.each([undefined, dop(), taStar(), traStar()])(
    'stops at the wall, and does not set off round it (%#)',
    (algorithm) => {
      const mesh = NavMesh.fromOutline({ outline: box(0, 0, 100, 100), obstacles: [box(49, -1, 51, 95)] });
      const path = mesh
        .createPlanner({ algorithm })
        .findPath(at(45, 5), at(55, 5), { maxCost: 30, fallback: 'closest' });
      expect(path).toMatchObject({ status: 'partial', reason: 'limit', points: [at(45, 5), at(49, 5)], cost: 4 });
    },
  );

  test('takes the cheaper of two places that are equally close', () => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 20, 20), obstacles: [box(8, 8, 12, 12)] });
    for (const query of [{}, { maxCost: 50 }, { maxWork: 1000 }]) {
      const { points, reason } = mesh.findPath(at(19, 9), at(10, 10), { fallback: 'closest', ...query });
      expect([reason, points.at(-1)]).toEqual(['goal-blocked', at(12, 10)]);
    }
  });

  test.each([false, true])('ends no farther from the goal than any affordable place, with costs: %s', (hasCosts) => {
    for (const seed of seedsFor(60)) {
      const world = new PlaneWorld(seed);
      for (let areas = 0; hasCosts && areas < 4; areas++) world.paint();
      const model = world.model();
      const [from, goal, other] = [0, 1, 2].map(() => world.point(model));
      const goals = seed % 3 ? [goal] : [goal, other];
      const maxCost = 10 * world.roll();
      const path = world.ask(world.mesh, from, goals, { maxCost, fallback: 'closest' });
      if (path.status !== 'partial') continue;
      expect(path.cost).toBeLessThanOrEqual(maxCost);
      expect(model.allows(path.points)).toBe(true);
      const left = Math.min(...goals.map((each) => gap(path.points.at(-1), each))) - (hasCosts ? 0.05 : 1e-3);
      const costTo = hasCosts ? (to) => world.ask(world.mesh, from, to).cost : model.lengthsFrom(from);
      const closer = goals.flatMap((each) => [1, 0.9, 0.6].flatMap((share) => model.around(each, share * left, 60)));
      expect(
        closer.filter((to) => left > 0 && model.fits(to) && costTo(to) < maxCost),
        `Seed ${seed}`,
      ).toEqual([]);
    }
  });
});

test('the channel of a path over costs is a chain of polygons from its start to its goal', () => {
  for (const seed of seedsFor(15)) {
    const { shape, from, goals } = terrainScene('mixed', seed);
    const { path, channel, funnels } = findChannel(meshOf(shape), from, goals.at(-1));
    if (path.reason) continue;
    expect([isInside(from, channel[0]), isInside(goals.at(-1), channel.at(-1))]).toEqual([true, true]);
    expect(funnels.length).toBe(channel.length - 1);
    for (const [index, polygon] of channel.slice(1).entries())
      expect(polygon.filter((point) => channel[index].some((other) => !gap(point, other))).length).toBeGreaterThan(1);
  }
});

describe('the mesh of a grid', () => {
  const centre = ({ x, y }) => at(x + 0.5, y + 0.5);

  test('is split by thin walls, also for a round unit', () => {
    const grid = Grid.fromRows(['....', '....', '....']);
    const block = (y) => {
      grid.setEdge(at(1, y), at(2, y), Infinity);
      grid.setEdge(at(2, y), at(1, y), Infinity);
      return NavMesh.fromGrid(grid);
    };
    block(0);
    const open = block(1);
    expect(open.findPath(at(1.5, 0.5), at(2.5, 0.5)).points).toEqual([at(1.5, 0.5), at(2, 2), at(2.5, 0.5)]);
    expect(open.createPlanner({ unit: { radius: 0.6 } }).connected(at(1, 1), at(3, 1))).toBe(false);
    expect(block(2).findPath(at(1.5, 0.5), at(2.5, 0.5)).reason).toBe('unreachable');
  });

  test('joins what four moves join both ways, and each cell costs its terrain and its extra cost', () => {
    for (const seed of seedsFor(60)) {
      const roll = dice(seed);
      const costs = { 0: 1, 1: 0.5, 2: 4 };
      const cells = Array.from({ length: 48 }, () => Math.floor(roll() ** 2 * 4));
      const options = { width: 8, height: 6, cells, costs, origin: at(-3, 2), diagonals: 'never' };
      const [grid, twoWay] = [Grid.fromCells(options), Grid.fromCells(options)];
      const cell = () => at(Math.floor(7 * roll()) - 3, Math.floor(5 * roll()) + 2);
      for (let walls = 0; walls < 20; walls++) {
        const one = cell();
        const other = roll() < 0.5 ? at(one.x + 1, one.y) : at(one.x, one.y + 1);
        grid.setEdge(...(roll() < 0.5 ? [one, other] : [other, one]), Infinity);
        twoWay.setEdge(one, other, Infinity);
        twoWay.setEdge(other, one, Infinity);
      }
      const costly = cell();
      grid.setExtraCost(costly, 7);
      const mesh = NavMesh.fromGrid(grid);
      for (let trip = 0; trip < 20; trip++) {
        const [from, to] = [trip ? cell() : costly, cell()];
        expect(mesh.connected(centre(from), centre(to))).toBe(twoWay.connected(from, to));
        const rate = mesh.getPolygons().find(({ points }) => isInside(at(from.x + 0.31, from.y + 0.47), points))?.cost;
        expect(rate).toBe(costs[grid.get(from)] && costs[grid.get(from)] + (gap(from, costly) ? 0 : 7));
      }
    }
  });
});

test('a path makes a long detour to use a cheap road', () => {
  const mesh = NavMesh.fromOutline({
    outline: box(0, 0, 100, 60),
    obstacles: [box(10, 15, 30, 16), box(40, 5, 41, 12)],
  });
  mesh.addArea(box(0, 30, 100, 32), 0.01);
  expect(mesh.findCost(at(5, 10), at(95, 10))).toBeCloseTo(0.9 + 40 * Math.sqrt(1 - 0.01 ** 2), 6);
});
