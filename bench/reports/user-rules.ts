// Searches that call the game's own code, beside what a game would otherwise use.

import createGraph from 'ngraph.graph';
import { aStar } from 'ngraph.path';
import { findReachable, HexGrid, type Point, searchStates } from 'wayfast';
import { below, seededRandom } from '../../bindings/random.ts';
import { figure, table } from '../report.ts';
import { generateRoads, lengthBetween } from '../roads.ts';
import { timeInTurns } from '../turns.ts';
import { HexDijkstra } from '../twins/hex-dijkstra.ts';

const SIDE = 64;
const RANGES = 50;

/** A range with terrain, elevation, zones of control and other units, and the path to its last cell. */
export function reportRanges(): string {
  const random = seededRandom(1);
  const cells = Uint8Array.from({ length: SIDE * SIDE }, () => [1, 1, 1, 1, 1, 1, 2, 2, 3, 0][below(random, 10)]);
  const heights = cells.map((_, cell) => Math.round(2 + Math.sin((cell % SIDE) / 3) + Math.cos(cell / SIDE / 4)));
  const board = HexGrid.fromCells({ width: SIDE, height: SIDE, cells, layout: 'odd-r', costs: { 1: 1, 2: 2, 3: 3 } });
  const anywhere = (): Point => ({ x: 12 + below(random, SIDE - 24), y: 12 + below(random, SIDE - 24) });
  const indexOf = ({ x, y }: Point): number => y * SIDE + x;
  const others = Array.from({ length: 20 }, anywhere);
  const [occupied, controlled] = [new Uint8Array(cells.length), new Uint8Array(cells.length)];
  for (const unit of others) occupied[indexOf(unit)] = 1;
  for (const cell of others.slice(0, 10).flatMap((enemy) => board.adjacent(enemy))) controlled[indexOf(cell)] = 1;
  const starts = Array.from({ length: 2 * RANGES }, anywhere)
    .filter((at) => board.isWalkable(at) && !occupied[indexOf(at)] && !controlled[indexOf(at)])
    .slice(0, RANGES);
  const rule = (from: number, to: number, cost: number): number => {
    const climb = heights[to] - heights[from];
    return controlled[from] || climb > 1 ? Infinity : cost + Math.max(climb, 0);
  };
  const stepCost = (from: Point, to: Point, cost: number): number => rule(indexOf(from), indexOf(to), cost);
  const maxCost = 12;
  const own = new HexDijkstra(SIDE, SIDE, cells, occupied, rule);
  const ours = (from: Point): [number, number] => {
    const range = findReachable(board, from, { maxCost, avoid: others, stepCost });
    return [range.points.length, range.pathTo(range.points[range.points.length - 1]).cost];
  };
  const theirs = (from: Point): [number, number] => {
    const { points } = own.findRange(from, maxCost);
    return [points.length, own.pathTo(points[points.length - 1]).cost];
  };
  if (String(starts.map(ours)) !== String(starts.map(theirs))) throw new Error('The ranges differ');
  const [wasm, script] = timeInTurns([() => starts.forEach(ours), () => starts.forEach(theirs)], starts.length);
  const size = starts.reduce((sum, from) => sum + ours(from)[0], 0) / starts.length;
  return table([
    ['Hex range', 'Cells', '`findReachable`, µs', 'Dijkstra in JavaScript, µs', 'Ratio'],
    ['With zones of control, elevation and 20 units', ...[size, wasm, script, wasm / script].map(figure)],
  ]);
}

export function reportStates(): string {
  const random = seededRandom(1);
  const { edges, positions } = generateRoads(100);
  const graph = createGraph();
  const successors = positions.map((): [number, number][] => []);
  for (const [vertex, position] of positions.entries()) graph.addNode(vertex, position);
  for (const [from, to, cost] of edges) {
    graph.addLink(from, to, cost);
    successors[from].push([to, cost]);
    successors[to].push([from, cost]);
  }
  const rate = Math.min(...edges.map(([from, to, cost]) => cost / lengthBetween(positions[from], positions[to])));
  const finder = aStar(graph, {
    distance: (_from, _to, link) => link.data,
    heuristic: (from, to) => rate * lengthBetween(from.data, to.data),
  });
  const trips = Array.from({ length: 40 }, () => [below(random, positions.length), below(random, positions.length)]);
  const ours = ([start, goal]: number[]): number[] =>
    searchStates({
      start,
      successors: (vertex) => successors[vertex],
      isGoal: (vertex) => vertex === goal,
      heuristic: (vertex) => rate * lengthBetween(positions[vertex], positions[goal]),
    }).points;
  const theirs = ([start, goal]: number[]): unknown[] => finder.find(start, goal);
  if (trips.some((trip) => ours(trip).length !== theirs(trip).length)) throw new Error('The paths differ');
  const [own, peer] = timeInTurns([() => trips.forEach(ours), () => trips.forEach(theirs)], trips.length);
  return table([
    ['Road graph', '`searchStates`, µs', "ngraph.path's A*, µs", 'Times as fast'],
    ['10,000 vertices', ...[own, peer, peer / own].map(figure)],
  ]);
}
