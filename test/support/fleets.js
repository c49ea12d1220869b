// Running fleets for tests, with every tick checked against the oracle's model.

import { createFleet, planAgents } from 'wayfast';
import { faultOfTick } from '../oracles/crowds.js';
import { agentsOn, randomCells, randomGraph } from './crowds.js';

export const statusesOf = (fleet, ids) => ids.map((id) => fleet.status(id));
export const placesOf = (fleet, ids) => ids.map((id) => fleet.position(id));

/** One tick. Throws if a move is illegal. Gives how many units moved. */
export function checkedTick(fleet, model, ids) {
  const nodesNow = () => placesOf(fleet, ids).map((place) => model.nodeOf(place));
  const before = nodesNow();
  fleet.tick();
  const moves = nodesNow()
    .map((to, index) => [before[index], to])
    .filter((_, index) => fleet.status(ids[index]) !== 'left');
  const fault = faultOfTick(model, moves);
  if (fault) throw new Error(fault);
  return moves.filter(([from, to]) => from !== to).length;
}

/** The ticks until all units have arrived at once, or Infinity. */
export function ticksToArrive(fleet, model, ids, most) {
  for (let ticks = 0; ticks < most; ticks++) {
    if (ids.every((id) => fleet.status(id) === 'arrived')) return ticks;
    checkedTick(fleet, model, ids);
  }
  return Infinity;
}

/** Whether, within so many ticks, there come 40 in a row in which no unit moves. */
export function comesToRest(fleet, model, ids, most) {
  for (let ticks = 0, still = 0; ticks < most + 40; ticks++) {
    still = checkedTick(fleet, model, ids) ? 0 : still + 1;
    if (still === 40) return true;
  }
  return false;
}

/** A small cluttered map of any kind, and units on it for which `planAgents` has a plan. */
export function solvableKnot(pick, fewest = 3, most = 6) {
  for (;;) {
    const world = pick(8)
      ? randomCells(pick, 4 + pick(5), 3 + pick(4), 25 + pick(20))
      : randomGraph(pick, 8 + pick(12), { reach: 1 + pick(4), extra: pick(6), directed: !pick(4) });
    const count = fewest + pick(most - fewest + 1);
    const agents = agentsOn(pick, world.model, count);
    if (agents.length === count && planAgents(world.map, agents, { maxWork: 1e6 }).status === 'complete')
      return { ...world, agents };
    world.map.dispose();
  }
}

/** The ticks that a fleet takes to bring those units to their goals, or Infinity. */
export function ticksToUntie({ map, model, agents }, options, most) {
  const fleet = createFleet(map, options);
  const ids = agents.map(({ from, to }) => fleet.add(from, to));
  const ticks = ticksToArrive(fleet, model, ids, most);
  const areHome = ids.every((id, index) => model.nodeOf(fleet.position(id)) === model.nodeOf(agents[index].to));
  map.dispose();
  return areHome ? ticks : Infinity;
}
