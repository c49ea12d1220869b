// The time and peak memory of builds and queries at a usual size and at ten times that, each in a process of its own.

import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { io, newLevel } from '../../test/support/levels.js';
import { CASES } from '../growth/cases.ts';
import { townAt } from '../growth/maps.ts';
import { figure, table } from '../report.ts';

const FACTOR = 10;
const CHILD = fileURLToPath(new URL('growth.js', import.meta.url));
/** A town of this many times the usual area has about 100,000 triangles. */
const FILE_SCALE = 15.7;

function objFile(scale: number): string {
  const { positions, indices = [] } = townAt(FILE_SCALE * scale);
  const lines = (keyword: string, list: ArrayLike<number>, write: (value: number) => unknown): string[] =>
    Array.from({ length: list.length / 3 }, (_, at) =>
      [keyword, ...[0, 1, 2].map((part) => write(list[3 * at + part]))].join(' '),
    );
  return [...lines('v', positions, (value) => value.toFixed(4)), ...lines('f', indices, (index) => index + 1)].join(
    '\n',
  );
}

function glbOfOneMesh(scale: number): Promise<Uint8Array> {
  const { positions, indices } = townAt(FILE_SCALE * scale);
  const { document, scene, accessor, mesh } = newLevel();
  const town = mesh({ positions });
  town.listPrimitives()[0].setIndices(accessor('SCALAR', indices));
  scene.addChild(document.createNode('town').setMesh(town));
  return io.writeBinary(document);
}

function glbOfManyNodes(scale: number): Promise<Uint8Array> {
  const { document, scene, mesh } = newLevel();
  for (let node = 0; node < 2000 * scale; node++)
    scene.addChild(
      document
        .createNode()
        .setMesh(mesh())
        .setTranslation([4 * node, 0, 0]),
    );
  return io.writeBinary(document);
}

/** The readers' files are written here, so that writing them does not count towards a case's memory. */
const FILES: Readonly<Record<string, (scale: number) => string | Promise<Uint8Array>>> = {
  'readObj: 100,000 triangles': objFile,
  'readGltf: 100,000 triangles': glbOfOneMesh,
  'readGltf: 2,000 nodes': glbOfManyNodes,
};

async function measure(name: string, scale: number): Promise<{ ms: number; peakBytes: number }> {
  const input = (await FILES[name]?.(scale)) ?? '';
  return JSON.parse(execFileSync(process.execPath, [CHILD, name, String(scale)], { input, encoding: 'utf8' }));
}

/** `only` is a regular expression that chooses cases by their names. */
export async function reportPeakMemory(only: string): Promise<void> {
  const rows = [['case, at the usual size', 'ms', `ms at ${FACTOR}x`, 'ratio', 'peak MB', `peak MB at ${FACTOR}x`]];
  for (const name of Object.keys(CASES).filter((each) => each.match(only))) {
    const [usual, large] = [await measure(name, 1), await measure(name, FACTOR)];
    const figures = [usual.ms, large.ms, large.ms / usual.ms, usual.peakBytes / 1e6, large.peakBytes / 1e6];
    rows.push([name, ...figures.map(figure)]);
  }
  console.log('Peak memory is that of the whole process, with the map and its input.\n');
  console.log(table(rows));
}
