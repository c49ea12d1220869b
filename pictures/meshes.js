// Pictures of navigation meshes.

import { NavMesh, NavMesh3D } from 'wayfast';
import { box, COLOURS, Panel, picture } from './svg.js';

const [WIDTH, HEIGHT] = [12, 9];
const outline = box(0, 0, WIDTH, HEIGHT);

/** Shows the obstacles, and the polygons that a unit's centre can be on. */
function meshPanel(mesh, obstacles, caption, unit) {
  const panel = new Panel({ width: WIDTH, height: HEIGHT, scale: 19, caption });
  const polygons = mesh.getPolygons({ unit });
  const withCost = (isPlain) => polygons.filter(({ cost }) => (cost === 1) === isPlain).map(({ points }) => points);
  if (unit) panel.polygons([outline], COLOURS.paleBlue);
  // The rounded corners for a radius have too many polygons to outline.
  panel.polygons(withCost(true), COLOURS.ground, unit ? COLOURS.ground : COLOURS.line);
  if (withCost(false).length) panel.polygons(withCost(false), COLOURS.paleOrange, COLOURS.line);
  if (obstacles.length) panel.polygons(obstacles, COLOURS.wall);
  return panel;
}

export function meshRadius() {
  const obstacles = [box(5, 0, 2, 2), box(5, 3, 2, 3.2)];
  const mesh = NavMesh.fromOutline({ outline, obstacles });
  const panels = [0, 0.3, 0.8].map((radius) => {
    const unit = radius ? { radius } : undefined;
    const panel = meshPanel(mesh, obstacles, `radius: ${radius}`, unit);
    panel.route(mesh.createPlanner({ unit }).findPath({ x: 1.5, y: 1.3 }, { x: 10.5, y: 4.5 }).points);
    return panel;
  });
  return picture('Round units of three sizes on a mesh', panels);
}

export function meshCosts() {
  const [from, to] = [
    { x: 1, y: 1.5 },
    { x: 11, y: 7.5 },
  ];
  const panels = [
    [box(4, 0, 4, HEIGHT), 3, 'Mud that costs 3'],
    [box(0, 5.5, WIDTH, 1), 0.3, 'A road that costs 0.3'],
  ].map(([area, cost, caption]) => {
    const mesh = NavMesh.fromOutline({ outline });
    mesh.addArea(area, cost);
    const panel = meshPanel(mesh, [], caption);
    panel.route(mesh.findPath(from, to).points);
    return panel;
  });
  const obstacles = [box(5, 0, 2, HEIGHT)];
  const mesh = NavMesh.fromOutline({ outline, obstacles });
  mesh.addLink({ x: 4.2, y: 6 }, { x: 7.8, y: 3 });
  const { points, links } = mesh.findPath(from, to);
  const { index } = links[0];
  const panel = meshPanel(mesh, obstacles, 'A link over a wall');
  panel.route(points);
  panel.lines([points.slice(index, index + 2)], COLOURS.orange, 4);
  return picture('Areas and links on a mesh', [...panels, panel]);
}

/** A side view of a level that is the same at every depth. The green ground is where the baked mesh is walkable. */
export function bakeOptions() {
  const [width, height, depth] = [20, 6, 6];
  const pointsOf = (pairs) => pairs.map(([x, y]) => ({ x, y }));
  const ground = pointsOf([
    [0, 0],
    [0, 5],
    [0.5, 5],
    [0.5, 1],
    [5, 1],
    [5, 1.4],
    [12.5, 1.4],
    [15, 2.6],
    [17.3, 2.6],
    [18.5, 5],
    [20, 5],
    [20, 0],
  ]);
  const beam = pointsOf([
    [8.2, 2.7],
    [8.2, 3.4],
    [10.4, 3.4],
    [10.4, 2.7],
  ]);
  const facesOf = (loop) =>
    loop.flatMap((a, index) => {
      const b = loop[(index + 1) % loop.length];
      return [a.x, a.y, 0, a.x, a.y, depth, b.x, b.y, depth, a.x, a.y, 0, b.x, b.y, depth, b.x, b.y, 0];
    });
  const mesh = NavMesh3D.bake({ positions: [ground, beam].flatMap(facesOf) });

  const panel = new Panel({ width, height, scale: 36 });
  const flip = ({ x, y }) => ({ x, y: height - y });
  panel.polygons(
    [ground, beam].map((loop) => loop.map(flip)),
    COLOURS.line,
    COLOURS.wall,
  );
  const walkable = [ground, beam].flatMap((loop) =>
    loop.slice(1).flatMap((b, index) => {
      const a = loop[index];
      if (b.x <= a.x) return [];
      const samples = Array.from({ length: 201 }, (_, step) => ({
        x: a.x + ((b.x - a.x) * step) / 200,
        y: a.y + ((b.y - a.y) * step) / 200,
      }));
      const isOn = samples.map((at) => {
        const nearest = mesh.nearestPoint({ ...at, z: depth / 2 });
        return Math.abs(nearest.x - at.x) < 0.1 && Math.abs(nearest.y - at.y) < 0.2;
      });
      const runs = isOn.map(Number).join('').matchAll(/1+/g);
      return [...runs].map((run) => [samples[run.index], samples[run.index + run[0].length - 1]].map(flip));
    }),
  );
  panel.lines(walkable, COLOURS.green, 5);
  panel.lines(
    [
      pointsOf([
        [0.92, 1.4],
        [0.92, 2.4],
      ]).map(flip),
    ],
    COLOURS.blue,
    0.8 * panel.scale,
  );
  for (const [x, y, name, effect, targetY] of [
    [2.6, 4.2, 'agentRadius', 'keeps it from walls'],
    [5, 2.9, 'maxClimb', 'allows this step', 1.6],
    [9.3, 4.9, 'agentHeight', 'rules out this low passage'],
    [13.4, 3.7, 'maxSlope', 'allows this ramp', 2],
    [16, 5, 'maxSlope', 'rules out this bank'],
  ]) {
    panel.label(flip({ x, y }), name, 14);
    panel.label(flip({ x, y: y - 0.5 }), effect, 12);
    if (targetY)
      panel.lines(
        [
          pointsOf([
            [x, y - 0.8],
            [x, targetY],
          ]).map(flip),
        ],
        COLOURS.wall,
        1,
      );
  }
  const pointers = [
    [
      [2, 3.4],
      [1.35, 2.7],
    ],
    [
      [7.7, 4.1],
      [7.7, 2],
      [8.8, 2],
    ],
    [
      [16.8, 4.2],
      [17.7, 3.7],
    ],
  ];
  panel.lines(
    pointers.map((line) => pointsOf(line).map(flip)),
    COLOURS.wall,
    1,
  );
  return picture('What the options of a bake decide', [panel]);
}
