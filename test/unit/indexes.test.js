import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { readGrid, readScenarios } from 'wayfast/formats';
import { generators } from '../../build/generators/maps.js';
import { finish } from '../contract/expectations.js';
import { costsFrom } from '../oracles/dijkstra.js';
import { GridModel } from '../oracles/grid-model.js';
import { hasData, readData, sampleOf } from '../support/data.js';
import { at, expectError } from '../support/expect.js';
import { SAVES } from '../support/saves.js';

const { alt, aStar, cpd, Grid, jpsPlus, subgoalHierarchy } = wayfast;
const field = () => Grid.fromRows(generators.scattered({ width: 30, height: 30, seed: 1, density: 0.1 }).rows);

test.each(SAVES)('$name is the same built in slices as at once', ({ make, algorithm }) => {
  const { map } = make();
  const sliced = finish(map.startPlanner({ algorithm }), 1);
  expect(sliced.save()).toEqual(map.createPlanner({ algorithm }).save());
  expect(sliced.bytes).toBeGreaterThan(0);
});

test('a stale planner answers by search during its refresh, and by its index after', () => {
  const grid = Grid.fromRows(Array(12).fill('.'.repeat(12)));
  const planner = grid.createPlanner({ algorithm: cpd() });
  grid.fill({ x: 5, y: 0, width: 1, height: 11 }, '#');
  const { cost } = grid.findPath(at(0, 0), at(11, 0));
  const task = planner.startRefresh();
  expect(task.step({ work: 200 })).toBeUndefined();
  expect([planner.stale, planner.findPath(at(0, 0), at(11, 0)).cost]).toEqual([true, cost]);
  expectError(() => planner.save(), 'INVALID_ARGUMENT', 'refresh');
  finish(task, 200);
  expect([planner.stale, planner.findPath(at(0, 0), at(11, 0))]).toMatchObject([false, { cost, expanded: 0 }]);
});

test('a build ends on a map that is edited in every slice, with a planner that is right', () => {
  const grid = field();
  const task = grid.startPlanner({ algorithm: cpd() });
  let planner;
  for (let frame = 0; !planner; frame++) {
    grid.set(at(15, 15), frame % 2 ? '.' : '#');
    planner = task.step({ work: 50 });
  }
  expect([planner.stale, planner.findPath(at(14, 15), at(16, 15)).cost]).toEqual([
    true,
    grid.findPath(at(14, 15), at(16, 15)).cost,
  ]);
});

test('a cancelled refresh leaves the planner as it was', () => {
  const grid = field();
  const planner = grid.createPlanner({ algorithm: subgoalHierarchy() });
  grid.fill({ x: 3, y: 3, width: 9, height: 9 }, '.');
  const task = planner.startRefresh();
  task.step({ work: 20 });
  task.dispose();
  expect([planner.stale, planner.findPath(at(3, 3), at(11, 3)).cost]).toEqual([true, 8]);
});

test('landmarks outlive a new wall but not a new opening, and jpsPlus outlives both', () => {
  const grid = Grid.fromRows(['.....', '.###.', '.....']);
  const planners = [aStar({ heuristic: alt() }), jpsPlus()].map((algorithm) => grid.createPlanner({ algorithm }));
  grid.set(at(0, 1), '#');
  expect(planners.map(({ stale }) => stale)).toEqual([false, false]);
  grid.set(at(2, 1), '.');
  expect(planners.map(({ stale }) => stale)).toEqual([true, false]);
});

test('an index that would be too large is refused at once, with a better choice', () => {
  const large = Grid.fromCells({ width: 2000, height: 2000, cells: new Uint8Array(4e6) });
  expectError(() => large.startPlanner({ algorithm: cpd() }), 'LIMIT_EXCEEDED', 'subgoalHierarchy()', 'maxBytes');
  const algorithm = aStar({ heuristic: alt() });
  expectError(() => field().createPlanner({ algorithm, maxBytes: 1000 }), 'LIMIT_EXCEEDED', 'fewer landmarks');
});

test('cpd walks on through steps that cost nothing, and from a hub of many edges', () => {
  const edges = Array.from({ length: 60 }, (_, spoke) => [
    [0, spoke + 1, 1],
    [spoke + 1, ((spoke + 1) % 60) + 1, spoke % 10 ? 0 : 9],
  ]).flat();
  const graph = wayfast.Graph.fromEdges(edges);
  const planner = graph.createPlanner({ algorithm: cpd() });
  for (let pair = 0; pair < 61 * 61; pair++) {
    const ends = [pair % 61, Math.floor(pair / 61)];
    expect(planner.findPath(...ends)).toMatchObject({ cost: graph.findPath(...ends).cost, expanded: 0 });
  }
});

test('portal finds the one door between two halls, so a search goes straight to it', () => {
  const grid = Grid.fromRows(Array(120).fill(`${'.'.repeat(150)}#${'.'.repeat(150)}`));
  grid.set(at(150, 117), '.');
  const planner = grid.createPlanner({ algorithm: aStar({ heuristic: wayfast.portal() }) });
  const [guided, plain] = [planner, grid.createPlanner({ algorithm: aStar() })].map((finder) =>
    finder.findPath(at(140, 2), at(160, 2)),
  );
  expect(guided.cost).toBeCloseTo(plain.cost, 9);
  expect(guided.expanded).toBeLessThan(plain.expanded / 10);
});

test.each(['never', 'no-corner-cutting', 'one-corner', 'always'])(
  'portal stores the true distance between its portals, with diagonals %s',
  (diagonals) => {
    const { rows } = generators.scattered({ width: 60, height: 50, seed: 1 });
    const model = new GridModel(rows, { diagonals });
    const planner = Grid.fromRows(rows, { diagonals }).createPlanner({
      algorithm: aStar({ heuristic: wayfast.portal() }),
    });
    // The saved words end with a zone for each cell and its border, and then the distances. A portal's zone is odd.
    const words = new Uint32Array(planner.save().slice().buffer);
    const cellCount = 62 * 52;
    let header = 0;
    while (header < words.length && header + 2 + cellCount + words[header] ** 2 !== words.length) header++;
    const [count, scale] = [words[header], new Float64Array(words.slice(header - 2, header).buffer)[0]];
    const [zones, distances] = [words.subarray(header + 2, header + 2 + cellCount), words.subarray(-count * count)];
    const portals = Array.from({ length: count }, (_, portal) => {
      const cell = zones.indexOf(2 * portal + 1);
      return model.nodeOf(at((cell % 62) - 1, Math.floor(cell / 62) - 1));
    });
    expect(count).toBeGreaterThan(100);
    for (let from = 0; from < count; from += 9) {
      const costs = costsFrom(model, portals[from]);
      const isWrong = (node, to) =>
        costs[node] < Infinity && Math.abs(distances[from * count + to] / scale - costs[node]) > 1e-3;
      expect(portals.filter(isWrong)).toEqual([]);
    }
  },
);

describe.skipIf(!hasData).each(['den520d', 'brc202d'])('on %s', (name) => {
  test('alt expands at most a third of the nodes that octile does, and every other table fewer than octile', () => {
    const grid = readGrid(readData(`grids/${name}.map`));
    const rows = sampleOf(readScenarios(readData(`grids/${name}.map.scen`)));
    const expandedWith = (heuristic) => {
      const planner = grid.createPlanner({ algorithm: aStar({ heuristic: wayfast[heuristic]() }) });
      return rows.reduce((sum, { from, to }) => sum + planner.findPath(from, to).expanded, 0);
    };
    const plain = expandedWith('octile');
    expect(expandedWith('alt')).toBeLessThanOrEqual(plain / 3);
    for (const heuristic of ['altBest', 'compressedDifferential', 'canonical', 'deadEnd', 'gateway', 'portal'])
      expect(expandedWith(heuristic), heuristic).toBeLessThan(plain);
  });
});
