// Several episodes at once. They share one Wasm memory and its search contexts, and take turns between the updates of a crowd.

import { expect } from 'vitest';
import * as wayfast from 'wayfast';
import { playCrowd } from '../support/saved-crowd.js';
import { chance } from './chance.js';
import { fuzzChangingMaps } from './changing-maps.js';
import { fuzzGameRules, fuzzSavedGames } from './game-rules.js';
import { fuzzLevels } from './levels.js';
import { fuzzLevelIndexes, fuzzMeshIndexes } from './mesh-indexes.js';
import { fuzzMeshLinks } from './mesh-links.js';
import { fuzzPlanners } from './planners.js';

export function fuzzInterleaved(seed) {
  const { below, pick } = chance(seed);
  const running = [
    fuzzChangingMaps,
    pick([fuzzPlanners, fuzzGameRules, fuzzSavedGames]),
    pick([fuzzMeshIndexes, fuzzMeshLinks]),
    pick([fuzzLevelIndexes, fuzzLevels]),
  ].map((episode) => episode(below(1e6)));
  const takeTurn = () => {
    const index = below(running.length);
    if (running[index]?.next().done) running.splice(index, 1);
  };
  const game = { kind: pick(['grid', 'mesh', '3d']), seed, updates: 100, count: 20, searchEffort: pick([1, 0.02]) };
  const alone = playCrowd([game, wayfast]);
  const disturbed = playCrowd([{ ...game, reloadOdds: 40 }, wayfast, takeTurn]);
  while (running.length) takeTurn();
  expect(
    disturbed.findIndex((hash, update) => hash !== alone[update]),
    'the first update of the crowd that differs',
  ).toBe(-1);
}
