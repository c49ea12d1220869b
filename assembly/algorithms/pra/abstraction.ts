// Levels of coarser and coarser graphs over a map. Level 0 is the map. A node of a higher level is a group of nodes of
// the level below, which can all reach each other inside the group. So a path at any level can be refined inside the
// groups that it visits.

import { List } from '../../core/list';
import { create, destroy, exists } from '../../core/memory';
import { PackedArray } from '../../core/packed-array';
import { Domain } from '../../domains/domain';
import { ENTERING, LEAVING } from '../../domains/edge-table';
import { StepList } from '../../domains/step-list';
import { distanceOf } from '../../heuristics/open-ground-distance';
import { BuilderScratch } from './builder-scratch';
import { turnOf } from './seed-order';

/** A neighbour is stored as its number shifted left by one. This bit is set if there is a step from the neighbour. */
export const COMES_IN: u32 = 1;
/** What the allocator adds to a block, on average. */
const BLOCK_BYTES: u32 = 24;

@unmanaged
@final
export class Group {
  /**
   * This and the next two fields are those of a List. It holds the members, and then each neighbour with the cost of
   * going there.
   */
  private data: usize;
  length: u32;
  capacity: u32;
  memberCount: u32;
  /** 0 at the top, and for a group with no neighbours. */
  parent: u32;
  /**
   * The node of the map that is its first member, directly or through the levels below. It decides the group's turn.
   */
  seed: u32;
  /** How many nodes of the map it contains, their mean position, and their mean cost per unit of distance. */
  size: u32;
  x: f32;
  y: f32;
  rate: f32;
  /** 0 once it has been dissolved. */
  level: u8;
  isStale: bool;

  @inline get words(): List<u32> {
    return changetype<List<u32>>(this);
  }

  @inline get hasEdges(): bool {
    return this.length > this.memberCount;
  }

  hasMembers(members: List<u32>): bool {
    return this.memberCount === members.length && !memory.compare(this.data, members.data, members.length << 2);
  }

  /** An edge is two words. The edges are at the indexes from `memberCount` up to `length`. */
  @inline neighbourAt(edge: u32): u32 {
    return this.words.at(edge) >> 1;
  }

  /** Infinity for an edge that only comes in. */
  @inline costAt(edge: u32): f32 {
    return load<f32>(this.data + (edge << 2), 4);
  }
}

const GROUP_WORDS: u32 = <u32>(offsetof<Group>() + 3) >> 2;

@unmanaged
@final
export class Abstraction {
  domain: Domain;
  hasPositions: bool;
  /** The group of each of the map's nodes. Groups of all levels are numbered together, from 1. */
  private owners: PackedArray;
  private groups: List<u32>;
  /** For each group, one of the map's nodes near its middle. */
  centreNodes: List<u32>;
  private unused: List<u32>;
  private listBytes: f64;
  /** Increases whenever the groups begin to change. */
  version: u32;

  init(domain: Domain, hasPositions: bool): void {
    this.domain = domain;
    this.hasPositions = hasPositions;
    this.unused = create<List<u32>>();
    this.centreNodes = create<List<u32>>();
    this.groups = create<List<u32>>();
    this.owners = create<PackedArray>();
    this.owners.widen(domain.nodeCount, 1);
    this.groups.resize(GROUP_WORDS);
    this.centreNodes.resize(1);
  }

  get bytes(): f64 {
    const tables = <f64>this.groups.length + <f64>this.centreNodes.length;
    return <f64>(this.domain.nodeCount << this.owners.shift) + 4 * tables + this.listBytes;
  }

  /** The result is valid until a group is added. */
  @inline at(id: u32): Group {
    return changetype<Group>(this.groups.data + ((id * GROUP_WORDS) << 2));
  }

  /** One more than the highest number of a group. */
  @inline get count(): u32 {
    return this.centreNodes.length;
  }

  /** Adds an empty group, whose first member will be `first`, a node of the level below. */
  add(level: u32, first: u32): u32 {
    const id = this.unused.length ? this.unused.pop() : this.count;
    if (id === this.count) {
      this.groups.resize((id + 1) * GROUP_WORDS);
      this.centreNodes.push(0);
    }
    if (level === 1) this.owners.widen(this.domain.nodeCount, id);
    this.at(id).level = <u8>level;
    this.at(id).seed = this.seedOf(level - 1, first);
    return id;
  }

  /** The group must have no edges yet. */
  addMember(id: u32, member: u32): void {
    const group = this.at(id);
    this.listBytes -= Abstraction.bytesOf(group.words);
    group.words.push(member);
    group.memberCount++;
    this.listBytes += Abstraction.bytesOf(group.words);
  }

  /** Replaces a group's words, in an allocation of exactly their size. */
  write(id: u32, words: List<u32>, memberCount: u32): void {
    const own = this.at(id).words;
    this.listBytes -= Abstraction.bytesOf(own);
    own.release();
    if (words.length) own.fit(words.length);
    own.length = words.length;
    memory.copy(own.data, words.data, words.length << 2);
    this.listBytes += Abstraction.bytesOf(own);
    this.at(id).memberCount = memberCount;
  }

  remove(id: u32, empty: List<u32>): void {
    this.write(id, empty, 0);
    memory.fill(changetype<usize>(this.at(id)), 0, GROUP_WORDS << 2);
    this.unused.push(id);
  }

  /** Removes the groups above a level, which may be 0. */
  truncate(level: u32, empty: List<u32>): void {
    for (let id = this.count - 1; id; id--) {
      if (<u32>this.at(id).level > level) this.remove(id, empty);
      else if (<u32>this.at(id).level === level) this.at(id).parent = 0;
    }
    for (let node: u32 = 0; !level && node < this.domain.nodeCount; node++) this.owners.set(node, 0);
  }

  @inline private static bytesOf(words: List<u32>): f64 {
    return words.capacity ? BLOCK_BYTES + (words.capacity << 2) : 0;
  }

  // The other methods take a node of any level. At level 0 that is a node of the map, and otherwise a group.

  @inline isAt(level: u32, node: u32): bool {
    return level ? <u32>this.at(node).level === level : this.domain.isOpen(node);
  }

  @inline parentOf(level: u32, node: u32): u32 {
    return level ? this.at(node).parent : this.owners.at(node);
  }

  @inline seedOf(level: u32, node: u32): u32 {
    return level ? this.at(node).seed : node;
  }

  @inline turnOf(level: u32, node: u32): f64 {
    return turnOf(this.domain, this.seedOf(level, node));
  }

  /**
   * Whether the node is in a group that was started before this turn. Groups with later turns must not affect this one.
   */
  isTakenBefore(level: u32, node: u32, turn: f64): bool {
    const parent = this.parentOf(level, node);
    return parent !== 0 && turnOf(this.domain, this.at(parent).seed) < turn;
  }

  setParent(level: u32, node: u32, parent: u32): void {
    if (level) this.at(node).parent = parent;
    else this.owners.set(node, parent);
  }

  /** The group at this level that holds a node of the map, or 0. */
  ancestorOf(node: u32, level: u32): u32 {
    for (let below: u32 = 0; below < level; below++) node = this.parentOf(below, node);
    return node;
  }

  @inline xOf(level: u32, node: u32): f64 {
    return level ? this.at(node).x : this.domain.x(node);
  }

  @inline yOf(level: u32, node: u32): f64 {
    return level ? this.at(node).y : this.domain.y(node);
  }

  /** Without positions, the groups of a level count as twice as far apart as their members. */
  @inline distanceBetween(level: u32, node: u32, other: u32): f64 {
    if (!this.hasPositions) return <f64>((<u64>1) << (<u64>level));
    return distanceOf(
      this.domain.shape,
      this.xOf(level, node) - this.xOf(level, other),
      this.yOf(level, node) - this.yOf(level, other),
    );
  }

  /**
   * Lists a node's neighbours in either direction, each with the cost of going there. The list is valid until the next
   * call.
   */
  listNeighbours(level: u32, node: u32, scratch: BuilderScratch): StepList {
    const found = scratch.neighbours;
    if (level) {
      const group = this.at(node);
      let count: u32 = 0;
      found.reset((group.length - group.memberCount) >> 1);
      for (let edge = group.memberCount; edge < group.length; edge += 2) {
        // An edit in the middle of a pass may have left an edge that the group at its far end does not know of.
        if (this.isAt(level, group.neighbourAt(edge))) found.put(count++, group.words.at(edge), group.costAt(edge));
      }
      found.reset(count);
      return found;
    }
    const isSymmetric = this.domain.isSymmetric;
    this.domain.listSteps(node, LEAVING, found);
    for (let index: u32 = 0; index < found.length; index++)
      found.nodes.set(index, (found.nodeAt(index) << 1) | <u32>isSymmetric);
    if (!isSymmetric) this.addEntering(node, found, scratch);
    return found;
  }

  private addEntering(node: u32, found: StepList, scratch: BuilderScratch): void {
    const indexes = scratch.neighbourIndexes;
    const entering = scratch.entering;
    indexes.begin(0);
    for (let index: u32 = 0; index < found.length; index++)
      indexes.record(indexes.slotOf(found.nodeAt(index) >> 1), 0, index, 0);
    this.domain.listSteps(node, ENTERING, entering);
    for (let index: u32 = 0; index < entering.length; index++) {
      const slot = indexes.slotOf(entering.nodeAt(index));
      const entry = (entering.nodeAt(index) << 1) | COMES_IN;
      if (indexes.isReached(slot)) found.nodes.set(indexes.parentAt(slot), entry);
      else found.add(entry, Infinity);
    }
  }

  dispose(): void {
    if (!exists(this)) return;
    for (let id: u32 = 1; exists(this.centreNodes) && id < this.count; id++) this.at(id).words.release();
    this.owners.dispose();
    this.groups.dispose();
    this.centreNodes.dispose();
    this.unused.dispose();
    destroy(this);
  }
}
