// Cheapest paths among convex areas with costs, by brute force. Points are laid closely along every side, and Dijkstra's
// algorithm joins any two of them at the cost of the straight line. The best path is then improved by sliding its points.

const HAIR = 1e-7;
const WALL = 1e12;

const gap = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Anticlockwise polygons only. Each side is a start, a unit direction and a length. */
function sidesOf(polygon) {
  return polygon.map((end, index) => {
    const start = polygon.at(index - 1);
    const length = gap(start, end);
    return { x: start.x, y: start.y, dx: (end.x - start.x) / length, dy: (end.y - start.y) / length, length };
  });
}

const leftOf = (side, { x, y }) => side.dx * (y - side.y) - side.dy * (x - side.x);

export class WeightedRegions {
  /** The outline, obstacles and areas are convex and anticlockwise. Of areas that overlap, the last counts. */
  constructor({ outline, obstacles = [], areas }) {
    this.outline = sidesOf(outline);
    this.layers = [...areas, ...obstacles.map((polygon) => ({ polygon, cost: WALL }))].map(({ polygon, cost }) => ({
      sides: sidesOf(polygon),
      cost,
    }));
    this.cheapest = Math.min(1, ...areas.map(({ cost }) => cost));
  }

  rateAt(point) {
    const isIn = (sides) => sides.every((side) => leftOf(side, point) >= 0);
    return isIn(this.outline) ? (this.layers.findLast(({ sides }) => isIn(sides))?.cost ?? 1) : WALL;
  }

  isFree(point) {
    return this.rateAt(point) < WALL;
  }

  costOfLine(from, to) {
    const spans = [];
    for (const { sides, cost } of this.layers) {
      let [low, high] = [0, 1];
      for (let index = 0; index < sides.length && low < high; index++) {
        const [first, last] = [leftOf(sides[index], from), leftOf(sides[index], to)];
        if (first < 0) low = Math.max(low, last > 0 ? first / (first - last) : 1);
        else if (last < 0) high = Math.min(high, first / (first - last));
      }
      if (low < high) spans.push({ low, high, cost });
    }
    let total = 0;
    for (let at = 0; at < 1; ) {
      let [end, rate] = [1, 1];
      for (const { low, high, cost } of spans) {
        if (low > at) end = Math.min(end, low);
        else if (high > at) [end, rate] = [Math.min(end, high), cost];
      }
      total += (end - at) * rate;
      at = end;
    }
    return total * gap(from, to);
  }

  /** A point of a side, a hair towards the cheaper ground. At an end it is a hair past the corner, or a hair short of it. */
  pointOn(side, along) {
    const clamped = Math.min(Math.max(along, 0), side.length);
    const [inner, outer] = [1, -1].map((sign) => {
      const distance = clamped + sign * HAIR * (Number(clamped === 0) - Number(clamped === side.length));
      const x = side.x + side.dx * distance - side.dy * sign * HAIR;
      return { x, y: side.y + side.dy * distance + side.dx * sign * HAIR, side, along: clamped };
    });
    const [innerRate, outerRate] = [this.rateAt(inner), this.rateAt(outer)];
    return { ...(innerRate < outerRate ? inner : outer), isBorder: innerRate !== outerRate };
  }

  /** Evenly spaced, at the crossings of sides, and ever closer together near the foot of each of `ends`. */
  samples(spacing, ends) {
    const sides = this.layers.flatMap((layer) => layer.sides);
    return sides.flatMap((side) => {
      const parts = Math.min(Math.ceil(side.length / spacing), 100);
      const places = Array.from({ length: parts + 1 }, (_, part) => (side.length * part) / parts);
      for (const other of [...sides, ...this.outline]) {
        const along = leftOf(other, side) / (other.dy * side.dx - other.dx * side.dy);
        const onOther =
          (side.x + side.dx * along - other.x) * other.dx + (side.y + side.dy * along - other.y) * other.dy;
        if (onOther > 0 && onOther < other.length) places.push(along - 10 * HAIR, along + 10 * HAIR);
      }
      for (const end of ends) {
        const foot = (end.x - side.x) * side.dx + (end.y - side.y) * side.dy;
        places.push(foot);
        for (let step = Math.abs(leftOf(side, end)) / 4 + HAIR; step < side.length / parts; step *= 2)
          places.push(foot - step, foot + step);
      }
      return places
        .filter((along) => along >= 0 && along <= side.length)
        .map((along) => this.pointOn(side, along))
        .filter((point) => point.isBorder && this.isFree(point));
    });
  }

  /** The cost of a cheapest path from one point to each of some others, or Infinity. It is never below the true cost. */
  costsFrom(from, goals, spacing) {
    const nodeOf = (point) => ({ x: point.x, y: point.y, point, cost: Infinity, parent: undefined });
    const open = this.samples(spacing, [from, ...goals]).map(nodeOf);
    const ends = goals.map(nodeOf);
    for (let best = { ...nodeOf(from), cost: 0 }; best?.cost < WALL * HAIR; ) {
      let next = 0;
      for (const other of [...open, ...ends]) {
        if (best.cost + gap(best, other) * this.cheapest >= other.cost) continue;
        const cost = best.cost + this.costOfLine(best, other);
        if (cost < other.cost) Object.assign(other, { cost, parent: best });
      }
      for (const [index, other] of open.entries()) if (other.cost < open[next].cost) next = index;
      [best] = open.splice(next, 1);
    }
    return ends.map((end) => (end.cost < WALL * HAIR ? this.improve(end, spacing) : Infinity));
  }

  /** Slides each point, and each two neighbours together, along their sides in ever smaller steps. */
  improve(end, spacing) {
    let path = [];
    for (let node = end; node; node = node.parent) path.push(node.point);
    const costOf = (points) => points.slice(1).reduce((sum, to, index) => sum + this.costOfLine(points[index], to), 0);
    let least = costOf(path);
    for (let step = spacing; step > 1e-3 * spacing; step /= 2) {
      for (let index = 1; index < path.length - 1; index++) {
        for (const [own, next] of [-1, 0, 1].flatMap((other) => [1, -1].map((sign) => [sign, other]))) {
          const moved = [...path];
          moved[index] = this.pointOn(path[index].side, path[index].along + own * step);
          const { side, along } = path[index + 1];
          if (side) moved[index + 1] = this.pointOn(side, along + next * step);
          const cost = moved.every((point) => this.isFree(point)) ? costOf(moved) : Infinity;
          if (cost < least) [least, path] = [cost, moved];
        }
      }
    }
    return least;
  }
}
