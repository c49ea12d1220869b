import { checkArray, checkChoice, checkOptions } from '../checks.js';
import { invalid, WayfastError } from '../errors.js';
import { viewOfMap } from '../planner/planner.js';
import { lifetimeOf } from '../query/finder.js';
import { readGoal, readGoalOptions } from '../query/goal-options.js';
import type { NodeView } from '../query/node-view.js';
import { DEFAULT_OPTIONS } from '../query/query-options.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { FitFor, GoalOptions, GridUnit, NodeMap, Strategy } from '../types.js';
import { checkCombination, DEFAULT_SETTINGS, readSettings } from './fleet-settings.js';
import { FleetState } from './fleet-state.js';
import { type Goal, NONE, type Status, type Unit } from './fleet-unit.js';
import type { GroupMove } from './instance.js';
import { loadFleet, saveFleet } from './saved-fleet.js';

/**
 * Units that step from cell to cell, or from vertex to vertex, and never collide. You can add and remove them, change
 * their goals and edit the map while the game runs.
 */
export interface Fleet<P> {
  /**
   * Adds a unit. One without a goal stays where it is, but steps aside for others. Units with the same goal gather
   * around it.
   *
   * @param options As for `setGoal`.
   * @returns The unit's id, which is never reused.
   * @throws `INVALID_ARGUMENT` if `at` is blocked or occupied.
   */
  add(at: P, goal?: P, options?: GoalOptions): number;
  /** Removes a unit. Its id is invalid afterwards. */
  remove(id: number): void;
  /**
   * Gives a unit a new goal, or with `undefined` takes its goal away.
   *
   * @param options With `within` or `goalSize`, the unit has arrived on any node in range, and units spread over those nodes.
   * With `fallback`, the goal may lie outside the map.
   * @example
   * fleet.setGoal(id, mine, { goalSize: { width: 3, height: 3 }, within: 1 });
   */
  setGoal(id: number, goal: P | undefined, options?: GoalOptions): void;
  /**
   * Sends units to one goal. They 'gather' around it, which is the default, or 'leave' the map through it.
   *
   * @param options As for `setGoal`. Leaving units go off the map on the first node in range.
   */
  moveGroup(ids: readonly number[], goal: P, group?: GroupMove, options?: GoalOptions): void;
  /** The goal that a unit was last given. It is undefined if the unit has none, or has left the map. */
  goal(id: number): P | undefined;
  /**
   * Holds a unit where it is, or releases it. A held unit does not move or give way. Others route round it, and are
   * `'stuck'` if it blocks their only way. It keeps its goal, and continues when it is released.
   */
  hold(id: number, held: boolean): void;
  /** Where a unit is after the last tick, or where it left the map. */
  position(id: number): P;
  /**
   * Returns what a unit is doing: `'moving'`, `'arrived'`, or one of these.
   *
   * - `'stuck'`: it has no path to its goal, has come no nearer for 32 ticks, is waiting for a free place in range, or
   *   is held on its way. It gets as near as it can, and keeps trying.
   * - `'left'`: it has left the map at its goal, or `moveOrigin` has moved the map from under it.
   */
  status(id: number): 'moving' | 'arrived' | 'stuck' | 'left';
  /** Advances time by one tick, in which each unit waits or takes one step. */
  tick(): void;
  /**
   * Returns the fleet as bytes, for the `saved` option of `createFleet`. Given the same map and the same later calls,
   * the loaded fleet moves exactly as this one does. You can save at any time.
   *
   * @example
   * const saved = { map: grid.save(), fleet: fleet.save() };
   * const copy = createFleet(Grid.load(saved.map), { saved: saved.fleet });
   */
  save(): Uint8Array;
  /** Frees the fleet's memory now, instead of when it is garbage collected. */
  dispose(): void;
}

/** The options of `createFleet`. */
export interface FleetOptions {
  /** `pibt()`, the default, or `whcaStar()`. */
  algorithm?: Strategy & FitFor<'fleet'>;
  /** Changes how ties are broken. Default 0. */
  seed?: number;
  /**
   * Puts a traffic signal on each chokepoint, so that the two directions take turns. It needs `pibt()`. Default false.
   */
  chokepoints?: boolean;
  /**
   * The terrain costs of the fleet's units, and the tags of the edges that they ignore. A `Graph` does not support it.
   */
  unit?: Pick<GridUnit, 'costs' | 'ignoreTags'>;
  /**
   * Restores a fleet from the bytes of `fleet.save()`. They include the other options, so leave those out or pass the
   * same values.
   */
  saved?: Uint8Array | ArrayBuffer;
}

function goalOf<P>(view: NodeView<P>, point: P, given: GoalOptions | undefined, leaves: boolean): Goal<P> {
  const options = given === undefined ? DEFAULT_OPTIONS : readGoalOptions(view, given);
  return { point: readGoal(view, point, 'goal', options), options, leaves };
}

function optionalGoalOf<P>(
  view: NodeView<P>,
  point: P | undefined,
  given: GoalOptions | undefined,
): Goal<P> | undefined {
  if (point !== undefined) return goalOf(view, point, given, false);
  if (given !== undefined) readGoalOptions(view, given);
  return undefined;
}

class MapFleet<P> implements Fleet<P> {
  /** Holding `map` keeps it from being garbage collected, which would end the fleet's lifetime too. */
  constructor(
    private readonly lifetime: Lifetime<FleetState<P>>,
    protected readonly map: object,
  ) {
    lifetime.followOwner(this);
  }

  add(at: P, goal?: P, options?: GoalOptions): number {
    const state = this.lifetime.contents;
    const { view, nextId: id } = state;
    const node = view.nodeOf(at, 'at');
    const unit: Unit<P> = {
      id,
      goal: optionalGoalOf(view, goal, options),
      isHeld: false,
      slot: NONE,
      at: view.pointOf(node),
      status: 'moving',
      rank: 0,
    };
    const solver = state.start();
    const obstacle = solver.obstacleAt(node);
    if (obstacle)
      throw new WayfastError('INVALID_ARGUMENT', `A unit cannot be added at ${JSON.stringify(unit.at)}: ${obstacle}`);
    solver.add(unit, node);
    state.units.set(id, unit);
    return state.nextId++;
  }

  remove(id: number): void {
    const state = this.lifetime.contents;
    const unit = this.unitOf(id);
    const solver = state.start();
    if (unit.slot !== NONE) solver.remove(unit);
    state.units.delete(id);
  }

  setGoal(id: number, goal: P | undefined, options?: GoalOptions): void {
    const state = this.lifetime.contents;
    const unit = this.presentUnitOf(id);
    const checked = optionalGoalOf(state.view, goal, options);
    state.start().setGoal([unit], checked);
  }

  moveGroup(ids: readonly number[], goal: P, group: GroupMove = 'gather', options?: GoalOptions): void {
    const state = this.lifetime.contents;
    const units = Array.from(new Set(checkArray('ids', ids, 'an array of ids')), (id) => this.presentUnitOf(id));
    const leaves = checkChoice('group', group, ['gather', 'leave']) === 'leave';
    const checked = goalOf(state.view, goal, options, leaves);
    state.start().setGoal(units, checked, !leaves);
  }

  goal(id: number): P | undefined {
    const { goal } = this.unitOf(id);
    return goal && this.status(id) !== 'left' ? this.lifetime.contents.view.copyPoint(goal.point, 'goal') : undefined;
  }

  hold(id: number, held: boolean): void {
    const unit = this.presentUnitOf(id);
    if (typeof held !== 'boolean') throw invalid('held', 'true or false', held);
    this.lifetime.contents.start().hold(unit, held);
  }

  position(id: number): P {
    return this.lifetime.contents.positionOf(this.unitOf(id));
  }

  status(id: number): Status {
    return this.lifetime.contents.statusOf(this.unitOf(id));
  }

  tick(): void {
    this.lifetime.contents.start().tick();
  }

  save(): Uint8Array {
    return saveFleet(this.lifetime.contents);
  }

  dispose(): void {
    this.lifetime.end();
  }

  private unitOf(id: number): Unit<P> {
    const unit = this.lifetime.contents.units.get(id);
    if (unit === undefined) throw invalid('id', 'the id of a unit of this fleet', id);
    return unit;
  }

  private presentUnitOf(id: number): Unit<P> {
    if (this.status(id) === 'left') throw invalid('id', 'the id of a unit that has not left the map', id);
    return this.unitOf(id);
  }
}

/**
 * Creates a fleet, which moves units one tick at a time while they come, go and change goals.
 *
 * @param map A `Grid`, `HexGrid`, `LayeredGrid` or `Graph`.
 * @throws `UNSUPPORTED` if `chokepoints` is combined with `whcaStar()`, or `unit` has a size.
 * @throws `BAD_SAVE` if `saved` is damaged, or was made for another map or with other options.
 * @example
 * const fleet = createFleet(grid);
 * const id = fleet.add({ x: 0, y: 0 }, { x: 4, y: 0 });
 * fleet.tick();
 * console.log(fleet.position(id), fleet.status(id));
 */
export function createFleet<P, U>(map: NodeMap<P, U>, options?: FleetOptions): Fleet<P> {
  const view = viewOfMap<P>(map);
  const given = checkOptions('the options', options, ['algorithm', 'seed', 'chokepoints', 'unit', 'saved']);
  const lifetime = lifetimeOf(map).child<FleetState<P>>('fleet');
  lifetime.fill(() => {
    if (given.saved !== undefined) return loadFleet(view, given.saved, given, lifetime);
    const settings = readSettings(view, given, DEFAULT_SETTINGS, lifetime);
    checkCombination(settings);
    const state = new FleetState(view.forUnit(settings.unit, lifetime), settings, lifetime);
    state.start();
    return state;
  });
  return new MapFleet(lifetime, map);
}
