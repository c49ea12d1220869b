// A crowd in Wasm, together with what TypeScript keeps about it: the options of its agents, and how far it has followed its map.

import { invalid } from '../errors.js';
import { type CrowdsExports, crowdsModule } from '../runtime/generated/crowds.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { AgentSettings } from './agent-options.js';
import { type CrowdMap, DEFAULT_RADIUS, type Position } from './crowd-map.js';
import { Grounds } from './grounds.js';

export const MAX_AGENTS: number = 2 ** 20;
/** The default acceleration, as a multiple of the speed. */
const ACCELERATION_PER_SPEED = 8;

/** Where `readAgent` puts each of an agent's numbers. A point or a velocity is three of them. */
export const AgentField = {
  Position: 0,
  Velocity: 3,
  Goal: 6,
  Within: 9,
  HasGoal: 10,
  IsDriven: 11,
  IsOnLink: 12,
  LinkId: 13,
  LinkProgress: 14,
} as const;

export interface CrowdSettings {
  readonly seed: number;
  readonly searchEffort: number;
}

export interface AgentRecord {
  readonly settings: AgentSettings;
  readonly groundRadius: number;
}

export class CrowdState<P> {
  readonly wasm: CrowdsExports;
  readonly pointer: Pointer<'Crowd'>;
  readonly grounds: Grounds;
  /** By id. A free id has none. */
  readonly agents: (AgentRecord | undefined)[] = [];
  /** Holds the point that is being passed to Wasm. */
  readonly point: Position = { x: 0.5, y: 0.5, z: 0.5 };
  private agentCount = 0;
  private revision: number;

  constructor(
    readonly map: CrowdMap<P>,
    readonly settings: CrowdSettings,
    scope: Pointer<'AllocationScope'>,
    lifetime: Lifetime,
  ) {
    const { arena } = map;
    const [searches, repairs] = [0, 1].map(() => lifetime.own(arena.contexts.create(), arena.core.disposeContext));
    this.wasm = arena.exportsOf(crowdsModule);
    this.pointer = this.wasm.createCrowd(
      scope,
      searches,
      repairs,
      map.floorHeight,
      settings.seed,
      settings.searchEffort,
    );
    this.grounds = new Grounds(map);
    this.revision = map.revision;
    const beforeBlocking = (left: number, bottom: number, right: number, top: number): void => {
      lifetime.use();
      if (!this.wasm.findAgentsInBox(this.pointer, left, bottom, right, top, false)) return;
      this.followMap();
      this.wasm.findAgentsInBox(this.pointer, left, bottom, right, top, true);
    };
    map.blockListeners.add(beforeBlocking);
    lifetime.own(beforeBlocking, () => map.blockListeners.delete(beforeBlocking));
  }

  /** Call it before any use of the grounds. */
  followMap(): void {
    const { revision } = this.map;
    if (revision === this.revision) return;
    this.wasm.noteMapEdit(this.pointer);
    this.grounds.refresh();
    this.revision = revision;
  }

  /** Throws unless an agent has this id. */
  recordOf(id: number, name = 'id'): AgentRecord {
    const record = typeof id === 'number' ? this.agents[id] : undefined;
    if (!record) throw invalid(name, 'the id of an agent of this crowd', id);
    return record;
  }

  recordFor(settings: AgentSettings): AgentRecord {
    return { settings, groundRadius: this.grounds.choose(settings.radius || this.map.defaultRadius) };
  }

  add({ x, y, z }: Position, record: AgentRecord): number {
    if (this.agentCount === MAX_AGENTS)
      throw invalid('The number of agents', `at most ${MAX_AGENTS}`, MAX_AGENTS + 1, 'LIMIT_EXCEEDED');
    // This may fail, so it comes before the agent exists.
    this.grounds.get(record.groundRadius);
    const id = this.wasm.addAgent(this.pointer);
    this.agentCount++;
    this.configure(id, record);
    this.wasm.teleportAgent(this.pointer, id, x, y, z);
    return id;
  }

  remove(id: number): void {
    this.wasm.removeAgent(this.pointer, id);
    this.agents[id] = undefined;
    this.agentCount--;
  }

  configure(id: number, record: AgentRecord): void {
    const { speed, acceleration, held } = record.settings;
    const radius = record.settings.radius || this.map.defaultRadius || DEFAULT_RADIUS;
    const ground = this.grounds.get(record.groundRadius);
    this.agents[id] = record;
    this.wasm.configureAgent(
      this.pointer,
      id,
      ground,
      radius,
      speed,
      acceleration || ACCELERATION_PER_SPEED * speed,
      held,
    );
  }

  /** Returns the index in `arena.doubles` of the agent's numbers. They are valid until the next call of Wasm. */
  read(id: number): number {
    this.recordOf(id);
    return this.wasm.readAgent(this.pointer, id) >>> 3;
  }

  /** The three numbers from this index of `arena.doubles`, in the user's axes. */
  pointAt(index: number): P {
    const { doubles } = this.map.arena;
    return this.map.pointOf(doubles[index] + 0, doubles[index + 1] + 0, doubles[index + 2] + 0);
  }
}
