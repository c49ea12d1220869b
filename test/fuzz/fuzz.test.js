import { describe, test } from 'vitest';
import { seedsFor } from '../support/seeds.js';
import { EPISODES, playToEnd } from './episodes.js';

describe.each(Object.keys(EPISODES))('a short run of the fuzz on %s', (name) => {
  test.each(seedsFor(18))('finds no fault with seed %i', (seed) => playToEnd(name, seed));
});
