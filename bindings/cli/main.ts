#!/usr/bin/env node
// The `wayfast` command.

import { readFileSync } from 'node:fs';
import { describe, WayfastError } from '../errors.js';
import { agentsCommand } from './agents.js';
import { agentAlgorithmNames, algorithmNames, heuristicNames } from './algorithms.js';
import { bakeCommand } from './bake.js';
import { type Command, parseArguments } from './command.js';
import { crowdCommand } from './crowd.js';
import { demoCommand } from './demo.js';
import { LEVEL_HELP } from './levels.js';
import { MAP_HELP } from './maps.js';
import { pathCommand } from './path.js';
import { playCommand } from './play.js';
import { scenCommand } from './scen.js';
import { printable, wrap } from './terminal.js';

const COMMANDS: readonly Command[] = [
  playCommand,
  pathCommand,
  scenCommand,
  agentsCommand,
  crowdCommand,
  bakeCommand,
  demoCommand,
];

function help(commands: readonly Command[]): string {
  const entries = commands.map(({ name, usage, summary }) => `  wayfast ${name} ${usage}\n${wrap(summary, 6)}\n`);
  return [
    `Usage:\n${entries.join('')}  wayfast --help | --version\n`,
    `Options for MAP:\n${wrap(MAP_HELP, 2)}\n`,
    `Options for LEVEL, which is an .obj, .glb or .gltf file, or a mesh that bake has saved:\n${wrap(LEVEL_HELP, 2)}\n`,
    `Algorithms (the default is the fastest for the map):\n${wrap(algorithmNames.join(', '), 2)}\n`,
    `Heuristics (alone for aStar, or as in jpsPlus:alt):\n${wrap(heuristicNames.join(', '), 2)}\n`,
    `Algorithms for agents:\n${wrap(agentAlgorithmNames.join(', '), 2)}\n`,
    'Exit status: 0 on success, 1 for no path, a mismatch or agents that did not arrive, 2 for an error.',
  ].join('\n');
}

function run([name, ...rest]: readonly string[]): number | Promise<number> {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (name === undefined || name === 'help' || [name, ...rest].some((word) => word === '--help' || word === '-h')) {
    console.log(help(command ? [command] : COMMANDS));
    return 0;
  }
  if (name === '--version' || name === '-v') {
    console.log(JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')).version);
    return 0;
  }
  if (!command) {
    const known = COMMANDS.map((candidate) => candidate.name).join(', ');
    throw new WayfastError('INVALID_ARGUMENT', `Unknown command ${describe(name)}: the commands are ${known}`);
  }
  return command.run(parseArguments(command, rest));
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early.
  if (error.code === 'EPIPE') return;
  console.error(`wayfast: cannot write the output: ${error.message}`);
  process.exitCode = 2;
});

try {
  process.exitCode = await run(process.argv.slice(2));
} catch (error) {
  console.error(`wayfast: ${printable(error instanceof Error ? error.message : String(error))}`);
  process.exitCode = 2;
}
