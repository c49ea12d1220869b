// The indexes that meshes save: contraction hierarchies and hub labels on the tangent graph.

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contractionHierarchy, Grid, hubLabels, NavMesh, NavMesh3D } from 'wayfast';
import { worlds } from '../../build/generators/worlds.js';
import { finish } from '../contract/expectations.js';
import { watchFallback } from '../contract/fallbacks.js';
import { LinkedPlane } from '../oracles/linked-plane.js';
import { PlaneModel } from '../oracles/plane-model.js';
import { expectError } from '../support/expect.js';
import { block, floor, geometryOf, point, ramp, volume } from '../support/level-shapes.js';
import { LinkedWorld } from '../support/linked-worlds.js';
import { historiesOf, tripsOf } from '../support/mesh-histories.js';
import { LINKS, MESH_SAVES, OBSTACLES, OUTLINE } from '../support/mesh-saves.js';
import { at, box, dice } from '../support/planes.js';
import { reseal } from '../support/saves.js';
import { seedsFor } from '../support/seeds.js';
import { TWO_STOREYS } from '../support/two-storeys.js';

function expectCosts(actual, expected, message) {
  expect([...actual], message).toEqual(expected.map((cost) => (cost < Infinity ? expect.closeTo(cost, 3) : cost)));
}

describe.each(MESH_SAVES)('$name', ({ file, make, algorithm }) => {
  const saved = new Uint8Array(readFileSync(file));

  test('opens its fixture, and finds shortest paths with it', () => {
    const planner = make().map.startPlanner({ algorithm, saved }).step({ work: 1 });
    const oracle = new LinkedPlane(
      new PlaneModel({ outline: OUTLINE, obstacles: OBSTACLES }),
      new Map(LINKS.entries()),
    );
    const roll = dice(1);
    const points = Array.from({ length: 30 }, () => at(20 * roll(), 20 * roll()));
    expect(planner.stale).toBe(false);
    for (const from of points)
      expectCosts(
        points.map((to) => planner.findPath(from, to).cost),
        points.map(oracle.costsFrom(from)),
      );
  });

  test('refuses a save with a word changed and the checksum made right, or takes no harm from it', () => {
    const { map } = make();
    const roll = dice(1);
    const anywhere = () => at(20 * roll(), 20 * roll());
    const before = map.findPath(at(1, 1), at(19, 19));
    for (let round = 0; round < 300; round++) {
      const words = new Uint32Array(saved.slice().buffer);
      const index = 3 + Math.floor(roll() * (words.length - 3));
      words[index] = [0, 2 ** 32 - 1, 40 * roll(), words[index] ^ (1 << (32 * roll()))][round % 4];
      try {
        const planner = map.createPlanner({ algorithm, saved: reseal(words) });
        for (let query = 0; query < 20; query++) planner.findPath(anywhere(), anywhere());
        planner.dispose();
      } catch (error) {
        expect(error.code, error.stack).toBe('BAD_SAVE');
      }
    }
    expect(map.findPath(at(1, 1), at(19, 19))).toEqual(before);
  });

  test('is the same built in slices as at once, and heeds maxBytes', () => {
    const { map } = make();
    const sliced = finish(map.startPlanner({ algorithm }), 1);
    expect(sliced.save()).toEqual(map.createPlanner({ algorithm }).save());
    expectError(() => map.createPlanner({ algorithm, maxBytes: sliced.bytes / 2 }), 'LIMIT_EXCEEDED', 'polyanya');
  });

  test('saves the same bytes for a mesh with any history of edits', () => {
    for (const seed of seedsFor(30).filter((seed) => seed % 3)) {
      const [direct, { mesh, unit }] = historiesOf(seed);
      const planner = direct.mesh.createPlanner({ algorithm, unit });
      expect(mesh.createPlanner({ algorithm, unit }).save(), `Seed ${seed}`).toEqual(planner.save());
      const loaded = mesh.createPlanner({ algorithm, unit, saved: planner.save() });
      for (const { from, to } of tripsOf(mesh, seed))
        expect(loaded.findPath(from, to).points, `Seed ${seed}`).toEqual(planner.findPath(from, to).points);
      for (const each of [direct.mesh, mesh]) each.dispose();
    }
  });

  test('takes links of every kind, for one goal, several goals and a table of costs', () => {
    for (const seed of seedsFor(60)) {
      const world = new LinkedWorld(seed, [0, 1, 4, 10, 25][seed % 5]);
      const planner = world.mesh.createPlanner({ algorithm });
      const oracle = world.oracle();
      const points = Array.from({ length: 5 }, () => world.point(oracle.model));
      const costs = points.map((from) => points.map(oracle.costsFrom(from)));
      const { usedFallback } = watchFallback(planner, () => {
        for (const [index, from] of points.entries()) {
          const paths = [...points, points.toSpliced(index, 1)].map((to) => world.ask(planner, from, to));
          const expected = [...costs[index], Math.min(...costs[index].toSpliced(index, 1))];
          const walked = paths.map((path) => (path.points.length ? oracle.costOf(path) : Infinity));
          expectCosts(walked, expected, `Seed ${seed}`);
        }
        const placed = points.map(world.there);
        expectCosts(planner.findCosts(placed, placed), costs.flat(), `Seed ${seed}`);
      });
      expect(usedFallback).toBe(false);
      world.mesh.dispose();
    }
  });

  test('refuses a mesh with costs, and goes stale on any edit', () => {
    const { map } = make();
    const planner = map.createPlanner({ algorithm });
    const link = map.addLink(at(1, 1), at(19, 19), { cost: 1 });
    expect([planner.stale, planner.findCost(at(1, 1), at(19, 19))]).toEqual([true, 1]);
    map.removeLink(link);
    planner.refresh();
    expect(planner.stale).toBe(false);
    map.addArea(box(1, 1, 2, 2), 3);
    planner.refresh();
    expect(planner.stale).toBe(true);
    expectError(() => map.createPlanner({ algorithm }), 'UNSUPPORTED', 'costs');
  });

  test('agrees with plain search among rough walls and walls of no thickness, also from points on them', () => {
    for (const seed of seedsFor(15)) {
      const roll = dice(seed);
      const below = (count) => Math.floor(count * roll());
      const row = () => Array.from({ length: 20 }, () => (roll() < 0.22 ? '#' : '.')).join('');
      const grid = Grid.fromRows(Array.from({ length: 20 }, row));
      for (const { x, y } of Array.from({ length: 40 }, () => at(below(19), below(19))))
        grid.setEdge(at(x, y), below(2) ? at(x + 1, y) : at(x, y + 1), Infinity);
      const mesh = NavMesh.fromGrid(grid);
      const planner = mesh.createPlanner({ algorithm });
      const points = Array.from({ length: 12 }, () => at(below(41) / 2, below(41) / 2));
      const costsBy = (finder) => points.flatMap((from) => points.map((to) => finder.findPath(from, to).cost));
      const expected = costsBy(mesh);
      expectCosts(costsBy(planner), expected, `Seed ${seed}`);
      expectCosts(planner.findCosts(points, points), expected, `Seed ${seed}`);
      for (const map of [grid, mesh]) map.dispose();
    }
  });

  test('agrees with plain search on open ground with scattered rocks, where contraction leaves a large core', () => {
    const mesh = NavMesh.fromOutline(worlds.outdoor(120, 1));
    const planner = mesh.createPlanner({ algorithm });
    const roll = dice(1);
    const points = Array.from({ length: 30 }, () => at(120 * roll(), 120 * roll()));
    const costsBy = (finder) => points.flatMap((from) => points.map((to) => finder.findPath(from, to).cost));
    const expected = costsBy(mesh);
    expect(expected.filter(Number.isFinite).length).toBeGreaterThan(500);
    expectCosts(costsBy(planner), expected);
    expectCosts(planner.findCosts(points, points), expected);
  });

  test('does not pass between obstacles that touch at a vertex', () => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 10, 10), obstacles: [box(2, 2, 5, 5), box(5, 5, 8, 8)] });
    expect(mesh.createPlanner({ algorithm }).findCost(at(4, 6), at(6, 4))).toBeCloseTo(6 + 2 * Math.sqrt(5), 9);
  });

  test('keeps apart the corners of floors that lie above each other, with any history of edits', () => {
    const storeys = [floor(0, 0, 20, 20), ramp(20, 0, 30, 4, 0, 2), ramp(20, 16, 30, 20, 4, 2), floor(0, 8, 20, 20, 4)];
    const level = geometryOf(...storeys, floor(30, 0, 34, 20, 2), block(8, 11, 12, 15, 0, 9));
    const [mesh, edited] = [NavMesh3D.bake(level), NavMesh3D.bake(level)];
    edited.removeObstacle(edited.addObstacle(volume(7, 10, 13, 16, 0, 2)));
    const planner = edited.createPlanner({ algorithm, saved: mesh.createPlanner({ algorithm }).save() });
    const points = [0, 4].flatMap((y) => [point(2, y, 13), point(18, y, 13), point(10, y, 18), point(10, y, 9.5)]);
    for (const from of points)
      for (const to of points) expect(planner.findPath(from, to).cost).toBeCloseTo(mesh.findCost(from, to), 9);
  });
});

describe.each([contractionHierarchy, hubLabels])('%o reports the cost that findPath does', (algorithm) => {
  test('round the tip of a wall of no thickness', () => {
    const grid = Grid.fromRows(['....', '....', '....']);
    for (const y of [0, 1]) grid.setEdge(at(1, y), at(2, y), Infinity);
    const planner = NavMesh.fromGrid(grid).createPlanner({ algorithm: algorithm() });
    const [from, to] = [at(1.5, 0.5), at(2.5, 0.5)];
    const cost = planner.findCost(from, to);
    expect([cost > 3, planner.findPath(from, to, { maxCost: cost }).cost]).toEqual([true, cost]);
  });

  test('from a point beside a wall of a 3D mesh to itself', () => {
    const level = NavMesh3D.bake(TWO_STOREYS);
    const planner = level.createPlanner({ algorithm: algorithm() });
    const places = Array.from({ length: 441 }, (_, index) => ({ x: index % 21, y: 0, z: Math.floor(index / 21) }));
    const costs = places.map((place) => planner.findCost(place, place)).filter(Number.isFinite);
    expect([costs.length > 300, Math.max(...costs)]).toEqual([true, 0]);
  });
});
