// Agents that find others standing at the far end of a link.

import { describe, expect, test } from 'vitest';
import { apart, KINDS, rect, rows, Stage } from '../support/crowd-stage.js';
import { at } from '../support/expect.js';

const [ENTRY, EXIT] = [at(16.5, 10.5), at(23.5, 10.5)];
const CHASM = rect(18, 0, 4, 21);
/** With these, the far side is a corridor that is 1 wide and 6 long. */
const CORRIDOR_WALLS = [rect(22, 0, 18, 10), rect(22, 11, 18, 10), rect(28, 10, 12, 1)];

function linkedStage(kind, walls = []) {
  const stage = new Stage(kind, 40, 21, [CHASM, ...walls]);
  const cellOf = ({ x, y }) => at(Math.floor(x), Math.floor(y));
  if (kind === 'grid') stage.map.setEdge(cellOf(ENTRY), cellOf(EXIT), 7);
  else stage.map.addLink(stage.place(ENTRY), stage.place(EXIT));
  return stage;
}

const waitingIn = (stage) => stage.ids.filter((id) => stage.where(id).x < CHASM.x);

function leastGap(stage) {
  const places = stage.ids.map((id) => stage.where(id));
  return Math.min(...places.flatMap((place, id) => places.slice(0, id).map((other) => apart(place, other))));
}

describe.each(KINDS)('at the far end of a link on a %s map', (kind) => {
  const options = { radius: 0.4 };

  test('idle agents make room', () => {
    const stage = linkedStage(kind);
    for (const place of rows(EXIT.x - 0.41, EXIT.y - 0.41, 2, 2, 0.82)) stage.add(place, undefined, options);
    const walkers = rows(8, 9, 2, 3).map((start) => stage.add(start, at(35, 10), options));
    stage.run(25);
    expect([stage.statuses(walkers), leastGap(stage) > 0.7]).toEqual([['arrived'], true]);
  });

  test('a group that has arrived makes room for another', () => {
    const stage = linkedStage(kind);
    for (const start of rows(28, 8, 3, 4)) stage.add(start, EXIT, options);
    stage.run(8);
    for (const start of rows(8, 9, 2, 3)) stage.add(start, at(35, 10), options);
    stage.run(25);
    expect([stage.statuses(), leastGap(stage) > 0.7]).toEqual([['arrived'], true]);
  });

  test.each([EXIT, at(26, 10.5)])('a whole group crosses to a goal at %o on open ground', (goal) => {
    const stage = linkedStage(kind);
    for (const start of rows(6, 7, 5, 6)) stage.add(start, goal, options);
    stage.run(45);
    expect([stage.statuses(), waitingIn(stage), leastGap(stage) > 0.6]).toEqual([['arrived'], [], true]);
  });

  test.each([EXIT, at(27.5, 10.5)])('those that find no room near a goal at %o stop before the link', (goal) => {
    const stage = linkedStage(kind, CORRIDOR_WALLS);
    for (const start of rows(6, 7, 5, 6)) stage.add(start, goal, options);
    stage.run(45);
    const waiting = waitingIn(stage);
    const places = waiting.map((id) => stage.where(id));
    stage.run(2);
    expect(stage.statuses()).toEqual(['arrived']);
    // The corridor holds 8, and up to 8 more are on the link when it fills.
    expect(waiting.length).toBeGreaterThanOrEqual(14);
    expect(Math.max(...waiting.map((id, index) => apart(places[index], stage.where(id))))).toBeLessThan(0.01);
  });

  test('an agent that cannot reach its own goal makes room', () => {
    const stage = linkedStage(kind, [rect(22, 0, 18, 10)]);
    stage.add(at(23.5, 13), at(23.5, 8), options);
    stage.run(5);
    const walker = stage.add(at(10, 10), at(35, 15), options);
    stage.run(15);
    expect(stage.statuses([walker])).toEqual(['arrived']);
  });
});
