// Checks that a multi-agent plan is legal: each timeline by itself, and then all of them tick by tick for collisions.

import { checkArray, checkOptions } from '../checks.js';
import type { GridView } from '../maps/grid/grid-view.js';
import { viewOfMap } from '../planner/planner.js';
import { type NodeView, readNodes, setQuery } from '../query/node-view.js';
import type { FloorPoint, NodeMap } from '../types.js';
import { type AgentPlan, type GroupMove, type Instance, readInstance } from './instance.js';

/** The first rule that a plan breaks, as `checkPlan` reports it. */
export interface PlanFault {
  /** The rule that is broken. */
  readonly kind: 'count' | 'start' | 'goal' | 'step' | 'shared-place' | 'swap' | 'crossing';
  /** The agent at fault, or the two agents that collide. */
  readonly agents: number[];
  /** The tick at which the move ends. */
  readonly tick: number;
}

function faultOfPath(view: NodeView<unknown>, path: Uint32Array, agent: number): PlanFault | undefined {
  const { arena } = view;
  const ticks = [...path.keys()].filter((tick) => !tick || path[tick] !== path[tick - 1]);
  setQuery(view, arena.context, path[0]);
  arena.writePath(
    arena.context,
    Uint32Array.from(ticks, (tick) => path[tick]),
  );
  view.measure(arena.context, false);
  if (arena.costIn(arena.context) < Infinity) return undefined;
  return { kind: 'step', agents: [agent], tick: ticks[arena.core.walkableLength(arena.context)] };
}

/** Of two neighbouring columns or rows, returns the one that the other follows. Returns undefined if they are not neighbours. */
function firstOfPair(line: number, other: number, period: number): number | undefined {
  const apart = Math.abs(line - other);
  if (apart === 1) return Math.min(line, other);
  return apart === period - 1 ? Math.max(line, other) : undefined;
}

/** A key that two moves share if they use the same edge, or the two diagonals of the same square. */
function edgeKeyOf(view: NodeView<unknown>, from: number, to: number): string {
  if (view.kind === 'grid') {
    const { width, height, wrap } = (view as GridView).store.frame;
    const [a, b] = [view.pointOf(from), view.pointOf(to)] as FloorPoint[];
    const [left, top] = [firstOfPair(a.x, b.x, wrap & 1 ? width : 0), firstOfPair(a.y, b.y, wrap & 2 ? height : 0)];
    if (left !== undefined && top !== undefined && a.floor === b.floor) return `square ${left} ${top} ${a.floor}`;
  }
  return `${Math.min(from, to)} ${Math.max(from, to)}`;
}

export function findFault(
  view: NodeView<unknown>,
  { starts, goals, group }: Instance,
  paths: readonly Uint32Array[],
): PlanFault | undefined {
  if (paths.length !== starts.length) return { kind: 'count', agents: [], tick: 0 };
  const isGathering = (agent: number): boolean =>
    group === 'gather' && goals.indexOf(goals[agent]) !== goals.lastIndexOf(goals[agent]);
  for (const [agent, path] of paths.entries()) {
    if (path[0] !== starts[agent]) return { kind: 'start', agents: [agent], tick: 0 };
    if (path.at(-1) !== goals[agent] && !isGathering(agent))
      return { kind: 'goal', agents: [agent], tick: path.length - 1 };
    const fault = faultOfPath(view, path, agent);
    if (fault) return fault;
  }
  /** The agent that has finished on each node. */
  const parked = new Map<number, number>();
  for (let tick = 1, moving = [...paths.keys()]; moving.length; tick++) {
    /** The agent that uses each node and each edge in this tick. */
    const users = new Map<number | string, number>();
    for (const agent of moving)
      if (paths[agent].length === tick && group !== 'leave') parked.set(paths[agent][tick - 1], agent);
    moving = moving.filter((agent) => paths[agent].length > tick);
    for (const agent of moving) {
      const [from, to] = [paths[agent][tick - 1], paths[agent][tick]];
      const occupant = users.get(to) ?? parked.get(to);
      if (occupant !== undefined) return { kind: 'shared-place', agents: [occupant, agent], tick };
      const edge = edgeKeyOf(view, from, to);
      const other = users.get(edge);
      if (other !== undefined)
        return { kind: paths[other][tick] === from ? 'swap' : 'crossing', agents: [other, agent], tick };
      users.set(to, agent).set(edge, agent);
    }
  }
  return undefined;
}

/**
 * Checks a plan against the map as it is now, for example after an edit.
 *
 * @param agents The agents that the plan was made for.
 * @param options The `group` option that the plan was made with.
 * @returns The first fault, or undefined if the plan is valid. A partial plan has a fault of the kind 'goal'.
 */
export function checkPlan<P, U>(
  map: NodeMap<P, U>,
  agents: readonly { from: P; to: P }[],
  plan: Pick<AgentPlan<P>, 'timelines'>,
  options?: { group?: GroupMove },
): PlanFault | undefined {
  const view = viewOfMap<P>(map);
  const instance = readInstance(view, agents, checkOptions('the options', options, ['group']).group);
  const timelines = checkArray('plan.timelines', plan?.timelines, 'an array with an array for each agent');
  return findFault(
    view,
    instance,
    Array.from(timelines, (line, agent) => readNodes(view, line, `plan.timelines[${agent}]`)),
  );
}
