import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { crowdScene, SCENE_AGENT, sceneMap } from '../../build/generators/crowd-scenes.js';
import { apart, KINDS, rect, rows, Stage } from '../support/crowd-stage.js';
import { at, expectError } from '../support/expect.js';
import { playCrowd } from '../support/saved-crowd.js';
import { reseal } from '../support/saves.js';
import { seedsFor } from '../support/seeds.js';

const { createCrowd } = wayfast;
const FIXTURE = new URL('../fixtures/crowd-mesh.bin', import.meta.url);

describe.each(KINDS)('on a %s map', (kind) => {
  test.each(seedsFor(3))('a crowd that is loaded at any moment goes on identically, with seed %i', (seed) => {
    const game = { kind, seed, updates: 250, count: 25, searchEffort: seed % 2 ? 1 : 0.05 };
    expect(playCrowd([{ ...game, reloadOdds: 8 }, wayfast])).toEqual(playCrowd([game, wayfast]));
  });
});

test('a goal that was cleared before a save has no effect after it', () => {
  const game = { kind: '3d', seed: 31046, updates: 200, count: 40, searchEffort: 0.02 };
  expect(playCrowd([{ ...game, reloadOdds: 40 }, wayfast])).toEqual(playCrowd([game, wayfast]));
});

test('a goal on the very corner of a wall gets the same place in a crowd that has just been loaded', () => {
  const results = [false, true].map((isLoaded) => {
    const stage = new Stage('grid', 20, 20, [rect(5, 5, 3, 3)]);
    stage.add(at(2, 6), at(6, 4.9));
    stage.run(1);
    const crowd = isLoaded
      ? createCrowd(wayfast.Grid.load(stage.map.save()), { saved: stage.crowd.save() })
      : stage.crowd;
    const id = crowd.add(at(15, 15), { goal: at(8, 8) });
    crowd.update(5);
    return crowd.position(id);
  });
  expect(results[1]).toEqual(results[0]);
});

test('a large crowd, which is sorted in memory, goes on identically too', () => {
  const scene = crowdScene('pillars', 1, 1600);
  const map = sceneMap(wayfast, scene, 'grid');
  const crowd = createCrowd(map);
  for (const [id, start] of scene.starts.entries()) crowd.add(start, { ...SCENE_AGENT, goal: scene.goals[id] });
  crowd.remove(7);
  crowd.update(0.3);
  const loaded = createCrowd(map, { saved: crowd.save() });
  for (const each of [crowd, loaded]) each.update(4.5);
  expect(Buffer.compare(loaded.save(), crowd.save())).toBe(0);
});

describe('the saved bytes', () => {
  const makeStage = () => new Stage('mesh', 40, 20, [rect(20, 0, 1, 9), rect(20, 12, 1, 8)], { seed: 5 });

  function populate(stage) {
    for (const start of rows(3, 6, 2, 3)) stage.add(start, at(34, 5), { speed: 3 });
    stage.add(at(10, 16), undefined, { held: true, radius: 0.9 });
    stage.crowd.setVelocity(stage.add(at(30, 18)), at(1, 0));
    stage.send(5, at(30, 10), { within: 3 });
    stage.crowd.remove(2);
    stage.run(2);
    return stage;
  }

  function expectToFinish(crowd) {
    crowd.update(15);
    expect([0, 1, 3, 4, 5, 6, 7].map((id) => crowd.status(id))).toEqual([
      ...Array(5).fill('arrived'),
      'idle',
      'moving',
    ]);
    expect(apart(crowd.position(5), at(30, 10))).toBeGreaterThan(2);
    expect([crowd.position(6), Math.round(crowd.position(7).x)]).toEqual([at(10, 16), 40]);
    expect(crowd.add(at(3, 3))).toBe(2);
  }

  test('of the first release with crowds open', () => {
    const stage = makeStage();
    if (!existsSync(FIXTURE) && process.env.WRITE_FIXTURES) writeFileSync(FIXTURE, populate(stage).crowd.save());
    expectToFinish(createCrowd(stage.map, { saved: readFileSync(FIXTURE) }));
  });

  test('of another layout keep every agent, with its place, options and order', () => {
    const stage = populate(makeStage());
    const bytes = Buffer.from(stage.crowd.save());
    bytes.write('"layout":9', bytes.indexOf('"layout":'));
    const loaded = createCrowd(stage.map, { saved: reseal(new Uint32Array(Uint8Array.from(bytes).buffer)) });
    expect(loaded.position(3)).toEqual(stage.crowd.position(3));
    expectToFinish(loaded);
  });

  test('are refused for another map, with other options, or if damaged', () => {
    const stage = populate(makeStage());
    const saved = stage.crowd.save();
    expectError(() => createCrowd(stage.map, { saved, seed: 6 }), 'BAD_SAVE', 'seed is 5');
    expectError(() => createCrowd(stage.map, { saved: saved.subarray(0, 200) }), 'BAD_SAVE');
    expectError(() => createCrowd(stage.map, { saved: stage.map.save() }), 'BAD_SAVE', 'not a Crowd');
    stage.build(rect(1, 1, 1, 1));
    expectError(() => createCrowd(stage.map, { saved }), 'BAD_SAVE', 'another map');
  });
});
