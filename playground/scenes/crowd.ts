// A fleet whose units go from one meeting point to the next, while the user draws walls.

import { createFleet, findNearestWalkable, findRandomReachable, findReachable, type Point } from 'wayfast';
import { distance } from '../../bindings/plane.js';
import { below, seededRandom } from '../../bindings/random.js';
import { Board } from '../board.js';
import { showTime } from '../controls.js';
import { lerp } from '../geometry.js';
import { reportProblem } from '../notices.js';
import { hue } from '../painter.js';
import type { Page, Scene } from '../scene.js';
import { Clock } from './clock.js';
import { findFreeCell } from './free-cell.js';

const TARGET_COUNT = 10;
/** A unit has arrived when it is within this distance of its target. */
const ARRIVAL_RADIUS = 4;
/** At most this fraction of the cells is occupied. */
const MAX_DENSITY = 0.3;

export function crowdScene(page: Page): Scene {
  const board = new Board(page, { map: 'caves', size: 128, changed: onEdit });
  const { map, lattice, ends } = board;
  const random = seededRandom(board.seed);
  const wanted = Number(page.settings.choice('units', ['1000', '100', '3000']));
  const { points } = findReachable(map, ends.start, { maxCost: Infinity });
  const targets = Array.from(
    { length: TARGET_COUNT },
    (_, seed) => findRandomReachable(map, ends.start, { seed }) ?? ends.start,
  );
  const fleet = createFleet(map, { seed: board.seed });
  const units = Array.from({ length: Math.min(wanted, Math.ceil(MAX_DENSITY * points.length)) }, (_, index) => {
    const chosen = index + below(random, points.length - index);
    [points[index], points[chosen]] = [points[chosen], points[index]];
    const [target, at] = [index % TARGET_COUNT, lattice.toWorld(points[index])];
    return { id: fleet.add(points[index], targets[target]), target, from: at, to: at };
  });
  const show = page.head().statistics('Units', 'Ticks', 'Arrivals', 'Stuck', 'Collisions', 'A tick takes');
  let [ticks, arrivals, collisions, ms] = [0, 0, 0, 0];
  show({ Units: units.length });

  const planner = map.createPlanner();
  const indexOf = ({ x, y }: Point): number => y * map.width + x;

  /** Sends a unit to another ring that it can reach. Returns false if there is none. */
  function retarget(unit: (typeof units)[number]): boolean {
    const cell = fleet.position(unit.id);
    const others = [...targets.keys()].filter((ring) => ring !== unit.target && planner.connected(cell, targets[ring]));
    if (!others.length) return false;
    unit.target = others[below(random, others.length)];
    fleet.setGoal(unit.id, targets[unit.target]);
    return true;
  }
  /** Moves rings and units out of new walls. At the end of a stroke, units that are cut off from their ring get another. */
  function onEdit(isDone: boolean): void {
    for (const [ring, cell] of targets.entries()) {
      if (map.isWalkable(cell)) continue;
      targets[ring] = findNearestWalkable(map, cell) ?? cell;
      for (const { id, target } of units) if (target === ring) fleet.setGoal(id, targets[ring]);
    }
    const taken = new Set(units.map(({ id }) => indexOf(fleet.position(id))));
    for (const unit of units) {
      const cell = fleet.position(unit.id);
      if (map.isWalkable(cell)) continue;
      const free = findFreeCell(map, cell, (other) => taken.has(indexOf(other)));
      if (!free) break;
      taken.add(indexOf(free));
      fleet.remove(unit.id);
      unit.id = fleet.add(free, targets[unit.target]);
      unit.from = unit.to = lattice.toWorld(free);
    }
    if (!isDone) return;
    let cutOff = 0;
    for (const unit of units)
      if (!planner.connected(fleet.position(unit.id), targets[unit.target]) && !retarget(unit)) cutOff++;
    const subject = cutOff === 1 ? '1 unit is' : `${cutOff} units are`;
    reportProblem(fleet, cutOff ? `${subject} walled off from every ring. The Floor brush erases walls.` : undefined);
  }

  const tick = (): void => {
    const began = performance.now();
    fleet.tick();
    ms += (performance.now() - began - ms) / Math.min(++ticks, 20);
    const taken = new Set<number>();
    let stuck = 0;
    for (const unit of units) {
      const cell = fleet.position(unit.id);
      [unit.from, unit.to] = [unit.to, lattice.toWorld(cell)];
      taken.add(indexOf(cell));
      stuck += Number(fleet.status(unit.id) === 'stuck');
      if (distance(cell, targets[unit.target]) <= ARRIVAL_RADIUS && retarget(unit)) arrivals++;
    }
    collisions += units.length - taken.size;
    show({ Ticks: ticks, Arrivals: arrivals, Stuck: stuck, Collisions: collisions, 'A tick takes': showTime(ms) });
  };

  const group = page.group('Many units, no collisions');
  group.note('Each unit heads for the ring of its colour, and then for another. Draw walls in their way.');
  const clock = new Clock(page, group, 10, tick);
  group.select('Units', 'units', { 100: '100', 1000: '1,000', 3000: '3,000' }, String(wanted), page.restart);
  board.addControls();
  return {
    bounds: lattice.bounds,
    nudge: board.nudge,
    press: (at, reach) => board.press(at, reach),
    key: (key) => clock.key(key),
    update: (seconds) => clock.update(seconds),
    draw(painter) {
      board.draw(painter);
      const groups = targets.map((): Point[] => []);
      for (const { target, from, to } of units) groups[target].push(lerp(from, to, clock.fraction));
      for (const [target, cell] of targets.entries())
        painter.discs([lattice.toWorld(cell)], ARRIVAL_RADIUS, 8, hue(target).replace(')', ' / 0.15)'), hue(target));
      for (const [target, own] of groups.entries()) painter.discs(own, 0.42, 1.5, hue(target));
    },
    dispose: () => map.dispose(),
  };
}
