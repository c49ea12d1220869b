// The crowds of wayfast, Detour and navcat, behind one interface.

import { createFindNearestPolyResult, DEFAULT_QUERY_FILTER, findNearestPoly } from 'navcat';
import { generateSoloNavMesh as bakeNavcat, crowd as navcat } from 'navcat/blocks';
import { Crowd, init } from 'recast-navigation';
import { generateSoloNavMesh as bakeRecast } from 'recast-navigation/generators';
import * as wayfast from 'wayfast';
import { startCrowd } from '../../bindings/generators/crowd-run.ts';
import {
  type CrowdScene,
  MAP_KINDS,
  type MapKind,
  onLevel,
  SCENE_AGENT,
  SCENE_STEP,
  sceneGeometry,
  sceneMap,
} from '../../bindings/generators/crowd-scenes.ts';

await init();

export interface RunningCrowd {
  /** Sends the agents to their goals. */
  order(): void;
  update(): void;
  /** The x and y of each agent. */
  positions(): Float64Array;
  dispose(): void;
}

export interface CrowdContender {
  readonly name: string;
  /** It is left out of larger scenes, which would take it many minutes. */
  readonly maxAgents?: number;
  start(scene: CrowdScene): RunningCrowd;
}

// The peers bake one mesh without tiles. Detour's agents arrived later with tiles, and with edges of unlimited length.
const CELL = 0.25;
const MAX_EDGE_CELLS = 48;
/** A bake also drops the cells along a ledge, so one cell less than the radius leaves the door its true width. */
const ERODED_CELLS = SCENE_AGENT.radius / CELL - 1;
const HEIGHT = 2;
/** The best all-round settings that we found for Detour. navcat is a port of it, and takes the same. */
const AGENT = {
  radius: SCENE_AGENT.radius,
  height: HEIGHT,
  maxSpeed: SCENE_AGENT.speed,
  maxAcceleration: 20,
  collisionQueryRange: 2.5,
  pathOptimizationRange: 30 * SCENE_AGENT.radius,
  separationWeight: 2,
  updateFlags: 31,
};
const SAMPLING = { adaptiveDivs: 5, adaptiveRings: 2, adaptiveDepth: 1 };

function ours(kind: MapKind): CrowdContender {
  return {
    name: `wayfast ${kind}`,
    start(scene) {
      const map = sceneMap(wayfast, scene, kind);
      const { crowd, order, positions } = startCrowd(wayfast, map, scene, SCENE_AGENT);
      return { order, positions, update: () => crowd.update(SCENE_STEP), dispose: () => map.dispose() };
    },
  };
}

function startDetour(scene: CrowdScene): RunningCrowd {
  const { positions, indices } = sceneGeometry(scene);
  const { navMesh } = bakeRecast(positions, indices, {
    cs: CELL,
    ch: CELL,
    walkableRadius: ERODED_CELLS,
    walkableHeight: HEIGHT / CELL,
    maxEdgeLen: MAX_EDGE_CELLS,
  });
  if (!navMesh) throw new Error(`Recast cannot bake ${scene.name}`);
  const crowd = new Crowd(navMesh, { maxAgents: scene.starts.length, maxAgentRadius: AGENT.radius });
  crowd.raw.setObstacleAvoidanceParams(0, Object.assign(crowd.raw.getObstacleAvoidanceParams(0), SAMPLING));
  const agents = scene.starts.map((start) => crowd.addAgent(onLevel(start), AGENT));
  const flat = new Float64Array(2 * agents.length);
  return {
    order() {
      for (const [id, agent] of agents.entries()) agent.requestMoveTarget(onLevel(scene.goals[id]));
    },
    update: () => crowd.update(SCENE_STEP),
    positions() {
      agents.forEach((agent, id) => {
        const { x, z } = agent.position();
        flat[2 * id] = x;
        flat[2 * id + 1] = z;
      });
      return flat;
    },
    dispose() {
      crowd.destroy();
      navMesh.destroy();
    },
  };
}

function startNavcat(scene: CrowdScene): RunningCrowd {
  const { navMesh } = bakeNavcat(sceneGeometry(scene), {
    cellSize: CELL,
    cellHeight: CELL,
    walkableRadiusVoxels: ERODED_CELLS,
    walkableRadiusWorld: ERODED_CELLS * CELL,
    walkableClimbVoxels: 2,
    walkableClimbWorld: 2 * CELL,
    walkableHeightVoxels: HEIGHT / CELL,
    walkableHeightWorld: HEIGHT,
    walkableSlopeAngleDegrees: 45,
    borderSize: 0,
    minRegionArea: 64,
    mergeRegionArea: 400,
    maxSimplificationError: 1.3,
    maxEdgeLength: MAX_EDGE_CELLS,
    maxVerticesPerPoly: 6,
    detailSampleDistance: 6 * CELL,
    detailSampleMaxError: CELL,
  });
  const crowd = navcat.create(AGENT.radius);
  const obstacleAvoidance = { ...navcat.DEFAULT_OBSTACLE_AVOIDANCE_PARAMS, ...SAMPLING };
  const options = { ...AGENT, obstacleAvoidance, queryFilter: DEFAULT_QUERY_FILTER };
  const ids = scene.starts.map(({ x, y }) => navcat.addAgent(crowd, navMesh, [x, 0, y], options));
  const flat = new Float64Array(2 * ids.length);
  return {
    order() {
      const found = createFindNearestPolyResult();
      scene.goals.forEach(({ x, y }, index) => {
        findNearestPoly(found, navMesh, [x, 0, y], [1, 1, 1], DEFAULT_QUERY_FILTER);
        navcat.requestMoveTarget(crowd, ids[index], found.nodeRef, found.position);
      });
    },
    update: () => navcat.update(crowd, navMesh, SCENE_STEP),
    positions() {
      ids.forEach((id, index) => {
        const { position } = crowd.agents[id];
        flat[2 * index] = position[0];
        flat[2 * index + 1] = position[2];
      });
      return flat;
    },
    dispose() {},
  };
}

export const ourCrowds: readonly CrowdContender[] = MAP_KINDS.map(ours);
export const detourCrowd: CrowdContender = { name: 'Detour', start: startDetour };
export const navcatCrowd: CrowdContender = { name: 'navcat', maxAgents: 1000, start: startNavcat };
