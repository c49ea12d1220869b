// Plays, pauses and steps searches side by side, at one pace.

import type { Group } from '../controls.js';
import { COLOURS } from '../painter.js';
import type { Page } from '../scene.js';
import { ALGORITHM_CHOICES, Runner, type Subject } from './runner.js';

/** At the default speed, a search that expands the whole map takes this long. */
const SECONDS = 4;
const FRAME_MS = 6;

export class Player<P> {
  readonly runners: Runner<P>[];
  readonly names: string[] = [];
  /** After an edit, searches run to their end at once. */
  private mode: 'playing' | 'paused' | 'at once' = matchMedia('(prefers-reduced-motion: reduce)').matches
    ? 'at once'
    : 'playing';
  private readonly playButton: HTMLButtonElement;
  private speed: number;
  /** The fraction of a node expansion that is carried over to the next frame. */
  private owed = 0;

  constructor(
    page: Page,
    subject: Subject<P>,
    private readonly nodeCount: number,
    group: Group,
  ) {
    const { settings } = page;
    this.runners = ['dijkstra', 'aStar'].map((defaultName, pane) => {
      const [head, key] = [page.head(), 'ab'[pane]];
      const choose = (name: string): void => {
        this.names[pane] = name;
        runner.choose(name);
      };
      const name = settings.choice(key, Object.keys(ALGORITHM_CHOICES), defaultName);
      head.select(key.toUpperCase(), key, ALGORITHM_CHOICES, name, (chosen) => {
        choose(chosen);
        this.replay();
      });
      const runner = new Runner(page, subject, head);
      choose(name);
      return runner;
    });
    [this.playButton] = group.buttons({
      Play: () => this.key('p'),
      Step: () => this.key('n'),
      Finish: () => this.key('f'),
    });
    this.playButton.className = 'primary';
    this.speed = settings.number('speed', 0, -6, 4);
    group.slider('Speed', 'speed', [-6, 4, 1], this.speed, (speed) => Object.assign(this, { speed }));
    group.legend({ Open: COLOURS.open, Closed: COLOURS.closed, Path: COLOURS.path });
  }

  private get isRunning(): boolean {
    return this.runners.some((runner) => runner.isRunning);
  }

  onEdit(isDone: boolean): void {
    this.mode = 'at once';
    for (const runner of this.runners) runner.onEdit(isDone);
  }

  key(key: string): void {
    if (key === 'f') this.mode = 'at once';
    if (key !== 'p' && key !== 'n') return;
    const wasPlaying = this.isRunning && this.mode !== 'paused';
    if (!this.isRunning) this.replay();
    this.mode = key === 'p' && !wasPlaying ? 'playing' : 'paused';
    if (key === 'n') for (const runner of this.runners) runner.advance(1, FRAME_MS);
  }

  update(seconds: number): void {
    if (this.mode === 'playing') this.owed += (seconds * Math.max(this.nodeCount, 24) * 2 ** this.speed) / SECONDS;
    const work = this.mode === 'at once' ? Infinity : Math.floor(this.owed);
    this.owed %= 1;
    for (const runner of this.runners) runner.advance(work, FRAME_MS / 2);
    const words = this.isRunning && this.mode !== 'paused' ? 'Pause' : 'Play';
    if (this.playButton.textContent !== words) this.playButton.textContent = words;
  }

  private replay(): void {
    this.mode = 'playing';
    for (const runner of this.runners) runner.restart();
  }
}
