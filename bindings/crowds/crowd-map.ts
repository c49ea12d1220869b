// What a crowd needs from each kind of map.

import type { BlockListener } from '../maps/edits.js';
import type { Arena } from '../runtime/arena.js';
import type { Pointer } from '../runtime/module.js';

export const DEFAULT_RADIUS = 0.4;

/** A position as Wasm holds it. z is up, and is 0 on a map in the plane. */
export interface Position {
  x: number;
  y: number;
  z: number;
}

/** Keeps one `Ground` in Wasm in step with the map. */
export interface GroundSource {
  readonly pointer: Pointer<'Ground'>;
  /** Call it before the ground's first use, and before its next use after any edit. */
  refresh(): void;
}

export interface CrowdMap<P> {
  readonly arena: Arena;
  /** The name of the map's class. */
  readonly kind: 'Grid' | 'NavMesh' | 'NavMesh3D';
  /** Which of the user's axes points up. It is undefined in the plane. */
  readonly up: 'y' | 'z' | undefined;
  /** It is 0 on a ready-made 3D mesh. An agent with no radius of its own may then walk up to the mesh's edge. */
  readonly defaultRadius: number;
  /** Agents whose heights differ by more than this are on different floors. */
  readonly floorHeight: number;
  /** Whether a ground is so costly that agents of similar radii should share one. */
  readonly sharesGrounds: boolean;
  /** Changes with every edit. */
  readonly revision: number;
  readonly blockListeners: Set<BlockListener>;
  /** A hash of the map's contents. */
  fingerprint(): number;
  /** Checks a point, and writes it into `into`. It makes no garbage. */
  readPoint(name: string, point: unknown, into: Position): Position;
  pointOf(x: number, y: number, z: number): P;
  /** Throws if the map cannot serve agents of this radius. The ground lasts as long as the crowd. */
  createGround(radius: number): GroundSource;
}
