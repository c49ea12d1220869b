// Memory is measured in a process of its own, where no other contender's heap or arena is in the way.

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { Contender, Workload } from './contender.ts';

export const MEMORY_FLAG = '--memory-of';
const QUERIES = 10;

export function collectGarbage(): void {
  // The second collection finishes freeing the buffers that the first one found.
  globalThis.gc?.();
  globalThis.gc?.();
}

/** What the JavaScript heap, array buffers and Wasm memories hold. */
export function bytesInUse(): number {
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export function measureMemory(workload: Workload, name: string): number {
  const command = [...process.execArgv, process.argv[1], MEMORY_FLAG, name];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { input: JSON.stringify(workload) });
  if (status !== 0) throw new Error(`Measuring the memory of ${name} failed: ${stderr}`);
  return Number(stdout);
}

/** The child's side: prints what the map and the scratch of some queries keep alive. */
export function printMemory(contender: Contender): void {
  const workload: Workload = JSON.parse(readFileSync(0, 'utf8'));
  const before = bytesInUse();
  const runner = contender.prepare(workload);
  const step = Math.ceil(workload.requests.length / QUERIES);
  for (let index = workload.requests.length - 1; index >= 0; index -= step) {
    runner.reset?.();
    runner.find(workload.requests[index].from, workload.requests[index].to);
  }
  const bytes = bytesInUse() - before;
  runner.reset?.();
  console.log(String(bytes));
}
