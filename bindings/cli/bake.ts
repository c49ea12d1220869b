import { resolve } from 'node:path';
import { WayfastError } from '../errors.js';
import { writeObj } from '../formats/write-obj.js';
import type { NavMap } from '../index.js';
import type { Pool } from '../pool/node.js';
import { BUILD_FLAGS, readBuildFlags, readNumberFlag } from './algorithms.js';
import type { Arguments, Command } from './command.js';
import { checkOutput, writeOutput } from './files.js';
import { LEVEL_FLAGS, type LevelFile, openLevel } from './levels.js';
import { MAP_FLAGS, type OpenedMap, openMapOrLevel } from './maps.js';
import { ProgressBar, printable } from './terminal.js';

type Flags = Arguments['flags'];
type Output = readonly [file: string, contents: Uint8Array];

const USAGE = 'MAP --algorithm NAME --out FILE [--max-bytes N] [--workers N] | LEVEL [--out FILE] [--obj FILE]';

function misuse(problem: string): WayfastError {
  return new WayfastError('INVALID_ARGUMENT', `${problem}. Usage: wayfast bake ${USAGE}`);
}

/** Runs `action` with a progress bar. */
async function onPool<T>(
  flags: Flags,
  action: (pool: Pool, onProgress: (progress: number) => void) => Promise<T>,
): Promise<T> {
  // The pool is loaded on demand, so that the other commands start sooner.
  const { createPool } = await import('../pool/node.js');
  const pool = createPool({ workers: readNumberFlag(flags, 'workers', 'a whole number') });
  const bar = new ProgressBar();
  try {
    return await action(pool, (progress) => bar.show(progress));
  } finally {
    bar.end();
    pool.dispose();
  }
}

async function bakeIndex(opened: OpenedMap | LevelFile, flags: Flags): Promise<Output[]> {
  if (!flags.algorithm) throw misuse('--algorithm is missing');
  if (flags.obj) throw misuse('--obj applies only to a 3D level, and not to an index');
  const options = readBuildFlags(flags);
  const map = opened.kind === 'level' ? await openLevel(opened, flags) : opened.map;
  const planner = await onPool(flags, (pool, onProgress) =>
    pool.createPlanner(map as NavMap<unknown, object>, { ...options, onProgress }),
  );
  return [[flags.out as string, planner.save()]];
}

async function bakeLevel(level: LevelFile, flags: Flags): Promise<Output[]> {
  if (flags.radius) throw misuse('--radius does not apply to the bake of a 3D level: use --agent-radius');
  const wrong = Object.keys(BUILD_FLAGS).find((flag) => flag in flags);
  if (wrong)
    throw misuse(
      `--${wrong} does not apply to the bake of a 3D level: bake the mesh first, and then an index of that file`,
    );
  if (/\.(obj|glb|gltf)$/i.test(flags.out ?? ''))
    throw misuse('--out saves the bytes for NavMesh3D.load, which are not a model file. For OBJ, use --obj');
  if (flags.out && flags.obj && resolve(flags.out) === resolve(flags.obj))
    throw misuse('--out and --obj name the same file');
  const mesh = await openLevel(level, flags, (geometry, options) =>
    onPool(flags, (pool, onProgress) => pool.bake(geometry, { ...options, onProgress })),
  );
  const outputs: Output[] = [];
  if (flags.out) outputs.push([flags.out, mesh.save()]);
  if (flags.obj) outputs.push([flags.obj, Buffer.from(writeObj(mesh.getGeometry()))]);
  return outputs;
}

export const bakeCommand: Command = {
  name: 'bake',
  usage: USAGE,
  summary:
    "On a map or a baked 3D mesh, builds an algorithm's index and saves it, for --saved or a planner's `saved` option. " +
    'On a 3D level, bakes a navigation mesh. --out saves it, for `wayfast path` or NavMesh3D.load, and --obj writes its surface.',
  operands: [1, 1],
  flags: {
    ...MAP_FLAGS,
    ...LEVEL_FLAGS,
    ...BUILD_FLAGS,
    out: { type: 'string' },
    obj: { type: 'string' },
    workers: { type: 'string' },
  },
  async run({ operands: [file], flags }) {
    if (!flags.out && !flags.obj) throw misuse('--out is missing');
    const opened = openMapOrLevel(file, flags);
    // A build may take minutes, so check first that its output can be written.
    for (const out of [flags.out, flags.obj]) if (out) checkOutput(out, opened.files);
    const began = performance.now();
    const isMeshWanted = opened.kind === 'level' && !(opened.format === 'saved' && flags.algorithm);
    const outputs = await (isMeshWanted ? bakeLevel(opened, flags) : bakeIndex(opened, flags));
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    for (const [out, contents] of outputs) {
      writeOutput(out, contents, opened.files);
      console.error(`Baked ${printable(out)}: ${contents.length.toLocaleString('en')} bytes in ${seconds} s`);
    }
    return 0;
  },
};
