// `npx vitest run api -u` writes the two files afresh, after a change that adds to the API.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apiReference } from '../support/api-reference.js';
import { closureOf, ENTRIES, exportsOf } from '../support/declarations.js';
import { ROOT } from '../support/script.js';

const STABLE = Object.keys(ENTRIES).filter((entry) => entry !== 'wayfast/inspect');

test.each(Object.keys(ENTRIES))('every export of %s is declared and has a doc comment', async (entry) => {
  const declared = exportsOf(entry);
  const values = declared.filter(({ kind }) => kind !== 'type' && kind !== 'interface').map(({ name }) => name);
  expect(values.sort()).toEqual(Object.keys(await import(entry)).sort());
  expect(declared.filter(({ doc }) => !doc).map(({ name }) => name)).toEqual([]);
});

test('the declarations are those of the snapshot', async () => {
  const show = ({ head, members }) => [head, ...members.map(({ code }) => `  ${code}`)].join('\n');
  const exported = STABLE.flatMap(exportsOf);
  const parts = [
    ...STABLE.map((entry) => [`// ${entry}`, ...exportsOf(entry).map(show)]),
    ['// Named by those, but not exported', ...closureOf(exported).slice(exported.length).map(show).sort()],
  ];
  await expect(`${parts.map((lines) => lines.join('\n')).join('\n\n')}\n`).toMatchFileSnapshot(
    '../fixtures/declarations.txt',
  );
});

test('the pool is declared the same for Node and for browsers', () => {
  const [browsers, node] = ['index', 'node'].map((name) =>
    readFileSync(join(ROOT, `build/types/pool/${name}.d.ts`), 'utf8'),
  );
  expect(node).toBe(browsers);
});

test('the API reference is that of the declarations', async () => {
  await expect(apiReference()).toMatchFileSnapshot('../../docs/api.md');
});
