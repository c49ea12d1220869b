// The public declarations, read from the built package: what each entry exports, and all that those refer to.

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './script.js';

export const ENTRIES = {
  wayfast: 'index',
  'wayfast/formats': 'formats/index',
  'wayfast/pool': 'pool/index',
  'wayfast/inspect': 'inspect/index',
};

const COMMENT = /\/\*\*[\s\S]*?\*\//g;
const flatten = (text) => text.replace(/\s+/g, ' ').replace(/;( })/g, '$1').trim();

/** The text of a doc comment, without its stars. Lines keep their indent, for the sake of examples. */
export const textOfComment = (comment) => comment.replace(/^\/\*\*|\*\/$/g, '').replace(/^[ \t]*\* ?/gm, '');

/** The description: the text before the first block tag, on one line, with each inline link as code. */
const docOf = (comment = '') =>
  flatten(textOfComment(comment).split(/(?:^|\s)@[a-zA-Z]+\b(?!\/)/)[0]).replace(/\{@link (\S+?)\}/g, '`$1`');

/** What the `@param` and `@returns` tags of a comment say, as sentences. */
function notesOf(comment = '') {
  const tags = textOfComment(comment).split(/(?:^|\s)(?=@[a-zA-Z]+\b(?!\/))/);
  return tags
    .filter((tag) => /^@(param|returns) /.test(tag))
    .map((tag) =>
      flatten(tag)
        .replace(/^@param (\S+)/, '`$1`:')
        .replace(/^@returns/, 'Returns:'),
    );
}

/** Statements or members that start at this indent, each with the comment before it. */
function split(text, indent) {
  const pattern = new RegExp(
    String.raw`^(?:${indent}(/\*\*(?:(?!\*/)[\s\S])*\*/)\n)?${indent}([\w[].*(?:\n${indent}[ }].*)*)`,
    'gm',
  );
  return [...text.matchAll(pattern)].map(([, comment, code]) => ({
    doc: docOf(comment),
    notes: notesOf(comment),
    code,
  }));
}

const parsed = new Map();

function readFile(file) {
  if (!parsed.has(file)) parsed.set(file, parseFile(file));
  return parsed.get(file);
}

function parseFile(file) {
  const [links, declared] = [new Map(), new Map()];
  for (const { doc, notes, code } of split(readFileSync(`${file}.d.ts`, 'utf8'), '')) {
    const [, verb, names, path] = /^(import|export)(?: type)? \{(.*)\} from '(.*)\.js'/.exec(code) ?? [];
    for (const name of names?.match(/\w+(?=\s*(,|$))/g) ?? [])
      links.set(name, { verb, file: join(dirname(file), path) });
    const [, kind, name] = /^(?:export )?(?:declare )?(class|interface|type|function|const) (\w+)/.exec(code) ?? [];
    if (!kind) continue;
    const hasMembers = kind === 'class' || kind === 'interface';
    const members = hasMembers
      ? split(code, '    ').filter((member) => !/^(private|protected) /.test(member.code))
      : [];
    const head = flatten(
      (hasMembers ? code.replace(/ \{\n( {4}.*\n)*\}$/, '') : code)
        .replace(COMMENT, '')
        .replace(/^(export )?(declare )?/, ''),
    );
    declared.set(name, {
      file,
      kind,
      name,
      doc,
      notes,
      head,
      members: members.map((member) => ({ ...member, code: flatten(member.code.replace(COMMENT, '')) })),
    });
  }
  return { links, declared };
}

function lookUp(file, name) {
  const { links, declared } = readFile(file);
  return declared.get(name) ?? (links.has(name) ? lookUp(links.get(name).file, name) : undefined);
}

export function exportsOf(entry) {
  const file = join(ROOT, 'dist/cjs', ENTRIES[entry]);
  const { links, declared } = readFile(file);
  const names = [...[...links].filter(([, { verb }]) => verb === 'export').map(([name]) => name), ...declared.keys()];
  return names.sort((a, b) => a.localeCompare(b, 'en')).map((name) => lookUp(file, name));
}

/** These, and whatever they name in turn. */
export function closureOf(declarations) {
  const found = new Map(declarations.map((one) => [one.name, one]));
  for (const { file, head, members } of found.values()) {
    for (const name of [head, ...members.map(({ code }) => code)].join().match(/\b[A-Z]\w+/g) ?? []) {
      const other = found.has(name) ? undefined : lookUp(file, name);
      if (other) found.set(name, other);
    }
  }
  return [...found.values()];
}
