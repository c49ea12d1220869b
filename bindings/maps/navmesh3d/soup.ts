// Copies a geometry into Wasm, and sorts its triangles into tiles.

import { invalid } from '../../errors.js';
import type { Arena } from '../../runtime/arena.js';
import { bakerModule } from '../../runtime/generated/baker.js';
import { meshTilesModule } from '../../runtime/generated/mesh-tiles.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Pointer } from '../../runtime/module.js';
import { boundsOf, type Triangles } from './geometry-input.js';
import { MAX_TILE_NUMBER, MAX_TILES } from './tile.js';

export function createScope(arena: Arena, lifetime: Lifetime): Pointer<'AllocationScope'> {
  const wasm = arena.exportsOf(meshTilesModule);
  return lifetime.own(wasm.createScope(), wasm.disposeScope);
}

/** Runs `action` with working memory that is freed afterwards. */
export function withScope<T>(arena: Arena, action: (scope: Pointer<'AllocationScope'>) => T): T {
  const wasm = arena.exportsOf(meshTilesModule);
  const scope = wasm.createScope();
  try {
    return action(scope);
  } finally {
    wasm.disposeScope(scope);
  }
}

export function createSoup(
  arena: Arena,
  lifetime: Lifetime,
  { positions, indices }: Triangles,
  up: 'y' | 'z',
): Pointer<'Soup'> {
  const wasm = arena.exportsOf(bakerModule);
  const soup = wasm.createSoup(createScope(arena, lifetime), positions.length, indices.length);
  const address = arena.core.listData(wasm.positionsOfSoup(soup));
  arena.doubles.set(positions, address >>> 3);
  arena.writeWords(arena.core.listData(wasm.indicesOfSoup(soup)), indices);
  if (up === 'y') wasm.standSoupOnZ(soup);
  return soup;
}

/** Throws if a triangle lies beyond the tiles that can be numbered. */
export function checkDistanceFromOrigin(triangles: Triangles, tileSide: number): void {
  const limit = tileSide * MAX_TILE_NUMBER;
  const { positions } = triangles;
  const { length } = positions;
  let at = 0;
  while (at < length && Math.abs(positions[at]) <= limit) at++;
  if (at === length) return;
  const { low, high } = boundsOf(triangles);
  const farthest = Math.max(...high, ...low.map((value) => -value));
  if (farthest > limit)
    throw invalid(
      'The distance of the geometry from the origin',
      `at most ${limit.toPrecision(3)} with this cellSize`,
      farthest,
      'LIMIT_EXCEEDED',
    );
}

/** Returns the column and the row of each tile in turn, or undefined if there would be too many tiles. */
export function binSoup(arena: Arena, soup: Pointer<'Soup'>, tileSide: number, margin: number): Int32Array | undefined {
  const wasm = arena.exportsOf(bakerModule);
  if (!withScope(arena, (work) => wasm.binSoup(soup, work, tileSide, margin, MAX_TILES))) return undefined;
  return new Int32Array(arena.copyList(wasm.tilesOfSoup(soup)).buffer);
}
