// Every entry point of the installed package, bundled by each of the usual bundlers and run in each browser.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import esbuild from 'esbuild';
import * as vite from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import webpack from 'webpack';
import { BROWSERS } from '../support/browsers.js';
import { serve } from '../support/chromium.js';
import { png, tmx } from '../support/files.js';
import { floorGlb } from '../support/levels.js';
import { install, packTarball } from '../support/packing.js';

const scratch = mkdtempSync(join(tmpdir(), 'wayfast-'));
const folder = join(scratch, 'game');
const MAP = { width: 3, height: 2, layers: [{ name: 'walls', data: [0, 1, 0, 0, 0, 0] }] };
const MASK = png(
  [
    [[1], [0], [1]],
    [[1], [1], [1]],
  ],
  { colourType: 0, depth: 1 },
);
const IMPORTS = {
  wayfast: 'cpd',
  'wayfast/formats': 'readGrid, readTiled',
  'wayfast/inspect': 'watchSearch',
  'wayfast/pool': 'createPool',
};
const PROGRAM = `
  const grids = ${JSON.stringify(['gzip', 'zstd'].map((encoding) => tmx(MAP, encoding)))}.map((file) => readTiled(file).map);
  grids.push(readGrid(Uint8Array.of(${[...MASK]})), readGrid(new TextEncoder().encode('"0","1","0"\\n0,0,0')));
  const worker = new URLSearchParams(location.search).get('worker');
  const pool = createPool({ workers: 2, createWorker: worker ? () => new Worker(worker, { type: 'module' }) : undefined });
  const ask = (finder) => pool.findPath(finder, { x: 0, y: 0 }, { x: 2, y: 0 }).then(({ cost }) => cost);
  window.outcome = Promise.all(grids.map(ask)).then(async (costs) => {
    grids[0].set({ x: 1, y: 0 }, 0);
    const planner = await pool.createPlanner(grids[0], { algorithm: cpd() });
    return [...costs, await ask(grids[0]), await ask(planner), planner.stale, typeof watchSearch];
  }).catch((error) => error.code + ' ' + error.message);`;
/** For each way of loading a module: the extension of a file that does so, and its statements with and without names. */
const STYLES = {
  import: ['mjs', (entry, names) => `import { ${names} } from '${entry}';`, (entry) => `import '${entry}';`],
  require: ['cjs', (entry, names) => `const { ${names} } = require('${entry}');`, (entry) => `require('${entry}');`],
};

/** Each bundles the file `input` of the folder into `output`, and returns the warnings and errors. */
const BUNDLERS = {
  async esbuild(input, output) {
    const options = {
      absWorkingDir: folder,
      entryPoints: [input],
      outfile: output,
      bundle: true,
      minify: true,
      format: 'esm',
    };
    return (await esbuild.build(options)).warnings;
  },
  async vite(input, output) {
    const problems = [];
    const note = (message) => problems.push(message);
    await vite.build({
      root: folder,
      configFile: false,
      logLevel: 'warn',
      customLogger: { ...vite.createLogger('error'), warn: note, warnOnce: note },
      build: {
        outDir: 'out',
        emptyOutDir: false,
        chunkSizeWarningLimit: Infinity,
        rollupOptions: {
          input: join(folder, input),
          output: { entryFileNames: output.slice('out/'.length), codeSplitting: false },
        },
      },
    });
    return problems;
  },
  async webpack(input, output) {
    const { compilation } = await promisify(webpack)({
      mode: 'production',
      context: folder,
      entry: `./${input}`,
      output: { path: folder, filename: output, publicPath: '/' },
      optimization: { minimize: false },
      performance: false,
    });
    return [...compilation.errors, ...compilation.warnings].map(({ message }) => message);
  },
};
const files = {};
const browsers = new Map();
let server;

async function bundle(bundler, name, extension, source) {
  writeFileSync(join(folder, `${name}.${extension}`), source);
  expect(await BUNDLERS[bundler](`${name}.${extension}`, `out/${name}.js`)).toEqual([]);
  files[`/${name}.js`] = readFileSync(join(folder, `out/${name}.js`));
  // webpack puts what is loaded on demand in files of their own.
  for (const file of readdirSync(join(folder, 'out'))) files[`/out/${file}`] = readFileSync(join(folder, 'out', file));
  return `/${name}.js`;
}

function bundleGame(bundler, style) {
  const [extension, withNames] = STYLES[style];
  const imports = Object.entries(IMPORTS).map(([entry, names]) => withNames(entry, names));
  return bundle(bundler, `${bundler}-${style}`, extension, imports.join('\n') + PROGRAM);
}

/** Opens a page in each browser, evaluates an expression or a function there, and compares its result. */
async function expectInEachBrowser(query, evaluated, expected) {
  for (const [name, browser] of browsers) {
    const page = await server.open(browser, query);
    expect(await page.evaluate(...evaluated), name).toEqual(expected);
    await page.close();
  }
}

beforeAll(async () => {
  install(folder, packTarball(scratch));
  server = await serve(files);
  for (const [name, launch] of Object.entries(BROWSERS)) browsers.set(name, await launch());
});

afterAll(async () => {
  for (const browser of browsers.values()) await browser.close();
  server?.close();
  rmSync(scratch, { recursive: true });
});

test.each(Object.keys(BUNDLERS).flatMap((bundler) => Object.keys(STYLES).map((style) => [bundler, style])))(
  'every entry point works when bundled by %s and loaded by %s',
  async (bundler, style) => {
    const [extension, , withoutNames] = STYLES[style];
    const script = await bundleGame(bundler, style);
    const worker = await bundle(bundler, `${bundler}-${style}-worker`, extension, withoutNames('wayfast/worker.js'));
    for (const query of [{}, { worker, policy: "worker-src 'self'" }]) {
      await expectInEachBrowser(
        { script, type: 'module', ...query },
        ['outcome'],
        [4, 4, 4, 4, 2, 2, false, 'function'],
      );
    }
  },
);

test.each(Object.keys(BUNDLERS).flatMap((bundler) => Object.keys(STYLES).map((style) => [bundler, style])))(
  'readGltf decodes meshopt and Draco when bundled by %s and loaded by %s',
  async (bundler, style) => {
    const [extension, withNames] = STYLES[style];
    const levels = await Promise.all(['none', 'meshopt', 'draco'].map(async (kind) => [...(await floorGlb(kind))]));
    const source = `${withNames('wayfast/formats', 'readGltf')}
      const countCorners = async (bytes) => (await readGltf(new Uint8Array(bytes))).indices.length;
      window.outcome = Promise.all(${JSON.stringify(levels)}.map(countCorners));`;
    const script = await bundle(bundler, `${bundler}-${style}-gltf`, extension, source);
    await expectInEachBrowser({ script, type: 'module', policy: "connect-src 'none'" }, ['outcome'], [6, 6, 6]);
  },
);

test('readGltf in the script-tag file finds the decoders beside it', async () => {
  const dist = join(folder, 'node_modules/wayfast/dist');
  const decoders = readdirSync(join(dist, 'esm/on-demand')).map((file) => `esm/on-demand/${file}`);
  for (const file of ['wayfast.min.js', ...decoders]) files[`/vendor/${file}`] = readFileSync(join(dist, file));
  const countCorners = async (bytes) => (await window.wayfast.readGltf(new Uint8Array(bytes))).indices.length;
  await expectInEachBrowser({ script: '/vendor/wayfast.min.js' }, [countCorners, [...(await floorGlb('draco'))]], 6);
});

test('where a policy forbids its workers, the pool says what to allow', async () => {
  const script = await bundleGame('esbuild', 'import');
  const query = { script, type: 'module', policy: "worker-src 'self'" };
  await expectInEachBrowser(query, ['outcome'], expect.stringMatching(/^WORKER_FAILED .*blob:/));
});
