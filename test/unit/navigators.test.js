import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aStar, createNavigator, findNearestWalkable, Grid, hpaStar, praStar, thetaStar } from 'wayfast';
import { generators } from '../../build/generators/maps.js';
import { ALGORITHMS, serves } from '../contract/algorithms.js';
import { costAlong, costsFrom } from '../oracles/dijkstra.js';
import { at, expectError } from '../support/expect.js';
import { walk } from '../support/trips.js';
import { applyEdit, check, makeWorld, place, pointAt, WORLDS } from '../support/worlds.js';

const FOLLOWED = ALGORITHMS.filter(
  (row) => (row.meanExcess && !row.isSlow) || /^(the default|cpd|\w+, (clusterSize|k))/.test(row.name),
);
const openGrid = (width, height = width) => Grid.fromRows(Array(height).fill('.'.repeat(width)));

describe.each(FOLLOWED)('a unit that follows $name', (row) => {
  const worlds = WORLDS.filter(({ kind }) => row.kinds.includes(kind));

  test.each(worlds)(
    'takes legal steps on $world while they are edited, and then arrives if it can',
    ({ recipes, edit }) => {
      const trips = fc.array(fc.record({ from: place, to: place, edits: fc.array(edit, { maxLength: 10 }) }), {
        minLength: 3,
        maxLength: 4,
      });
      const property = fc.property(recipes, trips, (recipe, script) => {
        const world = makeWorld(recipe, row.largestSide ?? 90);
        const { map, model, unit } = world;
        if (!serves(row, model)) return;
        const planner = map.createPlanner({ algorithm: row.algorithm, unit });
        const navigator = createNavigator(map, { goal: pointAt(model, 0), planner });
        for (const { from, to, edits } of script) {
          const goal = pointAt(model, to);
          let here = pointAt(model, from);
          navigator.setGoal(goal);
          const path = planner.findPath(here, goal);
          expect(walk(navigator, here)).toEqual(path.points.length ? path.points : [here]);
          for (let move = 0; ; move++) {
            if (move % 2 && edits[move >> 1]) applyEdit(world, edits[move >> 1]);
            if (move === 9) planner.startRefresh().step({ work: 5 });
            const next = navigator.next(here);
            expect(next === undefined ? 0 : costAlong(model, [here, next])).toBeLessThan(Infinity);
            expect(move).toBeLessThan(20 + 4 * model.nodeCount);
            if (next === undefined && move > 2 * edits.length) break;
            here = next ?? here;
          }
          if (model.nodeOf(here) === model.nodeOf(goal))
            expect(navigator.status).toBe(model.canStand(model.nodeOf(here)) ? 'arrived' : 'blocked');
          else
            expect([navigator.status, costsFrom(model, model.nodeOf(here))[model.nodeOf(goal)]]).toEqual([
              'blocked',
              Infinity,
            ]);
        }
        map.dispose();
      });
      check(property, 15);
    },
  );
});

test.each([aStar(), hpaStar(), praStar({ k: 16 })])(
  'with $name, a unit turns at once when a door far ahead is shut',
  (algorithm) => {
    const grid = openGrid(400, 40);
    grid.fill({ x: 10, y: 10, width: 380, height: 20 }, '#');
    const navigator = createNavigator(grid, { goal: at(395, 5), algorithm });
    const here = navigator.next(at(20, 5));
    expect(here.x).toBe(21);
    grid.fill({ x: 350, y: 0, width: 1, height: 10 }, '#');
    const points = walk(navigator, here);
    expect([points[1].x, points.at(-1), navigator.status]).toEqual([20, at(395, 5), 'arrived']);
  },
);

test('a unit keeps to its path when an edit does not cut it, waits where it is told to, and goes on from where it is put', () => {
  const grid = Grid.fromRows(generators.scattered({ width: 150, height: 150, seed: 1, density: 0 }).rows);
  const planner = grid.createPlanner({ algorithm: hpaStar() });
  const { points } = planner.findPath(at(0, 0), at(149, 60));
  const navigator = createNavigator(grid, { goal: at(149, 60), planner });
  expect([navigator.next(at(0, 0)), navigator.next(at(0, 0))]).toEqual([points[1], points[1]]);
  grid.set(at(3, 140), '#');
  expect(walk(navigator, at(0, 0))).toEqual(points);
  expect(walk(navigator, at(149, 62))).toEqual([at(149, 62), at(149, 61), at(149, 60)]);
});

test('a unit arrives though a door beside its way moves an entrance at every move', () => {
  const stuck = [];
  for (const seed of [17, 19, 26, 27]) {
    const grid = Grid.fromRows(generators.scattered({ width: 64, height: 32, seed, density: 0.1 }).rows);
    const [from, goal] = [at(0, 2), at(63, 29)].map((end) => findNearestWalkable(grid, end));
    const planner = grid.createPlanner({ algorithm: hpaStar({ clusterSize: 8, smooth: false }) });
    const { points } = planner.findPath(from, goal);
    const doors = Array.from({ length: 32 }, (_, y) => at(47, y)).filter(
      (door) => grid.isWalkable(door) && points.every(({ x, y }) => Math.hypot(x - door.x, y - door.y) > 2),
    );
    for (const door of doors) {
      const navigator = createNavigator(grid, { goal, planner });
      for (let move = 0, here = from; move < 300 && navigator.status !== 'arrived'; move++) {
        here = navigator.next(here) ?? here;
        grid.set(door, move % 2 ? '.' : '#');
      }
      grid.set(door, '.');
      if (navigator.status === 'moving') stuck.push([seed, door.y]);
    }
  }
  expect(stuck).toEqual([]);
});

test('a unit is blocked until a way opens', () => {
  const grid = Grid.fromRows(['.#.']);
  const navigator = createNavigator(grid, { goal: at(2, 0), algorithm: aStar() });
  expect([navigator.status, navigator.next(at(0, 0)), navigator.status]).toEqual(['moving', undefined, 'blocked']);
  grid.set(at(1, 0), '.');
  expect([navigator.next(at(0, 0)), navigator.status]).toEqual([at(1, 0), 'moving']);
});

test('a navigator refuses misuse, and ends with its planner', () => {
  const grid = openGrid(3);
  const planner = grid.createPlanner();
  const goal = at(2, 2);
  expectError(() => createNavigator(grid, { planner }), 'INVALID_ARGUMENT', 'goal');
  expectError(() => createNavigator(grid, { goal, planner, unit: { size: 2 } }), 'INVALID_ARGUMENT', 'both');
  expectError(() => createNavigator(openGrid(3), { goal, planner }), 'INVALID_ARGUMENT', 'of this map');
  expectError(() => createNavigator(grid, { goal, algorithm: thetaStar() }), 'UNSUPPORTED', 'any-angle');
  const navigator = createNavigator(grid, { goal, planner });
  expectError(() => navigator.next(at(9, 9)), 'OUT_OF_BOUNDS');
  planner.dispose();
  expectError(() => navigator.next(at(0, 0)), 'DISPOSED', 'planner');
});
