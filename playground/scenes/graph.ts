// Two algorithms on a graph from a file.

import type { Point } from 'wayfast';
import type { NamedGraph } from 'wayfast/formats';
import { contentsOf } from 'wayfast/inspect';
import { distance } from '../../bindings/plane.js';
import { boundsOf, lerp } from '../geometry.js';
import { COLOURS } from '../painter.js';
import type { Page, Scene } from '../scene.js';
import { Player } from './player.js';
import { brief } from './search-view.js';

/** Labels are drawn while at most MAX_LABELS edges are in view, and edges while at most MAX_LINES are. */
const [MAX_LABELS, MAX_LINES] = [80, 20_000];
/** An edge that is shorter than this on the screen has no room for an arrowhead. */
const MIN_ARROW_PIXELS = 24;
const SIDE = 40;
const ENDS = ['start', 'goal'] as const;

/** The two strokes of an arrowhead that ends just before the disc at `to`. `scale` is in pixels per world unit. */
function arrowhead(from: Point, to: Point, scale: number): Point[] {
  const pixels = distance(from, to) * scale;
  if (pixels < MIN_ARROW_PIXELS) return [];
  const [across, down] = [(to.x - from.x) / pixels, (to.y - from.y) / pixels];
  const at = (back: number, aside: number): Point => ({
    x: to.x - back * across - aside * down,
    y: to.y - back * down + aside * across,
  });
  return [at(19, -4), at(11, 0), at(19, 4)];
}

export function graphScene(page: Page): Scene {
  const { map, toName } = page.loaded.graph as NamedGraph;
  const count = map.vertexCount;
  if (!count) throw new Error('This graph has no vertices.');
  const { edges, positions } = contentsOf(map);
  // North is up. With no positions, the vertices stand in a ring.
  const given =
    positions?.map(({ x, y }) => ({ x, y: -y })) ??
    Array.from({ length: count }, (_, at) => ({
      x: Math.sin((2 * Math.PI * at) / count),
      y: -Math.cos((2 * Math.PI * at) / count),
    }));
  const box = boundsOf(given);
  const scale = Math.max(SIDE, Math.sqrt(count)) / Math.max(box.width, box.height);
  const points = given.map(({ x, y }) => ({ x: (x - box.x) * scale, y: (y - box.y) * scale }));
  const ends = { start: 0, goal: count >> 1 };
  const group = page.group('Your graph');
  group.note(`${count.toLocaleString('en')} vertices and ${edges.length.toLocaleString('en')} edges. Drag S and G.`);
  if (!positions) group.note('Drop a .co file of the same name to give it positions, which also guide A*.');
  const player = new Player(page, { map, ends }, count, group);
  const moveEnd = (end: (typeof ENDS)[number], to: Point): void => {
    ends[end] = points.reduce(
      (best, point, vertex) => (distance(point, to) < distance(points[best], to) ? vertex : best),
      0,
    );
    player.onEdit(true);
  };
  return {
    bounds: { x: -3, y: -3, width: box.width * scale + 6, height: box.height * scale + 6 },
    panes: 2,
    press(at, reach) {
      const held = ENDS.find((end) => distance(points[ends[end]], at) <= reach);
      return held && { carries: true, move: (to) => moveEnd(held, to) };
    },
    key(key, cursor) {
      if (key === 's' || key === 'g') moveEnd(ENDS[Number(key === 'g')], cursor);
      player.key(key);
    },
    update: (seconds) => player.update(seconds),
    draw(painter, pane) {
      const { search, path } = player.runners[pane];
      const states = search?.states();
      const shown = edges.filter(([from, to]) => painter.shows(points[from]) || painter.shows(points[to]));
      const step = Math.ceil(shown.length / MAX_LINES);
      const isLabelled = shown.length <= MAX_LABELS;
      if (step <= 1)
        painter.lines(
          shown.map(([from, to]) => [points[from], points[to]]),
          '#98a0b0',
          1,
        );
      for (const [state, colour] of ['#98a0b0', COLOURS.open, '#4d9bee'].entries()) {
        const isDrawn = (point: Point, vertex: number): boolean =>
          (states?.[vertex] ?? 0) === state && !(vertex % (step || 1)) && painter.shows(point);
        painter.discs(points.filter(isDrawn), 0, isLabelled ? 6 : 1.5, colour);
      }
      painter.path(path?.points.map((vertex) => points[vertex]) ?? []);
      if (map.directed && step <= 1)
        painter.lines(
          shown.map(([from, to]) => arrowhead(points[from], points[to], painter.scale)),
          '#586174',
          1.5,
        );
      if (isLabelled) {
        for (const [from, to, cost] of shown)
          painter.text(brief(cost), lerp(points[from], points[to], map.directed ? 0.7 : 0.5), 10, '#fff', 0, '#586174');
        for (const vertex of new Set(shown.flatMap((edge) => edge.slice(0, 2))))
          painter.text(toName(vertex).slice(0, 24), points[vertex], 12, COLOURS.ink, -19, '#ffffffcc');
      }
      for (const end of ENDS) painter.marker(end, points[ends[end]]);
      painter.caption(`${'AB'[pane]}: ${player.names[pane]}`);
    },
    dispose() {
      for (const { planner } of player.runners) planner?.dispose();
    },
  };
}
