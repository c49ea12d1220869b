// The source geometry of a baked mesh, and the baking of the tiles that it touches.

import { WayfastError } from '../../errors.js';
import type { Arena } from '../../runtime/arena.js';
import { bakerModule } from '../../runtime/generated/baker.js';
import { TILE_CELLS } from '../../runtime/generated/constants.js';
import { meshTilesModule } from '../../runtime/generated/mesh-tiles.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import { runSteps, type Steps } from '../../runtime/steps.js';
import { type BakeSettings, borderOf, settingsAsDoubles } from './bake-options.js';
import type { Triangles } from './geometry-input.js';
import { binSoup, checkDistanceFromOrigin, createScope, createSoup } from './soup.js';
import { compareTiles, MAX_TILES, type Tile, tileKey } from './tile.js';

/** One step of a bake rasterises at most this many triangles. */
const TRIANGLES_PER_STEP = 512;

/** The triangles that touch one tile: for each geometry, its id, its soup and the tile's number in that. */
export interface TileSource {
  readonly x: number;
  readonly y: number;
  parts: { readonly id: number; readonly soup: Pointer<'Soup'>; readonly number: number }[];
}

export class Baker {
  /** The geometries, in the order of their ids. */
  readonly geometries: Map<number, Triangles> = new Map();
  /** Those that are in Wasm. A loaded mesh copies them there at its first use. */
  private readonly binned: Map<number, { readonly lifetime: Lifetime; readonly sources: TileSource[] }> = new Map();
  private readonly sources: Map<number, TileSource> = new Map();
  private forEdits: Lifetime<Pointer<'TileBaker'>> | undefined;

  constructor(
    private readonly arena: Arena,
    private readonly lifetime: Lifetime,
    readonly settings: BakeSettings,
  ) {}

  /** Returns the tiles that the geometry touches. If this throws, nothing has changed. */
  add(id: number, triangles: Triangles): TileSource[] {
    this.binAll();
    const sources = this.bin(id, triangles);
    this.geometries.set(id, triangles);
    return sources;
  }

  sourcesOf(id: number): TileSource[] {
    this.binAll();
    return this.binned.get(id)?.sources ?? [];
  }

  /** Tells the sheets of a tile which triangles they were baked from. */
  linkScenery({ x, y, sheets }: Tile): void {
    const wasm = this.arena.exportsOf(meshTilesModule);
    this.binAll();
    wasm.clearScenery(sheets);
    for (const { soup, number } of this.sources.get(tileKey(x, y))?.parts ?? []) wasm.addScenery(sheets, soup, number);
  }

  remove(id: number): void {
    const binned = this.binned.get(id);
    for (const source of binned?.sources ?? []) {
      source.parts = source.parts.filter((part) => part.id !== id);
      if (!source.parts.length) this.sources.delete(tileKey(source.x, source.y));
    }
    binned?.lifetime.end();
    this.binned.delete(id);
    this.geometries.delete(id);
  }

  /** Bakes tiles, and appends them to `tiles`. Their sheets are then the caller's to free. */
  bake(sources: readonly TileSource[], tiles: Tile[], work: Lifetime): Steps {
    return this.bakeWith(this.createTileBaker(work), sources, tiles);
  }

  /** Like `bake`, at once and without the geometry `omitted`. It keeps its working memory for the next edit. */
  rebake(sources: readonly TileSource[], tiles: Tile[], omitted?: number): void {
    this.forEdits ??= this.lifetime.child<Pointer<'TileBaker'>>('map').fill((own) => this.createTileBaker(own));
    try {
      runSteps(this.bakeWith(this.forEdits.contents, sources, tiles, omitted));
    } catch (error) {
      this.forEdits.end();
      this.forEdits = undefined;
      throw error;
    }
  }

  private createTileBaker(lifetime: Lifetime): Pointer<'TileBaker'> {
    const wasm = this.arena.exportsOf(bakerModule);
    const scope = createScope(this.arena, lifetime);
    const settings = wasm.createBakeSettings(scope);
    this.arena.write(settings, settingsAsDoubles(this.settings));
    return wasm.createTileBaker(scope, settings);
  }

  private *bakeWith(
    baker: Pointer<'TileBaker'>,
    sources: readonly TileSource[],
    tiles: Tile[],
    omitted?: number,
  ): Steps {
    const { arena } = this;
    const wasm = arena.exportsOf(bakerModule);
    for (const { x, y, parts } of sources) {
      wasm.beginTileBake(baker, x, y);
      for (const { id, soup, number } of parts) {
        for (let first = 0; id !== omitted; first += TRIANGLES_PER_STEP) {
          if (wasm.rasterise(baker, soup, number, first, TRIANGLES_PER_STEP) < TRIANGLES_PER_STEP) break;
          yield;
        }
      }
      const tile = {
        x,
        y,
        sheets: arena.exportsOf(meshTilesModule).createSheets(),
        links: new Float64Array() as Float64Array,
      };
      tiles.push(tile);
      while (!wasm.finishTileBake(baker, tile.sheets)) yield;
      tile.links = arena.copyDoubleList(wasm.generatedLinksOf(baker));
      yield;
    }
  }

  private binAll(): void {
    if (this.binned.size === this.geometries.size) return;
    for (const [id, triangles] of this.geometries) if (!this.binned.has(id)) this.bin(id, triangles);
  }

  private bin(id: number, triangles: Triangles): TileSource[] {
    const { arena, settings } = this;
    const tileSide = TILE_CELLS * settings.cellSize;
    // One cell more covers rounding, and the widest margin in which a point may look for its ground.
    const margin = (borderOf(settings) + 1) * settings.cellSize;
    checkDistanceFromOrigin(triangles, tileSide);
    const sources: TileSource[] = [];
    const lifetime = this.lifetime.child('map').fill((own) => {
      const soup = createSoup(arena, own, triangles, settings.up);
      const places = binSoup(arena, soup, tileSide, margin);
      if (!places) throw this.tooLargeError(soup);
      for (let at = 0; at < places.length; at += 2)
        sources.push(
          this.sources.get(tileKey(places[at], places[at + 1])) ?? { x: places[at], y: places[at + 1], parts: [] },
        );
      if (this.sources.size + sources.filter(({ parts }) => !parts.length).length > MAX_TILES)
        throw new WayfastError(
          'LIMIT_EXCEEDED',
          `This mesh would have over ${MAX_TILES} tiles of ${TILE_CELLS} x ${TILE_CELLS} cells. Remove some geometry first`,
        );
      sources.forEach((source, number) => {
        source.parts.push({ id, soup, number });
        this.sources.set(tileKey(source.x, source.y), source);
      });
    });
    this.binned.set(id, { lifetime, sources });
    return sources.sort(compareTiles);
  }

  private tooLargeError(soup: Pointer<'Soup'>): WayfastError {
    const { cellSize } = this.settings;
    let size = cellSize;
    do size = Number((1.5 * size).toPrecision(2));
    while (!binSoup(this.arena, soup, TILE_CELLS * size, (borderOf({ ...this.settings, cellSize: size }) + 1) * size));
    const problem = `This geometry is too large to bake with a cellSize of ${Number(cellSize.toPrecision(3))}`;
    const advice = `A cellSize of ${size} would fit. If the geometry is not in metres, give the agent's sizes in its units`;
    return new WayfastError(
      'LIMIT_EXCEEDED',
      `${problem}: it covers over ${MAX_TILES} tiles of ${TILE_CELLS} x ${TILE_CELLS} cells. ${advice}`,
    );
  }
}
