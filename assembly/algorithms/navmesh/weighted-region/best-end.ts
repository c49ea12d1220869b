// Keeps the best end that the wavefront search has found. That is the cheapest point of a goal or, in a search for the closest
// point, the affordable point that is nearest to a goal.

import { exists, none } from '../../../core/memory';
import { HalfEdge, Poly } from '../../../domains/navmesh/poly';
import { Sheet } from '../../../domains/navmesh3d/sheet';
import { Segment } from '../../../geometry/segments';
import { Vec2 } from '../../../geometry/vec2';
import { MeshGoal, MeshQuery } from '../../../search/mesh-query';
import { MeshResult } from '../../../search/mesh-result';
import { SearchContext } from '../../../search/search-context';
import { Beam } from './beam';
import { Wave } from './wave';

/** Its x and y are where the path ends. */
@unmanaged
@final
export class BestEnd extends Vec2 {
  /**
   * Unless `bendEdge` is none, the path leaves the wave's beam at this point of that edge, and goes straight to its
   * end.
   */
  bendX: f64;
  bendY: f64;
  /** The cost per unit of distance on the last leg. */
  rate: f64;
  /** The most that the path to the closest point may cost. */
  budget: f64;
  /** The cost of the closest point so far, and its distance from a goal. */
  private cost: f64;
  private distance: f64;
  private query: MeshQuery;
  private result: MeshResult;
  /** The wave that reaches the end, or none if no end has been found. */
  wave: Wave;
  bendEdge: HalfEdge;
  poly: Poly;
  seeksClosest: bool;

  /** To seek the closest point, set `seeksClosest` and `budget` next. */
  static create(context: SearchContext): BestEnd {
    const end = context.scratch.make<BestEnd>();
    end.query = context.meshQuery;
    end.result = context.meshResult;
    end.budget = end.distance = Infinity;
    return end;
  }

  /** Tries the ends that lie inside a polygon. */
  seePoly(beam: Beam, poly: Poly): void {
    const query = this.query;
    const goals = query.goals;
    if (this.seeksClosest) {
      for (let goal = goals.first; goal < goals.end; goal += goals.size) this.approach(beam, poly, goals.at(goal));
      return;
    }
    for (let goal = query.firstGoalIn(poly); goal; goal = goals.at(goal).next) {
      if (query.within > 0) this.seeDisc(beam, goal);
      else this.seeEnd(beam, goal, goals.at(goal).x, goals.at(goal).y);
    }
  }

  /** In a search for the closest point, tries the ends on a part of an edge. */
  seeEdge(wave: Wave, edge: HalfEdge, low: f64, high: f64): void {
    const goals = this.query.goals;
    const rate = edge.poly.cost;
    for (let offset = goals.first; offset < goals.end; offset += goals.size) {
      const goal = goals.at(offset);
      let fraction = min(max(Segment.project(edge, edge.next, goal.x, goal.y), low), high);
      if (!this.mayImprove(goal, edge.xAt(fraction), edge.yAt(fraction))) continue;
      if (wave.costOn(edge, fraction, rate) > this.budget) {
        let affordable = wave.fractionWithSine(edge, 0, low, high);
        if (wave.costOn(edge, affordable, rate) > this.budget) return;
        for (let step = (fraction - affordable) * 0.5; abs(step) > f64.EPSILON; step *= 0.5)
          if (wave.costOn(edge, affordable + step, rate) <= this.budget) affordable += step;
        fraction = affordable;
      }
      this.offerClosest(wave, edge.poly, goal, edge.xAt(fraction), edge.yAt(fraction));
    }
  }

  /** A cheapest path into a disc either heads for its centre, or ends where its rim crosses an edge. */
  private seeDisc(beam: Beam, offset: u32): void {
    const query = this.query;
    const goal = query.goals.at(offset);
    const dx = beam.wave.towardsX(goal.x);
    const dy = beam.wave.towardsY(goal.y);
    const isInside = Segment.length(dx, dy) <= query.within;
    const back = query.within / Segment.length(dx, dy);
    const x = isInside ? beam.wave.x : goal.x - dx * back;
    const y = isInside ? beam.wave.y : goal.y - dy * back;
    if (this.isIn(goal.poly, x, y) && goal.distanceTo(x, y) <= query.within + query.mesh.tolerance)
      this.seeEnd(beam, offset, x, y);
    for (let side: u32 = 0; side < 2 * goal.poly.count; side++) {
      const edge = goal.poly.edgeAt(side >> 1);
      const fraction = query.rimCrossing(goal, edge, side & 1 ? 1.0 : -1.0);
      if (fraction >= 0) this.seeEnd(beam, offset, edge.xAt(fraction), edge.yAt(fraction));
    }
  }

  /** An end outside the beam is tried by way of the beam's side, in case it lies in a gap between two fitted waves. */
  private seeEnd(beam: Beam, goal: u32, x: f64, y: f64): void {
    const query = this.query;
    const poly = query.goals.at(goal).poly;
    const isDirect = beam.contains(x, y, query.mesh.tolerance);
    const isRight = beam.insideRight(x, y) < beam.insideLeft(x, y);
    const bendX = isDirect ? x : isRight ? beam.rightX : beam.leftX;
    const bendY = isDirect ? y : isRight ? beam.rightY : beam.leftY;
    const cost = beam.wave.costAt(bendX, bendY, poly.cost) + Segment.length(x - bendX, y - bendY) * poly.cost;
    if (cost >= this.result.cost) return;
    this.result.cost = cost;
    this.result.goal = goal;
    this.keep(beam.wave, poly, x, y);
    this.bendEdge = isDirect ? none<HalfEdge>() : beam.entry;
    this.bendX = bendX;
    this.bendY = bendY;
  }

  /** Looks for the closest point on the ray that heads for a goal, and on the two side rays. */
  private approach(beam: Beam, poly: Poly, goal: MeshGoal): void {
    const wave = beam.wave;
    const dx = wave.towardsX(goal.x);
    const dy = wave.towardsY(goal.y);
    const excess = wave.costAt(goal.x, goal.y, poly.cost) - this.budget;
    const back = excess > 0 ? excess / (poly.cost * Segment.length(dx, dy)) : 0.0;
    if (back <= 1 && beam.contains(goal.x, goal.y, this.query.mesh.tolerance))
      this.tryInside(wave, poly, goal, goal.x - dx * back, goal.y - dy * back);
    this.followRay(wave, poly, goal, beam.rightX, beam.rightY, beam.rightDx, beam.rightDy);
    this.followRay(wave, poly, goal, beam.leftX, beam.leftY, beam.leftDx, beam.leftDy);
  }

  private followRay(wave: Wave, poly: Poly, goal: MeshGoal, x: f64, y: f64, dx: f64, dy: f64): void {
    const affordable = (this.budget - wave.costAt(x, y, poly.cost)) / poly.cost;
    const length = min(max((goal.x - x) * dx + (goal.y - y) * dy, 0.0), affordable);
    if (length >= 0) this.tryInside(wave, poly, goal, x + dx * length, y + dy * length);
  }

  private tryInside(wave: Wave, poly: Poly, goal: MeshGoal, x: f64, y: f64): void {
    if (this.mayImprove(goal, x, y) && this.isIn(poly, x, y)) this.offerClosest(wave, poly, goal, x, y);
  }

  @inline private isIn(poly: Poly, x: f64, y: f64): bool {
    return poly.distanceTo(x, y) <= this.query.mesh.tolerance;
  }

  @inline private mayImprove(goal: MeshGoal, x: f64, y: f64): bool {
    return goal.distanceTo(x, y) - this.query.within <= this.distance + this.query.mesh.tolerance;
  }

  /** On a 3D mesh the height counts too. The result is never less than the distance as seen from above, which the bounds use. */
  private distanceFrom(goal: MeshGoal, poly: Poly, x: f64, y: f64): f64 {
    const aside = goal.distanceTo(x, y);
    if (!this.query.mesh.is3D) return max(aside - this.query.within, 0.0);
    const sheet = changetype<Sheet>(poly.sheet);
    const rise = sheet.heightOnLattice(sheet.latticeX(x), sheet.latticeY(y)) - goal.z;
    return max(Segment.length(aside, rise) - this.query.within, 0.0);
  }

  /** Among points that are equally close, the cheapest wins. */
  private offerClosest(wave: Wave, poly: Poly, goal: MeshGoal, x: f64, y: f64): void {
    const query = this.query;
    const tolerance = query.mesh.tolerance;
    const distance = this.distanceFrom(goal, poly, x, y);
    const cost = wave.costAt(x, y, poly.cost);
    if (distance > this.distance + tolerance || (distance >= this.distance - tolerance && cost >= this.cost)) return;
    this.distance = distance;
    this.cost = cost;
    this.keep(wave, poly, x, y);
    // A priority is a lower bound on the cost of going all the way to the goal. No node with a higher one than this can
    // lead to a closer point, so the search stops there.
    this.result.cost =
      (distance > tolerance ? this.budget : cost) * (1 + 1.0e-9) + (distance + 2 * tolerance) * query.mesh.minCost;
  }

  private keep(wave: Wave, poly: Poly, x: f64, y: f64): void {
    this.moveTo(x, y);
    this.wave = wave;
    this.poly = poly;
    this.rate = poly.cost;
  }

  @inline get isFound(): bool {
    return exists(this.wave);
  }
}
