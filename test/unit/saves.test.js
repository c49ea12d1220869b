import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { alt, aStar, cpd, Grid, subgoalHierarchy } from 'wayfast';
import { below, seededRandom } from '../../build/random.js';
import { costAlong, costsFrom } from '../oracles/dijkstra.js';
import { at, expectError, isNear } from '../support/expect.js';
import { frozen } from '../support/frozen-model.js';
import { reseal, SAVES } from '../support/saves.js';
import { runsOf } from '../support/seeds.js';

describe.each(SAVES)('$name', ({ file, make, algorithm, bound }) => {
  const saved = new Uint8Array(readFileSync(file));

  test('opens, with no build, and answers every pair', () => {
    const { map, model: original } = make();
    const model = frozen(original);
    // A file that holds an index leaves no work to do.
    const planner = map.startPlanner({ algorithm, saved }).step({ work: saved.length > 150 ? 1 : Infinity });
    expect(planner.stale).toBe(false);
    const wrong = [];
    for (let start = 0; start < model.nodeCount; start++) {
      costsFrom(model, start).forEach((least, goal) => {
        const { cost, points } = planner.findPath(model.pointOf(start), model.pointOf(goal));
        const isLegal = least === Infinity ? cost === least : isNear(costAlong(model, points), cost);
        if (!isLegal || cost > least * bound + 1e-9) wrong.push([start, goal]);
      });
    }
    expect(wrong).toEqual([]);
  });

  test('is refused when cut short or with any bit flipped', () => {
    const { map } = make();
    const stride = Math.ceil(saved.length / 150);
    for (let index = 0; index < saved.length; index += index < 64 ? 1 : stride) {
      const flipped = saved.with(index, saved[index] ^ (1 << (index % 8)));
      for (const bytes of [saved.subarray(0, index), flipped])
        expectError(() => map.createPlanner({ algorithm, saved: bytes }), 'BAD_SAVE');
    }
  });

  test('with a word changed and the checksum made right, is refused or does no harm', () => {
    const { map, model } = make();
    const random = seededRandom(1);
    const anywhere = () => model.pointOf(below(random, model.nodeCount));
    const trip = [model.pointOf(0), model.pointOf(7)];
    const before = map.findPath(...trip);
    for (let round = 0; round < runsOf(150); round++) {
      const words = new Uint32Array(saved.slice().buffer);
      const index = 3 + below(random, round % 2 ? words.length - 3 : Math.min(words.length - 3, 60));
      words[index] = [0, 2 ** 32 - 1, below(random, 300), words[index] ^ (1 << below(random, 32))][round % 4];
      try {
        const planner = map.createPlanner({ algorithm, saved: reseal(words) });
        for (let query = 0; query < 20; query++) planner.findPath(anywhere(), anywhere());
        planner.dispose();
      } catch (error) {
        expect(error.code, error.stack).toBe('BAD_SAVE');
      }
    }
    expect(map.findPath(...trip)).toEqual(before);
  });
});

describe('a saved index', () => {
  const rows = ['.....', '..#..', '.....', '.....'];
  const saved = Grid.fromRows(rows).createPlanner({ algorithm: cpd() }).save();

  test.each([
    ['another map', ['.....', '...#.', '.....', '.....'], {}, {}, 'another map'],
    ['another diagonal rule', rows, { diagonals: 'always' }, {}, 'another map'],
    ['other costs', rows, { costs: { '.': 1, '#': 3 } }, {}, 'another map'],
    ['another unit', rows, {}, { unit: { size: 2 } }, 'unit'],
    ['another algorithm', rows, {}, { algorithm: subgoalHierarchy() }, 'subgoalHierarchy'],
  ])('is refused for %s', (_, cells, options, given, words) => {
    const grid = Grid.fromRows(cells, options);
    expectError(() => grid.createPlanner({ algorithm: cpd(), saved, ...given }), 'BAD_SAVE', words);
  });

  test('is refused for other parameters', () => {
    const grid = Grid.fromRows(rows);
    const withLandmarks = (landmarks) => aStar({ heuristic: alt({ landmarks }) });
    const four = grid.createPlanner({ algorithm: withLandmarks(4) }).save();
    expectError(() => grid.createPlanner({ algorithm: withLandmarks(8), saved: four }), 'BAD_SAVE', '"landmarks":4');
  });

  test.each([5e-324, 1e-310, 1e-300])('whose table has the tiny scale %d still finds a path', (scale) => {
    const grid = Grid.fromRows(['.~...', '..#~.', '.~...', '.....'], { costs: { '.': 1, '~': 2.5 } });
    const algorithm = aStar({ heuristic: alt({ landmarks: 4 }) });
    const words = new Uint32Array(grid.createPlanner({ algorithm }).save().slice().buffer);
    // The index starts with one word for its layout, and then the scale.
    words.set(new Uint32Array(Float64Array.of(scale).buffer), 8 + Math.ceil(words[6] / 4));
    const planner = grid.createPlanner({ algorithm, saved: reseal(words) });
    for (let x = 0; x < 5; x++) expect(planner.findPath(at(0, 0), at(x, 3)).status).toBe('complete');
  });

  test('from a later format says so', () => {
    const later = reseal(new Uint32Array(saved.slice().buffer).fill(2, 1, 2));
    expectError(() => Grid.fromRows(rows).createPlanner({ algorithm: cpd(), saved: later }), 'BAD_SAVE', 'format 2');
  });

  test('opens from any offset of a buffer, on a map with other names for its terrain and another origin', () => {
    const shifted = Buffer.concat([Buffer.of(0), saved]).subarray(1);
    const matrix = rows.map((row) => [...row].map((cell) => Number(cell === '#')));
    const planner = Grid.fromMatrix(matrix, { origin: at(10, 10) }).createPlanner({ algorithm: cpd(), saved: shifted });
    expect(planner.findPath(at(10, 10), at(14, 10))).toMatchObject({ cost: 4, expanded: 0 });
  });
});
