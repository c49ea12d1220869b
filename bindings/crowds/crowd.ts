import { checkArray, checkInteger, checkNumber, checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import type { Grid } from '../maps/grid/grid.js';
import type { GridView } from '../maps/grid/grid-view.js';
import type { NavMesh } from '../maps/navmesh/nav-mesh.js';
import type { NavMeshView } from '../maps/navmesh/nav-mesh-view.js';
import type { Point3 } from '../maps/navmesh3d/geometry.js';
import type { LevelView } from '../maps/navmesh3d/level-view.js';
import type { NavMesh3D } from '../maps/navmesh3d/nav-mesh-3d.js';
import { badSave } from '../planner/saved.js';
import { lifetimeOf, planningOf } from '../query/finder.js';
import { crowdsModule } from '../runtime/generated/crowds.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import { ownScope } from '../runtime/suspension.js';
import type { Point } from '../types.js';
import {
  AGENT_OPTION_KEYS,
  type CrowdAgentOptions,
  checkQuantity,
  DEFAULT_SETTINGS,
  readAgentOptions,
} from './agent-options.js';
import type { CrowdMap } from './crowd-map.js';
import { AgentField, type CrowdSettings, CrowdState } from './crowd-state.js';
import type { Crowd, CrowdOptions } from './crowd-types.js';
import { gridCrowdMap } from './grid-map.js';
import { levelCrowdMap, meshCrowdMap } from './mesh-maps.js';
import { loadCrowd, saveCrowd } from './saved-crowd.js';

const MAX_SECONDS = 3600;
/** No two points of a map are this far apart. */
const MAX_WITHIN = 1e15;
const STATUSES = ['idle', 'moving', 'arrived', 'stuck'] as const;
const ADD_KEYS: readonly string[] = /* @__PURE__ */ AGENT_OPTION_KEYS.concat('goal');
const FLOAT_ARRAYS: readonly string[] = ['Float32Array', 'Float64Array'];
const GOAL_KEYS: readonly string[] = ['within'];

function readWithin(options: { within?: number } | undefined): number {
  const given = options === undefined ? undefined : checkOptions('the options', options, GOAL_KEYS).within;
  return given === undefined ? 0 : Math.min(checkNumber('within', given, 0), MAX_WITHIN);
}

class MapCrowd<P> implements Crowd<P> {
  /** Holding `map` keeps it from being garbage collected, which would end the crowd's lifetime too. */
  constructor(
    private readonly lifetime: Lifetime<CrowdState<P>>,
    protected readonly map: object,
  ) {
    lifetime.followOwner(this);
  }

  add(at: P, options?: CrowdAgentOptions & { goal?: P }): number {
    const state = this.lifetime.contents;
    const { goal, ...given } = checkOptions('the options', options, ADD_KEYS);
    const record = state.recordFor(readAgentOptions(given, DEFAULT_SETTINGS));
    if (goal !== undefined) state.map.readPoint('goal', goal, state.point);
    const id = state.add(state.map.readPoint('at', at, state.point), record);
    if (goal !== undefined) this.setGoal(id, goal);
    return id;
  }

  remove(id: number): void {
    const state = this.lifetime.contents;
    state.recordOf(id);
    state.remove(id);
  }

  configure(id: number, options: CrowdAgentOptions): void {
    const state = this.lifetime.contents;
    const before = state.recordOf(id);
    const settings = readAgentOptions(checkOptions('the options', options, AGENT_OPTION_KEYS), before.settings);
    state.configure(
      id,
      settings.radius === before.settings.radius ? { ...before, settings } : state.recordFor(settings),
    );
  }

  setGoal(id: number, goal: P | undefined, options?: { within?: number }): void {
    const state = this.lifetime.contents;
    state.recordOf(id);
    const within = readWithin(options);
    if (goal === undefined) {
      state.wasm.clearAgentGoal(state.pointer, id);
      return;
    }
    const { x, y, z } = state.map.readPoint('goal', goal, state.point);
    state.wasm.setAgentGoal(state.pointer, id, x, y, z, within);
  }

  moveGroup(ids: readonly number[], goal: P, options?: { within?: number }): void {
    const state = this.lifetime.contents;
    const within = readWithin(options);
    const { x, y, z } = state.map.readPoint('goal', goal, state.point);
    for (const id of checkArray('ids', ids, 'an array of ids')) state.recordOf(id, 'Each of ids');
    for (const id of ids) state.wasm.setAgentGoal(state.pointer, id, x, y, z, within);
  }

  setVelocity(id: number, velocity: P): void {
    const state = this.lifetime.contents;
    state.recordOf(id);
    const { x, y } = state.map.readPoint('velocity', velocity, state.point);
    state.wasm.setAgentVelocity(state.pointer, id, x, y);
  }

  teleport(id: number, at: P): void {
    const state = this.lifetime.contents;
    state.recordOf(id);
    const { x, y, z } = state.map.readPoint('at', at, state.point);
    state.wasm.teleportAgent(state.pointer, id, x, y, z);
  }

  update(seconds: number): void {
    const state = this.lifetime.contents;
    if (checkNumber('seconds', seconds, 0) > MAX_SECONDS)
      throw invalid('seconds', `at most ${MAX_SECONDS}`, seconds, 'LIMIT_EXCEEDED');
    state.followMap();
    state.wasm.updateCrowd(state.pointer, seconds);
  }

  position(id: number): P {
    const state = this.lifetime.contents;
    return state.pointAt(state.read(id) + AgentField.Position);
  }

  velocity(id: number): P {
    const state = this.lifetime.contents;
    return state.pointAt(state.read(id) + AgentField.Velocity);
  }

  goal(id: number): P | undefined {
    const state = this.lifetime.contents;
    const at = state.read(id);
    return state.map.arena.doubles[at + AgentField.HasGoal] ? state.pointAt(at + AgentField.Goal) : undefined;
  }

  status(id: number): (typeof STATUSES)[number] {
    const state = this.lifetime.contents;
    state.recordOf(id);
    return STATUSES[state.wasm.agentStatus(state.pointer, id)];
  }

  link(id: number): { id: number; progress: number } | undefined {
    const state = this.lifetime.contents;
    const at = state.read(id);
    const { doubles } = state.map.arena;
    if (!doubles[at + AgentField.IsOnLink]) return undefined;
    return { id: doubles[at + AgentField.LinkId], progress: doubles[at + AgentField.LinkProgress] };
  }

  writePositions(out: Float32Array | Float64Array): void {
    const { wasm, pointer } = this.lifetime.contents;
    this.writeVectors(out, wasm.readPositions(pointer) >>> 3);
  }

  writeVelocities(out: Float32Array | Float64Array): void {
    const { wasm, pointer } = this.lifetime.contents;
    this.writeVectors(out, wasm.readVelocities(pointer) >>> 3);
  }

  /** Copies a vector for each agent out of Wasm, where z is up. `first` is the index of the first one's x. */
  private writeVectors(out: Float32Array | Float64Array, first: number): void {
    const { agents, map } = this.lifetime.contents;
    const size = map.up ? 3 : 2;
    let count = agents.length;
    while (count && !agents[count - 1]) count--;
    if (!ArrayBuffer.isView(out) || !FLOAT_ARRAYS.includes(out[Symbol.toStringTag]))
      throw invalid('out', 'a Float32Array or a Float64Array', out);
    if (out.length < size * count)
      throw invalid(
        'out.length',
        `at least ${size * count} (${size} numbers for each id up to ${count - 1})`,
        out.length,
      );
    const { doubles } = map.arena;
    const isTurned = map.up === 'y';
    for (let id = 0, at = first; id < count; id++, at += 3) {
      if (!agents[id]) continue;
      out[size * id] = doubles[at];
      out[size * id + 1] = doubles[isTurned ? at + 2 : at + 1];
      if (size === 3) out[size * id + 2] = isTurned ? 0 - doubles[at + 1] : doubles[at + 2];
    }
  }

  save(): Uint8Array {
    return saveCrowd(this.lifetime.contents);
  }

  dispose(): void {
    this.lifetime.end();
  }
}

type MapMaker = (lifetime: Lifetime, scope: Pointer<'AllocationScope'>) => CrowdMap<unknown>;

function mapMakerFor(map: Grid | NavMesh | NavMesh3D): MapMaker {
  const view: unknown = typeof map?.createPlanner === 'function' ? planningOf(map).view : undefined;
  const { kind } = (view ?? {}) as { kind?: string };
  if (kind === 'grid') return (lifetime, scope) => gridCrowdMap(view as GridView, lifetime, scope);
  if (kind === 'mesh' && 'locator' in (view as object))
    return (lifetime, scope) => levelCrowdMap(view as LevelView, lifetime, scope);
  if (kind === 'mesh') return (lifetime, scope) => meshCrowdMap(view as NavMeshView, lifetime, scope);
  const error = invalid('map', 'a Grid, a NavMesh or a NavMesh3D', map, kind ? 'UNSUPPORTED' : undefined);
  if (kind) error.message += '. On hexes and graphs, use createFleet';
  throw error;
}

function readSettings({ seed = 0, searchEffort = 1 }: CrowdOptions): CrowdSettings {
  return { seed: checkInteger('seed', seed), searchEffort: checkQuantity('searchEffort', searchEffort) };
}

/**
 * Creates a crowd of round agents that move freely. On a `Grid`, positions are fractional: cell (x, y) is the square from there to
 * (x + 1, y + 1).
 *
 * @throws `UNSUPPORTED` for hexes, graphs, floors and grids that wrap.
 * @throws `BAD_SAVE` if `saved` is damaged, or was made for another map or with other options.
 * @example
 * const crowd = createCrowd(mesh);
 * const id = crowd.add({ x: 1, y: 1 }, { goal: { x: 9, y: 4 } });
 * crowd.update(1 / 60);
 * console.log(crowd.position(id), crowd.status(id));
 */
export function createCrowd(map: NavMesh | Grid, options?: CrowdOptions): Crowd<Point>;
/**
 * Creates a crowd of round agents that move freely over a `NavMesh3D`, a `NavMesh` or a `Grid`. In 3D, agents on
 * different floors ignore each other.
 */
export function createCrowd(map: NavMesh3D, options?: CrowdOptions): Crowd<Point3>;
export function createCrowd(map: Grid | NavMesh | NavMesh3D, options?: CrowdOptions): Crowd<unknown> {
  const makeMap = mapMakerFor(map);
  const given = checkOptions('the options', options, ['seed', 'searchEffort', 'saved']);
  const settings = readSettings(given);
  const { arena } = planningOf(map).view;
  const lifetime = lifetimeOf(map).child<CrowdState<unknown>>('crowd');
  lifetime.fill(() => {
    const scope = ownScope(arena, arena.exportsOf(crowdsModule), lifetime);
    const crowdMap = makeMap(lifetime, scope);
    if (given.saved === undefined) return new CrowdState(crowdMap, settings, scope, lifetime);
    return loadCrowd(crowdMap, given.saved, (saved) => {
      for (const key of ['seed', 'searchEffort'] as const) {
        if (given[key] !== undefined && given[key] !== saved[key])
          throw badSave(`hold a crowd whose ${key} is ${saved[key]}. Leave out that option, or pass the same`);
      }
      return new CrowdState(crowdMap, readSettings(saved), scope, lifetime);
    });
  });
  return new MapCrowd(lifetime, map);
}
