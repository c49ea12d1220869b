import { describe, expect, test } from 'vitest';
import { cbs, createFleet, findChokepoints, Grid, pibt, planAgents, whcaStar } from 'wayfast';
import { faultOfTick } from '../oracles/crowds.js';
import { agentsOn, cellWorld, forSeeds, openNodes, randomCells, randomGraph } from '../support/crowds.js';
import { at, expectError } from '../support/expect.js';
import { sampleOf } from '../support/seeds.js';

const FLEETS = [
  { name: 'pibt', algorithm: pibt() },
  { name: 'pibt with signals', algorithm: pibt(), chokepoints: true },
  { name: 'whcaStar', algorithm: whcaStar() },
];

/** One tick, whose moves are checked. */
function tick(fleet, model, ids) {
  const placeOf = (id) => model.nodeOf(fleet.position(id));
  const before = ids.map(placeOf);
  fleet.tick();
  const moves = ids.flatMap((id, index) => (fleet.status(id) === 'left' ? [] : [[before[index], placeOf(id)]]));
  expect(faultOfTick(model, moves)).toBeUndefined();
}

/** Gives the ticks until all have this status. */
function runUntil(fleet, model, ids, most, status = 'arrived') {
  for (let ticks = 0; ticks < most; ticks++) {
    if (ids.every((id) => fleet.status(id) === status)) return ticks;
    tick(fleet, model, ids);
  }
  return Infinity;
}

const twoHalls = (length) =>
  Array.from({ length: 21 }, (_, y) => `${'.'.repeat(20)}${(y === 10 ? '.' : '#').repeat(length)}${'.'.repeat(20)}`);

describe.each(FLEETS)('$name', ({ name, ...options }) => {
  test('never collides while units come, go and change goals, and the map is edited', () => {
    forSeeds(25, (pick) => {
      const isGraph = !pick(4);
      const { map, model } = isGraph
        ? randomGraph(pick, 30, { extra: 30, directed: !pick(2) })
        : randomCells(pick, 8, 7, 15);
      const fleet = createFleet(map, { ...options, seed: pick.seed });
      const any = () => model.pointOf(pick(model.nodeCount));
      let ids = [];
      for (let round = 0; round < 120; round++) {
        const free = openNodes(model).filter((node) => ids.every((id) => model.nodeOf(fleet.position(id)) !== node));
        if (free.length && pick(3))
          ids.push(fleet.add(model.pointOf(free[pick(free.length)]), pick(4) ? any() : undefined));
        if (ids.length && !pick(3)) fleet.remove(...ids.splice(pick(ids.length), 1));
        if (ids.length) fleet.setGoal(ids[pick(ids.length)], any());
        if (!pick(15))
          fleet.moveGroup(
            ids.filter(() => pick(2)),
            any(),
            pick(3) ? 'gather' : 'leave',
          );
        const [from, to, kind] = [any(), any(), pick(10)];
        for (const target of [map, model]) {
          if (kind < 2 && model.nodeOf(from) !== model.nodeOf(to)) target.setEdge(from, to, kind ? 1 : Infinity);
          else if (kind < 6 && !isGraph) target.set(from, kind === 2 ? '#' : '.');
        }
        tick(fleet, model, ids);
        ids = ids.filter((id) => fleet.status(id) !== 'left');
      }
    });
  });

  test('brings each unit to goal after goal, past idle ones', () => {
    forSeeds(4, (pick) => {
      const rows = Array.from({ length: 13 }, (_, y) => (y % 3 ? '.##.##.##.##.' : '.'.repeat(13)));
      const { map, model } = cellWorld(rows);
      const fleet = createFleet(map, options);
      const ids = agentsOn(pick, model, 16).map(({ from, to }, index) => fleet.add(from, index < 12 ? to : undefined));
      const arrivals = ids.slice(0, 12).map(() => 0);
      for (let round = 0; round < 600; round++) {
        tick(fleet, model, ids);
        for (const index of arrivals.keys())
          if (fleet.status(ids[index]) === 'arrived' && ++arrivals[index])
            fleet.setGoal(ids[index], agentsOn(pick, model, 1)[0].to);
      }
      expect(Math.min(...arrivals)).toBeGreaterThan(2);
    });
  });

  test('is stuck behind a closed door, and goes on once it opens', () => {
    const { map, model } = cellWorld(['.....']);
    const fleet = createFleet(map, options);
    const id = fleet.add(at(0, 0), at(4, 0));
    expect(fleet.status(id)).toBe('moving');
    map.set(at(2, 0), '#');
    fleet.tick();
    fleet.tick();
    expect(fleet.status(id)).toBe('stuck');
    map.set(at(2, 0), '.');
    expect(runUntil(fleet, model, [id], 10)).toBeLessThan(5);
  });

  test.each([
    ['a door', at(2, 1)],
    ['its goal', at(4, 1)],
  ])('has a group gather once %s is no longer blocked', (_, cell) => {
    const { map, model } = cellWorld(['..#...', '......', '..#...']);
    const fleet = createFleet(map, options);
    const ids = [at(0, 0), at(0, 1), at(0, 2), at(5, 0)].map((place) => fleet.add(place));
    map.set(cell, '#');
    fleet.moveGroup(ids, at(4, 1));
    fleet.tick();
    expect(fleet.status(ids[0])).toBe('stuck');
    map.set(cell, '.');
    expect(runUntil(fleet, model, ids, 30)).toBeLessThan(30);
  });

  test.each(['gather', 'leave'])('has a group go through a passage and %s', (group) => {
    const { map, model } = cellWorld(twoHalls(3));
    const fleet = createFleet(map, options);
    const ids = Array.from({ length: 41 }, (_, index) => fleet.add(at(index % 7, Math.floor(index / 7))));
    fleet.moveGroup(ids, at(32, 10), group);
    expect(runUntil(fleet, model, ids, 400, group === 'leave' ? 'left' : 'arrived')).toBeLessThan(400);
    for (const { x, y } of ids.map((id) => fleet.position(id)))
      expect(Math.abs(x - 32) + Math.abs(y - 10)).toBeLessThanOrEqual(4);
  });
});

test.each(
  sampleOf([
    [1, 'never'],
    [10, 'never'],
    [10, 'no-corner-cutting'],
    [30, 'always'],
  ]),
)('two crowds cross a corridor of %i cells sooner with signals, with diagonals %s', (length, diagonals) => {
  const { map, model } = cellWorld(twoHalls(length), { diagonals });
  const [on, off] = [true, false].map((chokepoints) => {
    const fleet = createFleet(map, { chokepoints });
    const ids = Array.from({ length: 100 }, (_, index) => [2 * (index % 5), Math.floor(index / 5)]).flatMap(
      ([x, y]) => [fleet.add(at(x, y), at(39 + length - x, y)), fleet.add(at(39 + length - x, y), at(x, y))],
    );
    let ticks = 0;
    for (; ticks < 5000 && !ids.every((id) => fleet.status(id) === 'arrived'); ticks++)
      if (ticks < 100) tick(fleet, model, ids);
      else fleet.tick();
    return ticks;
  });
  expect(on).toBeLessThan(off);
});

test('a queue leaves at a unit a tick through a corner behind a door', () => {
  const { map, model } = cellWorld(['.....#...', '.........', '.....####', '.....####']);
  const agents = Array.from({ length: 20 }, (_, index) => ({
    from: at(index % 5, Math.floor(index / 5)),
    to: at(6, 0),
  }));
  const fleet = createFleet(map);
  const ids = agents.map(({ from }) => fleet.add(from));
  fleet.moveGroup(ids, at(6, 0), 'leave');
  expect(runUntil(fleet, model, ids, 30, 'left')).toBeLessThan(30);
  expect(planAgents(map, agents, { group: 'leave' }).makespan).toBeLessThan(30);
});

test('a signal lets a lone unit through against an endless stream', () => {
  const { map } = cellWorld(twoHalls(8));
  const fleet = createFleet(map, { chokepoints: true });
  const stream = Array.from({ length: 60 }, (_, index) => fleet.add(at(index % 15, Math.floor(index / 15))));
  const lone = fleet.add(at(30, 0));
  for (let ticks = 0; ticks < 250; ticks++) {
    if (ticks === 30) fleet.setGoal(lone, at(10, 20));
    if (!stream.some((id) => fleet.position(id).x === 0 && fleet.position(id).y === 10))
      stream.push(fleet.add(at(0, 10)));
    fleet.moveGroup(
      stream.filter((id) => fleet.status(id) !== 'left'),
      at(40, 10),
      'leave',
    );
    fleet.tick();
  }
  expect(fleet.position(lone).x).toBeLessThan(20);
});

test('chokepoints are the passages, and not corners or dead ends', () => {
  const rows = ['..###..##', '.......##', '..###....', '#.###..##', '..#....##', '....#..##', '..#....##'];
  const names = findChokepoints(Grid.fromRows(rows)).map((cells) =>
    cells
      .map(({ x, y }) => `${x}${y}`)
      .sort()
      .join(' '),
  );
  expect(names).toEqual(expect.arrayContaining(['11 21 31 41 51', '12 13 14']));
  expect(names.join(' ')).not.toMatch(/00|72|82/);
});

test('misuse names its cause', () => {
  const map = Grid.fromRows(['..#']);
  const fleet = createFleet(map);
  const id = fleet.add(at(0, 0));
  expectError(() => fleet.add(at(0, 0)), 'INVALID_ARGUMENT', 'another unit');
  expectError(() => fleet.add(at(2, 0)), 'INVALID_ARGUMENT', 'blocked');
  expectError(() => fleet.add(at(1, 0), at(7, 0)), 'OUT_OF_BOUNDS', 'goal');
  fleet.remove(id);
  expect(fleet.add(at(1, 0))).not.toBe(id);
  expectError(() => fleet.position(id), 'INVALID_ARGUMENT', 'id');
  expectError(() => createFleet(map, { algorithm: cbs() }), 'UNSUPPORTED', 'fleet');
  map.dispose();
  expectError(() => fleet.tick(), 'DISPOSED');
});
