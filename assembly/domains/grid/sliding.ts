// Slides a grid over a larger world, for `moveOrigin`. The cell that was `dx` columns and `dy` rows further on takes each cell's
// place. Neither may be larger than a floor, and the map must not wrap.
import { List } from '../../core/list';
import { none } from '../../core/memory';
import { Area } from '../edit-journal';
import { Grid } from './grid';
import { GridLayer } from './grid-layer';

/** Moves the terrain, and gives the new cells the terrain `id`. It removes all overrides, and forgets the journal's edits. */
export function slideGrid(grid: Grid, dx: i32, dy: i32, id: u32): void {
  const terrain = grid.terrain;
  const band = grid.wholeArea;
  // As many cells leave the map as arrive. So filling the leaving cells with the new terrain corrects the count of each terrain.
  for (let index = 0; index < 4 * grid.floors; index++)
    if (setBand(grid, band, index, -dx, -dy, 0)) grid.fill(band.left, band.top, band.right, band.bottom, id, 0);
  slideRows(grid, terrain.data, terrain.shift, dx, dy);
  for (let index = 0; index < 4 * grid.floors; index++) {
    setBand(grid, band, index, dx, dy, 0);
    for (let row = band.top; row <= band.bottom; row++)
      for (let column = band.left; column <= band.right; column++) terrain.set(grid.cellAt(column, row), id);
  }
  grid.overrides.clear();
  grid.journal.skipAhead();
}

/** Call this once the grid has slid and has got its overrides back. Only the edges of each floor are computed again. */
export function slideLayer(layer: GridLayer, dx: i32, dy: i32): void {
  const grid = layer.grid;
  const moves = layer.moves;
  const band = grid.wholeArea;
  slideRows(grid, moves.maskData, 0, dx, dy);
  moves.slideOpenCells(dy * <i32>grid.stride + dx);
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0; index < 4 * grid.floors; index++) {
      setBand(grid, band, index, dx, dy, 1);
      if (pass) moves.findMoves(layer.areaAround(band, 1), none<List<u32>>());
      else moves.findOpen(layer.areaAround(band, 0), layer.costs, none<List<u32>>());
    }
  }
  layer.forgetComponents();
}

/**
 * Sets `band` to the new cells along one edge of one floor, and `margin` more lines. There are four edges for each floor.
 * Returns false if the band is empty.
 */
function setBand(grid: Grid, band: Area, index: i32, dx: i32, dy: i32, margin: i32): bool {
  const above = (index >> 2) * (grid.floorHeight + 1);
  const edge = index & 3;
  const lines = max(edge & 1 ? (edge & 2 ? dy : dx) : edge & 2 ? -dy : -dx, 0) + margin;
  band.set(1, above + 1, grid.width, above + grid.floorHeight);
  if (edge === 0) band.right = min(lines, band.right);
  else if (edge === 1) band.left = max(band.right - lines + 1, 1);
  else if (edge === 2) band.bottom = min(above + lines, band.bottom);
  else band.top = max(band.bottom - lines + 1, band.top);
  return lines > 0;
}

/** Moves the cells that stay, in an array with `1 << shift` bytes for each cell. */
function slideRows(grid: Grid, data: usize, shift: u32, dx: i32, dy: i32): void {
  const rows = grid.floorHeight - abs(dy);
  for (let floor = 0; floor < grid.floors; floor++) {
    for (let index = 0; index < rows; index++) {
      const row = floor * (grid.floorHeight + 1) + (dy < 0 ? grid.floorHeight - index : index + 1);
      const cell = grid.cellAt(1 + max(-dx, 0), row);
      const source = cell + dy * grid.stride + dx;
      memory.copy(data + (cell << shift), data + (source << shift), (grid.width - abs(dx)) << shift);
    }
  }
}
