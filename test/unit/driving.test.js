// Drivers and followers among thin walls, terrain costs, goals that cannot be reached, and edits.

import { describe, expect, test } from 'vitest';
import { createDriver, Grid } from 'wayfast';
import { finish } from '../contract/expectations.js';
import { costOfDrive, faultOfDrive, firstCrossing } from '../oracles/vehicles.js';
import { forSeeds } from '../support/crowds.js';
import { at } from '../support/expect.js';
import { runsOf } from '../support/seeds.js';
import { walk } from '../support/trips.js';

const CAR = { turningRadius: 4, length: 3, width: 1.5 };
const COSTS = { '.': 1, L: 1000, '=': 0.25, f: 3 };
const pose = (x, y, heading) => ({ x, y, heading });
const lengthOf = (points) => costOfDrive(() => 1, CAR, points);

/** Each box is x, y, width, height and a terrain, by default a wall. */
function lot(width, height, ...boxes) {
  const grid = Grid.fromRows(Array(height).fill('.'.repeat(width)), { costs: COSTS });
  for (const [x, y, across, down, terrain = '#'] of boxes) grid.fill({ x, y, width: across, height: down }, terrain);
  return grid;
}

/** Sets the steps east out of column `x`, and with `bothWays` the steps back. */
function fence(grid, x, rows, { bothWays = true, cost = Infinity } = {}) {
  for (const y of rows) {
    grid.setEdge(at(x, y), at(x + 1, y), cost);
    if (bothWays) grid.setEdge(at(x + 1, y), at(x, y), cost);
  }
}

const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);
const costOn = (grid, points) => costOfDrive((cell) => COSTS[grid.get(cell)], CAR, points);
const rowAtColumn = (points, x) => points.find((point) => point.x >= x).y;

function expectDriven(grid, vehicle, points, to) {
  expect(faultOfDrive((cell) => grid.isWalkable(cell), vehicle, points)).toBeUndefined();
  expect(points.at(-1)).toMatchObject(to);
}

describe('blocked steps', () => {
  const ends = [pose(4, 10, 0), pose(55, 10, 0)];

  test('a thin wall stops a vehicle, which goes through a door only if it fits', () => {
    const grid = lot(60, 30);
    const driver = createDriver(grid, { vehicle: CAR });
    fence(grid, 29, range(0, 30));
    expect(driver.findPath(...ends).reason).toBe('unreachable');
    expect(driver.findPath(pose(30, 10, Math.PI / 2), ends[1]).reason).toBe('start-blocked');
    const open = (y) => [grid.setEdge(at(29, y), at(30, y), undefined), grid.setEdge(at(30, y), at(29, y), undefined)];
    open(20);
    expect(driver.findPath(...ends).reason).toBe('unreachable');
    open(21);
    expect(rowAtColumn(driver.findPath(...ends).points, 30)).toBeCloseTo(21, 0);
  });

  test('a one-way step lets a vehicle through one way only, forwards or backwards', () => {
    const grid = lot(60, 30);
    fence(grid, 29, range(0, 30), { bothWays: false });
    const driver = createDriver(grid, { vehicle: { ...CAR, reverses: true } });
    expect(driver.findPath(pose(55, 10, Math.PI), pose(4, 10, Math.PI)).cost).toBeCloseTo(51, 9);
    expect(driver.findPath(pose(33, 10, 0), pose(27, 10, 0)).cost).toBeCloseTo(6, 9);
    expect(driver.findPath(...ends).reason).toBe('unreachable');
    expect(driver.findPath(pose(33, 10, 0), pose(30.5, 10, 0)).status).toBe('complete');
    expect(driver.findPath(pose(30.5, 10, 0), pose(40, 10, 0)).status).toBe('none');
  });

  test('no part of any vehicle ever takes a blocked step', () => {
    let found = 0;
    forSeeds(90, (pick) => {
      const grid = lot(30, 30);
      const blocked = new Set();
      const keyOf = (from, to) => `${from.x} ${from.y} ${to.x} ${to.y}`;
      for (let count = 0; count < 10; count++) {
        const [x, y, isUpright, ways] = [2 + pick(20), 2 + pick(20), pick(2), pick(3)];
        for (let along = pick(8); along >= 0; along--) {
          const cells = [0, 1].map((over) => (isUpright ? at(x + over, y + along) : at(x + along, y + over)));
          for (const step of [cells, cells.toReversed()].filter((_, way) => ways !== way)) {
            grid.setEdge(...step, Infinity);
            blocked.add(keyOf(...step));
          }
        }
      }
      const vehicle = {
        turningRadius: 1 + pick(3),
        length: 2,
        width: 0.5 + pick(3) / 2,
        axle: pick(2),
        reverses: !pick(2),
      };
      const [from, to] = [0, 1].map(() => pose(3 + pick(240) / 10, 3 + pick(240) / 10, pick(63) / 10));
      const driver = createDriver(grid, { vehicle });
      const path = driver.findPath(from, to, { maxWork: 5000 });
      if (path.status === 'none') return;
      found++;
      expectDriven(grid, vehicle, path.points, to);
      expect(firstCrossing((...step) => blocked.has(keyOf(...step)), vehicle, path.points)).toBe(-1);
      expect(walk(driver.follow(path), from).slice(1)).toEqual(path.points.slice(1));
    });
    expect(found).toBeGreaterThan(runsOf(12));
  });

  test.each([true, false])('a follower steers round a fence that appears (both ways: %s)', (bothWays) => {
    const grid = lot(60, 30);
    const driver = createDriver(grid, { vehicle: CAR });
    const follower = driver.follow(driver.findPath(...ends));
    fence(grid, 29, range(0, 15), { bothWays });
    const points = walk(follower, ends[0]);
    expectDriven(grid, CAR, points, ends[1]);
    expect(rowAtColumn(points, 30)).toBeGreaterThan(15.7);
  });
});

describe('terrain costs', () => {
  const ends = [pose(4, 30, 0), pose(75, 30, 0)];

  test.each([
    ['goes round a pool of lava', [[30, 15, 10, 30, 'L']], 90],
    ['goes round a long, thin strip of lava', [[40, 6, 1, 54, 'L']], 100],
    [
      'passes over a gap in lava that is too narrow for it',
      [
        [40, 6, 3, 54, 'L'],
        [40, 30, 3, 1, '.'],
      ],
      100,
    ],
    [
      'crosses lava where it is thinnest',
      [
        [40, 0, 5, 60, 'L'],
        [41, 4, 4, 8, '.'],
      ],
      1150,
    ],
    ['takes a road beside the straight line', [[0, 22, 80, 4, '=']], 35],
    ['drives to a goal in a wood', [[60, 0, 20, 60, 'f']], 102],
  ])('a vehicle %s', (_, boxes, most) => {
    const grid = lot(80, 60, ...boxes);
    const driver = createDriver(grid, { vehicle: CAR });
    const path = driver.findPath(...ends);
    expectDriven(grid, CAR, path.points, ends[1]);
    expect(costOn(grid, path.points)).toBeLessThan(most);
    expect(path.cost / costOn(grid, path.points)).toBeCloseTo(1, 1);
    expect(path.expanded).toBeLessThan(3000);
    expect(finish(driver.startSearch(...ends), 7)).toEqual(path);
  });

  test("the cost is the length on ground of cost 1, and follows the driver's own costs", () => {
    const grid = lot(80, 60, [30, 15, 10, 30], [0, 59, 1, 1, 'L']);
    const path = createDriver(grid, { vehicle: CAR }).findPath(...ends);
    expect(path.cost).toBeCloseTo(lengthOf(path.points), 1);
    const slow = createDriver(grid, { vehicle: CAR, costs: { '.': 2 } }).findPath(...ends);
    expect(slow.cost).toBeCloseTo(2 * lengthOf(slow.points), 1);
  });

  test('extra costs and priced steps turn a vehicle aside too', () => {
    const [priced, extra] = [lot(80, 60), lot(80, 60)];
    fence(priced, 39, range(20, 60), { cost: 500 });
    for (const y of range(20, 60)) extra.setExtraCost(at(40, y), 500);
    for (const grid of [priced, extra]) {
      const path = createDriver(grid, { vehicle: CAR }).findPath(...ends);
      expect(rowAtColumn(path.points, 40)).toBeLessThan(20.2);
      expect(path.cost).toBeLessThan(85);
    }
  });

  test('a search that runs out of work gives the best path that it has', () => {
    const path = createDriver(lot(80, 60, [30, 15, 10, 30, 'L']), { vehicle: CAR }).findPath(...ends, { maxWork: 3 });
    expect(path).toMatchObject({ status: 'complete', reason: 'limit', expanded: 3 });
  });

  test('a follower steers round lava that appears, and crosses it if it must', () => {
    for (const [top, most] of [
      [20, 90],
      [0, 3100],
    ]) {
      const grid = lot(80, 60);
      const driver = createDriver(grid, { vehicle: CAR });
      const follower = driver.follow(driver.findPath(...ends));
      grid.fill({ x: 40, y: top, width: 3, height: 60 - top }, 'L');
      const points = walk(follower, ends[0]);
      expectDriven(grid, CAR, points, ends[1]);
      expect(costOn(grid, points)).toBeLessThan(most);
    }
  });
});

test('lava that appears during a search in slices, or before its path is followed, is avoided too', () => {
  const ends = [pose(4, 30, 0), pose(75, 30, 0)];
  const grid = lot(80, 60, [60, 25, 2, 10]);
  const driver = createDriver(grid, { vehicle: CAR });
  const early = driver.findPath(...ends);
  let slices = 1;
  for (const trial = driver.startSearch(...ends); !trial.step({ work: 1 }); ) slices++;
  const search = driver.startSearch(...ends);
  expect(search.step({ work: slices - 1 })).toBeUndefined();
  grid.fill({ x: 20, y: 20, width: 3, height: 20 }, 'L');
  expect(finish(search, 50).cost).toBeLessThan(90);
  expect(costOn(grid, walk(driver.follow(early), ends[0]))).toBeLessThan(90);
});

test('followers that share a driver arrive without touching a wall, in a game whose map changes on every frame', () => {
  forSeeds(6, (pick) => {
    const vehicle = { ...CAR, reverses: true };
    const grid = lot(90, 50);
    const driver = createDriver(grid, { vehicle });
    const cars = [8, 25, 42].map((y) => {
      const [here, goal] = [pose(4, y, 0), pose(85, 50 - y, 0)];
      return { here, follower: driver.follow(driver.findPath(here, goal)) };
    });
    const blocks = [];
    for (let frame = 0; frame < 1500 && cars.some(({ follower }) => follower.status !== 'arrived'); frame++) {
      const cell = at(12 + pick(64), pick(50));
      if (cars.every(({ here }) => Math.hypot(here.x - cell.x, here.y - cell.y) > 5)) blocks.push(cell);
      if (blocks.at(-1) === cell) grid.set(cell, '#Lf'[pick(3)]);
      if (blocks.length > 40) grid.set(blocks.shift(), '.');
      for (const car of cars) {
        const next = car.follower.next(car.here) ?? car.here;
        if (next !== car.here) expectDriven(grid, vehicle, [car.here, next], next);
        car.here = next;
      }
    }
    expect(cars.map(({ follower }) => follower.status)).toEqual(['arrived', 'arrived', 'arrived']);
  });
});

describe('goals that cannot be reached', () => {
  const bend = [
    [54, 60, 10, 2, '.'],
    [62, 60, 2, 10, '.'],
    [62, 68, 12, 2, '.'],
  ];

  test.each([
    ['with its back to the edge', [], pose(1.6, 30, 0), 2000],
    ['with its back to a corner', [], pose(3, 3, 0.7), 2000],
    [
      'facing out of a bay',
      [
        [90, 50, 30, 30],
        [90, 63, 25, 3, '.'],
      ],
      pose(110, 64.5, Math.PI),
      3000,
    ],
    [
      'behind a gap that is too narrow',
      [
        [64, 0, 1, 128],
        [64, 60, 1, 1, '.'],
      ],
      pose(110, 64, 0),
      0,
    ],
    ['in a room behind a tight bend', [[54, 0, 74, 128], ...bend, [74, 60, 14, 14, '.']], pose(82, 66, 0), 40_000],
  ])('a goal %s is refused after little work', (_, boxes, goal, most) => {
    const driver = createDriver(lot(128, 128, ...boxes), { vehicle: CAR });
    const path = driver.findPath(pose(20, 64, 0), goal);
    expect([path.status, path.reason === 'limit']).toEqual(['none', false]);
    expect(path.expanded).toBeLessThanOrEqual(most);
  });

  test('a blocked follower does bounded work on each call while the map is edited, and goes on when it can', () => {
    const grid = lot(128, 128);
    const driver = createDriver(grid, { vehicle: CAR });
    const goal = pose(110, 61, 0);
    const follower = driver.follow(driver.findPath(pose(40, 61, 0), goal));
    grid.fill({ x: 54, y: 0, width: 20, height: 128 }, '#');
    for (const [x, y, width, height] of bend) grid.fill({ x, y, width, height }, '.');
    let here = pose(40, 61, 0);
    const statuses = [];
    for (let frame = 0; frame < 400 && statuses.at(-20) !== 'blocked'; frame++) {
      const before = follower.expanded;
      grid.set(at(0, 0), frame % 2 ? '.' : '#');
      here = follower.next(here) ?? here;
      statuses.push(follower.status);
      expect(follower.expanded - before).toBeLessThanOrEqual(2048);
    }
    expect(statuses.slice(-20)).toEqual(Array(20).fill('blocked'));
    grid.fill({ x: 54, y: 58, width: 20, height: 6 }, '.');
    expect(walk(follower, here).at(-1)).toMatchObject(goal);
  });

  test('a follower at a shut road searches nothing, and sets off when another road opens', () => {
    const grid = lot(200, 200);
    const driver = createDriver(grid, { vehicle: CAR });
    const goal = pose(190, 20, 0);
    const follower = driver.follow(driver.findPath(pose(10, 20, 0), goal));
    grid.fill({ x: 40, y: 0, width: 1, height: 200 }, '#');
    const here = walk(follower, pose(10, 20, 0)).at(-1);
    expect([follower.status, follower.expanded]).toEqual(['blocked', 0]);
    grid.fill({ x: 40, y: 180, width: 1, height: 8 }, '.');
    expectDriven(grid, CAR, walk(follower, here), goal);
  });
});

test('a follower whose route is closed on a ring track takes the shorter way to its goal', () => {
  const vehicle = { ...CAR, reverses: true };
  const grid = lot(70, 50, [14, 14, 42, 22]);
  const driver = createDriver(grid, { vehicle });
  const [from, goal] = [pose(20, 7, 0), pose(45, 43, Math.PI)];
  const follower = driver.follow(driver.findPath(from, goal));
  grid.fill({ x: 34, y: 0, width: 1, height: 14 }, '#');
  const points = walk(follower, from);
  expectDriven(grid, vehicle, points, goal);
  expect(Math.max(...points.map(({ x }) => x))).toBeLessThan(56);
  expect(lengthOf(points)).toBeLessThan(1.1 * driver.findPath(from, goal).cost);
});

test("a driver's path does not depend on earlier queries, the order of edits or slicing", () => {
  forSeeds(24, (pick) => {
    const boxes = range(0, 12).map((index) => [3 * index + 2, pick(30), 3, 1 + pick(8), '#Lf='[pick(4)]]);
    const [from, to, other] = [0, 1, 2].map(() => pose(3 + pick(34), 3 + pick(34), pick(6)));
    const query = { maxWork: 3000 };
    const fresh = createDriver(lot(40, 40, ...boxes), { vehicle: CAR }).findPath(from, to, query);
    const grid = lot(40, 40);
    const driver = createDriver(grid, { vehicle: CAR });
    fence(grid, 20, range(0, 30));
    driver.findPath(other, to, { maxWork: 300 });
    for (const [x, y, width, height, terrain] of boxes.toReversed()) grid.fill({ x, y, width, height }, terrain);
    for (const y of range(0, 30)) for (const x of [20, 21]) grid.setEdge(at(x, y), at(41 - x, y), undefined);
    expect(driver.findPath(from, to, query)).toEqual(fresh);
    expect(finish(driver.startSearch(from, to, query), 1 + pick(50))).toEqual(fresh);
  });
});
