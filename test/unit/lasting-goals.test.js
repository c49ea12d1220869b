// Flow fields and navigators with goal options, on maps that are edited, slide and grow.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  aStar,
  createFlowField,
  createNavigator,
  dStarLite,
  Grid,
  HexGrid,
  hpaStar,
  lrtaStar,
  movingTarget,
} from 'wayfast';
import { costAlong, costsFrom } from '../oracles/dijkstra.js';
import { at, expectError, isNear } from '../support/expect.js';
import { click, clickedPoint, gapToGoals, goalOptions, isAtGoal, nodesOf, optionsFor } from '../support/game-rules.js';
import { applyEdit, CHANGING_WORLDS, check, makeWorld, place, pointAt, WORLDS } from '../support/worlds.js';

const ALL_WORLDS = [...WORLDS, ...CHANGING_WORLDS];

/** Where a unit that starts at a node should end, what that costs, and whether that is at a goal. */
function bestEnds(model, start, goals, options) {
  const costs = costsFrom(model, start);
  const reachable = nodesOf(model).filter((node) => costs[node] < Infinity);
  let ends = reachable.filter((node) => isAtGoal(model, node, goals, options));
  const arrives = ends.length > 0;
  if (!arrives && options.fallback && goals.length) {
    const gaps = reachable.map((node) => gapToGoals(model, node, goals, options));
    ends = reachable.filter((_, index) => gaps[index] === Math.min(...gaps));
  }
  return { ends, arrives, cost: Math.min(...ends.map((node) => costs[node])) };
}

function walk(from, next, maxSteps) {
  const points = [from];
  for (let point = next(from); point !== undefined && points.length < maxSteps; point = next(point)) points.push(point);
  return points;
}

test.each(ALL_WORLDS)(
  'a flow field on $world leads to the cheapest place in range, or to the closest',
  ({ recipes, edit }) => {
    const goals = fc.array(click, { maxLength: 4 });
    const round = fc.record({
      edits: fc.array(edit, { maxLength: 3 }),
      added: goals,
      kept: fc.nat(6),
      starts: fc.array(place, { minLength: 3, maxLength: 3 }),
    });
    const property = fc.property(
      recipes,
      goalOptions,
      goals,
      fc.array(round, { minLength: 2, maxLength: 4 }),
      (recipe, given, clicks, rounds) => {
        const world = makeWorld(recipe, 10);
        const { map, model, unit } = world;
        const options = optionsFor(model, given);
        const pointsOf = (list) => list.map((own) => clickedPoint(model, own, options.fallback));
        let points = pointsOf(clicks);
        const field = createFlowField(map, { goals: points, unit, ...options });
        for (const { edits, added, kept, starts } of rounds) {
          if (kept < 4) {
            points = [
              ...points.filter((point) => options.fallback || model.nodeOf(point) >= 0).slice(kept),
              ...pointsOf(added),
            ];
            field.setGoals(points);
          }
          for (const change of edits) applyEdit(world, change);
          const all = field.readCosts();
          expect([...all]).toEqual(nodesOf(model).map((node) => field.cost(model.pointOf(node))));
          for (const from of starts.map((chosen) => pointAt(model, chosen))) {
            const { ends, arrives, cost } = bestEnds(model, model.nodeOf(from), points, options);
            const walked = walk(from, (point) => field.next(point), 2 * model.nodeCount);
            expect(isNear(field.cost(from), arrives ? cost : Infinity)).toBe(true);
            expect(ends.length ? ends : [model.nodeOf(from)]).toContain(model.nodeOf(walked.at(-1)));
            if (ends.length) expect(isNear(costAlong(model, walked), cost, 1e-6)).toBe(true);
          }
        }
        map.dispose();
      },
    );
    check(property, 20);
  },
);

const NAVIGATORS = [
  { algorithm: aStar(), isExact: true },
  { algorithm: dStarLite(), isExact: true },
  { algorithm: movingTarget(), isExact: true },
  { algorithm: lrtaStar() },
  { algorithm: hpaStar({ clusterSize: 3 }) },
];

test.each(ALL_WORLDS.filter(({ lacksPositions }) => !lacksPositions))(
  'a navigator on $world ends in range, or as close as it can',
  ({ recipes, edit }) => {
    const trip = fc.record({
      from: place,
      goal: click,
      options: goalOptions,
      moves: fc.nat(4),
      edits: fc.array(edit, { maxLength: 4 }),
    });
    const property = fc.property(
      recipes,
      fc.constantFrom(...NAVIGATORS),
      fc.array(trip, { minLength: 1, maxLength: 3 }),
      (recipe, { algorithm, isExact }, trips) => {
        const world = makeWorld(recipe, 10);
        const { map, model, unit } = world;
        let navigator;
        for (const given of trips) {
          const options = optionsFor(model, given.options);
          const goal = clickedPoint(model, given.goal, options.fallback);
          navigator?.setGoal(goal, options);
          navigator ??= createNavigator(map, { goal, algorithm, unit, ...options });
          let here = pointAt(model, given.from);
          const fresh = bestEnds(model, model.nodeOf(here), [goal], options);
          if (isExact && fresh.ends.length && !given.edits.length)
            expect(
              isNear(
                costAlong(
                  model,
                  walk(here, (point) => navigator.next(point), 1e4),
                ),
                fresh.cost,
                1e-6,
              ),
            ).toBe(true);
          for (let move = 0; move < given.moves; move++) here = navigator.next(here) ?? here;
          for (const change of given.edits) applyEdit(world, change);
          if (model.nodeOf(here) < 0 || !model.canStand(model.nodeOf(here))) continue;
          const { ends, arrives } = bestEnds(model, model.nodeOf(here), [goal], options);
          const walked = walk(here, (point) => navigator.next(point), 1e4);
          expect(costAlong(model, walked)).toBeLessThan(Infinity);
          expect(navigator.status).toBe(arrives ? 'arrived' : 'blocked');
          if (ends.length) expect(ends).toContain(model.nodeOf(walked.at(-1)));
        }
        map.dispose();
      },
    );
    check(property, 40);
  },
);

test.each(ALL_WORLDS.filter(({ kind }) => kind === 'grid'))(
  'points that follow direction on $world reach a goal, and enter no wall',
  ({ recipes, edit }) => {
    const fraction = fc.constantFrom(0, 0.01, 0.3, 0.5, 0.77, 0.999);
    const starts = fc.array(fc.tuple(place, fraction, fraction), { minLength: 8, maxLength: 8 });
    const property = fc.property(
      recipes,
      fc.array(edit, { maxLength: 5 }),
      place,
      starts,
      fc.constantFrom(0.07, 0.24),
      (recipe, edits, goal, points, stride) => {
        const world = makeWorld(recipe, 16);
        const { map, model, unit } = world;
        for (const change of edits) applyEdit(world, change);
        const field = createFlowField(map, { goals: [pointAt(model, goal)], unit });
        const cellOf = (point) => model.wrappedNodeOf({ ...point, x: Math.floor(point.x), y: Math.floor(point.y) });
        for (const [chosen, across, along] of points) {
          const cell = pointAt(model, chosen);
          let point = { ...cell, x: cell.x + across, y: cell.y + along };
          const isCutOff = field.cost(cell) === Infinity;
          for (let steps = 0, here = cellOf(point); ; steps++) {
            const { x, y } = field.direction(point);
            const next = field.next(model.pointOf(here));
            if (!next) {
              expect([x, y, here]).toEqual([0, 0, isCutOff ? model.nodeOf(cell) : goal % model.nodeCount]);
              break;
            }
            const before = point;
            if (model.isTeleport(here, model.nodeOf(next))) point = { ...next, x: next.x + 0.5, y: next.y + 0.5 };
            else point = { ...point, x: point.x + stride * x, y: point.y + stride * y };
            const isStep = (from, to) => from === to || model.stepsFrom(from).some(([other]) => other === to);
            // One stride can cross two sides. It then passes through one of the two cells beside the corner.
            const beside = [cellOf({ ...point, x: before.x }), cellOf({ ...point, y: before.y })];
            const isLegal =
              isStep(here, cellOf(point)) || beside.every((side) => isStep(here, side) && isStep(side, cellOf(point)));
            if (!isLegal || !isNear(Math.hypot(x, y), 1) || steps > (4 * model.nodeCount) / stride)
              throw new Error(
                `After ${steps} steps, ${JSON.stringify(point)} came from ${JSON.stringify(model.pointOf(here))}`,
              );
            here = cellOf(point);
          }
        }
        map.dispose();
      },
    );
    check(property, 40);
  },
);

test.each([Math.SQRT2, 1])(
  'with diagonals of %f, direction turns gradually over open ground, and keeps off dear ground',
  (diagonalCost) => {
    const grid = Grid.fromCells({
      width: 41,
      height: 41,
      cells: new Uint8Array(41 * 41),
      costs: { 0: 1, 1: 50 },
      diagonalCost,
    });
    const field = createFlowField(grid, { goals: [at(20, 20)] });
    const onCircle = (angle) => field.direction(at(20.5 + 14 * Math.cos(angle), 20.5 + 14 * Math.sin(angle)));
    for (let angle = 0; angle < 7; angle += 0.002) {
      const [first, second] = [onCircle(angle), onCircle(angle + 0.002)];
      expect(Math.hypot(first.x - second.x, first.y - second.y)).toBeLessThan(0.12);
      expect(-first.x * Math.cos(angle) - first.y * Math.sin(angle)).toBeGreaterThan(0.7);
    }
    grid.fill({ x: 8, y: 12, width: 6, height: 14 }, 1);
    for (
      let point = at(2.2, 19.7), heading = field.direction(point);
      heading.x || heading.y;
      heading = field.direction(point)
    ) {
      point = at(point.x + 0.1 * heading.x, point.y + 0.1 * heading.y);
      expect(grid.get(at(Math.floor(point.x), Math.floor(point.y)))).toBe(0);
    }
    expect([field.direction(at(-0.5, 3)), field.direction(at(1e9, 3))]).toEqual([at(0, 0), at(0, 0)]);
  },
);

test.each([
  [at(3, 1), { within: 2 }],
  [at(2, 1), {}],
  [at(2, 1), { fallback: 'closest' }],
  [at(3, 0), { goalSize: { width: 2, height: 2 }, within: 1 }],
])('a navigator that stands on a blocked cell has not arrived at %j with %j', (goal, options) => {
  for (const algorithm of [undefined, dStarLite(), lrtaStar(), movingTarget()]) {
    const grid = Grid.fromRows(['.....', '.....', '.....']);
    const navigator = createNavigator(grid, { goal, algorithm, ...options });
    const answers = [1, 0, 1].map((isOpen) => {
      grid.set(at(2, 1), isOpen ? '.' : '#');
      return navigator.next(at(2, 1)) ?? navigator.status;
    });
    expect(answers).toEqual(['arrived', 'blocked', 'arrived']);
  }
});

test('a door that keeps opening and closing does not keep a navigator from its building', () => {
  const grid = Grid.fromRows(['.......', '.#####.', '.#...#.', '.#...#.', '.#...#.', '..###..', '#..#..#']);
  grid.set(at(3, 6), 'B');
  for (let period = 1; period < 8; period++) {
    const navigator = createNavigator(grid, { goal: at(3, 6), within: 1, algorithm: aStar() });
    let here = at(2, 0);
    for (let tick = 0; tick < 200 && navigator.status !== 'arrived'; tick++) {
      grid.setExtraCost(at(1, 5), Math.floor(tick / period) % 2 ? 30 : 0);
      here = navigator.next(here) ?? here;
    }
    expect([period, navigator.status]).toEqual([period, 'arrived']);
  }
});

test('bad goals and positions are refused, and the old goals stay', () => {
  const grid = Grid.fromRows(['...']);
  const field = createFlowField(grid, { goals: [at(2, 0)] });
  expectError(() => field.setGoals([at(0, 0), at(5, 0)]), 'OUT_OF_BOUNDS', 'goals[1]');
  expectError(() => field.direction(at(Number.NaN, 0)), 'INVALID_ARGUMENT', 'at.x');
  expect(field.cost(at(0, 0))).toBe(2);
  expectError(
    () => createFlowField(grid, { goals: [], goalSize: { width: 0, height: 1 } }),
    'INVALID_ARGUMENT',
    'goalSize.width',
  );
  expectError(() => createNavigator(grid, { goal: at(9, 0), algorithm: aStar() }), 'OUT_OF_BOUNDS', 'goal');
  const hexes = createFlowField(HexGrid.fromRows(['..'], { layout: 'odd-r' }), { goals: [] });
  expectError(() => hexes.direction(at(0, 0)), 'UNSUPPORTED', 'HexGrid');
});
