// What a map gives to `contractionHierarchy` and `hubLabels`. Both work on a reduced graph, whose vertices are the places
// where cheapest paths can turn. Every cheapest path must be a direct way that touches no vertex, or go from the start to
// one of its terminals, along arcs, and from a terminal of the goal to the goal. All costs are the map's true costs.
// whole-graph.ts is the simplest example, and exports/graph-contraction.ts shows the module that a kind of map needs.
//
// The type parameter `Reduced` is the graph. It lasts as long as its index.
//
//   findVertices(work: i32): bool       does about `work` units of numbering the vertices from 0, and returns true when done.
//                                       It runs again after a load, and must then give the same numbers
//   vertexCount: u32, isSymmetric: bool valid from then on. Symmetric means that every arc costs the same both ways
//   addArcsOf(vertex, arcs: RemainingGraph): i32
//                                       calls `arcs.addArc` for each arc that leaves a vertex, and returns the work that took.
//                                       A symmetric edge needs adding from one end only. It is not called after a load
//   turnsAt(vertex): SharpTurns         the turns that no cheapest path makes there, or none. An arc or a terminal has a byte of
//                                       directions at each vertex, in any code that the table understands. 0 is never banned
//   nodeOf(vertex): u32                 for `wayfast/inspect`: the vertex's node on the map. 0 on a mesh
//   maxEffort: f64                      how many arcs contraction may look at before it leaves the rest as a core
//   effortForLabels: f64                multiplies `maxEffort` if hub labels will follow, which gain from a small core
//   bytes: f64
//
// The type parameter `Ends` is the two ends of one query. It is leased from the context's scratch with every field zero.
//
//   begin(context, reduced)             reads the context's query, whose start and goals are open and may be connected
//   goalCount: u32                      the methods below number the goals from 0, in any order
//   quickCost(): f64                    the cost of a direct way to goal 0 if that is known to be the answer, or else Infinity.
//                                       It is asked first, if there is one goal. If it is finite, nothing is connected
//   connectStart(terminals)             calls `terminals.add` for each vertex that the start leads to
//   connectGoal(goal, terminals)        the same for each vertex that leads to a goal. Both must be quick, as they are not sliced
//   hasDirectWays: bool                 false if `directCost` is always Infinity
//   directCost(goal, limit): f64        the cost of the cheapest way that touches no vertex. It may be Infinity unless that is
//                                       under `limit`. `connectStart` has been called, but `connectGoal` may not have been
//   keyOf(goal): u32                    for `findCosts`: the goal's node, or on a mesh its `MeshGoal.number`
//   boundToGoals(vertex): f64           a lower bound on the cost from a vertex to the nearest goal. 0 will do
//   boundFromStart(vertex): f64         the same from the start to a vertex
//   writePath(goal, vertices: List<u32>, cost: f64): bool
//                                       writes the path from the start through these vertices, of which a direct way has none, to
//                                       the context's result. After a damaged save any vertices may follow each other: it
//                                       must then stay within memory, and may return false

import { List } from '../../core/list';

/** A vertex number has 24 bits, and this one is not used. */
export const NO_VERTEX: u32 = 0xffffff;

/** A search from the start follows arcs forwards. One from a goal follows them backwards. */
export const FORWARD: u32 = 0;
export const BACKWARD: u32 = 1;

/** A path that costs at most this many times another is as cheap, since sums in another order are rounded differently. */
export const TIE: f64 = 1 + 1.0e-13;

/** A vertex at which one end of a query joins the reduced graph. */
@unmanaged
@final
export class Terminal {
  /** The cost between the end and the vertex. */
  cost: f64;
  vertex: u32;
  /** The number of the goal, above the directions from the vertex towards the end. */
  tag: u32;

  @inline get goal(): u32 {
    return this.tag >> 8;
  }

  @inline get directions(): u32 {
    return this.tag & 0xff;
  }
}

/** A list of terminals, in the memory of a list of doubles. A vertex may be listed more than once. */
@unmanaged
@final
export class Terminals {
  @inline static on(list: List<f64>): Terminals {
    return changetype<Terminals>(list);
  }

  @inline get count(): u32 {
    return changetype<List<f64>>(this).length >> 1;
  }

  @inline set count(count: u32) {
    changetype<List<f64>>(this).length = count << 1;
  }

  @inline reserve(count: u32): void {
    changetype<List<f64>>(this).reserve(count << 1);
  }

  /** The pointer is valid until a terminal is added. */
  @inline at(index: u32): Terminal {
    assert(index < this.count);
    return changetype<Terminal>(changetype<List<f64>>(this).data + (index << 4));
  }

  /** `directions` are those in which the way to the query's end can leave the vertex. */
  @inline add(vertex: u32, cost: f64, directions: u32 = 0): void {
    const list = changetype<List<f64>>(this);
    if (list.length + 2 > list.capacity) list.reserve(list.length + 2);
    const terminal = changetype<Terminal>(list.end);
    list.length += 2;
    terminal.cost = cost;
    terminal.vertex = vertex;
    terminal.tag = directions;
  }
}
