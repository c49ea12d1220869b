// Input just past the limits of floors, ranges, 3D meshes, contracted indexes and crowds.

import { expect, test } from 'vitest';
import { createCrowd, findReachable, Grid, searchStates } from 'wayfast';
import { at, expectError } from '../support/expect.js';
import { runAlone } from '../support/script.js';

const openGrid = (width, height) => Grid.fromCells({ width, height, cells: new Uint8Array(width * height) });

test('input whose size is known in advance is refused in little memory', () => {
  const { messages, peakKilobytes } = runAlone(({ contractionHierarchy, Grid, hubLabels, LayeredGrid, NavMesh3D }) => {
    const floorOf = (side) => ({ positions: [0, 0, 0, 0, 0, side, side, 0, side, 0, 0, 0, side, 0, side, side, 0, 0] });
    const tooManyTriangles = { ...floorOf(1), indices: new Uint32Array(3 * 2 ** 24 + 3) };
    const circle = Array.from({ length: 257 }, (_, turn) => ({ x: Math.cos(turn / 41), y: 0, z: Math.sin(turn / 41) }));
    const mesh = NavMesh3D.bake(floorOf(9));
    const wrapping = Grid.fromRows(Array(40).fill('.'.repeat(40)), { wrap: 'both' });
    const large = Grid.fromCells({ width: 4800, height: 4800, cells: new Uint8Array(4800 ** 2) });
    const attempts = [
      () => LayeredGrid.fromRows(Array(1025).fill(['.'])),
      () => LayeredGrid.fromRows(Array(128).fill(Array(1024).fill('.'.repeat(1024)))),
      () => wrapping.createPlanner({ unit: { size: 17 } }),
      () => NavMesh3D.bake(tooManyTriangles),
      () => NavMesh3D.fromGeometry(tooManyTriangles),
      () => mesh.addGeometry(tooManyTriangles),
      () => NavMesh3D.bake(floorOf(4700)),
      () => mesh.addObstacle({ points: circle, height: 1 }),
      () => large.createPlanner({ algorithm: contractionHierarchy() }),
      () => large.createPlanner({ algorithm: hubLabels() }),
    ];
    const messageOf = (attempt) => {
      try {
        attempt();
      } catch (error) {
        return `${error.code} ${error.message}`;
      }
    };
    return { messages: attempts.map(messageOf), peakKilobytes: process.resourceUsage().maxRSS };
  });
  const causes = [
    'floors',
    'too large',
    'wraps',
    ...Array(3).fill('triangles'),
    'tiles',
    'points',
    'would take',
    'would take',
  ];
  expect(messages).toEqual(causes.map((cause) => expect.stringMatching(`^LIMIT_EXCEEDED .*${cause}`)));
  expect(peakKilobytes).toBeLessThan(400_000);
});

test('a range of one point too many is refused, and the map still answers', () => {
  // 97 x 257 x 673 is 2 ** 24 + 1.
  const grid = openGrid(97 * 257, 673);
  expectError(() => findReachable(grid, at(0, 0), { maxCost: 1e9 }), 'LIMIT_EXCEEDED', '16777216 points');
  expect(findReachable(grid, at(0, 0), { maxCost: 1 }).points).toHaveLength(3);
  grid.dispose();
});

test('searchStates stops at its limit of states', () => {
  function* successors() {
    for (let state = 1; ; state++) yield [state, 1];
  }
  expectError(() => searchStates({ start: 0, successors, isGoal: () => false }), 'LIMIT_EXCEEDED', 'states');
});

test('a full crowd refuses another agent until one is removed', () => {
  const grid = openGrid(1024, 1025);
  const crowd = createCrowd(grid);
  for (let id = 0; id < 2 ** 20; id++) crowd.add(at((id % 1024) + 0.5, (id >> 10) + 0.5));
  expectError(() => crowd.add(at(0.5, 1024.5)), 'LIMIT_EXCEEDED', 'agents');
  crowd.remove(7);
  expect(crowd.add(at(0.5, 1024.5))).toBe(7);
  grid.dispose();
});
