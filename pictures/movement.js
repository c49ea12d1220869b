// Pictures of crowds and vehicles.

import { createCrowd, createDriver, Grid } from 'wayfast';
import { box, COLOURS, gridPanel, picture } from './svg.js';

export function crowdAtDoor() {
  const rows = Array.from(
    { length: 18 },
    (_, y) => `${'.'.repeat(19)}${y === 8 || y === 9 ? '..' : '##'}${'.'.repeat(19)}`,
  );
  const crowd = createCrowd(Grid.fromRows(rows));
  const groups = [
    [6, 36, COLOURS.blue],
    [30, 4, COLOURS.orange],
  ].map(([left, goalX, colour]) => {
    const ids = Array.from({ length: 30 }, (_, at) => crowd.add({ x: left + (at % 5), y: 6.5 + Math.floor(at / 5) }));
    crowd.moveGroup(ids, { x: goalX, y: 9 });
    return { ids, colour };
  });
  let now = 0;
  const panels = [5, 17, 30].map((seconds) => {
    crowd.update(seconds - now);
    now = seconds;
    const panel = gridPanel(rows, 6, `After ${seconds} seconds`);
    for (const { ids, colour } of groups)
      panel.discs(
        ids.map((id) => crowd.position(id)),
        0.4,
        colour,
      );
    return panel;
  });
  return picture('Two groups take turns at a door', panels);
}

export function vehiclePath() {
  const rows = Array.from({ length: 16 }, (_, y) => {
    const bay = y > 10 ? '######....######' : '................';
    return `${'.'.repeat(12)}${y > 5 ? '####' : '....'}${'.'.repeat(12)}${bay}`;
  });
  const vehicle = { turningRadius: 4, length: 3, width: 1.5, reverses: true };
  const driver = createDriver(Grid.fromRows(rows), { vehicle });
  const { points } = driver.findPath({ x: 3, y: 13, heading: 0 }, { x: 36, y: 13.5, heading: -Math.PI / 2 });
  const panel = gridPanel(rows, 15);
  const bodyAt = ({ x, y, heading }) => {
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    const corners = box(-vehicle.length / 2, -vehicle.width / 2, vehicle.length, vehicle.width);
    return corners.map((corner) => ({
      x: x + corner.x * cos - corner.y * sin,
      y: y + corner.x * sin + corner.y * cos,
    }));
  };
  const shown = [0, 1, 2, 3, 4, 5, 6].map((part) => points[Math.round((part * (points.length - 1)) / 6)]);
  panel.polygons(shown.map(bodyAt), COLOURS.paleBlue, COLOURS.blue);
  const legs = points.slice(1).map((pose, index) => [points[index], pose]);
  panel.route(points);
  panel.lines(
    legs.filter(([, pose]) => pose.reverse),
    COLOURS.orange,
    3,
  );
  return picture("A vehicle's path into a parking bay", [panel]);
}
