// What all crowds on one grid share: its walls, and working memory that is only used within a single call.

import { AllocationScope } from '../../core/allocation-scope';
import { create, destroy, exists } from '../../core/memory';
import { GridLayer } from '../../domains/grid/grid-layer';
import { Joins } from './grid-joins';
import { NearestSpot } from './grid-nearest';
import { Contact } from './grid-sweep';
import { TautPath } from './grid-taut-path';
import { GridWalls } from './grid-walls';

@unmanaged
@final
export class GridSite {
  walls: GridWalls;
  contact: Contact;
  joins: Joins;
  nearest: NearestSpot;
  path: TautPath;
  private scope: AllocationScope;

  init(layer: GridLayer): void {
    const scope = create<AllocationScope>();
    this.scope = scope;
    this.contact = scope.make<Contact>();
    this.joins = Joins.create(scope);
    this.nearest = NearestSpot.create(scope, this.joins);
    this.path = TautPath.create(scope);
    this.walls = scope.make<GridWalls>();
    this.walls.init(layer);
  }

  dispose(): void {
    if (exists(this.walls)) this.walls.dispose();
    if (exists(this.scope)) this.scope.dispose();
    destroy(this);
  }
}
