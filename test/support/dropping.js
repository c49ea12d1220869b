import { runProgram } from './script.js';

/** Runs in the measured process. Each kind is a function that makes what lasts, and one that makes an object to drop. */
function kindsOf(wayfast, { watchSearch }) {
  const { Graph, Grid, NavMesh, aStar, alt, createDriver, createFleet, createFlowField, createNavigator } = wayfast;
  const at = (x, y) => ({ x, y });
  const pose = (x, y) => ({ x, y, heading: 0 });
  const box = (x, y, side) => [at(x, y), at(x + side, y), at(x + side, y + side), at(x, y + side)];
  const vehicle = { turningRadius: 4, length: 3, width: 1.5 };
  /** With a wall down the middle that is open only at the top, and rough ground of this cost. */
  const grid = (side, rough) => () => {
    const terrainOf = (cell) => (cell % side === side / 2 && cell > 8 * side ? 1 : 2 * Number(cell % 7 === 0));
    const cells = new Uint8Array(side * side).map((_, cell) => terrainOf(cell));
    return Grid.fromCells({ width: side, height: side, cells, costs: { 0: 1, 2: rough } });
  };
  const graph = () => Graph.fromEdges(Array.from({ length: 200_000 }, (_, vertex) => [vertex, vertex + 1, 1]));
  const mesh = (count) => () => {
    const obstacles = Array.from({ length: count ** 2 }, (_, i) => box(2 + 4 * (i % count), 2 + 4 * ~~(i / count), 1));
    return NavMesh.fromOutline({ outline: box(0, 0, 4 * count + 2), obstacles });
  };
  const across = (side) => [at(1, side - 9), at(side - 2, side - 9)];
  const fleet = (map) => {
    const made = createFleet(map);
    made.add(...across(256));
    made.tick();
  };
  const navigator = (algorithm, from, goal) => (map) => createNavigator(map, { goal, algorithm }).next(from);
  return {
    'searches on a large grid': [grid(2048, 3), (map) => map.startSearch(...across(2048)).step({ work: 50 })],
    'searches that have run for some slices': [
      grid(1024, 3),
      (map) => {
        const task = map.startSearch(...across(1024));
        for (let slice = 0; slice < 3; slice++) task.step({ work: 50 });
      },
    ],
    'searches on a graph': [graph, (map) => map.startSearch(0, 200_000).step({ work: 50 })],
    'searches on a mesh': [mesh(20), (map) => map.startSearch(at(1, 1), at(80, 77)).step({ work: 2 })],
    'small searches': [grid(16, 3), (map) => map.startSearch(...across(16)).step({ work: 2 })],
    'finished searches': [grid(16, 3), (map) => map.startSearch(at(0, 0), at(1, 1)).step({ work: 100 })],
    'watched searches': [grid(512, 3), (map) => watchSearch(map, ...across(512)).step({ work: 50 })],
    builds: [grid(256, 3), (map) => map.startPlanner({ algorithm: aStar({ heuristic: alt() }) }).step({ work: 5000 })],
    'plans for agents': [
      grid(256, 1),
      (map) => wayfast.startAgents(map, [{ from: at(1, 99), to: at(250, 99) }]).step({ work: 50 }),
    ],
    'default planners': [grid(16, 1), (map) => map.createPlanner()],
    'planners with an index': [grid(512, 1), (map) => map.createPlanner({ algorithm: wayfast.jpsPlus() })],
    'planners with a saved index': [
      graph,
      (map) => map.createPlanner({ algorithm: aStar({ heuristic: alt({ landmarks: 2 }) }) }),
    ],
    'planners with units': [grid(512, 3), (map, turn) => map.createPlanner({ unit: { costs: { 0: 1, 2: 4 + turn } } })],
    'planners with radii': [mesh(8), (map, turn) => map.createPlanner({ unit: { radius: 0.1 + turn / 1e4 } })],
    'flow fields': [grid(512, 1), (map) => createFlowField(map, { goals: [at(0, 0)] })],
    'navigators on paths': [grid(16, 1), navigator(aStar(), at(0, 0), at(2, 2))],
    'navigators that keep a search': [grid(256, 1), navigator(wayfast.dStarLite(), ...across(256))],
    fleets: [grid(256, 1), fleet],
    tactics: [grid(256, 1), (map) => wayfast.createTactics(map).pursue([at(1, 9)], at(250, 9))],
    drivers: [
      grid(256, 1),
      (map) => createDriver(map, { vehicle }).findPath(pose(10, 200), pose(200, 200), { maxWork: 100 }),
    ],
  };
}

/** Runs in the measured process, in which finalizers do nothing. */
async function measure(kinds, kind, count, hasFrames, memories) {
  const [make, drop] = kinds[kind];
  const map = make();
  for (let turn = 0; turn < count; turn++) {
    drop(map, turn);
    if (hasFrames) await new Promise(setImmediate);
  }
  // Array buffers are freed on another thread, which the second collection waits for.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  const wasm = memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
  return Math.round((heapUsed + arrayBuffers + wasm) / 2 ** 20) * Number(map !== undefined);
}

/** The megabytes, in Wasm and in JavaScript, that a fresh process holds after it has dropped so many objects of a kind. */
export function megabytesAfterDropping(kind, count, { hasFrames = false } = {}) {
  const source = `
    const memories = [];
    WebAssembly.Memory = class extends WebAssembly.Memory {
      constructor(options) { super(options); memories.push(this); }
    };
    globalThis.FinalizationRegistry = class extends FinalizationRegistry {
      constructor() { super(() => {}); }
    };
    const kinds = (${kindsOf})(await import('wayfast'), await import('wayfast/inspect'));
    console.log(await (${measure})(kinds, ${JSON.stringify(kind)}, ${count}, ${hasFrames}, memories));`;
  return runProgram(source, ['--expose-gc']);
}
