import { expect, test } from 'vitest';
import { EMPTY, first, settingsOf, soon, TILED, TILES, TRIP, usePlayground } from '../support/playground-suite.js';

const open = usePlayground();
const squareMesh = (side) => `mesh 3 4 1 0 0 ${side} 0 ${side} ${side} 0 ${side} 1 4 1 2 3 4 0 0 0 0`;

/** The path costs 10 on the empty map, and 18 round this wall. */
async function drawWall() {
  const user = await open(`${EMPTY}&speed=4`);
  await user.drag([7.5, 0.5], [7.5, 8.5]);
  await soon(first(user, 'Cost')).toBe(18);
  return user;
}

test('each stroke and each move of the goal is one step for Undo and Redo, by button and by key', async () => {
  const user = await drawWall();
  await user.drag([12.5, 5.5], [12.5, 9.5]);
  await user.choose('b', 'jps');
  for (const [act, cost] of [
    [() => user.click('Undo'), 18],
    [() => user.page.keyboard.press('Control+z'), 10],
    [() => user.page.keyboard.press('Control+y'), 18],
    [() => user.page.keyboard.press('Meta+z'), 10],
    [() => user.page.keyboard.press('Control+Shift+Z'), 18],
    [() => user.click('Redo'), 14],
  ]) {
    await act();
    await soon(first(user, 'Cost')).toBe(cost);
  }
  expect(await user.page.inputValue('select[name="b"]')).toBe('jps');
  await user.click('Undo');
  expect(await user.page.isEnabled('#redo')).toBe(true);
  await user.drag([20.5, 20.5]);
  expect(await user.page.isEnabled('#redo')).toBe(false);
});

test.each([
  ['Another map', (user) => user.click('Another map')],
  ['another kind', (user) => user.choose('map', 'mazes')],
  ['another size', (user) => user.choose('size', '48')],
  ['a dropped map', (user) => user.give({ 'a.tmx': TILED, 'tiles.tsx': TILES })],
])('Undo and Back each restore a drawing after %s', async (_, replace) => {
  for (const restore of [(user) => user.click('Undo'), (user) => user.page.goBack()]) {
    const user = await drawWall();
    const { cells } = await settingsOf(user);
    await replace(user);
    await soon(async () => (await settingsOf(user)).cells).not.toBe(cells);
    await restore(user);
    await soon(first(user, 'Cost')).toBe(18);
    expect((await settingsOf(user)).cells).toBe(cells);
  }
});

test('a drawing survives a visit to another scene, with Back, Forward and a reload', async () => {
  const user = await drawWall();
  await user.click('Mesh');
  await user.page.goBack();
  await soon(first(user, 'Cost')).toBe(18);
  await user.page.goForward();
  await soon(first(user, 'Portals')).toBeGreaterThan(0);
  await user.page.reload();
  await user.click('Search');
  await soon(first(user, 'Cost')).toBe(18);
});

test('a map that is dropped in one scene can be undone in another', async () => {
  const user = await drawWall();
  await user.click('Race');
  await user.give({ 'a.tmx': TILED, 'tiles.tsx': TILES });
  await soon(() => user.page.url()).toContain('own=3_2');
  await user.click('Search');
  await user.click('Undo');
  await soon(first(user, 'Cost')).toBe(18);
});

test('a broken file, an unrelated tileset and a scenario keep what is drawn on a dropped map', async () => {
  const user = await open('moves=never&speed=4');
  await user.give({ 'a.tmx': TILED, 'tiles.tsx': TILES });
  await soon(() => user.page.url()).toContain('own=3_2');
  await user.click('Swamp 6');
  await user.drag([1.5, 1.5]);
  const { cells } = await settingsOf(user);
  for (const [name, text] of Object.entries({ 'b.tmx': '<map', 'other.tsx': TILES, 'b.scen': 'version 1\nx' })) {
    await user.give({ [name]: text });
    await soon(user.notice).toContain(name);
  }
  await user.give({ 'a.scen': TRIP });
  await soon(first(user, 'Cost')).toBe(15);
  expect((await settingsOf(user)).cells).toBe(cells);
});

test('Undo and Back restore a dropped mesh, and Undo an obstacle', async () => {
  const user = await open('scene=mesh');
  await soon(first(user, 'Length')).toBeGreaterThan(0);
  const [length] = await user.figures('Length');
  await user.drag([21, 4], [5, 4]);
  await soon(first(user, 'Length')).toBe('start blocked');
  await user.click('Undo');
  await soon(first(user, 'Length')).toBe(length);
  await user.give({ 'small.mesh': squareMesh(9) });
  await soon(first(user, 'Length')).toBeLessThan(15);
  for (const restore of [() => user.page.goBack(), () => user.click('Undo')]) {
    await user.give({ 'large.mesh': squareMesh(900) });
    await soon(first(user, 'Length')).toBeGreaterThan(900);
    await restore();
    await soon(first(user, 'Length')).toBeLessThan(15);
  }
});
