// The polygons of a 3D mesh for one size of agent. Edits only mark tiles, whose polygons are made again at the next use.

import type { Arena } from '../../runtime/arena.js';
import { BRUSH_REACH, TILE_UNITS } from '../../runtime/generated/constants.js';
import { type MeshQueries3dExports, meshQueries3dModule } from '../../runtime/generated/mesh-queries-3d.js';
import { type MeshTilesExports, meshTilesModule } from '../../runtime/generated/mesh-tiles.js';
import { type MeshesExports, meshesModule } from '../../runtime/generated/meshes.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import { runSteps, type Steps } from '../../runtime/steps.js';
import { type BakeSettings, type MeshScale, widestMarginOf } from './bake-options.js';
import { blocksLeap } from './blocked-leaps.js';
import type { InnerPoint } from './geometry-input.js';
import { createScope, withScope } from './soup.js';
import { DOUBLES_PER_LINK, isInRange, type Tile, type TileRange, tileKey, tilesIn, widenRange } from './tile.js';
import type { PlacedVolume } from './volume.js';

export interface Link3 {
  readonly from: InnerPoint;
  readonly to: InnerPoint;
  readonly cost: number;
  readonly oneWay: boolean;
}

/** A square that contains all tiles. */
export interface WorldFrame {
  readonly x: number;
  readonly y: number;
  readonly extent: number;
  readonly tolerance: number;
}

/** What the polygons are made from. */
export interface TiledSource {
  readonly arena: Arena;
  readonly scale: MeshScale;
  readonly frame: WorldFrame;
  readonly tiles: ReadonlyMap<number, Tile>;
  /** In the order of their ids. */
  readonly volumes: ReadonlyMap<number, PlacedVolume>;
  /** How many tiles away from its own a generated link can end. It is 0 if there are none. */
  readonly leapTiles: number;
  readonly links: ReadonlyMap<number, Link3>;
  /** Only a baked mesh has one. */
  readonly baker: { readonly settings: BakeSettings } | undefined;
  /** Must be called before any point is located. */
  linkScenery(): void;
}

interface MeshTile {
  readonly x: number;
  readonly y: number;
  readonly tile: Tile;
  readonly pointer: Pointer<'MeshTile'>;
  /** The handles of its generated links, once those are in Wasm. */
  handles?: number[] | undefined;
}

/** Everything in Wasm. It is dropped as a whole if memory runs out. */
interface Parts {
  readonly lifetime: Lifetime;
  readonly mesh: Pointer<'Mesh'>;
  readonly tiled: Pointer<'TiledMesh'>;
  readonly cutter: Pointer<'SheetCutter'>;
  readonly locator: Pointer<'GroundLocator'>;
  readonly tiles: Map<number, MeshTile>;
  /** The tiles that need new pieces, and those that lack some polygons. */
  readonly uncut: Set<MeshTile>;
  readonly unwritten: Set<MeshTile>;
  /** The handle of each of the user's links, and the ids of those that have been added or removed since. */
  readonly handles: Map<number, number>;
  readonly changedLinks: Set<number>;
  /** The square of the mesh's quadtree. */
  tree: WorldFrame;
}

/** The sides of a tile, in the order that Wasm numbers them. */
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;

export class TiledMesh {
  /** How many planners depend on it. */
  users = 0;
  private parts: Parts | undefined;
  private isCurrent = false;
  private isWriting = false;
  private triangleCopy: Lifetime<{ mesh: Pointer<'Mesh'>; locator: Pointer<'GroundLocator'> }> | undefined;
  private readonly meshes: MeshesExports;
  private readonly wasm: MeshTilesExports;
  private readonly queries: MeshQueries3dExports;

  /** With a `base`, it is that mesh eroded by `margin`. */
  constructor(
    private readonly source: TiledSource,
    readonly lifetime: Lifetime,
    readonly margin: number,
    private readonly base?: TiledMesh,
  ) {
    this.meshes = source.arena.exportsOf(meshesModule);
    this.wasm = source.arena.exportsOf(meshTilesModule);
    this.queries = source.arena.exportsOf(meshQueries3dModule);
  }

  /** The mesh in Wasm and its locator, which are first brought up to date. */
  get current(): { readonly mesh: Pointer<'Mesh'>; readonly locator: Pointer<'GroundLocator'> } {
    if (!this.isCurrent) runSteps(this.update());
    return this.parts as Parts;
  }

  get isUpToDate(): boolean {
    return this.isCurrent;
  }

  /** A copy that has only triangles, and no links. It is made again after every edit. */
  get triangles(): TiledMesh['current'] {
    const { mesh: polygons } = this.current;
    this.triangleCopy ??= this.lifetime.child<TiledMesh['current']>('map').fill((own) => {
      const copy = this.createMesh(own, createScope(this.source.arena, own));
      withScope(this.source.arena, (work) => this.wasm.triangulateMesh(work, polygons, copy.mesh));
      return copy;
    });
    return this.triangleCopy.contents;
  }

  /** Call it before the sheets of the tile at this place are freed. `tile` takes their place. */
  replaceTile(x: number, y: number, tile: Tile | undefined): void {
    this.edit((parts) => {
      const old = parts.tiles.get(tileKey(x, y));
      if (old) this.removeTile(parts, old);
      if (tile) this.addTile(parts, tile);
      if (this.base) this.markEroded(parts, { left: x, bottom: y, right: x, top: y });
    });
  }

  /** Call it after a volume has been added, and before one that has been removed is freed. */
  followVolume({ tiles, pointer }: PlacedVolume): void {
    this.edit((parts) => {
      if (this.base) this.markEroded(parts, tiles);
      else
        for (const tile of tilesIn(parts.tiles, tiles))
          if (this.wasm.markTouchedPieces(tile.pointer, pointer)) parts.uncut.add(tile);
      if (!this.source.leapTiles) return;
      // The volume may be in the way of generated links.
      for (const tile of tilesIn(parts.tiles, widenRange(tiles, this.source.leapTiles))) {
        if (!tile.tile.links.length) continue;
        this.removeGeneratedLinks(parts, tile);
        parts.unwritten.add(tile);
      }
    });
  }

  followLink(id: number): void {
    this.edit(({ handles, changedLinks }) => {
      if (handles.has(id) || this.source.links.has(id)) changedLinks.add(id);
      else changedLinks.delete(id);
    });
  }

  /** Several callers may take turns at this. After an edit, each must start again. */
  *update(): Steps {
    yield* this.updatePolygons();
    if (this.isCurrent) return;
    try {
      this.source.linkScenery();
      this.updateLinks(this.parts as Parts);
      this.isCurrent = true;
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  /** The first part of `update`. It leaves out what only the locator needs. */
  *updatePolygons(): Steps {
    if (this.isCurrent) return;
    if (this.base) yield* this.base.update();
    try {
      this.parts ??= this.createParts();
      const { parts, wasm } = this;
      this.fitFrame(parts);
      for (const tile of parts.uncut) {
        this.cut(parts, tile);
        parts.uncut.delete(tile);
        this.touch(parts, tile);
        yield;
      }
      this.isWriting = !this.isCurrent;
      for (const tile of parts.unwritten) {
        wasm.writeMeshTile(parts.tiled, tile.pointer);
        if (parts.unwritten.size > 64) yield;
      }
      for (const tile of parts.unwritten) {
        wasm.finishMeshTile(parts.tiled, tile.pointer);
        tile.handles ??= this.addGeneratedLinks(parts.mesh, tile.tile);
        if (parts.unwritten.size > 64) yield;
      }
      if (parts !== this.parts) return yield* this.updatePolygons();
      parts.unwritten.clear();
      this.isWriting = false;
    } catch (error) {
      this.discard();
      throw error;
    }
  }

  private edit(change: (parts: Parts) => void): void {
    this.isCurrent = false;
    this.triangleCopy?.end();
    this.triangleCopy = undefined;
    try {
      // Polygons that are only half written cannot be edited.
      if (this.isWriting) this.discard();
      if (this.parts) change(this.parts);
    } catch {
      // Memory ran out. The next use makes all polygons again.
      this.discard();
    }
  }

  private discard(): void {
    // An update that is under way in slices then has nothing left to do.
    this.parts?.uncut.clear();
    this.parts?.unwritten.clear();
    this.parts?.lifetime.end();
    this.isWriting = false;
    this.parts = undefined;
  }

  private createMesh(lifetime: Lifetime, scope: Pointer<'AllocationScope'>): TiledMesh['current'] {
    const { frame, scale, baker } = this.source;
    const mesh = lifetime.own(this.meshes.createMesh(), this.meshes.disposeMesh);
    this.meshes.initMesh(mesh, frame.x, frame.y, frame.extent, frame.tolerance);
    return {
      mesh,
      locator: this.queries.createGroundLocator(
        scope,
        mesh,
        scale.reach,
        baker ? widestMarginOf(baker.settings) : scale.reach,
        BRUSH_REACH * this.margin,
        scale.agentHeight,
        scale.groundError + scale.pathError,
      ),
    };
  }

  private createParts(): Parts {
    const { source, wasm } = this;
    return this.lifetime.child<Parts>('map').fill((lifetime) => {
      const scope = createScope(source.arena, lifetime);
      const { mesh, locator } = this.createMesh(lifetime, scope);
      const parts: Parts = {
        lifetime,
        mesh,
        locator,
        tiled: wasm.createTiledMesh(scope, mesh, source.scale.joinHeight, !source.baker),
        cutter: wasm.createSheetCutter(scope),
        tiles: new Map(),
        uncut: new Set(),
        unwritten: new Set(),
        handles: new Map(),
        changedLinks: new Set(source.links.keys()),
        tree: source.frame,
      };
      lifetime.own(parts.tiles, (tiles) => {
        for (const { pointer } of tiles.values()) wasm.disposeMeshTile(pointer);
      });
      for (const tile of source.tiles.values()) this.addTile(parts, tile);
      return parts;
    }).contents;
  }

  private fitFrame(parts: Parts): void {
    const { frame } = this.source;
    const { mesh, tree } = parts;
    this.wasm.resizeMesh(mesh, frame.extent, frame.tolerance);
    if (2 * Math.max(Math.abs(frame.x - tree.x), Math.abs(frame.y - tree.y)) + frame.extent <= tree.extent) return;
    parts.tree = { ...frame, extent: 4 * frame.extent };
    this.wasm.replaceMeshTree(mesh, frame.x, frame.y, parts.tree.extent / 2);
  }

  private addTile(parts: Parts, tile: Tile): void {
    const { x, y } = tile;
    const added = { x, y, tile, pointer: this.wasm.createMeshTile() };
    parts.tiles.set(tileKey(x, y), added);
    parts.uncut.add(added);
    SIDES.forEach(([dx, dy], side) => {
      const other = parts.tiles.get(tileKey(x + dx, y + dy));
      if (other) this.wasm.joinMeshTiles(added.pointer, side, other.pointer);
    });
  }

  private removeTile(parts: Parts, tile: MeshTile): void {
    this.wasm.clearMeshTile(parts.tiled, tile.pointer);
    this.removeGeneratedLinks(parts, tile);
    this.touch(parts, tile);
    parts.tiles.delete(tileKey(tile.x, tile.y));
    parts.uncut.delete(tile);
    parts.unwritten.delete(tile);
    this.wasm.disposeMeshTile(tile.pointer);
  }

  /** Records that the polygons along a tile's seams have been removed, on both sides. */
  private touch({ tiles, unwritten }: Parts, tile: MeshTile): void {
    unwritten.add(tile);
    for (const [dx, dy] of SIDES) {
      const other = tiles.get(tileKey(tile.x + dx, tile.y + dy));
      if (other) unwritten.add(other);
    }
  }

  /** An eroded mesh also changes wherever a wall is within its margin. */
  private markEroded(parts: Parts, range: TileRange): void {
    const reach = Math.floor((BRUSH_REACH * this.margin) / (this.source.scale.unit * TILE_UNITS)) + 1;
    for (const tile of tilesIn(parts.tiles, widenRange(range, reach))) parts.uncut.add(tile);
  }

  private cut({ tiled, cutter }: Parts, tile: MeshTile): void {
    const { wasm, base } = this;
    const { x, y, pointer } = tile;
    if (base) {
      const original = (base.current as Parts).tiles.get(tileKey(x, y)) as MeshTile;
      wasm.erodeTile(tiled, cutter, pointer, original.pointer, this.margin);
      return;
    }
    for (const { tiles, pointer: volume } of this.source.volumes.values())
      if (isInRange(tile, tiles)) wasm.addVolumeToCut(cutter, volume);
    wasm.cutTile(tiled, cutter, pointer, tile.tile.sheets);
  }

  private removeGeneratedLinks({ mesh }: Parts, tile: MeshTile): void {
    for (const handle of tile.handles ?? []) this.meshes.removeLink(mesh, handle);
    tile.handles = undefined;
  }

  /** Leaves out those that an obstacle is in the way of. */
  private addGeneratedLinks(mesh: Pointer<'Mesh'>, tile: Tile): number[] {
    const { links } = tile;
    const { volumes, scale, leapTiles } = this.source;
    const handles: number[] = [];
    if (!links.length) return handles;
    const near = [...volumes.values()].filter(({ tiles }) => isInRange(tile, widenRange(tiles, leapTiles)));
    for (let at = 0; at < links.length; at += DOUBLES_PER_LINK) {
      const [id, x, y, z, toX, toY, toZ] = links.subarray(at, at + DOUBLES_PER_LINK);
      if (near.some((volume) => blocksLeap(volume, { x, y, z }, { x: toX, y: toY, z: toZ }, scale.agentRadius)))
        continue;
      const cost = Math.sqrt((toX - x) * (toX - x) + (toY - y) * (toY - y) + (toZ - z) * (toZ - z));
      handles.push(this.meshes.addLink(mesh, id, x, y, z, toX, toY, toZ, cost, true));
    }
    return handles;
  }

  private updateLinks({ mesh, locator, handles, changedLinks }: Parts): void {
    for (const id of changedLinks) {
      const [handle, link] = [handles.get(id), this.source.links.get(id)];
      if (handle !== undefined) this.meshes.removeLink(mesh, handle);
      handles.delete(id);
      if (!link) continue;
      const { from, to, cost, oneWay } = link;
      handles.set(id, this.meshes.addLink(mesh, id, from.x, from.y, from.z, to.x, to.y, to.z, cost, oneWay));
    }
    changedLinks.clear();
    this.queries.placeGroundLinks(locator);
  }
}
