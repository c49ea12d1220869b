// A long queue is not a deadlock, so the agents in it must never pass through each other.

import { expect, test } from 'vitest';
import { NearestPair } from '../support/crowd-measures.js';
import { rect, rows, Stage } from '../support/crowd-stage.js';
import { at } from '../support/expect.js';

test.each([3, 4])('400 agents from each side get through a door %i wide without overlapping', (width) => {
  const stage = new Stage('mesh', 90, 50, [rect(44, 0, 2, 24), rect(44, 24 + width, 2, 26 - width)]);
  for (const place of rows(10, 10, 20, 20)) stage.add(place, at(75, 25), { radius: 0.5 });
  for (const place of rows(55, 10, 20, 20)) stage.add(place, at(15, 25), { radius: 0.5 });
  const positions = new Float32Array(2 * 800);
  const pairs = new NearestPair(800);
  let overlapping;
  while (!overlapping && stage.seconds < 600 && stage.statuses().join() !== 'arrived') {
    stage.run(0.2);
    stage.crowd.writePositions(positions);
    overlapping = pairs.find(positions, 0.85);
  }
  expect(overlapping).toBeUndefined();
  expect(stage.statuses()).toEqual(['arrived']);
});
