// Runs one algorithm on one query: builds its planner, steps its search and shows its statistics.

import type { NavMap, Path, Planner, Strategy } from 'wayfast';
import { type WatchedSearch, watchSearch } from 'wayfast/inspect';
import { ALGORITHMS, algorithmOf, HEURISTICS } from '../../bindings/algorithms/catalogue.js';
import { type Group, showBytes, showTime } from '../controls.js';
import { reportProblem } from '../notices.js';
import type { Page } from '../scene.js';
import { Stopwatch } from './stopwatch.js';

const FOR_MESHES = ['polyanya', 'dop', 'taStar', 'traStar', 'visibilityGraph'];
/** A search that takes less than this is timed again without being watched, since a browser's clock is coarse. */
const RETIMED_MS = 8;
/** The number of nodes that are expanded between two looks at the clock. */
const WORK_PER_STEP = 2048;

export const REASONS: Readonly<Record<string, string>> = {
  'start-blocked': 'start blocked',
  'goal-blocked': 'goal blocked',
  unreachable: 'no path',
};

export const ALGORITHM_CHOICES: Readonly<Record<string, string>> = Object.fromEntries([
  ...[...ALGORITHMS.keys()].filter((name) => !FOR_MESHES.includes(name)).map((name) => [name, name]),
  ...[...HEURISTICS.keys()].map((name) => [`aStar:${name}`, `aStar with ${name}`]),
]);

export function algorithmNamed(text: string): Strategy | undefined {
  const [name, heuristic] = text.split(':');
  return algorithmOf({ name, ...(heuristic && { heuristic: { name: heuristic } }) });
}

export function showCost(path: Path<unknown>): string {
  return path.status === 'complete' ? String(Number(path.cost.toFixed(2))) : (REASONS[path.reason ?? ''] ?? 'gave up');
}

export interface Subject<P> {
  readonly map: NavMap<P, never>;
  readonly unit?: object;
  /** Goes up with each edit of the map. */
  readonly edits?: number;
  readonly ends: { readonly start: P; readonly goal: P };
}

export class Runner<P> {
  planner: Planner<P> | undefined;
  search: WatchedSearch<P> | undefined;
  path: Path<P> | undefined;
  /** Goes up whenever there is something new to draw. */
  revision = 0;
  private readonly show: (values: Partial<Record<'Cost' | 'Nodes' | 'Time' | 'Memory', string | number>>) => void;
  private dropBuild: (() => void) | undefined;
  private algorithm: Strategy | undefined;
  /** The subject's `edits` when the planner was built. */
  private builtAt: number | undefined;
  /** Whether the last build has failed or been cancelled. */
  private hasFailed = false;
  private name = '';
  private ms = 0;
  private stopwatch: Stopwatch = new Stopwatch();

  constructor(
    private readonly page: Page,
    private readonly subject: Subject<P>,
    head: Group,
  ) {
    this.show = head.statistics('Cost', 'Nodes', 'Time', 'Memory');
  }

  get isRunning(): boolean {
    return this.search !== undefined && !this.path;
  }

  choose(name: string, algorithm: Strategy | undefined = algorithmNamed(name)): void {
    this.planner?.dispose();
    [this.planner, this.name, this.algorithm] = [undefined, name, algorithm];
    this.stopwatch = new Stopwatch();
    this.build();
    this.restart();
  }

  /**
   * Restarts the search after an edit. When the drag has ended, it also builds a new planner. A refreshed one could give
   * another result than the one that a link to the scene builds.
   */
  onEdit(isDone: boolean): void {
    const isOutdated = !this.planner || this.builtAt !== this.subject.edits;
    if (isOutdated) this.dropBuild?.();
    if (isOutdated && isDone) this.build();
    this.restart();
  }

  restart(): void {
    const { start, goal } = this.subject.ends;
    this.search?.dispose();
    this.search = this.planner && watchSearch(this.planner, start, goal);
    this.path = undefined;
    this.ms = 0;
    this.stopwatch.stop();
    this.revision++;
    this.show({ Cost: this.hasFailed && !this.planner ? 'not built' : '–', Nodes: '–', Time: '–', Memory: '–' });
    this.page.redraw();
  }

  /** Expands `work` nodes, or as many as `ms` milliseconds allow. */
  advance(work: number, ms: number): void {
    const { search, planner } = this;
    const time = this.stopwatch.step();
    if (time !== undefined) this.show({ Time: showTime(time) });
    if (!search || !planner || this.path || work < 1) return;
    const began = performance.now();
    for (let left = Math.floor(work); left > 0 && !this.path && performance.now() - began < ms; left -= WORK_PER_STEP)
      this.path = search.step({ work: Math.min(left, WORK_PER_STEP) });
    this.ms += performance.now() - began;
    this.revision++;
    this.page.redraw();
    this.show({ Nodes: search.expanded, Memory: showBytes(search.bytes + planner.bytes) });
    if (!this.path) return;
    const { start, goal } = this.subject.ends;
    // Many small steps take far longer than the search itself.
    const trial = planner.startSearch(start, goal);
    if (trial.step({ ms: RETIMED_MS })) this.stopwatch.start(() => planner.findPath(start, goal));
    else this.show({ Time: showTime(this.ms) });
    trial.dispose();
    this.show({ Cost: showCost(this.path) + (planner.stale ? ', by A*' : '') });
  }

  /** The old planner answers until the new one is ready, and stays if the user cancels the build. */
  private build(): void {
    const { map, unit, edits } = this.subject;
    this.dropBuild?.();
    this.hasFailed = false;
    reportProblem(this, undefined);
    const replace = (planner: Planner<P> | undefined): void => {
      this.planner?.dispose();
      [this.planner, this.builtAt] = [planner, edits];
    };
    this.dropBuild = this.page.builds.start(
      this.name,
      () => map.startPlanner({ algorithm: this.algorithm, unit: unit as never }),
      (planner) => {
        if (planner) replace(planner);
        this.hasFailed = !planner;
        this.restart();
      },
      (error) => {
        replace(undefined);
        reportProblem(this, (error as Error).message);
      },
    );
  }
}
