// What every answer of a 3D mesh must satisfy. The unit tests and the fuzzer share these checks.

import { expect } from 'vitest';
import * as wayfast from 'wayfast';
import { finish } from '../contract/expectations.js';
import { costOfLink, walk } from '../oracles/layered-visibility.js';
import { generatedLinksOf } from './level-polygons.js';

const CLOSE = 1e-4;

const flatGap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export function expectCost(actual, expected, message = '') {
  if (expected === Infinity) expect(actual, message).toBe(Infinity);
  else expect(Math.abs(actual - expected), `${message} costs ${actual} and not ${expected}`).toBeLessThan(CLOSE);
}

/** Asks one finder of a world, which must not be edited meanwhile. `unit` is that of the finder. */
export class LevelExam {
  constructor(world, finder = world.mesh, unit = undefined) {
    Object.assign(this, { world, finder, unit, roll: world.roll, oracle: world.oracle(finder), solid: world.solid() });
    this.places = Array.from({ length: 5 }, () => this.oracle.randomPlace(this.roll)).filter(Boolean);
    this.points = this.places.map(this.oracle.outward);
    this.costTo = this.places.map((place) => this.oracle.costsFrom(place));
    this.costs = this.costTo.map((costTo) => this.places.map(costTo));
  }

  /** The path starts at `from`, keeps to the level's surface, and costs what its legs and links add up to. */
  expectLegal(path, from, isWeighted = false) {
    const { points, links = [] } = path;
    if (!points.length) return;
    const { inward } = this.oracle;
    expect(gap(points[0], from)).toBeLessThan(CLOSE);
    expect(this.solid.faultOf(path)).toBeUndefined();
    let [cost, isKnown] = [0, !isWeighted];
    for (let leg = 0; leg + 1 < points.length; leg++) {
      const link = links.find(({ index }) => index === leg);
      const [ends, given] = [points.slice(leg, leg + 2).map(inward), this.world.links.get(link?.id)];
      if (link?.id < 0) isKnown = false;
      else if (link) cost += costOfLink({ ...given, from: inward(given.from), to: inward(given.to) }, ...ends);
      else cost += flatGap(...ends);
    }
    if (isKnown) expectCost(path.cost, cost, 'The path');
  }

  expectShortest() {
    const { finder, points, costs } = this;
    for (const [start, from] of points.entries()) {
      for (const [goal, to] of points.entries()) {
        const path = finder.findPath(from, to);
        expectCost(path.cost, costs[start][goal], 'findPath');
        expect(path.reason).toBe(path.cost < Infinity ? undefined : 'unreachable');
        expect(finder.connected(from, to)).toBe(path.cost < Infinity);
        if (path.cost < Infinity) expect(gap(path.points.at(-1), to)).toBeLessThan(CLOSE);
        if (start < 2) this.expectLegal(path, from);
      }
    }
  }

  expectMethodsAgree() {
    const { finder, points, costs, roll } = this;
    const [from, to] = points;
    for (const count of [2, 5])
      for (const [at, cost] of finder.findCosts(points, points.slice(0, count)).entries())
        expectCost(cost, costs[Math.floor(at / count)][at % count], 'findCosts');
    expectCost(finder.findPath(from, points.slice(1)).cost, Math.min(...costs[0].slice(1)), 'A list of goals');
    expect(finder.firstStep(from, to)).toEqual(finder.findPath(from, to).points[1]);
    for (let round = 0; round < 4; round++) {
      const options = {
        within: 3 * roll(),
        snap: 5 * roll(),
        maxCost: 20 * roll(),
        maxWork: 1 + Math.floor(40 * roll()),
      };
      const chosen = Object.entries({ ...options, fallback: 'closest', points: 'corners' }).filter(() => roll() < 0.4);
      const [query, goal] = [Object.fromEntries(chosen), roll() < 0.5 ? to : this.world.anywhere()];
      const path = finder.findPath(from, goal, query);
      const out = new Float64Array(3 * path.points.length);
      expect(finder.findCost(from, goal, query)).toBe(path.cost);
      expect(finder.writePath(from, goal, out, query)).toBe(path.points.length);
      expect([...out]).toEqual(path.points.flatMap(({ x, y, z }) => [x, y, z]));
      expect(finish(finder.startSearch(from, goal, query), 1 + round)).toStrictEqual(path);
      expect(
        finder
          .findPaths(
            [0, 1].map(() => ({ from, to: goal })),
            query,
          )
          .get(1),
      ).toStrictEqual(path);
      if (path.points.length) expect(path.cost).toBeLessThanOrEqual(query.maxCost ?? Infinity);
      if (query.fallback) expect(path.status).not.toBe('none');
      if (!query.points) this.expectLegal(path, from);
    }
  }

  expectOptionsHold() {
    const { finder, oracle, roll, places, points, costTo, world } = this;
    const [[from, to], cost] = [points, this.costs[0][1]];
    const path = finder.findPath(from, to);
    const corners = finder.findPath(from, to, { points: 'corners' });
    expect(corners.cost).toBe(path.cost);
    expect(corners.points.length).toBeLessThanOrEqual(path.points.length);
    for (const corner of corners.points)
      expect(Math.min(...path.points.map((own) => gap(own, corner)))).toBeLessThan(1e-3);

    if (cost > 0.01 && cost < Infinity) {
      expectCost(finder.findCost(from, to, { maxCost: cost + CLOSE }), cost, 'maxCost');
      expect(finder.findPath(from, to, { maxCost: cost - 0.01 }).reason).toBe('limit');
      const partial = finder.findPath(from, to, { maxCost: cost * roll(), fallback: 'closest' });
      expect(partial.status).toBe('partial');
      this.expectLegal(partial, from);
    }

    const within = 3 * roll();
    const near = finder.findPath(from, to, { within });
    this.expectLegal(near, from);
    expect(near.cost).toBeLessThanOrEqual(cost + CLOSE);
    if (near.points.length) {
      const end = oracle.inward(near.points.at(-1));
      expect(flatGap(end, places[1])).toBeLessThan(within + CLOSE);
      expect(Math.abs(end.z - places[1].z), 'within ends on another floor').toBeLessThan(within + oracle.height);
      expectCost(near.cost, costTo[0](oracle.locate(end)), 'within');
    }

    const loose = world.anywhere();
    const [own] = finder.findPath(loose, loose).points.map(oracle.inward);
    // A wall's margin may widen the reach, but not to twice as much.
    if (own) expect(flatGap(own, oracle.inward(loose))).toBeLessThan(2 * oracle.reach);
    if (own) expect(Math.abs(own.z - oracle.inward(loose).z)).toBeLessThan(oracle.height + 0.1);
    else expect(oracle.locate(oracle.inward(loose))).toBeUndefined();
    const grounds = oracle.groundsNear(oracle.inward(loose), Infinity);
    if (!own) {
      expect(finder.findPath(from, loose, { snap: 0.99 * grounds[0].distance }).reason).toBe('goal-blocked');
      expect(finder.findPath(loose, from).reason).toBe('start-blocked');
    }
    const snapped = finder.findCost(from, loose, { snap: 1.01 * grounds[0].distance });
    expectCost(snapped, costTo[0](oracle.locate(own ?? grounds[0])), 'snap');
    const closest = finder.findPath(from, loose, { fallback: 'closest' });
    this.expectLegal(closest, from);
    if (closest.status === 'partial') {
      const best = grounds.find((ground) => costTo[0](oracle.placeAt(ground)) < Infinity);
      // On a seam, each side has its own height.
      const end = oracle.inward(closest.points.at(-1));
      const sides = oracle.groundsNear(end, 1e-6).filter(({ distance }) => distance < oracle.height / 8);
      expect(Math.min(...sides.map((side) => gap(side, oracle.inward(loose)))), 'closest').toBeLessThan(
        best.distance + CLOSE,
      );
    }
  }

  expectPointQueriesHold() {
    const { oracle, roll, places, points, world, unit } = this;
    const { mesh } = world;
    for (const [index, from] of points.entries()) {
      const loose = world.anywhere();
      const [nearest] = oracle.groundsNear(oracle.inward(loose), Infinity);
      expect(mesh.isWalkable(from, { unit })).toBe(true);
      // The mesh accepts a point that is a rounding error outside its ground, so either answer is right there.
      const answers = [0, CLOSE].map((reach) =>
        oracle.groundsNear(oracle.inward(loose), reach).some(({ distance }) => distance <= oracle.height),
      );
      expect(answers).toContain(mesh.isWalkable(loose, { unit }));
      expect(Math.abs(gap(mesh.nearestPoint(loose, { unit }), loose) - nearest.distance)).toBeLessThan(CLOSE);
      const random = mesh.randomPoint({ seed: index, from, unit });
      expect(this.costTo[index](oracle.locate(oracle.inward(random)))).toBeLessThan(Infinity);

      const place = places[index];
      const target = { x: place.x + 10 * roll() - 5, y: place.y + 10 * roll() - 5 };
      const { polygon, share } = walk(place, target);
      const [x, y] = ['x', 'y'].map((axis) => place[axis] + share * (target[axis] - place[axis]));
      const stop = oracle.outward({ x, y, z: polygon.heightAt(x, y) });
      const to = oracle.outward({ ...target, z: polygon.heightAt(x, y) });
      const [hit, moved] = [mesh.raycast(from, to, { unit }), mesh.moveAlong(from, to, { unit })];
      expect(mesh.isWalkable(moved, { unit })).toBe(true);
      if (share === 1) {
        expect(hit).toBeUndefined();
        expect(gap(moved, to)).toBeLessThan(CLOSE);
      } else {
        expect(gap(hit ?? to, stop), 'raycast').toBeLessThan(0.02);
        expect(flatGap(oracle.inward(moved), target)).toBeLessThan(flatGap({ x, y }, target) + CLOSE);
        expect(mesh.connected(from, moved)).toBe(true);
      }
    }
  }

  expectAlgorithmsHold() {
    const { world, unit, points, costs } = this;
    const hasLinks = world.links.size + generatedLinksOf(world.mesh).length > 0;
    const forLinks = ['polyanya', 'dop', 'hpaStar', 'contractionHierarchy', 'hubLabels'];
    for (const name of [...forLinks, ...(hasLinks ? [] : ['taStar', 'traStar', 'visibilityGraph'])]) {
      const algorithm = wayfast[name](name === 'hpaStar' ? { clusterSize: 2 } : undefined);
      const planner = world.mesh.createPlanner({ algorithm, unit });
      for (let goal = 1; goal < points.length; goal++) {
        const [path, cost] = [planner.findPath(points[0], points[goal]), costs[0][goal]];
        this.expectLegal(path, points[0]);
        expect(path.status, name).toBe(cost < Infinity ? 'complete' : 'none');
        if (['dop', 'hpaStar', 'traStar'].includes(name) || path.reason === 'limit')
          expect(path.cost, name).toBeGreaterThanOrEqual(cost - CLOSE);
        else expectCost(path.cost, cost, name);
      }
      planner.dispose();
    }
  }

  /** The unit's ground is the part of the mesh's that is at least `margin` from every wall of the same floor. */
  expectEroded(margin) {
    const { oracle, roll } = this;
    const base = this.world.oracle();
    for (let round = 0; round < 40; round++) {
      const place = base.randomPlace(roll);
      const clearance = base.clearanceAt(place, 2 * margin);
      const [ground] = oracle.groundsNear(oracle.inward(base.outward(place)), 0);
      if (clearance > 1.021 * margin + CLOSE) expect(ground?.distance, 'eroded too far').toBeLessThan(CLOSE);
      if (clearance < margin - CLOSE) expect(ground?.distance ?? Infinity, 'not eroded').toBeGreaterThan(CLOSE);
    }
  }

  /** It adds an area and removes it again, so it must come last. */
  expectAreasHold() {
    const { world, finder, points, costs, roll } = this;
    const cost = roll() < 0.3 ? 0.5 : 3;
    const id = world.mesh.addArea(world.volume(), cost);
    for (let goal = 1; goal < points.length; goal++) {
      const path = finder.findPath(points[0], points[goal]);
      this.expectLegal(path, points[0], true);
      expect(path.cost, 'with an area').toBeGreaterThanOrEqual(Math.min(cost, 1) * costs[0][goal] - CLOSE);
      expect(path.cost, 'with an area').toBeLessThanOrEqual(1.01 * Math.max(cost, 1) * costs[0][goal] + CLOSE);
    }
    world.mesh.removeArea(id);
  }
}

/** A mesh that has been edited is the same as one that is made at once from its save. */
export function expectSameAsLoaded(world, unit) {
  const { mesh } = world;
  const bytes = mesh.save();
  const loaded = wayfast.NavMesh3D.load(bytes);
  const ends = [world.onGround(), world.onGround(), { fallback: 'closest', snap: 5 }];
  const answersOf = (own) => {
    const { positions, indices } = own.getGeometry({ unit });
    const planner = own.createPlanner({ unit });
    const path = planner.findPath(...ends);
    planner.dispose();
    return { surface: `${positions} ${indices}`, path, random: own.randomPoint({ seed: 1, unit }) };
  };
  expect(Buffer.compare(loaded.save(), bytes)).toBe(0);
  const [actual, expected] = [answersOf(loaded), answersOf(mesh)];
  expect(actual.surface === expected.surface, 'The surfaces differ').toBe(true);
  expect(actual).toStrictEqual(expected);
  loaded.dispose();
}
