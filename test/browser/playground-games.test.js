// How the games are reached, hosted and copied. The files game-*.test.js play them.

import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { floorGlb } from '../support/levels.js';
import { EMPTY, first, soon, usePlayground } from '../support/playground-suite.js';
import { ROOT } from '../support/script.js';

const open = usePlayground();
const SMALL = { viewport: { width: 780, height: 400 } };
const scratch = mkdtempSync(join(tmpdir(), 'wayfast-'));
const onDisk = (folder) => pathToFileURL(join(scratch, folder, '/')).href;
const statusOf = (user) => () => user.page.textContent('output');
const follow = (user, name) => user.page.getByRole('link', { name, exact: true }).click();

beforeAll(() => cpSync(join(ROOT, 'dist/playground'), join(scratch, 'copy'), { recursive: true }));
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each([
  ['rts', 'RTS', '2000 units'],
  ['tactics', 'Tactics', 'Turn 1'],
  ['3d', '3D', 'The yard: '],
])('the game %s', (name, title, status) => {
  const source = readFileSync(join(ROOT, `playground/games/${name}.ts`), 'utf8');

  test.each([
    ['the command', undefined],
    ['a copy of the folder on a disk', onDisk('copy')],
  ])('opens from its tab, and links to its source, with %s', async (_, address) => {
    const user = await open('index.html', SMALL, address);
    await follow(user, title);
    await soon(statusOf(user)).toContain(status);
    expect(await user.page.evaluate('"__THREE__" in window')).toBe(name === '3d');
    // The source opens in a tab of its own, so that the game is not lost.
    const [tab] = await Promise.all([user.page.context().waitForEvent('page'), follow(user, `${name}.ts`)]);
    await soon(() => tab.textContent('body')).toBe(source);
    await tab.close();
    expect(user.page.url()).toContain(`${name}.html`);
  });

  test('runs in a bare page of another project, on the public entry points alone', async () => {
    const imports = [...source.matchAll(/ from '(.*)';/g)].map(([, path]) => path);
    expect(imports.filter((path) => !/^(wayfast|wayfast\/formats|three(\/.*)?)$/.test(path))).toEqual([]);
    const stdin = { contents: source, loader: 'ts', resolveDir: ROOT };
    await build({ stdin, bundle: true, outfile: join(scratch, `${name}.js`), logLevel: 'error' });
    const elements = '<canvas style="width: 400px; height: 300px"></canvas><div id="controls"></div><output></output>';
    writeFileSync(join(scratch, `${name}.html`), `<!doctype html>${elements}<script src="${name}.js"></script>`);
    await soon(statusOf(await open(`${name}.html`, SMALL, onDisk('.')))).toContain(status);
  });
});

test('a compressed .glb opens in a copy of the folder on a disk', async () => {
  const user = await open('3d.html', SMALL, onDisk('copy'));
  await user.give({ 'floor.glb': await floorGlb('draco') });
  await soon(statusOf(user)).toMatch(/^floor.glb: \d+ moving/);
});

test('a drawing is still there after a visit to a game', async () => {
  const user = await open(`${EMPTY}&speed=4`);
  await user.drag([7.5, 2.5], [7.5, 8.5]);
  await soon(first(user, 'Cost')).toBe(18);
  await follow(user, 'Tactics');
  await follow(user, 'Mesh');
  await soon(first(user, 'Polygons')).toBeGreaterThan(0);
  await follow(user, 'Tactics');
  await follow(user, 'Search');
  await soon(first(user, 'Cost')).toBe(18);
});

test('a game opens beside a page that holds a dropped graph', async () => {
  const user = await open('speed=4');
  await user.give({ 'a.gr': 'p sp 2 1\na 1 2 7' });
  await soon(first(user, 'Cost')).toBe(7);
  const [popup] = await Promise.all([user.page.waitForEvent('popup'), follow(user, 'Tactics')]);
  await soon(() => popup.textContent('output')).toContain('Turn 1');
  expect(await first(user, 'Cost')()).toBe(7);
});

test('a game has a tab for each scene of the main page', async () => {
  const [main, game] = [await open(''), await open('tactics.html')];
  const tabsOf = ({ page }) => page.locator('nav > :visible').allTextContents();
  expect(await tabsOf(game)).toEqual(await tabsOf(main));
});
