import { expect, test } from 'vitest';
import { createDriver, Grid, HexGrid, hybridAStar } from 'wayfast';
import { raceTrack } from '../../build/generators/track.js';
import { finish } from '../contract/expectations.js';
import { faultOfDrive } from '../oracles/vehicles.js';
import { forSeeds } from '../support/crowds.js';
import { expectError } from '../support/expect.js';
import { runsOf } from '../support/seeds.js';
import { walk } from '../support/trips.js';

const CAR = { turningRadius: 4, length: 3, width: 1.5, axle: 1 };
const pose = (x, y, heading) => ({ x, y, heading });
const lot = (width, height, options) => Grid.fromRows(Array(height).fill('.'.repeat(width)), options);

function expectDriven(grid, vehicle, points, from, to) {
  expect(faultOfDrive((cell) => grid.isWalkable(cell), vehicle, points)).toBeUndefined();
  expect([points[0], points.at(-1)]).toMatchObject([from, to]);
}

test('a car drives round a race track, in slices too', () => {
  forSeeds(12, (pick) => {
    const { rows, poseAt } = raceTrack(110, pick.seed, 9);
    const grid = Grid.fromRows(rows);
    const driver = createDriver(grid, { vehicle: CAR, algorithm: hybridAStar() });
    const ends = [poseAt(0), poseAt(0.4 + pick(30) / 100)];
    const path = driver.findPath(...ends);
    expectDriven(grid, CAR, path.points, ...ends);
    expect(finish(driver.startSearch(...ends), 37)).toEqual(path);
  });
});

test('a car backs into a parking bay, which one that cannot reverse fails to do', () => {
  const grid = lot(30, 16);
  grid.fill({ x: 0, y: 10, width: 30, height: 6 }, '#');
  grid.fill({ x: 14, y: 10, width: 3, height: 5 }, '.');
  const ends = [pose(3, 5, 0), pose(15.5, 14, -Math.PI / 2)];
  const vehicle = { ...CAR, reverses: true };
  const { points } = createDriver(grid, { vehicle }).findPath(...ends);
  expectDriven(grid, vehicle, points, ...ends);
  expect(points.at(-1).reverse).toBe(true);
  expect(createDriver(grid, { vehicle: CAR }).findPath(...ends)).toMatchObject({ status: 'none', reason: 'gave-up' });
});

test('a search in slices survives a wall on its start', () => {
  const grid = lot(12, 7);
  const search = createDriver(grid, { vehicle: CAR }).startSearch(pose(2.5, 3.5, 0), pose(8, 3.5, Math.PI));
  expect(search.step({ work: 60 })).toBeUndefined();
  grid.set({ x: 2, y: 3 }, '#');
  expect(finish(search, 100).reason).toBe('start-blocked');
});

test('a slice does not flood the whole map', () => {
  const grid = lot(100, 100);
  grid.fill({ x: 10, y: 0, width: 1, height: 100 }, '#');
  const search = createDriver(grid, { vehicle: CAR }).startSearch(pose(4, 50, 0), pose(50, 50, 0));
  expect(search.step({ work: 100 })).toBeUndefined();
  expect(finish(search, 100).reason).toBe('unreachable');
});

test('the smallest slices grow while edits keep spoiling a search', () => {
  const grid = lot(60, 60);
  grid.fill({ x: 30, y: 0, width: 1, height: 60 }, '#');
  const search = createDriver(grid, { vehicle: CAR }).startSearch(pose(5, 30, 0), pose(55, 30, 0));
  let path;
  for (let frame = 0; frame < 20_000 && !path; frame++) {
    grid.set({ x: 0, y: 0 }, frame % 2 ? '.' : '#');
    path = search.step({ ms: 0 });
  }
  expect(path?.reason).toBe('unreachable');
});

test('any vehicle keeps its radius and touches no wall among obstacles', () => {
  let found = 0;
  forSeeds(80, (pick) => {
    const origin = { x: pick(2) * -40, y: pick(2) * 100 };
    const grid = lot(36, 36, { origin });
    for (let count = pick(14); count > 0; count--)
      grid.fill({ x: origin.x + pick(33), y: origin.y + pick(33), width: 1 + pick(3), height: 1 + pick(3) }, '#');
    const length = 0.5 + pick(30) / 10;
    const vehicle = {
      turningRadius: 0.5 + pick(40) / 10,
      length,
      width: 0.3 + pick(15) / 10,
      axle: (pick(3) * length) / 5,
      reverses: !pick(2),
    };
    const ends = [0, 1].map(() =>
      pose(origin.x + 6 + pick(240) / 10, origin.y + 6 + pick(240) / 10, (pick(16) * Math.PI) / 8),
    );
    const path = createDriver(grid, { vehicle }).findPath(...ends, { maxWork: 20_000 });
    if (path.status === 'none') return;
    found++;
    expectDriven(grid, vehicle, path.points, ...ends);
    expect(path.cost).toBeGreaterThanOrEqual(Math.hypot(ends[0].x - ends[1].x, ends[0].y - ends[1].y) - 1e-9);
  });
  expect(found).toBeGreaterThan(runsOf(15));
});

test('on open ground a turn about is half a circle', () => {
  const path = createDriver(lot(30, 30), { vehicle: CAR }).findPath(pose(10, 10, 0), pose(10, 18, Math.PI));
  expect(path.cost).toBeCloseTo(4 * Math.PI, 6);
});

test('a follower steers round what appears, rejoins its route, and waits at a shut road', () => {
  const grid = lot(90, 20);
  const driver = createDriver(grid, { vehicle: CAR });
  const ends = [pose(3, 10, 0), pose(85, 10, 0)];
  const follower = driver.follow(driver.findPath(...ends));
  grid.fill({ x: 30, y: 8, width: 3, height: 4 }, '#');
  grid.fill({ x: 75, y: 0, width: 1, height: 20 }, '#');
  const points = walk(follower, ends[0]);
  expect(follower.status).toBe('blocked');
  expect(points.at(-1).x).toBeGreaterThan(55);
  expect(points.at(-1).y).toBeCloseTo(10, 6);
  grid.fill({ x: 75, y: 0, width: 1, height: 20 }, '.');
  points.push(...walk(follower, points.at(-1)).slice(1));
  expect(follower.status).toBe('arrived');
  expectDriven(grid, CAR, points, ...ends);
});

test('no path has a reason, and misuse a cause', () => {
  const grid = lot(30, 10);
  grid.fill({ x: 15, y: 0, width: 1, height: 10 }, '#');
  const driver = createDriver(grid, { vehicle: CAR });
  expect(driver.findPath(pose(14, 5, 0), pose(3, 5, 0)).reason).toBe('start-blocked');
  expect(driver.findPath(pose(3, 5, 0), pose(-9, 5, 0)).reason).toBe('goal-blocked');
  expect(driver.findPath(pose(3, 5, 0), pose(20, 5, 0)).reason).toBe('unreachable');
  expectError(() => driver.findPath({ x: 1, y: 1 }, pose(3, 5, 0)), 'INVALID_ARGUMENT', 'from.heading');
  expectError(() => createDriver(grid, { vehicle: { ...CAR, width: 0 } }), 'INVALID_ARGUMENT', 'width');
  expectError(() => createDriver(grid, {}), 'INVALID_ARGUMENT', 'vehicle');
  expectError(() => createDriver(HexGrid.fromRows(['.'], { layout: 'odd-r' }), { vehicle: CAR }), 'UNSUPPORTED');
  expectError(() => grid.createPlanner({ algorithm: hybridAStar() }), 'UNSUPPORTED', 'createDriver');
});
