import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { readGrid } from 'wayfast/formats';
import { generators } from '../../build/generators/maps.js';
import { below, seededRandom } from '../../build/random.js';
import { expectWalkable, finish } from '../contract/expectations.js';
import { watchFallback } from '../contract/fallbacks.js';
import { costsFrom } from '../oracles/dijkstra.js';
import { GraphModel } from '../oracles/graph-model.js';
import { GridModel } from '../oracles/grid-model.js';
import { GAME_MAPS, hasData, readData } from '../support/data.js';
import { at, expectError } from '../support/expect.js';
import { frozen } from '../support/frozen-model.js';
import { runAlone } from '../support/script.js';
import { sampleOf } from '../support/seeds.js';

const { dhpaStar, Graph, Grid, haaStar, hierarchicalCpd, hpaStar, praStar, sectorRegions, shpaStar } = wayfast;
const REPAIRING = [hpaStar(), dhpaStar(), haaStar(), praStar(), sectorRegions()];
const openGrid = (side) => Grid.fromCells({ width: side, height: side, cells: new Uint8Array(side * side) });

function slicesOf(task, work) {
  let slices = 1;
  while (!task.step({ work })) slices++;
  return slices;
}

describe.each(REPAIRING)('$name', (algorithm) => {
  test('repairs one edit with the same work on a small map and on a large one, and far less than a build', () => {
    const [small, large] = [256, 768].map((side) => {
      const grid = openGrid(side);
      const build = grid.startPlanner({ algorithm: algorithm.name === 'hpaStar' ? hpaStar({ levels: 2 }) : algorithm });
      const building = slicesOf(build, 50);
      grid.set(at(100, 100), 1);
      return { building, repairing: slicesOf(build.step({ work: 1 }).startRefresh(), 50) };
    });
    expect(large.repairing).toBeGreaterThan(0);
    expect(large.repairing).toBeLessThanOrEqual(2 * small.repairing);
    expect(large.repairing).toBeLessThan(large.building / 100);
  });

  test('gives the same path before, during and after a repair, and is never stale', () => {
    const grid = openGrid(200);
    const planner = grid.createPlanner({ algorithm });
    const twin = grid.createPlanner({ algorithm });
    grid.fill({ x: 90, y: 0, width: 3, height: 180 }, 1);
    const task = planner.startRefresh();
    expect([task.step({ work: 1 }), planner.stale]).toEqual([undefined, false]);
    const during = planner.findPath(at(5, 5), at(195, 5));
    expect(during.cost).toBeLessThan(1.1 * grid.findPath(at(5, 5), at(195, 5)).cost);
    finish(task, 100);
    twin.refresh();
    expect([planner, twin].map((one) => one.findPath(at(5, 5), at(195, 5)))).toEqual([during, during]);
  });

  test('ends a refresh and a search, though the map is edited in every slice', () => {
    const grid = openGrid(200);
    const planner = grid.createPlanner({ algorithm });
    grid.fill({ x: 60, y: 60, width: 80, height: 80 }, 1);
    const tasks = [planner.startRefresh(), planner.startSearch(at(0, 0), at(199, 199))];
    let results = [];
    for (let frame = 0; results.length < 2; frame++) {
      grid.set(at(130, 20), frame % 2);
      results = tasks.map((task) => task.step({ work: 20 })).filter(Boolean);
    }
    expect(results).toMatchObject([true, { status: 'complete' }]);
  });

  test('follows more edits than the journal holds', () => {
    const grid = openGrid(100);
    const planner = grid.createPlanner({ algorithm });
    for (let y = 0; y < 99; y++) grid.set(at(50, y), 1);
    expect(planner.findPath(at(0, 0), at(99, 0)).points).toContainEqual(at(50, 99));
    expect(planner.stale).toBe(false);
  });
});

test.each([hpaStar(), dhpaStar(), shpaStar(), haaStar(), praStar(), sectorRegions(), hierarchicalCpd()])(
  '$name takes a teleport that saves a long walk, and keeps off dear ground',
  (algorithm) => {
    const grid = Grid.fromRows(Array(120).fill('.'.repeat(120)), { costs: { '.': 1, '~': 20 } });
    grid.fill({ x: 30, y: 0, width: 60, height: 70 }, '~');
    grid.setEdge(at(5, 100), at(114, 100), 1);
    const planner = grid.createPlanner({ algorithm });
    expect(planner.findPath(at(0, 110), at(119, 110)).cost).toBeLessThan(50);
    expect(planner.findPath(at(119, 5), at(0, 5)).cost).toBeLessThan(1.15 * grid.findPath(at(119, 5), at(0, 5)).cost);
  },
);

test('smoothing makes no path dearer, and most cheaper', () => {
  const grid = Grid.fromRows(generators.scattered({ width: 150, height: 150, seed: 3, density: 0.03 }).rows);
  const [rough, smooth] = [false, true].map((smooth) => grid.createPlanner({ algorithm: hpaStar({ smooth }) }));
  const gains = Array.from({ length: 150 }, (_, y) => [at(0, y), at(149, (7 * y) % 150)])
    .map((ends) => rough.findPath(...ends).cost - smooth.findPath(...ends).cost)
    .filter(Number.isFinite);
  expect(Math.min(...gains)).toBeGreaterThan(-1e-9);
  expect(gains.filter((gain) => gain > 0.1).length).toBeGreaterThan(100);
});

test('more levels of hpaStar expand fewer nodes for the same cost', () => {
  const grid = Grid.fromRows(generators.mazes({ width: 400, height: 400, seed: 1, scale: 3 }).rows);
  const ends = [at(0, 0), wayfast.findNearestWalkable(grid, at(399, 399))];
  const [one, three] = [1, 3].map((levels) =>
    grid.createPlanner({ algorithm: hpaStar({ clusterSize: 4, levels, smooth: false }) }).findPath(...ends),
  );
  expect(three.cost).toBeCloseTo(one.cost, 0);
  expect(
    grid.createPlanner({ algorithm: hpaStar({ clusterSize: 4, levels: 10, smooth: false }) }).findPath(...ends).cost,
  ).toBeCloseTo(one.cost, 0);
  const planning = (levels) => {
    const planner = grid.createPlanner({ algorithm: hpaStar({ clusterSize: 4, levels }) });
    return planner.findPath(at(0, 0), ends[1]).expanded;
  };
  expect(planning(3)).toBeLessThan(planning(1));
});

test('hpaStar on a graph of many blocks is within a thousandth of the least cost', () => {
  const random = seededRandom(1);
  const positions = Array.from({ length: 3600 }, (_, vertex) => at(vertex % 60, Math.floor(vertex / 60)));
  const edges = positions
    .flatMap(({ x, y }, vertex) =>
      [x < 59 && vertex + 1, y < 59 && vertex + 60, x > 0 && vertex - 1, y > 0 && vertex - 60].map((to) => [
        vertex,
        to,
        1 + random(),
      ]),
    )
    .filter(([, to]) => to !== false && random() < 0.8);
  const options = { positions, directed: true, vertexCount: 3600 };
  const model = frozen(new GraphModel(edges, options));
  const planner = Graph.fromEdges(edges, options).createPlanner({ algorithm: hpaStar({ clusterSize: 3, levels: 3 }) });
  const costs = costsFrom(model, 61);
  for (let goal = 0; goal < 3600; goal += 37) {
    const path = planner.findPath(61, goal);
    expect(path.cost).toBeLessThanOrEqual(costs[goal] * 1.001);
    if (path.points.length) expectWalkable(path, model, 61, {});
  }
});

describe('haaStar', () => {
  const UNITS = [1, 2, 3].flatMap((size) =>
    [
      { '.': 1, '=': 1 },
      { '.': 1, '=': 1, f: 1 },
      { '.': 1, '=': 1, f: 1, '~': 4 },
      { '~': 1, f: 2, '.': 9 },
    ].map((costs) => ({ size, costs })),
  );

  test.each(sampleOf(['never', 'no-corner-cutting', 'always']))(
    'serves every unit from one hierarchy, between edits, with diagonals %s',
    (diagonals) => {
      const { rows } = generators.weighted({ width: 40, height: 40, seed: 2, scale: 9 });
      const [grid, model] = [Grid.fromRows(rows, { diagonals }), new GridModel(rows, { diagonals })];
      const random = seededRandom(1);
      const anywhere = () => at(below(random, 40), below(random, 40));
      const planners = [];
      for (const unit of UNITS.toSorted(() => random() - 0.5)) {
        planners.push([unit, grid.createPlanner({ algorithm: haaStar({ clusterSize: 5 }), unit })]);
        const [cell, terrain] = [anywhere(), '#.~'[below(random, 3)]];
        for (const target of [grid, model]) target.set(cell, terrain);
        for (const [own, planner] of planners) {
          const [seen, from] = [
            frozen(model.seenBy(own)),
            wayfast.findNearestWalkable(grid, anywhere(), { unit: own }),
          ];
          const costs = costsFrom(seen, seen.nodeOf(from));
          for (const to of Array.from({ length: 20 }, anywhere)) {
            const path = planner.findPath(from, to);
            expect(path.status).toBe(costs[seen.nodeOf(to)] < Infinity ? 'complete' : 'none');
            if (path.points.length) expectWalkable(path, seen, from, {});
          }
        }
      }
      expect(new Set(planners.map(([, planner]) => planner.bytes)).size).toBe(1);
    },
  );

  test('adds nothing for a unit whose ways another has found, and outlives the planner that made it', () => {
    const grid = Grid.fromRows(generators.rooms({ width: 100, height: 100, seed: 1, scale: 12 }).rows);
    const first = grid.createPlanner({ algorithm: haaStar(), unit: { costs: { '.': 1 } } });
    const { bytes } = first;
    const second = grid.createPlanner({ algorithm: haaStar(), unit: { costs: { '.': 1, '~': 3 } } });
    first.dispose();
    expect([second.bytes, second.findPath(at(1, 1), at(97, 97)).status]).toEqual([
      bytes,
      grid.findPath(at(1, 1), at(97, 97)).status,
    ]);
  });

  test('serves smaller units from the clearance values that it has, with nothing to build', () => {
    const grid = Grid.fromRows(generators.scattered({ width: 90, height: 90, seed: 4, density: 0.03 }).rows);
    const { bytes } = grid.createPlanner({ algorithm: haaStar(), unit: { size: 4 } });
    for (const size of [3, 1, 2]) {
      const planner = grid.startPlanner({ algorithm: haaStar(), unit: { size } }).step({ work: 1 });
      expect(planner.bytes).toBe(bytes);
    }
  });

  test.each(sampleOf(['never', 'one-corner', 'no-corner-cutting', 'always']))(
    'finds every path of every size by itself, among thin walls, one-way steps and teleports, with diagonals %s',
    (diagonals) => {
      for (const seed of sampleOf([1, 2, 3, 4, 5, 6])) {
        const random = seededRandom(seed);
        const anywhere = () => at(1 + below(random, 43), 1 + below(random, 43));
        const { rows } = generators.scattered({ width: 45, height: 45, seed, density: 0.004 * seed });
        const [grid, model] = [Grid.fromRows(rows, { diagonals }), new GridModel(rows, { diagonals })];
        const algorithm = haaStar({ clusterSize: 2 + seed, smooth: false });
        const planners = [1, 2, 3, 5, 8, 9].map((size) => [size, grid.createPlanner({ algorithm, unit: { size } })]);
        for (let edit = 0; edit < 8 * seed; edit++) {
          const from = anywhere();
          const to = edit % 8 ? at(from.x + below(random, 3) - 1, from.y + 1) : anywhere();
          if (from.x === to.x && from.y === to.y) continue;
          for (const target of [grid, model]) target.setEdge(from, to, edit % 8 ? Infinity : 3);
        }
        for (const [size, planner] of planners) {
          const from = wayfast.findNearestWalkable(grid, anywhere(), { unit: { size } });
          if (!from) continue;
          const seen = frozen(model.seenBy({ size }));
          const costs = costsFrom(seen, seen.nodeOf(from));
          for (const to of Array.from({ length: 25 }, anywhere)) {
            const { result: path, usedFallback } = watchFallback(planner, () => planner.findPath(from, to));
            expect(usedFallback).toBe(false);
            expect(path.status).toBe(costs[seen.nodeOf(to)] < Infinity ? 'complete' : 'none');
            if (path.points.length) expectWalkable(path, seen, from, {});
          }
        }
      }
    },
  );

  test('forgets the units whose planners have been disposed of', () => {
    const grid = openGrid(64);
    const kept = grid.createPlanner({ algorithm: haaStar() });
    const { bytes } = kept;
    const path = kept.findPath(at(0, 0), at(63, 40));
    for (let cost = 2; cost < 40; cost++)
      grid.createPlanner({ algorithm: haaStar(), unit: { size: 3, costs: { 0: cost } } }).dispose();
    expect(kept.findPath(at(0, 0), at(63, 40))).toEqual(path);
    for (const terrain of [1, 0]) grid.fill({ x: 0, y: 0, width: 64, height: 64 }, terrain);
    kept.refresh();
    expect([kept.bytes, kept.findPath(at(0, 0), at(63, 40))]).toEqual([bytes, path]);
  });

  test('serves more kinds of unit than one hierarchy can annotate', () => {
    const grid = openGrid(40);
    const costs = Array.from({ length: 40 }, (_, index) => index + 1);
    const planners = costs.map((cost) =>
      grid.createPlanner({ algorithm: haaStar({ clusterSize: 8 }), unit: { costs: { 0: cost } } }),
    );
    expect(planners.map((planner) => planner.findPath(at(0, 3), at(39, 3)).cost / 39)).toEqual(costs);
  });
});

test('praStar leaves the rebuild after a vast edit to a refresh', () => {
  const grid = openGrid(300);
  const planner = grid.createPlanner({ algorithm: praStar() });
  grid.fill({ x: 1, y: 1, width: 298, height: 298 }, 1);
  expect([planner.stale, planner.findPath(at(0, 0), at(299, 299)).cost]).toEqual([true, 598]);
  planner.refresh();
  expect([planner.stale, planner.findPath(at(0, 0), at(299, 299)).cost]).toEqual([false, 598]);
});

test.each(sampleOf(['hpaStar({ clusterSize: 4, levels: 2 })', 'praStar()']))(
  '%s answers again after memory has run out in a repair',
  (algorithm) => {
    const outcome = runAlone(
      `({ Grid, hpaStar, praStar }) => {
        const make = (side) => Grid.fromCells({ width: side, height: side, cells: new Uint8Array(side * side) });
        const fits = (action) => {
          try {
            return action() ?? true;
          } catch (error) {
            if (error.code !== 'LIMIT_EXCEEDED') throw error;
          }
        };
        const outcomes = new Set();
        for (let round = 0; round < 48; round++) {
          const grid = make(70);
          const planner = grid.createPlanner({ algorithm: ${algorithm} });
          for (let door = 0; door < (round % 2 ? 60 : 1); door++) grid.set({ x: 15 + 16 * (door % 3), y: 1 + (round >> 3) + door }, 1);
          const ballast = [];
          for (const side of [200, 60, 20, 6, 1]) while (fits(() => ballast.push(make(side))));
          for (const map of ballast.slice(ballast.length - (round >> 1) % 6)) map.dispose();
          if (!fits(() => planner.refresh())) outcomes.add('ran out');
          for (const map of ballast) map.dispose();
          if (!planner.startRefresh().step({ work: 1e7 }) || planner.stale) return 'not repaired';
          outcomes.add(planner.findPath({ x: 0, y: 30 }, { x: 69, y: 30 }).status);
          grid.dispose();
        }
        return [...outcomes].sort();
      }`,
      ['--wasm-max-mem-pages=48'],
    );
    expect(outcome).toEqual(['complete', 'ran out']);
  },
);

test.each([
  [() => hpaStar({ clusterSize: 1 }), 'INVALID_ARGUMENT', 'clusterSize', 'at least 2'],
  [() => hpaStar({ clusterSize: 500 }), 'LIMIT_EXCEEDED', 'clusterSize', '128'],
  [() => hierarchicalCpd({ clusterSize: 65 }), 'LIMIT_EXCEEDED', 'clusterSize', '64'],
  [() => hpaStar({ levels: 0 }), 'INVALID_ARGUMENT', 'levels'],
  [() => hpaStar({ levels: 11 }), 'LIMIT_EXCEEDED', 'levels'],
  [() => dhpaStar({ levels: 2 }), 'INVALID_ARGUMENT', 'levels'],
  [() => hpaStar({ smooth: 'yes' }), 'INVALID_ARGUMENT', 'smooth'],
  [() => praStar({ k: 0.5 }), 'INVALID_ARGUMENT', 'k', '0.5'],
])('a bad option is refused (%#)', (make, ...expected) => expectError(make, ...expected));

test.skipIf(!hasData).each(GAME_MAPS)('sectorRegions takes under a byte a cell on %s', (name) => {
  const grid = readGrid(readData(`grids/${name}.map`));
  expect(grid.createPlanner({ algorithm: sectorRegions() }).bytes).toBeLessThan(grid.width * grid.height);
});
