export { checkPlan, type PlanFault } from './agents/check-plan.js';
export { findChokepoints } from './agents/chokepoints.js';
export { createFleet, type Fleet, type FleetOptions } from './agents/fleet.js';
export type { AgentPlan, GroupMove } from './agents/instance.js';
export { type AgentOptions, planAgents, startAgents } from './agents/plan-agents.js';
export { createTactics, type Tactics } from './agents/tactics.js';
export { type AStarOptions, aStar, dijkstra } from './algorithms/a-star.js';
export { fewestTurns, thetaStar } from './algorithms/any-angle.js';
export { bidirectional, breadthFirst, depthFirst, fringe, greedyBestFirst, idaStar } from './algorithms/classic.js';
export { contractionHierarchy, hubLabels } from './algorithms/contraction.js';
export { cpd } from './algorithms/cpd.js';
export { euclidean, manhattan, octile } from './algorithms/heuristics.js';
export {
  type ClusterOptions,
  dhpaStar,
  type HpaStarOptions,
  haaStar,
  hierarchicalCpd,
  hpaStar,
  praStar,
  sectorRegions,
  shpaStar,
} from './algorithms/hierarchies.js';
export { type JumpOptions, jps } from './algorithms/jps.js';
export {
  cbs,
  icts,
  independenceDetection,
  type JointOptions,
  jointAStar,
  operatorDecomposition,
} from './algorithms/mapf-optimal.js';
export { cooperativeAStar, hcaStar, lacam, pibt, whcaStar } from './algorithms/mapf-prioritized.js';
export { mapp, pushAndSwap, tass } from './algorithms/mapf-rule-based.js';
export { type DopOptions, dop, polyanya, taStar, traStar, visibilityGraph } from './algorithms/meshes.js';
export { dStarLite, lrtaStar, movingTarget, rtaStar } from './algorithms/navigators.js';
export { type StateProblem, searchStates } from './algorithms/search-states.js';
export { antColony, beeColony, genetic, type SwarmOptions } from './algorithms/stochastic.js';
export { hcdps, knnLrtaStar } from './algorithms/subgoal-databases.js';
export { subgoalHierarchy } from './algorithms/subgoal-hierarchy.js';
export { blockAStar, jpsPlus, rsr } from './algorithms/symmetry.js';
export {
  alt,
  altBest,
  canonical,
  compressedDifferential,
  deadEnd,
  gateway,
  type LandmarkOptions,
  portal,
} from './algorithms/table-heuristics.js';
export type { CrowdAgentOptions } from './crowds/agent-options.js';
export { createCrowd } from './crowds/crowd.js';
export type { Crowd, CrowdOptions } from './crowds/crowd-types.js';
export { WayfastError } from './errors.js';
export { Graph } from './maps/graph/graph.js';
export { Grid } from './maps/grid/grid.js';
export { HexGrid } from './maps/grid/hex-grid.js';
export { LayeredGrid } from './maps/grid/layered-grid.js';
export { hasLineOfSight, type LineOptions, type SmoothOptions, smoothPath } from './maps/grid/lines.js';
export { NavMesh } from './maps/navmesh/nav-mesh.js';
export type { BakeOptions } from './maps/navmesh3d/bake-options.js';
export type { Geometry, Point3 } from './maps/navmesh3d/geometry.js';
export type { GeometryOptions } from './maps/navmesh3d/level-builders.js';
export { NavMesh3D } from './maps/navmesh3d/nav-mesh-3d.js';
export type { Volume } from './maps/navmesh3d/volume.js';
export { findNearestWalkable, findRandomReachable } from './maps/point-queries.js';
export { findReachable, type Reachable, type ReachableOptions } from './maps/reachable.js';
export { createFlowField, type FlowField, type FlowFieldOptions } from './navigators/flow-field.js';
export { createNavigator, type Navigator, type NavigatorOptions } from './navigators/navigator.js';
export { createSearchQueue, type SearchQueue } from './query/search-queue.js';
export type {
  Budget,
  Coordinates,
  Costs,
  Edge,
  FloorPoint,
  GoalOptions,
  GraphOptions,
  GridOptions,
  GridUnit,
  Heuristic,
  HexGridOptions,
  LinkOptions,
  MeshQuery,
  MeshUnit,
  NavMap,
  NodeUse,
  Path,
  PathBatch,
  Pathfinder,
  PathLink,
  Planner,
  PlannerOptions,
  Point,
  Query,
  Rect,
  Strategy,
  StrategyFor,
  Task,
  Terrain,
} from './types.js';
export { createDriver, type Driver, hybridAStar } from './vehicles/driver.js';
export type { Follower } from './vehicles/follower.js';
export type { DrivePose, Pose, Vehicle } from './vehicles/vehicle-search.js';
