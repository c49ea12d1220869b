// A navigation mesh whose obstacles can be dragged, with the channel and the funnel of a path.

import {
  contractionHierarchy,
  dop,
  hpaStar,
  hubLabels,
  NavMesh,
  type Planner,
  type Point,
  polyanya,
  type Rect,
  taStar,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { type Channel, findChannel } from 'wayfast/inspect';
import { type World, worlds } from '../../bindings/generators/worlds.js';
import { distance } from '../../bindings/plane.js';
import { showTime } from '../controls.js';
import { boundsOf } from '../geometry.js';
import { COLOURS } from '../painter.js';
import type { Page, Scene } from '../scene.js';
import { showCost } from './runner.js';
import { Stopwatch } from './stopwatch.js';

const ALGORITHMS = { dop, polyanya, taStar, traStar, visibilityGraph, hpaStar, contractionHierarchy, hubLabels };
const SIDE = 50;
const ENDS = ['start', 'goal'] as const;
const PORTALS_PER_SECOND = 2.5;

function isInside(polygon: readonly Point[], { x, y }: Point): boolean {
  const crosses = (a: Point, b: Point): boolean =>
    a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
  return polygon.filter((corner, at) => crosses(corner, polygon.at(at - 1) as Point)).length % 2 === 1;
}

/** Rounds a position as the address does, so that a link gives exactly the same path. */
function rounded({ x, y }: Point): Point {
  return { x: Number(x.toFixed(3)), y: Number(y.toFixed(3)) };
}

/** Limits an obstacle's offset so that a part of it stays within the bounds, where it can be picked up again. */
function keepWithin(bounds: Rect, shape: readonly Point[], offset: Point): Point {
  const box = boundsOf(shape);
  const limit = (axis: 'x' | 'y', side: 'width' | 'height'): number => {
    const least = bounds[axis] - box[axis] - box[side] / 2;
    const margin = Math.min(box[side], bounds[side]) / 4;
    return Math.min(Math.max(offset[axis], least + margin), least + bounds[side] - margin);
  };
  return rounded({ x: limit('x', 'width'), y: limit('y', 'height') });
}

/** A few crates to drag, for a mesh that comes from a file. */
function cratesOn(mesh: NavMesh, side: number): World['obstacles'] {
  return [1, 2, 3].flatMap((seed) => {
    const at = mesh.randomPoint({ seed });
    return at
      ? [[0, 1, 2, 3].map((corner) => ({ x: at.x + (corner % 3 ? side : 0), y: at.y + (corner > 1 ? side : 0) }))]
      : [];
  });
}

/** The default start and goal: opposite corners, or else the connected pair of random points that is farthest apart. */
function defaultEnds(mesh: NavMesh, bounds: Rect, unit: { radius: number }): Point[] {
  const near = (share: number): Point =>
    mesh.nearestPoint({ x: bounds.x + share * bounds.width, y: bounds.y + share * bounds.height }, { unit }) ?? bounds;
  const planner = mesh.createPlanner({ unit });
  let ends = [near(0.07), near(0.93)];
  if (!planner.connected(ends[0], ends[1])) {
    const samples = Array.from({ length: 16 }, (_, seed) => mesh.randomPoint({ seed, unit }) ?? []).flat();
    const pairs = samples.flatMap((from, at) => samples.slice(0, at).map((to) => [from, to]));
    ends =
      pairs.sort(([a, b], [c, d]) => distance(c, d) - distance(a, b)).find(([a, b]) => planner.connected(a, b)) ?? ends;
  }
  planner.dispose();
  return ends;
}

export function meshScene(page: Page): Scene {
  const { settings, loaded } = page;
  // The URL does not hold a dropped file, so positions on that file's mesh are useless without it.
  if (settings.text('world') === 'own' && !loaded.mesh) settings.clear('world', 'moved', ...ENDS);
  const kinds = { random: 'Boulders', indoor: 'Indoors', outdoor: 'Outdoors', ...(loaded.mesh && { own: 'Your own' }) };
  const kind = settings.choice('world', Object.keys(kinds) as (keyof typeof kinds)[]);
  const seed = Math.round(settings.number('seed', 3, 0, 1e9));
  const world = kind === 'own' ? undefined : worlds[kind](SIDE, seed);
  const mesh = world ? NavMesh.fromOutline({ outline: world.outline }) : (loaded.mesh as () => NavMesh)();
  const bounds = boundsOf(mesh.getPolygons().flatMap(({ points }) => points));
  const extent = Math.max(bounds.width, bounds.height);
  const moved = settings.numbers('moved');
  const obstacles = (world?.obstacles ?? cratesOn(mesh, extent / 30)).map((shape, index) => {
    const at = moved.findIndex((value, slot) => slot % 3 === 0 && value === index && slot + 2 < moved.length);
    const offset = at < 0 ? { x: 0, y: 0 } : keepWithin(bounds, shape, { x: moved[at + 1], y: moved[at + 2] });
    const points = shape.map(({ x, y }) => ({ x: x + offset.x, y: y + offset.y }));
    return { shape, offset, points, id: mesh.addObstacle(points) };
  });
  const size = Number(settings.choice('radius', ['0', '1', '2']));
  const unit = { radius: (size * extent) / 125 };
  const defaults = defaultEnds(mesh, bounds, unit);
  const ends = ENDS.map((end) => settings.numbers(end)).map(
    ([x, y], index): Point => (y === undefined ? defaults[index] : { x, y }),
  );
  const name = settings.choice('a', Object.keys(ALGORITHMS) as (keyof typeof ALGORITHMS)[]);
  const head = page.head();
  head.select(
    'Algorithm',
    'a',
    Object.fromEntries(Object.keys(ALGORITHMS).map((own) => [own, own])),
    name,
    page.restart,
  );
  const show = head.statistics('Length', 'Nodes', 'Time', 'Polygons', 'Portals', 'An edit takes');
  let planner: Planner<Point> | undefined;
  let polygons: Point[][] | undefined;
  let answer: Channel | undefined;
  let pending: (() => void) | undefined;
  let dropBuild: (() => void) | undefined;
  let seconds = 0;
  const stopwatch = new Stopwatch();
  page.builds.start(
    name,
    () => mesh.startPlanner({ algorithm: ALGORITHMS[name](), unit }),
    (built) => {
      [planner, answer] = [built, undefined];
      if (!built) show({ Length: 'not built' });
    },
  );

  const storeEnds = (): void => {
    for (const [at, end] of ends.entries()) settings.set(ENDS[at], `${end.x}_${end.y}`);
  };
  const moveEnd = (index: number, to: Point): void => {
    ends[index] = rounded(to);
    storeEnds();
    answer = undefined;
  };
  const shift = (obstacle: (typeof obstacles)[number], offset: Point): void => {
    const began = performance.now();
    const points = obstacle.shape.map(({ x, y }) => ({ x: x + offset.x, y: y + offset.y }));
    mesh.removeObstacle(obstacle.id);
    Object.assign(obstacle, { offset, points, id: mesh.addObstacle(points) });
    show({ 'An edit takes': showTime(Math.max(performance.now() - began, 0.1)) });
    settings.set(
      'moved',
      obstacles.flatMap(({ offset: { x, y } }, index) => (x || y ? [index, x, y] : [])),
    );
    // The default start and goal avoid the obstacles, so a link without them would show other ones.
    storeEnds();
    [polygons, answer] = [undefined, undefined];
  };
  const refresh = (): void => {
    const stale = planner?.stale && planner;
    dropBuild?.();
    if (stale)
      dropBuild = page.builds.start(
        name,
        () => stale.startRefresh(),
        () => {
          answer = undefined;
        },
      );
  };
  const regenerate = (): void => {
    settings.clear('moved', ...ENDS);
    page.restart();
  };

  const group = page.group('A navigation mesh');
  group.note('Drag the obstacles, S and G. Only the polygons that an obstacle touches are rebuilt.');
  if (name === 'dop') {
    group.note('dop finds a channel of polygons. A funnel then goes through its portals, and pulls the path tight.');
    group.legend({ Channel: COLOURS.closed, Funnel: COLOURS.open, Path: COLOURS.path });
  }
  const maps = page.group('Map');
  maps.select('World', 'world', kinds, kind, regenerate);
  maps.select('Unit', 'radius', { 0: 'A point', 1: 'A small disc', 2: 'A large disc' }, String(size), page.restart);
  maps.buttons({
    'Another map': () => {
      settings.set('seed', seed + 1);
      if (kind === 'own') settings.clear('world');
      regenerate();
    },
  });
  return {
    bounds,
    press(at, reach) {
      const end = ends.findIndex((point) => distance(point, at) <= reach);
      if (end >= 0) return { carries: true, move: (to) => moveEnd(end, to) };
      const obstacle = obstacles.findLast(({ points }) => isInside(points, at));
      if (!obstacle) return undefined;
      const { x, y } = obstacle.offset;
      return {
        carries: true,
        move(to) {
          pending = () =>
            shift(obstacle, keepWithin(bounds, obstacle.shape, { x: x + to.x - at.x, y: y + to.y - at.y }));
        },
        end() {
          pending?.();
          pending = undefined;
          refresh();
        },
      };
    },
    key: (key, cursor) => (key === 's' || key === 'g') && moveEnd(Number(key === 'g'), cursor),
    update(passed) {
      pending?.();
      pending = undefined;
      const before = Math.floor(seconds * PORTALS_PER_SECOND);
      seconds += passed;
      if (answer?.funnels.length && Math.floor(seconds * PORTALS_PER_SECOND) !== before) page.redraw();
      const time = answer && stopwatch.step();
      if (time !== undefined) show({ Time: showTime(time) });
      if (answer || !planner) return;
      const [finder, [from, to]] = [planner, ends];
      answer =
        name === 'dop'
          ? findChannel(mesh, from, to, { unit })
          : { path: finder.findPath(from, to), funnels: [], channel: [] };
      stopwatch.start(() => finder.findPath(from, to));
      show({
        Length: showCost(answer.path),
        Nodes: answer.path.expanded,
        Time: '–',
        Portals: answer.funnels.length || '–',
      });
      page.redraw();
    },
    draw(painter) {
      polygons ??= mesh.getPolygons({ unit }).map(({ points }) => points);
      show({ Polygons: polygons.length });
      const { x, y, width, height } = bounds;
      const frame = [0, 1, 2, 3].map((corner) => ({
        x: x + (corner % 3 ? width : 0),
        y: y + (corner > 1 ? height : 0),
      }));
      painter.polygons([frame], world ? '#c4c8d2' : COLOURS.wall);
      painter.polygons(polygons, COLOURS.floor, '#b9bdc8');
      const { path, funnels = [], channel = [] } = answer ?? {};
      const portals = funnels.map(({ left, right }) => [left[0], right[0]]);
      painter.polygons(channel, `${COLOURS.closed}88`);
      painter.lines(portals, '#4d9bee', 1.5);
      const funnel = funnels[Math.floor(seconds * PORTALS_PER_SECOND) % funnels.length];
      if (funnel) painter.polygons([[...funnel.left, ...[...funnel.right].reverse()]], `${COLOURS.open}cc`, '#b87d00');
      painter.within(bounds, () => {
        for (const { points } of obstacles) painter.polygons([points], world ? COLOURS.wall : COLOURS.index);
      });
      if (path && unit.radius) painter.lines([path.points], `${COLOURS.path}22`, 2 * unit.radius * painter.scale);
      painter.path(path?.points ?? []);
      for (const [index, end] of ENDS.entries()) painter.marker(end, ends[index]);
    },
    dispose: () => mesh.dispose(),
  };
}
