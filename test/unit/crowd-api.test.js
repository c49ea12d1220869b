import { describe, expect, test } from 'vitest';
import { createCrowd, Graph, Grid, HexGrid, LayeredGrid, NavMesh, NavMesh3D } from 'wayfast';
import { outlineOf } from '../../build/generators/crowd-scenes.js';
import { apart, rect, rows, STEP, Stage } from '../support/crowd-stage.js';
import { at, expectError } from '../support/expect.js';
import { runProgram } from '../support/script.js';
import { ON_DECK, slab, TWO_STOREYS, UNDER_DECK } from '../support/two-storeys.js';

const plain = () => NavMesh.fromOutline({ outline: outlineOf(rect(0, 0, 40, 20)) });

describe('ids and positions', () => {
  test('the lowest free id is used again, and starts afresh', () => {
    const crowd = createCrowd(plain());
    expect([0, 1, 2, 3].map((id) => crowd.add(at(2 + 2 * id, 2), { goal: at(30, 10), held: true }))).toEqual([
      0, 1, 2, 3,
    ]);
    crowd.remove(2);
    crowd.remove(1);
    expect([crowd.add(at(5, 9)), crowd.add(at(9, 9)), crowd.add(at(13, 9))]).toEqual([1, 2, 4]);
    expect([crowd.status(1), crowd.goal(1), crowd.goal(0), crowd.position(1)]).toEqual([
      'idle',
      undefined,
      at(30, 10),
      at(5, 9),
    ]);
  });

  test('writePositions agrees with position, and leaves free ids alone', () => {
    for (const [map, place] of [
      [plain(), at],
      [NavMesh3D.bake(TWO_STOREYS), (x, z) => ({ x, y: 3, z: z + 12 })],
    ]) {
      const crowd = createCrowd(map);
      for (const x of [2, 5, 8, 11]) crowd.add(place(x, 2), { goal: place(x, 6) });
      crowd.remove(1);
      crowd.remove(3);
      crowd.update(0.5);
      const size = Object.keys(place(0, 0)).length;
      const out = new Float64Array(3 * size).fill(-1);
      crowd.writePositions(out);
      expect([...out]).toEqual([crowd.position(0), Array(size).fill(-1), crowd.position(2)].flatMap(Object.values));
      expectError(() => crowd.writePositions(out.subarray(1)), 'INVALID_ARGUMENT', `at least ${3 * size}`);
    }
  });

  test('configure keeps the options that it is not given, and teleport keeps the goal', () => {
    const crowd = createCrowd(plain());
    const id = crowd.add(at(2, 10), { speed: 2, goal: at(38, 10) });
    crowd.configure(id, { radius: 1 });
    crowd.teleport(id, at(20, 10));
    crowd.update(1);
    expect(crowd.velocity(id).x).toBeCloseTo(2, 6);
    crowd.configure(id, { held: true });
    const { x } = crowd.position(id);
    crowd.update(1);
    expect([crowd.position(id).x, crowd.status(id), crowd.velocity(id)]).toEqual([x, 'stuck', at(0, 0)]);
    crowd.configure(id, { held: false });
    crowd.update(10);
    expect(crowd.status(id)).toBe('arrived');
  });

  test('an agent far from the map is put on it, and one that fits nowhere is stuck', () => {
    const crowd = createCrowd(plain());
    const ids = [crowd.add(at(-1e9, 5), { goal: at(1e6, 5) }), crowd.add(at(9, 9), { radius: 50, goal: at(3, 3) })];
    crowd.update(15);
    expect(apart(crowd.position(ids[0]), at(39.6, 5))).toBeLessThan(0.1);
    expect([crowd.position(ids[1]), crowd.status(ids[1])]).toEqual([at(9, 9), 'stuck']);
  });
});

test('updates, moving goals and writePositions cause no garbage collection', () => {
  const script = `
    import { getHeapStatistics, GCProfiler } from 'node:v8';
    import { createCrowd, Grid, NavMesh } from 'wayfast';
    const grid = Grid.fromRows(['..........', '...##.....', '...##.....', '..........']);
    const crowds = [grid, NavMesh.fromGrid(grid)].map((map) => createCrowd(map));
    for (const crowd of crowds) for (const y of [0.5, 1.5, 2.5]) crowd.add({ x: 0.5, y });
    const [goal, out] = [{ x: 0.5, y: 1.5 }, new Float32Array(6)];
    function play(count) {
      for (let update = 0; update < count; update++) {
        const crowd = crowds[update & 1];
        goal.x = update % 400 < 200 ? 8.5 + update / 1000 : 0.5;
        crowd.setGoal(update % 3, goal);
        crowd.update(1 / 30);
        crowd.writePositions(out);
      }
    }
    for (let round = 0; round < 100; round++) play(800);
    gc();
    const profiler = new GCProfiler();
    profiler.start();
    const before = getHeapStatistics().used_heap_size;
    for (let round = 0; round < 200; round++) play(800);
    const bytes = getHeapStatistics().used_heap_size - before;
    console.log(JSON.stringify({ collections: profiler.stop().statistics.length, bytes, x: out[0] }));`;
  const { collections, bytes, x } = runProgram(script, ['--expose-gc', '--no-concurrent-recompilation']);
  expect([collections, x > 0]).toEqual([0, true]);
  // One number for each update would be two megabytes. Compiling takes some memory too.
  expect(bytes).toBeLessThan(800_000);
});

describe('costs, links and floors', () => {
  test('a group goes round a swamp', () => {
    const stage = new Stage('mesh', 40, 30);
    stage.map.addArea(outlineOf(rect(14, 0, 12, 20)), 10);
    const ids = rows(3, 8, 3, 3).map((start) => stage.add(start, at(36, 10)));
    const isInSwamp = (id) => Math.abs(stage.where(id).x - 20) < 5 && stage.where(id).y < 19;
    expect(stage.settle(30, ids, () => expect(ids.some(isInSwamp)).toBe(false))).toEqual(['arrived']);
  });

  test.each(['mesh', '3d'])('two groups cross a link on a %s map in turns, and link reports the progress', (kind) => {
    const stage = new Stage(kind, 40, 20, [rect(18, 0, 4, 20)]);
    const link = stage.map.addLink(stage.place(at(17, 10)), stage.place(at(23, 10)));
    for (const start of rows(3, 8, 2, 4)) stage.add(start, at(34, 10));
    for (const start of rows(35, 8, 2, 4)) stage.add(start, at(6, 10));
    const reports = stage.ids.map(() => []);
    const watch = () => {
      const crossing = stage.ids.filter((id) => stage.crowd.link(id));
      for (const id of crossing) reports[id].push(stage.crowd.link(id));
      expect(new Set(crossing.map((id) => id < 8)).size).toBeLessThan(2);
      for (const id of stage.ids) if (Math.abs(stage.where(id).x - 20) < 2) expect(crossing).toContain(id);
    };
    expect(stage.settle(60, undefined, watch)).toEqual(['arrived']);
    for (const seen of reports) {
      const progress = seen.map((report) => report.progress);
      expect(new Set(seen.map(({ id }) => id))).toEqual(new Set([link]));
      expect(progress).toEqual([...progress].sort((one, other) => one - other));
      expect([progress[0] < 0.05, progress.at(-1) > 0.95, progress.at(-1) < 1]).toEqual([true, true, true]);
      expect(progress.length * STEP).toBeGreaterThan(5 / 3.5);
    }
  });

  test('a link whose entry is held is not used, and one with no room behind it delivers no pile', () => {
    const stage = new Stage('mesh', 40, 30, [rect(18, 0, 4, 26)]);
    stage.map.addLink(at(16, 5), at(24, 5));
    stage.add(at(16, 5), undefined, { held: true });
    const walker = stage.add(at(5, 5), at(35, 5));
    expect(stage.settle(25, [walker])).toEqual(['arrived']);

    const shut = new Stage('mesh', 30, 11, [rect(14, 0, 2, 11), rect(16, 0, 14, 5), rect(16, 6, 14, 5)]);
    shut.map.addLink(at(13, 5.5), at(16.5, 5.5));
    shut.add(at(18, 5.5), undefined, { held: true });
    for (const start of rows(3, 3, 2, 4)) shut.add(start, at(28, 5.5));
    shut.run(40);
    const places = shut.ids.map((id) => shut.where(id));
    shut.run(2);
    for (const [id, place] of places.entries()) {
      expect(apart(shut.where(id), place)).toBeLessThan(0.01);
      for (const other of places.slice(0, id)) expect(apart(place, other)).toBeGreaterThan(0.6);
    }
  });

  test('a link that is removed is not taken, but one that is being crossed is finished', () => {
    const stage = new Stage('mesh', 40, 20, [rect(18, 0, 4, 20)]);
    const link = stage.map.addLink(at(17, 10), at(23, 10));
    const ids = [stage.add(at(15, 10), at(34, 10)), stage.add(at(11, 10), at(34, 12))];
    stage.run(1);
    stage.map.removeLink(link);
    stage.run(8);
    expect(ids.map((id) => stage.crowd.status(id))).toEqual(['arrived', 'stuck']);
  });

  test('agents climb a ramp and a ladder, and those on different floors ignore each other', () => {
    const level = NavMesh3D.bake(TWO_STOREYS);
    const crowd = createCrowd(level);
    const [below, above] = [crowd.add(UNDER_DECK), crowd.add({ x: 10, y: 0, z: 2 }, { goal: ON_DECK })];
    crowd.update(1);
    const place = crowd.position(below);
    crowd.update(12);
    expect([crowd.status(above), crowd.position(below)]).toEqual(['arrived', place]);
    expect(crowd.position(above).y).toBeCloseTo(3, 0);
    expect(Math.hypot(crowd.position(above).x - place.x, crowd.position(above).z - place.z)).toBeLessThan(0.05);

    level.addLink({ x: 18, y: 0, z: 13 }, { x: 18, y: 3, z: 13 });
    crowd.setGoal(below, { x: 18, y: 3, z: 18 });
    const heights = Array.from({ length: 120 }, () => {
      crowd.update(STEP);
      return crowd.link(below) ? crowd.position(below).y : 0;
    });
    expect(heights.filter((height) => height > 0.5 && height < 2.5).length).toBeGreaterThan(10);
    expect(crowd.status(below)).toBe('arrived');
  });

  test('a crowd works with z up, and on a ready-made mesh', () => {
    const floor = slab(0, 20, 0, 20, 0);
    const upright = { positions: [0, 0, 1, 20, 0, 1, 20, 20, 1, 0, 20, 1], indices: [0, 1, 2, 0, 2, 3] };
    for (const [map, from, goal] of [
      [NavMesh3D.bake(upright, { up: 'z' }), { x: 2, y: 2, z: 1 }, { x: 15, y: 9, z: 1 }],
      [NavMesh3D.fromGeometry(floor), { x: 2, y: 0, z: 2 }, { x: 19.95, y: 0, z: 9 }],
    ]) {
      const crowd = createCrowd(map);
      const out = new Float32Array(3);
      crowd.add(from, { goal });
      crowd.update(8);
      crowd.writePositions(out);
      for (const [axis, value] of Object.values(goal).entries()) expect(Math.abs(out[axis] - value)).toBeLessThan(0.11);
    }
  });
});

describe('bad input', () => {
  test('maps that have no continuous space are refused', () => {
    expectError(() => createCrowd(HexGrid.fromRows(['..'], { layout: 'odd-r' })), 'UNSUPPORTED', 'createFleet');
    expectError(() => createCrowd(Graph.fromEdges([[0, 1, 1]])), 'UNSUPPORTED', 'createFleet');
    expectError(() => createCrowd(LayeredGrid.fromRows([['..'], ['..']])), 'UNSUPPORTED');
    expectError(() => createCrowd(Grid.fromRows(['....', '....', '....'], { wrap: 'x' })), 'UNSUPPORTED');
    for (const map of [undefined, {}, plain().createPlanner()])
      expectError(() => createCrowd(map), 'INVALID_ARGUMENT', 'map');
  });

  test('a call that is refused changes nothing', () => {
    const crowd = createCrowd(plain());
    crowd.add(at(2, 2));
    const before = crowd.save();
    for (const [call, word] of [
      [() => crowd.add(at(1, Number.NaN)), 'at.y'],
      [() => crowd.add(at(1, 1), { goal: [3, 3] }), 'goal'],
      [() => crowd.add(at(1, 1), { radius: 0 }), 'radius'],
      [() => crowd.add(at(1, 1), { maxSpeed: 2 }), 'maxSpeed'],
      [() => crowd.configure(0, { speed: 0 }), 'held: true'],
      [() => crowd.configure(0, { held: 1 }), 'held'],
      [() => crowd.moveGroup([0, 7], at(9, 9)), 'ids'],
      [() => crowd.setGoal(0, at(9, 9), { within: -1 }), 'within'],
      [() => crowd.setVelocity(0, at(Infinity, 0)), 'velocity.x'],
      [() => crowd.position('0'), 'id'],
      [() => crowd.status(0.5), 'id'],
      [() => crowd.remove(1), 'id'],
      [() => crowd.update(-1), 'seconds'],
      [() => crowd.update(), 'seconds'],
      [() => crowd.writePositions([]), 'Float32Array'],
    ])
      expectError(call, 'INVALID_ARGUMENT', word);
    expectError(() => crowd.update(Infinity), 'LIMIT_EXCEEDED', 'seconds');
    expect(crowd.save()).toEqual(before);
  });

  test('a crowd ends with dispose and with its map, and the map outlives it', () => {
    const map = plain();
    const [first, second] = [createCrowd(map), createCrowd(map)];
    first.add(at(5, 5));
    first.dispose();
    expectError(() => first.update(1), 'DISPOSED', 'crowd');
    map.addObstacle(outlineOf(rect(4, 4, 2, 2)));
    map.dispose();
    expectError(() => second.add(at(1, 1)), 'DISPOSED', 'map');
  });
});

test.each([1e5, 1e7, 1e8])('agents avoid each other when another agent is %d diameters away', (size) => {
  const outline = [at(0, 0), at(size, 0), at(size, size), at(0, size)];
  const crowd = createCrowd(NavMesh.fromOutline({ outline }));
  crowd.add(at(size / 100, size / 100));
  const onCircle = (angle) => at(0.9 * size + 8 * Math.cos(angle), 0.9 * size + 8 * Math.sin(angle));
  const angles = Array.from({ length: 20 }, (_, index) => (index * Math.PI) / 10);
  const ids = angles.map((angle) => crowd.add(onCircle(angle), { radius: 0.5, goal: onCircle(angle + Math.PI) }));
  let nearest = Infinity;
  for (let update = 0; update < 600; update++) {
    crowd.update(1 / 30);
    const places = ids.map((id) => crowd.position(id));
    for (const [index, place] of places.entries())
      for (const other of places.slice(0, index)) nearest = Math.min(nearest, apart(place, other));
  }
  expect(nearest).toBeGreaterThan(0.95);
  expect(ids.map((id) => crowd.status(id))).toEqual(ids.map(() => 'arrived'));
});

test.each(['mesh', '3d'])('on a %s map, writeVelocities gives how fast each position changes', (kind) => {
  const stage = new Stage(kind, 40, 40);
  const gone = stage.add(at(30, 5));
  const id = stage.add(at(5, 5), at(29, 37), { speed: 5 });
  stage.crowd.remove(gone);
  stage.run(1);
  const velocities = new Float64Array(kind === '3d' ? 6 : 4).fill(7);
  stage.crowd.writeVelocities(velocities);
  const expected = kind === '3d' ? [7, 7, 7, 3, 0, 4] : [7, 7, 3, 4];
  expect([id, ...velocities]).toEqual([1, ...expected.map((value) => expect.closeTo(value, 6))]);
  expectError(() => stage.crowd.writeVelocities(new Float32Array(2)), 'INVALID_ARGUMENT', 'out.length');
});

test('an argument of the wrong type is named by its type, or by the shape that is expected', () => {
  const { crowd, map } = new Stage('3d', 10, 10);
  expectError(() => createCrowd(Promise.resolve(map)), 'INVALID_ARGUMENT', 'of type Promise');
  expectError(() => crowd.moveGroup(new Set(), { x: 1, y: 0, z: 1 }), 'INVALID_ARGUMENT', 'of type Set');
  expectError(() => crowd.writePositions(new ArrayBuffer(8)), 'INVALID_ARGUMENT', 'of type ArrayBuffer');
  expectError(() => map.addObstacle([]), 'INVALID_ARGUMENT', '{ points, height }');
});
