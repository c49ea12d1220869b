// Opens the files that the user drops on the page.

import type { NavMesh, Point } from 'wayfast';
import {
  detectFormat,
  type NamedGraph,
  readGraph,
  readGrid,
  readLdtk,
  readMesh,
  readScenarios,
  readTiled,
  readTiledMesh,
  type TiledMap,
} from 'wayfast/formats';
import { formatOfName } from '../bindings/formats/extensions.js';
import { baseNameOf, FileStore, type GivenFile } from './file-store.js';
import type { Shape } from './lattice.js';
import { type Level, MAX_CELLS, MAX_TERRAINS, TERRAINS, WALL } from './levels.js';
import type { WallChoice } from './wall-chooser.js';

/** Tilesets, templates, projects and coordinates, which are useful only together with a map. */
const SUPPORTING = /\.(tsx|tsj|tx|tj|co|tiled-project)$/i;
const PROJECT = /\.tiled-project$/i;
/** A Tiled map does not name its project, so it wants any. */
const ANY_PROJECT = '*.tiled-project';
const NAMES_SHOWN = 12;
const CHOOSE_LAYERS = 'Choose the walls under "Wall layers".';

export interface Loaded {
  mesh?: () => NavMesh;
  graph?: NamedGraph;
}

export interface Opened extends Loaded {
  readonly cells?: { readonly level: Level; readonly shape: Shape };
  readonly trip?: { readonly from: Point; readonly to: Point };
  readonly remark?: string;
  /** Present for a Tiled map whose walls the user has to name. */
  readonly wallChoice?: WallChoice;
}

export const isScenario = ({ name }: GivenFile): boolean => /\.scen$/i.test(name);

function shapeOf({ kind, map: { origin }, toWorld }: TiledMap): Shape {
  const [first, right, below] = [origin, { ...origin, x: origin.x + 1 }, { ...origin, y: origin.y + 1 }].map(toWorld);
  if (kind === 'grid') return below.x < first.x && right.y > first.y ? 'diamonds' : 'squares';
  return first.y === right.y ? `${below.x > first.x ? 'odd' : 'even'}-r` : `${right.y > first.y ? 'odd' : 'even'}-q`;
}

/**
 * Converts a map to a level. A terrain's cost is measured as that of a step into it. Once there are MAX_TERRAINS, a new
 * terrain takes the nearest existing cost.
 */
function levelFrom({ map }: Pick<TiledMap, 'map'>): Level {
  const { width, height, origin } = map;
  if (width * height > MAX_CELLS)
    throw new Error(`the playground shows up to ${MAX_CELLS} cells, but this has ${width * height}`);
  const costs: number[] = TERRAINS.map(({ cost }) => cost);
  const known = new Map<unknown, number>();
  const cells = new Uint8Array(width * height).map((_, index) => {
    const cell = { x: origin.x + (index % width), y: origin.y + Math.floor(index / width) };
    if (!map.isWalkable(cell)) return WALL;
    const terrain = map.get(cell);
    if (!known.has(terrain)) {
      const beside = [-1, 1]
        .flatMap((step) => [
          { ...cell, x: cell.x + step },
          { ...cell, y: cell.y + step },
        ])
        .find((other) => map.isWalkable(other) && map.findPath(other, cell).points.length === 2);
      if (!beside) return costs.indexOf(1);
      const { cost } = map.findPath(beside, cell);
      if (!costs.includes(cost) && costs.length < MAX_TERRAINS) costs.push(cost);
      known.set(
        terrain,
        costs.reduce((best, own, at) => (Math.abs(own - cost) < Math.abs(costs[best] - cost) ? at : best), 1),
      );
    }
    return known.get(terrain) as number;
  });
  map.dispose();
  return { width, height, cells, costs };
}

/** How likely a file is to be the map, among files that are dropped together. 0 is for those that cannot be. */
function rankOf(file: GivenFile): number {
  const { name, bytes } = file;
  if (SUPPORTING.test(name) || isScenario(file)) return 0;
  if (/\.json$/i.test(name)) return /"(layers|levels)"|^\W*\[/.test(new TextDecoder().decode(bytes)) ? 3 : 1;
  if (/\.(png|ldtkl)$/i.test(name)) return 2;
  return /\.(tmx|tmj|ldtk)$/i.test(name) ? 5 : 4;
}

function withName<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${name}: ${(cause as Error).message}`, { cause });
  }
}

interface MapFile extends GivenFile {
  /** The names of the files that it refers to, without their folders. */
  readonly wanted: Set<string>;
  walls: readonly string[] | undefined;
}

/** Remembers every dropped file, so that a missing tileset can be dropped after its map. */
export class Folder {
  private readonly files: FileStore = new FileStore();
  /** The map that was last dropped, which may have failed to open, and the one that last opened. */
  private lastTried: MapFile | undefined;
  private lastOpened: MapFile | undefined;

  open(given: readonly GivenFile[], walls?: readonly string[]): Opened {
    for (const file of given) this.files.add(file);
    const scenario = given.find(isScenario);
    const rows = scenario && withName(scenario.name, () => readScenarios(scenario.bytes));
    const map = this.mapFor(given, walls);
    this.lastTried = map;
    const opened = withName(map.name, () => this.read(map, given));
    this.lastOpened = map;
    return rows?.length
      ? { ...opened, trip: rows.reduce((longest, row) => (row.cost > longest.cost ? row : longest)) }
      : opened;
  }

  /** Opens the latest map again, with these layers as its walls. */
  chooseWalls(walls: readonly string[]): Opened {
    const map = this.lastOpened as MapFile;
    map.walls = walls;
    return withName(map.name, () => this.read(map, []));
  }

  /** The map among the files, or else the earlier map that they belong to. */
  private mapFor(given: readonly GivenFile[], walls: readonly string[] | undefined): MapFile {
    const best = given.reduce((top, file) => (rankOf(file) > rankOf(top) ? file : top));
    // A folder of tilesets also holds their images, which are not meant as maps.
    const clues = rankOf(best) > 2 ? [best] : given;
    const owner = [this.lastTried, this.lastOpened].find((map) =>
      clues.some(({ name }) => map?.wanted.has(PROJECT.test(name) ? ANY_PROJECT : baseNameOf(name))),
    );
    if (owner) return owner;
    if (rankOf(best)) return { ...best, wanted: new Set(), walls };
    if (this.lastOpened && given.some(isScenario)) return this.lastOpened;
    throw new Error(`${best.name}: this is not a map. Drop it together with its map.`);
  }

  /** A map in which no wall is found opens without any, and with a choice of its layers. */
  private readTiled({ name, bytes, walls, wanted }: MapFile): Opened {
    wanted.add(ANY_PROJECT);
    const common = { resolve: this.files.resolverFor(name, wanted), project: this.files.findLatest(PROJECT) };
    const readWith = (names: readonly string[] | undefined): Opened => {
      const options = { ...common, walls: names };
      const tiled = readTiled(bytes, options);
      const { layers } = tiled;
      const cells = { shape: shapeOf(tiled), level: levelFrom(tiled) };
      const opened = { cells, mesh: () => readTiledMesh(bytes, options) };
      const offersChoice = names ? names.every((wall) => layers.includes(wall)) : !cells.level.cells.includes(WALL);
      if (!offersChoice || !layers.length) return opened;
      const remark = names ? undefined : `No cell of this map is a wall. ${CHOOSE_LAYERS}`;
      return { ...opened, remark, wallChoice: { file: baseNameOf(name), layers, chosen: names ?? [] } };
    };
    try {
      return readWith(walls);
    } catch (error) {
      const { possibleWalls } = error as { possibleWalls?: readonly string[] };
      if (!possibleWalls) throw error;
      const found = `No rule finds a wall, but these may be walls: ${possibleWalls.slice(0, NAMES_SHOWN).join(', ')}.`;
      const remark = `${found} ${CHOOSE_LAYERS} For a class or a property, run: wayfast play MAP --walls NAME`;
      return { ...readWith([]), remark };
    }
  }

  /** A .co file that does not fit the graph is forgotten, so that it cannot spoil a later drop. */
  private readGraph({ name, bytes, wanted }: MapFile, given: readonly GivenFile[]): Opened {
    const positionsName = name.replace(/\.\w+$/, '.co');
    const positions = this.files.get(positionsName);
    wanted.add(baseNameOf(positionsName));
    try {
      return { graph: readGraph(bytes, { positions }) };
    } catch (error) {
      if (!positions) throw error;
      // This throws if the fault is in the graph itself.
      const graph = readGraph(bytes);
      this.files.delete(positionsName);
      if (!given.some((file) => file.name === positionsName))
        return { graph, remark: `${positionsName} does not fit this graph, and is left out.` };
      graph.map.dispose();
      throw error;
    }
  }

  private read(map: MapFile, given: readonly GivenFile[]): Opened {
    const { name, bytes } = map;
    const format = formatOfName(name, bytes) ?? detectFormat(bytes);
    if (format === 'obj' || format === 'gltf')
      throw new Error('This is a 3D level. Open the 3D tab, and drop it there');
    if (format === 'mesh') {
      readMesh(bytes).dispose();
      return { mesh: () => readMesh(bytes) };
    }
    if (format === 'graph') return this.readGraph(map, given);
    if (format === 'grid') return { cells: { level: levelFrom({ map: readGrid(bytes) }), shape: 'squares' } };
    if (format === 'tiled') return this.readTiled(map);
    const [first, ...rest] = readLdtk(bytes, { resolve: this.files.resolverFor(name, map.wanted) });
    const remark = rest.length
      ? `This is layer ${first.layer} of level ${first.level}, the first of ${rest.length + 1}.`
      : undefined;
    return { cells: { level: levelFrom(first), shape: 'squares' }, remark };
  }
}
