// Shows a swarm algorithm as it searches, with the pheromone trails of the ant colony.

import { antColony, beeColony, genetic, type Point } from 'wayfast';
import { type SwarmView, type WatchedSearch, watchSearch } from 'wayfast/inspect';
import { distance } from '../../bindings/plane.js';
import { Board } from '../board.js';
import { COLOURS } from '../painter.js';
import { Raster } from '../raster.js';
import type { Page, Scene } from '../scene.js';
import { Clock } from './clock.js';
import { showCost } from './runner.js';

const METHODS = { antColony, genetic, beeColony };
const DESCRIPTIONS: Readonly<Record<keyof typeof METHODS, { title: string; note: string }>> = {
  antColony: {
    title: 'Pheromone trails',
    note: 'Ants wander from S, and the best of each round mark their way for the next. Draw across the trail, and they find another.',
  },
  genetic: {
    title: 'Evolving paths',
    note: 'Each generation crosses and mutates the cheaper paths of the one before. Draw across the best path, and another evolves.',
  },
  beeColony: {
    title: 'Foraging bees',
    note: 'Bees try changes to known paths, and scouts replace those that stop improving. Draw across the best path, and they find another.',
  },
};
const WORK_PER_TICK = 600;
/** The number of ticks for which a finished run stays on the screen. */
const REST = 90;
const SHADES = 16;

export function antsScene(page: Page): Scene {
  const board = new Board(page, { map: 'scattered', size: 48, hasEnds: true, changed: (isDone) => onEdit(isDone) });
  const { map, lattice, ends } = board;
  const method = page.settings.choice('method', Object.keys(METHODS) as (keyof typeof METHODS)[]);
  const hasPheromone = method === 'antColony';
  const show = page.head().statistics('Best so far', 'Cheapest', ...(hasPheromone ? ['Marked cells'] : []), 'Run');
  const trails = new Raster(
    lattice,
    Array.from({ length: SHADES }, (_, shade) => `rgb(230 90 20 / ${shade && 0.1 + (0.85 * shade) / SHADES})`),
  );
  let search: WatchedSearch<Point>;
  let planner: ReturnType<typeof map.createPlanner> | undefined;
  let swarm: SwarmView<Point> | undefined;
  let asked = { ...ends };
  let [runs, rest] = [0, 0];

  function begin(): void {
    planner?.dispose();
    planner = map.createPlanner({ algorithm: METHODS[method]({ seed: runs++ }) });
    search = watchSearch(planner, ends.start, ends.goal);
    [asked, rest] = [{ ...ends }, 0];
    showSwarm(undefined);
    show({ Run: runs, Cheapest: showCost(map.findPath(ends.start, ends.goal)) });
  }
  /**
   * A running swarm adapts to edits by itself, so it restarts only if it has finished or the start or goal has moved.
   */
  function onEdit(isDone: boolean): void {
    if (rest || distance(asked.start, ends.start) || distance(asked.goal, ends.goal)) begin();
    else {
      // The best path may cross the edit. The next tick brings a new one, but the scene may be paused.
      showSwarm(
        swarm && { ...swarm, best: [], pheromone: swarm.pheromone.filter(({ point }) => map.isWalkable(point)) },
      );
      show({ Cheapest: isDone ? showCost(map.findPath(ends.start, ends.goal)) : '–' });
    }
  }
  const costOf = (cells: readonly Point[]): number =>
    cells
      .slice(1)
      .reduce((sum, cell, at) => sum + (lattice.layout ? 1 : distance(cell, cells[at])) * board.costAt(cell), 0);
  function showSwarm(view: SwarmView<Point> | undefined): void {
    swarm = view;
    const { best = [], pheromone = [] } = swarm ?? {};
    const strongest = pheromone.reduce((max, { strength }) => Math.max(max, strength - 1), 1e-9);
    trails.values.fill(0);
    for (const { point, strength } of pheromone)
      trails.values[point.y * map.width + point.x] = Math.ceil((SHADES - 1) * Math.sqrt((strength - 1) / strongest));
    trails.update();
    show({
      'Best so far': best.length ? String(Number(costOf(best).toFixed(2))) : '–',
      'Marked cells': pheromone.length,
    });
  }
  const tick = (): void => {
    if (rest && ++rest > REST) begin();
    if (rest) return;
    if (search.step({ work: WORK_PER_TICK })) rest = 1;
    showSwarm(search.swarm());
  };

  begin();
  const group = page.group(DESCRIPTIONS[method].title);
  group.note(DESCRIPTIONS[method].note);
  const clock = new Clock(page, group, 30, tick);
  group.select(
    'Method',
    'method',
    { antColony: 'Ant colony', genetic: 'Genetic', beeColony: 'Bee colony' },
    method,
    page.restart,
  );
  group.legend({ ...(hasPheromone && { Pheromone: 'rgb(230 90 20)' }), 'Best path': COLOURS.path });
  board.addControls();
  return {
    bounds: lattice.bounds,
    nudge: board.nudge,
    press: (at, reach) => board.press(at, reach),
    key(key, cursor) {
      board.key(key, cursor);
      clock.key(key);
    },
    update: (seconds) => clock.update(seconds),
    draw(painter) {
      board.draw(painter, trails);
      painter.path(swarm?.best.map(lattice.toWorld) ?? []);
      board.drawEnds(painter);
    },
    dispose: () => map.dispose(),
  };
}
