// Fleets that are saved and loaded in the middle of a game, and must go on as the original does.

import { expect } from 'vitest';
import { Game } from './fleet-games.js';

export const areEqual = (bytes, other) => Buffer.compare(bytes, other) === 0;

/**
 * Plays with three peers. The first never saves. The second is loaded once, at `loadTick`. The third is replaced by its own save
 * at random moments, also between an edit and the next tick. It yields after each tick.
 */
export function* lockstepTicks(game, { ticks, loadTick, callOdds, reloadOdds }) {
  const { pick, peers } = game;
  const reload = () => {
    if (peers.length < 3 || pick(reloadOdds)) return;
    const old = peers[2];
    peers[2] = Game.loaded(old);
    old.map.dispose();
  };
  for (let tick = 0; tick < ticks; tick++) {
    if (tick === loadTick) peers.push(Game.loaded(peers[0]), Game.loaded(peers[0]));
    for (; !pick(callOdds); reload()) game.act();
    game.call('tick');
    reload();
    const expected = game.describe(peers[0]);
    for (const peer of peers.slice(1)) if (game.describe(peer) !== expected) throw new Error(`Apart at tick ${tick}`);
    yield;
  }
  const [first, ...others] = peers.map(({ fleet }) => fleet.save());
  expect(others.map((bytes) => areEqual(bytes, first))).toEqual([true, true]);
  game.dispose();
}

export function playInLockstep(game, options) {
  Array.from(lockstepTicks(game, options));
}
