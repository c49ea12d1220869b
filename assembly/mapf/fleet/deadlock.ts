import { AllocationScope } from '../../core/allocation-scope';
import { List } from '../../core/list';
import { NONE } from '../common/adjacency-lists';
import { AgentGraph } from '../common/agent-graph';
import { Archive } from '../common/archive';
import { MapfInstance } from '../common/mapf-instance';

/** A shortcut skips at most this many ticks of a plan. */
const SHORTCUT_TICKS: u32 = 4096;

/** A few units that block each other, and the plan that gets them past each other. */
@unmanaged
@final
export class Deadlock {
  /** The units. The list is empty while this object is unused, and a unit that has dropped out is NONE. */
  members: List<u32>;
  /** The plan: the positions of all members, tick after tick. Until it is found, only their current positions. */
  private positions: List<u32>;
  /** The tick of the plan that the members are at, and the tick that they move to next. */
  tick: u32;
  next: u32;
  /** For how many ticks other units have kept them from moving. */
  blockedTicks: u32;

  static create(scope: AllocationScope): Deadlock {
    const deadlock = scope.make<Deadlock>();
    deadlock.members = scope.list<u32>();
    deadlock.positions = scope.list<u32>();
    return deadlock;
  }

  /** Makes the members, which are the instance's agents, stand still until `follow` is called. */
  hold(instance: MapfInstance): void {
    this.positions.copyFrom(instance.starts);
    this.tick = this.next = this.blockedTicks = 0;
  }

  /** Adopts the instance's paths as the plan. */
  follow(instance: MapfInstance): void {
    let length: u32 = 0;
    for (let member: u32 = 0; member < instance.count; member++) length = max(length, instance.paths.at(member).length);
    this.positions.resize(length * instance.count);
    for (let member: u32 = 0; member < instance.count; member++) {
      const path = instance.paths.at(member);
      for (let tick: u32 = 0; tick < length; tick++)
        this.positions.set(tick * instance.count + member, path.at(min(tick, path.length - 1)));
    }
  }

  @inline positionOf(member: u32, tick: u32): u32 {
    return this.positions.at(tick * this.members.length + member);
  }

  /**
   * Sets `next` to the latest tick of the plan that one move can reach, which skips the detours of LaCAM's depth-first
   * search. Returns false if the plan is finished, or an edit has blocked it.
   */
  chooseNext(graph: AgentGraph): bool {
    const last = this.positions.length / this.members.length - 1;
    for (this.next = min(last, this.tick + SHORTCUT_TICKS); this.next > this.tick; this.next--)
      if (this.leadsTo(graph, this.next)) return true;
    return false;
  }

  /** Saves or loads the rest of the plan, between two ticks. A loaded plan starts at tick 0. `members` must be set, and not be empty. */
  transferPlan(archive: Archive): void {
    const positions = this.positions;
    const width = this.members.length;
    const first = this.tick * width;
    this.blockedTicks = archive.integer(this.blockedTicks);
    positions.resize(first + width * archive.count(positions.length / width - this.tick, width));
    archive.check(positions.length > 0);
    for (let index = first; index < positions.length; index++)
      positions.set(
        index,
        archive.vertexNear(positions.at(index), index < first + width ? 0 : positions.at(index - width)),
      );
  }

  private leadsTo(graph: AgentGraph, tick: u32): bool {
    const members = this.members;
    const isShortCut = tick > this.tick + 1;
    for (let member: u32 = 0; member < members.length; member++) {
      if (members.at(member) === NONE) continue;
      const from = this.positionOf(member, this.tick);
      const to = this.positionOf(member, tick);
      const index: u32 = graph.successors.indexOf(from, to);
      if (from !== to && (index === NONE || (isShortCut && graph.isHazard(from, index)))) return false;
      for (let other: u32 = 0; isShortCut && other < member; other++) {
        if (members.at(other) === NONE) continue;
        if (graph.collide(from, to, this.positionOf(other, this.tick), this.positionOf(other, tick))) return false;
      }
    }
    return true;
  }
}
