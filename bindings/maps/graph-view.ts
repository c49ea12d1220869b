import { invalid, WayfastError } from '../errors.js';
import type { MapView } from '../jobs/map-view.js';
import type { Saved } from '../jobs/saved.js';
import type { Engine, Solver } from '../jobs/solver.js';
import type { Arena, WordReader, Workspace } from '../wasm/arena.js';
import { Metric, type Status } from '../wasm/generated/enums.js';
import { type GraphExports, graphModule } from '../wasm/generated/graph.js';
import type { Lifetime } from '../wasm/lifetime.js';
import type { Pointer } from '../wasm/module.js';
import { announce, type Watched } from './edits.js';
import { checkVertex } from './graph-input.js';
import type { StoredGraph } from './vertex-order.js';

function vertexReader(vertices: Uint32Array): WordReader<number[]> {
  return (nodes, first, end) => {
    const listed = new Array<number>(end - first);
    for (let index = first; index < end; index++) listed[index - first] = vertices[nodes[index]] | 0;
    return listed;
  };
}

/** A graph in Wasm memory. It has no units, so it is its own only view. */
export class GraphView implements MapView<number>, Watched {
  readonly kind = 'graph';
  readonly watchers: Watched['watchers'] = new Set();
  readonly space: Pointer<'Graph'>;
  readonly nodeCount: number;
  readonly isSymmetric: boolean;
  readonly hasPositions: boolean;
  readonly pointsOf: WordReader<number[]>;
  readonly nodes: Uint32Array;
  readonly vertices: Uint32Array;
  private readonly wasm: GraphExports;

  constructor(
    readonly arena: Arena,
    lifetime: Lifetime,
    { vertexCount, directed, edges, positions, vertices, nodes }: StoredGraph,
  ) {
    const wasm = arena.exportsOf(graphModule);
    this.wasm = wasm;
    this.nodes = nodes;
    this.vertices = vertices;
    this.pointsOf = vertexReader(vertices);
    this.nodeCount = vertexCount;
    this.isSymmetric = !directed;
    this.hasPositions = positions !== undefined;
    this.space = lifetime.own(wasm.createGraph(), wasm.disposeGraph);
    wasm.initGraph(this.space, vertexCount, directed, this.hasPositions);
    const numbers = wasm.createNumbers();
    try {
      if (positions) {
        arena.write(wasm.resizeNumbers(numbers, positions.length), positions);
        wasm.placeVertices(this.space, numbers);
      }
      arena.write(wasm.resizeNumbers(numbers, edges.length), edges);
      wasm.buildGraph(this.space, numbers);
    } finally {
      wasm.disposeNumbers(numbers);
    }
  }

  get revision(): number {
    return this.wasm.graphRevision(this.space);
  }

  edgeCost(from: number, to: number): number {
    return this.wasm.graphEdgeCost(this.space, from, to);
  }

  setEdge(from: number, to: number, cost: number): void {
    if (from === to) return;
    const needsRepair = this.wasm.setGraphEdge(this.space, from, to, cost);
    announce(this, 'setEdge', from, to, cost);
    if (!needsRepair) return;
    try {
      this.wasm.repairGraph(this.space, from, to);
    } catch (error) {
      // The edit has been made. With no memory to repair the components, the next query rebuilds them.
      if (!(error instanceof WayfastError)) throw error;
    }
  }

  forUnit(unit: unknown): GraphView {
    if (unit !== undefined) throw invalid('unit', 'left out, since a graph has no units', unit, 'UNSUPPORTED');
    return this;
  }

  nodeOf(vertex: unknown, name: string): number {
    return this.nodes[checkVertex(name, vertex, this.nodeCount)];
  }

  pointOf(node: number): number {
    return this.vertices[node];
  }

  fingerprint(): number {
    return this.wasm.fingerprintOfGraph(this.space, false);
  }

  /** Earlier fingerprints also counted the more expensive of parallel edges. The index is as good without them. */
  migrate({ fingerprint, words }: Saved): Uint32Array | undefined {
    return fingerprint === this.wasm.fingerprintOfGraph(this.space, true) ? words : undefined;
  }

  fastest(): Solver {
    return this.aStar();
  }

  aStar(metric: Metric = Metric.Natural, weight = 1): Solver {
    const { wasm } = this;
    const engine: Engine = { step: wasm.stepGraphAStar };
    return {
      isInexact: weight > 1,
      begin(workspace) {
        wasm.beginGraphAStar(workspace, metric, weight);
        return engine;
      },
    };
  }

  label(): void {
    this.wasm.labelGraph(this.space);
  }

  hide(vertex: number, isHidden: boolean): void {
    this.wasm.hideVertex(this.space, vertex, isHidden);
  }

  screen(workspace: Workspace): Status {
    return this.wasm.screenGraph(workspace);
  }

  traceClosest(workspace: Workspace): void {
    this.wasm.traceClosestOnGraph(workspace);
  }

  measure(workspace: Workspace): number {
    return this.wasm.measureGraphRoute(workspace);
  }

  keepCorners(workspace: Workspace): void {
    this.wasm.keepGraphCorners(workspace);
  }
}
