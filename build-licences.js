// The notices of the third-party code in dist/. Their licences require that every copy carries them.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

const LICENCES_FILE = 'THIRD_PARTY_LICENSES.txt';

/** Heads each bundle that holds third-party code. Bundlers keep a comment that starts with `/*!`. */
export const BANNER = `/*! wayfast, MIT. May include: @assemblyscript/loader (trimmed), Apache-2.0 (https://www.apache.org/licenses/LICENSE-2.0);
flatbush, ISC, copyright Vladimir Agafonkin; delaunator and earcut, ISC, copyright Mapbox; robust-predicates, public domain;
@rgrove/parse-xml, ISC, copyright Ryan Grove; fast-png and iobuffer, MIT, copyright Michael Zasso; fflate and fzstd, MIT,
copyright Arjun Barrett; papaparse, MIT, copyright Matthew Holt; jsonc-parser, MIT, copyright Microsoft; chardet, MIT, copyright Dmitry Shirokov;
@exodus/bytes, MIT, copyright Exodus Movement. Full texts: wayfast/dist/${LICENCES_FILE} */`;

/** Heads the libraries that `readGltf` loads. */
export const ON_DEMAND_BANNER = `/*! wayfast, MIT. May include: @gltf-transform/core, @gltf-transform/extensions, property-graph and ktx-parse, MIT,
copyright Don McCurdy; meshoptimizer, MIT, copyright Arseny Kapoulkine; draco3dgltf (without its file access), Apache-2.0
(https://www.apache.org/licenses/LICENSE-2.0), copyright the Draco authors. Full texts: wayfast/dist/${LICENCES_FILE} */`;

/** Heads the playground's 3D game, which holds those libraries too, and fflate to unpack itself. */
export const LEVEL_GAME_BANNER = ON_DEMAND_BANNER.replace(
  'May include:',
  'Includes: three (three.js), MIT, copyright the three.js authors; fflate, MIT, copyright Arjun Barrett;\n',
);

/** Draco is published without a licence file. This one is the plain text of its licence, Apache-2.0. */
const LICENCE_TEXTS = { draco3dgltf: 'node_modules/assemblyscript/LICENSE' };
/** The loader is published without a licence file. It is a part of AssemblyScript, whose files cover it. */
const LICENCE_FOLDERS = { '@assemblyscript/loader': 'node_modules/assemblyscript' };

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const source = LICENCE_FOLDERS[name] ?? folder;
  const files = readdirSync(source).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const paths = name in LICENCE_TEXTS ? [LICENCE_TEXTS[name]] : files.sort().map((file) => `${source}/${file}`);
  if (!paths.length) throw new Error(`${name} is bundled, but has no licence file`);
  const texts = paths.map((path) => readFileSync(path, 'utf8').trim());
  return [`===== ${name} ${version} (${license}) =====`, ...texts].join('\n\n');
}

/** Writes the licence of every package that one of `inputs` belongs to. Those are the source files of a bundle. */
export function writeLicences(dist, inputs) {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map(noticeOf);
  writeFileSync(
    `${dist}/${LICENCES_FILE}`,
    `The files in this folder include these packages.\n\n${notices.join('\n\n')}\n`,
  );
}
