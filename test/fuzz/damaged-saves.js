// Saved maps, fleets and mesh indexes that have been changed, with the checksum made right again. They must be refused, or do no harm.

import { expect } from 'vitest';
import { contractionHierarchy, createFleet, hpaStar, hubLabels, NavMesh, WayfastError } from 'wayfast';
import { ALGORITHMS, Game, smallWorld } from '../support/fleet-games.js';
import { LinkedWorld } from '../support/linked-worlds.js';
import { reseal } from '../support/saves.js';
import { makeWorld, pointAt, WORLDS } from '../support/worlds.js';
import { chance } from './chance.js';

const ROUNDS = 20;
const HEADER_WORDS = 7;

function damaged(saved, { below, pick }) {
  const words = new Uint32Array(saved.slice().buffer);
  const anyWord = () => HEADER_WORDS + below(words.length - HEADER_WORDS);
  for (let left = pick([1, 1, 2, 6]); left; left--) {
    const at = anyWord();
    const [near, flipped] = [words[at] + pick([1, -1]), words[at] ^ (1 << below(32))];
    words[at] = pick([0, 1, 2 ** 32 - 1, 0x7ff80000, below(400), words[anyWord()], near, flipped]);
  }
  return reseal(words);
}

/** Gives `use` whatever `load` accepts. `use` may throw only errors with the codes in `allowed`. */
function tryDamaged(saved, dice, load, use, allowed = []) {
  for (let round = 0; round < ROUNDS; round++) {
    let loaded;
    try {
      loaded = load(damaged(saved, dice));
      use(loaded);
    } catch (error) {
      const codes = loaded ? allowed : ['BAD_SAVE'];
      expect(error instanceof WayfastError && codes.includes(error.code), error.stack).toBe(true);
    }
    loaded?.dispose();
  }
}

function expectSomeAnswers(finder, anywhere) {
  for (let query = 0; query < 8; query++) {
    expect(finder.findPath(anywhere(), anywhere()).cost).toBeGreaterThanOrEqual(0);
    expect(Math.min(...finder.findCosts([anywhere(), anywhere()], [anywhere(), anywhere()]))).toBeGreaterThanOrEqual(0);
  }
}

export function fuzzMapSaves(seed) {
  const dice = chance(seed);
  const { map, model } = makeWorld(dice.draw(dice.pick(WORLDS).recipes), 12);
  const use = (loaded) => expectSomeAnswers(loaded, () => pointAt(model, dice.below(1e6)));
  // The damage may have moved the map's origin.
  tryDamaged(map.save(), dice, (bytes) => map.constructor.load(bytes), use, ['OUT_OF_BOUNDS']);
  map.dispose();
}

export function fuzzMeshSaves(seed) {
  const dice = chance(seed);
  const world = new LinkedWorld(seed, dice.pick([0, 4]));
  const { mesh } = world;
  const use = (loaded) => expectSomeAnswers(loaded, () => world.there(world.anywhere()));
  tryDamaged(mesh.save(), dice, (bytes) => NavMesh.load(bytes), use);
  const algorithm = dice.pick([contractionHierarchy(), hubLabels(), hpaStar({ clusterSize: 3 })]);
  tryDamaged(mesh.createPlanner({ algorithm }).save(), dice, (saved) => mesh.createPlanner({ algorithm, saved }), use);
  mesh.dispose();
}

export function fuzzFleetSaves(seed) {
  const dice = chance(seed);
  const { below, pick } = dice;
  const game = new Game(below, smallWorld(below), pick(ALGORITHMS).options, pick([2, 12]));
  for (let tick = below(20); tick > 0; tick--) {
    game.act();
    game.call('tick');
  }
  const [{ map, fleet }] = game.peers;
  const use = (loaded) => {
    for (let tick = 0; tick < 10; tick++) loaded.tick();
  };
  const before = game.describe({ fleet });
  tryDamaged(fleet.save(), dice, (saved) => createFleet(map, { saved }), use);
  expect(game.describe({ fleet })).toBe(before);
  game.dispose();
}
