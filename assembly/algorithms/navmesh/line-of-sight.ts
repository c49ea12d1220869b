// Tells whether the start of a query sees a goal. It is a visibility sweep that follows only the cones that hold the goal, so
// it takes the same exact decisions as the full sweep.

import { Records } from '../../core/records';
import { HalfEdge, Poly } from '../../domains/navmesh/poly';
import { Predicates } from '../../geometry/predicates';
import { Vec2 } from '../../geometry/vec2';
import { MeshGoal, MeshQuery } from '../../search/mesh-query';
import { Scratch } from '../../search/scratch';
import { Cone, ConeRay, VisibilitySweep } from './visibility-sweep';

@unmanaged
@final
export class LineOfSight {
  private root: Vec2;
  private goal: MeshGoal;
  private cones: Records<Cone>;
  private isSeen: bool;

  static isClear(scratch: Scratch, query: MeshQuery, goal: MeshGoal): bool {
    const mark = scratch.mark;
    const start = query.start;
    const sight = scratch.make<LineOfSight>();
    sight.root = start;
    sight.goal = goal;
    sight.cones = scratch.records<Cone>();
    for (let index: u32 = 0; index < start.polys.length; index++)
      VisibilitySweep.fromInside(sight, start, start.polys.at(index), 0, 0);
    VisibilitySweep.finish(sight, start, sight.cones);
    const isSeen = sight.isSeen;
    scratch.release(mark);
    return isSeen;
  }

  @inline seeCorner(_edge: HalfEdge): void {}

  @inline seePoly(poly: Poly, _right: usize, _left: usize): u32 {
    if (poly === this.goal.poly) this.isSeen = true;
    return 0;
  }

  @inline skips(_poly: Poly): bool {
    return false;
  }

  pass(edge: HalfEdge, right: usize, left: usize): void {
    const goal = this.goal;
    if (ConeRay.turn(this.root, right, goal) < 0 || ConeRay.turn(this.root, left, goal) > 0) return;
    // A goal that lies before the portal is on another floor, or beyond a wall of no thickness.
    if (Predicates.orient2d(edge, edge.next, goal) >= 0) VisibilitySweep.defer(this.cones, edge, right, left);
  }
}
