import { expect, test } from 'vitest';
import { contractionHierarchy, hubLabels, NavMesh } from 'wayfast';
import { readMesh, readScenarios } from 'wayfast/formats';
import { hasData, readData } from '../support/data.js';
import { expectError } from '../support/expect.js';
import { faultOfPolygon } from '../support/lattice-polygons.js';
import { at, box, dice } from '../support/planes.js';
import { excessesOf, SCENE_KINDS } from '../support/terrain-scenes.js';

test('200,000 polygons on a small lattice cover what they wind round, as outlines and as obstacles', () => {
  const faults = [];
  for (let seed = 0; seed < 200_000; seed++) faults.push(...[faultOfPolygon(seed)].filter(Boolean));
  expect(faults).toEqual([]);
});

test.each(SCENE_KINDS)('among %s, paths are within 0.5%% of close sampling on average and 5%% at worst', (kind) => {
  const excesses = Array.from({ length: 40 }, (_, seed) => excessesOf(kind, 1000 + seed, 2.5)).flat();
  expect(excesses.length).toBeGreaterThan(250);
  expect(excesses.reduce((sum, excess) => sum + Math.max(excess, 0), 0) / excesses.length).toBeLessThan(0.005);
  expect(Math.max(...excesses)).toBeLessThan(0.05);
});

test('a polygon that crosses itself or the mesh millions of times is refused, and the mesh stays whole', () => {
  const roll = dice(1);
  const tangle = Array.from({ length: 20_000 }, () => at(1000 * roll(), 1000 * roll()));
  expectError(() => NavMesh.fromOutline({ outline: tangle }), 'LIMIT_EXCEEDED', 'where its sides cross');

  const bars = Array.from({ length: 200 }, (_, bar) => box(5 * bar + 1, 10, 5 * bar + 2, 990));
  const mesh = NavMesh.fromOutline({ outline: box(0, 0, 1000, 1000), obstacles: bars });
  const planner = mesh.createPlanner({ unit: { radius: 0.5 } });
  const state = () => [mesh.getPolygons(), planner.findPath(at(3, 500), at(503, 500))];
  const before = state();
  const zigzag = Array.from({ length: 5001 }, (_, tooth) => at(tooth % 2 ? 999.5 : 0.5, 20 + tooth / 6));
  expectError(() => mesh.addObstacle([...zigzag, at(0.25, 900), at(0.25, 15)]), 'LIMIT_EXCEEDED', 'other polygons');
  expect(state()).toEqual(before);
});

test.skipIf(!hasData).each([contractionHierarchy(), hubLabels()])(
  '$name gives the 2,000 lengths of an Iron Harvest level, after a build and after a load',
  (algorithm) => {
    const mesh = readMesh(readData('meshes/scene_mp_2p_01.mesh'));
    const rows = readScenarios(readData('meshes/scene_mp_2p_01.mesh.scen'));
    const built = mesh.createPlanner({ algorithm });
    const loaded = mesh.createPlanner({ algorithm, saved: built.save() });
    const isRight = ({ from, to, cost }) =>
      [built.findPath(from, to).cost, loaded.findCost(from, to)].every((found) => Math.abs(found - cost) < 1e-5);
    expect([rows.length, rows.filter((row) => !isRight(row))]).toEqual([2000, []]);
  },
);
