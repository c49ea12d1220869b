import { checkOptions } from '../checks.js';
import type { NodeMap } from '../types.js';
import { type Claim, LEAST_CLAIM_NODES } from '../wasm/evictor.js';
import { type FieldsExports, fieldsModule } from '../wasm/generated/fields.js';
import type { Lifetime } from '../wasm/lifetime.js';
import type { Pointer } from '../wasm/module.js';
import { fillRemakable } from '../wasm/suspension.js';
import { lifetimeOf } from './finder.js';
import { type MapView, pose, viewBytes } from './map-view.js';
import { viewOfMap } from './planner.js';
import { readNodes } from './query.js';
import { copyUnit } from './unit.js';

/** What a field holds for each node. */
const NODE_BYTES = 12;

/** The way to the nearest goal from everywhere. It follows edits. */
export interface FlowField<P> {
  /** Undefined at a goal and where none can be reached. */
  next(at: P): P | undefined;
  /** 0 at a goal, and Infinity where none can be reached. */
  cost(at: P): number;
  dispose(): void;
}

interface Field<P> {
  readonly view: MapView<P>;
  readonly wasm: FieldsExports;
  readonly pointer: Pointer<'FlowField'>;
}

class MapFlowField<P> implements FlowField<P> {
  private readonly node: Uint32Array = new Uint32Array(1);

  /** It keeps `map`, whose lifetime includes its own, from being collected. */
  constructor(
    private readonly lifetime: Lifetime<Field<P>>,
    protected readonly map: object,
  ) {
    lifetime.followOwner(this);
  }

  next(at: P): P | undefined {
    const { view, wasm, pointer } = this.lifetime.contents;
    const here = view.nodeOf(at, 'at');
    this.node[0] = wasm.fieldNext(pointer, view.arena.workspace, here);
    return this.node[0] === here ? undefined : view.pointsOf(this.node, 0, 1)[0];
  }

  cost(at: P): number {
    const { view, wasm, pointer } = this.lifetime.contents;
    const here = view.nodeOf(at, 'at');
    return wasm.fieldCost(pointer, view.arena.workspace, here);
  }

  dispose(): void {
    this.lifetime.end();
  }
}

function claimOf<P>(field: Field<P>, mapView: MapView<P>): Claim {
  return { isIndex: false, bytes: () => NODE_BYTES * mapView.nodeCount + viewBytes(field.view, mapView) };
}

/** One search for any number of units. After edits, the next call repairs the part that they affect. */
export function createFlowField<P, U>(map: NodeMap<P, U>, options: { goals: readonly P[]; unit?: U }): FlowField<P> {
  const { goals, unit: given } = checkOptions('the options', options, ['goals', 'unit']);
  let unit: unknown = given;
  const own = viewOfMap<P>(map);
  const nodes = readNodes(own, goals, 'goals');
  const lifetime = lifetimeOf(map).child<Field<P>>('flow field');
  fillRemakable(lifetime, (parts) => {
    const view = own.forUnit(unit, parts);
    unit = copyUnit(unit);
    const { workspace } = view.arena;
    const wasm = view.arena.directExportsOf(fieldsModule);
    const pointer = parts.own(wasm.createField(), view.arena.exportsOf(fieldsModule).disposeField);
    pose(view, workspace, 0, nodes);
    wasm.initField(pointer, workspace);
    if (view.nodeCount) wasm.fieldCost(pointer, workspace, 0);
    return { view, wasm, pointer };
  });
  if (own.nodeCount >= LEAST_CLAIM_NODES) lifetime.claim = claimOf(lifetime.contents, own);
  return new MapFlowField(lifetime, map);
}
