// Seeded maps with agents on them, each with the oracle's model.

import { Graph, Grid, HexGrid } from 'wayfast';
import { GraphModel } from '../oracles/graph-model.js';
import { GridModel } from '../oracles/grid-model.js';
import { dice } from './planes.js';
import { seedsFor } from './seeds.js';

const SHAPES = [
  { diagonals: 'never' },
  { diagonals: 'never' },
  { diagonals: 'no-corner-cutting' },
  { diagonals: 'always' },
  { layout: 'odd-r' },
];

/** Calls `check` with dice for each of some seeds, and names the one that fails. */
export function forSeeds(count, check, least) {
  for (const seed of seedsFor(count, least)) {
    const roll = dice(seed);
    try {
      check(Object.assign((count) => Math.floor(roll() * count), { seed }));
    } catch (error) {
      error.message = `Seed ${seed}: ${error.message}`;
      throw error;
    }
  }
}

export function shuffled(pick, items) {
  return items
    .map((item) => [pick(2 ** 30), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

export function cellWorld(rows, shape = SHAPES[0]) {
  return { map: (shape.layout ? HexGrid : Grid).fromRows(rows, shape), model: new GridModel(rows, shape) };
}

export function randomCells(pick, width, height, percent) {
  const rows = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => (pick(100) < percent ? '#' : '.')).join(''),
  );
  return cellWorld(rows, SHAPES[pick(SHAPES.length)]);
}

/** A tree, in which a vertex hangs from one of the `reach` before it, and some more edges. */
export function randomGraph(pick, vertexCount, { reach = vertexCount, extra = 0, directed = false } = {}) {
  const edges = Array.from({ length: vertexCount - 1 }, (_, index) => [
    index + 1,
    index - pick(Math.min(index + 1, reach)),
    1 + pick(3),
  ]);
  for (let count = 0; count < extra; count++) edges.push([pick(vertexCount), pick(vertexCount), 1]);
  const options = { vertexCount, directed };
  return { map: Graph.fromEdges(edges, options), model: new GraphModel(edges, options) };
}

export function openNodes(model) {
  return Array.from({ length: model.nodeCount }, (_, node) => node).filter((node) => model.canStand(node));
}

export function agentsOn(pick, model, count) {
  const [starts, goals] = [0, 1].map(() => shuffled(pick, openNodes(model)).slice(0, count));
  return starts.map((start, agent) => ({ from: model.pointOf(start), to: model.pointOf(goals[agent]) }));
}

/** Agents whose goals are where random single steps have taken them, so that there is a plan. */
export function scrambled(pick, model, count, steps) {
  const starts = shuffled(pick, openNodes(model)).slice(0, count);
  const places = [...starts];
  for (let step = 0; step < steps && places.length; step++) {
    const agent = pick(places.length);
    const free = model.stepsFrom(places[agent]).filter(([next]) => !places.includes(next));
    if (free.length) [places[agent]] = free[pick(free.length)];
  }
  return starts.map((start, agent) => ({ from: model.pointOf(start), to: model.pointOf(places[agent]) }));
}
