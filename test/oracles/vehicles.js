// What a vehicle's path must keep to, by sampling.

const turnBetween = (from, to) => Math.atan2(Math.sin(to.heading - from.heading), Math.cos(to.heading - from.heading));

function touchesWall(isFloor, { length, width, axle = 0 }, { x, y, heading }) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  for (let along = -0.4999; along < 0.5; along += 0.04999) {
    for (let across = -0.4999; across < 0.5; across += 0.09998) {
      const [ahead, aside] = [axle + along * length, across * width];
      if (!isFloor({ x: Math.floor(x + ahead * cos - aside * sin), y: Math.floor(y + ahead * sin + aside * cos) }))
        return true;
    }
  }
  return false;
}

/** What is wrong with driving through these poses, if anything. */
export function faultOfDrive(isFloor, vehicle, poses) {
  for (const [index, to] of poses.entries()) {
    if (touchesWall(isFloor, vehicle, to)) return `pose ${index} touches a wall`;
    if (!index) continue;
    const from = poses[index - 1];
    const [chord, turn] = [Math.hypot(to.x - from.x, to.y - from.y), turnBetween(from, to)];
    if (chord > 0.2501) return `pose ${index} is a jump`;
    if (2 * vehicle.turningRadius * Math.abs(Math.sin(turn / 2)) > chord + 1e-6)
      return `pose ${index} turns too tightly`;
    if (to.reverse && !vehicle.reverses) return `pose ${index} reverses`;
    const heading = from.heading + turn / 2;
    const ahead = (to.x - from.x) * Math.cos(heading) + (to.y - from.y) * Math.sin(heading);
    if (Math.abs((to.reverse ? -ahead : ahead) - chord) > 1e-6) return `pose ${index} skids`;
    if (
      touchesWall(isFloor, vehicle, { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, heading }) &&
      chord * Math.abs(turn) < 1e-9
    )
      return `the way to pose ${index} touches a wall`;
  }
}

/** Points all over the body, as rows from its back to its front. */
function pointsOfBody({ length, width, axle = 0 }, { x, y, heading }) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const shares = (count) => Array.from({ length: count }, (_, index) => (index + 0.5) / count - 0.5);
  return shares(24).map((along) =>
    shares(12).map((across) => {
      const [ahead, aside] = [axle + along * length, across * width];
      return { x: x + ahead * cos - aside * sin, y: y + ahead * sin + aside * cos };
    }),
  );
}

const cellOf = ({ x, y }) => ({ x: Math.floor(x), y: Math.floor(y) });

/** The index of the first pose to which a point of the body moves by a blocked straight step, or -1. */
export function firstCrossing(isBlocked, vehicle, poses) {
  const bodies = poses.map((pose) => pointsOfBody(vehicle, pose).flat().map(cellOf));
  return bodies.findIndex(
    (body, index) => index > 0 && body.some((cell, point) => isBlocked(bodies[index - 1][point], cell)),
  );
}

/** The length of each move times the mean cost of the cells under the body, summed. */
export function costOfDrive(costAt, vehicle, poses) {
  const rates = poses.map((pose) => {
    const points = pointsOfBody(vehicle, pose).flat();
    return points.reduce((total, point) => total + costAt(cellOf(point)), 0) / points.length;
  });
  return poses.slice(1).reduce((total, to, index) => {
    const from = poses[index];
    return total + (Math.hypot(to.x - from.x, to.y - from.y) * (rates[index] + rates[index + 1])) / 2;
  }, 0);
}
