// Random polygons on a small lattice, which have spikes, repeated points, crossings and sides that overlap.

import { NavMesh } from 'wayfast';
import { areaOf, isInside, PlaneModel } from '../oracles/plane-model.js';
import { at, box, dice } from './planes.js';

const SAMPLES = 12;

/** `spacing` and `shift` place the lattice, so that some polygons line up exactly and others only up to rounding. */
export function latticePolygon(seed) {
  const roll = dice(seed);
  const pick = (choices) => choices[Math.floor(roll() * choices.length)];
  const [side, spacing, shift] = [pick([2, 3, 4, 8]), pick([1, 24, 10, 0.1, 1 / 3]), pick([0, 0, 0, 1000.7])];
  const place = (x, y) => at(shift + x * spacing, shift + y * spacing);
  const node = () => Math.floor(roll() * (side + 1));
  const polygon = Array.from({ length: 3 + roll() * 7 }, () => place(node(), node()));
  if (roll() < 0.2) polygon.push(pick(polygon));
  const room = box(-2, -2, side + 2, side + 2).map(({ x, y }) => place(x, y));
  const samples = Array.from({ length: SAMPLES }, () => place(roll() * (side + 1) - 0.5, roll() * (side + 1) - 0.5));
  const model = new PlaneModel({ outline: room, obstacles: [polygon] });
  const isClear = (point) => model.clearance(point) > 1e-3 * spacing;
  return { polygon, room, spacing, model, samples: samples.filter(isClear) };
}

const totalArea = (mesh) => mesh.getPolygons().reduce((sum, { points }) => sum + areaOf(points), 0);

/** Returns what is wrong with the polygon of this seed as an outline or as an obstacle, or undefined. */
export function faultOfPolygon(seed) {
  const { polygon, room, spacing, samples } = latticePolygon(seed);
  const expected = samples.map((point) => isInside(point, polygon));
  const blocked = NavMesh.fromOutline({ outline: room, obstacles: seed % 2 ? [polygon] : [] });
  if (seed % 2 === 0) blocked.addObstacle(polygon);
  let outlined;
  try {
    outlined = NavMesh.fromOutline({ outline: polygon });
  } catch (error) {
    if (!/must enclose some area/.test(error.message)) throw error;
  }
  const isWrong = (point, index) =>
    blocked.isWalkable(point) === expected[index] || (outlined?.isWalkable(point) ?? false) !== expected[index];
  const wrong = samples.find(isWrong);
  const missing = areaOf(room) - totalArea(blocked) - (outlined ? totalArea(outlined) : 0);
  blocked.dispose();
  outlined?.dispose();
  if (wrong) return `Seed ${seed}: ${JSON.stringify(wrong)} is on the wrong side of ${JSON.stringify(polygon)}`;
  if (Math.abs(missing) > 1e-6 * spacing ** 2) return `Seed ${seed}: the inside and the outside miss ${missing}`;
}

/** The same for a round unit, which must fit just where it is clear of what the polygon covers. */
export function faultOfRoundedPolygon(seed) {
  const { polygon, room, spacing, samples } = latticePolygon(seed);
  const radius = [0.5, 0.25, 1, 0.37, Math.SQRT1_2][seed % 5] * spacing;
  const mesh = NavMesh.fromOutline({ outline: room, obstacles: seed % 2 ? [polygon] : [] });
  if (seed % 2 === 0) mesh.addObstacle(polygon);
  const pieces = mesh.getPolygons({ unit: { radius } }).map(({ points }) => points);
  const fits = (point, share) => mesh.isWalkable(point, { unit: { radius: share * radius } });
  const wrong = samples.find((point) =>
    pieces.some((piece) => isInside(point, piece)) ? !fits(point, 0.9999) : fits(point, 1.01),
  );
  mesh.dispose();
  if (wrong) return `Seed ${seed}: the mesh for radius ${radius} is wrong at ${JSON.stringify(wrong)}`;
}
