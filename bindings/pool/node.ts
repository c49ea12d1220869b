// 'wayfast/pool' for Node.

import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Pool, type PoolOptions, startPool } from './pool.js';
import { workerSource } from './worker-source.cjs';

export type { BuildOptions } from './builds.js';
export type { Pool, PoolOptions } from './pool.js';
export type { PoolWorker } from './threads.js';

/** Workers start when there is work for them. One pool serves any number of maps and planners. */
export function createPool(options?: PoolOptions): Pool {
  // The program's own flags, such as a loader's, are not for the worker.
  return startPool(options, availableParallelism(), () => new Worker(workerSource, { eval: true, execArgv: [] }));
}
