// Meshes with links, asked in every way between edits, and compared with a visibility graph.

import { expect } from 'vitest';
import { dop, NavMesh } from 'wayfast';
import { findChannel } from 'wayfast/inspect';
import { finish } from '../contract/expectations.js';
import { gap } from '../oracles/plane-model.js';
import { LinkedWorld } from '../support/linked-worlds.js';
import { at, box } from '../support/planes.js';
import { chance } from './chance.js';

const CLOSE = 1e-4;
const ROUTES = ['funnel', 'funnel', 'centres', 'midpoints', 'corners'];

function expectCost(actual, expected) {
  if (expected === Infinity) expect(actual).toBe(Infinity);
  else expect(Math.abs(actual - expected)).toBeLessThan(CLOSE);
}

function expectLegal(oracle, path) {
  if (path.points.length) expectCost(oracle.costOf(path), path.cost);
  expect(path.links?.length).not.toBe(0);
}

function expectOptionsHold(world, oracle, from, to, { roll, pick }) {
  const { mesh } = world;
  const costTo = oracle.costsFrom(from);
  const cost = costTo(to);
  const samples = Array.from({ length: 12 }, () => world.anywhere());

  const within = 3 * roll();
  const near = world.ask(mesh, from, to, { within });
  const inRange = [to, ...samples, ...oracle.model.around(to, 0.999 * within, 8)].filter((p) => gap(p, to) <= within);
  expectLegal(oracle, near);
  expect(near.cost).toBeLessThanOrEqual(Math.min(...inRange.map(costTo)) + CLOSE);
  if (near.points.length) expect(gap(near.points.at(-1), to)).toBeLessThan(within + CLOSE);

  if (cost > 0.01 && cost < Infinity) {
    expectCost(world.ask(mesh, from, to, { maxCost: cost + CLOSE }).cost, cost);
    expect(world.ask(mesh, from, to, { maxCost: cost - 0.01 }).reason).toBe('limit');
  }

  const maxCost = pick([Infinity, 12 * roll()]);
  const closest = world.ask(mesh, from, to, { fallback: 'closest', maxCost });
  const affordable = [from, to, ...samples, ...oracle.hops.map((hop) => hop.to)].filter(
    (point) => costTo(point) < maxCost - CLOSE,
  );
  expectLegal(oracle, closest);
  expect(closest.cost).toBeLessThanOrEqual(maxCost);
  expect(gap(closest.points.at(-1), to)).toBeLessThan(Math.min(...affordable.map((point) => gap(point, to))) + CLOSE);

  const random = mesh.randomPoint({ seed: Math.floor(1000 * roll()), from: world.there(from) });
  expect(costTo(world.back(random))).toBeLessThan(Infinity);
}

function expectShortest(world, dice) {
  const { mesh, there } = world;
  const { below, pick } = dice;
  const oracle = world.oracle();
  const points = Array.from({ length: 5 }, () => world.point(oracle.model));
  const [from, to] = points;
  const costs = points.map((start) => points.map(oracle.costsFrom(start)));
  const path = world.ask(mesh, from, to);
  expectCost(path.cost, costs[0][1]);
  expectLegal(oracle, path);
  expect(mesh.connected(there(from), there(to))).toBe(path.cost < Infinity);
  if (path.cost === Infinity && oracle.model.fits(from) && oracle.model.fits(to))
    expect(path.reason).toBe('unreachable');
  expectCost(world.ask(mesh, from, points.slice(1)).cost, Math.min(...costs[0].slice(1)));
  for (const count of [2, 5]) {
    const matrix = mesh.findCosts(points.map(there), points.slice(0, count).map(there));
    for (const [index, cost] of matrix.entries()) expectCost(cost, costs[Math.floor(index / count)][index % count]);
  }

  const blocking = mesh.findPath(there(from), there(to));
  expect(finish(mesh.startSearch(there(from), there(to)), 1 + below(8))).toStrictEqual(blocking);
  expect(mesh.findPaths([0, 1].map(() => ({ from: there(from), to: there(to) }))).get(1)).toStrictEqual(blocking);
  if (oracle.model.fits(from)) expectOptionsHold(world, oracle, from, to, dice);

  const planner = mesh.createPlanner({ algorithm: dop({ route: pick(ROUTES), stringPulling: !below(2) }) });
  const rough = world.ask(planner, from, to);
  expect(rough.status).toBe(path.status);
  expectLegal(oracle, rough);
  expectLegal(oracle, world.ask(planner, from, to, { within: 2 }));
  const { channel, funnels } = findChannel(mesh, there(from), there(to));
  expect(funnels).toHaveLength(Math.max(channel.length - 1, 0));
  planner.dispose();

  // A speck with a cost makes the wavefront search answer, and changes no cost by much.
  const speck = mesh.addArea(box(0, 0, 1e-5, 1e-5).map(there), pick([0.5, 2]));
  const weighted = world.ask(mesh, from, to);
  expectLegal(oracle, weighted);
  expect(weighted.cost).toBeLessThanOrEqual(1.002 * path.cost + CLOSE);
  mesh.removeArea(speck);
}

function expectShortestForUnit(world, planner, radius) {
  world.unlinkNearWalls(radius);
  // The oracle's own polylines keep half a percent clear of the arc.
  const [tight, oracle, roomy] = [0.995, 1, 1.01].map((share) => world.oracle(share * radius));
  const [from, to] = [world.point(oracle.model), world.point(oracle.model)];
  const path = world.ask(planner, from, to);
  expect(path.cost).toBeGreaterThanOrEqual(0.999 * tight.costsFrom(from)(to) - CLOSE);
  expect(path.cost).toBeLessThanOrEqual(1.01 * roomy.costsFrom(from)(to) + CLOSE);
  expectLegal(oracle, path);
}

export function* fuzzMeshLinks(seed) {
  const dice = chance(seed);
  const world = new LinkedWorld(seed, dice.pick([1, 4, 10, 25]));
  const radius = seed % 8 ? 0 : 0.1 + 0.5 * dice.roll();
  const planner = world.mesh.createPlanner({ unit: { radius } });
  for (let turn = 0; turn < 5; turn++) {
    if (radius && turn % 2) expectShortestForUnit(world, planner, radius);
    else expectShortest(world, dice);
    yield;
    for (let edits = dice.below(4); edits > 0; edits--) world.change();
    yield;
  }
  const loaded = NavMesh.load(world.mesh.save());
  const ends = [world.there(at(1, 1)), world.there(at(19, 19)), { fallback: 'closest', snap: 5 }];
  expect(loaded.createPlanner({ unit: { radius } }).findPath(...ends)).toStrictEqual(planner.findPath(...ends));
  for (const mesh of [world.mesh, loaded]) mesh.dispose();
}
