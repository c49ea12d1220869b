// The inside of a solid is not ground, and the inside of a room is.

import { BackSide, BoxGeometry, Mesh, MeshBasicMaterial, SphereGeometry } from 'three';
import { describe, expect, test } from 'vitest';
import { NavMesh3D } from 'wayfast';
import { readThreeObject } from 'wayfast/formats';
import { finish } from '../contract/expectations.js';
import { block, floor, geometryOf, placed, point, quad } from '../support/level-shapes.js';

const YARD = floor(-9, -9, 9, 9);
const box = (half, y, toY) => block(-half, -half, half, half, y, toY);
const reversed = (shape) =>
  Array.from({ length: shape.length / 3 }, (_, at) => shape.slice(3 * at, 3 * at + 3))
    .toReversed()
    .flat();

/** The faces of a block are its top, its bottom, and its sides at the least x, the greatest z, the greatest x and the least z. */
const without = (shape, ...faces) => shape.filter((_, at) => !faces.includes(Math.floor(at / 18)));

/** Its last corner differs from its first by a rounding error. */
const CONE = Array.from({ length: 12 }, (_, side) => {
  const rim = (at) => [4 * Math.cos((at * Math.PI) / 6), 0, -4 * Math.sin((at * Math.PI) / 6)];
  return [...rim(side), ...rim(side + 1), 0, 9, 0];
}).flat();

/** A wall that faces the least x, with a door. */
const FRONT = [
  quad([-3, 0, -3], [-3, 0, -1], [-3, 3, -1], [-3, 3, -3]),
  quad([-3, 2, -1], [-3, 2, 1], [-3, 3, 1], [-3, 3, -1]),
  quad([-3, 0, 1], [-3, 0, 3], [-3, 3, 3], [-3, 3, 1]),
];

const SOLIDS = {
  'a crate': [box(2, 0, 3)],
  'a crate with no bottom': [without(box(2, 0, 3), 1)],
  'a crate that is sunk into the floor': [box(2, -4, 3)],
  'a cone': [CONE],
  'two crates that overlap': [box(2, 0, 3), block(-0.2, -3, 4, 1, 0, 5)],
  'two crates that share a face': [box(2, 0, 3), block(2, -2, 6, 2, 0, 3)],
  'two crates on top of each other': [box(2, 0, 2.5), box(2, 2.5, 5)],
  'a crate with a fence at its corner': [box(2, 0, 3), quad([2, 0, 2], [6, 0, 2], [6, 3, 2], [2, 3, 2])],
  'a pillar that carries a ceiling': [box(2, 0, 3), reversed(floor(-9, -9, 9, 9, 3))],
  'a pillar through a slab': [box(2, 0, 6), box(8, 2.5, 2.8)],
  'a pillar in a closed room': [box(2, 0, 3), reversed(box(8, 0, 3)), box(8.5, -1, 4)],
};

const ROOMS = {
  'a floor of no thickness': [floor(-3, -3, 3, 3, 3)],
  'a box that faces inwards': [reversed(box(3, 0, 3))],
  'a box that faces both ways': [box(3, 0, 3), reversed(box(3, 0, 3))],
  'a hollow box': [box(3, -0.2, 3), reversed(box(2.8, 0, 2.8))],
  'a roof on thick walls': [
    floor(-3, -3, 3, 3, 3),
    ...[0, 1, 2, 3].map((turn) => placed(block(-3, -3, 3, -2.8, 0, 3), (turn * Math.PI) / 2, point(0, 0, 0))),
  ],
  'a box with an open side': [without(box(3, 0, 3), 2)],
  'a box with a door': [without(box(3, 0, 3), 1, 2), ...FRONT],
  'a hood that hangs': [without(box(3, 2, 4), 1)],
  'a sky box': [box(40, -40, 40)],
};

describe.each([
  [0, point(0, 0, 0)],
  [0.7, point(6.3, -2, 5.9)],
  [2, point(-4e4, 300, 7e4)],
])('on a level that is turned by %d', (angle, by) => {
  const bake = (...shapes) => NavMesh3D.bake(geometryOf(placed(shapes.flat(), angle, by)));
  const at = (x, y, z) => point(...placed([x, y, z], angle, by));

  test.each(Object.entries(SOLIDS))('there is no ground inside %s', (_, shapes) => {
    const mesh = bake(YARD, ...shapes);
    expect([-1.2, 0.8, -6].map((x) => mesh.isWalkable(at(x, 0, 0)))).toEqual([false, false, true]);
  });

  test.each(Object.entries(ROOMS))('there is ground under %s', (_, shapes) => {
    expect(bake(YARD, ...shapes).isWalkable(at(0, 0, 0))).toBe(true);
  });

  test('the upper floor of a building with a door is ground', () => {
    const mesh = bake(
      YARD,
      without(box(3, 0, 3), 0, 1, 2),
      ...FRONT,
      without(box(3, 3, 7), 1),
      floor(-3, -3, 3, 3, 3.5),
    );
    expect([0, 3.5].map((y) => mesh.isWalkable(at(0, y, 0)))).toEqual([true, true]);
  });

  test('no query finds ground in a building that covers whole tiles', () => {
    const mesh = bake(floor(-25, -25, 25, 25), box(22, 0, 30));
    const isInside = ({ x, y, z }) => {
      const own = placed([x - by.x, y - by.y, z - by.z], -angle, point(0, 0, 0));
      return Math.max(Math.abs(own[0]), Math.abs(own[2])) < 22 && own[1] < 29;
    };
    expect(Array.from({ length: 300 }, (_, seed) => mesh.randomPoint({ seed })).filter(isInside)).toEqual([]);
    expect(isInside(mesh.nearestPoint(at(1, 0, 1)))).toBe(false);
    expect(mesh.findPath(at(24, 0, 24), at(15, 0, 0), { snap: 9 }).status).toBe('complete');
    expect(mesh.isWalkable(at(0, 30, 0))).toBe(true);
  });
});

test('a solid may come before its floor, go again, and be added to a loaded mesh', () => {
  const [ground, building] = [geometryOf(floor(-20, -20, 20, 20)), geometryOf(box(15, 0, 4))];
  const expected = NavMesh3D.bake(geometryOf(ground.positions, building.positions)).getGeometry();
  const mesh = NavMesh3D.load(NavMesh3D.bake(building).save());
  mesh.addGeometry(ground);
  expect(mesh.getGeometry()).toEqual(expected);
  mesh.removeGeometry(0);
  expect(mesh.isWalkable(point(0, 0, 0))).toBe(true);
  mesh.addGeometry(building);
  expect(mesh.getGeometry()).toEqual(expected);
});

test('a solid of many triangles is found in slices too', () => {
  const ball = readThreeObject(new Mesh(new SphereGeometry(5, 96, 48)));
  const geometry = geometryOf(
    YARD,
    [...ball.indices].flatMap((vertex) => [...ball.positions.slice(3 * vertex, 3 * vertex + 3)]),
  );
  const mesh = finish(NavMesh3D.startBake(geometry), 1);
  expect([0, 7].map((x) => mesh.isWalkable(point(x, 0, 0)))).toEqual([false, true]);
  expect(Buffer.compare(mesh.save(), NavMesh3D.bake(geometry).save())).toBe(0);
});

test('a pile of 20,000 copies of one roof is baked', () => {
  const roofs = Array(20_000).fill([...floor(0, 0, 0.5, 0.5, 3), ...reversed(floor(0, 0, 0.5, 0.5, 3))]);
  const mesh = NavMesh3D.bake(geometryOf(floor(-0.4, -0.4, 1, 1), floor(-1, -1, 2, 2, 6), roofs.flat()));
  expect(mesh.isWalkable(point(0.3, 0, 0.3))).toBe(true);
});

test('a three.js box that shows its back side is a room', () => {
  const room = new Mesh(new BoxGeometry(8, 4, 8), new MeshBasicMaterial({ side: BackSide }));
  const mesh = NavMesh3D.bake(readThreeObject(room));
  expect([-2, 2].map((y) => mesh.isWalkable(point(0, y, 0)))).toEqual([true, false]);
});
