import { expect, test } from 'vitest';
import { asPlayer, PHONE } from '../support/playground-games.js';
import { soon, usePlayground } from '../support/playground-suite.js';

const open = usePlayground();

async function start(options = { viewport: { width: 900, height: 480 } }) {
  const player = asPlayer(await open('rts.html', options), ([x, y]) => {
    const point = game.view.transformPoint({ x, y });
    return [point.x, point.y];
  });
  const units = () =>
    player.page.evaluate(() =>
      game.units.map((unit) => ({ ...unit, ...game.crowd.position(unit.id), status: game.crowd.status(unit.id) })),
    );
  const selected = async () => (await units()).filter(({ isSelected }) => isSelected);
  const countNear = async ([x, y], reach) =>
    (await selected()).filter((unit) => Math.hypot(unit.x - x, unit.y - y) < reach).length;
  return { ...player, units, selected, countNear };
}

test('a box selects the units in it, and a click gathers them', async () => {
  const player = await start();
  await soon(player.status).toMatch(/^2000 units: \d{4} moving, 0 selected/);
  await player.drag([0.5, 0.5], [64, 44]);
  const units = await player.units();
  // The units go on walking while they are read.
  const isInBox = ({ x, y }, margin) => x < 64 + margin && y < 44 + margin;
  expect(units.filter((unit) => (unit.isSelected ? !isInBox(unit, 6) : isInBox(unit, -6)))).toEqual([]);
  const { length } = await player.selected();
  expect(length).toBeGreaterThan(200);
  await soon(player.status).toContain(`${length} selected`);
  await player.clickAt([22, 18]);
  await soon(() => player.countNear([22, 18], 21)).toBeGreaterThan(0.95 * length);
  expect((await player.units()).filter((unit) => unit.isPatrolling)).toHaveLength(2000 - length);
});

test('units leave a new building, and a second click removes it', async () => {
  const player = await start();
  await player.click('Select all');
  await player.clickAt([20, 44], { button: 'right' });
  const countInside = async () =>
    (await player.units()).filter(({ x, y }) => Math.abs(x - 20) < 2.8 && Math.abs(y - 44) < 2.8).length;
  await soon(countInside).toBeGreaterThan(15);
  await player.click('Build');
  // A click that slips still builds.
  await player.drag([17, 44], [20, 44]);
  await soon(player.status).toContain('Buildings: 1');
  await soon(countInside).toBe(0);
  await player.clickAt([21, 45]);
  await soon(player.status).toContain('Buildings: 0');
  await soon(countInside).toBeGreaterThan(5);
});

test('with the wide gates built over, soldiers cross the wall and tanks do not', async () => {
  const player = await start();
  await player.click('Build');
  for (const y of [10.5, 16.2, 21.9, 27.6, 60.5, 66.2, 71.9, 77.6]) await player.clickAt([66, y]);
  await soon(player.status).toContain('Buildings: 8');
  const inWest = (await player.units()).filter(({ x }) => x < 62).map(({ id }) => id);
  await player.click('Select all');
  await player.clickAt([110, 44]);
  const crossed = async () => (await player.units()).filter(({ id, x }) => x > 70 && inWest.includes(id));
  await soon(async () => (await crossed()).length).toBeGreaterThan(40);
  await soon(async () =>
    (await player.units()).some(({ isTank, x, status }) => isTank && x > 58 && x < 65 && status === 'stuck'),
  ).toBe(true);
  expect((await crossed()).filter(({ isTank }) => isTank)).toEqual([]);
});

test('on a phone, a swipe selects and a tap gives the order', async () => {
  const player = await start(PHONE);
  await player.swipe([131, 87], [90, 60]);
  await soon(async () => (await player.selected()).length).toBeGreaterThan(50);
  const selected = await player.selected();
  expect(selected.filter(({ x, y }) => x < 80 || y < 50)).toEqual([]);
  await player.tapAt([120, 76]);
  await soon(() => player.countNear([120, 76], 16)).toBeGreaterThan(0.95 * selected.length);
});
