import { checkArray, checkOptions } from '../checks.js';
import { invalid } from '../errors.js';
import { addAreas, areasOf } from '../maps/grid/goal-areas.js';
import type { GridView } from '../maps/grid/grid-view.js';
import { viewOfMap } from '../planner/planner.js';
import { copyUnit } from '../planner/unit.js';
import { lifetimeOf } from '../query/finder.js';
import { readGoal, readGoalOptions } from '../query/goal-options.js';
import { readEach, viewBytes } from '../query/map-view.js';
import { type NodeView, setQuery } from '../query/node-view.js';
import { GOAL_KEYS, type QueryOptions } from '../query/query-options.js';
import { checkKind } from '../query/requirements.js';
import { NO_STEP } from '../query/solver.js';
import { type Claim, MIN_CLAIM_NODES } from '../runtime/evictor.js';
import { type FlowFieldsExports, flowFieldsModule } from '../runtime/generated/flow-fields.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import { fillRemakable } from '../runtime/suspension.js';
import type { FloorPoint, GoalOptions, NodeMap, Point } from '../types.js';

/** The bytes that a field stores for each node. */
const NODE_BYTES = 12;

/**
 * Gives the next step towards the nearest goal from every node of a map. It stays up to date when the map is edited.
 */
export interface FlowField<P> {
  /**
   * Returns the next step from `at`. It is undefined at a goal, and where no goal can be reached. With `fallback`, it leads from
   * there to the closest point.
   */
  next(at: P): P | undefined;
  /** Returns the cost from `at` to the nearest goal. It is 0 at a goal, and Infinity where no goal can be reached. */
  cost(at: P): number;
  /**
   * Returns the direction to walk in, as a unit vector, for a unit that moves freely on a `Grid` or a `LayeredGrid`.
   * `at` may be fractional: cell (x, y) is the square from (x, y) to (x + 1, y + 1).
   *
   * The direction turns smoothly over open ground. A point that follows it in steps of under a quarter of a cell never
   * enters a wall. If a cell's next step is a teleport or stairs, it leads to the cell's centre. Call `next` to take
   * that step.
   *
   * @returns (0, 0) at a goal, off the map and where no goal can be reached.
   */
  direction(at: P): Point;
  /** Replaces the goals. The field is brought up to date at its next use. */
  setGoals(goals: readonly P[]): void;
  /** Returns a copy of the cost of every cell, row by row and floor by floor, or of every vertex. */
  readCosts(): Float64Array;
  /** Frees the field's memory now, instead of when it is garbage collected. */
  dispose(): void;
}

/** The options of `createFlowField`. */
export interface FlowFieldOptions<P, U> extends GoalOptions {
  /** The points to head for. */
  goals: readonly P[];
  /** The size and terrain costs of the units. */
  unit?: U;
}

/** What survives a suspension. */
interface Goals<P> {
  points: readonly P[];
  readonly options: QueryOptions;
}

/** The Wasm side of a field, for one numbering of the map. */
class Tables<P> {
  readonly wasm: FlowFieldsExports;
  readonly numbering: number;
  readonly main: Pointer<'FlowField'>;
  /** The field that leads to the closest points. It is made when it is first needed. */
  private approach: Pointer<'FlowField'> | undefined;
  private areGoalsNew = true;

  constructor(
    readonly view: NodeView<P>,
    readonly lifetime: Lifetime,
    private readonly goals: Goals<P>,
  ) {
    this.wasm = view.arena.directExportsOf(flowFieldsModule);
    this.numbering = view.numbering;
    this.main = this.createField();
    this.setGoals(goals.points);
    if (view.nodeCount) this.wasm.fieldCost(this.main, view.arena.context, 0);
  }

  setGoals(points: readonly P[]): void {
    const { view } = this;
    const { context } = view.arena;
    setQuery(view, context, 0, view.listGoalNodes(points, this.goals.options));
    this.wasm.setFieldGoals(this.main, context);
    this.goals.points = points;
    this.areGoalsNew = true;
  }

  /** Returns the field that has a path from this node, if any has. It is up to date. */
  fieldFor(node: number): Pointer<'FlowField'> {
    const { view, wasm, main } = this;
    const { context } = view.arena;
    const { points, options } = this.goals;
    if (wasm.fieldNext(main, context, node) !== NO_STEP || !options.fallsBack || !points.length) return main;
    this.approach ??= this.createField();
    if (this.areGoalsNew || !wasm.isFieldCurrent(this.approach)) {
      const grid = view as NodeView<unknown> as GridView;
      setQuery(view, context, 0, view.kind === 'graph' ? points.map((point) => view.findNode(point)) : []);
      if (view.kind !== 'graph') addAreas(grid, context, areasOf(grid, points as readonly Point[], options));
      wasm.buildApproach(this.approach, main, context);
      this.areGoalsNew = false;
    }
    return this.approach;
  }

  private createField(): Pointer<'FlowField'> {
    const { arena, domain } = this.view;
    const field = this.lifetime.own(this.wasm.createField(), arena.exportsOf(flowFieldsModule).disposeField);
    this.wasm.initField(field, domain);
    return field;
  }
}

interface Field<P> {
  readonly view: NodeView<P>;
  /** Makes the tables again if the map's nodes have been renumbered. */
  tables(): Tables<P>;
}

function readGoals<P>(view: NodeView<P>, goals: readonly P[] | undefined, options: QueryOptions): P[] {
  return readEach(checkArray('goals', goals, 'an array'), 'goals', (goal, name) => readGoal(view, goal, name, options));
}

function checkPosition(name: string, value: unknown): number {
  if (!Number.isFinite(value)) throw invalid(name, 'a finite number', value);
  return value as number;
}

class MapFlowField<P> implements FlowField<P> {
  /** The field holds `map` so that the map is not garbage collected while the field is in use. */
  constructor(
    private readonly lifetime: Lifetime<Field<P>>,
    protected readonly map: object,
    private readonly options: QueryOptions,
  ) {
    lifetime.followOwner(this);
  }

  next(at: P): P | undefined {
    const tables = this.lifetime.contents.tables();
    const { view, wasm } = tables;
    const here = view.nodeOf(at, 'at');
    const next = wasm.fieldNext(this.options.fallsBack ? tables.fieldFor(here) : tables.main, view.arena.context, here);
    return next === here || next === NO_STEP ? undefined : view.pointOf(next);
  }

  cost(at: P): number {
    const { view, wasm, main } = this.lifetime.contents.tables();
    return wasm.fieldCost(main, view.arena.context, view.nodeOf(at, 'at'));
  }

  direction(at: P): Point {
    const tables = this.lifetime.contents.tables();
    const { view, wasm } = tables;
    checkKind('direction', view, ['grid']);
    const { arena, store } = view as NodeView<unknown> as GridView;
    const given = at as Partial<FloorPoint> | undefined;
    const [x, y] = [checkPosition('at.x', given?.x), checkPosition('at.y', given?.y)];
    const cell = store.frame.findCell({ x: Math.floor(x), y: Math.floor(y), floor: given?.floor }, 'at');
    if (!cell) return { x: 0, y: 0 };
    const result =
      wasm.fieldDirection(tables.fieldFor(cell), arena.context, cell, x - Math.floor(x), y - Math.floor(y)) >>> 3;
    return { x: arena.doubles[result], y: arena.doubles[result + 1] };
  }

  setGoals(goals: readonly P[]): void {
    const points = readGoals(this.lifetime.contents.view, goals, this.options);
    this.lifetime.contents.tables().setGoals(points);
  }

  readCosts(): Float64Array {
    const { view, wasm, main } = this.lifetime.contents.tables();
    const costs = view.arena.copyDoubleList(wasm.listFieldCosts(main, view.arena.context));
    return view.kind === 'graph' ? costs.map((_, vertex) => costs[view.findNode(vertex as P)]) : costs;
  }

  dispose(): void {
    this.lifetime.end();
  }
}

function claimOf<P>(field: Field<P>, mapView: NodeView<P>): Claim {
  return { isIndex: false, bytes: () => NODE_BYTES * mapView.nodeCount + viewBytes(field.view, mapView) };
}

function makeField<P>(view: NodeView<P>, parts: Lifetime, goals: Goals<P>): Field<P> {
  const create = (): Tables<P> => parts.child<Tables<P>>('part').fill((own) => new Tables(view, own, goals)).contents;
  let current = create();
  return {
    view,
    tables() {
      if (current.numbering === view.numbering) return current;
      current.lifetime.end();
      current = create();
      return current;
    },
  };
}

/**
 * Creates a flow field, which serves any number of units that have the same goals with a single search. After edits,
 * the next call repairs only the affected part.
 *
 * @throws `UNSUPPORTED` for a navigation mesh.
 * @example
 * const field = createFlowField(grid, { goals: [{ x: 9, y: 4 }] });
 * console.log(field.next({ x: 0, y: 0 }), field.direction({ x: 0.5, y: 0.25 }));
 */
export function createFlowField<P, U>(map: NodeMap<P, U>, options: FlowFieldOptions<P, U>): FlowField<P> {
  const given = checkOptions('the options', options, ['goals', 'unit', ...GOAL_KEYS]);
  const own = viewOfMap<P>(map);
  const goalOptions = readGoalOptions(own, given, true);
  const goals = { points: readGoals(own, given.goals, goalOptions), options: goalOptions };
  let unit: unknown = given.unit;
  const lifetime = lifetimeOf(map).child<Field<P>>('flow field');
  fillRemakable(lifetime, (parts) => {
    const view = own.forUnit(unit, parts);
    unit = copyUnit(unit);
    return makeField(view, parts, goals);
  });
  if (own.nodeCount >= MIN_CLAIM_NODES) lifetime.claim = claimOf(lifetime.contents, own);
  return new MapFlowField(lifetime, map, goalOptions);
}
