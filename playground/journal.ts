// Keeps the user's work: each scene's settings and undo stack, and the entries of the browser's history.

import type { Loaded } from './files.js';
import { Settings } from './settings.js';
import { UndoStack, Version } from './undo.js';

const STORAGE_KEY = 'wayfast scenes';

export class Journal {
  /** The settings of the scene that is shown. */
  settings: Settings = new Settings(location.hash.slice(1));
  readonly loaded: Loaded = {};
  /** Whether the user came from a game's page, and has opened no scene before. */
  readonly isFirstVisit: boolean;
  /** The last settings of each scene that the user has left. They are also in the tab's storage, to survive a reload. */
  private readonly remembered: Map<string, string> = new Map();
  private readonly stacks: Map<string, UndoStack> = new Map();
  /** A dropped mesh or graph does not fit in an entry of the history, so an entry holds a key of this map. */
  private readonly filesOfEntries: Map<unknown, Loaded> = new Map();
  private recordedScene: string | undefined;

  /** The first of `scenes` is the default. */
  constructor(private readonly scenes: readonly string[]) {
    try {
      for (const [name, text] of JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]'))
        this.remembered.set(name, text);
    } catch {
      // The browser may deny storage. The scenes then start from their defaults.
    }
    // The tabs of a game's page link to `#resume=NAME`, which opens that scene as it was left.
    const resumed = this.settings.text('resume');
    this.isFirstVisit = resumed !== undefined && !this.remembered.size;
    if (resumed !== undefined) this.open(resumed);
    for (const [name, text] of this.remembered)
      if (name !== this.scene) this.stackOf(name).record(new Version(new Settings(text), {}));
  }

  get scene(): string {
    return this.settings.choice(
      'scene',
      this.scenes.filter((name) => name !== 'graph' || this.loaded.graph),
    );
  }

  /** Whether the scene or its map differs from the one that was last recorded. */
  get hasChanged(): boolean {
    return this.scene !== this.recordedScene || !this.stackOf(this.scene).isAt(this.version);
  }

  /** Makes the map as it is now a step for Undo, and writes the address. */
  record(): void {
    this.recordedScene = this.scene;
    this.stackOf(this.scene).record(this.version);
    if (!this.filesOfEntries.has(history.state)) history.replaceState(Math.random(), '');
    this.filesOfEntries.set(history.state, { ...this.loaded });
    this.settings.write();
  }

  /** Starts a new entry in the browser's history, so that Back returns to what was last recorded. */
  addEntry(): void {
    history.pushState(null, '');
  }

  /** Takes the settings and files of the entry that the browser has moved to. */
  followBrowser(): void {
    this.leave();
    this.settings = new Settings(location.hash.slice(1));
    const { mesh, graph } = this.filesOfEntries.get(history.state) ?? {};
    Object.assign(this.loaded, mesh && { mesh }, graph && { graph });
  }

  canMove(step: -1 | 1): boolean {
    return this.stackOf(this.scene).canMove(step);
  }

  /** Undoes (-1) or redoes (1) a step. Returns whether there was one. */
  move(step: -1 | 1): boolean {
    const version = this.stackOf(this.scene).move(step);
    version?.restore(this.settings, this.loaded);
    return version !== undefined;
  }

  /** Remembers the scene that is shown, before another scene or page takes its place. */
  leave(): void {
    this.remember(this.scene, this.settings.close());
  }

  switchTo(name: string): void {
    this.leave();
    this.open(name);
  }

  /** Changes some settings of a scene that is not shown. A value of `undefined` clears its setting. */
  amend(name: string, values: Readonly<Record<string, string | undefined>>): void {
    const settings = new Settings(this.remembered.get(name) ?? '');
    for (const [key, value] of Object.entries(values)) settings.set(key, value);
    this.remember(name, settings.close());
  }

  private open(name: string): void {
    this.settings = new Settings(this.remembered.get(name) ?? '');
    this.settings.set('scene', name);
  }

  private remember(name: string, text: string): void {
    this.remembered.set(name, text);
    try {
      sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...this.remembered]));
    } catch {
      // The storage is full or denied. After a reload, Back still leads to the scenes that were left.
    }
  }

  private get version(): Version {
    const { scene, settings } = this;
    const { mesh, graph } = this.loaded;
    return new Version(settings, scene === 'graph' ? { graph } : settings.text('world') === 'own' ? { mesh } : {});
  }

  private stackOf(scene: string): UndoStack {
    const stack = this.stacks.get(scene) ?? new UndoStack();
    this.stacks.set(scene, stack);
    return stack;
  }
}
