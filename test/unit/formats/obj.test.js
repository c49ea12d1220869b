import { Quaternion, Vector3 } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { describe, expect, test } from 'vitest';
import { readObj } from 'wayfast/formats';
import { writeObj } from '../../../bindings/formats/write-obj.ts';
import { chance } from '../../fuzz/chance.js';
import { threeTriangles } from '../../oracles/three-triangles.js';
import { expectError } from '../../support/expect.js';
import { areaVector, areSameTriangles, FLOOR, trianglesOf } from '../../support/levels.js';
import { seedsFor } from '../../support/seeds.js';

const VERTICES = 'v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n';
const SQUARE = `${VERTICES}f 1 2 3 4\n`;

test.each(seedsFor(30))('random triangles in every form of index are those that three.js reads, seed %i', (seed) => {
  const { roll, below, pick } = chance(seed);
  const lines = ['vt 0 0', 'vn 0 1 0'];
  for (let count = 3; count < 30; count += 3) {
    for (let left = 3; left; left--) lines.push(`v ${[0, 0, 0].map(() => (roll() - 0.5) * 100).join(' ')}`);
    const suffix = pick(['', '/1', '//1', '/1/1']);
    const corner = () => `${pick([1, -1]) * (1 + below(count))}${suffix}`;
    lines.push(`${pick('og')} part${count}`, `f ${corner()} ${corner()} ${corner()}`);
  }
  const text = lines.join('\n');
  expect(areSameTriangles(trianglesOf(readObj(text)), threeTriangles(new OBJLoader().parse(text)), 1e-4)).toBe(true);
});

test.each(seedsFor(150))(
  'a concave face in any plane, far from the origin, keeps its area and side, seed %i',
  (seed) => {
    const { roll, below } = chance(seed);
    const count = 4 + below(20);
    const outline = Array.from({ length: count }, (_, at) =>
      new Vector3(0.2 + 5 * roll(), 0, 0).applyAxisAngle(new Vector3(0, 0, 1), (2 * Math.PI * at) / count),
    );
    const area = outline.reduce((sum, point, at) => sum + point.clone().cross(outline[(at + 1) % count]).z / 2, 0);
    const turn = new Quaternion(...[0, 0, 0, 0].map(() => roll() - 0.5)).normalize();
    const normal = new Vector3(0, 0, 1).applyQuaternion(turn);
    const lines = outline.map((point) => `v ${point.applyQuaternion(turn).addScalar(1e8).toArray().join(' ')}`);
    const geometry = readObj(`${lines.join('\n')}\nf ${outline.map((_, at) => at + 1).join(' ')}`);
    const areas = trianglesOf(geometry).map((triangle) => normal.dot(new Vector3(...areaVector(triangle))));
    expect(Math.min(...areas)).toBeGreaterThan(-1e-6);
    expect(areas.reduce((sum, part) => sum + part)).toBeCloseTo(area, 4);
  },
);

test.each([
  ['CRLF', SQUARE.replaceAll('\n', '\r\n')],
  ['a byte order mark', Buffer.from(`\uFEFF${SQUARE}`)],
  ['UTF-16', Buffer.from(`\uFEFF${SQUARE}`, 'utf16le')],
  ['tabs and padding', SQUARE.replaceAll(' ', '\t ').replaceAll('\n', ' \n\n ')],
  ['comments', `# from C:\\levels\\\n${SQUARE.replaceAll('\n', ' # note\n')}`],
  ['continued lines', `${VERTICES}f 1 2\\\n3 \\\r\n 4`],
  ['vertex colours', `${VERTICES.replaceAll('\n', ' 1 0.5 0\n')}f 1 2 3 4`],
  ['the face first', `f 1 2 3 4\n${VERTICES}`],
  ['other statements', `mtllib a.mtl\nvc 1 1 1\n${SQUARE}usemtl b\ns off\nl 1 2\np 1\nv 9 9 9`],
])('a file with %s is read', (_, data) => {
  const { positions, indices } = readObj(data);
  expect({ positions: [...positions], indices: [...indices] }).toEqual(FLOOR);
});

test('coordinates keep double precision through writeObj and readObj', () => {
  const positions = [1e9 + 0.001, 1e-9, -1 / 3, 1e21, 2, 3, 4, 5, 6];
  expect([...readObj(writeObj({ positions })).positions]).toEqual(positions);
  expect(trianglesOf(readObj(writeObj(FLOOR)))).toEqual(trianglesOf(FLOOR));
});

describe('include', () => {
  const parts = ['', 'o house\n', 'g roof red\n', 'g\n', 'o Cube#2\n', 'g roof\n'];
  const text = parts.map((part, y) => `${part}v 0 ${y} 0\nv 0 ${y} 1\nv 1 ${y} 0\nf -3 -2 -1\n`).join('');

  test.each([
    [(name) => name === 'house', [1, 2, 3]],
    [(name) => name !== 'house', [0, 4, 5]],
    [(name) => name === 'roof', [2, 5]],
    [(name) => name !== 'roof', [0, 1, 3, 4]],
    [(name) => name === 'roof red', [2]],
    [(name) => name === 'Cube#2', [4, 5]],
  ])('%s chooses the faces %j, and only their vertices', (include, heights) => {
    const geometry = readObj(text, { include });
    expect(trianglesOf(geometry).map(([[, y]]) => y)).toEqual(heights);
    expect(geometry.positions).toHaveLength(9 * heights.length);
  });

  test('lists the names if it selects nothing', () => {
    expectError(() => readObj(text, { include: () => false }), 'INVALID_ARGUMENT', '"house"', '"roof"', '"Cube#2"');
    expectError(() => readObj(SQUARE, { include: () => false }), 'INVALID_ARGUMENT', 'no names');
    expectError(() => readObj(SQUARE, { include: 'house' }), 'INVALID_ARGUMENT', 'include must be a function');
  });
});

test.each([
  [`${VERTICES}v 0 NaN 0`, 'Line 5', '"NaN"'],
  [`${VERTICES}v 0 0 1.#INF`, 'Line 5', '1.#INF'],
  [`${VERTICES}v 0 1e999 0`, 'Line 5', 'finite'],
  [`${VERTICES}v 0,5 0 0`, 'Line 5', 'decimal point'],
  [`${VERTICES}v 0 0`, 'Line 5', '3 coordinates'],
  [`${VERTICES}v 0 0 0 v 1 1 1`, 'Line 5', 'new line'],
  [`${VERTICES}v0 0 0`, 'Line 5', 'not a statement'],
  [`${VERTICES}f 1 \\\n2 3\nf 1 2 5\nf 1 2 3`, 'Line 7', 'vertex 5'],
  [`${VERTICES}f 0 1 2`, 'Line 5', 'count from 1'],
  [`${VERTICES}f -5 1 2`, 'Line 5', 'vertex -5'],
  [`${VERTICES}f 1.5 2 3`, 'Line 5', '"1.5"'],
  [`${VERTICES}f 1 2`, 'Line 5', '3 corners'],
  [`${VERTICES}l 1 2`, '4 vertices, but no faces'],
  ['v 0 0 4\nv 1 0 1\nv 4 9 1\nf 1 2 3 2', 'enclose no area'],
  ['', 'no vertices'],
  ['<!DOCTYPE html>', 'Line 1', 'not an OBJ file'],
  ['\nsolid cube\nfacet normal 0 1 0', 'Line 2', 'not an OBJ file'],
  [Uint8Array.of(76, 1, 2, 0), 'not a text file'],
])('%j is refused with its cause', (data, ...words) => {
  expectError(() => readObj(data), 'BAD_FILE', ...words);
});

test('a face with too many corners is refused', () => {
  expectError(() => readObj(`${VERTICES}f${' 1 2 3'.repeat(6000)}`), 'LIMIT_EXCEEDED', 'Line 5', '16384');
});
