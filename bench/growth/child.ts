// Runs one case at one size, in a process of its own, and prints its time and the peak memory of the process.

import { readFileSync } from 'node:fs';
import { CASES } from './cases.ts';

const MAX_RUNS = 5;
/** Work is repeated only until it has taken this long. */
const ENOUGH_MS = 1000;

const [name, scale] = process.argv.slice(2);
const work = CASES[name](Number(scale), readFileSync(0));
const times: number[] = [];
let peakBytes = 0;
do {
  const began = performance.now();
  await work();
  times.push(performance.now() - began);
  // Later runs would add the garbage of the earlier ones.
  peakBytes ||= 1024 * process.resourceUsage().maxRSS;
} while (times.length < MAX_RUNS && times.reduce((sum, ms) => sum + ms) < ENOUGH_MS);
console.log(JSON.stringify({ ms: Math.min(...times), peakBytes }));
