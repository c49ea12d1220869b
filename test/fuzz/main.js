// npm run fuzz -- [--minutes 20] [--seed 1] [--only NAME], where NAME is a pattern for the names in episodes.js.
// `npm run fuzz:debug` does the same on the debug build. `--minutes 0` runs that seed alone.
// Episodes run in a worker, so that one that hangs or crashes is reported by its seed.

import { register } from 'node:module';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

/** In processor time, so that a busy machine does not look like a hang. */
const PATIENCE_SECONDS = 60;

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function runEpisodes({ only, seed: first, skipped, until, debug }) {
  if (debug) {
    process.env.WAYFAST_PACKAGE = fileURLToPath(new URL('../../build/debug', import.meta.url));
    register('../debug/resolve.js', import.meta.url);
  }
  const { EPISODES, playToEnd } = await import('./episodes.js');
  const names = Object.keys(EPISODES).filter((name) => name.match(only));
  if (!names.length)
    throw new Error(`No episode matches ${only}. The episodes are: ${Object.keys(EPISODES).join(', ')}`);
  for (let turn = skipped; turn < names.length || Date.now() < until; turn++) {
    const [name, seed] = [names[turn % names.length], first + Math.floor(turn / names.length)];
    parentPort.postMessage({ turn, name, seed });
    await playToEnd(name, seed);
  }
}

/** Runs episodes until the time is up or one fails, and adds them to `counts`. Returns the last one, with its fault if it had one. */
function watch(job, counts) {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL(import.meta.url), { workerData: job });
    let [last, startedAt] = [undefined, processorSeconds()];
    const end = (fault) => {
      clearInterval(timer);
      if (fault && !last) reject(new Error(fault));
      else resolve({ ...last, fault });
      worker.terminate();
    };
    const timer = setInterval(() => processorSeconds() - startedAt > PATIENCE_SECONDS && end('It does not end'), 1000);
    worker.on('message', (episode) => {
      [last, startedAt] = [episode, processorSeconds()];
      counts[episode.name] = (counts[episode.name] ?? 0) + 1;
    });
    worker.on('error', ({ message, stack }) =>
      end([message, ...stack.split('\n').filter((line) => /^ +at /.test(line))].join('\n')),
    );
    worker.on('exit', () => end());
  });
}

if (isMainThread) {
  const text = (value) => ({ type: 'string', default: value });
  const { minutes, seed, only, debug } = parseArgs({
    options: { minutes: text('20'), seed: text('1'), only: text(''), debug: { type: 'boolean' } },
  }).values;
  const job = { only, debug, seed: Number(seed), skipped: 0, until: Date.now() + 60_000 * Number(minutes) };
  const counts = {};
  let faults = 0;
  for (;;) {
    const { turn, name, seed: failed, fault } = await watch(job, counts);
    if (!fault) break;
    console.log(`Fault ${++faults}: --only '^${name}$' --seed ${failed} --minutes 0\n${fault}\n`);
    job.skipped = turn + 1;
  }
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  for (const [name, count] of Object.entries(counts)) console.log(`${String(count).padStart(7)} ${name}`);
  console.log(`${total} episodes, ${faults} faults, ${(processorSeconds() / 60).toFixed(1)} minutes of processor time`);
  process.exitCode = Number(faults > 0);
} else {
  await runEpisodes(workerData);
}
