import { describe, expect, test } from 'vitest';
import { distanceToRect } from '../support/crowd-measures.js';
import { apart, KINDS, rect, rows, STEP, Stage, TWO_DOORS } from '../support/crowd-stage.js';
import { at } from '../support/expect.js';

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
