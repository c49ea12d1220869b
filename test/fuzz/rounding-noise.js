// Meshes whose points lie on a coarse lattice, give or take a rounding error, with queries between points that almost coincide.

import { expect } from 'vitest';
import { NavMesh, NavMesh3D } from 'wayfast';
import { distance } from '../support/crowd-game.js';
import { box } from '../support/planes.js';
import { chance } from './chance.js';

const NOISES = [Number.MIN_VALUE, 1e-310, 1e-200, 2e-40, 1e-30, 1e-22, 1e-17, 2e-16, 1e-15];
const FLOOR = [-5, 0, -5, -5, 0, 5, 5, 0, 5, -5, 0, -5, 5, 0, 5, 5, 0, -5];
const MESHES = 20;
const TRIPS = 12;

function expectSoundAnswers(mesh, from, to) {
  const { status, points, cost } = mesh.findPath(from, to);
  const answers = [...points, mesh.raycast(from, to) ?? from, mesh.nearestPoint(from) ?? from];
  expect(answers.flatMap(Object.values).every(Number.isFinite)).toBe(true);
  if (status !== 'complete') return;
  const length = points.slice(1).reduce((sum, point, index) => sum + distance(points[index], point), 0);
  expect(cost).toBeGreaterThanOrEqual(0);
  expect(cost).toBeLessThan(length + 1e-3);
}

export function fuzzRoundingNoise(seed) {
  const { below, pick } = chance(seed);
  for (let round = 0; round < MESHES; round++) {
    const noise = pick(NOISES);
    const nudge = (value) => value + pick([-noise, 0, noise]);
    // Only near zero does the smallest noise survive, so many coordinates are zero.
    const coordinate = () => nudge(below(3) ? (below(9) - 4) / 2 : 0);
    const isFlat = below(2) === 0;
    const anywhere = () =>
      isFlat ? { x: coordinate(), y: coordinate() } : { x: coordinate(), y: nudge(0), z: coordinate() };
    const polygon = () => Array.from({ length: 3 + below(3) }, anywhere);
    const triangles = () => ({ positions: [...FLOOR, ...Array.from({ length: 9 }, anywhere).flatMap(Object.values)] });
    const mesh = pick(
      isFlat
        ? [
            () => NavMesh.fromOutline({ outline: box(-5, -5, 5, 5), obstacles: [polygon(), polygon()] }),
            () => NavMesh.fromPolygons([polygon(), polygon(), polygon()]),
          ]
        : [() => NavMesh3D.bake(triangles()), () => NavMesh3D.fromGeometry(triangles())],
    )();
    for (let trip = 0; trip < TRIPS; trip++) {
      const from = anywhere();
      const beside = Object.fromEntries(Object.entries(from).map(([axis, value]) => [axis, nudge(value)]));
      expectSoundAnswers(mesh, from, pick([beside, anywhere()]));
    }
    mesh.dispose();
  }
}
