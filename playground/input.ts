// Mouse, touch and keyboard on the stage.

import type { Point, Rect } from 'wayfast';
import { distance } from '../bindings/plane.js';
import { lerp } from './geometry.js';
import type { Drag } from './scene.js';
import type { Stage } from './stage.js';

const REACH = { mouse: 13, finger: 22 };
/** A touch may be the start of a pinch, so it draws only after this long without a second finger. */
const SECOND_FINGER_MS = 90;
const KEY_STEP = 12;
const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOMS: Readonly<Record<string, number>> = { '+': 1.5, '=': 1.5, '-': 1 / 1.5 };

export class Input {
  private readonly pointers: Map<number, Point> = new Map();
  private drag: Drag | undefined;
  private pane: Rect | undefined;
  private waiting: { readonly since: number; press(): void } | undefined;

  constructor(private readonly stage: Stage) {
    const { canvas } = stage;
    canvas.onpointerdown = (event) => this.down(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.up(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onkeydown = (event) => this.key(event);
    canvas.onblur = () => {
      this.release();
      Object.assign(stage, { cursor: undefined, isDirty: true });
    };
    const wheel = (event: WheelEvent): void => {
      event.preventDefault();
      const at = { x: event.offsetX, y: event.offsetY };
      stage.zoom(2 ** (-event.deltaY / (event.deltaMode ? 12 : 300)), stage.toWorld(at, stage.paneAt(at)));
    };
    canvas.addEventListener('wheel', wheel, { passive: false });
  }

  get isDragging(): boolean {
    return this.drag !== undefined;
  }

  release(): void {
    const { drag } = this;
    this.drag = this.waiting = undefined;
    drag?.end?.();
  }

  private down(event: PointerEvent): void {
    const { stage } = this;
    const at = { x: event.offsetX, y: event.offsetY };
    stage.canvas.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, at);
    this.release();
    Object.assign(stage, { cursor: undefined, isDirty: true });
    if (this.pointers.size > 1 || event.button) return;
    const pane = stage.paneAt(at);
    const isFinger = event.pointerType === 'touch';
    const press = (): void => {
      this.waiting = undefined;
      this.pane = pane;
      this.drag = stage.scene?.press(stage.toWorld(at, pane), (isFinger ? REACH.finger : REACH.mouse) / stage.scale);
    };
    if (isFinger) this.waiting = { since: event.timeStamp, press };
    else press();
  }

  private move(event: PointerEvent): void {
    const { stage, pointers } = this;
    const [before, at] = [pointers.get(event.pointerId), { x: event.offsetX, y: event.offsetY }];
    if (!before) return;
    pointers.set(event.pointerId, at);
    if (this.waiting && event.timeStamp - this.waiting.since < SECOND_FINGER_MS) return;
    this.waiting?.press();
    if (this.drag && this.pane) {
      this.drag.move(stage.toWorld(at, this.pane));
      return;
    }
    stage.pan((at.x - before.x) / pointers.size, (at.y - before.y) / pointers.size);
    const other = [...pointers.values()].find((point) => point !== at);
    if (!other || !distance(before, other)) return;
    const middle = lerp(at, other, 0.5);
    stage.zoom(distance(at, other) / distance(before, other), stage.toWorld(middle, stage.paneAt(middle)));
  }

  private up(event: PointerEvent): void {
    if (this.waiting && event.type === 'pointerup') {
      this.waiting.press();
      this.move(event);
    }
    this.pointers.delete(event.pointerId);
    this.release();
  }

  private key(event: KeyboardEvent): void {
    const { stage } = this;
    const { scene } = stage;
    const { key } = event;
    if (
      !scene ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      !(key.length === 1 || key === 'Enter' || key in ARROWS)
    )
      return;
    event.preventDefault();
    const cursor = stage.cursor ?? scene.nudge?.(stage.centre, { x: 0, y: 0 }) ?? stage.centre;
    if (key in ARROWS && event.shiftKey) stage.pan(-4 * KEY_STEP * ARROWS[key].x, -4 * KEY_STEP * ARROWS[key].y);
    else if (key in ARROWS) this.moveCursor(cursor, ARROWS[key]);
    else if (key in ZOOMS) stage.zoom(ZOOMS[key]);
    else if (key === '0') stage.fit();
    else if (key !== 'Enter' && key !== ' ') scene.key?.(key.toLowerCase(), cursor);
    else if (this.drag) this.release();
    else {
      Object.assign(stage, { cursor, isDirty: true });
      this.drag = scene.press(cursor, scene.nudge ? 0 : REACH.mouse / stage.scale);
      if (!this.drag?.carries) this.release();
    }
  }

  private moveCursor(from: Point, by: Point): void {
    const { stage } = this;
    const step = KEY_STEP / stage.scale;
    const to = stage.scene?.nudge?.(from, by) ?? { x: from.x + by.x * step, y: from.y + by.y * step };
    Object.assign(stage, { cursor: to, isDirty: true });
    this.drag?.move(to);
    const { width, height } = stage.panes[0];
    const beyond = (offset: number, side: number): number =>
      Math.sign(offset) * Math.max(Math.abs(offset) * stage.scale - side / 2, 0);
    const [across, down] = [beyond(stage.centre.x - to.x, width), beyond(stage.centre.y - to.y, height)];
    if (across || down) stage.pan(across, down);
  }
}
