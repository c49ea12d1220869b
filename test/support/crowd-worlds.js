// The worlds of the strategy game in crowd-game.js. Each has:
//   map, radii         the map, and the two sizes of agent
//   buildings          how many may stand at once
//   randomPoint(roll)  a point where the larger agent fits
//   build(roll)        places a building and returns it, or undefined if the place is taken
//   demolish(building)
//   touches(building, at, radius)
//   depthOf(at, radius, ignored)   how far an agent is inside anything but the ignored buildings, as a share of its radius
//   hasWay(from, to, radius)       by the map's own findPath

import * as wayfast from 'wayfast';
import { onLevel, outlineOf, sceneMap } from '../../build/generators/crowd-scenes.js';
import { distanceToRect, Walls } from './crowd-measures.js';

const [ROOM, ROOMS] = [30, 4];
const SIDE = ROOM * ROOMS;

const between = (roll, least, most) => least + Math.floor(roll() * (most - least + 1));

function hasMeshWay(mesh, from, to, radius) {
  const unit = { radius };
  const planner = mesh.createPlanner({ unit });
  // An agent may be a hair inside a wall, where a search would not start.
  const start = mesh.nearestPoint(from, { unit });
  const { status, points } = planner.findPath(start, to);
  planner.dispose();
  // On a level, a search moves a goal that is just inside a building to the ground beside it.
  const missOf = (end) => Math.hypot(end.x - to.x, (end.z ?? end.y) - (to.z ?? to.y));
  return status === 'complete' && missOf(points.at(-1)) <= radius;
}

/** A grid's unit is a square of whole cells. With radii of 0.4 and 0.9, it passes the same gaps as the disc. */
function hasGridWay(grid, from, to, radius) {
  const unit = { size: Math.ceil(2 * radius) };
  const cellOf = ({ x, y }) => ({ x: Math.round(x - unit.size / 2), y: Math.round(y - unit.size / 2) });
  const planner = grid.createPlanner({ unit });
  const { status } = planner.findPath(wayfast.findNearestWalkable(grid, cellOf(from), { unit }), cellOf(to));
  planner.dispose();
  return status === 'complete';
}

/** Sixteen rooms. Each wall has a door that is 3 to 6 wide, and one that only the smaller agents fit. */
function roomWalls(roll) {
  const walls = [];
  for (let line = ROOM; line < SIDE; line += ROOM) {
    for (let from = 0; from < SIDE; from += ROOM) {
      for (const isUpright of [false, true]) {
        const [door, gap] = [between(roll, 4, 12), between(roll, 21, 26)];
        const ends = [0, door, door + between(roll, 3, 6), gap, gap + 1, ROOM];
        for (const piece of [0, 2, 4]) {
          // An upright wall leaves the crossing to the other one.
          const start = from + ends[piece] + Number(isUpright && from > 0 && piece === 0);
          const length = from + ends[piece + 1] - start;
          walls.push(
            isUpright
              ? { x: line, y: start, width: 1, height: length }
              : { x: start, y: line, width: length, height: 1 },
          );
        }
      }
    }
  }
  return walls;
}

/** Rooms on a flat floor, as a map of any kind. The meshes also have two links over walls. */
export function roomsWorld(kind, roll) {
  const plan = { floor: { x: 0, y: 0, width: SIDE, height: SIDE }, blocked: roomWalls(roll) };
  const [map, walls] = [sceneMap(wayfast, plan, kind), new Walls(plan)];
  const place = kind === '3d' ? onLevel : (point) => point;
  const down = kind === '3d' ? 'z' : 'y';
  const depthOf = (at, radius, ignored) => walls.depthOf(at.x, at[down], radius, ignored);
  const ids = new Map();
  if (kind !== 'grid') {
    map.addLink(place({ x: 58, y: 49 }), place({ x: 63, y: 49 }));
    map.addLink(place({ x: 79, y: 58 }), place({ x: 79, y: 63 }), { oneWay: true });
  }
  return {
    map,
    radii: [kind === '3d' ? 0.5 : 0.4, 0.9],
    buildings: 30,
    depthOf,
    randomPoint(roll) {
      for (;;) {
        const at = place({ x: SIDE * roll(), y: SIDE * roll() });
        if (depthOf(at, 1.25) === 0) return at;
      }
    },
    build(roll) {
      const [width, height] = [between(roll, 2, 6), between(roll, 2, 6)];
      const rect = { x: between(roll, 0, SIDE - width), y: between(roll, 0, SIDE - height), width, height };
      if (!walls.isClear(rect)) return undefined;
      walls.paint(rect, rect);
      const points = outlineOf(rect).map(place);
      if (kind === 'grid') map.fill(rect, 1);
      else ids.set(rect, map.addObstacle(kind === '3d' ? { points, height: 3 } : points));
      return rect;
    },
    demolish(rect) {
      walls.paint(rect, undefined);
      if (kind === 'grid') map.fill(rect, 0);
      else map.removeObstacle(ids.get(rect));
    },
    touches: (rect, at, radius) => distanceToRect(at.x, at[down], rect) < radius,
    hasWay: (from, to, radius) =>
      kind === 'grid'
        ? depthOf(to, radius) === 0 && hasGridWay(map, from, to, radius)
        : hasMeshWay(map, from, to, radius),
  };
}

/** The largest connected part of a real level. Only the mesh knows its ground, so the mesh says how deep an agent is in a wall. */
export function levelWorld(geometry, options, roll) {
  const map = wayfast.NavMesh3D.bake(geometry, options);
  const bare = wayfast.NavMesh3D.bake(geometry, options);
  const radii = [options.agentRadius, 1.5 * options.agentRadius];
  const unit = { radius: radii[1] };
  const draw = (from) => map.randomPoint({ seed: between(roll, 0, 2 ** 30), from, unit });
  // A planner keeps the mesh of its radius in memory, and this one also finds the largest part.
  const planner = map.createPlanner({ unit });
  const probes = Array.from({ length: 40 }, () => draw());
  const reaches = probes.map((probe) => probes.filter((other) => planner.connected(probe, other)).length);
  const home = probes[reaches.indexOf(Math.max(...reaches))];
  const points = Array.from({ length: 4000 }, () => draw(home));
  const randomPoint = () => points[between(roll, 0, points.length - 1)];
  const queries = new Map(radii.map((radius) => [radius, { unit: { radius } }]));
  const touches = ({ rect, floor }, at, radius) =>
    Math.abs(at.y - floor) < 2 * options.agentHeight && distanceToRect(at.x, at.z, rect) < 3 * radius;
  return {
    map,
    radii,
    buildings: 8,
    randomPoint,
    touches,
    build() {
      const { x, y, z } = randomPoint();
      const [width, height] = [0, 1].map(() => between(roll, 3, 8) * options.agentRadius);
      const rect = { x: x - width / 2, y: z - height / 2, width, height };
      const corners = outlineOf(rect).map((corner) => ({ x: corner.x, y, z: corner.y }));
      return { rect, floor: y, id: map.addObstacle({ points: corners, height: options.agentHeight }) };
    },
    demolish: ({ id }) => map.removeObstacle(id),
    depthOf(at, radius, ignored) {
      const query = queries.get(radius);
      // A building also closes the gaps beside it, so an agent that is being eased out only has to keep to the bare level.
      const ground = ignored?.length ? bare : map;
      if (ground.isWalkable(at, query)) return 0;
      const { x, y, z } = ground.nearestPoint(at, query);
      const isOnThatFloor = Math.abs(y - at.y) <= options.maxClimb;
      // The two meshes straighten their walls differently, by up to half of `agentRadius`.
      const leeway = ground === bare ? options.agentRadius / 2 : 0;
      return Math.max(Math.hypot(x - at.x, z - at.z, isOnThatFloor ? 0 : y - at.y) - leeway, 0) / radius;
    },
    hasWay: (from, to, radius) => hasMeshWay(map, from, to, radius),
  };
}
