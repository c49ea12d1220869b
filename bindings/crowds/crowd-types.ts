// The public face of a crowd.

import type { CrowdAgentOptions } from './agent-options.js';

/** The options of `createCrowd`. */
export interface CrowdOptions {
  /** Changes how ties are broken. Default 0. */
  seed?: number;
  /**
   * Multiplies the work that each update may spend on searching for routes. Raise it if agents set off too late on a large map, and
   * lower it for steadier frames. Default 1.
   */
  searchEffort?: number;
  /**
   * Restores a crowd from the bytes of `crowd.save()`. They include the other options, so leave those out or pass the
   * same values.
   */
  saved?: Uint8Array | ArrayBuffer;
}

/**
 * Round agents that move freely, avoid each other and follow the edits of their map. The same calls give the same positions on every
 * platform. A method that takes an id throws `INVALID_ARGUMENT` if no agent has it.
 */
export interface Crowd<P> {
  /**
   * Adds an agent. If it overlaps a wall or another agent, the next updates move it clear.
   *
   * @returns The agent's id. Ids count from 0, and the lowest free one is used again.
   * @example
   * const id = crowd.add({ x: 2, y: 2 }, { radius: 0.5, goal: { x: 20, y: 8 } });
   */
  add(at: P, options?: CrowdAgentOptions & { goal?: P }): number;
  /** Removes an agent. A later `add` may use its id again. */
  remove(id: number): void;
  /** Changes some of an agent's options. Those that you leave out keep their values. */
  configure(id: number, options: CrowdAgentOptions): void;
  /**
   * Sends an agent to a goal, or stops it if `goal` is undefined. You can call it in every frame to follow a moving
   * target. If the goal is blocked or unreachable, the agent goes as near to it as it can.
   *
   * @param options With `within`, the agent stops at that straight-line distance from the goal.
   * @example
   * crowd.setGoal(hunter, crowd.position(prey), { within: 1.5 });
   */
  setGoal(id: number, goal: P | undefined, options?: { within?: number }): void;
  /**
   * Sends several agents to one goal. They share one search, gather round the goal and stop.
   *
   * @param options As for `setGoal`. With `within`, they form a ring round the goal.
   */
  moveGroup(ids: readonly number[], goal: P, options?: { within?: number }): void;
  /**
   * Steers an agent directly, as for a player's character, until you give it a goal again. It obeys its `speed` and
   * `acceleration`, and still collides with walls and other agents. In 3D, the vertical part of the velocity is
   * ignored.
   */
  setVelocity(id: number, velocity: P): void;
  /** Puts an agent somewhere else at once. It keeps its goal. */
  teleport(id: number, at: P): void;
  /**
   * Advances the crowd by this many seconds. Call it once in each frame. A long time is split into steps of about 1/30
   * s, or shorter ones if an agent is very fast for its size.
   *
   * @throws `LIMIT_EXCEEDED` for more than an hour.
   */
  update(seconds: number): void;
  /** Returns the position of an agent's centre. In 3D, it is the point on the ground under the agent. */
  position(id: number): P;
  /** Returns an agent's velocity in units per second. Use it to turn and animate the agent's model. */
  velocity(id: number): P;
  /** The goal that an agent was last given, or undefined if it has none. */
  goal(id: number): P | undefined;
  /**
   * Returns what an agent is doing.
   *
   * - `'idle'`: it has no goal.
   * - `'moving'`: it is on its way, or is waiting for its turn.
   * - `'arrived'`: it is at its goal, or as near as the agents that stand there allow.
   * - `'stuck'`: its goal is blocked or unreachable and it is as near as it can get, it is `held` on its way, there is
   *   no room for it in range, or others have blocked it for five seconds. It continues by itself when it can.
   */
  status(id: number): 'idle' | 'moving' | 'arrived' | 'stuck';
  /**
   * Returns the link that an agent is crossing and its progress from 0 to 1, or undefined if it is on the ground. Use
   * it to animate a jump or a climb. A grid's teleports have the id 0.
   */
  link(id: number): { id: number; progress: number } | undefined;
  /**
   * Writes the positions of all agents into your array, and creates no garbage. An agent's coordinates start at
   * `out[id * 2]`, or at `out[id * 3]` in 3D. The entries of unused ids are not changed.
   *
   * @throws `INVALID_ARGUMENT` if `out` is too short for the highest id in use.
   */
  writePositions(out: Float32Array | Float64Array): void;
  /** Writes the velocities of all agents, in the same way as `writePositions`. Use them to turn and animate your models. */
  writeVelocities(out: Float32Array | Float64Array): void;
  /**
   * Returns the crowd as bytes, for the `saved` option of `createCrowd`. Given the same map and the same later calls,
   * the loaded crowd moves exactly as this one does. You can save at any time.
   */
  save(): Uint8Array;
  /** Frees the crowd's memory now, instead of when it is garbage collected. */
  dispose(): void;
}
