// The guarantees of TASS and MAPP, against their definitions written out by brute force.

import { describe, expect, test } from 'vitest';
import { checkPlan, Graph, mapp, planAgents, startAgents, tass } from 'wayfast';
import { faultOfPlan } from '../oracles/crowds.js';
import { GraphModel } from '../oracles/graph-model.js';
import { agentsOn, cellWorld, forSeeds, openNodes, randomCells, randomGraph } from '../support/crowds.js';
import { at } from '../support/expect.js';
import { runsOf } from '../support/seeds.js';

const neighbourLists = new WeakMap();

function neighboursOf(model, node) {
  if (!neighbourLists.has(model)) neighbourLists.set(model, []);
  const lists = neighbourLists.get(model);
  lists[node] ??= [...new Set(model.stepsFrom(node).map(([next]) => next))].filter((next) => next !== node);
  return lists[node];
}

/** The steps from a node to each node that it can reach through nodes that `allows` accepts. */
function stepsFrom(model, start, allows = () => true) {
  const steps = new Map([[start, 0]]);
  for (const [node, count] of steps)
    for (const next of neighboursOf(model, node)) if (allows(next) && !steps.has(next)) steps.set(next, count + 1);
  return steps;
}

function graphWorld(edges) {
  const vertexCount = 1 + Math.max(...edges.flatMap((edge) => edge.slice(0, 2)));
  return { map: Graph.fromEdges(edges), model: new GraphModel(edges, { vertexCount }) };
}

describe('tass', () => {
  /** The fewest holes with which a tree meets the three conditions. Infinity if it has no junction. */
  function holesNeeded(model) {
    const nodes = openNodes(model);
    const junctions = nodes.filter((node) => neighboursOf(model, node).length > 2);
    const toJunction = nodes.map((node) =>
      Math.min(...junctions.map((junction) => stepsFrom(model, node).get(junction))),
    );
    const between = junctions.flatMap((one) =>
      junctions.map(
        (other) => stepsFrom(model, one, (node) => node === other || !junctions.includes(node)).get(other) ?? 0,
      ),
    );
    return Math.max(Math.max(...toJunction) + 1, Math.max(0, ...between) + 2);
  }

  function expectSolved({ map, model }, agents) {
    const plan = planAgents(map, agents, { algorithm: tass() });
    expect([plan.status, plan.detail]).toEqual(['complete', undefined]);
    expect(faultOfPlan(model, agents, plan)).toBeUndefined();
  }

  test('solves any starts and goals on a tree with exactly as many holes as the conditions ask', () => {
    let solved = 0;
    forSeeds(900, (pick) => {
      const size = 4 + pick(16);
      const world = randomGraph(pick, size, { reach: 2 + pick(6) });
      const count = size - holesNeeded(world.model);
      if (count > 1 && ++solved) expectSolved(world, agentsOn(pick, world.model, count));
    });
    expect(solved).toBeGreaterThan(runsOf(100));
  });

  test('swaps two neighbours and returns all others to their starts, wherever the holes are', () => {
    // Two junctions, 0 and 3, with two leaves at the first and two branches of two nodes at the second.
    const edges = [
      [0, 1],
      [0, 2],
      [0, 3],
      [3, 4],
      [4, 5],
      [3, 6],
      [6, 7],
    ].map((edge) => [...edge, 1]);
    const world = graphWorld(edges);
    expect(holesNeeded(world.model)).toBe(3);
    for (let holes = 0; holes < 256; holes++) {
      const starts = openNodes(world.model).filter((node) => !(holes & (1 << node)));
      for (const [a, b] of starts.length === 5 ? edges : []) {
        const agents = starts.map((from) => ({ from, to: from === a ? b : from === b ? a : from }));
        if (starts.includes(a) && starts.includes(b)) expectSolved(world, agents);
      }
    }
  });

  test.each([
    ['has no junction', ['.....'], 0],
    ['from a leaf to its nearest junction', ['......', '####.#'], 2],
    ['between two junctions', ['.......', '#.###.#'], 5],
    ['fewer than two free nodes', ['...', '#.#'], 1],
  ])('names the condition that fails: %s', (detail, rows, bystanders) => {
    const { map, model } = cellWorld(rows);
    const [a, b] = rows[0].length === 7 ? [at(3, 0), at(4, 0)] : [at(0, 0), at(1, 0)];
    const others = openNodes(model)
      .map((node) => model.pointOf(node))
      .filter(({ x, y }) => y || (x !== a.x && x !== b.x));
    const agents = [
      { from: a, to: b },
      { from: b, to: a },
      ...others.slice(0, bystanders).map((from) => ({ from, to: from })),
    ];
    const plan = planAgents(map, agents, { algorithm: tass() });
    expect(plan).toMatchObject({ status: 'none', reason: 'gave-up', detail: expect.stringContaining(detail) });
  });

  test('finds a tree with enough junctions on a nearly full grid', () => {
    forSeeds(12, (pick) => {
      const world = cellWorld(Array(7 + pick(2)).fill('.'.repeat(7 + pick(2))));
      expectSolved(world, agentsOn(pick, world.model, openNodes(world.model).length - 5));
    });
  });

  test('uses expensive edges where the cheap ones form no junction', () => {
    const spokes = [1, 2, 3, 4, 5].map((node) => [0, node, node === 1 ? 1 : 100]);
    const world = graphWorld([...spokes, ...[1, 2, 3, 4].map((node) => [node, node + 1, 1])]);
    forSeeds(30, (pick) => expectSolved(world, agentsOn(pick, world.model, 4)));
  });
});

describe('mapp', () => {
  /** Whether each agent is Slidable, on a map whose steps go both ways. */
  function findSlidable(model, agents) {
    const [starts, goals] = ['from', 'to'].map((end) => agents.map((agent) => model.nodeOf(agent[end])));
    const hasBypass = (before, middle, after) =>
      stepsFrom(model, before, (node) => node !== middle && !goals.includes(node)).has(after);
    return starts.map((start, agent) => {
      const goal = goals[agent];
      if (start === goal) return true;
      if (goals.includes(start) || starts.includes(goal)) return false;
      const firstSteps = neighboursOf(model, start).filter((node) => !starts.includes(node));
      const steps = new Map(firstSteps.map((node) => [`${start} ${node}`, [start, node]]));
      for (const [before, node] of steps.values()) {
        if (node === goal) return true;
        for (const next of goals.includes(node) ? [] : neighboursOf(model, node)) {
          const isNew = next !== before && !steps.has(`${node} ${next}`);
          if (isNew && (next === goal || hasBypass(before, node, next))) steps.set(`${node} ${next}`, [node, next]);
        }
      }
      return false;
    });
  }

  test('solves exactly the Slidable agents, and keeps the others out of their way', () => {
    const counts = { complete: 0, partial: 0, none: 0, pushedAside: 0 };
    forSeeds(600, (pick) => {
      const { map, model } = pick(4) ? randomCells(pick, 8, 7, pick(20)) : randomGraph(pick, 30, { extra: pick(40) });
      const agents = agentsOn(pick, model, 2 + pick(14));
      const slidable = findSlidable(model, agents);
      const plan = planAgents(map, agents, { algorithm: mapp() });
      counts[plan.status]++;
      expect(plan.status).toBe(slidable.every(Boolean) ? 'complete' : slidable.some(Boolean) ? 'partial' : 'none');
      if (plan.status !== 'complete') {
        const isReachable = ({ from, to }) => stepsFrom(model, model.nodeOf(from)).has(model.nodeOf(to));
        expect(plan.reason).toBe(agents.every(isReachable) ? 'gave-up' : 'unreachable');
      }
      if (plan.status === 'none') return;
      const asPlanned = agents.map(({ from }, agent) => ({ from, to: plan.timelines[agent].at(-1) }));
      expect(asPlanned.map(({ to }, agent) => model.nodeOf(to) === model.nodeOf(agents[agent].to))).toEqual(slidable);
      expect([faultOfPlan(model, asPlanned, plan), checkPlan(map, asPlanned, plan)]).toEqual([undefined, undefined]);
      if (plan.status === 'partial') expect(plan.detail).toBe(`Agent ${slidable.indexOf(false)} has no Slidable path`);
      counts.pushedAside += plan.timelines.some((timeline, agent) => !slidable[agent] && timeline.length > 1);
    });
    for (const [outcome, count] of Object.entries(counts)) expect(count, outcome).toBeGreaterThan(2);
  });

  test('returns the same partial plan in slices, and checkPlan reports the agent that does not arrive', () => {
    const { map } = cellWorld(['....###', '.......', '....###']);
    const agents = [
      { from: at(0, 0), to: at(0, 2) },
      { from: at(0, 1), to: at(6, 1) },
    ];
    const task = startAgents(map, agents, { algorithm: mapp() });
    let plan;
    while (!plan) plan = task.step({ work: 1 });
    expect(plan).toEqual(planAgents(map, agents, { algorithm: mapp() }));
    expect([plan.status, plan.timelines[0].at(-1)]).toEqual(['partial', at(0, 2)]);
    expect(checkPlan(map, agents, plan)).toMatchObject({ kind: 'goal', agents: [1] });
  });
});
