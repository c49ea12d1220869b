// Checks a walk against the triangles of a level, with rays. It knows nothing of voxels or of the navigation mesh.

const minus = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** How many times `step` a line goes from `from` until it meets a triangle, or NaN (Möller and Trumbore, 1997). */
function hitOf(from, step, { corner, one, other }) {
  const [normal, offset] = [cross(step, other), minus(from, corner)];
  const [scale, across] = [dot(one, normal), cross(offset, one)];
  const [u, v] = [dot(offset, normal) / scale, dot(step, across) / scale];
  return Math.abs(scale) > 1e-14 && u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9 ? dot(other, across) / scale : NaN;
}

/** Whether a step stays to one side of a triangle's box along an axis. */
function isBeside(from, step, { low, high }, axis) {
  const reach = Math.abs(step[axis]) + 1e-6;
  return from[axis] + reach < low[axis] || from[axis] - reach > high[axis];
}

const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));
/** How much of a bridge that is two cells long may lie on one side of a point. */
const BRIDGE_SPLITS = Array.from({ length: 17 }, (_, eighths) => eighths / 8);

export class SolidLevel {
  /** `geometries` and `options` are those of a bake. */
  constructor(geometries, options = {}) {
    const { agentRadius = 0.4, agentHeight = 1.8, maxClimb = 0.5, maxSlope = 45, up = 'y' } = options;
    const { cellSize = agentRadius / 2, cellHeight = cellSize / 2 } = options;
    Object.assign(this, { agentHeight, maxClimb, cellSize, cellHeight, side: 4 * cellSize, squares: new Map() });
    this.slope = Math.tan((maxSlope * Math.PI) / 180);
    this.standOnZ = ({ x, y, z }) => (up === 'y' ? [x, -z, y] : [x, y, z]);
    for (const { positions, indices } of geometries) {
      const cornerAt = (at) => {
        const first = 3 * (indices ? indices[at] : at);
        return this.standOnZ({ x: positions[first], y: positions[first + 1], z: positions[first + 2] });
      };
      for (let at = 0; at < (indices?.length ?? positions.length / 3); at += 3)
        this.add([at, at + 1, at + 2].map(cornerAt));
    }
  }

  /** A square lists the triangles within a cell of it. */
  add(corners) {
    const triangle = { corner: corners[0], one: minus(corners[1], corners[0]), other: minus(corners[2], corners[0]) };
    [triangle.low, triangle.high] = [Math.min, Math.max].map((extreme) =>
      [0, 1, 2].map((axis) => extreme(...corners.map((corner) => corner[axis]))),
    );
    const [left, bottom] = triangle.low.map((value) => Math.floor((value - this.cellSize) / this.side));
    const [right, top] = triangle.high.map((value) => Math.floor((value + this.cellSize) / this.side));
    for (let x = left; x <= right; x++) {
      for (let y = bottom; y <= top; y++) {
        if (!this.squares.has(`${x} ${y}`)) this.squares.set(`${x} ${y}`, []);
        this.squares.get(`${x} ${y}`).push(triangle);
      }
    }
  }

  /** The multiples of `step` at which a line meets triangles. It may go at most a cell sideways. */
  hits(from, step) {
    const found = [];
    for (const triangle of this.squares.get(`${Math.floor(from[0] / this.side)} ${Math.floor(from[1] / this.side)}`) ??
      []) {
      if (isBeside(from, step, triangle, 0) || isBeside(from, step, triangle, 1)) continue;
      const hit = hitOf(from, step, triangle);
      if (!Number.isNaN(hit)) found.push(hit);
    }
    return found;
  }

  /** The height of the top surface within a step of a point, or -Infinity. A foot bridges a crack that is narrower than two cells. */
  groundAt([x, y, z]) {
    const reach = this.maxClimb + this.cellHeight;
    const topAt = (dx, dy) =>
      Math.max(
        ...this.hits([x + dx * this.cellSize, y + dy * this.cellSize, z], [0, 0, 1]).filter(
          (rise) => Math.abs(rise) <= reach,
        ),
      );
    const top = topAt(0, 0);
    if (top === -Infinity) return z + Math.max(...AROUND.map(([dx, dy]) => topAt(dx, dy)));
    if (top >= -this.cellHeight) return z + top;
    // The point may be over a shallow crack. Then there is higher ground on two opposite sides, and the foot rests on the lower of those.
    const bridges = AROUND.slice(0, 4).flatMap(([dx, dy]) =>
      BRIDGE_SPLITS.map((ahead) => Math.min(topAt(ahead * dx, ahead * dy), topAt((ahead - 2) * dx, (ahead - 2) * dy))),
    );
    return z + Math.max(top, ...bridges);
  }

  /** Whether a triangle is in the way of a body that moves a short way, between the heights of its knees and its head. */
  isBlocked(from, to) {
    const knees = this.maxClimb + this.cellHeight;
    const head = this.agentHeight - this.cellHeight;
    if (this.hits(to, [0, 0, 1]).some((rise) => rise > knees && rise < head)) return true;
    const [low, high] = [Math.max(from[2], to[2]) + knees, Math.min(from[2], to[2]) + head];
    return [low, (low + high) / 2, high].some((z) =>
      this.hits([from[0], from[1], z], [to[0] - from[0], to[1] - from[1], 0]).some((share) => share >= 0 && share <= 1),
    );
  }

  /** Points along a line, at most half a cell apart as seen from above. */
  samples(from, to) {
    const [start, change] = [this.standOnZ(from), minus(this.standOnZ(to), this.standOnZ(from))];
    const count = Math.ceil((2 * Math.hypot(change[0], change[1])) / this.cellSize) || 1;
    return Array.from({ length: count + 1 }, (_, at) =>
      start.map((value, axis) => value + (change[axis] * at) / count),
    );
  }

  /** Describes the first place where a path floats, climbs too high or passes through a triangle. Its links are not checked. */
  faultOf({ points, links = [] }) {
    const maxRise = this.maxClimb + this.cellHeight / 2 + (this.slope * this.cellSize) / 2;
    for (let leg = 0; leg + 1 < points.length; leg++) {
      if (links.some(({ index }) => index === leg)) continue;
      let last;
      for (const sample of this.samples(points[leg], points[leg + 1])) {
        const foot = [sample[0], sample[1], this.groundAt(sample)];
        if (foot[2] === -Infinity) return `It floats at ${sample}`;
        if (last && Math.abs(foot[2] - last[2]) > maxRise) return `It climbs ${foot[2] - last[2]} at ${sample}`;
        if (this.isBlocked(last ?? foot, foot)) return `It passes through a triangle at ${sample}`;
        last = foot;
      }
    }
    return undefined;
  }

  /** Whether a triangle is in the way of a leap, which goes straight out at the greater of its two heights and then falls. */
  isLeapBlocked(from, to) {
    const samples = this.samples(from, to);
    const chest = Math.max(samples[0][2], samples.at(-1)[2]) + (this.maxClimb + this.agentHeight) / 2;
    const meets = (start, end) => this.hits(start, minus(end, start)).some((share) => share >= 0 && share <= 1);
    const [x, y, z] = samples.at(-1);
    const line = [...samples.map((own) => [own[0], own[1], chest]), [x, y, z + this.maxClimb + this.cellHeight]];
    return line.some((point, at) => at > 0 && meets(line[at - 1], point));
  }
}
