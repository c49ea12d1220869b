// Gathering: agents that share a goal, the centre, each get a vertex of their own near it, called a slot.

import { BinaryHeap } from '../../core/binary-heap';
import { KeyTable } from '../../core/key-table';
import { List } from '../../core/list';
import { NONE } from './adjacency-lists';
import { DistanceTable } from './distance-table';
import { LexicographicHeap } from './lexicographic-heap';
import { MapfInstance } from './mapf-instance';

const EXTRA_CANDIDATES: u32 = 32;

@unmanaged
@final
export class Gathering {
  private instance: MapfInstance;
  /** The agents that need slots. `assignSlots` reorders them. */
  members: List<u32>;
  /**
   * The slot of each member, after `assignSlots`. It is NONE for a member that has no path or for which there is no
   * room.
   */
  slots: List<u32>;
  /** For each vertex, how many agents have it as their goal. Such a vertex never becomes a slot of another group. */
  goalCounts: List<u32>;
  /** For each vertex, the group that has it as a slot, or 0. The caller maintains this and `goalCounts`. */
  slotOwners: List<u32>;
  /** Whether a slot must have a path back to its centre. */
  private needsReturnPath: bool;
  private seen: KeyTable;
  private frontier: LexicographicHeap;
  private heap: BinaryHeap;
  private path: List<u32>;

  static create(instance: MapfInstance, needsReturnPath: bool): Gathering {
    const gathering = instance.scope.make<Gathering>();
    gathering.instance = instance;
    gathering.needsReturnPath = needsReturnPath;
    gathering.members = instance.scope.list<u32>();
    gathering.slots = instance.scope.list<u32>();
    gathering.goalCounts = instance.scope.list<u32>(instance.graph.count);
    gathering.slotOwners = instance.scope.list<u32>(instance.graph.count);
    gathering.seen = KeyTable.create(instance.scope);
    gathering.frontier = LexicographicHeap.create(instance.scope);
    gathering.heap = instance.scope.heap();
    gathering.path = instance.scope.list<u32>();
    return gathering;
  }

  isFree(vertex: u32, centre: u32): bool {
    return !this.slotOwners.at(vertex) && (vertex === centre || !this.goalCounts.at(vertex));
  }

  /**
   * Fills `slots`. The members that will arrive first get the slots on the far side, so that they block nobody. `goal`
   * is the centre itself, or else the unreachable vertex that the centre substitutes for.
   */
  assignSlots(centre: u32, goal: u32): void {
    const instance = this.instance;
    const members = this.members;
    const slots = this.slots;
    const heap = this.heap;
    let table = instance.tableCache.acquire(centre, members.length);
    if (table.revision !== instance.graph.revision) table.restart(centre);
    let reachableCount: u32 = 0;
    heap.begin(0);
    for (let index: u32 = 0; index < members.length; index++) {
      const distance = table.at(instance.starts.at(members.at(index)));
      heap.push(distance, members.at(index));
      reachableCount += <u32>(distance < Infinity);
    }
    for (let index: u32 = 0; index < members.length; index++) members.set(index, heap.pop());
    this.findSlots(table, goal, reachableCount);
    const entrance = slots.length > 1 ? this.entranceFor(members.at(reachableCount - 1), table) : NONE;
    instance.tableCache.release(table);
    if (slots.length > 1) {
      table = instance.tableCache.acquireFull(entrance);
      for (let index: u32 = 0; index < slots.length; index++) heap.push(table.at(slots.at(index)), slots.at(index));
      instance.tableCache.release(table);
      for (let index = slots.length; index; index--) slots.set(index - 1, heap.pop());
    }
    while (slots.length < members.length) slots.push(NONE);
  }

  /**
   * The vertex from which the far side of the slots is judged. It is the member's own, or on a large map the place where its
   * path comes near the slots, so that a full table for it stays small.
   */
  private entranceFor(member: u32, table: DistanceTable): u32 {
    const start = this.instance.starts.at(member);
    const path = this.path;
    if (!table.isGuided || !table.tracePath(start, path)) return start;
    return path.at(path.length - min(path.length, this.slots.length + EXTRA_CANDIDATES));
  }

  /**
   * Lists up to `count` free slots: the cheapest to reach from the centre, or for a substitute centre the nearest to
   * `goal`.
   */
  private findSlots(table: DistanceTable, goal: u32, count: u32): void {
    const graph = this.instance.graph;
    const frontier = this.frontier;
    const heap = this.heap;
    const centre = table.goal;
    // The nearest slots may lie beyond whatever blocks the goal, so a substitute centre needs more candidates.
    const candidates = goal === centre ? count : 2 * count + EXTRA_CANDIDATES;
    // Steps count as at least this much, so that a road or a cheap teleport does not string the group out.
    const leastStep = graph.waitCost(centre, graph.costModel);
    this.seen.clear();
    frontier.clear();
    frontier.push(0, 0, 0, centre);
    for (let pushed: u32 = 1; !frontier.isEmpty && heap.length < candidates; ) {
      const cost = frontier.smallestKey;
      const vertex = frontier.pop();
      const entry = this.seen.entryOf(vertex);
      if (this.seen.at(entry)) continue;
      this.seen.set(entry, 1);
      if (this.needsReturnPath && !graph.isSymmetric && table.at(vertex) === Infinity) continue;
      if (this.isFree(vertex, centre)) heap.push(cost, vertex);
      for (let index: u32 = 0; index < graph.successors.degreeOf(vertex); index++) {
        const next = graph.successors.at(vertex, index);
        if (this.seen.get(next)) continue;
        const key = goal === centre ? cost + max(graph.stepCost(vertex, index), leastStep) : graph.distance(next, goal);
        frontier.push(key, 0, pushed++, next);
      }
    }
    this.slots.length = 0;
    while (!heap.isEmpty && this.slots.length < count) this.slots.push(heap.pop());
    heap.begin(0);
  }
}

/** Writes the path between two vertices in a table's tree of cheapest paths. `secondHalf` is working memory. */
function traceTreePath(table: DistanceTable, from: u32, to: u32, path: List<u32>, secondHalf: List<u32>): void {
  path.length = secondHalf.length = 0;
  while (from !== to && table.at(to) < Infinity) {
    if (table.at(from) > table.at(to)) {
      path.push(from);
      from = table.nextVertex(NONE, from);
    } else {
      secondHalf.push(to);
      to = table.nextVertex(NONE, to);
    }
  }
  if (from !== to) path.push(from);
  path.push(to);
  while (secondHalf.length) path.push(secondHalf.pop());
}

/**
 * Decides which member gets which slot, so that none has to pass another. It simulates filling each empty slot from
 * outside, with all members on the path there moving up. Those moves are a valid plan if steps are reversible and no
 * other agents interfere. `occupants` is working memory that holds NONE for each vertex, before and after.
 */
function matchAgentsToSlots(
  instance: MapfInstance,
  gathering: Gathering,
  table: DistanceTable,
  occupants: List<u32>,
): void {
  const members = gathering.members;
  const slots = gathering.slots;
  const path = instance.scope.list<u32>();
  const secondHalf = instance.scope.list<u32>();
  const outside = instance.scope.list<u32>();
  for (let index: u32 = 0; index < slots.length; index++) occupants.set(slots.at(index), 0);
  for (let index = members.length; index; index--) {
    const start = instance.starts.at(members.at(index - 1));
    if (occupants.at(start) === NONE) outside.push(start);
  }
  for (let index: u32 = 0; index < slots.length; index++) occupants.set(slots.at(index), NONE);
  for (let index: u32 = 0; index < members.length; index++)
    occupants.set(instance.starts.at(members.at(index)), members.at(index));
  for (let index: u32 = 0; index < slots.length; index++) {
    let empty = slots.at(index);
    if (occupants.at(empty) !== NONE) continue;
    traceTreePath(table, outside.pop(), empty, path, secondHalf);
    while (path.length) {
      const vertex = path.pop();
      if (occupants.at(vertex) === NONE) continue;
      occupants.swap(vertex, empty);
      empty = vertex;
    }
  }
  for (let index: u32 = 0; index < slots.length; index++) {
    instance.goals.set(occupants.at(slots.at(index)), slots.at(index));
    occupants.set(slots.at(index), NONE);
  }
}

/** Replaces each shared goal by slots around it. Returns false if some agent has no path or no room. */
export function gatherGroups(instance: MapfInstance): bool {
  const gathering = Gathering.create(instance, false);
  const counts = gathering.goalCounts;
  const centres = instance.scope.list<u32>();
  const occupants = instance.scope.list<u32>(instance.graph.count);
  occupants.fill(NONE);
  centres.copyFrom(instance.goals);
  for (let agent: u32 = 0; agent < instance.count; agent++)
    counts.set(centres.at(agent), counts.at(centres.at(agent)) + 1);
  for (let agent: u32 = 0; agent < instance.count; agent++) {
    const centre = centres.at(agent);
    if (counts.at(centre) < 2 || instance.groups.at(agent)) continue;
    gathering.members.length = 0;
    for (let other = agent; other < instance.count; other++)
      if (centres.at(other) === centre) gathering.members.push(other);
    const table = instance.tableCache.acquire(centre, gathering.members.length);
    gathering.assignSlots(centre, centre);
    if (gathering.slots.includes(NONE)) return false;
    for (let index: u32 = 0; index < gathering.members.length; index++) {
      instance.groups.set(gathering.members.at(index), centre + 1);
      gathering.slotOwners.set(gathering.slots.at(index), centre + 1);
    }
    instance.hasGroups = true;
    matchAgentsToSlots(instance, gathering, table, occupants);
    instance.tableCache.release(table);
  }
  return true;
}
