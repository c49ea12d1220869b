// A row for each algorithm. Joining the contract suite, the cases and the scenario tests takes no more than that.
//   kinds     the kinds of map that it serves
//   needs     what else it needs of a map: keys of NEEDS
//   searches  'an index', 'walks' or 'nothing', if not the map's own nodes
//   isIndexed  it has an index, which must answer every simple query while the planner is not stale
//   outdates  edits may leave it stale until a refresh
//   bound     how many times the least cost a path may cost, given the model
//   finds     'fewest steps', 'fewest turns' or 'any angle', where that is part of its guarantee
//   meanExcess  by how much its paths may pass the least cost on a game map, on average
//   remembers  its index outlives edits, so until a refresh its paths may differ from those of a new planner
//   whenStale  the algorithm that answers while it is stale, if that is not aStar(); or false if none is the same
//   takesStepCost  it calls a query's stepCost, and does not refuse it
//   isAnytime  with maxWork it gives its best path so far. These are slow, and get fewer runs
//   isForLargeMaps  only the scenario tests use it
//   isSlow    the scenario tests give it a fifth of their sample
//   longest   and no row longer than this
//   largestSide  the property tests give it no larger a map
//   only      the only benchmark maps on which it is built quickly enough

import * as wayfast from 'wayfast';

const { aStar, euclidean, manhattan, octile } = wayfast;
const manhattanBound = (model) => (model.diagonals === 'never' ? 1 : 2 / model.diagonalCost);
const unbounded = () => Infinity;

const UNIFORM_INDEX = { kinds: ['grid'], needs: ['uniform'], isIndexed: true };
const CONTRACTED = { isIndexed: true, outdates: true };

function guided(search, heuristic, needs) {
  const algorithm = wayfast[search]({ heuristic: wayfast[heuristic]() });
  const row = {
    name: `${search}, ${heuristic}`,
    algorithm,
    isSlow: true,
    isIndexed: true,
    outdates: true,
    remembers: heuristic.startsWith('alt'),
  };
  if (search !== 'aStar') row.whenStale = wayfast[search]();
  return needs ? { ...row, kinds: ['grid'], needs } : row;
}

/** No bound holds on every map, so the property tests ask only for a legal path. The scenario tests check the mean. */
function hierarchy(name, options, more) {
  const words = Object.entries(options).map((option) => option.join(' '));
  return {
    name: [name, ...words].join(', '),
    algorithm: wayfast[name](options),
    searches: 'an index',
    isIndexed: true,
    bound: unbounded,
    meanExcess: words.length ? undefined : 0.05,
    ...more,
  };
}

const ON_CELLS = { kinds: ['grid', 'hex'] };
const PLACED = { needs: ['positions'] };
const DATABASES = { ...ON_CELLS, searches: 'nothing', outdates: true };

// Small clusters bring the whole of a hierarchy into play on the small maps of the property tests.
const HIERARCHIES = [
  hierarchy('hpaStar', {}, { ...PLACED, meanExcess: 0.01 }),
  hierarchy('hpaStar', { clusterSize: 2, levels: 3 }, { ...PLACED, only: ['arena'] }),
  hierarchy('hpaStar', { clusterSize: 5, smooth: false }, { ...PLACED, only: ['arena'] }),
  hierarchy('dhpaStar', {}, { ...PLACED, isForLargeMaps: true }),
  hierarchy('dhpaStar', { clusterSize: 3 }, { ...PLACED, only: ['arena'] }),
  hierarchy('haaStar', {}, { ...ON_CELLS, isForLargeMaps: true }),
  hierarchy('haaStar', { clusterSize: 3 }, { ...ON_CELLS, only: ['arena'] }),
  hierarchy('sectorRegions', {}, { ...ON_CELLS, isForLargeMaps: true }),
  hierarchy('sectorRegions', { clusterSize: 3 }, { ...ON_CELLS, only: ['arena'] }),
  hierarchy('shpaStar', {}, { outdates: true, isForLargeMaps: true }),
  hierarchy('shpaStar', { clusterSize: 2 }, { outdates: true, only: ['arena'] }),
  hierarchy('praStar', {}),
  hierarchy('praStar', { k: 2 }, { only: ['arena'] }),
  hierarchy('hierarchicalCpd', {}, { ...DATABASES, isForLargeMaps: true, only: ['arena', 'den520d', 'brc202d'] }),
  hierarchy('hierarchicalCpd', { clusterSize: 4 }, { ...DATABASES, largestSide: 40, only: ['arena'] }),
];

const walker = (name, more) => ({
  algorithm: wayfast[name](),
  searches: 'walks',
  bound: unbounded,
  isSlow: true,
  only: ['arena'],
  ...more,
});
const WALKERS = [
  ...['knnLrtaStar', 'hcdps'].map((name) =>
    walker(name, { isIndexed: true, outdates: true, largestSide: 40, meanExcess: 0.25 }),
  ),
  ...['genetic', 'antColony', 'beeColony'].map((name) =>
    walker(name, { largestSide: 10, meanExcess: 0.1, isAnytime: true }),
  ),
];

const STEPPING = [
  undefined,
  'aStar',
  'dijkstra',
  'breadthFirst',
  'depthFirst',
  'greedyBestFirst',
  'bidirectional',
  'idaStar',
  'fringe',
  'fewestTurns',
];

export const ALL_ALGORITHMS = [
  { name: 'the default', algorithm: undefined },
  { algorithm: wayfast.dijkstra() },
  { algorithm: aStar() },
  { name: 'aStar, octile', algorithm: aStar({ heuristic: octile() }), kinds: ['grid'] },
  { name: 'aStar, euclidean', algorithm: aStar({ heuristic: euclidean() }), needs: ['positions'] },
  { name: 'aStar, manhattan', algorithm: aStar({ heuristic: manhattan() }), kinds: ['grid'], bound: manhattanBound },
  { name: 'aStar, weight 0.5', algorithm: aStar({ weight: 0.5 }), isSlow: true },
  { name: 'aStar, weight 1.5', algorithm: aStar({ weight: 1.5 }), bound: () => 1.5 },
  { algorithm: wayfast.jps(), kinds: ['grid'] },
  { algorithm: wayfast.breadthFirst(), isSlow: true, bound: unbounded, finds: 'fewest steps' },
  { algorithm: wayfast.depthFirst(), isSlow: true, bound: unbounded },
  { algorithm: wayfast.greedyBestFirst(), isSlow: true, needs: ['positions'], bound: unbounded },
  { algorithm: wayfast.bidirectional(), isSlow: true },
  { algorithm: wayfast.idaStar(), isSlow: true, longest: 200 },
  { algorithm: wayfast.fringe(), isSlow: true },
  { algorithm: wayfast.thetaStar(), kinds: ['grid'], finds: 'any angle' },
  { algorithm: wayfast.fewestTurns(), isSlow: true, kinds: ['grid', 'hex'], finds: 'fewest turns' },
  ...['alt', 'altBest', 'compressedDifferential', 'canonical'].map((name) => guided('aStar', name)),
  guided('aStar', 'deadEnd', ['uniform']),
  guided('aStar', 'gateway', ['plain steps']),
  guided('aStar', 'portal', ['plain steps']),
  guided('jps', 'alt', []),
  guided('jpsPlus', 'compressedDifferential', []),
  { algorithm: wayfast.jpsPlus(), kinds: ['grid'], isIndexed: true, whenStale: wayfast.jps() },
  { algorithm: wayfast.rsr(), ...UNIFORM_INDEX, isSlow: true, outdates: true },
  { algorithm: wayfast.blockAStar(), ...UNIFORM_INDEX, searches: 'an index', isSlow: true },
  {
    name: 'blockAStar, any angle',
    algorithm: wayfast.blockAStar({ anyAngle: true }),
    ...UNIFORM_INDEX,
    finds: 'any angle',
    whenStale: false,
    searches: 'an index',
  },
  { algorithm: wayfast.cpd(), searches: 'nothing', isIndexed: true, outdates: true, largestSide: 40, only: ['arena'] },
  {
    algorithm: wayfast.subgoalHierarchy(),
    searches: 'an index',
    kinds: ['grid'],
    needs: ['uniform', 'whole corners'],
    isIndexed: true,
    outdates: true,
  },
  { algorithm: wayfast.contractionHierarchy(), ...CONTRACTED, searches: 'an index' },
  { algorithm: wayfast.hubLabels(), ...CONTRACTED, searches: 'nothing' },
  {
    name: 'hubLabels, for the highest ranks only',
    algorithm: wayfast.hubLabels({ labelBytes: 400 }),
    ...CONTRACTED,
    searches: 'an index',
    only: ['arena'],
  },
  ...HIERARCHIES,
  ...WALKERS,
].map((row) => ({
  name: row.algorithm?.name,
  needs: [],
  kinds: ['grid', 'hex', 'graph'],
  bound: () => 1,
  whenStale: aStar(),
  takesStepCost: STEPPING.includes(row.algorithm?.name),
  ...row,
}));

export const ALGORITHMS = ALL_ALGORITHMS.filter((row) => !row.isForLargeMaps);

const NEEDS = {
  uniform: (model) => model.isUniform,
  positions: (model) => model.kind !== 'graph' || Boolean(model.positions),
  'whole corners': (model) => model.diagonals === 'never' || model.diagonals === 'no-corner-cutting',
  'plain steps': (model) => model.hasPlainSteps,
};

export function serves({ kinds, needs }, model) {
  return kinds.includes(model.kind) && needs.every((need) => NEEDS[need](model));
}
