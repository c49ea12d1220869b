// Builds the package into dist/: first the Wasm modules, then the bundles and declarations. A stage whose inputs have not
// changed is skipped.
//
//   --names  keeps function names in the Wasm, for profilers
//   --debug  builds a package with assertions into build/debug/ instead, and leaves the release build as it is

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { withCompilers } from './build-compilers.js';
import { bundleDebugLibrary, DEBUG } from './build-debug.js';
import { bundleGenerators, bundleLibrary } from './build-package.js';
import { bundlePlayground } from './build-playground.js';
import { constantsSource, enumsSource, RELEASE, readEnums } from './build-wasm.js';

process.chdir(dirname(fileURLToPath(import.meta.url)));

const { values: flags } = parseArgs({ options: { names: { type: 'boolean' }, debug: { type: 'boolean' } } });
const WASM_SETTINGS = [
  'build-wasm.js',
  'build-binaries.js',
  'asconfig.json',
  'node_modules/assemblyscript/package.json',
];
const BUNDLE_SETTINGS = [
  'build-package.js',
  'build-declarations.js',
  'build-detector.js',
  'build-licences.js',
  'build-names.js',
  'build-on-demand.js',
  'build-trimming.js',
  'tsconfig.json',
  'package.json',
];

function sourcesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return names.map((name) => join(folder, name)).sort();
}

function hashOf(files) {
  const hash = createHash('sha256').update(String(flags.names));
  for (const file of files) hash.update(file).update(existsSync(file) ? readFileSync(file) : '');
  return hash.digest('hex');
}

/**
 * Runs `make`, unless `output` exists and no input has changed since the last run. The inputs are the given ones and
 * the files that `make` returns. Their hash is kept in the file `stamp`.
 */
async function stage(stamp, output, inputs, make) {
  const last = existsSync(stamp) && JSON.parse(readFileSync(stamp, 'utf8'));
  if (last && existsSync(output) && last.hash === hashOf([...inputs, ...last.read])) return;
  rmSync(stamp, { force: true });
  const read = (await make()) ?? [];
  writeFileSync(stamp, JSON.stringify({ read, hash: hashOf([...inputs, ...read]) }));
}

/** Compiles each file of assembly/exports into a TypeScript file of the same name in `target.generated`. Its folders hold their parts. */
async function compileModules(target, settings) {
  const entries = sourcesIn('assembly/exports').filter((file) => dirname(file) === join('assembly', 'exports'));
  const enums = readEnums(sourcesIn('assembly'));
  mkdirSync(target.binaries, { recursive: true });
  mkdirSync(target.generated, { recursive: true });
  for (const file of sourcesIn(target.generated))
    if (!entries.includes(join('assembly/exports', basename(file)))) rmSync(file);
  writeFileSync(join(target.generated, 'enums.ts'), enumsSource(enums));
  writeFileSync(join(target.generated, 'constants.ts'), constantsSource(sourcesIn('assembly')));
  await withCompilers(entries, (entry, compiler) => {
    const name = basename(entry);
    const stamp = join(target.binaries, `${name}.json`);
    return stage(stamp, join(target.generated, name), settings, () => compiler.compile({ entry, enums, ...flags }));
  });
}

if (flags.debug) {
  await compileModules(DEBUG, [...WASM_SETTINGS, 'build-debug.js']);
  await bundleDebugLibrary();
} else {
  await compileModules(RELEASE, WASM_SETTINGS);
  await stage('build/dist.json', 'dist/esm/index.d.ts', [...BUNDLE_SETTINGS, ...sourcesIn('bindings')], bundleLibrary);
  await stage(
    'build/playground.json',
    'dist/playground/index.html',
    [...BUNDLE_SETTINGS, 'build-playground.js'],
    bundlePlayground,
  );
}
await bundleGenerators();
