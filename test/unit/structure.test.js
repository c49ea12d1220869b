import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { cyclesIn, importGraphOf } from '../support/imports.js';
import { unpacked } from '../support/playground.js';
import { ROOT } from '../support/script.js';

const LAYERS = [
  'core',
  'geometry',
  'domains',
  'search',
  'heuristics',
  'algorithms',
  'mapf',
  'crowd',
  'bake',
  'exports',
];
const BINDING_LAYERS =
  `runtime query planner maps hierarchies navigators vehicles algorithms agents crowds formats generators
  inspect pool cli`.split(/\s+/);

function sourcesIn(folder) {
  const files = readdirSync(join(ROOT, folder), { recursive: true }).filter(
    (file) => file.endsWith('.ts') && !file.includes('generated'),
  );
  return files.map((file) => ({ file, text: readFileSync(join(ROOT, folder, file), 'utf8') }));
}

/** The start of a module's binary, in the text form that the build embeds. */
function headerOf(name) {
  return readFileSync(join(ROOT, `bindings/runtime/generated/${name}.ts`), 'utf8').match(/code: "(\d+ ..)/)[1];
}

/** What a program loads at its start, if its bundler splits off the code behind `import()`. */
async function initialCode(contents) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: ROOT },
    absWorkingDir: ROOT,
    bundle: true,
    splitting: true,
    format: 'esm',
    outdir: 'out',
    metafile: true,
    write: false,
  });
  const loaded = new Set(['out/stdin.js']);
  for (const file of loaded)
    for (const { path, kind } of metafile.outputs[file].imports) if (kind === 'import-statement') loaded.add(path);
  return [...loaded].map((file) => outputFiles.find(({ path }) => path === join(ROOT, file)).text).join('');
}

async function bundledBytes(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    minify: true,
    write: false,
  });
  return gzipSync(outputFiles[0].contents).length;
}

test('a folder of the core imports only those above it', () => {
  const imports = sourcesIn('assembly').flatMap(({ file, text }) =>
    [...text.matchAll(/from '(\.[^']+)'/g)].map(([, path]) => [file, relative('.', join(dirname(file), path))]),
  );
  const wrong = imports.filter((pair) => {
    const [layer, importedLayer] = pair.map((path) => path.split(sep)[0]);
    return !LAYERS.slice(0, LAYERS.indexOf(layer) + 1).includes(importedLayer);
  });
  expect(imports.length).toBeGreaterThan(50);
  expect(wrong).toEqual([]);
});

test('a folder of the bindings runs only code of those above it', () => {
  const imports = sourcesIn('bindings').flatMap(({ file, text }) =>
    [...text.matchAll(/^(?:import|export) (?!type )[^;]*? from '(\.[^']+)'/gm)].map(([, path]) =>
      [file, join(dirname(file), path)].map((own) => own.split(sep)),
    ),
  );
  const between = imports.filter((pair) => pair.every((parts) => parts.length > 1 && parts[0] !== '..'));
  const wrong = between.filter(
    ([[from], [to]]) => !BINDING_LAYERS.slice(0, BINDING_LAYERS.indexOf(from) + 1).includes(to),
  );
  expect(between.length).toBeGreaterThan(50);
  expect(wrong).toEqual([]);
});

test('only bindings/runtime touches the memory or the loader', () => {
  const touching = sourcesIn('bindings').filter(({ text }) => /WebAssembly\.|@assemblyscript\/loader/.test(text));
  expect([...new Set(touching.map(({ file }) => dirname(file)))]).toEqual(['runtime']);
});

test('a program that imports only Grid bundles to at most 45 kB gzipped', async () => {
  const contents = "import { Grid } from 'wayfast'; console.log(Grid.fromRows(['..']).findPath({x:0,y:0}, {x:1,y:0}));";
  const bytes = await bundledBytes(contents);
  console.log(`A Grid-only bundle is ${bytes} bytes gzipped`);
  expect(bytes).toBeGreaterThan(10_000);
  expect(bytes).toBeLessThanOrEqual(45_000);
});

test.each([
  ['Graph', 'wayfast', 55_000],
  ['Grid, aStar', 'wayfast', 47_000],
  ['readGrid, readTiled', 'wayfast/formats', 110_000],
  ['readObj, readThreeObject', 'wayfast/formats', 35_000],
])('a program that imports %s carries no meshes and no other algorithms', async (names, entry, maxBytes) => {
  expect(await bundledBytes(`import { ${names} } from '${entry}'; console.log(${names});`)).toBeLessThan(maxBytes);
});

test('a program that bakes a 3D level and queries it bundles to under 130 kB gzipped', async () => {
  const bytes = await bundledBytes(`import { NavMesh3D } from 'wayfast';
    const mesh = NavMesh3D.bake({ positions: [0, 0, 0, 0, 0, 9, 9, 0, 0] });
    console.log(mesh.findPath({ x: 1, y: 0, z: 1 }, { x: 4, y: 0, z: 2 }));`);
  console.log(`A bundle that bakes and queries is ${bytes} bytes gzipped`);
  expect(bytes).toBeLessThan(130_000);
});

const LEVEL_WASM = ['baker', 'mesh-tiles', 'mesh-queries-3d'].map(headerOf);
/** The Wasm of 3D meshes, and words from the TypeScript of their options, points, volumes and class. */
const LEVEL_CODE = [...LEVEL_WASM, 'agentRadius', 'y: 0, z: 0', 'as seen from above', 'NavMesh3D'];

test.each([
  ['Grid', []],
  ['Graph', []],
  ['NavMesh, polyanya, dop, traStar', []],
  ['NavMesh3D', LEVEL_CODE],
])('only NavMesh3D brings the code of 3D meshes: %s', async (names, expected) => {
  const code = await initialCode(`import { ${names} } from 'wayfast'; console.log(${names});`);
  expect(LEVEL_CODE.filter((text) => code.includes(text))).toEqual(expected);
});

test('the pool loads the Wasm of 3D meshes only on demand', async () => {
  const code = await initialCode("import { createPool } from 'wayfast/pool'; console.log(createPool);");
  expect([headerOf('core'), ...LEVEL_WASM].filter((text) => code.includes(text))).toEqual([headerOf('core')]);
});

test('the Wasm is embedded only in the ES modules, the script-tag file and the playground', () => {
  const header = headerOf('core');
  const dist = join(ROOT, 'dist');
  const copies = {};
  for (const file of readdirSync(dist, { recursive: true }).filter((name) => /\.c?js$/.test(name))) {
    const count = unpacked(readFileSync(join(dist, file), 'utf8')).split(header).length - 1;
    const [place] = file.split(sep);
    if (count) copies[place] = (copies[place] ?? 0) + count;
  }
  expect(Object.keys(copies).sort()).toEqual(['esm', 'playground', 'wayfast.min.js']);
  // Each module comes with its forwarder.
  expect(Math.max(...Object.values(copies))).toBeLessThanOrEqual(2 * sourcesIn('assembly/exports').length);
});

test.each(['assembly', 'bindings', 'playground'])('%s has no import cycle, with type imports counted', (folder) => {
  const graph = importGraphOf(folder);
  expect([...graph.values()].flat().length).toBeGreaterThan(graph.size);
  expect(cyclesIn(graph)).toEqual([]);
});

test('the search for cycles finds one, and does not take a shared import for one', () => {
  const graphOf = (imports) => new Map(Object.entries(imports));
  expect(cyclesIn(graphOf({ a: ['b'], b: ['c'], c: ['b'] }))).toEqual(['b -> c -> b']);
  expect(cyclesIn(graphOf({ a: ['b', 'c'], b: ['d'], c: ['d'] }))).toEqual([]);
});

test('the bindings import nothing from another folder, such as the benchmark or the playground', () => {
  const imported = [...importGraphOf('bindings').values()].flat();
  expect(imported.filter((file) => !file.startsWith('bindings/'))).toEqual([]);
});
