// Narrow passages take turns by direction.
//
// Each agent looks along its route for places where the walls on both sides are close: its narrows. A run of them is a passage. Before it
// goes in, the agent asks for its turn, and it gets that when no agent from the other side has one. After the other side has waited for
// a while, newcomers are no longer let in. A link is a passage too, for one agent at a time abreast.
//
// Nothing is stored about the map. The gates at which agents meet are worked out from their narrows each time that turns are given.

import { AllocationScope } from '../core/allocation-scope';
import { KeyTable } from '../core/key-table';
import { List } from '../core/list';
import { Records } from '../core/records';
import { sort } from '../core/sort';
import { Vec3 } from '../geometry/vec3';
import { Agent, Narrow, NEVER, PassageTurn } from './agent';
import { LOOK_AHEAD, passageEnd } from './narrows';
import { Population } from './population';

/** A turn lasts this many seconds after the other side has begun to wait, and the second number more for each agent that wants to use it. */
const MAX_WAIT: f64 = 5;
const MAX_WAIT_PER_AGENT: f64 = 0.4;
/** An agent that has waited this long goes in whatever comes, and ranks then decide who gives way. */
const END_OF_PATIENCE: f64 = 30;
/** An agent waits this many diameters before a passage, and farther back the more agents want to use it. */
const MIN_WAIT_DISTANCE: f64 = 3;
const WAIT_DISTANCE_PER_ROOT: f64 = 0.7;
/** A narrow gets a new gate if none is within the first distance, and belongs to all within the second. In diameters. */
const GATE_SPACING: f64 = 0.5;
const GATE_REACH: f64 = 1.25;
/** Where agents can pass each other, a few need no turns: this many times the square of the number of lanes. */
const FREE_AGENTS: f64 = 1.5;

/** The traffic at a gate in one direction. */
@unmanaged
@final
class Traffic {
  /** When the agent that has waited longest began to wait. */
  waitingSince: f64;
  /** The latest `movedAt` of the agents that have their turn. */
  movedAt: f64;
  /** The agents that have their turn, and all whose next passage this is. */
  grantedCount: u32;
  wantedCount: u32;
  /** The last agent that each count includes, plus 1. */
  lastGranted: u32;
  lastWanted: u32;
}

/** A cross-section of a passage. Its two `Traffic`s are along its axis and against it. */
@unmanaged
@final
class Gate extends Vec3 {
  axisX: f64;
  axisY: f64;
  /** The next gate in the same cell. */
  next: u32;
}

/** A gate that an agent's passage includes, as the offsets of its own traffic and of the oncoming. */
@unmanaged
@final
class Use {
  own: u32;
  oncoming: u32;
  /** How many agents of this size fit abreast. */
  lanes: f64;
}

@unmanaged
@final
class Applicant {
  agent: Agent;
  /** The range of its records in `uses`. */
  first: u32;
  end: u32;
  since: f64;

  precedes(other: Applicant): bool {
    return this.since !== other.since ? this.since < other.since : this.agent.id < other.agent.id;
  }
}

@unmanaged
@final
export class Passages {
  private cellsPerUnit: f64;
  /** The least diameter of any user. */
  private smallest: f64;
  private population: Population;
  /** The agents that have a passage ahead, or are in one. */
  private users: List<Agent>;
  private gates: Records<Gate>;
  private firstGates: KeyTable;
  private traffic: Records<Traffic>;
  private uses: Records<Use>;
  private applicants: Records<Applicant>;
  private order: List<Applicant>;

  static create(scope: AllocationScope, population: Population): Passages {
    const passages = scope.make<Passages>();
    passages.population = population;
    passages.users = scope.list<Agent>();
    passages.gates = scope.records<Gate>();
    passages.firstGates = KeyTable.create(scope);
    passages.traffic = scope.records<Traffic>();
    passages.uses = scope.records<Use>();
    passages.applicants = scope.records<Applicant>();
    passages.order = scope.list<Applicant>();
    return passages;
  }

  giveTurns(): void {
    if (!this.listUsers()) return;
    const users = this.users;
    const applicants = this.applicants;
    this.gates.clear();
    this.firstGates.clear();
    this.traffic.clear();
    this.uses.clear();
    applicants.clear();
    // Only the agents that have no turn yet make gates, since the others matter only where they meet those.
    for (let index: u32 = 0; index < users.length; index++)
      if (users.at(index).passageTurn !== PassageTurn.Granted) this.addGates(users.at(index));
    for (let index: u32 = 0; index < users.length; index++) this.register(users.at(index));
    this.order.length = 0;
    for (let offset = applicants.first; offset < applicants.end; offset += applicants.size)
      this.order.push(applicants.at(offset));
    sort(this.order);
    for (let index: u32 = 0; index < this.order.length; index++) this.decide(this.order.at(index));
  }

  /** Returns false if none of them needs a turn. */
  private listUsers(): bool {
    const agents = this.population.slots;
    let isAnyAsking = false;
    let largest: f64 = 0;
    this.users.length = 0;
    this.smallest = Infinity;
    for (let index: u32 = 0; index < agents.length; index++) {
      const agent = agents.at(index);
      if (!agent.next || agent.isHeld || agent.narrows.isEmpty) continue;
      this.users.push(agent);
      largest = max(largest, agent.diameter);
      this.smallest = min(this.smallest, agent.diameter);
      if (agent.passageTurn !== PassageTurn.Granted) isAnyAsking = true;
    }
    this.cellsPerUnit = 1 / (4 * GATE_REACH * largest);
    return isAnyAsking;
  }

  private addGates(agent: Agent): void {
    const narrows = agent.narrows;
    for (let offset = narrows.first, end = passageEnd(agent); offset < end; offset += narrows.size) {
      const narrow = narrows.at(offset);
      this.listUses(agent, narrow, GATE_SPACING);
      if (this.uses.isEmpty) this.addGate(narrow);
      this.uses.clear();
    }
  }

  private addGate(narrow: Narrow): void {
    const entry = this.firstGates.entryOf(keyOf(narrow.x * this.cellsPerUnit, narrow.y * this.cellsPerUnit));
    const offset = this.gates.add();
    const gate = this.gates.at(offset);
    gate.copyFrom(narrow);
    gate.axisX = narrow.axisX;
    gate.axisY = narrow.axisY;
    gate.next = this.firstGates.at(entry);
    this.firstGates.set(entry, offset);
    for (let direction = 0; direction < 2; direction++) {
      const traffic = this.traffic.at(this.traffic.add());
      traffic.waitingSince = Infinity;
      traffic.movedAt = NEVER;
      traffic.grantedCount = traffic.wantedCount = traffic.lastGranted = traffic.lastWanted = 0;
    }
  }

  /** Appends a `Use` for each gate of the same passage that is at most `reach` diameters along from a narrow. */
  private listUses(agent: Agent, narrow: Narrow, reach: f64): void {
    const size = this.traffic.size;
    for (let corner = 0; corner < 4; corner++) {
      const column = narrow.x * this.cellsPerUnit + (corner & 1 ? 0.5 : -0.5);
      const row = narrow.y * this.cellsPerUnit + (corner & 2 ? 0.5 : -0.5);
      for (let offset = this.firstGates.get(keyOf(column, row)); offset; offset = this.gates.at(offset).next) {
        const gate = this.gates.at(offset);
        const agreement = gate.axisX * narrow.axisX + gate.axisY * narrow.axisY;
        const along = (gate.x - narrow.x) * narrow.axisX + (gate.y - narrow.y) * narrow.axisY;
        const across = (gate.x - narrow.x) * narrow.axisY - (gate.y - narrow.y) * narrow.axisX;
        if (abs(agreement) < 0.7 || abs(along) > reach * agent.diameter || abs(across) > 0.45 * narrow.width) continue;
        if (!this.population.isSameFloor(gate.z, narrow.z)) continue;
        const backward = 2 * size * (offset / this.gates.size);
        const use = this.uses.at(this.uses.add());
        use.own = agreement > 0 ? backward - size : backward;
        use.oncoming = agreement > 0 ? backward : backward - size;
        use.lanes = floor(narrow.width / (1.1 * agent.diameter));
      }
    }
  }

  private register(agent: Agent): void {
    const narrows = agent.narrows;
    const first = this.uses.end;
    for (let offset = narrows.first, end = passageEnd(agent); offset < end; offset += narrows.size)
      this.listUses(agent, narrows.at(offset), GATE_REACH);
    for (let offset = first; offset < this.uses.end; offset += this.uses.size) {
      const traffic = this.traffic.at(this.uses.at(offset).own);
      traffic.wantedCount += <u32>(traffic.lastWanted !== agent.id + 1);
      traffic.lastWanted = agent.id + 1;
      if (agent.passageTurn === PassageTurn.Waiting)
        traffic.waitingSince = min(traffic.waitingSince, agent.waitingSince);
    }
    if (agent.passageTurn === PassageTurn.Granted) {
      this.grant(agent, first, this.uses.end);
      this.uses.end = first;
      return;
    }
    const applicant = this.applicants.at(this.applicants.add());
    applicant.agent = agent;
    applicant.first = first;
    applicant.end = this.uses.end;
    // Among newcomers, the nearest is first.
    applicant.since =
      agent.passageTurn === PassageTurn.Waiting ? agent.waitingSince : this.population.time + distanceAhead(agent);
  }

  private grant(agent: Agent, first: u32, end: u32): void {
    agent.passageTurn = PassageTurn.Granted;
    for (let offset = first; offset < end; offset += this.uses.size) {
      const traffic = this.traffic.at(this.uses.at(offset).own);
      traffic.grantedCount += <u32>(traffic.lastGranted !== agent.id + 1);
      traffic.lastGranted = agent.id + 1;
      traffic.movedAt = max(traffic.movedAt, agent.movedAt);
    }
  }

  private decide(applicant: Applicant): void {
    const agent = applicant.agent;
    const time = this.population.time;
    let mustWait = false;
    let demand: u32 = 0;
    for (let offset = applicant.first; offset < applicant.end; offset += this.uses.size) {
      const use = this.uses.at(offset);
      const own = this.traffic.at(use.own);
      const oncoming = this.traffic.at(use.oncoming);
      const wanted = own.wantedCount + oncoming.wantedCount;
      demand = max(demand, wanted);
      if (use.lanes >= 2 && <f64>wanted <= FREE_AGENTS * use.lanes * use.lanes) continue;
      // When a side's turn comes, all that wait on it go together.
      const turn = min(MAX_WAIT + MAX_WAIT_PER_AGENT * <f64>own.wantedCount, END_OF_PATIENCE - MAX_WAIT);
      const isOverdue = oncoming.waitingSince < min(time - turn, own.waitingSince);
      if (oncoming.grantedCount || isOverdue) mustWait = true;
      // Waiting is no deadlock while others get through.
      if (agent.movedAt !== NEVER) agent.movedAt = max(agent.movedAt, max(own.movedAt, oncoming.movedAt));
    }
    const queueLength = WAIT_DISTANCE_PER_ROOT * sqrt(<f64>demand) * this.smallest;
    const waitDistance = min(MIN_WAIT_DISTANCE * agent.diameter + queueLength, (LOOK_AHEAD - 2) * agent.diameter);
    const isDue = agent.isWaiting || distanceAhead(agent) <= waitDistance;
    if (!isDue) return;
    if (!mustWait || applicant.since < time - END_OF_PATIENCE) {
      this.grant(agent, applicant.first, applicant.end);
    } else if (agent.passageTurn === PassageTurn.None) {
      agent.passageTurn = PassageTurn.Waiting;
      // An agent that has lost its turn without getting through keeps its place in the queue.
      agent.waitingSince = min(agent.waitingSince, time);
    }
  }
}

function distanceAhead(agent: Agent): f64 {
  return agent.remaining - agent.narrows.at(agent.narrows.first).remaining;
}

function keyOf(column: f64, row: f64): u64 {
  return KeyTable.pair(<u32>(<i64>floor(column)), <u32>(<i64>floor(row)));
}
