// The funnel algorithm (Lee and Preparata, 1984), which finds the shortest path through a corridor of convex polygons.
//
// The funnel consists of the shortest paths to the two ends of the latest portal. They separate at the apex. The paths are
// stored as nodes that point back towards the start. A node never moves, so TA* can share nodes between all the corridors
// that begin alike.

import { List } from '../../core/list';
import { none } from '../../core/memory';
import { Records } from '../../core/records';
import { LinkEnd } from '../../domains/navmesh/link';
import { HalfEdge } from '../../domains/navmesh/poly';
import { Predicates } from '../../geometry/predicates';
import { Vec2 } from '../../geometry/vec2';
import { PathPoint } from '../../search/mesh-result';
import { Scratch } from '../../search/scratch';

const LEFT_SIDE: i32 = 1;
const RIGHT_SIDE: i32 = -1;

@unmanaged
@final
export class FunnelNode extends Vec2 {
  /** The length of the path from the start. Only TA* and HPA* compute it. */
  length: f64;
  parent: u32;
  edge: HalfEdge;
  /** As in `PathPoint`. */
  side: i32;
  /** Set by TA* if it knows a shorter path to this node or to one of its ancestors. */
  isDominated: bool;
}

@unmanaged
@final
export class Funnel {
  nodes: Records<FunnelNode>;
  /** The offsets of three nodes. */
  apex: u32;
  left: u32;
  right: u32;

  static create(scratch: Scratch): Funnel {
    const funnel = scratch.make<Funnel>();
    funnel.nodes = scratch.records<FunnelNode>();
    return funnel;
  }

  /** Starts at a point in the polygon of `edge`. */
  begin(x: f64, y: f64, edge: HalfEdge): void {
    this.nodes.clear();
    this.apex = this.left = this.right = this.addNode(x, y, edge, 0, 0);
  }

  /** Moves the funnel through a portal, into the polygon of `edge`. */
  @inline enter(edge: HalfEdge): void {
    if (!this.endsAt(this.left, edge)) this.left = this.extend(edge.x, edge.y, edge, LEFT_SIDE);
    if (!this.endsAt(this.right, edge.next)) this.right = this.extend(edge.next.x, edge.next.y, edge.next, RIGHT_SIDE);
  }

  /**
   * Returns a new last node for one side. The apex moves forward if the path to that node bends around the other side.
   */
  extend(x: f64, y: f64, edge: HalfEdge, side: i32): u32 {
    const nodes = this.nodes;
    let tip = side === LEFT_SIDE ? this.left : this.right;
    while (tip !== this.apex && this.turnTowards(tip, x, y) * <f64>side <= 0) tip = nodes.at(tip).parent;
    if (tip === this.apex) {
      tip = side === LEFT_SIDE ? this.right : this.left;
      while (tip !== this.apex && this.turnTowards(tip, x, y) * <f64>side >= 0) tip = nodes.at(tip).parent;
      this.apex = tip;
    }
    return this.addNode(x, y, edge, side, tip);
  }

  /** Returns a node for a point in the polygon that was entered last. The funnel stays as it was. */
  reach(x: f64, y: f64, edge: HalfEdge): u32 {
    const apex = this.apex;
    const node = this.extend(x, y, edge, LEFT_SIDE);
    this.nodes.at(node).side = 0;
    this.apex = apex;
    return node;
  }

  /** Appends the path from the start to a node. */
  trace(node: u32, path: Records<PathPoint>): void {
    const first = path.end;
    for (; node; node = this.nodes.at(node).parent) {
      const point = path.at(path.add());
      point.moveTo(this.nodes.at(node).x, this.nodes.at(node).y);
      point.edge = this.nodes.at(node).edge;
      point.side = this.nodes.at(node).side;
      point.linkEntry = none<LinkEnd>();
    }
    path.reverse(first);
  }

  /** Both points lie in the polygon that the funnel is leaving, so comparing positions is safe where floors overlap. */
  @inline private endsAt(node: u32, point: Vec2): bool {
    return this.nodes.at(node).x === point.x && this.nodes.at(node).y === point.y;
  }

  @inline private turnTowards(offset: u32, x: f64, y: f64): f64 {
    const node = this.nodes.at(offset);
    const parent = this.nodes.at(node.parent);
    return Predicates.orient2dAt(parent.x, parent.y, node.x, node.y, x, y);
  }

  @inline private addNode(x: f64, y: f64, edge: HalfEdge, side: i32, parent: u32): u32 {
    const offset = this.nodes.add();
    const node = this.nodes.at(offset);
    node.moveTo(x, y);
    node.length = 0;
    node.parent = parent;
    node.edge = edge;
    node.side = side;
    node.isDominated = false;
    return offset;
  }
}

/** Appends to `path` the shortest path through a corridor from its index `first` on. It is given as in `MeshResult`. */
export function findPathInCorridor(
  scratch: Scratch,
  corridor: List<HalfEdge>,
  first: u32,
  from: Vec2,
  to: Vec2,
  path: Records<PathPoint>,
): void {
  const mark = scratch.mark;
  const funnel = Funnel.create(scratch);
  funnel.begin(from.x, from.y, corridor.at(first));
  for (let index = first + 1; index < corridor.length; index++) funnel.enter(corridor.at(index));
  funnel.trace(funnel.reach(to.x, to.y, corridor.last), path);
  scratch.release(mark);
}
