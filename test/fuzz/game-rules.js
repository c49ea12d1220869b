// Goal options, snap and stepCost on every kind of map, also while it slides or grows; and games that are saved and loaded.

import { ALL_ALGORITHMS } from '../contract/algorithms.js';
import { expectRulesFollowed, ruleScripts } from '../contract/rule-scripts.js';
import { ALGORITHMS, Game, smallWorld } from '../support/fleet-games.js';
import { lockstepTicks } from '../support/lockstep.js';
import { CHANGING_WORLDS, WORLDS } from '../support/worlds.js';
import { chance } from './chance.js';

export function* fuzzGameRules(seed) {
  const { pick, draw } = chance(seed);
  const row = pick(ALL_ALGORITHMS);
  const worlds = [...WORLDS, ...CHANGING_WORLDS].filter(({ kind }) => row.kinds.includes(kind));
  try {
    for (let left = row.isAnytime ? 1 : 6; left; left--) {
      expectRulesFollowed(row, draw(ruleScripts(worlds)), pick([8, 14, 24]));
      yield;
    }
  } catch (error) {
    error.message = `With ${row.name}: ${error.message}`;
    throw error;
  }
}

export function* fuzzSavedGames(seed) {
  const { pick, below } = chance(seed);
  const game = new Game(below, smallWorld(below), pick(ALGORITHMS).options, pick([2, 12, 30]));
  yield* lockstepTicks(game, {
    ticks: 150,
    loadTick: below(50),
    callOdds: pick([2, 3, 30]),
    reloadOdds: pick([2, 12]),
  });
}
