// Baked 3D levels, asked in every way between edits, and compared with a visibility graph and with their own triangles.

import { expect } from 'vitest';
import { expectSameAsLoaded, LevelExam } from '../support/level-checks.js';
import { generatedLinksOf } from '../support/level-polygons.js';
import { LevelWorld } from '../support/level-worlds.js';
import { chance } from './chance.js';

export function* fuzzLevels(seed) {
  const { roll, below, pick } = chance(seed);
  const options = pick([
    {},
    {},
    { agentRadius: 0.6, cellSize: 0.3 },
    { maxDrop: 3, maxJump: 1.5 },
    { cellSize: 0.125 },
  ]);
  const world = new LevelWorld(seed, options);
  const margin = pick([0, 0, 0.05 + 0.7 * roll()]);
  const unit = { radius: (options.agentRadius ?? 0.4) + margin };
  const planner = world.mesh.createPlanner({ unit });
  const kinds = pick([undefined, ['Obstacle', 'Geometry']]);
  for (let turn = 0; turn < 2; turn++) {
    for (let edits = below(7); edits > 0; edits--) world.change(kinds);
    yield;
    const exam = new LevelExam(world, planner, unit);
    exam.expectShortest();
    exam.expectMethodsAgree();
    yield;
    exam.expectOptionsHold();
    exam.expectPointQueriesHold();
    yield;
    exam.expectAlgorithmsHold();
    if (margin) exam.expectEroded(margin);
    exam.expectAreasHold();
    expect(generatedLinksOf(planner).filter(({ from, to }) => exam.solid.isLeapBlocked(from, to))).toEqual([]);
  }
  expectSameAsLoaded(world, unit);
  world.mesh.dispose();
}
