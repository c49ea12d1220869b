// What the contract suite's small maps do not reach in `contractionHierarchy` and `hubLabels`: cores, labels for a part of the
// hierarchy, vertices of high degree, ties, large matrices, and one-way steps on grids.

import { describe, expect, test } from 'vitest';
import { contractionHierarchy, Graph, Grid, HexGrid, hubLabels, LayeredGrid } from 'wayfast';
import { createPool } from 'wayfast/pool';
import { below, seededRandom } from '../../build/random.js';
import { finish } from '../contract/expectations.js';
import { watchFallback } from '../contract/fallbacks.js';
import { costAlong, costsFrom } from '../oracles/dijkstra.js';
import { GridModel } from '../oracles/grid-model.js';
import { expectError, isNear } from '../support/expect.js';

const range = (length, make) => Array.from({ length }, (_, index) => make(index));

function lattice(side, costOf) {
  const across = range(side * side, (vertex) => [vertex, vertex + 1]).filter(([, to]) => to % side);
  const along = range(side * side - side, (vertex) => [vertex, vertex + side]);
  return [...across, ...along].map((ends) => [...ends, costOf()]);
}

const tangle = (random, count, edges, costOf) =>
  range(edges, () => [below(random, count), below(random, count), costOf()]);

const EDGES = {
  'a lattice of ties': () => lattice(14, () => 0.1),
  'a lattice with free edges': (random) => lattice(14, () => below(random, 3)),
  'costs of very different sizes': (random) => lattice(12, () => [1e-9, 1, 1e15][below(random, 3)] * (1 + random())),
  // The two hubs have too many arcs to be contracted, so their labels come from searches in the core.
  'stars that share their rays': (random) => [
    ...range(2100, (ray) =>
      range(2, (hub) => [
        [hub, ray + 2, 1 + random()],
        [ray + 2, hub, 1 + random()],
      ]),
    ).flat(2),
  ],
};

function make(edges, directed) {
  const map = Graph.fromEdges(edges, { directed });
  const steps = range(1 + edges.reduce((most, [from, to]) => Math.max(most, from, to), 0), () => []);
  for (const [from, to, cost] of edges) {
    steps[from].push([to, cost]);
    if (!directed) steps[to].push([from, cost]);
  }
  const model = { nodeCount: steps.length, canStand: () => true, nodeOf: Number, stepsFrom: (node) => steps[node] };
  return { map, model };
}

function expectExact(planner, model, random) {
  const [starts, goals] = [4, 12].map((count) => range(count, () => below(random, model.nodeCount)));
  const isSame = (cost, least) => cost === least || isNear(cost, least);
  const matrix = planner.findCosts(starts, goals);
  const wrong = starts.flatMap((start, row) => {
    const least = costsFrom(model, start);
    const nearest = Math.min(...goals.map((goal) => least[goal]));
    const misses = goals.filter((goal, column) => {
      const { cost, points } = planner.findPath(start, goal);
      const walked = points.length ? costAlong(model, points) : Infinity;
      const costs = [cost, walked, planner.findCost(start, goal), matrix[row * goals.length + column]];
      return !costs.every((one) => isSame(one, least[goal])) || new Set(points).size < points.length;
    });
    if (!isSame(planner.findPath(start, goals).cost, nearest)) misses.push(goals);
    return misses.map((goal) => [start, goal]);
  });
  expect(wrong).toEqual([]);
}

function expectExactWhenLoaded(edgesFrom, directed, algorithm) {
  const random = seededRandom(1);
  const { map, model } = make(edgesFrom(random), directed);
  const built = map.createPlanner({ algorithm });
  for (const planner of [built, map.createPlanner({ algorithm, saved: built.save() })])
    expect(watchFallback(planner, () => expectExact(planner, model, random)).usedFallback).toBe(false);
  map.dispose();
}

describe.each([
  ['contractionHierarchy', contractionHierarchy()],
  ['hubLabels', hubLabels()],
  ['hubLabels in little memory', hubLabels({ labelBytes: 10_000 })],
])('%s', (_, algorithm) => {
  describe.each(['undirected', 'directed'])('%s', (kind) => {
    test.each(Object.keys(EDGES))('is exact on %s, after a build and a load, without plain search', (name) => {
      expectExactWhenLoaded(EDGES[name], kind === 'directed', algorithm);
    });
  });

  const costly = () => {
    const random = seededRandom(2);
    return make(
      lattice(20, () => 1 + random()),
      false,
    );
  };

  test('fills a matrix of thousands of columns, some of them repeated', () => {
    const { map, model } = costly();
    const goals = range(4500, (column) => (column * 7) % model.nodeCount);
    const least = [3, 250].map((start) => costsFrom(model, start));
    const matrix = map.createPlanner({ algorithm }).findCosts([3, 250], goals);
    const expected = least.flatMap((row) => goals.map((goal) => row[goal]));
    expect(expected.findIndex((cost, index) => !isNear(matrix[index], cost))).toBe(-1);
  });

  test('stops a build that outgrows maxBytes', () => {
    const { map } = costly();
    const { bytes } = map.createPlanner({ algorithm });
    expectError(() => map.createPlanner({ algorithm, maxBytes: bytes - 1 }), 'LIMIT_EXCEEDED', 'has grown to');
    expect(map.createPlanner({ algorithm, maxBytes: bytes }).bytes).toBe(bytes);
  });

  test('is the same built at once, in slices and on the pool', async () => {
    const { map } = costly();
    const saved = map.createPlanner({ algorithm }).save();
    const pool = createPool({ workers: 1 });
    try {
      for (const planner of [finish(map.startPlanner({ algorithm }), 50), await pool.createPlanner(map, { algorithm })])
        expect(Buffer.compare(planner.save(), saved)).toBe(0);
    } finally {
      pool.dispose();
    }
  });
});

test('costs that are equal but for rounding need no more shortcuts than equal ones', () => {
  const bytesWith = (cost) =>
    make(
      lattice(24, () => cost),
      false,
    ).map.createPlanner({ algorithm: contractionHierarchy() }).bytes;
  expect(bytesWith(0.1)).toBeLessThan(1.1 * bytesWith(1));
});

test('labels need no search unless labelBytes leaves some vertices without one', () => {
  const { map } = make(
    lattice(20, () => 1),
    false,
  );
  const [whole, part] = [undefined, 5000].map((labelBytes) =>
    map.createPlanner({ algorithm: hubLabels({ labelBytes }) }),
  );
  expect(whole.findPath(0, 399)).toMatchObject({ cost: 38, expanded: 0 });
  expect(part.findPath(0, 399).expanded).toBeGreaterThan(0);
  expect(part.bytes).toBeLessThan(whole.bytes);
  expectError(() => hubLabels({ labelBytes: 0 }), 'INVALID_ARGUMENT', 'labelBytes');
});

test.each([false, true])('a hierarchy is exact on a tangle that leaves a large core (directed: %s)', (directed) => {
  expectExactWhenLoaded((random) => tangle(random, 500, 6000, () => 1 + random()), directed, contractionHierarchy());
});

test('labels are exact on a clique, whose core has vertices with hundreds of arcs', () => {
  const clique = (random) => range(300, (to) => range(to, (from) => [from, to, 1 + random()])).flat();
  expectExactWhenLoaded(clique, false, hubLabels());
});

const TINY_MAPS = [
  ...['never', 'no-corner-cutting', 'one-corner', 'always'].map((diagonals) => [diagonals, Grid, { diagonals }]),
  ...['odd-r', 'even-r', 'odd-q', 'even-q'].map((layout) => [layout, HexGrid, { layout }]),
  ['floors', LayeredGrid, {}],
];

/** Every map has one-way blocked steps. Some also have walls, terrain, seams, other edits or a large unit. */
function tinyMap(random, Kind, rules) {
  const pick = (...choices) => choices[below(random, choices.length)];
  const isLayered = Kind === LayeredGrid;
  const wrap = pick(undefined, undefined, undefined, undefined, 'x', 'both');
  const [width, height] = range(2, () => (wrap ? pick(4, 6) : 2 + below(random, isLayered ? 4 : 6)));
  const [walls, mud] = [pick(0, 0, 0.1, 0.2), pick(0, 0, 0, 0.05)];
  const terrain = () => (random() < walls ? '#' : random() < mud ? 'm' : '.');
  const floor = () => range(height, () => range(width, terrain).join(''));
  const rows = isLayered ? range(2, floor) : floor();
  const options = { ...rules, wrap, costs: { '.': 1, m: 3 } };
  const [map, model] = [Kind.fromRows(rows, options), new GridModel(rows, options, isLayered)];
  const points = range(model.nodeCount, (node) => model.pointOf(node));
  const edit = (method, ...values) => {
    for (const target of [map, model]) target[method](...values);
  };
  const step = () => {
    const from = pick(...points);
    return [from, pick(...map.adjacent(from))];
  };
  for (let left = pick(1, 2, 4, 12); left; left--) edit('setEdge', ...step(), Infinity);
  for (let left = pick(0, 0, 2); left; left--) {
    const [[from, to], far] = [step(), pick(...points)];
    const kind = pick('wall', 'cost', 'extra', 'teleport');
    if (kind === 'wall') edit('setEdge', to, from, Infinity);
    if (kind === 'extra') edit('setExtraCost', from, 2);
    else if (kind === 'teleport' && far !== from) edit('setEdge', from, far, pick(0, 1, 7));
    else edit('setEdge', from, to, kind === 'wall' ? Infinity : pick(0.2, 5));
  }
  const unit = Kind === HexGrid ? {} : { size: pick(1, 1, 1, 2) };
  return { map, model: model.seenBy(unit), unit, points };
}

test.each(TINY_MAPS)('all pairs are exact on tiny maps with one-way steps: %s', (_, Kind, rules) => {
  for (let seed = 1; seed <= 40; seed++) {
    const random = seededRandom(seed);
    const { map, model, unit, points } = tinyMap(random, Kind, rules);
    const steps = points.map((_, node) => model.stepsFrom(node));
    model.stepsFrom = (node) => steps[node];
    const least = points.flatMap((_, node) => [...costsFrom(model, node)]);
    const endsOf = (pair) => [points[Math.floor(pair / points.length)], points[pair % points.length]];
    const isWrong = (cost, pair) => cost !== least[pair] && !isNear(cost, least[pair]);
    for (const algorithm of [contractionHierarchy(), hubLabels()]) {
      const planner = map.createPlanner({ algorithm, unit });
      const wrong = [...planner.findCosts(points, points)].flatMap((cost, pair) => (isWrong(cost, pair) ? [pair] : []));
      for (const pair of range(40, () => below(random, least.length))) {
        const path = planner.findPath(...endsOf(pair));
        if (isWrong(path.cost, pair) || isWrong(path.points.length ? costAlong(model, path.points) : Infinity, pair))
          wrong.push(pair);
      }
      expect(wrong.map(endsOf), `seed ${seed}`).toEqual([]);
    }
    map.dispose();
  }
});

// Terrain borders and seams that face each other across open ground leave a core, which is searched with landmarks.
test.each([
  ['both ways', 2, false],
  ['both ways, with costs of very different sizes', 1e15, false],
  ['one way', 1.3, true],
])('a grid that leaves a core is exact, with steps that go %s', (_, dear, hasOneWayStep) => {
  const side = 72;
  const rows = range(side, (y) => range(side, (x) => (x % 24 < 2 && y % 36 > 3 ? '~' : '.')).join(''));
  const options = { costs: { '.': 1, '~': dear }, wrap: 'both' };
  const [map, model] = [Grid.fromRows(rows, options), new GridModel(rows, options)];
  if (hasOneWayStep) for (const each of [map, model]) each.setEdge({ x: 10, y: 10 }, { x: 40, y: 50 }, 3);
  const planner = map.createPlanner({ algorithm: contractionHierarchy() });
  const random = seededRandom(1);
  for (const start of range(5, () => below(random, model.nodeCount))) {
    const least = costsFrom(model, start);
    const goals = range(30, () => below(random, model.nodeCount));
    for (const some of [...goals.map((goal) => [goal]), goals.slice(0, 3)]) {
      const path = planner.findPath(
        model.pointOf(start),
        some.map((goal) => model.pointOf(goal)),
      );
      const cheapest = Math.min(...some.map((goal) => least[goal]));
      expect([isNear(path.cost, cheapest), isNear(costAlong(model, path.points), cheapest)]).toEqual([true, true]);
    }
  }
});
