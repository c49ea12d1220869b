// The index of `contractionHierarchy` and `hubLabels`, and the stages of its build. Without labels it is a plain hierarchy.

import { List } from '../../core/list';
import { create, destroy, exists, none } from '../../core/memory';
import { Contraction } from './contraction';
import { HIERARCHY_BYTES_PER_ARC, Hierarchy } from './hierarchy';
import { HubLabels } from './hub-labels';
import { Labelling } from './labelling';
import { NO_VERTEX } from './reduced-graph';
import { SharpTurns } from './sharp-turns';

/** Labels need the whole order, so contraction goes on for this many times as long. */
const EFFORT_FOR_LABELS: f64 = 8;
/** The share of the progress that contraction has if labelling follows it. */
const CONTRACTION_SHARE: f64 = 0.6;

@unmanaged
@final
export class ContractedIndex {
  hierarchy: Hierarchy;
  labels: HubLabels;
  /** For each rank, the sharp turns there, or none. */
  turns: List<SharpTurns>;
  /** For each rank, its node on the map. Only `wayfast/inspect` reads it. */
  nodes: List<u32>;
  private maxLabelBytes: f64;
  /** These two exist only during their stages of the build. */
  private contraction: Contraction;
  private labelling: Labelling;
  /** How many vertices have had their arcs added to `contraction`. */
  private linkedCount: u32;

  /** With `maxLabelBytes` of 0 there are no labels. */
  init(maxLabelBytes: f64): void {
    this.maxLabelBytes = maxLabelBytes;
    this.hierarchy = create<Hierarchy>();
    this.hierarchy.init();
    this.labels = create<HubLabels>();
    this.labels.init(this.hierarchy);
    this.turns = create<List<SharpTurns>>();
    this.nodes = create<List<u32>>();
  }

  /** During contraction, this counts what the arcs so far will take. */
  get bytes(): f64 {
    const arcCount = exists(this.contraction) ? this.contraction.graph.arcCount : 0;
    return (
      this.hierarchy.bytes + this.labels.bytes + 8 * <f64>this.turns.length + HIERARCHY_BYTES_PER_ARC * <f64>arcCount
    );
  }

  /** Does about `work` units of the build. Returns the progress, which is 1 when done, or -1 if there are too many vertices. */
  build<Reduced>(reduced: Reduced, work: i32): f64 {
    const hasLabels = this.maxLabelBytes > 0;
    if (!exists(this.labelling)) {
      const progress = this.contract<Reduced>(reduced, work);
      if (progress < 1 || !hasLabels) return hasLabels && progress > 0 ? CONTRACTION_SHARE * progress : progress;
      this.labelling = create<Labelling>();
      this.labelling.init(this.labels, this.maxLabelBytes);
      return CONTRACTION_SHARE;
    }
    const progress = this.labelling.step(work);
    if (progress < 1) return CONTRACTION_SHARE + (1 - CONTRACTION_SHARE) * progress;
    this.labelling.dispose();
    this.labelling = none<Labelling>();
    return 1;
  }

  /** Is called instead of a build, once the words of the hierarchy and the labels are loaded. Returns false if they are malformed. */
  open<Reduced>(reduced: Reduced): bool {
    while (!reduced.findVertices(1 << 20));
    return reduced.vertexCount < NO_VERTEX && this.openWords<Reduced>(reduced);
  }

  private contract<Reduced>(reduced: Reduced, work: i32): f64 {
    if (!exists(this.contraction)) {
      if (!reduced.findVertices(work)) return 0;
      if (reduced.vertexCount >= NO_VERTEX) return -1;
      const maxEffort = reduced.maxEffort * (this.maxLabelBytes > 0 ? EFFORT_FOR_LABELS : 1.0);
      this.contraction = create<Contraction>();
      this.contraction.init(reduced.vertexCount, reduced.isSymmetric, maxEffort);
    }
    const graph = this.contraction.graph;
    for (; work > 0 && this.linkedCount < graph.vertexCount; this.linkedCount++) {
      graph.leaving(this.linkedCount).turns = reduced.turnsAt(this.linkedCount);
      work -= 1 + reduced.addArcsOf(this.linkedCount, graph);
    }
    if (work <= 0) return 0;
    const progress = this.contraction.step(work);
    if (progress < 1) return progress;
    this.hierarchy.write(this.contraction);
    this.contraction.dispose();
    this.contraction = none<Contraction>();
    this.openWords<Reduced>(reduced);
    return 1;
  }

  private openWords<Reduced>(reduced: Reduced): bool {
    const hierarchy = this.hierarchy;
    if (!hierarchy.open(reduced.vertexCount, reduced.isSymmetric)) return false;
    this.turns.resize(hierarchy.vertexCount);
    this.nodes.resize(hierarchy.vertexCount);
    for (let rank: u32 = 0; rank < hierarchy.vertexCount; rank++) {
      this.turns.set(rank, reduced.turnsAt(hierarchy.vertexAt(rank)));
      this.nodes.set(rank, reduced.nodeOf(hierarchy.vertexAt(rank)));
    }
    return this.labels.open();
  }

  dispose(): void {
    this.hierarchy.dispose();
    this.labels.dispose();
    this.turns.dispose();
    this.nodes.dispose();
    this.contraction.dispose();
    this.labelling.dispose();
    destroy(this);
  }
}
