// What the published tarball holds. test/unit/structure.test.js checks the sizes of users' bundles.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packTarball, run } from '../support/packing.js';
import { ROOT } from '../support/script.js';

const scratch = mkdtempSync(join(tmpdir(), 'wayfast-'));
const unpacked = join(scratch, 'package');
const read = (...path) => readFileSync(join(...path), 'utf8');
const publishedFiles = () =>
  readdirSync(unpacked, { recursive: true }).filter((file) => statSync(join(unpacked, file)).isFile());

beforeAll(() => run(scratch, 'tar', '-xzf', packTarball(scratch)));
afterAll(() => rmSync(scratch, { recursive: true }));

/**
 * The packages that the library's sources import, and all that those depend on. The script-tag file bundles every one, except
 * for those that are loaded on demand.
 */
function bundledPackages({ onDemand }) {
  const sources = readdirSync(join(ROOT, 'bindings'), { recursive: true }).filter(
    (file) => file.endsWith('.ts') && !file.startsWith('cli') && file.includes('on-demand') === onDemand,
  );
  const imports = sources.flatMap((file) => [
    ...read(ROOT, 'bindings', file).matchAll(
      /^(?:import(?! type )|export|\})[^'\n]* from '((?:@[\w-]+\/)?[\w-]+)(?:\/[^']*)?';/gm,
    ),
  ]);
  const names = new Set(imports.map(([, name]) => name));
  for (const name of names) {
    const { dependencies = {} } = JSON.parse(read(ROOT, 'node_modules', name, 'package.json'));
    for (const dependency of Object.keys(dependencies)) names.add(dependency);
  }
  return [...names];
}

test('it carries the whole licence of every package that is bundled into it', () => {
  const licences = read(unpacked, 'dist/THIRD_PARTY_LICENSES.txt');
  const names = [false, true].flatMap((onDemand) => bundledPackages({ onDemand })).concat('three');
  expect(names).toEqual(expect.arrayContaining(['delaunator', 'flatbush', 'robust-predicates', 'iobuffer']));
  for (const name of names) {
    // These two are published without their licence, which is Apache-2.0 as for AssemblyScript.
    const hasNoFile = name === '@assemblyscript/loader' || name === 'draco3dgltf';
    const folder = join(ROOT, 'node_modules', hasNoFile ? 'assemblyscript' : name);
    expect(licences).toContain(`= ${name} `);
    const files = ['LICENSE', 'LICENSE.md', 'NOTICE'].filter((file) => existsSync(join(folder, file)));
    expect(files[0], name).toMatch(/^LICENSE/);
    for (const file of files) expect(licences, name).toContain(read(folder, file).trim());
  }
});

test('each file with third-party code opens with a comment that names the packages', () => {
  const chunks = publishedFiles().filter((file) => /^\/\/ \S*node_modules\//m.test(read(unpacked, file)));
  const libraries = publishedFiles().filter((file) => file.includes('on-demand'));
  expect(chunks).not.toEqual([]);
  expect(libraries).toHaveLength(3);
  for (const file of [...chunks, ...libraries, 'dist/wayfast.min.js', 'dist/worker.js', 'dist/playground/library.js']) {
    const [banner] = /^\/\*![\s\S]*?\*\//.exec(read(unpacked, file)) ?? [''];
    const unnamed = bundledPackages({ onDemand: libraries.includes(file) }).filter((name) => !banner.includes(name));
    expect(unnamed, file).toEqual([]);
  }
});

test('the 3D game names three.js and the glTF decoders in its opening comment', () => {
  const [banner] = /^\/\*![\s\S]*?\*\//.exec(read(unpacked, 'dist/playground/3d.js'));
  expect(
    ['three.js', 'fflate', ...bundledPackages({ onDemand: true })].filter((name) => !banner.includes(name)),
  ).toEqual([]);
});

test('it unpacks to less than 7 MB, in fewer than 130 files', () => {
  const sizes = publishedFiles().map((file) => statSync(join(unpacked, file)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(7_000_000);
  expect(sizes.length).toBeLessThan(130);
});
