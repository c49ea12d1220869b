// The files that the user has dropped, and how a map's references are matched to them.

export interface GivenFile {
  /** It includes the folders if the file came in a dropped folder. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export const baseNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The steps of `path`, which is relative to the folder of the file `from`. */
function stepsOf(from: string, path: string): string[] {
  const steps = from.split('/').slice(0, -1);
  for (const step of path.split('/')) {
    if (step === '..' && steps.length && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.') steps.push(step);
  }
  return steps;
}

export class FileStore {
  private readonly files: Map<string, Uint8Array> = new Map();

  add({ name, bytes }: GivenFile): void {
    this.files.delete(name);
    this.files.set(name, bytes);
  }

  delete(name: string): void {
    this.files.delete(name);
  }

  get(name: string): Uint8Array | undefined {
    return this.files.get(name);
  }

  findLatest(pattern: RegExp): Uint8Array | undefined {
    return [...this.files].findLast(([name]) => pattern.test(name))?.[1];
  }

  /**
   * Returns the readers' `resolve` function for a map. A file that is dropped by itself has no path, so a reference gets
   * the file whose path ends most like it. The name of each file that is asked for is added to `wanted`.
   */
  resolverFor(map: string, wanted: Set<string>): (path: string) => Uint8Array {
    const files = new Map(this.files);
    const pathsOfFiles = new Map<string, string>();
    return (path) => {
      const steps = stepsOf(map, path);
      const whole = steps.join('/');
      wanted.add(baseNameOf(path));
      const likeness = (name: string): number => {
        const own = name.split('/').reverse();
        const differs = own.findIndex((step, at) => step !== steps.at(-1 - at));
        return differs < 0 ? own.length + 0.5 : differs;
      };
      const candidates = [...files.keys()].filter(likeness);
      if (!candidates.length) throw new Error('drop it here too');
      const name = candidates.reduce((best, other) => (likeness(other) >= likeness(best) ? other : best));
      if ((pathsOfFiles.get(name) ?? whole) !== whole)
        throw new Error('the map uses two files of this name. Drop the folders that hold them');
      pathsOfFiles.set(name, whole);
      return files.get(name) as Uint8Array;
    };
  }
}
