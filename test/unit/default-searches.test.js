// The searches that the default planner uses only on some kinds of large map, which the small maps of the contract suite seldom reach.

import { expect, test } from 'vitest';
import { Grid, jps, jpsPlus, LayeredGrid } from 'wayfast';
import { generators } from '../../build/generators/maps.js';
import { below, seededRandom } from '../../build/random.js';
import { costsFrom } from '../oracles/dijkstra.js';
import { GridModel } from '../oracles/grid-model.js';
import { at } from '../support/expect.js';

const RULES = ['never', 'no-corner-cutting', 'one-corner', 'always'];

function expectCheapest(finder, model, random, goals = 60) {
  const start = Array.from({ length: 50 }, () => below(random, model.nodeCount)).find(
    (node) => finder.findPath(model.pointOf(node), model.pointOf(node)).points.length,
  );
  const least = costsFrom(model, start);
  for (let count = 0; count < goals; count++) {
    const goal = below(random, model.nodeCount);
    const trip = [model.pointOf(start), model.pointOf(goal)];
    expect(finder.findPath(...trip).cost).toBeCloseTo(least[goal], 6);
    if (least[goal] < Infinity) expect(finder.findPath(...trip, { maxCost: least[goal] }).status).toBe('complete');
  }
}

test.each(RULES)("paths into lakes with shallow banks are the cheapest under '%s'", (diagonals) => {
  const random = seededRandom(1);
  const terrainAt = (x, y) => {
    const depth = Math.sin(x / 11) * Math.cos(y / 8);
    return below(random, 40) ? '.sW'[Number(depth > 0.1) + Number(depth > 0.5)] : '#';
  };
  const rows = Array.from({ length: 50 }, (_, y) => Array.from({ length: 150 }, (_, x) => terrainAt(x, y)).join(''));
  for (const diagonalCost of [1, Math.SQRT2]) {
    const options = { costs: { '.': 0.7, s: 1.5, W: 4 }, diagonals, diagonalCost };
    const [grid, model] = [Grid.fromRows(rows, options), new GridModel(rows, options)];
    for (const algorithm of [jps(), jpsPlus()]) expectCheapest(grid.createPlanner({ algorithm }), model, random);
  }
});

test.each(RULES)("paths by stairs between floors of one terrain are the cheapest under '%s'", (diagonals) => {
  const random = seededRandom(2);
  const floors = ['rooms', 'caves', 'scattered'].map(
    (kind) => generators[kind]({ width: 70, height: 40, seed: 1 }).rows,
  );
  const options = { costs: { '.': 0.3 }, diagonals };
  const [map, model] = [LayeredGrid.fromRows(floors, options), new GridModel(floors, options, true)];
  for (let round = 0; round < 4; round++) {
    for (let count = 0; count < 20; count++) {
      const foot = model.pointOf(below(random, model.nodeCount));
      // The last round adds teleports that lead anywhere.
      const head = {
        ...(round < 3 ? foot : model.pointOf(below(random, model.nodeCount))),
        floor: (foot.floor + 1) % 3,
      };
      for (const target of [map, model]) target.setEdge(foot, head, 0.5);
    }
    expectCheapest(map, model, random);
  }
});

test.each(RULES.slice(1))(
  "paths on a cluttered map with diagonalCost 1 have the fewest steps under '%s'",
  (diagonals) => {
    const options = { diagonals, diagonalCost: 1 };
    const { rows } = generators.scattered({ width: 80, height: 80, seed: 1 });
    expectCheapest(Grid.fromRows(rows, options), new GridModel(rows, options), seededRandom(3));
  },
);

test('with diagonalCost 1, thousands of diagonal steps still beat a straight way that is two steps longer', () => {
  const length = 6001;
  // The lower way zigzags between posts all along. The upper way is straight, but takes extra steps to get to.
  const between = `.${'#'.repeat(length - 2)}.`;
  const posts = (first) => Array.from({ length }, (_, x) => ((x + first) % 2 ? '#' : '.')).join('');
  const rows = ['.'.repeat(length), between, posts(0), posts(1)];
  const grid = Grid.fromRows(rows, { diagonals: 'always', diagonalCost: 1 });
  expect(grid.findPath(at(0, 2), at(length - 1, 2)).cost).toBe(length - 1);
});
