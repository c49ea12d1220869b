// Finds a way round held agents. The map's own searches know nothing of them, so this one takes over where they block a route.
//
// It is weighted A* over the ways out of each polygon or cell. Where a held agent is in the way, the corners of an octagon round that
// agent become nodes too. A portal that held agents divide is a separate node for each part.
//
// Guarantee: its path is clear of walls and held agents. It is not the shortest, and it may miss a gap that is less than a tenth
// wider than the agent. If it finds no path, it gives the one that ends closest to the goal.

import { AllocationScope } from '../core/allocation-scope';
import { BinaryHeap } from '../core/binary-heap';
import { KeyTable } from '../core/key-table';
import { List } from '../core/list';
import { exists } from '../core/memory';
import { Records } from '../core/records';
import { Vec3 } from '../geometry/vec3';
import { Status } from '../search/status';
import { Ground } from './ground/ground';
import { addWaypoint, Exit, Spot, Waypoint } from './ground/places';
import { HeldAgents } from './held-agents';

const HEURISTIC_WEIGHT: f64 = 1.2;
/** The corners of the octagon are this multiple of the sum of the radii from the held agent. Its sides then clear that agent. */
const RING_SCALE: f64 = 1.1;
const RING_CORNERS: u32 = 8;
/** One expansion goes round at most this many held agents. */
const MAX_RINGS: u32 = 6;
const EXPANSIONS_PER_SLICE: u32 = 4;
const SQRT_HALF: f64 = Math.SQRT1_2;

/** Its x, y, z and cell make it a `Spot`. */
@unmanaged
@final
class DetourNode extends Vec3 {
  cell: usize;
  parent: u32;
  cost: f64;
  /** If a link leads here from the parent, as in `Exit`. */
  entryX: f64;
  entryY: f64;
  entryZ: f64;
  linkCost: f64;
  linkId: i32;
  /** The offset of the held agent whose octagon it is on, or 0. */
  ring: u32;
  isClosed: bool;
}

@unmanaged
@final
export class DetourSearch {
  /** Any node this close to the goal ends the search. */
  private within: f64;
  private closestDistance: f64;
  private closest: u32;
  private ground: Ground;
  private held: HeldAgents;
  private goal: Spot;
  private nodes: Records<DetourNode>;
  private offsets: KeyTable;
  private open: BinaryHeap;
  /** The node that is being expanded, and the held agents that have been in its way. */
  private from: Spot;
  private rings: List<u32>;
  /** Working memory. */
  private exits: Records<Exit>;
  private probe: Spot;

  static create(scope: AllocationScope, held: HeldAgents): DetourSearch {
    const search = scope.make<DetourSearch>();
    search.held = held;
    search.goal = scope.make<Spot>();
    search.nodes = scope.records<DetourNode>();
    search.offsets = KeyTable.create(scope);
    search.open = scope.heap();
    search.from = scope.make<Spot>();
    search.rings = scope.list<u32>();
    search.exits = scope.records<Exit>();
    search.probe = scope.make<Spot>();
    return search;
  }

  begin(ground: Ground, start: Spot, goal: Spot, within: f64): void {
    const cover = this.held.findCover(goal, ground.radius);
    this.ground = ground;
    this.goal.copy(goal);
    this.within = within;
    if (exists(cover))
      this.within = max(within, cover.distanceTo(goal.x, goal.y) + 1.01 * RING_SCALE * (cover.radius + ground.radius));
    this.closestDistance = Infinity;
    this.nodes.clear();
    this.offsets.clear();
    this.open.begin(0);
    this.closest = this.offer(0, start, 0, 0);
  }

  step(): Status {
    for (let count: u32 = 0; count < EXPANSIONS_PER_SLICE; count++) {
      if (this.open.isEmpty) return Status.Unreachable;
      const offset = this.open.pop();
      const node = this.nodes.at(offset);
      if (node.isClosed) continue;
      node.isClosed = true;
      const distance = node.distanceTo(this.goal.x, this.goal.y) + abs(node.z - this.goal.z);
      if (distance < this.closestDistance) {
        this.closestDistance = distance;
        this.closest = offset;
      }
      if (distance <= this.within) return Status.Found;
      this.expand(offset);
    }
    return Status.Running;
  }

  /** Appends the path to the node that is closest to the goal. It has many more points than it needs. */
  readPath(points: Records<Waypoint>): void {
    const first = points.end;
    for (let offset = this.closest; offset; offset = this.nodes.at(offset).parent) {
      const node = this.nodes.at(offset);
      addWaypoint(points, node.x, node.y, node.z);
      if (node.linkCost < 0) continue;
      const entry = addWaypoint(points, node.entryX, node.entryY, node.entryZ);
      entry.linkCost = node.linkCost;
      entry.linkId = node.linkId;
    }
    points.reverse(first);
  }

  private expand(offset: u32): void {
    const exits = this.exits;
    const from = this.from;
    const goal = this.goal;
    from.copy(changetype<Spot>(this.nodes.at(offset)));
    this.rings.length = 0;
    if (this.nodes.at(offset).ring) this.rings.push(this.nodes.at(offset).ring);
    exits.clear();
    this.ground.listExits(from, goal, exits);
    for (let each = exits.first; each < exits.end; each += exits.size) this.tryExit(offset, exits.at(each));
    // A goal on the border of two polygons or cells lies in both, so being near it counts too.
    const isNearGoal = from.cell === goal.cell || from.distanceTo(goal.x, goal.y) < 4 * this.ground.radius;
    const cost = isNearGoal ? this.walkTo(goal.x, goal.y) : Infinity;
    if (cost < Infinity && abs(this.probe.z - goal.z) < this.ground.radius) this.offer(1, goal, offset, cost);
    for (let index: u32 = 0; index < this.rings.length; index++) this.goRound(offset, this.rings.at(index));
  }

  private tryExit(parent: u32, exit: Exit): void {
    const probe = this.probe;
    if (exit.linkCost < 0) probe.copyFrom(exit);
    else probe.set(exit.entryX, exit.entryY, exit.entryZ);
    if (!this.isClear(probe) || (exit.linkCost >= 0 && exists(this.held.findCover(exit, this.ground.radius)))) return;
    let part: u32 = 0;
    probe.set(exit.portalX, exit.portalY, exit.z);
    for (let fraction: f64 = -1; this.held.findHit(probe, exit, this.ground.radius, fraction); part++)
      fraction = this.held.hitFraction;
    const offset = this.offer(KeyTable.pair(exit.key, part), changetype<Spot>(exit), parent, exit.cost);
    if (!offset) return;
    const node = this.nodes.at(offset);
    node.entryX = exit.entryX;
    node.entryY = exit.entryY;
    node.entryZ = exit.entryZ;
    node.linkCost = exit.linkCost;
    node.linkId = exit.linkId;
  }

  private goRound(parent: u32, ring: u32): void {
    const disc = this.held.discs.at(ring);
    let dx = RING_SCALE * (disc.radius + this.ground.radius);
    let dy: f64 = 0;
    for (let corner: u32 = 0; corner < RING_CORNERS; corner++) {
      const key = KeyTable.pair(0, ring + corner);
      const known = this.offsets.get(key);
      const cost = known && this.nodes.at(known).isClosed ? Infinity : this.walkTo(disc.x + dx, disc.y + dy);
      const offset = cost < Infinity ? this.offer(key, this.probe, parent, cost) : 0;
      if (offset) this.nodes.at(offset).ring = ring;
      const turned = (dx - dy) * SQRT_HALF;
      dy = (dx + dy) * SQRT_HALF;
      dx = turned;
    }
  }

  /** Returns the cost of a straight walk from the expanded node, or Infinity. `probe` is where it ends. */
  private walkTo(x: f64, y: f64): f64 {
    this.probe.copy(this.from);
    const cost = this.ground.cast(this.probe, x, y);
    return this.isClear(this.probe) ? cost : Infinity;
  }

  /** Notes the held agent that is in the way, if there is one. */
  private isClear(to: Vec3): bool {
    const hit = this.held.findHit(this.from, to, this.ground.radius);
    if (hit && this.rings.length < MAX_RINGS && !this.rings.includes(hit)) this.rings.push(hit);
    return !hit;
  }

  /** Returns the node's offset, or 0 if a path to it is known that costs no more. */
  private offer(key: u64, spot: Spot, parent: u32, stepCost: f64): u32 {
    const nodes = this.nodes;
    const cost = parent ? nodes.at(parent).cost + stepCost : 0.0;
    const entry = this.offsets.entryOf(key);
    let offset = this.offsets.at(entry);
    if (offset && (nodes.at(offset).isClosed || nodes.at(offset).cost <= cost)) return 0;
    if (!offset) offset = nodes.add();
    this.offsets.set(entry, offset);
    const node = nodes.at(offset);
    changetype<Spot>(node).copy(spot);
    node.parent = parent;
    node.cost = cost;
    node.linkCost = -1;
    node.ring = 0;
    node.isClosed = false;
    this.open.push(cost + HEURISTIC_WEIGHT * spot.distanceTo(this.goal.x, this.goal.y), offset);
    return offset;
  }
}
