// The errors for a map in which no rule has found a wall. Such a map would otherwise silently be walkable everywhere.

import { describe, invalid, WayfastError } from '../../errors.js';
import type { TiledObject } from './objects.js';
import type { PlacedTile } from './stacks.js';
import type { Layer, TiledFile } from './tiled-file.js';
import { truePropertiesIn } from './traits.js';
import { hintsAtWalls } from './wall-rules.js';

const NAMES_SHOWN = 12;

function listOf(kind: string, names: readonly string[]): string[] {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, NAMES_SHOWN).map((name) => describe(name));
  return shown.length ? [`${kind}: ${shown.join(', ')}${distinct.length > NAMES_SHOWN ? ' and others' : ''}`] : [];
}

/** The names in the file that could mark its walls, by their kind. */
function findCandidates(
  file: TiledFile,
  placed: readonly PlacedTile[],
  objects: readonly TiledObject[],
): Record<string, string[]> {
  const shapes = objects.filter(
    (object) => object.traits.wall === undefined && object.traits.cost === undefined && object.isArea(),
  );
  const unmarked = placed.filter(({ tile, layer }) => (tile.traits.wall ?? layer.traits.wall) === undefined);
  const tiles = [...new Set(unmarked.map(({ tile }) => tile))];
  const layers = [...new Set(unmarked.map(({ layer }) => layer))];
  const nameOf = (layer: Layer): string => layer.names.at(-1) as string;
  const layerProperties = [...new Set(layers.flatMap(({ properties }) => properties))];
  const properties = tiles.flatMap(({ properties, className }) => [
    properties,
    file.traitReader.classes.get(className) ?? {},
  ]);
  return {
    'Object layers with shapes': shapes.map(({ layer }) => nameOf(layer)),
    'Classes of those shapes': shapes.map(({ className }) => className).filter(Boolean),
    'True properties of tiles': [...new Set(properties)].flatMap(truePropertiesIn),
    'True properties of tile layers': layerProperties
      .flatMap(truePropertiesIn)
      .filter((name) => /coll|solid|block/i.test(name)),
    'Classes of tiles': tiles.map(({ className }) => className).filter(hintsAtWalls),
    'Tile layers': layers.map(nameOf).filter(hintsAtWalls),
  };
}

/** Throws if the file has something that could be its walls, or if it has none of the names in the option `walls`. */
export function checkMissingWalls(
  file: TiledFile,
  walls: readonly string[] | undefined,
  placed: readonly PlacedTile[],
  objects: readonly TiledObject[],
): void {
  if (walls === undefined) {
    const candidates = findCandidates(file, placed, objects);
    const possibleWalls = [...new Set(Object.values(candidates).flat())];
    if (!possibleWalls.length) return;
    const found = Object.entries(candidates).flatMap(([kind, names]) => listOf(kind, names));
    const advice = 'Name the walls in the option walls, or pass walls: [] if the map has none';
    const message = `No rule finds a wall, but the map has things that may be walls. ${found.join('. ')}. ${advice}`;
    throw Object.assign(new WayfastError('BAD_FILE', message), { possibleWalls });
  }
  // A level may use none of its tileset's walls. Listing the tiles shows their names to the rules.
  if (walls.length) file.tilesets.listTiles();
  if (!walls.length || file.traitReader.hasMatched) return;
  const layers = listOf(
    'its layers are',
    [...file.tileLayers, ...file.objectLayers].flatMap(({ names }) => names),
  );
  throw invalid(
    'A name in walls',
    `that of a layer, object, class or property of the map (${layers[0] ?? 'it has no layers'})`,
    walls[0],
  );
}
