import { execFileSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { createPool } from 'wayfast/pool';
import { generators } from '../../build/generators/maps.js';
import { ALGORITHMS, serves } from '../contract/algorithms.js';
import { at } from '../support/expect.js';
import { PACKAGE_ROOT, ROOT } from '../support/script.js';
import { runsOf, sampleOf } from '../support/seeds.js';
import { applyEdit, makeWorld, place, pointAt, WORLDS } from '../support/worlds.js';

const { Grid, NavMesh, cpd } = wayfast;
const pool = createPool({ workers: 2 });
afterAll(() => pool.dispose());

const caves = (side) => Grid.fromRows(generators.scattered({ width: side, height: side, seed: 3, density: 0.2 }).rows);
const requestsOn = (side, count) =>
  Array.from({ length: count }, (_, index) => ({
    from: at((7 * index) % side, (3 * index) % side),
    to: at((11 * index + 5) % side, index % side),
  }));
const pathsOf = (batch) => Array.from({ length: batch.length }, (_, index) => batch.get(index));
const codeOf = (promise) =>
  promise.then(
    () => 'no error',
    (error) => error.code ?? error,
  );

test('a worker file from another version of the package is reported', async () => {
  const source = readFileSync(join(PACKAGE_ROOT, 'dist/worker.js'), 'utf8').replace(/(?<="coreModule",)\d+/, '1');
  const own = createPool({ createWorker: () => new Worker(source, { eval: true }) });
  await expect(own.findPath(caves(8), at(0, 0), at(1, 1))).rejects.toMatchObject({
    code: 'WORKER_FAILED',
    message: expect.stringContaining('different versions'),
  });
  own.dispose();
});

function watchedPool(workers) {
  const started = [];
  const createWorker = () => started[started.push(new Worker(join(PACKAGE_ROOT, 'dist/worker.js'))) - 1];
  return { started, own: createPool({ workers, createWorker }) };
}

test.each(WORLDS)('on $world each answer is that of the map at the moment of the call', async ({ recipes, edit }) => {
  const turns = fc.array(fc.tuple(fc.array(edit, { maxLength: 3 }), place, place, place), {
    minLength: 2,
    maxLength: 6,
  });
  const property = fc.asyncProperty(recipes, turns, async (recipe, all) => {
    const world = makeWorld(recipe, 40);
    const finder = world.unit ? world.map.createPlanner({ unit: world.unit }) : world.map;
    const pairs = all.map(([edits, ...places], turn) => {
      for (const change of edits) applyEdit(world, change);
      const [from, to, other] = places.map((chosen) => pointAt(world.model, chosen));
      const question = [
        [from, to],
        [from, [to, other]],
        [from, to, { avoid: [other], maxCost: 50 }],
      ][turn % 3];
      return [pool.findPath(finder, ...question), finder.findPath(...question)];
    });
    world.map.dispose();
    for (const [promised, expected] of pairs) expect(await promised).toEqual(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: runsOf(40) });
});

test.each(sampleOf(ALGORITHMS))('$name is built, used, outdated and refreshed as on one thread', async (row) => {
  const { rows } = generators.rooms({ width: 20, height: 16, seed: 2, scale: 5 });
  const diagonals = ['no-corner-cutting', 'never'].find((rule) =>
    serves(
      row,
      makeWorld({ kind: 'rooms', width: 9, height: 9, seed: 1, diagonals: rule, costs: { '.': 1 }, origin: at(0, 0) })
        .model,
    ),
  );
  const grid = Grid.fromRows(rows, { diagonals });
  const [own, pooled] = [
    grid.createPlanner({ algorithm: row.algorithm }),
    await pool.createPlanner(grid, { algorithm: row.algorithm }),
  ];
  const requests = requestsOn(16, row.isAnytime ? 2 : 12);
  const compare = async () => {
    const [batch, expected] = [await pool.findPaths(pooled, requests), pooled.findPaths(requests)];
    expect(pooled.stale).toBe(own.stale);
    const read = row.isAnytime ? (all) => pathsOf(all).map(({ status }) => status) : (all) => all.costs;
    expect(read(batch)).toEqual(read(expected));
  };
  expect(pooled.save()).toEqual(own.save());
  await compare();
  grid.fill({ x: 4, y: 4, width: 4, height: 4 }, '.');
  await compare();
  own.refresh();
  await pool.refresh(pooled);
  await compare();
});

test.each(WORLDS)('on $world a cpd built in parts is the one built whole', async ({ recipes, edit }) => {
  const property = fc.asyncProperty(recipes, fc.array(edit, { maxLength: 4 }), async (recipe, edits) => {
    const world = makeWorld(recipe, 20);
    for (const change of edits) applyEdit(world, change);
    const options = { algorithm: cpd(), unit: world.unit };
    expect((await pool.createPlanner(world.map, options)).save()).toEqual(world.map.createPlanner(options).save());
  });
  await fc.assert(property, { seed: 1, numRuns: runsOf(8) });
});

test.each(['polyanya', 'dop', 'hpaStar', 'taStar', 'traStar', 'visibilityGraph', 'contractionHierarchy', 'hubLabels'])(
  '%s follows the obstacles of a mesh',
  async (name) => {
    const box = (x, y, side) => [at(x, y), at(x + side, y), at(x + side, y + side), at(x, y + side)];
    const mesh = NavMesh.fromOutline({ outline: box(-1, -1, 32), obstacles: [box(5, 5, 4)] });
    mesh.removeObstacle(mesh.addObstacle(box(1, 1, 2)));
    const early = mesh.addObstacle(box(12, 11, 6));
    const planner = await pool.createPlanner(mesh, { algorithm: wayfast[name](), unit: { radius: 0.25 } });
    const requests = requestsOn(30, 20);
    const ask = () => [pool.findPaths(planner, requests), planner.findPaths(requests)];
    const pairs = [ask()];
    const late = mesh.addObstacle(box(20, 3, 5));
    mesh.removeObstacle(early);
    pairs.push(ask());
    mesh.removeObstacle(late);
    for (const [promised, expected] of [...pairs, ask()]) {
      for (const [index, cost] of (await promised).costs.entries()) expect(cost).toBeCloseTo(expected.costs[index], 6);
    }
  },
);

test('a batch of any length comes back whole and in order, also after very many edits', async () => {
  const grid = caves(40);
  for (const count of [0, 1, 5, 777]) {
    const requests = requestsOn(40, count);
    expect(pathsOf(await pool.findPaths(grid, requests, { points: 'corners' }))).toEqual(
      pathsOf(grid.findPaths(requests, { points: 'corners' })),
    );
    for (let edit = 0; edit < 30_001; edit++) grid.setExtraCost(at(edit % 40, 9), edit % 7);
  }
});

test('misuse rejects as it would throw', async () => {
  const grid = caves(8);
  const calls = [
    pool.findPath(grid, at(0, 0), at(9, 0)),
    pool.findPath(grid, at(0, 0), at(1, 0), { signl: 1 }),
    pool.findPaths({}, []),
    pool.createPlanner(grid, { algorithm: wayfast.polyanya() }),
    pool.createPlanner(grid, { algorithm: cpd(), maxBytes: 10 }),
    pool.refresh(grid),
  ];
  const codes = [
    'OUT_OF_BOUNDS',
    'INVALID_ARGUMENT',
    'INVALID_ARGUMENT',
    'UNSUPPORTED',
    'LIMIT_EXCEEDED',
    'INVALID_ARGUMENT',
  ];
  expect(await Promise.all(calls.map(codeOf))).toEqual(codes);
});

test('a build reports its progress, and starts again if the map is edited', async () => {
  const grid = caves(24);
  const reports = [];
  const onProgress = (progress) => reports.push(progress) === 3 && grid.fill({ x: 0, y: 5, width: 20, height: 1 }, '#');
  const planner = await pool.createPlanner(grid, { algorithm: cpd(), onProgress });
  expect(planner.save()).toEqual(grid.createPlanner({ algorithm: cpd() }).save());
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBe(1);
});

test('an abort rejects at once, and frees a worker that would go on for long', async () => {
  const { own, started } = watchedPool(1);
  const grid = caves(200);
  const controller = new AbortController();
  const { signal } = controller;
  const slow = grid.createPlanner({ algorithm: wayfast.dijkstra() });
  const calls = [
    own.findPaths(slow, requestsOn(200, 40_000), { signal }),
    own.findPath(grid, at(0, 0), at(1, 1), { signal }),
  ];
  controller.abort('enough');
  calls.push(own.createPlanner(grid, { algorithm: cpd(), signal }));
  expect(await Promise.all(calls.map(codeOf))).toEqual(['enough', 'enough', 'enough']);
  expect(await own.findPath(grid, at(2, 2), at(30, 30))).toEqual(grid.findPath(at(2, 2), at(30, 30)));
  expect(started).toHaveLength(2);
  const pending = codeOf(own.findPath(grid, at(2, 2), at(3, 3)));
  own.dispose();
  expect([await pending, await codeOf(own.findPaths(grid, []))]).toEqual(['DISPOSED', 'DISPOSED']);
});

test('many calls on one signal leave it one listener, and then none', async () => {
  const grid = caves(8);
  for (const outcome of ['no error', 'enough']) {
    const controller = new AbortController();
    const { signal } = controller;
    const calls = Array.from({ length: 30 }, () => codeOf(pool.findPath(grid, at(0, 0), at(1, 1), { signal })));
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    if (outcome === 'enough') controller.abort(outcome);
    expect(await Promise.all(calls)).toEqual(Array(30).fill(outcome));
    expect(getEventListeners(signal, 'abort')).toHaveLength(0);
  }
});

test('a worker that dies is replaced, and its work redone on the map as it was', async () => {
  const { own, started } = watchedPool(2);
  const grid = caves(40);
  const requests = requestsOn(40, 500);
  await own.findPaths(grid, requests);
  const [promised, expected] = [own.findPaths(grid, requests), grid.findPaths(requests)];
  grid.fill({ x: 0, y: 20, width: 40, height: 1 }, '#');
  for (const worker of started.slice()) worker.terminate();
  expect(pathsOf(await promised)).toEqual(pathsOf(expected));
  let reports = 0;
  const onProgress = () => ++reports === 5 && started.at(-1).terminate();
  expect((await own.createPlanner(grid, { algorithm: cpd(), onProgress })).save()).toEqual(
    grid.createPlanner({ algorithm: cpd() }).save(),
  );
  expect(started.length).toBeGreaterThan(3);
  own.dispose();
});

test('workers that never start end in an error', async () => {
  const own = createPool({ createWorker: () => new Worker('throw new Error("no room")', { eval: true }) });
  await expect(own.findPath(caves(8), at(0, 0), at(1, 1))).rejects.toMatchObject({
    code: 'WORKER_FAILED',
    message: expect.stringContaining('no room'),
  });
});

test.each(['module', 'commonjs'])('an idle pool lets a %s program end, and a busy one does not', (type) => {
  const load = type === 'module' ? 'await import' : 'require';
  const source = `const { Grid } = ${load}('wayfast'); const pool = (${load}('wayfast/pool')).createPool();
    pool.findPath(Grid.fromRows(['...']), { x: 0, y: 0 }, { x: 2, y: 0 }).then(({ cost }) => console.log(String(cost)));`;
  const output = execFileSync(process.execPath, [`--input-type=${type}`, '-e', source], { cwd: ROOT, timeout: 60_000 });
  expect(String(output)).toBe('2\n');
});

test('the workers get the new landmarks of a planner that was refreshed although it was not stale', async () => {
  const grid = caves(40);
  const planner = grid.createPlanner({ algorithm: wayfast.aStar({ heuristic: wayfast.alt() }) });
  const requests = requestsOn(40, 30);
  await pool.findPaths(planner, requests);
  grid.fill({ x: 20, y: 0, width: 1, height: 35 }, '#');
  expect(planner.stale).toBe(false);
  planner.refresh();
  expect(pathsOf(await pool.findPaths(planner, requests))).toEqual(pathsOf(planner.findPaths(requests)));
});
