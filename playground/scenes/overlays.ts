// The overlays of the Explain scene. Each draws an algorithm's index or other data over the map.

import { alt, aStar, cpd, createFlowField, hpaStar, jps, type Planner, type Point, type Strategy } from 'wayfast';
import { clustersOf, landmarksOf } from 'wayfast/inspect';
import { distance } from '../../bindings/plane.js';
import type { Board } from '../board.js';
import { lerp } from '../geometry.js';
import { COLOURS, hue, type Painter } from '../painter.js';
import { Raster } from '../raster.js';
import type { Runner } from './runner.js';

/** Arrows are at least this many pixels apart. */
const ARROW_GAP = 13;

/** The overlay for one finished query. `count` is the number that is shown beside it. */
export interface Drawing {
  readonly count: number;
  readonly layer?: Raster;
  draw?(painter: Painter): void;
  dispose?(): void;
}

export interface Overlay {
  readonly name: string;
  /** The label of the drawing's `count`. */
  readonly counts: string;
  readonly description: string;
  algorithm(board: Board): Strategy;
  /** Whether the search's open and closed cells are drawn too. */
  readonly showsSearch?: boolean;
  make(board: Board, planner: Planner<Point>, runner: Runner<Point>): Drawing;
}

function arrow(from: Point, towards: Point, length: number): Point[] {
  const [across, down] = [towards.x - from.x, towards.y - from.y].map(
    (part) => (part * length) / distance(from, towards),
  );
  const at = (along: number, aside: number): Point => ({
    x: from.x + along * across - aside * down,
    y: from.y + along * down + aside * across,
  });
  return [at(-0.5, 0), at(0.5, 0), at(0.15, 0.25), at(0.5, 0), at(0.15, -0.25)];
}

export const OVERLAYS: Readonly<Record<string, Overlay>> = {
  jumps: {
    name: 'Jump points',
    counts: 'Jump points',
    description:
      'JPS scans along rows and diagonals, and queues only the cells where a shortest path may have to turn. It has expanded the purple ones, and the yellow ones are still queued.',
    algorithm: () => jps(),
    make(board, _planner, { search }) {
      const { open = [], closed = [] } = search?.snapshot() ?? {};
      const [waiting, done] = [open, closed].map((nodes) => nodes.map(({ point }) => board.centreOf(point)));
      return {
        count: open.length + closed.length,
        draw(painter) {
          painter.discs(done, 0.32, 2, COLOURS.index);
          painter.discs(waiting, 0.32, 2, COLOURS.open, '#9a6a00');
        },
      };
    },
  },
  landmarks: {
    name: 'Landmarks',
    counts: 'Landmarks',
    description:
      'ALT knows the true distance from a few far-flung cells to every other. That sees round walls, so A* strays less.',
    algorithm: () => aStar({ heuristic: alt({ landmarks: 8 }) }),
    showsSearch: true,
    make(board, planner) {
      const landmarks = landmarksOf(planner)
        .filter((cell) => planner.connected(board.ends.start, cell))
        .map(board.centreOf);
      return {
        count: landmarks.length,
        draw(painter) {
          painter.discs(landmarks, 0, 9, COLOURS.index, '#fff');
          for (const landmark of landmarks) painter.text('L', landmark, 11, '#fff');
        },
      };
    },
  },
  clusters: {
    name: 'Clusters and entrances',
    counts: 'Entrances',
    description:
      'HPA* cuts the map into clusters and searches only their entrances. An edit rebuilds just the cluster that it touches.',
    algorithm: ({ level }) => hpaStar({ clusterSize: level.width > 128 ? 16 : 8 }),
    showsSearch: true,
    make({ lattice, centreOf }, planner) {
      const { side, entrances } = clustersOf(planner);
      const { width, height, matrix } = lattice;
      const corner = (x: number, y: number): Point => matrix.transformPoint({ x, y });
      const borders = [
        ...Array.from({ length: Math.ceil(width / side) }, (_, at) => [
          corner(at * side, 0),
          corner(at * side, height),
        ]),
        ...Array.from({ length: Math.ceil(height / side) }, (_, at) => [
          corner(0, at * side),
          corner(width, at * side),
        ]),
      ];
      const links = entrances.map(({ from, to }) => [from, to].map(centreOf));
      return {
        count: Math.ceil(links.length / 2),
        draw(painter) {
          painter.lines(borders, `${COLOURS.index}88`, painter.scale * side > 40 ? 1.5 : 0.5);
          if (painter.scale >= 2)
            painter.lines(
              links.filter(([from]) => painter.shows(from)),
              COLOURS.index,
              Math.max(0.35 * painter.scale, 2),
            );
        },
      };
    },
  },
  database: {
    name: 'First moves of a database',
    counts: 'Regions',
    description:
      'A path database stores the first move from every cell to every other. Goals of one colour share a first move from S, which is why it packs so well.',
    algorithm: () => cpd(),
    make({ lattice, ends: { start }, centreOf }, planner) {
      const layer = new Raster(lattice, ['#0000', ...Array.from({ length: 9 }, (_, move) => hue(move, 76))]);
      const moves = new Map<number, Point>();
      for (let index = 0; index < layer.values.length && !planner.stale; index++) {
        const next = planner.firstStep(start, { x: index % lattice.width, y: Math.floor(index / lattice.width) });
        if (!next || !distance(next, start)) continue;
        layer.values[index] = 3 * (next.y - start.y) + next.x - start.x + 5;
        moves.set(layer.values[index], next);
      }
      layer.update();
      return {
        layer,
        count: moves.size,
        draw(painter) {
          for (const [move, next] of moves) {
            const [from, to] = [start, next].map(centreOf);
            const middle = lerp(from, to, 24 / painter.scale / distance(from, to));
            painter.lines([arrow(middle, lerp(from, middle, 2), 18 / painter.scale)], hue(move - 1, 34), 2.5);
          }
        },
      };
    },
  },
  flow: {
    name: 'Flow field',
    counts: 'Field at S',
    description: 'One search from G gives every cell its next step, so any number of units can follow it.',
    algorithm: () => aStar(),
    make({ map, unit, ends, lattice }) {
      const field = createFlowField(map, { goals: [ends.goal], unit });
      return {
        count: field.cost(ends.start),
        dispose: () => field.dispose(),
        draw(painter) {
          const step = Math.ceil(ARROW_GAP / painter.scale);
          const arrows = [...lattice.cellsIn(painter.view, step)].flatMap((cell) => {
            const next = field.next(cell);
            return next ? [arrow(lattice.toWorld(cell), lattice.toWorld(next), 0.62 * step)] : [];
          });
          painter.lines(arrows, COLOURS.index, 1.2);
        },
      };
    },
  },
};
