import { describe, expect, test } from 'vitest';
import { contractionHierarchy, hubLabels } from 'wayfast';
import { readGrid, readScenarios } from 'wayfast/formats';
import { ALL_ALGORITHMS } from '../contract/algorithms.js';
import { ALL_MAPS, GAME_MAPS, hasData, readData, sampleOf } from '../support/data.js';

const ROUNDING = 0.0051;
const MATCH_EVERY_ROW = ['contractionHierarchy', 'hubLabels'];

describe.skipIf(!hasData).each(ALL_MAPS)('%s', (name) => {
  /** Each row that `choose` gives, with the cost that was `found`. */
  function answer(algorithm, choose) {
    const grid = readGrid(readData(`grids/${name}.map`));
    const planner = grid.createPlanner({ algorithm });
    const rows = choose(readScenarios(readData(`grids/${name}.map.scen`)));
    expect(rows.length).toBeGreaterThanOrEqual(40);
    const answers = rows.map((row) => ({ ...row, found: planner.findPath(row.from, row.to).cost }));
    grid.dispose();
    return answers;
  }

  const misses = (answers, bound) =>
    answers.filter(
      ({ cost, found }) => !(found >= cost - ROUNDING && found <= (cost + ROUNDING) * bound && found < Infinity),
    );

  test('the default planner matches every row', () => {
    expect(
      misses(
        answer(undefined, (rows) => rows),
        1,
      ),
    ).toEqual([]);
  });

  test.each([contractionHierarchy(), hubLabels()])('$name matches every row', (algorithm) => {
    const answers = answer(algorithm, (rows) => rows);
    expect(misses(answers, 1)).toEqual([]);
  });

  test.each(
    ALL_ALGORITHMS.filter(
      (row) =>
        row.algorithm &&
        !MATCH_EVERY_ROW.includes(row.name) &&
        row.finds !== 'any angle' &&
        (row.only?.includes(name) ?? true),
    ),
  )('$name keeps its guarantee on the sample', ({ algorithm, bound, meanExcess, isSlow, longest = Infinity }) => {
    const answers = answer(algorithm, (rows) =>
      sampleOf(rows.filter(({ cost }) => cost < longest)).filter((_, index) => !isSlow || index % 5 === 4),
    );
    expect(misses(answers, bound({ diagonalCost: Math.SQRT2 }))).toEqual([]);
    if (!meanExcess || !GAME_MAPS.includes(name)) return;
    const excess = answers.reduce((sum, { cost, found }) => sum + (cost && found / cost - 1), 0);
    expect(excess / answers.length).toBeLessThan(meanExcess);
  });
});
