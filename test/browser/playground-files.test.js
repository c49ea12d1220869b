import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tilesetXml, tmj, tmx } from '../support/files.js';
import { startPlayground } from '../support/playground.js';
import { colourAt, first, soon, TILED, TILES, TRIP, usePlayground } from '../support/playground-suite.js';

const open = usePlayground();
const GRAPH = 'p sp 2 1\na 1 2 9';
const TWO_TILESETS = {
  'a.tmx': tmx({
    width: 3,
    height: 2,
    tilesets: [
      { firstgid: 1, source: 'forest/tiles.tsx' },
      { firstgid: 11, source: 'cave/tiles.tsx' },
    ],
    layers: [{ name: 'a', data: [1, 11, 1, 1, 1, 1] }],
  }),
  'forest/tiles.tsx': tilesetXml({ tiles: [{ id: 0, properties: { cost: 3 } }] }),
  'cave/tiles.tsx': tilesetXml({ tiles: [{ id: 0, properties: { solid: true } }] }),
  'a.scen': TRIP,
};

function writeFolder(files) {
  const folder = mkdtempSync(join(tmpdir(), 'wayfast-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

test.each([
  ['a.tmx', tmx, 'Rocks'],
  ['a.tmj', tmj, 'Rocks'],
  ['a.tmx', tmx, 'Fence'],
])('the walls of %s can be chosen from its layers, case %#', async (name, write, layer) => {
  const user = await open('moves=never&speed=4');
  const map = write({
    width: 3,
    height: 2,
    tilesets: [{ firstgid: 1, source: 'tiles.tsx' }],
    layers: [
      { name: 'Grass', data: [1, 1, 1, 1, 1, 1] },
      { name: layer, data: [0, 1, 0, 0, 0, 0] },
    ],
  });
  await user.give({ [name]: map, 'tiles.tsx': tilesetXml({ tiles: [] }), 'a.scen': TRIP });
  await soon(user.notice).toContain('Wall layers');
  await soon(first(user, 'Cost')).toBe(2);
  expect(await user.page.locator('#walls label').allTextContents()).toEqual(['Grass', layer]);
  await user.page.getByLabel(layer).click();
  await soon(() => colourAt(user, [1.25, 0.25])).toBe('#3a4150');
  await user.page.getByLabel(layer).click();
  await soon(() => colourAt(user, [1.25, 0.25])).not.toBe('#3a4150');
  await user.give({ 'b.tmx': TILED, 'tiles.tsx': TILES });
  await soon(() => user.page.isHidden('#walls')).toBe(true);
});

test('two tilesets of one name are found by their paths in an opened folder', async () => {
  const user = await open('moves=never&speed=4');
  const [chooser] = await Promise.all([user.page.waitForEvent('filechooser'), user.click('Open folder…')]);
  await chooser.setFiles(writeFolder({ ...TWO_TILESETS, 'README.md': 'A game' }));
  await soon(first(user, 'Cost')).toBe(12);
});

test('one file is not taken for two tilesets, and their folders can be dropped afterwards', async () => {
  const user = await open('moves=never&speed=4');
  await user.give({ 'a.tmx': TWO_TILESETS['a.tmx'], 'tiles.tsx': TWO_TILESETS['cave/tiles.tsx'] });
  await soon(user.notice).toContain('two files of this name');
  const folder = writeFolder(TWO_TILESETS);
  const data = {
    items: [],
    files: ['forest', 'cave', 'a.scen'].map((name) => join(folder, name)),
    dragOperationsMask: 1,
  };
  const session = await user.page.context().newCDPSession(user.page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 400, data });
  await soon(first(user, 'Cost')).toBe(12);
});

test('the command keeps two tilesets of the same name apart', async () => {
  const folder = writeFolder(TWO_TILESETS);
  const { address, stop } = await startPlayground([join(folder, 'a.tmx')]);
  onTestFinished(() => stop());
  const user = await open('', {}, address);
  await soon(() => user.page.url()).toContain('own=3_2');
  await user.give({ 'a.scen': TRIP });
  await soon(first(user, 'Cost')).toBeGreaterThan(8);
  expect(await user.notice()).toBe('');
});

test('a broken .co file does not spoil the next good file', async () => {
  const user = await open('speed=4');
  await user.give({ 'a.gr': GRAPH, 'a.co': 'v 1 x' });
  await soon(user.notice).toContain('a.gr: ');
  await user.give({ 'a.gr': GRAPH });
  await soon(first(user, 'Cost')).toBe(9);
  expect(await user.notice()).toBe('');
  await user.give({ 'a.co': 'v 1 0 0\nv 2 3 4' });
  await soon(() => user.page.textContent('#panel')).not.toContain('Drop a .co file');
  await user.give({ 'a.gr': 'p sp 3 1\na 1 2 7' });
  await soon(first(user, 'Cost')).toBe(7);
});

test('an edge of a directed graph has an arrowhead at its end only', async () => {
  const user = await open('', { reducedMotion: 'reduce' });
  await user.give({ 'a.gr': 'p sp 3 1\na 1 3 9', 'a.co': 'v 1 0 0\nv 2 2 4\nv 3 4 0' });
  await soon(first(user, 'Cost')).toBe('no path');
  const [, , scale] = await user.view();
  const isInked = async (x) => {
    const colours = [];
    for (const pixels of [2, 3, 4]) colours.push(await colourAt(user, [x, 40 + pixels / scale]));
    return colours.some((colour) => colour !== '#000000');
  };
  expect([await isInked(17 / scale), await isInked(40 - 17 / scale)]).toEqual([false, true]);
});

test('a dropped odd-q map can return to its layout', async () => {
  const user = await open('');
  const hexes = { orientation: 'hexagonal', staggeraxis: 'x', staggerindex: 'odd', hexsidelength: 8 };
  const layers = [{ name: 'a', data: [1, 2, 1, 1, 1, 1] }];
  await user.give({
    'a.tmx': tmx({ ...hexes, width: 3, height: 2, tilesets: [{ firstgid: 1, source: 'tiles.tsx' }], layers }),
    'tiles.tsx': TILES,
  });
  await soon(() => user.page.inputValue('select[name="shape"]')).toBe('odd-q');
  await user.choose('shape', 'squares');
  await user.choose('shape', 'odd-q');
  await user.click('Explain');
  expect(await user.page.inputValue('select[name="shape"]')).toBe('odd-q');
});
