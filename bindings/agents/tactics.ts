import { checkInteger, checkOptions } from '../checks.js';
import { invalid, WayfastError } from '../errors.js';
import { viewOfMap } from '../planner/planner.js';
import { lifetimeOf } from '../query/finder.js';
import type { NodeView } from '../query/node-view.js';
import { readNodes } from '../query/node-view.js';
import { type MapfTacticsExports, mapfTacticsModule } from '../runtime/generated/mapf-tactics.js';
import type { Lifetime } from '../runtime/lifetime.js';
import type { Pointer } from '../runtime/module.js';
import type { NodeMap } from '../types.js';
import { createLiveInstance } from './instance.js';

const DEFAULT_LOOKAHEAD = 2;
const MAX_LOOKAHEAD = 8;

/**
 * Group tactics. Each call returns the units' positions after one tick, in the order in which they were passed. The
 * units do not collide with each other or step onto the other side. They take the cheapest paths, and step out of cells
 * that have been blocked under them. The result depends only on the current map, the options and the arguments.
 */
export interface Tactics<P> {
  /** Moves hunters, which spread out to cut off the prey's escape. A hunter that is next to the prey stays. */
  pursue(hunters: readonly P[], prey: P): P[];
  /** Moves each prey towards where the hunters would catch it latest. */
  flee(prey: readonly P[], hunters: readonly P[]): P[];
  /** Moves guards to the narrowest line between the enemies and `place` that they can reach in time. */
  guard(guards: readonly P[], enemies: P | readonly P[], place: P): P[];
  /** Frees the memory now, instead of when this object is garbage collected. */
  dispose(): void;
}

interface Parts<P> {
  readonly view: NodeView<P>;
  /** The numbering of the map that these parts were made for. */
  readonly numbering: number;
  readonly wasm: MapfTacticsExports;
  readonly squad: Pointer<'Squad'>;
  readonly pursuit: Pointer<'PursuitEvasion'>;
  minCutGuard?: Pointer<'MinCutGuard'>;
}

class MapTactics<P> implements Tactics<P> {
  /** Holding `map` keeps it from being garbage collected, which would end this object's lifetime too. */
  constructor(
    /** Its contents return the parts for the map as it is now. */
    private readonly lifetime: Lifetime<() => Parts<P>>,
    protected readonly map: object,
  ) {
    lifetime.followOwner(this);
  }

  pursue(hunters: readonly P[], prey: P): P[] {
    const { view, wasm, pursuit } = this.lifetime.contents();
    return this.move('hunters', hunters, Uint32Array.of(view.nodeOf(prey, 'prey')), () => wasm.pursue(pursuit));
  }

  flee(prey: readonly P[], hunters: readonly P[]): P[] {
    const { view, wasm, pursuit } = this.lifetime.contents();
    return this.move('prey', prey, readNodes(view, hunters, 'hunters'), () => wasm.flee(pursuit));
  }

  guard(guards: readonly P[], enemies: P | readonly P[], place: P): P[] {
    const parts = this.lifetime.contents();
    const { view, wasm, squad } = parts;
    const node = view.nodeOf(place, 'place');
    parts.minCutGuard ??= wasm.createMinCutGuard(squad);
    const { minCutGuard } = parts;
    const enemyNodes = readNodes(view, Array.isArray(enemies) ? enemies : [enemies], 'enemies');
    return this.move('guards', guards, enemyNodes, () => wasm.guard(minCutGuard, node));
  }

  dispose(): void {
    this.lifetime.end();
  }

  private move(name: string, units: readonly P[], enemies: Uint32Array, decide: () => void): P[] {
    const { view, wasm, squad } = this.lifetime.contents();
    const nodes = readNodes(view, units, name);
    const duplicate = nodes.findIndex((node, index) => nodes.indexOf(node) < index);
    if (duplicate >= 0)
      throw new WayfastError(
        'INVALID_ARGUMENT',
        `${name}[${nodes.indexOf(nodes[duplicate])}] and ${name}[${duplicate}] are the same position`,
      );
    view.arena.writeList(wasm.squadUnits(squad), nodes);
    view.arena.writeList(wasm.squadEnemies(squad), enemies);
    decide();
    return view.arena.readList(wasm.squadUnits(squad), view.pointsOf);
  }
}

/**
 * Creates tactics for pursuit, flight and guarding.
 *
 * @param map A `Grid`, `HexGrid`, `LayeredGrid` or `Graph`.
 * @param options `lookahead` is how many rounds of both sides' moves are searched close to contact, 2 by default.
 * `seed` changes how ties are broken.
 * @throws `LIMIT_EXCEEDED` if `lookahead` is more than 8.
 * @example
 * const tactics = createTactics(grid);
 * hunters = tactics.pursue(hunters, prey);
 */
export function createTactics<P, U>(map: NodeMap<P, U>, options?: { seed?: number; lookahead?: number }): Tactics<P> {
  const view = viewOfMap<P>(map);
  const { seed, lookahead = DEFAULT_LOOKAHEAD } = checkOptions('the options', options, ['seed', 'lookahead']);
  if (checkInteger('lookahead', lookahead, 0) > MAX_LOOKAHEAD)
    throw invalid('lookahead', `at most ${MAX_LOOKAHEAD}`, lookahead, 'LIMIT_EXCEEDED');
  const lifetime = lifetimeOf(map).child<() => Parts<P>>('tactics');
  const makeParts = (own: Lifetime): Parts<P> => {
    const wasm = view.arena.exportsOf(mapfTacticsModule);
    const squad = wasm.createSquad(createLiveInstance(view, own, seed).pointer);
    return { view, numbering: view.numbering, wasm, squad, pursuit: wasm.createPursuitEvasion(squad, lookahead) };
  };
  lifetime.fill(() => {
    let own = lifetime.child<Parts<P>>('tactics').fill(makeParts);
    let parts = own.contents;
    return () => {
      if (parts.numbering === view.numbering) return parts;
      own.end();
      own = lifetime.child<Parts<P>>('tactics').fill(makeParts);
      parts = own.contents;
      return parts;
    };
  });
  return new MapTactics(lifetime, map);
}
