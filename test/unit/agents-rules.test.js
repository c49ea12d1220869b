import { expect, test } from 'vitest';
import {
  cbs,
  checkPlan,
  cooperativeAStar,
  createTactics,
  findChokepoints,
  Graph,
  Grid,
  hcaStar,
  LayeredGrid,
  lacam,
  operatorDecomposition,
  pibt,
  planAgents,
  pushAndSwap,
  startAgents,
  whcaStar,
} from 'wayfast';
import { faultOfPlan, faultOfTick, leastCost } from '../oracles/crowds.js';
import { costAlong, costsFrom } from '../oracles/dijkstra.js';
import { agentsOn, forSeeds, openNodes, scrambled, shuffled } from '../support/crowds.js';
import { at, isNear } from '../support/expect.js';
import { cellsWithRules } from '../support/fleet-games.js';
import { runsOf } from '../support/seeds.js';

const openRows = (width, height) => Array(height).fill('.'.repeat(width));
const PRIORITIZED = [lacam(), pibt(), cooperativeAStar(), hcaStar(), whcaStar()];

test.each([...PRIORITIZED, pushAndSwap()])('$name plans legally over seams and stairs', (algorithm) => {
  let solved = 0;
  forSeeds(90, (pick) => {
    const { map, model } = cellsWithRules(pick, 4 + 2 * pick(2), 4, 12);
    const agents = scrambled(pick, model, 6, 200);
    const plan = planAgents(map, agents, { algorithm, maxWork: 1e5 });
    if (plan.status === 'complete') {
      solved++;
      expect(faultOfPlan(model, agents, plan)).toBeUndefined();
      expect(checkPlan(map, agents, plan)).toBeUndefined();
    }
    map.dispose();
  });
  expect(solved).toBeGreaterThan(runsOf(20));
});

test.each(PRIORITIZED)('$name takes a lone agent along a cheapest path, under every game rule', (algorithm) => {
  forSeeds(150, (pick) => {
    const { map, model } = cellsWithRules(pick, 14, 12, 15);
    const [{ from, to }] = agentsOn(pick, model, 1);
    const least = costsFrom(model, model.nodeOf(from))[model.nodeOf(to)];
    const { status, timelines } = planAgents(map, [{ from, to }], { algorithm });
    expect(status).toBe(least < Infinity ? 'complete' : 'none');
    if (least < Infinity) expect(isNear(costAlong(model, timelines[0]), least, 1e-7)).toBe(true);
    map.dispose();
  });
});

test.each([cbs(), operatorDecomposition()])('$name is optimal over seams and stairs', (algorithm) => {
  forSeeds(45, (pick) => {
    const { map, model } = cellsWithRules(pick, 4, 4, 25);
    const agents = scrambled(pick, model, 2, 60);
    expect(planAgents(map, agents, { algorithm }).sumOfCosts).toBe(leastCost(model, agents, 'sumOfCosts'));
    map.dispose();
  });
});

test('checkPlan agrees with the oracle about any two moves', () => {
  forSeeds(60, (pick) => {
    const { map, model } = cellsWithRules(pick, 4, 4, 0, { Class: pick(2) ? Grid : LayeredGrid });
    for (let trial = 0; trial < 150; trial++) {
      const moves = shuffled(pick, openNodes(model))
        .slice(0, 2)
        .map((from) => [from, shuffled(pick, model.stepsFrom(from))[0][0]]);
      if (moves[0][1] === moves[1][1]) continue;
      const timelines = moves.map((move) => move.map((node) => model.pointOf(node)));
      const agents = timelines.map(([from, to]) => ({ from, to }));
      expect(checkPlan(map, agents, { timelines }) === undefined).toBe(faultOfTick(model, moves) === undefined);
    }
    map.dispose();
  });
});

test('cooperativeAStar needs little work across a seam and up the stairs', () => {
  const floors = LayeredGrid.fromRows([openRows(200, 200), openRows(200, 200)], { wrap: 'both', diagonals: 'never' });
  floors.setEdge({ x: 150, y: 20, floor: 0 }, { x: 150, y: 20, floor: 1 }, 1);
  const agents = [{ from: { x: 10, y: 20, floor: 0 }, to: { x: 150, y: 170, floor: 1 } }];
  expect(planAgents(floors, agents, { algorithm: cooperativeAStar(), maxWork: 5000 }).makespan).toBe(111);
});

test('a corridor over a seam is one chokepoint', () => {
  const grid = Grid.fromRows(['##....##', '........', '##....##'], { wrap: 'x', diagonals: 'never' });
  const [chokepoint, ...others] = findChokepoints(grid);
  expect([chokepoint.map(({ x }) => x).join(''), others]).toEqual([expect.stringMatching(/6701|1076/), []]);
});

test('tactics move legally under every game rule, and as new ones do after the map has slid', () => {
  forSeeds(60, (pick) => {
    const { map, model } = cellsWithRules(pick, 8, 6, 12);
    const tactics = createTactics(map);
    for (let round = 0; round < 8; round++) {
      const origin = at(pick(3), pick(3));
      for (const own of model.wrap ? [] : [map, model]) own.moveOrigin(origin, '.');
      const [enemy, place, ...units] = agentsOn(pick, model, 7).map(({ from }) => from);
      const movesOf = (own) => [own.pursue(units, enemy), own.flee(units, [enemy]), own.guard(units, enemy, place)];
      const results = movesOf(tactics);
      expect(results).toEqual(movesOf(createTactics(map)));
      for (const ends of results) {
        const moves = units.map((unit, index) => [model.nodeOf(unit), model.nodeOf(ends[index])]);
        expect(faultOfTick(model, moves)).toBeUndefined();
      }
    }
    map.dispose();
  });
});

test('a hunter takes the short way over a seam, and uses vertices that are added to its graph', () => {
  const grid = Grid.fromRows(openRows(20, 3), { wrap: 'x', diagonals: 'never' });
  expect(createTactics(grid).pursue([at(0, 1)], at(16, 1))).toEqual([at(19, 1)]);
  const graph = Graph.fromEdges([[0, 1, 1]]);
  const tactics = createTactics(graph);
  for (let last = 1; last < 50; last++) graph.setEdge(last, graph.addVertex(), 1);
  expect(tactics.pursue([40], 50)).toEqual([41]);
});

test('a task returns the plan for the map as it is after it has slid or grown', () => {
  const finish = (task) => {
    for (;;) {
      const plan = task.step({ work: 1000 });
      if (plan) return plan;
    }
  };
  for (const slices of [0, 1, 30, 60]) {
    const grid = Grid.fromRows(openRows(30, 30));
    const agents = Array.from({ length: 20 }, (_, y) => ({ from: at(5, y + 5), to: at(25, 24 - y) }));
    const tasks = [agents, [...agents, { from: at(0, 0), to: at(9, 9) }]].map((own) => startAgents(grid, own));
    const graph = Graph.fromEdges(Array.from({ length: 999 }, (_, vertex) => [vertex, vertex + 1, 1]));
    tasks.push(startAgents(graph, [{ from: 0, to: 999 }]));
    for (let slice = 0; slice < slices; slice++) for (const task of tasks) task.step({ work: 5 });
    grid.moveOrigin(at(3, 2), '#');
    const added = graph.addVertex();
    for (const end of [0, 999]) graph.setEdge(added, end, 1);
    expect(finish(tasks[0])).toEqual(planAgents(grid, agents));
    expect(finish(tasks[1]).reason).toBe('start-blocked');
    expect(finish(tasks[2]).timelines).toEqual([[0, added, 999]]);
  }
});
