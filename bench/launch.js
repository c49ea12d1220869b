// Bundles the benchmark, which is TypeScript, and runs it against the built package.

import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const pathTo = (file) => fileURLToPath(new URL(file, import.meta.url));
const common = { bundle: true, format: 'esm', target: 'es2022', logLevel: 'warning' };
const alias = {
  wayfast: pathTo('../dist/esm/index.js'),
  'wayfast/formats': pathTo('../dist/esm/formats/index.js'),
  'wayfast/pool': pathTo('../dist/esm/pool/node.js'),
  'wayfast/inspect': pathTo('../dist/esm/inspect/index.js'),
};

await build({ ...common, alias, entryPoints: [pathTo('page.ts')], outfile: pathTo('build/page.js') });
await build({
  ...common,
  alias,
  platform: 'node',
  packages: 'external',
  entryPoints: { main: pathTo('main.ts'), growth: pathTo('growth/child.ts') },
  outdir: pathTo('build'),
});

// The peers keep an object for every cell, and PathFinding.js jumps by recursion.
const flags = ['--expose-gc', '--max-old-space-size=8192', '--stack-size=3000'];
const { status } = spawnSync(process.execPath, [...flags, pathTo('build/main.js'), ...process.argv.slice(2)], {
  stdio: 'inherit',
  cwd: process.env.INIT_CWD,
});
process.exitCode = status ?? 1;
