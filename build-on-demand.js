// Bundles the libraries that `readGltf` loads on demand, each into one ES module that stands alone.
//
// A user's bundler could not take them as they are published: glTF Transform imports node:fs, and Draco reads its Wasm from a
// file. Here the code for Node is left out and the Wasm is embedded, so the same files serve every host. The ES modules, CommonJS
// and the script-tag file all import these copies.

import { posix } from 'node:path';
import { build } from 'esbuild';
import { ON_DEMAND_BANNER } from './build-licences.js';

const SOURCES = 'bindings/formats/gltf/on-demand';
export const ON_DEMAND_NAMES = ['gltf-transform', 'meshopt', 'draco'];

/** Where the files go, inside dist/. */
export const ON_DEMAND_FOLDER = 'esm/on-demand';

/** An esbuild plugin that leaves the imports of those files in a bundle, with `folder` as their path. */
export function onDemandFrom(folder) {
  return {
    name: 'on-demand libraries',
    setup: ({ onResolve }) =>
      onResolve({ filter: /\/on-demand\/[\w-]+\.js$/ }, ({ path }) => ({
        path: `${folder}/${posix.basename(path)}`,
        external: true,
      })),
  };
}

const withoutNodeModules = {
  name: 'without the modules of Node',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: 'empty' }));
    onLoad({ filter: /.*/, namespace: 'empty' }, () => ({ contents: '' }));
  },
};

/** Returns the files that it read. */
export async function bundleOnDemand(dist) {
  const { metafile } = await build({
    entryPoints: ON_DEMAND_NAMES.map((name) => `${SOURCES}/${name}.ts`),
    outdir: `${dist}/${ON_DEMAND_FOLDER}`,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
    banner: { js: ON_DEMAND_BANNER },
    loader: { '.wasm': 'binary' },
    // Draco's loader uses these to find its Wasm file and to register with an AMD loader.
    define: { 'globalThis.process': 'undefined', __filename: 'undefined', __dirname: '""', define: 'undefined' },
    plugins: [withoutNodeModules],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
