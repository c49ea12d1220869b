// The index of `contractionHierarchy` and `hubLabels`, and the stages of its build. Without labels it is a plain hierarchy.

import { List } from '../../core/list';
import { create, destroy, exists, none } from '../../core/memory';
import { Contraction } from './contraction';
import { Hierarchy } from './hierarchy';
import { layOutHierarchy, writeRank } from './hierarchy-writer';
import { HubLabels } from './hub-labels';
import { HubTable } from './hub-table';
import { Labelling } from './labelling';
import { BACKWARD, FORWARD, NO_VERTEX } from './reduced-graph';
import { ARC_BYTES } from './remaining-graph';
import { SharpTurns } from './sharp-turns';
import { Unpacker } from './unpacker';

/** The share of the progress that contraction has if labelling follows it. */
const CONTRACTION_SHARE: f64 = 0.6;
const LOADING_WORK: i32 = 1 << 20;

enum Stage {
  Finding = 0,
  Linking = 1,
  Contracting = 2,
  Writing = 3,
  Opening = 4,
  Pooling = 5,
  Labelling = 6,
}

@unmanaged
@final
export class ContractedIndex {
  hierarchy: Hierarchy;
  unpacker: Unpacker;
  labels: HubLabels;
  table: HubTable;
  /** For each rank, the sharp turns there, or none. */
  turns: List<SharpTurns>;
  /** For each rank, its node on the map. Only `wayfast/inspect` reads it. */
  nodes: List<u32>;
  private maxLabelBytes: f64;
  /** These two exist only during their stages of the build. */
  private contraction: Contraction;
  private labelling: Labelling;
  private stage: Stage;
  /** The vertex or rank that the stage comes to next. */
  private next: u32;

  /** With `maxLabelBytes` of 0 there are no labels. */
  init(maxLabelBytes: f64): void {
    this.maxLabelBytes = maxLabelBytes;
    this.hierarchy = create<Hierarchy>();
    this.hierarchy.init();
    this.unpacker = create<Unpacker>();
    this.unpacker.init(this.hierarchy);
    this.turns = create<List<SharpTurns>>();
    this.nodes = create<List<u32>>();
    this.labels = create<HubLabels>();
    this.labels.init(this.hierarchy, this.turns);
    this.table = create<HubTable>();
    this.table.init(this.labels);
  }

  /** During contraction, this counts the arcs so far. */
  get bytes(): f64 {
    const arcCount = this.stage <= Stage.Contracting && exists(this.contraction) ? this.contraction.graph.arcCount : 0;
    const ownBytes = <f64>ARC_BYTES * <f64>arcCount + 8 * <f64>this.turns.length;
    return ownBytes + this.hierarchy.bytes + this.unpacker.bytes + this.labels.bytes + this.labelling.bytes;
  }

  /** Does about `work` units of the build. Returns the progress, which is 1 when done, or -1 if there are too many vertices. */
  build<Reduced>(reduced: Reduced, work: i32): f64 {
    const share = this.maxLabelBytes > 0 ? CONTRACTION_SHARE : 0.99;
    if (this.stage === Stage.Finding) {
      if (!reduced.findVertices(work)) return 0;
      if (reduced.vertexCount >= NO_VERTEX) return -1;
      const maxEffort = reduced.maxEffort * (this.maxLabelBytes > 0 ? reduced.effortForLabels : 1.0);
      this.contraction = create<Contraction>();
      this.contraction.init(reduced.vertexCount, reduced.isSymmetric, maxEffort);
      this.enter(Stage.Linking);
    }
    if (this.stage === Stage.Linking) {
      this.link<Reduced>(reduced, work);
      return 0;
    }
    if (this.stage === Stage.Contracting) {
      const progress = this.contraction.step(work);
      if (progress < 1) return share * progress;
      layOutHierarchy(this.contraction, this.hierarchy);
      this.enter(Stage.Writing);
    } else if (this.stage === Stage.Writing) this.write<Reduced>(reduced, work);
    else if (this.stage === Stage.Opening) this.openRanks<Reduced>(reduced, work);
    else if (this.stage === Stage.Pooling) {
      if (this.unpacker.fillPool(work)) this.enter(Stage.Labelling);
    } else return 1 - (1 - share) * (1 - this.label(work));
    return share;
  }

  /** Is called instead of a build, once the words of the hierarchy and the labels are loaded. Returns false if they are malformed. */
  open<Reduced>(reduced: Reduced): bool {
    while (!reduced.findVertices(LOADING_WORK));
    if (reduced.vertexCount >= NO_VERTEX || !this.beginOpening<Reduced>(reduced)) return false;
    while (this.stage === Stage.Opening) if (!this.openRanks<Reduced>(reduced, LOADING_WORK)) return false;
    while (!this.unpacker.fillPool(LOADING_WORK));
    return true;
  }

  private enter(stage: Stage): void {
    this.stage = stage;
    this.next = 0;
  }

  private link<Reduced>(reduced: Reduced, work: i32): void {
    const graph = this.contraction.graph;
    for (; this.next < graph.vertexCount; this.next++) {
      if (work <= 0) return;
      graph.leaving(this.next).turns = reduced.turnsAt(this.next);
      work -= 1 + reduced.addArcsOf(this.next, graph);
    }
    this.enter(Stage.Contracting);
  }

  private write<Reduced>(reduced: Reduced, work: i32): void {
    for (; this.next < reduced.vertexCount; this.next++) {
      if (work <= 0) return;
      work -= writeRank(this.contraction, this.hierarchy, this.next);
    }
    this.contraction.dispose();
    this.contraction = none<Contraction>();
    this.beginOpening<Reduced>(reduced);
  }

  private beginOpening<Reduced>(reduced: Reduced): bool {
    if (!this.hierarchy.open(reduced.vertexCount, reduced.isSymmetric)) return false;
    this.unpacker.begin();
    this.turns.resize(reduced.vertexCount);
    this.nodes.resize(reduced.vertexCount);
    this.enter(Stage.Opening);
    return this.labels.open();
  }

  private openRanks<Reduced>(reduced: Reduced, work: i32): bool {
    const hierarchy = this.hierarchy;
    for (; this.next < hierarchy.vertexCount; this.next++) {
      const rank = this.next;
      if (work <= 0) return true;
      work -= 1 + hierarchy.endArc(rank, BACKWARD) - hierarchy.firstArc(rank, FORWARD);
      this.turns.set(rank, reduced.turnsAt(hierarchy.vertexAt(rank)));
      this.nodes.set(rank, reduced.nodeOf(hierarchy.vertexAt(rank)));
      if (!hierarchy.openArcs<Unpacker>(rank, this.unpacker)) return false;
    }
    this.enter(Stage.Pooling);
    return true;
  }

  /** Returns the progress of labelling. */
  private label(work: i32): f64 {
    if (!this.maxLabelBytes) return 1;
    if (!exists(this.labelling)) {
      this.labelling = create<Labelling>();
      this.labelling.init(this.labels, this.maxLabelBytes);
    }
    const progress = this.labelling.step(work);
    if (progress < 1) return progress;
    this.labelling.dispose();
    this.labelling = none<Labelling>();
    return 1;
  }

  dispose(): void {
    this.hierarchy.dispose();
    this.unpacker.dispose();
    this.labels.dispose();
    this.table.dispose();
    this.turns.dispose();
    this.nodes.dispose();
    this.contraction.dispose();
    this.labelling.dispose();
    destroy(this);
  }
}
