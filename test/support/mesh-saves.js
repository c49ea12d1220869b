// The mesh of the saved indexes in test/fixtures/. `node test/support/saves.js` writes the files that are missing.

import { contractionHierarchy, hubLabels, NavMesh } from 'wayfast';
import { at, box } from './planes.js';

export const OUTLINE = box(0, 0, 20, 20);
export const OBSTACLES = [
  box(9, -1, 10, 14),
  box(2, 3, 5, 5),
  box(13, 12, 18, 13),
  [at(3, 9), at(7, 8), at(5, 11), at(6, 16)],
  [at(12, 3), at(17, 5), at(14, 8)],
];
export const LINKS = [
  { from: at(8, 2), to: at(11, 2), cost: 3, oneWay: true },
  { from: at(1, 18), to: at(19, 1), cost: 6, oneWay: false },
];

function makeMesh() {
  const map = NavMesh.fromOutline({ outline: OUTLINE, obstacles: OBSTACLES });
  for (const { from, to, ...options } of LINKS) map.addLink(from, to, options);
  return { map };
}

export const MESH_SAVES = [contractionHierarchy(), hubLabels()].map((algorithm) => ({
  name: algorithm.name,
  file: new URL(`../fixtures/${algorithm.name}-mesh.bin`, import.meta.url),
  make: makeMesh,
  algorithm,
}));
