// Polygons, points and units that are at the very edge of what fits.

import { describe, expect, test } from 'vitest';
import {
  contractionHierarchy,
  dop,
  Grid,
  hpaStar,
  hubLabels,
  NavMesh,
  polyanya,
  taStar,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { between, gap } from '../oracles/plane-model.js';
import { expectError } from '../support/expect.js';
import { faultOfPolygon, faultOfRoundedPolygon } from '../support/lattice-polygons.js';
import { at, box, dice, PlaneWorld } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';

const ALGORITHMS = [
  polyanya(),
  dop(),
  taStar(),
  traStar(),
  visibilityGraph(),
  contractionHierarchy(),
  hubLabels(),
  hpaStar({ clusterSize: 2 }),
];
const polygonOf = (...pairs) => pairs.map(([x, y]) => at(x, y));
const asFloat32 = ({ x, y }) => at(Math.fround(x), Math.fround(y));
const legsOf = ({ points }) => points.slice(1).map((to, index) => [points[index], to]);

describe('a polygon', () => {
  const withObstacle = (polygon) => {
    const edited = NavMesh.fromOutline({ outline: box(0, 0, 200, 100) });
    edited.addObstacle(polygon);
    return [edited, NavMesh.fromOutline({ outline: box(0, 0, 200, 100), obstacles: [polygon] })];
  };

  test('that is all spikes covers nothing', () => {
    for (const mesh of withObstacle(polygonOf([72, 48], [24, 24], [120, 24], [168, 24], [24, 24])))
      expect(mesh.findPath(at(60, 10), at(60, 90)).cost).toBe(80);
  });

  test('that doubles back along a side blocks its inside', () => {
    for (const mesh of withObstacle(polygonOf([20, 40], [20, 20], [10, 40], [70, 40])))
      expect([at(17, 35), at(25, 35)].map((point) => mesh.isWalkable(point))).toEqual([false, true]);
  });

  test('with coordinates that are barely above zero acts as if they were zero', () => {
    const tiny = Number.MIN_VALUE;
    const obstacles = [polygonOf([0, tiny], [-0.5, tiny], [-0.5, -1]), polygonOf([1.5, 1.5], [-tiny, 2], [-2, 2])];
    const mesh = NavMesh.fromOutline({ outline: box(-5, -5, 5, 5), obstacles });
    expect(mesh.findPath(at(-0.25, 1), at(0, -1)).points).toEqual([at(-0.25, 1), at(0, 0), at(0, -1)]);
  });

  test('that is as small as a rounding error covers nothing', () => {
    const specks = [polygonOf([0, 0], [0, 0], [1e-22, 2e-16]), polygonOf([-2e-16, 0], [0, 0], [0, 0])];
    const mesh = NavMesh.fromOutline({ outline: box(-5, -5, 5, 5), obstacles: specks });
    expect(mesh.findPath(at(-3, 0), at(3, 0)).cost).toBe(6);
  });

  test('on a small lattice covers what it winds round, as an outline and as an obstacle', () => {
    expect(seedsFor(1500).flatMap((seed) => faultOfPolygon(seed) ?? [])).toEqual([]);
  });

  test('on a small lattice keeps a round unit at its radius', () => {
    expect(seedsFor(600).flatMap((seed) => faultOfRoundedPolygon(seed) ?? [])).toEqual([]);
  });

  test('that repeats one side without end is refused, and the mesh stays whole', () => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 10, 10) });
    const scribble = Array.from({ length: 100_000 }, (_, index) => at(1 + 8 * (index % 2), 5));
    expectError(() => mesh.addObstacle(scribble), 'LIMIT_EXCEEDED', 'on top of each other');
    expect(mesh.findPath(at(5, 1), at(5, 9)).cost).toBe(8);
  });
});

describe.each(ALGORITHMS)('for a round unit, $name', (algorithm) => {
  test('gives legs that raycast finds clear', () => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 10, 10), obstacles: [box(4, -1, 6, 8)] });
    const unit = { radius: 0.75 };
    const planner = mesh.createPlanner({ algorithm, unit });
    const roll = dice(1);
    for (let trip = 0; trip < 30; trip++) {
      const legs = legsOf(planner.findPath(at(1 + 2 * roll(), 1 + 6 * roll()), at(7 + 2 * roll(), 1 + 6 * roll())));
      expect(legs.length).toBeGreaterThan(3);
      expect(legs.filter((leg) => mesh.raycast(...leg, { unit }))).toEqual([]);
    }
  });

  test('finds no way into a gap that is exactly as wide as the unit', () => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 20, 20), obstacles: [box(1, 10, 4, 14)] });
    const unit = { radius: 0.5 };
    const planner = mesh.createPlanner({ algorithm, unit });
    expect(planner.findPath(at(11, 14), at(0.5, 13.5)).reason).toBe('goal-blocked');
    expect(planner.findPath(at(0.5, 13.5), at(11, 14)).reason).toBe('start-blocked');
    expect(mesh.isWalkable(at(0.5, 13.5), { unit })).toBe(false);
    expect(mesh.raycast(at(0.5, 16), at(0.5, 8), { unit })?.y).toBeGreaterThan(13.9);
  });
});

test('all planners, isWalkable and raycast agree where gaps are about as wide as the unit', () => {
  for (const seed of seedsFor(120)) {
    const world = new PlaneWorld(seed, 16);
    const { mesh, roll } = world;
    const width = [1, 1, 2, Math.SQRT2, Math.sqrt(5)][seed % 5];
    const unit = { radius: (width / 2) * [1, 1, 0.999, 0.995, 0.99, 0.985][Math.floor(6 * roll())] };
    const planners = ALGORITHMS.map((algorithm) => mesh.createPlanner({ algorithm, unit }));
    const end = () => world.there(at(Math.floor(41 * roll()) / 2, Math.floor(41 * roll()) / 2));
    for (let trip = 0; trip < 25; trip++) {
      const [from, to] = [end(), end()];
      const paths = planners.map((planner) => planner.findPath(from, to));
      const blocked = !mesh.isWalkable(from, { unit })
        ? 'start-blocked'
        : !mesh.isWalkable(to, { unit }) && 'goal-blocked';
      const reason = blocked || (planners[0].connected(from, to) ? undefined : 'unreachable');
      const name = `Seed ${seed}, trip ${trip}`;
      expect(
        paths.map((path) => path.reason),
        name,
      ).toEqual(planners.map(() => reason));
      expect(
        paths.flatMap(legsOf).filter((leg) => mesh.raycast(...leg, { unit })),
        name,
      ).toEqual([]);
    }
    mesh.dispose();
  }
});

test('a ray for a round unit stops where the unit first touches a wall, and a path can start there', () => {
  for (const seed of seedsFor(60)) {
    const world = new PlaneWorld(seed, 8);
    const unit = { radius: 0.1 + world.roll() };
    const model = world.model(unit.radius);
    const planner = world.mesh.createPlanner({ unit });
    for (let ray = 0; ray < 10; ray++) {
      const [from, to] = [world.point(model), world.point(model)];
      if (!world.model(1.02 * unit.radius).fits(from)) continue;
      const hit = world.mesh.raycast(world.there(from), world.there(to), { unit });
      expect(model.allows([from, hit ? world.back(hit) : to])).toBe(true);
      if (!hit) continue;
      expect(model.clearance(world.back(hit))).toBeLessThan(1.01 * unit.radius);
      expect(planner.findPath(hit, world.there(from)).status).toBe('complete');
    }
  }
});

describe.each([0, 0.4])('a unit of radius %d that stores points as 32-bit floats', (radius) => {
  const unit = { radius };

  function forTrips(count, check) {
    for (const seed of seedsFor(count)) {
      const roll = dice(seed);
      const shift = [0, 0, 1000][seed % 3];
      const place = (x, y) => at(shift + x, y - shift);
      const obstacles = Array.from({ length: 12 }, () => {
        const [x, y] = [20 * roll(), 20 * roll()];
        return [place(x, y), place(x + 1 + 4 * roll(), y + roll()), place(x + 2 * roll(), y + 1 + 4 * roll())];
      });
      const mesh = NavMesh.fromOutline({ outline: box(0, 0, 20, 20).map(({ x, y }) => place(x, y)), obstacles });
      const planners = ALGORITHMS.map((algorithm) => mesh.createPlanner({ algorithm, unit }));
      if (seed % 4 === 0)
        mesh.addArea(
          obstacles[0].map(({ x, y }) => at(x + 3, y + 1)),
          0.5,
        );
      const from = mesh.randomPoint({ seed, unit });
      const to = mesh.randomPoint({ seed: seed + 1000, from, unit });
      for (const planner of planners) check(mesh, planner, from, to);
      mesh.dispose();
    }
  }

  test('can start and end anywhere on a path', () => {
    forTrips(30, (mesh, planner, from, to) => {
      for (const [start, end] of legsOf(planner.findPath(from, to))) {
        for (const point of [start, between(start, end, 0.3)].map(asFloat32)) {
          expect(planner.findPath(point, to).points[0]).toEqual(point);
          expect(planner.findPath(from, point).points.at(-1)).toEqual(point);
          expect(mesh.isWalkable(point, { unit })).toBe(true);
        }
        expect(mesh.raycast(asFloat32(start), asFloat32(end), { unit })).toBe(undefined);
      }
    });
  });

  test('gets to its goal by firstStep', () => {
    forTrips(30, (_, planner, from, to) => {
      let here = asFloat32(from);
      for (let steps = 0; steps < 200; steps++) here = asFloat32(planner.firstStep(here, to));
      expect(gap(here, to)).toBeLessThan(1e-3);
    });
  });
});

test('a ray along a wall is clear when both its ends were rounded into the wall', () => {
  const mesh = NavMesh.fromOutline({ outline: box(0, 0, 20, 20), obstacles: [box(9.1, 10, 12.1, 13)] });
  for (const y of [12, 15]) expect(mesh.raycast(asFloat32(at(9.1, 9)), asFloat32(at(9.1, y)))).toBe(undefined);
  expect(mesh.raycast(at(9.101, 9), at(9.101, 12))).toEqual(at(9.101, 10));
});

describe('on a grid with thin walls and diagonal walls', () => {
  function tilesOf(seed) {
    const roll = dice(seed);
    const cells = Array.from({ length: 64 }, () => Number(roll() < 0.15));
    const grid = Grid.fromCells({ width: 8, height: 8, cells, diagonals: 'never' });
    const cell = (side) => at(Math.floor(side * roll()), Math.floor(side * roll()));
    for (let walls = 0; walls < 10 + (seed % 30); walls++) {
      const one = cell(7);
      const other = roll() < 0.5 ? at(one.x + 1, one.y) : at(one.x, one.y + 1);
      grid.setEdge(one, other, Infinity);
      grid.setEdge(other, one, Infinity);
    }
    const mesh = NavMesh.fromGrid(grid);
    const trips = Array.from({ length: 10 }, () => [cell(8), cell(8)].map(({ x, y }) => at(x + 0.5, y + 0.5)));
    return { grid, mesh, trips: trips.filter(([from]) => mesh.isWalkable(from)) };
  }

  test('a unit that asks again from each point that it is given never gets through a wall', () => {
    for (const seed of seedsFor(90)) {
      const { grid, mesh, trips } = tilesOf(seed);
      const cellOf = ({ x, y }) => at(Math.floor(x), Math.floor(y));
      const closest = (query) => (here, goal) => mesh.findPath(here, goal, { fallback: 'closest', ...query }).points;
      const moves = [
        (here, goal) => closest({})(here, goal).at(-1),
        (here, goal) => closest({ maxCost: 1.5 })(here, goal).at(-1),
        (here, goal) => closest({})(here, goal)[1] ?? here,
        (here, goal) => mesh.raycast(here, goal) ?? goal,
      ];
      for (const [from, goal] of trips) {
        const isJoined = grid.connected(cellOf(from), cellOf(goal));
        for (const move of moves) {
          let [here, walked] = [from, 0];
          for (let steps = 0; steps < 12; steps++) {
            const next = asFloat32(move(here, goal));
            walked += mesh.findPath(here, next).cost;
            here = next;
          }
          if (!isJoined) expect(mesh.connected(here, goal), `Seed ${seed}`).toBe(false);
          expect(walked, `Seed ${seed}`).toBeGreaterThan(mesh.findPath(from, here).cost - 1e-3);
        }
      }
    }
  });

  test('the planners for a round unit find paths of one length, whose legs are clear', () => {
    for (const seed of seedsFor(90)) {
      const { mesh, trips } = tilesOf(seed);
      const unit = { radius: [0.3, 0.45, 0.7][seed % 3] };
      const planners = [polyanya(), taStar()].map((algorithm) => mesh.createPlanner({ algorithm, unit }));
      for (const [from, goal] of trips) {
        const [shortest, path] = planners.map((planner) => planner.findPath(from, at(goal.x, Math.floor(goal.y))));
        expect(path.reason, `Seed ${seed}`).toBe(shortest.reason);
        if (!path.reason) expect(path.cost, `Seed ${seed}`).toBeCloseTo(shortest.cost, 1);
        expect(legsOf(path).filter((leg) => mesh.raycast(...leg, { unit }))).toEqual([]);
      }
    }
  });
});
