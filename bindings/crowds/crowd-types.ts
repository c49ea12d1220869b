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
  /** Bytes from `crowd.save()`. They hold the other options too, so any that are passed must be the same. */
  saved?: Uint8Array | ArrayBuffer;
}

/**
 * Round agents that move freely, avoid each other and follow the edits of their map. The same calls give the same positions on every
 * platform. A method that takes an id throws `INVALID_ARGUMENT` if no agent has it.
 */
export interface Crowd<P> {
  /**
   * Adds an agent. A position that is too near a wall or another agent is eased free by the next updates.
   *
   * @returns The agent's id. Ids count from 0, and the lowest free one is used again.
   * @example
   * const id = crowd.add({ x: 2, y: 2 }, { radius: 0.5, goal: { x: 20, y: 8 } });
   */
  add(at: P, options?: CrowdAgentOptions & { goal?: P }): number;
  /** Removes an agent. Its id is free afterwards. */
  remove(id: number): void;
  /** Changes the options that are given, and keeps the others. */
  configure(id: number, options: CrowdAgentOptions): void;
  /**
   * Sends an agent to a goal, or with `undefined` stops it. It is cheap enough to call in every frame for a goal that moves. A goal
   * that is blocked or cut off is approached as closely as possible.
   *
   * @param options With `within`, the agent stops at that straight-line distance from the goal.
   * @example
   * crowd.setGoal(hunter, crowd.position(prey), { within: 1.5 });
   */
  setGoal(id: number, goal: P | undefined, options?: { within?: number }): void;
  /**
   * Sends agents to one goal. They share their search, pack round the goal and come to rest.
   *
   * @param options As for `setGoal`. With `within`, they form a ring round the goal.
   */
  moveGroup(ids: readonly number[], goal: P, options?: { within?: number }): void;
  /**
   * Steers an agent by a velocity instead of a goal, as for a player, until it gets a goal again. Its speed and acceleration are still
   * the limits, and walls and other agents still count. In 3D the vertical part is ignored.
   */
  setVelocity(id: number, velocity: P): void;
  /** Puts an agent somewhere else at once. It keeps its goal. */
  teleport(id: number, at: P): void;
  /**
   * Moves all agents. A long time is split into steps of about 1/30 s, or shorter ones if an agent is very fast for its size.
   *
   * @throws `LIMIT_EXCEEDED` for more than an hour.
   */
  update(seconds: number): void;
  /** Where an agent's centre is. In 3D, that is the point on the ground. */
  position(id: number): P;
  /** An agent's velocity in units a second, for its facing and its animation. */
  velocity(id: number): P;
  /** The goal that an agent was last given, or undefined if it has none. */
  goal(id: number): P | undefined;
  /**
   * An agent with no goal is 'idle'. It is 'stuck' if it has stopped as near as it can get to a goal that is blocked or cut off, if it is
   * held on its way, if others leave it no room in range, or if they have held it up for five seconds. It goes on by itself when a way opens.
   */
  status(id: number): 'idle' | 'moving' | 'arrived' | 'stuck';
  /** The link that an agent is crossing and how far it is, from 0 to 1, for the game's animation. A grid's teleports have the id 0. */
  link(id: number): { id: number; progress: number } | undefined;
  /**
   * Writes all positions in one call, with no garbage: from `out[id * 2]`, or from `out[id * 3]` in 3D. The numbers of a free id are
   * left as they are.
   *
   * @throws `INVALID_ARGUMENT` if `out` is too short for the highest id in use.
   */
  writePositions(out: Float32Array | Float64Array): void;
  /**
   * Returns bytes for the option `saved` of `createCrowd`. With an equal map and the same later calls, the loaded crowd moves exactly as
   * this one does. It may be called at any time, and changes nothing.
   */
  save(): Uint8Array;
  /** Frees the crowd's memory now, instead of when it is garbage collected. */
  dispose(): void;
}
