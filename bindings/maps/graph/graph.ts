import { checkCost } from '../../checks.js';
import { invalid } from '../../errors.js';
import { shareIdentity } from '../../identity.js';
import { BaseMap } from '../../planner/planner.js';
import { lifetimeOf } from '../../query/finder.js';
import type { Planning } from '../../query/map-view.js';
import { Arena } from '../../runtime/arena.js';
import type { Lifetime } from '../../runtime/lifetime.js';
import type { Edge, GraphOptions, Point } from '../../types.js';
import { checkCoordinate, checkCount, MAX_VERTICES, readGraph } from './graph-input.js';
import { GraphView } from './graph-view.js';
import { loadGraph, saveGraph } from './saved-graph.js';
import { orderVertices, type StoredGraph } from './vertex-order.js';

const BYTES_PER_VERTEX = 64;

export function allocateGraph(data: StoredGraph): Lifetime<Planning<number>> {
  return Arena.allocateMap(data.vertexCount * BYTES_PER_VERTEX + 2 * data.edges.byteLength, (arena, lifetime) => {
    const view = new GraphView(arena, lifetime, data);
    return { view, solver: view.defaultSolver() };
  });
}

function viewOf(graph: object): GraphView {
  return lifetimeOf<number>(graph).peek().view as GraphView;
}

function viewToEdit(graph: object): GraphView {
  lifetimeOf(graph).checkNotPinned('edited');
  return viewOf(graph);
}

/** A weighted graph, such as a road network or a set of waypoints. Its vertices are the integers from 0. */
export class Graph extends BaseMap<number, never, 'graph'> {
  /** The number of vertices. `addVertex` raises it. */
  readonly vertexCount: number;
  /** Whether each edge leads in one direction only. */
  readonly directed: boolean;

  /**
   * Creates a graph. It is undirected unless `directed` is set. If `positions` are given, searches use the distances
   * between them as a heuristic, which is scaled so that it never overestimates.
   *
   * @param edges A `[from, to, cost]` for each edge.
   * @throws `INVALID_ARGUMENT` for a malformed edge or a negative cost, and `OUT_OF_BOUNDS` for an unknown vertex.
   * @example
   * const roads = Graph.fromEdges([[0, 1, 2.5], [1, 2, 1]]);
   * console.log(roads.findPath(0, 2).cost); // 3.5
   */
  static fromEdges(edges: readonly Edge[], options?: GraphOptions): Graph {
    return new Graph(allocateGraph(orderVertices(readGraph(edges, options))));
  }

  /**
   * Creates a graph from the bytes of `save`.
   *
   * @throws `BAD_SAVE` if they are damaged, or hold anything but a Graph.
   */
  static load(bytes: Uint8Array | ArrayBuffer): Graph {
    return new Graph(allocateGraph(loadGraph(bytes)));
  }

  private constructor(lifetime: Lifetime<Planning<number>>) {
    super(lifetime, 'Graph.fromEdges(edges)');
    this.vertexCount = viewOf(this).nodeCount;
    this.directed = !viewOf(this).isSymmetric;
  }

  /** Returns the vertices, their positions and the edges as bytes, for `load`. */
  save(): Uint8Array {
    return saveGraph(viewOf(this).read());
  }

  /**
   * Adds a vertex with no edges.
   *
   * @param position Required if the graph has positions, and refused if it has none.
   * @returns The new vertex, which is the former `vertexCount`.
   */
  addVertex(position?: Point): number {
    const view = viewToEdit(this);
    if (view.hasPositions === (position === undefined)) {
      const expected = view.hasPositions
        ? 'a point, since the graph has positions'
        : 'left out, since the graph has no positions';
      throw invalid('position', expected, position);
    }
    const [x, y] = (['x', 'y'] as const).map((axis) =>
      view.hasPositions ? checkCoordinate(`position.${axis}`, position?.[axis]) : 0,
    );
    checkCount('vertexCount', view.nodeCount + 1, MAX_VERTICES);
    view.addVertex(x, y);
    (this as { vertexCount: number }).vertexCount = view.nodeCount;
    return view.nodeCount - 1;
  }

  /** The cost of the cheapest edge from one vertex to another, or undefined if there is none. */
  getEdge(from: number, to: number): number | undefined {
    const view = viewOf(this);
    const cost = view.edgeCost(view.nodeOf(from, 'from'), view.nodeOf(to, 'to'));
    return cost < Infinity ? cost : undefined;
  }

  /**
   * Adds an edge or changes its cost, in both directions unless the graph is directed.
   *
   * @param cost The new cost. Pass undefined or Infinity to remove the edge.
   */
  setEdge(from: number, to: number, cost: number | undefined): void {
    const view = viewToEdit(this);
    view.setEdge(
      view.nodeOf(from, 'from'),
      view.nodeOf(to, 'to'),
      cost === undefined ? Infinity : checkCost('cost', cost, true),
    );
  }
}

shareIdentity(Graph, 'Graph');
