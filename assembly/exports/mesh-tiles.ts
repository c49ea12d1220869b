// The tiles of a 3D mesh: their sheets, and the polygons that those become.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { create, destroy, exists } from '../core/memory';
import { Mesh } from '../domains/navmesh/mesh';
import { Poly } from '../domains/navmesh/poly';
import { MeshTile } from '../domains/navmesh3d/mesh-tile';
import { Sheet } from '../domains/navmesh3d/sheet';
import { SheetCutter } from '../domains/navmesh3d/sheet-cutter';
import { Soup } from '../domains/navmesh3d/soup';
import { listSurface } from '../domains/navmesh3d/surface-geometry';
import { TiledMesh } from '../domains/navmesh3d/tiled-mesh';
import { copyAsTriangles } from '../domains/navmesh3d/triangle-copy';
import { Volume } from '../domains/navmesh3d/volume';
import { Vec3 } from '../geometry/vec3';

export { createScope, disposeScope } from '../core/scope-exports';

export function createSheets(): List<Sheet> {
  return create<List<Sheet>>();
}

export function disposeSheets(sheets: List<Sheet>): void {
  if (sheets.length) sheets.at(0).scenery.dispose();
  while (sheets.length) destroy(sheets.pop());
  sheets.dispose();
}

/** Gives all the sheets of a tile one new list of triangles, which is empty. */
export function clearScenery(sheets: List<Sheet>): void {
  const scenery = exists(sheets.at(0).scenery) ? sheets.at(0).scenery : create<List<u32>>();
  scenery.length = 0;
  for (let index: u32 = 0; index < sheets.length; index++) sheets.at(index).scenery = scenery;
}

/** `tile` is the tile's number in the soup. */
export function addScenery(sheets: List<Sheet>, soup: Soup, tile: u32): void {
  const scenery = sheets.at(0).scenery;
  scenery.reserve(scenery.length + 2);
  scenery.push(changetype<u32>(soup));
  scenery.push(tile);
}

/** Returns the address of a sheet's saved part. */
export function savedPartOf(sheets: List<Sheet>, index: u32): usize {
  return changetype<usize>(sheets.at(index)) + offsetof<Sheet>('base');
}

/** Write its saved part next, and then call `finishSheet`. */
export function addEmptySheet(sheets: List<Sheet>, outlineCount: u32, surfaceCount: u32): usize {
  sheets.reserve(sheets.length + 1);
  sheets.push(Sheet.create(outlineCount, surfaceCount));
  return savedPartOf(sheets, sheets.length - 1);
}

export function finishSheet(sheets: List<Sheet>, tileX: i32, tileY: i32, unit: f64): bool {
  return sheets.last.finish(tileX, tileY, unit);
}

export function createVolume(pointCount: u32): Volume {
  return Volume.create(pointCount);
}

export function disposeVolume(volume: Volume): void {
  destroy(volume);
}

export function createTiledMesh(scope: AllocationScope, mesh: Mesh, joinHeight: f64, isReadyMade: bool): TiledMesh {
  return TiledMesh.create(scope, mesh, joinHeight, isReadyMade);
}

export function createSheetCutter(scope: AllocationScope): SheetCutter {
  return SheetCutter.create(scope);
}

/** Sets what depends on the size of the world. */
export function resizeMesh(mesh: Mesh, extent: f64, tolerance: f64): void {
  mesh.extent = extent;
  mesh.tolerance = tolerance;
}

export function replaceMeshTree(mesh: Mesh, x: f64, y: f64, halfSide: f64): void {
  mesh.replaceTree(x, y, halfSide);
}

export function createMeshTile(): MeshTile {
  return create<MeshTile>();
}

export function joinMeshTiles(tile: MeshTile, side: u32, other: MeshTile): void {
  tile.join(side, other);
}

export function clearMeshTile(tiled: TiledMesh, tile: MeshTile): void {
  tiled.clearTile(tile);
}

export function disposeMeshTile(tile: MeshTile): void {
  tile.dispose();
}

/** For the next `cutTile`. Add the oldest first. */
export function addVolumeToCut(cutter: SheetCutter, volume: Volume): void {
  cutter.volumes.push(volume);
}

/** Marks the pieces whose sheets a volume touches as stale. Returns false if there are none. */
export function markTouchedPieces(tile: MeshTile, volume: Volume): bool {
  let isTouched = false;
  for (let number: u32 = 0; number < tile.pieceCount; number++) {
    const piece = tile.pieces.at(number);
    if (!exists(piece) || !volume.touches(piece.sheet)) continue;
    piece.isStale = 1;
    isTouched = true;
  }
  return isTouched;
}

/** Makes new pieces for the sheets that have none, or a stale one. */
export function cutTile(tiled: TiledMesh, cutter: SheetCutter, tile: MeshTile, sheets: List<Sheet>): void {
  tile.setPieceCount(sheets.length);
  for (let number: u32 = 0; number < sheets.length; number++) {
    const sheet = sheets.at(number);
    if (exists(tile.pieces.at(number)) && !tile.pieces.at(number).isStale) continue;
    tiled.clearPiece(tile, number, sheet);
    tile.pieces.set(number, cutter.cut(sheet));
  }
  cutter.volumes.length = 0;
}

/** Makes all the pieces of a tile from those of the base mesh. */
export function erodeTile(tiled: TiledMesh, cutter: SheetCutter, tile: MeshTile, base: MeshTile, margin: f64): void {
  tile.setPieceCount(base.pieceCount);
  for (let number: u32 = 0; number < base.pieceCount; number++) {
    tiled.clearPiece(tile, number, base.pieces.at(number).sheet);
    tile.pieces.set(number, cutter.erode(base.pieces.at(number), margin));
  }
}

export function writeMeshTile(tiled: TiledMesh, tile: MeshTile): void {
  tiled.writeTile(tile);
}

export function finishMeshTile(tiled: TiledMesh, tile: MeshTile): void {
  tiled.finishTile(tile);
}

/** The height of a polygon's ground at a world position. */
export function heightInPoly(poly: Poly, x: f64, y: f64): f64 {
  const sheet = changetype<Sheet>(poly.sheet);
  return sheet.heightOnLattice(sheet.latticeX(x), sheet.latticeY(y));
}

export function triangulateMesh(work: AllocationScope, mesh: Mesh, copy: Mesh): void {
  copyAsTriangles(work, mesh, copy);
}

/** A list for `listMeshSurface`. It may hold words or doubles. */
export function createList(scope: AllocationScope): List<u32> {
  return scope.list<u32>();
}

export function listMeshSurface(work: AllocationScope, mesh: Mesh, positions: List<f64>, indices: List<u32>): void {
  listSurface(mesh, work.records<Vec3>(), positions, indices);
}
