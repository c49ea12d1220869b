// Pictures of paths on grids and hexes.

import { createFlowField, fewestTurns, Grid, HexGrid, smoothPath, thetaStar } from 'wayfast';
import { box, COLOURS, centreOf, gridPanel, Panel, picture } from './svg.js';

const cellsOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, at) => ({ x: at % width, y: Math.floor(at / width) }));

export function diagonals() {
  const rows = ['......', '...#..', '..#...', '......', '......'];
  const panels = ['never', 'no-corner-cutting', 'one-corner', 'always'].map((diagonals) => {
    const { points, cost } = Grid.fromRows(rows, { diagonals }).findPath({ x: 1, y: 0 }, { x: 5, y: 4 });
    const panel = gridPanel(rows, 28, `'${diagonals}'\ncost ${cost.toFixed(1)}`);
    panel.route(points.map(centreOf));
    return panel;
  });
  return picture('The four rules for diagonal steps', panels);
}

export function unitSizes() {
  const rows = [
    '......#......',
    '.............',
    '......#......',
    '......#......',
    '.............',
    '.............',
    '......#......',
  ];
  const grid = Grid.fromRows(rows);
  const panels = [1, 2].map((size) => {
    const { points } = grid.createPlanner({ unit: { size } }).findPath({ x: 1, y: 1 }, { x: 10, y: 1 });
    const panel = gridPanel(rows, 26, `size: ${size}`);
    const shown = [points[0], points.find(({ x }) => x === 6), points.at(-1)];
    panel.polygons(
      shown.map(({ x, y }) => box(x, y, size, size)),
      COLOURS.paleBlue,
      COLOURS.blue,
    );
    panel.route(points.map(centreOf));
    return panel;
  });
  return picture('Units of two sizes', panels);
}

export function hexLayouts() {
  const panels = ['odd-r', 'even-r', 'odd-q', 'even-q'].map((layout) => {
    const map = HexGrid.fromRows(Array(4).fill('....'), { layout });
    const hasRows = layout.endsWith('r');
    const panel = new Panel({ width: 7.8, height: 7.8, scale: 21.5, caption: `'${layout}'` });
    // A hex has a radius of 1, and its place comes from its axial coordinates.
    const placeOf = (cell) => {
      const { q, r } = map.toAxial(cell);
      const along = Math.sqrt(3) * ((hasRows ? q + r / 2 : r + q / 2) + (layout.startsWith('even') ? 1 : 0.5));
      const across = 1.5 * (hasRows ? r : q) + 1.65;
      return hasRows ? { x: along, y: across } : { x: across, y: along };
    };
    const outlineOf = (cell) => {
      const { x, y } = placeOf(cell);
      const angles = [0, 1, 2, 3, 4, 5].map((corner) => ((corner + (hasRows ? 0.5 : 0)) * Math.PI) / 3);
      return angles.map((angle) => ({ x: x + Math.cos(angle), y: y + Math.sin(angle) }));
    };
    const middle = { x: 1, y: 1 };
    panel.polygons(cellsOf(map).map(outlineOf), COLOURS.ground, COLOURS.line);
    panel.polygons(map.adjacent(middle).map(outlineOf), COLOURS.paleBlue, COLOURS.white);
    panel.polygons([outlineOf(middle)], COLOURS.paleOrange, COLOURS.white);
    for (const cell of cellsOf(map)) panel.label(placeOf(cell), `${cell.x},${cell.y}`, 12);
    return panel;
  });
  return picture('The four layouts of hexes', panels);
}

export function naturalPaths() {
  const rows = [
    '..........',
    '..........',
    '...#......',
    '...#......',
    '..........',
    '..........',
    '..........',
    '.....#....',
    '..........',
    '....##....',
    '..........',
    '..........',
  ];
  const grid = Grid.fromRows(rows);
  const [from, to] = [
    { x: 1, y: 0 },
    { x: 8, y: 11 },
  ];
  const pathBy = (algorithm) => grid.createPlanner({ algorithm }).findPath(from, to);
  const paths = {
    findPath: grid.findPath(from, to),
    'fewestTurns()': pathBy(fewestTurns()),
    smoothPath: smoothPath(grid, grid.findPath(from, to)),
    'thetaStar()': pathBy(thetaStar()),
  };
  const panels = Object.entries(paths).map(([name, { points, cost }]) => {
    const panel = gridPanel(rows, 17, `${name}\ncost ${cost.toFixed(2)}`);
    panel.route(points.map(centreOf));
    panel.discs(points.slice(1, -1).map(centreOf), 0.2, COLOURS.blue);
    return panel;
  });
  return picture('One trip by four methods', panels);
}

export function flowField() {
  const rows = [
    '......................',
    '.....#.......mmm......',
    '.....#.......mmm......',
    '.....#...#...mmm......',
    '.....#...#...mmm......',
    '.........#............',
    '.........#............',
  ];
  const grid = Grid.fromRows(rows, { costs: { '.': 1, m: 5 } });
  const goal = { x: 20, y: 2 };
  const field = createFlowField(grid, { goals: [goal] });
  const panel = gridPanel(rows, 30);
  const arrows = cellsOf(grid).flatMap((cell) => {
    const next = field.next(cell);
    if (!next) return [];
    const [{ x, y }, angle] = [centreOf(cell), Math.atan2(next.y - cell.y, next.x - cell.x)];
    const at = (length, turn) => ({ x: x + length * Math.cos(angle + turn), y: y + length * Math.sin(angle + turn) });
    return [[at(-0.25, 0), at(0.25, 0), at(0.14, 1), at(0.25, 0), at(0.14, -1)]];
  });
  panel.lines(arrows, COLOURS.blue, 1.5);
  panel.discs([centreOf(goal)], 0.3, COLOURS.green);
  return picture('A flow field', [panel]);
}
