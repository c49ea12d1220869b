// The maps and planners of the saved files in test/fixtures/. Those files are never made again: a release must open them.
// `node test/support/saves.js` writes the ones that are missing.

import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as wayfast from 'wayfast';
import { GraphModel } from '../oracles/graph-model.js';
import { GridModel } from '../oracles/grid-model.js';
import { MESH_SAVES } from './mesh-saves.js';

/** The checksum as docs/indexes.md describes it. */
export function reseal(words) {
  const hash = words.subarray(3).reduce((sum, word) => {
    const mixed = Math.imul(sum ^ word, 0x9e3779b1);
    return mixed ^ (mixed >>> 15);
  }, 0);
  return new Uint8Array(words.fill(hash, 2, 3).buffer);
}

const ROWS = [
  '......#.........',
  '.~~...#..##.....',
  '.~~......##..#..',
  '......#......#..',
  '###.####.#####.#',
  '....#......#....',
  '.#..#..~~..#.##.',
  '.#.....~~....#..',
  '....#......#.#.#',
  '....#..#...#..#.',
];
const EDGES = Array.from({ length: 40 }, (_, index) => [index % 17, (index * index + 3) % 17, (index * 7) % 5]);

function cells(Class, options) {
  return () => ({ map: Class.fromRows(ROWS, options), model: new GridModel(ROWS, options) });
}

const MAPS = {
  grid: cells(wayfast.Grid, {}),
  four: cells(wayfast.Grid, { diagonals: 'never' }),
  weighted: cells(wayfast.Grid, { costs: { '.': 1, '~': 2.5 } }),
  hex: cells(wayfast.HexGrid, { layout: 'odd-r' }),
  graph: () => {
    const options = { vertexCount: 17, directed: true };
    return { map: wayfast.Graph.fromEdges(EDGES, options), model: new GraphModel(EDGES, options) };
  },
};

function saves(name, maps, algorithm = wayfast[name](), bound = 1) {
  return maps.map((map) => ({
    name: `${name}-${map}`,
    file: new URL(`../fixtures/${name}-${map}.bin`, import.meta.url),
    make: MAPS[map],
    algorithm,
    bound,
  }));
}

const guided = (name, maps, options) => saves(name, maps, wayfast.aStar({ heuristic: wayfast[name](options) }));
const clustered = (name, maps, options) => saves(name, maps, wayfast[name](options), Infinity);

export const SAVES = [
  ...guided('alt', ['grid', 'weighted', 'graph'], { landmarks: 4 }),
  ...guided('altBest', ['grid'], { landmarks: 4 }),
  ...guided('compressedDifferential', ['grid'], { landmarks: 8 }),
  ...guided('canonical', ['graph']),
  ...['deadEnd', 'gateway', 'portal'].flatMap((name) => guided(name, ['grid'])),
  ...['jpsPlus', 'rsr', 'blockAStar'].flatMap((name) => saves(name, ['grid'])),
  ...saves('cpd', ['grid', 'four', 'weighted', 'hex', 'graph']),
  ...saves('subgoalHierarchy', ['grid', 'four']),
  ...['contractionHierarchy', 'hubLabels'].flatMap((name) => saves(name, ['graph', 'grid', 'weighted', 'hex'])),
  ...clustered('hpaStar', ['grid', 'weighted', 'hex'], { clusterSize: 2, levels: 2 }),
  ...['dhpaStar', 'sectorRegions', 'hierarchicalCpd', 'haaStar', 'shpaStar'].flatMap((name) =>
    clustered(name, ['weighted'], { clusterSize: 4 }),
  ),
  ...clustered('praStar', ['graph']),
  ...['knnLrtaStar', 'hcdps'].flatMap((name) => clustered(name, ['weighted'])),
];

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { file, make, algorithm } of [...SAVES, ...MESH_SAVES]) {
    if (!existsSync(file)) writeFileSync(file, make().map.createPlanner({ algorithm }).save());
  }
}
