// Several maps in one memory, whose planners, searches, builds and fields are made, used, saved and disposed of in any order.

import { expect } from 'vitest';
import { createFlowField, createNavigator, findReachable } from 'wayfast';
import { ALL_ALGORITHMS, serves } from '../contract/algorithms.js';
import { expectWalkable } from '../contract/expectations.js';
import { asking, expectRightAnswer, pose } from '../contract/questions.js';
import { costAlong, costsFrom } from '../oracles/dijkstra.js';
import { expectError, isNear } from '../support/expect.js';
import { applyEdit, makeWorld, pointAt, WORLDS } from '../support/worlds.js';
import { chance } from './chance.js';

const TURNS = 160;
const UNITS = [
  undefined,
  undefined,
  { size: 2 },
  { ignoreTags: ['door'] },
  { costs: { '.': 1, '=': 1, f: 1, '~': 1 } },
  { costs: { '.': 2, '#': 0.5 } },
];

export function* fuzzPlanners(seed) {
  const { roll, below, pick, draw } = chance(seed);
  const makeOne = () => {
    const { recipes, edit } = pick(WORLDS);
    return {
      ...makeWorld({ ...draw(recipes), unit: undefined }, pick([8, 20, 20, 40])),
      edit,
      edits: 0,
      planners: [],
      chores: [],
    };
  };
  const worlds = [makeOne(), makeOne()];
  const anywhere = ({ model }) => pointAt(model, below(1e6));
  const unitFor = ({ model }) => {
    const unit = pick(UNITS);
    return model.kind === 'graph' || (unit?.size && model.kind === 'hex') ? undefined : unit;
  };
  const seenBy = (world, unit) => ({ model: world.model.seenBy(unit) });
  /** A chore is called now and then until it gives true. It ends with its owner. */
  const addChore = (world, owner, run) => world.chores.push({ owner, run });
  const slice = () => ({ work: pick([1, 7, 60, 2000]) });

  const onWorld = [
    function edit(world) {
      for (let left = pick([1, 1, 5]); left; left--) applyEdit(world, draw(world.edit));
      world.edits++;
    },
    function build(world) {
      const [row, unit] = [pick(ALL_ALGORITHMS), unitFor(world)];
      if ((row.isAnytime || row.largestSide) && world.model.nodeCount > 500) return;
      const start = () => world.map.startPlanner({ algorithm: row.algorithm, unit });
      if (!serves(row, world.model.seenBy(unit))) return expectError(start, 'UNSUPPORTED');
      const [task, work] = [start(), pick([50, 3000, 1e9, 1e9])];
      addChore(world, task, () => {
        const planner = task.step({ work });
        return planner && world.planners.push({ row, unit, planner });
      });
    },
    function flow(world) {
      if (roll() < 0.7) return;
      const [unit, goal] = [unitFor(world), anywhere(world)];
      const field = createFlowField(world.map, { goals: [goal], unit });
      addChore(world, field, () => {
        const [{ model }, from] = [seenBy(world, unit), anywhere(world)];
        const least = costsFrom(model, model.nodeOf(from))[model.nodeOf(goal)];
        expect(isNear(field.cost(from), least, 1e-6), `${field.cost(from)} for ${least}`).toBe(true);
        return roll() < 0.1;
      });
    },
    function range(world) {
      const [unit, from, maxCost] = [unitFor(world), anywhere(world), 1e-3 * Math.E ** (20 * roll())];
      const { model } = seenBy(world, unit);
      const { points } = findReachable(world.map, from, { maxCost, unit });
      expect(points).toHaveLength(costsFrom(model, model.nodeOf(from)).filter((cost) => cost <= maxCost).length);
    },
  ];

  function ask(world, { row, unit, planner }) {
    const question = pose(seenBy(world, unit), draw(asking));
    expectRightAnswer(planner.findPath(question.from, question.goals, question.query), row, question);
  }
  const onPlanner = [
    ask,
    ask,
    function askPlainly(world, { row, unit, planner }) {
      const question = pose(seenBy(world, unit), { from: below(1e6), goals: [below(1e6)] });
      expectRightAnswer(planner.findPath(question.from, question.goals[0]), row, question);
    },
    function search(world, { row, unit, planner }) {
      const given = roll() < 0.5 ? draw(asking) : { from: below(1e6), goals: [below(1e6)] };
      const [question, edits] = [pose(seenBy(world, unit), given), world.edits];
      const task = planner.startSearch(question.from, question.goals, question.query);
      addChore(world, planner, () => {
        const path = task.step(slice());
        if (path && edits === world.edits) expectRightAnswer(path, row, question);
        else if (path?.points.length) expectWalkable(path, pose(seenBy(world, unit), given).model, question.from, row);
        return path;
      });
    },
    function walk(world, { row, unit, planner }) {
      if (row.finds === 'any angle' || roll() < 0.6) return;
      const navigator = createNavigator(world.map, { goal: anywhere(world), planner });
      let at = anywhere(world);
      addChore(world, planner, () => {
        const next = navigator.next(at);
        if (next !== undefined) expect(costAlong(seenBy(world, unit).model, [at, next])).not.toBeNaN();
        at = next ?? anywhere(world);
        return roll() < 0.05;
      });
    },
    function refresh(world, { planner }) {
      const [task, work] = [planner.startRefresh(), pick([50, 1e9])];
      addChore(world, planner, () => task.step({ work }));
    },
    function reload(world, { row, unit, planner }) {
      if (planner.stale) return;
      const saved = planner.save();
      world.planners.push({ row, unit, planner: world.map.createPlanner({ algorithm: row.algorithm, unit, saved }) });
    },
    function dispose(world, held) {
      if (roll() < 0.5) return;
      held.planner.dispose();
      world.planners.splice(world.planners.indexOf(held), 1);
      for (const { owner, run } of world.chores) if (owner === held.planner) expectError(run, 'DISPOSED');
      world.chores = world.chores.filter(({ owner }) => owner !== held.planner);
    },
  ];

  for (let turn = 0; turn < TURNS; turn++) {
    const index = below(worlds.length);
    const world = worlds[index];
    const [kind, held, chore] = [roll(), pick(world.planners), pick(world.chores)];
    try {
      if (kind < 0.005) {
        world.map.dispose();
        worlds[index] = makeOne();
      } else if (kind < 0.35 && chore) {
        if (chore.run()) world.chores.splice(world.chores.indexOf(chore), 1);
      } else if (kind < 0.72 && held) pick(onPlanner)(world, held);
      else pick(onWorld)(world);
    } catch (error) {
      error.message = `Turn ${turn}, with ${world.planners.map(({ row }) => row.name).join('; ')}: ${error.message}`;
      throw error;
    }
    yield;
  }
  for (const { map } of worlds) map.dispose();
}
