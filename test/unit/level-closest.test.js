// `fallback: 'closest'` on a 3D mesh, when a limit cuts the search short.

import { expect, test } from 'vitest';
import { NavMesh3D } from 'wayfast';
import { floor, geometryOf, point, ramp } from '../support/level-shapes.js';
import { LevelWorld } from '../support/level-worlds.js';
import { seedsFor } from '../support/seeds.js';

const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** A ramp leads from the yard's far end up to a deck, which comes back over the yard. */
const mesh = NavMesh3D.bake(
  geometryOf(floor(0, 0, 20, 8), ramp(4, 4, 16, 8, 0, 6), floor(16, 4, 20, 8, 6), floor(0, 0, 20, 4, 6)),
);

test.each([
  ['up', point(2, 0, 6), point(2, 6, 2)],
  ['down', point(2, 6, 2), point(2, 0, 2)],
])("the path %s ends on the goal's floor if it can come near the goal there", (_, from, to) => {
  const path = mesh.findPath(from, to, { fallback: 'closest', maxCost: mesh.findCost(from, to) - 1 });
  expect(path.status).toBe('partial');
  expect(gap(path.points.at(-1), to)).toBeLessThan(1.2);
});

test('more work never ends farther from the goal', () => {
  const [from, to] = [point(2, 0, 6), point(2, 6, 2)];
  const gaps = Array.from({ length: 60 }, (_, at) =>
    gap(mesh.findPath(from, to, { fallback: 'closest', maxWork: at + 1 }).points.at(-1), to),
  );
  expect(gaps.filter((own, at) => own > gaps[at - 1] + 1e-6)).toEqual([]);
  expect(gaps.at(-1)).toBeLessThan(1e-6);
});

test.each(seedsFor(9))(
  'on level %i, no ground within maxCost is much nearer to the goal than the end of the path',
  (seed) => {
    const world = new LevelWorld(seed);
    const oracle = world.oracle();
    for (let round = 0; round < 6; round++) {
      const start = oracle.randomPlace(world.roll);
      const [costTo, to, maxCost] = [oracle.costsFrom(start), world.onGround(), 25 * world.roll()];
      const affordable = Array.from({ length: 60 }, () => oracle.randomPlace(world.roll)).filter(
        (place) => costTo(place) <= maxCost,
      );
      const { points } = world.mesh.findPath(oracle.outward(start), to, { fallback: 'closest', maxCost });
      const least = Math.min(...affordable.map((place) => gap(oracle.outward(place), to)));
      expect(gap(points.at(-1), to)).toBeLessThan(1.1 * least + 0.1);
    }
    world.mesh.dispose();
  },
);
