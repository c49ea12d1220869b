// Two ways to one mesh: straight there, and by another order of edits with undone edits and queries in between.

import {
  contractionHierarchy,
  dop,
  hpaStar,
  hubLabels,
  NavMesh,
  polyanya,
  taStar,
  traStar,
  visibilityGraph,
} from 'wayfast';
import { linkOptionsBy } from './linked-worlds.js';
import { at, box, dice, polygonBy, SIDE } from './planes.js';

const ALGORITHMS = [
  undefined,
  polyanya(),
  dop(),
  dop({ route: 'midpoints' }),
  taStar(),
  traStar(),
  visibilityGraph(),
  contractionHierarchy(),
  hubLabels(),
  hpaStar({ clusterSize: 2 }),
];

/** The lattice is exact, or scaled and turned so that it lines up only up to rounding, or has errors of its own. */
function distortionBy(roll) {
  const kind = Math.floor(7 * roll());
  const noise = [0, 0, 0, 1e-14, 1e-7, 3e-12, 1e-10][kind];
  const [cos, sin] = [
    [1, 0],
    [0.1, 0],
    [0.8, 0.6],
  ][kind % 3];
  return ({ x, y }) => at(x * cos - y * sin + noise * (roll() - 0.5), x * sin + y * cos + noise * (roll() - 0.5));
}

function shuffled(items, roll) {
  return items
    .map((item) => [roll(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** Gives both meshes the same links, the second in another order and among other edits. Returns what undoes those. */
function addLinks(direct, { mesh, planners }, roll, polygon, distort) {
  const end = () => distort(at(Math.round(2 * SIDE * roll()) / 2, Math.round(2 * SIDE * roll()) / 2));
  const links = Array.from({ length: 12 }, () => [end(), end()]).map((ends) => [...ends, linkOptionsBy(roll, ...ends)]);
  for (const link of links) direct.mesh.addLink(...link);
  return shuffled(links, roll).flatMap((link) => {
    const [passing, obstacle] = [mesh.addLink(end(), end()), roll() < 0.3 && mesh.addObstacle(polygon())];
    mesh.addLink(...link);
    planners[0].findPath(end(), end());
    return [() => mesh.removeLink(passing), () => obstacle && mesh.removeObstacle(obstacle)];
  });
}

/** The ids of links depend on the order of edits. */
const withoutLinkIds = ({ links, ...path }) => ({ ...path, links: links?.map(({ index }) => index) });

export function historiesOf(seed) {
  const roll = dice(seed);
  const distort = distortionBy(roll);
  const polygon = () => polygonBy(roll).map(distort);
  const outline = box(0, 0, SIDE, SIDE).map(distort);
  const [fixed, added] = [6, 10].map((most) => Array.from({ length: most * roll() }, polygon));
  const areas = Array.from({ length: seed % 3 ? 0 : 4 }, () => [polygon(), [0.25, 3, 10][Math.floor(3 * roll())]]);
  const unit = { radius: seed % 2 ? 0 : 0.025 * Math.abs(outline[1].x) };
  const start = (obstacles) => {
    const mesh = NavMesh.fromOutline({ outline, obstacles });
    return { mesh, unit, planners: ALGORITHMS.map((algorithm) => mesh.createPlanner({ algorithm, unit })) };
  };

  const direct = start(fixed);
  for (const obstacle of added) direct.mesh.addObstacle(obstacle);
  for (const area of areas) direct.mesh.addArea(...area);

  const roundabout = start(shuffled(fixed, roll));
  const { mesh, planners } = roundabout;
  const undos = [];
  // Areas keep their order, because the latest counts where they overlap.
  const waiting = [...areas];
  for (const obstacle of shuffled([...added, ...areas.map(() => undefined)], roll)) {
    const [passing, cost] = [polygon(), roll() < 0.3 && 2];
    const id = cost ? mesh.addArea(passing, cost) : mesh.addObstacle(passing);
    undos.push(() => (cost ? mesh.removeArea(id) : mesh.removeObstacle(id)));
    if (obstacle) mesh.addObstacle(obstacle);
    else mesh.addArea(...waiting.shift());
    const planner = planners[Math.floor(roll() * planners.length)];
    if (roll() < 0.3) planner.refresh();
    planner.startSearch(outline[0], outline[2]).step({ work: 1 + 9 * roll() });
    if (roll() < 0.4) undos.pop()();
  }
  if (seed % 5 < 2) undos.push(...addLinks(direct, roundabout, roll, polygon, distort));
  for (const undo of shuffled(undos, roll)) undo();
  for (const planner of [...direct.planners, ...planners]) planner.refresh();
  return [direct, roundabout];
}

/** Half of the ends are vertices, where ties are common. */
export function tripsOf(mesh, seed) {
  const roll = dice(seed);
  const corners = mesh.getPolygons().flatMap(({ points }) => points);
  const end = () =>
    (roll() < 0.5
      ? corners[Math.floor(roll() * corners.length)]
      : mesh.randomPoint({ seed: Math.floor(1e6 * roll()) })) ?? at(0, 0);
  return Array.from({ length: 5 }, () => ({ from: end(), to: end() }));
}

export function answersOf({ mesh, unit, planners }, trips) {
  const goals = trips.map(({ to }) => to);
  const answers = trips.map(({ from, to }, seed) => {
    const outside = at(2 * to.x - from.x, 2 * to.y - from.y);
    const reach = Math.abs(from.x - to.x) / 2;
    return {
      places: [
        mesh.nearestPoint(outside, { unit }),
        mesh.raycast(from, to, { unit }),
        mesh.moveAlong(from, to, { unit }),
        mesh.randomPoint({ seed, from, unit }),
      ],
      paths: planners.map((planner) =>
        [
          planner.findPath(from, to),
          planner.findPath(from, goals),
          planner.findPath(from, to, { within: reach }),
          planner.findPath(from, outside, { fallback: 'closest' }),
          planner.findPath(from, to, { fallback: 'closest', maxCost: reach }),
          planner.findPath(from, to, { fallback: 'closest', maxWork: 4 }),
        ].map(withoutLinkIds),
      ),
    };
  });
  return { polygons: mesh.getPolygons({ unit }), triangles: mesh.getTriangles(), answers };
}
