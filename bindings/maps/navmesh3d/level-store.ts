// The contents of a 3D mesh: its tiles, obstacles, areas and links, and the polygons that those make for each radius in use.

import { WayfastError } from '../../errors.js';
import { type Box, boxOf } from '../../plane.js';
import type { Arena } from '../../runtime/arena.js';
import { TILE_CELLS, TILE_UNITS } from '../../runtime/generated/constants.js';
import { type MeshTilesExports, meshTilesModule } from '../../runtime/generated/mesh-tiles.js';
import { meshesModule } from '../../runtime/generated/meshes.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import { type BlockListener, reportEdit, type Watched } from '../edits.js';
import { CheapAreas } from '../navmesh/cheap-areas.js';
import { type BakeSettings, borderOf, type MeshScale, powerOfTwoAbove } from './bake-options.js';
import { Baker, type TileSource } from './baker.js';
import { boxFromAbove, type Triangles } from './geometry-input.js';
import { type Tile, tileKey } from './tile.js';
import { type Link3, TiledMesh, type TiledSource, type WorldFrame } from './tiled-mesh.js';
import { footprintOf, type PlacedVolume, type Prism } from './volume.js';

export class LevelStore implements Watched, TiledSource {
  readonly watchers: Watched['watchers'] = new Set();
  readonly blockListeners: Set<BlockListener> = new Set();
  readonly tiles: Map<number, Tile> = new Map();
  readonly volumes: Map<number, PlacedVolume> = new Map();
  readonly links: Map<number, Link3> = new Map();
  readonly cheapAreas: CheapAreas;
  /** Only a baked mesh has one. */
  readonly baker: Baker | undefined;
  /** The mesh for the agent that it was baked for. */
  readonly base: TiledMesh;
  readonly wasm: MeshTilesExports;
  /** Increases with every edit. The next geometry, volume or link gets an id above it. */
  revision = 0;
  /** Set on a worker's copy. */
  isCopy = false;
  private readonly meshes: Map<number, TiledMesh> = new Map();
  /** The tiles whose sheets do not know their triangles yet. */
  private readonly withoutScenery: Set<Tile> = new Set();
  private areaCount = 0;
  /** How many tiles have generated links. */
  private linkedTileCount = 0;
  private knownFrame: WorldFrame | undefined;

  constructor(
    readonly arena: Arena,
    private readonly lifetime: Lifetime,
    readonly scale: MeshScale,
    settings: BakeSettings | undefined,
  ) {
    this.wasm = arena.exportsOf(meshTilesModule);
    this.baker = settings && new Baker(arena, lifetime, settings);
    this.cheapAreas = new CheapAreas(arena.exportsOf(meshesModule), lifetime, 4 * scale.unit);
    this.base = new TiledMesh(this, lifetime, 0);
    this.meshes.set(0, this.base);
    lifetime.own(this.wasm, (wasm) => {
      for (const { sheets } of this.tiles.values()) wasm.disposeSheets(sheets);
      for (const { pointer } of this.volumes.values()) wasm.disposeVolume(pointer);
    });
  }

  get hasCosts(): boolean {
    return this.areaCount > 0;
  }

  get hasLinks(): boolean {
    return this.links.size + this.linkedTileCount > 0;
  }

  get leapTiles(): number {
    return this.baker && this.linkedTileCount ? Math.ceil(borderOf(this.baker.settings) / TILE_CELLS) : 0;
  }

  /** It depends only on the present tiles, since searches use its size. */
  get frame(): WorldFrame {
    if (this.knownFrame) return this.knownFrame;
    const [{ x: firstX, y: firstY } = { x: 0, y: 0 }] = this.tiles.values();
    let [left, bottom, right, top] = [firstX, firstY, firstX + 1, firstY + 1];
    for (const { x, y } of this.tiles.values()) {
      left = Math.min(left, x);
      bottom = Math.min(bottom, y);
      right = Math.max(right, x + 1);
      top = Math.max(top, y + 1);
    }
    const side = this.scale.unit * TILE_UNITS;
    this.knownFrame = {
      x: (side * (left + right)) / 2,
      y: (side * (bottom + top)) / 2,
      extent: side * powerOfTwoAbove(Math.max(right - left, top - bottom)),
      tolerance: 2 ** -44 * side * powerOfTwoAbove(4 * Math.max(-left, right, -bottom, top)),
    };
    return this.knownFrame;
  }

  /** Returns the mesh for an agent that keeps `margin` farther from walls. All its users share it. It stays valid while `user` lasts. */
  meshFor(margin: number, user: Lifetime): TiledMesh {
    if (!margin) return this.base;
    const mesh = this.meshes.get(margin) ?? new TiledMesh(this, this.lifetime.child('map'), margin, this.base);
    this.meshes.set(margin, mesh);
    mesh.users++;
    return user.own(mesh, () => {
      if (--mesh.users) return;
      this.meshes.delete(margin);
      mesh.lifetime.end();
    });
  }

  /** Takes over the sheets of these tiles, which replace any at the same places. It empties the list. */
  adoptTiles(tiles: Tile[]): void {
    for (const tile of tiles.splice(0)) {
      const key = tileKey(tile.x, tile.y);
      const old = this.tiles.get(key);
      const kept = this.arena.core.listLength(tile.sheets) ? tile : undefined;
      if (old || kept) for (const mesh of this.meshes.values()) mesh.replaceTile(tile.x, tile.y, kept);
      if (old) this.wasm.disposeSheets(old.sheets);
      if (old) this.withoutScenery.delete(old);
      if (kept && this.baker) this.withoutScenery.add(kept);
      if (kept) this.tiles.set(key, kept);
      else this.wasm.disposeSheets(tile.sheets);
      if (!kept) this.tiles.delete(key);
      if (!old !== !kept) this.knownFrame = undefined;
      this.linkedTileCount += Math.sign(kept?.links.length ?? 0) - Math.sign(old?.links.length ?? 0);
    }
  }

  linkScenery(): void {
    try {
      for (const tile of this.withoutScenery) this.baker?.linkScenery(tile);
    } catch (error) {
      // Only a save that has been altered holds geometry that is too large. Queries can do without it.
      if (!(error instanceof WayfastError) || error.message.startsWith('Out of WebAssembly memory')) throw error;
    }
    this.withoutScenery.clear();
  }

  /** Returns an empty list of tiles. Whatever is still in it when `owner` ends is freed. */
  draftTiles(owner: Lifetime): Tile[] {
    return owner.own<Tile[]>([], (tiles) => {
      for (const { sheets } of tiles) this.wasm.disposeSheets(sheets);
    });
  }

  /** If this throws, the mesh keeps its contents. */
  addGeometry(triangles: Triangles, id: number = this.revision + 1): number {
    const baker = this.baker as Baker;
    if (this.blockListeners.size) this.announceBlock(boxFromAbove(triangles, this.scale.up));
    const sources = baker.add(id, triangles);
    try {
      this.rebake(sources);
    } catch (error) {
      baker.remove(id);
      throw error;
    }
    reportEdit(this, 'addGeometry', triangles, id);
    return id;
  }

  removeGeometry(id: number): void {
    const baker = this.baker as Baker;
    this.rebake(baker.sourcesOf(id), id);
    baker.remove(id);
    reportEdit(this, 'removeGeometry', id);
  }

  addVolume(prism: Prism, id: number = this.revision + 1): number {
    const { tiles, low, high, doubles, pointCount } = footprintOf(prism, this.scale);
    if (!prism.cost) this.announceBlock(boxOf([prism.points]));
    const pointer = this.wasm.createVolume(pointCount);
    this.arena.doubles.set(doubles, pointer >>> 3);
    const volume = { tiles, low, high, prism, pointer };
    this.volumes.set(id, volume);
    this.revision++;
    if (prism.cost) this.areaCount++;
    if (prism.cost && prism.cost < 1) this.cheapAreas.set(id, [prism.points]);
    for (const mesh of this.meshes.values()) mesh.followVolume(volume);
    reportEdit(this, 'addVolume', prism, id);
    return id;
  }

  removeVolume(id: number): void {
    const volume = this.volumes.get(id);
    if (!volume) return;
    this.volumes.delete(id);
    this.revision++;
    if (volume.prism.cost) this.areaCount--;
    this.cheapAreas.set(id);
    for (const mesh of this.meshes.values()) mesh.followVolume(volume);
    this.wasm.disposeVolume(volume.pointer);
    reportEdit(this, 'removeVolume', id);
  }

  /** Without a link, it removes the one with this id. */
  setLink(link: Link3 | undefined, id: number = this.revision + 1): number {
    if (link) this.links.set(id, link);
    else this.links.delete(id);
    this.revision++;
    for (const mesh of this.meshes.values()) mesh.followLink(id);
    reportEdit(this, 'setLink', link, id);
    return id;
  }

  private announceBlock({ left, bottom, right, top }: Box): void {
    for (const listen of this.blockListeners) listen(left, bottom, right, top);
  }

  private rebake(sources: readonly TileSource[], omitted?: number): void {
    const work = this.lifetime.child('task');
    try {
      const tiles = this.draftTiles(work);
      (this.baker as Baker).rebake(sources, tiles, omitted);
      this.revision++;
      this.adoptTiles(tiles);
    } finally {
      work.end();
    }
  }
}
