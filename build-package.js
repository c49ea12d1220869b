// Bundles the TypeScript into dist/.
//
// The Wasm is most of the package, so it is embedded only three times: in the ES modules, in the script-tag file and in the
// playground, each of which must stand alone. CommonJS loads the script-tag file, and the pool sends its workers their Wasm.

import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { writeDeclarations } from './build-declarations.js';
import { withoutCodePageGuesses } from './build-detector.js';
import { BANNER, writeLicences } from './build-licences.js';
import { shortNames } from './build-names.js';
import { bundleOnDemand, ON_DEMAND_FOLDER, onDemandFrom } from './build-on-demand.js';
import { inlinedConstants, inlinedEnums, trimmedLoader, withCoreFirst, withOptions } from './build-trimming.js';

const COMMON = { target: 'es2022', logLevel: 'warning', bundle: true };
const SCRIPT = { ...COMMON, minify: true, format: 'iife', banner: { js: BANNER } };

/** The entry points that package.json exports, as paths inside bindings/. */
const LIBRARY_ENTRIES = ['index', 'formats/index', 'inspect/index'];
const POOL_ENTRIES = ['pool/index', 'pool/node'];
const COMMAND = 'cli/main';
/**
 * A user's bundler can drop a whole file, but not a class with a computed key or a call at the top level. So the library is
 * split into chunks at these modules, each of which leads to Wasm that many programs do not need.
 */
const SPLIT_POINTS = [
  'maps/grid/grid',
  'maps/grid/layered-grid',
  'maps/graph/graph',
  'maps/navmesh/nav-mesh',
  'maps/navmesh3d/nav-mesh-3d',
  'formats/read-grid',
  'formats/read-tiled',
];
/**
 * Small modules of plain functions that several chunks share. Each would become a file of its own, which costs Node about a
 * millisecond, so they go into the chunk that all programs load.
 */
const SHARED_HELPERS = [
  'angles',
  'plane',
  'maps/edits',
  'maps/saved-map',
  'maps/graph/vertex-order',
  'query/node-view',
];
/** It imports the Wasm modules that the pool sends only with a 3D mesh. */
const LEVEL_BINARIES = 'maps/navmesh3d/level-binaries';
const SCRIPT_FILE = 'wayfast.min.js';
/** The pool's worker as text. The ES modules and CommonJS share this one copy. */
const WORKER_SOURCE = 'worker-source.cjs';

const sourceOf = (name) => `bindings/${name}.ts`;
/** The import path from one file of dist/ to another. */
const pathBetween = (from, to) => posix.relative(posix.dirname(from), to).replace(/^(?!\.)/, './');

function writeFile(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** An esbuild plugin that leaves the matching imports in the bundle, under another path. */
function externalAs(filter, path) {
  return { name: path, setup: ({ onResolve }) => onResolve({ filter }, () => ({ path, external: true })) };
}

/** esbuild makes one chunk of the modules that the same entry points import, and every entry point imports identity.ts. */
const helpersInCoreChunk = {
  name: 'helpers in the core chunk',
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]bindings[\\/]identity\.ts$/ }, ({ path }) => {
      const imports = SHARED_HELPERS.map((name) => `export * from './${name}.js';\n`);
      return { contents: imports.join('') + readFileSync(path, 'utf8'), loader: 'ts' };
    });
  },
};

/**
 * Bundles the pool's worker with a placeholder for each Wasm module, and returns an esbuild plugin for the other bundles.
 * That plugin supplies bindings/pool/worker-binaries.js, the list of the modules that the pool sends to every worker.
 */
export async function bundleWorker(dist, plugins = []) {
  const variables = new Map();
  const placeholders = {
    name: 'Wasm placeholders',
    setup: ({ onLoad }) =>
      onLoad({ filter: /[\\/]generated[\\/][\w-]+\.ts$/ }, ({ path }) => {
        if (['enums.ts', 'constants.ts'].includes(basename(path))) return undefined;
        const parts = /export const (\w+Module)\b.*\n {2}code: (".*"),\n {2}signatures: (.*),/;
        const [, variable, code, signatures] = parts.exec(readFileSync(path, 'utf8'));
        variables.set(path, variable);
        const contents = `import { awaitModule } from './received-modules.js';
          export const ${variable} = /* @__PURE__ */ awaitModule('${variable}', ${JSON.parse(code).length}, ${signatures});`;
        return { contents, resolveDir: 'bindings/pool' };
      }),
  };
  const outfile = `${dist}/worker.js`;
  const { metafile } = await build({
    ...SCRIPT,
    // The format `iife` would add a stand-in for `require`, which webpack warns about.
    format: 'esm',
    banner: { js: `${BANNER}\n(() => {'use strict';` },
    footer: { js: '})();' },
    entryPoints: [sourceOf('pool/worker')],
    external: ['worker_threads'],
    outfile,
    plugins: [placeholders, ...plugins],
    metafile: true,
  });
  writeFile(`${dist}/${WORKER_SOURCE}`, `exports.workerSource = ${JSON.stringify(readFileSync(outfile, 'utf8'))};\n`);

  const ofLevels = metafile.inputs[sourceOf(LEVEL_BINARIES)].imports.map(({ path }) => path);
  const used = Object.entries(metafile.outputs[outfile].inputs)
    .filter(([file, { bytesInOutput }]) => bytesInOutput && variables.has(resolve(file)) && !ofLevels.includes(file))
    .map(([file]) => [basename(file, '.ts'), variables.get(resolve(file))]);
  const imports = used.map(([name, variable]) => `import { ${variable} } from '../runtime/generated/${name}.js';\n`);
  const contents = `${imports.join('')}export const workerBinaries = { ${used.map(([, variable]) => variable)} };`;
  return {
    name: 'worker binaries',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\/worker-binaries\.js$/ }, () => ({ path: 'worker-binaries', namespace: 'generated' }));
      onLoad({ filter: /.*/, namespace: 'generated' }, () => ({ contents, resolveDir: 'bindings/pool' }));
    },
  };
}

/**
 * Node takes longer to find and link a file than to parse it. So the ES modules are a few chunks, and only the packages that
 * package.json lists as dependencies stay outside them.
 */
export async function bundleModules(dist, plugins) {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: [...LIBRARY_ENTRIES, ...POOL_ENTRIES, COMMAND, ...SPLIT_POINTS].map(sourceOf),
    splitting: true,
    // Constants are inlined here, since a user's bundler no longer knows that they are constant.
    minifySyntax: true,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    external: ['node:*', ...Object.keys(dependencies)],
    outbase: 'bindings',
    outdir: dist,
    chunkNames: 'chunks/[hash]',
    plugins: [
      externalAs(/worker-source\.cjs$/, WORKER_SOURCE),
      onDemandFrom(ON_DEMAND_FOLDER),
      withoutCodePageGuesses,
      helpersInCoreChunk,
      ...plugins,
    ],
    write: false,
  });
  for (const { path, text } of outputFiles) {
    const name = relative(dist, path).replaceAll('\\', '/');
    if (SPLIT_POINTS.includes(name.replace(/\.js$/, ''))) continue;
    // No chunk has side effects, and bundlers warn about an import that only such effects could explain.
    const code = withCoreFirst(text)
      .replace(/^import "[^"]*\/\w{8}\.js";\n/gm, '')
      .replace(`"${WORKER_SOURCE}"`, `"${pathBetween(`esm/${name}`, WORKER_SOURCE)}"`)
      .replaceAll(`"${ON_DEMAND_FOLDER}/`, `"${pathBetween(`esm/${name}`, ON_DEMAND_FOLDER)}/`);
    writeFile(join(dist, 'esm', name), /^\/\/ \S*node_modules\//m.test(code) ? `${BANNER}\n${code}` : code);
  }
  chmodSync(`${dist}/esm/${COMMAND}.js`, 0o755);
  writeFile(`${dist}/esm/package.json`, '{ "type": "module", "sideEffects": false }\n');
  // The worker exports nothing, so bundlers must keep it for its effect. It imports `worker_threads` only in Node.
  const scripts = { type: 'commonjs', sideEffects: ['./worker.js'], browser: { worker_threads: false } };
  writeFile(`${dist}/package.json`, `${JSON.stringify(scripts)}\n`);
}

/**
 * The readers' libraries fill large tables as they load, which would be a quarter of the time of `require('wayfast')`. This
 * esbuild plugin puts getters in front of the files that re-export them, so that they load on first use.
 */
const lazyLibraries = {
  name: 'lazy libraries',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\/libraries\.js$/ }, ({ path, resolveDir }) => ({
      path: posix.join(relative('.', resolveDir).replaceAll('\\', '/'), path.replace(/js$/, 'ts')),
      namespace: 'lazy',
    }));
    onLoad({ filter: /.*/, namespace: 'lazy' }, async ({ path }) => {
      const { metafile } = await build({ entryPoints: [path], format: 'esm', metafile: true, write: false });
      const [{ exports }] = Object.values(metafile.outputs);
      const getters = exports.map((name) => `get ${name}() { return require('./${path}').${name}; }`);
      return { contents: `module.exports = { ${getters.join(', ')} };`, resolveDir: '.' };
    });
  },
};

/** It defines the global `wayfast` in a script tag, and exports all of bindings/script.ts to `require`. */
function bundleScript(plugins) {
  return build({
    ...SCRIPT,
    // Names are kept so that stack traces and `console.log` stay readable.
    minify: false,
    minifyWhitespace: true,
    minifySyntax: true,
    // For the imports that stay in it, the format `iife` would add a stand-in for `require`, which webpack warns about.
    format: 'cjs',
    banner: { js: `${BANNER}\nvar wayfast = ((module) => {` },
    footer: {
      js: `return module.exports;
})({});
if (typeof module === "object" && module) module.exports = wayfast;
wayfast = wayfast.everything;`,
    },
    // papaparse would otherwise give itself to an AMD loader, such as webpack's, instead of to this bundle.
    define: { define: 'undefined' },
    entryPoints: [sourceOf('script')],
    outfile: `dist/${SCRIPT_FILE}`,
    plugins: [lazyLibraries, onDemandFrom(`./${ON_DEMAND_FOLDER}`), withoutCodePageGuesses, ...plugins],
    metafile: true,
  });
}

/** Small files in front of the script-tag file. That has the dependencies bundled in, most of which `require` cannot load. */
async function writeCommonJs() {
  for (const entry of LIBRARY_ENTRIES) {
    const script = pathBetween(`cjs/${entry}`, SCRIPT_FILE);
    const part = entry === 'index' ? 'main' : posix.dirname(entry);
    writeFile(
      `dist/cjs/${entry}.js`,
      `Object.defineProperty(exports, '__esModule', { value: true });\nObject.assign(exports, require('${script}').${part});\n`,
    );
  }
  await build({
    ...COMMON,
    entryPoints: POOL_ENTRIES.map(sourceOf),
    format: 'cjs',
    platform: 'node',
    outdir: 'dist/cjs/pool',
    // Turns `import()` into `require`.
    supported: { 'dynamic-import': false },
    plugins: [
      externalAs(/^\.\/(pool|bakes)\.js$/, `../../${SCRIPT_FILE}`),
      externalAs(/^\.\.\/errors\.js$/, '../index.js'),
      externalAs(/worker-source\.cjs$/, `../../${WORKER_SOURCE}`),
    ],
  });
}

export async function bundleLibrary() {
  rmSync('dist', { recursive: true, force: true });
  const declarations = writeDeclarations([...LIBRARY_ENTRIES, ...POOL_ENTRIES]);
  const names = await shortNames(sourceOf('script'), declarations);
  // For the tests that reach into the package, and for reading stack traces.
  writeFile('build/short-names.json', JSON.stringify(names.mangleCache, undefined, 1));
  const shrinking = [withOptions(names), inlinedConstants, inlinedEnums, trimmedLoader];
  const plugins = [await bundleWorker('dist', shrinking), ...shrinking];
  await bundleModules('dist', plugins);
  const { metafile } = await bundleScript(plugins);
  // Together, these hold every third-party package that any other bundle does. Only the playground has three.js.
  writeLicences('dist', [...Object.keys(metafile.inputs), ...(await bundleOnDemand('dist')), 'node_modules/three']);
  await writeCommonJs();
}

/** The tests make their maps with the generators, which the package does not export. */
export function bundleGenerators() {
  const generators = ['maps', 'worlds', 'track', 'crowd-scenes'].map((name) => `generators/${name}`);
  const entryPoints = [...generators, 'random'].map(sourceOf);
  return build({ ...COMMON, entryPoints, format: 'esm', outbase: 'bindings', outdir: 'build' });
}
