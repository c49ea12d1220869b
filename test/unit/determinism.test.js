import { afterAll, describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { createPool } from 'wayfast/pool';
import { ALGORITHMS, serves } from '../contract/algorithms.js';
import { chance } from '../fuzz/chance.js';
import { at } from '../support/expect.js';
import {
  agePlanner,
  drawDestination,
  drawQuestions,
  expectSamePaths,
  expectSamePlaces,
  HISTORY_WORLDS,
} from '../support/histories.js';
import { sampleOf, seedsFor } from '../support/seeds.js';

const { aStar, alt, blockAStar, createFlowField, dhpaStar, Graph, Grid, haaStar, hpaStar, jps, jpsPlus, praStar } =
  wayfast;
const pool = createPool({ workers: 1 });
afterAll(() => pool.dispose());

const openRows = (width, height = width) => Array(height).fill('.'.repeat(width));
const rowsOf = (grid) =>
  Array.from({ length: grid.height }, (_, y) =>
    Array.from({ length: grid.width }, (_, x) => grid.get(at(x, y))).join(''),
  );
const cellsOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, index) => at(index % width, Math.floor(index / width)));
const tripsOn = (side, count, { below }) =>
  Array.from({ length: count }, () => ({ from: at(below(side), below(side)), to: at(below(side), below(side)) }));
const pathsOf = (finder, trips) => trips.map(({ from, to }) => finder.findPath(from, to));
const readField = (field, places) => places.map((place) => [field.next(place), field.cost(place)]);

describe.each(sampleOf(ALGORITHMS.map((row, index) => ({ ...row, index }))))('$name', (row) => {
  const worlds = HISTORY_WORLDS.filter(({ kind }) => row.kinds.includes(kind));

  test('gives identical answers on one map after any history', () => {
    for (const seed of seedsFor(3)) {
      for (const [index, kind] of worlds.entries())
        expectSamePaths(row, kind, chance(1000 * seed + 10 * row.index + index), row.isAnytime ? 6 : 18);
    }
  });

  test('gives on the pool the answers that it gives here, all through a history', async () => {
    for (const seed of seedsFor(6)) {
      const luck = chance(1000 * seed + row.index);
      const destination = drawDestination(luck.pick(worlds), luck, row.isAnytime ? 6 : 16);
      const pairs = [];
      const compare = (planner, model = destination.model) => {
        for (const question of drawQuestions(model, luck, 4))
          pairs.push([pool.findPath(planner, ...question), planner.findPath(...question)]);
      };
      const { map, planner } = agePlanner(destination, row, luck, compare);
      if (planner) compare(planner);
      if (serves(row, destination.model)) {
        const options = { algorithm: row.algorithm, unit: destination.unit };
        const [built, fresh] = [await pool.createPlanner(map, options), destination.makeFresh().createPlanner(options)];
        for (const question of drawQuestions(destination.model, luck, 4))
          pairs.push([built.findPath(...question), fresh.findPath(...question)]);
      }
      expect(await Promise.all(pairs.map(([pooled]) => pooled))).toEqual(pairs.map(([, own]) => own));
      map.dispose();
    }
  });
});

test.each(HISTORY_WORLDS)('flow fields, ranges and random places on $world are identical after any history', (kind) => {
  for (const seed of seedsFor(18)) expectSamePlaces(kind, chance(seed), 20);
});

describe('the default planner', () => {
  test('takes the same side of an obstacle whether or not it was asked between edits', () => {
    const [asked, silent] = [true, false].map((asks) => {
      const grid = Grid.fromRows(openRows(9));
      for (const cell of [at(2, 4), at(8, 5), at(5, 4)]) grid.set(cell, '#');
      if (asks) grid.findPath(at(0, 0), at(8, 8));
      grid.set(at(0, 7), '#');
      return grid.findPath(at(2, 7), at(2, 3));
    });
    expect(asked).toEqual(silent);
  });

  test.each([24, 130])('answers as on a new map while clutter comes and goes on a side of %i', (side) => {
    const luck = chance(side);
    const grid = Grid.fromRows(openRows(side));
    const walls = tripsOn(side, Math.round(0.07 * side * side), luck).map(({ from }) => from);
    const edits = [...walls.map((cell) => [cell, '#']), ...walls.map((cell) => [cell, '.'])];
    const jumped = new Set();
    edits.forEach(([cell, terrain], index) => {
      grid.set(cell, terrain);
      const trips = tripsOn(side, 2, luck);
      const paths = pathsOf(grid, trips);
      if (index % Math.ceil(edits.length / 100)) return;
      const fresh = Grid.fromRows(rowsOf(grid));
      expect(paths).toEqual(pathsOf(fresh, trips));
      jumped.add(JSON.stringify(paths) === JSON.stringify(pathsOf(fresh.createPlanner({ algorithm: jps() }), trips)));
      fresh.dispose();
    });
    expect(jumped).toEqual(new Set([true, false]));
  });

  test('chooses among equal teleports whatever the order in which they were made', () => {
    const exits = Array.from({ length: 40 }, (_, y) => at(20, y));
    const paths = [exits, exits.toReversed()].map((order) => {
      const grid = Grid.fromRows(openRows(21, 40));
      for (const exit of order) grid.setEdge(at(0, 0), exit, 1);
      return grid.findPath(at(0, 0), exits);
    });
    expect(paths[0]).toEqual(paths[1]);
  });

  test('regains its heuristic when the one cheap edge of a graph is removed', () => {
    const positions = Array.from({ length: 100 }, (_, x) => at(x, 0));
    const edges = positions.slice(1).map((_, index) => [index, index + 1, 1]);
    const graph = Graph.fromEdges([...edges, [0, 99, 0.001]], { positions });
    graph.setEdge(0, 99, undefined);
    expect(graph.findPath(50, 70)).toEqual(Graph.fromEdges(edges, { positions }).findPath(50, 70));
    expect(graph.findPath(50, 70).expanded).toBe(21);
  });
});

describe('a flow field', () => {
  test('is identical to a new one after a wall has come and gone', () => {
    const grid = Grid.fromRows(['...', '...']);
    const field = createFlowField(grid, { goals: [at(0, 0)] });
    grid.set(at(0, 1), '#');
    field.next(at(2, 1));
    grid.set(at(0, 1), '.');
    expect(readField(field, cellsOf(grid))).toEqual(
      readField(createFlowField(grid, { goals: [at(0, 0)] }), cellsOf(grid)),
    );
  });

  test('is identical to a new one thousands of steps from its goal', () => {
    const grid = Grid.fromRows(openRows(9000, 4), { costs: { '.': 0.7 } });
    const { below } = chance(1);
    const field = createFlowField(grid, { goals: [at(0, 0)] });
    for (let x = 8990; x > 0; x -= 100) {
      grid.fill({ x, y: 2 * below(2), width: 1, height: 2 }, '#');
      field.cost(at(0, 0));
    }
    const [repaired, fresh] = [field, createFlowField(grid, { goals: [at(0, 0)] })].map((own) =>
      readField(own, cellsOf(grid)),
    );
    expect(JSON.stringify(repaired) === JSON.stringify(fresh)).toBe(true);
    expect(field.cost(at(8999, 0)) / grid.findPath(at(8999, 0), at(0, 0)).cost).toBeCloseTo(1, 11);
  });

  test('leads across free edges without going in circles, and charges nothing for them', () => {
    const ring = Array.from({ length: 50 }, (_, vertex) => [vertex, (vertex + 1) % 50, 0]);
    const graph = Graph.fromEdges([...ring, [0, 50, 3], [50, 51, 0]]);
    const field = createFlowField(graph, { goals: [51] });
    graph.setEdge(0, 50, undefined);
    graph.setEdge(20, 50, 4);
    const walk = [45];
    while (walk.length < 60 && field.next(walk.at(-1)) !== undefined) walk.push(field.next(walk.at(-1)));
    expect([walk.length, walk.at(-1), field.cost(45), field.cost(50)]).toEqual([28, 51, 4, 0]);
  });
});

describe('a repaired hierarchy', () => {
  test.each([hpaStar({ smooth: false }), dhpaStar({ smooth: false }), praStar()])(
    'of $name is as a new one when one far cell changes the range of costs on the map',
    (algorithm) => {
      const costs = { '.': 1, '=': 0.001, '~': 40 };
      const luck = chance(5);
      const grid = Grid.fromRows(openRows(64), { costs });
      for (const { from } of tripsOn(64, 200, luck)) grid.set(from, '#');
      const planner = grid.createPlanner({ algorithm });
      for (const terrain of '=~.') {
        grid.set(at(63, 63), terrain);
        const trips = tripsOn(64, 40, luck);
        const fresh = Grid.fromRows(rowsOf(grid), { costs }).createPlanner({ algorithm });
        expect(pathsOf(planner, trips)).toEqual(pathsOf(fresh, trips));
        expect(planner.save()).toEqual(fresh.save());
      }
    },
  );

  test('of haaStar gives a unit the same paths whichever other units have planners', () => {
    const luck = chance(2);
    const [alone, shared] = [Grid.fromRows(openRows(64)), Grid.fromRows(openRows(64))];
    for (const { from } of tripsOn(64, 250, luck)) for (const grid of [alone, shared]) grid.set(from, '#');
    const algorithm = haaStar({ clusterSize: 8 });
    const others = [3, 2].map((size) => shared.createPlanner({ algorithm, unit: { size } }));
    const trips = tripsOn(64, 60, luck);
    const planner = shared.createPlanner({ algorithm });
    expect(pathsOf(planner, trips)).toEqual(pathsOf(alone.createPlanner({ algorithm }), trips));
    expect(planner.bytes).toBe(others[0].bytes);
  });

  test('of praStar gains and loses levels as one-way edges become two-way and back', () => {
    const ring = Array.from({ length: 200 }, (_, vertex) => [vertex, (vertex + 1) % 200, 1]);
    const graph = Graph.fromEdges(ring, { directed: true });
    const planner = graph.createPlanner({ algorithm: praStar() });
    const back = new Set();
    const trips = [
      { from: 0, to: 150 },
      { from: 120, to: 7 },
    ];
    for (let turn = 0; turn < 200; turn++) {
      const vertex = 2 * (turn % 100);
      if (!back.delete(vertex)) back.add(vertex);
      graph.setEdge(vertex + 1, vertex, back.has(vertex) ? 1 : undefined);
      const fresh = Graph.fromEdges([...ring, ...[...back].map((to) => [to + 1, to, 1])], { directed: true });
      expect(pathsOf(planner, trips)).toEqual(pathsOf(fresh.createPlanner({ algorithm: praStar() }), trips));
      fresh.dispose();
    }
  });
});

test('a refresh builds again when the only change is cheap ground on which the unit cannot stand', () => {
  const make = (nook) =>
    Grid.fromRows([`#${nook}######`, '........', '...~~...', '........'], { costs: { '.': 1, '~': 3, '=': 0.3 } });
  const options = { algorithm: aStar({ heuristic: alt() }), unit: { size: 2 } };
  const grid = make('.');
  const planner = grid.createPlanner(options);
  grid.set(at(1, 0), '=');
  planner.refresh();
  expect(planner.save()).toEqual(make('=').createPlanner(options).save());
});

describe('the pool', () => {
  test.each([jps(), jpsPlus(), jpsPlus({ heuristic: alt() })])(
    'follows $name from a map that it cannot serve to one that it can',
    async (algorithm) => {
      const grid = Grid.fromRows(openRows(12));
      const planner = grid.createPlanner({ algorithm });
      for (const extra of [3, 0, 3]) {
        grid.setExtraCost(at(5, 5), extra);
        expect(await pool.findPath(planner, at(0, 1), at(11, 9))).toEqual(planner.findPath(at(0, 1), at(11, 9)));
      }
    },
  );

  test('keeps the index of praStar through more edits than a large map remembers', async () => {
    const grid = Grid.fromRows(openRows(260));
    const planner = grid.createPlanner({ algorithm: praStar() });
    const trip = [at(0, 3), at(259, 200)];
    await pool.findPath(planner, ...trip);
    for (const { from } of tripsOn(250, 400, chance(1))) {
      grid.set(at(from.x + 1, from.y), '#');
      expect(planner.stale).toBe(false);
    }
    expect(await pool.findPath(planner, ...trip)).toEqual(planner.findPath(...trip));
  });
});

test('a repairing index whose build met a map that it cannot serve answers once the map is fit again', () => {
  const grid = Grid.fromRows(Array(40).fill('.'.repeat(40)));
  const task = grid.startPlanner({ algorithm: blockAStar() });
  grid.setExtraCost({ x: 3, y: 3 }, 1);
  const planner = task.step({ work: Infinity });
  expect(planner.stale).toBe(true);
  grid.setExtraCost({ x: 3, y: 3 }, 0);
  const trip = [
    { x: 0, y: 0 },
    { x: 39, y: 17 },
  ];
  expect([planner.stale, planner.findPath(...trip)]).toEqual([
    false,
    grid.createPlanner({ algorithm: blockAStar() }).findPath(...trip),
  ]);
});
