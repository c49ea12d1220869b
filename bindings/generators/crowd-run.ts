// Puts the agents of a scene into a crowd, and shows that crowd from above on every kind of map.

import type * as Wayfast from '../index.js';
import type { Crowd, Grid, NavMesh, NavMesh3D, Point } from '../index.js';
import { type CrowdScene, onLevel } from './crowd-scenes.js';

export type Trips = Pick<CrowdScene, 'seed' | 'starts' | 'goals' | 'isGroup'>;

export interface CrowdRun {
  /** An agent's id is the index of its start. */
  readonly crowd: Crowd<Point>;
  /** Sends the agents to their goals. */
  order(): void;
  /** The x and y of each agent. Each call fills the same array. */
  positions(): Float64Array;
}

/** A 3D map must be a scene's own, since its floor is taken to be flat. */
export function startCrowd(
  library: Pick<typeof Wayfast, 'createCrowd' | 'NavMesh3D'>,
  map: NavMesh | Grid | NavMesh3D,
  { seed, starts, goals, isGroup }: Trips,
  agent: { radius: number; speed: number },
): CrowdRun {
  const is3D = map instanceof library.NavMesh3D;
  const onMap = (point: Point): Point => (is3D ? onLevel(point) : point);
  const crowd = library.createCrowd(map as NavMesh, { seed });
  const ids = starts.map((start) => crowd.add(onMap(start), agent));
  const flat = new Float64Array(2 * ids.length);
  const written = is3D ? new Float64Array(3 * ids.length) : flat;
  return {
    crowd,
    order() {
      if (isGroup) crowd.moveGroup(ids, onMap(goals[0]));
      else for (const id of ids) crowd.setGoal(id, onMap(goals[id]));
    },
    positions() {
      crowd.writePositions(written);
      for (let id = 0; is3D && id < ids.length; id++) {
        flat[2 * id] = written[3 * id];
        flat[2 * id + 1] = written[3 * id + 2];
      }
      return flat;
    },
  };
}
