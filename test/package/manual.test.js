// The examples of the README and the manual, compiled and run against the installed package. An example that is followed by
// "It prints:" and a block of text must print exactly that text. The first release's examples are run in the same way.

import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, serve } from '../support/chromium.js';
import { tilesetXml, tmx } from '../support/files.js';
import { io, newLevel } from '../support/levels.js';
import { install, packTarball, run } from '../support/packing.js';
import { ROOT } from '../support/script.js';

const scratch = mkdtempSync(join(tmpdir(), 'wayfast-'));
const folder = join(scratch, 'game');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll(sep, '/')}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const EXAMPLE = /```js\n([\s\S]*?)```(?:\n\nIt prints:\n\n```text\n([\s\S]*?)```)?/g;
const EXAMPLES = [...PAGES, 'test/fixtures/first-release-examples.md'].flatMap((page) =>
  [...textOf(page).matchAll(EXAMPLE)].map(([, source, output], index) => ({
    file: `${page.replace(/^docs\/|\.md$/g, '').replaceAll('/', '-')}-${index + 1}.js`,
    source,
    output,
    isForBrowser: /from '(phaser|pixi\.js|three)'/.test(source),
  })),
);
const LEVEL = ['....#...', '....D...', '....D...', '~~~~#...'];
let tarball;

beforeAll(async () => {
  tarball = packTarball(scratch);
  install(folder, tarball, 'phaser@4.3.0', 'pixi.js@8.23.0', 'three@0.188.0', '@types/node@20.19.43');
  for (const { file, source } of EXAMPLES) writeFileSync(join(folder, file), source);
  const layerOf = ([name, signs]) => ({ name, data: [...LEVEL.join('')].map((sign) => Number(signs.includes(sign))) });
  const layers = Object.entries({ ground: '.#D~', water: '~', walls: '#', doors: 'D' }).map(layerOf);
  writeFileSync(
    join(folder, 'level.tmx'),
    tmx({ width: 8, height: 4, tilesets: [{ firstgid: 1, source: 'tiles.tsx' }], layers }),
  );
  writeFileSync(join(folder, 'tiles.tsx'), tilesetXml({ tilecount: 1 }));
  const { document, scene, mesh } = newLevel();
  scene.addChild(document.createNode('floor').setMesh(mesh()));
  await io.write(join(folder, 'level.gltf'), document);
});
afterAll(() => rmSync(scratch, { recursive: true }));

test('they compile', () => {
  const flags =
    '--noEmit --allowJs --checkJs --strict false --skipLibCheck --module preserve --target es2022 --types node'.split(
      ' ',
    );
  expect(run(folder, join(ROOT, 'node_modules/.bin/tsc'), ...flags, ...EXAMPLES.map(({ file }) => file))).toBe('');
});

test.each(EXAMPLES.filter(({ isForBrowser }) => !isForBrowser))('$file runs', ({ file, output }) => {
  const printed = run(folder, process.execPath, file);
  expect(printed).not.toMatch(/^$|Infinity|undefined/);
  if (output !== undefined) expect(printed).toBe(output);
});

test('every program of the guides that runs in Node says what it prints', () => {
  const programs = EXAMPLES.filter(({ file, isForBrowser }) => file.startsWith('guides-') && !isForBrowser);
  expect(programs).not.toEqual([]);
  expect(programs.filter(({ output }) => !output).map(({ file }) => file)).toEqual([]);
});

test("the README's examples give what they should", () => {
  expect(run(folder, process.execPath, 'README-1.js')).toMatch(/\{ x: 0, y: 0 \},[\s\S]*\{ x: 3, y: 2 \}/);
  expect(run(folder, process.execPath, 'README-2.js')).toMatch(/^(arrived \{.*\}\n){3}$/);
  // The level is a flat floor, so the path is one leg from the corner that is nearest to the origin.
  const oneLeg = /^\[\s+\{ x: 0\.\d+, y: 0, z: 0\.\d+ \},\s+\{ x: [\d.]+, y: 0, z: [\d.]+ \}\s+\]/;
  expect(run(folder, process.execPath, 'README-3.js')).toMatch(oneLeg);
});

test('in the recipe for a Tiled map, only the bird has a path until the door opens', () => {
  expect(run(folder, process.execPath, 'recipes-4.js')).toMatch(
    /^\[ 'none', 'none', 'complete' \]\n\[ 6\.8\d*, 6\.8\d*, 6 \]/,
  );
});

// The recipe for three.js needs a level, and has a test of its own in test/browser.
test.each(EXAMPLES.filter(({ isForBrowser, source }) => isForBrowser && !source.includes("from 'three'")))(
  '$file walks to a click in Chromium',
  async ({ file }) => {
    const { outputFiles } = await build({
      entryPoints: [join(folder, file)],
      bundle: true,
      format: 'esm',
      write: false,
    });
    const [server, browser] = await Promise.all([
      serve({ '/game.js': outputFiles[0].text }),
      launchChromium(['--enable-unsafe-swiftshader']),
    ]);
    try {
      const page = await server.open(browser, { script: '/game.js', type: 'module' });
      const said = [];
      page.on('console', (message) => said.push(message.text()));
      page.on('pageerror', (error) => said.push(error.message));
      await expect
        .poll(() => page.click('canvas', { position: { x: 80, y: 16 } }).then(() => said), {
          timeout: 60_000,
          interval: 1500,
        })
        .toContain('at 2');
    } finally {
      await browser.close();
      server.close();
    }
  },
);

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const isSound = ([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    const anchors = () =>
      [...textOf(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    return existsSync(join(ROOT, target)) && (!anchor || anchors().includes(anchor));
  };
  expect(
    [...textOf(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)]
      .filter((link) => !isSound(link))
      .map(([link]) => link),
  ).toEqual([]);
});

test.each([
  ['publint', '--strict'],
  ['attw', '--exclude-entrypoints', 'wayfast.min.js', 'worker.js'],
])('%s finds no fault in the package', (program, ...flags) => {
  expect(run(scratch, join(ROOT, 'node_modules/.bin', program), tarball, ...flags)).toMatch(
    /All good|No problems found/,
  );
});
