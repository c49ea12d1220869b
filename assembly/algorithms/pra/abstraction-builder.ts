// Builds an abstraction and repairs it, in slices. A repair gives exactly the abstraction that a new build would.
//
// A pass goes up the levels. At each level, the nodes of the level below take turns in a fixed order (see
// seed-order.ts), and a node that is still free at its turn starts a group. A repair dissolves the groups of the
// changed nodes, unless only their edges have changed. It then replays, in order, only the turns that may now go
// differently, which are those of the neighbours of any node that has changed, or has left or joined a group. Finally it
// computes the edges of the new groups and of their neighbours. Those are the changed nodes for the next level.

import { BinaryHeap } from '../../core/binary-heap';
import { List } from '../../core/list';
import { create, destroy } from '../../core/memory';
import { Domain } from '../../domains/domain';
import { Abstraction } from './abstraction';
import { BuilderScratch } from './builder-scratch';
import { addLeaves, growClique } from './cliques';
import { admit, link } from './group-edges';
import { SeedOrder } from './seed-order';
import { growPatch } from './shpa-star';

/** Repairing more nodes than this takes as long as a rebuild, which no query should wait for. */
const MAX_CHANGES: u32 = 1 << 16;
const MAX_LEVELS: u32 = 30;

enum Stage {
  Dissolving = 0,
  Grouping = 1,
  Linking = 2,
}

@unmanaged
@final
export class AbstractionBuilder {
  abstraction: Abstraction;
  /** With 0, groups are cliques. Otherwise there is one level of patches of this size, which cannot be repaired. */
  patchSize: u32;
  levels: u32;
  private revision: u64;
  /** The nodes of the map that have changed since the current pass began. */
  private pending: List<u32>;
  private changed: List<u32>;
  /** In a build, every node gets a turn. This lists them in order. */
  private loose: List<u32>;
  private order: SeedOrder;
  private isBuilding: bool;
  /** In a repair: the nodes whose turns must be replayed, and the turn that was replayed last. */
  private turns: BinaryHeap;
  private turn: f64;
  /** For each level, how many groups it has, and how many members those have. */
  private groupCounts: List<u32>;
  private memberCounts: List<u32>;
  private stale: List<u32>;
  private dissolved: List<u32>;
  /** The level whose groups are being made, or 0 between passes. */
  private level: u32;
  private stage: Stage;
  private cursor: u32;
  /** How many passes have ended. */
  passes: u32;

  init(domain: Domain, hasPositions: bool, patchSize: u32): void {
    this.patchSize = patchSize;
    this.revision = domain.journal.revision;
    this.pending = create<List<u32>>();
    this.changed = create<List<u32>>();
    this.loose = create<List<u32>>();
    this.stale = create<List<u32>>();
    this.dissolved = create<List<u32>>();
    this.order = create<SeedOrder>();
    this.turns = create<BinaryHeap>();
    this.groupCounts = create<List<u32>>();
    this.memberCounts = create<List<u32>>();
    this.groupCounts.resize(MAX_LEVELS + 1);
    this.memberCounts.resize(MAX_LEVELS + 1);
    this.abstraction = create<Abstraction>();
    this.abstraction.init(domain, hasPositions);
    this.beginBuild();
  }

  @inline get hasWork(): bool {
    return (this.level | this.pending.length) !== 0;
  }

  /** The value of `passes` once all changes so far have been processed. */
  get passesDue(): u32 {
    return this.passes + <u32>(this.level > 0) + <u32>(this.pending.length > 0);
  }

  /** The progress of the current pass. Each level is assumed to take half of the remaining work. */
  get progress(): f64 {
    const length =
      this.stage === Stage.Dissolving
        ? this.changeCount
        : this.stage === Stage.Grouping
          ? this.loose.length
          : this.stale.length;
    const share = (<f64>this.stage + <f64>this.cursor / <f64>(length + 1)) / 3;
    return this.patchSize ? share : 1 - (2 - share) / <f64>(1 << max<u32>(this.level, 1));
  }

  /** Records the nodes that the edits since the last call have changed. Returns false if they are too many. */
  followEdits(): bool {
    const domain = this.abstraction.domain;
    const journal = domain.journal;
    if (!journal.reachesBackTo(this.revision)) {
      if (domain.nodeCount > MAX_CHANGES) return false;
      this.pending.resize(domain.nodeCount);
      for (let node: u32 = 0; node < domain.nodeCount; node++) this.pending.set(node, node);
      this.revision = journal.revision;
    }
    for (; this.revision < journal.revision; this.revision++) {
      const edit = journal.editAfter(this.revision);
      if (domain.isGraph) domain.graph.listAffected(edit, this.pending);
      else if (edit.cellCount <= MAX_CHANGES) domain.layer.listAffected(edit, this.pending);
      else return false;
      if (this.pending.length > MAX_CHANGES && domain.nodeCount > MAX_CHANGES) return false;
    }
    return true;
  }

  /**
   * Does about `work` units of work, but stops at the end of a pass. If memory runs out, the builder can only be
   * disposed of.
   */
  step(work: i32, scratch: BuilderScratch): void {
    if (!this.hasWork) return;
    if (!this.level) this.beginPass();
    while (work > 0 && this.level) {
      if (this.stage === Stage.Dissolving && this.cursor < this.changeCount) {
        work -= this.isBuilding ? this.enlist() : this.release(this.changed.at(this.cursor++), scratch);
      } else if (this.stage === Stage.Grouping && this.cursor < this.loose.length) {
        work -= this.takeTurn(this.loose.at(this.cursor++), scratch);
      } else if (this.stage === Stage.Grouping && !this.turns.isEmpty) {
        const node = this.turns.pop();
        if (this.turns.key === this.turn) continue;
        this.turn = this.turns.key;
        work -= 1 + this.takeTurn(node, scratch);
      } else if (this.stage === Stage.Linking && this.cursor < this.stale.length) {
        const id = this.stale.at(this.cursor++);
        const group = this.abstraction.at(id);
        group.isStale = false;
        work -= 2 * group.memberCount;
        if (group.level) link(this.abstraction, id, !this.patchSize, scratch);
      } else {
        this.endStage();
      }
    }
  }

  private get changeCount(): u32 {
    if (!this.isBuilding || this.level > 1) return this.changed.length;
    return this.patchSize ? this.abstraction.domain.nodeCount : this.order.length;
  }

  private beginBuild(): void {
    this.levels = this.patchSize ? 1 : MAX_LEVELS;
    this.level = 1;
    this.isBuilding = true;
    this.order.begin(this.abstraction.domain);
  }

  private beginPass(): void {
    const spent = this.changed;
    this.changed = this.pending;
    this.pending = spent;
    this.level = 1;
    this.turn = -1;
    this.abstraction.version++;
    if (this.changed.length < this.abstraction.domain.nodeCount) return;
    this.truncate(0);
    this.beginBuild();
  }

  private endStage(): void {
    this.cursor = 0;
    if (this.stage++ < Stage.Linking) return;
    const spent = this.changed;
    this.changed = this.stale;
    this.stale = spent;
    this.stale.length = this.loose.length = 0;
    this.stage = Stage.Dissolving;
    this.turn = -1;
    if (!this.patchSize) this.decideOnTop();
    if (this.level++ < this.levels && this.changed.length) return;
    this.changed.release();
    this.stale.release();
    this.loose.release();
    while (this.dissolved.length) this.abstraction.remove(this.dissolved.pop(), this.loose);
    this.level = 0;
    this.isBuilding = false;
    this.passes++;
  }

  /**
   * One-way edges keep nodes from being grouped, so on some graphs further levels would only be copies. Edits may
   * change which level is the last.
   */
  private decideOnTop(): void {
    const level = this.level;
    const members = this.memberCounts.at(level);
    const isTop = level === MAX_LEVELS || (members > 64 && this.groupCounts.at(level) > members - (members >> 3));
    if (isTop === (level === this.levels)) return;
    this.levels = isTop ? level : MAX_LEVELS;
    if (isTop) {
      this.truncate(level);
      return;
    }
    this.changed.length = 0;
    for (let id: u32 = 1; id < this.abstraction.count; id++)
      if (this.abstraction.isAt(level, id)) this.changed.push(id);
  }

  private truncate(level: u32): void {
    this.abstraction.truncate(level, this.loose);
    for (let above = level + 1; above <= MAX_LEVELS; above++) {
      this.groupCounts.set(above, 0);
      this.memberCounts.set(above, 0);
    }
  }

  /**
   * Lists the next node of a build, and returns the work done. Groups are made in the order of their turns, so they
   * need no sorting.
   */
  private enlist(): i32 {
    const node = this.level > 1 ? this.changed.at(this.cursor) : this.patchSize ? this.cursor : this.order.next();
    if (this.abstraction.isAt(this.level - 1, node)) this.loose.push(node);
    return <i32>!(this.cursor++ & 7);
  }

  /**
   * Dissolves the group of a changed node. If the node is a group that only has other edges, its own group may well
   * stay as it is, so the turn that started that is only replayed. Returns the work done.
   */
  private release(node: u32, scratch: BuilderScratch): i32 {
    const abstraction = this.abstraction;
    const below = this.level - 1;
    const id = abstraction.parentOf(below, node);
    const mayStay = below > 0 && abstraction.isAt(below, node) && abstraction.at(node).hasEdges;
    const work = id && !mayStay ? this.dissolve(id, scratch) : 0;
    if (id && mayStay) {
      this.markStale(id);
      this.queueTurn(abstraction.at(id).words.at(0));
    }
    this.disturb(node, true, scratch);
    return work + 1;
  }

  /** Returns the work done. */
  private dissolve(id: u32, scratch: BuilderScratch): i32 {
    const abstraction = this.abstraction;
    const group = abstraction.at(id);
    for (let index: u32 = 0; index < group.memberCount; index++) {
      abstraction.setParent(this.level - 1, group.words.at(index), 0);
      this.disturb(group.words.at(index), false, scratch);
    }
    for (let edge = group.memberCount; edge < group.length; edge += 2) {
      if (abstraction.isAt(this.level, group.neighbourAt(edge))) this.markStale(group.neighbourAt(edge));
    }
    this.markStale(id);
    this.tally(-1, -group.memberCount);
    group.level = 0;
    this.dissolved.push(id);
    return group.memberCount;
  }

  /**
   * Queues the turns of a node and its neighbours for replay. A node that `hasChanged` may have become a leaf, which
   * its neighbour's group would absorb, so the turn that started that group is replayed too.
   */
  private disturb(node: u32, hasChanged: bool, scratch: BuilderScratch): void {
    const abstraction = this.abstraction;
    const below = this.level - 1;
    if (!abstraction.isAt(below, node)) return;
    this.queueTurn(node);
    const neighbours = abstraction.listNeighbours(below, node, scratch);
    for (let index: u32 = 0; index < neighbours.length; index++) this.queueTurn(neighbours.nodeAt(index) >> 1);
    const host = hasChanged && neighbours.length === 1 ? abstraction.parentOf(below, neighbours.nodeAt(0) >> 1) : 0;
    if (host) this.queueTurn(abstraction.at(host).words.at(0));
  }

  private queueTurn(node: u32): void {
    // A dissolved group may have the same seed, and therefore the same turn, as the group that replaced it.
    if (!this.abstraction.isAt(this.level - 1, node)) return;
    const turn = this.abstraction.turnOf(this.level - 1, node);
    // A node that is taken before its turn is queued again if its group is dissolved.
    if (turn > this.turn && !this.abstraction.isTakenBefore(this.level - 1, node, turn)) this.turns.push(turn, node);
  }

  private markStale(id: u32): void {
    if (!this.abstraction.at(id).isStale) this.stale.push(id);
    this.abstraction.at(id).isStale = true;
  }

  private tally(groups: i32, members: i32): void {
    this.groupCounts.set(this.level, this.groupCounts.at(this.level) + groups);
    this.memberCounts.set(this.level, this.memberCounts.at(this.level) + members);
  }

  /** Starts a group, unless the node is taken or has already started the same group. Returns the work done. */
  private takeTurn(first: u32, scratch: BuilderScratch): i32 {
    const abstraction = this.abstraction;
    const below = this.level - 1;
    const oldId = abstraction.parentOf(below, first);
    if (oldId && (this.isBuilding || abstraction.isTakenBefore(below, first, this.turn))) return 0;
    if (!abstraction.isAt(below, first)) return 0;
    if (below && !abstraction.at(first).hasEdges) return 1;
    const members = scratch.members;
    members.length = 0;
    members.push(first);
    if (!this.patchSize) {
      growClique(abstraction, below, members, scratch);
      addLeaves(abstraction, below, members, scratch);
      if (oldId && abstraction.at(oldId).hasMembers(members)) return members.length;
    }
    const id = abstraction.add(this.level, first);
    if (this.patchSize) growPatch(abstraction, id, this.patchSize, members, scratch);
    for (let index: u32 = 0; index < members.length; index++) {
      const member = members.at(index);
      const rival = this.isBuilding ? 0 : abstraction.parentOf(below, member);
      if (rival) this.dissolve(rival, scratch);
      else if (!this.isBuilding) this.disturb(member, false, scratch);
      admit(abstraction, id, member, scratch);
    }
    this.markStale(id);
    this.tally(1, members.length);
    return (this.isBuilding ? 2 : 4) * members.length;
  }

  dispose(): void {
    this.abstraction.dispose();
    this.pending.dispose();
    this.changed.dispose();
    this.loose.dispose();
    this.stale.dispose();
    this.dissolved.dispose();
    destroy(this.order);
    this.turns.dispose();
    this.groupCounts.dispose();
    this.memberCounts.dispose();
    destroy(this);
  }
}
