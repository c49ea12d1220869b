// The rules of grids of squares and hexes, written straight from their description in the API.

const BLOCKED_SIDES_ALLOWED = { 'no-corner-cutting': 0, 'one-corner': 1, always: 2 };
const modulo = (value, period) => ((value % period) + period) % period;

export class GridModel {
  size = 1;
  avoided = new Set();
  extras = new Map();
  /** Maps of costs, by the node that a step leaves and then by the one that it enters. */
  edges = new Map();

  /** The tag of each edge that has one, by "from to". */
  tags = new Map();
  ignoreTags = [];

  /** `rows` is the rows of one floor, or with `isLayered` an array of those. */
  constructor(rows, options = {}, isLayered = false) {
    const { costs = { 0: 1, '.': 1 }, diagonals = 'no-corner-cutting', layout, origin = { x: 0, y: 0 } } = options;
    const { wrap, diagonalCost = Math.SQRT2 } = options;
    this.cells = rows.flat().flatMap((row) => [...row]);
    this.floors = isLayered ? rows.length : 0;
    this.height = (isLayered ? rows[0] : rows).length;
    this.width = this.cells.length / rows.flat().length;
    this.nodeCount = this.cells.length;
    this.kind = layout ? 'hex' : 'grid';
    this.wrapsX = wrap === 'x' || wrap === 'both';
    this.wrapsY = wrap === 'y' || wrap === 'both';
    this.diagonalCost = diagonals === 'never' ? Math.SQRT2 : diagonalCost;
    Object.assign(this, { costs, diagonals, layout, origin: { ...origin }, wrap });
  }

  /** The same cells, and all later edits, as another unit finds them with some points blocked. */
  seenBy({ size = this.size, costs = this.costs, ignoreTags = this.ignoreTags } = {}, avoid = []) {
    return Object.assign(Object.create(this), {
      size,
      costs,
      ignoreTags,
      avoided: new Set(avoid.map((point) => this.nodeOf(point))),
    });
  }

  /** The costs of the edges out of a node that apply to this unit, by their far ends. */
  edgesFrom(node) {
    const all = this.edges.get(node);
    if (!all || !this.ignoreTags.length) return all;
    return new Map([...all].filter(([to]) => !this.ignoreTags.includes(this.tags.get(`${node} ${to}`))));
  }

  /** Whether there are no teleports or seams, and every thin wall blocks both ways. */
  get hasPlainSteps() {
    const isPlain = (from, [to, cost]) =>
      this.areNeighbours(from, to) && (cost < Infinity || this.edgesFrom(to)?.get(from) === Infinity);
    return (
      !this.wrap &&
      [...this.edges.keys()].every((from) => [...this.edgesFrom(from)].every((step) => isPlain(from, step)))
    );
  }

  /** -1 outside the map. */
  nodeAt(column, row, floor = 0) {
    if (column < 0 || row < 0 || column >= this.width || row >= this.height) return -1;
    return (floor * this.height + row) * this.width + column;
  }

  nodeOf({ x, y, floor }) {
    return this.nodeAt(x - this.origin.x, y - this.origin.y, floor);
  }

  /** Like `nodeOf`, for a point that may lie beyond a seam. */
  wrappedNodeOf({ x, y, floor }) {
    const column = x - this.origin.x;
    const row = y - this.origin.y;
    return this.nodeAt(
      this.wrapsX ? modulo(column, this.width) : column,
      this.wrapsY ? modulo(row, this.height) : row,
      floor,
    );
  }

  pointOf(node) {
    const line = Math.floor(node / this.width);
    const x = this.origin.x + (node % this.width);
    const y = this.origin.y + (line % this.height);
    return this.floors ? { x, y, floor: Math.floor(line / this.height) } : { x, y };
  }

  shifted(node, dx, dy) {
    if (node < 0) return -1;
    if (!this.wrap && !this.floors) return this.nodeAt((node % this.width) + dx, Math.floor(node / this.width) + dy);
    const { x, y, floor } = this.pointOf(node);
    return this.wrappedNodeOf({ x: x + dx, y: y + dy, floor });
  }

  /** The copy of `to`, beyond the seams or not, that is nearest to `from`. Of two that are equally near, `to` itself wins. */
  nearestImage(from, to) {
    const nearest = (start, end, period) =>
      2 * Math.abs(end - start) > period ? end - period * Math.round((end - start) / period) : end;
    return {
      ...to,
      x: this.wrapsX ? nearest(from.x, to.x, this.width) : to.x,
      y: this.wrapsY ? nearest(from.y, to.y, this.height) : to.y,
    };
  }

  set(at, terrain) {
    this.cells[this.nodeOf(at)] = terrain;
  }

  fill({ x, y, floor, width, height }, terrain) {
    for (let row = y; row < y + height; row++) {
      for (let column = x; column < x + width; column++) this.set({ x: column, y: row, floor }, terrain);
    }
  }

  setExtraCost(at, cost) {
    if (cost) this.extras.set(this.nodeOf(at), cost);
    else this.extras.delete(this.nodeOf(at));
  }

  setEdge(from, to, cost, { tag } = {}) {
    const [first, second] = [this.nodeOf(from), this.nodeOf(to)];
    const leaving = this.edges.get(first) ?? new Map();
    if (cost === undefined || (cost === Infinity && !this.areNeighbours(first, second))) leaving.delete(second);
    else leaving.set(second, cost);
    this.tags.set(`${first} ${second}`, tag);
    if (leaving.size) this.edges.set(first, leaving);
    else this.edges.delete(first);
  }

  moveOrigin(origin, terrain) {
    const before = Object.assign(Object.create(this), { origin: this.origin });
    const moved = (node) => this.nodeOf(before.pointOf(node));
    const [cells, extras, edges, tags] = [[...this.cells], [...this.extras], [...this.edges], new Map(this.tags)];
    // The object is changed in place, since the models of other units share it.
    before.origin = { ...this.origin };
    Object.assign(this.origin, origin);
    this.cells.fill(terrain);
    for (const map of [this.extras, this.edges, this.tags]) map.clear();
    for (const [node, cell] of cells.entries()) if (moved(node) >= 0) this.cells[moved(node)] = cell;
    for (const [node, cost] of extras) if (moved(node) >= 0) this.extras.set(moved(node), cost);
    for (const [from, leaving] of edges) {
      for (const [to, cost] of leaving)
        if (moved(from) >= 0 && moved(to) >= 0)
          this.setEdge(before.pointOf(from), before.pointOf(to), cost, { tag: tags.get(`${from} ${to}`) });
    }
  }

  costOf(node) {
    return node < 0 ? Infinity : (this.costs[this.cells[node]] ?? Infinity);
  }

  footprint(node) {
    if (this.size === 1) return [node];
    const cells = [];
    for (let dy = 0; dy < this.size; dy++)
      for (let dx = 0; dx < this.size; dx++) cells.push(this.shifted(node, dx, dy));
    return cells;
  }

  canStand(node) {
    if (this.size > Math.min(this.width, this.height)) return false;
    return this.footprint(node).every((cell) => this.costOf(cell) < Infinity && !this.avoided.has(cell));
  }

  get isUniform() {
    const costs = new Set(this.cells.map((_, node) => this.costOf(node)).filter(Number.isFinite));
    const hasEdges = [...this.edges.keys()].some((node) => this.edgesFrom(node).size);
    return costs.size <= 1 && !this.extras.size && !hasEdges && !this.wrap && this.diagonalCost === Math.SQRT2;
  }

  /** Cube coordinates on hexes. */
  positionOf(node) {
    return this.positionAt(this.pointOf(node));
  }

  positionAt({ x, y }) {
    if (!this.layout) return [x, y];
    const round = this.layout.startsWith('odd') ? Math.floor : Math.ceil;
    const hasRows = this.layout.endsWith('r');
    const q = hasRows ? x - round(y / 2) : x;
    const r = hasRows ? y : y - round(x / 2);
    return [q, r, -q - r];
  }

  /** `point` may lie outside the map. Each floor in between adds 2 ** 27, which is farther than anything on one floor. */
  distanceTo(node, point) {
    const own = this.pointOf(node);
    const here = this.positionAt(own);
    const near = this.nearestImage(own, point);
    let least = Infinity;
    for (const dx of this.wrapsX ? [-this.width, 0, this.width] : [0]) {
      for (const dy of this.wrapsY ? [-this.height, 0, this.height] : [0]) {
        const there = this.positionAt({ x: near.x + dx, y: near.y + dy });
        const first = Math.abs(there[0] - here[0]);
        const second = Math.abs(there[1] - here[1]);
        least = Math.min(
          least,
          this.layout ? Math.max(first, second, Math.abs(there[2] - here[2])) : Math.sqrt(first ** 2 + second ** 2),
        );
      }
    }
    return least + (this.floors ? Math.abs(own.floor - point.floor) * 2 ** 27 : 0);
  }

  distance(node, other) {
    return this.distanceTo(node, this.pointOf(other));
  }

  /** From the nearest cell that the unit covers. */
  gapTo(node, goal) {
    return this.gapToArea(node, this.pointOf(goal));
  }

  /** From the nearest cell that the unit covers to the nearest cell of a rectangle. */
  gapToArea(node, corner, { width, height } = { width: 1, height: 1 }) {
    let least = Infinity;
    for (const cell of this.footprint(node)) {
      for (let index = 0; index < width * height; index++)
        least = Math.min(
          least,
          this.distanceTo(cell, { ...corner, x: corner.x + (index % width), y: corner.y + Math.floor(index / width) }),
        );
    }
    return least;
  }

  /** Whether a step between two neighbours crosses a seam. */
  crossesSeam(node, other) {
    const [from, to] = [this.pointOf(node), this.pointOf(other)];
    return Math.abs(from.x - to.x) > 1 || Math.abs(from.y - to.y) > 1;
  }

  areNeighbours(node, other) {
    return this.distance(node, other) < (this.layout || this.diagonals === 'never' ? 1.1 : 1.5);
  }

  isTeleport(node, other) {
    return !this.areNeighbours(node, other);
  }

  /** Whether thin walls stop one cell of the unit at `node` from making a step. */
  isWalled(cell, dx, dy, rule, node) {
    const isBlocked = (from, to) => this.edgesFrom(from)?.get(to) === Infinity;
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
    const priced = this.edgesFrom(node);
    const steps = [];
    const add = (next, cost) => steps.push([next, cost + (this.extras.get(next) ?? 0)]);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        if (!this.canStep(node, dx, dy)) continue;
        const next = this.shifted(node, dx, dy);
        add(next, priced?.get(next) ?? (dx && dy && !this.layout ? this.diagonalCost : 1) * this.costOf(next));
      }
    }
    for (const [next, cost] of priced ?? []) if (this.isTeleport(node, next) && this.canStand(next)) add(next, cost);
    return steps;
  }
}
