import { Vec2 } from './vec2';

/** A point in space. z is up, so its x and y are its position as seen from above. */
@unmanaged
export class Vec3 extends Vec2 {
  z: f64;

  /** Its x and y as a pair. */
  @inline get plan(): v128 {
    return v128.load(changetype<usize>(this));
  }

  @inline set(x: f64, y: f64, z: f64): void {
    this.moveTo(x, y);
    this.z = z;
  }

  @inline copyFrom(other: Vec3): void {
    this.set(other.x, other.y, other.z);
  }

  @inline setBetween(from: Vec3, to: Vec3, fraction: f64): void {
    this.set(
      from.x + (to.x - from.x) * fraction,
      from.y + (to.y - from.y) * fraction,
      from.z + (to.z - from.z) * fraction,
    );
  }
}
