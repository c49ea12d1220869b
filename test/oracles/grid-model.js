// The rules of grids of squares and hexes, written straight from their description in the API.

const BLOCKED_SIDES_ALLOWED = { 'no-corner-cutting': 0, 'one-corner': 1, always: 2 };

export class GridModel {
  size = 1;
  avoided = new Set();
  extras = new Map();
  /** Maps of costs, by the node that a step leaves and then by the one that it enters. */
  edges = new Map();

  constructor(
    rows,
    { costs = { 0: 1, '.': 1 }, diagonals = 'no-corner-cutting', layout, origin = { x: 0, y: 0 } } = {},
  ) {
    this.cells = rows.flatMap((row) => [...row]);
    this.height = rows.length;
    this.width = this.cells.length / this.height;
    this.nodeCount = this.cells.length;
    this.kind = layout ? 'hex' : 'grid';
    Object.assign(this, { costs, diagonals, layout, origin });
  }

  /** The same cells, and all later edits, as another unit finds them with some points blocked. */
  seenBy({ size = this.size, costs = this.costs } = {}, avoid = []) {
    return Object.assign(Object.create(this), {
      size,
      costs,
      avoided: new Set(avoid.map((point) => this.nodeOf(point))),
    });
  }

  /** Whether there are no teleports, and every thin wall blocks both ways. */
  get hasPlainSteps() {
    const isPlain = (from, [to, cost]) =>
      this.areNeighbours(from, to) && (cost < Infinity || this.edges.get(to)?.get(from) === Infinity);
    return [...this.edges].every(([from, leaving]) => [...leaving].every((step) => isPlain(from, step)));
  }

  /** -1 outside the map. */
  nodeAt(column, row) {
    return column >= 0 && row >= 0 && column < this.width && row < this.height ? row * this.width + column : -1;
  }

  nodeOf({ x, y }) {
    return this.nodeAt(x - this.origin.x, y - this.origin.y);
  }

  pointOf(node) {
    return { x: this.origin.x + (node % this.width), y: this.origin.y + Math.floor(node / this.width) };
  }

  shifted(node, dx, dy) {
    return node < 0 ? -1 : this.nodeAt((node % this.width) + dx, Math.floor(node / this.width) + dy);
  }

  set(at, terrain) {
    this.cells[this.nodeOf(at)] = terrain;
  }

  fill({ x, y, width, height }, terrain) {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) this.set({ x: column, y: row }, terrain);
    }
  }

  setExtraCost(at, cost) {
    if (cost) this.extras.set(this.nodeOf(at), cost);
    else this.extras.delete(this.nodeOf(at));
  }

  setEdge(from, to, cost) {
    const [first, second] = [this.nodeOf(from), this.nodeOf(to)];
    const leaving = this.edges.get(first) ?? new Map();
    if (cost === undefined || (cost === Infinity && !this.areNeighbours(first, second))) leaving.delete(second);
    else leaving.set(second, cost);
    if (leaving.size) this.edges.set(first, leaving);
    else this.edges.delete(first);
  }

  costOf(node) {
    return node < 0 ? Infinity : (this.costs[this.cells[node]] ?? Infinity);
  }

  footprint(node) {
    if (this.size === 1) return [node];
    return Array.from({ length: this.size ** 2 }, (_, index) =>
      this.shifted(node, index % this.size, Math.floor(index / this.size)),
    );
  }

  canStand(node) {
    return this.footprint(node).every((cell) => this.costOf(cell) < Infinity && !this.avoided.has(cell));
  }

  get isUniform() {
    const costs = new Set(this.cells.map((_, node) => this.costOf(node)).filter(Number.isFinite));
    return costs.size <= 1 && !this.extras.size && !this.edges.size;
  }

  /** Cube coordinates on hexes. */
  positionOf(node) {
    const { x, y } = this.pointOf(node);
    if (!this.layout) return [x, y];
    const round = this.layout.startsWith('odd') ? Math.floor : Math.ceil;
    const [q, r] = this.layout.endsWith('r') ? [x - round(y / 2), y] : [x, y - round(x / 2)];
    return [q, r, -q - r];
  }

  distance(node, other) {
    const there = this.positionOf(other);
    const apart = this.positionOf(node).map((value, axis) => Math.abs(value - there[axis]));
    return this.layout ? Math.max(...apart) : Math.sqrt(apart[0] ** 2 + apart[1] ** 2);
  }

  /** From the nearest cell that the unit covers. */
  gapTo(node, goal) {
    return Math.min(...this.footprint(node).map((cell) => this.distance(cell, goal)));
  }

  areNeighbours(node, other) {
    return this.distance(node, other) < (this.layout || this.diagonals === 'never' ? 1.1 : 1.5);
  }

  isTeleport(node, other) {
    return !this.areNeighbours(node, other);
  }

  /** Whether thin walls stop one cell of the unit at `node` from making a step. */
  isWalled(cell, dx, dy, rule, node) {
    const isBlocked = (from, to) => this.edges.get(from)?.get(to) === Infinity;
    const target = this.shifted(cell, dx, dy);
    if (isBlocked(cell, target)) return true;
    if (this.layout || !dx || !dy) return false;
    const crossed = [this.shifted(cell, dx, 0), this.shifted(cell, 0, dy)].map(
      (via) => isBlocked(cell, via) || isBlocked(via, target),
    );
    if (rule === 'no-corner-cutting') return crossed.some(Boolean);
    const beside = [this.shifted(node, dx, 0), this.shifted(node, 0, dy)];
    return crossed.every((isCrossed, way) => isCrossed || (rule === 'one-corner' && !this.canStand(beside[way])));
  }

  canStep(node, dx, dy, rule = this.diagonals) {
    const next = this.shifted(node, dx, dy);
    if (next === node || !this.canStand(next)) return false;
    if (this.layout) {
      if (!this.areNeighbours(node, next)) return false;
    } else if (dx && dy) {
      const blockedSides = !this.canStand(this.shifted(node, dx, 0)) + !this.canStand(this.shifted(node, 0, dy));
      if (rule === 'never' || blockedSides > BLOCKED_SIDES_ALLOWED[rule]) return false;
    }
    return !this.edges.size || !this.footprint(node).some((cell) => this.isWalled(cell, dx, dy, rule, node));
  }

  stepsFrom(node) {
    const priced = this.edges.get(node);
    const steps = [];
    const add = (next, cost) => steps.push([next, cost + (this.extras.get(next) ?? 0)]);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        if (!this.canStep(node, dx, dy)) continue;
        const next = this.shifted(node, dx, dy);
        add(next, priced?.get(next) ?? (dx && dy && !this.layout ? Math.SQRT2 : 1) * this.costOf(next));
      }
    }
    for (const [next, cost] of priced ?? []) if (this.isTeleport(node, next) && this.canStand(next)) add(next, cost);
    return steps;
  }
}
