// `findCost`, `findCosts` and `writePath`. The contract suite checks their answers on grids, hexes and graphs.

import { describe, expect, test } from 'vitest';
import { dop, Graph, Grid, NavMesh, taStar } from 'wayfast';
import { generators } from '../../build/generators/maps.js';
import { below, seededRandom } from '../../build/random.js';
import { expectSameWithoutPoints } from '../contract/questions.js';
import { costsFrom } from '../oracles/dijkstra.js';
import { GridModel } from '../oracles/grid-model.js';
import { at, expectError, isNear } from '../support/expect.js';
import { runProgram } from '../support/script.js';

const row = () => Grid.fromRows(['....#.']);

test('writePath leaves out the points that do not fit, and counts them all', () => {
  const out = new Int32Array(5).fill(-1);
  expect([row().writePath(at(3, 0), at(0, 0), out), [...out]]).toEqual([4, [3, 0, 2, 0, -1]]);
  expect(row().writePath(at(3, 0), at(0, 0), new Float32Array(0))).toBe(4);
  expect(row().writePath(at(0, 0), at(5, 0), out)).toBe(0);
  const graph = Graph.fromEdges([
    [0, 2, 1],
    [2, 1, 1],
  ]);
  expect([graph.writePath(0, 1, out.subarray(0, 2)), [...out]]).toEqual([3, [0, 2, 2, 0, -1]]);
});

test('writePath refuses an array that would change the coordinates', () => {
  const far = Grid.fromRows(['..'], { origin: at(2 ** 30, 0) });
  const trip = [at(2 ** 30, 0), at(2 ** 30 + 1, 0)];
  expect(far.writePath(...trip, new Int32Array(4))).toBe(2);
  expectError(() => far.writePath(...trip, new Float32Array(4)), 'INVALID_ARGUMENT', 'Float32Array', 'Float64Array');
  const mesh = NavMesh.fromGrid(row());
  expectError(() => mesh.writePath(at(0.5, 0.5), at(1.5, 0.5), new Int32Array(4)), 'INVALID_ARGUMENT', 'Int32Array');
  for (const out of [[], undefined, new Uint8Array(4), { within: 1 }])
    expectError(() => row().writePath(at(0, 0), at(1, 0), out), 'INVALID_ARGUMENT', 'out');
});

test('findCosts takes empty lists, and names a bad point', () => {
  expect([row().findCosts([], [at(0, 0)]), row().findCosts([at(0, 0)], [])]).toEqual([
    new Float64Array(),
    new Float64Array(),
  ]);
  expectError(() => row().findCosts([at(0, 0)], [at(0, 0), at(9, 0)]), 'OUT_OF_BOUNDS', 'to[1]');
  expectError(() => row().findCosts(at(0, 0), []), 'INVALID_ARGUMENT', 'from');
});

describe.each([
  { name: 'the default planner' },
  { name: 'a radius', unit: { radius: 0.3 } },
  { name: 'taStar with a radius', algorithm: taStar(), unit: { radius: 0.3 } },
  { name: 'dop', algorithm: dop() },
  { name: 'costs', kind: 'weighted' },
])('on a mesh with $name', ({ algorithm, unit, kind = 'scattered' }) => {
  test('the three methods agree with findPath', () => {
    for (let seed = 0; seed < 12; seed++) {
      const { rows, costs } = generators[kind]({ width: 20, height: 20, seed, density: 0.3, scale: 5 });
      const planner = NavMesh.fromGrid(Grid.fromRows(rows, { costs })).createPlanner({ algorithm, unit });
      const random = seededRandom(seed);
      // Many of these are on edges and corners, or off the mesh.
      const points = (count) => Array.from({ length: count }, () => at(below(random, 40) / 2, below(random, 40) / 2));
      const [starts, goals] = seed % 2 ? [points(4), points(30)] : [points(30), points(3)];
      const paths = starts.flatMap((from) => goals.map((to) => planner.findPath(from, to)));
      const wrong = [...planner.findCosts(starts, goals).entries()].filter(
        ([index, cost]) => !isNear(cost, paths[index].cost),
      );
      expect(wrong).toEqual([]);
      for (const [index, to] of goals.entries())
        expectSameWithoutPoints(planner, { from: starts[0], goals: to }, paths[index]);
    }
  });
});

test('a million calls of writePath and findCost cause no garbage collection', () => {
  const script = `
    import { getHeapStatistics, GCProfiler } from 'node:v8';
    import { Graph, Grid, HexGrid, NavMesh } from 'wayfast';
    const rows = ['........', '.##.~~..', '....#...', '........'];
    const [plain, terrain] = [{ '.': 1 }, { '.': 1, '~': 2.5 }].map((costs) => Grid.fromRows(rows, { costs }));
    const graph = Graph.fromEdges([[0, 1, 0.5], [1, 2, 0.25], [0, 2, 3]]);
    const [from, to] = [{ x: 0, y: 0 }, { x: 7, y: 2 }];
    const trips = [
      [plain, from, to],
      [terrain, from, [to, { x: 6, y: 3 }], { within: 1.5, avoid: [{ x: 3, y: 1 }], maxCost: 20.5, points: 'corners' }],
      [HexGrid.fromRows(rows, { layout: 'odd-r' }), from, to, { fallback: 'closest' }],
      [graph, 0, 2],
      [NavMesh.fromGrid(plain), { x: 0.5, y: 0.5 }, { x: 7.25, y: 2.5 }],
    ];
    const out = new Float64Array(64);
    const total = new Float64Array(1);
    function play(count) {
      for (let call = 0; call < count; call += 2) {
        const trip = trips[call % trips.length];
        total[0] += trip[0].findCost(trip[1], trip[2], trip[3]) + trip[0].writePath(trip[1], trip[2], out, trip[3]);
      }
    }
    for (let round = 0; round < 300; round++) play(1000);
    gc();
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    for (let round = 0; round < 1000; round++) play(1000);
    const bytes = getHeapStatistics().used_heap_size - before;
    console.log(JSON.stringify({ collections: profiler.stop().statistics.length, bytes, total: total[0] }));`;
  const { collections, bytes, total } = runProgram(script, ['--expose-gc', '--no-concurrent-recompilation']);
  expect([collections, total < Infinity]).toEqual([0, true]);
  expect(bytes).toBeLessThan(200_000);
});

test('findCosts refuses more pairs than it can return', () => {
  const points = Array(10_000).fill(at(0, 0));
  expectError(() => row().findCosts(points, points), 'LIMIT_EXCEEDED', 'at most 67108864');
  // These are not points, so the error shows that the size is checked before anything is read.
  expectError(() => row().findCosts(Array(2 ** 20), Array(65)), 'LIMIT_EXCEEDED', 'at most 67108864');
});

test('near and far goals have their least cost among hundreds of teleports and road cells', () => {
  const random = seededRandom(5);
  const cell = () => at(below(random, 60), below(random, 60));
  const rows = Array.from({ length: 60 }, () =>
    Array.from({ length: 60 }, () => (random() < 0.2 ? '#' : '.')).join(''),
  );
  const costs = { '.': 1, r: 0.25 };
  const maps = [Grid.fromRows(rows, { costs }), new GridModel(rows, { costs })];
  for (let count = 0; count < 200; count++) {
    const [from, to, cost] = [cell(), cell(), below(random, 6)];
    for (const map of maps) count % 4 ? map.setEdge(from, to, cost) : map.set(from, 'r');
  }
  const [grid, model] = maps;
  for (let count = 0; count < 40; count++) {
    const from = cell();
    if (!grid.isWalkable(from)) continue;
    const least = costsFrom(model, model.nodeOf(from));
    for (let reach = 1; reach < 30; reach++) {
      const to = at((from.x + below(random, reach)) % 60, (from.y + below(random, reach)) % 60);
      expect(grid.findCost(from, to)).toBeCloseTo(least[model.nodeOf(to)], 9);
    }
  }
});
