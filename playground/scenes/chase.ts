// Four hunters and a prey that is as fast as they are.

import { createTactics, findRandomReachable, findReachable, type Point } from 'wayfast';
import { distance } from '../../bindings/plane.js';
import { Board } from '../board.js';
import { lerp } from '../geometry.js';
import { reportProblem } from '../notices.js';
import { COLOURS } from '../painter.js';
import type { Page, Scene } from '../scene.js';
import { Clock } from './clock.js';
import { findFreeCell } from './free-cell.js';

const HUNTERS = 4;
const TRAIL = 14;
/** The prey escapes if it stays free for as long as it takes to walk the map's width and height this many times. */
const ESCAPE_CROSSINGS = 4;
/** Ticks to show the result before the next round. */
const REST = 10;
const TACTICS = { encircle: 'Cut off its ways out', straight: 'Run straight at it' };

export function chaseScene(page: Page): Scene {
  const board = new Board(page, { map: 'scattered', size: 32, moves: 'never', changed: leaveWalls });
  const { map, lattice, ends } = board;
  const tactics = createTactics(map, { seed: board.seed });
  const tactic = page.settings.choice('tactic', Object.keys(TACTICS));
  const show = page.head().statistics('Ticks', 'Catches', 'Escapes', 'Mean ticks a round');
  /** The recent cells of the prey, and then of each hunter. The current cell is last. */
  let trails: Point[][] = [];
  let [ticks, maxTicks, catches, escapes, total, rest] = [0, 0, 0, 0, 0, 0];
  let [isHeld, isCaught, hasRoom] = [false, false, true];
  const latest = (): Point[] => trails.map((trail) => trail[trail.length - 1]);
  const isBeside = (a: Point, b: Point): boolean => distance(a, b) < 2 && map.findPath(a, b).points.length === 2;

  /** Moves the prey and the hunters out of any walls that they stand in. */
  function leaveWalls(): void {
    for (const [index, cell] of latest().entries()) {
      if (map.isWalkable(cell)) continue;
      const taken = latest();
      trails[index] = [findFreeCell(map, cell, (free) => taken.some((other) => !distance(other, free))) ?? cell];
    }
    hasRoom = latest().every((cell) => map.isWalkable(cell));
    reportProblem(board, hasRoom ? undefined : 'The chase has no room. Erase some walls with the Floor brush.');
  }
  const begin = (): void => {
    const { points, costs } = findReachable(map, ends.start, { maxCost: 30 });
    const pack = points
      .map((point, at) => ({ point, cost: costs[at] }))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, HUNTERS);
    const rounds = catches + escapes;
    const prey = (rounds && findRandomReachable(map, ends.start, { seed: rounds })) || ends.goal;
    trails = [[prey], ...pack.filter(({ point }) => distance(point, prey)).map(({ point }) => [point])];
    ticks = 0;
    // In a maze, the hunters may need a long time just to reach the prey.
    maxTicks = ESCAPE_CROSSINGS * (map.width + map.height) + 2 * map.findPath(ends.start, prey).points.length;
    leaveWalls();
  };
  const runStraight = (hunters: Point[], prey: Point): Point[] => {
    for (const [index, hunter] of hunters.entries()) {
      const next = map.firstStep(hunter, prey) ?? hunter;
      if ([prey, ...hunters].every((other) => distance(other, next))) hunters[index] = next;
    }
    return hunters;
  };
  const tick = (): void => {
    if (!hasRoom) return;
    if (rest) {
      if (!--rest) begin();
      return;
    }
    let [prey, ...hunters] = latest();
    hunters = tactic === 'encircle' ? tactics.pursue(hunters, prey) : runStraight(hunters, prey);
    isCaught = !isHeld && hunters.some((hunter) => isBeside(hunter, prey));
    if (!isCaught && !isHeld) [prey] = tactics.flee([prey], hunters);
    trails = [prey, ...hunters].map((cell, index) => [...trails[index].slice(-TRAIL), cell]);
    if (!isHeld) ticks++;
    if (isCaught) catches++;
    else if (ticks >= maxTicks) escapes++;
    show({ Ticks: ticks, Catches: catches, Escapes: escapes });
    if (!isCaught && ticks < maxTicks) return;
    [rest, total] = [REST, total + ticks];
    show({ 'Mean ticks a round': total / (catches + escapes) });
  };

  begin();
  const group = page.group('A chase');
  group.note('The prey is as fast as its hunters, so they must close in from several sides. Drag it, or draw walls.');
  const clock = new Clock(page, group, 7, tick);
  group.select('Hunters', 'tactic', TACTICS, tactic, page.restart);
  group.legend({ Hunters: COLOURS.goal, Prey: COLOURS.start });
  board.addControls();
  return {
    bounds: lattice.bounds,
    nudge: board.nudge,
    press(at, reach) {
      if (distance(at, lattice.toWorld(latest()[0])) > Math.max(reach, 0.6)) return board.press(at, reach);
      isHeld = true;
      return {
        carries: true,
        move(to) {
          const cell = lattice.toCell(to);
          if (map.isWalkable(cell) && latest().every((other) => distance(other, cell))) trails[0] = [cell];
          page.redraw();
        },
        end() {
          isHeld = false;
        },
      };
    },
    key: (key) => clock.key(key),
    update: (seconds) => clock.update(seconds),
    draw(painter) {
      board.draw(painter);
      const lines = trails.map((trail) => trail.map(lattice.toWorld));
      const now = lines.map((line) =>
        lerp(line.at(-2) ?? line[0], line[line.length - 1], rest && rest < REST ? 1 : clock.fraction),
      );
      for (const [index, line] of lines.entries()) {
        const colour = index ? COLOURS.goal : COLOURS.start;
        painter.lines([[...line.slice(0, -1), now[index]]], `${colour}55`, 3);
        painter.discs([now[index]], 0.42, 5, colour, '#fff');
      }
      if (rest) painter.text(isCaught ? 'Caught' : 'Escaped', now[0], 13, '#fff', -24, COLOURS.ink);
    },
    dispose: () => map.dispose(),
  };
}
