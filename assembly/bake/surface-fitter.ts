// Approximates the heights of a sheet's cells by a few triangles, by greedy insertion (Garland and Heckbert, 1995): the worst sample
// of a triangle becomes a vertex, until all samples are close enough. Unlike in the paper, triangles take turns in a plain queue.
//
// The samples lie at the corners of cells. Each is a range of heights, which on a step covers both sides, so stairs become a ramp.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { exists } from '../core/memory';
import { EAST_SIDE, Side } from '../domains/navmesh3d/mesh-tile';
import { addSheet, Sheet } from '../domains/navmesh3d/sheet';
import { F64Pair } from '../geometry/pair';
import { FRAME_VERTICES, Triangulation } from '../geometry/triangulation';
import { GroundCell, GroundCells } from './ground-cells';
import { BakeSettings, TILE_CELLS, UNITS_PER_CELL } from './settings';
import { Run, SheetFinder } from './sheet-finder';

/** The samples reach one cell beyond the tile on each side. */
const SAMPLE_STRIDE: i32 = TILE_CELLS + 3;
const ROUNDING: f64 = 1.0e-11;
const CELLS_PER_UNIT: f64 = 1.0 / <f64>UNITS_PER_CELL;

@unmanaged
@final
export class SurfaceFitter {
  /** The highest point of all cells that were sampled, and minus the lowest. */
  private extremes: v128;
  private tolerance: f64;
  private left: i32;
  private bottom: i32;
  private right: i32;
  private top: i32;
  /**
   * For each corner, the lowest of its cells' highest points, and minus the highest of their lowest points. On a plane both are the
   * corner's own height. They are Infinity where there is no sample.
   */
  private samples: List<v128>;
  private mesh: Triangulation;
  private heights: List<f64>;
  private queue: List<u32>;
  private isQueued: List<u8>;

  static create(scope: AllocationScope, settings: BakeSettings): SurfaceFitter {
    const fitter = scope.make<SurfaceFitter>();
    fitter.tolerance = settings.cellHeight;
    fitter.samples = scope.list<v128>(SAMPLE_STRIDE * SAMPLE_STRIDE);
    fitter.mesh = Triangulation.create(scope);
    fitter.heights = scope.list<f64>();
    fitter.queue = scope.list<u32>();
    fitter.isQueued = scope.list<u8>();
    return fitter;
  }

  /** Appends the finder's current sheet to `sheets`, and returns it. */
  build(finder: SheetFinder, ground: GroundCells, outline: List<i32>, sheets: List<Sheet>): Sheet {
    const mesh = this.mesh;
    this.left = max(finder.left - 1, 0);
    this.bottom = max(finder.bottom - 1, 0);
    this.right = min(finder.right + 1, TILE_CELLS);
    this.top = min(finder.top + 1, TILE_CELLS);
    this.extremes = f64x2.splat(-Infinity);
    this.takeSamples(finder, ground.nowhere);
    this.fit();
    const sheet = addSheet(sheets, outline, mesh.edgeCount);
    sheet.base = this.heights.at(0);
    for (let index: u32 = 0; index < mesh.edgeCount; index++) {
      const edge = sheet.surfaceAt(index);
      const vertex = mesh.origins.at(index);
      edge.x = <f32>mesh.xs.at(vertex);
      edge.y = <f32>mesh.ys.at(vertex);
      edge.z = <f32>(this.heights.at(vertex) - sheet.base);
      edge.twin = mesh.twins.at(index);
    }
    return sheet;
  }

  @inline private static indexOf(x: i32, y: i32): i32 {
    return (y + 1) * SAMPLE_STRIDE + x + 1;
  }

  /** The cells beside the sheet count too, since its outline may bulge into them, and its seams must match. */
  private takeSamples(finder: SheetFinder, nowhere: GroundCell): void {
    for (let y = this.bottom; y <= this.top; y++)
      for (let x = this.left; x <= this.right; x++)
        this.samples.set(SurfaceFitter.indexOf(x, y), f64x2.splat(Infinity));
    for (let index: u32 = 0; index < finder.members.length; index++) {
      const run = finder.runs.at(finder.members.at(index));
      const y = run.y;
      this.addRun(run);
      for (let x = run.left, cell = run.first; x < run.right; x++, cell = cell.neighbour(EAST_SIDE)) {
        if (x > run.left && x < run.right - 1 && exists(finder.cellAt(x, y - 1)) && exists(finder.cellAt(x, y + 1)))
          continue;
        for (let side: u32 = 0; side < 4; side++) {
          const beside = cell.neighbour(side);
          if (beside === nowhere) continue;
          const ahead = (side + 1) & 3;
          this.addCell(beside, x + Side.dx(side), y + Side.dy(side));
          if (beside.neighbour(ahead) !== nowhere)
            this.addCell(
              beside.neighbour(ahead),
              x + Side.dx(side) + Side.dx(ahead),
              y + Side.dy(side) + Side.dy(ahead),
            );
        }
      }
    }
  }

  /** Does the same as `addCell` for each cell, but writes each corner only once. */
  @inline private addRun(run: Run): void {
    let index = SurfaceFitter.indexOf(run.left, run.y);
    let extremes = this.extremes;
    let before = f64x2.splat(Infinity);
    for (let left = run.right - run.left, cell = run.first; left; left--, index++, cell = cell.neighbour(EAST_SIDE)) {
      const range = F64Pair.of(cell.high, -cell.low);
      this.narrow(index, f64x2.pmin(before, range));
      this.narrow(index + SAMPLE_STRIDE, f64x2.pmin(before, range));
      extremes = f64x2.pmax(extremes, range);
      before = range;
    }
    this.narrow(index, before);
    this.narrow(index + SAMPLE_STRIDE, before);
    this.extremes = extremes;
  }

  @inline private addCell(cell: GroundCell, x: i32, y: i32): void {
    const range = f64x2.replace_lane(f64x2.splat(cell.high), 1, -cell.low);
    const index = SurfaceFitter.indexOf(x, y);
    this.extremes = f64x2.pmax(this.extremes, range);
    this.narrow(index, range);
    this.narrow(index + 1, range);
    this.narrow(index + SAMPLE_STRIDE, range);
    this.narrow(index + SAMPLE_STRIDE + 1, range);
  }

  @inline private narrow(index: i32, range: v128): void {
    this.samples.set(index, f64x2.pmin(this.samples.at(index), range));
  }

  /** The middle of a sample's range, or NaN if there is no sample. */
  @inline private heightAt(x: i32, y: i32): f64 {
    const sample = this.samples.at(SurfaceFitter.indexOf(x, y));
    return 0.5 * (f64x2.extract_lane(sample, 0) - f64x2.extract_lane(sample, 1));
  }

  /** The height of a sample near a corner of the box. `dx` and `dy` point inwards. */
  private heightNear(x: i32, y: i32, dx: i32, dy: i32): f64 {
    for (let steps = 0; steps <= 2 * TILE_CELLS; steps++) {
      for (
        let across = max(steps - (this.top - this.bottom), 0);
        across <= min(steps, this.right - this.left);
        across++
      ) {
        const height = this.heightAt(x + dx * across, y + dy * (steps - across));
        if (!Number.isNaN(height)) return height;
      }
    }
    return unreachable();
  }

  private fit(): void {
    const mesh = this.mesh;
    const queue = this.queue;
    mesh.reset(
      this.left * UNITS_PER_CELL,
      this.bottom * UNITS_PER_CELL,
      this.right * UNITS_PER_CELL,
      this.top * UNITS_PER_CELL,
    );
    this.heights.resize(FRAME_VERTICES);
    this.heights.set(0, this.heightNear(this.left, this.bottom, 1, 1));
    this.heights.set(1, this.heightNear(this.right, this.bottom, -1, 1));
    this.heights.set(2, this.heightNear(this.right, this.top, -1, -1));
    this.heights.set(3, this.heightNear(this.left, this.top, 1, -1));
    if (F64Pair.first(this.extremes) + F64Pair.second(this.extremes) <= this.tolerance) return;
    queue.length = this.isQueued.length = 0;
    this.enqueue(0);
    this.enqueue(1);
    for (let next: u32 = 0; next < queue.length; next++) {
      const triangle = queue.at(next);
      const worst = this.worstSampleIn(3 * triangle);
      this.isQueued.set(triangle, 0);
      if (worst < 0) continue;
      const x = (worst % SAMPLE_STRIDE) - 1;
      const y = worst / SAMPLE_STRIDE - 1;
      const height = this.heightAt(x, y);
      this.addVertex(x, y, height, triangle);
      // A vertex one cell inside the box would get long, thin triangles along the border. No sample lies inside those, so a
      // wrong height would go unnoticed. A vertex beside it on the border prevents them.
      if (x === this.left + 1) this.addVertex(this.left, y, height, triangle);
      if (x === this.right - 1) this.addVertex(this.right, y, height, triangle);
      if (y === this.bottom + 1) this.addVertex(x, this.bottom, height, triangle);
      if (y === this.top - 1) this.addVertex(x, this.top, height, triangle);
    }
  }

  /** Does nothing if the corner is a vertex already. `fallback` is its height if it has no sample, and `near` is a triangle near it. */
  private addVertex(x: i32, y: i32, fallback: f64, near: u32): void {
    const mesh = this.mesh;
    const height = this.heightAt(x, y);
    const vertex = mesh.insert(<f64>(x * UNITS_PER_CELL), <f64>(y * UNITS_PER_CELL), 3 * near);
    if (vertex < this.heights.length) return;
    this.heights.push(Number.isNaN(height) ? fallback : height);
    this.samples.set(SurfaceFitter.indexOf(x, y), f64x2.splat(Infinity));
    const first = mesh.leaving.at(vertex);
    this.enqueue(near);
    this.enqueue(first / 3);
    for (let edge = mesh.rotate(first); edge !== first; edge = mesh.rotate(edge)) this.enqueue(edge / 3);
  }

  private enqueue(triangle: u32): void {
    while (this.isQueued.length <= triangle) this.isQueued.push(0);
    if (!this.isQueued.at(triangle)) this.queue.push(triangle);
    this.isQueued.set(triangle, 1);
  }

  /** Returns the index of the sample that is farthest from a triangle, or -1 if all are within the tolerance. */
  private worstSampleIn(firstEdge: u32): i32 {
    const mesh = this.mesh;
    const a = mesh.origins.at(firstEdge);
    const b = mesh.origins.at(firstEdge + 1);
    const c = mesh.origins.at(firstEdge + 2);
    const ax = mesh.xs.at(a) * CELLS_PER_UNIT;
    const ay = mesh.ys.at(a) * CELLS_PER_UNIT;
    const bx = mesh.xs.at(b) * CELLS_PER_UNIT - ax;
    const by = mesh.ys.at(b) * CELLS_PER_UNIT - ay;
    const cx = mesh.xs.at(c) * CELLS_PER_UNIT - ax;
    const cy = mesh.ys.at(c) * CELLS_PER_UNIT - ay;
    const riseB = this.heights.at(b) - this.heights.at(a);
    const riseC = this.heights.at(c) - this.heights.at(a);
    const slopeX = (riseB * cy - riseC * by) / (bx * cy - by * cx);
    const slopeY = (riseC * bx - riseB * cx) / (bx * cy - by * cx);
    // Sides that go down bound a row on the left, and those that go up on the right. The pairs are for the first and third sides.
    const inverseSlopes = F64Pair.of(bx / by, cx / cy);
    const secondInverseSlope = (cx - bx) / (cy - by);
    const goDown = f64x2.lt(F64Pair.of(by, -cy), f64x2.splat(0));
    const goUp = f64x2.gt(F64Pair.of(by, -cy), f64x2.splat(0));
    const unbounded = f64x2.splat(-Infinity);
    let worst = -1;
    let worstError = this.tolerance;
    const lastRow = min(<i32>floor(ay + max(max(by, cy), 0.0)), this.top);
    for (let y = max(<i32>ceil(ay + min(min(by, cy), 0.0)), this.bottom); y <= lastRow; y++) {
      const row = <f64>y - ay;
      const crossings = f64x2.mul(inverseSlopes, f64x2.splat(row));
      const onSecond = f64x2.splat(bx + secondInverseSlope * (row - by));
      const lefts = f64x2.pmax(v128.bitselect(crossings, unbounded, goDown), cy < by ? onSecond : unbounded);
      const rights = f64x2.pmax(
        v128.bitselect(f64x2.neg(crossings), unbounded, goUp),
        cy > by ? f64x2.neg(onSecond) : unbounded,
      );
      const bounds = f64x2.pmax(f64x2.shuffle(lefts, rights, 0, 2), f64x2.shuffle(lefts, rights, 1, 3));
      const first = max(<i32>ceil(ax + F64Pair.first(bounds) - ROUNDING), this.left);
      const last = SurfaceFitter.indexOf(min(<i32>floor(ax - F64Pair.second(bounds) + ROUNDING), this.right), y);
      let height = this.heights.at(a) + slopeX * (<f64>first - ax) + slopeY * row;
      for (let index = SurfaceFitter.indexOf(first, y); index <= last; index++, height += slopeX) {
        const one = f64x2.extract_lane(this.samples.at(index), 0);
        const other = -f64x2.extract_lane(this.samples.at(index), 1);
        // This is the distance from the range, or NaN if there is no sample.
        const error = abs(height - 0.5 * (one + other)) - 0.5 * abs(one - other);
        if (!(error > worstError)) continue;
        worstError = error;
        worst = index;
      }
    }
    return worst;
  }
}
