// Agents, fleets and tactics route by the map's costs, and walk straight among equal ways.

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { faultOfPlan } from '../oracles/crowds.js';
import { costAlong, costsFrom } from '../oracles/dijkstra.js';
import { GraphModel } from '../oracles/graph-model.js';
import { cellWorld, forSeeds, openNodes, shuffled } from '../support/crowds.js';
import { at } from '../support/expect.js';
import { checkedTick, placesOf, statusesOf } from '../support/fleets.js';
import { sampleOf } from '../support/seeds.js';
import { applyEdit, check, makeWorld, place, pointAt, WORLDS } from '../support/worlds.js';

const { createFleet, createTactics, planAgents, startAgents } = wayfast;
const BY_COST = ['lacam', 'pibt', 'cooperativeAStar', 'hcaStar', 'whcaStar', 'pushAndSwap', 'tass', 'mapp'];
const BY_TICKS = ['jointAStar', 'operatorDecomposition', 'independenceDetection', 'icts', 'cbs'];
const SHAPES = [
  ...['never', 'no-corner-cutting', 'one-corner', 'always'].map((diagonals) => ({ diagonals })),
  ...['odd-r', 'even-q'].map((layout) => ({ layout })),
];
const LAVA = { '.': 1, L: 1000 };
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function walkInFleet(fleet, id) {
  const points = [fleet.position(id)];
  while (fleet.status(id) === 'moving') {
    fleet.tick();
    points.push(fleet.position(id));
  }
  return points;
}

const byPlan = (algorithm) => (map, from, to) => planAgents(map, [{ from, to }], { algorithm }).timelines[0];
const byFleet = (algorithm) => (map, from, to) => {
  const fleet = createFleet(map, { algorithm });
  return walkInFleet(fleet, fleet.add(from, to));
};

/** Each gives the points that a lone unit walks through. */
const WALKERS = Object.entries({
  ...Object.fromEntries(BY_COST.map((name) => [name, byPlan(wayfast[name]())])),
  'lacam with refine': byPlan(wayfast.lacam({ refine: true })),
  'a fleet': byFleet(),
  'a fleet with whcaStar': byFleet(wayfast.whcaStar()),
  'a fleet with a window of 1': byFleet(wayfast.whcaStar({ window: 1 })),
});

/** The points of a unit that a tactic moves until it stays. */
function follow(from, next) {
  const points = [from];
  for (let to = next(from); !isSame(to, points.at(-1)) && points.length < 1000; to = next(to)) points.push(to);
  return points;
}

function hunt(map, from, prey) {
  const tactics = createTactics(map);
  return [...follow(from, (here) => tactics.pursue([here], prey)[0]), prey];
}

function expectCheapest(model, points, from, to, name) {
  const least = costsFrom(model, model.nodeOf(from))[model.nodeOf(to)];
  expect([points[0], points.at(-1)], name).toEqual([from, to]);
  expect(Math.abs(costAlong(model, points) - least), name).toBeLessThanOrEqual(1e-9 * least);
}

function turnsOf(model, points) {
  const positions = points.map((point) => model.positionOf(model.nodeOf(point)));
  const steps = positions.slice(1).map((to, index) => `${to.map((value, axis) => value - positions[index][axis])}`);
  return steps.filter((step, index) => index && step !== steps[index - 1]).length;
}

/** A start, and the goal that is most expensive to reach from it. */
function tripOn(model, chosen) {
  const from = pointAt(model, chosen);
  const costs = costsFrom(model, model.nodeOf(from));
  const most = Math.max(...costs.filter(Number.isFinite));
  return most >= 0 ? [from, model.pointOf(costs.lastIndexOf(most))] : undefined;
}

describe.each(sampleOf(SHAPES))('with %o', (shape) => {
  const lake = () => cellWorld(['.......', '.LLLLL.', '.......'], { ...shape, costs: LAVA });
  const isLava = (model) => (point) => model.costOf(model.nodeOf(point)) > 1;

  test('every unit that routes by cost walks round lava', () => {
    const { map, model } = lake();
    for (const [name, walk] of [...WALKERS, ['pursue', hunt]])
      expectCheapest(model, walk(map, at(0, 1), at(6, 1)), at(0, 1), at(6, 1), name);
  });

  test('two that meet beside lava pass each other without stepping in', () => {
    const { map, model } = lake();
    const agents = [
      { from: at(1, 0), to: at(5, 0) },
      { from: at(4, 0), to: at(2, 0) },
    ];
    expect(faultOfPlan(model, agents, planAgents(map, agents, { algorithm: wayfast.pibt() }))).toBeUndefined();
    for (const name of ['lacam', 'cooperativeAStar', 'hcaStar', 'whcaStar']) {
      const plan = planAgents(map, agents, { algorithm: wayfast[name]() });
      expect([faultOfPlan(model, agents, plan), plan.timelines.flat().filter(isLava(model))], name).toEqual([
        undefined,
        [],
      ]);
    }
    for (const algorithm of [wayfast.pibt(), wayfast.whcaStar()]) {
      const fleet = createFleet(map, { algorithm });
      const ids = agents.map(({ from, to }) => fleet.add(from, to));
      for (let tick = 0; tick < 100; tick++) {
        checkedTick(fleet, model, ids);
        expect(placesOf(fleet, ids).filter(isLava(model))).toEqual([]);
      }
      expect(statusesOf(fleet, ids)).toEqual(['arrived', 'arrived']);
    }
  });

  test('a pack, its prey and guards keep out of lava', () => {
    const { map, model } = lake();
    const tactics = createTactics(map);
    let [hunters, prey, guards] = [[at(0, 1), at(0, 0)], [at(6, 1)], [at(0, 1)]];
    for (let tick = 0; tick < 12; tick++) {
      hunters = tactics.pursue(hunters, prey[0]);
      prey = tactics.flee(prey, hunters);
      expect([...hunters, ...prey].filter(isLava(model))).toEqual([]);
    }
    const yard = cellWorld(['.......#####', '.LLLLL......', '.......#####'], { ...shape, costs: LAVA });
    const guarding = createTactics(yard.map);
    for (let tick = 0; tick < 12; tick++) {
      guards = guarding.guard(guards, at(11, 1), at(9, 1));
      expect(guards.filter(isLava(yard.model))).toEqual([]);
    }
    expect(guards).toEqual([at(10, 1)]);
  });

  test('a group gathers beside lava, and not in it', () => {
    const { map, model } = lake();
    const agents = [at(0, 0), at(0, 1), at(0, 2), at(6, 2)].map((from) => ({ from, to: at(3, 0) }));
    expect(planAgents(map, agents, { group: 'gather' }).timelines.flat().filter(isLava(model))).toEqual([]);
  });

  test('on open ground every unit walks straight, or turns once', () => {
    const { map, model } = cellWorld(Array(61).fill('.'.repeat(61)), shape);
    const walkers = [...WALKERS, ...BY_TICKS.map((name) => [name, byPlan(wayfast[name]())]), ['pursue', hunt]];
    const straight = shape.layout === 'even-q' ? [at(30, 0), at(30, 60)] : [at(0, 30), at(60, 30)];
    for (const [[from, to], most] of [
      [straight, 0],
      [[at(3, 50), at(40, 38)], 1],
    ]) {
      for (const [name, walk] of walkers) {
        const points = walk(map, from, to);
        expectCheapest(model, points, from, to, name);
        expect(turnsOf(model, points), name).toBeLessThanOrEqual(most);
      }
    }
  });
});

test.each(BY_TICKS)('%s goes round lava if that takes no more ticks, and otherwise through', (name) => {
  const walk = (diagonals) => {
    const { map, model } = cellWorld(['.......', '.LLLLL.', '.......'], { diagonals, costs: LAVA });
    const points = byPlan(wayfast[name]())(map, at(0, 1), at(6, 1));
    return [points.length - 1, Math.round(costAlong(model, points))];
  };
  expect([walk('no-corner-cutting'), walk('never')]).toEqual([
    [6, 7],
    [6, 5001],
  ]);
});

test('where only lava leaves room to pass, lacam and a fleet use it', () => {
  const { map, model } = cellWorld(['.....', '##L##'], { diagonals: 'never', costs: LAVA });
  const agents = [
    { from: at(0, 0), to: at(4, 0) },
    { from: at(4, 0), to: at(0, 0) },
  ];
  expect(faultOfPlan(model, agents, planAgents(map, agents))).toBeUndefined();
  const fleet = createFleet(map);
  const ids = agents.map(({ from, to }) => fleet.add(from, to));
  for (let tick = 0; tick < 100; tick++) checkedTick(fleet, model, ids);
  expect(placesOf(fleet, ids)).toEqual([at(4, 0), at(0, 0)]);
});

describe.each(WORLDS)('on $world', ({ recipes, edit }) => {
  const worlds = recipes.map((recipe) => ({ ...recipe, unit: undefined }));

  test('a lone unit walks a cheapest path, also after edits', () => {
    const property = fc.property(worlds, fc.array(edit, { maxLength: 6 }), place, (recipe, edits, chosen) => {
      const world = makeWorld(recipe, 20);
      const { map, model } = world;
      const fleet = createFleet(map);
      const id = openNodes(model).length ? fleet.add(model.pointOf(openNodes(model)[0])) : undefined;
      for (const change of edits) applyEdit(world, change);
      const trip = tripOn(model, chosen);
      for (const [name, walk] of trip ? WALKERS : []) expectCheapest(model, walk(map, ...trip), ...trip, name);
      const later = id === undefined ? undefined : tripOn(model, model.nodeOf(fleet.position(id)));
      if (later) {
        fleet.setGoal(id, later[1]);
        expectCheapest(model, walkInFleet(fleet, id), ...later, 'a fleet that has followed edits');
      }
      map.dispose();
    });
    check(property, 90);
  });

  test('plans, tactics and fleets do not depend on how the map came to be, on slices or on earlier calls', () => {
    const property = fc.property(worlds, fc.array(edit, { maxLength: 6 }), fc.nat(1e6), (recipe, edits, seed) => {
      const [used, fresh] = [makeWorld(recipe, 12), makeWorld(recipe, 12)];
      const { model } = used;
      const some = (count, turn) => {
        const nodes = openNodes(model).toSorted(
          (a, b) => ((a * 7919 + seed * turn) % 101) - ((b * 7919 + seed * turn) % 101),
        );
        return nodes.slice(0, count).map((node) => model.pointOf(node));
      };
      const ask = (tactics) => {
        const [target, foe, ...squad] = some(5, 1);
        if (!squad.length) return [];
        return [tactics.pursue(squad, foe), tactics.flee(squad, [foe]), tactics.guard(squad, foe, target)];
      };
      const tactics = createTactics(used.map, { seed });
      for (const change of edits) {
        ask(tactics);
        applyEdit(used, change);
        applyEdit(fresh, change);
      }
      ask(tactics);
      expect(ask(tactics)).toEqual(ask(createTactics(fresh.map, { seed })));

      const agents = some(4, 2).map((from, index) => ({ from, to: some(4, 3)[index] }));
      for (const name of [...BY_COST, 'cbs']) {
        const options = { algorithm: wayfast[name](), seed, maxWork: 2e4 };
        const task = startAgents(used.map, agents, options);
        let plan;
        for (let slice = 0; !plan; slice++) plan = task.step({ work: 1 + ((seed + slice) % 300) });
        expect(plan, name).toEqual(planAgents(fresh.map, agents, options));
      }

      const [watched, unwatched] = [used, fresh].map(({ map }) => {
        const fleet = createFleet(map, { seed });
        const ids = agents.map(({ from, to }) => fleet.add(from, to));
        return Array.from({ length: 30 }, () => {
          if (map === used.map) statusesOf(fleet, ids);
          fleet.tick();
          return placesOf(fleet, ids);
        });
      });
      expect(watched).toEqual(unwatched);
      for (const { map } of [used, fresh]) map.dispose();
    });
    check(property, 24);
  });
});

test('free steps and vast cost ratios neither mislead a lone unit nor send it in circles', () => {
  forSeeds(150, (pick) => {
    const costs = shuffled(pick, [0, 0, 0, 1e-9, 1e-3, 0.1, 1, 3, 1e6, 1e12]).slice(0, 1 + pick(4));
    const options = { vertexCount: 30, directed: !pick(2) };
    const edges = Array.from({ length: 70 }, () => [pick(30), pick(30), costs[pick(costs.length)]]);
    const [map, model] = [wayfast.Graph.fromEdges(edges, options), new GraphModel(edges, options)];
    const trip = tripOn(model, pick(30));
    for (const [name, walk] of WALKERS) expectCheapest(model, walk(map, ...trip), ...trip, name);
    expect(hunt(map, ...trip).length).toBeLessThan(32);
  });
});

test('a plan in slices follows lava that is poured between them', () => {
  const { map } = cellWorld(Array(9).fill('.'.repeat(30)), { costs: LAVA });
  const agents = [3, 4, 5].map((y) => ({ from: at(0, y), to: at(29, y) }));
  const task = startAgents(map, agents);
  let plan = task.step({ work: 5 });
  expect(plan).toBeUndefined();
  map.fill({ x: 10, y: 2, width: 8, height: 5 }, 'L');
  while (!plan) plan = task.step({ work: 5 });
  expect(plan).toEqual(planAgents(map, agents));
});

test('a fleet unit turns away from lava that is poured on its way', () => {
  const { map, model } = cellWorld(Array(5).fill('.'.repeat(12)), { costs: LAVA });
  const fleet = createFleet(map);
  const id = fleet.add(at(0, 2), at(11, 2));
  fleet.tick();
  for (const target of [map, model]) target.fill({ x: 2, y: 1, width: 8, height: 3 }, 'L');
  expectCheapest(model, walkInFleet(fleet, id), at(1, 2), at(11, 2));
});
