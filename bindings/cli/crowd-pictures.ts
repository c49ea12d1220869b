// An animated SVG picture of a crowd.

import type { NavMesh, Point } from '../index.js';
import { BLOCKED, OPEN, Picture } from './svg.js';

/** How far a drawn agent may be from the real one along each axis, as a share of its radius. */
const TOLERANCE = 0.05;
/** The animation pauses at its end for this many seconds, and then starts again. */
const PAUSE = 1.5;

interface Key extends Point {
  readonly seconds: number;
}

/** One agent's way. It keeps only the points at which straight, steady motion would miss the way by more than the tolerance. */
class Track {
  private readonly keys: Key[];
  private latest: Key;
  /** The velocities from the last key that pass near enough to every point since. */
  private slowest = { x: -Infinity, y: -Infinity };
  private fastest = { x: Infinity, y: Infinity };

  constructor(
    start: Point,
    private readonly tolerance: number,
  ) {
    this.latest = { ...start, seconds: 0 };
    this.keys = [this.latest];
  }

  add(next: Key): void {
    const fits = (axis: keyof Point): boolean => {
      const velocity = this.velocityTo(next, axis, 0);
      return velocity >= this.slowest[axis] && velocity <= this.fastest[axis];
    };
    if (!fits('x') || !fits('y')) {
      this.keys.push(this.latest);
      this.slowest = { x: -Infinity, y: -Infinity };
      this.fastest = { x: Infinity, y: Infinity };
    }
    for (const axis of ['x', 'y'] as const) {
      this.slowest[axis] = Math.max(this.slowest[axis], this.velocityTo(next, axis, -this.tolerance));
      this.fastest[axis] = Math.min(this.fastest[axis], this.velocityTo(next, axis, this.tolerance));
    }
    this.latest = next;
  }

  finish(): Key[] {
    return [...this.keys, this.latest, { ...this.latest, seconds: this.latest.seconds + PAUSE }];
  }

  private velocityTo(next: Key, axis: keyof Point, shift: number): number {
    const key = this.keys[this.keys.length - 1];
    return (next[axis] + shift - key[axis]) / (next.seconds - key.seconds);
  }
}

/** Records a crowd, and draws each agent as a disc whose hue is the direction from its start to its goal. */
export class CrowdFilm {
  private readonly tracks: Track[];
  private readonly hues: number[];

  constructor(
    { starts, goals }: { starts: readonly Point[]; goals: readonly Point[] },
    private readonly radius: number,
  ) {
    this.tracks = starts.map((start) => new Track(start, TOLERANCE * radius));
    // The offset makes the two horizontal directions blue and orange.
    this.hues = starts.map(({ x, y }, id) =>
      Math.round((210 + (180 * Math.atan2(goals[id].y - y, goals[id].x - x)) / Math.PI) % 360),
    );
  }

  /** `positions` holds x and y of each agent. */
  record(seconds: number, positions: Float64Array): void {
    for (const [id, track] of this.tracks.entries())
      track.add({ x: positions[2 * id], y: positions[2 * id + 1], seconds });
  }

  toSvg(ground: NavMesh): string {
    const polygons = ground.getPolygons().map(({ points }) => points);
    const picture = new Picture(polygons);
    const radius = Number((this.radius * picture.scale).toPrecision(3));
    const decimals = radius < 1 ? 2 : 1;
    const placeOf = (key: Key): string => {
      const { x, y } = picture.toPixels(key);
      return `${Number(x.toFixed(decimals))} ${Number(y.toFixed(decimals))}`;
    };
    const discs = this.tracks.map((track, id) => {
      const keys = track.finish();
      const duration = keys[keys.length - 1].seconds;
      // Enough digits to place a key within 5 ms.
      const digits = Math.ceil(Math.log10(duration)) + 2;
      const times = keys.map(({ seconds }) => Number((seconds / duration).toFixed(digits))).join(';');
      const timing = `keyTimes="${times}" dur="${duration.toFixed(2)}s" repeatCount="indefinite"`;
      const motion = `<animateTransform attributeName="transform" type="translate" values="${keys.map(placeOf).join(';')}" ${timing}/>`;
      return `<circle r="${radius}" fill="hsl(${this.hues[id]} 70% 45%)" transform="translate(${placeOf(keys[0])})">${motion}</circle>`;
    });
    return picture.finish(BLOCKED, `<path d="${picture.trace(polygons)}" fill="${OPEN}"/>`, discs.join('\n'));
  }
}
