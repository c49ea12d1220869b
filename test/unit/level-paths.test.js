// Queries on 3D meshes.

import { describe, expect, test } from 'vitest';
import {
  contractionHierarchy,
  dop,
  hpaStar,
  hubLabels,
  NavMesh3D,
  polyanya,
  taStar,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { finish } from '../contract/expectations.js';
import { SolidLevel } from '../oracles/solid-level.js';
import { expectError } from '../support/expect.js';
import { expectSameAsLoaded, LevelExam } from '../support/level-checks.js';
import { block, bridge, floor, geometryOf, mapShape, point, quad, ramp, volume } from '../support/level-shapes.js';
import { LevelWorld } from '../support/level-worlds.js';
import { dice } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';

const BRIDGE = geometryOf(floor(-15, -6, 15, 6), bridge(-4, -2, 4, 2, 3, 6));
const [UNDER, DECK] = [point(0, 0, 0), point(0, 3, 0)];

describe.each(seedsFor(18))('on level %i', (seed) => {
  test('paths are the shortest and keep to the ground, for every method, option and algorithm', () => {
    const exam = new LevelExam(new LevelWorld(seed));
    exam.expectShortest();
    exam.expectMethodsAgree();
    exam.expectOptionsHold();
    exam.expectPointQueriesHold();
    exam.expectAlgorithmsHold();
    exam.expectAreasHold();
    exam.world.mesh.dispose();
  });

  test('so are those of a larger unit, among obstacles and links', () => {
    const [world, unit] = [new LevelWorld(seed), { radius: 0.65 }];
    const planner = world.mesh.createPlanner({ unit });
    for (let count = 0; count < 4; count++) {
      world.addLink();
      world.addObstacle();
    }
    const exam = new LevelExam(world, planner, unit);
    exam.expectShortest();
    exam.expectOptionsHold();
    exam.expectEroded(0.25);
    expectSameAsLoaded(world, unit);
    world.mesh.dispose();
  });
});

test('the checker of paths sees one that floats, climbs or passes through a wall', () => {
  const wall = quad([7, 0, -2], [7, 0, 2], [7, 3, 2], [7, 3, -2]);
  const solid = new SolidLevel([geometryOf(floor(-9, -9, 9, 9), block(2, -2, 4, 2, 0, 0.9), wall)]);
  const faultOf = (...points) => solid.faultOf({ points });
  expect(faultOf(point(-8, 0, 0), UNDER)).toBeUndefined();
  expect(faultOf(point(-8, 0, 0), point(0, 1, 0))).toContain('floats');
  expect(faultOf(point(-8, 0, 0), point(-12, 0, 0))).toContain('floats');
  expect(faultOf(point(1.9, 0.45, 0), point(3, 0.9, 0))).toContain('climbs');
  expect(faultOf(point(6, 0, 0), point(8, 0, 0))).toContain('passes through');
  expect(solid.isLeapBlocked(point(6, 0, 0), point(8, 0, 0))).toBe(true);
});

test.each([polyanya, dop, taStar, traStar, visibilityGraph, contractionHierarchy, hubLabels, hpaStar])(
  '%o goes from under a bridge to its deck by a ramp',
  (algorithm) => {
    const path = NavMesh3D.bake(BRIDGE).createPlanner({ algorithm: algorithm() }).findPath(UNDER, DECK);
    expect(path.status).toBe('complete');
    expect(path.cost).toBeGreaterThan(17);
    expect(path.points.at(-1).y).toBeCloseTo(3, 1);
    expect(new SolidLevel([BRIDGE]).faultOf(path)).toBeUndefined();
  },
);

test('the borders of tiles do not bend a path', () => {
  const [mesh, roll] = [NavMesh3D.bake(geometryOf(ramp(-40, -40, 40, 40, 0, 20))), dice(1)];
  const anywhere = (x = 70 * roll() - 35) => point(x, (x + 40) / 4, 70 * roll() - 35);
  for (let round = 0; round < 200; round++) {
    const [from, to] = [anywhere(), anywhere()];
    const { points, cost } = mesh.findPath(from, to);
    expect(points).toHaveLength(2);
    expect(cost).toBeCloseTo(Math.hypot(to.x - from.x, to.z - from.z), 9);
  }
  // These run along borders, and through the corners of tiles.
  expect(mesh.findPath(point(0, 10, -30), point(0, 10, 30)).points).toHaveLength(2);
  expect(mesh.findPath(point(-20, 5, -20), point(20, 15, 20)).points).toHaveLength(2);
});

test("a path has a point where the slope changes, unless it is asked for 'corners'", () => {
  const mesh = NavMesh3D.bake(BRIDGE);
  const ends = [point(-13, 0, 0), point(13, 0, 0)];
  const { points } = mesh.findPath(...ends);
  for (const x of [-10, -4, 4, 10]) expect(points.some((own) => Math.abs(own.x - x) < 0.5)).toBe(true);
  expect(points.length).toBeLessThan(13);
  expect(mesh.findPath(...ends, { points: 'corners' }).points).toHaveLength(2);
  expect(mesh.findPath(...ends).points).toEqual(points);
});

test('with z up, the answers are the same but turned', () => {
  const turn = ({ x, y, z }) => point(x, 0 - z, y);
  const turned = NavMesh3D.bake({ positions: mapShape(BRIDGE.positions, turn) }, { up: 'z' });
  const path = NavMesh3D.bake(BRIDGE).findPath(UNDER, DECK);
  expect(turned.findPath(turn(UNDER), turn(DECK))).toEqual({ ...path, points: path.points.map(turn) });
  expect(Math.max(...turned.getGeometry().positions.filter((_, at) => at % 3 === 2))).toBeCloseTo(3, 0);
});

test("a point belongs to ground within the agent's height, and within its radius plus a cell", () => {
  const mesh = NavMesh3D.bake(geometryOf(floor(-5, -5, 5, 5)));
  const edge = mesh.nearestPoint(point(9, 0, 0)).x;
  expect(mesh.findPath(UNDER, point(2, 1.7, 0)).points.at(-1)).toEqual(point(2, 0, 0));
  expect(mesh.findPath(UNDER, point(2, 1.9, 0)).reason).toBe('goal-blocked');
  expect(mesh.findCost(UNDER, point(2, 1.9, 0), { snap: 2 })).toBe(2);
  expect(mesh.findCost(UNDER, point(edge + 0.55, 0, 0))).toBe(edge);
  expect(mesh.findPath(point(edge + 0.65, 0, 0), UNDER).reason).toBe('start-blocked');
});

test('within and closest do not take the floor below the goal for the goal', () => {
  const mesh = NavMesh3D.bake(BRIDGE);
  expect(mesh.findPath(UNDER, DECK, { within: 1 }).points.at(-1).y).toBeCloseTo(3, 1);
  const path = mesh.findPath(point(-13, 0, 0), point(0, 3, 1), { fallback: 'closest', maxCost: 5 });
  expect([path.status, path.reason, path.cost]).toEqual(['partial', 'limit', expect.closeTo(5, 3)]);
  const island = NavMesh3D.bake(geometryOf(floor(-9, -9, 9, 9), floor(-2, -2, 2, 2, 3)));
  const closest = island.findPath(point(8, 0, 8), DECK, { fallback: 'closest' });
  expect([closest.status, closest.reason, closest.points.at(-1)]).toEqual(['partial', 'unreachable', UNDER]);
});

test('raycast and moveAlong keep to their floor', () => {
  const mesh = NavMesh3D.bake(BRIDGE);
  expect(mesh.raycast(point(0, 0, -5), point(0, 0, 5))).toBeUndefined();
  expect(mesh.raycast(point(-13, 0, 0), DECK)).toBeUndefined();
  expect(mesh.raycast(point(0, 0, -5), DECK)).toEqual(UNDER);
  expect(mesh.raycast(DECK, point(0, 3, 5)).z).toBeCloseTo(1.5, 0);
  expect(mesh.raycast(point(0, 30, 0), DECK)).toEqual(point(0, 30, 0));
  let player = point(-13, 0, 0);
  for (let step = 0; step < 130; step++)
    player = mesh.moveAlong(player, point(player.x + 0.1, player.y, player.z + (step > 60 ? 0.05 : 0)));
  expect(player).toEqual(point(expect.closeTo(0, 1), expect.closeTo(3, 1), expect.closeTo(1.5, 0)));
  expect(mesh.moveAlong(point(0, 30, 0), DECK)).toEqual(point(0, 30, 0));
});

test('randomPoint picks evenly by area, on all floors', () => {
  const mesh = NavMesh3D.bake(geometryOf(floor(0, 0, 31.2, 11.2), floor(0, 0, 11.2, 11.2, 4)));
  const points = Array.from({ length: 1000 }, (_, seed) => mesh.randomPoint({ seed }));
  expect(points.filter(({ y }) => y === 4).length / 1000).toBeCloseTo(0.25, 1);
  expect(mesh.randomPoint({ seed: 7 })).toEqual(points[7]);
  expect(mesh.randomPoint({ seed: 7, from: point(5, 40, 5) })).toBeUndefined();
});

test('one mesh serves larger radii, and a wall narrows only its own floor', () => {
  const walls = [block(-0.2, -6, 0.2, -1, 0, 3), block(-0.2, 1, 0.2, 6, 0, 3)];
  const mesh = NavMesh3D.bake(geometryOf(floor(-6, -6, 6, 6), ...walls, floor(-6, -6, 6, 6, 3.1)));
  const costFor = (radius, y) => mesh.createPlanner({ unit: { radius } }).findCost(point(-3, y, 0), point(3, y, 0));
  expect([costFor(0.7, 0), costFor(1.05, 0), costFor(2, 3.1)]).toEqual([6, Infinity, 6]);
  expect(mesh.nearestPoint(UNDER, { unit: { radius: 50 } })).toBeUndefined();
  expect(mesh.getGeometry({ unit: { radius: 50 } }).indices).toHaveLength(0);
  expectError(() => costFor(0.3, 0), 'INVALID_ARGUMENT', 'radius', 'at least 0.4');
});

test('a path names the links that it takes, and a link is inactive while an end has no ground', () => {
  const mesh = NavMesh3D.bake(geometryOf(floor(-5, -5, 5, 5), floor(495, -5, 505, 5, 9)));
  const [from, to, exit] = [point(-3, 0, 0), point(503, 9, 0), point(500, 9, 0)];
  const id = mesh.addLink(UNDER, exit, { cost: 2, oneWay: true });
  expect(mesh.findPath(from, to)).toMatchObject({
    cost: 8,
    points: [from, UNDER, exit, to],
    links: [{ index: 1, id }],
  });
  expect(mesh.findPath(to, from).reason).toBe('unreachable');
  const obstacle = mesh.addObstacle(volume(499, -1, 501, 1, 9, 1));
  expect(mesh.connected(from, to)).toBe(false);
  mesh.removeObstacle(obstacle);
  expect(mesh.connected(from, to)).toBe(true);
  mesh.removeLink(id);
  expect(mesh.connected(from, to)).toBe(false);
  expectError(() => mesh.removeLink(id), 'INVALID_ARGUMENT', 'id');
});

test('a ladder between two points above each other costs its height', () => {
  const mesh = NavMesh3D.bake(BRIDGE);
  const id = mesh.addLink(UNDER, DECK);
  const path = mesh.findPath(UNDER, DECK);
  expect(path).toMatchObject({
    cost: 3,
    points: [UNDER, point(0, expect.closeTo(3, 1), 0)],
    links: [{ index: 0, id }],
  });
  expect(mesh.findPath(DECK, UNDER).links).toEqual([{ index: 0, id }]);
  expect(mesh.firstStep(UNDER, DECK)).toEqual(path.points[1]);
});

test.each(seedsFor(12))('sliced search %i gives the path on the mesh as it is when the search ends', (seed) => {
  const world = new LevelWorld(seed);
  const algorithm = [polyanya, dop, taStar, traStar, visibilityGraph][seed % 5]();
  const planners = [world.mesh, world.mesh.createPlanner({ algorithm, unit: { radius: 0.6 } })];
  let unfinished = 0;
  for (let round = 0; round < 6; round++) {
    const ends = [world.onGround(), world.onGround(), { fallback: 'closest', snap: 3 }];
    const tasks = planners.map((planner) => planner.startSearch(...ends));
    const early = tasks.map((task) => task.step({ work: 1 }));
    world.change();
    for (const [index, task] of tasks.entries()) {
      if (early[index]) continue;
      const [path, expected] = [finish(task, 3), planners[index].findPath(...ends)];
      expect([path.cost, path.points]).toEqual([expected.cost, expected.points]);
      unfinished++;
    }
  }
  expect(unfinished).toBeGreaterThan(0);
  world.mesh.dispose();
});
