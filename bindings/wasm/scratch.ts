// The workspaces of an arena's tasks. A large one is slow to make, so a few are kept for the next tasks.

import type { CoreExports } from './generated/core.js';
import type { Lifetime } from './lifetime.js';
import type { Pointer } from './module.js';

const IDLE_WORKSPACES = 8;

export type Workspace = Pointer<'Workspace'>;

/** A workspace on loan to a task. */
export interface Lease {
  readonly workspace: Workspace;
  /** About how large the workspace is: what the heap grew by while searches ran in it. */
  bytes: number;
}

export class Scratch {
  private readonly idle: Lease[] = [];

  constructor(private readonly core: CoreExports) {}

  get idleBytes(): number {
    return this.idle.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Lends a workspace until the lifetime ends. */
  lease(lifetime: Lifetime): Lease {
    return lifetime.own(this.idle.pop() ?? { workspace: this.core.createWorkspace(), bytes: 0 }, this.takeBack);
  }

  /** Runs a search in the lease's workspace, and notes how much the workspace grows. */
  run<T>(lease: Lease, search: () => T): T {
    const before = this.core.bytesInUse();
    const result = search();
    lease.bytes = Math.max(lease.bytes + this.core.bytesInUse() - before, 0);
    return result;
  }

  freeIdle(): void {
    for (const { workspace } of this.idle.splice(0)) this.core.disposeWorkspace(workspace);
  }

  private readonly takeBack = (lease: Lease): void => {
    if (this.idle.length < IDLE_WORKSPACES) this.idle.push(lease);
    else this.core.disposeWorkspace(lease.workspace);
  };
}
