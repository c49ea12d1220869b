// Ten minutes of a strategy game. No agent may leave the ground, and none that has a way to its goal may stay stuck.

import { expect, test } from 'vitest';
import { readGltf } from 'wayfast/formats';
import { seededRandom } from '../../build/random.js';
import { CrowdGame } from '../support/crowd-game.js';
import { KINDS } from '../support/crowd-scenes.js';
import { levelWorld, roomsWorld } from '../support/crowd-worlds.js';
import { hasData, readData } from '../support/data.js';

const SEED = Number(process.env.FUZZ_SEED ?? 0);
const [PLAY_SECONDS, SETTLE_SECONDS] = [600, 240];
const LEVELS = {
  'three-pathfinding/tower-big.glb': {
    cellSize: 0.05,
    cellHeight: 0.025,
    agentRadius: 0.1,
    agentHeight: 0.5,
    maxClimb: 0.2,
  },
  'sauerbraten/zdm2.glb': { cellSize: 0.2, cellHeight: 0.1, agentRadius: 0.4, agentHeight: 1.8, maxClimb: 0.5 },
};

function expectSoundGame(world, count, roll) {
  const game = new CrowdGame(world, count, roll);
  game.play(PLAY_SECONDS);
  game.settle(SETTLE_SECONDS);
  // The agents that buildings had cut off must now go on by themselves.
  game.demolishAll();
  const withWay = game.settle(SETTLE_SECONDS);
  expect([...game.faults.values()].slice(0, 12), `${game.faults.size} faults`).toEqual([]);
  expect(withWay).toBeGreaterThan(0.8 * count);
  for (const [event, times] of Object.entries(game.counts)) expect(times, event).toBeGreaterThan(10);
  world.map.dispose();
}

test.each(KINDS)('500 agents play for ten minutes on a %s map', (kind) => {
  const roll = seededRandom(SEED);
  expectSoundGame(roomsWorld(kind, roll), 500, roll);
});

test.skipIf(!hasData).each(Object.keys(LEVELS))('200 agents play for ten minutes on %s', async (file) => {
  const geometry = await readGltf(readData(`levels/${file}`), { include: (node) => node !== 'navmesh' });
  const roll = seededRandom(SEED);
  expectSoundGame(levelWorld(geometry, LEVELS[file], roll), 200, roll);
});
