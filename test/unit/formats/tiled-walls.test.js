// Which tiles and shapes of a Tiled map are walls, and where they lie.

import { describe, expect, test } from 'vitest';
import { readTiled, readTiledMesh } from 'wayfast/formats';
import { below, seededRandom } from '../../../build/random.js';
import { at, expectError } from '../../support/expect.js';
import { rowsOf, tilesetXml, tmj, tmx, wallsOf } from '../../support/files.js';

const box = (x, y, width, height, more) => ({ x, y, width, height, ...more });
const tilesetOf = (tile, more) => [
  { firstgid: 1, tilecount: 4, tilewidth: 16, tileheight: 16, tiles: [{ id: 1, ...tile }], ...more },
];
const shaped = (...objects) => ({ objectgroup: { objects } });
const probe = (mesh, ...points) => points.map(([x, y]) => (mesh.isWalkable(at(x, y)) ? '.' : '#')).join('');

describe.each([tmx, tmj].map((write) => [write.name, write]))('in a .%s map', (_, write) => {
  /** A row of three cells, with the given tile in the middle. */
  const row = (tile, layer = {}, more = {}) =>
    write({
      width: 3,
      height: 1,
      tilesets: tilesetOf(tile),
      layers: [{ name: 'a', data: [0, 2, 0], ...layer }],
      ...more,
    });
  const objectRow = (object, layer) =>
    write({ width: 3, height: 1, layers: [{ name: 'a', objects: [box(17, 0, 14, 16, object)], ...layer }] });
  /** The walls of the grid, which must also be those of the mesh. */
  function wallsIn(file, options) {
    const [{ map, toWorld }, mesh] = [readTiled(file, options), readTiledMesh(file, options)];
    expect(rowsOf(map, (cell) => (mesh.isWalkable(toWorld(cell)) ? '.' : '#'))).toEqual(wallsOf(map));
    return wallsOf(map).join('/');
  }

  test.each([
    ...['collide', 'Collision', 'ge_collide', 'isSolid', 'obstacle'].map((name) => ({ [name]: true })),
    { blocked: '' },
    { walkable: false },
    { canWalk: false },
    { type: 'solid' },
  ])('a tile or a shape with %j is a wall', (properties) => {
    expect([wallsIn(row({ properties })), wallsIn(objectRow({ properties }))]).toEqual(['.#.', '.#.']);
  });

  test.each([
    'Blocked',
    'Obstacles',
    'walls_blocking',
    'Collision Layer',
    'WALLS2',
    'waterCollisions',
    'nomove',
    'boundaries',
    'Stone Walls',
  ])('the tiles and shapes of the layer %s are walls', (name) => {
    expect([wallsIn(row({}, { name })), wallsIn(objectRow({}, { name }))]).toEqual(['.#.', '.#.']);
  });

  test.each([
    'walls_nonblocking',
    'No collision',
    'Wall shadows',
    'Back wall',
    'Wallpaper',
    'camera boundaries',
    'Solid Background',
    'Zone Boundaries',
    'Collision_off',
  ])('the layer %s beside real walls is none', (name) => {
    const layers = [
      { name: 'walls', data: [1, 0] },
      { name, data: [0, 1] },
    ];
    expect(wallsIn(write({ width: 2, height: 1, layers }))).toBe('#.');
  });

  test('a class, the name of an object, or a default in the project makes a wall', () => {
    const members = [{ name: 'collides', type: 'bool', value: true }];
    const project = JSON.stringify({ propertyTypes: [{ type: 'class', name: 'Tree', members }] });
    const files = [
      row({ type: 'Wall' }),
      row({ class: 'Wall' }),
      row({}, { class: 'collision' }),
      objectRow({ name: 'wall' }),
    ];
    for (const file of files) expect(wallsIn(file)).toBe('.#.');
    for (const file of [row({ type: 'Tree' }), objectRow({ type: 'Tree' })])
      expect(wallsIn(file, { project })).toBe('.#.');
    expect(wallsIn(row({ type: 'Tree', properties: { collides: false } }), { project })).toBe('...');
    expectError(() => readTiled(files[0], { project: '{}' }), 'BAD_FILE', 'The project');

    const seen = [];
    readTiled(row({ type: 'Tree', ...shaped(box(0, 0, 4, 4)) }), { project, terrain: (tiles) => seen.push(...tiles) });
    expect(seen).toEqual([{ gid: 2, layer: 'a', class: 'Tree', hasShapes: true, properties: { collides: true } }]);
  });

  test('a tile or a shape that says that it is no wall overrides its layer', () => {
    const properties = { collides: false };
    expect(wallsIn(row({ properties }, { name: 'Walls' }))).toBe('...');
    expect(wallsIn(objectRow({ properties }, { name: 'Walls' }))).toBe('...');
    expect(wallsIn(objectRow({ properties: { sensor: true } }, { name: 'Walls' }))).toBe('...');
    expect(wallsIn(row(shaped(box(0, 0, 16, 16)), { properties }))).toBe('...');
  });

  test('values and names that only look like walls make none', () => {
    for (const properties of [{ collision: 'NoCollision' }, { collision: 'Walkable' }, { wall: '#ff0000' }])
      expect(wallsIn(row({ properties }))).toBe('...');
    const objects = ['Solid Snake', 'boundary'].map((name) => box(16, 0, 16, 16, { name }));
    expect(
      wallsIn(
        write({
          width: 3,
          height: 1,
          layers: [
            { name: 'walls', data: [1, 0, 0] },
            { name: 'a', objects },
          ],
        }),
      ),
    ).toBe('#..');
  });

  test('a property of a tileset makes walls of its tiles', () => {
    expect(wallsIn(row({}, {}, { tilesets: tilesetOf({}, { properties: { collides: true } }) }))).toBe('.#.');
  });

  test('the trunk of a large tile blocks the cell that it stands in', () => {
    const tilesets = tilesetOf(shaped(box(17, 42, 14, 6)), { tilewidth: 48, tileheight: 48 });
    expect(wallsOf(readTiled(row({}, { data: [2, 0, 0] }, { tilesets })).map)).toEqual(['.#.']);
  });

  test('a closed side of a tile cannot be entered', () => {
    const file = row({ properties: { ge_collide_left: true } });
    const { map } = readTiled(file);
    expect([map.findCost(at(0, 0), at(2, 0)), map.findCost(at(2, 0), at(0, 0))]).toEqual([Infinity, 2]);
    const mesh = readTiledMesh(file);
    expect([mesh.connected(at(8, 8), at(24, 8)), mesh.connected(at(40, 8), at(24, 8))]).toEqual([false, true]);
  });

  test('a map whose walls no rule finds is refused with the names that it has', () => {
    const files = [
      [objectRow({ type: 'Stone' }, { name: 'Rocks' }), '"Rocks"', '"Stone"'],
      [row({ properties: { hard: true } }), '"hard"'],
      [row({}, { name: 'Platforms' }), '"Platforms"'],
    ];
    for (const [file, ...names] of files) {
      for (const read of [readTiled, readTiledMesh])
        expectError(() => read(file), 'BAD_FILE', ...names, 'option walls');
      for (const name of names) expect(wallsIn(file, { walls: [JSON.parse(name).toUpperCase()] })).toBe('.#.');
      expect(wallsIn(file, { walls: [] })).toBe('...');
    }
    expect(wallsIn(objectRow({ width: 0, height: 0, point: true, properties: { cost: 'gold' } }))).toBe('...');
  });

  test('the option walls replaces the rules, and must name something in the file', () => {
    const file = row({ properties: { solid: true, deep: false }, ...shaped(box(0, 0, 16, 16)) }, { name: 'Walls' });
    expect(wallsIn(file, { walls: ['deep'] })).toBe('...');
    expectError(() => readTiled(file, { walls: ['wals'] }), 'INVALID_ARGUMENT', '"wals"', '"Walls"');
    expectError(() => readTiled(file, { walls: 'Walls' }), 'INVALID_ARGUMENT', 'array');
    const unused = row({ properties: { deep: true } }, { data: [0, 1, 0] });
    expect(wallsIn(unused, { walls: ['deep'] })).toBe('...');
  });

  test('the function terrain replaces the rules for tiles, but not those for shapes', () => {
    const layers = [
      { name: 'Walls', data: [1, 1, 1] },
      { name: 'Collisions', objects: [box(0, 0, 16, 16)] },
    ];
    expect(wallsOf(readTiled(write({ width: 3, height: 1, layers }), { terrain: () => '.' }).map)).toEqual(['#..']);
  });

  test("a tile's collision shapes block its cell in a grid, and exactly themselves in a mesh", () => {
    const corners = [2, 14].flatMap((y) => [18, 30].map((x) => [x, y]));
    const flips = [0, 0x80, 0x40, 0xc0, 0x20, 0xa0, 0x60, 0xe0].map((flags) => {
      const file = row(shaped(box(0, 0, 10, 4)), { data: [0, flags * 2 ** 24 + 2, 0] });
      expect(wallsOf(readTiled(file).map)).toEqual(['.#.']);
      const mesh = readTiledMesh(file);
      // The shape is in one corner, and lies along a horizontal or a vertical side.
      return probe(mesh, ...corners) + (probe(mesh, [24, 2], [24, 14]).includes('#') ? ' flat' : ' upright');
    });
    expect(flips).toEqual([
      ...['#...', '.#..', '..#.', '...#'].map((corner) => `${corner} flat`),
      ...['#...', '.#..', '..#.', '...#'].map((corner) => `${corner} upright`),
    ]);
    expect(wallsIn(row(shaped(box(0, 0, 16, 16, { type: 'navigation' }))))).toBe('...');
  });

  test('the shapes of a large tile block the other cells that they cover', () => {
    const tilesets = tilesetOf(shaped(box(0, 16, 32, 16)), { tilewidth: 32, tileheight: 32 });
    expect(wallsIn(write({ width: 3, height: 2, tilesets, layers: [{ name: 'a', data: [0, 0, 0, 2, 0, 0] }] }))).toBe(
      '.../##.',
    );
  });

  test('the shapes of an isometric tileset lie on the diamond at the foot of the image', () => {
    const grid = { orientation: 'isometric', width: 32, height: 16 };
    const tilesets = tilesetOf(shaped(box(4, 4, 8, 8)), { tilewidth: 32, tileheight: 64, grid });
    const map = { orientation: 'isometric', tilewidth: 32, width: 5, height: 5, tilesets };
    const onLayer = { name: 'a', data: Array.from({ length: 25 }, (_, index) => (index === 24 ? 2 : 0)) };
    const asObject = { name: 'Walls', objects: [box(80, 80, 32, 64, { gid: 2 })] };
    for (const layer of [onLayer, asObject]) {
      const file = write({ ...map, layers: [layer] });
      expect(wallsIn(file)).toBe('...../...../...../...../....#');
      expect(probe(readTiledMesh(file), [80, 72], [87, 72], [89, 72], [80, 67], [72, 24])).toBe('##...');
    }
  });

  test('a mesh follows the offsets of layers, and the way in which a tile fills its box', () => {
    const layers = [{ name: 'group', offsetx: 6, layers: [{ name: 'Walls', offsetx: 4, data: [1, 0, 0] }] }];
    expect(probe(readTiledMesh(write({ width: 3, height: 1, layers })), [8, 8], [12, 8], [24, 8], [28, 8])).toBe(
      '.##.',
    );
    const tilesets = tilesetOf({}, { fillmode: 'preserve-aspect-fit' });
    const stretched = write({
      width: 3,
      height: 1,
      tilesets,
      layers: [{ name: 'Walls', objects: [box(0, 16, 48, 16, { gid: 2 })] }],
    });
    expect(wallsIn(stretched)).toBe('.#.');
  });

  test('every tile of every tileset may be used in an edit', () => {
    const images = [{ id: 40 }, { id: 41, properties: { solid: true } }];
    const tilesets = [
      { firstgid: 1, tilecount: 2 },
      { firstgid: 3, source: 'unused.tsx' },
      { firstgid: 10, tilecount: 2, tiles: images },
    ];
    const file = write({ width: 4, height: 1, tilesets, layers: [{ name: 'a', data: [1, 1, 1, 1] }] });
    const resolve = () => tilesetXml({ tilecount: 7, tiles: [{ id: 1, properties: { solid: true } }] });
    const edited = (options) => {
      const { map } = readTiled(file, options);
      for (const [x, gid] of [3, 4, 50, 51].entries()) map.set(at(x, 0), gid);
      return wallsOf(map)[0];
    };
    expect([edited({ resolve }), edited()]).toEqual(['.#.#', '...#']);
  });
});

describe.each([
  { orientation: 'orthogonal' },
  { orientation: 'staggered', staggeraxis: 'x' },
  { orientation: 'hexagonal', hexsidelength: 12, staggeraxis: 'x', staggerindex: 'even' },
  { orientation: 'hexagonal', hexsidelength: 12, staggeraxis: 'y' },
])('shapes on a map with %j', (shape) => {
  const read = (...objects) =>
    readTiled(
      tmj({ ...shape, tilewidth: 40, tileheight: 24, width: 9, height: 9, layers: [{ name: 'walls', objects }] }),
    );

  test('block the cells whose centres they cover', () => {
    const random = seededRandom(3);
    const ground = read().map;
    for (let round = 0; round < 30; round++) {
      const polygon = [0, 1, 2].map(() => at(below(random, 500) - 80 + random(), below(random, 300) - 50 + random()));
      const turnsOf = ({ x, y }) =>
        polygon.map((from, index) => {
          const to = polygon[(index + 1) % 3];
          return Math.sign((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x));
        });
      const { map, toWorld } = read({ x: 0, y: 0, polygon });
      const isOpen = (cell) => ground.isWalkable(cell) && new Set(turnsOf(toWorld(cell))).size > 1;
      expect(wallsOf(map)).toEqual(rowsOf(map, (cell) => (isOpen(cell) ? '.' : '#')));
    }
  });

  test.each([
    ['a line', { x: 91, y: -50, polyline: [at(0, 0), at(3, 400)] }],
    ['a thin box', box(91, -50, 1, 400)],
  ])('part the cells on the two sides of %s', (_, fence) => {
    const { map, toCell } = read(fence);
    const [left, alsoLeft, right] = [at(50, 60), at(50, 90), at(150, 60)].map(toCell);
    expect([map.connected(left, alsoLeft), map.connected(left, right), map.connected(right, left)]).toEqual([
      true,
      false,
      false,
    ]);
  });
});

test('a member of a property makes a wall', () => {
  const file = tmj({
    width: 1,
    height: 1,
    tilesets: tilesetOf({ properties: { physics: { collides: true } } }),
    layers: [{ data: [2] }],
  });
  expect(wallsOf(readTiled(file).map)).toEqual(['#']);
});

test('a world file is refused with the names of its maps', () => {
  const world = JSON.stringify({ maps: [{ fileName: 'town.tmx' }, { fileName: 'cave.tmx' }], type: 'world' });
  expectError(() => readTiled(world), 'BAD_FILE', 'world', '"town.tmx", "cave.tmx"');
});

test.each([true, false])('zstd may repeat data from over 8 MB before, with the size stated: %s', (isStated) => {
  const [side, repeated] = [1600, 70_400];
  const stored = Buffer.from(
    Uint32Array.from({ length: side * side - repeated / 4 }, (_, index) => index % 7 < 3 && index < 1e5).buffer,
  );
  const word = (value, length) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer).subarray(0, length);
  const pieces = [
    word(0xfd2fb528, 4),
    isStated ? Buffer.concat([word(0xa0, 1), word(4 * side * side, 4)]) : word(0x7000, 2),
  ];
  for (let first = 0; first < stored.length; first += 2 ** 17) {
    const block = stored.subarray(first, first + 2 ** 17);
    pieces.push(word(8 * block.length, 3), block);
  }
  // The last block has no literals and one match, which copies from the start. Its offset has 23 extra bits, and its length 16.
  const match = word((stored.length + 3) * 2 ** 16 + repeated - 65_539, 5);
  pieces.push(word(8 * 11 + 5, 3), Buffer.from([0, 1, 0x54, 0, 23, 52]), match);
  const layer = {
    name: 'walls',
    encoding: 'base64',
    compression: 'zstd',
    data: Buffer.concat(pieces).toString('base64'),
  };
  const { map } = readTiled(tmj({ width: side, height: side, layers: [layer] }));
  const rowAt = (y) => Array.from({ length: side }, (_, x) => map.isWalkable(at(x, y)));
  expect(rowAt(0)).toContain(false);
  expect([rowAt(side - 11), rowAt(side - 1)]).toEqual([rowAt(0), rowAt(10)]);
});

test.each([tmx, tmj])('the reader reports the layers of a map, and the names that may be its walls', (write) => {
  const layers = [
    { name: 'Things', objects: [{ id: 1, x: 0, y: 0, width: 10, height: 10 }] },
    { name: 'Group', layers: [{ name: 'Platforms', data: [0, 1, 0] }] },
    { name: 'Ground', data: [1, 1, 1] },
    { name: 'Ground', data: [0, 0, 1] },
  ];
  const file = write({ width: 3, height: 1, tilesets: [{ firstgid: 1, tiles: [] }], layers });
  expect(readTiled(file, { walls: [] }).layers).toEqual(['Platforms', 'Ground', 'Things']);
  for (const read of [readTiled, readTiledMesh])
    expect(() => read(file)).toThrow(
      expect.objectContaining({ code: 'BAD_FILE', possibleWalls: ['Things', 'Platforms'] }),
    );
});
