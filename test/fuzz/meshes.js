// The planners of a mesh, made, asked, refreshed, saved and disposed of while it is edited.

import { expect } from 'vitest';
import { contractionHierarchy, dop, hpaStar, hubLabels, polyanya, taStar, traStar, visibilityGraph } from 'wayfast';
import { finish } from '../contract/expectations.js';
import { answersOf, historiesOf, tripsOf } from '../support/mesh-histories.js';
import { PlaneWorld } from '../support/planes.js';
import { chance } from './chance.js';

const ROWS = [
  ...[undefined, polyanya(), taStar(), visibilityGraph(), contractionHierarchy(), hubLabels()].map((algorithm) => ({
    algorithm,
    isExact: true,
  })),
  { algorithm: dop() },
  { algorithm: traStar() },
  { algorithm: hpaStar({ clusterSize: 2 }) },
];
const CLOSE = 1e-4;

function expectSlicesAgree(planner, [from, ...goals], cost, { below, pick }) {
  const query = {
    maxCost: pick([undefined, cost, 0.98 * cost]),
    maxWork: pick([undefined, below(40)]),
    within: pick([0, 0, 2]),
    fallback: pick([undefined, 'closest']),
  };
  const to = pick([goals[0], goals[0], goals]);
  expect(finish(planner.startSearch(from, to, query), 1 + below(8))).toEqual(planner.findPath(from, to, query));
}

function expectLegalAfterEdits(world, { planner, unit }, { below }) {
  const search = planner.startSearch(...[0, 1].map(() => world.there(world.point(world.model(unit.radius)))));
  let path;
  for (let edits = 2; !path; path = search.step({ work: 1 + below(8) }))
    if (edits > 0 && !below(3) && edits--) world.edit();
  expect(world.model(unit.radius).allows(path.points.map(world.back))).toBe(true);
}

export function fuzzMeshes(seed) {
  const dice = chance(seed);
  const { roll, below, pick } = dice;
  const world = new PlaneWorld(seed, 10);
  const planners = [];
  for (let turn = 0; turn < 30; turn++) {
    const [kind, held] = [roll(), pick(planners)];
    if (kind < 0.25) world.edit();
    else if (kind < 0.3 && held) expectLegalAfterEdits(world, held, dice);
    else if (kind < 0.45 || !held) {
      const [row, unit] = [pick(ROWS), { radius: pick([0, 0, 0.3, 0.05 + roll()]) }];
      planners.push({ ...row, unit, planner: finish(world.mesh.startPlanner({ algorithm: row.algorithm, unit }), 50) });
    } else if (kind < 0.55) {
      held.planner.refresh();
      const saved = held.planner.save();
      held.planner.dispose();
      held.planner = world.mesh.createPlanner({ algorithm: held.algorithm, unit: held.unit, saved });
    } else {
      const { radius } = held.unit;
      // A gap that is hardly wider than the unit may or may not take a polyline.
      // The oracle's own polylines keep half a percent clear of the arc.
      const [tight, model, roomy] = [0.995, 1, 1.01].map((share) => world.model(share * radius));
      const [from, to] = [world.point(model), world.point(model)];
      const [least, most] = [tight, roomy].map((own) =>
        own.fits(from) && own.fits(to) ? own.lengthsFrom(from)(to) : Infinity,
      );
      const path = finish(held.planner.startSearch(world.there(from), world.there(to)), 1 + below(200));
      expectSlicesAgree(held.planner, [from, to, world.point(model)].map(world.there), path.cost, dice);
      if (most < Infinity) expect(path.status).toBe('complete');
      expect(path.cost).toBeGreaterThanOrEqual(least * (radius ? 0.999 : 1) - CLOSE);
      if (held.isExact && !path.reason) expect(path.cost).toBeLessThanOrEqual(most * (radius ? 1.01 : 1) + CLOSE);
      if (path.status === 'complete') expect(model.allows(path.points.map(world.back))).toBe(true);
    }
  }
  world.mesh.dispose();
}

/** Two histories that lead to one mesh must give the same answers. */
export function fuzzMeshHistories(seed) {
  const [direct, roundabout] = historiesOf(seed);
  const trips = tripsOf(direct.mesh, seed);
  expect(answersOf(roundabout, trips)).toEqual(answersOf(direct, trips));
  for (const { mesh } of [direct, roundabout]) mesh.dispose();
}
