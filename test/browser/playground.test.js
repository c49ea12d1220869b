import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { png } from '../support/files.js';
import { startPlayground } from '../support/playground.js';
import { EMPTY, first, soon, TILED, TILES, TRIP, usePlayground } from '../support/playground-suite.js';
import { ROOT } from '../support/script.js';

const open = usePlayground();

test('Dijkstra and A* play, pause and step, and agree on the cost', async () => {
  const user = await open(`${EMPTY}&speed=-6`);
  await user.click('Pause');
  await user.click('Step');
  const before = await user.figures('Nodes');
  await user.click('Step');
  expect(await user.figures('Nodes')).toEqual(before.map((nodes) => nodes + 1));
  await user.click('Finish');
  await soon(() => user.figures('Cost')).toEqual([10, 10]);
  const [dijkstra, aStar] = await user.figures('Nodes');
  expect(aStar).toBeLessThan(dijkstra / 4);
  await soon(async () => [...(await user.figures('Time')), ...(await user.figures('Memory'))].join()).toMatch(
    /^([\d.]+ [µm]s,){2}[\d.]+ kB,[\d.]+ kB$/,
  );
});

test('walls, terrain, ends, moves and sizes change the answer, and the address brings it all back', async () => {
  const user = await open(EMPTY);
  await user.drag([7.5, 0.5], [7.5, 8.5]);
  await soon(() => user.figures('Cost')).toEqual([18, 18]);
  await user.drag([12.5, 5.5], [12.5, 9.5]);
  await soon(() => user.figures('Cost')).toEqual([14, 14]);
  await user.click('Swamp 6');
  await user.drag([7.5, 9.5], [7.5, 29.5]);
  await soon(() => user.figures('Cost')).toEqual([19, 19]);
  await user.choose('moves', 'always');
  await user.choose('unit', '2');
  await user.choose('b', 'aStar:alt');
  await user.click('Finish');
  const cost = Number((4 * Math.SQRT2 + 11).toFixed(2));
  await soon(() => user.figures('Cost')).toEqual([cost, cost]);
  await soon(() => user.page.url()).toContain('b=aStar%3Aalt');
  const friend = await open(user.page.url().split('#')[1]);
  await soon(() => friend.figures('Cost')).toEqual([cost, cost]);
});

test('every algorithm in the list answers', async () => {
  const user = await open(EMPTY.replace('&moves=never', ''));
  for (const name of await user.page
    .locator('select[name="b"] option')
    .evaluateAll((all) => all.map(({ value }) => value))) {
    await user.choose('b', name);
    await user.page.press('canvas', 'f');
    await soon(async () => (await user.figures('Cost'))[1]).toBeGreaterThanOrEqual(10);
    expect(await user.notice(), name).toBe('');
  }
});

test('up close, cells show g and h, and the edges of a weighted grid their costs', async () => {
  const user = await open('map=tiny');
  await user.page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (words, ...rest) {
      window.written.add(words);
      fillText.call(this, words, ...rest);
    };
  });
  await user.click('Finish');
  await soon(() => user.page.evaluate('[...written]')).toEqual(
    expect.arrayContaining(['g 0', 'g 4.5', 'h 3.5', '2.5→', '↓6 ↑2.5']),
  );
});

test('the keyboard draws, carries the goal and zooms', async () => {
  const user = await open('map=empty&size=24&moves=never&start=9_15&goal=13_15');
  const press = async (...keys) => {
    for (const key of keys) await user.page.press('canvas', key);
  };
  await press('Enter');
  await soon(() => user.figures('Cost')).toEqual([6, 6]);
  await press('ArrowRight', 'Enter', 'ArrowDown', 'ArrowDown', 'Enter', 'ArrowDown', 's');
  await soon(() => user.figures('Cost')).toEqual([1, 1]);
  const [, , scale] = await user.view();
  await press('+');
  expect((await user.view())[2]).toBeCloseTo(1.5 * scale);
});

test('in a narrow window one finger draws, and two zoom without drawing', async () => {
  const user = await open(EMPTY, { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });
  expect(await user.page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  await user.page.touchscreen.tap(...Object.values(await user.onScreen([7.5, 5.5])));
  await soon(() => user.figures('Cost')).toEqual([12, 12]);
  const [session, [, , scale], { x, y }] = [
    await user.page.context().newCDPSession(user.page),
    await user.view(),
    await user.onScreen([7.5, 6.5]),
  ];
  const touch = (type, ...gaps) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: gaps.map((gap, id) => ({ id, x, y: y + gap })) });
  await touch('touchStart', 0, 40);
  await touch('touchMove', 0, 80);
  await touch('touchEnd');
  expect((await user.view())[2]).toBeCloseTo(2 * scale, 1);
  expect(await user.page.inputValue('select[name="map"]')).toBe('own');
  expect(await user.figures('Cost')).toEqual([12, 12]);
});

test.each([
  ['jumps', 'Jump points', 2],
  ['landmarks', 'Landmarks', 8],
  ['clusters', 'Entrances', 22],
  ['database', 'Regions', 8],
  ['flow', 'Field at S', 10],
])('the overlay of %s shows what it counts', async (overlay, name, count) => {
  const user = await open(`scene=explain&overlay=${overlay}&map=empty&size=24&start=2_5&goal=12_5`);
  await soon(first(user, name)).toBeGreaterThanOrEqual(count);
  expect((await user.figures(name))[0]).toBeLessThanOrEqual(overlay === 'jumps' ? 12 : count);
  await user.drag([7.5, 0.5], [7.5, 17.5]);
  await soon(first(user, 'Cost')).toBe('no path');
});

test('a long build shows progress and can be cancelled, and one that cannot be made says why', async () => {
  const user = await open('scene=explain&overlay=database&size=256');
  await soon(() => user.page.locator('progress').evaluate(({ value }) => value)).toBeGreaterThan(0);
  await user.click('Cancel');
  expect([await user.page.locator('progress').count(), await user.figures('Cost')]).toEqual([0, ['not built']]);
  await user.choose('shape', 'odd-r');
  await user.choose('overlay', 'jumps');
  await soon(user.notice).toContain('jps works with a Grid');
});

test('1,000 units keep arriving without a collision while walls are drawn', async () => {
  const user = await open('scene=crowd&speed=3');
  await user.drag([20, 48], [108, 48]);
  const [before] = await user.figures('Arrivals');
  await soon(first(user, 'Arrivals')).toBeGreaterThan(before + 200);
  expect([await user.figures('Units'), await user.figures('Collisions'), await user.notice()]).toEqual([
    [1000],
    [0],
    '',
  ]);
});

test('an obstacle that is dragged over a mesh blocks the start, and frees it again', async () => {
  const user = await open('scene=mesh');
  await soon(first(user, 'Portals')).toBeGreaterThan(3);
  const [length] = await user.figures('Length');
  await user.drag([21, 4], [5, 4]);
  await soon(first(user, 'Length')).toBe('start blocked');
  await user.drag([5, 4], [21, 4]);
  await soon(first(user, 'Length')).toBe(length);
  await user.choose('a', 'polyanya');
  await soon(first(user, 'Length')).toBeLessThanOrEqual(length);
});

test('the hunters catch the prey', async () => {
  await soon(first(await open('scene=chase&speed=3'), 'Catches')).toBeGreaterThan(0);
});

test('the car parks, also when a wall appears on its route', async () => {
  const user = await open('scene=vehicle&map=park&speed=-3');
  await soon(first(user, 'Length')).toBeGreaterThan(20);
  await user.drag([11.5, 8.5], [11.5, 11.5]);
  await user.page.fill('input[name="speed"]', '3');
  await soon(first(user, 'Arrivals')).toBeGreaterThan(0);
});

test('ants mark a trail that comes close to the cheapest path', async () => {
  const user = await open('scene=ants&speed=3');
  const [cheapest] = await user.figures('Cheapest');
  await soon(first(user, 'Marked cells')).toBeGreaterThan(30);
  await soon(async () => Number(await first(user, 'Best so far')())).toBeLessThan(1.1 * cheapest);
});

test('the race times all four', async () => {
  const user = await open('scene=race&size=64');
  await user.page.press('canvas', 'p');
  for (const name of ['Gain on A*', 'Gain on JPS']) await soon(first(user, name)).toMatch(/^\d+\.\d\d ×$/);
  expect(await user.notice()).toBe('');
});

test('dropped files open, and a bad one shows its message as text', async () => {
  const user = await open('moves=never&speed=4');
  await user.give({ '<i>a.tmx': TILED });
  await soon(user.notice).toMatch(/^<i>a\.tmx: Line 3: .*art\/tiles\.tsx.*drop it here too/);
  await user.give({ 'tiles.tsx': TILES, 'a.scen': TRIP });
  await soon(() => user.figures('Cost')).toEqual([12, 12]);
  await user.give({
    'a.png': png(
      [
        [[1], [0], [1]],
        [[1], [1], [1]],
      ],
      { colourType: 0, depth: 1 },
    ),
    'a.scen': TRIP,
  });
  await soon(() => user.figures('Cost')).toEqual([4, 4]);
  await user.give({ 'a.gr': 'p sp 2 1\na 1 2 9', 'a.co': 'v 1 0 0\nv 2 3 4' });
  await soon(() => user.figures('Cost')).toEqual([9, 9]);
  await user.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['mesh 3 4 1\n0 0\n90 0\n90 90\n0 90\n1 4 1 2 3 4 0 0 0 0'], 'a.mesh'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await soon(first(user, 'Length')).toBeGreaterThan(100);
});

test('a damaged address says so, and the page goes on', async () => {
  const user = await open('map=own&own=9_9&cells=AAAA&start=x&unit=99&scene=nowhere&speed=4');
  expect(await user.notice()).toContain('damaged');
  await soon(first(user, 'Nodes')).toBeGreaterThanOrEqual(0);
});

test('a scene that is made afresh keeps its moves, its brush and the focus', async () => {
  const user = await open('map=tiny');
  await user.drag([3.5, 0.5]);
  await user.click('Pan');
  await user.choose('shape', 'diamonds');
  expect(await user.page.inputValue('select[name="moves"]')).toBe('never');
  expect(await user.page.getAttribute('[name="Pan"]', 'aria-pressed')).toBe('true');
  await user.page.getByText('Another map').press('Enter');
  expect(await user.page.evaluate('document.activeElement.textContent')).toBe('Another map');
});

test('JPS still has figures after terrain is painted', async () => {
  for (const [scene, name] of [
    ['explain', 'Jump points'],
    ['race', 'JPS Wasm'],
  ]) {
    const user = await open(`scene=${scene}&${EMPTY}&brush=Swamp`);
    await user.page.press('canvas', 'p');
    await soon(async () => Number.parseFloat(await first(user, name)())).toBeGreaterThan(0);
    await user.page.locator('button[name="Race"]', { hasText: 'Cancel' }).waitFor({ state: 'detached' });
    await user.drag([7.5, 5.5]);
    await user.page.press('canvas', 'p');
    await soon(async () => Number.parseFloat(await first(user, name)())).toBeGreaterThan(0);
  }
});

test('hunters still set out after a wall is drawn where they started', async () => {
  const user = await open(`scene=chase&${EMPTY}&speed=3`);
  await user.drag([2.5, 5.5]);
  const [before] = await user.figures('Catches');
  await soon(first(user, 'Catches')).toBeGreaterThan((Number(before) || 0) + 1);
});

test('an algorithm that the map rules out is no default, and comes back once the map allows it', async () => {
  const explained = await open('scene=explain&shape=odd-r');
  await soon(first(explained, 'Landmarks')).toBeGreaterThan(0);
  const user = await open(`${EMPTY}&brush=Swamp`);
  await user.drag([7.5, 5.5]);
  await user.choose('a', 'rsr');
  await soon(user.notice).toContain('rsr needs');
  await user.click('Floor');
  await user.drag([7.5, 5.5]);
  await soon(() => user.figures('Cost')).toEqual([10, 10]);
  expect(await user.notice()).toBe('');
});

test('a mesh starts with ends that a path joins, and an address without its file leaves no trace', async () => {
  const user = await open('scene=mesh&world=own&start=900_900&goal=950_950');
  await soon(first(user, 'Length')).toBeGreaterThan(0);
  await user.give({ 'a.scen': TRIP });
  await soon(user.notice).toContain('with its map');
  await user.give({
    'a.mesh': 'mesh 3 8 2 0 0 9 0 9 9 0 9 20 0 29 0 29 9 20 9 1 4 1 2 3 4 0 0 0 0 1 4 5 6 7 8 0 0 0 0',
  });
  await soon(first(user, 'Length')).toBeLessThan(15);
  await user.click('Another map');
  expect(await user.page.inputValue('select[name="world"]')).toBe('random');
});

test('it works as plain files', async () => {
  const user = await open(EMPTY, {}, pathToFileURL(join(ROOT, 'dist/playground/index.html')));
  await soon(() => user.figures('Cost')).toEqual([10, 10]);
});

test('the command opens a map with its tileset, and serves nothing else', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wayfast-'));
  writeFileSync(join(folder, 'a.tmx'), TILED);
  writeFileSync(join(folder, 'tiles.tsx'), TILES);
  const { address, stop } = await startPlayground([join(folder, 'a.tmx')]);
  const statusOf = (path, headers) =>
    new Promise((done) => get(address, { path, headers }, (response) => done(response.resume().statusCode)));
  try {
    const user = await open('', {}, address);
    await soon(() => user.page.url()).toContain('own=3_2_3');
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect([await statusOf('/../esm/index.js'), await statusOf('/given.js', { host: 'other.test' })]).toEqual([
      404, 403,
    ]);
  } finally {
    stop();
    rmSync(folder, { recursive: true });
  }
});
