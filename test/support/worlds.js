// Random maps and edits for property tests, each map with the oracle's model of it.

import fc from 'fast-check';
import { Graph, Grid, HexGrid } from 'wayfast';
import { generators } from '../../build/generators/maps.js';
import { below, seededRandom } from '../../build/random.js';
import { GraphModel } from '../oracles/graph-model.js';
import { GridModel } from '../oracles/grid-model.js';
import { runsOf } from './seeds.js';

const RULES = ['never', 'no-corner-cutting', 'one-corner', 'always'];
const WALKABLE = ['.', '=', 'f', '~'];

/** FUZZ_RAW reports a failure without shrinking it. */
export function check(property, runs) {
  fc.assert(property, {
    seed: Number(process.env.FUZZ_SEED ?? 1),
    endOnFailure: Boolean(process.env.FUZZ_RAW),
    numRuns: runsOf(runs),
  });
}

/** A place on any map, which `pointAt` resolves. */
export const place = fc.noBias(fc.nat(1e6));

export function pointAt(model, chosen) {
  return model.pointOf(chosen % model.nodeCount);
}

const tableOf = (costs) => Object.fromEntries(WALKABLE.map((terrain, index) => [terrain, costs[index % costs.length]]));
const cost = fc.oneof(
  fc.constantFrom(1, 2, 0.1, 0.5, 3, 100, 1e-3, 1e6),
  fc.integer({ min: 10, max: 20_000 }).map((thousandths) => thousandths / 1000),
);
export const uniformCosts = cost.map((only) => tableOf([only]));
const anyCosts = fc.oneof(uniformCosts, fc.array(cost, { minLength: 4, maxLength: 4 }).map(tableOf));

export const smallSide = fc.noBias(fc.integer({ min: 1, max: 14 }));
/** Some sides pass 64 cells, the width of a scan. */
const anySide = fc.oneof({ weight: 5, arbitrary: smallSide }, fc.integer({ min: 17, max: 140 }));

const terrainEdit = fc.record({
  at: place,
  width: fc.constantFrom(1, 1, 1, 2, 5, 200),
  height: fc.constantFrom(1, 1, 1, 2, 5, 200),
  terrain: fc.constantFrom('#', '#', '#', '.', ...WALKABLE),
});
const nudge = fc.constantFrom(-1, 0, 1);
const stepEdit = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({
      at: place,
      dx: nudge,
      dy: nudge,
      bothWays: fc.boolean(),
      cost: fc.constantFrom(Infinity, Infinity, Infinity, undefined, 0.25, 7),
    }),
  },
  fc.record({ at: place, to: place, bothWays: fc.boolean(), cost: fc.constantFrom(0, 0.5, 4, undefined, Infinity) }),
  fc.record({ at: place, extra: fc.constantFrom(0, 0.3, 5) }),
  // It undoes an earlier edit of a step.
  fc.record({ undo: place }),
);
const edgeEdit = fc.oneof(
  fc.record({ at: place, to: place, cost: fc.oneof(cost, fc.constantFrom(0, undefined, Infinity)) }),
  fc.record({ undo: place }),
);

function cellRecipes(shape, costs, sides) {
  return fc.record({
    kind: fc.constantFrom('scattered', 'scattered', 'weighted', ...Object.keys(generators)),
    width: sides,
    height: sides,
    seed: fc.nat(1e6),
    scale: fc.integer({ min: 1, max: 9 }),
    density: fc.constantFrom(0, 0.01, 0.05, 0.15, 0.3, 0.42),
    costs,
    origin: fc.record({ x: fc.constantFrom(0, 0, -7, 1000), y: fc.constantFrom(0, 0, 3, -1000) }),
    ...shape,
  });
}

export function gridRecipes(costs = anyCosts, sides = anySide, more = {}) {
  return cellRecipes({ diagonals: fc.constantFrom(...RULES), ...more }, costs, sides);
}

const otherCosts = fc.oneof(fc.constant(undefined), anyCosts, fc.constant({ '.': 1, '#': 2 }));
const unit = fc.option(fc.record({ size: fc.constantFrom(1, 2, 2, 3), costs: otherCosts }), {
  nil: undefined,
  freq: 2,
});
const setUp = fc.array(stepEdit, { maxLength: 60, size: 'max' });
const layout = fc.constantFrom('odd-r', 'even-r', 'odd-q', 'even-q');
const graphRecipes = (hasPositions) =>
  fc.record({
    vertexCount: fc.noBias(fc.integer({ min: 1, max: 40 })),
    degree: fc.constantFrom(0.7, 1.5, 3),
    seed: fc.nat(1e6),
    directed: fc.boolean(),
    hasPositions: fc.constant(hasPositions),
    followsDistance: fc.boolean(),
  });

/** The kinds of map on which everything is tried. */
export const WORLDS = [
  { world: 'uniform grids', kind: 'grid', recipes: gridRecipes(uniformCosts), edit: terrainEdit },
  { world: 'grids with terrain costs', kind: 'grid', recipes: gridRecipes(), edit: terrainEdit },
  {
    world: 'grids with units',
    kind: 'grid',
    recipes: gridRecipes(uniformCosts, smallSide, { unit }),
    edit: terrainEdit,
  },
  {
    world: 'grids with units and directed costs',
    kind: 'grid',
    recipes: gridRecipes(anyCosts, smallSide, { unit, setUp }),
    edit: fc.oneof(terrainEdit, stepEdit),
  },
  { world: 'hexes', kind: 'hex', recipes: cellRecipes({ layout }, anyCosts, smallSide), edit: terrainEdit },
  {
    world: 'hexes with directed costs',
    kind: 'hex',
    recipes: cellRecipes({ layout, setUp, unit: fc.record({ costs: otherCosts }) }, anyCosts, smallSide),
    edit: fc.oneof(terrainEdit, stepEdit),
  },
  { world: 'graphs', kind: 'graph', recipes: graphRecipes(true), edit: edgeEdit },
  {
    world: 'graphs without positions',
    kind: 'graph',
    lacksPositions: true,
    recipes: graphRecipes(false),
    edit: edgeEdit,
  },
];

function makeGraph({ vertexCount, degree, seed, directed, hasPositions, followsDistance }) {
  const random = seededRandom(seed);
  const positions = Array.from({ length: vertexCount }, () => ({ x: below(random, 12) / 2, y: below(random, 12) - 6 }));
  const edges = Array.from({ length: Math.round(degree * vertexCount) }, () => {
    const ends = [below(random, vertexCount), below(random, vertexCount)];
    const [from, to] = ends.map((vertex) => positions[vertex]);
    return [
      ...ends,
      followsDistance ? Math.hypot(from.x - to.x, from.y - to.y) * (2 + below(random, 2)) : below(random, 9),
    ];
  });
  const options = { vertexCount, directed, positions: hasPositions ? positions : undefined };
  return { map: Graph.fromEdges(edges, options), model: new GraphModel(edges, options) };
}

function makeCells(recipe) {
  const { rows } = generators[recipe.kind](recipe);
  const { costs, origin, layout, diagonals } = recipe;
  const options = { costs, origin, ...(layout ? { layout } : { diagonals }) };
  return { map: (layout ? HexGrid : Grid).fromRows(rows, options), model: new GridModel(rows, options) };
}

/** `model` is the map as `unit` finds it. */
export function makeWorld(given, largestSide = Infinity) {
  const recipe = { ...given, width: Math.min(given.width, largestSide), height: Math.min(given.height, largestSide) };
  const { map, model } = recipe.vertexCount ? makeGraph(recipe) : makeCells(recipe);
  const world = { map, model: model.seenBy(recipe.unit), unit: recipe.unit, editedSteps: [] };
  for (const edit of recipe.setUp ?? []) applyEdit(world, edit);
  return world;
}

export function applyEdit({ map, model, editedSteps }, edit) {
  const onBoth = (method, ...given) => {
    for (const target of [map, model]) target[method](...given);
  };
  const at = pointAt(model, edit.at ?? 0);
  if ('terrain' in edit) {
    const width = Math.min(edit.width, model.origin.x + model.width - at.x);
    const height = Math.min(edit.height, model.origin.y + model.height - at.y);
    if (width * height === 1) onBoth('set', at, edit.terrain);
    else onBoth('fill', { ...at, width, height }, edit.terrain);
  } else if ('extra' in edit) {
    onBoth('setExtraCost', at, edit.extra);
  } else if ('undo' in edit) {
    if (editedSteps.length) onBoth('setEdge', ...editedSteps.splice(edit.undo % editedSteps.length, 1)[0], undefined);
  } else {
    const to = 'to' in edit ? pointAt(model, edit.to) : { x: at.x + edit.dx, y: at.y + edit.dy };
    if (model.nodeOf(to) < 0 || model.nodeOf(to) === model.nodeOf(at)) return;
    for (const ends of [[at, to], ...(edit.bothWays ? [[to, at]] : [])]) {
      onBoth('setEdge', ...ends, edit.cost);
      editedSteps.push(ends);
    }
  }
}
