// Start-up and determinism: each browser must give exactly the answers that Node gives.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import * as wayfast from 'wayfast';
import { generators } from '../../build/generators/maps.js';
import { worlds } from '../../build/generators/worlds.js';
import { BROWSERS } from '../support/browsers.js';
import { serve } from '../support/chromium.js';
import { randomLevel, randomTower, spiral, volume } from '../support/level-shapes.js';
import { dice } from '../support/planes.js';
import { playCrowd } from '../support/saved-crowd.js';
import { playTwice } from '../support/saved-game.js';
import { ROOT } from '../support/script.js';

const scripts = { '/wayfast.min.js': readFileSync(join(ROOT, 'dist/wayfast.min.js')) };
let server;

beforeAll(async () => {
  const contents = `import { Grid } from 'wayfast';
    try { document.title = Grid.fromRows(['.#.', '...']).findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost; }
    catch (error) { document.title = error.code + ' ' + error.message; }`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, write: false });
  scripts['/game.js'] = outputFiles[0].text;
  server = await serve(scripts);
});

afterAll(() => server?.close());

describe.each(Object.entries(BROWSERS))('in %s', (_, launch) => {
  let browser;
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser?.close());

  async function open(query) {
    const page = await server.open(browser, query);
    onTestFinished(() => page.close());
    return page;
  }

  test('the script-tag build gives the same paths as Node', async () => {
    const maps = Object.values(generators).map((generate) => generate({ width: 90, height: 70, seed: 5 }));
    const findAll = ([all, library = globalThis.wayfast]) =>
      all.flatMap(({ rows, costs }) => {
        const planners = [undefined, library.aStar(), library.dijkstra()].map((algorithm) =>
          library.Grid.fromRows(rows, { costs }).createPlanner({ algorithm }),
        );
        return planners.flatMap((planner) =>
          [11, 22, 33, 44].map((y) => planner.findPath({ x: 20, y }, { x: 70, y: 66 - y })),
        );
      });
    const expected = findAll([maps, wayfast]);
    const page = await open({ script: '/wayfast.min.js' });
    expect(expected.filter((path) => path.status === 'complete').length).toBeGreaterThan(20);
    expect(await page.evaluate(findAll, [maps])).toEqual(expected);
    expect(await page.evaluate("wayfast.readGrid(new TextEncoder().encode('..#')).width")).toBe(3);
  });

  test('a game that is saved and loaded continues as it does in Node', async () => {
    const game = [generators.scattered({ width: 24, height: 24, seed: 9, density: 0.15 }).rows, 9, 137, 1000];
    const [expected] = playTwice([...game, wayfast]);
    const page = await open({ script: '/wayfast.min.js' });
    expect(await page.evaluate(playTwice, game)).toEqual([expected, expected]);
  });

  test.each(['grid', 'mesh', '3d'])(
    'a crowd on a %s map moves as it does in Node, also when it is saved and loaded',
    async (kind) => {
      const game = { kind, seed: 3, updates: 600 };
      const page = await open({ script: '/wayfast.min.js' });
      expect(await page.evaluate(playCrowd, [{ ...game, reloadOdds: 100 }])).toEqual(playCrowd([game, wayfast]));
    },
  );

  test('seeded algorithms, meshes, vehicles and agents give the same answers as in Node', async () => {
    const given = [generators.weighted({ width: 24, height: 24, seed: 4 }), worlds.random(60, 2)];
    const findAll = ([[{ rows, costs }, world], library = globalThis.wayfast]) => {
      const [grid, mesh] = [library.Grid.fromRows(rows, { costs }), library.NavMesh.fromOutline(world)];
      const middle = library.findNearestWalkable(grid, { x: 12, y: 12 });
      const cells = Array.from({ length: 24 }, (_, seed) => library.findRandomReachable(grid, middle, { seed }));
      const places = [...new Map(cells.map((cell) => [`${cell.x} ${cell.y}`, cell])).values()];
      const onGrid = ['genetic', 'antColony', 'beeColony', 'hpaStar', 'cpd', 'thetaStar', 'knnLrtaStar'].map((name) =>
        grid.createPlanner({ algorithm: library[name]() }).findPath(places[0], places[1]),
      );
      const onMesh = ['polyanya', 'dop', 'taStar', 'traStar', 'visibilityGraph'].flatMap((name) =>
        [0, 0.3].flatMap((radius) => {
          const [unit, from] = [{ radius }, mesh.randomPoint({ seed: 9, unit: { radius } })];
          const planner = mesh.createPlanner({ algorithm: library[name](), unit });
          return [1, 2, 3].map((seed) => planner.findPath(from, mesh.randomPoint({ seed, from, unit })));
        }),
      );
      const driver = library.createDriver(library.Grid.fromRows(Array(30).fill('.'.repeat(30))), {
        vehicle: { turningRadius: 3, length: 2, width: 1, reverses: true },
      });
      const drive = driver.findPath({ x: 5, y: 5, heading: 0.3 }, { x: 20, y: 22, heading: 4 });
      const plan = library.planAgents(
        grid,
        places.map((from, at) => ({ from, to: places.at(at - 1) })),
        { seed: 7 },
      );
      return [...onGrid, ...onMesh, drive, plan];
    };
    const expected = findAll([given, wayfast]);
    expect(expected.filter(({ status }) => status !== 'complete')).toEqual([]);
    expect(await (await open({ script: '/wayfast.min.js' })).evaluate(findAll, [given])).toEqual(expected);
  });

  test('3D meshes have the same bytes and give the same paths as in Node', async () => {
    const shapes = [1, 2, 3].flatMap((seed) => [randomLevel(dice(seed), 15, 20), randomTower(dice(seed))]);
    const given = [shapes, spiral(1, 6, 3, 2.5), [volume(-1.3, -2, 2, 4.1, 0, 2), volume(-6, 1.7, 0.3, 5, 0, 5)]];
    const makeAll = ([[levels, ramp, [obstacle, area]], { NavMesh3D } = globalThis.wayfast]) => {
      const baked = levels.map((positions, at) =>
        NavMesh3D.bake({ positions }, { maxSlope: 33 + 5 * at, maxDrop: at, maxJump: at / 3 }),
      );
      return [...baked, NavMesh3D.fromGeometry({ positions: ramp })].map((mesh, at) => {
        const points = [1, 2, 3, 4, 5, 6].map((seed) => mesh.randomPoint({ seed }));
        mesh.addObstacle(obstacle);
        mesh.addLink(points[1], points[2]);
        if (at % 3 === 0) mesh.addArea(area, 2.5);
        const paths = points.map((to) => mesh.findPath(points[0], to, { snap: 5, fallback: 'closest' }));
        return {
          bytes: mesh.save().join(),
          surface: mesh.getGeometry({ unit: { radius: 0.7 } }).positions.join(),
          paths,
        };
      });
    };
    const expected = makeAll([given, wayfast]);
    expect(expected.flatMap(({ paths }) => paths).filter(({ points }) => points.length > 2).length).toBeGreaterThan(15);
    expect(await (await open({ script: '/wayfast.min.js' })).evaluate(makeAll, [given])).toEqual(expected);
  });

  test('2,000 small grids are alive at once', async () => {
    const page = await open({ script: '/wayfast.min.js' });
    const costs = await page.evaluate(() => {
      const grids = Array.from({ length: 2000 }, (_, index) =>
        globalThis.wayfast.Grid.fromRows(Array(32).fill('.'.repeat(32 + (index % 9)))),
      );
      return grids.map((grid) => grid.findPath({ x: 0, y: 0 }, { x: grid.width - 1, y: 0 }).cost);
    });
    expect(costs).toEqual(Array.from({ length: 2000 }, (_, index) => 31 + (index % 9)));
  });

  test("a bundled program runs under a policy that allows 'wasm-unsafe-eval'", async () => {
    const page = await open({ script: '/game.js', policy: "script-src 'self' 'wasm-unsafe-eval'" });
    expect(await page.title()).toBe('4');
  });

  test('under a stricter policy, the error says what to allow', async () => {
    const page = await open({ script: '/game.js', policy: "script-src 'self'" });
    expect(await page.title()).toMatch(/^UNSUPPORTED .*must allow 'wasm-unsafe-eval'/);
  });
});
