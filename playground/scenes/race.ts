// Times the Wasm against the same algorithms in TypeScript, in the user's own browser.

import { findRandomReachable, type Path, type Point } from 'wayfast';
import type { Runner, Workload } from '../../bench/contender.ts';
import { ours } from '../../bench/contenders/wayfast.ts';
import { Board } from '../board.js';
import { element, showTime } from '../controls.js';
import { WALL } from '../levels.js';
import { notify } from '../notices.js';
import { COLOURS } from '../painter.js';
import type { Page, Scene } from '../scene.js';

const QUERIES = 24;
/** The first rounds only warm the compilers up. */
const [WARM_ROUNDS, ROUNDS] = [2, 7];
const TURN_MS = 10;
const NAMES: Readonly<Record<string, string>> = {
  aStar: 'A* Wasm',
  'aStar twin': 'A* TS',
  jps: 'JPS Wasm',
  'jps twin': 'JPS TS',
};
const FIGURES = [...Object.values(NAMES), 'Gain on A*', 'Gain on JPS'];

function workloadOf({ level, map, ends, diagonals }: Board): Workload {
  const signOf = (terrain: number): string => String.fromCharCode(48 + terrain);
  const text = new TextDecoder().decode(level.cells.map((terrain) => 48 + terrain));
  const used = [...new Set(level.cells)].filter((terrain) => terrain !== WALL);
  const randomCell = (seed: number): Point => findRandomReachable(map, ends.start, { seed }) ?? ends.start;
  const requests = Array.from({ length: QUERIES }, (_, index) => ({
    from: randomCell(2 * index),
    to: randomCell(2 * index + 1),
  }));
  return {
    name: '',
    group: '',
    rows: Array.from({ length: level.height }, (_, y) => text.slice(y * level.width, (y + 1) * level.width)),
    costs: Object.fromEntries(used.map((terrain) => [signOf(terrain), level.costs[terrain]])),
    diagonals: diagonals as Workload['diagonals'],
    isUniform: used.length === 1,
    requests: requests.map((request) => ({ ...request, cost: map.findPath(request.from, request.to).cost })),
  };
}

/**
 * Runs all the queries, repeatedly if that is needed to outlast a coarse clock. It yields between frames, and returns
 * the mean time of a query.
 */
function* timeTurn(runner: Runner, { requests }: Workload, found: (path: Path) => void): Generator<void, number> {
  let [ms, count] = [0, 0];
  while (count % requests.length || ms < TURN_MS) {
    yield;
    const began = performance.now();
    let path: Path;
    do {
      const { from, to, cost } = requests[count++ % requests.length];
      path = runner.find(from, to) as Path;
      if (Math.abs(path.cost - cost) > 1e-6 * cost) throw new Error('The two disagree on a path, so the race is void.');
    } while (performance.now() - began < TURN_MS && (count % requests.length || ms < TURN_MS));
    ms += performance.now() - began;
    found(path);
  }
  return ms / count;
}

export function raceScene(page: Page): Scene {
  const board = new Board(page, { map: 'caves', size: 256, changed: clear });
  const show = page.head().statistics(...FIGURES);
  const group = page.group('Wasm against TypeScript');
  group.note(
    `The same algorithms and data structures in both languages take turns on ${QUERIES} queries. Every answer is checked.`,
  );
  const [button] = group.buttons({ Race: start });
  button.className = 'primary';
  const bars = new Map(
    Object.entries(NAMES).map(([name, words]) => [
      name,
      group.add(element('label', {}, words, element('meter'))).lastChild as HTMLMeterElement,
    ]),
  );
  group.note('A longer bar is more paths a second.');
  board.addControls();
  let race: Generator<void, void> | undefined;
  let paths: Map<number, Point[]> = new Map();

  function* run(workload: Workload): Generator<void, void> {
    const entrants = ours
      .filter((one) => one.name in NAMES && one.serves(workload))
      .map((one) => ({ name: one.name, runner: one.prepare(workload), times: [] as number[] }));
    for (let round = 0; round < ROUNDS; round++) {
      for (const { runner, times } of entrants)
        times.push(
          yield* timeTurn(runner, workload, ({ cost, points }) => paths.set(cost, points.map(board.centreOf))),
        );
      if (round < WARM_ROUNDS) continue;
      const medians = new Map(
        entrants.map(({ name, times }) => [
          name,
          times.slice(WARM_ROUNDS).sort((a, b) => a - b)[(round - WARM_ROUNDS) >> 1],
        ]),
      );
      for (const [name, ms] of medians) {
        show({ [NAMES[name]]: showTime(ms) });
        (bars.get(name) as HTMLMeterElement).value = Math.min(...medians.values()) / ms;
        const twin = medians.get(`${name} twin`);
        if (twin) show({ [`Gain on ${NAMES[name].split(' ')[0]}`]: `${(twin / ms).toFixed(2)} ×` });
      }
    }
  }
  /** Stops the race, and removes its paths and figures. */
  function clear(): void {
    [race, paths] = [undefined, new Map()];
    show(Object.fromEntries(FIGURES.map((name) => [name, '–'])));
    for (const bar of bars.values()) bar.value = 0;
    button.textContent = 'Race';
    page.redraw();
  }
  function start(): void {
    const wasRacing = race !== undefined;
    clear();
    if (wasRacing) return;
    if (board.lattice.layout || !['never', 'no-corner-cutting'].includes(board.diagonals))
      notify('The TypeScript versions serve square cells, with 4 moves or with 8 that go round corners.');
    else race = run(workloadOf(board));
    button.textContent = race ? 'Cancel' : 'Race';
  }

  return {
    bounds: board.lattice.bounds,
    nudge: board.nudge,
    press: (at, reach) => board.press(at, reach),
    key: (key) => key === 'p' && start(),
    update() {
      if (!race) return;
      const known = paths.size;
      if (race.next().done) race = undefined;
      if (paths.size > known) page.redraw();
      if (!race) button.textContent = 'Race';
    },
    draw(painter) {
      board.draw(painter);
      painter.lines(paths.values(), `${COLOURS.path}aa`, 2);
    },
    dispose: () => board.map.dispose(),
  };
}
