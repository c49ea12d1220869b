import { describe, expect, test } from 'vitest';
import {
  contractionHierarchy,
  dop,
  hpaStar,
  hubLabels,
  NavMesh,
  polyanya,
  taStar,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { findChannel } from 'wayfast/inspect';
import { createPool } from 'wayfast/pool';
import { fuzzMeshLinks } from '../fuzz/mesh-links.js';
import { hopsOf, linkedCostsFrom } from '../oracles/linked-plane.js';
import { gap } from '../oracles/plane-model.js';
import { LinkedWorld } from '../support/linked-worlds.js';
import { at, box, dice } from '../support/planes.js';
import { seedsFor } from '../support/seeds.js';

const twoRooms = () => NavMesh.fromOutline({ outline: box(0, 0, 20, 10), obstacles: [box(9, -1, 11, 11)] });
const codeOf = (code, message = /./) => expect.objectContaining({ code, message: expect.stringMatching(message) });

function pillars(count) {
  const roll = dice(1);
  const obstacles = Array.from({ length: count * count }, (_, index) => {
    const [x, y] = [10 * (index % count) + 2 + 3 * roll(), 10 * Math.floor(index / count) + 2 + 3 * roll()];
    return box(x, y, x + 3, y + 3);
  });
  return NavMesh.fromOutline({ outline: box(0, 0, 10 * count, 10 * count), obstacles });
}

test('paths with links agree with a visibility graph, whatever is asked and edited', () => {
  for (const seed of seedsFor(150)) {
    try {
      fuzzMeshLinks(seed);
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${cause.message}`, { cause });
    }
  }
});

test.each([
  { ground: 'without costs', areas: 0, error: 1e-9 },
  { ground: 'with costs', areas: 5, error: 0.005 },
])('$ground, links between vertices give the best chain of walks and links', ({ areas, error }) => {
  for (const seed of seedsFor(150)) {
    const world = new LinkedWorld(seed, 0);
    const { mesh, roll, there, back } = world;
    for (let count = 0; count < areas; count++) world.paint();
    const plain = NavMesh.load(mesh.save());
    const corners = mesh.getPolygons().flatMap(({ points }) => points.map(back));
    // A vertex where two areas touch is left out, since an end of a link belongs to only one of them.
    const model = world.model();
    const sidesAt = (point) =>
      model
        .around(point, 1e-5, 720)
        .filter((near, index, ring) => model.isFree(near) && !model.isFree(ring.at(index - 1)));
    const pool = Array.from({ length: 10 }, () => corners[Math.floor(roll() * corners.length)]).filter(
      (point) => sidesAt(point).length < 2,
    );
    const end = () => (roll() < 0.7 && pool[Math.floor(roll() * pool.length)]) || world.anywhere();
    for (let count = 0; count < 6; count++) world.link(end(), end());
    const indexed = (areas ? [] : [contractionHierarchy(), hubLabels()]).map((algorithm) =>
      mesh.createPlanner({ algorithm }),
    );
    for (let trip = 0; trip < 3; trip++) {
      const [from, to] = [end(), end()];
      const walkFrom = (start) => (goal) => plain.findCost(there(start), there(goal));
      const best = linkedCostsFrom(from, hopsOf(world.links), walkFrom)(to);
      const { cost } = world.ask(mesh, from, to);
      for (const planner of indexed) expect(world.ask(planner, from, to).cost, `Seed ${seed}`).toBeCloseTo(cost, 6);
      if (best === Infinity) expect(cost, `Seed ${seed}`).toBe(Infinity);
      else expect(Math.abs(cost - best), `Seed ${seed}`).toBeLessThan(error * best + 1e-4);
    }
    for (const own of [mesh, plain]) own.dispose();
  }
});

describe.each([
  { name: 'polyanya', algorithm: polyanya() },
  { name: 'dop', algorithm: dop() },
  { name: 'contractionHierarchy', algorithm: contractionHierarchy() },
  { name: 'hubLabels', algorithm: hubLabels() },
  { name: 'hpaStar', algorithm: hpaStar({ clusterSize: 2 }) },
])('$name', ({ algorithm }) => {
  test('names the links of a path, and keeps their ends where it goes straight on', () => {
    const mesh = twoRooms();
    const planner = mesh.createPlanner({ algorithm });
    const id = mesh.addLink(at(8, 5), at(12, 5), { oneWay: true });
    planner.refresh();
    expect(planner.findPath(at(1, 5), at(19, 5))).toMatchObject({
      points: [at(1, 5), at(8, 5), at(12, 5), at(19, 5)],
      links: [{ index: 1, id }],
      cost: 18,
    });
    expect(planner.findPath(at(19, 5), at(1, 5)).reason).toBe('unreachable');
    expect(planner.findPath(at(1, 5), at(2, 5))).not.toHaveProperty('links');
    const out = new Float64Array(8);
    expect(planner.writePath(at(1, 5), at(19, 5), out)).toBe(4);
    expect([...out]).toEqual([1, 5, 8, 5, 12, 5, 19, 5]);
  });

  test('repeats no point where links follow each other, or begin and end the path', () => {
    const mesh = twoRooms();
    const ids = [mesh.addLink(at(1, 1), at(12, 5), { cost: 0 }), mesh.addLink(at(19, 9), at(12, 5), { cost: 1 })];
    expect(mesh.createPlanner({ algorithm }).findPath(at(1, 1), at(19, 9))).toMatchObject({
      points: [at(1, 1), at(12, 5), at(19, 9)],
      links: ids.map((id, index) => ({ index, id })),
      cost: 1,
    });
  });
});

test('a unit that stands on an entry as 32-bit floats is told to take the link', () => {
  const mesh = twoRooms();
  const id = mesh.addLink(at(8.1, 5.1), at(12, 5));
  expect(mesh.findPath(at(Math.fround(8.1), Math.fround(5.1)), at(19, 5)).links).toEqual([{ index: 0, id }]);
});

test('the channel goes on where a link lands', () => {
  const mesh = twoRooms();
  mesh.addLink(at(8, 5), at(12, 5));
  const { channel, funnels } = findChannel(mesh, at(1, 1), at(19, 1));
  expect(channel).toHaveLength(2);
  expect(funnels).toEqual([{ left: [at(12, 5)], right: [at(12, 5)] }]);
});

test.each([0, 0.5])('for a radius of %d, a link is inactive while an obstacle covers one of its ends', (radius) => {
  const mesh = twoRooms();
  const planner = mesh.createPlanner({ unit: { radius } });
  mesh.addLink(at(8.9, 5), at(11.1, 5));
  // This one lies wholly in the strip that a round unit cannot enter.
  for (const cover of [box(8.85, 4.9, 8.95, 5.1), box(10, 4, 13, 6)]) {
    expect(planner.connected(at(1, 1), at(19, 1))).toBe(true);
    const id = mesh.addObstacle(cover);
    expect(planner.connected(at(1, 1), at(19, 1))).toBe(false);
    mesh.removeObstacle(id);
  }
  expect(planner.connected(at(1, 1), at(19, 1))).toBe(true);
});

test('a round unit takes a link from the nearest point at which it fits', () => {
  const mesh = twoRooms();
  mesh.addLink(at(9, 5), at(11, 5));
  const { points, cost } = mesh.createPlanner({ unit: { radius: 1 } }).findPath(at(2, 5), at(18, 5));
  expect(gap(points[1], at(8, 5)) + gap(points[2], at(12, 5))).toBeLessThan(1e-6);
  expect(cost).toBeCloseTo(16, 9);
});

test('the end of a link is not moved through a wall', () => {
  const mesh = twoRooms();
  mesh.addObstacle(box(8.5, -1, 8.6, 11));
  mesh.addLink(at(8.8, 5), at(15, 5));
  expect(mesh.createPlanner({ unit: { radius: 1 } }).connected(at(2, 5), at(18, 5))).toBe(false);
});

test('a path that cannot afford a link does not end inside it', () => {
  const mesh = twoRooms();
  mesh.addLink(at(9, 5), at(11, 5), { cost: 10 });
  const path = mesh.findPath(at(1, 5), at(19, 5), { fallback: 'closest', maxCost: 15 });
  expect(path.points).toEqual([at(1, 5), at(9, 5)]);
  expect(path).not.toHaveProperty('links');
});

test.each([40, 600, 2500])('%d cheap links leave paths shortest', (count) => {
  const roll = dice(count);
  const mesh = NavMesh.fromOutline({ outline: box(0, 0, 100, 100) });
  const links = new Map();
  for (let index = 0; index < count; index++) {
    const from = at(5 + 90 * roll(), 5 + 90 * roll());
    const link = { from, to: at(from.x + 10 * roll() - 5, from.y + 10 * roll() - 5), cost: 2 * roll() };
    links.set(mesh.addLink(link.from, link.to, { cost: link.cost }), link);
  }
  const costTo = linkedCostsFrom(at(3, 3), hopsOf(links), (from) => (to) => gap(from, to));
  for (const goal of [at(97, 97), at(50, 3), at(9, 9)])
    expect(mesh.findCost(at(3, 3), goal)).toBeCloseTo(costTo(goal), 9);
});

test('neither a teleport nor thousands of ordinary links add much work to other queries', () => {
  const mesh = pillars(40);
  const roll = dice(2);
  const trips = Array.from({ length: 30 }, () => [0, 1].map(() => at(10 * Math.floor(20 * roll()), 400 * roll())));
  const work = () => trips.reduce((sum, trip) => sum + mesh.findPath(...trip).expanded, 0);
  const plain = work();
  mesh.addLink(at(399, 1), at(399, 399), { cost: 0 });
  expect(work()).toBeLessThan(1.2 * plain);
  for (let count = 0; count < 5000; count++) {
    const from = at(400 * roll(), 400 * roll());
    mesh.addLink(from, at(from.x + 8 * roll() - 4, from.y + 8 * roll() - 4));
  }
  expect(work()).toBeLessThan(2 * plain);
});

test.each([taStar, traStar, visibilityGraph])('%o refuses a mesh with links, or goes stale', (algorithm) => {
  const mesh = twoRooms();
  const planner = mesh.createPlanner({ algorithm: algorithm() });
  const id = mesh.addLink(at(8, 5), at(12, 5));
  expect(() => mesh.createPlanner({ algorithm: algorithm() })).toThrow(codeOf('UNSUPPORTED', /links.*polyanya/));
  planner.refresh();
  expect(planner.stale).toBe(true);
  expect(planner.findPath(at(1, 1), at(19, 1))).toEqual(mesh.findPath(at(1, 1), at(19, 1)));
  mesh.removeLink(id);
  planner.refresh();
  expect(planner.stale).toBe(false);
});

test('a search in slices does not take a link that was removed meanwhile', () => {
  const mesh = pillars(10);
  const id = mesh.addLink(at(30, 30), at(70, 70), { cost: 0 });
  const task = mesh.startSearch(at(1, 1), at(99, 99));
  expect(task.step({ work: 2 })).toBeUndefined();
  mesh.removeLink(id);
  expect(task.step({ work: 1e6 })).toEqual(mesh.findPath(at(1, 1), at(99, 99)));
});

test('a loaded mesh keeps its links and their ids', () => {
  const mesh = twoRooms();
  const bare = mesh.createPlanner().save();
  const id = mesh.addLink(at(8, 5), at(12, 5), { cost: 3, oneWay: true });
  const loaded = NavMesh.load(mesh.save());
  expect(loaded.save()).toEqual(mesh.save());
  expect(loaded.createPlanner().save()).not.toEqual(bare);
  expect(loaded.findPath(at(1, 1), at(19, 1))).toEqual(mesh.findPath(at(1, 1), at(19, 1)));
  expect(loaded.addObstacle(box(0, 0, 0.5, 0.5))).toBeGreaterThan(id);
  loaded.removeLink(id);
  expect(loaded.connected(at(1, 1), at(19, 1))).toBe(false);
});

test('the pool follows links', async () => {
  const mesh = twoRooms();
  const pool = createPool({ workers: 1 });
  const expectSame = async () =>
    expect(await pool.findPath(mesh, at(1, 1), at(19, 1))).toStrictEqual(mesh.findPath(at(1, 1), at(19, 1)));
  try {
    const ids = [];
    for (const y of [8, 2]) {
      ids.push(mesh.addLink(at(8, y), at(12, y)));
      await expectSame();
    }
    for (const id of ids.reverse()) {
      mesh.removeLink(id);
      await expectSame();
    }
  } finally {
    pool.dispose();
  }
});

test.each([
  [[undefined, at(1, 1)], /from/],
  [[at(1, 1), at(Number.NaN, 1)], /to\.x/],
  [[at(1, 1), at(2, 2), { cost: -1 }], /cost/],
  [[at(1, 1), at(2, 2), { cost: Infinity }], /cost/],
  [[at(1, 1), at(2, 2), { oneWay: 1 }], /oneWay/],
  [[at(1, 1), at(2, 2), { oneway: true }], /oneway/],
])('addLink refuses %j', (values, message) => {
  expect(() => twoRooms().addLink(...values)).toThrow(codeOf('INVALID_ARGUMENT', message));
});

test('links and obstacles cannot be removed as each other', () => {
  const mesh = twoRooms();
  const [link, obstacle] = [mesh.addLink(at(1, 1), at(2, 2)), mesh.addObstacle(box(3, 3, 4, 4))];
  expect(() => mesh.removeLink(obstacle)).toThrow(codeOf('INVALID_ARGUMENT', /link/));
  expect(() => mesh.removeObstacle(link)).toThrow(codeOf('INVALID_ARGUMENT', /obstacle/));
});
