// Crowds under random calls and edits, and saved crowds that have been changed.

import { expect } from 'vitest';
import * as wayfast from 'wayfast';
import { playCrowd } from '../support/saved-crowd.js';
import { reseal } from '../support/saves.js';
import { chance } from './chance.js';

const KINDS = ['grid', 'mesh', '3d'];

function expectFinite({ crowd, ids }) {
  const numbers = ids.flatMap((id) => [crowd.position(id), crowd.velocity(id)].flatMap(Object.values));
  if (!numbers.every((number) => Math.abs(number) < 100)) throw new Error(`An agent has left the map: ${numbers}`);
}

export function fuzzCrowds(seed) {
  const { pick } = chance(seed);
  const game = { kind: KINDS[seed % 3], seed, updates: 200, count: pick([8, 40, 90]), searchEffort: pick([1, 0.02]) };
  const expected = playCrowd([game, wayfast, expectFinite]);
  const reloaded = playCrowd([{ ...game, reloadOdds: 40 }, wayfast]);
  expect(
    reloaded.findIndex((hash, update) => hash !== expected[update]),
    'the first update that differs',
  ).toBe(-1);
}

/** They must be refused, or do no harm. */
export function fuzzCrowdSaves(seed) {
  const { below, pick, roll } = chance(seed);
  const damage = ({ map, crowd, ids }) => {
    if (roll() < 0.6) return;
    const bytes = crowd.save();
    for (let left = pick([1, 1, 4]); left; left--)
      bytes[28 + below(bytes.length - 28)] = pick([0, 1, 127, 255, below(256)]);
    let loaded;
    try {
      loaded = wayfast.createCrowd(map, { saved: reseal(new Uint32Array(bytes.buffer)) });
    } catch (error) {
      expect([error instanceof wayfast.WayfastError, error.code], error.stack).toEqual([true, 'BAD_SAVE']);
      return;
    }
    for (let update = 0; update < 10; update++) loaded.update(1 / 30);
    loaded.dispose();
    expectFinite({ crowd, ids });
  };
  playCrowd([{ kind: KINDS[seed % 3], seed, updates: 60, count: 10, searchEffort: 0.05 }, wayfast, damage]);
}
