// The ways to make a 3D mesh's ground: by baking, and from a navigation mesh that was made elsewhere.

import { checkOptions } from '../../checks.js';
import { invalid, WayfastError } from '../../errors.js';
import type { Planning } from '../../query/map-view.js';
import { Arena } from '../../runtime/arena.js';
import type { Allowance } from '../../runtime/budget.js';
import { bakerModule } from '../../runtime/generated/baker.js';
import { TILE_UNITS } from '../../runtime/generated/constants.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import { type Steps, spendOnSteps } from '../../runtime/steps.js';
import type { Slices } from '../../runtime/task.js';
import {
  type BakeSettings,
  checkLength,
  checkUp,
  type MeshScale,
  powerOfTwoAbove,
  scaleOfBake,
} from './bake-options.js';
import type { Baker, TileSource } from './baker.js';
import type { Point3 } from './geometry.js';
import { boundsOf, type Triangles } from './geometry-input.js';
import { LevelStore } from './level-store.js';
import { LevelView } from './level-view.js';
import { noGroundError } from './no-ground.js';
import { binSoup, createScope, createSoup, withScope } from './soup.js';
import { MAX_TILE_NUMBER, type Tile } from './tile.js';

export type Level = Lifetime<Planning<Point3, LevelView>>;

/** The options of `NavMesh3D.fromGeometry`. */
export interface GeometryOptions {
  /** Seams and T-junctions up to this wide are welded. Default: a hundred-thousandth of the mesh's size. */
  tolerance?: number;
  /** How far above or below its ground a point may be. Default 1.8. */
  agentHeight?: number;
  /** The axis that points up. Default 'y'. */
  up?: 'y' | 'z';
}

/** About how much Wasm memory a mesh takes for each triangle that it is made from. */
const BYTES_PER_TRIANGLE = 100;
/** A tile of a ready-made mesh has about this many triangles. */
const TRIANGLES_PER_TILE = 128;
/** The share of a bake's time that goes into making the sheets. The rest makes their polygons. */
const BAKING_SHARE = 0.9;

/** `fill` gives the store its contents. If it throws, the mesh is freed. */
export function allocateLevel(
  bytes: number,
  scale: MeshScale,
  settings: BakeSettings | undefined,
  fill: (store: LevelStore, lifetime: Lifetime) => void,
): Level {
  return Arena.allocateMap(bytes, (arena, lifetime) => {
    const view = new LevelView(new LevelStore(arena, lifetime, scale, settings), 0, lifetime);
    fill(view.store, lifetime);
    return { view, solver: view.defaultSolver() };
  });
}

/** A first bake. Its geometry gets the id 0. */
export class Bake<T> implements Slices<T> {
  readonly level: Level;
  private sources: TileSource[] = [];
  private tiles: Tile[] = [];
  private steps: Steps | undefined;
  private work: Lifetime | undefined;
  private isBaked = false;

  /** A geometry that is too large is refused here. `finish` makes the result from the finished level. */
  constructor(
    private readonly triangles: Triangles,
    settings: BakeSettings,
    private readonly finish: (level: Level) => T,
  ) {
    this.level = allocateLevel(
      (BYTES_PER_TRIANGLE * triangles.indices.length) / 3,
      scaleOfBake(settings),
      settings,
      ({ baker }) => {
        this.sources = (baker as Baker).add(0, triangles);
      },
    );
  }

  get progress(): number {
    return BAKING_SHARE * (this.isBaked ? 1 : this.tiles.length / Math.max(this.sources.length, 1));
  }

  run(allowance: Allowance): T | undefined {
    this.steps ??= this.bake();
    return spendOnSteps(allowance, this.steps) && this.finish(this.level);
  }

  rewind(): void {
    this.work?.end();
    this.work = this.steps = undefined;
  }

  private *bake(): Steps {
    const { view } = this.level.contents;
    const { store } = view;
    const baker = store.baker as Baker;
    if (!this.isBaked) {
      this.work = this.level.child('task');
      this.tiles = store.draftTiles(this.work);
      yield* baker.bake(this.sources, this.tiles, this.work);
      store.adoptTiles(this.tiles);
      this.work.end();
      this.isBaked = true;
    }
    // An empty geometry is the start of a world that will be streamed in.
    if (!store.tiles.size && this.triangles.indices.length) throw noGroundError(this.triangles, baker.settings);
    yield* store.base.update();
    view.plainSolver.prepare?.();
  }
}

export function importLevel(triangles: Triangles, options: GeometryOptions | undefined): Level {
  const given = checkOptions('the options', options, ['tolerance', 'agentHeight', 'up']);
  const up = checkUp(given.up);
  const agentHeight = checkLength('agentHeight', given.agentHeight ?? 1.8, false);
  const { low, high } = boundsOf(triangles);
  const [width, depth, rise] = (up === 'y' ? [0, 2, 1] : [0, 1, 2]).map((axis) => high[axis] - low[axis]);
  const noArea = `The geometry has no area as seen from above. On this mesh ${up} is up: the up axis is the likely cause`;
  if (!(Math.min(width, depth) > 1e-9))
    throw new WayfastError('INVALID_ARGUMENT', triangles.indices.length ? noArea : 'The geometry has no triangles');
  const extent = Math.max(width, depth);
  const farthest = Math.max(...high, ...low.map((value) => -value));
  const floatError = triangles.positions instanceof Float32Array ? Math.min(farthest * 2 ** -22, extent / 1024) : 0;
  const tolerance =
    given.tolerance === undefined
      ? Math.max(1e-5 * extent, floatError)
      : checkLength('tolerance', given.tolerance, true);
  if (tolerance > extent / 4) throw invalid('tolerance', 'far smaller than the mesh', tolerance);
  const share = (3 * TRIANGLES_PER_TILE) / triangles.indices.length;
  const tileSide = powerOfTwoAbove(
    Math.max(Math.min(Math.sqrt(width * depth * share), extent / 2), extent / 256, (2 * farthest) / MAX_TILE_NUMBER),
  );
  const unit = tileSide / TILE_UNITS;
  const joinHeight = 2 * tolerance + 32 * unit + rise * 2 ** -21;
  const scale = {
    up,
    unit,
    agentRadius: 0,
    agentHeight,
    reach: tolerance + floatError + 16 * unit,
    joinHeight,
    pathError: joinHeight / 2,
    groundError: agentHeight / 4,
  };
  return allocateLevel(BYTES_PER_TRIANGLE * triangles.indices.length, scale, undefined, (store, lifetime) => {
    const work = lifetime.child('task');
    store.adoptTiles(importTiles(store, work, triangles, Math.max(tolerance, unit)));
    work.end();
    if (!store.tiles.size) throw new WayfastError('INVALID_ARGUMENT', noArea);
    store.base.current;
  });
}

function importTiles(store: LevelStore, work: Lifetime, triangles: Triangles, tolerance: number): Tile[] {
  const { arena, scale } = store;
  const wasm = arena.exportsOf(bakerModule);
  const soup = createSoup(arena, work, triangles, scale.up);
  const isWelded = withScope(arena, (scope) => wasm.weldSoup(soup, scope, tolerance));
  const places = isWelded ? binSoup(arena, soup, scale.unit * TILE_UNITS, 0) : undefined;
  const importer = wasm.createTileImporter(
    createScope(arena, work),
    scale.unit,
    scale.joinHeight,
    scale.agentHeight / 4,
  );
  const tiles = store.draftTiles(work);
  let isTangled = !places;
  for (let at = 0; places && at < places.length && !isTangled; at += 2) {
    const sheets = store.wasm.createSheets();
    tiles.push({ x: places[at], y: places[at + 1], sheets, links: new Float64Array() });
    isTangled = !wasm.importTile(importer, soup, at / 2, sheets);
  }
  const problem = 'Too many of these triangles cut through each other or lie in one place for a navigation mesh';
  if (isTangled)
    throw new WayfastError('LIMIT_EXCEEDED', `${problem}. For the geometry of a level, use NavMesh3D.bake`);
  return tiles;
}
