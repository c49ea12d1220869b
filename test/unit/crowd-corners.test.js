// Agents that are pressed into the corners of a mesh, where rounding decides which wall a step meets.

import { expect, test } from 'vitest';
import { createCrowd, NavMesh, NavMesh3D } from 'wayfast';
import { dice } from '../support/planes.js';

const KINDS = {
  mesh: { place: (x, y) => ({ x, y }), make: (outline) => NavMesh.fromOutline({ outline }) },
  '3D mesh': {
    place: (x, y) => ({ x, y: 0, z: -y }),
    make: (corners) => NavMesh3D.fromGeometry({ positions: corners.flatMap(({ x, y, z }) => [x, y, z]) }),
  },
};

test.each(Object.keys(KINDS))(
  'an agent in the very corner of a %s cannot be pushed out along the line of a wall',
  (kind) => {
    const { place, make } = KINDS[kind];
    const unit = { radius: 0.25 };
    const escaped = [];
    for (let seed = 1; seed <= 30; seed++) {
      const roll = dice(seed);
      const [heading, opening] = [2 * Math.PI * roll(), 0.4 + roll()];
      const towards = (angle, length) => place(length * Math.cos(angle), length * Math.sin(angle));
      const map = make([place(0, 0), towards(heading, 6), towards(heading + opening, 6)]);
      const corner = map.nearestPoint(towards(heading + opening / 2, -1), { unit });
      const crowd = createCrowd(map);
      const id = crowd.add(corner, unit);
      // A push from another agent is turned so that it runs exactly along the wall that the pushed agent last met.
      const pusher = crowd.add(corner, { ...unit, held: true });
      for (let update = 0; update < 150; update++) {
        const offset = towards(heading + opening * roll(), 0.3);
        crowd.teleport(
          pusher,
          Object.fromEntries(Object.keys(corner).map((axis) => [axis, corner[axis] + offset[axis]])),
        );
        crowd.update(1 / 30);
        if (!map.isWalkable(crowd.position(id), { unit })) escaped.push(seed);
      }
      map.dispose();
    }
    expect([...new Set(escaped)]).toEqual([]);
  },
);
