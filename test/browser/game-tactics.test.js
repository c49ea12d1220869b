import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { asPlayer, PHONE } from '../support/playground-games.js';
import { soon, usePlayground } from '../support/playground-suite.js';
import { ROOT } from '../support/script.js';

const open = usePlayground();

const SOURCE = readFileSync(join(ROOT, 'playground/games/tactics.ts'), 'utf8');
const [terrain, heights] = ['TERRAIN', 'HEIGHTS'].map((name) =>
  new RegExp(`${name} =\\s+'(.*)'`).exec(SOURCE)[1].split(' '),
);
const hexes = terrain.flatMap((row, y) => [...row].map((_, x) => ({ x, y })));
const heightOf = ({ x, y }) => Number(heights[y][x]);
const keyOf = ({ x, y }) => `${x},${y}`;
const touch = (a, b) => Math.abs(Math.hypot(a.x + (a.y % 2) / 2 - b.x - (b.y % 2) / 2, 0.866 * (a.y - b.y)) - 1) < 0.01;

/** The cost of each hex in a unit's range, by trying every walk under the rules that the page states. */
function rangeByRules(unit, enemies, hasZones = true) {
  const costs = {};
  const walk = (from, cost) => {
    if (cost > unit.moves || cost >= costs[keyOf(from)]) return;
    costs[keyOf(from)] = cost;
    if (hasZones && cost > 0 && enemies.some((enemy) => touch(enemy, from))) return;
    for (const to of hexes) {
      const climb = heightOf(to) - heightOf(from);
      if (!touch(from, to) || Math.abs(climb) > 1 || enemies.some((enemy) => keyOf(enemy) === keyOf(to))) continue;
      walk(to, cost + ({ '.': 1, f: 2 }[terrain[to.y][to.x]] ?? Infinity) + Math.max(climb, 0));
    }
  };
  walk(unit, 0);
  return costs;
}

async function start(options = { viewport: { width: 900, height: 480 } }) {
  const player = asPlayer(await open('tactics.html', options), (hex) => [game.toCanvas(hex).x, game.toCanvas(hex).y]);
  const { page } = player;
  const settle = async () => {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.waitForFunction(() => !document.querySelector('output').value.includes('Moving'));
  };
  return {
    ...player,
    settle,
    side: async (name) => (await page.evaluate('game.units')).filter(({ side }) => side === name),
    async endTurn() {
      await player.click('End turn');
      await settle();
    },
    /** The numbers that the next frame writes on hexes. */
    shownCosts: () =>
      page.evaluate(async (all) => {
        const pen = document.querySelector('canvas').getContext('2d');
        const costs = {};
        pen.fillText = (text) => {
          const { e, f } = pen.getTransform();
          const hex = all.find((own) => Math.hypot(game.toCanvas(own).x - e, game.toCanvas(own).y - f) < 2);
          if (/^\d+$/.test(text)) costs[`${hex.x},${hex.y}`] = Number(text);
        };
        await new Promise(requestAnimationFrame);
        delete pen.fillText;
        return costs;
      }, hexes),
  };
}

test('the range that is shown follows terrain, elevation and zones of control', async () => {
  const player = await start();
  let unitsHeldBack = 0;
  for (let turn = 1; turn <= 3; turn++) {
    const enemies = await player.side('Red');
    for (const unit of await player.side('Blue')) {
      await player.clickAt(unit);
      const expected = rangeByRules(unit, enemies);
      expect(await player.shownCosts()).toEqual(expected);
      if (Object.keys(rangeByRules(unit, enemies, false)).length > Object.keys(expected).length) unitsHeldBack++;
    }
    await player.endTurn();
  }
  expect(unitsHeldBack).toBeGreaterThan(0);
});

test('on a phone, a unit moves once a turn, and only within its range', async () => {
  const player = await start(PHONE);
  const knight = async () => keyOf((await player.side('Blue'))[0]);
  const move = async (from, to) => {
    await player.tapAt(from);
    await player.tapAt(to);
    await player.settle();
  };
  await move({ x: 0, y: 2 }, { x: 8, y: 0 });
  expect(await knight()).toBe('0,2');
  await move({ x: 0, y: 2 }, { x: 3, y: 3 });
  expect(await knight()).toBe('3,3');
  await move({ x: 3, y: 3 }, { x: 2, y: 3 });
  expect(await knight()).toBe('3,3');
});

test('a battle is fought to its end, with legal moves by the opponent and more damage downhill', async () => {
  const player = await start();
  let attacks = 0;
  const isOver = async () => (await player.status()).includes('wins');
  while (!(await isOver())) {
    // One unit stays ready, so that the turn ends only by the button.
    for (const { x, y } of (await player.side('Blue')).slice(1)) {
      const [friends, enemies] = [await player.side('Blue'), await player.side('Red')];
      const index = friends.findIndex((unit) => unit.x === x && unit.y === y);
      const range = rangeByRules(friends[index], enemies);
      const stops = hexes.filter(
        (hex) => keyOf(hex) in range && friends.every((unit, at) => at === index || keyOf(unit) !== keyOf(hex)),
      );
      const target = enemies.find((enemy) => stops.some((hex) => touch(hex, enemy)));
      if (!target) continue;
      await player.clickAt({ x, y });
      await player.clickAt(target);
      await player.settle();
      const attacker = (await player.side('Blue'))[index];
      expect(stops.map(keyOf)).toContain(keyOf(attacker));
      const wounds = target.wounds + attacker.damage + (heightOf(attacker) > heightOf(target) ? 1 : 0);
      const after = (await player.side('Red')).find((enemy) => keyOf(enemy) === keyOf(target));
      expect(after?.wounds).toBe(wounds < target.health ? wounds : undefined);
      attacks++;
    }
    const before = await player.side('Red');
    await player.endTurn();
    const [red, blue] = [await player.side('Red'), await player.side('Blue')];
    for (const [at, unit] of red.entries()) expect(Object.keys(rangeByRules(before[at], blue))).toContain(keyOf(unit));
    expect(new Set([...red, ...blue].map(keyOf)).size).toBe(red.length + blue.length);
  }
  expect(attacks).toBeGreaterThan(2);
  expect(await player.status()).toBe((await player.side('Blue')).length ? 'Blue wins.' : 'Red wins.');
  await player.click('New game');
  await soon(player.status).toContain('Turn 1.');
  expect(await player.page.evaluate('game.units.map((unit) => unit.wounds)')).toEqual(Array(10).fill(0));
});
