import { expect, test } from 'vitest';
import { NavMesh3D } from 'wayfast';
import { slab } from '../support/two-storeys.js';

// Tiles are about 12.8 wide here, so the ramp's side moves across the border between two of them.
const SIDES = Array.from({ length: 30 }, (_, step) => 12 + 0.06 * step);

test('the floor in front of a ramp is flat, however near the ramp is to the border of a tile', () => {
  const raised = [];
  for (const side of SIDES) {
    for (const skew of [0.3, 1, -1]) {
      const ramp = slab(0, 3, 0, 4, 0, 2);
      const positions = ramp.positions.map(
        (value, at) => value + [side - 3 + skew * ramp.positions[at + 2], 0, 3][at % 3],
      );
      const mesh = NavMesh3D.bake({
        positions: [...slab(0, 25, 0, 12, 0).positions, ...positions],
        indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7],
      });
      const ground = mesh.getGeometry().positions;
      for (let at = 0; at < ground.length; at += 3) {
        const [x, y, z] = ground.subarray(at, at + 3);
        const across = x - (side - 3) - skew * (z - 3);
        const isOverRamp = z > 2.8 && z < 7.2 && across > -0.3 && across < 3.3;
        // A step of up to `maxClimb` is smoothed into a slope.
        if (y > 0.6 && !isOverRamp) raised.push({ side, skew, x, y, z });
      }
      mesh.dispose();
    }
  }
  expect(raised).toEqual([]);
});

test('a path ends at a goal that is only a rounding error away from its start, on a corner of the mesh', () => {
  const positions = [
    [-1, 0, 0, -1, 0, -2, 0, 0, 2],
    [0, 0, -1, -1, 0, 0.5, 0, 0, -1.5],
    [-1.5, 0, 0, 0, 0, -1.5, 2, 0, 0],
  ].flat();
  const mesh = NavMesh3D.fromGeometry({ positions });
  const path = mesh.findPath({ x: 1e-30, y: 0, z: 2 }, { x: -1e-30, y: 0, z: 2 });
  expect(path.status).toBe('complete');
  expect(path.cost).toBeCloseTo(0, 12);
  expect(path.points.at(-1).z).toBeCloseTo(2, 12);
});
