import type { MapView } from '../query/map-view.js';
import type { QueryOptions } from '../query/query-options.js';
import type { Engine, PartialRefiner, Solver } from '../query/solver.js';
import { type Allowance, spend } from '../runtime/budget.js';
import { Status } from '../runtime/generated/enums.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Slices } from '../runtime/task.js';
import { buildFingerprint } from './fingerprint.js';
import { IndexBuild, inPieces } from './index-build.js';
import { type Advance, type Index, type IndexDesign, joinWords } from './index-design.js';
import { plannerStateOf } from './lifecycle.js';

/** What is kept of an index while its planner is suspended. */
interface SuspendedIndex {
  /** Undefined for an index that is quick to build again. */
  readonly words: Uint32Array | undefined;
  readonly refiner: PartialRefiner | undefined;
  readonly isValid: boolean;
  readonly fingerprint: number;
  readonly builtRevision: number;
  readonly seenRevision: number;
}

/**
 * Manages an algorithm's index. It builds, saves and loads the index, and uses the fallback while the index is stale.
 */
export class IndexedSolver implements Solver {
  readonly fallback: Solver;
  readonly straighten: Solver['straighten'];
  private held: Lifetime<Index> | undefined;
  /** The latest index, even if it is stale. */
  index: Index | undefined;
  /** The index's engine, guarded by `guardEngine`. */
  private engine: Engine | undefined;
  /** The fingerprint and the revision of the map that the index was built for. */
  private fingerprint = 0;
  builtRevision = -1;
  private builtNumbering = 0;
  /** The revision at the last check of the index. The next two fields are the results of that check. */
  private seenRevision = -1;
  private isValid = false;
  private fits = false;

  constructor(
    readonly view: MapView<unknown>,
    private readonly lifetime: Lifetime,
    readonly design: IndexDesign,
  ) {
    this.fallback = design.fallback ?? view.plainSolver;
    this.straighten = this.fallback.straighten;
  }

  /** The index, if it is valid for the current map. Do not read this while nodes are blocked by `avoid`. */
  get usable(): Index | undefined {
    const { revision } = this.view;
    if (this.index?.isBroken) this.isValid = false;
    if (revision !== this.seenRevision) {
      if (this.builtNumbering !== this.view.numbering) this.replaceRenumbered();
      this.isValid &&= this.index?.follow?.() ?? false;
      this.fits = this.design.fits?.() ?? true;
      this.seenRevision = revision;
    }
    return this.isValid && this.fits && !this.fallback.stale ? this.index : undefined;
  }

  get stale(): boolean {
    return !this.usable;
  }

  get bytes(): number {
    return (this.index?.bytes() ?? 0) + (this.fallback.bytes ?? 0);
  }

  get refiner(): PartialRefiner | undefined {
    return this.usable?.refiner;
  }

  prepare(): void {
    this.fallback.prepare?.();
    void this.usable;
  }

  engineFor(isSimple: boolean, options: QueryOptions, hasOneGoal?: boolean): Engine {
    return isSimple && this.usable ? (this.engine as Engine) : this.fallback.engineFor(isSimple, options, hasOneGoal);
  }

  firstStep(start: number, goal: number): number | undefined {
    return this.usable?.firstStep?.(start, goal);
  }

  startBuild(task: Lifetime, maxBytes: number): Slices<true> {
    const { view, design } = this;
    const repair = this.usable?.startRepair?.();
    if (repair) return this.repairing(repair);
    const before = this.fallback.startBuild?.(task, maxBytes);
    let looked = -1;
    const needsBuild = (): boolean => {
      if (this.usable && (design.repairsItself || this.builtRevision === view.revision)) return false;
      // A self-repairing index is built even for a map that it cannot handle yet, so that it is ready when the map
      // changes.
      if (!this.fits && design.repairsItself) return !this.isValid;
      if (!this.fits || looked === view.revision) return this.fits;
      looked = view.revision;
      // If the edits have been undone, the old index can be reused.
      if (!this.held || this.fingerprint !== buildFingerprint(view)) return true;
      this.adopt(this.held);
      return false;
    };
    const client = { view, design, before, needsBuild, createIndex: () => this.createIndex(), adopt: this.adopt };
    return new IndexBuild(client, maxBytes, task);
  }

  save(): Uint32Array {
    const storage = this.index?.storage;
    return joinWords(storage ? [[storage.layout], storage.read()] : []);
  }

  load(words: Uint32Array): boolean {
    if (!words.length) return true;
    const draft = this.createIndex(words.subarray(1));
    const { storage } = draft.contents;
    const [layout, rest] = [words[0], words.subarray(1)];
    const isSound = layout === storage?.layout ? storage.open(rest) : (storage?.openEarlier?.(layout, rest) ?? false);
    if (isSound) this.adopt(draft);
    else draft.end();
    return isSound;
  }

  handOver(): (successor: Solver, lifetime: Lifetime) => void {
    const restoreFallback = this.fallback.handOver?.();
    void this.usable;
    const { isValid, fingerprint, builtRevision, seenRevision } = this;
    // A stale index is kept too. It may still provide hints, and it becomes valid again if the edits are undone.
    const words = this.index?.storage && (isValid || !this.design.repairsItself) ? this.save() : undefined;
    const refiner = this.index?.refiner;
    return (successor, lifetime) => {
      const solver = successor as IndexedSolver;
      restoreFallback?.(solver.fallback, lifetime);
      solver.restore({ words, refiner, isValid, fingerprint, builtRevision, seenRevision });
    };
  }

  /** Reaches the state that the suspended solver would be in if it had processed the edits made since. */
  private restore({ words, refiner, isValid, fingerprint, builtRevision, seenRevision }: SuspendedIndex): void {
    const isEdited = seenRevision !== this.view.revision;
    const needsRepair = isEdited && this.design.repairsItself;
    if (words && !needsRepair && this.load(words)) {
      this.fingerprint = fingerprint;
      this.builtRevision = builtRevision;
      this.isValid = isValid && (!isEdited || (this.index?.recheck?.() ?? false));
    } else if (isValid && (needsRepair || !isEdited)) {
      const draft = this.createIndex(words?.subarray(1));
      inPieces(Infinity, draft.contents.build);
      this.adopt(draft);
    }
    // A navigator continues its partial path only while the planner has the same refiner object.
    if (refiner && this.index) this.index.refiner = Object.assign(refiner, this.index.refiner);
    this.fits = this.design.fits?.() ?? true;
  }

  /** Runs a repair in slices. It ends early if the index becomes stale or is replaced. */
  private repairing(repair: Advance): Slices<true> {
    const { index } = this;
    const slices = {
      progress: 0,
      run: (allowance: Allowance): true | undefined =>
        this.usable !== index || spend(allowance, (work) => inPieces(work, advance)),
    };
    const advance: Advance = (work) => {
      slices.progress = repair(work);
      return slices.progress;
    };
    return slices;
  }

  /**
   * An index may become stale or be replaced between two slices. Its search then gives up, and the fallback starts
   * over.
   */
  private guardEngine(index: Index): Engine {
    const { engine } = index;
    const isCurrent = (): boolean => this.usable === index;
    return {
      ...engine,
      isInexact: engine.isInexact || this.design.isInexact,
      fallback: engine.fallback ?? this.fallback,
      step: (search, work) => (isCurrent() ? engine.step(search, work) : Status.GaveUp),
      get mapNodes() {
        return isCurrent() ? engine.mapNodes : undefined;
      },
    };
  }

  /** An index for other node numbers is of no use. One that would have repaired itself is built again, and any other is freed. */
  private replaceRenumbered(): void {
    const rebuilds = this.isValid && this.design.repairsItself;
    this.held?.end();
    this.held = this.index = this.engine = undefined;
    this.isValid = false;
    if (!rebuilds) return;
    const draft = this.createIndex();
    try {
      inPieces(Infinity, draft.contents.build);
    } catch (error) {
      draft.end();
      throw error;
    }
    this.adopt(draft);
  }

  private createIndex(saved?: Uint32Array): Lifetime<Index> {
    return this.lifetime.child<Index>('planner').fill((own) => this.design.create(own, saved));
  }

  private readonly adopt = (built: Lifetime<Index>): void => {
    const { view, design } = this;
    if (built !== this.held) this.held?.end();
    this.held = built;
    this.index = built.contents;
    this.engine = this.guardEngine(this.index);
    this.fingerprint = design.repairsItself ? 0 : buildFingerprint(view);
    this.builtRevision = view.revision;
    this.builtNumbering = view.numbering;
    this.seenRevision = design.repairsItself ? -1 : view.revision;
    this.isValid = this.fits = true;
  };
}

/** Returns undefined for a planner that has no index. */
export function designOf(planner: object): IndexDesign | undefined {
  return (plannerStateOf(planner).solver as Partial<IndexedSolver>).design;
}
