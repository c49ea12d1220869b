// Tells whether a sheet lies inside a solid, such as the floor under a tall crate. Voxels hold only surfaces, so it looks like a room.
//
// A ray goes straight up from the sheet. It starts inside a shell if it meets more of the shell's faces from behind than from the
// front. That shell is a solid if it is closed, or is open only at its foot, where the floor closes it. Shells are found in a whole
// geometry, so a solid may span any number of tiles.
import { AllocationScope } from '../core/allocation-scope';
import { Records } from '../core/records';
import { F64Pair } from '../geometry/pair';
import { Heightfield } from './heightfield';
import { BakeSettings } from './settings';
import { SheetFinder } from './sheet-finder';
import { Shell, Shells } from './shells';
import { Face, TileFaces } from './tile-faces';

/** Where the ray starts in its cell. With these fractions, no edge between round numbers lies exactly in its way. */
const RAY_X: f64 = 0.5137412;
const RAY_Y: f64 = 0.4719083;
/** A shell that reaches this many agent heights above a floor and below it, and is twice as wide, is the level's sky. */
const SKY_HEIGHTS: f64 = 8;

export enum SheetPlace {
  Outside = 0,
  InSolid = 1,
  /** A shell is still being explored. Ask again. */
  Pending = 2,
}

@unmanaged
@final
class Hit {
  z: f64;
  face: Face;
  /** 1 if the ray meets the face from behind, and -1 if from the front. */
  sign: i32;
}

@unmanaged
@final
export class Solids {
  private settings: BakeSettings;
  private field: Heightfield;
  private faces: TileFaces;
  private hits: Records<Hit>;

  static create(scope: AllocationScope, settings: BakeSettings, field: Heightfield, faces: TileFaces): Solids {
    const solids = scope.make<Solids>();
    solids.settings = settings;
    solids.field = field;
    solids.faces = faces;
    solids.hits = scope.records<Hit>();
    return solids;
  }

  /** Tests the finder's current sheet. A sheet is connected, so one cell stands for all. */
  placeOf(sheet: SheetFinder): SheetPlace {
    const hits = this.hits;
    const run = sheet.runs.at(sheet.members.at(0));
    if (sheet.seesSky) return SheetPlace.Outside;
    this.castUp(run.left + <i32>this.settings.border, run.y + <i32>this.settings.border, run.first.high);
    const maxRim = sheet.low + this.settings.maxClimb;
    for (let offset = hits.first; offset < hits.end; offset += hits.size) {
      const roof = hits.at(offset).face;
      if (hits.at(offset).sign < 0) continue;
      if (!Shells.of(roof.soup).explore(roof.triangle, maxRim, this.settings)) return SheetPlace.Pending;
      const shell = Shells.of(roof.soup).shellOf(roof.triangle);
      if (shell.rim <= maxRim && !this.isSky(shell, sheet.low) && this.startsIn(shell, roof)) return SheetPlace.InSolid;
    }
    return SheetPlace.Outside;
  }

  private castUp(x: i32, y: i32, z: f64): void {
    const faces = this.faces.find(x, y, z, Infinity);
    const start = F64Pair.of(<f64>x + RAY_X, <f64>y + RAY_Y);
    this.hits.clear();
    for (let index: u32 = 0; index < faces.length; index++)
      this.addHit(faces.at(index), start, z + this.settings.slack);
  }

  private addHit(face: Face, start: v128, above: f64): void {
    const a = f64x2.sub(this.field.toCells(face.corner(0).plan), start);
    const b = f64x2.sub(this.field.toCells(face.corner(1).plan), start);
    const c = f64x2.sub(this.field.toCells(face.corner(2).plan), start);
    const weightA = crossOf(b, c);
    const weightB = crossOf(c, a);
    const weightC = crossOf(a, b);
    if (!(weightA * weightB > 0 && weightB * weightC > 0)) return;
    const z =
      (weightA * face.corner(0).z + weightB * face.corner(1).z + weightC * face.corner(2).z) /
      (weightA + weightB + weightC);
    if (z <= above) return;
    const hit = this.hits.at(this.hits.add());
    hit.z = z;
    hit.face = face;
    hit.sign = weightA > 0 ? 1 : -1;
  }

  private isSky(shell: Shell, floor: f64): bool {
    return (
      min(min(floor - shell.low, shell.high - floor), 0.5 * shell.width) >= SKY_HEIGHTS * this.settings.agentHeight
    );
  }

  /** Whether the ray starts inside the complete shell of `roof`, and not under the ceiling of a room in that shell. */
  private startsIn(shell: Shell, roof: Face): bool {
    const hits = this.hits;
    let winding = 0;
    let innerWinding = 0;
    for (let offset = hits.first; offset < hits.end; offset += hits.size) {
      const hit = hits.at(offset);
      const face = hit.face;
      if (face.soup === roof.soup && Shells.of(roof.soup).joins(roof.triangle, face.triangle)) winding += hit.sign;
      else if (
        hit.z < shell.high - this.settings.slack &&
        shell.covers(face.corner(0)) &&
        shell.covers(face.corner(1)) &&
        shell.covers(face.corner(2))
      )
        innerWinding += hit.sign;
    }
    return winding > 0 && innerWinding >= 0;
  }
}

function crossOf(one: v128, other: v128): f64 {
  return F64Pair.first(one) * F64Pair.second(other) - F64Pair.second(one) * F64Pair.first(other);
}
