import { describe, expect, test } from 'vitest';
import { distanceToRect } from '../support/crowd-measures.js';
import { apart, KINDS, rect, rows, STEP, Stage } from '../support/crowd-stage.js';
import { at } from '../support/expect.js';

/** A wall at x = 20 with a door 3 wide at y = 6, and one at y = 22. */
const TWO_DOORS = [rect(20, 0, 1, 6), rect(20, 9, 1, 13), rect(20, 25, 1, 5)];
/** Two rooms, joined by a corridor that is 1 wide and 16 long. */
const CORRIDOR = [rect(12, 0, 16, 7), rect(12, 8, 16, 7)];

describe.each(KINDS)('a crowd on a %s map', (kind) => {
  test('an agent walks nearly the shortest way round a wall, within its speed and acceleration, and stops on its goal', () => {
    const stage = new Stage(kind, 30, 20, [rect(14, 0, 2, 14)]);
    const id = stage.add(at(4, 4), at(26, 4), { radius: 0.4, speed: 3, acceleration: 9 });
    let [last, lastVelocity, length] = [at(4, 4), at(0, 0), 0];
    stage.settle(20, [id], () => {
      const now = stage.where(id);
      const velocity = at((now.x - last.x) / STEP, (now.y - last.y) / STEP);
      expect(Math.hypot(velocity.x, velocity.y)).toBeLessThan(3.001);
      expect(apart(velocity, lastVelocity) / STEP).toBeLessThan(9.1);
      [last, lastVelocity, length] = [now, velocity, length + apart(now, last)];
    });
    stage.run(1);
    expect(stage.statuses()).toEqual(['arrived']);
    expect(apart(stage.where(id), at(26, 4))).toBeLessThan(0.02);
    expect(length).toBeLessThan(1.08 * (2 * Math.hypot(10, 10) + 2));
  });

  test('a large agent goes round a gap that a small one passes', () => {
    const stage = new Stage(kind, 40, 30, [rect(20, 0, 1, 5), rect(20, 7, 1, 15), rect(20, 27, 1, 3)]);
    const ids = [stage.add(at(10, 4), at(32, 4), { radius: 0.4 }), stage.add(at(10, 9), at(32, 9), { radius: 1.3 })];
    const farthest = [0, 0];
    const watch = () => ids.map((id) => (farthest[id] = Math.max(farthest[id], stage.where(id).y)));
    expect(stage.settle(30, ids, watch)).toEqual(['arrived']);
    expect([farthest[0] < 7, farthest[1] > 22]).toEqual([true, true]);
  });

  test('agents of a hundred different radii all arrive', () => {
    const stage = new Stage(kind, 40, 30, TWO_DOORS);
    for (const [index, start] of rows(3, 3, 10, 10, 1.4).entries())
      stage.add(start, at(32, 15), { radius: 0.3 + index / 300 });
    expect(stage.settle(60)).toEqual(['arrived']);
  });

  test('two files take turns in a corridor', () => {
    const stage = new Stage(kind, 40, 15, CORRIDOR);
    const east = rows(2, 5, 3, 4).map((start) => stage.add(start, at(35, 7), { radius: 0.3 }));
    const west = rows(35, 5, 3, 4).map((start) => stage.add(start, at(5, 7), { radius: 0.3 }));
    const isInside = (id) => Math.abs(stage.where(id).x - 20) < 7;
    expect(stage.settle(45, undefined, () => expect(east.some(isInside) && west.some(isInside)).toBe(false))).toEqual([
      'arrived',
    ]);
  });

  test('an endless stream through a corridor does not starve the other direction', () => {
    const stage = new Stage(kind, 40, 15, CORRIDOR);
    const stream = rows(2, 4, 4, 5).map((start) => stage.add(start, at(38, 2), { radius: 0.3 }));
    stage.run(4);
    const loner = stage.add(at(36, 12), at(3, 13), { radius: 0.3 });
    stage.run(45, () => {
      for (const id of stream) if (stage.where(id).x > 33) stage.crowd.teleport(id, stage.place(at(2, 2 + (id % 6))));
    });
    expect(stage.statuses([loner])).toEqual(['arrived']);
  });

  test('agents that meet inside a corridor or a dead end sort themselves out', () => {
    const stage = new Stage(kind, 28, 15, CORRIDOR);
    stage.add(at(16, 7.5), at(27, 7.5), { radius: 0.3 });
    stage.add(at(22, 7.5), at(3, 3), { radius: 0.3 });
    stage.add(at(24, 7.5), at(3, 12), { radius: 0.3 });
    stage.run(30);
    expect(stage.statuses()).toEqual(['arrived']);
  });

  test('an idle agent gives way in a corridor, and returns', () => {
    const stage = new Stage(kind, 40, 15, CORRIDOR);
    const [idler, walker] = [
      stage.add(at(24, 7.5), undefined, { radius: 0.3 }),
      stage.add(at(5, 7), at(37, 3), { radius: 0.3 }),
    ];
    stage.run(25, () => expect(stage.statuses([idler])).toEqual(['idle']));
    expect(stage.statuses([walker])).toEqual(['arrived']);
    expect(apart(stage.where(idler), at(24, 7.5))).toBeLessThan(0.1);
  });

  test('held agents never move, and a door that they close is avoided from the start', () => {
    const stage = new Stage(kind, 40, 30, TWO_DOORS);
    const guards = rows(20.5, 6.6, 1, 3, 0.9).map((post) => stage.add(post, undefined, { held: true, radius: 0.45 }));
    stage.run(1);
    const posts = guards.map((id) => stage.where(id));
    const walkers = rows(4, 6, 3, 3).map((start) => stage.add(start, at(34, 7)));
    const watch = () => expect(walkers.some((id) => apart(stage.where(id), posts[1]) < 4)).toBe(false);
    expect(stage.settle(30, walkers, watch)).toEqual(['arrived']);
    expect(guards.map((id) => stage.where(id))).toEqual(posts);
  });

  test('agents that held ones shut out are stuck at the door, and go on when those are let go', () => {
    const stage = new Stage(kind, 40, 15, [rect(20, 0, 1, 6), rect(20, 8, 1, 7)]);
    const guard = stage.add(at(20.5, 7), undefined, { held: true, radius: 0.6 });
    const walkers = rows(4, 6, 2, 2).map((start) => stage.add(start, at(34, 7)));
    stage.run(12);
    expect(stage.statuses(walkers)).toEqual(['stuck']);
    expect(Math.max(...walkers.map((id) => apart(stage.where(id), at(20.5, 7))))).toBeLessThan(3.5);
    stage.crowd.configure(guard, { held: false });
    stage.run(15);
    expect(stage.statuses(walkers)).toEqual(['arrived']);
  });

  test('a cup of held agents in the open is walked round', () => {
    const stage = new Stage(kind, 40, 30);
    for (const post of [...rows(25, 7, 1, 17, 1), ...rows(17, 7, 8, 1, 1), ...rows(17, 23, 8, 1, 1)])
      stage.add(post, undefined, { held: true });
    const walker = stage.add(at(20, 15), at(33, 15));
    expect(stage.settle(15, [walker])).toEqual(['arrived']);
  });

  test('a group packs round its goal from one side, and stays still', () => {
    const stage = new Stage(kind, 50, 30, [rect(22, 8, 3, 22)]);
    const ids = rows(3, 14, 8, 8).map((start) => stage.add(start, undefined, { radius: 0.5 }));
    stage.crowd.moveGroup(ids, stage.place(at(38, 18)));
    expect(stage.settle(30)).toEqual(['arrived']);
    const places = ids.map((id) => stage.where(id));
    expect(Math.max(...places.map((place) => apart(place, at(38, 18))))).toBeLessThan(7.5);
    stage.run(3);
    expect(Math.max(...ids.map((id) => apart(stage.where(id), places[id])))).toBeLessThan(0.01);
  });

  test('a group sets off together on a budget that serves one search at a time', () => {
    const stage = new Stage(kind, 40, 30, TWO_DOORS, { searchEffort: 0.25 });
    const ids = rows(3, 12, 6, 6).map((start) => stage.add(start, at(35, 15)));
    stage.run(4);
    expect(ids.filter((id) => Math.abs(stage.where(id).y - 15) < 3 && stage.where(id).x > 17)).toEqual([]);
    expect(stage.settle(30)).toEqual(['arrived']);
  });

  test('no request starves while the map is edited and the goals move in every update', () => {
    const stage = new Stage(kind, 40, 30, TWO_DOORS, { searchEffort: 0.02 });
    const ids = rows(3, 12, 2, 4).map((start) => stage.add(start));
    let demolish = () => {};
    stage.run(30, () => {
      demolish();
      demolish = stage.build(rect(37, 27, 1, 1));
      for (const id of ids) stage.send(id, at(30 + stage.seconds / 10, 10 + 1.5 * id));
    });
    expect(Math.min(...ids.map((id) => stage.where(id).x))).toBeGreaterThan(30);
  });

  test('a chaser follows a goal that moves round a wall, and stops in range', () => {
    const stage = new Stage(kind, 40, 30, TWO_DOORS);
    const [prey, hunter] = [stage.add(at(15, 20), at(35, 12), { speed: 2.5 }), stage.add(at(3, 15))];
    stage.run(16, () => stage.send(hunter, stage.where(prey), { within: 2 }));
    expect(stage.statuses()).toEqual(['arrived']);
    expect(apart(stage.where(prey), stage.where(hunter))).toBeGreaterThan(1);
    expect(apart(stage.where(prey), stage.where(hunter))).toBeLessThanOrEqual(2);
  });

  test('attackers ring a target, and one from behind takes the place of one that is removed', () => {
    const stage = new Stage(kind, 30, 20);
    stage.add(at(20, 10), undefined, { held: true });
    const ids = rows(3, 7, 4, 5).map((start) => stage.add(start));
    for (const id of ids) stage.send(id, at(20, 10), { within: 1.2 });
    stage.run(35);
    const inRange = (id) => apart(stage.where(id), at(20, 10)) <= 1.2;
    for (const id of ids) expect(stage.crowd.status(id)).toBe(inRange(id) ? 'arrived' : 'stuck');
    const [front, back] = [ids.filter(inRange), ids.filter((id) => !inRange(id))];
    for (const id of front) stage.crowd.remove(id);
    stage.run(6);
    expect(Math.min(front.length, back.filter(inRange).length)).toBeGreaterThan(3);
  });

  test('a goal that is blocked or cut off is approached, and reached when the way opens', () => {
    const stage = new Stage(kind, 40, 20);
    const removals = [stage.build(rect(20, 0, 1, 20)), stage.build(rect(8, 12, 6, 6))];
    const ids = [stage.add(at(3, 3), at(30, 5)), stage.add(at(3, 6), at(9, 15))];
    stage.run(10);
    expect(stage.statuses()).toEqual(['stuck']);
    expect(apart(stage.where(ids[0]), at(19.6, 5))).toBeLessThan(0.3);
    expect(apart(stage.where(ids[1]), at(7.6, 15))).toBeLessThan(0.3);
    for (const remove of removals) remove();
    stage.run(8);
    expect(stage.statuses()).toEqual(['arrived']);
  });

  test('an agent goes round a building that is put in its way, and through a door that opens', () => {
    const stage = new Stage(kind, 60, 30);
    const id = stage.add(at(3, 5), at(57, 5));
    stage.run(1);
    const open = stage.build(rect(40, 0, 2, 9));
    stage.build(rect(40, 9, 2, 18));
    stage.run(3);
    expect(stage.where(id).y).toBeGreaterThan(8);
    open();
    expect(stage.settle(20, [id], () => expect(stage.where(id).y).toBeLessThan(18))).toEqual(['arrived']);
  });

  test('an agent that is built over is eased out at its own speed, and not through the wall beside it', () => {
    const stage = new Stage(kind, 30, 20, [rect(15, 0, 1, 20)]);
    const ids = rows(13, 9, 2, 3).map((start) => stage.add(start));
    stage.run(1);
    const building = rect(7, 5, 8, 10);
    stage.build(building);
    let before = ids.map((id) => stage.where(id));
    stage.run(6, () => {
      const now = ids.map((id) => stage.where(id));
      for (const id of ids)
        expect([now[id].x < 14.8, apart(now[id], before[id]) < 1.5 * 3.5 * STEP]).toEqual([true, true]);
      before = now;
    });
    for (const { x, y } of before) expect(distanceToRect(x, y, building)).toBeGreaterThan(0.29);
  });

  test('agents that are added on one place in a wall are eased free, and come to rest', () => {
    const stage = new Stage(kind, 30, 20, [rect(10, 8, 4, 4)]);
    const ids = Array.from({ length: 40 }, () => stage.add(at(10.5, 10), undefined, { radius: 0.5 }));
    stage.run(8);
    const places = ids.map((id) => stage.where(id));
    stage.run(1);
    for (const [id, place] of places.entries()) {
      expect(stage.where(id)).toEqual(place);
      expect(distanceToRect(place.x, place.y, rect(10, 8, 4, 4))).toBeGreaterThan(0.495);
      for (const other of places.slice(0, id)) expect(apart(place, other)).toBeGreaterThan(0.95);
    }
  });

  test('setVelocity drives an agent along a wall, and through idle agents but not held ones', () => {
    const stage = new Stage(kind, 30, 10);
    const player = stage.add(at(2, 3), undefined, { radius: 0.5 });
    const idler = stage.add(at(10, 1), undefined, { radius: 0.5 });
    for (const post of rows(20, 0.8, 1, 3, 1)) stage.add(post, undefined, { radius: 0.5, held: true });
    stage.crowd.setVelocity(player, stage.place(at(30, -20)));
    stage.run(10, () => {
      expect(stage.where(player).y).toBeGreaterThan(0.495);
      expect(apart(stage.where(player), stage.where(idler))).toBeGreaterThan(0.85);
    });
    expect(stage.where(player).x).toBeGreaterThan(17);
    expect(stage.where(player).x).toBeLessThan(19.3);
    expect(stage.statuses([player])).toEqual(['moving']);
    stage.crowd.setVelocity(player, stage.place(at(0, 0)));
    expect(stage.statuses([player])).toEqual(['idle']);
  });

  test.each(['held', 'driven'])(
    'an agent stops beside a %s one that stands on its goal, and takes the place later',
    (how) => {
      const stage = new Stage(kind, 30, 20);
      const [owner, walker] = [
        stage.add(at(20, 10), undefined, { held: how === 'held' }),
        stage.add(at(3, 3), at(20, 10)),
      ];
      if (how === 'driven') stage.crowd.setVelocity(owner, stage.place(at(0, 0)));
      stage.run(9);
      const place = stage.where(walker);
      stage.run(3);
      expect([stage.statuses([walker]), stage.where(walker), apart(place, at(20, 10)) < 1]).toEqual([
        ['arrived'],
        place,
        true,
      ]);
      stage.crowd.remove(owner);
      stage.run(4);
      expect(apart(stage.where(walker), at(20, 10))).toBeLessThan(0.02);
    },
  );

  test('a player that stands in a door is routed round', () => {
    const stage = new Stage(kind, 40, 30, TWO_DOORS);
    stage.crowd.setVelocity(stage.add(at(20.5, 7.5), undefined, { radius: 1.1 }), stage.place(at(0, 0)));
    const walker = stage.add(at(4, 7), at(34, 7), { radius: 0.5 });
    expect(stage.settle(25, [walker])).toEqual(['arrived']);
  });

  test('chasers surround an idle target without shoving it', () => {
    const stage = new Stage(kind, 40, 20);
    const target = stage.add(at(20, 10));
    const hunters = rows(3, 8, 2, 3).map((start) => stage.add(start));
    stage.run(20, () => stage.crowd.moveGroup(hunters, stage.crowd.position(target), { within: 1.5 }));
    expect(stage.statuses(hunters)).toEqual(['arrived']);
    expect(apart(stage.where(target), at(20, 10))).toBeLessThan(0.2);
  });

  test.each([1e-9, 0.05])('a group comes to rest at a goal that trembles by %f', (noise) => {
    const stage = new Stage(kind, 30, 20);
    const ids = rows(3, 7, 3, 4).map((start) => stage.add(start));
    let sign = 1;
    const order = () => {
      sign = -sign;
      stage.crowd.moveGroup(ids, stage.place(at(20 + sign * noise, 10)));
    };
    stage.run(14, order);
    const places = ids.map((id) => stage.where(id));
    stage.run(3, order);
    expect([stage.statuses(), ids.map((id) => stage.where(id))]).toEqual([['arrived'], places]);
  });

  test('an agent whose goal is built over is stuck, and goes back when the building has gone', () => {
    const stage = new Stage(kind, 30, 20);
    const id = stage.add(at(12, 10), at(15, 10));
    stage.run(2);
    const demolish = stage.build(rect(11, 6, 8, 8));
    stage.run(5);
    expect(stage.statuses()).toEqual(['stuck']);
    demolish();
    stage.run(5);
    expect([stage.statuses(), apart(stage.where(id), at(15, 10)) < 0.02]).toEqual([['arrived'], true]);
  });

  test('an agent that is cut off goes on when the way opens while it is being pushed about', () => {
    const stage = new Stage(kind, 40, 15);
    const demolish = stage.build(rect(20, 0, 1, 15));
    const id = stage.add(at(15, 7), at(30, 7));
    const bully = stage.add(at(19.4, 2));
    stage.run(3);
    stage.crowd.setVelocity(bully, stage.place(at(0.5, 3.5)));
    stage.run(1.6);
    stage.crowd.remove(bully);
    demolish();
    stage.run(8);
    expect(stage.statuses([id])).toEqual(['arrived']);
  });

  test('a group that is cut off stands still while the map and the held agents change elsewhere', () => {
    const stage = new Stage(kind, 40, 20);
    const demolish = stage.build(rect(20, 0, 1, 20));
    const ids = Array.from({ length: 30 }, (_, index) =>
      stage.add(at(8 + (index % 6), 7 + Math.floor(index / 6)), at(30, 10)),
    );
    const guard = stage.add(at(2, 18));
    stage.run(20);
    const places = ids.map((id) => stage.where(id));
    for (let round = 0; round < 6; round++) {
      const remove = stage.build(rect(1, 1, 2, 2));
      stage.crowd.configure(guard, { held: round % 2 === 0 });
      stage.run(1.5, () => expect(stage.statuses(ids)).toEqual(['stuck']));
      remove();
    }
    for (const [index, id] of ids.entries()) expect(apart(stage.where(id), places[index])).toBeLessThan(0.01);
    demolish();
    stage.run(15);
    expect(stage.statuses(ids)).toEqual(['arrived']);
  });

  test('an agent that is pushed far from its goal is moving until it is back', () => {
    const stage = new Stage(kind, 40, 7, [rect(0, 0, 30, 3), rect(0, 4, 30, 3)]);
    const id = stage.add(at(5, 3.5), at(6, 3.5));
    const bully = stage.add(at(2, 3.5));
    stage.run(2);
    stage.crowd.setVelocity(bully, stage.place(at(3, 0)));
    stage.run(7);
    expect(stage.where(id).x).toBeGreaterThan(12);
    expect(stage.statuses([id])).toEqual(['moving']);
    stage.crowd.remove(bully);
    stage.run(12);
    expect(stage.statuses([id])).toEqual(['arrived']);
    expect(stage.where(id).x).toBeCloseTo(6, 0);
  });

  test.each([2, 3])('agents get through a group that has arrived in the bend of a corridor %i wide', (width) => {
    const stage = new Stage(kind, 40, 50, [rect(0, 10, 40 - width, 30 - width), rect(20, 40, 20, 10)]);
    for (const [index, place] of rows(20, 1, 12, 5, 1.6).entries())
      stage.add(place, at(40 - width / 2, 40 - width), { radius: index % 4 ? 0.5 : 0.75 });
    expect(stage.settle(90)).toEqual(['arrived']);
    const passers = rows(30, 5, 6, 1).map((place) => stage.add(place, at(5, 47)));
    stage.run(150);
    for (const id of passers) expect(apart(stage.where(id), at(5, 47))).toBeLessThan(4);
    expect(stage.statuses()).toEqual(['arrived']);
  });

  test('small agents get through a gap in front of which a large one of their group has stopped', () => {
    const stage = new Stage(kind, 40, 12, [rect(10, 0, 10, 5), rect(10, 7, 10, 5), rect(16, 6, 4, 1)]);
    const large = stage.add(at(8, 6), at(35, 6), { radius: 0.9 });
    const small = rows(1, 3, 3, 4).map((place) => stage.add(place, at(35, 6), { radius: 0.4 }));
    stage.run(150);
    expect(stage.statuses(small)).toEqual(['arrived']);
    for (const id of small) expect(stage.where(id).x).toBeGreaterThan(30);
    expect(stage.statuses([large])).toEqual(['stuck']);
  });

  test('agents in a long queue for a door wait, and do not squeeze past each other', () => {
    const stage = new Stage(kind, 50, 30, [rect(24, 0, 2, 14), rect(24, 15, 2, 15)]);
    for (const place of rows(5, 8, 10, 12)) stage.add(place, at(40, 15), { radius: 0.4 });
    let nearest = Infinity;
    while (stage.seconds < 200 && stage.statuses().join() !== 'arrived') {
      stage.run(0.5);
      const places = stage.ids.map((id) => stage.where(id));
      for (const [index, place] of places.entries())
        for (const other of places.slice(0, index)) nearest = Math.min(nearest, apart(place, other));
    }
    expect(stage.seconds).toBeGreaterThan(40);
    expect(stage.statuses()).toEqual(['arrived']);
    expect(nearest).toBeGreaterThan(0.85 * 0.8);
  });

  test('an idle agent that is wedged in the corner of a bend makes way', () => {
    const stage = new Stage(kind, 24, 22, [rect(8, 3, 14, 9)]);
    stage.add(at(23, 1), undefined, { radius: 0.95 });
    const ids = [4, 7, 10].map((x) => stage.add(at(x, 1.5), at(23, 14), { radius: 0.95 }));
    stage.run(70);
    expect(stage.statuses(ids)).toEqual(['arrived']);
  });

  test('an agent gets in range across a wall, and does not walk round it', () => {
    const stage = new Stage(kind, 40, 40, [rect(20, 0, 1, 35)]);
    const id = stage.add(at(3, 3));
    stage.send(id, at(22, 3), { within: 5 });
    expect(stage.settle(5.5)).toEqual(['arrived']);
  });

  test('more agents than fit into a room come to rest', () => {
    const stage = new Stage(kind, 30, 7, [rect(20, 0, 1, 2), rect(20, 5, 1, 2)]);
    const ids = rows(1, 1, 16, 5).map((start) => stage.add(start, at(27, 3), { radius: 0.5 }));
    stage.run(60);
    const places = ids.map((id) => stage.where(id));
    stage.run(2);
    expect(Math.max(...ids.map((id) => apart(stage.where(id), places[id])))).toBeLessThan(0.01);
  });

  test('an agent pushes an idle one out of a corridor as fast at 500 updates a second as at 30', () => {
    const [slow, fast] = [30, 500].map((rate) => {
      const stage = new Stage(kind, 40, 15, CORRIDOR);
      const ids = [
        stage.add(at(10, 7.5), at(38, 7.5), { radius: 0.3 }),
        stage.add(at(15, 7.5), undefined, { radius: 0.3 }),
      ];
      for (let update = 0; update < 5 * rate; update++) stage.crowd.update(1 / rate);
      return stage.where(ids[0]).x - 10;
    });
    expect(fast).toBeGreaterThan(0.8 * slow);
  });

  test.each([1 / 144, 1 / 60, 0.25, 5])('updates of %f s bring agents past each other in the same time', (seconds) => {
    const stage = new Stage(kind, 30, 10);
    const ids = [stage.add(at(5, 5), at(25, 5), { radius: 0.4 }), stage.add(at(25, 5), at(5, 5), { radius: 0.4 })];
    for (let time = 0; time < 6.3; time += seconds) {
      stage.crowd.update(seconds);
      expect(apart(...ids.map((id) => stage.where(id)))).toBeGreaterThan(0.8);
    }
    expect(stage.statuses()).toEqual(['arrived']);
  });
});
