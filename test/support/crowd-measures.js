// Measures crowds in continuous space. Positions are arrays of x and y, as seen from above.

/** Finds the two nearest agents by a sweep along x. The order is kept from call to call, so sorting it again is cheap. */
export class NearestPair {
  constructor(count) {
    this.order = Int32Array.from({ length: count }, (_, id) => id);
    this.xs = new Float64Array(count);
    this.ys = new Float64Array(count);
  }

  /** Returns the nearest two that are less than `limit` apart, or undefined. */
  find(positions, limit) {
    const { order, xs, ys } = this;
    for (let next = 0; next < order.length; next++) {
      const id = order[next];
      const x = positions[2 * id];
      let at = next;
      for (; at > 0 && xs[at - 1] > x; at--) {
        order[at] = order[at - 1];
        xs[at] = xs[at - 1];
      }
      order[at] = id;
      xs[at] = x;
    }
    for (let at = 0; at < order.length; at++) ys[at] = positions[2 * order[at] + 1];
    let [distance, ids] = [limit, undefined];
    for (let one = 0; one < order.length; one++) {
      for (let other = one + 1; other < order.length && xs[other] - xs[one] < distance; other++) {
        if (Math.abs(ys[other] - ys[one]) >= distance) continue;
        const apart = Math.sqrt((xs[other] - xs[one]) ** 2 + (ys[other] - ys[one]) ** 2);
        if (apart < distance) [distance, ids] = [apart, [order[one], order[other]]];
      }
    }
    return ids && { distance, ids };
  }
}

export function distanceToRect(x, y, rect) {
  const across = Math.max(rect.x - x, 0, x - rect.x - rect.width);
  const down = Math.max(rect.y - y, 0, y - rect.y - rect.height);
  return Math.sqrt(across * across + down * down);
}

/** The walls of a floor whose rectangles have whole coordinates. */
export class Walls {
  constructor({ floor, blocked }) {
    this.width = floor.width;
    this.height = floor.height;
    /** For each square, the rectangle that covers it. */
    this.owners = new Array(floor.width * floor.height).fill(undefined);
    for (const rect of blocked) this.paint(rect, rect);
  }

  /** An owner of undefined clears the squares. */
  paint({ x, y, width, height }, owner) {
    for (let row = y; row < y + height; row++)
      this.owners.fill(owner, row * this.width + x, row * this.width + x + width);
  }

  isClear({ x, y, width, height }) {
    for (let row = y; row < y + height; row++)
      if (this.owners.slice(row * this.width + x, row * this.width + x + width).some(Boolean)) return false;
    return true;
  }

  /** How far a disc reaches into a wall or over the floor's edge, as a share of its radius. `ignored` lists rectangles to leave out. */
  depthOf(x, y, radius, ignored) {
    let clearance = Math.min(radius, x, y, this.width - x, this.height - y);
    const lastColumn = Math.min(Math.floor(x + radius), this.width - 1);
    const lastRow = Math.min(Math.floor(y + radius), this.height - 1);
    for (let row = Math.max(Math.floor(y - radius), 0); row <= lastRow; row++) {
      for (let column = Math.max(Math.floor(x - radius), 0); column <= lastColumn; column++) {
        const owner = this.owners[row * this.width + column];
        if (owner && !ignored?.includes(owner)) clearance = Math.min(clearance, distanceToRect(x, y, owner));
      }
    }
    return 1 - clearance / radius;
  }
}

/** The greatest of many values, and where it occurred. A value that is not a number counts as infinite. */
export class Worst {
  value = 0;
  where = '';

  offer(value, who, seconds, x, y) {
    if (value <= this.value) return;
    this.value = Number.isNaN(value) ? Infinity : value;
    this.where = `agent ${who} at (${x.toFixed(2)}, ${y.toFixed(2)}) after ${seconds.toFixed(2)} s`;
  }
}
