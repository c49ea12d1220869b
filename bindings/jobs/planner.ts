import { checkNumber, checkOptions } from '../checks.js';
import { invalid, WayfastError } from '../errors.js';
import type { NavMap, Planner, PlannerOptions, Strategy, Task, Use } from '../types.js';
import { Lifetime } from '../wasm/lifetime.js';
import { UNLIMITED } from './budget.js';
import { Finder, lifetimeOf, type Planning, planningOf } from './finder.js';
import type { MapView } from './map-view.js';
import { badSave, openSaved, writeSaved } from './saved.js';
import { bindStrategy, recipeOf, type Solver } from './solver.js';
import { SlicedTask, type Slices } from './task.js';

const MAX_BYTES = 256 * 2 ** 20;

/** What a planner of any kind of map needs for building and saving. */
export interface Upkeep {
  readonly solver: Omit<Solver, 'begin'>;
  readonly recipe: string;
  readonly maxBytes: number;
  fingerprint(): number;
  /** Does what the map's first query would have to. */
  label?(): void;
  /** A new object whenever a build has replaced a stale index. */
  edition?: object;
}

export interface Build<T> extends Slices<T> {
  /** Gives the result now, to keep whether or not the build ends. */
  take(): T;
}

export function upkeepOf(planner: object): Upkeep {
  return planningOf(planner) as Planning<unknown> & Upkeep;
}

/** Brings a planner's index up to date, and then gives `result`. */
export function startBuild<T>(planner: object, result: T, onCancel?: () => void): Lifetime<Build<T>> {
  const upkeep = upkeepOf(planner);
  const { label, solver, maxBytes } = upkeep;
  const wasStale = solver.stale;
  const take = (): T => {
    onCancel = undefined;
    return result;
  };
  return lifetimeOf(planner)
    .child<Build<T>>('task')
    .fill((own) => {
      own.own(0, () => onCancel?.());
      const build = solver.startBuild?.(own, maxBytes);
      return {
        get progress() {
          return build?.progress ?? 0;
        },
        take,
        rewind: () => build?.rewind?.(),
        run(allowance) {
          label?.();
          if (build && !build.run(allowance)) return undefined;
          solver.prepare?.();
          if (wasStale) upkeep.edition = {};
          return take();
        },
      };
    });
}

/** Takes over an index that was built elsewhere. What is left is quick: an index that is not worth saving, or labels. */
export function adoptIndex(planner: object, words: Uint32Array): void {
  const upkeep = upkeepOf(planner);
  upkeep.solver.load?.(words);
  upkeep.edition = {};
  finish(startBuild(planner, true));
}

export function savePlanner(planner: object): Uint8Array {
  const { fingerprint, solver, recipe } = upkeepOf(planner);
  if (solver.stale) throw new WayfastError('INVALID_ARGUMENT', 'A stale planner cannot be saved: refresh() it first');
  return writeSaved({ recipe, fingerprint: fingerprint(), words: solver.save?.() ?? new Uint32Array(0) });
}

export function finish<T>(task: Lifetime<Slices<T>>): T {
  try {
    return task.contents.run(UNLIMITED) as T;
  } finally {
    task.end();
  }
}

class MapPlanner<P> extends Finder<P> implements Planner<P> {
  /** It keeps `map`, whose lifetime includes its own, from being collected. */
  constructor(
    lifetime: Lifetime<Planning<P>>,
    readonly map: object,
  ) {
    super(lifetime);
  }

  get stale(): boolean {
    return planningOf(this).solver.stale ?? false;
  }

  get bytes(): number {
    return planningOf(this).solver.bytes ?? 0;
  }

  refresh(): void {
    finish(startBuild(this, true));
  }

  startRefresh(): Task<true> {
    return new SlicedTask(startBuild<true>(this, true), this);
  }

  save(): Uint8Array {
    return savePlanner(this);
  }
}

/** Undefined for anything but a planner. */
export function mapOfPlanner(planner: unknown): object | undefined {
  return (planner as Partial<MapPlanner<unknown>> | null)?.map;
}

/** For functions that take a map and a unit. A planner will not do, since its own unit would be passed over. */
export function viewOfMap<P>(map: object): MapView<P> {
  if (typeof (map as NavMap<P, never> | undefined)?.createPlanner !== 'function')
    throw invalid('map', 'a map, such as a Grid', map);
  return planningOf<P>(map).view;
}

/** What every kind of map can do. */
export class BaseMap<P, U, Kind extends Use> extends Finder<P> implements NavMap<P, U, Kind> {
  protected constructor(lifetime: Lifetime<Planning<P>>, factory: string) {
    if (!(lifetime instanceof Lifetime)) throw new WayfastError('INVALID_ARGUMENT', `Make this map with ${factory}`);
    super(lifetime);
  }

  /** A planner with its own algorithm or unit. Planners for equal units share their view of the map. */
  createPlanner(options?: PlannerOptions<U, Kind>): Planner<P> {
    return finish(startPlanner<P>(this, options));
  }

  /** The same as a task, which builds the index in slices. */
  startPlanner(options?: PlannerOptions<U, Kind>): Task<Planner<P>> {
    return new SlicedTask(startPlanner<P>(this, options), this);
  }
}

/** Checks the options, has `bind` make the planner's parts, loads what was saved, and starts the build. */
export function startPlannerOf<Parts extends Omit<Upkeep, 'recipe' | 'maxBytes'>, Made extends object>(
  map: object,
  options: PlannerOptions<unknown> | undefined,
  bind: (algorithm: Strategy | undefined, unit: unknown, lifetime: Lifetime) => Parts,
  wrap: (lifetime: Lifetime<Parts>) => Made,
): Lifetime<Slices<Made>> {
  const given = checkOptions('the planner options', options, ['algorithm', 'unit', 'saved', 'maxBytes']);
  const { algorithm, unit, saved, maxBytes = MAX_BYTES } = given;
  checkNumber('maxBytes', maxBytes, 0);
  const lifetime = lifetimeOf(map).child<Parts>('planner');
  lifetime.fill((own) => {
    const parts = bind(algorithm, unit, own);
    const recipe = JSON.stringify(algorithm ? recipeOf(algorithm) : { name: 'default' });
    const words = saved === undefined ? undefined : openSaved(saved, recipe, parts.fingerprint());
    if (words && !(parts.solver.load?.(words) ?? !words.length)) throw badSave('are damaged: the index is malformed');
    return Object.assign(parts, { recipe, maxBytes });
  });
  const planner = wrap(lifetime);
  return startBuild(planner, planner, () => lifetime.end());
}

function startPlanner<P>(map: object, options: PlannerOptions<unknown> | undefined): Lifetime<Slices<Planner<P>>> {
  const mapView = planningOf<P>(map).view;
  return startPlannerOf(
    map,
    options,
    (algorithm, unit, own) => partsFor(mapView.forUnit(unit, own), algorithm, own),
    (lifetime) => new MapPlanner(lifetime, map),
  );
}

/** Made here so that its closures do not hold the map. */
function partsFor<P>(
  view: MapView<P>,
  algorithm: Strategy | undefined,
  lifetime: Lifetime,
): Planning<P> & Omit<Upkeep, 'recipe' | 'maxBytes'> {
  const solver = algorithm === undefined ? view.fastest() : bindStrategy(algorithm, view, lifetime);
  return { view, solver, fingerprint: () => view.fingerprint(), label: () => view.label() };
}
