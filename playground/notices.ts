// Messages and progress bars, shown over the map.

import type { Task } from 'wayfast';
import { element, find } from './controls.js';

const BUILD_MS = 8;

export function notify(message: string | undefined, isError = false): void {
  Object.assign(find('#notice'), { hidden: !message, className: isError ? 'error' : '' });
  find('#notice p').textContent = message ?? '';
}

export function notifyError(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error), true);
}

/** The problems that last until their owners withdraw them. */
const problems: Map<object, string> = new Map();

/** Reports an owner's problem, or with `undefined` withdraws it. The problems of other owners stay on the screen. */
export function reportProblem(owner: object, message: string | undefined): void {
  if (message === problems.get(owner)) return;
  if (message === undefined) problems.delete(owner);
  else problems.set(owner, message);
  notify([...new Set(problems.values())].join('\n'), true);
}

export function clearNotices(): void {
  problems.clear();
  notify(undefined);
}

/** Runs one slice of each task in every frame. Each task has a progress bar and a cancel button. */
export class Builds {
  private readonly steps: Map<() => void, (ms: number) => void> = new Map();

  /**
   * `ended` gets the result, or undefined if the user cancels or the build fails. Returns a function that stops the
   * build without calling `ended`. `failed` gets the error of a build that fails.
   */
  start<T>(
    name: string,
    begin: () => Task<T>,
    ended: (result: T | undefined) => void,
    failed: (error: unknown) => void = notifyError,
  ): () => void {
    let task: Task<T> | undefined;
    const bar = element('progress', { max: 1, value: 0, ariaLabel: name });
    const row = element(
      'div',
      {},
      `Building ${name}`,
      bar,
      element('button', { type: 'button', onclick: () => end(undefined) }, 'Cancel'),
    );
    const drop = (): void => {
      this.steps.delete(drop);
      task?.dispose();
      row.remove();
    };
    const end = (result: T | undefined): void => {
      drop();
      ended(result);
    };
    this.steps.set(drop, (ms) => {
      try {
        task ??= begin();
        const result = task.step({ ms });
        if (result !== undefined) return end(result);
        bar.value = task.progress;
        if (!row.isConnected) find('#builds').append(row);
      } catch (error) {
        failed(error);
        end(undefined);
      }
    });
    return drop;
  }

  step(): void {
    for (const step of [...this.steps.values()]) step(BUILD_MS / Math.max(this.steps.size, 1));
  }

  dropAll(): void {
    for (const drop of [...this.steps.keys()]) drop();
  }
}
