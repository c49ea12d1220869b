// The options of a crowd's agents.

import { invalid } from '../errors.js';

/** The options of `crowd.add` and `crowd.configure`. */
export interface CrowdAgentOptions {
  /** The radius of the agent's body. The default is 0.4, or the mesh's `agentRadius` in 3D. */
  radius?: number;
  /** Its walking speed, in units per second. Default 3.5. */
  speed?: number;
  /**
   * How quickly it starts, turns and stops, in units per second squared. The default is eight times the speed. With
   * Infinity, it does so at once.
   */
  acceleration?: number;
  /** A held agent does not move or give way, and others route round it. Default false. */
  held?: boolean;
}

/** An agent's checked options. A radius or an acceleration of 0 stands for the default. */
export interface AgentSettings extends Readonly<Required<CrowdAgentOptions>> {}

export const AGENT_OPTION_KEYS: readonly string[] = ['radius', 'speed', 'acceleration', 'held'];
export const DEFAULT_SETTINGS: AgentSettings = { radius: 0, speed: 3.5, acceleration: 0, held: false };

const SMALLEST = 1e-6;
const LARGEST = 1e9;

export function checkQuantity(name: string, value: unknown): number {
  if (typeof value === 'number' && value >= SMALLEST && value <= LARGEST) return value;
  const error = invalid(name, `a number from ${SMALLEST} to ${LARGEST}`, value);
  if (name === 'speed' && value === 0) error.message += '. To stop an agent, use held: true';
  throw error;
}

/** Options that are left out keep their value in `before`. */
export function readAgentOptions(
  { radius, speed, acceleration, held }: CrowdAgentOptions,
  before: AgentSettings,
): AgentSettings {
  if (held !== undefined && typeof held !== 'boolean') throw invalid('held', 'true or false', held);
  return {
    radius: radius === undefined ? before.radius : checkQuantity('radius', radius),
    speed: speed === undefined ? before.speed : checkQuantity('speed', speed),
    acceleration:
      acceleration === undefined
        ? before.acceleration
        : checkQuantity('acceleration', acceleration === Infinity ? LARGEST : acceleration),
    held: held ?? before.held,
  };
}
