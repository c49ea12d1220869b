// The builds and queries whose time and peak memory are measured at two sizes.

import * as wayfast from 'wayfast';
import { readGltf, readObj } from 'wayfast/formats';
import { startCrowd } from '../../bindings/generators/crowd-run.ts';
import type { MapKind, SceneName } from '../../bindings/generators/crowd-scenes.ts';
import { crowdScene, MAP_KINDS, SCENE_AGENT, SCENE_STEP, sceneMap } from '../../bindings/generators/crowd-scenes.ts';
import { type AnyMap, connectedPoints, SITES, sideAt, townAt } from './maps.ts';

/** The part that is timed. It can be repeated, and throws if an answer is wrong. */
type Work = () => unknown;
/** Prepares the work at `scale` times the usual size. A reader also gets the bytes of its file. */
type Case = (scale: number, file: Uint8Array) => Work;
type Cases = Record<string, Case>;

const TRIPS = 20;
const CROWD_UPDATES = 60;
const INDEXES = {
  contractionHierarchy: wayfast.contractionHierarchy,
  hubLabels: wayfast.hubLabels,
  hpaStar: wayfast.hpaStar,
};

function check(isRight: boolean): void {
  if (!isRight) throw new Error('An answer is wrong');
}

/** A case that works on a built map, with points that can reach each other. */
function onMap(kind: string, prepare: (map: AnyMap, points: unknown[], scale: number) => Work, count = TRIPS): Case {
  return (scale) => {
    const site = SITES[kind](scale);
    const map = site.build();
    return prepare(map, connectedPoints(site, map, count), scale);
  };
}

function travel(finder: Pick<AnyMap, 'findPath'>, points: unknown[]): void {
  for (const [index, from] of points.entries())
    check(finder.findPath(from, points.at(index - 1)).status === 'complete');
}

function indexCases(kind: string, name: keyof typeof INDEXES): Cases {
  const options = { algorithm: INDEXES[name]() } as never;
  return {
    [`${kind}: build ${name}, then ${TRIPS} paths`]: onMap(kind, (map, points) => () => {
      const planner = map.createPlanner(options);
      travel(planner, points);
      planner.dispose();
    }),
  };
}

function mapCases(kind: string): Cases {
  return {
    [`${kind}: build`](scale) {
      const site = SITES[kind](scale);
      return () => site.build().dispose();
    },
    [`${kind}: save and load`]: onMap(kind, (map) => () => {
      (map.constructor as typeof wayfast.Grid).load(map.save()).dispose();
    }),
    [`${kind}: ${TRIPS} paths`]: onMap(kind, (map, points) => () => travel(map, points)),
    [`${kind}: findCosts, 10 x 10`]: onMap(kind, (map, points) => () => {
      check(map.findCosts(points.slice(0, 10), points.slice(10)).every(Number.isFinite));
    }),
    ...indexCases(kind, 'contractionHierarchy'),
    ...indexCases(kind, 'hubLabels'),
    ...(kind.startsWith('NavMesh')
      ? indexCases(kind, 'hpaStar')
      : {
          [`${kind}: findReachable, the whole map`]: onMap(kind, (map, [from, to]) => () => {
            check(wayfast.findReachable(map, from, { maxCost: 1e9 }).costAt(to) < Infinity);
          }),
        }),
  };
}

function onTown(prepare: (mesh: wayfast.NavMesh3D, points: wayfast.Point3[], scale: number) => Work): Case {
  return onMap('NavMesh3D', prepare as never);
}

function crateAt({ x, y, z }: wayfast.Point3): wayfast.Volume {
  const corners = [0, 1, 2, 3].map((turn) => ({
    x: x + Math.cos(turn * 1.57),
    y: y - 1,
    z: z + Math.sin(turn * 1.57),
  }));
  return { points: corners, height: 3 };
}

/** Adds 100 things to the usual town and 1,000 to the large one, with a short query after each, and removes them again. */
function editCase(add: (mesh: wayfast.NavMesh3D, at: wayfast.Point3) => () => void): Case {
  return onTown((mesh, [from], scale) => {
    const places = Array.from({ length: 100 * scale }, (_, seed) => mesh.randomPoint({ seed }) as wayfast.Point3);
    return () => {
      const removals = places.map((place) => {
        const remove = add(mesh, place);
        mesh.findCost(from, from);
        return remove;
      });
      for (const remove of removals) remove();
      check(mesh.isWalkable(from));
    };
  });
}

const LEVEL_CASES: Cases = {
  'NavMesh3D: bake with drops and jumps'(scale) {
    const town = townAt(scale);
    return () => wayfast.NavMesh3D.bake(town, { maxDrop: 5, maxJump: 2 }).dispose();
  },
  'NavMesh3D: fromGeometry': onTown((mesh) => {
    const surface = mesh.getGeometry();
    return () => wayfast.NavMesh3D.fromGeometry(surface).dispose();
  }),
  'NavMesh3D: add and remove a whole town'(scale) {
    const [mesh, town] = [wayfast.NavMesh3D.bake(townAt(0.1)), townAt(scale)];
    return () => mesh.removeGeometry(mesh.addGeometry(town));
  },
  'NavMesh3D: load, then a path for a larger radius': onTown((mesh, [from, to]) => {
    const saved = mesh.save();
    return () => {
      const loaded = wayfast.NavMesh3D.load(saved);
      check(loaded.createPlanner({ unit: { radius: 0.7 } }).findPath(from, to, { snap: 2 }).points.length > 0);
      loaded.dispose();
    };
  }),
  'NavMesh3D: obstacles in proportion': editCase((mesh, at) =>
    mesh.removeObstacle.bind(mesh, mesh.addObstacle(crateAt(at))),
  ),
  'NavMesh3D: areas in proportion': editCase((mesh, at) => mesh.removeArea.bind(mesh, mesh.addArea(crateAt(at), 2))),
  'NavMesh3D: links in proportion': editCase((mesh, at) => {
    const to = mesh.nearestPoint({ ...at, x: at.x + 5 }) as wayfast.Point3;
    return mesh.removeLink.bind(mesh, mesh.addLink(at, to));
  }),
  'NavMesh3D: 1,000 of each point query': onTown((mesh) => () => {
    for (let seed = 0; seed < 1000; seed++) {
      const from = mesh.randomPoint({ seed }) as wayfast.Point3;
      const to = { ...from, x: from.x + 3 };
      mesh.raycast(from, to);
      mesh.nearestPoint(to);
      check(mesh.isWalkable(mesh.moveAlong(from, to)));
    }
  }),
  'NavMesh3D: getGeometry': onTown((mesh) => () => check(mesh.getGeometry().indices.length > 0)),
  'readObj: 100,000 triangles': (_, file) => () => check(readObj(file).positions.length > 0),
  'readGltf: 100,000 triangles': (_, file) => async () => check((await readGltf(file)).positions.length > 0),
  'readGltf: 2,000 nodes': (_, file) => async () => check((await readGltf(file)).positions.length > 0),
};

/** 500 agents in the usual scene. The floor grows with their number. */
function crowdCase(name: SceneName, kind: MapKind, savesAndLoads = false): Case {
  return (scale) => {
    const scene = crowdScene(name, 1, 500 * scale);
    const map = sceneMap(wayfast, scene, kind) as wayfast.NavMesh;
    const play = (updates: number): wayfast.Crowd<wayfast.Point> => {
      const { crowd, order } = startCrowd(wayfast, map, scene, SCENE_AGENT);
      order();
      for (let update = 0; update < updates; update++) crowd.update(SCENE_STEP);
      return crowd;
    };
    if (!savesAndLoads) return () => play(CROWD_UPDATES).dispose();
    const crowd = play(CROWD_UPDATES);
    return () => wayfast.createCrowd(map, { saved: crowd.save() }).dispose();
  };
}

const AGENT_CASES: Cases = {
  ...Object.fromEntries(
    MAP_KINDS.flatMap((kind) => [
      [`Crowd, ${kind}: 500 goals, ${CROWD_UPDATES} updates`, crowdCase('pillars', kind)],
      [`Crowd, ${kind}: a group of 500, ${CROWD_UPDATES} updates`, crowdCase('one-point', kind)],
    ]),
  ),
  'Crowd: save and load': crowdCase('pillars', 'mesh', true),
  'Fleet: save and load 100 units'(scale) {
    const site = SITES.Grid(scale);
    const map = site.build();
    const drawn = connectedPoints(site, map, 300 * scale);
    const places = [...new Map(drawn.map((place) => [JSON.stringify(place), place])).values()];
    const fleet = wayfast.createFleet(map);
    for (let unit = 0; unit < 100 * scale; unit++) fleet.add(places[2 * unit], places[2 * unit + 1]);
    for (let tick = 0; tick < 10; tick++) fleet.tick();
    return () => wayfast.createFleet(map, { saved: fleet.save() }).dispose();
  },
};

const QUERY_CASES: Cases = {
  'findCosts with hubLabels: 200 x 200 pairs'(scale) {
    const site = SITES.Graph(1);
    const map = site.build();
    const points = connectedPoints(site, map, sideAt(200, scale));
    const planner = map.createPlanner({ algorithm: wayfast.hubLabels() });
    return () => check(planner.findCosts(points, points).every(Number.isFinite));
  },
  'searchStates: 100,000 states'(scale) {
    const last = 100_000 * scale;
    const successors = (state: number): [number, number][] => [
      [state + 1, 1],
      [state + 300, 301],
    ];
    const problem = { start: 0, successors, isGoal: (state: number) => state === last };
    return () => check(wayfast.searchStates(problem, { maxWork: Infinity }).cost === last);
  },
};

export const CASES: Readonly<Cases> = {
  'Nothing: Node with the package loaded': () => () => undefined,
  ...Object.assign({}, ...Object.keys(SITES).map(mapCases)),
  ...LEVEL_CASES,
  ...QUERY_CASES,
  ...AGENT_CASES,
};
