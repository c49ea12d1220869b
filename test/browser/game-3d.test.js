import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { io, newLevel } from '../support/levels.js';
import { asPlayer, PHONE } from '../support/playground-games.js';
import { soon, usePlayground } from '../support/playground-suite.js';

const open = usePlayground();

/** Two halls at the height 10, joined by a bridge that is 1.4 wide. */
const HALLS = [
  [0, 0, 14, 14],
  [14, 6.3, 18, 7.7],
  [18, 0, 32, 14],
].map(([x, z, toX, toZ]) => [x, 10, z, x, 10, toZ, toX, 10, toZ, toX, 10, z]);
const HALLS_OBJ = HALLS.map(
  (corners) => `${corners.join(' ').replace(/(\S+ \S+ \S+) ?/g, 'v $1\n')}f -4 -3 -2 -1\n`,
).join('');

function hallsGlb(compression) {
  const { document, scene, mesh } = newLevel(compression);
  for (const positions of HALLS)
    scene.addChild(document.createNode().setMesh(mesh({ positions, indices: [0, 1, 2, 0, 2, 3] })));
  return io.writeBinary(document);
}

async function start(options = { viewport: { width: 780, height: 400 } }) {
  const player = asPlayer(await open('3d.html', options), (place) => {
    const { x, y } = game.camera.position.clone().fromArray(place).project(game.camera);
    const { clientWidth, clientHeight } = document.querySelector('canvas');
    return [((x + 1) / 2) * clientWidth, ((1 - y) / 2) * clientHeight];
  });
  await soon(player.status).toContain('The yard: ');
  const agents = () =>
    player.page.evaluate(() =>
      game.world.ids.map((id) => ({ ...game.world.crowd.position(id), link: game.world.crowd.link(id) })),
    );
  const countNear = async ([x, y, z], reach) =>
    (await agents()).filter((at) => Math.hypot(at.x - x, at.z - z) < reach && Math.abs(at.y - y) < 0.4).length;
  const isWalkable = ([x, y, z]) => player.page.evaluate((at) => game.world.mesh.isWalkable(at), { x, y, z });
  return { ...player, agents, countNear, isWalkable };
}

test('the crowd jumps to the tower, and a click takes it up to the top floor', async () => {
  const player = await start();
  await soon(async () => (await player.agents()).some(({ link }) => link)).toBe(true);
  await soon(() => player.countNear([19, 4, -8], 5)).toBeGreaterThan(5);
  await player.clickAt([-6, 7, -21]);
  await soon(() => player.countNear([-6, 7, -21], 8)).toBeGreaterThan(50);
  const { data, channels } = decode(await player.page.locator('canvas').screenshot());
  const pixels = Array.from({ length: data.length / channels }, (_, at) => data.subarray(channels * at));
  const [ground, agents] = [1, 0].map((colour) =>
    pixels.filter((own) => own[colour] > own[1 - colour] + 60 && own[colour] > own[2]),
  );
  expect(ground.length, 'green pixels').toBeGreaterThan(2000);
  expect(agents.length, 'red and orange pixels').toBeGreaterThan(50);
});

test('on a phone, a tap drops a crate that blocks only its own floor, and another removes it', async () => {
  const player = await start(PHONE);
  const [above, below] = [4, 0].map((y) => [-8, y, -8]);
  await player.page.getByLabel('Drop crates').tap();
  await player.tapAt(above);
  await soon(() => player.page.evaluate('game.crates.children[0]?.position.y')).toBeCloseTo(4, 0);
  expect([await player.isWalkable(above), await player.isWalkable(below)]).toEqual([false, true]);
  await player.page.getByLabel('Height').fill('2');
  await soon(player.status).toContain('height 2');
  expect(await player.isWalkable(above)).toBe(false);
  await player.tapAt([-8, 5, -8]);
  await soon(() => player.isWalkable(above)).toBe(true);
  expect(await player.page.evaluate('game.crates.children.length')).toBe(0);
});

test('a dropped .obj is baked, and the radius decides whether the crowd can cross its bridge', async () => {
  const player = await start();
  const folder = mkdtempSync(join(tmpdir(), 'wayfast-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'halls.obj'), HALLS_OBJ);
  const session = await player.page.context().newCDPSession(player.page);
  const data = { items: [], files: [join(folder, 'halls.obj')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 200, y: 250, data });
  await soon(player.status).toContain('halls.obj: ');
  await player.clickAt([25, 10, 7]);
  await soon(() => player.countNear([25, 10, 7], 7)).toBe(60);
  await player.page.getByLabel('Radius').fill('0.75');
  await soon(player.status).toContain('Radius 0.75');
  await player.clickAt([7, 10, 7]);
  await soon(player.status).toMatch(/[1-9]\d stuck/);
  expect((await player.agents()).filter(({ x }) => x < 18)).toEqual([]);
  await player.click('Teleport to the flag');
  await soon(() => player.countNear([7, 10, 7], 9)).toBe(60);
});

test('of several files, the level is the one that opens', async () => {
  const player = await start();
  await player.give({ 'halls.mtl': 'newmtl stone', 'halls.obj': HALLS_OBJ });
  await soon(player.status).toContain('halls.obj: 0 moving');
});

test('a .glb opens, plain or compressed', async () => {
  const player = await start();
  for (const compression of ['none', 'meshopt', 'draco']) {
    await player.give({ [`${compression}.glb`]: await hallsGlb(compression) });
    await soon(player.status).toMatch(new RegExp(`^${compression}.glb: 0 moving`));
    expect(await player.countNear([16, 10, 7], 18)).toBe(60);
  }
});

test('a long bake shows its progress, and another level cancels it', async () => {
  const player = await start();
  await player.give({ 'plain.obj': 'v 0 0 0\nv 0 0 2000\nv 2000 0 2000\nv 2000 0 0\nf 1 2 3 4\n' });
  await soon(player.status).toBe('Baking plain.obj...');
  const progress = () => player.page.evaluate('document.querySelector("progress").value');
  const early = await progress();
  expect(early).toBeLessThan(1);
  await soon(progress).toBeGreaterThan(early);
  await player.click('New yard');
  await soon(player.status).toContain('The yard: ');
});

test('a bad file gets a message, and the level, its crates and its crowd stay', async () => {
  const player = await start();
  await player.page.keyboard.down('Shift');
  await player.clickAt([-6, 0, 6]);
  await player.page.keyboard.up('Shift');
  await player.page.evaluate('window.before = game.world, 0');
  for (const [name, bytes, cause] of [
    ['<b>notes.txt', 'hello', /must be a \.glb, \.gltf or \.obj/],
    ['cut.glb', (await hallsGlb('none')).slice(0, 300), /bytes|short|truncated/],
    ['index.obj', 'v 0 0 0\nf 1 2 3\n', /line 2/i],
    ['wall.obj', 'v 0 0 0\nv 0 9 0\nv 9 9 0\nf 1 2 3\n', /walkable/],
    ['huge.obj', 'v 0 0 0\nv 0 0 1e6\nv 1e6 0 1e6\nf 1 2 3\n', /tiles/],
  ]) {
    await player.give({ [name]: bytes });
    await soon(player.status).toMatch(cause);
    expect(await player.page.textContent('output.error')).toContain(`${name}: `);
  }
  expect(await player.page.evaluate('[game.world === before, game.crates.children.length]')).toEqual([true, 1]);
  await player.clickAt([14, 0, 6]);
  await soon(() => player.countNear([14, 0, 6], 6)).toBeGreaterThan(30);
});
