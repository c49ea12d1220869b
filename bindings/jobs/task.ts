import type { Budget, Task } from '../types.js';
import type { Lifetime, Resume } from '../wasm/lifetime.js';
import { type Allowance, readBudget } from './budget.js';

/** Work that can be done in slices. */
export interface Slices<T> {
  run(allowance: Allowance): T | undefined;
  /** An estimate, from 0 to 1. */
  readonly progress: number;
  /** Throws the work so far away, with the memory that it holds. */
  rewind?(): void;
  /** Frees the memory of a task that has not been stepped for long. Without this method, the task is rewound. */
  suspend?(): Resume | undefined;
  /** Set if it holds no memory before its first slice. */
  readonly startsEmpty?: boolean;
  /** Set if it needs its memory even after it has given its result. */
  readonly outlivesResult?: boolean;
}

/** Starting again is cheap for most tasks, so they give their memory up sooner than planners do. */
const FIRST_IDLE_LIMIT = 32 * 2 ** 20;

/** A function of its own, so that the closure cannot hold the task. */
function suspensionOf(slices: Slices<unknown>): () => Resume | undefined {
  return () => (slices.suspend ? slices.suspend() : void slices.rewind?.());
}

export const SLICES: unique symbol = Symbol.for('wayfast.slices');

export class SlicedTask<T> implements Task<T> {
  /** @internal */
  readonly [SLICES]: Lifetime<Slices<T>>;
  private result: T | undefined;
  private reached = 0;
  private hasBegun = false;

  /** It keeps `parent`, whose lifetime includes its own, from being collected. */
  constructor(
    lifetime: Lifetime<Slices<T>>,
    protected readonly parent: object,
  ) {
    this[SLICES] = lifetime;
    const slices = lifetime.contents;
    lifetime.onSuspend(suspensionOf(slices));
    lifetime.admit();
    if (!slices.startsEmpty) lifetime.watchOwner(this);
  }

  get progress(): number {
    return this.reached;
  }

  step(budget: Budget): T | undefined {
    const allowance = readBudget(budget);
    const lifetime = this[SLICES];
    lifetime.check();
    if (this.result !== undefined) return this.result;
    const slices = lifetime.contents;
    // Waiting for its first slice cost the task nothing, so it earns no longer idle limit by that.
    if (!this.hasBegun) lifetime.idleLimit = FIRST_IDLE_LIMIT;
    this.hasBegun = true;
    lifetime.makeRoom();
    try {
      this.result = slices.run(allowance);
    } catch (error) {
      slices.rewind?.();
      throw error;
    }
    this.reached = this.result === undefined ? Math.max(this.reached, slices.progress) : 1;
    if (this.result === undefined || slices.outlivesResult) lifetime.watchOwner(this);
    else lifetime.suspend();
    return this.result;
  }

  dispose(): void {
    this[SLICES].end();
  }
}
