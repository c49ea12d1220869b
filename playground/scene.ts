// What the page needs of a scene, and what it gives one.

import type { Point, Rect } from 'wayfast';
import { boxOf } from '../bindings/plane.js';
import type { Group } from './controls.js';
import type { Loaded } from './files.js';
import type { Builds } from './notices.js';
import type { Painter } from './painter.js';
import type { Settings } from './settings.js';

/** What a press has begun. */
export interface Drag {
  /** It carries something, which the keyboard holds until Enter is pressed again. */
  readonly carries?: boolean;
  move(to: Point): void;
  end?(): void;
}

export interface Scene {
  readonly bounds: Rect;
  /** How many times the map is shown. Default 1. */
  readonly panes?: number;
  /** The keyboard's step from a place. Default: a fixed number of pixels. */
  nudge?(from: Point, by: Point): Point;
  /** `reach` is how near a finger must be to pick something up. Undefined pans. */
  press(at: Point, reach: number): Drag | undefined;
  key?(key: string, cursor: Point): void;
  update?(seconds: number): void;
  draw(painter: Painter, pane: number): void;
  dispose(): void;
}

export interface Page {
  readonly settings: Settings;
  readonly builds: Builds;
  /** A mesh or a graph from a file, which the address cannot hold. */
  readonly loaded: Loaded;
  /** A group of controls beside the map. */
  group(title: string): Group;
  /** One above a pane. */
  head(): Group;
  /** A scene is drawn only when it asks. */
  redraw(): void;
  /** Makes the scene afresh from its settings. */
  restart(): void;
}

export function boundsOf(points: Iterable<Point>): Rect {
  const { left, bottom, right, top } = boxOf([[...points]]);
  return left <= right
    ? { x: left, y: bottom, width: right - left || 1, height: top - bottom || 1 }
    : { x: 0, y: 0, width: 1, height: 1 };
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
