// Agents that are in each other's way, at doors and in corridors.

import { describe, expect, test } from 'vitest';
import { apart, CORRIDOR, KINDS, rect, rows, Stage, TWO_DOORS } from '../support/crowd-stage.js';
import { at } from '../support/expect.js';

describe.each(KINDS)('traffic on a %s map', (kind) => {
  test('two files take turns in a corridor', () => {
    const stage = new Stage(kind, 40, 15, CORRIDOR);
    const east = rows(2, 5, 3, 4).map((start) => stage.add(start, at(35, 7), { radius: 0.3 }));
    const west = rows(35, 5, 3, 4).map((start) => stage.add(start, at(5, 7), { radius: 0.3 }));
    const isInside = (id) => Math.abs(stage.where(id).x - 20) < 7;
    expect(stage.settle(45, undefined, () => expect(east.some(isInside) && west.some(isInside)).toBe(false))).toEqual([
      'arrived',
    ]);
  });

  test.each([18, 20, 21.3])('a group that comes from both ends to x = %d in a corridor takes no turns', (x) => {
    const stage = new Stage(kind, 40, 15, CORRIDOR);
    for (const start of [...rows(5, 5, 4, 5), ...rows(31, 5, 4, 5)]) stage.add(start, at(x, 7.5), { radius: 0.3 });
    stage.run(6);
    const sides = stage.ids.filter((id) => Math.abs(stage.where(id).x - 20) < 7).map((id) => id < 20);
    expect(new Set(sides).size).toBe(2);
    stage.run(24);
    expect(stage.statuses()).toEqual(['arrived']);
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

  test('a player that stands in a door is routed round', () => {
    const stage = new Stage(kind, 40, 30, TWO_DOORS);
    stage.crowd.setVelocity(stage.add(at(20.5, 7.5), undefined, { radius: 1.1 }), stage.place(at(0, 0)));
    const walker = stage.add(at(4, 7), at(34, 7), { radius: 0.5 });
    expect(stage.settle(25, [walker])).toEqual(['arrived']);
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

  test('agents in a long queue for a door wait, are not stuck, and do not squeeze past each other', () => {
    const stage = new Stage(kind, 50, 30, [rect(24, 0, 2, 14), rect(24, 15, 2, 15)]);
    for (const place of rows(5, 8, 10, 12)) stage.add(place, at(40, 15), { radius: 0.4 });
    let [nearest, stuckSeconds] = [Infinity, 0];
    while (stage.seconds < 200 && stage.statuses().join() !== 'arrived') {
      stage.run(0.5);
      stuckSeconds += 0.5 * stage.ids.filter((id) => stage.crowd.status(id) === 'stuck').length;
      const places = stage.ids.map((id) => stage.where(id));
      for (const [index, place] of places.entries())
        for (const other of places.slice(0, index)) nearest = Math.min(nearest, apart(place, other));
    }
    expect(stage.seconds).toBeGreaterThan(40);
    // They are stuck only during the few seconds in which the door itself is jammed.
    expect(stuckSeconds / stage.ids.length).toBeLessThan(2);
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
});
