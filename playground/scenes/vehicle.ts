// A car with a minimum turning radius, on a race track or in a car park.

import { createDriver, type DrivePose, type Follower, type Path, type Point, type Pose, type Task } from 'wayfast';
import { raceTrack } from '../../bindings/generators/track.js';
import { distance } from '../../bindings/plane.js';
import { Board } from '../board.js';
import { levelOf } from '../levels.js';
import { COLOURS, type Painter } from '../painter.js';
import type { Page, Scene } from '../scene.js';
import { Clock } from './clock.js';
import { showCost } from './runner.js';

const CAR = { length: 3.4, width: 1.7, axle: 1, reverses: true };
const TRACK_SIDE = 72;
const SEARCH_MS = 6;
const REST = 60;
const ENDS = ['start', 'goal'] as const;

/** Two rows of parking bays, with one free bay in the upper row. */
function carPark(seed: number): { rows: string[]; poses: Pose[] } {
  const free = 3 + (seed % 4);
  const isCar = (x: number, y: number): boolean =>
    x % 4 > 0 && x % 4 < 3 && ((y > 0 && y < 6 && x >> 2 !== free) || (y > 17 && y < 23));
  const rows = Array.from({ length: 24 }, (_, y) =>
    Array.from({ length: 36 }, (_, x) => (isCar(x, y) ? '#' : '.')).join(''),
  );
  return {
    rows,
    poses: [
      { x: 3, y: 12, heading: 0 },
      { x: 4 * free + 2, y: 2.2, heading: Math.PI / 2 },
    ],
  };
}

function drawCar(painter: Painter, { x, y, heading }: Pose, colour: string, glass: string): void {
  const [cosine, sine] = [Math.cos(heading), Math.sin(heading)];
  const box = (back: number, front: number, half: number): Point[] =>
    [
      [back, -half],
      [front, -half],
      [front, half],
      [back, half],
    ].map(([along, aside]) => ({ x: x + along * cosine - aside * sine, y: y + along * sine + aside * cosine }));
  painter.polygons([box(CAR.axle - CAR.length / 2, CAR.axle + CAR.length / 2, CAR.width / 2)], colour, glass);
  painter.polygons([box(CAR.axle + 0.4, CAR.axle + 1, CAR.width / 2 - 0.2)], glass);
}

export function vehicleScene(page: Page): Scene {
  const { settings } = page;
  const board = new Board(page, {
    map: 'track',
    size: TRACK_SIDE,
    maps: {
      track: { name: 'Race track', make: (seed) => levelOf(raceTrack(TRACK_SIDE, seed, 8).rows) },
      park: { name: 'Car park', make: (seed) => levelOf(carPark(seed).rows) },
    },
    changed(isDone) {
      keepPoses();
      isEdited = !isDone;
      show({ Length: '–', Nodes: '–' });
      if (isDone) plan(follower && !rest ? trail : undefined);
    },
  });
  const defaults =
    board.kind === 'park' ? carPark(board.seed).poses : [0.02, 0.49].map(raceTrack(TRACK_SIDE, board.seed, 8).poseAt);
  const poses = ENDS.map((end, index): Pose => {
    const [x, y, heading] = settings.numbers(end);
    return heading === undefined ? defaults[index] : { x, y, heading };
  });
  const turningRadius = Number(settings.choice('turn', ['4', '3', '6']));
  const driver = createDriver(board.map, { vehicle: { ...CAR, turningRadius } });
  const show = page.head().statistics('State', 'Length', 'Nodes', 'Arrivals');
  let search: Task<Path<DrivePose>> | undefined;
  let path: Path<DrivePose> | undefined;
  let follower: Follower | undefined;
  let trail: Pose[] = [];
  let [rest, arrivals] = [0, 0];
  /** True during a stroke. The car then steers round new walls by itself, so the planned path is out of date. */
  let isEdited = false;

  function keepPoses(): void {
    for (const [index, { x, y, heading }] of poses.entries()) settings.set(ENDS[index], [x, y, heading]);
  }
  /** Plans the rest of a trip whose poses so far are `driven`. */
  function plan(driven: Pose[] = [poses[0]]): void {
    search?.dispose();
    search = driver.startSearch(driven[driven.length - 1], poses[1], { maxWork: 200_000 });
    [path, follower, trail, rest] = [undefined, undefined, driven, 0];
    show({ State: 'planning', Length: '–', Nodes: '–' });
    page.redraw();
  }
  const moveEnd = (index: number, change: Partial<Pose>): void => {
    poses[index] = { ...poses[index], ...change };
    keepPoses();
    plan();
  };
  const tick = (): void => {
    if (!follower) return;
    const next = follower.next(trail[trail.length - 1]);
    if (next) trail.push(next);
    if (follower.status === 'arrived' && !rest++) arrivals++;
    show({ State: next?.reverse ? 'reversing' : follower.status, Arrivals: arrivals });
    if (rest > REST) plan();
  };

  plan();
  const group = page.group('A car with a turning circle');
  group.note(
    'Hybrid A* plans arcs and lines. Drag S and G, or draw in the way of the car: it plans again from where it is.',
  );
  const clock = new Clock(page, group, 45, tick);
  group.select('Radius', 'turn', { 3: '3 cells', 4: '4 cells', 6: '6 cells' }, String(turningRadius), page.restart);
  for (const [index, end] of ENDS.entries()) {
    const degrees = (((poses[index].heading * 180) / Math.PI) % 360) + (poses[index].heading < 0 ? 360 : 0);
    group.slider(`${end[0].toUpperCase()} heading`, `${end}Heading`, [0, 360, 5], degrees, (value) =>
      moveEnd(index, { heading: (value * Math.PI) / 180 }),
    );
  }
  group.legend({ Planned: COLOURS.path, Driven: COLOURS.open });
  board.addControls();
  return {
    bounds: board.lattice.bounds,
    nudge: board.nudge,
    press(at, reach) {
      const held = poses.findIndex((pose) => distance(pose, at) <= Math.max(reach, 1));
      return held < 0 ? board.press(at, reach) : { carries: true, move: ({ x, y }) => moveEnd(held, { x, y }) };
    },
    key(key, { x, y }) {
      if (key === 's' || key === 'g') moveEnd(Number(key === 'g'), { x, y });
      clock.key(key);
    },
    update(seconds) {
      clock.update(seconds);
      if (path) return;
      path = search?.step({ ms: SEARCH_MS });
      if (!path) return;
      follower = path.status === 'complete' ? driver.follow(path) : undefined;
      const driven = trail.slice(1).reduce((sum, pose, at) => sum + distance(pose, trail[at]), 0);
      show({
        State: follower ? 'moving' : showCost(path),
        Length: follower ? showCost({ ...path, cost: driven + path.cost }) : '–',
        Nodes: path.expanded,
      });
      page.redraw();
    },
    draw(painter) {
      board.draw(painter);
      painter.lines([trail], COLOURS.open, 8);
      if (!isEdited) painter.lines([path?.points ?? []], COLOURS.path, 2);
      for (const [index, end] of ENDS.entries()) {
        drawCar(painter, poses[index], `${COLOURS[end]}22`, `${COLOURS[end]}99`);
        painter.marker(end, poses[index]);
      }
      if (follower || trail.length > 1) drawCar(painter, trail[trail.length - 1], COLOURS.index, '#fff');
    },
    dispose: () => board.map.dispose(),
  };
}
