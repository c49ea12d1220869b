// Moves a wished velocity into the half-planes that an agent's neighbours allow, by projecting it onto each in turn.

import { AllocationScope } from '../core/allocation-scope';
import { Records } from '../core/records';

/** The velocities v with v . (x, y) >= offset. One that falls short is also moved along (sideX, sideY), in proportion. */
@unmanaged
@final
class HalfPlane {
  x: f64;
  y: f64;
  offset: f64;
  sideX: f64;
  sideY: f64;
}

@unmanaged
@final
export class VelocityChoice {
  /** The velocity so far. */
  x: f64;
  y: f64;
  /** The half-planes of the near neighbours, which are applied last. */
  private planes: Records<HalfPlane>;

  static create(scope: AllocationScope): VelocityChoice {
    const choice = scope.make<VelocityChoice>();
    choice.planes = scope.records<HalfPlane>();
    return choice;
  }

  @inline begin(wishX: f64, wishY: f64): void {
    this.x = wishX;
    this.y = wishY;
    this.planes.clear();
  }

  /** Applies a half-plane at once. It has the unit normal (x, y), and its border passes through the given velocity. */
  @inline project(x: f64, y: f64, borderX: f64, borderY: f64): void {
    const shortfall = (borderX - this.x) * x + (borderY - this.y) * y;
    if (shortfall <= 0) return;
    this.x += shortfall * x;
    this.y += shortfall * y;
  }

  /** Keeps a half-plane for `finish`. A positive `sidestep` is to the left of the neighbour. */
  @inline addPlane(x: f64, y: f64, offset: f64, sidestep: f64): void {
    const plane = this.planes.at(this.planes.add());
    plane.x = x;
    plane.y = y;
    plane.offset = offset;
    plane.sideX = sidestep * y;
    plane.sideY = -sidestep * x;
  }

  /** Applies the kept half-planes twice. The second pass has no sidesteps, and restores limits that later planes broke in the first. */
  finish(maxSpeed: f64): void {
    const planes = this.planes;
    let x = this.x;
    let y = this.y;
    for (let pass: f64 = 1; pass >= 0 && !planes.isEmpty; pass--) {
      for (let offset = planes.first; offset < planes.end; offset += planes.size) {
        const plane = planes.at(offset);
        const shortfall = plane.offset - x * plane.x - y * plane.y;
        if (shortfall <= 0) continue;
        x += shortfall * (plane.x + pass * plane.sideX);
        y += shortfall * (plane.y + pass * plane.sideY);
      }
    }
    const squared = x * x + y * y;
    const scale = squared > maxSpeed * maxSpeed ? maxSpeed / sqrt(squared) : 1.0;
    this.x = x * scale;
    this.y = y * scale;
  }
}
