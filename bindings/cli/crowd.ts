import { invalid } from '../errors.js';
import { CrowdFigures } from '../generators/crowd-figures.js';
import { startCrowd } from '../generators/crowd-run.js';
import { SCENE_AGENT, SCENE_NAMES, SCENE_STEP } from '../generators/crowd-scenes.js';
import { createCrowd, NavMesh3D } from '../index.js';
import { readNumberFlag } from './algorithms.js';
import type { Command } from './command.js';
import { CrowdFilm } from './crowd-pictures.js';
import { openStage, type Stage } from './crowd-stages.js';
import { checkOutput, writeOutput } from './files.js';
import { MAP_FLAGS } from './maps.js';

const DEFAULT_SECONDS = 300;

interface Outcome {
  readonly figures: CrowdFigures;
  readonly updates: number;
  /** The time of the orders and of all updates. */
  readonly milliseconds: number;
}

/** Runs until no agent is moving, or until the simulated seconds are over. */
function simulate({ map, trips, radius }: Stage, seconds: number, film: CrowdFilm | undefined): Outcome {
  const speed = (radius * SCENE_AGENT.speed) / SCENE_AGENT.radius;
  const { crowd, order, positions } = startCrowd({ createCrowd, NavMesh3D }, map, trips, { radius, speed });
  const figures = new CrowdFigures(trips.starts.length, radius);
  const isMoving = (): boolean => trips.starts.some((_, id) => crowd.status(id) === 'moving');
  let [updates, milliseconds] = [0, 0];
  do {
    const began = performance.now();
    if (!updates++) order();
    crowd.update(SCENE_STEP);
    milliseconds += performance.now() - began;
    const at = positions();
    figures.record(updates * SCENE_STEP, at, (id) => crowd.status(id) === 'arrived');
    film?.record(updates * SCENE_STEP, at);
  } while (updates < Math.round(seconds / SCENE_STEP) && isMoving());
  return { figures, updates, milliseconds };
}

function report({ figures, updates, milliseconds }: Outcome, count: number): string {
  const timeTo = (share: number): string => {
    const seconds = figures.secondsTo(share);
    return seconds === undefined ? 'not reached' : `${seconds.toFixed(1)} s`;
  };
  return [
    `Arrived          ${figures.arrived} of ${count} in ${(updates * SCENE_STEP).toFixed(1)} s`,
    `Time to 95%      ${timeTo(0.95)}`,
    `Time to all      ${timeTo(1)}`,
    `Deepest overlap  ${(100 * figures.overlap).toFixed(1)}% of a diameter`,
    `Mean update      ${(milliseconds / updates).toFixed(3)} ms`,
  ].join('\n');
}

export const crowdCommand: Command = {
  name: 'crowd',
  usage: '[SCENE | MAP] [--count N] [--seed N] [--seconds N] [--on mesh|grid|3d] [--radius R] [--svg FILE]',
  summary:
    `Runs a crowd in continuous space, and prints its figures. SCENE is one of ${SCENE_NAMES.join(', ')}, and --on chooses its ` +
    'kind of map. On a MAP, agents of the given --radius make random trips. --seconds limits the simulated time. ' +
    '--svg saves an animation.',
  operands: [0, 1],
  flags: {
    ...MAP_FLAGS,
    ...Object.fromEntries(
      ['count', 'seed', 'seconds', 'on', 'radius', 'svg'].map((name) => [name, { type: 'string' }]),
    ),
  },
  run({ operands: [source = 'circle'], flags }) {
    const seconds = readNumberFlag(flags, 'seconds', 'a number of seconds') ?? DEFAULT_SECONDS;
    if (!seconds) throw invalid('--seconds', 'a number of seconds above 0', flags.seconds);
    const stage = openStage(source, flags);
    const { trips, radius, ground, files } = stage;
    if (flags.svg) checkOutput(flags.svg, files);
    const film = flags.svg ? new CrowdFilm(trips, radius) : undefined;
    const outcome = simulate(stage, seconds, film);
    if (flags.svg && film) writeOutput(flags.svg, film.toSvg(ground), files);
    console.log(report(outcome, trips.starts.length));
    return outcome.figures.arrived === trips.starts.length ? 0 : 1;
  },
};
