import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { colourAt, EMPTY, first, followLink, settingsOf, soon, usePlayground } from '../support/playground-suite.js';

const open = usePlayground();
const [WALL, FLOOR] = ['#3a4150', '#fbfaf6'];
const PAUSED = { reducedMotion: 'reduce' };

test('a stroke that starts on a wall draws, and the Floor brush erases', async () => {
  const user = await open(EMPTY);
  await user.drag([7.5, 0.5]);
  await user.drag([7.5, 0.5], [7.5, 8.5]);
  await soon(first(user, 'Cost')).toBe(18);
  await user.click('Floor');
  await user.drag([5.5, 5.5], [9.5, 5.5]);
  await soon(first(user, 'Cost')).toBe(10);
});

test.each([320, 360, 800])('at %i px the canvas stays put while the figures change', async (width) => {
  const user = await open(`${EMPTY}&b=cpd&moves=always`, { viewport: { width, height: 740 }, ...PAUSED });
  await soon(() => user.figures('Cost')).toEqual([10, 10]);
  const boxOf = () => user.page.locator('canvas').boundingBox();
  const [before, { x, y }] = [await boxOf(), await user.onScreen([7.5, 5.5])];
  await user.page.mouse.move(x, y);
  await user.page.mouse.down();
  await soon(async () => String((await user.figures('Cost'))[1])).toContain('by A*');
  expect(await boxOf()).toEqual(before);
  await user.page.locator('dd').evaluateAll((all) => {
    for (const figure of all) figure.textContent = '12,345.67, by A*';
  });
  expect(await boxOf()).toEqual(before);
});

test('a time appears only after its search has been repeated for many frames', async () => {
  const user = await open(`${EMPTY}&speed=-6`);
  const frames = await user.page.evaluate(async () => {
    const isBlank = (name) => document.querySelector(`dd[title="${name}"]`).textContent === '–';
    document.querySelector('[name="Finish"]').click();
    let count = 0;
    for (; isBlank('Time'); await new Promise(requestAnimationFrame)) count += Number(!isBlank('Cost'));
    return count;
  });
  expect(frames).toBeGreaterThan(20);
});

test('a prey that is never caught escapes, and the round counts in the mean', async () => {
  const user = await open('scene=chase&tactic=straight&seed=2', PAUSED);
  await user.page.evaluate(() => {
    const isOver = () => document.querySelector('dd[title="Mean ticks a round"]').textContent !== '–';
    for (let tick = 0; tick < 1000 && !isOver(); tick++) document.querySelector('[name="Step"]').click();
  });
  expect([await user.figures('Escapes'), await user.figures('Catches')]).toEqual([[1], [0]]);
  expect(await user.figures('Mean ticks a round')).toEqual(await user.figures('Ticks'));
});

test('the prey and the hunters leave a wall that is drawn over them', async () => {
  const user = await open(`scene=chase&${EMPTY}&speed=3`, PAUSED);
  await user.drag([20.5, 5.5], [0.5, 5.5]);
  expect([await colourAt(user, [12.5, 5.5]), await colourAt(user, [2.5, 5.5])]).toEqual([WALL, WALL]);
  await user.click('Play');
  await soon(first(user, 'Mean ticks a round')).toBeGreaterThan(0);
});

test('crowd units and rings leave new walls, and the units keep arriving', async () => {
  const user = await open('scene=crowd&map=empty&size=24&units=100&speed=3', PAUSED);
  await user.drag(
    ...Array.from({ length: 9 }, (_, y) =>
      y % 2
        ? [
            [23.5, y + 0.5],
            [0.5, y + 0.5],
          ]
        : [
            [0.5, y + 0.5],
            [23.5, y + 0.5],
          ],
    ).flat(),
  );
  // A ring's tint is faint, but a unit would be far brighter than a wall.
  for (let x = 0.5; x < 24; x++) {
    const bytes = Buffer.from((await colourAt(user, [x, 2.5])).slice(1), 'hex');
    expect(Math.max(...bytes)).toBeLessThan(120);
  }
  await user.click('Play');
  await soon(first(user, 'Arrivals')).toBeGreaterThan(1500);
  expect([await user.figures('Collisions'), await user.notice()]).toEqual([[0], '']);
});

test('a crowd says how many units are walled off, until the wall is erased', async () => {
  const user = await open('scene=crowd&map=empty&size=24', PAUSED);
  await user.drag([0.5, 1.5], [23.5, 1.5]);
  await user.drag([8.5, 0.5]);
  await user.drag([16.5, 0.5]);
  await soon(user.notice).toMatch(/^\d+ units? (is|are) walled off/);
  await user.click('Floor');
  await user.drag([0.5, 1.5], [23.5, 1.5]);
  await soon(user.notice).toBe('');
});

test('an edit clears the results of a race', async () => {
  const user = await open(`scene=race&${EMPTY}`);
  await user.page.press('canvas', 'p');
  await soon(first(user, 'Gain on A*')).toContain('×');
  await user.drag([7.5, 5.5]);
  expect([await user.figures('Gain on A*'), await user.figures('A* Wasm')]).toEqual([['–'], ['–']]);
  for (let x = 0.5; x < 24; x++) expect(await colourAt(user, [x, 9.5])).toBe(FLOOR);
});

test('an edit clears the best path of paused ants', async () => {
  const user = await open('scene=ants', PAUSED);
  await soon(async () => {
    await user.click('Step');
    return Number(await first(user, 'Best so far')());
  }).toBeGreaterThan(0);
  await user.drag([24.5, 0.5], [24.5, 35.5]);
  expect([await user.figures('Best so far'), await user.figures('Cheapest')]).toEqual([['–'], ['no path']]);
});

test('a wall on the route of the car updates its plan and its length', async () => {
  const user = await open('scene=vehicle&map=park&start=3_12_0&goal=30_12_0', PAUSED);
  await soon(first(user, 'Length')).toBe(27);
  for (let step = 0; step < 4; step++) await user.click('Step');
  await user.drag([16.5, 10.5], [16.5, 13.5]);
  await soon(async () => Number(await first(user, 'Length')())).toBeGreaterThan(27);
  // The old plan was a blue line through this point, which lies on a grid line inside the wall.
  const blue = Number.parseInt((await colourAt(user, [16.5, 12])).slice(5), 16);
  expect(blue).toBeLessThan(100);
});

test.each([
  ['scene=explain&brush=Forest', 'overlay'],
  ['a=jps&b=hpaStar&brush=Swamp', 'a'],
  ['a=rsr&b=cpd&brush=Swamp', 'a'],
  ['b=aStar:alt&brush=Wall', 'b'],
])('the link to %s gives the same result after a stroke', async (hash, choice) => {
  const user = await open(`${hash}&speed=4`);
  await user.drag([3.5, 20.5], [20.5, 20.5]);
  await soon(async () => (await user.figures('Cost')).join()).not.toMatch(/–|by A/);
  const resultOf = (one) =>
    Promise.all([one.figures('Cost'), one.figures('Nodes'), one.page.inputValue(`select[name="${choice}"]`)]);
  const friend = await followLink(open, user);
  await soon(async () => (await friend.figures('Cost')).join()).not.toContain('–');
  await soon(() => resultOf(user)).toEqual(await resultOf(friend));
});

test('the link to a mesh keeps an end that an obstacle covers', async () => {
  const user = await open('scene=mesh');
  await user.drag([21, 4], [5, 4]);
  await soon(first(user, 'Length')).toBe('start blocked');
  await soon(first(await followLink(open, user), 'Length')).toBe('start blocked');
});

test.each(['scene=graph', 'scene=mesh&world=own'])('the link to %s says that it lacks its file', async (hash) => {
  expect(await (await open(hash)).notice()).toContain('Drop that file here');
});

test('an obstacle that is dragged off the mesh stays within reach', async () => {
  const user = await open('scene=mesh');
  await user.drag([21, 4], [21, -30]);
  const { moved } = await settingsOf(user);
  await user.drag([21, 0.3], [21, 10]);
  expect(Number((await settingsOf(user)).moved.split('_')[2])).toBeCloseTo(Number(moved.split('_')[2]) + 9.7, 0);
});

test('the reason for a refusal stays when the other side changes', async () => {
  const user = await open('map=weighted&a=rsr&speed=4');
  await soon(user.notice).toContain('rsr needs');
  await user.choose('b', 'dijkstra');
  await soon(async () => (await user.figures('Cost'))[1]).toBeGreaterThan(0);
  expect(await user.notice()).toContain('rsr needs');
  await user.choose('a', 'aStar');
  expect(await user.notice()).toBe('');
});

test.each([
  ['genetic', 'generation'],
  ['beeColony', 'Bees'],
])('%s is described as itself', async (method, word) => {
  const { page } = await open(`scene=ants&method=${method}`);
  const text = `${await page.textContent('#heads')} ${await page.textContent('#panel')}`;
  expect(text).toContain(word);
  expect(text).not.toMatch(/Ants|Pheromone|Marked/);
});

test('a chase on a map that is all walls says so, and goes on when they are erased', async () => {
  const user = await open('scene=chase&map=tiny&speed=3', PAUSED);
  const coverMap = async () => {
    for (let y = 0.5; y < 5; y++)
      for (const [from, to] of [
        [0.5, 3.5],
        [3.5, 0.5],
      ])
        await user.drag([from, y], [to, y]);
  };
  await coverMap();
  await user.click('Step');
  expect(await user.notice()).toContain('no room');
  await user.click('Floor');
  await coverMap();
  await user.click('Play');
  await soon(first(user, 'Catches')).toBeGreaterThan(0);
  expect(await user.notice()).toBe('');
});

test('a map that is too large for a link says so', async () => {
  const user = await open('scene=race&size=24');
  const side = 2600;
  const noise = randomBytes(side * side).map((byte) => '.@'.charCodeAt(byte & 1));
  const rows = Array.from({ length: side }, (_, y) => noise.toString('latin1', y * side, (y + 1) * side));
  await user.give({ 'a.txt': rows.join('\n') });
  await soon(() => user.page.inputValue('select[name="map"]')).toBe('own');
  await user.click('Copy link');
  expect(await user.notice()).toContain('too large for a link');
});

test.each(['hpaStar', 'contractionHierarchy', 'hubLabels'])('the mesh scene finds a path with %s', async (name) => {
  const user = await open('scene=mesh&a=polyanya');
  await soon(first(user, 'Length')).toBeGreaterThan(0);
  const [shortest] = await user.figures('Length');
  await user.choose('a', name);
  await soon(first(user, 'Length')).toBeGreaterThanOrEqual(shortest);
  expect((await user.figures('Length'))[0]).toBeLessThanOrEqual(name === 'hpaStar' ? 1.2 * shortest : shortest);
});
