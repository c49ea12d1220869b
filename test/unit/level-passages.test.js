// Doors, corridors and planks that are about as wide as the agent, at any place and angle.

import { describe, expect, test } from 'vitest';
import { NavMesh3D } from 'wayfast';
import { SolidLevel } from '../oracles/solid-level.js';
import { block, floor, geometryOf, placed, point, quad, ramp } from '../support/level-shapes.js';
import { dice } from '../support/planes.js';

const YARD = floor(-5, -3, 5, 3);
const wall = (x, z, toX, toZ) => block(x, z, toX, toZ, 0, 4);
const pane = (z, toZ) => quad([0, 0, z], [0, 0, toZ], [0, 3, toZ], [0, 3, z]);

/** Each leads along x, and is twice `half` wide. */
const PASSAGES = {
  'a gap between two panes': (half) => [YARD, pane(-4, -half), pane(half, 4)],
  'a door': (half) => [YARD, wall(0, -4, 0.15, -half), wall(0, half, 0.15, 4), block(0, -half, 0.15, half, 2, 4)],
  'a door beside a wall': (half) => [YARD, wall(0, -4, 0.1, -half), wall(-2, half, 2, 4)],
  'a corridor': (half) => [YARD, wall(-2, -4, 2, -half), wall(-2, half, 2, 4)],
  'a corridor with two bends': (half) => [
    YARD,
    wall(-2, -4, half, -1 - half),
    wall(half, -4, 2, 1 - half),
    wall(-2, half - 1, -half, 4),
    wall(-half, 1 + half, 2, 4),
  ],
  'a corridor that climbs': (half) => [
    floor(-5, -3, -1, 3),
    ramp(-1, -half, 1, half, 0, 1.2),
    floor(1, -3, 5, 3, 1.2),
    wall(-1, -4, 1, -half),
    wall(-1, half, 1, 4),
  ],
  'a plank': (half) => [floor(-5, -3, -2, 3), floor(-2, -half, 2, half), floor(2, -3, 5, 3)],
};

/** Bakes a passage in several places. Most lie across the corner of a tile, and some are square to the cells. */
function crossingsOf(shapes, count, { radius, ...options } = {}) {
  const roll = dice(shapes.flat().length);
  return Array.from({ length: count }, (_, at) => {
    const angle = at % 4 ? 7 * roll() : (at * Math.PI) / 16;
    const by = at % 3 ? point(2 * roll() - 1, 0, 2 * roll() - 1) : point(5 + at / 10, 0, 5);
    const mesh = NavMesh3D.bake(geometryOf(placed(shapes.flat(), angle, by)), options);
    const [from, to] = [-3.5, 3.5].map((x) => point(...placed([x, 0.6, -1.8], angle, by)));
    const { status, points } = mesh.createPlanner({ unit: { radius } }).findPath(from, to);
    mesh.dispose();
    const back = ({ x, z }) => point(...placed([x - by.x, 0, z - by.z], -angle, point(0, 0, 0)));
    return { isOpen: status === 'complete', points: points.map(back) };
  });
}

const openShare = (...given) => crossingsOf(...given).filter(({ isOpen }) => isOpen).length / given[1];

describe.each(Object.entries(PASSAGES))('%s', (_, shapesOf) => {
  test('is open if it is wider than the agent, and closed if it is narrower', () => {
    const shares = [0.5, 0.7, 0.79, 0.85, 0.9, 1, 1.1, 1.3].map((width) => openShare(shapesOf(width / 2), 16));
    expect(shares).toEqual([0, 0, 0, 1, 1, 1, 1, 1]);
  });

  test.each([0.1, 0.15])('is so with a cellSize of %f too', (cellSize) => {
    expect([0.7, 0.9, 1].map((width) => openShare(shapesOf(width / 2), 6, { cellSize }))).toEqual([0, 1, 1]);
  });

  test('lets a larger unit through only if it is about wide enough', () => {
    const shares = [0.9, 1, 1.9].map((width) => openShare(shapesOf(width / 2), 12, { radius: 0.6 }));
    expect(shares).toEqual([0, 0, 1]);
  });
});

test('a path keeps clear of the jambs of a narrow door', () => {
  for (const { points } of crossingsOf(PASSAGES['a gap between two panes'](0.45), 40)) {
    const clearances = points.slice(1).flatMap((to, leg) =>
      Array.from({ length: 101 }, (_, percent) => {
        const [x, z] = ['x', 'z'].map((axis) => to[axis] + ((points[leg][axis] - to[axis]) * percent) / 100);
        return Math.hypot(x, Math.max(0.45 - Math.abs(z), 0));
      }),
    );
    expect(Math.min(...clearances)).toBeGreaterThan(0.2);
  }
});

test('a narrow door does not depend on the order of triangles or of edits', () => {
  const parts = PASSAGES['a door'](0.45).map((shape) => placed(shape, 0.4, point(0.1, 0, 0.3)));
  const edited = NavMesh3D.bake({ positions: [] });
  const plug = edited.addGeometry(geometryOf(wall(-1, -1, 1, 1)));
  for (const part of parts.toReversed()) edited.addGeometry(geometryOf(part));
  edited.removeGeometry(plug);
  expect(edited.getGeometry()).toEqual(NavMesh3D.bake(geometryOf(...parts)).getGeometry());
});

describe('a trench that is deeper than a step', () => {
  const trench = (left, width, depth) =>
    geometryOf(floor(-5, -3, left, 3), floor(left, -3, left + width, 3, -depth), floor(left + width, -3, 5, 3));
  const [from, to] = [point(-3, 0, 0), point(3, 0, 0)];

  test('is never crossed if it is over two cells wide, wherever it lies among the cells', () => {
    for (let left = 0; left < 0.2; left += 0.02) {
      const geometry = trench(left, 0.41, 0.59);
      expect(NavMesh3D.bake(geometry).findPath(from, to).reason).toBe('unreachable');
    }
  });

  test('is a fault to the oracle if a path crosses it and it is clearly over two cells wide', () => {
    const points = [point(-3, -0.35, 0), point(3, -0.35, 0)];
    expect(new SolidLevel([trench(0.03, 0.5, 0.7)]).faultOf({ points })).toMatch(/^It climbs/);
  });

  test('is crossed if it is under one cell wide, however deep it is', () => {
    for (const depth of [0.59, 5]) {
      const geometry = trench(0.03, 0.19, depth);
      const path = NavMesh3D.bake(geometry).findPath(from, to);
      expect([path.status, new SolidLevel([geometry]).faultOf(path)]).toEqual(['complete', undefined]);
    }
  });
});
