import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { readGrid, readMesh, readScenarios } from 'wayfast/formats';
import { finish } from '../contract/expectations.js';
import { areaOf, lengthOf } from '../oracles/plane-model.js';
import { hasData, readData } from '../support/data.js';
import { at, box, dice } from '../support/planes.js';

const { NavMesh, Grid, dop, polyanya, taStar, traStar, visibilityGraph, contractionHierarchy, hpaStar, hubLabels } =
  wayfast;
const ALGORITHMS = [
  polyanya(),
  dop(),
  taStar(),
  traStar(),
  visibilityGraph(),
  contractionHierarchy(),
  hubLabels(),
  hpaStar(),
];
const failure = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });
const room = (obstacles = []) => NavMesh.fromOutline({ outline: box(0, 0, 10, 10), obstacles });

const triangulated = Array.from({ length: 16 }, (_, cell) =>
  box(cell % 4, cell >> 2, (cell % 4) + 1, (cell >> 2) + 1),
).flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
]);
const teeth = Array.from({ length: 1500 }, (_, tooth) =>
  box(4 * tooth + 2, tooth % 2 ? 1 : -1, 4 * tooth + 3, tooth % 2 ? 5 : 3),
);
const pieces = (polygons, options) => () => NavMesh.fromPolygons(polygons, options);

/** Each has the number of points of the path, or the reason that there is none, and perhaps its cost. */
const CASES = [
  ['across triangulated squares', pieces(triangulated), at(0.2, 0.5), at(3.8, 2.5), 2],
  [
    'over a seam',
    pieces([box(0, 0, 0.99999, 1), box(1.00001, 0, 2, 1)], { tolerance: 1e-4 }),
    at(0.5, 0.5),
    at(1.5, 0.5),
    2,
  ],
  ['not over a gap', pieces([box(0, 0, 0.99999, 1), box(1.00001, 0, 2, 1)]), at(0.5, 0.5), at(1.5, 0.5), 'unreachable'],
  ['over a T-junction', pieces([box(0, 0, 1, 3), box(1, 1, 2, 2)]), at(0.5, 1.5), at(1.5, 1.5), 2],
  [
    'over a loose T-junction',
    pieces([box(0, 0, 1, 3), box(1.00002, 1, 2, 2)], { tolerance: 1e-4 }),
    at(0.5, 1.5),
    at(1.5, 1.5),
    2,
  ],
  [
    'not through a shared vertex',
    pieces([box(0, 0, 1, 1), box(1, 1, 2, 2)]),
    at(0.5, 0.5),
    at(1.5, 1.5),
    'unreachable',
  ],
  ['from a shared vertex', pieces([box(0, 0, 1, 1), box(1, 1, 2, 2)]), at(1, 1), at(1.5, 1.5), 2],
  [
    'not between obstacles that abut',
    () => room([box(4, 0, 6, 5), box(3, 5, 5, 10)]),
    at(1, 1),
    at(9, 9),
    'unreachable',
  ],
  [
    'not between slanted ones that abut but for rounding',
    () =>
      room([
        [at(0.1, -1), at(9.1, -1), at(7.3, 7.7)],
        [at(0.1 + 7.2 / 3, -1 + 8.7 / 3), at(3, 11), at(2, 11)],
      ]),
    at(1, 8),
    at(9, 8),
    'unreachable',
  ],
  ['to the outer edge', room, at(5, 5), at(10, 3), 2],
  ['to a vertex', room, at(5, 5), at(0, 10), 2],
  ['to where it is', room, at(5, 5), at(5, 5), 1, 0],
  ['not from outside', room, at(-1, 5), at(5, 5), 'start-blocked'],
  ['not to outside', room, at(5, 5), at(10.001, 5), 'goal-blocked'],
  ['out of an alcove', pieces([box(0, 0, 4, 1), box(1, 1, 2, 1.1)]), at(1.5, 1.05), at(1.6, 0.99), 2],
  [
    'along a winding corridor',
    () => NavMesh.fromOutline({ outline: box(0, 0, 6002, 4), obstacles: teeth }),
    at(1, 2),
    at(6001, 2),
    3002,
  ],
  ['round an obstacle that crosses the outline', () => room([box(4, -1, 6, 8)]), at(1, 1), at(9, 1), 4, 17.232],
];

describe.each(ALGORITHMS)('$name goes', (algorithm) => {
  test.each(CASES)('%s', (_, make, from, to, outcome, cost) => {
    const path = make().createPlanner({ algorithm }).findPath(from, to);
    expect(path.reason ?? path.points.length).toBe(outcome);
    if (!path.reason) expect(path.cost).toBeCloseTo(cost ?? lengthOf(path.points), 3);
  });

  test('with a radius through a door that is wider than the unit, and no other', () => {
    const mesh = room([box(4, 0, 5, 4), box(4, 5, 5, 10)]);
    const reasonFor = (radius) =>
      mesh.createPlanner({ algorithm, unit: { radius } }).findPath(at(2, 1), at(8, 9)).reason;
    expect([0.49, 0.5, 0.51, 1, 1.01, 1e9].map(reasonFor)).toEqual([
      undefined,
      ...Array(3).fill('unreachable'),
      ...Array(2).fill('start-blocked'),
    ]);
  });

  test('on after saving and loading, on the same mesh only', () => {
    const saved = room([box(4, -1, 6, 8)])
      .createPlanner({ algorithm })
      .save();
    const mesh = room([box(4, -1, 6, 8)]);
    expect(mesh.createPlanner({ algorithm, saved }).findPath(at(1, 1), at(9, 1)).cost).toBeCloseTo(17.232, 3);
    expect(() => mesh.createPlanner({ algorithm, saved, unit: { radius: 1 } })).toThrow(
      failure('BAD_SAVE', /another map/),
    );
    mesh.addObstacle(box(1, 1, 2, 2));
    expect(() => mesh.createPlanner({ algorithm, saved })).toThrow(failure('BAD_SAVE', /another map/));
  });
});

test('a road beats a hill, and the path refracts where it joins it', () => {
  const mesh = NavMesh.fromPolygons([box(0, 0, 100, 8), box(0, 8, 100, 10)], { costs: [5, 1] });
  const path = mesh.findPath(at(1, 1), at(99, 1));
  expect(path.cost).toBeCloseTo(98 + 14 * Math.sqrt(24), 4);
  expect(() => mesh.createPlanner({ algorithm: polyanya() })).toThrow(failure('UNSUPPORTED', /dop/));
});

test('a welded seam costs what the polygons beside it do', () => {
  const halves = [box(0, 0, 100, 0.99999), box(0, 1.00001, 100, 2)];
  const mesh = NavMesh.fromPolygons(halves, { costs: [5, 5], tolerance: 1e-4 });
  expect(mesh.findPath(at(0, 0.5), at(100, 0.5)).cost).toBeCloseTo(500, 9);
  expect(new Set(mesh.getPolygons().map(({ cost }) => cost))).toEqual(new Set([5]));
});

test('where polygons overlap the last has its cost, even if that is 1', () => {
  const mesh = NavMesh.fromPolygons([box(0, 0, 10, 1), box(2, 0, 6, 1)], { costs: [3, 1] });
  expect(mesh.findPath(at(0, 0.5), at(10, 0.5)).cost).toBeCloseTo(22, 9);
});

test.each([1e4, 1e9, 1e15])('nothing passes between obstacles that abut when one reaches out to %d', (far) => {
  for (let seed = 0; seed < 20; seed++) {
    const roll = dice(seed);
    const [tip, slope] = [at(3 + roll(), 5 + roll()), 0.3 * roll()];
    const wedge = [tip, at(tip.x + far * slope, tip.y - far), at(tip.x - far / 10, tip.y - far)];
    const mesh = room([wedge, [at(tip.x + 2 * slope, tip.y - 2), at(9, 11), at(8, 11)]]);
    expect(mesh.findPath(at(0.1, 9.9), at(9.9, 0.1)).reason).toBe('unreachable');
  }
});

test('an index goes stale with an edit, is built in slices, and is refused past its limit', () => {
  const mesh = room([box(4, -1, 6, 8), box(1, 4, 2, 5)]);
  const planner = mesh.createPlanner({ algorithm: visibilityGraph() });
  mesh.addObstacle(box(7, 4, 8, 5));
  const task = planner.startRefresh();
  expect([planner.stale, task.step({ work: 1 })]).toEqual([true, undefined]);
  expect([task.step({ work: 1e6 }), planner.stale, planner.bytes > 0]).toEqual([true, false, true]);
  expect(() => mesh.createPlanner({ algorithm: traStar(), maxBytes: 10 })).toThrow(
    failure('LIMIT_EXCEEDED', /polyanya/),
  );
});

test('taStar says so when its work runs out before it has a proof', () => {
  const roll = dice(1);
  const obstacles = Array.from({ length: 100 }, (_, index) => {
    const [x, y] = [(index % 10) + roll() / 3, Math.floor(index / 10) + roll() / 3];
    return box(x + 0.2, y + 0.2, x + 0.5, y + 0.5);
  });
  const mesh = room(obstacles);
  const planner = mesh.createPlanner({ algorithm: taStar() });
  const whole = planner.findPath(at(0, 0), at(10, 9), { maxWork: Infinity });
  expect([whole.reason, whole.cost]).toEqual([undefined, expect.closeTo(mesh.findPath(at(0, 0), at(10, 9)).cost, 9)]);
  const early = Array.from({ length: whole.expanded }, (_, maxWork) =>
    planner.findPath(at(0, 0), at(10, 9), { maxWork }),
  );
  expect(new Set(early.map(({ status, reason }) => `${status} ${reason}`))).toContain('complete limit');
  expect(early.every(({ reason, cost }) => reason === 'limit' || cost === whole.cost)).toBe(true);
});

test.each([polyanya(), traStar()])(
  '$name searches from a nook, whichever end that is, whole or in slices',
  (algorithm) => {
    const roll = dice(2);
    const posts = Array.from({ length: 200 }, (_, index) => {
      const [x, y] = [(index % 10) * 0.6 + roll() / 5, Math.floor(index / 10) * 0.5 + roll() / 5];
      return box(x + 0.1, y + 0.1, x + 0.3, y + 0.25);
    });
    const nook = [box(7, 2, 7.2, 8), box(7, 2, 9, 2.2), box(7, 7.8, 9, 8)];
    const mesh = room([...posts, ...nook]);
    const planner = mesh.createPlanner({ algorithm });
    const [outside, inside] = [at(0, 5), at(7.5, 4.5)];
    const [into, outOf] = [planner.findPath(outside, inside), planner.findPath(inside, outside)];
    expect(into.points).toEqual(outOf.points.toReversed());
    expect([into.points[0], into.points.at(-1)]).toEqual([outside, inside]);
    // With a second goal it has to search from the start.
    expect(into.expanded).toBeLessThan(mesh.findPath(outside, [inside, at(7.5, 4.6)]).expanded / 2);
    const task = planner.startSearch(outside, inside);
    let sliced;
    while (!sliced) sliced = task.step({ work: 1 });
    expect(sliced).toEqual(into);
    const stopped = planner.findPath(outside, inside, { maxWork: 20, fallback: 'closest' });
    expect([stopped.status, stopped.points[0]]).toEqual(['partial', outside]);
  },
);

test('the mesh of a grid joins what four moves join, and its exact planners agree from corner to corner', () => {
  for (let seed = 0; seed < 40; seed++) {
    const roll = dice(seed);
    const cells = Array.from({ length: 144 }, () => Number(roll() < 0.1 + seed / 150));
    const grid = Grid.fromCells({ width: 12, height: 12, cells, origin: at(-5, 3), diagonals: 'never' });
    const mesh = NavMesh.fromGrid(grid);
    const others = [taStar(), visibilityGraph()].map((algorithm) => mesh.createPlanner({ algorithm }));
    for (let query = 0; query < 40; query++) {
      const ends = [0, 1].map(() => at(Math.floor(12 * roll()) - 5, Math.floor(12 * roll()) + 3));
      expect(mesh.connected(...ends.map(({ x, y }) => at(x + 0.5, y + 0.5)))).toBe(grid.connected(...ends));
      const { reason, cost } = mesh.findPath(...ends);
      expect(reason).not.toBe('gave-up');
      for (const other of others) expect(other.findPath(...ends).cost).toBeCloseTo(cost, 9);
    }
  }
});

test('random points are even by area', () => {
  const mesh = NavMesh.fromPolygons([box(0, 0, 1, 1), box(2, 0, 5, 1)]);
  const columns = [0, 0, 0, 0, 0];
  for (let seed = 0; seed < 4000; seed++) columns[Math.floor(mesh.randomPoint({ seed }).x)]++;
  expect(columns.map((count) => Math.round(count / 200))).toEqual([5, 0, 5, 5, 5]);
});

test('misuse names its cause and changes nothing', () => {
  const mesh = room();
  const id = mesh.addArea(box(1, 1, 2, 2), 2);
  for (const [action, code, message] of [
    [() => NavMesh.fromOutline({ outline: [at(0, 0), at(1, 1), at(2, 2)] }), 'INVALID_ARGUMENT', /on a line/],
    [() => room([[at(0, 0), at(1, Number.NaN), at(2, 2)]]), 'INVALID_ARGUMENT', /obstacles\[0\]\[1\].y/],
    [() => NavMesh.fromPolygons([box(0, 0, 1, 1)], { costs: [] }), 'INVALID_ARGUMENT', /one for each/],
    [() => NavMesh.fromGrid({}), 'INVALID_ARGUMENT', /a Grid/],
    [() => mesh.addObstacle([at(0, 0), at(1, 1)]), 'INVALID_ARGUMENT', /at least 3/],
    [() => mesh.addArea(box(0, 0, 1, 1), 0), 'INVALID_ARGUMENT', /above 0/],
    [() => mesh.removeObstacle(id), 'INVALID_ARGUMENT', /id of an obstacle/],
    [() => mesh.findPath(at(1e300, 0), at(1, 1)), 'LIMIT_EXCEEDED', /from.x/],
    [() => mesh.findPath(at(0, 0), at(1, 1), { avoid: [at(0, 1)] }), 'UNSUPPORTED', /avoid/],
    [() => mesh.createPlanner({ algorithm: wayfast.jps() }), 'UNSUPPORTED', /navigation mesh/],
    [() => mesh.createPlanner({ unit: { size: 2 } }), 'INVALID_ARGUMENT', /radius/],
    [() => Grid.fromRows(['.']).createPlanner({ algorithm: dop() }), 'UNSUPPORTED', /works with a navigation mesh/],
    [() => wayfast.createFlowField(mesh, { goals: [] }), 'UNSUPPORTED', /navigation mesh/],
  ])
    expect(action).toThrow(failure(code, message));
  const planner = mesh.createPlanner();
  expect(planner.findPath(at(3, 3), at(6, 7)).cost).toBe(5);
  mesh.dispose();
  expect(() => planner.firstStep(at(3, 3), at(6, 7))).toThrow(failure('DISPOSED', /map/));
});

describe('readMesh', () => {
  // Three unit squares in an L, and a fourth that a wall of no thickness parts from the first.
  const VERTICES = '0 0\n1 0\n2 0\n0 1\n1 1\n2 1\n0 2\n1 2\n2 2';
  const FILE = `mesh\n3\n9 4\n${VERTICES}\n1 4 1 2 5 4 0 0 -2 3\n1 4 2 3 6 5 -1 0 0 4\n1 4 4 5 8 7 0 1 4 0\n1 4 5 6 9 8 3 2 0 0\n`;

  test.each(ALGORITHMS)('keeps a wall of no thickness, for $name', (algorithm) => {
    const mesh = readMesh(FILE.replaceAll('\n', ' // note\r\n'));
    expect(mesh.createPlanner({ algorithm }).findPath(at(0.5, 0.5), at(1.5, 0.5)).cost).toBeCloseTo(Math.SQRT2, 9);
    const round = mesh.createPlanner({ algorithm, unit: { radius: 0.25 } }).findPath(at(0.75, 0.5), at(1.25, 0.5));
    expect(round.cost).toBeCloseTo(1 + Math.PI / 4, 1);
  });

  test.each([
    ['', /empty/],
    [FILE.replace('3', '4'), /Line 2: the version/],
    [FILE.replace('2 1\n', '2 one\n'), /Line 9: a vertex's y/],
    [FILE.replace('5 6 9 8', '5 6 10 8'), /Line 16: a vertex/],
    [FILE.replace('-2 3', '-2 4'), /Line 13: .* share no such edge/],
    [FILE.replace('0 0 -2 3', '1 0 -2 3'), /Line 13: .* itself/],
    [FILE.slice(0, -4), /Line 16: the file ends/],
    [`${FILE}7`, /Line 17: expected the end/],
  ])('names what is wrong with file %#', (text, message) => {
    expect(() => readMesh(text)).toThrow(failure('BAD_FILE', message));
  });
});

test('slices do not change how much work is left for plain search after traStar', () => {
  const roll = dice(1);
  const rows = Array.from({ length: 30 }, () => Array.from({ length: 30 }, () => (roll() < 0.2 ? '#' : '.')).join(''));
  const mesh = NavMesh.fromGrid(Grid.fromRows(rows));
  const planner = mesh.createPlanner({ algorithm: traStar() });
  for (let seed = 0; seed < 60; seed++) {
    const ends = [seed, seed + 99].map((own) => mesh.randomPoint({ seed: own }));
    const { cost: maxCost } = mesh.findPath(...ends);
    const query = { maxCost, maxWork: 0.7 * planner.findPath(...ends, { maxCost }).expanded };
    expect(finish(planner.startSearch(...ends, query), 1)).toEqual(planner.findPath(...ends, query));
  }
});

test('wide fans of triangles are merged into convex polygons, the same after edits as afresh', () => {
  const outline = box(0, 0, 301, 3);
  const obstacles = Array.from({ length: 100 }, (_, index) => box(3 * index + 1, 1, 3 * index + 2, 2));
  const edited = NavMesh.fromOutline({ outline, obstacles: obstacles.slice(3) });
  for (const obstacle of obstacles.slice(0, 3)) edited.addObstacle(obstacle);
  edited.removeObstacle(edited.addObstacle(box(70, 0.25, 71, 0.5)));
  const [mended, fresh] = [edited, NavMesh.fromOutline({ outline, obstacles })].map((mesh) => mesh.getPolygons());
  const shapesOf = (polygons) =>
    polygons
      .map(({ points }) =>
        points
          .map(({ x, y }) => `${x},${y}`)
          .sort()
          .join(' '),
      )
      .sort();
  expect(shapesOf(mended)).toEqual(shapesOf(fresh));
  const turns = fresh.flatMap(({ points }) =>
    points.map((point, index) => areaOf([points.at(index - 2), points.at(index - 1), point])),
  );
  expect(turns.filter((turn) => turn < 0)).toEqual([]);
});

describe.skipIf(!hasData)('on the benchmarks', () => {
  test.each(ALGORITHMS)('$name keeps its guarantee on an Iron Harvest level', (algorithm) => {
    const planner = readMesh(readData('meshes/scene_mp_2p_01.mesh')).createPlanner({ algorithm });
    const rows = readScenarios(readData('meshes/scene_mp_2p_01.mesh.scen'));
    const costs = planner.findPaths(rows).costs;
    const excess = rows.reduce((sum, { cost }, row) => sum + (costs[row] / cost - 1 || 0), 0) / rows.length;
    const most = /^(dop|hpaStar|traStar)$/.test(algorithm.name) ? Number.MAX_VALUE : 1e-5;
    expect(rows.filter(({ cost }, row) => costs[row] < cost - 1e-5 || costs[row] > cost + most)).toEqual([]);
    expect([rows.length, excess < 0.03]).toEqual([2000, true]);
  });

  test('both files of the arena give the polygons that its grid gives', () => {
    const meshes = [readMesh(readData('meshes/arena.mesh')), readMesh(readData('meshes/arena-merged.mesh'))];
    const count = NavMesh.fromGrid(readGrid(readData('grids/arena.map'))).getPolygons().length;
    expect(meshes.map((mesh) => mesh.getPolygons().length)).toEqual([count, count]);
  });
});
