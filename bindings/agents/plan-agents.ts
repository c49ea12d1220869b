import { lacam } from '../algorithms/mapf-prioritized.js';
import type { AgentSolver } from '../algorithms/mapf-solver.js';
import { checkInteger, checkNumber, checkOptions } from '../checks.js';
import { WayfastError } from '../errors.js';
import { finish } from '../planner/lifecycle.js';
import { viewOfMap } from '../planner/planner.js';
import { bindStrategy } from '../planner/strategy.js';
import { lifetimeOf } from '../query/finder.js';
import type { Lifetime } from '../runtime/lifetime.js';
import { SlicedTask, type Slices } from '../runtime/task.js';
import type { FitFor, NodeMap, Strategy, Task } from '../types.js';
import { type AgentPlan, type GroupMove, readInstance } from './instance.js';
import { PlanSlices } from './plan-slices.js';

/** The options of `planAgents` and `startAgents`. */
export interface AgentOptions {
  /** The solver. Default `lacam()`. */
  algorithm?: Strategy & FitFor<'agents'>;
  /** Changes how ties are broken. The same seed returns the same plan. Default 0. */
  seed?: number;
  /** A budget of work, with repeatable results. The default is a few seconds' worth, or unlimited if `ms` is given. */
  maxWork?: number;
  /** A budget in milliseconds. The plan may then differ from run to run. */
  ms?: number;
  /** Lets several agents have the same goal. */
  group?: GroupMove;
}

function start<P>(
  map: object,
  agents: readonly { from: P; to: P }[],
  given: AgentOptions | undefined,
): Lifetime<Slices<AgentPlan<P>>> {
  const view = viewOfMap<P>(map);
  const options = { ...checkOptions('the options', given, ['algorithm', 'seed', 'maxWork', 'ms', 'group']) };
  const { algorithm = lacam(), seed = 0, maxWork = 0, ms = 0, group } = options;
  checkInteger('seed', seed);
  checkNumber('maxWork', maxWork, 0);
  checkNumber('ms', ms, 0);
  const instance = readInstance(view, agents, group);
  return lifetimeOf(map)
    .child<Slices<AgentPlan<P>>>('task')
    .fill((own) => {
      const solver = bindStrategy<AgentSolver>(algorithm, { kind: 'agents' }, own);
      if (group === 'leave' && !solver.letsAgentsLeave)
        throw new WayfastError(
          'UNSUPPORTED',
          `group: 'leave' needs lacam or pibt, but the algorithm is ${algorithm.name}`,
        );
      return new PlanSlices(view, instance, solver, options, own);
    });
}

/**
 * Plans collision-free paths for many agents. The work is always bounded.
 *
 * @param map A `Grid`, `HexGrid`, `LayeredGrid` or `Graph`.
 * @param agents The start and goal of each agent. Other properties are ignored.
 * @returns A timeline for each agent, or the reason why there is no plan.
 * @throws `INVALID_ARGUMENT` if two agents share a start, or share a goal without the option `group`.
 * @example
 * const grid = Grid.fromRows(['.....', '##.##']);
 * const [west, east] = [{ x: 0, y: 0 }, { x: 4, y: 0 }];
 * const { timelines } = planAgents(grid, [{ from: west, to: east }, { from: east, to: west }]);
 */
export function planAgents<P, U>(
  map: NodeMap<P, U>,
  agents: readonly { from: P; to: P }[],
  options?: AgentOptions,
): AgentPlan<P> {
  return finish(start(map, agents, options));
}

/**
 * Starts `planAgents` as a task that runs in slices. Its plan is the one that `planAgents` would return for the map as
 * it is when the task finishes.
 *
 * @example
 * const task = startAgents(grid, agents);
 * const plan = task.step({ ms: 2 }); // Call this in each frame. It returns undefined until the plan is ready.
 */
export function startAgents<P, U>(
  map: NodeMap<P, U>,
  agents: readonly { from: P; to: P }[],
  options?: AgentOptions,
): Task<AgentPlan<P>> {
  return new SlicedTask(start(map, agents, options), map);
}
