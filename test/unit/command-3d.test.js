import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { NavMesh3D } from 'wayfast';
import { readObj } from 'wayfast/formats';
import { io, newLevel } from '../support/levels.js';
import { ROOT } from '../support/script.js';
import { sampleOf } from '../support/seeds.js';
import { ON_DECK, PARTS, TWO_STOREYS, UNDER_DECK } from '../support/two-storeys.js';

const folder = mkdtempSync(join(tmpdir(), 'wayfast-'));
afterAll(() => rmSync(folder, { recursive: true }));
const write = (file, contents) => writeFileSync(join(folder, file), contents);
const read = (file) => new Uint8Array(readFileSync(join(folder, file)));

const { document, scene, mesh } = newLevel();
for (const [name, part] of Object.entries(PARTS)) scene.addChild(document.createNode(name).setMesh(mesh(part)));
mkdirSync(join(folder, 'art'));
for (const file of ['level.glb', 'art/level.gltf']) await io.write(join(folder, file), document);
copyFileSync(join(folder, 'level.glb'), join(folder, 'unnamed'));
copyFileSync(join(folder, 'art/level.gltf'), join(folder, 'moved.gltf'));
const objectOf = ([name, { positions }]) =>
  `o ${name}\n${[0, 3, 6, 9].map((at) => `v ${positions.slice(at, at + 3).join(' ')}\n`).join('')}f -4 -3 -2 -1\n`;
write('level.obj', Object.entries(PARTS).map(objectOf).join(''));
write('flat.obj', 'v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\nf 1 2 3 4\n');
write('page.glb', '404: Not Found');
write('a.map', '..\n');
const baked = NavMesh3D.bake(TWO_STOREYS);
write('level.nav', baked.save());
write('cut.nav', baked.save().subarray(0, 200));

const UP = '15,0,16 15,3,16';

function wayfast(line) {
  const command = [join(ROOT, 'dist/esm/cli/main.js'), ...line.split(' ')];
  return spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
}

test.each(sampleOf(['level.obj', 'level.glb', 'art/level.gltf', 'unnamed', 'level.nav']))(
  'path goes upstairs in %s',
  (file) => {
    const { status, stdout } = wayfast(`path ${file} ${UP} --json`);
    const { cost, points } = JSON.parse(stdout);
    expect([status, cost]).toEqual([0, baked.findCost(UNDER_DECK, ON_DECK)]);
    expect(points.at(-1).y).toBeCloseTo(3, 1);
  },
);

test('path lists the points and links, and draws a picture', () => {
  const { stdout } = wayfast('path level.obj 15,3,16 15,0,16 --max-drop 4 --svg down.svg');
  expect(stdout).toMatch(/^15,3,16\n.* {2}then drop\n[\s\S]*15,0,16\nCost /);
  expect(Buffer.from(read('down.svg')).toString()).toMatch(/^<svg[\s\S]*<path[\s\S]*<polyline/);
});

test('path takes a planner, a snap distance, another up axis and negative coordinates', () => {
  const { cost } = JSON.parse(wayfast(`path level.nav ${UP} --radius 1 --algorithm taStar --json`).stdout);
  expect(cost).toBeCloseTo(baked.createPlanner({ unit: { radius: 1 } }).findCost(UNDER_DECK, ON_DECK));
  expect(wayfast('path level.nav 15,0,16 15,8,16').status).toBe(1);
  expect(wayfast('path level.nav 15,0,16 15,8,16 --snap 6').status).toBe(0);
  expect(wayfast('path flat.obj -3,-4,0 0,0,0 --up z').stdout).toContain('Cost 5,');
});

test.each(
  sampleOf([
    ['level.glb --exclude ramp', 1],
    ['level.obj --exclude x,r*', 1],
    ['level.obj --exclude r.mp,(', 0],
    ['level.glb --include yard,deck', 1],
    ['level.glb --include yard --include deck,ramp', 0],
    ['level.obj --include *', 0],
  ]),
)('path %s exits with %i', (words, status) => {
  expect(wayfast(`path ${words} ${UP}`).status).toBe(status);
});

test('bake passes on every option, and writes the mesh and its surface', () => {
  const options = { agentRadius: 0.3, agentHeight: 2, maxClimb: 0.25, maxSlope: 30, cellSize: 0.25, cellHeight: 0.05 };
  Object.assign(options, { maxDrop: 4, maxJump: 1, up: 'y' });
  const flags = Object.entries(options).map(
    ([key, value]) => `--${key.replace(/[A-Z]/, '-$&').toLowerCase()} ${value}`,
  );
  const { status, stderr } = wayfast(`bake level.glb --out own.nav --obj own.obj ${flags.join(' ')}`);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/100%\nBaked own.nav: .*\nBaked own.obj: /)]);
  const expected = NavMesh3D.bake(TWO_STOREYS, options);
  const surface = expected.getGeometry();
  expect(read('own.nav')).toEqual(expected.save());
  expect(readObj(read('own.obj')).indices).toHaveLength(surface.indices.length);
});

test('bake builds an index of a saved mesh, and path opens it', () => {
  expect(wayfast('bake level.nav --algorithm hubLabels --radius 1 --workers 1 --out level.index').status).toBe(0);
  const { cost } = JSON.parse(wayfast(`path level.nav ${UP} --radius 1 --saved level.index --json`).stdout);
  expect(cost).toBeCloseTo(baked.createPlanner({ unit: { radius: 1 } }).findCost(UNDER_DECK, ON_DECK), 9);
});

test('the surface of a baked mesh serves as a ready-made one', () => {
  expect(wayfast('bake level.nav --obj surface.obj').status).toBe(0);
  expect(wayfast('bake surface.obj --ready-made --tolerance 0.1 --agent-height 1 --out again.nav').status).toBe(0);
  const { cost } = JSON.parse(wayfast(`path again.nav ${UP} --json`).stdout);
  expect(cost).toBeCloseTo(baked.findCost(UNDER_DECK, ON_DECK), 0);
});

test.each(
  sampleOf([
    ['path level.obj 1,1 2,2', 'three numbers'],
    [`path level.obj ${UP} --diagonals never`, '--diagonals does not apply to a 3D level'],
    [`path level.obj ${UP} --tolerance 1`, '--tolerance does not apply to a 3D level without --ready-made'],
    [`path level.obj ${UP} --ready-made --max-slope 9`, '--max-slope does not apply to a ready-made mesh'],
    [`path level.nav ${UP} --up z`, 'already baked'],
    [`path level.obj ${UP} --saved level.nav`, 'in place of the level'],
    [`path level.obj ${UP} --include a --exclude b`, 'not both'],
    [`path level.glb ${UP} --include roof`, '"yard", "ramp", "deck"'],
    [`path level.obj ${UP} --max-climb high`, '--max-climb must be a number'],
    [`path level.nav ${UP} --radius 0.1`, 'at least 0.4'],
    [`path moved.gltf ${UP}`, /^wayfast: moved.gltf: .*level.bin.*no such file/],
    [`path page.glb ${UP}`, 'page.glb: '],
    [`path cut.nav ${UP}`, 'cut.nav: The saved bytes'],
    ['path a.map 0,0 1,0 --max-slope 9', '--max-slope does not apply to a grid'],
    ['path a.map 0,0 1,0 --snap 1', 'only to a 3D level'],
    ['bake flat.obj --out flat.nav', /flat.obj: .*up axis/],
    ['bake level.obj', '--out is missing'],
    ['bake level.obj --obj level.obj', 'an input of this command'],
    ['bake art/level.gltf --out art/level.bin', 'an input of this command'],
    ['bake level.glb --out x.obj', 'use --obj'],
    ['bake level.glb --out x --obj ./x', 'the same file'],
    ['bake level.obj --out x --radius 1', 'use --agent-radius'],
    ['bake level.obj --out x --algorithm dop', '--algorithm does not apply'],
    ['bake a.map --algorithm cpd --obj x', 'only to a 3D level'],
    ['scen level.obj a.scen', 'only the commands path and bake'],
  ]),
)('%s says what is wrong', (line, words) => {
  const { status, stderr } = wayfast(line);
  expect(stderr).toMatch(words);
  expect(status).toBe(2);
});
