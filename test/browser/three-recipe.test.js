// The three.js recipe of the guide to 3D levels, taken from the page and run on a generated level.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, serve } from '../support/chromium.js';
import { io, newLevel } from '../support/levels.js';
import { ROOT } from '../support/script.js';
import { PARTS, slab, TWO_STOREYS } from '../support/two-storeys.js';

const GUIDE = readFileSync(join(ROOT, 'docs/guides/3d-levels.md'), 'utf8');
const [RECIPE, CROWD_RECIPE] = [...GUIDE.matchAll(/```js\n([\s\S]*?)```/g)].map(([, source]) => source);
/** Appended to the recipe. It finds the pixel of a point, and records where the agent is in each frame. */
const PROBE = `
  window.trail = [];
  scene.onAfterRender = () => trail.push({ ...agent.position });
  window.pixelOf = (point) => {
    const { x, y } = new THREE.Vector3().copy(point).project(camera);
    return { x: ((x + 1) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
  };`;
const COLOURS = {
  yard: [0.1, 0.3, 0.1, 1],
  ramp: [0.6, 0.4, 0.1, 1],
  deck: [0.4, 0.4, 0.5, 1],
  roof: [0.5, 0.1, 0.1, 1],
};
/** The level's nodes are moved by this, so that the agent starts in the yard. */
const SHIFT = [-10, 0, -6];

let browser;
beforeAll(async () => {
  browser = await launchChromium(['--enable-unsafe-swiftshader']);
});
afterAll(() => browser?.close());

function levelGlb(parts = PARTS) {
  const { document, scene, mesh } = newLevel();
  for (const [name, part] of Object.entries(parts)) {
    const shape = mesh(part);
    shape
      .listPrimitives()[0]
      .setMaterial(document.createMaterial().setBaseColorFactor(COLOURS[name]).setMetallicFactor(0));
    scene.addChild(document.createNode(name).setMesh(shape).setTranslation(SHIFT));
  }
  return io.writeBinary(document);
}

/** Bundles a program into chunks, and opens a page that runs it. */
async function withPage(contents, files, action) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: '/',
    write: false,
  });
  const server = await serve({ ...files, ...Object.fromEntries(outputFiles.map(({ path, text }) => [path, text])) });
  try {
    const page = await server.open(browser, { script: '/stdin.js', type: 'module' });
    await action(page);
    await page.close();
  } finally {
    server.close();
  }
}

test('the recipes have under 40 and 50 lines', () => {
  expect(CROWD_RECIPE.trimEnd().split('\n').length).toBeLessThan(50);
  expect(RECIPE.trimEnd().split('\n').length).toBeLessThan(40);
});

test('a click on the upper floor walks the agent there, by the ramp', async () => {
  await withPage(RECIPE + PROBE, { '/level.glb': await levelGlb() }, async (page) => {
    const goal = { x: 4, y: 3, z: 10 };
    await page.waitForFunction(() => window.trail?.length);
    expect((await page.evaluate(() => trail[0])).y).toBeCloseTo(0, 1);
    await page.click('canvas', { position: await page.evaluate((point) => pixelOf(point), goal) });
    const distanceLeft = ({ x, y, z }) => Math.hypot(x - goal.x, y - goal.y, z - goal.z);
    await expect
      .poll(() => page.evaluate(() => trail.at(-1)).then(distanceLeft), { timeout: 60_000 })
      .toBeLessThan(0.25);
    const climbing = (await page.evaluate(() => trail)).filter(({ y }) => y > 0.6 && y < 2.8);
    expect(climbing.filter(({ x }) => x > 4 + SHIFT[0])).toEqual([]);
  });
});

test('under a roof, a click sends all 50 agents of the crowd to the floor', async () => {
  const program = `${CROWD_RECIPE}const [agent] = models;${PROBE}
    window.skipAhead = () => (crowd.update(40), ids.map((id) => [crowd.status(id), crowd.position(id)]));`;
  await withPage(
    program,
    { '/level.glb': await levelGlb({ ...PARTS, roof: slab(-30, 50, -30, 50, 9) }) },
    async (page) => {
      const goal = { x: 3, y: 0, z: -1 };
      await page.waitForFunction(() => window.trail?.length);
      await page.click('canvas', { position: await page.evaluate((point) => pixelOf(point), goal) });
      const agents = await page.evaluate(() => skipAhead());
      const isThere = ([status, { x, y, z }]) => status === 'arrived' && Math.hypot(x - goal.x, 10 * y, z - goal.z) < 6;
      expect(agents.filter(isThere)).toHaveLength(50);
    },
  );
});

test('a Web Worker bakes the same bytes as the page, and answers on that mesh', async () => {
  const program = `
    import { NavMesh3D } from 'wayfast';
    import { createPool } from 'wayfast/pool';
    const [pool, level] = [createPool(), ${JSON.stringify(TWO_STOREYS)}];
    window.outcome = pool.bake(level).then(async (mesh) => [
      mesh.save().join() === NavMesh3D.bake(level).save().join(),
      (await pool.findPath(mesh, { x: 15, y: 0, z: 16 }, { x: 15, y: 3, z: 16 })).status,
    ]);`;
  await withPage(program, {}, async (page) => {
    await page.waitForFunction(() => window.outcome);
    expect(await page.evaluate(() => window.outcome)).toEqual([true, 'complete']);
  });
});
