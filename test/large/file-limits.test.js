// Files that claim more than they hold. They are read in a process of their own, whose peak memory is then known.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { png, tmj, tmx, zstd } from '../support/files.js';
import { ROOT } from '../support/script.js';

const block = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
const GIGABYTE = Buffer.concat([Buffer.from([0x78, 0x9c]), ...Array(1024).fill(block)]);
const tiled = (side, data, compression) =>
  tmj({
    width: side,
    height: side,
    layers: [{ name: 'a', data: data.toString('base64'), encoding: 'base64', compression }],
  });
const mask = (side, more) => png([[[0]]], { colourType: 6, depth: 8 }, { width: side, height: side, ...more });
const far = [0, 9000].map((x) => ({ x, y: x, width: 1, height: 1, data: [1] }));
const walled = (objects) => tmj({ width: 1000, height: 1000, layers: [{ name: 'walls', objects }] });
/** A thousand bars each way, which cross in four million points. */
const bars = Array.from({ length: 1000 }, (_, index) => [
  { x: 1, y: 3 + 15 * index, width: 15_990, height: 4 },
  { x: 3 + 15 * index, y: 1, width: 4, height: 15_990 },
]).flat();
const ldtk = (cells) =>
  JSON.stringify({
    identifier: 'a',
    layerInstances: [{ __type: 'IntGrid', __identifier: 'a', __gridSize: 8, __cWid: 11_000, __cHei: 11_000, ...cells }],
  });

const CASES = [
  ['readGrid', 'type octile\nheight 1000000\nwidth 1000000\nmap\n.', 'LIMIT_EXCEEDED'],
  ['readGrid', 'type octile\nheight 11000\nwidth 11000\nmap\n.', 'BAD_FILE'],
  ['readGrid', mask(2 ** 31 - 1), 'LIMIT_EXCEEDED'],
  ['readGrid', mask(11_000), 'BAD_FILE'],
  ['readGrid', mask(8, { IDAT: GIGABYTE }), 'BAD_FILE'],
  ['readGrid', `${'['.repeat(2e7)}0`, 'LIMIT_EXCEEDED'],
  ['readTiled', tmx({ width: 1e9, height: 1e9, layers: [] }), 'LIMIT_EXCEEDED'],
  ['readTiled', tmx({ width: 11_000, height: 11_000, layers: [] }), 'LIMIT_EXCEEDED'],
  ['readTiled', tmx({ width: 11_000, height: 11_000, layers: [{ data: [1] }] }), 'BAD_FILE'],
  ['readTiled', tmx({ width: 1, height: 1, infinite: true, layers: [{ chunks: far }] }), 'LIMIT_EXCEEDED'],
  ['readTiled', tiled(8, GIGABYTE, 'zlib'), 'BAD_FILE'],
  ['readTiled', tiled(8, zstd(undefined, { run: 2 ** 32, window: 0xa0 }), 'zstd'), 'BAD_FILE'],
  ['readTiled', tiled(11_000, zstd(undefined, { run: 64, window: 0xa0 }), 'zstd'), 'BAD_FILE'],
  ['readTiled', `<map>${'<group>'.repeat(1e6)}`, 'LIMIT_EXCEEDED'],
  ['readTiled', `<map>${'<group>'.repeat(300)}${'</group>'.repeat(300)}</map>`, 'LIMIT_EXCEEDED'],
  ['readTiled', '{"layers":['.repeat(1e6), 'LIMIT_EXCEEDED'],
  ['readTiled', '<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map width="&b;"/>', 'BAD_FILE'],
  ['readTiled', tmx({ width: 8, height: 8, layers: [{ data: Array(5e6).fill(1) }] }), 'BAD_FILE'],
  ['readTiled', `<map><layer><data>${'<tile/>'.repeat(2e6)}</data></layer></map>`, 'LIMIT_EXCEEDED'],
  ['readTiled', Buffer.alloc(2 ** 26 + 1, '<'), 'LIMIT_EXCEEDED'],
  [
    'readTiled',
    `${'{"type":"group","layers":['.repeat(1e4)}${']}'.repeat(1e4)}`.replace('group', 'map'),
    'LIMIT_EXCEEDED',
  ],
  ['readTiled', walled(Array(500).fill({ x: 0, y: 0, width: 16_000, height: 16_000 })), 'LIMIT_EXCEEDED'],
  ['readTiledMesh', walled(bars), 'LIMIT_EXCEEDED'],
  ['readLdtk', ldtk({ intGridCsv: [0] }), 'BAD_FILE'],
  ['readLdtk', ldtk({ intGrid: [] }), 'LIMIT_EXCEEDED'],
  ['readGraph', 'p sp 60000000 1\na 1 2 3', 'LIMIT_EXCEEDED'],
  ['readGraph', 'p sp 2 9000000000\na 1 2 3', 'BAD_FILE'],
  ['readGrid', '\n'.repeat(2e7), 'LIMIT_EXCEEDED'],
  ['readGrid', `0${',0'.repeat(599)}\n`.repeat(100) + '0\n'.repeat(3e5), 'BAD_FILE'],
  ['readGrid', '0,0\n'.repeat(3e5), 'LIMIT_EXCEEDED'],
  ['readGrid', `["${'.'.repeat(2e7)}"]`, 'LIMIT_EXCEEDED'],
  ['readGraph', `0 1${'\n'.repeat(9e6)}`, 'LIMIT_EXCEEDED'],
  ['readGraph', '0,'.repeat(1e7), 'LIMIT_EXCEEDED'],
  ['readScenarios', '\r'.repeat(2e7), 'LIMIT_EXCEEDED'],
  ['readScenarios', '\n'.repeat(5e6), 'LIMIT_EXCEEDED'],
  ['readMesh', 'mesh 2\n5000000 1\n0 0', 'LIMIT_EXCEEDED'],
  ['readMesh', 'mesh 2\n1000000 2000000\n0 0', 'BAD_FILE'],
];

test('huge headers, data that inflates too far and deep nesting are refused in little memory', () => {
  const folder = mkdtempSync(join(tmpdir(), 'wayfast-'));
  const calls = CASES.map(([reader, contents], index) => {
    writeFileSync(join(folder, String(index)), contents);
    return [reader, join(folder, String(index))];
  });
  const source = `const formats = require('wayfast/formats');
    const codes = ${JSON.stringify(calls)}.map(([reader, file]) => {
      try { formats[reader](require('fs').readFileSync(file)); } catch (error) { return error.code ?? String(error); }
    });
    console.log(JSON.stringify([codes, process.resourceUsage().maxRSS / 1024]));`;
  const [codes, megabytes] = JSON.parse(
    execFileSync(process.execPath, ['--max-old-space-size=512', '--input-type=commonjs', '-e', source], { cwd: ROOT }),
  );
  rmSync(folder, { recursive: true });
  expect(codes).toEqual(CASES.map(([, , code]) => code));
  expect(megabytes).toBeLessThan(512);
});
