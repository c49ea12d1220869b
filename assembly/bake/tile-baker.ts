// Bakes one tile of a level: from triangle soup to sheets of walkable ground.
//
// The stages are those of Recast (Mononen, 2009), with these departures:
// - Heights are not rounded to voxels, so steps and headroom are measured exactly.
// - Narrow passages are measured against the triangles, so that they are open if the agent fits.
// - The inside of a closed solid is not ground.
// - The ground is not cut into regions. A sheet is as large as it can be without overlapping itself, and may have holes.
// - Heights belong to a sheet and not to its polygons, so obstacles can change the polygons without baking again.
import { AllocationScope } from '../core/allocation-scope';
import { List } from '../core/list';
import { Sheet } from '../domains/navmesh3d/sheet';
import { Soup } from '../domains/navmesh3d/soup';
import { Barriers } from './barriers';
import { Contours } from './contours';
import { GroundCells } from './ground-cells';
import { Heightfield } from './heightfield';
import { LinkFinder } from './link-finder';
import { NarrowPassages } from './narrow-passages';
import { PassageWalls } from './passage-walls';
import { BakeSettings, UNITS_PER_CELL } from './settings';
import { SheetFinder } from './sheet-finder';
import { SheetPlace, Solids } from './solids';
import { SurfaceFitter } from './surface-fitter';
import { TileFaces } from './tile-faces';

@unmanaged
@final
export class TileBaker {
  linkFinder: LinkFinder;
  private settings: BakeSettings;
  private field: Heightfield;
  private ground: GroundCells;
  private faces: TileFaces;
  private passages: NarrowPassages;
  private passageWalls: PassageWalls;
  private finder: SheetFinder;
  private solids: Solids;
  private contours: Contours;
  private fitter: SurfaceFitter;
  private outline: List<i32>;
  private tileX: i32;
  private tileY: i32;
  /** Whether the finder's current sheet is waiting for the shells of a soup. */
  private isPaused: bool;

  static create(scope: AllocationScope, settings: BakeSettings): TileBaker {
    const baker = scope.make<TileBaker>();
    baker.settings = settings;
    baker.field = Heightfield.create(scope, settings);
    baker.ground = GroundCells.create(scope, settings, baker.field);
    baker.finder = SheetFinder.create(scope, settings);
    baker.contours = Contours.create(scope, settings, baker.finder);
    baker.faces = TileFaces.create(scope, baker.field);
    const barriers = Barriers.create(scope, settings, baker.ground, baker.faces);
    baker.passages = NarrowPassages.create(scope, settings, baker.ground, barriers);
    baker.passageWalls = PassageWalls.create(scope, settings, barriers, baker.contours, baker.finder);
    baker.solids = Solids.create(scope, settings, baker.field, baker.faces);
    baker.fitter = SurfaceFitter.create(scope, settings);
    baker.linkFinder = LinkFinder.create(scope, settings, baker.ground);
    baker.outline = scope.list<i32>();
    return baker;
  }

  begin(tileX: i32, tileY: i32): void {
    this.tileX = tileX;
    this.tileY = tileY;
    this.field.reset(tileX, tileY);
    this.isPaused = false;
    this.faces.reset();
    this.linkFinder.links.length = 0;
  }

  /** `tile` is the tile's number in the soup. Adds at most `count` of its triangles from the `first` on, and returns how many. */
  addSoup(soup: Soup, tile: u32, first: u32, count: u32): u32 {
    if (!first) this.faces.addSoup(soup, tile);
    first += soup.firstIn(tile);
    const end = min(first + count, soup.endIn(tile));
    for (let index = first; index < end; index++) {
      const triangle = soup.triangleAt(index);
      this.field.addTriangle(soup.cornerOf(triangle, 0), soup.cornerOf(triangle, 1), soup.cornerOf(triangle, 2));
    }
    return end - first;
  }

  /** Appends the tile's sheets. Returns false if it has paused, and must be called again. */
  finish(sheets: List<Sheet>): bool {
    if (!this.field.hasFloor) return true;
    if (!this.isPaused) {
      this.ground.build();
      this.passages.mark();
      this.ground.erode();
      this.finder.begin(this.ground);
    }
    while (this.isPaused || this.finder.next()) {
      const place = this.solids.placeOf(this.finder);
      this.isPaused = place === SheetPlace.Pending;
      if (this.isPaused) return false;
      if (place === SheetPlace.Outside) this.addSheet(sheets);
    }
    return true;
  }

  private addSheet(sheets: List<Sheet>): void {
    const settings = this.settings;
    this.contours.build();
    this.passageWalls.fit();
    this.contours.write(this.outline);
    const sheet = this.fitter.build(this.finder, this.ground, this.outline, sheets);
    sheet.finish(this.tileX, this.tileY, settings.cellSize / <f64>UNITS_PER_CELL);
    if (settings.maxDrop || settings.maxJump) this.linkFinder.addLinksOf(sheet);
  }
}
