// Makes the sheets of a 3D mesh: by baking triangle soup, or from a navigation mesh that was made elsewhere.
import { BakeSettings } from '../bake/settings';
import { Shells } from '../bake/shells';
import { TileBaker } from '../bake/tile-baker';
import { TileImporter } from '../bake/tile-importer';
import { fillJunctions, weldVertices } from '../bake/welding';
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Sheet } from '../domains/navmesh3d/sheet';
import { Soup } from '../domains/navmesh3d/soup';

export function createSoup(scope: AllocationScope, coordinateCount: u32, indexCount: u32): Soup {
  const soup = Soup.create(scope, coordinateCount, indexCount);
  soup.shells = changetype<usize>(Shells.create(scope, soup));
  return soup;
}

export function positionsOfSoup(soup: Soup): List<f64> {
  return soup.positions;
}

export function indicesOfSoup(soup: Soup): List<u32> {
  return soup.indices;
}

export function tilesOfSoup(soup: Soup): List<i32> {
  return soup.tiles;
}

export function standSoupOnZ(soup: Soup): void {
  soup.standOnZ();
}

export function binSoup(soup: Soup, work: AllocationScope, tileSide: f64, margin: f64, maxTiles: u32): bool {
  return soup.bin(work, tileSide, margin, maxTiles);
}

/** Returns false if too many edges lie on top of each other. */
export function weldSoup(soup: Soup, work: AllocationScope, tolerance: f64): bool {
  weldVertices(work, soup, tolerance);
  return fillJunctions(work, soup, tolerance);
}

export function createBakeSettings(scope: AllocationScope): BakeSettings {
  return scope.make<BakeSettings>();
}

export function createTileBaker(scope: AllocationScope, settings: BakeSettings): TileBaker {
  return TileBaker.create(scope, settings);
}

export function beginTileBake(baker: TileBaker, tileX: i32, tileY: i32): void {
  baker.begin(tileX, tileY);
}

/** Rasterises at most `count` of a tile's triangles, from the `first` on. Returns how many there were. */
export function rasterise(baker: TileBaker, soup: Soup, tile: u32, first: u32, count: u32): u32 {
  return baker.addSoup(soup, tile, first, count);
}

/** Returns false if it has paused, and must be called again. */
export function finishTileBake(baker: TileBaker, sheets: List<Sheet>): bool {
  return baker.finish(sheets);
}

/** See `LinkFinder.links`. */
export function generatedLinksOf(baker: TileBaker): List<f64> {
  return baker.linkFinder.links;
}

export function createTileImporter(scope: AllocationScope, unit: f64, joinHeight: f64, mergeHeight: f64): TileImporter {
  return TileImporter.create(scope, unit, joinHeight, mergeHeight);
}

export function importTile(importer: TileImporter, soup: Soup, tile: u32, sheets: List<Sheet>): bool {
  return importer.convert(soup, tile, sheets);
}
