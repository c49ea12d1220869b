import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { afterAll, expect, test } from 'vitest';
import {
  contractionHierarchy,
  dop,
  Grid,
  hpaStar,
  hubLabels,
  NavMesh3D,
  polyanya,
  taStar,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { createPool } from 'wayfast/pool';
import { PACKAGE_ROOT } from '../support/script.js';
import { block, ON_DECK, slab, TWO_STOREYS, UNDER_DECK } from '../support/two-storeys.js';

const pool = createPool({ workers: 2 });
afterAll(() => pool.dispose());

const REQUESTS = Array.from({ length: 24 }, (_, index) => ({
  from: { x: 1 + ((7 * index) % 18), y: 0, z: 1 + ((5 * index) % 18) },
  to: { x: 1 + ((11 * index) % 28), y: 3 * (index % 2), z: 13 + (index % 6) },
}));
const pathsOf = (batch) => Array.from({ length: batch.length }, (_, index) => batch.get(index));

async function expectSamePaths(finder, query) {
  const answer = pool.findPaths(finder, REQUESTS, query);
  const expected = pathsOf(finder.findPaths(REQUESTS, query));
  expect(pathsOf(await answer)).toEqual(expected);
  expect(expected.some(({ status }) => status === 'complete')).toBe(true);
}

/** A pool of one worker, and the messages that it has sent. */
function recordedPool() {
  const messages = [];
  const workers = [];
  const createWorker = () => {
    const worker = new Worker(join(PACKAGE_ROOT, 'dist/worker.js'));
    const post = worker.postMessage.bind(worker);
    workers.push(worker);
    return Object.assign(worker, { postMessage: (message) => messages.push(message) && post(message) });
  };
  return { own: createPool({ workers: 1, createWorker }), messages, workers };
}

test.each([{}, { agentRadius: 0.3, agentHeight: 1.2, maxDrop: Infinity, maxJump: 1 }])(
  'a bake with %o gives the mesh that NavMesh3D.bake does',
  async (options) => {
    const progress = [];
    const mesh = await pool.bake(TWO_STOREYS, { ...options, onProgress: (share) => progress.push(share) });
    const expected = NavMesh3D.bake(TWO_STOREYS, options);
    expect(mesh).toBeInstanceOf(NavMesh3D);
    expect(mesh.save()).toEqual(expected.save());
    expect(pathsOf(mesh.findPaths(REQUESTS))).toEqual(pathsOf(expected.findPaths(REQUESTS)));
    expect(progress).toEqual([...new Set(progress)].sort((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
    mesh.removeGeometry(0);
    expect(mesh.isWalkable(ON_DECK)).toBe(false);
  },
);

test('a bake copies its geometry at the call', async () => {
  const positions = new Float32Array(TWO_STOREYS.positions);
  const baking = pool.bake({ ...TWO_STOREYS, positions });
  positions.fill(Number.NaN);
  expect((await baking).isWalkable(ON_DECK)).toBe(true);
});

test('CommonJS bakes too', async () => {
  const own = createRequire(join(PACKAGE_ROOT, 'package.json'))('wayfast/pool').createPool({ workers: 1 });
  const mesh = await own.bake(TWO_STOREYS);
  expect(await own.findPath(mesh, UNDER_DECK, ON_DECK)).toEqual(mesh.findPath(UNDER_DECK, ON_DECK));
  own.dispose();
});

test.each([
  ['NaN', { positions: [0, 0, 0, 0, 0, 1, Number.NaN, 0, 0] }, undefined],
  ['a bad option', TWO_STOREYS, { maxSlope: 90 }],
  ['no ground', slab(9, 0, 0, 9, 0), undefined],
  ['too large a level', slab(0, 1e5, 0, 1e5, 0), undefined],
])('a bake with %s rejects with the error of NavMesh3D.bake', async (_, geometry, options) => {
  const { code, message } = await (async () => NavMesh3D.bake(geometry, options))().catch((error) => error);
  await expect(pool.bake(geometry, options)).rejects.toMatchObject({ code, message });
});

test('a bake checks its own options, and can be aborted', async () => {
  await expect(pool.bake(TWO_STOREYS, { onProgress: 1 })).rejects.toThrow(/onProgress/);
  await expect(pool.bake(TWO_STOREYS, { radius: 1 })).rejects.toThrow(/radius/);
  await expect(pool.bake(TWO_STOREYS, { signal: AbortSignal.abort('early') })).rejects.toBe('early');
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort('late') };
  await expect(pool.bake(slab(0, 2000, 0, 2000, 0), options)).rejects.toBe('late');
  await expectSamePaths(await pool.bake(TWO_STOREYS));
});

test('disposing of the pool rejects a bake', async () => {
  const own = createPool();
  const baking = own.bake(TWO_STOREYS);
  own.dispose();
  await expect(baking).rejects.toMatchObject({ code: 'DISPOSED' });
  await expect(own.bake(TWO_STOREYS)).rejects.toMatchObject({ code: 'DISPOSED' });
});

test('a bake whose worker dies is done again', async () => {
  const { own, workers } = recordedPool();
  await own.bake(TWO_STOREYS);
  const baking = own.bake(TWO_STOREYS);
  workers[0].terminate();
  expect((await baking).isWalkable(ON_DECK)).toBe(true);
  own.dispose();
});

test.each([undefined, { points: 'corners' }, { fallback: 'closest' }, { snap: 4 }, { within: 2 }, { maxCost: 12 }])(
  'the query %o gives the same paths as on the mesh',
  (query) => expectSamePaths(NavMesh3D.bake(TWO_STOREYS), query),
);

test('it serves a ready-made mesh, and one with z up', async () => {
  await expectSamePaths(NavMesh3D.fromGeometry(NavMesh3D.bake(TWO_STOREYS).getGeometry()));
  const mesh = NavMesh3D.bake({ positions: [0, 0, 1, 9, 0, 1, 0, 9, 1] }, { up: 'z' });
  const ends = [
    { x: 1, y: 1, z: 1 },
    { x: 2, y: 4, z: 1 },
  ];
  expect(await pool.findPath(mesh, ...ends)).toEqual({ ...mesh.findPath(...ends), status: 'complete' });
});

test('paths name their links, both given and generated', async () => {
  const mesh = NavMesh3D.bake(TWO_STOREYS, { maxDrop: 4 });
  expect((await pool.findPath(mesh, ON_DECK, UNDER_DECK)).links).toMatchObject([{ id: -1 }]);
  const id = mesh.addLink(UNDER_DECK, ON_DECK, { oneWay: true });
  const before = pool.findPath(mesh, UNDER_DECK, ON_DECK);
  mesh.removeLink(id);
  expect((await before).links).toMatchObject([{ id }]);
  expect((await pool.findPath(mesh, UNDER_DECK, ON_DECK)).links).toBeUndefined();
});

test.each(
  [polyanya, dop, taStar, traStar, visibilityGraph, contractionHierarchy, hubLabels, hpaStar].map((make) => [
    make.name,
    make,
  ]),
)('a planner with %s and a larger radius follows every kind of edit', async (_, algorithm) => {
  const mesh = NavMesh3D.bake(TWO_STOREYS);
  const planner = await pool.createPlanner(mesh, { algorithm: algorithm(), unit: { radius: 0.9 } });
  expect(planner.stale).toBe(false);
  const edits = [
    ['Obstacle', block(8, 0, 8, 3)],
    ['Geometry', slab(20, 30, 12, 20, 3)],
    ['Link', UNDER_DECK, ON_DECK],
    ['Area', block(5, 3, 14, 3), 4],
  ];
  const check = () => Promise.all([expectSamePaths(mesh), expectSamePaths(planner)]);
  await check();
  const ids = [];
  for (const [kind, ...values] of edits) {
    ids.push(mesh[`add${kind}`](...values));
    await check();
    await pool.refresh(planner);
    await check();
  }
  for (const [index, [kind]] of edits.entries()) {
    mesh[`remove${kind}`](ids[index]);
    await check();
  }
  await pool.refresh(planner);
  expect(planner.stale).toBe(false);
  await check();
});

test('edits are replayed, but the pool keeps only a bounded amount of streamed geometry', async () => {
  const { own, messages } = recordedPool();
  const mesh = NavMesh3D.bake(TWO_STOREYS);
  const stream = async (count) => {
    for (let index = 0; index < count; index++) mesh.removeGeometry(mesh.addGeometry(slab(40, 44, 0, 4, 0)));
    expect(await own.findPath(mesh, UNDER_DECK, ON_DECK)).toEqual(mesh.findPath(UNDER_DECK, ON_DECK));
    return messages.at(-1);
  };
  await stream(0);
  expect(await stream(3)).toMatchObject({ serialized: undefined, edits: { length: 6 } });
  expect(await stream(60)).toMatchObject({ serialized: expect.anything(), edits: [] });
  own.dispose();
});

test('a worker that serves only grids is not sent the Wasm of 3D meshes', async () => {
  const { own, messages } = recordedPool();
  await own.findPath(Grid.fromRows(['..']), { x: 0, y: 0 }, { x: 1, y: 0 });
  expect(JSON.stringify(messages)).toMatch(/coreModule/);
  expect(JSON.stringify(messages)).not.toMatch(/bakerModule|meshTilesModule|meshQueries3dModule/);
  own.dispose();
});
