// The versions of one scene's map, for Undo and Redo.

import type { Loaded } from './files.js';
import type { Settings } from './settings.js';

/** The settings that describe a map and what stands on it. Undo leaves the others, such as the algorithm, as they are. */
const VERSIONED_KEYS = ['map', 'seed', 'size', 'shape', 'own', 'cells', 'start', 'goal', 'world', 'moved'];
/** The oldest versions are forgotten when the compressed cells of all versions take more characters than this. */
const MAX_CHARACTERS = 2 ** 26;

export class Version {
  private readonly values: (string | undefined)[];
  readonly length: number;

  /** `files` holds the dropped mesh or graph that the scene shows, if any. */
  constructor(
    settings: Settings,
    private readonly files: Loaded,
  ) {
    this.values = VERSIONED_KEYS.map((key) => settings.text(key));
    this.length = settings.text('cells')?.length ?? 0;
  }

  equals({ values, files }: Version): boolean {
    const hasSameFiles = files.mesh === this.files.mesh && files.graph === this.files.graph;
    return hasSameFiles && values.every((value, index) => value === this.values[index]);
  }

  restore(settings: Settings, loaded: Loaded): void {
    for (const [index, key] of VERSIONED_KEYS.entries()) settings.set(key, this.values[index]);
    Object.assign(loaded, this.files);
  }
}

export class UndoStack {
  private readonly versions: Version[] = [];
  private current = -1;

  /** Whether there is a version one step back (-1) or forward (1). */
  canMove(step: -1 | 1): boolean {
    return this.current + step in this.versions;
  }

  /** Goes one step back or forward, and returns the version there. */
  move(step: -1 | 1): Version | undefined {
    if (!this.canMove(step)) return undefined;
    this.current += step;
    return this.versions[this.current];
  }

  isAt(version: Version): boolean {
    return this.versions[this.current]?.equals(version) ?? false;
  }

  /** Adds a version, unless it equals the current one. Adding discards the versions that Redo could have restored. */
  record(version: Version): void {
    if (this.isAt(version)) return;
    const { versions } = this;
    versions.splice(this.current + 1, Infinity, version);
    let total = versions.reduce((sum, { length }) => sum + length, 0);
    while (total > MAX_CHARACTERS && versions.length > 2) total -= (versions.shift() as Version).length;
    this.current = versions.length - 1;
  }
}
