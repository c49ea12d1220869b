// The shells of a soup. A shell is a set of triangles that are joined along their edges, such as the faces of a crate. Shells are
// explored on demand, and only until they prove to be open, because most of a level is usually one large open shell.
//
// An edge joins its triangles if as many of them run along it one way as the other, as on the surface of a solid. Any other edge is
// open for a shell, unless that shell's own triangles balance there.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Records } from '../core/records';
import { Soup } from '../domains/navmesh3d/soup';
import { F64Pair } from '../geometry/pair';
import { Vec3 } from '../geometry/vec3';
import { BakeSettings } from './settings';
import { SharedEdges } from './shared-edges';

const TRIANGLES_PER_STEP: u32 = 2048;

@unmanaged
@final
export class Shell {
  /** Its box as seen from above, in pairs of x and y. */
  least: v128;
  greatest: v128;
  low: f64;
  high: f64;
  /** The highest point of its open edges. It is -Infinity if the shell is closed, and Infinity if it may have a door. */
  rim: f64;
  /** If this is false, the other fields hold for a part of the shell. */
  isComplete: bool;

  /** The shorter side of its box as seen from above. */
  get width(): f64 {
    const sides = f64x2.sub(this.greatest, this.least);
    return min(F64Pair.first(sides), F64Pair.second(sides));
  }

  /** Whether a point is within its box as seen from above. */
  covers(point: Vec3): bool {
    return !v128.any_true(v128.or(f64x2.lt(point.plan, this.least), f64x2.gt(point.plan, this.greatest)));
  }

  clear(): void {
    this.least = f64x2.splat(Infinity);
    this.greatest = f64x2.splat(-Infinity);
    this.low = Infinity;
    this.high = this.rim = -Infinity;
    this.isComplete = false;
  }

  @inline include(corner: Vec3): void {
    this.least = f64x2.pmin(this.least, corner.plan);
    this.greatest = f64x2.pmax(this.greatest, corner.plan);
    if (corner.z < this.low) this.low = corner.z;
    if (corner.z > this.high) this.high = corner.z;
  }
}

@unmanaged
@final
export class Shells {
  private soup: Soup;
  private edges: SharedEdges;
  private shells: Records<Shell>;
  /** For each triangle, the offset of the last shell that has reached it, or 0. It is empty until the first use. */
  private offsets: List<u32>;
  /** The triangles of the last shell, and how many of them have been looked at. */
  private reached: List<u32>;
  private doneCount: u32;
  /** Its sides on unbalanced edges that other triangles share. */
  private doubtful: List<u32>;

  static create(scope: AllocationScope, soup: Soup): Shells {
    const shells = scope.make<Shells>();
    shells.soup = soup;
    shells.edges = SharedEdges.create(scope);
    shells.shells = scope.records<Shell>();
    shells.offsets = scope.list<u32>();
    shells.reached = scope.list<u32>();
    shells.doubtful = scope.list<u32>();
    return shells;
  }

  @inline static of(soup: Soup): Shells {
    return changetype<Shells>(soup.shells);
  }

  /** Whether two triangles belong to one shell. That of the first must be complete. */
  @inline joins(triangle: u32, other: u32): bool {
    return this.offsets.at(triangle) === this.offsets.at(other);
  }

  /** The triangle must have been explored. */
  @inline shellOf(triangle: u32): Shell {
    return this.shells.at(this.offsets.at(triangle));
  }

  /**
   * Explores a triangle's shell until that is complete, or its rim is above `maxRim`. Returns false if it has paused, and must be called
   * again.
   */
  explore(triangle: u32, maxRim: f64, settings: BakeSettings): bool {
    const reached = this.reached;
    if (!this.offsets.length) {
      this.edges.index(this.soup, settings.cellSize);
      this.offsets.resize(this.soup.indices.length / 3);
    }
    const offset = this.offsets.at(triangle);
    if (offset && (this.shells.at(offset).isComplete || this.shells.at(offset).rim > maxRim)) return true;
    if (!offset || offset !== this.shells.last) this.begin(triangle);
    const shell = this.shells.at(this.shells.last);
    for (let left = TRIANGLES_PER_STEP; this.doneCount < reached.length; left--) {
      if (shell.rim > maxRim || !left) return shell.rim > maxRim;
      this.visit(shell, reached.at(this.doneCount), maxRim, settings);
      this.doneCount++;
    }
    for (let index: u32 = 0; index < this.doubtful.length; index++)
      if (!this.isBalancedInShell(this.doubtful.at(index))) this.openAt(shell, this.doubtful.at(index), settings);
    if (mayHaveDoor(shell, settings)) shell.rim = Infinity;
    shell.isComplete = true;
    return true;
  }

  private begin(triangle: u32): void {
    this.reached.reserve(1);
    this.shells.at(this.shells.add()).clear();
    this.reached.length = this.doubtful.length = this.doneCount = 0;
    this.reach(triangle);
  }

  @inline private reach(triangle: u32): void {
    this.reached.push(triangle);
    this.offsets.set(triangle, this.shells.last);
  }

  private visit(shell: Shell, triangle: u32, maxRim: f64, settings: BakeSettings): void {
    const edges = this.edges;
    for (let side = 3 * triangle; side < 3 * triangle + 3; side++) {
      shell.include(this.soup.cornerOf(triangle, side % 3));
      edges.find(side);
      if (edges.balance) {
        if (<u32>edges.balance === edges.found.length) this.openAt(shell, side, settings);
        else this.doubtful.push(side);
        continue;
      }
      for (let index: u32 = 0; index < edges.found.length; index++) {
        const other = edges.found.at(index) / 3;
        const offset = this.offsets.at(other);
        if (offset === this.shells.last) continue;
        // An earlier exploration of the same shell may have found an opening that is high enough.
        if (offset && this.shells.at(offset).rim > maxRim) shell.rim = max(shell.rim, this.shells.at(offset).rim);
        this.reach(other);
      }
    }
  }

  private isBalancedInShell(side: u32): bool {
    const edges = this.edges;
    let balance = 0;
    edges.find(side);
    for (let index: u32 = 0; index < edges.found.length; index++) {
      const other = edges.found.at(index);
      if (this.offsets.at(other / 3) === this.shells.last) balance += edges.runSameWay(side, other) ? 1 : -1;
    }
    return !balance;
  }

  private openAt(shell: Shell, side: u32, settings: BakeSettings): void {
    const soup = this.soup;
    const top = max(soup.cornerOf(side / 3, side % 3).z, soup.cornerOf(side / 3, (side + 1) % 3).z);
    shell.rim = max(shell.rim, top);
    if (mayHaveDoor(shell, settings)) shell.rim = Infinity;
  }
}

/** An agent may get in through an opening that reaches half its height above the shell's foot. */
function mayHaveDoor(shell: Shell, settings: BakeSettings): bool {
  return shell.rim - shell.low >= 0.5 * settings.agentHeight;
}
