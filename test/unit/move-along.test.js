import { expect, test } from 'vitest';
import { Grid, NavMesh, NavMesh3D } from 'wayfast';
import { gap } from '../oracles/plane-model.js';
import { geometryOf, randomLevel } from '../support/level-shapes.js';
import { at, box, dice, PlaneWorld } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';

const room = () => NavMesh.fromOutline({ outline: box(0, 0, 10, 10), obstacles: [box(4, 4, 6, 6)] });
const asFloats = ({ x, y }) => at(Math.fround(x), Math.fround(y));

test.each([
  ['arrives where nothing is in the way', at(1, 1), at(2.5, 3), at(2.5, 3)],
  ['stops at a wall that it meets head on', at(1, 5), at(8, 5), at(4, 5)],
  ['slides along a wall', at(1, 1), at(3, -2), at(3, 0)],
  ['stops in a corner', at(1, 2), at(-3, -1), at(0, 0)],
  ['leaves a wall at its end', at(3, 4.5), at(7, 6.5), at(7, 6.5)],
  ['stays where it is off the mesh', at(5, 5), at(8, 5), at(5, 5)],
])('moveAlong %s', (_, from, to, expected) => {
  expect(gap(room().moveAlong(from, to), expected)).toBeLessThan(1e-9);
});

test('a round unit slides at its radius from the wall', () => {
  expect(gap(room().moveAlong(at(1, 1), at(3, -2), { unit: { radius: 0.5 } }), at(3, 0.5))).toBeLessThan(1e-6);
});

test('moveAlong takes no links, and checks its input', () => {
  const mesh = room();
  mesh.addLink(at(4, 5), at(6, 5));
  expect(mesh.moveAlong(at(1, 5), at(8, 5))).toEqual(at(4, 5));
  expect(() => mesh.moveAlong(at(1, 1), at(1, Number.NaN))).toThrow(/to\.y/);
  expect(() => mesh.moveAlong(at(1, 1), at(1, 2), { radius: 1 })).toThrow(/radius/);
});

test('pushing against walls of no thickness never gets through', () => {
  const grid = Grid.fromRows(Array(6).fill('......'));
  for (let index = 0; index < 6; index++) {
    grid.setEdge(at(2, index), at(3, index), Infinity);
    grid.setEdge(at(index, 2), at(index, 3), Infinity);
  }
  const mesh = NavMesh.fromGrid(grid);
  const roll = dice(1);
  let point = at(1, 1);
  for (let step = 0; step < 3000; step++) {
    const to = step % 5 ? at(point.x + 2 * roll() - 0.8, point.y + 2 * roll() - 0.8) : at(3, Math.ceil(point.y));
    point = asFloats(mesh.moveAlong(point, to));
    expect(Math.max(point.x, point.y)).toBeLessThan(3);
  }
});

test('a random walk stays on reachable ground, and ends each step at its full length or where no direction leads closer', () => {
  for (const seed of seedsFor(150)) {
    const world = new PlaneWorld(seed);
    const { mesh, roll, back } = world;
    const unit = { radius: seed % 2 ? 0 : 0.4 };
    const model = world.model(unit.radius);
    const planner = mesh.createPlanner({ unit });
    const start = mesh.randomPoint({ seed, unit });
    for (let step = 0, from = start; from && step < 60; step++) {
      const to = at(from.x + 6 * roll() - 3, from.y + 6 * roll() - 3);
      const end = mesh.moveAlong(from, to, { unit });
      expect(planner.connected(start, end), `Seed ${seed}`).toBe(true);
      expect(planner.findCost(from, end), `Seed ${seed}`).toBeLessThan(2 * gap(from, to) + 1e-3);
      expect(gap(end, to), `Seed ${seed}`).toBeLessThan(gap(from, to) + 1e-3);
      if (model.fits(back(from)) && model.clearance(back(from), back(to)) > 1.02 * unit.radius + 1e-4)
        expect(end).toEqual(to);
      expect(gap(from, end), `Seed ${seed}`).toBeLessThan(gap(from, to) + 1e-6);
      for (const near of model.around(end, 1e-3, 8))
        if (
          gap(from, end) < gap(from, to) - 1e-6 &&
          gap(near, to) < gap(end, to) - 5e-4 &&
          gap(near, mesh.nearestPoint(near, { unit })) === 0
        )
          expect(planner.findCost(end, near), `Seed ${seed}`).toBeGreaterThan(1.001e-3);
      from = end;
    }
    mesh.dispose();
  }
});

test.each([0.1, 1])('on a 3D mesh, a step of %f never moves farther than that as seen from above', (length) => {
  for (const seed of seedsFor(8)) {
    const roll = dice(seed);
    const mesh = NavMesh3D.bake(geometryOf(randomLevel(roll, 10, 14)));
    let [from, angle, longest] = [undefined, 0, 0];
    for (let step = 0; step < 5000; step++) {
      if (step % 250 === 0) from = mesh.randomPoint({ seed: step });
      if (roll() < 0.1) angle = 7 * roll();
      const end = mesh.moveAlong(from, {
        ...from,
        x: from.x + length * Math.cos(angle),
        z: from.z + length * Math.sin(angle),
      });
      longest = Math.max(longest, Math.hypot(end.x - from.x, end.z - from.z));
      from = end;
    }
    expect(longest, `Seed ${seed}`).toBeCloseTo(length, 4);
    mesh.dispose();
  }
});
