// Every solver for many agents against the brute-force model.

import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { faultOfPlan, isSlidable, leastCost } from '../oracles/crowds.js';
import { GraphModel } from '../oracles/graph-model.js';
import { agentsOn, cellWorld, forSeeds, openNodes, randomCells, randomGraph, scrambled } from '../support/crowds.js';
import { runsOf } from '../support/seeds.js';

const { checkPlan, planAgents, startAgents } = wayfast;
const row = (name, traits, options) => ({
  name: `${name} ${JSON.stringify(options) ?? ''}`,
  algorithm: wayfast[name](options),
  ...traits,
});

/** `proves` that there is no plan. One that is `slow` may run out of work on an instance that has a long one. */
const SOLVERS = [
  ...['jointAStar', 'operatorDecomposition'].flatMap((name) =>
    ['sumOfCosts', 'makespan'].map((objective) => row(name, { objective, proves: true }, { objective })),
  ),
  row('independenceDetection', { objective: 'sumOfCosts', proves: true }),
  ...['icts', 'cbs'].map((name) => row(name, { objective: 'sumOfCosts', isSlow: true })),
  row('lacam', { proves: true }),
  row('lacam', { proves: true }, { refine: true }),
  ...['cooperativeAStar', 'hcaStar', 'whcaStar', 'pibt', 'pushAndSwap', 'tass', 'mapp'].map((name) => row(name)),
  row('whcaStar', {}, { window: 1 }),
];

function smallWorld(pick) {
  const kind = pick(4);
  if (!kind) return randomGraph(pick, 3 + pick(6), { extra: pick(9), directed: !pick(2) });
  const world = randomCells(pick, 2 + pick(3), 2 + pick(2), 20);
  for (let count = kind === 1 ? 2 : 0; count; count--) {
    const [from, to] = [0, 1].map(() => world.model.pointOf(pick(world.model.nodeCount)));
    const cost = pick(2) ? 1 : Infinity;
    if (from.x !== to.x || from.y !== to.y)
      for (const target of [world.map, world.model]) target.setEdge(from, to, cost);
  }
  return world;
}

function expectValid({ map, model }, agents, plan, name) {
  expect([plan.status, plan.reason, plan.detail], name).toEqual(['complete', undefined, undefined]);
  expect(faultOfPlan(model, agents, plan), name).toBeUndefined();
  expect(checkPlan(map, agents, plan), name).toBeUndefined();
}

test('on small instances every plan is valid, the optimal solvers match brute force, and only a proof says unreachable', () => {
  forSeeds(250, (pick) => {
    const world = smallWorld(pick);
    const agents = agentsOn(pick, world.model, 2 + pick(2));
    const least = Object.fromEntries(
      ['sumOfCosts', 'makespan'].map((goal) => [goal, leastCost(world.model, agents, goal)]),
    );
    for (const { name, algorithm, objective, proves, isSlow } of SOLVERS) {
      const maxWork = objective && least.makespan < Infinity ? 5e6 : 1e5;
      const plan = planAgents(world.map, agents, { algorithm, maxWork });
      if (least.makespan === Infinity) {
        expect(proves ? ['unreachable'] : ['unreachable', 'gave-up', 'limit'], name).toContain(plan.reason);
      } else if (plan.status !== 'complete' && !proves && (!objective || (isSlow && least.sumOfCosts > 14))) {
        expect(['gave-up', 'limit'], name).toContain(plan.reason);
      } else {
        expectValid(world, agents, plan, name);
        if (objective) expect(plan[objective], name).toBe(least[objective]);
      }
    }
  });
});

describe.each(SOLVERS)('$name', ({ name, algorithm, objective }) => {
  test('gives the same plan in slices, and a valid one if the map is edited between them', () => {
    let solved = 0;
    forSeeds(
      12,
      (pick) => {
        const world = randomCells(pick, 9, 8, 8);
        const agents = agentsOn(pick, world.model, objective || name === 'mapp ' ? 3 : 7);
        const options = { algorithm, seed: pick.seed, maxWork: 2e5 };
        const finish = (between) => {
          const task = startAgents(world.map, agents, options);
          for (let slice = 0; slice < 1e5; slice++) {
            const plan = task.step({ work: 17 });
            if (plan) return plan;
            between(slice);
          }
        };
        expect(finish(() => {})).toEqual(planAgents(world.map, agents, options));
        const plan = finish((slice) => {
          const cell = { x: pick(9), y: pick(8) };
          for (const target of slice < 6 ? [world.map, world.model] : []) target.set(cell, '#');
        });
        if (plan.status === 'complete') expectValid(world, agents, plan, name);
        solved += plan.status === 'complete';
      },
      4,
    );
    expect(solved).toBeGreaterThan(0);
  });
});

test('on crowded maps the plans of the solvers that scale are valid, and lacam has one', () => {
  forSeeds(30, (pick) => {
    const world = randomCells(pick, 12, 12, 12);
    const agents = scrambled(pick, world.model, 20 + pick(40), 20_000);
    for (const { name, algorithm, objective, proves } of SOLVERS) {
      const plan = objective
        ? {}
        : planAgents(world.map, agents, { algorithm, maxWork: name.includes('refine') || !proves ? 3e5 : undefined });
      if (plan.status === 'complete' || name === 'lacam ') expectValid(world, agents, plan, name);
      expect(plan.reason, name).not.toBe('unreachable');
    }
  });
});

describe('the solvers that go by rules', () => {
  const solve = (world, agents, name) =>
    expectValid(world, agents, planAgents(world.map, agents, { algorithm: wayfast[name]() }), name);

  test('pushAndSwap solves crowded trees, corridors and graphs with two free places, and tass the trees', () => {
    forSeeds(600, (pick) => {
      const extra = pick(2) * pick(4);
      const size = 4 + pick(14);
      const world = randomGraph(pick, size, { reach: 1 + pick(5), extra });
      const agents = scrambled(pick, world.model, Math.max(size - 2 - pick(4), 1), 5000);
      solve(world, agents, 'pushAndSwap');
      if (!extra) solve(world, agents, 'tass');
    });
  });

  test('pushAndSwap solves rings', () => {
    forSeeds(40, (pick) => {
      const vertexCount = 4 + pick(8);
      const edges = Array.from({ length: vertexCount }, (_, vertex) => [vertex, (vertex + 1) % vertexCount, 1]);
      const world = { map: wayfast.Graph.fromEdges(edges), model: new GraphModel(edges, { vertexCount }) };
      solve(world, scrambled(pick, world.model, 2 + pick(vertexCount - 3), 3000), 'pushAndSwap');
    });
  });

  test('pushAndSwap solves any order on a full grid with two free places, of every kind', () => {
    forSeeds(30, (pick) => {
      const world = randomCells(pick, 3 + pick(3), 3 + pick(3), 0);
      solve(world, agentsOn(pick, world.model, openNodes(world.model).length - 2), 'pushAndSwap');
    });
  });

  test('tass solves any order on a tree of its class, and otherwise says which condition fails', () => {
    const tree = Array.from({ length: 120 }, (_, index) => [index + 1, Math.floor(index / 3), 1]);
    const world = { map: wayfast.Graph.fromEdges(tree), model: new GraphModel(tree, { vertexCount: 121 }) };
    forSeeds(5, (pick) => solve(world, agentsOn(pick, world.model, 118), 'tass'));
    forSeeds(300, (pick) => {
      const size = 5 + pick(12);
      const other = randomGraph(pick, size, { reach: 1 + pick(6), extra: pick(3) });
      const agents = agentsOn(pick, other.model, Math.max(size - 1 - pick(6), 2));
      const plan = planAgents(other.map, agents, { algorithm: wayfast.tass() });
      if (plan.reason) expect([plan.reason, plan.detail]).toEqual(['gave-up', expect.stringMatching(/junction|free/)]);
      else expectValid(other, agents, plan);
    });
  });

  test('mapp completes just the Slidable instances', () => {
    let slidable = 0;
    forSeeds(250, (pick) => {
      const world = pick(2) ? randomCells(pick, 8, 7, 8) : cellWorld(Array(8).fill('.'.repeat(8)));
      const agents = agentsOn(pick, world.model, 2 + pick(9));
      const plan = planAgents(world.map, agents, { algorithm: wayfast.mapp() });
      if (isSlidable(world.model, agents) && ++slidable) expectValid(world, agents, plan);
      else if (plan.reason !== 'unreachable') expect(plan.detail).toMatch(/Slidable/);
    });
    expect(slidable).toBeGreaterThan(runsOf(30));
  });

  test('mapp gets two crowds through each other in a passage two cells wide', () => {
    const rows = Array.from(
      { length: 21 },
      (_, y) => `${'.'.repeat(12)}${(y === 9 || y === 10 ? '.' : '#').repeat(6)}${'.'.repeat(12)}`,
    );
    const agents = Array.from({ length: 20 }, (_, index) => [2 * (index % 2), 1 + 2 * (index >> 1)]).flatMap(
      ([x, y]) => [
        { from: { x: 7 + x, y }, to: { x: 28 - x, y } },
        { from: { x: 22 - x, y }, to: { x: 1 + x, y } },
      ],
    );
    solve(cellWorld(rows), agents, 'mapp');
  });
});
