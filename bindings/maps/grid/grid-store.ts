import { checkArray, checkInteger, checkOptions } from '../../checks.js';
import { invalid, WayfastError } from '../../errors.js';
import type { Arena } from '../../runtime/arena.js';
import { MoveRule } from '../../runtime/generated/enums.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import type { GridUnit, Point, Terrain } from '../../types.js';
import { type BlockListener, reportEdit, type Watched } from '../edits.js';
import { cellCountOf, diagonalLengthOf, type GridData, idArrayFor } from './grid-data.js';
import { type Bounds, GridFrame, rowCountOf } from './grid-frame.js';
import { type GridSource, GridView } from './grid-view.js';
import { type CostTable, checkCosts, checkTag, Palette } from './terrain.js';

/** Creating a view takes a pass over the whole map, so some are kept even when no planner uses them. */
const IDLE_VIEWS = 32;
const IDLE_CELLS = 9e7;
/** At a seam, each position of a unit is tested cell by cell. */
const MAX_WRAPPED_UNIT = 16;

type Tags = GridData['tags'];

function keyOf(size: number, costs: CostTable, ignored: readonly string[] = []): string {
  return JSON.stringify([size, ignored, ...[...costs].sort()]);
}

/**
 * A grid's cells in Wasm memory, and the views that follow their edits.
 *
 * A unit that ignores some tags gets a store of its own, which is a copy without those edges. This store repeats each edit on its
 * copies, so no algorithm needs to know about tags.
 */
export class GridStore implements GridSource, Watched {
  readonly watchers: Watched['watchers'] = new Set();
  readonly blockListeners: Set<BlockListener> = new Set();
  readonly pointer: Pointer<'Grid'>;
  readonly palette: Palette = new Palette();
  readonly diagonalCost: number;
  readonly view: GridView;
  frame: GridFrame;
  rule: MoveRule;
  numbering = 0;
  isCopy = false;
  /** The revision as last read from Wasm, or -1 after an edit. */
  private knownRevision = -1;
  /** The views of other units, with the least recently used first. */
  private readonly others: Map<string, GridView> = new Map();
  private readonly copies: Set<GridStore> = new Set();
  /** The steps that have a tag, by their two cells. */
  private readonly tags: Map<string, Tags[number]> = new Map();
  private ownKey: string | undefined;

  constructor(
    readonly arena: Arena,
    private readonly lifetime: Lifetime,
    data: GridData,
    readonly createFloorEngines: GridSource['createFloorEngines'],
    size = 1,
    private readonly ignored: readonly string[] = [],
  ) {
    const { core } = arena;
    const { width, height, floors, wrap, rule, ids } = data;
    this.frame = new GridFrame(data);
    this.rule = rule;
    this.diagonalCost = data.diagonalCost;
    const costs = checkCosts('costs', data.costs);
    for (const terrain of data.terrains) this.palette.add(terrain);
    this.pointer = lifetime.own(core.createGrid(), core.disposeGrid);
    core.initGrid(this.pointer, width, height, floors || 1, rule, wrap, diagonalLengthOf(data));
    arena.write(this.terrainAddress + (width + 3) * ids.BYTES_PER_ELEMENT, ids, width, width + 2);
    core.countTerrains(this.pointer);
    this.restoreOverrides(data, (cell) => cell);
    this.view = new GridView(this, size, costs, lifetime);
  }

  get revision(): number {
    if (this.knownRevision < 0) this.knownRevision = this.arena.core.gridRevision(this.pointer);
    return this.knownRevision;
  }

  viewFor(unit: unknown, user?: Lifetime): GridView {
    if (unit === undefined) return this.view;
    const known = ['costs', 'ignoreTags', ...(this.view.kind === 'hex' ? [] : ['size'])];
    const { costs: table, size: given = 1, ignoreTags = [] } = checkOptions('unit', unit as GridUnit, known);
    const costs = table === undefined ? this.view.costs : checkCosts('unit.costs', table);
    // Every unit that is wider than the map finds it the same.
    const size = Math.min(checkInteger('unit.size', given, 1), this.frame.stride);
    if (this.frame.wrap && size > MAX_WRAPPED_UNIT)
      throw invalid('unit.size', `at most ${MAX_WRAPPED_UNIT} on a map that wraps`, given, 'LIMIT_EXCEEDED');
    const tags = Array.from(checkArray('unit.ignoreTags', ignoreTags, 'an array of strings'), (tag, index) =>
      checkTag(`unit.ignoreTags[${index}]`, tag),
    );
    const ignored = [...new Set(tags)].sort();
    const key = keyOf(size, costs, ignored);
    this.ownKey ??= keyOf(this.view.size, this.view.costs);
    if (key === this.ownKey) return this.view;
    const view = this.others.get(key) ?? this.createView(size, costs, ignored);
    this.others.delete(key);
    this.others.set(key, view);
    if (user) user.own(view, this.release).users++;
    return view;
  }

  /** Returns the grid's contents. The unit's terrain costs become its default costs. */
  read(costs: CostTable = this.view.costs): GridData {
    const { frame, rule, diagonalCost } = this;
    const { width, height, floors, wrap, origin, stride } = frame;
    const terrains = this.palette.terrains.slice(1);
    const Ids = idArrayFor(terrains.length);
    const ids = new Ids(cellCountOf(frame));
    this.arena.readWords(this.terrainAddress, 0, (words, first) => {
      const bordered = new Ids(words.buffer as ArrayBuffer, 4 * first, this.view.nodeCount);
      for (let y = 0; y < rowCountOf(frame); y++)
        ids.set(bordered.subarray((y + 1) * stride + 1, (y + 2) * stride - 1), y * width);
    });
    const contents = { costs: Object.fromEntries(costs), terrains, ids, ...this.readOverrides() };
    return { width, height, floors, wrap, origin, rule, diagonalCost, ...contents };
  }

  terrainAt(cell: number): Terrain {
    return this.palette.terrains[this.arena.core.terrainAt(this.pointer, cell)];
  }

  fill(bounds: Bounds, terrain: Terrain): void {
    this.announce(bounds);
    for (const copy of this.copies) copy.fill(bounds, terrain);
    if (this.setTerrain(bounds, this.idOf(terrain), 0)) reportEdit(this, 'fill', bounds, terrain);
  }

  /** `ids` has an index into `terrains` for each cell, counted from 1. */
  setCells(bounds: Bounds, terrains: readonly Terrain[], ids: GridData['ids']): void {
    const { arena } = this;
    this.announce(bounds);
    for (const copy of this.copies) copy.setCells(bounds, terrains, ids);
    const ownIds = Uint32Array.from(terrains, (terrain) => this.idOf(terrain));
    const address = arena.core.resizePath(arena.context, ids.length);
    arena.readWords(address, ids.length, (words, first) => {
      for (let index = 0; index < ids.length; index++) words[first + index] = ownIds[ids[index] - 1];
    });
    if (this.setTerrain(bounds, 0, address)) reportEdit(this, 'setCells', bounds, terrains, ids);
  }

  /** A cost of NaN removes the override. */
  setEdge(from: number, to: number, cost: number, tag?: string): void {
    const { core } = this.arena;
    this.announce(this.frame.boundsOfCell(from));
    for (const copy of this.copies) copy.setEdge(from, to, cost, tag);
    const ownCost = this.ignores(tag) ? Number.NaN : cost;
    this.knownRevision = -1;
    const hasChanged = core.setGridEdge(this.pointer, from, to, ownCost);
    if (tag !== undefined && core.gridEdge(this.pointer, from, to) >= 0)
      this.tags.set(`${from} ${to}`, [from, to, tag]);
    else if (this.tags.size) this.tags.delete(`${from} ${to}`);
    if (!hasChanged) return;
    reportEdit(this, 'setEdge', from, to, ownCost);
    this.refreshViews(to);
  }

  setExtraCost(cell: number, cost: number): void {
    for (const copy of this.copies) copy.setExtraCost(cell, cost);
    this.knownRevision = -1;
    this.arena.core.setExtraCost(this.pointer, cell, cost);
    reportEdit(this, 'setExtraCost', cell, cost);
  }

  moveOrigin(origin: Point, terrain: Terrain): void {
    const { core } = this.arena;
    const before = this.frame;
    const frame = new GridFrame({ ...before, origin });
    const [dx, dy] = [frame.origin.x - before.origin.x, frame.origin.y - before.origin.y];
    if (!dx && !dy) return;
    this.announce([1, 1, frame.width, frame.height]);
    for (const copy of this.copies) copy.moveOrigin(frame.origin, terrain);
    const id = this.idOf(terrain);
    const overrides = this.readOverrides();
    // Moving by an odd number of lines exchanges the shifted lines of hexes with the others.
    const flips = this.rule > MoveRule.Always && (this.rule < MoveRule.EvenColumns ? dy : dx) % 2 !== 0;
    const rule = (this.rule ^ Number(flips)) as MoveRule;
    const across = Math.min(Math.max(dx, -frame.width), frame.width);
    const along = Math.min(Math.max(dy, -frame.height), frame.height);
    core.slideTerrain(this.pointer, across, along, id, rule);
    this.frame = frame;
    this.rule = rule;
    this.numbering++;
    this.knownRevision = -1;
    this.restoreOverrides(overrides, (cell) => frame.findCell(before.pointOf(cell), ''));
    for (const { layer } of this.ownViews) core.slideLayer(layer, across, along);
    reportEdit(this, 'moveOrigin', frame.origin, terrain);
  }

  private get terrainAddress(): number {
    return this.arena.core.reserveTerrains(this.pointer, this.palette.terrains.length);
  }

  private get ownViews(): GridView[] {
    return [this.view, ...this.others.values()].filter(({ store }) => store === this);
  }

  private announce([left, top, right, bottom]: Bounds): void {
    const { x, y } = this.frame.origin;
    for (const listen of this.blockListeners) listen(x + left - 1, y + top - 1, x + right, y + bottom);
  }

  private ignores(tag: string | undefined): boolean {
    return tag !== undefined && this.ignored.includes(tag);
  }

  private readOverrides(): Pick<GridData, 'overrides' | 'tags'> {
    const { arena } = this;
    const overrides = arena.copyDoubleList(arena.core.overridesOf(this.pointer, arena.context));
    return { overrides, tags: [...this.tags.values()] };
  }

  /** Sets overrides without updating any view. `cellFor` gives the present number of a cell, or 0 if it has left the map. */
  private restoreOverrides(
    { overrides, tags }: Pick<GridData, 'overrides' | 'tags'>,
    cellFor: (cell: number) => number,
  ): void {
    const { core } = this.arena;
    for (let at = 0; at < overrides.length; at += 3) {
      const [from, to] = [cellFor(overrides[at]), cellFor(overrides[at + 1])];
      if (from && from === to) core.setExtraCost(this.pointer, from, overrides[at + 2]);
      else if (from && to) core.setGridEdge(this.pointer, from, to, overrides[at + 2]);
    }
    this.tags.clear();
    for (const [first, second, tag] of tags) {
      const [from, to] = [cellFor(first), cellFor(second)];
      if (this.ignores(tag) && from && to) core.setGridEdge(this.pointer, from, to, Number.NaN);
      else if (from && to) this.tags.set(`${from} ${to}`, [from, to, tag]);
    }
  }

  /** Returns whether any cell has changed. */
  private setTerrain([left, top, right, bottom]: Bounds, id: number, ids: number): boolean {
    this.knownRevision = -1;
    if (!this.arena.core.fillGrid(this.pointer, left, top, right, bottom, id, ids)) return false;
    this.refreshViews(0);
    return true;
  }

  private readonly release = (view: GridView): void => {
    if (!--view.users) this.freeIdleViews(0);
  };

  private freeIdleViews(room: number): void {
    const kept = Math.min(IDLE_VIEWS, Math.floor(IDLE_CELLS / this.view.nodeCount) + 2) - room;
    const idle = [...this.others].filter(([, view]) => !view.users);
    for (const [key, view] of idle.slice(0, -kept)) {
      view.lifetime.end();
      this.others.delete(key);
    }
  }

  private createView(size: number, costs: CostTable, ignored: readonly string[]): GridView {
    this.freeIdleViews(1);
    return this.lifetime.child<GridView>('map').fill((own) => {
      if (!ignored.length) return new GridView(this, size, costs, own);
      const copy = new GridStore(this.arena, own, this.read(costs), this.createFloorEngines, size, ignored);
      this.copies.add(own.own(copy, () => this.copies.delete(copy)));
      return copy.view;
    }).contents;
  }

  private refreshViews(farEnd: number): void {
    this.refresh(this.view, farEnd);
    for (const view of this.others.values()) if (view.store === this) this.refresh(view, farEnd);
  }

  private refresh({ layer }: GridView, farEnd: number): void {
    try {
      this.arena.core.refreshLayer(layer, farEnd);
    } catch (error) {
      // The cells have already changed, so the layer must follow. The second call skips the repair of the components,
      // which ran out of memory.
      if (!(error instanceof WayfastError)) throw error;
      this.arena.core.refreshLayer(layer, farEnd);
    }
  }

  /** Adds the terrain if it is new. */
  private idOf(terrain: Terrain): number {
    const { core } = this.arena;
    const known = this.palette.find(terrain);
    if (known) return known;
    const id = this.palette.terrains.length;
    core.reserveTerrains(this.pointer, id + 1);
    for (const view of this.ownViews) core.defineTerrain(view.layer, id, view.costs.get(terrain) ?? Infinity);
    return this.palette.add(terrain);
  }
}
