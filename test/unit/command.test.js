import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ALGORITHMS } from '../contract/algorithms.js';
import { tilesetXml, tmx } from '../support/files.js';
import { ROOT } from '../support/script.js';
import { sampleOf } from '../support/seeds.js';

const folder = mkdtempSync(join(tmpdir(), 'wayfast-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'a.map'), '.#.#.\n...#.\n');
writeFileSync(join(folder, 'ragged.map'), '...\n..\n');
writeFileSync(join(folder, 'good.scen'), 'version 1\n0 a.map 5 2 0 0 2 0 4\n');
writeFileSync(join(folder, 'bad.scen'), 'version 1\n0 a.map 5 2 0 0 2 0 4\n0 a.map 5 2 0 0 2 1 2.41\n');
writeFileSync(join(folder, 'other.scen'), 'version 1\n0 b.map 50 2 0 0 40 0 4\n');

function wayfast(line) {
  const command = [join(ROOT, 'dist/esm/cli/main.js'), ...line.split(' ')];
  return spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' });
}

test('path draws the way', () => {
  const { status, stdout } = wayfast('path a.map 0,0 2,0');
  expect([status, ...stdout.split('\n').slice(0, 2)]).toEqual([0, 'S#G#.', '***#.']);
  expect(stdout).toContain('Cost 4, 5 points');
});

test('says which walls a Tiled map has, and takes their names', () => {
  const rock = { name: 'Rocks', objects: [{ x: 16, y: 0, width: 16, height: 16 }] };
  const write = (file, ...layers) => writeFileSync(join(folder, file), tmx({ width: 3, height: 2, layers }));
  write('known.tmx', { name: 'Blocked', data: [0, 0, 0, 0, 0, 1] }, { ...rock, name: 'Collisions' });
  write('unknown.tmx', rock);
  const report = '2 of 6 cells are blocked: 1 by the layer "Collisions", 1 by the layer "Blocked".\n';
  expect(wayfast('path known.tmx 0,0 0,1').stderr).toBe(report);
  expect(wayfast('path unknown.tmx 0,0 2,0').stderr).toMatch(/"Rocks".*--walls NAME/);
  expect(wayfast('path unknown.tmx 0,0 2,0 --walls rocks --walls trees,water').stdout).toContain('Cost 4,');
  expect(wayfast('path unknown.tmx 0,0 2,0 --walls none').stdout).toContain('Cost 2,');
  expect(wayfast('path unknown.tmx 8,8 40,8 --walls rocks --mesh').stderr).toContain('1 by the layer "Rocks"');
});

test.each(
  sampleOf([
    ['tmx', 'a Tiled file is XML or JSON'],
    ['ldtk', 'JSON is broken'],
    ['png', 'Expected a PNG image'],
    ['mesh', 'mesh'],
    ['json', 'Expected JSON'],
    ['csv', 'a line of text'],
  ]),
)('an error page that is saved as .%s is no map', (extension, words) => {
  writeFileSync(join(folder, `missing.${extension}`), '404: Not Found');
  const { status, stderr } = wayfast(`path missing.${extension} 1,0 1,0`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(words)]);
});

test('--costs says which terrains are walkable', () => {
  writeFileSync(join(folder, 'export.csv'), '-1,0,-1\n-1,5,-1\n');
  expect(wayfast('path export.csv 0,1 2,1 --costs -1=1,5=3').stdout).toContain('Cost 4,');
});

test('scen takes a length of 0 to mean that there is no path', () => {
  writeFileSync(join(folder, 'apart.scen'), 'version 1\n0 a.map 5 2 0 0 4 0 0\n0 a.map 5 2 0 0 2 0 0\n');
  expect(wayfast('scen a.map apart.scen').stdout).toMatch(/^Row 2: .*\n2 rows, 1 mismatches/);
});

test('path prints JSON and saves a picture', () => {
  const { stdout } = wayfast('path a.map 0,0 0,1 --json --svg out.svg --algorithm a-star');
  expect(JSON.parse(stdout)).toMatchObject({ status: 'complete', cost: 1, points: [{ y: 0 }, { y: 1 }] });
  expect(readFileSync(join(folder, 'out.svg'), 'utf8')).toContain('points="16,16 16,48"');
});

test('path opens the files of editors, with tilesets beside them or where they say', () => {
  mkdirSync(join(folder, 'art'));
  const tiles = tilesetXml({ tiles: [{ id: 1, properties: { solid: true } }] });
  for (const file of ['art/tiles.tsx', 'moved.tsx']) writeFileSync(join(folder, file), tiles);
  const tilesets = [
    { firstgid: 1, source: 'art/tiles.tsx' },
    { firstgid: 5, source: 'C:\\game\\moved.tsx' },
  ];
  const layers = [{ name: '</svg><script>', data: [1, 2, 1, 1, 6, 1, 1, 1, 1] }];
  writeFileSync(
    join(folder, 'a.tmx'),
    tmx({ width: 3, height: 3, tilesets, layers, orientation: 'hexagonal', hexsidelength: 8 }),
  );
  expect(wayfast('path a.tmx 0,0 2,0 --svg hex.svg').stdout).toContain('Cost 5,');
  expect(readFileSync(join(folder, 'hex.svg'), 'utf8')).not.toContain('script');
  expect(wayfast('path a.tmx 8,8 40,8 --mesh').status).toBe(0);
  expect(wayfast('path a.tmx 0,0 2,0 --svg moved.tsx').stderr).toContain('an input');
});

test('path takes a graph, and prints its names as text', () => {
  writeFileSync(join(folder, 'a.gr'), 'p sp 2 1\na 1 2 9\n');
  writeFileSync(join(folder, 'a.csv'), 'from,to,cost\na,b\u009b2J\u202e,1\nb\u009b2J\u202e,c,2\n');
  expect(wayfast('path a.gr 1 2').stdout).toMatch(/^1 -> 2\nCost 9/);
  expect(wayfast('path a.csv a c').stdout).toContain('a -> b\\u{9b}2J\\u{202e} -> c');
  expect(wayfast('path a.csv a c --json').stdout).toContain('"b\\u009b2J\\u202e"');
});

test('path and scen take a mesh', () => {
  writeFileSync(join(folder, 'a.mesh'), 'mesh 3 4 1\n-2 0\n2 0\n2 4\n-2 4\n1 4 1 2 3 4 0 0 0 0\n');
  writeFileSync(join(folder, 'mesh.scen'), 'version 1\n0 a.mesh 4 4 -1.5 0 1.5 4 5\n');
  expect(wayfast('path a.mesh -1.5,0 1.5,4 --algorithm dop --svg mesh.svg').stdout).toMatch(
    /S.*\*.*G.*Cost 5, 2 points/s,
  );
  expect(readFileSync(join(folder, 'mesh.svg'), 'utf8')).toContain('points="120,0 840,960"');
  expect(wayfast('path a.mesh -1.5,0 1.5,4 --radius 0.5').stdout).toContain('start-blocked');
  wayfast('bake a.mesh --algorithm hpaStar --out mesh.index');
  expect(wayfast('path a.mesh -1.5,0 1.5,4 --saved mesh.index').stdout).toContain('Cost 5, 2 points');
  expect(wayfast('scen a.mesh mesh.scen').stdout).toContain('1 rows, 0 mismatches');
  expect(wayfast('bake a.mesh --algorithm contractionHierarchy --workers 1 --out a.index').status).toBe(0);
  expect(wayfast('scen a.mesh mesh.scen --saved a.index').stdout).toContain('1 rows, 0 mismatches');
});

test('agents plans the rows of a scenario, and animates them', () => {
  writeFileSync(join(folder, 'pocket.map'), '.....\n##.##\n');
  writeFileSync(join(folder, 'pocket.scen'), 'version 1\n0 a.map 5 2 0 0 4 0 4\n0 a.map 5 2 4 0 0 0 4\n');
  const line = 'agents pocket.map pocket.scen --count';
  expect(wayfast(`${line} 2 --algorithm cbs --svg plan.svg`).stdout).toContain('2 agents, sum of costs 11, makespan 6');
  expect(readFileSync(join(folder, 'plan.svg'), 'utf8').match(/<animateTransform/g)).toHaveLength(2);
  expect(wayfast(`${line} 2 --algorithm mapp`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Slidable'),
  });
  expect(wayfast(`${line} 3`)).toMatchObject({ status: 2, stderr: expect.stringContaining('from 1 to 2') });
});

test('path says why there is no way', () => {
  expect(wayfast('path a.map 0,0 4,0')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('No path: unreachable'),
  });
});

test.each(sampleOf([...new Set(ALGORITHMS.map(({ algorithm }) => algorithm?.name ?? 'default'))]))(
  'scen runs %s',
  (name) => {
    const { status, stdout } = wayfast(`scen a.map good.scen --algorithm ${name}`);
    expect([status, stdout]).toEqual([0, expect.stringMatching(/^1 rows, 0 mismatches, [\d.]+ ms/)]);
  },
);

test.each(sampleOf(['cpd', 'subgoal-hierarchy', 'alt', 'jps+:portal']))('bake saves %s for path and scen', (name) => {
  const baked = wayfast(`bake a.map --algorithm ${name} --out a.index`);
  expect([baked.status, baked.stderr]).toEqual([0, expect.stringMatching(/#\] 100%\nBaked a.index: [\d,]+ bytes/)]);
  expect(wayfast('path a.map 0,0 2,0 --saved a.index').stdout).toContain('Cost 4, 5 points');
  expect(wayfast(`scen a.map good.scen --saved a.index --algorithm ${name}`).stdout).toContain('0 mismatches');
  expect(wayfast('path a.map 0,0 2,0 --saved a.index --algorithm rsr').stderr).toMatch(/a.index: .* not .*rsr/);
});

test('a bake that fails leaves the old file whole, and no other', () => {
  writeFileSync(join(folder, 'old.index'), 'old');
  const before = readdirSync(folder);
  const { status, stderr } = wayfast('bake a.map --algorithm cpd --out old.index --max-bytes 10');
  expect([status, stderr]).toEqual([2, expect.stringContaining('subgoalHierarchy')]);
  expect([readFileSync(join(folder, 'old.index'), 'utf8'), readdirSync(folder)]).toEqual(['old', before]);
});

test.each(
  sampleOf([
    ['bake a.map --algorithm cpd', '--out is missing'],
    ['bake a.map --algorithm cpd --out a.map', 'an input'],
    ['bake a.map --algorithm cpd --out nowhere/a.index', 'no such file'],
    ['bake a.map --algorithm jps:nearest --out a.index', 'Unknown heuristic'],
    ['path a.map 0,0 2,0 --saved good.scen', 'magic number'],
  ]),
)('%s is refused before any build', (line, words) => {
  const { status, stderr } = wayfast(line);
  expect([status, stderr]).toEqual([2, expect.stringMatching(new RegExp(`^wayfast: .*${words}.*\\n$`))]);
});

test('scen reports a mismatch', () => {
  const { status, stdout } = wayfast('scen a.map bad.scen');
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/^Row 2: .* expected 2.41, found 3.000\n2 rows, 1 mismatches/),
  ]);
});

test.each(sampleOf(['rooms', 'caves', 'mazes', 'scattered', 'weighted']))('demo crosses a map of %s', (kind) => {
  expect(wayfast(`demo ${kind}`).stdout).toMatch(/S[\s\S]*\*[\s\S]*Cost \d\d/);
});

test('help names the commands and the algorithms', () => {
  expect(wayfast('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/path MAP[\s\S]*scen MAP[\s\S]*jps/),
  });
});

test.each(
  sampleOf([
    ['walk', 'Unknown command "walk"'],
    ['path a.map 0,0', 'Expected 3 arguments'],
    ['path a.map 0,0 1;1', '"1;1"'],
    ['path a.map -1,0 0,0', '(-1, 0) is outside the map'],
    ['path a.map 0,0 0,1 --fast', '--fast'],
    ['path a.map 0,0 0,1 --svg', 'argument missing'],
    ['path a.map 0,0 0,1 --algorithm best', 'choose from aStar'],
    ['path a.map 0,0 0,1 --svg a.map', 'an input of this command'],
    ['path a.map 0,0 0,1 --svg nowhere/a.svg', 'Cannot write nowhere/a.svg'],
    ['path missing\n.map 0,0 0,1', 'no such file'],
    ['path ragged.map 0,0 0,1', 'ragged.map: Line 2'],
    ['scen a.map other.scen', 'Row 1 is for a map of 50 x 2 cells, but a.map has 5 x 2'],
  ]),
)('%j fails with one line', (line, words) => {
  const { status, stdout, stderr } = wayfast(line);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringMatching(/^wayfast: [^\n]+\n$/)]);
  expect(stderr).toContain(words);
});
