import { expect, test } from 'vitest';
import { megabytesAfterDropping } from '../support/dropping.js';
import { runAlone } from '../support/script.js';

// Each count is enough to pass the limit, were nothing freed.
test.each([
  ['searches on a graph', 300],
  ['searches on a mesh', 60_000],
  ['small searches', 100_000],
  ['finished searches', 300_000],
  ['watched searches', 200],
  ['builds', 200],
  ['plans for agents', 60],
  ['default planners', 150_000],
  ['planners with an index', 100],
  ['planners with a saved index', 100],
  ['planners with units', 300],
  ['planners with radii', 180],
  ['flow fields', 150],
  ['navigators on paths', 120_000],
  ['navigators that keep a search', 160],
  ['fleets', 50],
  ['tactics', 50],
  ['drivers', 200],
])('%s that are dropped do not pile up, though no finalizer ever runs', (kind, count) => {
  expect(megabytesAfterDropping(kind, count)).toBeLessThan(170);
});

test('one map in 40 that is kept holds only its own memory, once finalizers have run', () => {
  const { grown, costs } = runAlone(async ({ Grid, createFlowField, jpsPlus }) => {
    const cells = new Uint8Array(512 * 512);
    const [from, to] = [
      { x: 0, y: 0 },
      { x: 500, y: 0 },
    ];
    const before = process.memoryUsage().rss;
    const kept = [];
    const make = (turn) => {
      const grid = Grid.fromCells({ width: 512, height: 512, cells });
      grid.findPath(from, to);
      if (turn % 40 === 20) kept.push(grid);
    };
    for (let turn = 0; turn < 600; turn++) make(turn);
    const planner = kept[3].createPlanner({ algorithm: jpsPlus() });
    const field = createFlowField(kept[4], { goals: [to] });
    const task = kept[5].startSearch(from, to, { within: 1 });
    task.step({ work: 5 });
    const grown = () => (process.memoryUsage().rss - before) / 2 ** 20;
    for (let round = 0; round < 100 && (round < 3 || grown() > 100); round++) {
      globalThis.gc();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    const result = { grown: grown() };
    const paths = [...kept, planner].map((finder) => finder.findPath(from, to));
    return {
      ...result,
      costs: [...paths.map(({ cost }) => cost), field.cost(from), task.step({ work: 1e9 }).cost + 1],
    };
  });
  expect(grown).toBeLessThanOrEqual(100);
  expect(costs).toEqual(Array(18).fill(expect.closeTo(500, 6)));
});
