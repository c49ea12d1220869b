// `Graph` compared with ngraph.path on a road-like graph: junctions on a jittered lattice, with some streets missing
// and a few fast roads. A second table has the contracted indexes on the same graph.

import createGraph from 'ngraph.graph';
import { aStar, nba } from 'ngraph.path';
import { Bench } from 'tinybench';
import { contractionHierarchy, Graph, hubLabels } from 'wayfast';
import { below, seededRandom } from '../../bindings/random.ts';
import { costAlong, costsFrom } from '../../test/oracles/dijkstra.js';
import { figure, table } from '../report.ts';
import { type Edge, FAST_RATE, generateRoads, lengthBetween } from '../roads.ts';

const ROUNDS = 5;
const INDEX_QUERIES = 2000;
const MATRIX_SIDE = 200;

export function reportRoads(side: number, queries: number): string {
  const { edges, positions } = generateRoads(side);
  const ours = Graph.fromEdges(edges, { positions });
  const theirs = createGraph();
  const steps: [number, number][][] = positions.map(() => []);
  for (const [vertex, position] of positions.entries()) theirs.addNode(vertex, position);
  for (const [from, to, cost] of edges) {
    theirs.addLink(from, to, cost);
    steps[from].push([to, cost]);
    steps[to].push([from, cost]);
  }
  const model = {
    nodeCount: steps.length,
    canStand: () => true,
    nodeOf: Number,
    stepsFrom: (node: number) => steps[node],
  };

  const random = seededRandom(2);
  const requests: [number, number, number][] = [];
  while (requests.length < queries) {
    const [from, to] = [below(random, steps.length), below(random, steps.length)];
    if (ours.connected(from, to)) requests.push([from, to, costsFrom(model, from, to)[to]]);
  }

  const options = {
    distance: (_a, _b, link) => link.data,
    heuristic: (a, b) => FAST_RATE * lengthBetween(a.data, b.data),
  };
  const peer = (finder) => (from: number, to: number) => finder.find(from, to).map((node) => node.id);
  const contenders: [string, (from: number, to: number) => number[]][] = [
    ['graph.findPath', (from, to) => ours.findPath(from, to).points],
    ['ngraph.path aStar', peer(aStar(theirs, options))],
    ['ngraph.path nba', peer(nba(theirs, options))],
  ];
  for (const [, find] of contenders) for (const [from, to] of requests.slice(0, 5)) find(from, to);
  const totals = contenders.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    const share = requests.filter((_, index) => index % ROUNDS === round);
    contenders.forEach(([name, find], slot) => {
      let paths: number[][] = [];
      globalThis.gc?.();
      const bench = new Bench({ warmup: false, time: 0, iterations: 1, throws: true });
      const pass = (): void => {
        paths = share.map(([from, to]) => find(from, to));
      };
      totals[slot] += bench.add(name, pass, { async: false }).runSync()[0].result.latency.mean;
      if (!paths.every((path, index) => Math.abs(costAlong(model, path) - share[index][2]) < 1e-6))
        throw new Error(`${name} is wrong`);
    });
  }
  const searches = table([
    [`${positions.length} vertices, ${edges.length} edges`, 'ms a query', 'time / graph.findPath'],
    ...contenders.map(([name], slot) => [name, figure(totals[slot] / queries), figure(totals[slot] / totals[0])]),
  ]);
  return `${searches}\n\n${reportIndexes(ours, steps.length, requests)}`;
}

/** The least time of some runs, in milliseconds. */
function leastTime(runs: number, action: () => unknown): number {
  let least = Infinity;
  for (let run = 0; run < runs; run++) {
    const began = performance.now();
    action();
    least = Math.min(least, performance.now() - began);
  }
  return least;
}

/** `known` holds queries with their least costs, against which each index is checked. */
function reportIndexes(graph: Graph, vertexCount: number, known: Edge[]): string {
  const random = seededRandom(3);
  const pairs: [number, number][] = [];
  while (pairs.length < INDEX_QUERIES) {
    const [from, to] = [below(random, vertexCount), below(random, vertexCount)];
    if (graph.connected(from, to)) pairs.push([from, to]);
  }
  const [starts, goals] = [0, 1].map((end) => pairs.slice(0, MATRIX_SIDE).map((pair) => pair[end]));
  const rows = [contractionHierarchy(), hubLabels()].map((algorithm) => {
    const began = performance.now();
    const planner = graph.createPlanner({ algorithm });
    const build = performance.now() - began;
    if (!known.every(([from, to, cost]) => Math.abs(planner.findCost(from, to) - cost) < 1e-6))
      throw new Error(`${algorithm.name} is wrong`);
    const saved = planner.save();
    const load = leastTime(2, () => graph.createPlanner({ algorithm, saved }).dispose());
    const [cost, path] = (['findCost', 'findPath'] as const).map(
      (method) => (1000 * leastTime(ROUNDS, () => pairs.map(([from, to]) => planner[method](from, to)))) / pairs.length,
    );
    const matrix = leastTime(ROUNDS, () => planner.findCosts(starts, goals));
    const singles = leastTime(1, () => starts.map((from) => goals.map((to) => planner.findCost(from, to))));
    const figures = [build, load, planner.bytes / 2 ** 20, cost, path, matrix, singles / matrix];
    planner.dispose();
    return [algorithm.name, ...figures.map((value) => figure(value))];
  });
  const matrixHeads = [`${MATRIX_SIDE} x ${MATRIX_SIDE} findCosts, ms`, 'times the single calls'];
  return table([['Index', 'build, ms', 'load, ms', 'MiB', 'findCost, µs', 'findPath, µs', ...matrixHeads], ...rows]);
}
