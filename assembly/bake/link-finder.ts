// Generates links for drops and jumps. It looks straight out from points along each wall of a sheet, for ground that an agent could
// reach through free space. All generated links are one-way, so a level jump is added twice.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { exists, none } from '../core/memory';
import { Sheet } from '../domains/navmesh3d/sheet';
import { Segment } from '../geometry/segments';
import { GroundCell, GroundCells } from './ground-cells';
import { BakeSettings, UNITS_PER_CELL } from './settings';

enum GeneratedLink {
  Drop = -1,
  Jump = -2,
}

/** Along a wall, links are about this many agent diameters apart. */
const LINK_SPACING: f64 = 2;
const STEP_CELLS: f64 = 0.5;

@unmanaged
@final
export class LinkFinder {
  /** For each link, its kind and then x, y and z of both ends. */
  links: List<f64>;
  private settings: BakeSettings;
  private ground: GroundCells;
  private sheet: Sheet;
  /** The take-off point in the tile's cells, and the direction of the leap. */
  private x: f64;
  private y: f64;
  private z: f64;
  private dx: f64;
  private dy: f64;
  /** The distance from which a falling agent misses the edge that it has left. The ground under an overhang is not eroded. */
  private clearOfEdge: f64;

  static create(scope: AllocationScope, settings: BakeSettings, ground: GroundCells): LinkFinder {
    const finder = scope.make<LinkFinder>();
    finder.links = scope.list<f64>();
    finder.settings = settings;
    finder.ground = ground;
    return finder;
  }

  /** The most cells between an eroded wall and the real edge of the ground. */
  @inline private get margin(): f64 {
    return this.settings.radius + 3;
  }

  addLinksOf(sheet: Sheet): void {
    const spacing = 2 * LINK_SPACING * max(this.settings.radius, 2.0);
    this.sheet = sheet;
    for (let index: u32 = 0; index < sheet.outlineCount; index++) {
      const wall = sheet.outlineAt(index);
      if (wall.isSeam) continue;
      const dx = <f64>(wall.toX - wall.x);
      const dy = <f64>(wall.toY - wall.y);
      const length = Segment.length(dx, dy);
      const count = ceil(length / <f64>UNITS_PER_CELL / spacing);
      this.dx = dy / length;
      this.dy = -dx / length;
      for (let place: f64 = 0.5; place < count; place++) {
        const x = <f64>wall.x + (dx * place) / count;
        const y = <f64>wall.y + (dy * place) / count;
        this.x = x / <f64>UNITS_PER_CELL;
        this.y = y / <f64>UNITS_PER_CELL;
        this.z = sheet.heightOnLattice(x, y);
        this.leap();
      }
    }
  }

  /** Walks to the edge of the ground, and then goes on at that height. */
  private leap(): void {
    const settings = this.settings;
    let distance: f64 = 0;
    // The sheet's height is approximate, so the exact one is taken from the column.
    let level = this.floorBelow(0, 0, this.z + settings.cellHeight);
    for (; ; distance += STEP_CELLS) {
      const below = this.floorBelow(distance, 0, level);
      if (!(below <= level + settings.maxStep) || distance > this.margin) return;
      if (below < level - settings.maxStep) break;
      level = below;
    }
    const edge = distance;
    this.clearOfEdge = edge + max(settings.radius, 1.0) - STEP_CELLS;
    let hasDropped = false;
    // Rasterising widens the ground on both sides of a gap, by half a cell on average.
    for (; distance <= edge + max(settings.maxJump - 1, 0.0) + this.margin; distance += STEP_CELLS) {
      const below = this.floorBelow(distance, 0, level);
      if (Number.isNaN(below) || !this.hasElbowRoom(distance, level)) return;
      if (below >= level - settings.maxStep) {
        const isInRange = distance - edge <= settings.maxJump - STEP_CELLS;
        if (isInRange && this.land(GeneratedLink.Jump, distance, below)) this.addWayBack();
        return;
      }
      if (hasDropped || level - below > settings.maxDrop + settings.slack) continue;
      const isBeside = distance - edge <= 1;
      if (isBeside || distance - edge <= settings.maxJump - STEP_CELLS)
        hasDropped = this.land(isBeside ? GeneratedLink.Drop : GeneratedLink.Jump, distance, below);
    }
  }

  /** Walks on from where a leap comes down, to the first ground that erosion has left. Returns whether it has added a link. */
  private land(kind: GeneratedLink, distance: f64, level: f64): bool {
    for (const end = distance + this.margin; distance <= end; distance += STEP_CELLS) {
      const below = this.floorBelow(distance, 0, level);
      if (!(below >= level - this.settings.maxStep)) return false;
      level = below;
      const cell = this.groundAt(this.columnAt(distance, 0), level);
      if (!exists(cell) || distance < this.clearOfEdge) continue;
      // The agent falls at the far end, so there must be room above that too.
      if (cell.ceiling < this.z + this.settings.agentHeight - this.settings.maxClimb) return false;
      this.links.push(<f64>kind);
      this.addEnd(0, this.z);
      this.addEnd(distance, cell.height);
      return true;
    }
    return false;
  }

  /** The far side finds its own jumps too, but those may all miss a small platform. */
  private addWayBack(): void {
    const links = this.links;
    const to = links.length - 3;
    links.push(<f64>GeneratedLink.Jump);
    for (let index: u32 = 0; index < 6; index++) links.push(links.at(index < 3 ? to + index : to + index - 6));
  }

  private addEnd(distance: f64, z: f64): void {
    this.links.push(this.sheet.originX + (this.x + this.dx * distance) * this.settings.cellSize);
    this.links.push(this.sheet.originY + (this.y + this.dy * distance) * this.settings.cellSize);
    this.links.push(z);
  }

  private hasElbowRoom(distance: f64, level: f64): bool {
    const reach = this.settings.radius - 1;
    for (let aside = -reach; aside <= reach; aside++)
      if (Number.isNaN(this.floorBelow(distance, aside, level))) return false;
    return true;
  }

  @inline private columnAt(distance: f64, aside: f64): i32 {
    const x = this.x + this.dx * distance - this.dy * aside + this.settings.border;
    const y = this.y + this.dy * distance + this.dx * aside + this.settings.border;
    const side = this.ground.field.side;
    return min(max(<i32>y, 0), side - 1) * side + min(max(<i32>x, 0), side - 1);
  }

  /** The top of the solid below an agent whose feet are at `level`. It is NaN if the agent's body is blocked. */
  private floorBelow(distance: f64, aside: f64, level: f64): f64 {
    const spans = this.ground.field.spans;
    let floor = -Infinity;
    let offset = this.ground.field.firstSpans.at(this.columnAt(distance, aside));
    for (; offset && spans.at(offset).top <= level + this.settings.maxStep; offset = spans.at(offset).next)
      floor = spans.at(offset).top;
    const headroom = this.settings.agentHeight - this.settings.cellHeight;
    return offset && spans.at(offset).bottom < max(level, floor) + headroom ? NaN : floor;
  }

  private groundAt(column: i32, top: f64): GroundCell {
    const ground = this.ground;
    for (let offset = ground.starts.at(column); offset < ground.starts.at(column + 1); offset += ground.cells.size)
      if (ground.cells.at(offset).high === top && ground.cells.at(offset).clearance) return ground.cells.at(offset);
    return none<GroundCell>();
  }
}
