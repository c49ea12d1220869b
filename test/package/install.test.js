// The package as users get it: installed into an empty folder, from a tarball or from git.

import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ENTRIES, exportsOf } from '../support/declarations.js';
import { install, packTarball, run } from '../support/packing.js';
import { startPlayground } from '../support/playground.js';
import { ROOT } from '../support/script.js';

const scratch = mkdtempSync(join(tmpdir(), 'wayfast-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** A repository of the working tree, without what git ignores. */
function copyRepository() {
  const copy = join(scratch, 'repository');
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(copy, file));
  run(copy, 'git', 'init');
  run(copy, 'git', 'add', '.');
  run(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', 'commit', '--no-gpg-sign', '-m', 'Copy');
  return `git+${pathToFileURL(copy)}`;
}

describe.each([
  ['a tarball', () => packTarball(scratch)],
  ['a git URL', copyRepository],
])('installed from %s', (name, makeSource) => {
  const folder = join(scratch, name);
  const runFile = (file, source) => {
    writeFileSync(join(folder, file), source);
    return run(folder, process.execPath, file);
  };

  beforeAll(() => install(folder, makeSource()));

  test('require gives one Grid class for both entries', () => {
    const source = "console.log(require('wayfast/formats').readGrid('..') instanceof require('wayfast').Grid)";
    expect(runFile('example.cjs', source)).toBe('true\n');
  });

  test('the command runs', () => {
    writeFileSync(join(folder, 'a.map'), '...\n');
    expect(run(folder, join(folder, 'node_modules/.bin/wayfast'), 'path', 'a.map', '0,0', '2,0')).toMatch(
      /^S\*G\nCost 2/,
    );
  });

  test('the playground is served', async () => {
    const { address, stop } = await startPlayground([], join(folder, 'node_modules/.bin/wayfast'));
    const script = await (await fetch(`${address}playground.js`)).text().finally(stop);
    expect(script).toContain('Pheromone');
  });

  test('the types serve ESM and CommonJS, with neither DOM nor Node types', () => {
    for (const file of ['typed.mts', 'typed.cts']) cpSync(join(ROOT, 'test/package/typed.ts'), join(folder, file));
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2022'];
    expect(run(folder, join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'typed.mts', 'typed.cts')).toBe('');
  });

  test('a library can export what any function returns, and have its type inferred', () => {
    const lines = Object.keys(ENTRIES).flatMap((entry, index) => [
      `import * as entry${index} from '${entry}';`,
      ...exportsOf(entry)
        .filter(({ kind }) => kind === 'function')
        .map(({ name }) => `export const ${name} = resultOf(entry${index}.${name});`),
    ]);
    const resultOf = 'declare function resultOf<A extends unknown[], R>(call: (...given: A) => R): R;';
    writeFileSync(join(folder, 'library.mts'), [resultOf, ...lines].join('\n'));
    const flags = ['--declaration', '--emitDeclarationOnly', '--strict', '--module', 'nodenext', '--lib', 'es2022'];
    expect(run(folder, join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'library.mts')).toBe('');
  });
});
