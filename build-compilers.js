// Compiles Wasm modules on several cores. This file is also the script of the worker threads.

import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { DEBUG } from './build-debug.js';
import { compileModule, RELEASE } from './build-wasm.js';

/** Each thread loads its own copy of the compiler, which takes several seconds and several hundred megabytes. */
const MAX_THREADS = 4;

/** A thread that compiles one module at a time. It starts on first use. */
class Compiler {
  /** Resolves to the sources that the module read. `job` has the `entry`, the `enums`, and the build's flags. */
  async compile(job) {
    this.worker ??= new Worker(new URL(import.meta.url));
    this.worker.postMessage(job);
    const [sources] = await once(this.worker, 'message');
    return sources;
  }
}

/** Awaits `use(entry, compiler)` for each entry, with as many at once as there are compilers. */
export async function withCompilers(entries, use) {
  const waiting = [...entries];
  async function work() {
    const compiler = new Compiler();
    while (waiting.length) await use(waiting.shift(), compiler);
    await compiler.worker?.terminate();
  }
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), MAX_THREADS) }, work));
}

if (!isMainThread) {
  parentPort.on('message', async ({ entry, enums, debug, names }) => {
    const target = debug ? DEBUG : { ...RELEASE, flags: names ? ['--debug'] : [] };
    parentPort.postMessage(await compileModule(entry, target, enums));
  });
}
