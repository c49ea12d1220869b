import { describe, expect, test } from 'vitest';
import * as wayfast from 'wayfast';
import { crowdScene, onLevel, SCENE_NAMES, sceneMap } from '../../build/generators/crowd-scenes.js';
import { distanceToRect, NearestPair, Walls } from '../support/crowd-measures.js';
import { CLAIMS, KINDS } from '../support/crowd-scenes.js';

const flatten = (points) => Float64Array.from(points.flatMap(({ x, y }) => [x, y]));

describe.each(KINDS)('on a %s map', (kind) => {
  test.each(Object.keys(CLAIMS))('%s', (claim) => CLAIMS[claim](kind, 0));

  test.each(SCENE_NAMES)('%s has ground at its starts and goals, and none where it is blocked', (name) => {
    const scene = crowdScene(name, 1);
    const map = sceneMap(wayfast, scene, kind);
    const cellOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });
    const place = { mesh: (point) => point, grid: cellOf, '3d': onLevel }[kind];
    const middles = scene.blocked.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
    expect([...scene.starts, ...scene.goals].filter((point) => !map.isWalkable(place(point)))).toEqual([]);
    expect(middles.filter((point) => map.isWalkable(place(point)))).toEqual([]);
    map.dispose();
  });
});

test.each(SCENE_NAMES)('%s starts any number of agents clear of the walls and of each other', (name) => {
  for (const count of [1, 2, 39, 777]) {
    const scene = crowdScene(name, count, count);
    const walls = new Walls(scene);
    expect([scene.starts.length, scene.goals.length]).toEqual([count, count]);
    expect(new NearestPair(count).find(flatten(scene.starts), 1.1)).toBeUndefined();
    expect([...scene.starts, ...scene.goals].filter(({ x, y }) => walls.depthOf(x, y, 0.75) > 0)).toEqual([]);
  }
});

test('the floor of the pillars grows with the crowd', () => {
  expect([1000, 5000, 20_000].map((count) => crowdScene('pillars', 0, count).floor.width)).toEqual([100, 220, 440]);
});

test('the measures agree with a test of every pair and every wall', () => {
  const scene = crowdScene('pillars', 0, 100);
  const [walls, pairs] = [new Walls(scene), new NearestPair(100)];
  for (let seed = 1; seed <= 5; seed++) {
    const points = crowdScene('pillars', seed, 100).starts.map(({ x, y }) => ({ x: 3 + x / 2, y: 3 + y / 2 }));
    const distances = points.flatMap((a, id) => points.slice(0, id).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
    expect(pairs.find(flatten(points), 1).distance).toBeCloseTo(Math.min(...distances), 12);
    const depthOf = ({ x, y }) => 1 - Math.min(1, ...scene.blocked.map((rect) => distanceToRect(x, y, rect)));
    expect(points.map(({ x, y }) => walls.depthOf(x, y, 1))).toEqual(points.map(depthOf));
  }
});
