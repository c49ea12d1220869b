// The command line of the benchmark. Without an option that names a report, it races our planners against other
// libraries.

import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { launchChromium } from '../test/support/chromium.js';
import { chartOf } from './chart.ts';
import type { Workload } from './contender.ts';
import { peers } from './contenders/peers.ts';
import { ours } from './contenders/wayfast.ts';
import { MEMORY_FLAG, measureMemory, printMemory } from './memory.ts';
import { type Result, race } from './race.ts';
import { type Outcome, reportRatios, reportWorkload } from './report.ts';
import { reportAgents } from './reports/agents.ts';
import { reportChases } from './reports/chases.ts';
import { reportCliffs } from './reports/cliffs.ts';
import { reportFloors, reportShapes, reportSliding } from './reports/floors.ts';
import { reportFields } from './reports/flow-fields.ts';
import { reportFrames } from './reports/frames.ts';
import { reportRoads } from './reports/graph.ts';
import { reportGrowth } from './reports/growth.ts';
import { reportHierarchies, reportRepairs } from './reports/hierarchies.ts';
import { reportImportTime } from './reports/import-time.ts';
import { reportIndexes } from './reports/indexes.ts';
import { reportLargeFleets } from './reports/large-fleet.ts';
import { reportLatency } from './reports/latency.ts';
import { reportMeshEdits } from './reports/mesh-edits.ts';
import { reportNavigators } from './reports/navigators.ts';
import { reportOpenWorlds } from './reports/open-worlds.ts';
import { reportPlayground } from './reports/playground.ts';
import { reportPool } from './reports/pool.ts';
import { reportScaling } from './reports/scaling.ts';
import { reportSwarms } from './reports/swarms.ts';
import { reportRanges, reportStates } from './reports/user-rules.ts';
import { generatedSources, movingAiSources, terrainSources, transposed } from './workloads.ts';

const USAGE = `npm run bench -- [FOLDER] [options]
  FOLDER         Moving AI .map and .map.scen files; without it, generated maps
  --maps RE      only the maps whose name matches
  --only RE      only the contenders whose name matches
  --queries N    queries on each map (default 200 from a folder, 50 on generated maps)
  --size N       side of the generated maps (default 256)
  --moves 4|8    default 8, without corner cutting
  --transposed   swaps the rows and columns of each map, and of its queries
  --chart FILE   also draws the ratios to PathFinding.js as SVG
  --chromium     our planners and their twins, in Chromium
  --terrain      FOLDER holds Warcraft III maps, whose terrain gets costs
  --cliffs       what one special cell, or one option of a query, costs the default planner
  --game-rules   floors, wrapping, diagonalCost, sliding, ranges with stepCost, and searchStates
  --large-fleet  1,000 units with goals of their own, on each map
  --levels       NavMesh3D beside Recast on a FOLDER of the five test levels, or on generated worlds of growing size
  --crowds       crowds beside DetourCrowd and navcat; --maps takes scenes such as pillars-1000, or scaling
  --seconds N    simulated seconds of each crowd scene
  --mesh-edits   an edit and a short query, on small, large and awkward meshes
  --mesh-hierarchy  hpaStar on a FOLDER of .mesh files: queries beside Detour, builds, loads and repairs
  --exact-indexes  contractionHierarchy and hubLabels on a generated map of each kind
  --indexes      queries, first moves, builds and sizes of the planners that have an index
  --hierarchies  excess, long trips, first steps and repairs of the hierarchies, with and without terrain costs
  --repairs      what an edit costs a hierarchy on a small and a large map
  --meshes       the mesh planners: beside Detour on a FOLDER of .mesh files, or on generated worlds
  --mesh-costs   the default planner on meshes with costs, against close sampling; FOLDER is another build's dist/
  --agents       the solvers for many agents and a fleet, on a FOLDER of multi-agent benchmarks
  --navigators   real-time walks and incremental searches; --only takes walks or repairs
  --swarms       swarm methods and idaStar beside aStar; FOLDER holds grids/arena.map and agents/room-32-32-4.map
  --chases       hunters against a prey; FOLDER is a .map file
  --pool         a batch of 10,000 queries and a cpd build, on the pool and on one thread
  --playground   frame times of the playground; FOLDER is a map file
  --latency      the first query, set-up, garbage and the slowest queries, in Node and Chromium
  --import       the time to import the package in Node, beside PathFinding.js
  --growth       times of readers, builds and queries, and sizes of indexes, at ten times the size; then --peak-memory
  --peak-memory  time and peak memory of builds and queries at ten times the size; --only chooses cases by name
  --frames       200 long searches in a queue at 1 ms a frame, on each map
  --fields       building and repairing a flow field, on each map
  --graph        a road-like graph, beside ngraph.path
  --scaling      short queries and memory on a small and a large map`;

const text = { type: 'string' } as const;
const flag = { type: 'boolean' } as const;
const options = {
  maps: text,
  only: text,
  queries: text,
  size: text,
  moves: text,
  chart: text,
  seconds: text,
  transposed: flag,
  chromium: flag,
  scaling: flag,
  terrain: flag,
  cliffs: flag,
  'game-rules': flag,
  'large-fleet': flag,
  levels: flag,
  crowds: flag,
  'mesh-edits': flag,
  'mesh-hierarchy': flag,
  'exact-indexes': flag,
  indexes: flag,
  hierarchies: flag,
  repairs: flag,
  meshes: flag,
  'mesh-costs': flag,
  agents: flag,
  navigators: flag,
  swarms: flag,
  chases: flag,
  pool: flag,
  playground: flag,
  latency: flag,
  import: flag,
  growth: flag,
  'peak-memory': flag,
  frames: flag,
  fields: flag,
  graph: flag,
  help: flag,
};

/** Where a race runs: in Node or in Chromium. */
interface Host {
  readonly name: string;
  race(workload: Workload, names: readonly string[]): Promise<Result[]>;
  close?(): Promise<void>;
}

const inNode: Host = {
  name: `Node ${process.version}`,
  async race(workload, names) {
    const results = race(
      workload,
      [...ours, ...peers].filter(({ name }) => names.includes(name)),
    );
    for (const result of results) result.bytes = measureMemory(workload, result.name);
    return results;
  },
};

async function inChromium(): Promise<Host> {
  const browser = await launchChromium(['--js-flags=--expose-gc']);
  const page = await browser.newPage();
  await page.addScriptTag({ content: readFileSync(new URL('page.js', import.meta.url), 'utf8'), type: 'module' });
  await page.waitForFunction('globalThis.race');
  return {
    name: `Chromium ${browser.version()}`,
    race: (workload, names) =>
      page.evaluate((job: string) => globalThis.race(...JSON.parse(job)), JSON.stringify([workload, names])),
    close: () => browser.close(),
  };
}

function count(name: string, value: string | undefined, fallback: number): number {
  if (value !== undefined && !/^[1-9]\d*$/.test(value))
    throw new Error(`--${name} must be a whole number, but is ${value}`);
  return Number(value ?? fallback);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (values.help) return console.log(USAGE);
  if (values.scaling) return console.log(reportScaling());
  if (values['mesh-edits']) return console.log(reportMeshEdits());
  if (values.import) return console.log(reportImportTime());
  if (values.growth) reportGrowth();
  if (values.growth || values['peak-memory'])
    return (await import('./reports/peak-memory.ts')).reportPeakMemory(values.only ?? '');
  if (values.repairs) return console.log(reportRepairs(values.only ?? ''));
  if (values.graph)
    return console.log(reportRoads(count('size', values.size, 500), count('queries', values.queries, 50)));
  const [folder] = positionals;
  if (values.agents) return reportAgents(folder ?? '.', values.maps ?? '', values.only ?? '');
  if (values.playground)
    return reportPlayground(fileURLToPath(new URL('../../dist/esm/cli/main.js', import.meta.url)), folder);
  if (values.swarms) return reportSwarms(folder ?? '.');
  if (values.chases) return console.log(reportChases(folder));
  if (values['mesh-costs']) {
    const { reportMeshCosts } = await import('./reports/mesh-costs.ts');
    return reportMeshCosts(folder, count('queries', values.queries, 800));
  }
  if (values['exact-indexes'])
    return console.log((await import('./reports/exact-indexes.ts')).reportExactIndexes(values.maps ?? ''));
  if (values['mesh-hierarchy']) {
    const { reportMeshHierarchy } = await import('./reports/mesh-hierarchy.ts');
    return reportMeshHierarchy(folder ?? '.', values.maps ?? '', count('queries', values.queries, 200));
  }
  if (values.levels) {
    return console.log(folder ? await (await import('./reports/levels.ts')).reportLevels(folder) : reportOpenWorlds());
  }
  if (values.crowds) {
    const { reportCrowds } = await import('./reports/crowds.ts');
    const seconds = values.seconds === undefined ? undefined : count('seconds', values.seconds, 0);
    return reportCrowds(values.maps ?? '', values.only ?? '', seconds);
  }
  if (values.meshes) {
    const { reportMeshes } = await import('./reports/meshes.ts');
    return reportMeshes(folder, values.maps ?? '', values.only ?? '', count('queries', values.queries, 200));
  }
  const settings = {
    queries: count('queries', values.queries, folder ? 200 : 50),
    size: count('size', values.size, 256),
    diagonals: count('moves', values.moves, 8) === 4 ? 'never' : 'no-corner-cutting',
  } as const;
  const all = folder
    ? (values.terrain ? terrainSources : movingAiSources)(folder, settings)
    : generatedSources(settings);
  const chosen = all.filter(({ name }) => name.match(values.maps ?? ''));
  const sources = values.transposed ? chosen.map(transposed) : chosen;
  if (values['game-rules'])
    return console.log(
      [reportFloors, reportShapes, reportSliding, reportRanges, reportStates].map((report) => report()).join('\n\n'),
    );
  if (values.latency) return reportLatency(sources.flatMap((source) => source.load() ?? []));
  if (values.cliffs || values['large-fleet'])
    return console.log(
      (values.cliffs ? reportCliffs : reportLargeFleets)(sources.flatMap((source) => source.load() ?? [])),
    );
  if (values.pool) return reportPool(sources.flatMap((source) => source.load() ?? []));
  if (values.indexes || values.hierarchies || values.navigators)
    return (values.indexes ? reportIndexes : values.navigators ? reportNavigators : reportHierarchies)(
      sources.flatMap((source) => source.load() ?? []),
      values.only ?? '',
    );
  const names = [...ours, ...peers].map(({ name }) => name).filter((name) => name.match(values.only ?? ''));
  if (!sources.length || !names.length) throw new Error(`No ${sources.length ? 'contender' : 'map'} to run.\n${USAGE}`);

  if (values.frames || values.fields) {
    const workloads = sources.flatMap((source) => source.load() ?? []);
    return console.log(values.frames ? await reportFrames(workloads) : reportFields(workloads));
  }

  const host = values.chromium ? await inChromium() : inNode;
  console.log(`${host.name} on ${cpus()[0].model}, ${settings.queries} queries a map\n`);
  const outcomes: Outcome[] = [];
  try {
    for (const source of sources) {
      const workload = source.load();
      const results = workload ? await host.race(workload, names) : [];
      if (!workload || !results.length) continue;
      outcomes.push({ workload: { name: workload.name, group: workload.group }, results });
      console.log(reportWorkload({ workload, results }));
    }
  } finally {
    await host.close?.();
  }
  console.log(reportRatios(outcomes));
  if (values.chart) writeFileSync(values.chart, chartOf(outcomes));
}

if (process.argv[2] === MEMORY_FLAG) printMemory([...ours, ...peers].find(({ name }) => name === process.argv[3]));
else await main();
