// A fleet whose units go from one meeting place to the next, while walls are drawn.

import { createFleet, findRandomReachable, findReachable, type Point } from 'wayfast';
import { distance } from '../../bindings/plane.js';
import { below, seededRandom } from '../../bindings/random.js';
import { Board } from '../board.js';
import { showTime } from '../controls.js';
import { hue } from '../painter.js';
import { between, type Page, type Scene } from '../scene.js';
import { Clock } from './clock.js';

const PLACES = 10;
/** A unit that is this near its place has arrived. */
const NEAR = 4;
/** At most this share of the cells is taken. */
const FULLEST = 0.3;

export function crowdScene(page: Page): Scene {
  const board = new Board(page, { map: 'caves', size: 128 });
  const { map, lattice, ends } = board;
  const random = seededRandom(board.seed);
  const wanted = Number(page.settings.choice('units', ['1000', '100', '3000']));
  const { points } = findReachable(map, ends.start, { maxCost: Infinity });
  const places = Array.from(
    { length: PLACES },
    (_, seed) => findRandomReachable(map, ends.start, { seed }) ?? ends.start,
  );
  const fleet = createFleet(map, { seed: board.seed });
  const units = Array.from({ length: Math.min(wanted, Math.ceil(FULLEST * points.length)) }, (_, index) => {
    const chosen = index + below(random, points.length - index);
    [points[index], points[chosen]] = [points[chosen], points[index]];
    const [place, at] = [index % PLACES, lattice.toWorld(points[index])];
    return { id: fleet.add(points[index], places[place]), place, from: at, to: at };
  });
  const show = page.head().figures('Units', 'Ticks', 'Arrivals', 'Stuck', 'Collisions', 'A tick takes');
  let [ticks, arrivals, collisions, ms] = [0, 0, 0, 0];
  show({ Units: units.length });

  const tick = (): void => {
    const began = performance.now();
    fleet.tick();
    ms += (performance.now() - began - ms) / Math.min(++ticks, 20);
    const taken = new Set<number>();
    let stuck = 0;
    for (const unit of units) {
      const cell = fleet.position(unit.id);
      [unit.from, unit.to] = [unit.to, lattice.toWorld(cell)];
      taken.add(cell.y * map.width + cell.x);
      stuck += Number(fleet.status(unit.id) === 'stuck');
      if (distance(cell, places[unit.place]) > NEAR) continue;
      arrivals++;
      unit.place = (unit.place + 1 + below(random, PLACES - 1)) % PLACES;
      fleet.setGoal(unit.id, places[unit.place]);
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
      const groups = places.map((): Point[] => []);
      for (const { place, from, to } of units) groups[place].push(between(from, to, clock.share));
      for (const [place, cell] of places.entries())
        painter.discs([lattice.toWorld(cell)], NEAR, 8, hue(place).replace(')', ' / 0.15)'), hue(place));
      for (const [place, own] of groups.entries()) painter.discs(own, 0.42, 1.5, hue(place));
    },
    dispose: () => map.dispose(),
  };
}
