import { invalid, WayfastError } from '../errors.js';
import type { NamedGraph } from '../formats/index.js';
import { DECIMAL } from '../formats/text.js';
import type { Path, Point, Point3 } from '../index.js';
import { PLANNER_FLAGS, plannerFor, readNumberFlag } from './algorithms.js';
import type { Arguments, Command } from './command.js';
import { writeOutput } from './files.js';
import { levelSvg, listPoints } from './level-pictures.js';
import { LEVEL_FLAGS, type LevelFile, openLevel } from './levels.js';
import { MAP_FLAGS, type OpenedMap, openMapOrLevel } from './maps.js';
import { drawMesh, meshSvg } from './mesh-pictures.js';
import { cellsSvg } from './svg.js';
import { drawGrid, printable } from './terminal.js';

function parseNumbers(name: string, text: string, count: number, expected: string): number[] {
  const numbers = text.split(',').map((part) => part.trim());
  if (numbers.length !== count || !numbers.every((part) => DECIMAL.test(part))) throw invalid(name, expected, text);
  return numbers.map(Number);
}

function parsePoint(name: string, text: string): Point {
  const [x, y] = parseNumbers(name, text, 2, 'two numbers with a comma between, such as 3,4');
  return { x, y };
}

function parsePoint3(name: string, text: string): Point3 {
  const [x, y, z] = parseNumbers(name, text, 3, 'three numbers with commas between, such as 3,0,4');
  return { x, y, z };
}

export function summarise(path: Path<unknown>): string {
  if (path.status === 'none') return `No path: ${path.reason}`;
  return `Cost ${Number(path.cost.toFixed(3))}, ${path.points.length} points, ${path.expanded} nodes expanded`;
}

type Answer = { path: Path<unknown>; draw(): string };

/** In the returned path, the points are the file's names for the vertices. */
function onGraph(
  { map, toVertex, toName }: NamedGraph,
  start: string,
  goal: string,
  flags: Arguments['flags'],
): Answer {
  if (flags.svg) throw new WayfastError('UNSUPPORTED', '--svg draws cells and meshes, but this is a graph');
  const path = plannerFor(map, flags).findPath(toVertex(start), toVertex(goal));
  const points = path.points.map(toName);
  return { path: { ...path, points }, draw: () => points.map(printable).join(' -> ') };
}

function inPlane(
  opened: Exclude<OpenedMap, { kind: 'graph' }>,
  start: string,
  goal: string,
  flags: Arguments['flags'],
): Answer {
  const [from, to] = [parsePoint('The start', start), parsePoint('The goal', goal)];
  const path = plannerFor<Point>(opened.map, flags).findPath(from, to);
  const scene = [path.points, from, to] as const;
  if (flags.svg) {
    const picture = opened.kind === 'mesh' ? meshSvg(opened.map, ...scene) : cellsSvg(opened, ...scene);
    writeOutput(flags.svg, picture, [...opened.files, ...(flags.saved ? [flags.saved] : [])]);
  }
  return {
    path,
    draw: () => (opened.kind === 'mesh' ? drawMesh(opened.map, ...scene) : drawGrid(opened.map, ...scene)),
  };
}

async function inLevel(level: LevelFile, start: string, goal: string, flags: Arguments['flags']): Promise<Answer> {
  const [from, to] = [parsePoint3('The start', start), parsePoint3('The goal', goal)];
  const snap = readNumberFlag(flags, 'snap', 'a distance, such as 2');
  if (flags.saved && level.format !== 'saved')
    throw new WayfastError(
      'INVALID_ARGUMENT',
      '--saved takes the index of a mesh that is already baked: give the baked file in place of the level',
    );
  const mesh = await openLevel(level, flags);
  const path = plannerFor<Point3>(mesh, flags).findPath(from, to, { snap });
  if (flags.svg)
    writeOutput(flags.svg, levelSvg(mesh, path.points, from, to), [
      ...level.files,
      ...(flags.saved ? [flags.saved] : []),
    ]);
  return { path, draw: () => listPoints(path) };
}

export const pathCommand: Command = {
  name: 'path',
  usage:
    'MAP X,Y X,Y [--algorithm NAME] [--saved FILE] [--radius R] [--json] [--svg FILE] | LEVEL X,Y,Z X,Y,Z [--snap D]',
  summary:
    'Finds a path and draws it in the terminal. --json prints the path as data instead; --svg also saves a picture. ' +
    'On a graph, give two vertices as its file names them. On a 3D level, it bakes a mesh and lists the points, and --snap moves the ends up to that far onto the mesh.',
  operands: [3, 3],
  flags: {
    ...MAP_FLAGS,
    ...LEVEL_FLAGS,
    ...PLANNER_FLAGS,
    snap: { type: 'string' },
    json: { type: 'boolean' },
    svg: { type: 'string' },
  },
  async run({ operands: [file, start, goal], flags }) {
    const opened = openMapOrLevel(file, flags);
    if (flags.snap && opened.kind !== 'level')
      throw new WayfastError('INVALID_ARGUMENT', '--snap applies only to a 3D level');
    const { path, draw } =
      opened.kind === 'level'
        ? await inLevel(opened, start, goal, flags)
        : opened.kind === 'graph'
          ? onGraph(opened, start, goal, flags)
          : inPlane(opened, start, goal, flags);
    // JSON.stringify does not escape some control characters that a terminal would act on.
    const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const json = (): string =>
      JSON.stringify(path).replace(/[\x7f-\x9f\u200b-\u200f\u2028-\u202e\u2066-\u2069]/g, escaped);
    console.log(flags.json === undefined ? `${draw()}\n${summarise(path)}` : json());
    return path.status === 'complete' ? 0 : 1;
  },
};
