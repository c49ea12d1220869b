// Every combination of the features of a grid, with every combination of the options of a query. A plain run takes a sample.

import { test } from 'vitest';
import { chance } from '../fuzz/chance.js';
import { sampleOf } from '../support/seeds.js';
import { FEATURES, OPTIONS, SPREADS, subsetsOf, trySpecialCells } from '../support/special-cells.js';

const SIDES = [
  [9, 9],
  [15, 15],
  [70, 4],
];

test.each(SPREADS)('paths are the cheapest on grids whose special cells are %s', (spread) => {
  const dice = chance(Number(process.env.FUZZ_SEED ?? 1));
  for (const features of sampleOf(subsetsOf(Object.keys(FEATURES))))
    trySpecialCells(dice, spread, features, subsetsOf(OPTIONS), SIDES);
});
