// The crowd scenes on ten seeds, and on every kind of map.

import { describe, test } from 'vitest';
import { CLAIMS, expectLargeCrowd, KINDS } from '../support/crowd-scenes.js';
import { seedsFor } from '../support/seeds.js';

const SEEDS = Array.from({ length: 10 }, (_, seed) => seed);

describe.each(KINDS)('on a %s map', (kind) => {
  for (const [name, claim] of Object.entries(CLAIMS)) test.each(SEEDS)(`${name}, seed %i`, (seed) => claim(kind, seed));

  // These are the slowest by far. FUZZ_SCALE=120 runs ten seeds of them.
  test.each(seedsFor(1))('all of 5,000 agents among pillars arrive within 150 s, seed %i', (seed) =>
    expectLargeCrowd(kind, seed),
  );
});
