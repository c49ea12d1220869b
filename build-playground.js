// Bundles the playground into dist/playground/: plain files, which work from any host and from a disk.
//
// A page on a disk cannot load ES modules, so these are classic scripts, and they share the library through a global. The two
// large ones, the library and the 3D game with three.js, are stored deflated to keep the package small.

import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { build } from 'esbuild';
import { withoutCodePageGuesses } from './build-detector.js';
import { BANNER, LEVEL_GAME_BANNER } from './build-licences.js';
import { ON_DEMAND_FOLDER, ON_DEMAND_NAMES } from './build-on-demand.js';
import { inlinedEnums, trimmedLoader } from './build-trimming.js';

const FOLDER = 'dist/playground';
const SCRIPT = { bundle: true, minify: true, format: 'iife', target: 'es2022', logLevel: 'warning', write: false };

/** An esbuild plugin that replaces the matching imports with the expression that `expressionOf(path)` returns. */
function fromGlobal(filter, expressionOf) {
  return {
    name: 'from a global',
    setup({ onResolve, onLoad }) {
      onResolve({ filter }, ({ path }) => ({ path: expressionOf(path), namespace: 'global' }));
      onLoad({ filter: /.*/, namespace: 'global' }, ({ path }) => ({ contents: `module.exports = ${path};` }));
    },
  };
}

const sharedLibrary = fromGlobal(/^wayfast(\/|$)|\/algorithms\/catalogue\.js$/, () => 'self.wayfast');
const sharedDecoders = fromGlobal(/\/on-demand\//, (path) => `self.decoders['${basename(path, '.js')}']`);

/** Only the 3D game reads glTF, so its script brings the decoders that the library loads on demand. */
const LEVEL_GAME = `${ON_DEMAND_NAMES.map((name, at) => `import * as m${at} from './dist/${ON_DEMAND_FOLDER}/${name}.js';`).join('')}
self.decoders = { ${ON_DEMAND_NAMES.map((name, at) => `'${name}': m${at}`)} };
export * from './playground/games/3d.ts';`;

/** playground/unpack.ts describes this encoding, and reverses it. */
function toBase85(bytes) {
  const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  const digits = Buffer.alloc((padded.length / 4) * 5).map(
    (_, at) => 40 + (Math.floor(padded.readUInt32BE(4 * Math.floor(at / 5)) / 85 ** (4 - (at % 5))) % 85),
  );
  return digits.toString('latin1').replaceAll('\\', '~');
}

/** The header of a game's page. `resume` opens a scene as the visitor left it. */
function tabsOf({ scenes, games }, current) {
  const toScenes = scenes.map(
    (name) => `<a href="index.html#resume=${name}">${name[0].toUpperCase()}${name.slice(1)}</a>`,
  );
  const toGames = Object.entries(games).map(
    ([name, title]) =>
      `<a class="game-tab" href="${name}.html"${name === current ? ' aria-current="page"' : ''}>${title}</a>`,
  );
  return [...toScenes, ...toGames].join('');
}

/** `wayfast play` replaces `given.js` to open a map. Returns the files that it read. */
export async function bundlePlayground() {
  const inputs = new Set();
  const read = (file) => {
    inputs.add(`playground/${file}`);
    return readFileSync(`playground/${file}`, 'utf8');
  };
  const write = (file, text) => writeFileSync(`${FOLDER}/${file}`, text);
  const bundle = async (options) => {
    const { outputFiles, metafile } = await build({
      ...SCRIPT,
      tsconfig: 'playground/tsconfig.json',
      metafile: true,
      ...options,
    });
    for (const file of Object.keys(metafile.inputs)) inputs.add(file);
    return outputFiles[0].text;
  };
  const hashes = [];
  const pack = (code, banner) => {
    hashes.push(`'sha256-${createHash('sha256').update(code).digest('base64')}'`);
    const define = { PACKED_SCRIPT: `"${toBase85(deflateRawSync(code, { level: 9 }))}"` };
    return bundle({ entryPoints: ['playground/unpack.ts'], define, banner: { js: banner } });
  };
  const writePage = (file, template, fields) =>
    write(
      file,
      read(template).replace(/\$(\w+)/g, (_, key) => ({ ...fields, hashes: hashes.join(' ') })[key]),
    );

  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const plugins = [sharedDecoders, withoutCodePageGuesses, inlinedEnums, trimmedLoader];
  write('library.js', await pack(await bundle({ entryPoints: ['playground/library.ts'], plugins }), BANNER));
  write(
    'playground.js',
    await bundle({ entryPoints: ['playground/main.ts'], plugins: [sharedLibrary], banner: { js: BANNER } }),
  );
  write('given.js', 'self.givenFiles = [];\n');
  write('playground.css', read('playground.css'));
  write('games.css', read('games/games.css'));
  writePage('index.html', 'index.html');

  const tabs = JSON.parse(read('tabs.json'));
  for (const [name, title] of Object.entries(tabs.games)) {
    // What a game exports can be reached as `game` in the browser's console.
    const options = { globalName: 'game', plugins: [sharedLibrary] };
    const code =
      name === '3d'
        ? await pack(await bundle({ ...options, stdin: { contents: LEVEL_GAME, resolveDir: '.' } }), LEVEL_GAME_BANNER)
        : await bundle({ ...options, entryPoints: [`playground/games/${name}.ts`] });
    write(`${name}.js`, code);
    // Browsers download a .ts file instead of showing it.
    write(`${name}.ts.txt`, read(`games/${name}.ts`));
    writePage(`${name}.html`, 'games/page.html', {
      name,
      title,
      tabs: tabsOf(tabs, name),
      help: read(`games/${name}.html`),
    });
  }
  return [...inputs];
}
