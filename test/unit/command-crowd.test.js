import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseXml } from '@rgrove/parse-xml';
import { afterAll, expect, test } from 'vitest';
import * as library from 'wayfast';
import { crowdScene, sceneMap } from '../../build/generators/crowd-scenes.js';
import { ROOT } from '../support/script.js';
import { sampleOf } from '../support/seeds.js';

const folder = mkdtempSync(join(tmpdir(), 'wayfast-'));
afterAll(() => rmSync(folder, { recursive: true }));
const write = (file, contents) => writeFileSync(join(folder, file), contents);
const read = (file) => readFileSync(join(folder, file), 'utf8');

// A hall, and a closet that cannot be reached from it.
const HALL = '................#..\n'.repeat(12);
write('hall.txt', HALL);
write('roads.edges', 'a b 1\n');
write('level.obj', 'v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n');

function wayfast(line) {
  const command = [join(ROOT, 'dist/esm/cli/main.js'), ...line.split(' ')];
  return spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
}

/** The discs of an animation. `at` gives a disc's place in pixels at any time, as a browser would. */
function discsOf(file) {
  const circles = parseXml(read(file)).root.children.filter(({ name }) => name === 'circle');
  return circles.map(({ attributes: { r, fill }, children: [{ attributes: motion }] }) => {
    const places = motion.values.split(';').map((pair) => pair.split(' ').map(Number));
    const shares = motion.keyTimes.split(';').map(Number);
    const at = (seconds) => {
      const share = seconds / Number.parseFloat(motion.dur);
      const next = shares.findIndex((other) => other > share);
      const part = (share - shares[next - 1]) / (shares[next] - shares[next - 1]);
      return places[next].map((value, axis) => part * value + (1 - part) * places[next - 1][axis]);
    };
    return { radius: Number(r), fill, places, shares, at };
  });
}

test.each(sampleOf(['circle', 'doorway --on grid', 'pillars --on 3d', 'one-point']))(
  'crowd runs %s to its end',
  (scene) => {
    const { status, stdout } = wayfast(`crowd ${scene} --count 20`);
    expect(stdout).toMatch(
      /^Arrived +20 of 20 in ([\d.]+) s\nTime to 95% +[\d.]+ s\nTime to all +[\d.]+ s\nDeepest overlap +[\d.]+% of a diameter\nMean update +[\d.]+ ms\n$/,
    );
    expect(status).toBe(0);
  },
);

test('the default scene is the circle, and the status is 1 if the time runs out', () => {
  const { status, stdout } = wayfast('crowd --seconds 2');
  expect(stdout).toMatch(/^Arrived +0 of 200 in 2.0 s\nTime to 95% +not reached\nTime to all +not reached\n/);
  expect(status).toBe(1);
});

test('the animation and the overlap are those of the same crowd made through the API', () => {
  const { stdout } = wayfast('crowd doorway --seed 3 --seconds 10 --svg door.svg');
  const [scene, discs] = [crowdScene('doorway', 3), discsOf('door.svg')];
  const crowd = library.createCrowd(sceneMap(library, scene, 'mesh'), { seed: 3 });
  const ids = scene.starts.map((start) => crowd.add(start, { radius: 0.5, speed: 3.5 }));
  for (const id of ids) crowd.setGoal(id, scene.goals[id]);
  let [worstMiss, leastDistance] = [0, 1];
  for (let update = 1; update <= 300; update++) {
    crowd.update(1 / 30);
    const points = ids.map((id) => crowd.position(id));
    points.forEach(({ x, y }, id) => {
      const [left, top] = discs[id].at(update / 30).map((pixels) => pixels / (2 * discs[id].radius));
      worstMiss = Math.max(worstMiss, Math.hypot(left - x, top - y));
      for (let other = 0; other < id; other++)
        leastDistance = Math.min(leastDistance, Math.hypot(points[other].x - x, points[other].y - y));
    });
  }
  expect(discs).toHaveLength(200);
  expect(worstMiss).toBeLessThan(0.06);
  expect(stdout).toContain(` ${(100 * (1 - leastDistance)).toFixed(1)}% of a diameter`);
  expect(new Set(discs.map(({ fill }) => fill))).toEqual(new Set(['hsl(210 70% 45%)', 'hsl(30 70% 45%)']));
  for (const { places, shares } of discs) {
    expect([shares[0], shares.at(-1), shares.length]).toEqual([0, 1, places.length]);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  }
});

test('a straight walk takes few keys', () => {
  wayfast('crowd circle --count 1 --svg one.svg');
  expect(discsOf('one.svg')[0].places.length).toBeLessThan(20);
});

test('on a map file, agents make trips within its largest part, and the seed decides them', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    expect(wayfast(`crowd hall.txt --count 12 --radius 0.3 --seed ${seed} --svg hall.svg`).status).toBe(0);
    return read('hall.svg');
  });
  expect(again).toBe(first);
  expect(other).not.toBe(first);
  const columns = discsOf('hall.svg').flatMap(({ places, radius }) => places.map(([x]) => (0.3 * x) / radius));
  expect(Math.max(...columns)).toBeLessThan(16);
});

test.each(
  sampleOf([
    ['crowd square', /"square" is neither a file nor a scene: circle, doorway, pillars, one-point/],
    ['crowd --on hexes', /--on must be .*mesh.*grid.*3d/],
    ['crowd --count 0', /--count must be a whole number from 1 to 100000/],
    ['crowd --count 2.5', /--count must be a whole number/],
    ['crowd --count 1e9', /--count must be a whole number/],
    ['crowd --seed 0.5', /--seed must be a whole number/],
    ['crowd --seconds 0', /--seconds must be a number of seconds above 0/],
    ['crowd circle --radius 1', /--radius does not apply to a scene/],
    ['crowd hall.txt --on grid', /--on does not apply to a map file/],
    ['crowd hall.txt --radius 0', /--radius must be a distance above 0/],
    ['crowd hall.txt --count 900', /room for about \d+ agents of radius 0.4, not 900/],
    ['crowd hall.txt --radius 7', /room for about 0 agents/],
    ['crowd hall.txt --count 5 --svg hall.txt', /Cannot write hall.txt: it is an input/],
    ['crowd roads.edges', /needs a grid of squares or a mesh/],
    ['crowd level.obj', /is a 3D level/],
  ]),
)('%s is refused', (line, message) => {
  const { status, stdout, stderr } = wayfast(line);
  expect(stderr).toMatch(message);
  expect([status, stdout, read('hall.txt')]).toEqual([2, '', HALL]);
});
