// Makes one sheet from facets that touch each other and do not lie above each other. The sheet's surface is the facets themselves.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { exists, none } from '../core/memory';
import { addOutlineEdge, addSheet, Sheet } from '../domains/navmesh3d/sheet';
import { Arrangement } from '../geometry/arrangement';
import { addStrokeSide, strokeCoversOrigin } from '../geometry/brush';
import { distanceToSegment } from '../geometry/segments';
import { NO_EDGE } from '../geometry/triangulation';
import { Vec3 } from '../geometry/vec3';
import { Facet, TOUCH_UNITS } from './facet';

/** Rounding to the lattice leaves slivers of up to this width beside a facet. They count as its ground. */
const SLIVER_UNITS: f64 = 1.5;
/** A corner this close to a side lies on it. */
const JUNCTION_UNITS: f64 = 0.5;
/** A cliff is cut out as a slit of twice this width, so that each position of the sheet has one height. */
const CLIFF_UNITS: f64 = 4;

@unmanaged
@final
export class FacetSheet {
  /** The caller fills these. A cliff is a line, as four numbers, where two facets meet at different heights. */
  facets: List<Facet>;
  cliffs: List<f64>;
  /** How many more pairs of segments may be compared. The caller sets it. Once it is negative, no more sheets are made. */
  pairsLeft: f64;
  private arrangement: Arrangement;
  /** The facet that each face lies on, or none. */
  private grounds: List<Facet>;
  private heights: List<f64>;
  private outline: List<i32>;

  static create(scope: AllocationScope): FacetSheet {
    const maker = scope.make<FacetSheet>();
    maker.facets = scope.list<Facet>();
    maker.cliffs = scope.list<f64>();
    maker.arrangement = Arrangement.create(scope);
    maker.grounds = scope.list<Facet>();
    maker.heights = scope.list<f64>();
    maker.outline = scope.list<i32>();
    return maker;
  }

  /** Appends the sheet to `sheets` and returns it, or returns none if it has no area. The sides of the square are its seams. */
  build(left: i32, bottom: i32, side: i32, sheets: List<Sheet>): Sheet {
    const arrangement = this.arrangement;
    const mesh = arrangement.mesh;
    this.overlay(left, bottom, side);
    this.pairsLeft -= (<f64>arrangement.segmentCount * <f64>arrangement.segmentCount) / 2;
    if (this.pairsLeft < 0) return none<Sheet>();
    arrangement.triangulate();
    this.grounds.length = this.outline.length = 0;
    for (let face: u32 = 0; face < arrangement.largest.length; face++)
      this.grounds.push(this.groundAt(arrangement.centreOf(face, mesh.xs), arrangement.centreOf(face, mesh.ys)));
    // The face that touches the frame lies outside the square.
    for (let edge: u32 = 0; edge < mesh.edgeCount; edge++)
      if (mesh.twins.at(edge) === NO_EDGE) this.grounds.set(arrangement.faces.at(edge / 3), none<Facet>());
    for (let edge: u32 = 0; edge < mesh.edgeCount; edge++) {
      if (!exists(this.groundBeside(edge)) || exists(this.groundBeside(mesh.twins.at(edge)))) continue;
      const x = <i32>mesh.xs.at(mesh.origins.at(edge));
      const y = <i32>mesh.ys.at(mesh.origins.at(edge));
      const toX = <i32>mesh.xs.at(mesh.endOf(edge));
      const toY = <i32>mesh.ys.at(mesh.endOf(edge));
      addOutlineEdge(this.outline, x, y, toX, toY, (x === toX && x % side === 0) || (y === toY && y % side === 0));
    }
    return this.outline.length ? this.writeSurface(addSheet(sheets, this.outline, mesh.edgeCount)) : none<Sheet>();
  }

  @inline private groundBeside(edge: u32): Facet {
    return this.grounds.at(this.arrangement.faces.at(edge / 3));
  }

  private overlay(left: i32, bottom: i32, side: i32): void {
    const arrangement = this.arrangement;
    const cliffs = this.cliffs;
    arrangement.reset(left, bottom, left + side, bottom + side);
    for (let offset = 0; offset <= side; offset += side) {
      arrangement.add(left + offset, bottom, left + offset, bottom + side);
      arrangement.add(left, bottom + offset, left + side, bottom + offset);
    }
    for (let index: u32 = 0; index < this.facets.length; index++) {
      for (let corner = 0; corner < 3; corner++) {
        const from = this.facets.at(index).cornerAt(corner);
        const to = this.facets.at(index).cornerAt(corner + 1);
        arrangement.add(from.x, from.y, to.x, to.y);
        this.closeJunctionsAt(from);
      }
    }
    for (let index: u32 = 0; index < cliffs.length; index += 2) {
      const x = cliffs.at(index);
      const y = cliffs.at(index + 1);
      const toX = cliffs.at(index ^ 2);
      const toY = cliffs.at((index ^ 2) + 1);
      addStrokeSide(arrangement, x, y, toX, toY, x - toX, y - toY, CLIFF_UNITS);
    }
  }

  /** Rounding may part a corner from a side that it lies on. Lines from it to that side's ends make the gap a face of its own. */
  private closeJunctionsAt(corner: Vec3): void {
    for (let index: u32 = 0; index < this.facets.length; index++) {
      const facet = this.facets.at(index);
      if (facet.isAwayFrom(corner.x, corner.y, JUNCTION_UNITS)) continue;
      for (let side = 0; side < 3; side++) {
        const from = facet.cornerAt(side);
        const to = facet.cornerAt(side + 1);
        if (min(from.distanceTo(corner.x, corner.y), to.distanceTo(corner.x, corner.y)) === 0) continue;
        if (distanceToSegment(from, to, corner) > JUNCTION_UNITS) continue;
        this.arrangement.add(from.x, from.y, corner.x, corner.y);
        this.arrangement.add(corner.x, corner.y, to.x, to.y);
      }
    }
  }

  /** Where facets overlap a little, the highest is the ground. */
  private groundAt(x: f64, y: f64): Facet {
    const cliffs = this.cliffs;
    let best = none<Facet>();
    let bestDepth = -SLIVER_UNITS;
    for (let index: u32 = 0; index < cliffs.length; index += 4) {
      const fromX = cliffs.at(index) - x;
      if (
        strokeCoversOrigin(
          fromX,
          cliffs.at(index + 1) - y,
          cliffs.at(index + 2) - x,
          cliffs.at(index + 3) - y,
          CLIFF_UNITS,
        )
      )
        return best;
    }
    for (let index: u32 = 0; index < this.facets.length; index++) {
      const facet = this.facets.at(index);
      if (facet.isAwayFrom(x, y, SLIVER_UNITS)) continue;
      const depth = min(facet.depthAt(x, y), 0.0);
      if (depth < bestDepth || (depth === bestDepth && exists(best) && facet.heightAt(x, y) <= best.heightAt(x, y)))
        continue;
      best = facet;
      bestDepth = depth;
    }
    return best;
  }

  /** A sliver may run along several facets, so a vertex of it may be far from the one that counts as its ground. */
  private heightNear(facet: Facet, x: f64, y: f64): f64 {
    const isFar = facet.isAwayFrom(x, y, TOUCH_UNITS) || facet.depthAt(x, y) < -TOUCH_UNITS;
    const nearer = isFar ? this.groundAt(x, y) : none<Facet>();
    return (exists(nearer) ? nearer : facet).heightAt(x, y);
  }

  /** The triangles that are not ground take their heights from those that are, so that the surface has no steps at a wall. */
  private writeSurface(sheet: Sheet): Sheet {
    const mesh = this.arrangement.mesh;
    const heights = this.heights;
    sheet.base = NaN;
    heights.resize(mesh.xs.length);
    heights.fill(0);
    for (let index: u32 = 0; index < mesh.edgeCount; index++) {
      const edge = sheet.surfaceAt(index);
      const vertex = mesh.origins.at(index);
      edge.x = <f32>mesh.xs.at(vertex);
      edge.y = <f32>mesh.ys.at(vertex);
      edge.twin = mesh.twins.at(index);
      if (!exists(this.groundBeside(index))) continue;
      const height = this.heightNear(this.groundBeside(index), edge.x, edge.y);
      if (Number.isNaN(sheet.base)) sheet.base = height;
      edge.z = <f32>(height - sheet.base);
      heights.set(vertex, edge.z);
    }
    for (let index: u32 = 0; index < mesh.edgeCount; index++)
      if (!exists(this.groundBeside(index))) sheet.surfaceAt(index).z = <f32>heights.at(mesh.origins.at(index));
    return sheet;
  }
}
