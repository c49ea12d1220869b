// An object that goes unused while many others are made and dropped loses its memory to them. It must not show.
// Each test plays one script twice, with and without such a crowd, and compares everything that the script saw.

import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { watchSearch } from 'wayfast/inspect';
import { at, expectError } from '../support/expect.js';

const { Graph, Grid, NavMesh, aStar, createDriver, createFleet, createFlowField, createNavigator } = wayfast;
const SIDE = 24;
const TRIPS = Array.from({ length: 6 }, (_, trip) => [at(0, 4 * trip), at(SIDE - 1, SIDE - 1 - 3 * trip)]);

function makeGrid(costs = { 0: 1, 2: 3 }) {
  const isWall = (x, y) => x % 5 === 3 && x < SIDE - 1 && (y + 2 * x) % 9 > 2;
  const cells = new Uint8Array(SIDE * SIDE).map((_, cell) => isWall(cell % SIDE, Math.floor(cell / SIDE)));
  return Grid.fromCells({ width: SIDE, height: SIDE, cells, costs });
}

const box = (x, y, side) => [at(x, y), at(x + side, y), at(x + side, y + side), at(x, y + side)];

function makeMesh() {
  const obstacles = Array.from({ length: 16 }, (_, index) => box(3 + 5 * (index % 4), 2 + 5.2 * (index >> 2), 2.5));
  return NavMesh.fromOutline({ outline: box(-1, -1, SIDE + 1), obstacles });
}

/** Drops enough tasks to push out whatever is idle, and then writes over the memory that this has freed. */
function crowdOut(map, from = at(0, 0), to = at(1, 1)) {
  for (let count = 0; count < 20_000; count++) map.startSearch(from, to);
  for (let count = 0; count < 50; count++) map.startSearch(from, to).step({ work: 1 });
}

function expectSameWithCrowd(script) {
  const [crowded, alone] = [script(crowdOut), script(() => {})];
  expect(crowded).toEqual(alone);
  return alone;
}

/** Gives the result, and how many steps it took. */
function finish(task, work = 20) {
  for (let slices = 0; slices < 1e5; slices++) {
    const result = task.step({ work });
    if (result !== undefined) return { result, slices };
  }
  throw new Error('The task never ends');
}

const INDEXED = [
  ...['jps', 'jpsPlus', 'rsr', 'blockAStar', 'subgoalHierarchy', 'cpd', 'hpaStar', 'dhpaStar', 'haaStar', 'praStar'],
  ...['shpaStar', 'sectorRegions', 'hierarchicalCpd', 'knnLrtaStar', 'hcdps', 'thetaStar'],
];
const TABLES = ['alt', 'altBest', 'compressedDifferential', 'canonical', 'deadEnd', 'gateway', 'portal'];
const GRID_ALGORITHMS = [
  undefined,
  ...INDEXED.map((name) => wayfast[name]()),
  ...TABLES.map((name) => aStar({ heuristic: wayfast[name]() })),
  wayfast.jpsPlus({ heuristic: wayfast.alt() }),
  wayfast.blockAStar({ anyAngle: true }),
];

/** A line of text for each planner, so that a difference is easy to read. */
function observe(planners, trips = TRIPS) {
  return planners.map((planner, index) => {
    const paths = trips.map((trip) => planner.findPath(...trip));
    const answers = paths.map(({ status, cost, points }) => `${status} ${cost} ${JSON.stringify(points)}`);
    return `planner ${index}, stale: ${planner.stale}, ${answers}`;
  });
}

describe('an idle planner answers as one that was in use', () => {
  const wall = (grid) => grid.set(at(11, 11), 1);
  const opening = (grid) => grid.fill({ x: 8, y: 0, width: 1, height: SIDE }, 0);
  const puddle = (grid) => grid.set(at(11, 11), 2);
  const nothing = () => {};

  test.each([
    ['with no edits', nothing, nothing],
    ['after a wall was set while it was idle', nothing, wall],
    ['after a way was opened while it was idle', nothing, opening],
    ['after a wall was set before it fell idle', wall, nothing],
    ['on a map that has meanwhile got a second cost', nothing, puddle],
    ['on a map that had a second cost for a while', puddle, (grid) => grid.set(at(11, 11), 0)],
  ])('%s', (_, editBefore, editMeanwhile) => {
    expectSameWithCrowd((pause) => {
      const grid = makeGrid();
      const planners = GRID_ALGORITHMS.map((algorithm) => grid.createPlanner({ algorithm }));
      editBefore(grid);
      pause(grid);
      editMeanwhile(grid);
      const seen = [observe(planners)];
      grid.set(at(11, 11), 0);
      seen.push(observe(planners));
      for (const planner of planners) planner.refresh();
      return [...seen, observe(planners)];
    });
  });

  test('with the same work, and the same saved bytes', () => {
    expectSameWithCrowd((pause) => {
      const grid = makeGrid();
      const planners = GRID_ALGORITHMS.map((algorithm) => grid.createPlanner({ algorithm }));
      pause(grid);
      return planners.map((planner) => [planner.save().join(), planner.findPath(...TRIPS[0])]);
    });
  });

  test('for the unit that it was given, though the caller has changed that object since', () => {
    expectSameWithCrowd((pause) => {
      const grid = makeGrid();
      const unit = { size: 1, costs: { 0: 1, 1: 2 } };
      const planners = Array.from({ length: 8 }, () => {
        unit.costs[1]++;
        return grid.createPlanner({ unit });
      });
      const field = createFlowField(grid, { goals: [at(0, 0)], unit });
      Object.assign(unit, { size: 2 }).costs[0] = 9;
      pause(grid);
      return [observe(planners), field.cost(at(20, 20))];
    });
  });

  test('on a graph', () => {
    expectSameWithCrowd((pause) => {
      const edges = Array.from({ length: 120 }, (_, edge) => [edge >> 1, (edge * 7 + 1) % 60, 1 + (edge % 5)]);
      const graph = Graph.fromEdges(edges);
      const algorithms = [undefined, wayfast.cpd(), aStar({ heuristic: wayfast.alt() })];
      const planners = algorithms.map((algorithm) => graph.createPlanner({ algorithm }));
      const field = createFlowField(graph, { goals: [7] });
      pause(graph, 0, 59);
      return [observe(planners, [[0, 59]]), field.cost(31), field.next(31)];
    });
  });

  test.each([
    ['with no edits', () => {}],
    ['after an obstacle was added', (mesh) => mesh.addObstacle(box(11.2, 10.1, 1))],
    ['after an area with a cost was added', (mesh) => mesh.addArea(box(11.2, 10.1, 1), 3)],
  ])('on a mesh, %s', (_, edit) => {
    expectSameWithCrowd((pause) => {
      const mesh = makeMesh();
      const algorithms = [
        undefined,
        ...['polyanya', 'hpaStar', 'taStar', 'traStar', 'visibilityGraph'].map((n) => wayfast[n]()),
      ];
      const planners = [0, 0.4].flatMap((radius) =>
        algorithms.map((algorithm) => mesh.createPlanner({ algorithm, unit: { radius } })),
      );
      pause(mesh);
      edit(mesh);
      return planners.map((planner) => [planner.stale, TRIPS.map((trip) => planner.findPath(...trip))]);
    });
  });
});

test('a task that is taken up again after a long pause gives the same result, at the same step', () => {
  const results = expectSameWithCrowd((pause) => {
    const [grid, mesh] = [makeGrid(), makeMesh()];
    const planner = grid.createPlanner({ algorithm: aStar({ heuristic: wayfast.alt() }), unit: { costs: { 0: 2 } } });
    const driver = createDriver(grid, { vehicle: { turningRadius: 1, length: 0.5, width: 0.4, reverses: true } });
    const agents = TRIPS.map(([from, to]) => ({ from, to }));
    const searches = [
      grid.startSearch(...TRIPS[0]),
      planner.startSearch(...TRIPS[0]),
      mesh.startSearch(...TRIPS[0]),
      wayfast.startAgents(grid, agents),
      driver.startSearch({ x: 1, y: 1, heading: 0 }, { x: 11, y: 20, heading: 0 }),
    ];
    const builds = [
      grid.startPlanner({ algorithm: wayfast.cpd(), unit: { costs: { 0: 3 } } }),
      grid.startPlanner({ algorithm: wayfast.hpaStar() }),
      mesh.startPlanner({ algorithm: wayfast.visibilityGraph() }),
    ];
    for (const task of [...searches, ...builds]) expect(task.step({ work: 2 })).toBeUndefined();
    for (const task of searches) for (let slice = 0; slice < 3; slice++) task.step({ work: 3 });
    pause(grid);
    pause(mesh);
    return [...searches.map((task) => finish(task, 2)), observe(builds.map((task) => finish(task, 500).result))];
  });
  expect(results.slice(0, -1).map(({ result }) => result.status)).toEqual(Array(5).fill('complete'));
});

test('a watched search is found where it was left', () => {
  expectSameWithCrowd((pause) => {
    const grid = makeGrid();
    const planner = grid.createPlanner({ algorithm: aStar() });
    const watches = [1, 30, 1e6].map((work) => {
      const watch = watchSearch(planner, ...TRIPS[0]);
      watch.step({ work });
      return watch;
    });
    pause(grid);
    return watches.map((watch) => [watch.expanded, watch.snapshot(), finish(watch)]);
  });
});

test('idle navigators remember their routes and what they have learnt', () => {
  const names = ['aStar', 'hpaStar', 'rtaStar', 'lrtaStar', 'movingTarget', 'knnLrtaStar', 'hcdps'];
  const walks = expectSameWithCrowd((pause) => {
    const grid = makeGrid();
    const [start, goal] = TRIPS[0];
    const others = [wayfast.dStarLite({ sight: 3 }), wayfast.hpaStar({ clusterSize: 3 })];
    const algorithms = [...names.map((name) => wayfast[name]()), ...others];
    const navigators = algorithms.map((algorithm) => createNavigator(grid, { goal, algorithm }));
    const walks = navigators.map(() => [start]);
    for (let tick = 0; tick < 1500; tick++) {
      if (tick === 12) pause(grid);
      if (tick === 14) grid.set(at(21, 21), 1);
      for (const [index, walk] of walks.entries()) {
        const next = navigators[index].next(walk.at(-1));
        if (next) walk.push(next);
      }
    }
    return walks;
  });
  expect(walks.map((walk) => walk.at(-1))).toEqual(Array(9).fill(TRIPS[0][1]));
});

test('idle fleets, tactics, flow fields and followers go on as they would have', () => {
  expectSameWithCrowd((pause) => {
    const grid = makeGrid();
    const fleets = [wayfast.pibt(), wayfast.whcaStar()].map((algorithm) => createFleet(grid, { algorithm }));
    for (const fleet of fleets) for (const trip of TRIPS) fleet.add(...trip);
    const tactics = wayfast.createTactics(grid);
    const field = createFlowField(grid, { goals: [TRIPS[0][1]] });
    const driver = createDriver(grid, { vehicle: { turningRadius: 1, length: 0.5, width: 0.4, reverses: true } });
    let pose = { x: 1, y: 1, heading: 0 };
    const follower = driver.follow(driver.findPath(pose, { x: 11, y: 20, heading: 0 }));
    let hunters = [at(0, 0), at(0, 20)];
    return Array.from({ length: 40 }, (_, tick) => {
      if (tick === 10) pause(grid);
      if (tick === 10) grid.set(at(21, 12), 1);
      for (const fleet of fleets) fleet.tick();
      hunters = tactics.pursue(hunters, at(22, 10));
      pose = follower.next(pose) ?? pose;
      const units = fleets.map((fleet) => TRIPS.map((_, id) => [fleet.position(id), fleet.status(id)]));
      return [units, hunters, pose, field.cost(at(0, tick % SIDE)).toFixed(9)];
    });
  });
});

test('idle crowds go on as they would have, also in the middle of a search and of an edit', () => {
  expectSameWithCrowd((pause) =>
    [makeGrid(), makeMesh()].map((map) => {
      const crowd = wayfast.createCrowd(map, { searchEffort: 0.05 });
      const ids = TRIPS.map(([from, goal]) => crowd.add(from, { goal }));
      return Array.from({ length: 90 }, (_, update) => {
        if (update % 40 === 5) pause(map);
        if (update === 45 && map instanceof Grid) map.fill({ x: 0, y: 3, width: 3, height: 3 }, 1);
        if (update === 45 && map instanceof NavMesh) map.addObstacle(box(0, 3, 3));
        crowd.update(1 / 30);
        return ids.map((id) => crowd.position(id));
      });
    }),
  );
});

test('a follower that falls idle while it searches for a new route goes on with that search', () => {
  const poses = expectSameWithCrowd((pause) => {
    const grid = Grid.fromCells({ width: 96, height: 96, cells: new Uint8Array(96 * 96) });
    const driver = createDriver(grid, { vehicle: { turningRadius: 3, length: 2, width: 1 } });
    const poses = [{ x: 20, y: 48, heading: 0 }];
    const follower = driver.follow(driver.findPath(poses[0], { x: 80, y: 48, heading: 0 }));
    grid.fill({ x: 40, y: 10, width: 1, height: 76 }, 1);
    for (const y of [10, 85]) grid.fill({ x: 10, y, width: 30, height: 1 }, 1);
    let waits = 0;
    for (let tick = 0; tick < 5000 && follower.status === 'moving'; tick++) {
      if (tick && poses.at(-1).x === poses.at(-2).x && !waits++) pause(grid);
      poses.push(follower.next(poses.at(-1)) ?? poses.at(-1));
    }
    expect(waits).toBeGreaterThan(0);
    return poses;
  });
  expect(poses.at(-1).x).toBe(80);
});

test('dispose reaches idle objects', () => {
  const grid = makeGrid();
  const [planner, other] = [grid.createPlanner({ algorithm: wayfast.jpsPlus() }), grid.createPlanner()];
  const [task, done] = [planner.startSearch(...TRIPS[0]), planner.startSearch(...TRIPS[0])];
  const [fleet, otherFleet] = [createFleet(grid), createFleet(grid)];
  const field = createFlowField(grid, { goals: [at(0, 0)] });
  finish(done);
  crowdOut(grid);
  planner.dispose();
  fleet.dispose();
  for (const ended of [task, done]) expectError(() => ended.step({ work: 1 }), 'DISPOSED', 'planner');
  expectError(() => fleet.tick(), 'DISPOSED', 'fleet');
  grid.dispose();
  for (const use of [() => other.stale, () => otherFleet.tick(), () => field.next(at(1, 1))])
    expectError(use, 'DISPOSED', 'map');
});
