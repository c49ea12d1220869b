// A small floor with a crowd on it, in the same terms for every kind of map. Points are (x, y) as seen from above.

import * as wayfast from 'wayfast';
import { onLevel, outlineOf, sceneGeometry, sceneMap } from '../../build/generators/crowd-scenes.js';

export const KINDS = ['mesh', 'grid', '3d'];
export const STEP = 1 / 30;

export const rect = (x, y, width, height) => ({ x, y, width, height });
export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** A wall at x = 20 with a door 3 wide at y = 6, and one at y = 22. */
export const TWO_DOORS = [rect(20, 0, 1, 6), rect(20, 9, 1, 13), rect(20, 25, 1, 5)];
/** Two rooms, joined by a corridor that is 1 wide and 16 long. */
export const CORRIDOR = [rect(12, 0, 16, 7), rect(12, 8, 16, 7)];

/** The places of a block of agents. */
export const rows = (x, y, across, down, pitch = 1.2) =>
  Array.from({ length: across * down }, (_, index) => ({
    x: x + pitch * (index % across),
    y: y + pitch * Math.floor(index / across),
  }));

export class Stage {
  seconds = 0;
  ids = [];

  constructor(kind, width, height, blocked = [], options = undefined) {
    const plan = { floor: rect(0, 0, width, height), blocked };
    this.kind = kind;
    this.place = kind === '3d' ? onLevel : (point) => point;
    this.map =
      kind === '3d'
        ? wayfast.NavMesh3D.bake(sceneGeometry(plan), { agentRadius: 0.3, cellSize: 0.1 })
        : sceneMap(wayfast, plan, kind);
    this.crowd = wayfast.createCrowd(this.map, options);
  }

  add(at, goal, options) {
    this.ids.push(this.crowd.add(this.place(at), { ...options, goal: goal && this.place(goal) }));
    return this.ids.at(-1);
  }

  send(id, goal, options) {
    this.crowd.setGoal(id, this.place(goal), options);
  }

  where(id) {
    const { x, y, z = y } = this.crowd.position(id);
    return { x, y: z };
  }

  statuses(ids = this.ids) {
    return [...new Set(ids.map((id) => this.crowd.status(id)))];
  }

  /** Places a building, and returns the function that removes it. */
  build(area) {
    const { map, kind } = this;
    if (kind === 'grid') {
      map.fill(area, 1);
      return () => map.fill(area, 0);
    }
    const points = outlineOf(area).map(this.place);
    const id = map.addObstacle(kind === '3d' ? { points, height: 3 } : points);
    return () => map.removeObstacle(id);
  }

  run(seconds, watch) {
    for (let update = 0; update < Math.round(seconds / STEP); update++) {
      this.crowd.update(STEP);
      this.seconds += STEP;
      watch?.();
    }
  }

  /** Runs until no agent is moving, or for at most `limit` seconds. Returns the statuses of the given agents. */
  settle(limit, ids, watch) {
    const end = this.seconds + limit;
    do this.run(STEP, watch);
    while (this.seconds < end && this.statuses().includes('moving'));
    return this.statuses(ids);
  }
}
