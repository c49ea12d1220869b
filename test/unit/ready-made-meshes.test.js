// `NavMesh3D.fromGeometry`. The fuzzer covers random seams, T-junctions, repeated faces and spirals.

import { describe, expect, test } from 'vitest';
import { NavMesh3D } from 'wayfast';
import { fuzzReadyMadeMeshes } from '../fuzz/ready-made-meshes.js';
import { expectError } from '../support/expect.js';
import { areaOf } from '../support/level-polygons.js';
import { floor, geometryOf, mapShape, placed, point, quad, ramp, spiral, volume } from '../support/level-shapes.js';

describe.each([0, 0.4, Math.PI / 4])('on a mesh that is turned by %d', (angle) => {
  const move = (shape) => placed(shape, angle, point(3, 1, -7));
  const at = (...coordinates) => point(...move(coordinates));
  const meshOf = (shapes, options) => NavMesh3D.fromGeometry(geometryOf(move(shapes.flat())), options);

  test('a seam is welded only within the tolerance', () => {
    const shapes = [floor(0, 0, 5, 5), floor(5.01, 0, 10, 5)];
    const costWith = (options) => meshOf(shapes, options).findCost(at(1, 0, 1), at(9, 0, 1));
    expect([costWith({ tolerance: 0.02 }), costWith({ tolerance: 0.005 }), costWith()]).toEqual([
      expect.closeTo(8, 6),
      Infinity,
      Infinity,
    ]);
  });

  test('T-junctions are welded, even between faces that are there twice', () => {
    const shapes = [floor(0, 0, 5, 9), floor(5.01, 2, 10, 3), floor(5.01, 5, 10, 7)];
    for (const all of [shapes, [...shapes, ...shapes]]) {
      const mesh = meshOf(all, { tolerance: 0.02 });
      for (const z of [2.5, 6]) expect(mesh.findCost(at(1, 0, z), at(9, 0, z))).toBeCloseTo(8, 6);
      expect(areaOf(mesh.getGeometry())).toBeCloseTo(60, 1);
    }
  });

  test.each([0.3, 0.01, 0.002])('a step whose riser is %d deep is walkable', (depth) => {
    const [low, riser, high] = [floor(-5, 0, 0, 5), ramp(0, 0, depth, 5, 0, 0.3), floor(depth, 0, 5, 5, 0.3)];
    for (const shapes of [
      [low, riser, high],
      [riser, high, low],
      [high, low, riser],
    ])
      expect(meshOf(shapes).findCost(at(-4, 0, 1), at(4, 0.3, 4))).toBeCloseTo(Math.sqrt(73), 4);
  });

  test('a path does not cross the cliff beside a ramp', () => {
    const mesh = meshOf([floor(-3, 0, 0, 6), floor(0, 0, 8, 3), ramp(0, 3, 8, 6, 0, 4)]);
    const [from, to] = [at(4, 0, 0.001), at(4, 2, 5.999)];
    expect(mesh.findCost(from, to)).toBeCloseTo(10, 1);
    expect(mesh.raycast(from, to).y).toBeCloseTo(1, 3);
  });

  test('floors that share only a corner, or that lie above each other, are not joined', () => {
    const mesh = meshOf([floor(0, 0, 4, 4), floor(4, 4, 8, 8), floor(0, 0, 4, 4, 2)]);
    expect([at(6, 0, 6), at(2, 2, 2)].map((goal) => mesh.findPath(at(2, 0, 2), goal).reason)).toEqual([
      'unreachable',
      'unreachable',
    ]);
  });

  test('a deck is reached by its ramp, over a road that is joined to it', () => {
    const ground = [floor(-3, -5, 0, 5), floor(0, -5, 12, -1), floor(0, 1, 12, 5), floor(6, -1, 12, 1)];
    const mesh = meshOf([...ground, ramp(0, -1, 6, 1, 0, 3), floor(6, -1, 12, 1, 3)]);
    expect(mesh.findCost(at(9, 0, -4), at(9, 0, 4))).toBeCloseTo(8, 6);
    expect(mesh.findCost(at(9, 0, 0), at(9, 3, 0))).toBeCloseTo(Math.sqrt(10) + 6 + Math.sqrt(82), 2);
  });

  test('it takes radii, obstacles, areas and links, and can be saved', () => {
    const mesh = meshOf([floor(-9, -2, 9, 2), floor(-9, -2, 9, 2, 3)]);
    const prism = (y) => ({ height: 1, points: volume(-1, -3, 1, 3, y, 1).points.map(({ x, z }) => at(x, y, z)) });
    mesh.addObstacle(prism(0));
    mesh.addArea(prism(3), 2);
    for (const x of [-4, 4]) mesh.addLink(at(x, 0, 0), at(x, 3, 0));
    for (const own of [mesh, NavMesh3D.load(mesh.save())]) {
      const costFor = (radius) => own.createPlanner({ unit: { radius } }).findCost(at(-6, 0, 0), at(6, 0, 0));
      expect([0, 1.9, 2.1].map(costFor)).toEqual([expect.closeTo(20, 3), expect.closeTo(20, 3), Infinity]);
    }
  });
});

test.each([0, 0.3])('ramps that cross side by side at z = %d are not joined', (z) => {
  const mesh = NavMesh3D.fromGeometry(geometryOf(ramp(1, z - 3, 3, z, 0, 2), ramp(1, z, 3, z + 3, 2, 0)));
  expect(mesh.findPath(point(1.5, 0.5, -2), point(1.5, 1.5, 2)).reason).toBe('unreachable');
});

test('a ramp that starts in the middle of a floor is joined to it at its foot', () => {
  const mesh = NavMesh3D.fromGeometry(geometryOf(floor(-9, -9, 9, 9), ramp(-3.1, -1.3, 5, 1.3, 0, 4)));
  expect(mesh.findCost(point(-7, 0, 0), point(5, 4, 0))).toBeCloseTo(12, 6);
  expect(mesh.findCost(point(3, 0, -5), point(3, 0, 5))).toBeCloseTo(10, 6);
  expect(mesh.findCost(point(5, 0, 0), point(5, 4, 0))).toBeGreaterThan(14);
});

test.each([268, 742])("patchwork %i is joined, though a sliver along a T-junction crosses a tile's border", (seed) => {
  fuzzReadyMadeMeshes(seed);
});

test('a spiral with z up keeps its floors apart', () => {
  const positions = mapShape(spiral(1, 5, 5, 2.5), ({ x, y, z }) => point(x, -z, y));
  const mesh = NavMesh3D.fromGeometry({ positions }, { up: 'z' });
  const { cost, points } = mesh.findPath(point(1, 0, 0), point(1, 0, 12.5));
  expect(cost).toBeCloseTo(240 * Math.sin(Math.PI / 24), 2);
  expect(points.every(({ z }, at) => !at || z >= points[at - 1].z - 1e-3)).toBe(true);
});

test('bad input is refused with its cause', () => {
  const [geometry, wall] = [geometryOf(floor(0, 0, 4, 4)), quad([0, 0, 0], [4, 0, 0], [4, 4, 0], [0, 4, 0])];
  expectError(() => NavMesh3D.fromGeometry(geometryOf()), 'INVALID_ARGUMENT', 'no triangles');
  expectError(() => NavMesh3D.fromGeometry(geometryOf(wall)), 'INVALID_ARGUMENT', 'up axis');
  expectError(() => NavMesh3D.fromGeometry(geometry, { tolerance: 3 }), 'INVALID_ARGUMENT', 'tolerance');
  expectError(() => NavMesh3D.fromGeometry(geometry).addGeometry(geometry), 'UNSUPPORTED', 'bake');
});

describe('floors that lie on top of each other', () => {
  const pileOf = (count) =>
    geometryOf(...Array.from({ length: count }, (_, index) => floor(index / count, 0, 20, 20 + index / count)));

  test('make one floor if there are few', () => {
    expect(NavMesh3D.fromGeometry(pileOf(20)).findCost(point(2, 0, 2), point(18, 0, 14))).toBeCloseTo(20, 6);
  });

  test.each([120, 300, 5000])('are refused if there are %i', (count) => {
    expectError(() => NavMesh3D.fromGeometry(pileOf(count)), 'LIMIT_EXCEEDED', 'lie in one place');
  });
});
