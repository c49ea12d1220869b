// Grids, hexes, floors and graphs that are edited, moved, grown and replaced by their own saves, while their planners and a flow field live on.

import { expect } from 'vitest';
import { createFlowField, findReachable, searchStates } from 'wayfast';
import { ALGORITHMS, serves } from '../contract/algorithms.js';
import { expectWalkable, finish } from '../contract/expectations.js';
import { asking, expectRightAnswer, expectRightCosts, expectSameWithoutPoints, pose } from '../contract/questions.js';
import { costsFrom } from '../oracles/dijkstra.js';
import { isNear } from '../support/expect.js';
import { ruleSeed, withRule } from '../support/game-rules.js';
import { applyEdit, CHANGING_WORLDS, makeWorld, pointAt, WORLDS } from '../support/worlds.js';
import { chance } from './chance.js';

const ROWS = ALGORITHMS.filter((row) => !row.isAnytime);
const CONTRACTED = ROWS.filter((row) => /^(contractionHierarchy|hubLabels)/.test(row.name));

function expectNear(actual, expected, tolerance) {
  expect(isNear(actual, expected, tolerance), `${actual} for ${expected}`).toBe(true);
}

export function* fuzzChangingMaps(seed) {
  const { below, pick, draw } = chance(seed);
  const { recipes, edit } = pick(pick([WORLDS, CHANGING_WORLDS]));
  const world = makeWorld(draw(recipes), pick([8, 14, 24]));
  const { model, unit } = world;
  const anywhere = () => pointAt(model, below(1e6));
  const several = (most) => Array.from({ length: 1 + below(most) }, anywhere);
  const plannerFor = (row, saved) => world.map.createPlanner({ algorithm: row.algorithm, unit, saved });
  const kept = [ROWS[0], pick(CONTRACTED), pick(ROWS)]
    .filter((row) => serves(row, model))
    .map((row) => ({ row, planner: plannerFor(row) }));
  let field;

  const actions = [
    function change() {
      for (let left = pick([1, 1, 4]); left; left--) applyEdit(world, draw(edit));
    },
    function ask({ row, planner }) {
      const question = pose(world, draw(asking));
      const path = planner.findPath(question.from, question.goals, question.query);
      expectRightAnswer(path, row, question);
      expectSameWithoutPoints(planner, question, path);
    },
    function askCosts({ row, planner }) {
      expectRightCosts(planner, row, model, several(5), several(9));
    },
    function refresh({ planner }) {
      finish(planner.startRefresh(), pick([50, 1e9]));
    },
    function reload() {
      const old = world.map;
      world.map = old.constructor.load(old.save());
      for (const held of kept.splice(0).filter(({ row }) => serves(row, model)))
        kept.push({ ...held, planner: plannerFor(held.row, held.planner.stale ? undefined : held.planner.save()) });
      field = undefined;
      old.dispose();
    },
    function flow() {
      const [goals, from] = [several(3), anywhere()];
      if (field) field.setGoals(goals);
      else field = createFlowField(world.map, { goals, unit });
      const costs = costsFrom(model, model.nodeOf(from));
      const least = Math.min(...goals.map((goal) => costs[model.nodeOf(goal)]));
      expectNear(field.cost(from), least, 1e-6);
      expectNear(field.readCosts()[model.nodeOf(from)], least, 1e-6);
    },
    function range() {
      const { stepCost, model: ruled } = withRule(model, draw(ruleSeed));
      const [from, to, maxCost] = [anywhere(), anywhere(), pick([3.2171, 27.183, 1e12])];
      const reachable = findReachable(world.map, from, { maxCost, unit, stepCost });
      const least = costsFrom(ruled, model.nodeOf(from))[model.nodeOf(to)];
      expectNear(reachable.costAt(to), least <= maxCost ? least : Infinity);
      if (least <= maxCost) expectWalkable(reachable.pathTo(to), ruled, from, {});
    },
    function searchAsStates() {
      const [start, goal] = [below(model.nodeCount), below(model.nodeCount)];
      if (!model.canStand(start)) return;
      const successors = (node) => [...model.stepsFrom(node)].filter(([, cost]) => cost < Infinity);
      expectNear(
        searchStates({ start, successors, isGoal: (node) => node === goal }).cost,
        costsFrom(model, start)[goal],
      );
    },
  ];

  for (let turn = 0; turn < 50; turn++) {
    const [action, held] = [pick([...actions, ...actions.slice(0, 3)]), pick(kept)];
    try {
      action(held);
    } catch (error) {
      error.message = `Turn ${turn}, ${action.name} with ${held.row.name}: ${error.message}`;
      throw error;
    }
    yield;
  }
  world.map.dispose();
}
