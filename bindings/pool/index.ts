// 'wayfast/pool' for browsers.

import { WayfastError } from '../errors.js';
import { type Pool, type PoolOptions, startPool } from './pool.js';
import { workerSource } from './worker-source.cjs';

export type { BuildOptions } from './builds.js';
export type { Pool, PoolOptions } from './pool.js';
export type { PoolWorker } from './threads.js';

let address: string | undefined;

/** The worker's program is in this module, so that no bundler has to find a second file. */
function startWorker(): Worker {
  if (typeof Worker !== 'function') throw new WayfastError('UNSUPPORTED', 'There are no Web Workers here');
  address ??= URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
  return new Worker(address, { name: 'wayfast' });
}

/** Workers start when there is work for them. One pool serves any number of maps and planners. */
export function createPool(options?: PoolOptions): Pool {
  return startPool(options, globalThis.navigator?.hardwareConcurrency || 2, startWorker);
}
