// A crowd that gets random calls of every kind, while its map is edited. It uses nothing from outside itself, so a browser can run it too.

/**
 * Returns a hash of the crowd after each update. With `reloadOdds`, the map and the crowd are replaced by their own saves at random
 * moments, which must change nothing. `inspect` is called after each update.
 */
export function playCrowd([
  { kind, seed, updates, count = 40, reloadOdds = 0, searchEffort = 1 },
  library = globalThis.wayfast,
  inspect,
]) {
  const { Grid, NavMesh, NavMesh3D, createCrowd } = library;
  const side = 36;
  const diceOf = (state) => () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32;
  };
  const [roll, reloadRoll] = [diceOf(seed), diceOf(seed + 99)];
  const below = (limit) => Math.floor(roll() * limit);
  const pick = (items) => items[below(items.length)];
  const place = (x, y, height = 0) => (kind === '3d' ? { x, y: height, z: y } : { x, y });
  const anywhere = () => place(roll() * side, roll() * side, pick([0, 0, 3]));
  const cornersOf = ({ x, y, width, height }, level) =>
    [0, 1, 2, 3].map((corner) => place(x + (corner % 3 ? width : 0), y + (corner > 1 ? height : 0), level));
  const slab = (left, right, near, far, low, high) => [
    [left, low, near, left, high, far, right, high, far],
    [left, low, near, right, high, far, right, low, near],
  ];
  const makers = {
    grid: () => Grid.fromRows(Array(side).fill('.'.repeat(side)), { costs: { '.': 1, '~': 3 } }),
    mesh: () => NavMesh.fromOutline({ outline: cornersOf({ x: 0, y: 0, width: side, height: side }) }),
    '3d': () =>
      NavMesh3D.bake(
        { positions: [slab(0, side, 0, side, 0, 0), slab(2, 7, 12, 22, 0, 3), slab(2, 20, 22, 32, 3, 3)].flat(2) },
        { maxDrop: 4 },
      ),
  };
  let map = makers[kind]();
  let crowd = createCrowd(map, { seed, searchEffort });
  const ids = [];
  const undos = [];

  const block = (rect, level = 0) => {
    if (kind === 'grid') {
      map.fill(rect, '#');
      return () => map.fill(rect, '.');
    }
    const id = map.addObstacle(kind === '3d' ? { points: cornersOf(rect, level), height: 2 } : cornersOf(rect));
    return () => map.removeObstacle(id);
  };
  const soak = (rect) => {
    if (kind === 'grid') {
      map.fill(rect, '~');
      return () => map.fill(rect, '.');
    }
    const id = map.addArea(kind === '3d' ? { points: cornersOf(rect), height: 1 } : cornersOf(rect), pick([0.5, 3]));
    return () => map.removeArea(id);
  };
  const link = () => {
    const [from, to] = [0, 1].map(() => (kind === 'grid' ? place(below(side), below(side)) : anywhere()));
    if (kind === 'grid') {
      if (from.x === to.x && from.y === to.y) return () => {};
      map.setEdge(from, to, pick([0, 2, 20]));
      return () => map.setEdge(from, to, undefined);
    }
    const id = map.addLink(from, to, { oneWay: roll() < 0.5, cost: pick([undefined, 0, 3]) });
    return () => map.removeLink(id);
  };
  const anyRect = () => ({ x: below(side - 6), y: below(side - 6), width: 1 + below(6), height: 1 + below(6) });
  const anyOptions = () => ({ radius: pick([0.4, 0.4, 0.7]), speed: pick([2, 3.5, 4]) });
  const add = () => ids.push(crowd.add(anywhere(), { ...anyOptions(), goal: roll() < 0.8 ? anywhere() : undefined }));
  const calls = [
    add,
    () => ids.length > 5 && crowd.remove(ids.splice(below(ids.length), 1)[0]),
    () => crowd.setGoal(pick(ids), anywhere()),
    () => crowd.setGoal(pick(ids), crowd.position(pick(ids)), { within: 2 }),
    () => crowd.setGoal(pick(ids), undefined),
    () => crowd.moveGroup(ids.slice(below(ids.length)).slice(0, 12), anywhere()),
    () => crowd.setVelocity(pick(ids), place(4 * roll() - 2, 4 * roll() - 2)),
    () => crowd.teleport(pick(ids), anywhere()),
    () => crowd.configure(pick(ids), anyOptions()),
    () => crowd.configure(pick(ids), { held: roll() < 0.4 }),
    () => undos.push(block(anyRect(), pick([0, 0, 3]))),
    () => undos.push(pick([link, link, () => soak(anyRect())])()),
    () => undos.length && undos.splice(below(undos.length), 1)[0](),
    () => undos.length > 6 && undos.shift()(),
  ];
  const maybeReload = () => {
    if (!reloadOdds || reloadRoll() * reloadOdds >= 1) return;
    const [old, saved] = [map, crowd.save()];
    map = old.constructor.load(old.save());
    crowd = createCrowd(map, { saved });
    old.dispose();
  };

  // A wall with two doors.
  for (const [y, height] of [
    [0, 8],
    [10, 15],
    [28, 8],
  ])
    block({ x: 24, y, width: 1, height });
  for (let id = 0; id < count; id++) add();
  const numbers = new Float64Array(1);
  const words = new Int32Array(numbers.buffer);
  const hashes = Array.from({ length: updates }, () => {
    for (; roll() < 0.3; maybeReload()) pick(calls)();
    // The chaser's goal moves in every update.
    crowd.setGoal(ids[0], crowd.position(ids[1]), { within: 1.5 });
    const seconds = pick([1 / 30, 1 / 30, 1 / 60, 0.1, 0]);
    crowd.update(seconds);
    maybeReload();
    inspect?.({ map, crowd, ids, seconds });
    let hash = 0;
    for (const id of ids) {
      const state = { ...crowd.position(id), status: crowd.status(id).length, ...crowd.link(id) };
      for (numbers[0] of [...Object.values(state), ...Object.values(crowd.velocity(id))])
        hash = Math.imul(Math.imul(hash ^ words[0], 0x01000193) ^ words[1], 0x01000193);
    }
    return hash;
  });
  map.dispose();
  return hashes;
}
