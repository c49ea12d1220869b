import { LEAVING } from '../../domains/edge-table';
import { ROUNDING_LIFT } from '../../search/distance-map';
import { NodeStore } from '../../search/explored-nodes';
import { Metric } from '../../search/metric';
import { SearchContext } from '../../search/search-context';
import { Estimate } from '../estimate';
import { AltHeuristic } from './alt';
import { AltBestHeuristic } from './alt-best';
import { CanonicalTable } from './canonical';
import { CompressedDifferentialHeuristic } from './compressed-differential';
import { DeadEndHeuristic } from './dead-end';
import { GatewayHeuristic } from './gateway';
import { HeuristicTable, TableKind } from './heuristic-table';
import { PortalHeuristic } from './portal';

/** A loaded table may have any positive scale. This limit keeps every bound finite, so that no priority is NaN. */
const MAX_PER_TABLE_UNIT: f64 = 1.0e298;

/**
 * The `Heuristic` of a `BestFirst` that has a table and a single goal. It takes the larger of the table's bound and the
 * distance that ignores walls. It chooses among the kinds of table at run time, so each search is compiled only once.
 */
@unmanaged
@final
export class TableHeuristic<Space> {
  private kind: TableKind;
  // Only the one that `kind` names is set.
  private alt: AltHeuristic;
  private altBest: AltBestHeuristic;
  private compressed: CompressedDifferentialHeuristic;
  private canonical: CanonicalTable;
  private gateway: GatewayHeuristic;
  private portal: PortalHeuristic;
  private deadEnd: DeadEndHeuristic;

  private withoutWalls: Estimate<Space>;
  private goal: u32;
  /** The search's units for each of the table's. */
  private perTableUnit: f64;
  private weight: f64;
  /** True for the heuristics that are not consistent. */
  reopens: bool;

  /** `context.explored` must have been set. `straight` and `diagonal` are the cheapest steps, in the search's units. */
  init(context: SearchContext, table: HeuristicTable, weight: f64, straight: f64, diagonal: f64): void {
    const kind = table.kind;
    this.kind = kind;
    this.goal = context.query.goal;
    this.weight = weight;
    this.reopens = kind !== TableKind.Alt && kind !== TableKind.AltBest && kind !== TableKind.DeadEnd;
    const perTableUnit = min(1 / (table.header.scale * context.explored.costUnit), MAX_PER_TABLE_UNIT);
    // A search that counts in the table's own integers takes its bounds unchanged, so that ties stay exact.
    const hasSameUnits = context.explored.store === NodeStore.Compact && abs(perTableUnit - 1) < 1.0e-12;
    this.perTableUnit = hasSameUnits ? 1.0 : perTableUnit / ROUNDING_LIFT;
    this.withoutWalls = context.scratch.make<Estimate<Space>>();
    this.withoutWalls.initScaled(context, Metric.Natural, 1, straight, diagonal, LEAVING);
    this.beginLookups(context, table);
  }

  priority<Cost>(node: u32, cost: Cost): f64 {
    if (this.kind === TableKind.DeadEnd && this.deadEnd.isInDeadEnd(node)) return Infinity;
    const bound = <f64>(this.kind === TableKind.Alt ? this.alt.bound(node) : this.otherBound(node)) * this.perTableUnit;
    // Neither number is negative, so their bits compare as they do. That is quicker than `max` on floats.
    const remaining = max(reinterpret<u64>(bound), reinterpret<u64>(this.withoutWalls.remaining(node)));
    return <f64>cost + reinterpret<f64>(remaining) * this.weight;
  }

  @inline isGoal(node: u32, _cost: f64): bool {
    return node === this.goal;
  }

  private beginLookups(context: SearchContext, table: HeuristicTable): void {
    const scratch = context.scratch;
    const kind = this.kind;
    if (kind === TableKind.Alt) {
      this.alt = scratch.make<AltHeuristic>();
      this.alt.begin(context, table.differential);
    } else if (kind === TableKind.AltBest) {
      this.altBest = scratch.make<AltBestHeuristic>();
      this.altBest.begin(context, table.differential);
    } else if (kind === TableKind.CompressedDifferential) {
      this.compressed = scratch.make<CompressedDifferentialHeuristic>();
      this.compressed.begin(context, table.differential);
    } else if (kind === TableKind.Canonical) {
      this.canonical = table.canonical;
    } else if (kind === TableKind.Gateway) {
      this.gateway = scratch.make<GatewayHeuristic>();
      this.gateway.begin(context, table.gates);
    } else if (kind === TableKind.Portal) {
      this.portal = scratch.make<PortalHeuristic>();
      this.portal.begin(context, table.gates);
    } else {
      this.deadEnd = scratch.make<DeadEndHeuristic>();
      this.deadEnd.begin(context, table.deadEnds);
    }
  }

  /** Returns the bound of any heuristic but ALT, whose own is inlined into `priority`. */
  private otherBound(node: u32): i32 {
    const kind = this.kind;
    let bound = 0;
    if (kind === TableKind.AltBest) bound = this.altBest.bound(node);
    else if (kind === TableKind.CompressedDifferential) bound = this.compressed.bound(node);
    else if (kind === TableKind.Canonical) bound = this.canonical.bound(node, this.goal);
    else if (kind === TableKind.Gateway) bound = this.gateway.bound(node);
    else if (kind === TableKind.Portal) bound = this.portal.bound(node);
    return max(bound, 0);
  }
}
