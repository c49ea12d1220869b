// An edit of a mesh stays local, and a mesh for a radius can be built in slices.

import { describe, expect, test } from 'vitest';
import { NavMesh, taStar, visibilityGraph } from 'wayfast';
import { finish } from '../contract/expectations.js';
import { gap } from '../oracles/plane-model.js';
import { isNear } from '../support/expect.js';
import { at, box, dice, polygonBy } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';

const circle = (count) =>
  Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    return at(500 + 500 * Math.cos(angle), 500 + 500 * Math.sin(angle));
  });
const posts = (count) => Array.from({ length: count }, (_, index) => box(index, 500, index + 0.5, 500.5));
const SHAPES = [
  { name: 'inside a circle of 4,000 points', shape: { outline: circle(4000) } },
  { name: 'beside a row of 1,000 posts', shape: { outline: box(0, 0, 1000, 1000), obstacles: posts(1000) } },
];

const describePolygons = (mesh, options) => mesh.getPolygons(options).map((polygon) => JSON.stringify(polygon));

test('a clearing in dense clutter gets no extra vertices, which would only slow the searches down', () => {
  const roll = dice(2);
  const obstacles = [];
  for (let x = 0; x < 64; x += 2) {
    for (let y = 0; y < 64; y += 2) {
      const [left, bottom] = [x + 0.25 + roll(), y + 0.25 + roll()];
      if (x < 16 || x >= 32 || y < 16 || y >= 32) obstacles.push(box(left, bottom, left + 0.5, bottom + 0.5));
    }
  }
  const outline = box(0, 0, 64, 64);
  const given = new Set([outline, ...obstacles].flat().map(({ x, y }) => `${x},${y}`));
  const vertices = NavMesh.fromOutline({ outline, obstacles })
    .getPolygons()
    .flatMap(({ points }) => points);
  expect(vertices.filter(({ x, y }) => !given.has(`${x},${y}`))).toEqual([]);
});

describe.each(SHAPES)('$name', ({ shape }) => {
  test('an obstacle replaces only a few sides of polygons, wherever it is', () => {
    const mesh = NavMesh.fromOutline(shape);
    const before = describePolygons(mesh);
    const known = new Set(before);
    for (const y of [502, 510, 600, 800, 995]) {
      const id = mesh.addObstacle(box(500, y, 501, y + 1));
      const replaced = mesh.getPolygons().filter((polygon) => !known.has(JSON.stringify(polygon)));
      expect(replaced.flatMap(({ points }) => points).length).toBeLessThan(300);
      mesh.removeObstacle(id);
    }
    expect(describePolygons(mesh)).toEqual(before);
  });

  test('paths are as short as on the triangles, and do not depend on the order of edits', () => {
    const roll = dice(1);
    const [mesh, other] = [0, 1].map(() => NavMesh.fromOutline(shape));
    const extra = mesh.getPolygons().flatMap(({ points }) => points.filter((point) => gap(point, at(500, 700)) < 190));
    expect(extra.length).toBeGreaterThan(0);
    // Some obstacles have a corner on one of the extra vertices.
    const obstacles = Array.from({ length: 30 }, (_, index) => {
      const { x, y } = index % 3 ? at(250 + 500 * roll(), 250 + 500 * roll()) : extra[index % extra.length];
      return box(x, y, x + 60 * roll(), y + 60 * roll());
    });
    const onTriangles = other.createPlanner({ algorithm: taStar() });
    for (const obstacle of obstacles.slice(10)) mesh.addObstacle(obstacle);
    const ids = obstacles.toReversed().map((obstacle) => other.addObstacle(obstacle));
    for (const id of ids.slice(20)) other.removeObstacle(id);
    expect(describePolygons(other)).toEqual(describePolygons(mesh));
    for (let seed = 0; seed < 20; seed++) {
      const trip = [mesh.randomPoint({ seed }), mesh.randomPoint({ seed: seed + 100 })];
      const path = mesh.findPath(...trip);
      expect(other.findPath(...trip)).toEqual(path);
      expect(isNear(path.cost, onTriangles.findPath(...trip, { maxWork: Infinity }).cost)).toBe(true);
    }
  });
});

test('an ordinary mesh has no vertices but those of its walls', () => {
  const obstacles = Array.from({ length: 900 }, (_, index) => {
    const [x, y] = [10 * (index % 30) + 3, 10 * Math.floor(index / 30) + 3];
    return box(x, y, x + 3, y + 3);
  });
  const polygons = NavMesh.fromOutline({ outline: box(0, 0, 300, 300), obstacles }).getPolygons();
  expect(new Set(polygons.flatMap(({ points }) => points.map(({ x, y }) => `${x} ${y}`))).size).toBe(4 * 901);
});

test('a maze answers as a new one does while its corridors are closed and opened', () => {
  for (const seed of seedsFor(12)) {
    const roll = dice(seed);
    const wallAt = () => {
      const [x, y] = [2 * Math.floor(10 * roll()), 2 * Math.floor(10 * roll())];
      return roll() < 0.5 ? box(x, y, x + 3, y + 1) : box(x, y, x + 1, y + 3);
    };
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 21, 21) });
    const walls = new Map();
    for (let edit = 0; edit < 200; edit++) {
      const [wall, oldest] = [wallAt(), walls.keys().next().value];
      walls.set(mesh.addObstacle(wall), wall);
      if (edit > 90 && walls.delete(oldest)) mesh.removeObstacle(oldest);
      const trips = [0, 1, 2].map(() =>
        [0, 1].map(() => at(1.5 + 2 * Math.floor(10 * roll()), 1.5 + 2 * Math.floor(10 * roll()))),
      );
      const paths = trips.map((trip) => mesh.findPath(...trip));
      if (edit % 10) continue;
      const fresh = NavMesh.fromOutline({ outline: box(0, 0, 21, 21) });
      for (const each of walls.values()) fresh.addObstacle(each);
      expect(paths).toEqual(trips.map((trip) => fresh.findPath(...trip)));
      fresh.dispose();
    }
    mesh.dispose();
  }
});

describe('the mesh for a radius', () => {
  const unit = { radius: 0.3 };
  const make = (seed) => {
    const roll = dice(seed);
    const obstacles = Array.from({ length: 60 }, (_, index) =>
      polygonBy(roll).map(({ x, y }) => at(x + 20 * (index % 4), y + 20 * (index % 3))),
    );
    return NavMesh.fromOutline({ outline: box(0, 0, 80, 60), obstacles });
  };
  const stepsOf = (task) => {
    let steps = 1;
    while (!task.step({ work: 1000 })) steps++;
    return steps;
  };

  test.each([{ work: 300 }, { ms: 0 }])(
    'is the same when it is built in slices of %o, with edits between them',
    (budget) => {
      for (const seed of seedsFor(9)) {
        const [mesh, other] = [make(seed), make(seed)];
        const roll = dice(seed);
        const task = mesh.startPlanner({ unit, algorithm: seed % 2 ? undefined : visibilityGraph() });
        let slices = 0;
        for (let last; !task.step(budget); slices++) {
          if (roll() > 0.02) continue;
          const obstacle = polygonBy(roll);
          if (last && roll() < 0.5) for (const each of [mesh, other]) each.removeObstacle(last);
          last = [mesh, other].map((each) => each.addObstacle(obstacle))[0];
        }
        expect(slices).toBeGreaterThan(50);
        expect(describePolygons(mesh, { unit })).toEqual(describePolygons(other, { unit }));
        for (const each of [mesh, other]) each.dispose();
      }
    },
  );

  test('takes the same number of slices of work, whether or not another planner already has it', () => {
    const mesh = make(1);
    const first = stepsOf(mesh.startPlanner({ unit }));
    const planner = mesh.createPlanner({ unit });
    expect(stepsOf(mesh.startPlanner({ unit }))).toBe(first);
    expect(mesh.startPlanner({ unit }).step({ ms: 0 })).toBeDefined();
    planner.dispose();
  });

  test('is built in slices for a search of taStar that needs it, and a cancelled build leaves the mesh whole', () => {
    const mesh = make(2);
    const planner = mesh.createPlanner({ unit, algorithm: taStar() });
    const from = make(2).randomPoint({ seed: 1, unit });
    const question = [from, at(40, 30), { within: 30 }];
    const [cancelled, task] = [0, 1].map(() => planner.startSearch(...question));
    for (let slice = 0; slice < 40; slice++) expect(cancelled.step({ ms: 0 })).toBeUndefined();
    cancelled.dispose();
    let path;
    while (!path) path = task.step({ ms: 0 });
    expect(path).toEqual(
      finish(
        make(2)
          .createPlanner({ unit })
          .startSearch(...question),
        50,
      ),
    );
  });
});

test('a cheap area far from a path does not make its search larger', () => {
  const obstacles = Array.from({ length: 400 }, (_, index) => {
    const [x, y] = [10 * (index % 20) + 2 + (index % 3), 10 * Math.floor(index / 20) + 2 + (index % 7) / 2];
    return box(x, y, x + 3, y + 3);
  });
  const [expensive, cheap] = [2, 0.1].map((cost) => {
    const mesh = NavMesh.fromOutline({ outline: box(0, 0, 200, 200), obstacles });
    mesh.addArea(box(180, 5, 195, 15), cost);
    return mesh.findPath(at(1, 60), at(120, 199));
  });
  expect(cheap).toEqual(expensive);
});
