import { describe, expect, test } from 'vitest';
import { createCrowd, Grid, HexGrid, LayeredGrid } from 'wayfast';
import { DiscGrid, distanceBetween } from '../oracles/disc-grid.js';
import { forSeeds } from '../support/crowds.js';
import { at, expectError } from '../support/expect.js';

const RULES = ['never', 'no-corner-cutting', 'one-corner', 'always'];
const RADII = [0.02, 0.2, 0.4, 0.5, 0.55, 0.7, 1, 1.2, 1.5, 2.3];
const COSTS = { '.': 1, '~': 5, '=': 0.5 };
const STEP = 1 / 30;

const sizeOf = (radius) => Math.ceil(2 * radius);
const centreOf = ({ x, y }, radius) => at(x + sizeOf(radius) / 2, y + sizeOf(radius) / 2);
const oneOf = (pick, items) => items[pick(items.length)];
const openRows = (width, height) => Array(height).fill('.'.repeat(width));

function addThinWall(grid, cell, other) {
  grid.setEdge(cell, other, Infinity);
  grid.setEdge(other, cell, Infinity);
}

/** Runs a crowd until one of its agents stops, and checks each of that agent's steps on the ground against the oracle. */
function follow(crowd, id, model, radius, seconds = 120) {
  const trail = [crowd.position(id)];
  let [length, links, wasOnLink] = [0, 0, false];
  for (let time = 0; time < seconds && (time < 0.5 || crowd.status(id) === 'moving'); time += STEP) {
    crowd.update(STEP);
    const [before, here, isOnLink] = [trail.at(-1), crowd.position(id), crowd.link(id) !== undefined];
    const step = distanceBetween(before, here);
    if (!isOnLink && model.clearanceAt(here) < 0.99 * radius) expect.fail(`in a wall at ${here.x}, ${here.y}`);
    if (isOnLink && !wasOnLink) links++;
    if (!isOnLink && !wasOnLink && step < 0.5) {
      if (!model.allowsMove(before, here)) expect.fail(`took a blocked step to ${here.x}, ${here.y}`);
      length += step;
    }
    wasOnLink = isOnLink;
    trail.push(here);
  }
  return { status: crowd.status(id), end: trail.at(-1), trail, length, links };
}

function walk(grid, from, goal, radius, model = new DiscGrid(grid)) {
  const crowd = createCrowd(grid);
  const trip = follow(crowd, crowd.add(from, { radius, goal }), model, radius);
  crowd.dispose();
  return trip;
}

function expectArrival({ status, end }, goal, radius) {
  const message = `radius ${radius} ended at ${end.x}, ${end.y} and not at ${goal.x}, ${goal.y}`;
  expect(status, message).toBe('arrived');
  expect(distanceBetween(end, goal), message).toBeLessThan(radius);
}

/** A random grid, and a function that makes one more random edit of it. */
function randomWorld(pick, radius) {
  const [width, height] = [0, 1].map(() => 6 + pick(14) + 3 * sizeOf(radius));
  const blocked = oneOf(pick, [0, 20, 100, 250]) / sizeOf(radius) ** 2;
  const terrains = oneOf(pick, ['.', '.', '...~=']);
  const terrain = () => (pick(1000) < blocked ? '#' : oneOf(pick, terrains));
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, terrain).join(''));
  const origin = pick(2) ? at(0, 0) : at(pick(20_000) - 10_000, pick(40) - 20);
  const grid = Grid.fromRows(rows, { costs: COSTS, diagonals: oneOf(pick, RULES), origin });
  const teleports = [];
  const anyCell = () => at(grid.origin.x + 1 + pick(width - 3), grid.origin.y + 1 + pick(height - 3));
  const forSides = (visit) => {
    const [{ x, y }, isAcross, sign] = [anyCell(), pick(2), pick(2) ? 1 : -1];
    const room = isAcross ? grid.origin.x + width - x : grid.origin.y + height - y;
    for (let index = Math.min(pick(10), room - 1); index >= 0; index--) {
      if (isAcross) visit(at(x + index, y), at(x + index, y + sign));
      else visit(at(x, y + index), at(x + sign, y + index));
    }
  };
  const kinds = [
    () => grid.set(anyCell(), oneOf(pick, '#.')),
    () => grid.fill({ ...anyCell(), width: 1 + pick(2), height: 1 + pick(2) }, oneOf(pick, `#${terrains}`)),
    () => forSides((cell, other) => addThinWall(grid, cell, other)),
    () => forSides((cell, other) => grid.setEdge(cell, other, pick(8) ? Infinity : undefined)),
    () => grid.setExtraCost(anyCell(), pick(4)),
    () => {
      const ends = [anyCell(), anyCell()];
      if (distanceBetween(...ends) < 2) return;
      grid.setEdge(...ends, pick(8));
      teleports.push(ends);
    },
  ].filter((_, index) => index < 2 || pick(2));
  const edit = () => oneOf(pick, kinds)();
  for (let count = pick(12); count > 0; count--) edit();
  return { grid, edit, model: () => new DiscGrid(grid, teleports) };
}

describe('on random grids', () => {
  test.each(RADII)('an agent of radius %s gets wherever its square can, and keeps out of walls', (radius) => {
    forSeeds(45, (pick) => {
      const world = randomWorld(pick, radius);
      const model = world.model();
      const start = oneOf(pick, model.squaresOf(sizeOf(radius)));
      if (!start) return;
      const goal = centreOf(oneOf(pick, model.reachFrom(start, sizeOf(radius))), radius);
      expectArrival(walk(world.grid, centreOf(start, radius), goal, radius, model), goal, radius);
    });
  });

  test.each([0.3, 0.5, 0.8, 1.4])('an agent of radius %s stops as near to any goal as its square can get', (radius) => {
    forSeeds(45, (pick) => {
      const { grid, ...world } = randomWorld(pick, radius);
      const model = world.model();
      const start = oneOf(pick, model.squaresOf(sizeOf(radius)));
      if (!start) return;
      const goal = at(grid.origin.x - 3 + pick(10 * grid.width + 60) / 10, grid.origin.y + pick(10 * grid.height) / 10);
      const reached = model.reachFrom(start, sizeOf(radius)).map((square) => centreOf(square, radius));
      const { status, end } = walk(grid, centreOf(start, radius), goal, radius, model);
      expect(status).not.toBe('moving');
      expect(distanceBetween(end, goal)).toBeLessThan(
        Math.min(...reached.map((to) => distanceBetween(to, goal))) + radius,
      );
    });
  });

  test.each([0.05, 0.5, 0.51, 0.9, 1.7])(
    'an agent of radius %s that is driven into walls stays out of them',
    (radius) => {
      forSeeds(18, (pick) => {
        const world = randomWorld(pick, radius);
        const model = world.model();
        const start = oneOf(pick, model.squaresOf(sizeOf(radius)));
        if (!start) return;
        const crowd = createCrowd(world.grid);
        const id = crowd.add(centreOf(start, radius), { radius, speed: 10, acceleration: 1000 });
        for (let turn = 0; turn < 12; turn++) {
          crowd.setVelocity(id, at(pick(21) - 10, pick(21) - 10));
          follow(crowd, id, model, radius, 0.5);
        }
      });
    },
  );

  test.each([0.4, 0.9, 1.3])('an agent of radius %s follows edits and a sliding origin', (radius) => {
    forSeeds(30, (pick) => {
      const { grid, edit, ...world } = randomWorld(pick, radius);
      const crowd = createCrowd(grid);
      const id = crowd.add(grid.origin, { radius });
      for (let round = 0; round < 4; round++) {
        for (let count = oneOf(pick, [1, 1, 3, 8]); count > 0; count--) edit();
        if (!pick(3)) grid.moveOrigin(at(grid.origin.x + pick(7) - 3, grid.origin.y + pick(7) - 3), '.');
        const model = world.model();
        const start = oneOf(pick, model.squaresOf(sizeOf(radius)));
        if (!start) return;
        const goal = centreOf(oneOf(pick, model.reachFrom(start, sizeOf(radius))), radius);
        crowd.teleport(id, centreOf(start, radius));
        crowd.setGoal(id, goal);
        expectArrival(follow(crowd, id, model, radius), goal, radius);
      }
    });
  });

  test('a crowd that is loaded on a copy of an edited grid moves exactly as the original', () => {
    forSeeds(30, (pick) => {
      const { grid, edit } = randomWorld(pick, 1);
      const anywhere = () =>
        at(grid.origin.x + pick(10 * grid.width) / 10, grid.origin.y + pick(10 * grid.height) / 10);
      const crowd = createCrowd(grid, { searchEffort: 0.05 });
      const ids = [0.3, 0.5, 0.6, 1].map((radius) => crowd.add(anywhere(), { radius, goal: anywhere() }));
      for (let round = 0; round < 20; round++) {
        edit();
        crowd.update(STEP);
      }
      for (const id of ids) crowd.setGoal(id, anywhere());
      crowd.update(STEP);
      const copy = createCrowd(Grid.load(grid.save()), { saved: crowd.save() });
      for (const each of [crowd, copy]) each.update(6);
      expect(ids.map((id) => copy.position(id))).toEqual(ids.map((id) => crowd.position(id)));
    });
  });

  test('walks are about as short as the shortest', () => {
    let [walked, shortest] = [0, 0];
    forSeeds(
      24,
      (pick) => {
        const radius = oneOf(pick, [0.2, 0.4, 0.9]);
        const grid = Grid.fromRows(openRows(32, 24), { diagonals: oneOf(pick, RULES) });
        for (let count = 0; count < 6; count++)
          grid.fill({ x: 4 + pick(20), y: pick(16), width: 1 + pick(4), height: 1 + pick(6) }, '#');
        const [from, goal, model] = [at(2, 2 + pick(20)), at(30, 2 + pick(20)), new DiscGrid(grid)];
        walked += walk(grid, from, goal, radius, model).length;
        shortest += model.shortestWalk(from, goal, radius);
      },
      8,
    );
    expect(walked / shortest).toBeLessThan(1.02);
  });
});

describe.each(RULES)("with the diagonal rule '%s'", (diagonals) => {
  test('an agent of radius 0.5 passes a winding corridor that is one cell wide, and a wider one does not', () => {
    const grid = Grid.fromRows(['...#######...', '.....#...#...', '...#.#.#.....', '...#...###...'], { diagonals });
    const [from, goal] = [at(1.2, 2.9), at(11.5, 0.7)];
    expectArrival(walk(grid, from, goal, 0.5), goal, 0.5);
    expect(walk(grid, from, goal, 0.51).end.x).toBeLessThan(3);
  });

  test('even a tiny agent does not squeeze between diagonal cells', () => {
    const grid = Grid.fromRows(['...#', '..#.', '.#..', '#...'], { diagonals });
    const { status, end } = walk(grid, at(0.5, 0.5), at(3.5, 3.5), 0.01);
    expect([status, end.x + end.y < 4]).toEqual(['stuck', true]);
  });

  test('a wide agent goes round a thin wall that its square could straddle', () => {
    const grid = Grid.fromRows(['..########..', ...openRows(12, 2), '..########..', ...openRows(12, 2)], { diagonals });
    for (let x = 2; x < 10; x++) addThinWall(grid, at(x, 1), at(x, 2));
    const trip = walk(grid, at(1, 2), at(11, 2), 0.9);
    expectArrival(trip, at(11, 2), 0.9);
    expect(Math.max(...trip.trail.map(({ y }) => y))).toBeGreaterThan(4.8);
  });

  test.each([0.4, 1])('an agent of radius %s passes a one-way door in one direction only', (radius) => {
    const grid = Grid.fromRows(openRows(10, 3), { diagonals });
    for (let y = 0; y < 3; y++) grid.setEdge(at(5, y), at(4, y), Infinity);
    expectArrival(walk(grid, at(1.5, 1.5), at(8.5, 1.5), radius), at(8.5, 1.5), radius);
    const { status, end } = walk(grid, at(8.5, 1.5), at(1.5, 1.5), radius);
    expect(status).toBe('stuck');
    expect(end.x).toBeCloseTo(5, 0);
  });
});

describe('an agent that is wider than a cell', () => {
  test('gets into and out of a diagonal channel in which its square does not fit', () => {
    const grid = Grid.fromRows(['...#####', '...#####', '....####', '##...###', '###...##', '####...#', '#####...']);
    const [room, deep] = [at(1.5, 1.5), at(6.2, 6.2)];
    expectArrival(walk(grid, room, deep, 0.6), deep, 0.6);
    expectArrival(walk(grid, deep, room, 0.6), room, 0.6);
  });

  test('finds its way back through a gap that is too narrow for its square', () => {
    const grid = Grid.fromRows([...Array(3).fill('....#....'), ...openRows(9, 2), ...Array(3).fill('###......')]);
    expectArrival(walk(grid, at(6.5, 5.5), at(1.5, 1.5), 1.05), at(1.5, 1.5), 1.05);
  });

  test('may be many cells wide', () => {
    const grid = Grid.fromRows(openRows(130, 90));
    grid.fill({ x: 60, y: 0, width: 3, height: 50 }, '#');
    expectArrival(walk(grid, at(21, 21), at(105, 21), 20), at(105, 21), 20);
    expect(walk(grid, at(21, 21), at(105, 21), 20.1).end.x).toBeLessThan(61);
  });

  test('stays where it is if it fits nowhere', () => {
    const crowd = createCrowd(Grid.fromRows(openRows(9, 5)));
    const ids = [3, 1e6].map((radius) => crowd.add(at(2, 2), { radius, goal: at(7, 7) }));
    crowd.update(1);
    expect(ids.map((id) => crowd.position(id))).toEqual([at(2, 2), at(2, 2)]);
  });
});

describe('costs', () => {
  const share = (trail, isCounted) => trail.filter(isCounted).length / trail.length;

  test.each([0.4, 0.9, 1.5])(
    'an agent of radius %s goes round a swamp or extra costs, unless that costs more',
    (radius) => {
      const isInside = ({ x, y }) => x > 8.5 && x < 15.5 && y < 9.5;
      const [from, goal] = [at(2, 4), at(22, 4)];
      const swampOf = (cost) => {
        const grid = Grid.fromRows(openRows(24, 16), { costs: { '.': 1, '~': cost } });
        grid.fill({ x: 8, y: 0, width: 8, height: 10 }, '~');
        return grid;
      };
      const dangerous = swampOf(1);
      for (let index = 0; index < 80; index++) dangerous.setExtraCost(at(8 + (index % 8), index >> 3), 4);
      for (const grid of [swampOf(5), dangerous]) {
        const trip = walk(grid, from, goal, radius);
        expectArrival(trip, goal, radius);
        expect(share(trip.trail, isInside)).toBe(0);
        expect(trip.length).toBeLessThan(27);
      }
      expect(walk(swampOf(1.1), from, goal, radius).length).toBeLessThan(20.2);
    },
  );

  test('an agent makes a detour to use a road', () => {
    const grid = Grid.fromRows([...openRows(40, 4), '='.repeat(40), ...openRows(40, 1)], { costs: COSTS });
    const { trail } = walk(grid, at(0.5, 0.5), at(39.5, 0.5), 0.4);
    expect(share(trail, ({ y }) => Math.floor(y) === 4)).toBeGreaterThan(0.6);
  });
});

describe('teleports', () => {
  test.each([0.4, 1])('an agent of radius %s takes one only if it is cheaper than walking', (radius) => {
    const grid = Grid.fromRows(openRows(30, 5));
    const links = [3, 40].map((cost) => {
      grid.setEdge(at(3, 1), at(25, 2), cost);
      const trip = walk(grid, at(1.5, 2.5), at(28.5, 2.5), radius);
      expectArrival(trip, at(28.5, 2.5), radius);
      return trip.links;
    });
    expect(links).toEqual([1, 0]);
  });

  test('an edge between diagonal cells is a teleport on a four-way grid', () => {
    const grid = Grid.fromRows(['..##', '..##', '##..', '##..'], { diagonals: 'never' });
    grid.setEdge(at(1, 1), at(2, 2), 2);
    expectArrival(walk(grid, at(0.5, 0.5), at(3.5, 2.5), 0.4), at(3.5, 2.5), 0.4);
    expect(walk(grid, at(3.5, 2.5), at(0.5, 0.5), 0.4).status).toBe('stuck');
  });

  test('an agent walks if its teleport is removed on the way', () => {
    const grid = Grid.fromRows(openRows(30, 3));
    grid.setEdge(at(8, 1), at(28, 1), 1);
    const crowd = createCrowd(grid);
    const id = crowd.add(at(0.5, 1.5), { goal: at(29.5, 1.5) });
    crowd.update(1);
    grid.setEdge(at(8, 1), at(28, 1), undefined);
    const trip = follow(crowd, id, new DiscGrid(grid), 0.4);
    expectArrival(trip, at(29.5, 1.5), 0.4);
    expect(trip.links).toBe(0);
  });
});

describe('edits', () => {
  test.each([
    ['fill', (grid) => grid.fill({ x: 105, y: -4, width: 4, height: 9 }, '#')],
    ['setCells', (grid) => grid.setCells({ x: 105, y: -4, width: 4, height: 9 }, '#'.repeat(36))],
  ])('an agent that %s builds over does not leave through a wall that was there before', (_, build) => {
    const grid = Grid.fromRows(openRows(14, 9), { origin: at(100, -4) });
    for (let y = -4; y < 5; y++) addThinWall(grid, at(104, y), at(105, y));
    const crowd = createCrowd(grid);
    const id = crowd.add(at(105.6, 0.5));
    crowd.update(STEP);
    build(grid);
    crowd.update(3);
    expect(crowd.position(id).x).toBeGreaterThanOrEqual(109.39);
  });

  test('an agent keeps its position and goal while the origin slides, and reaches a goal that comes into the map', () => {
    const grid = Grid.fromRows(openRows(12, 6));
    const crowd = createCrowd(grid);
    const id = crowd.add(at(5.5, 3.5), { goal: at(30.5, 2.5) });
    for (let x = 1; x <= 22; x++) {
      crowd.update(1);
      const before = crowd.position(id);
      grid.moveOrigin(at(x, 0), '.');
      crowd.update(0);
      expect(crowd.position(id)).toEqual(before);
    }
    crowd.update(3);
    expect(distanceBetween(crowd.position(id), at(30.5, 2.5))).toBeLessThan(0.1);
  });

  test('crowds on one grid follow its edits after others have been disposed of', () => {
    const grid = Grid.fromRows(openRows(12, 6));
    const [first, second] = [createCrowd(grid), createCrowd(grid)];
    for (const crowd of [first, second]) crowd.add(at(1, 1), { goal: at(11, 1) });
    first.dispose();
    grid.fill({ x: 6, y: 0, width: 1, height: 5 }, '#');
    expectArrival(follow(second, 0, new DiscGrid(grid), 0.4), at(11, 1), 0.4);
    second.dispose();
    expectArrival(walk(grid, at(1, 1), at(11, 1), 0.4), at(11, 1), 0.4);
  });
});

test('a crowd refuses hexes, floors and a grid that wraps', () => {
  const rows = openRows(4, 4);
  expectError(() => createCrowd(HexGrid.fromRows(rows, { layout: 'odd-r' })), 'UNSUPPORTED');
  expectError(() => createCrowd(LayeredGrid.fromRows([rows, rows])), 'UNSUPPORTED', 'floors');
  expectError(() => createCrowd(Grid.fromRows(rows, { wrap: 'x' })), 'UNSUPPORTED', 'wraps');
});
