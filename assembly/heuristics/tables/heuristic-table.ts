// The handle by which the bindings build, save and load any heuristic's table. It owns the table of its kind.

import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { create, destroy, exists, none } from '../../core/memory';
import { Domain } from '../../domains/domain';
import { scaleFor } from '../../search/distance-map';
import { CANONICAL_WORDS_PER_NODE, CanonicalBuilder, CanonicalTable } from './canonical';
import { DeadEndTable } from './dead-end';
import { DifferentialTable, rowWidthFor } from './differential';
import { DifferentialBuilder } from './differential-builder';
import { FloodRounds } from './flood-rounds';
import { GateTable } from './gate-table';
import { GatewayPartitioner } from './gateway-partitioner';
import { PortalPartitioner } from './portal-partitioner';
import { PortalRounds } from './portal-rounds';
import { TABLE_HEADER_WORDS, TableHeader } from './saved-table';

export enum TableKind {
  Alt = 0,
  AltBest = 1,
  CompressedDifferential = 2,
  Canonical = 3,
  Gateway = 4,
  Portal = 5,
  DeadEnd = 6,
}

/** The share of the reported progress that the portal partitioner takes. */
const PARTITION_SHARE: f64 = 0.25;

function isDifferential(kind: TableKind): bool {
  return kind === TableKind.Alt || kind === TableKind.AltBest || kind === TableKind.CompressedDifferential;
}

/** Returns about how many bytes a table would take. The arguments are those of `HeuristicTable.init`. */
export function estimateTableBytes(domain: Domain, kind: TableKind, count: u32): f64 {
  const nodeCount = <f64>domain.nodeCount;
  const isCompressed = kind === TableKind.CompressedDifferential;
  if (isDifferential(kind)) return 4 * nodeCount * <f64>rowWidthFor(count, domain.isReversible, isCompressed);
  const pairs = <f64>min(count, domain.nodeCount) * <f64>min(count, domain.nodeCount);
  return 4 * (pairs + nodeCount * (kind === TableKind.Canonical ? <f64>CANONICAL_WORDS_PER_NODE : 1.0));
}

@unmanaged
@final
export class HeuristicTable {
  kind: TableKind;
  /** The saved words, which start with a `TableHeader`. */
  words: List<u32>;
  private scope: AllocationScope;

  // Exactly one of these is set.
  differential: DifferentialTable;
  canonical: CanonicalTable;
  gates: GateTable;
  deadEnds: DeadEndTable;

  private floods: FloodRounds;
  /** Holds the one of the four objects below that the build needs. It is cleared when that has done its job. */
  private buildScope: AllocationScope;
  private differentialBuilder: DifferentialBuilder;
  private canonicalBuilder: CanonicalBuilder;
  private gatewayPartitioner: GatewayPartitioner;
  private portalPartitioner: PortalPartitioner;
  private portalRounds: PortalRounds;
  private isPartitioned: bool;

  /** `count` is the number of landmarks, or the most canonical nodes or gates. */
  init(domain: Domain, kind: TableKind, count: u32): void {
    const scope = create<AllocationScope>();
    this.scope = scope;
    this.buildScope = create<AllocationScope>();
    this.kind = kind;
    this.floods = scope.make<FloodRounds>();
    this.words = scope.list<u32>(TABLE_HEADER_WORDS);
    this.header.scale = scaleFor(domain);
    if (isDifferential(kind)) {
      this.differential = this.makeSaved<DifferentialTable>(domain);
      this.differential.init(scope, count, kind === TableKind.CompressedDifferential);
    } else if (kind === TableKind.Canonical) {
      this.canonical = this.makeSaved<CanonicalTable>(domain);
      this.canonical.maxCanonicalCount = count;
    } else if (kind === TableKind.DeadEnd) {
      this.deadEnds = scope.make<DeadEndTable>();
      this.deadEnds.init(scope, domain.layer);
    } else {
      this.gates = this.makeSaved<GateTable>(domain);
      this.gates.init(scope, count);
    }
  }

  @inline get header(): TableHeader {
    return changetype<TableHeader>(this.words.data);
  }

  get bytes(): f64 {
    const saved = 4 * <f64>this.words.length;
    if (exists(this.gates)) return saved + this.gates.derivedBytes;
    return exists(this.deadEnds) ? saved + this.deadEnds.bytes : saved;
  }

  /** Does about `work` units of the build, and returns the progress: 1 when done. */
  build(work: i32): f64 {
    let progress: f64;
    if (exists(this.differential)) progress = this.buildDifferential(work);
    else if (exists(this.canonical)) progress = this.buildCanonical(work);
    else if (exists(this.deadEnds)) progress = this.deadEnds.build(work);
    else progress = this.kind === TableKind.Gateway ? this.buildGateways(work) : this.buildPortals(work);
    if (progress === 1) this.releaseBuildMemory();
    return progress;
  }

  /** In place of a build, derives the table from loaded words. Returns false if they are malformed. */
  open(): bool {
    if (this.words.length < TABLE_HEADER_WORDS || !(this.header.scale > 0 && this.header.scale < Infinity))
      return false;
    if (exists(this.differential)) return this.differential.open();
    if (exists(this.canonical)) return this.canonical.open();
    return exists(this.gates) && this.gates.open();
  }

  dispose(): void {
    if (exists(this.floods)) this.floods.release();
    if (exists(this.buildScope)) this.buildScope.dispose();
    if (exists(this.scope)) this.scope.dispose();
    destroy(this);
  }

  private makeSaved<Table>(domain: Domain): Table {
    const table = this.scope.make<Table>();
    table.domain = domain;
    table.words = this.words;
    return table;
  }

  private buildDifferential(work: i32): f64 {
    if (!exists(this.differentialBuilder))
      this.differentialBuilder = DifferentialBuilder.create(this.buildScope, this.differential);
    return this.floods.step(this.differential, this.differentialBuilder, work);
  }

  private buildCanonical(work: i32): f64 {
    if (!exists(this.canonicalBuilder))
      this.canonicalBuilder = CanonicalBuilder.create(this.buildScope, this.canonical);
    return this.floods.step(this.canonical, this.canonicalBuilder, work);
  }

  private buildGateways(work: i32): f64 {
    if (this.isPartitioned) return this.floods.step(this.gates, this.gates, work);
    if (!exists(this.gatewayPartitioner))
      this.gatewayPartitioner = GatewayPartitioner.create(this.buildScope, this.gates);
    this.isPartitioned = this.gatewayPartitioner.step(work);
    if (this.isPartitioned) this.releaseBuildMemory();
    return 0;
  }

  private buildPortals(work: i32): f64 {
    const gates = this.gates;
    if (this.isPartitioned) return PARTITION_SHARE + (1 - PARTITION_SHARE) * this.measurePortals(work);
    if (!exists(this.portalPartitioner)) this.portalPartitioner = PortalPartitioner.create(this.buildScope, gates);
    this.isPartitioned = this.portalPartitioner.step(work);
    const portalCount = this.portalPartitioner.portalCount;
    if (this.isPartitioned) this.releaseBuildMemory();
    return (PARTITION_SHARE * <f64>portalCount) / <f64>gates.maxGateCount;
  }

  private measurePortals(work: i32): f64 {
    const gates = this.gates;
    if (!gates.domain.isUniformSquares) return this.floods.step(gates, gates, work);
    if (!exists(this.portalRounds)) this.portalRounds = PortalRounds.create(this.buildScope, gates);
    return this.floods.step(gates, this.portalRounds, work);
  }

  private releaseBuildMemory(): void {
    this.floods.release();
    this.buildScope.clear();
    this.differentialBuilder = none<DifferentialBuilder>();
    this.canonicalBuilder = none<CanonicalBuilder>();
    this.gatewayPartitioner = none<GatewayPartitioner>();
    this.portalPartitioner = none<PortalPartitioner>();
    this.portalRounds = none<PortalRounds>();
  }
}
