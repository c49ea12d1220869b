// The indexes of flat and 3D meshes with links, kept through edits, refreshed in slices, and saved together with their meshes.

import { expect } from 'vitest';
import { contractionHierarchy, hpaStar, hubLabels } from 'wayfast';
import { finish } from '../contract/expectations.js';
import { expectCost, LevelExam } from '../support/level-checks.js';
import { LevelWorld } from '../support/level-worlds.js';
import { LinkedWorld } from '../support/linked-worlds.js';
import { chance } from './chance.js';

const ROWS = [
  { algorithm: contractionHierarchy(), isExact: true },
  { algorithm: hubLabels(), isExact: true },
  { algorithm: hubLabels({ labelBytes: 2000 }), isExact: true },
  { algorithm: hpaStar() },
  { algorithm: hpaStar({ clusterSize: 2 }) },
  { algorithm: hpaStar({ clusterSize: 5 }) },
];

/** Some points, the oracle's cost for each pair of them, and a check of a path from the first. */
function flatExam(world) {
  const oracle = world.oracle();
  const points = Array.from({ length: 4 }, () => world.point(oracle.model));
  return {
    points: points.map(world.there),
    costs: points.map((from) => points.map(oracle.costsFrom(from))),
    expectLegal(path) {
      if (path.points.length) expectCost(oracle.costOf({ ...path, points: path.points.map(world.back) }), path.cost);
    },
  };
}

function expectAnswersHold({ planner, isExact }, exam, work) {
  const { points, costs } = exam;
  const [from] = points;
  const matrix = planner.findCosts(points, points);
  for (const [goal, to] of points.entries()) {
    const path = planner.findPath(from, to);
    exam.expectLegal(path, from);
    expect(finish(planner.startSearch(from, to), work)).toStrictEqual(path);
    const found = [
      [0, path.cost],
      [0, planner.findCost(from, to)],
      ...points.map((_, start) => [start, matrix[start * points.length + goal]]),
    ];
    for (const [start, cost] of found) {
      const least = costs[start][goal];
      if (isExact || least === Infinity) expectCost(cost, least);
      else expect(cost >= least - 1e-4 && cost < Infinity, `${cost} for ${least}`).toBe(true);
    }
  }
}

function* play(world, examOf, turns, { below, pick }) {
  const kept = [ROWS[below(3)], ROWS[3 + below(3)]].map((row) => ({
    ...row,
    planner: finish(world.mesh.startPlanner({ algorithm: row.algorithm }), pick([200, 1e9])),
  }));
  for (let turn = 0; turn < turns; turn++) {
    for (let edits = below(4); edits > 0; edits--) world.change();
    yield;
    for (const { planner } of kept) if (below(4)) finish(planner.startRefresh(), pick([200, 1e9]));
    if (!below(3)) {
      const old = world.mesh;
      world.mesh = old.constructor.load(old.save());
      for (const held of kept) {
        const saved = held.planner.stale ? undefined : held.planner.save();
        held.planner = world.mesh.createPlanner({ algorithm: held.algorithm, saved });
      }
      old.dispose();
    }
    yield;
    const exam = examOf(world);
    for (const held of kept) {
      try {
        expectAnswersHold(held, exam, 1 + below(20));
      } catch (error) {
        error.message = `Turn ${turn}, with ${held.algorithm.name}: ${error.message}`;
        throw error;
      }
      yield;
    }
  }
  world.mesh.dispose();
}

export function fuzzMeshIndexes(seed) {
  const dice = chance(seed);
  return play(new LinkedWorld(seed, dice.pick([0, 1, 4, 10])), flatExam, 6, dice);
}

export function fuzzLevelIndexes(seed) {
  const dice = chance(seed);
  const world = new LevelWorld(seed, dice.pick([{}, { maxDrop: 3, maxJump: 1.5 }]));
  return play(world, () => new LevelExam(world), 3, dice);
}
