// The index, and not its fallback, gives the answers: after a build, a load, a repair and a refresh. The planner must never turn
// to its fallback, and the number of nodes that it expands must show that the core has not run plain search either.

import { describe, expect, test } from 'vitest';
import {
  aStar,
  contractionHierarchy,
  Graph,
  Grid,
  HexGrid,
  hpaStar,
  hubLabels,
  NavMesh,
  polyanya,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { generators } from '../../build/generators/maps.js';
import { at } from '../support/expect.js';
import { box } from '../support/planes.js';
import { ALGORITHMS, ALL_ALGORITHMS } from './algorithms.js';
import { hasIndex, watchFallback } from './fallbacks.js';

// A maze misleads plain search. Its queries are long, since a hierarchy leaves nearby goals to A*.
const SIDE = 64;
const { rows: MAZE } = generators.mazes({ width: SIDE, height: SIDE, seed: 1, scale: 4 });
const CELLS = MAZE.flatMap((row, y) => [...row].map((terrain, x) => ({ x, y, isOpen: terrain === '.' })));
const QUERIES = [1, 16, 31, 46, 61].flatMap((offset) => [
  [at(1, offset), at(61, 62 - offset)],
  [at(offset, 61), at(62 - offset, 1)],
]);
/** Cells to block, which leave every corridor open. */
const PILLARS = [12, 32, 52].flatMap((x) => [12, 32, 52].map((y) => at(x, y)));

function cellScene(map) {
  return { map, queries: QUERIES, block: (cell) => map.set(cell, '#') };
}

function graphScene() {
  const open = CELLS.filter(({ isOpen }) => isOpen);
  const vertices = new Map(open.map(({ x, y }, vertex) => [`${x},${y}`, vertex]));
  const vertexAt = ({ x, y }) => vertices.get(`${x},${y}`);
  const edgesOf = ({ x, y }) =>
    [at(x + 1, y), at(x, y + 1)].map((next) => [vertexAt(at(x, y)), vertexAt(next), 1]).filter(([, to]) => to >= 0);
  const map = Graph.fromEdges(open.flatMap(edgesOf), { positions: open.map(({ x, y }) => at(x, y)) });
  const block = (cell) => {
    for (const [from, to] of edgesOf(cell)) map.setEdge(from, to, undefined);
  };
  return { map, queries: QUERIES.map((ends) => ends.map(vertexAt)), block };
}

function meshScene() {
  const squareOf = ({ x, y }) => box(x, y, x + 1, y + 1);
  const obstacles = CELLS.filter(({ isOpen }) => !isOpen).map(squareOf);
  const map = NavMesh.fromOutline({ outline: box(0, 0, SIDE, SIDE), obstacles });
  return { map, queries: QUERIES, block: (cell) => map.addObstacle(squareOf(cell)) };
}

const SCENES = {
  grid: () => cellScene(Grid.fromRows(MAZE)),
  hex: () => cellScene(HexGrid.fromRows(MAZE, { layout: 'odd-r' })),
  graph: graphScene,
  mesh: meshScene,
};

const MESH_INDEXES = [
  traStar(),
  visibilityGraph(),
  contractionHierarchy(),
  hubLabels(),
  hpaStar({ clusterSize: 3 }),
].map((algorithm) => ({
  name: algorithm.name,
  algorithm,
  kinds: ['mesh'],
  outdates: algorithm.name !== 'hpaStar',
  whenStale: polyanya(),
}));

describe.each([...ALGORITHMS.filter((row) => row.isIndexed), ...MESH_INDEXES])('$name', (row) => {
  test.each(row.kinds)('answers from its index on a %s after a build, a load and edits', (kind) => {
    const { map, queries, block } = SCENES[kind]();
    const plain = map.createPlanner({ algorithm: row.whenStale || aStar() });
    const expandedBy = (planner) => {
      const paths = queries.map(([from, to]) => planner.findPath(from, to));
      expect(paths.filter(({ status }) => status !== 'complete')).toEqual([]);
      return paths.reduce((sum, { expanded }) => sum + expanded, 0);
    };
    const expectIndexUsed = (planner, when) => {
      const { result: expanded, usedFallback } = watchFallback(planner, () => expandedBy(planner));
      expect(usedFallback, `whether it used its fallback ${when}`).toBe(false);
      // Hierarchies also count the nodes of refining and smoothing, so on a map this small they may expand more than A*.
      // JPS+ makes nearly the same jumps as JPS, only faster.
      if (kind === 'mesh' || row.bound() > 1 || row.name === 'jpsPlus')
        expect(expanded, when).not.toBe(expandedBy(plain));
      else expect(expanded, when).toBeLessThan(0.9 * expandedBy(plain));
    };
    const reload = (planner) => map.createPlanner({ algorithm: row.algorithm, saved: planner.save() });

    const built = map.createPlanner({ algorithm: row.algorithm });
    const loaded = reload(built);
    expectIndexUsed(built, 'after the build');
    expectIndexUsed(loaded, 'after the load');
    for (const cell of PILLARS) block(cell);
    for (const planner of [built, loaded]) {
      if (row.outdates && !row.remembers) {
        expect(watchFallback(planner, () => expandedBy(planner)).usedFallback, 'while stale').toBe(true);
        planner.refresh();
      }
      expectIndexUsed(planner, 'after the edits');
    }
    expectIndexUsed(reload(built), 'after the edits and a load');
    map.dispose();
  });
});

test('the rows say which algorithms have an index', () => {
  const grid = Grid.fromRows(['..', '..']);
  const wrong = ALL_ALGORITHMS.filter(
    ({ algorithm, isIndexed }) => hasIndex(grid.createPlanner({ algorithm })) !== Boolean(isIndexed),
  );
  expect(wrong.map(({ name }) => name)).toEqual([]);
});
