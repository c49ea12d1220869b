// A disc on a grid, by brute force. It reads the grid through its public methods, and must be made again after an edit.

const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

const keyOf = ({ x, y }) => `${x} ${y}`;
const cellOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });
const turnOf = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export const distanceBetween = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function distanceToSegment(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = Math.min(Math.max(((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy) || 0, 0), 1);
  return Math.hypot(a.x + along * dx - point.x, a.y + along * dy - point.y);
}

export class DiscGrid {
  /** `teleports` lists pairs of cells. Those that the grid no longer has are ignored. */
  constructor(grid, teleports = []) {
    const { origin, width, height } = grid;
    this.grid = grid;
    this.cells = Array.from({ length: width * height }, (_, index) => ({
      x: origin.x + (index % width),
      y: origin.y + Math.floor(index / width),
    }));
    this.teleports = teleports.filter((ends) => ends.every(this.isInside, this) && grid.getEdge(...ends) < Infinity);
    /** The unit segments that keep a disc away. */
    this.walls = this.cells
      .filter((cell) => grid.isWalkable(cell))
      .flatMap(({ x, y }) =>
        SIDES.filter(([dx, dy]) => this.isWall({ x, y }, { x: x + dx, y: y + dy })).map(([dx, dy]) => [
          { x: x + (1 + dx - dy) / 2, y: y + (1 + dy - dx) / 2 },
          { x: x + (1 + dx + dy) / 2, y: y + (1 + dy + dx) / 2 },
        ]),
      );
  }

  isInside({ x, y }) {
    const { origin, width, height } = this.grid;
    return x >= origin.x && y >= origin.y && x < origin.x + width && y < origin.y + height;
  }

  allowsStep(from, to) {
    return this.grid.isWalkable(from) && this.grid.isWalkable(to) && this.grid.getEdge(from, to) !== Infinity;
  }

  isWall(cell, other) {
    return !this.allowsStep(cell, other) && !this.allowsStep(other, cell);
  }

  /** The distance from a point to the nearest wall, or 0 inside a blocked cell. */
  clearanceAt(point) {
    if (!this.grid.isWalkable(cellOf(point))) return 0;
    return this.walls.reduce((least, [a, b]) => Math.min(least, distanceToSegment(point, a, b)), Infinity);
  }

  /** The distance from a segment to the nearest wall. */
  clearanceAlong(from, to) {
    return this.walls.reduce((least, [a, b]) => {
      if (turnOf(from, to, a) * turnOf(from, to, b) < 0 && turnOf(a, b, from) * turnOf(a, b, to) < 0) return 0;
      const fromEnds = Math.min(distanceToSegment(from, a, b), distanceToSegment(to, a, b));
      return Math.min(least, fromEnds, distanceToSegment(a, from, to), distanceToSegment(b, from, to));
    }, Infinity);
  }

  /** Whether a centre can get from one point to another, in the same cell or in one that touches it. */
  allowsMove(from, to) {
    const [a, b] = [cellOf(from), cellOf(to)];
    if (a.x === b.x || a.y === b.y) return keyOf(a) === keyOf(b) || this.allowsStep(a, b);
    const between = [
      { x: a.x, y: b.y },
      { x: b.x, y: a.y },
    ];
    return between.some((cell) => this.allowsStep(a, cell) && this.allowsStep(cell, b));
  }

  /** The top left cells of the squares of `size` x `size` open cells that have no wall inside. */
  squaresOf(size) {
    const offsets = Array.from({ length: size * size }, (_, index) => [index % size, Math.floor(index / size)]);
    return this.cells.filter((corner) =>
      offsets.every(([across, down]) => {
        const cell = { x: corner.x + across, y: corner.y + down };
        if (across && this.isWall(cell, { x: cell.x - 1, y: cell.y })) return false;
        return this.grid.isWalkable(cell) && !(down && this.isWall(cell, { x: cell.x, y: cell.y - 1 }));
      }),
    );
  }

  /** The squares that a square can reach by straight steps and teleports. One-way steps apply to the cell under its centre. */
  reachFrom(start, size) {
    const squares = new Set(this.squaresOf(size).map(keyOf));
    const reached = new Map([[keyOf(start), start]]);
    for (const { x, y } of reached.values()) {
      const centre = { x: x + (size >> 1), y: y + (size >> 1) };
      const steps = SIDES.filter(([dx, dy]) => this.allowsStep(centre, { x: centre.x + dx, y: centre.y + dy }));
      const exits = this.teleports.filter(([entry]) => entry.x === x && entry.y === y).map(([, exit]) => exit);
      for (const next of [...steps.map(([dx, dy]) => ({ x: x + dx, y: y + dy })), ...exits])
        if (squares.has(keyOf(next)) && !reached.has(keyOf(next))) reached.set(keyOf(next), next);
    }
    return [...reached.values()];
  }

  /** The length of the shortest walk by way of 16 points round each end of a wall. It is slightly more than the true shortest. */
  shortestWalk(from, to, radius) {
    const ends = new Map(this.walls.flat().map((end) => [keyOf(end), end]));
    const reach = radius / Math.cos(Math.PI / 16);
    const around = [...ends.values()].flatMap(({ x, y }) =>
      Array.from({ length: 16 }, (_, index) => ((index + 0.5) * Math.PI) / 8).map((angle) => ({
        x: x + reach * Math.cos(angle),
        y: y + reach * Math.sin(angle),
      })),
    );
    const least = radius * 0.999;
    const open = new Map(
      [to, ...around.filter((point) => this.clearanceAt(point) >= least)].map((at) => [at, Infinity]),
    );
    for (let [point, length] = [from, 0]; point !== to; ) {
      let [next, bound] = [to, Infinity];
      open.delete(point);
      for (const [other, known] of open) {
        const through = length + distanceBetween(point, other);
        if (through < known && this.clearanceAlong(point, other) >= least) open.set(other, through);
        const estimate = open.get(other) + distanceBetween(other, to);
        if (estimate < bound) [next, bound] = [other, estimate];
      }
      [point, length] = [next, open.get(next)];
    }
    return open.get(to);
  }
}
